import cv2
import numpy as np
import pytest
from kit import ink_of, library, share_inside, words_of

from ocrgen.core.cache import Cache
from ocrgen.typeset.library import FontLibrary, FontRequest, FontSettings
from ocrgen.typeset.placing import place
from ocrgen.typeset.shaping import shape
from ocrgen.typeset.strokes import PLAIN, VARIANTS
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

DENSE = [
    ("ko", "Noto Sans KR", "빨래를 뷁 활짝 봄볕 흙을 밟고 옳은 말"),
    ("ko", "Noto Serif KR", "빨래를 뷁 활짝 봄볕 흙을 밟고 옳은 말"),
    ("zh", "Noto Sans SC", "赢得 餐厅 质量 翻译 警察 高速 道路"),
    ("hi", "Noto Serif Devanagari", "क्षेत्र बुद्ध श्री मुख्य पृष्ठ विश्व भक्ति"),
    ("ar", "Amiri", "مستشفى الفقه صباح طعام وهم"),
]


def drawn(lang, family, text, weight=400, variant=PLAIN):
    request = FontRequest(family, weight=weight)
    shaped = shape(text, lang, library().choose(request, lang, text), request, library(), variant=variant)
    return place(wrap(shaped, ParagraphStyle(96, stretch=variant.width)), 20, 20, 9999, False)


def counters(text):
    return cv2.connectedComponents((ink_of(text) < 128).astype("uint8"))[0] - 2


@pytest.mark.parametrize("case", DENSE)
def test_variants_differ_and_their_polygons_hold_the_ink(case):
    texts = [drawn(*case, variant=variant) for variant in (PLAIN, *VARIANTS)]
    assert len({ink_of(text).sum() for text in texts}) >= len(VARIANTS)
    for text in texts:
        assert share_inside(ink_of(text), [word.quad for word in words_of(text)]) > 0.999


@pytest.mark.parametrize("case", DENSE)
def test_added_weight_leaves_the_counters_open(case):
    plain = drawn(*case)
    for heavy in (drawn(*case, weight=600), drawn(*case, variant=VARIANTS[0])):
        assert counters(heavy) >= 0.9 * counters(plain)
    assert ink_of(heavy).sum() > 1.15 * ink_of(plain).sum()


def test_rounding_takes_off_the_corners_and_little_else():
    square, rounded = (
        drawn("zh", "Noto Sans SC", "口", variant=PLAIN._replace(rounded=rounds)) for rounds in (False, True)
    )
    assert rounded.quad == pytest.approx(square.quad, abs=0.2)
    before, after = ink_of(square), ink_of(rounded)
    corner = tuple(np.argwhere(before == 255)[0])
    assert after[corner] < 128
    assert after.sum() / before.sum() == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize(("lang", "share", "expected"), [("ko", 0.4, 0.4), ("ko", 0, 0), ("en", 0.4, 0)])
def test_only_languages_with_few_families_get_variants(lang, share, expected):
    fonts = FontLibrary.open(FontSettings(variants=share), Cache.at())
    requests = [FontRequest("sans", step / 997) for step in range(997)]
    found = [fonts.variant(request, lang, fonts.choose(request, lang, "")) for request in requests]
    assert sum(variant != PLAIN for variant in found) / 997 == pytest.approx(expected, abs=0.03)
    assert len(set(found)) == (1 + len(VARIANTS) if expected else 1)
