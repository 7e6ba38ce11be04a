"""`ocrgen fit` on crops that Pillow draws, so that the truth is known and is not ocrgen's own drawing."""

import json
import random
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import font_file, library
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import ocrgen
from ocrgen.cli.main import run
from ocrgen.core.cache import Cache
from ocrgen.fitting import comparison, displays
from ocrgen.fitting.examples import Example
from ocrgen.fitting.measuring import are_in_relief, measure
from ocrgen.fitting.patterns import patterns_for
from ocrgen.fitting.stacking import measure_lines
from ocrgen.fitting.wording import learn_wording
from ocrgen.recipe import load_recipe
from ocrgen.text.patterns import Patterns
from ocrgen.typeset.user_fonts import read_user_fonts

YELLOW, NAVY = (235, 205, 50), (20, 30, 90)
LOOKS = ("Oswald", YELLOW, (20, 20, 20)), ("IBM Plex Mono", NAVY, (240, 240, 240))


def tag(text, family="Oswald", paper=YELLOW, ink=(20, 20, 20), gap=0):
    """A bordered tag, perhaps with a dot in a gap after its second letter."""
    font = ImageFont.truetype(font_file(family), 30)
    picture = Image.new("RGB", (int(font.getlength(text)) + 40 + gap, 56), paper)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((1, 1, picture.width - 2, 54), outline=ink, width=2)
    split = 20 + font.getlength(text[:2])
    draw.text((20, 40), text[:2], ink, font, "ls")
    draw.text((split + gap, 40), text[2:], ink, font, "ls")
    if gap:
        draw.circle((split + gap / 2, 28), 2.5, ink)
    return picture


def codes(count):
    rng = random.Random(0)
    return [
        "".join(rng.choices("ABCDEFGHKMNPRSTUVX", k=2) + rng.choices("0123456789", k=4)) for _ in range(count)
    ]


def examples(folder, count=26, labelled=True):
    folder.mkdir()
    rows = []
    for number, code in enumerate(codes(count)):
        tag(code, *LOOKS[number % 2]).rotate(180 * (number % 8 == 0)).save(folder / f"{number}.png")
        rows.append(f"{number}.png\t{code}\r\n")
    if labelled:
        (folder / "labels.tsv").write_text("\ufefffile\ttext\r\n" + "".join(rows), "utf-8")
    return folder


def fit(source, out, *more):
    return run(["fit", str(source), "--out", str(out), *more])


@pytest.fixture(scope="module")
def few_fonts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fonts")
    for family in ("Oswald", "IBM Plex Mono", "Noto Sans", "Noto Serif"):
        shutil.copy(font_file(family), folder)
    return "--fonts", str(folder)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory, few_fonts):
    folder = tmp_path_factory.mktemp("fit")
    (examples(folder / "crops", 27) / "26.png").write_bytes(b"not a picture")
    assert fit(folder / "crops", folder / "out", *few_fonts) == 0
    return folder / "out"


def test_each_look_gets_its_face_and_its_turns(fitted):
    looks = load_recipe(fitted / "recipe.yaml").lettering.each_look()
    nearest = {
        max(looks[name].styles, key=lambda style: looks[name].styles[style] * style[0].isupper()): looks[name]
        for name in looks.keys() - {"other"}
    }
    assert {name: one.upside_down for name, one in nearest.items()} == {"Oswald": 0.31, "IBM Plex Mono": 0}


def test_the_recipe_draws_new_codes_in_both_looks_without_the_page_or_the_examples(fitted):
    moved = shutil.copytree(fitted, fitted.with_name("moved"), ignore=shutil.ignore_patterns("*.html"))
    samples = list(ocrgen.Dataset(moved / "recipe.yaml", degrade="none").samples(range(100)))
    texts = [one.text for one in samples]
    assert sum(bool(re.fullmatch(r"[A-Z]{2}\d{4}", text)) for text in texts) > 80
    assert len(set(texts) - set(codes(27))) > 95
    colours = np.array([np.median(one.image, (0, 1)) for one in samples])
    assert min((np.abs(colours - paper).max(1) < 40).sum() for paper in (YELLOW, NAVY)) > 30


def test_only_the_page_holds_the_labels_and_it_says_so(fitted):
    page = (fitted / "comparison.html").read_text("utf-8")
    kept = (fitted / "recipe.yaml").read_text("utf-8") + (fitted / "grounds/grounds.jsonl").read_text("utf-8")
    assert "holds your real crops" in page
    assert all(code in page and code not in kept for code in codes(26))


def test_the_grounds_keep_their_borders_and_no_letters(fitted):
    grounds = [np.asarray(Image.open(path).convert("L"), int) for path in (fitted / "grounds").glob("*.png")]
    assert len(grounds) == 26
    for ground in grounds:
        assert np.ptp(ground[7:-7, 7:-7]) < 12
        assert abs(ground[1, 30] - ground[28, 30]) > 100


def test_an_edited_recipe_is_not_replaced(fitted, capsys):
    edited = shutil.copytree(fitted, fitted.with_name("edited")) / "recipe.yaml"
    edited.write_text(text := edited.read_text("utf-8") + "# mine\n", "utf-8")
    assert fit(fitted.with_name("crops"), edited.parent) == 1
    assert "recipe.yaml exists" in capsys.readouterr().err
    assert edited.read_text("utf-8") == text


@pytest.mark.slow
def test_crops_with_no_labels_are_read_and_a_second_fit_leaves_no_old_grounds(
    fitted, few_fonts, tmp_path, capsys
):
    out = shutil.copytree(fitted, tmp_path / "out")
    Image.new("RGB", (90, 40), "grey").save(examples(tmp_path / "crops", 23, labelled=False) / "blank.png")
    assert fit(tmp_path / "crops", out, "--pattern", r"[A-Z]{2}\d{4}", *few_fonts) == 0
    assert "it was in doubt about" in capsys.readouterr().err
    assert load_recipe(out / "recipe.yaml").text.patterns == {r"[A-Z]{2}\d{4}": 1}
    assert len(list((out / "grounds").glob("*.png"))) <= 23


def refusal(source, capsys):
    assert fit(source, out := source.with_name("out")) == 1
    assert not out.exists()
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_too_few_and_unreadable_examples_are_refused(tmp_path, capsys):
    assert "5 usable crops, and fitting needs at least 20" in refusal(examples(tmp_path / "few", 5), capsys)
    for path in examples(tmp_path / "broken").glob("*.png"):
        path.write_bytes(b"")
    assert "26 are unreadable" in refusal(tmp_path / "broken", capsys)


@pytest.mark.parametrize("labelled", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_pages_are_refused(tmp_path, capsys, labelled):
    text, page = "The quick brown fox jumps over the dog\n" * 12, Image.new("RGB", (500, 400), "white")
    ImageDraw.Draw(page).text((20, 20), text, "black", ImageFont.truetype(font_file("Noto Sans"), 20))
    (folder := tmp_path / "pages").mkdir()
    page.save(folder / "page.png")
    if labelled:
        (folder / "page.txt").write_text(text)
    assert "whole pages" in refusal(folder, capsys)


def test_a_gap_keeps_its_mark_and_the_printed_case_overrules_the_label():
    found = measure(Example(np.asarray(tag("AB1234", gap=22)), "AB1234"), "en", library())
    ((start, end),) = found.gaps
    assert 0.25 < start < 0.33 < 0.42 < end < 0.5
    assert found.ground[10:46, 10:-10].min(2).min() < 30
    assert measure(Example(np.asarray(tag("Member")), "MEMBER"), "en", library()).text == "Member"
    assert measure(Example(np.full((40, 90, 3), 200, np.uint8), "AB12"), "en", library()) is None


def test_the_rules_between_a_counters_digits_stay():
    font, picture = ImageFont.truetype(font_file("Noto Sans"), 36), Image.new("RGB", (200, 48), "black")
    draw = ImageDraw.Draw(picture)
    for number, digit in enumerate("04826"):
        draw.text((20 + 40 * number, 24), digit, "white", font, "mm")
        draw.line((40 * number, 0, 40 * number, 48), "grey", 2)
    found = measure(Example(np.asarray(picture), "04826"), "en", library())
    assert len(found.gaps) == 4
    assert found.ground[24, 38:43].max() > 90 > 30 > found.ground[:, 50:70].max()


def test_stamped_letters_are_told_from_inked_ones():
    def stamped(code):
        depth = tag(code, "IBM Plex Mono", (0, 0, 0), (255, 255, 255)).filter(ImageFilter.GaussianBlur(0.8))
        return np.uint8(130 + 0.6 * np.gradient(np.asarray(depth, float), axis=0))[5:-5, 5:-5]

    assert are_in_relief([Example(stamped(code), code) for code in codes(4)], "en", library())
    assert not are_in_relief([Example(np.asarray(tag(code)), code) for code in codes(4)], "en", library())


@pytest.mark.parametrize("label", ["KA05M4821", "KA05 M4821"])
def test_text_in_two_lines_is_erased_whole_and_drawn_in_two(tmp_path, label):
    font, picture = ImageFont.truetype(font_file("Oswald"), 30), Image.new("RGB", (100, 76), YELLOW)
    ImageDraw.Draw(picture).text((50, 38), "KA05\nM4821", "black", font, "mm", spacing=0, align="center")
    found = measure_lines(Example(np.asarray(picture), label), "en", library())
    assert (found.text, found.first_line) == (label, 4 / 9)
    assert np.abs(found.ground.astype(int) - YELLOW).max() < 12
    Image.fromarray(found.ground).save(tmp_path / "blank.png")
    row = {"file": "blank.png", "quad": found.quad.tolist(), "first_line": found.first_line}
    (tmp_path / "list.jsonl").write_text(json.dumps(row))
    lettering = {"grounds": "list.jsonl", "italic": 0, "variation": {"rise": 0, "slant": 0}}
    recipe = {"kinds": {"word": 1}, "lang": "en", "text": {"patterns": [label]}, "lettering": lettering}
    (tmp_path / "recipe.yaml").write_text(json.dumps(recipe))
    for sample in ocrgen.Dataset(tmp_path / "recipe.yaml", degrade="none").samples(range(5)):
        inked = (sample.image[..., 0] < 130).any(1)
        assert sample.text == label
        assert np.count_nonzero(np.diff(inked, prepend=False, append=False)) == 4


@pytest.mark.slow
def test_a_display_gets_a_font_of_segments(tmp_path):
    bars = {"a": (4, 0, 14, 0), "b": (18, 3, 18, 13), "c": (18, 19, 18, 29), "d": (4, 32, 14, 32)}
    bars |= {"e": (0, 19, 0, 29), "f": (0, 3, 0, 13), "g": (4, 16, 14, 16)}
    lit = {"2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg", "6": "acdefg", "0": "abcdef"}
    rng, folder = random.Random(0), tmp_path / "crops"
    folder.mkdir()
    for number in range(20):
        text, picture = "".join(rng.choices(list(lit), k=4)), Image.new("RGB", (120, 48), (150, 170, 140))
        for at, digit in enumerate(text):
            for bar in lit[digit]:
                ImageDraw.Draw(picture).line(np.add(bars[bar], (10 + 27 * at, 8) * 2).tolist(), "black", 4)
        picture.save(folder / f"{number}.png")
        (folder / f"{number}.txt").write_text(text)
    assert fit(folder, tmp_path / "out") == 0
    samples = ocrgen.Dataset(tmp_path / "out/recipe.yaml").samples(range(40))
    assert sum(one.to_dict()["lines"][0]["font"].startswith("Segments") for one in samples) > 25
    assert not (tmp_path / "out/fonts/dots").exists()


def test_the_fonts_of_segments_and_dots_draw_what_they_claim(tmp_path):
    for path, data in (item for files in displays.display_fonts().values() for item in files.items()):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
    families, skipped = read_user_fonts([tmp_path / "fonts"], Cache.at(None))
    assert (len(families), skipped) == (4, {})
    for family in families:
        letters = "" if "segment" in family.tags else "ABCDEFGHIJKLMNOPQRSTUVWXYZ/"
        assert [face.lacks("0123456789.:-" + letters) for face in family.faces] == [set()] * 3


def test_a_difference_is_put_in_words_and_labels_stay_text():
    def side(shrink):
        crops = (tag(code).reduce(shrink) for code in codes(6))
        return [
            measure(Example(np.asarray(crop), code), "en", library())
            for crop, code in zip(crops, codes(6), strict=True)
        ]

    real = side(1)
    assert comparison.differences(real, real, []) == []
    assert any("smaller text" in one for one in comparison.differences(real, side(2), []))
    loose = [replace(one, height=one.height / 1.1) for one in real]
    assert [comparison.shortfall(real, one) for one in (real, loose)] == [0, pytest.approx(0.1)]
    odd = [measure(Example(np.asarray(tag('"><b>A')), '"><b>A'), "en", library())]
    assert "<b>" not in comparison.page(odd, real, [], [])


@given(st.lists(st.text("AB19z-.\\[]^$(|'é४", min_size=1, max_size=8), min_size=1, max_size=12))
def test_patterns_are_valid_and_describe_any_labels(labels):
    weights = patterns_for(labels)
    Patterns(weights)
    assert all(any(re.fullmatch(one, label) for one in weights) for label in labels)


def test_long_labels_are_seldom_replayed_however_often_they_recur():
    labels = [f"SN-20{n:02}" for n in range(40)] * 5 + ["AB123"] * 100
    wording = learn_wording(labels, "en", Cache.at(None))
    patterns, rng = Patterns(wording.patterns | wording.recurring), ocrgen.core.seeds.stream(0)
    drawn = [patterns.draw(rng) for _ in range(2000)]
    assert 0 < sum(text in labels for text in drawn) < 200


def test_words_are_told_from_codes():
    words = ["Total", "Change", "Amount", "Price", "Member", "Cashier", "Address", "Thank", "Goods", "Sold"]
    wording = learn_wording(words * 1 + codes(30), "en", Cache.at(None))
    assert (wording.pattern_share, wording.cases) == (0.75, {"title": 10})
