"""People, firms, streets and towns: local ones that stay verbatim, and the phrasebook's, which translate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ocrgen.core.seeds import Rng
from ocrgen.text.content import Locale, Phrase
from ocrgen.text.phrasebook import BY, Entry, book_of
from ocrgen.text.values import comma, origin_of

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
# Languages that keep an East Asian name's order: the gap within such a name, and within any other.
_NAME_GAPS = {
    "zh": ("", "·"),
    "zh-Hant": ("", "·"),
    "ja": (" ", "・"),
    "ko": ("", " "),
    "vi": (" ", " "),
    "km": (" ", " "),
}
_NUMBER_FIRST = frozenset({"en", "fr", "vi", "ar", "ur", "hi", "bn", "ta", "te", "th", "km"})
_TOWN_FIRST = {"zh": "{}{}{}号", "zh-Hant": "{}{}{}號", "ja": "{} {}{}", "ko": "{} {} {}"}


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
        gaps = _NAME_GAPS.get(book_of(locale.lang))
        if gaps and self.east_asian:
            return family + gaps[0] + given
        return given + (gaps[1] if gaps else " ") + family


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
        book = book_of(locale.lang)
        if book in _TOWN_FIRST:
            return _TOWN_FIRST[book].format(town, street, number)
        house = f"{number} {street}" if book in _NUMBER_FIRST else f"{street} {number}"
        return house + comma(locale.lang) + town


def translated_person(rng: Rng) -> Person:
    east_asian = rng.happens(0.3)
    origins = _EASTERN_ORDER if east_asian else _WESTERN_ORDER
    given, family = rng.pick(origins)
    if not east_asian and rng.happens(0.4):
        family = rng.pick(origins)[1]
    names = f"given_name.{rng.pick(given.split())}", f"family_name.{rng.pick(family.split())}"
    return Person(Entry(names[0]), Entry(names[1]), east_asian)


class _Shapes(NamedTuple):
    """Patterns split by "|", in which {f} and {h} are family names and {g} is a given name."""

    street: str
    firm: str
    town: str = ""  # with none, towns come from the pool alone
    person: str = "{g} {f}"


_SHAPES = {
    "en": _Shapes(
        "{f} Street|{f} Road|{f} Avenue|{f} Lane|{f} Drive|{f} Way|{f} Place|{f} Terrace|{f} St.|{f} Rd",
        "{f} & {h}|{f} Ltd|{f} & Sons|{f} Trading|{f} Inc.|{f} & Co.|{f} Brothers|{f} Group|{g}’s|{f} LLC",
        "{f}ville|{f}field|{f}ford|Port {f}|{f} Heights|{f} Springs|North {f}|{f} Bay|Mount {f}",
    ),
    "es": _Shapes(
        "Calle {f}|Avenida {g} {f}|Paseo de {f}|Plaza {f}|C/ {g} {f}",
        "{f} y {h}|{f} S.L.|Hermanos {f}|Casa {g}|Grupo {f}|Comercial {f} S.A.",
        "Villa {f}|Puerto {f}|Torre de {f}",
        "{g} {f}|{g} {f} {h}",
    ),
    "fr": _Shapes(
        "Rue {f}|Avenue {g} {f}|Boulevard {f}|Place {g} {f}|Impasse {f}",
        "{f} et Fils|{f} SARL|Maison {f}|Chez {g}|{f} & {h}|Groupe {f}",
        "{f}-sur-Mer|{f}-les-Bains|{f}ville|{f}-le-Château",
    ),
    "de": _Shapes(
        "{f}straße|{f}weg|{g}-{f}-Straße|{f}platz|{f}allee|{f}str.",
        "{f} GmbH|{f} & {h}|{f} KG|{f} & Söhne|Gebrüder {f}|{f} AG",
    ),
    "it": _Shapes(
        "Via {f}|Via {g} {f}|Corso {f}|Piazza {f}|Viale {f}",
        "{f} S.r.l.|Fratelli {f}|Da {g}|{f} e Figli|{f} S.p.A.",
    ),
    "pt": _Shapes(
        "Rua {g} {f}|Avenida {f}|Travessa {f}|Praça {g} {f}",
        "{f} Ltda.|{f} & {h}|Irmãos {f}|Casa {f}|{f} e Filhos",
        "Vila {f}|Porto {f}",
        "{g} {f}|{g} {f} {h}",
    ),
    "nl": _Shapes("{f}straat|{f}laan|{f}weg|{f}plein|{f}kade", "{f} B.V.|{f} & Zonen|{f} & {h}|Firma {f}"),
    "pl": _Shapes("ul. {s}", "{f} Sp. z o.o.|{f} i Syn|PHU {f}|{f} S.A."),
    "tr": _Shapes(
        "{g} Caddesi|{g} Sokak|{g} {f} Bulvarı|{f} Cad.",
        "{f} Ticaret|{f} A.Ş.|{f} Kardeşler|{g} Ltd. Şti.",
        "{g}köy|{f}tepe|{f}kent",
    ),
    "vi": _Shapes(
        "Đường {f} {g}|Phố {f} {g}",
        "Công ty {g}|Cửa hàng {g}|Công ty TNHH {g}",
        "Phường {g}|Thị trấn {g}",
        "{f} {g}",
    ),
    "id": _Shapes("Jalan {s}|Jl. {s}|Gang {f}", "PT {f}|CV {f} Jaya|Toko {g}|UD {f} Makmur"),
}
_POOL_OF = {"g": "given", "f": "family", "h": "family", "s": "street"}


def local_name(kind: str, lang: str, pools: Mapping[str, Sequence[str]], rng: Rng) -> str:
    """A "person", "firm", "street" or "town" of a language that has pools, or one of its pools' names."""
    shapes = getattr(_SHAPES[book_of(lang)], kind, "")
    if not shapes or (kind == "town" and pools[kind] and rng.happens(0.3)):
        return rng.pick(pools[kind])
    shape: str = rng.pick(shapes.split("|"))
    return shape.format_map({mark: rng.pick(pools[pool]) for mark, pool in _POOL_OF.items() if pools[pool]})
