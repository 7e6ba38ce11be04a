"""Fonts that draw something other than they claim, each made here from a built-in one."""

import string

import pytest
import uharfbuzz as hb
from fontTools import subset
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from kit import font_file, ink_of, library, record_words, set_text

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.unicode.cleaning import clean
from ocrgen.pipeline.prepare import prepare
from ocrgen.typeset import inspection
from ocrgen.typeset.library import FontLibrary, FontSettings
from ocrgen.typeset.likeness import examples

ASCII = string.ascii_letters + string.digits + string.punctuation + " "
SMALL, CAPITALS = string.ascii_lowercase, string.ascii_uppercase


def altered(folder, family, claims="", drawn="", keep=ASCII, features=("*",), change=None):
    """The library of one font, which has `keep` and shows `drawn` where it should show `claims`."""
    font = TTFont(font_file(family), fontNumber=0)
    subsetter = subset.Subsetter(subset.Options(layout_features=list(features), notdef_outline=True))
    subsetter.populate(text=keep + drawn)
    subsetter.subset(font)
    glyphs = dict(font.getBestCmap())
    for table in font["cmap"].tables:
        if table.format != 14:
            table.cmap = {**glyphs, **{ord(a): glyphs[ord(b)] for a, b in zip(claims, drawn, strict=True)}}
    if change:
        change(font)
    font.save(folder / "font.ttf")
    return FontLibrary.open(FontSettings(folders=folder / "font.ttf"), Cache.at())


def face_of(fonts):
    return fonts.families[0].faces[0]


@pytest.mark.parametrize(
    ("family", "claims", "drawn", "sound"),
    [
        ("Cardo", SMALL, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", "0123"),
        ("Alegreya Sans", CAPITALS, "ФИСВУАПРШОЛДЬТЩЗЙКЫЕГМЦЧНЯ", "0123"),
        ("Hind", SMALL, "कखगघचछजझटठडढणतथदधनपफबभमयरल", "0123"),
        ("Arvo", SMALL, string.punctuation[:26], "0123"),
        ("Arvo", SMALL, SMALL[1:] + "a", "0123"),
        ("Almarai", string.digits, "۰۱۲۳۴۵۶۷۸۹", SMALL),
        ("Mukta", string.digits, "०१२३४५६७८९", SMALL),
        ("Mukta", "०१२३४५६७८९", string.digits, SMALL),
        ("Barlow", "\\", "¥", SMALL + "/¥"),
        ("Barlow", "<{", "¡–", SMALL + ">}"),
        ("Barlow", "éñü", "enu", SMALL),
        ("Barlow", "абвгдежзиклмнп", "?" * 14, SMALL),
        ("PT Serif", "àáâãäåæçèéêëìíîï", "абвгдежзийклмноп", SMALL),
        ("Barlow", CAPITALS, SMALL, SMALL),
    ],
)
def test_a_face_is_used_only_for_what_it_really_draws(tmp_path, family, claims, drawn, sound):
    face = face_of(altered(tmp_path, family, claims, drawn))
    assert face.lacks(claims) == set(claims)
    assert face.covers(sound)


def test_a_symbol_fonts_private_codes_are_not_taken_for_letters(tmp_path):
    def make_symbolic(font):
        table = font["cmap"].getcmap(3, 1)
        table.platEncID, table.cmap = 0, {0xF000 + code: name for code, name in table.cmap.items()}
        font["cmap"].tables = [table]

    face = face_of(altered(tmp_path, "Arvo", SMALL, string.punctuation[:26], change=make_symbolic))
    assert face.lacks(SMALL) == set(SMALL)


def test_a_letter_that_is_built_in_shaping_counts_as_drawn(tmp_path):
    def build_a(font):
        font["glyf"]["a"], font["glyf"]["b"] = Glyph(), Glyph()
        addOpenTypeFeaturesFromString(font, "feature ccmp { sub a by o i; } ccmp;")

    assert face_of(altered(tmp_path, "Arvo", change=build_a)).lacks("abc") == {"b"}


def test_traditional_forms_do_not_pass_for_simplified_ones(tmp_path):
    simplified, traditional = "国学书车门东马会语", "國學書車門東馬會語"
    face = face_of(altered(tmp_path, "Noto Sans TC", simplified, traditional, keep="人大中"))
    assert face.lacks(simplified + traditional + "人") == set(simplified)


@pytest.mark.parametrize(
    ("family", "text"), [("Hind", "्रकतपमि"), ("Noto Sans Khmer", "្រកតបម"), ("Almarai", "كتب")]
)
def test_a_script_without_its_shaping_rules_is_passed_over(tmp_path, family, text):
    assert face_of(altered(tmp_path, family, keep=ASCII + text)).covers(text)
    unshaped = face_of(altered(tmp_path, family, keep=ASCII + text, features=["liga", "frac"]))
    assert set(unshaped.faults[inspection.UNSHAPED]) >= set(filter(str.isalpha, text))


@pytest.mark.parametrize("family", ["Great Vibes", "Zeyada", "Pacifico", "Press Start 2P", "Black Ops One"])
def test_script_and_display_faces_stay_usable_though_unseen(family):
    face = hb.Face(hb.Blob.from_file_path(str(font_file(family))))
    known = examples(Cache.at())
    font = hb.Font(face)
    own = inspection.descriptors(inspection.pictures(font, string.ascii_letters + string.digits))
    others = known.descriptors * ((known.descriptors @ own.T).max(1) < 0.985 * 255**2)[:, None]
    found = inspection.inspect(face, known._replace(descriptors=others))
    assert len(set("".join(found.faults.values())) & set(string.ascii_letters + string.digits)) <= 4
    assert not found.capitals


def test_what_is_passed_over_is_named_counted_and_never_drawn(tmp_path):
    altered(tmp_path, "Barlow", "\\", "¥")
    (tmp_path / "text.txt").write_text("open the folder\nsave it in C:\\data\n", "utf-8")
    dataset = ocrgen.Dataset("lines", lang="en", text=tmp_path / "text.txt", fonts=tmp_path / "font.ttf")
    told = []
    passed_over = prepare(dataset, 1, told.append).passed_over
    assert passed_over["fonts"] == {"Barlow": {"drawn as something else": {"count": 1, "characters": "\\"}}}
    assert any("Barlow" in note and "1 drawn as something else (\\)" in note for note in told)
    assert not any("\\" in dataset[index].to_dict()["text"] for index in range(10))


@pytest.mark.parametrize("lower_case", [{"claims": SMALL, "drawn": CAPITALS}, {"keep": ASCII[26:]}])
def test_a_font_of_capitals_alone_gives_labels_in_capitals(tmp_path, lower_case):
    altered(tmp_path, "Barlow", **lower_case)
    (tmp_path / "text.txt").write_text("Fresh bread daily\n", "utf-8")
    dataset = ocrgen.Dataset("lines", lang="en", text=tmp_path / "text.txt", fonts=tmp_path / "font.ttf")
    prepare(dataset, 1, print)
    words = {word["text"] for index in range(5) for word in record_words(dataset[index].to_dict())}
    assert words and words <= {"FRESH", "BREAD", "DAILY"}
    limited = ocrgen.Dataset(
        {"extends": "words", "text": {"charset": "abc"}}, fonts=tmp_path / "font.ttf", lang="en"
    )
    with pytest.raises(OcrgenError, match="only capitals"):
        prepare(limited, 1, print)


def test_text_stays_level_where_a_vertical_form_is_missing_or_empty(tmp_path):
    def direction(text, fonts=None):
        return set_text(text, "ja", "Noto Sans JP", fonts=fonts, vertical=True).lines[0].direction

    def empty_the_forms(font):
        for lookup in font["GSUB"].table.LookupList.Lookup:
            for table in lookup.SubTable:
                table = getattr(table, "ExtSubTable", table)
                table.mapping = dict.fromkeys(table.mapping, font.getBestCmap()[32])

    assert direction("《本》コーヒー") == "ttb"
    assert [direction("コｰヒｰです"), direction("そう〰です")] == ["ltr", "ltr"]
    fonts = altered(tmp_path, "Noto Sans JP", keep="《本》日 ", features=["vert"], change=empty_the_forms)
    assert [direction("日本", fonts), direction("《本》", fonts)] == ["ttb", "ltr"]


def test_a_stray_vowel_sign_is_in_neither_label_nor_picture():
    stray, plain = (set_text(text, "hi") for text in ("यह मेरी िकताब है", "यह मेरी कताब है"))
    assert stray.text == plain.text
    assert (ink_of(stray) == ink_of(plain)).all()


def test_mongolian_keeps_the_controls_that_spell_it():
    for word in ("ᠬᠠᠷ\u180eᠠ", "ᠠ\u180bᠨ", "ᠨᠣᠮ\u202fᠤᠨ ᠨᠣᠮ"):
        assert clean(f" {word}  ") == word
    assert clean("a\u180eb\u180b 1\u202f000") == "ab 1 000"


def test_no_built_in_face_draws_western_digits_for_devanagari_ones():
    for family in library().for_language("hi"):
        native, western = (ink_of(set_text(text, "hi", family.name)) for text in ("१४७", "147"))
        assert native.shape != western.shape or (native != western).any(), family.name


def test_turkish_keeps_the_dot_of_its_i():
    def glyphs(lang):
        return len(set_text("fil", lang, "Noto Serif").runs()[0][3])

    assert (glyphs("en"), glyphs("tr"), glyphs("az")) == (2, 3, 3)


def test_each_line_names_the_face_that_drew_it():
    text = set_text("Welcome everybody 欢迎欢迎欢迎欢迎", "en", "Arvo", width=430).moved((1, 0, 0, 1, 5, 5))
    assert [text.font_of(line) for line in (text.lines[0], text.lines[-1])] == ["Arvo", "Noto Sans SC"]


def test_a_style_that_a_language_has_is_the_only_one_drawn():
    dataset = ocrgen.Dataset({"extends": "words", "lettering": {"styles": {"sans": 1}}}, lang="ja")
    sans = {family.name for family in library().families if "sans" in family.tags}
    assert {dataset[index].to_dict()["lines"][0]["font"] for index in range(20)} <= sans


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"fonts": {"styles": "hand"}}, "fonts.styles: no font for ar is 'hand'"),
        ({"lettering": {"styles": {"sans": 3, "hand": 1}}}, "lettering.styles: no font for ar is 'hand'"),
        ({"lettering": {"styles": {"Amri": 1}}}, "unknown font 'Amri'"),
        ({}, ""),
    ],
)
def test_a_style_that_is_not_met_is_said(settings, said):
    told = []
    prepare(ocrgen.Dataset({"extends": "words", **settings}, lang="ar,en"), 1, told.append)
    assert [said in note for note in told if "styles" in note] == [True] * bool(said)
