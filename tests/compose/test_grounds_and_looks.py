"""Crops on the user's own grounds, mixtures of looks, and turned crops."""

import json
import re

import numpy as np
import pytest
from PIL import Image

import ocrgen
from ocrgen.pipeline.prepare.provenance import input_hashes

QUAD = [[40, 20], [200, 20], [200, 50], [40, 50]]
STILL = {"variation": {"margin": 0, "rise": 0, "slant": 0, "scale": 1}, "italic": 0, "tracking": 0}
YELLOW, BLUE = (240, 220, 60), (150, 200, 250)


def listed(folder, *rows):
    for name, colour in (("yellow", YELLOW), ("blue", BLUE)):
        Image.new("RGB", (240, 80), colour).save(folder / f"{name}.png")
    lines = (json.dumps({"file": "yellow.png", "quad": QUAD, **row}) for row in rows)
    (folder / "grounds.jsonl").write_text("\ufeff" + "\r\n\r\n".join(lines), "utf-8")
    return folder / "grounds.jsonl"


def crops(lettering, pattern=r"[A-H]{3}\d{3}", **more):
    recipe = {"kinds": "word", "lang": "en", "pattern": pattern, "degrade": "none", "masks": True}
    return ocrgen.Dataset({**recipe, "lettering": STILL | lettering}, **more)


def polygon(sample):
    return np.array(sample.to_dict()["lines"][0]["words"][0]["polygon"])


def test_text_takes_its_place_and_colour_and_its_polygon_holds_the_ink(tmp_path):
    for sample in crops({"grounds": listed(tmp_path, {"ink": "#a00000"})}).samples(range(12)):
        rows, columns = np.nonzero(sample.image[..., 1] < 110)
        assert (rows.min(), rows.max() + 1, len(sample.image)) == pytest.approx((20, 50, 80), abs=2)
        assert columns.min() / sample.image.shape[1] == pytest.approx(40 / 240, abs=0.03)
        ink = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
        assert [*polygon(sample).min(0), *polygon(sample).max(0)] == pytest.approx(ink, abs=2.5)
        assert np.median(sample.image[rows, columns], axis=0) == pytest.approx((160, 0, 0), abs=35)
        assert tuple(sample.image[2, 2]) == YELLOW


def test_letters_leave_a_gap_clear(tmp_path):
    for sample in crops({"grounds": listed(tmp_path, {"gaps": [[0.4, 0.6]]})}).samples(range(12)):
        inked = np.flatnonzero(sample.mask.max(0) > 128)
        along = (inked - inked[0]) / np.ptp(inked)
        assert not ((along > 0.42) & (along < 0.58)).any()
        assert " " not in sample.text


def test_text_goes_mostly_on_a_ground_of_its_shape_and_takes_that_grounds_look(tmp_path):
    rows = {"shape": "99", "look": "a"}, {"file": "blue.png", "shape": "AAAAAAA", "look": "b"}
    looks = {"a": {"styles": "Oswald"}, "b": {"styles": "Roboto Mono"}}
    dataset = crops({"grounds": listed(tmp_path, *rows), "looks": looks}, [r"\d\d", "[A-H]{7}"])
    seen = [
        (one.text.isdigit(), tuple(one.image[2, 2]), one.to_dict()["lines"][0]["font"])
        for one in dataset.samples(range(40))
    ]
    assert {(colour, font) for _, colour, font in seen} == {(YELLOW, "Oswald"), (BLUE, "Roboto Mono")}
    assert sum(digits == (colour == YELLOW) for digits, colour, _ in seen) >= 37


def test_looks_mix_by_their_shares_without_grounds():
    looks = {"a": {"share": 3, "styles": "Oswald"}, "b": {"styles": "Roboto Mono", "upside_down": 1}}
    samples = list(crops({"looks": looks}).samples(range(80)))
    turned = [one for one in samples if one.to_dict()["lines"][0]["font"] == "Roboto Mono"]
    assert 10 < len(turned) < 30
    assert all(
        (polygon(one)[0, 0] > polygon(one)[1, 0]) == any(one is it for it in turned) for one in samples
    )


def test_a_turned_crop_is_the_upright_one_turned(tmp_path):
    upright, turned = (crops({"grounds": listed(tmp_path, {}), "upside_down": n})[0] for n in (0, 1))
    assert np.abs(upright.image[::-1, ::-1].astype(int) - turned.image).mean() < 1


def test_patterns_may_share_the_text_with_words():
    texts = [one.text for one in crops({}, r"QQ\d{9}", set="text.pattern_share=0.5").samples(range(60))]
    assert 18 < sum(text.startswith("QQ") for text in texts) < 42


def test_a_changed_ground_changes_the_inputs(tmp_path):
    lettering = {"grounds": listed(tmp_path, {})}
    before = input_hashes(crops(lettering))["grounds"]
    Image.new("RGB", (240, 80), BLUE).save(tmp_path / "yellow.png")
    assert input_hashes(crops(lettering))["grounds"] != before


@pytest.mark.parametrize(
    ("row", "looks", "message"),
    [
        ({"quad": QUAD[::-1]}, {}, "line 1: quad: give four corners, clockwise"),
        ({"gaps": [[0.6, 0.4]]}, {}, "gaps: give rising"),
        ({"inc": "#000000"}, {}, "did you mean 'ink'"),
        ({"file": "none.png"}, {}, "none.png is not a readable picture"),
        ({"look": "b"}, {"a": {}}, "lettering.looks has no 'b'"),
        ({}, {"a": {"wieght": 400}}, "looks.a: unknown key 'wieght'"),
        ({}, {"a": {"grounds": "x"}}, "shared by all looks"),
        ({}, {"a": {"share": 0}}, "every share is 0"),
    ],
)
def test_a_slip_is_named(tmp_path, row, looks, message):
    with pytest.raises(ocrgen.OcrgenError, match=re.escape(message)):
        crops({"grounds": listed(tmp_path, row), "looks": looks})
