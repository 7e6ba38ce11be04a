"""What a dataset draws of a corpus, and of a charset."""

import json
import string
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.pipeline.prepare import prepare
from ocrgen.recipe import load_recipe
from ocrgen.text.content import Locale
from ocrgen.text.corpus import spread
from ocrgen.text.settings import TextSettings
from ocrgen.text.vocabulary import Vocabulary

PASSPORT = ["P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<", "L898902C36UTO7408122F1204159ZE184226B<<<<<10"]
ENGLISH = Locale("en")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dataset(recipe, lines, lang="en", **more):
    Path("own.txt").write_text("\n".join(lines), "utf-8")
    return ocrgen.Dataset(recipe, text="own.txt", lang=lang, degrade="none", **more)


def notes_of(data, count=9):
    notes = []
    prepare(data, count, notes.append)
    return "\n".join(notes)


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.integers(1, 3000), st.integers(0, 2**32))
def test_a_round_of_turns_takes_each_position_once(size, start):
    assert sorted(spread.position(start + turn, size) for turn in range(size)) == list(range(size))


def test_paragraphs_run_on_and_few_sentences_come_twice(opened):
    corpus = opened("a.txt", "\n".join(f"Room {n} is free." for n in range(3000)))
    drawn = Counter()
    for index in range(140):
        view, rng = corpus.for_sample(index), stream(index)
        passages = [view.paragraph("en", "", rng, rng.integer(2, 6)) for _ in range(rng.integer(2, 5))]
        rooms = [int(one.say(ENGLISH).split()[1]) for passage in passages for one in passage.sentences]
        assert rooms == [(rooms[0] + n) % 3000 for n in range(len(rooms))]
        drawn.update(rooms)
    assert len(drawn) > 1600
    assert drawn.total() - len(drawn) < 0.15 * len(drawn)  # random draws would repeat a third


def test_crops_take_each_line_once_before_any_twice_in_any_order_of_drawing():
    words = [f"word{n}" for n in range(60)]
    data = dataset("words", words)
    samples = list(data.samples(range(60)))
    firsts = [sample.text for sample in samples if not sample.rejections]
    assert len(set(firsts)) == len(firsts) > 50
    assert [data[index].text for index in (41, 7)] == [samples[41].text, samples[7].text]
    assert dataset("words", words, seed=1)[0].text != samples[0].text


def test_a_retry_does_not_meet_the_same_text_again():
    samples = list(dataset("words", ["x" * 90, "short", "tiny"]).samples(range(6)))
    assert {sample.text for sample in samples} == {"short", "tiny"}
    assert any("word too long" in sample.rejections for sample in samples)


@pytest.mark.parametrize("recipe", ["words", "lines"])
def test_a_line_with_no_spaces_is_neither_cut_nor_joined(recipe):
    assert {sample.text for sample in dataset(recipe, PASSPORT).samples(range(12))} == set(PASSPORT)


@pytest.mark.parametrize("recipe", ["words", "lines"])
def test_verbatim_lines_are_crops_in_order(recipe):
    lines = [*PASSPORT, "a", "It fell. It rose again, " * 3 + "and then it stood.", "mIxEd Case", "?!", "a"]
    data = dataset(recipe, lines, set="text.verbatim=true")
    assert [sample.text for sample in data.samples(range(14))] == lines * 2
    assert "7 lines in 'en', and 3 samples" in notes_of(data, 3)


@pytest.mark.parametrize(
    ("recipe", "line", "key", "message"),
    [
        ("documents", "Hello", "mixed=0", "words and lines only"),
        ("lines", "Hello " * 50, "mixed=0", "299 characters"),
        ("lines", "Hello \U00013000", "mixed=0", "skips no line"),
        ("lines", "Hello", "text.charset=abc", "leave out `charset`"),
        ("lines", "Hello", "text.files=[]", "give --text"),
    ],
)
def test_what_cannot_be_verbatim_is_refused(recipe, line, key, message):
    with pytest.raises(OcrgenError, match=message):
        notes_of(dataset(recipe, [line], set=["text.verbatim=true", key]))


def test_what_is_changed_is_in_a_note_and_in_the_manifest():
    Path("own.txt").write_text("one\ntwo\nthree\nfour  five")
    notes = []
    ocrgen.generate(
        "lines", "out", 2, workers=1, lang="en", text="own.txt", set="text.verbatim=true", log=notes.append
    )
    ((what, count),) = json.loads(Path("out/manifest.json").read_bytes())["passed_over"]["text"].items()
    assert count == 1
    assert f"--text has 1 {what}" in notes


def test_random_words_never_stand_in_for_fixed_wording():
    lines = ["Habari za asubuhi rafiki yangu.", "Karibu sana nyumbani."]
    with pytest.raises(OcrgenError, match="no 'sw' for the fixed wording of receipt"):
        notes_of(dataset("receipts", lines, "sw"))
    pages = dataset("documents", lines, "sw")
    notes_of(pages, 1)
    assert "rafiki" in pages[0].text.lower()


@pytest.mark.parametrize(
    "data",
    [
        "日\n本\n語\n".encode(),
        "<blank>\r\n日\r\n \r\n本語\r\n[UNK]".encode("utf-8-sig"),
        "日本語".encode("utf-16"),
    ],
)
def test_the_charset_may_be_a_file_beside_the_recipe(data):
    Path("mine").mkdir()
    Path("mine/ja_chars.txt").write_bytes(data)
    Path("mine/recipe.yaml").write_text("extends: words\ntext: {charset: ja_chars.txt}")
    assert load_recipe("mine/recipe.yaml").text.charset == "日本語"
    assert load_recipe("words", set="text.charset=mine/ja_chars.txt").text.charset == "日本語"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "cannot read"),
        (b"a 0\nb 1\n", "not a plain list"),
        (b"", "not a plain list"),
        (b"\xe9\n", "UTF-8"),
    ],
)
def test_a_bad_charset_file_is_named(data, message):
    if data is not None:
        Path("chars.txt").write_bytes(data)
    with pytest.raises(OcrgenError, match=message):
        load_recipe("words", set="text.charset=chars.txt")


def test_a_character_that_cannot_appear_is_named_and_brings_no_others():
    data = ocrgen.Dataset("words", lang="ar", set=["text.charset=بتﷺ\U00013000", "text.even=0.5"])
    notes = notes_of(data)
    assert "U+FDFA" in notes
    assert "no font draws them: '\U00013000'" in notes
    vocabulary = data.resources.vocabulary
    drawn = "".join(vocabulary.word("ar", "", stream(n), n).say(Locale("ar")) for n in range(1, 99, 2))
    assert set(drawn) == set("بت")


@pytest.mark.parametrize("share", [1, 0.25])
def test_a_charset_is_drawn_evenly(share):
    charset = string.ascii_lowercase + "".join(map(chr, range(0x4E00, 0x4E00 + 600)))
    vocabulary = Vocabulary(TextSettings(charset=charset, even=share, tokens="frequent"), Cache.at())
    words = [vocabulary.word("en", "", stream(n), n).say(ENGLISH) for n in range(int(len(charset) / share))]
    counts = Counter("".join(words))
    assert set(counts) == set(charset)
    assert max(counts[letter] for letter in (charset if share == 1 else charset[26:])) < 10
    assert sum(map(str.isascii, words)) / len(words) == pytest.approx(1 - share, abs=0.03)
