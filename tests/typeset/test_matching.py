import functools

import cv2
import numpy as np
import pytest
from kit import library

from ocrgen.core.geometry import bounds
from ocrgen.typeset.ink import rasterise
from ocrgen.typeset.library import FontRequest
from ocrgen.typeset.matching.matcher import FaceMatcher
from ocrgen.typeset.matching.summary import nearest_faces
from ocrgen.typeset.placing import place
from ocrgen.typeset.shaping import shape
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

EM, MARGIN = 36, 9


@functools.cache
def matcher(lang):
    return FaceMatcher(library().for_language(lang))


def crop(text, family, lang="en", weight=400, spacing=0, colours=((20, 30, 90), (220, 210, 170)), **style):
    request = FontRequest(family, weight=weight)
    shaped = shape(text, lang, library().choose(request, lang, text), request, library(), spacing)
    placed = place(wrap(shaped, ParagraphStyle(EM, **style)), 0, 0, 9999, False)
    left, top, right, bottom = map(round, bounds(placed.quad))
    ink = np.pad(rasterise(placed.runs(), left, top, right - left, bottom - top), MARGIN)
    cover = cv2.GaussianBlur(ink / 255, (0, 0), 0.8)[..., None]
    noise = np.random.default_rng(0).normal(0, 4, cover.shape)
    return (cover * colours[0] + (1 - cover) * colours[1] + noise).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize(
    ("lang", "family", "weight", "text"),
    [
        ("en", "Pacifico", 400, "Bakery"),
        ("en", "Great Vibes", 400, "Coffee House"),
        ("en", "Yellowtail", 400, "delightful"),
        ("en", "Roboto Slab", 700, "Garage 24"),
        ("en", "Caveat", 400, "tomorrow"),
        ("ar", "Amiri", 400, "صباح الخير"),
        ("hi", "Noto Serif Devanagari", 700, "मुख्य पृष्ठ"),
        ("ko", "Noto Serif KR", 400, "맑은 하늘"),
    ],
)
def test_the_family_and_weight_are_found(lang, family, weight, text):
    best = matcher(lang).match(crop(text, family, lang, weight), text).best
    assert best.face.family == family
    assert abs(best.weight - weight) <= 100


@pytest.mark.parametrize("dark", [True, False])
def test_how_the_text_was_set_is_measured_within_a_border(dark):
    colours = [(10, 10, 10), (200, 220, 200)][:: 1 if dark else -1]
    image = crop("HARBOUR", "Russo One", spacing=0.2, colours=colours, stretch=0.8, slant=0.2)
    rows, columns, _ = image.shape
    cv2.rectangle(image, (0, 0), (columns, rows), colours[0], 5)
    match = matcher("en").match(image, "HARBOUR")
    assert (match.best.face.family, match.dark) == ("Russo One", dark)
    assert (match.slant, match.stretch, match.spacing) == pytest.approx((0.2, 0.8, 0.16), abs=0.05)
    assert match.em == pytest.approx(EM, rel=0.05)
    assert match.quad.mean(0) == pytest.approx((columns / 2, rows / 2), abs=2)


def test_a_set_of_crops_gives_its_faces_and_their_shares():
    made = [(text, crop(text, "Oswald", weight=700, stretch=1.2)) for text in ("Garage", "Bridge", "Market")]
    made += [("Bakery", crop("Bakery", "Pacifico")), ("wrong label", crop("Exit", "Lora"))]
    first, second = nearest_faces([None, *(matcher("en").match(image, text) for text, image in made)])
    assert (first.face.family, first.weight, first.share) == ("Oswald", 700, 0.75)
    assert (first.stretch, first.slant) == pytest.approx((1.2, 0), abs=0.06)
    assert (second.face.family, second.share) == ("Pacifico", 0.25)
    assert nearest_faces([None]) == []


def test_a_wrong_label_scores_low():
    image = crop("Window", "Roboto")
    assert matcher("en").match(image, "Window").score > 0.9 > 0.8 > matcher("en").match(image, "eagles").score


def test_nothing_is_matched_where_there_is_nothing_to_compare():
    image = crop("Window", "Roboto")
    for picture, text in [(image, " "), (image, "\U00013000"), (image[:2], "W"), (image * 0, "Window")]:
        assert matcher("en").match(picture, text) is None


@pytest.mark.parametrize("seed", range(12))
def test_any_picture_and_text_give_finite_measures(seed):
    rng = np.random.default_rng(seed)
    image = rng.integers(0, 255, (rng.integers(4, 90), rng.integers(4, 200), 3), np.uint8)
    match = matcher("en").match(image, ["-", ".", "I", "a long line of it", "1'", "_ _"][seed % 6])
    if match:
        assert np.isfinite([*match.scores, *match.quad.flat, match.em, match.slant, match.stretch]).all()
        assert match.score < 0.8
