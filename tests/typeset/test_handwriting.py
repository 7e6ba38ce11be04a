"""The writer: its strokes, its variation, and labels that follow its ink."""

import itertools

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import from_template, ink_of, record_words, set_text, share_inside, words_of

import ocrgen
from ocrgen.core.geometry import bounds
from ocrgen.core.seeds import Rng
from ocrgen.typeset.handwriting.hands import HandwritingSettings, draw_hand
from ocrgen.typeset.handwriting.pens import PENS, Trail
from ocrgen.typeset.handwriting.tracing import PLACE, trace
from ocrgen.typeset.handwriting.writing import write

TEXTS = {
    "en": "Quick brown foxes jump, 1975 times; I see",
    "ru": "Съешь же ещё этих мягких булок",
    "ar": "نص حكيم له سر قاطع وذو شأن 12",
    "hi": "ऋषियों को सताने वाले दुष्ट राक्षस",
    "zh": "我们的生活需要解释和发展。",
    "th": "เป็นมนุษย์สุดประเสริฐ",
}
WINDOW = 0, 0, 900, 420


def hand(seed, **settings):
    return draw_hand(HandwritingSettings(**{"struck_out": 0, "inserted": 0, **settings}), Rng(seed))


def written(text, lang="en", seed=0, style="pen", width=10_000, **settings):
    return write(set_text(text, lang, style, width=width), hand(seed, **settings), Rng(seed), (60, 800))


def pieces(ink):
    return cv2.connectedComponents((ink > 60).view(np.uint8))[0] - 1


def traced(letter, lang="en"):
    ((_, glyphs, _, own),) = set_text(letter, lang, "sans+text" if lang != "en" else "Noto Sans").runs()
    return trace(glyphs[own[0]].engine, glyphs[own[0]].id)


@pytest.mark.parametrize(("letter", "strokes"), list(zip("lo+xiTH=", [1, 1, 2, 2, 2, 2, 3, 2], strict=True)))
def test_a_letter_has_the_strokes_that_a_pen_would_make(letter, strokes):
    assert len(traced(letter).strokes) == strokes


@pytest.mark.parametrize("lang", TEXTS)
def test_centre_lines_lie_in_the_glyphs_and_reach_all_their_ink(lang):
    text = set_text(TEXTS[lang], lang, "sans+text", size=80)
    ink = ink_of(text)
    blank = np.ones(ink.shape, np.uint8)
    for (xx, _, _, yy, dx, dy), glyphs, xs, own in text.runs():
        for at in own:
            place = 1000 * trace(glyphs[at].engine, glyphs[at].id).rows[PLACE]
            x, y = dx + xx * (xs[at] + place.real), dy + yy * (glyphs[at].rise + place.imag)
            blank[y.astype(int), x.astype(int)] = 0
    assert (ink[blank == 0] > 0).mean() > 0.98
    assert cv2.distanceTransform(blank, cv2.DIST_L2, 3)[ink > 128].max() < 0.13 * 80


@given(st.sampled_from(list(TEXTS)), st.integers(0, 999), st.sampled_from([0, 0.3]))
def test_polygons_follow_the_ink_and_words_keep_their_order(lang, seed, slips):
    text = written(TEXTS[lang], lang, seed, width=500, untidiness=1, struck_out=slips, inserted=slips)
    words, ink = words_of(text), text.trail.coverage(*WINDOW)
    assert "".join(word.text for word in words) == TEXTS[lang].replace(" ", "")
    assert share_inside(ink, [word.quad for word in words]) > 0.995
    for word in words:
        left, top, right, bottom = map(round, bounds(word.quad))
        _, _, width, height = cv2.boundingRect(ink[top:bottom, left:right].copy())
        assert max(right - left - width, bottom - top - height) < 9
        assert np.allclose(bounds(sum((quad for _, quad in word.clusters), ())), bounds(word.quad), atol=0.01)


def test_no_letter_is_written_twice_the_same():
    text = written("a a a a a a", pens="stylus", untidiness=0.5)
    boxes = [bounds(word.quad) for word in words_of(text)]
    letters = [text.trail.moved((1, 0, 0, 1, -x, -y)).coverage(0, 0, 40, 40) for x, y, _, _ in boxes]
    for one, other in itertools.combinations(letters, 2):
        assert cv2.absdiff(one, other).sum() > 0.1 * one.sum()


@pytest.mark.parametrize(("lang", "word"), [("ar", "مستعمل"), ("hi", "कमल")])
def test_a_joined_script_keeps_its_joins(lang, word):
    printed = pieces(ink_of(set_text(word, lang, "pen")))
    counts = [pieces(written(word, lang, seed, untidiness=1).trail.coverage(*WINDOW)) for seed in range(20)]
    assert sum(count <= printed for count in counts) >= 17


def test_a_writer_joins_letters_that_the_face_keeps_apart():
    text = set_text("nun", "en", "Noto Sans")
    apart, joined = (write(text, hand(1)._replace(joins=joins), Rng(1), (0, 800)) for joins in (0, 1))
    assert [pieces(one.trail.coverage(*WINDOW)) for one in (apart, joined)] == [3, 1]


@pytest.mark.parametrize("name", PENS)
def test_a_pen_draws_a_line_of_its_width_and_a_wider_one_under_pressure(name):
    points = np.arange(0, 100, dtype=np.complex64) + 20j
    usual, pressed = (
        (Trail(points, np.full(100, ink), PENS[name], 6).coverage(20, 0, 60, 40) > 100).sum(0).mean()
        for ink in (1, 2)
    )
    assert 5 <= usual <= 7 and pressed > usual + 1


def test_a_struck_word_is_drawn_apart_from_the_words_that_count():
    text = written("plain words stand here", struck_out=1)
    assert [word.text for word in words_of(text)] == ["plain", "words", "stand", "here"]
    struck = text.mistakes.coverage(*WINDOW)
    assert struck.sum() > 0.15 * text.trail.coverage(*WINDOW).sum()
    assert share_inside(struck, [word.quad for word in words_of(text)]) < 0.05  # slanted words overlap


def test_a_word_that_is_put_in_stands_above_its_neighbours():
    text = set_text("once we saw", "en", "Noto Sans")
    text = write(text, hand(0, inserted=1, untidiness=0.1, word_gap_ems=0), Rng(1), (60, np.inf))
    once, we, saw = (bounds(word.quad) for word in words_of(text))
    assert we[3] < min(once[1], saw[1]) + 4
    assert saw[0] - once[2] < we[2] - we[0]
    assert text.mistakes


def test_struck_words_are_in_the_picture_and_in_neither_transcript_nor_mask():
    options = {
        "lang": "en",
        "degrade": "none",
        "masks": True,
        "lettering": {"neighbours": 0, "edges": 0, "mottled": 0},
    }
    unmasked = []
    for chance in 0, 1:
        settings = {"struck_out": chance, "inserted": 0, "ruled": 0, "squared": 0}
        samples = list(ocrgen.Dataset("handwritten-lines", handwriting=settings, **options).samples(range(8)))
        dark = [(one.image[..., 1] < one.image[..., 1].max() - 80) & (one.mask == 0) for one in samples]
        unmasked.append(([one.text for one in samples], sum(one.sum() for one in dark)))
    (texts, plain), (struck_texts, struck) = unmasked
    assert texts == struck_texts
    assert struck > 1000 + 5 * plain


def test_font_hand_alone_calls_the_writer(tmp_path):
    template = {
        "content": {"note": {"fixed": "aa aa aa"}},
        "layout": {"pad": 1, "text": "note", "font": "hand"},
    }
    words = record_words(from_template(tmp_path, template, image={"format": "png"})[0].to_dict())
    heights = {round(np.ptp(word["polygon"], axis=0)[1], 1) for word in words}
    assert len(words) == 3 and len(heights) > 1


def test_mixed_case_puts_capitals_within_words():
    text = {"cases": "mixed", "tokens": "frequent"}
    words = [one.text for one in ocrgen.Dataset("handwritten-words", lang="en", text=text).samples(range(20))]
    assert sum(not (word[1:].islower() or word.isupper()) for word in words) > 8


def test_an_unknown_pen_is_refused():
    with pytest.raises(ocrgen.OcrgenError, match="unknown pen 'pensil'.*pencil"):
        ocrgen.Dataset("handwritten-words", handwriting={"pens": "pensil"})
