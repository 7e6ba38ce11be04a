import shutil

import pytest
from fontTools.ttLib import TTCollection, TTFont
from kit import NOTO, font_file, ink_of, record_words, set_text, share_inside

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.prepare import prepare
from ocrgen.typeset.library import FontLibrary, FontRequest, FontSettings


def opened(folder, **settings):
    return FontLibrary.open(FontSettings(folders=folder, **settings), Cache.at())


@pytest.mark.slow
def test_every_format_draws_and_subfolders_are_tags(tmp_path):
    (tmp_path / "Hand").mkdir()
    shutil.copy(font_file("Oswald"), tmp_path / "Hand" / "VARIABLE.TTF")
    shutil.copy(font_file("Noto Sans JP"), tmp_path / "open.otf")
    web = TTFont(font_file("Acme"))
    web.flavor = "woff2"
    web.save(tmp_path / "web.woff2")
    collection = TTCollection()
    collection.fonts = [TTFont(font_file("Arvo")), TTFont(font_file("Anton"))]
    collection.save(tmp_path / "both.ttc")
    fonts = opened(tmp_path)
    names = [family.name for family in fonts.families]
    assert names == ["Acme", "Anton", "Arvo", "Noto Sans JP", "Oswald"]
    for name in names:
        assert (
            ink_of(set_text("Sale", style=name, fonts=fonts))
            == ink_of(set_text("Sale", style=name, lang="ja" if "JP" in name else "en"))
        ).all()
    oswald = fonts.choose(FontRequest("hand"), "en", "Sale")
    assert (oswald.family, oswald.weight) == ("Oswald", (200, 700))


def test_own_fonts_replace_the_catalogue_or_join_it():
    assert len(opened(font_file("Acme")).families) == 1
    assert len(opened(font_file("Acme"), catalogue=True).families) > 60


def test_a_broken_font_is_skipped_named_once_and_counted(tmp_path):
    shutil.copy(font_file("Barlow"), tmp_path / "good.ttf")
    (tmp_path / "cut.ttf").write_bytes(font_file("Barlow").read_bytes()[:3000])
    (tmp_path / "empty.otf").touch()
    (tmp_path / "page.woff2").write_text("<html>")
    told = []
    provenance = prepare(ocrgen.Dataset("words", lang="en", fonts=tmp_path), 1, told.append)
    assert provenance.passed_over["files"] == ["cut.ttf", "empty.otf", "page.woff2"]
    assert [sum(name in note for note in told) for name in provenance.passed_over["files"]] == [1, 1, 1]
    (tmp_path / "good.ttf").unlink()
    with pytest.raises(OcrgenError, match="none of the 3 font files is usable"):
        opened(tmp_path)


def test_text_that_no_face_covers_is_counted_and_stops_the_run_if_it_is_most(tmp_path):
    corpus, told = tmp_path / "text.txt", []
    corpus.write_text("plain words here\nand ሰ ሰ there\n", "utf-8")
    provenance = prepare(ocrgen.Dataset("words", lang="en", text=corpus), 1, told.append)
    assert provenance.passed_over["characters"] == {"en": {"ሰ": 2}}
    assert "U+1230" in told[0]
    corpus.write_text("ሰላም ለዓለም ok\n", "utf-8")
    with pytest.raises(OcrgenError, match=r"no font covers most.*--fonts"):
        prepare(ocrgen.Dataset("words", lang="am", text=corpus), 1, told.append)


@pytest.mark.parametrize("recipe", ["words", "lines", "documents"])
@pytest.mark.parametrize(
    ("lang", "font", "text"),
    [
        ("am", "NotoSansEthiopic-Regular.ttf", "ሰላም ለዓለም ሁሉ ይሁን።\nዛሬ ገበያ ሄጄ ቡና ገዛሁ።\nመጽሐፉ ጠረጴዛው ላይ ነው።"),
        (
            "ur",
            "NotoNastaliqUrdu-Regular.ttf",
            "آج موسم بہت اچھا ہے۔\nکتاب میز پر رکھی ہے۔\nہم کل بازار جائیں گے۔",
        ),
    ],
    ids=["Amharic", "Urdu"],
)
def test_a_language_works_with_the_users_text_and_font_alone(tmp_path, recipe, lang, font, text):
    if not (NOTO / font).exists():
        pytest.skip("needs Debian's fonts-noto-core")
    (tmp_path / "text.txt").write_text(text, "utf-8")
    dataset = ocrgen.Dataset(recipe, lang=lang, text=tmp_path / "text.txt", fonts=NOTO / font, masks=True)
    prepare(dataset, 3, print)
    for sample in map(dataset.__getitem__, range(3)):
        record = sample.to_dict()
        assert not sample.rejections.count("no font")
        assert {line["font"].replace(" ", "") for line in record["lines"]} == {font.partition("-")[0]}
        assert all(word["text"] in text or word["text"].isdigit() for word in record_words(record))
        assert record["translation"] == {"lang": "", "text": "", "complete": False, "by": ""}
        assert share_inside(sample.mask, [word["polygon"] for word in record_words(record)]) > 0.99
