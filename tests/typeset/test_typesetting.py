import cv2
import pytest
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from hypothesis import given
from hypothesis import strategies as st
from kit import font_file, ink_of, library, set_text, share_inside, words_of

from ocrgen.core.cache import Cache
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import bounds
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.unicode import locales
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.segments import inner_word_breaks
from ocrgen.typeset.library import FontLibrary, FontSettings


def texts(set_):
    return [word.text for word in words_of(set_)]


def lines(set_):
    return [set_.text[line.words[0].start : line.words[-1].end] for line in set_.lines]


def left_to_right(set_):
    return [word.text for word in sorted(words_of(set_), key=lambda word: word.quad[0])]


def glyphs_of(set_):
    return [(glyphs[at].engine, glyphs[at].id) for _, glyphs, _, own in set_.runs() for at in own]


def glyph_names(set_):
    return [font.glyph_to_string(glyph) for font, glyph in glyphs_of(set_)]


def blots(set_):
    return cv2.connectedComponents((ink_of(set_) > 100).view("uint8"))[0] - 1


def own_fonts(*paths):
    return FontLibrary.open(FontSettings(folders=paths), Cache.at())


def test_a_fallback_face_draws_what_the_chosen_one_lacks():
    set_ = set_text("ab猫", style="Barlow")
    assert set_.font == "Barlow"
    assert len({font.face.glyph_count for font, _ in glyphs_of(set_)}) == 2
    assert all(glyph for _, glyph in glyphs_of(set_))


def test_with_no_fallback_it_is_a_rejection_that_names_the_character():
    with pytest.raises(Rejected) as raised:
        set_text("ab猫", fonts=own_fonts(font_file("Barlow")))
    assert raised.value.reason == "no font"
    assert "U+732B" in raised.value.detail


def test_a_face_whose_letter_is_mapped_but_empty_is_never_used_for_it(tmp_path):
    font = TTFont(font_file("Barlow"))
    font["glyf"][font.getBestCmap()[ord("B")]] = Glyph()
    font.save(tmp_path / "hollow.ttf")
    fonts = own_fonts(tmp_path / "hollow.ttf", font_file("Arvo"))
    assert set_text("AC", style="Barlow", fonts=fonts).font == "Barlow"
    assert blots(set_text("ABC", style="Barlow", fonts=fonts, tracking=0.2)) == 3
    assert not any(
        face.covers("ABC") for family in fonts.families if family.name == "Barlow" for face in family.faces
    )


@pytest.mark.parametrize("family", ["Bebas Neue", "Cinzel"])
def test_a_capitals_only_face_gives_a_label_in_capitals(family):
    assert set_text("Sale", style=family).text == "SALE"
    assert set_text("Sale", fonts=own_fonts(font_file(family))).text == "SALE"
    kept = set_text("Sale", style=family, keep_case=True)
    assert kept.text == "Sale"
    assert kept.font != family


@pytest.mark.parametrize(
    ("text", "lang"), [("क्षत्रिय", "hi"), ("سلام", "ar"), ("น้ำ", "th"), ("مُحَمَّد", "ar"), ("ខ្មែរ", "km")]
)
def test_complex_scripts_are_shaped_whole_with_no_dotted_circle(text, lang):
    set_ = set_text(text, lang)
    font = next(iter(glyphs_of(set_)))[0]
    shaped = [glyph for _, glyph in glyphs_of(set_)]
    assert texts(set_) == [text]
    assert sorted(shaped) != sorted(font.get_nominal_glyph(ord(letter)) for letter in text)
    assert font.get_nominal_glyph(0x25CC) not in shaped


def test_every_arabic_vowel_mark_is_drawn():
    assert (
        blots(set_text("مُحَمَد", "ar", "Noto Sans Arabic", 80))
        == blots(set_text("محمد", "ar", "Noto Sans Arabic", 80)) + 3
    )


def test_mixed_directions_keep_logical_labels_and_visual_order():
    set_ = set_text("باب 25 (iPhone Pro)", "ar", "Cairo")
    assert texts(set_) == ["باب", "25", "(", "iPhone", "Pro", ")"]
    assert left_to_right(set_) == [")", "iPhone", "Pro", "(", "25", "باب"]
    assert set_.lines[0].direction == "rtl"
    opening, number = words_of(set_)[2], words_of(set_)[1]
    ((_, glyphs, _, own),) = opening.runs
    (glyph,) = (glyphs[at] for at in own)
    assert glyph.id == glyph.engine.get_nominal_glyph(ord(")"))
    assert [text for text, _ in sorted(number.clusters, key=lambda cluster: cluster[1][0])] == ["2", "5"]


def test_a_number_keeps_its_punctuation_in_right_to_left_text():
    assert texts(set_text("باب 25، ثم", "ar")) == ["باب", "25،", "ثم"]


@pytest.mark.parametrize(("text", "lang"), [("مستشفى", "ar"), ("नमस्ते", "hi")])
def test_letter_spacing_leaves_joins_and_headlines_whole(text, lang):
    assert (ink_of(set_text(text, lang, tracking=0.4)) == ink_of(set_text(text, lang))).all()


def test_letter_spacing_widens_latin():
    assert set_text("wide", tracking=0.5).quad[2] == pytest.approx(set_text("wide").quad[2] + 60, abs=1)


def test_a_character_outside_the_basic_plane_keeps_the_offsets_right():
    set_ = set_text("𠮟る 猫", "ja")
    assert "".join(texts(set_)) == "𠮟る猫"
    assert texts(set_)[-1] == "猫"
    assert words_of(set_)[-1].quad[0] > 60 + 2 * 40


def test_words_split_where_a_script_has_no_spaces_and_keep_their_punctuation():
    assert texts(set_text("「東京」です。", "ja")) == ["「東京」", "です。"]
    assert inner_word_breaks("ሰላም፡ዓለም", "am") == [4]


def test_each_language_has_its_own_han_face():
    assert [set_text("直", lang, "sans").font for lang in ("ja", "zh", "zh-Hant", "zh-TW")] == [
        *("Noto Sans JP", "Noto Sans SC", "Noto Sans TC", "Noto Sans TC")
    ]


def test_upper_case_follows_the_language():
    assert (locales.upper("istanbul", "tr"), locales.upper("straße", "de")) == ("İSTANBUL", "STRASSE")


def test_cleaning_drops_invisible_marks_and_keeps_spelling():
    assert clean("a\u200e") == "a"
    assert clean("می\u200cروم") == "می\u200cروم"
    assert clean("\ufefb \ufb01 e\u0301") == "لا fi é"


def test_vertical_text_has_vertical_punctuation_and_columns_from_the_right():
    down, across = set_text("「東京」。", "ja", vertical=True), set_text("「東京」。", "ja")
    same = [a == b for a, b in zip(glyph_names(down), glyph_names(across), strict=True)]
    assert same == [False, True, True, False, False]
    first, second = set_text("東京大阪", "ja", width=85, vertical=True).lines
    assert first.direction == "ttb"
    assert first.quad[0] > second.quad[0]


def test_lines_break_only_where_icu_allows():
    assert lines(set_text("I don't go", width=75)) == ["I", "don't", "go"]
    assert lines(set_text("สวัสดีตอนเช้า", "th", width=130))[0] == "สวัสดี"
    assert lines(set_text("東京都。大阪府", "ja", width=125))[:2] == ["東京", "都。大"]


def test_justified_lines_end_flush():
    set_ = set_text(
        "one two three four five six seven eight nine ten eleven twelve", width=420, align="justify"
    )
    ends = [line.quad[2] for line in set_.lines[:-1]]
    assert len(ends) > 1
    assert max(ends) - min(ends) < 4


def test_code_faces_do_not_turn_operators_into_other_symbols():
    assert glyph_names(set_text("!=->", style="Fira Code")) == ["exclam", "equal", "hyphen", "greater"]


def test_the_catalogue_is_wide_and_covers_every_language():
    assert len(library().families) >= 60
    assert all(library().for_language(lang) for lang in BUILT_IN)


WORDS = ["Ỗgjf", "office", "12.50", "(a)", "سلام", "שלום", "क्षत्रिय", "น้ำใจ", "東京。", "한국어", "Ёж", "தமிழ்"]


@given(
    words=st.lists(st.sampled_from(WORDS), min_size=1, max_size=8),
    lang=st.sampled_from(["en", "ar", "hi", "ja"]),
    style=st.sampled_from(["sans", "serif", "script", "mono"]),
    italic=st.booleans(),
)
def test_words_spell_the_text_and_their_polygons_hold_the_ink(words, lang, style, italic):
    set_ = set_text(" ".join(words), lang, style, width=400, italic=italic)
    assert "".join(texts(set_)) == "".join(words)
    ink = ink_of(set_)
    assert share_inside(ink, [word.quad for word in words_of(set_)]) > 0.9999
    left, top, right, bottom = bounds(set_.quad)
    _, y, _, height = cv2.boundingRect(ink)
    assert max(y - top, bottom - y - height) < 2
    assert left < right


def test_a_list_number_mirrors_on_a_right_to_left_page():
    (line,) = set_text("1)", "ar", "Cairo").lines
    assert [text for text, _ in sorted(line.words[0].clusters, key=lambda one: one[1][0])] == [")", "1"]
    assert line.direction == "rtl"


def test_a_latin_word_whose_stop_stands_on_its_left_is_no_left_to_right_line():
    set_ = set_text("مرحبا ABC.", "ar", "Cairo", width=110)
    assert lines(set_) == ["مرحبا", "ABC."]
    assert set_.lines[1].direction == "rtl"


def test_no_line_ends_a_title_with_one_character():
    assert lines(set_text("夏祭りのお知らせ", "ja", width=290)) == ["夏祭りのお知", "らせ"]
