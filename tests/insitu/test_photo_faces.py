import functools

import pytest
from insitu_photos import fonts, photo

from ocrgen.core.cache import Cache
from ocrgen.insitu.analysis import PhotoAnalyser
from ocrgen.insitu.fitting import fit_text
from ocrgen.insitu.lettering import Lettering
from ocrgen.insitu.settings import PhotoSettings
from ocrgen.typeset import paragraphs
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.paragraphs import TextPair

NEW = {"es": "Flores frescas", "ru": "Свежие цветы", "hi": "ताज़े फूल", "ja": "新鮮な花"}


@functools.cache
def analyser(library, reads=True):
    return PhotoAnalyser(PhotoSettings(looks=0), Cache.at(), reads, False, library.families)


def region_in(family, library=None, text="Fresh Flowers", weight=400):
    image, (line,), _ = photo([("Fresh Flowers", 20, 80, 46)], wish=FontRequest(family, weight=weight))
    return analyser(library or fonts()).analyse(image, [line._replace(text=text)]).regions[0]


@pytest.fixture
def face_of(monkeypatch):
    """The face in which new text is shaped."""
    used, shape = [], paragraphs.shape
    monkeypatch.setattr(paragraphs, "shape", lambda *given: used.append(given[2]) or shape(*given))

    def find(region, lang, library=None, pick=0):
        fit_text(region, TextPair(NEW[lang], None, ""), lang, library or fonts(), pick)
        return used[-1]

    return find


@pytest.mark.parametrize("family", ["Pacifico", "Caveat", "Abril Fatface", "Oswald"])
def test_new_text_keeps_the_face(family, face_of):
    assert face_of(region_in(family), "es").family == family


@pytest.mark.parametrize(
    ("family", "lang", "tag"),
    [
        ("Satisfy", "ru", "script"),
        ("Caveat", "hi", "hand"),
        ("Pacifico", "hi", "hand"),
        ("Lora", "hi", "serif"),
        ("Lora", "ja", "serif"),
        ("Arimo", "ja", "sans"),
    ],
)
def test_another_script_keeps_the_style(family, lang, tag, face_of):
    region = region_in(family)
    assert all(tag in face_of(region, lang, pick=pick).tags for pick in (0, 0.5, 0.99))


def test_only_the_fonts_of_the_run_are_used_though_they_cannot_write_the_old_text(face_of):
    names = "Noto Sans Devanagari", "Noto Serif Devanagari"
    few = FontLibrary([family for family in fonts().families if family.name in names])
    assert face_of(region_in("Lora", few), "hi", few).family == "Noto Serif Devanagari"


@pytest.mark.parametrize("text", ["", "I", "\U00013000\U00013001"])
def test_text_that_cannot_be_matched_is_replaced_by_a_plain_face(text, face_of):
    region = region_in("Pacifico", text=text)
    assert region.lettering == Lettering()
    assert {"sans", "text"} <= face_of(region, "es").tags


def test_blocks_of_one_photo_keep_their_own_faces_and_are_read_for_it():
    image, first, _ = photo([("Fresh Flowers", 20, 20, 46)], wish=FontRequest("Lobster"))
    lower, second, _ = photo([("OPEN DAILY", 20, 150, 30)], wish=FontRequest("Bitter"))
    image[120:] = lower[120:]
    unread = [line._replace(text="") for line in first + second]
    regions = analyser(fonts(), reads=False).analyse(image, unread).regions
    assert [region.lettering.style for region in regions] == ["script+text", "slab+text"]
