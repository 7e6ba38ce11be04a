"""People, firms, streets and towns: local ones, and the phrasebook's, which every language has."""

import functools
from dataclasses import dataclass

from ocrgen.core.cache import Cache
from ocrgen.core.language_data import language_data
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode import formats
from ocrgen.text.content import Locale, Phrase
from ocrgen.text.name_pools import pools
from ocrgen.text.phrasebook import BY, Entry
from ocrgen.text.values import comma, origin_of
from ocrgen.text.wording import Reworded

# The phrasebook's given names and family names that go together.
_WESTERN_ORDER = (
    *(("emma james", "smith taylor"), ("lucia carlos", "garcia lopez"), ("chloe pierre", "dubois moreau")),
    *(("lukas greta", "muller schneider"), ("elif mehmet", "yilmaz demir"), ("noa david", "cohen levi")),
    *(("olga dmitri", "chernykh tkachenko"), ("eleni nikos", "georgiou nikolaou"), ("somchai", "srisuk")),
    *(("fatima omar", "haddad mansour"), ("shirin reza", "hosseini karimi"), ("priya arjun", "sharma patel")),
)
_EASTERN_ORDER = (
    *(("linh minh", "nguyen tran"), ("wei mei", "wang chen"), ("yuki haruto", "sato tanaka")),
    *(("minjun jiwoo", "kim park"), ("sokha", "sok")),
)
_WOMEN = (
    *("emma", "lucia", "chloe", "greta", "elif", "linh", "olga", "eleni", "noa", "fatima", "shirin", "priya"),
    *("sokha", "mei", "yuki", "jiwoo"),
)
_POOL_OF = {"g": "given", "w": "woman", "f": "family", "h": "family", "s": "street"}


@dataclass(frozen=True, slots=True)
class LocalName:
    """A name in its own language. Every other language says its Latin form."""

    lang: str
    own: str
    latin: str
    by: str = BY

    @classmethod
    def of(cls, text: str, lang: str) -> "LocalName":
        """From "own=Latin", or from one form that serves as both."""
        own, _, latin = text.partition("=")
        return cls(lang, own, latin or own)

    def say(self, locale: Locale) -> str:
        return self.own if locale.lang == self.lang else self.latin


@dataclass(frozen=True, slots=True)
class LocalAddress:
    """An address in its region's `order`. One in another script takes the English order in translation."""

    order: str
    street: LocalName
    number: str
    town: LocalName
    postcode: str
    code: str
    by: str = BY

    def say(self, locale: Locale) -> str:
        order, number, postcode = self.order, self.number, self.postcode
        if locale.lang == self.town.lang:
            number, postcode = (formats.digits(text, *locale) for text in (number, postcode))
        elif self.town.own != self.town.latin:
            order = "{number} {street}, {town}" + " {postcode}" * ("{postcode}" in order)
        street, town = self.street.say(locale), self.town.say(locale)
        return order.format(street=street, number=number, town=town, postcode=postcode, code=self.code)


@dataclass(frozen=True, slots=True)
class Person:
    given: Phrase
    family: Phrase
    east_asian: bool = False
    by: str = BY

    def say(self, locale: Locale) -> str:
        given, family = self.given.say(locale), self.family.say(locale)
        if not (given and family):
            return ""
        rules = language_data(locale.lang).names
        order = (self.east_asian and rules.east_asian_order) or rules.order
        return order.format(given=given, family=family)


@dataclass(frozen=True, slots=True)
class Address:
    street: Phrase
    number: Phrase
    town: Phrase

    @property
    def by(self) -> str:
        return origin_of((self.street, self.town))

    def say(self, locale: Locale) -> str:
        street, number, town = self.street.say(locale), self.number.say(locale), self.town.say(locale)
        if not (street and town):
            return ""
        order = language_data(locale.lang).address.order
        return order.format(street=street, number=number, town=town, comma=comma(locale.lang))


def translated_person(rng: Rng) -> Person:
    """A full name from the phrasebook, which every built-in language can write."""
    east_asian = rng.happens(0.3)
    origins = _EASTERN_ORDER if east_asian else _WESTERN_ORDER
    given, family = rng.pick(origins)
    if not east_asian and rng.happens(0.4):
        family = rng.pick(origins)[1]
    names = f"given_name.{rng.pick(given.split())}", f"family_name.{rng.pick(family.split())}"
    return Person(Entry(names[0]), Entry(names[1]), east_asian)


def is_womans(given: Phrase, lang: str, cache: Cache) -> bool:
    """Whether a given name, local or the phrasebook's, is one that women have."""
    if isinstance(given, LocalName):
        return given.latin in _women(lang, cache)
    entry = given.entry if isinstance(given, Reworded) else given
    return isinstance(entry, Entry) and entry.path.partition(".")[2] in _WOMEN


@functools.cache
def _women(lang: str, cache: Cache) -> frozenset[str]:
    listed = (name for pool in ("female", "woman") for name in pools(lang, cache).get(pool, ()))
    return frozenset(
        [*language_data(lang).names.women.split(), *(LocalName.of(one, lang).latin for one in listed)]
    )


@functools.cache
def _shapes(kind: str, lang: str, cache: Cache) -> tuple[str, ...]:
    """The language's patterns for a kind of name, less those that need a pool that is empty."""
    empty = [f"{{{mark}}}" for mark, pool in _POOL_OF.items() if not pools(lang, cache).get(pool)]
    by_kind = {str(name): shapes for name, shapes in language_data(lang).names.shapes.items()}
    shapes = by_kind.get(kind, ("{g} {f}",) if kind == "person" else ())
    return tuple(shape for shape in shapes if not any(mark in shape for mark in empty))


def has_local_names(kind: str, lang: str, cache: Cache) -> bool:
    """Whether `local_name` can draw that kind of name in the language."""
    return bool(pools(lang, cache).get(kind) or _shapes(kind, lang, cache))


def local_name(kind: str, lang: str, cache: Cache, rng: Rng, listed_towns: bool = True) -> LocalName:
    """A "person", "firm", "street", "town", "given" or "family" name of the language's own.

    Without `listed_towns`, a town is invented if the language has shapes for that.
    """
    names, shapes = pools(lang, cache), _shapes(kind, lang, cache)
    if not shapes or (kind == "town" and listed_towns and names.get(kind) and rng.happens(0.3)):
        return LocalName.of(rng.pick(names[kind]), lang)
    shape = LocalName.of(rng.pick(shapes), lang)
    parts = {
        mark: LocalName.of(rng.pick(names[pool]), lang) for mark, pool in _POOL_OF.items() if names.get(pool)
    }
    own = shape.own.format_map({mark: part.own for mark, part in parts.items()})
    return LocalName(lang, own, shape.latin.format_map({mark: part.latin for mark, part in parts.items()}))
