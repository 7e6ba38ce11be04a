"""Templates that stand on the user's picture."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml
from form_kit import CLAIM, PRINTED, blank_form, font
from kit import record_words
from PIL import Image, ImageDraw

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.prepare import prepare


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blank_form(tmp_path)


def claim(*nodes, overrides=None, **changes):
    template = yaml.safe_load(CLAIM) | {"printed": "words.txt"}
    template["layout"]["stack"] += nodes
    template["content"] |= changes.pop("content", {})
    Path("claim.yaml").write_text(yaml.safe_dump(template | changes, sort_keys=False))
    return ocrgen.Dataset("claim.yaml", **{"degrade": "none", **(overrides or {})})


def boxes(record, key="field"):
    return {one[key]: (*np.min(one["polygon"], 0), *np.max(one["polygon"], 0)) for one in record["blocks"]}


@pytest.mark.slow
def test_the_manuals_form_is_filled_in_and_its_printed_words_are_read():
    Path("claim.yaml").write_text(CLAIM)
    sample = ocrgen.Dataset({"templates": "claim.yaml"}, degrade="none")[0]
    record, found = sample.to_dict(), json.loads(sample.to_dict()["structure"])
    assert list(found) == ["title", "number", "name", "born"]
    assert (found["title"], found["name"].title(), record["lang"]) == ("CLAIM FORM", "Ann Lee", "en")
    assert re.fullmatch(r"[A-Z]{2}-\d{6}", found["number"])
    assert [block["text"] for block in record["blocks"] if block["role"] == "printed"] == list(PRINTED)
    assert all(word["legible"] for word in record_words(record))
    assert (
        np.asarray(sample.image)[390:490, 10:900] == np.array(Image.open("blank.png"))[390:490, 10:900]
    ).all()


def test_values_sit_a_little_off_and_within_their_boxes():
    records = [sample.to_dict() for sample in claim().samples(range(8))]
    assert {(record["width"], record["height"]) for record in records} == {(960, 520)}
    for node in yaml.safe_load(CLAIM)["layout"]["stack"]:
        found = np.array([boxes(record)[node["text"]] for record in records])
        assert (found[:, :2] > np.subtract(node["box"][:2], 5)).all()
        assert (found[:, 2:] < np.add(node["box"][2:], 5)).all()
        assert np.ptp(found[:, 0]) > 4


def test_printed_lines_are_cut_into_words_that_fit_their_ink_and_are_read_in_order():
    record = claim(overrides={"set": "labels.clusters=true"})[0].to_dict()
    order = [block["field"] or block["text"] for block in record["blocks"]]
    assert order == ["title", "number", "Full name:", "name", "Date of birth:", "born", "Keep a copy"]
    keep, a, copy = record_words(record)[-3:]
    start = 40 + font().getlength("Keep a ")
    assert np.allclose(copy["polygon"][0][0], start, atol=3)
    assert np.allclose(copy["polygon"][1][0], start + font().getlength("copy"), atol=3)
    assert a["polygon"][0][1] > keep["polygon"][0][1] + 2
    assert [cluster["text"] for cluster in keep["clusters"]] == list("Keep")


def test_boxes_from_a_spreadsheet_read_as_plain_ones():
    plain = claim()[0].text
    rows = ['"{}",'.format('","'.join(row.split(","))) for row in Path("words.txt").read_text().splitlines()]
    sheet = ["Form 12, 2020", "left,top,right,bottom,text,", *rows, ",,,,,"]
    Path("Sheet 1.CSV").write_bytes("\r\n".join(sheet).encode("utf-8-sig"))
    assert claim(printed="Sheet 1.CSV")[0].text == plain


def test_a_key_is_linked_to_its_printed_words():
    content = {"name": {"column": "name", "key": "full name"}, "born": {"sample": "date", "key": "Age"}}
    dataset, notes = claim(content=content, structure="form"), []
    prepare(dataset, 1, notes.append)
    found = json.loads(dataset[0].to_dict()["structure"])
    pairs = [[found["entities"][end]["text"].title() for end in link] for link in found["links"]]
    assert pairs == [["Full Name:", "Ann Lee"]]
    assert any("the `key` of 'born' is not printed" in note for note in notes)


def test_masks_clean_pictures_and_negatives_count_the_printed_words():
    line = np.s_[410:450, 36:220]
    sample = claim(overrides={"masks": True})[0]
    assert (sample.mask[line] > 128).mean() > 0.05
    assert np.asarray(sample.image)[line].min() < 60 < 215 < np.asarray(sample.clean)[line].min()
    negative = claim(overrides={"negatives": 1})[0]
    assert negative.text == ""
    assert np.asarray(negative.image)[line].min() > 215


def test_a_box_with_no_ink_in_it_gives_no_label():
    Path("words.txt").write_text(Path("words.txt").read_text() + "600,450,700,480,Ghost\n")
    dataset, notes = claim(), []
    prepare(dataset, 1, notes.append)
    assert "Ghost" not in [word["text"] for word in record_words(dataset[0].to_dict())]
    assert any("erased 1 piece of text" in note for note in notes)


def test_printed_text_with_no_reading_is_erased():
    Path("words.txt").write_text(Path("words.txt").read_text().replace("Keep a copy", "###"))
    dataset, notes = claim(), []
    prepare(dataset, 1, notes.append)
    assert np.asarray(dataset[0].image)[410:450, 36:220].min() > 215
    assert any("erased 1 piece of text" in note for note in notes)


@pytest.mark.parametrize(("text", "cells"), [("fi1 W", [0, 1, 2, 4]), ("שלום", [5, 4, 3, 2])])
def test_a_comb_has_one_character_in_the_middle_of_each_cell(text, cells):
    node = {"text": "code", "box": [400, 400, 700, 450], "comb": 6, "lang": "en" if text.isascii() else "he"}
    dataset = claim(node, content={"code": {"fixed": text}}, overrides={"set": "labels.clusters=true"})
    line = next(line for line in dataset[0].to_dict()["lines"] if line["text"] == text)
    middles = [np.mean(one["polygon"], 0)[0] for word in line["words"] for one in word["clusters"]]
    assert np.allclose(middles, [425 + 50 * cell for cell in cells], atol=1)


def test_ticks_follow_their_fields():
    nodes = [
        {"tick": "paid", "box": [400, 400, 430, 430], "mark": "check"},
        {"tick": "plan", "equals": "Gold", "box": [500, 400, 530, 430]},
        {"tick": "plan", "equals": "basic", "box": [600, 400, 630, 430]},
    ]
    dataset = claim(*nodes, content={"paid": {"column": "paid"}, "plan": {"column": "plan"}})
    for sample, ticks in zip(dataset, [{"paid": "✓", "plan_Gold": "X"}, {"plan_basic": "X"}], strict=False):
        found = json.loads(sample.to_dict()["structure"])
        assert {name: found[name] for name in found if name.startswith("p")} == ticks
        inked = [np.asarray(sample.image)[400:430, x : x + 30].min() < 100 for x in (400, 500, 600)]
        assert inked == [name in ticks for name in ("paid", "plan_Gold", "plan_basic")]


def test_portraits_fill_their_box_and_a_logo_keeps_its_transparency_and_its_words():
    Path("faces").mkdir()
    for name, colour in (("a", (200, 0, 0)), ("b", (0, 0, 200))):
        Image.new("RGB", (50, 90), colour).save(f"faces/{name}.png")
    logo = Image.new("RGBA", (100, 50))
    ImageDraw.Draw(logo).text((10, 8), "ACME", (0, 0, 0, 255), font())
    logo.save("logo.png")
    Path("logo.txt").write_text("5,8,95,45,ACME\n")
    face = {"image": "faces", "printed": "none", "box": [760, 200, 900, 340]}
    dataset = claim(face, {"image": "logo.png", "printed": "logo.txt", "box": [500, 390, 700, 490]})
    samples = list(dataset.samples(range(8)))
    corners = {tuple(np.asarray(one.image)[y, x]) for one in samples for x, y in ((761, 201), (898, 338))}
    assert corners == {(200, 0, 0), (0, 0, 200)}
    assert tuple(np.asarray(samples[0].image)[395, 505]) == (240, 236, 224)
    left, _, right, _ = boxes(samples[0].to_dict(), "text")["ACME"]
    assert np.allclose([left, right], [520, 520 + 2 * font().getlength("ACME")], atol=6)
    assert "ACME" in samples[0].text


@pytest.mark.parametrize(
    ("node", "changes", "message"),
    [
        (
            {"text": "name", "box": [900, 0, 961, 40]},
            {},
            "stack.4.box: [900, 0, 961, 40] lies outside blank.png",
        ),
        ({"text": "name", "box": [200, 200, 100, 40]}, {}, "stack.4.box: a box is at least 4 pixels"),
        ({"text": "name", "box": [1, 2, 3]}, {}, "stack.4.box: a box has four numbers"),
        ({"text": "name", "box": [0, 400, 99, 440], "comb": 3}, {}, "and its comb has 3 cells"),
        ({"text": "nmae"}, {}, "stack.4.text: its content has no field 'nmae'; did you mean 'name'?"),
        ({"image": "logos"}, {}, "stack.4.image: no such file or folder"),
        ({"space": 1}, {"picture": "gone.png"}, "picture: there is no file"),
        ({"space": 1}, {"picture": "people.csv"}, "is not a readable picture"),
        ({"space": 1}, {"printed": "people.csv"}, "line 1, is not a box with its text"),
        ({"space": 1}, {"width": 30}, "width: the `picture` sets that"),
    ],
)
def test_a_mistake_is_refused_before_drawing_with_its_file_and_key(node, changes, message):
    with pytest.raises(OcrgenError, match=rf"claim\.yaml: .*{re.escape(message)}"):
        prepare(claim(node, **changes), 1, print)


def test_all_that_is_read_counts_by_content_and_no_path_is_stored(tmp_path):
    Image.new("RGB", (9, 9)).save("logo.png")

    def hashes(**changes):
        logo = {"image": "logo.png", "printed": "none", "box": [800, 400, 900, 500]}
        return json.dumps(prepare(claim(logo, **changes), 1, print).hashes)

    seen = [hashes()]
    assert hashes(picture=str(shutil.copy("blank.png", tmp_path / "moved.png"))) == seen[0]
    ocrgen.generate("claim.yaml", "out", 1, workers=1)
    for stored in (path.read_bytes() for path in Path("out").rglob("*") if path.is_file()):
        assert str(tmp_path).encode() not in stored
    for name in ("people.csv", "words.txt"):
        Path(name).write_text(Path(name).read_text().replace("e", "a", 99).replace("nama", "name", 1))
        seen.append(hashes())
    for name in ("blank.png", "logo.png"):
        Image.open(name).point(lambda level: level + 1).save(name)
        seen.append(hashes())
    assert len(set(seen)) == 5
