"""Drawing the content that a template holds itself."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ocrgen.compose.templates.fields import SAMPLES, SLOT, ContentField, key_of, resolve, zone_fields
from ocrgen.core.errors import Rejected
from ocrgen.core.seeds import Weighted
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text import mrz
from ocrgen.text.content import Content, Literal, Locale, Phrase, Value
from ocrgen.text.patterns import pattern
from ocrgen.text.values import Date, Money, Number, Time, origin_of
from ocrgen.text.writer import Writer

BY = "template"  # what translated wording that the template gives in several languages
_ENGLISH = Locale("en")
_YEAR = 365.2425  # days


@dataclass(frozen=True, slots=True)
class Translated:
    """Wording by language. That for `pt` serves `pt-BR` too."""

    texts: Mapping[str, str]
    by: str = BY

    def say(self, locale: Locale) -> str:
        return self.texts.get(locale.lang) or self.texts.get(locale.lang.partition("-")[0], "")


@dataclass(frozen=True, slots=True)
class Formatted:
    """Text with a phrase in each slot, said only if all can be. An absent one leaves its slot empty."""

    text: str
    slots: Mapping[str, Phrase | None]

    @property
    def by(self) -> str:
        return origin_of([phrase for phrase in self.slots.values() if phrase])

    def say(self, locale: Locale) -> str:
        said = {name: phrase.say(locale) for name, phrase in self.slots.items() if phrase}
        if not all(said.values()):
            return ""
        return clean(
            SLOT.sub(lambda slot: slot[0][0] if slot[1] is None else said.get(slot[1], ""), self.text)
        )


def as_phrase(wording: str | Mapping[str, str]) -> Phrase:
    return Literal(wording) if isinstance(wording, str) else Translated(wording)


def draw_content(
    fields: Mapping[str, ContentField], setting: str, writer: Writer, row: Mapping[str, str]
) -> Content:
    """One sample's content. `row` holds its cells, by the names that the fields give their columns."""
    drawer = _Drawer(writer, row)
    return Content(drawer.group(fields, "", ""), setting, drawer.facts)


class _Drawer:
    def __init__(self, writer: Writer, row: Mapping[str, str]) -> None:
        self._writer, self._rng, self._row = writer, writer.chance, row
        self._drawn: dict[str, list[Any]] = {}  # by path; a field in a list has a value for each item
        self.facts: dict[str, Any] = {}

    def group(self, fields: Mapping[str, ContentField], group: str, numbered: str) -> dict[str, Value]:
        """`numbered` is the group's path with the numbers of its items, as blocks name it."""
        values: dict[str, Value] = {}
        for name, field in fields.items():
            path, place = group + name, numbered + name
            value = self._value(field, path, place) if self._rng.happens(field.chance) else None
            self._drawn.setdefault(path, []).append(value)
            if isinstance(value, Money):
                self.facts[f"{place}.value" if field.key else place] = value.minor
            values[name] = {"key": as_phrase(field.key), "value": value} if field.key else value
        return values

    def _value(self, field: ContentField, path: str, place: str) -> Value:
        rng, writer = self._rng, self._writer
        if field.fields:
            for inner in [one for one in self._drawn if one.startswith(f"{path}.")]:
                self._drawn[inner] = []  # a sum is of this list, and not of its like in earlier items
            if field.count is None:
                return self.group(field.fields, f"{path}.", f"{place}.")
            count = rng.integer(int(field.count[0]), int(field.count[1]))
            return [self.group(field.fields, f"{path}.", f"{place}.{number}.") for number in range(count)]
        if field.fixed:
            return as_phrase(field.fixed)
        if field.pattern:
            return Literal(pattern(Weighted(field.pattern).draw(rng)).draw(rng))
        if options := field.choice:
            return as_phrase(Weighted(options).draw(rng) if isinstance(options, dict) else rng.pick(options))
        if field.column:
            return Literal(cell) if (cell := self._row[field.column]) else None
        if field.phrase:
            return writer.label(field.phrase) if "." in field.phrase else writer.pick(field.phrase)
        if field.format:
            slots = {name: self._latest(name, path) for name in SLOT.findall(field.format) if name}
            return Formatted(field.format, slots) if not slots or any(slots.values()) else None
        if field.sum:
            return self._sum(field.sum, path)
        return self._zone(field.mrz, field, path) if field.mrz else self._sample(field, path)

    def _all(self, name: str, path: str) -> list[Any]:
        return self._drawn.get(resolve(name, path, self._drawn) or "", [])

    def _latest(self, name: str, path: str) -> Any:
        return next(reversed(self._all(name, path)), None)

    def _sample(self, field: ContentField, path: str) -> Phrase | None:
        writer, name = self._writer, str(field.sample)
        if not (ranges := SAMPLES[name]):
            return getattr(writer, "person" if name == "name" else name)()
        low, high = field.between or ((1, 10) if field.after else ranges[0])
        match name:
            case "date" if field.after:
                if not (earlier := self._latest(field.after, path)):
                    return None
                day = earlier.day + datetime.timedelta(round(_YEAR * self._rng.uniform(low, high)))
                return Date(day, field.style or "numeric")
            case "date":
                return writer.date(field.style or "numeric", int(low), int(high))
            case "time":
                return Time(60 * self._rng.integer(int(60 * low), int(60 * int(high) + 59)))
            case "number" if field.decimals:
                return Number(round(self._rng.uniform(low, high), field.decimals), field.decimals)
            case "number" | "year" | "percent":
                return getattr(writer, name)(int(low), int(high))
        return getattr(writer, "price" if name == "amount" else name)(low, high)

    def _sum(self, names: Sequence[str], path: str) -> Phrase | None:
        terms: list[Any] = []
        for name in names:
            holder = (resolve(name, path, self._drawn) or "").rpartition(".")[0]
            beside = path.startswith(f"{holder}.")  # in the same item of a list
            terms += filter(None, self._all(name, path)[-1 if beside else 0 :])
        if not terms:
            return None
        if isinstance(terms[0], Money):
            return self._writer.money(sum(term.minor for term in terms))
        return Number(sum(term.value for term in terms), max(term.decimals for term in terms))

    def _zone(self, size: mrz.ZoneSize, field: ContentField, path: str) -> list[Phrase]:
        parts: dict[str, Any] = {}
        try:
            for part, name in zone_fields(field, path, self._drawn).items():
                phrase = self._latest(name, path) or Literal("")
                text = phrase.say(_ENGLISH) or phrase.say(Locale(self._writer.lang))
                parts[part] = _day(phrase, text, name) if part in ("born", "expires") else text
            return list(map(Literal, mrz.zone(size, mrz.Holder(**parts))))
        except ValueError as error:
            raise Rejected("no zone", f"{key_of(path)}.mrz: {error}") from None


def _day(phrase: Phrase, text: str, name: str) -> datetime.date:
    if isinstance(phrase, Date):
        return phrase.day
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{name} is '{text}'; write that date as YYYY-MM-DD") from None
