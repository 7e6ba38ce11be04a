"""Phrases that hold a value, which each language formats in its own way."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ocrgen.core.languages import language
from ocrgen.core.unicode import formats
from ocrgen.text.content import Literal, Locale, Phrase
from ocrgen.text.phrasebook import BY, Entry

_COMMAS = {"Arab": "، ", "Hans": "、", "Hant": "、", "Jpan": "、", "Thai": " ", "Khmr": " "}


@dataclass(frozen=True, slots=True)
class Number:
    value: float
    decimals: int = 0
    grouped: bool = True
    by: str = ""

    def say(self, locale: Locale) -> str:
        return formats.number(self.value, *locale, self.decimals, self.grouped)


@dataclass(frozen=True, slots=True)
class Digits:
    """Digits as they stand, such as a year or a phone number. Right to left, only the digits stay."""

    text: str
    by: str = ""

    def say(self, locale: Locale) -> str:
        return formats.digit_groups(self.text, *locale)


@dataclass(frozen=True, slots=True)
class Percent:
    value: float  # 25 for a quarter
    decimals: int = 0
    by: str = ""

    def say(self, locale: Locale) -> str:
        return formats.percent(self.value, *locale, self.decimals)


@dataclass(frozen=True, slots=True)
class Money:
    minor: int  # cents, or whole yen
    currency: str
    symbol: bool = True
    by: str = ""

    def say(self, locale: Locale) -> str:
        return formats.money(self.minor, self.currency, *locale, self.symbol)


@dataclass(frozen=True, slots=True)
class Measure:
    value: float
    unit: str  # as CLDR names it
    decimals: int = 0
    by: str = BY

    def say(self, locale: Locale) -> str:
        return formats.measure(self.value, self.unit, *locale, self.decimals)


@dataclass(frozen=True, slots=True)
class Date:
    day: datetime.date
    style: str = "medium"  # one of formats.DATE_STYLES

    @property
    def by(self) -> str:
        return "" if self.style in formats.NUMERIC_DATES else BY

    def say(self, locale: Locale) -> str:
        return formats.date(self.day, *locale, self.style)


@dataclass(frozen=True, slots=True)
class Time:
    second: int  # of the day
    seconds: bool = False
    local: bool = True  # each language's own clock, which may say "PM"; otherwise 24 hours

    @property
    def by(self) -> str:
        return BY if self.local else ""

    def say(self, locale: Locale) -> str:
        return formats.time(self.second, *locale, self.seconds, self.local)


@dataclass(frozen=True, slots=True)
class Named:
    """ICU's name for a code: `Named(formats.country_name, "DE")`; so too cities, currencies, languages."""

    lookup: Callable[[str, str], str]
    code: str
    by: str = BY

    def say(self, locale: Locale) -> str:
        return self.lookup(self.code, locale.lang)


def origin_of(parts: Sequence[Phrase]) -> str:
    return next((part.by for part in parts if part.by), "")


def comma(lang: str) -> str:
    return _COMMAS.get(language(lang).script, ", ")


@dataclass(frozen=True, slots=True)
class Joined:
    """Phrases in a row, said only if all can be. A `gap` of None is the language's comma."""

    parts: Sequence[Phrase]
    gap: str | None = " "

    @property
    def by(self) -> str:
        return origin_of(self.parts)

    def say(self, locale: Locale) -> str:
        said = [part.say(locale) for part in self.parts]
        return (comma(locale.lang) if self.gap is None else self.gap).join(said) if all(said) else ""


@dataclass(frozen=True, slots=True)
class Cited:
    """A statement with its source in brackets before the full stop."""

    sentence: Phrase
    source: Phrase
    by: str = BY

    def say(self, locale: Locale) -> str:
        text = self.sentence.say(locale)
        body = text.rstrip(".。।۔។")
        if not text:
            return ""
        return (
            Entry("combined.aside", {"title": Literal(body), "detail": self.source}).say(locale)
            + text[len(body) :]
        )
