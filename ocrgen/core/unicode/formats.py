"""Numbers, dates, names and messages as each language writes them.

Labels hold no bidi marks, so right-to-left languages get patterns that read correctly without them.
With `native` false the digits are Latin, unless the language's file sets `always_native_digits`.
"""

import datetime
import functools
import re
from collections.abc import Mapping
from typing import Any

import icu

from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.language_data import language_data
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.locales import describe, exemplars, locale
from ocrgen.core.unicode.segments import script_of

# ICU skeletons. The numeric styles hold no words in any language.
NUMERIC_DATES = {"short": "yyMd", "numeric": "yMMdd", "expiry": "yMM"}
WORDED_DATES = {"medium": "yMMMd", "long": "yMMMMd", "full": "yMMMMEEEEd", "day": "MMMMd"}
DATE_NAMES = {"weekday": "cccc", "month": "LLLL"}
DATE_STYLES = NUMERIC_DATES | WORDED_DATES | DATE_NAMES

_DIGITS_IN_USE = frozenset(
    {"arab", "arabext", "beng", "deva", "gujr", "khmr", "laoo", "mymr", "thai", "tibt"}
)
_NO_SMALL_CHANGE = frozenset({"KHR"})  # CLDR still gives the riel two decimals
_CITY_ZONE = re.compile(r"(Africa|America|Asia|Australia|Europe)/[^/]+")
_EPOCH = datetime.date(1970, 1, 1).toordinal()
_DAY = 86400.0

_describe = functools.cache(describe)


def _is_rtl(lang: str) -> bool:
    return _describe(lang)[3]


@functools.cache
def _locale(lang: str, native: bool) -> icu.Locale:
    # For a language that it lacks, ICU would answer in the machine's locale.
    found = icu.Locale(locale(lang).getBaseName() if exemplars(lang) else "root")
    found.setKeywordValue("numbers", "native")
    own = icu.NumberingSystem.createInstance(found).getName()
    wanted = native or language_data(lang).values.always_native_digits
    found.setKeywordValue("numbers", own if wanted and own in _DIGITS_IN_USE else "latn")
    found.setKeywordValue("calendar", "gregorian")
    return found


@functools.cache
def _numbers(skeleton: str, lang: str, native: bool) -> Any:
    return icu.NumberFormatter.forSkeleton(skeleton).locale(_locale(lang, native))


def _format(value: float, skeleton: str, decimals: int, lang: str, native: bool) -> str:
    trailing_minus = value < 0 and _is_rtl(lang)  # which then stands on the number's left
    formatter = _numbers(f"{skeleton} .{'0' * decimals}", lang, native)
    text = clean(formatter.formatDouble(float(-value if trailing_minus else value)))
    return re.sub(r"\d(?=\D*$)", r"\g<0>-", text) if trailing_minus else text


@functools.cache
def _digit_table(lang: str, native: bool) -> dict[int, str]:
    return {ord(str(digit)): number(digit, lang, native) for digit in range(10)}


def digits(text: str, lang: str, native: bool = False) -> str:
    """The text with its digits replaced by the language's."""
    return text.translate(_digit_table(lang, native))


def digit_groups(text: str, lang: str, native: bool = False) -> str:
    """A phone or account number. Right to left, groups would swap places, so they are run together."""
    return digits(re.sub(r"\D", "", text) if _is_rtl(lang) else text, lang, native)


def number(value: float, lang: str, native: bool = False, decimals: int = 0, grouped: bool = True) -> str:
    return _format(value, "group-auto" if grouped else "group-off", decimals, lang, native)


def percent(value: float, lang: str, native: bool = False, decimals: int = 0) -> str:
    """`value` is in hundredths: 25 gives 25%."""
    return _format(value, "percent", decimals, lang, native)


def measure(value: float, unit: str, lang: str, native: bool = False, decimals: int = 0) -> str:
    """`unit` is a CLDR unit, such as kilometer, milligram, liter or kilocalorie."""
    try:
        return _format(value, f"unit/{unit} unit-width-short", decimals, lang, native)
    except icu.ICUError:
        raise OcrgenError(f"unknown unit '{unit}'; give a CLDR unit, such as kilometer or gram") from None


@functools.cache
def currency_of(region: str) -> str:
    """A region's ISO 4217 currency; the US dollar where there is none."""
    code = str(icu.NumberFormat.createCurrencyInstance(icu.Locale("en", region or "US")).getCurrency())
    return "USD" if code in ("", "XXX") else code


@functools.cache
def currency_decimals(currency: str) -> int:
    """The decimals of prices paid in cash."""
    one = _numbers(f"currency/{currency} precision-currency-cash unit-width-hidden", "en", False)
    return 0 if currency in _NO_SMALL_CHANGE else len(clean(one.formatDouble(1.0)).partition(".")[2])


def money(minor: int, currency: str, lang: str, native: bool = False, symbol: bool = True) -> str:
    """An amount, given in the currency's minor units (cents, or whole yen)."""
    decimals = currency_decimals(currency)
    value = minor / 10**decimals
    if not symbol:
        return number(value, lang, native, decimals)
    if _is_rtl(lang) and (unit := _unit_after_amount(currency, lang)):
        return f"{number(value, lang, native, decimals)} {unit}"
    return _format(value, f"currency/{currency}", decimals, lang, native)


@functools.cache
def _unit_after_amount(currency: str, lang: str) -> str:
    """What follows an amount right to left; "" if the language's own pattern is safe without marks."""
    sign = re.sub(r"\d", "", _format(1, f"currency/{currency}", 0, lang, False)).strip()
    if {script_of(letter) for letter in sign} == {"Latn", ""}:
        return currency  # US$ would show as $US
    return "" if sign.isascii() and sign.isalpha() else sign


@functools.cache
def _best_pattern(skeleton: str, lang: str) -> str:
    pattern = str(icu.DateTimePatternGenerator.createInstance(_locale(lang, False)).getBestPattern(skeleton))
    if skeleton in NUMERIC_DATES.values() and not re.fullmatch(r"[yMd\s./-]+", pattern):
        # Marks put the day on the right, and so does year first. It also serves where ICU adds a word.
        return "y/MM/dd" if "d" in skeleton else "y/MM"
    return pattern


@functools.cache
def _dates(pattern: str, lang: str, native: bool) -> Any:
    formatter = icu.SimpleDateFormat(pattern, _locale(lang, native))
    formatter.setTimeZone(icu.TimeZone.getGMT())
    return formatter


def date(day: datetime.date, lang: str, native: bool = False, style: str = "medium") -> str:
    """A Gregorian date in one of `DATE_STYLES`; "weekday" and "month" give those names alone."""
    if style not in DATE_STYLES:
        raise unknown("date style", style, DATE_STYLES)
    if style not in NUMERIC_DATES and not exemplars(lang):
        return "" if style in DATE_NAMES else date(day, lang, native, "numeric")
    pattern = _best_pattern(DATE_STYLES[style], lang)
    return clean(_dates(pattern, lang, native).format((day.toordinal() - _EPOCH) * _DAY))


def time(second: int, lang: str, native: bool = False, seconds: bool = False, local: bool = True) -> str:
    """A second of the day, on the language's own clock if `local`, else on the 24-hour one."""
    pattern = _best_pattern("jm" + "s" * seconds, lang) if local else "HH:mm" + ":ss" * seconds
    return clean(_dates(pattern, lang, native).format(float(second)))


def _in_own_script(name: str, lang: str) -> str:
    """The name, or "" if it is ICU's fallback: English, or a code, in a language of another script."""
    latin = any(script_of(letter) == "Latn" for letter in name)
    return clean(name) if exemplars(lang) and latin == (_describe(lang)[1] == "Latn") else ""


@functools.cache
def countries() -> tuple[str, ...]:
    """The regions that have one of `cities`."""
    return tuple(sorted({str(icu.TimeZone.getRegion(zone)) for zone in cities()}))


@functools.cache
def cities() -> tuple[str, ...]:
    """Time zones that stand for their cities."""
    zones = sorted(zone for zone in icu.TimeZone.createEnumeration() if _CITY_ZONE.fullmatch(zone))
    # ICU keeps names under one of a zone's ids. The others come back in English, even in Russian.
    return tuple(zone for zone in zones if city_name(zone, "ru"))


@functools.cache
def cities_of(region: str) -> tuple[str, ...]:
    return tuple(zone for zone in cities() if icu.TimeZone.getRegion(zone) == region)


@functools.cache
def _zone_names(lang: str) -> Any:
    return icu.TimeZoneNames.createInstance(_locale(lang, False))


@functools.cache
def city_name(zone: str, lang: str) -> str:
    return _in_own_script(str(_zone_names(lang).getExemplarLocationName(zone)), lang)


@functools.cache
def country_name(region: str, lang: str) -> str:
    name = icu.Locale("und", region).getDisplayCountry(_locale(lang, False))
    return "" if name == region else _in_own_script(name, lang)


@functools.cache
def language_name(tag: str, lang: str) -> str:
    name = locale(tag).getDisplayName(_locale(lang, False))
    return "" if name == tag else _in_own_script(name, lang)


@functools.cache
def currency_name(currency: str, lang: str) -> str:
    try:
        table = icu.ResourceBundle("ICUDATA-curr", _locale(lang, False)).getWithFallback("Currencies")
        name = table.getWithFallback(currency).getStringEx(1)
    except icu.ICUError:
        return ""
    return "" if name == currency else _in_own_script(name, lang)


@functools.cache
def _message(pattern: str, lang: str, native: bool) -> Any:
    return icu.MessageFormat(pattern, _locale(lang, native))


def message(pattern: str, slots: Mapping[str, str | int], lang: str, native: bool = False) -> str:
    """An ICU MessageFormat pattern, filled in. Whole numbers choose plural forms."""
    values = [icu.Formattable(value) for value in slots.values()]
    return clean(_message(pattern, lang, native).format(list(slots), values))


@functools.cache
def message_slots(pattern: str) -> dict[str, tuple[str, ...]]:
    """Each slot of a pattern, with its plural selectors if it has any."""
    parsed = icu.MessagePattern()
    try:
        parsed.parse(pattern)
    except icu.ICUError:
        raise OcrgenError(f"'{pattern}' is not ICU MessageFormat; check its braces and plurals") from None
    kinds = icu.UMessagePatternPartType
    slots: dict[str, tuple[str, ...]] = {}
    inside: list[str] = []
    for part in map(parsed.getPart, range(parsed.countParts())):
        if part.getType() in (kinds.ARG_NAME, kinds.ARG_NUMBER):
            inside.append(parsed.getSubstring(part))
            slots.setdefault(inside[-1], ())
        elif part.getType() == kinds.ARG_SELECTOR:
            slots[inside[-1]] += (parsed.getSubstring(part),)
        elif part.getType() == kinds.ARG_LIMIT:
            inside.pop()
    return slots
