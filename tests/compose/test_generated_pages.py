"""Built-in pages."""

import re

import cv2
import numpy as np
import pytest
from kit import record_words, share_inside
from markdown_kit import blocks_of, formulas_in

import ocrgen
from ocrgen.compose.documents.themes import GENRES
from ocrgen.core.errors import OcrgenError


def pages(count, lang="en", masks=False, **settings):
    settings = {"captures": {"digital": 1}, "dpi": (100, 100)} | settings
    dataset = ocrgen.Dataset("documents", lang=lang, degrade="none", masks=masks, pages=settings)
    return list(dataset.samples(range(count)))


def letters(text):
    return "".join(filter(str.isalpha, text))


@pytest.mark.parametrize("lang", ["en", "ar", "hi", "ja"])
@pytest.mark.parametrize("genre", GENRES)
def test_a_page_s_words_hold_its_ink_and_keep_apart(genre, lang):
    (page,) = pages(1, lang, masks=True, genres={genre: 1}, vertical=1)
    record = page.to_dict()
    words = record_words(record)
    assert all(word["legible"] for word in words)
    assert share_inside(page.mask, [word["polygon"] for word in words]) > 0.99
    cover = np.zeros(page.mask.shape, np.uint8)
    for line in record["lines"]:
        x, y, wide, tall = cv2.boundingRect(np.int32(line["polygon"]))
        assert 0 <= x <= record["width"] - wide + 1
        assert 0 <= y <= record["height"] - tall + 1
        assert cover[y : y + tall, x : x + wide].mean() < 0.25, line["text"]
        cover[y : y + tall, x : x + wide] = 1
    is_vertical = lang == "ja" and GENRES[genre].can_be_vertical
    assert any(line["direction"] == "ttb" for line in record["lines"]) == is_vertical


@pytest.fixture(scope="module")
def records():
    return [page.to_dict() for page in pages(40)]


def test_pages_differ_and_use_every_style(records):
    orders = {tuple(region["role"] for region in record["layout"]) for record in records}
    assert len(orders) >= 36
    assert {"code", "chart", "formula", "table", "figure", "list", "footnote"} <= set().union(*orders)
    blocks = [block for record in records for block in blocks_of(record["structure"])]
    styles = set(re.findall("‹([a-z]+)", "".join(text for _, _, text in blocks)))
    assert {"b", "i", "a", "code", "sup", "sub"} <= styles
    assert formulas_in([block for block in blocks if block[0] == "p"])


def test_structure_has_every_paragraph_in_order_and_no_running_head(records):
    for record in records:
        markdown, at = letters(re.sub(r"</?[a-z]+( \w+span=.\d.)*>|&\w+;", "", record["structure"])), 0
        for block in record["blocks"]:
            if block["role"] == "paragraph":
                at = markdown.index(letters(block["text"]), at)
            elif block["role"] in ("header", "footer") and len(block["text"]) > 25:
                assert block["text"] not in record["structure"]
                assert block["text"].split()[0] in record["text"]


@pytest.mark.parametrize(("lang", "columns"), [("en", 1), ("en", 3), ("he", 3)])
def test_columns_are_read_from_the_side_on_which_lines_start(lang, columns):
    for page in pages(2, lang, genres={"magazine": 1}, columns=(columns, columns)):
        record = page.to_dict()
        xs = [
            np.mean(one["polygon"], 0)[0]
            for one in record["blocks"]
            if one["role"] == "paragraph" and one["text"].count("\n") > 1 and "head" not in one["field"]
        ]
        thirds = [int(3 * x / record["width"]) for x in xs]
        assert thirds == sorted(thirds, reverse=lang == "he")
        assert len(set(thirds)) == columns


def test_a_twin_says_in_another_language_what_its_page_says():
    text = {"phrasebook_share": 1}
    dataset = ocrgen.Dataset("documents", lang="en", to="ar", twin=True, degrade="none", text=text)
    for sample in dataset.samples(range(6)):
        record, twin = sample.to_dict(), sample.twin.to_dict()
        assert (twin["lang"], sample.twin.image.shape) == ("ar", sample.image.shape)
        said = set(map(letters, record["translation"]["text"].split()))
        drawn = [letters(word) for word in sample.twin.text.split()]
        assert np.mean([word in said for word in drawn if not word.isascii()]) > 0.9


def test_scanned_letters_are_often_copies_and_other_scenes_are_not():
    def copies(recipe, **overrides):
        samples = ocrgen.Dataset(recipe, lang="en", **overrides).samples(range(8))
        names = [{one["name"] for one in sample.to_dict()["degradations"]} for sample in samples]
        return sum("uneven_ink" in one for one in names)

    assert copies("documents", pages={"genres": {"letter": 1}, "captures": {"scan": 1}}) >= 3
    assert copies("words") == 0


@pytest.mark.parametrize(
    ("settings", "message"), [({"genres": {"papr": 1}}, "paper"), ({"genres": {"book": 0}}, "weight")]
)
def test_a_wrong_setting_is_refused(settings, message):
    with pytest.raises(OcrgenError, match=message):
        pages(1, **settings)


def test_a_language_with_no_font_gets_no_page_of_bare_numbers():
    with pytest.raises(OcrgenError, match="no font draws 'ka'"):
        pages(1, "ka")
