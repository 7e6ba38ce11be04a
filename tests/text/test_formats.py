import datetime

import pytest

from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.unicode import formats
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.segments import bidi_runs, script_of, visual_order

DAY = datetime.date(2024, 3, 9)


def shown(text):
    """The characters of a right-to-left line, from left to right."""
    levels = []
    for end, level in bidi_runs(text, rtl=True):
        levels += [level] * (end - len(levels))
    return "".join(text[at] for at in visual_order(levels))


@pytest.mark.parametrize(
    ("lang", "plain", "native"),
    [
        ("ar", "25", "٢٥"),
        ("hi", "25", "२५"),
        ("th", "25", "๒๕"),
        ("fa", "۲۵", "۲۵"),
        ("bn", "২৫", "২৫"),
        ("ta", "25", "25"),
        ("zh", "25", "25"),
    ],
)
def test_local_digits(lang, plain, native):
    assert formats.number(25, lang) == formats.message("{n}", {"n": 25}, lang) == plain
    assert formats.number(25, lang, True) == formats.digits("25", lang, True) == native


def test_plurals():
    pattern = "{n, plural, one {# день} few {# дня} many {# дней} other {# дня}}"
    assert [formats.message(pattern, {"n": n}, "ru") for n in (21, 3, 11)] == ["21 день", "3 дня", "11 дней"]
    assert formats.message_slots(pattern + " {name}") == {"n": ("one", "few", "many", "other"), "name": ()}


def test_money_has_its_currency_s_decimals():
    assert formats.money(123450, formats.currency_of("DE"), "de") == "1.234,50 €"
    assert formats.money(1200, formats.currency_of("JP"), "en") == "¥1,200"
    assert formats.money(25000, formats.currency_of("ID"), "id", symbol=False) == "25.000"


def test_dates_are_gregorian():
    assert formats.date(DAY, "de", style="full") == "Samstag, 9. März 2024"
    assert "2024" in formats.date(DAY, "th", style="long")
    assert "۲۰۲۴" in formats.date(DAY, "fa", style="long")
    assert formats.time(13 * 3600 + 5 * 60, "en") == "1:05 PM"


@pytest.mark.parametrize(("lang", "word"), [("ar", "رقم"), ("he", "מספר"), ("ur", "نمبر")])
def test_values_keep_their_order_after_a_right_to_left_word(lang, word):
    for value in (
        formats.digit_groups("(03) 555-0123", lang),
        formats.date(DAY, lang, style="numeric"),
        formats.time(45296, lang, seconds=True, local=False),
        formats.money(123450, "USD", lang, symbol=False),
    ):
        assert shown(f"{word} {value}") == f"{value} {word[::-1]}"
    assert shown(f"{word} {formats.number(-12.5, lang, decimals=2)}").startswith("-12.50")


def test_right_to_left_dates_and_prices_need_no_marks():
    assert shown(formats.date(DAY, "ar", style="short")) == "2024/03/09"
    assert shown(formats.money(1250, "USD", "ar")) == "USD 12.50"
    assert shown(formats.money(1250, "ILS", "he")) == "₪ 12.50"


@pytest.mark.parametrize("lang", BUILT_IN)
def test_everything_is_clean_and_names_are_in_the_language_s_script(lang):
    values = [formats.date(DAY, lang, True, style) for style in formats.DATE_STYLES]
    values += [formats.money(-1250, "USD", lang), formats.percent(5, lang), formats.measure(2, "liter", lang)]
    names = [formats.country_name("DE", lang), formats.currency_name("JPY", lang)]
    names += [formats.language_name("de", lang), formats.city_name("Europe/Paris", lang)]
    assert all(text and text == clean(text) for text in values + names)
    if language(lang).script != "Latn":
        names += [formats.city_name(zone, lang) for zone in formats.cities()]
        assert "Latn" not in map(script_of, "".join(names))


def test_a_language_that_icu_lacks_has_numbers_but_no_names():
    assert formats.date(DAY, "qaa", style="long") == "2024-03-09"
    assert formats.country_name("DE", "qaa") == formats.city_name("Europe/Paris", "qaa") == ""


def test_mistakes_are_named():
    with pytest.raises(OcrgenError, match="did you mean 'medium'"):
        formats.date(DAY, "en", style="medum")
    with pytest.raises(OcrgenError, match="unknown unit"):
        formats.measure(1, "kilomiter", "en")
    with pytest.raises(OcrgenError, match="MessageFormat"):
        formats.message_slots("{n, plural, one {x}")
