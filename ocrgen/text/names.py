"""People, firms, streets and towns: local ones that stay verbatim, and the phrasebook's, which translate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ocrgen.core.seeds import Chance
from ocrgen.text.content import Phrase, Voice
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

    def say(self, voice: Voice) -> str:
        given, family = self.given.say(voice), self.family.say(voice)
        if not (given and family):
            return ""
        gaps = _NAME_GAPS.get(book_of(voice.lang))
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

    def say(self, voice: Voice) -> str:
        street, number, town = self.street.say(voice), self.number.say(voice), self.town.say(voice)
        if not (street and town):
            return ""
        book = book_of(voice.lang)
        if book in _TOWN_FIRST:
            return _TOWN_FIRST[book].format(town, street, number)
        house = f"{number} {street}" if book in _NUMBER_FIRST else f"{street} {number}"
        return house + comma(voice.lang) + town


def translated_person(chance: Chance) -> Person:
    east_asian = chance.happens(0.3)
    origins = _EASTERN_ORDER if east_asian else _WESTERN_ORDER
    given, family = chance.pick(origins)
    if not east_asian and chance.happens(0.4):
        family = chance.pick(origins)[1]
    names = f"given_name.{chance.pick(given.split())}", f"family_name.{chance.pick(family.split())}"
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


def local_name(kind: str, lang: str, pools: Mapping[str, Sequence[str]], chance: Chance) -> str:
    """A "person", "firm", "street" or "town" of a language that has pools, or one of its pools' names."""
    shapes = getattr(_SHAPES[book_of(lang)], kind, "")
    if not shapes or (kind == "town" and pools[kind] and chance.happens(0.3)):
        return chance.pick(pools[kind])
    shape: str = chance.pick(shapes.split("|"))
    return shape.format_map(
        {mark: chance.pick(pools[pool]) for mark, pool in _POOL_OF.items() if pools[pool]}
    )
