import dataclasses

import cv2
import numpy as np
import pytest
from kit import set_text

from ocrgen.text import phrasebook
from ocrgen.typeset import glyph_cache
from ocrgen.typeset.glyph_cache import coverage

WINDOW = 40, 40, 460, 700


def paragraph(lang, **options):
    sentences = phrasebook.groups(lang)[phrasebook.topics()[0]].values()
    text = " ".join([sentence for sentence in sentences if "{" not in sentence][:8])
    return set_text(text, lang, **{"style": "serif", "size": 21.3, "width": 400} | options)


@pytest.mark.parametrize(
    ("lang", "options"),
    [
        ("en", {"align": "justify"}),
        ("vi", {"italic": True, "style": "Oswald"}),
        ("en", {"style": "Great Vibes"}),
        *((lang, {}) for lang in ("ar", "hi", "th", "km", "ja")),
    ],
)
def test_sorts_print_what_the_outlines_draw(lang, options):
    text = paragraph(lang, **options)
    assert text.ruled
    printed, drawn = (
        coverage(one, *WINDOW).astype(np.float32) for one in (text, dataclasses.replace(text, ruled=False))
    )
    assert printed.sum() == pytest.approx(drawn.sum(), rel=0.01)
    # A letter stands within a sixth of a pixel of its place, so a lost mark or an open join would show.
    assert np.abs(cv2.blur(printed - drawn, (3, 1))).max() < 45


def test_a_window_that_cuts_the_paragraph_shows_its_part():
    text = paragraph("en")
    whole = coverage(text, *WINDOW)
    assert (coverage(text, 40, 100, 460, 50) == whole[60:110]).all()
    assert np.abs(coverage(text, 140, 40, 100, 700).astype(int) - whole[:, 100:200]).mean() < 4


def test_bitmaps_are_forgotten_past_their_limit_and_come_back_the_same(monkeypatch):
    text = paragraph("en")
    whole = coverage(text, *WINDOW)
    coverage(paragraph("en", size=17), *WINDOW)
    monkeypatch.setattr(glyph_cache, "_MOST_BYTES", 1000)
    assert (coverage(text, *WINDOW) == whole).all()
    assert glyph_cache._bitmaps_by_phase.cache_info().currsize == 1
