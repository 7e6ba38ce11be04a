import pytest
from toy_translators import calls, scrambled

from ocrgen.core.cache import Cache
from ocrgen.insitu.translating import PhotoTranslations, natural_case
from ocrgen.text import phrasebook
from ocrgen.text.translation import Translations, TranslationSettings


def into_german(folder, translator, **settings):
    translations = Translations(
        TranslationSettings(translator=translator, **settings), Cache(folder / "cache")
    )
    return PhotoTranslations(translations, "en", "de")


@pytest.mark.parametrize(
    ("text", "lang", "natural"),
    [
        ("NEW TRAFFIC SIGNALS AHEAD", "en", "New traffic signals ahead"),
        ("NEW TRAFFlC SIGNALS", "en", "New trafflc signals"),
        ("A40 CLOSED. DON'T STOP, I SAID! ASK THE BBC", "en", "A40 closed. Don't stop, I said! Ask the BBC"),
        ("¡PELIGRO DE MUERTE!", "es", "¡Peligro de muerte!"),
        ("GİRİŞ KAPISI", "tr", "Giriş kapısı"),
        ("ΕΞΟΔΟΣ ΚΙΝΔΥΝΟΥ", "el", "Εξοδος κινδυνου"),
        ("Ask at the NHS desk", "en", "Ask at the NHS desk"),
        ("ATMはこちらです", "ja", "ATMはこちらです"),
    ],
)
def test_capitals_become_natural_case(text, lang, natural):
    assert natural_case(text, lang) == natural


def test_the_glossary_and_the_phrasebook_go_before_the_translator(tmp_path):
    (tmp_path / "terms.csv").write_text("en,de\nWay out,Ausweg\n")
    total = phrasebook.patterns("de")["receipt.total"]
    calls.clear()
    photos = into_german(tmp_path, "toy_translators:Scrambler", glossary=tmp_path / "terms.csv")
    texts = ["WAY OUT 3", "Total", "TOTAL: 12.50", "PURPLE COWS AHEAD", "Purple cows ahead"]
    found = photos.translate(texts)
    assert [one[:2] for one in found] == [
        ("AUSWEG 3", "glossary"),
        (total, "phrasebook"),
        (f"{total.upper()}: 12.50", "phrasebook"),
        *((scrambled(text), "toy_translators:Scrambler") for text in texts[3:]),
    ]
    assert calls == ["Purple cows ahead"]
    assert list(map(photos.cached, texts)) == found


@pytest.mark.slow
def test_a_real_model_translates_a_sign_in_capitals(tmp_path):
    (found,) = into_german(tmp_path, "hf:google-t5/t5-small").translate(["NEW TRAFFIC SIGNALS AHEAD"])
    assert found.text.startswith("NEUE VERKEHRSSIGNALE")
