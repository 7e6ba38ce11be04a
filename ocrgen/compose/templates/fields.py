"""What a template may say under `content`, when it holds its own."""

import functools
import graphlib
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.languages import language
from ocrgen.core.settings import Settings, Share, span
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text import phrasebook
from ocrgen.text.mrz import Holder, ZoneSize
from ocrgen.text.patterns import PatternWeights

MAX_FIELDS, MAX_WORDING = 5000, 2000  # once lists are expanded; characters
SOURCES = ("fixed", "pattern", "choice", "column", "sample", "phrase", "format", "sum", "mrz", "fields")
SLOT = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_NAME = re.compile(r"(?!\d+$)[\w-]{1,60}")
_ZONE_NEEDS = [part for part in Holder._fields if part not in Holder._field_defaults]

# Each sample's usual `between`, and the limits of it; None if it takes none.
SAMPLES: dict[str, tuple[tuple[float, float], tuple[float, float]] | None] = {
    **dict.fromkeys(("name", "given_name", "family_name", "firm", "street", "town", "address", "city")),
    **dict.fromkeys(("country", "language", "weekday", "month", "email", "url", "phone", "code")),
    **dict.fromkeys(("postcode", "plate", "hometown", "sex")),
    "date": ((1950, 2027), (1000, 3000)),
    "year": ((1950, 2027), (1, 9999)),
    "time": ((0, 23), (0, 23)),
    "number": ((1, 99), (-1e15, 1e15)),
    "percent": ((1, 99), (0, 1e6)),
    "amount": ((2, 900), (0.01, 1e9)),
    "distance": ((50, 40_000), (1, 1e8)),
    "weight": ((50, 5000), (1, 1e8)),
    "volume": ((100, 2000), (1, 1e8)),
}


def language_tag(tag: str) -> str:
    """The tag as BCP 47 spells it. Raises ValueError if it names no language."""
    try:
        return language(tag).tag
    except OcrgenError as error:
        raise ValueError(str(error)) from None


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"YAML reads this as {value}, which is not text; put it in quotes")
    if len(value) > MAX_WORDING:
        raise ValueError(f"the text is over the limit of {MAX_WORDING:,} characters; shorten it")
    if not clean(value):
        raise ValueError("the text is empty; to leave a field out at times, give it a `chance`")
    return clean(value)


def _wording(value: Any) -> str | dict[str, str]:
    if isinstance(value, dict) and value:
        return {language_tag(str(tag)): _text(text) for tag, text in value.items()}
    return _text(value)


Text = Annotated[str, BeforeValidator(_text)]
Wording = Annotated[str | dict[str, str], BeforeValidator(_wording)]  # one string, or one for each language


def _options(value: Any) -> Any:
    if isinstance(value, dict) and all(
        isinstance(one, int | float) and 0 <= one < 1e12 for one in value.values()
    ):
        if any(value.values()):
            return {_text(text): weight for text, weight in value.items()}
    elif isinstance(value, list) and value:
        return [_wording(one) for one in value]
    raise ValueError("write a list, as [tea, coffee], or weights, as {tea: 3, coffee: 1}")


def _sample(name: str) -> str:
    if name not in SAMPLES:
        raise ValueError(f"unknown sample '{name}'; {suggest(name, SAMPLES)}")
    return name


def _phrase(path: str) -> str:
    try:
        phrasebook.slot_names(path) if "." in path else phrasebook.paths(path)
    except OcrgenError as error:
        raise ValueError(str(error)) from None
    return path


def _named(fields: Any) -> Any:
    for name in fields if isinstance(fields, dict) else ():
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise ValueError(f"'{name}' cannot name a field; use letters, digits, - and _")
    return fields


def _key(description: str) -> Any:
    return Field(None, description=description)


class ContentField(Settings):
    """One of the `SOURCES`, with its options."""

    fixed: Wording | None = _key("This text, or one for each language: `{en: Name, fr: Nom}`.")
    pattern: Annotated[PatternWeights, Field(min_length=1)] | None = _key(
        "A regular expression, a list of them, or weights."
    )
    choice: Annotated[list[str | dict[str, str]] | dict[str, float], BeforeValidator(_options)] | None = _key(
        "One of a list of texts, or of texts with weights."
    )
    column: Text | None = _key("The cell of this column of `data`, in the sample's row.")
    sample: Annotated[str, AfterValidator(_sample)] | None = _key(
        "A made-up value, in the sample's language."
    )
    phrase: Annotated[str, AfterValidator(_phrase)] | None = _key(
        "An entry of the phrasebook, such as `form.name`, or any one of a group, such as `dessert`."
    )
    format: Text | None = _key("Text in which `{name}` stands for another field.")
    sum: Annotated[tuple[str, ...], Field(min_length=1)] | None = _key(
        "The total of numbers or amounts, such as `[items.price, fee]`."
    )
    mrz: ZoneSize | None = _key(
        "The lines of a machine-readable zone, as a list: `td1` for a card, `td2` for a larger one, `td3` "
        "for a passport. It needs the fields `surname`, `given`, `number`, `born` and `expires`, and takes "
        "`sex`, `state` (by default the specimens' `UTO`), `nationality` and `optional`. Dates in a table "
        "are written `1974-08-12`."
    )
    fields: "Fields | None" = _key("A group of fields or, with `count`, a list of such groups.")

    key: Wording | None = _key("The field's question, as wording. The field then has a `key` and a `value`.")
    chance: Share = Field(1, description="The chance that it has a value.")
    between: Annotated[tuple[float, float], *span(-1e15, 1e15)] | None = _key(
        "The range of a `sample`: years, hours, US dollars' worth, metres, grams or millilitres."
    )
    style: Literal["short", "numeric", "expiry", "medium", "long", "full", "day"] | None = _key(
        "Of a date; by default `numeric`."
    )
    after: str | None = _key("Another date. `between` is then in years after it.")
    decimals: Annotated[int, Field(ge=0, le=6)] | None = _key("Of a number.")
    count: Annotated[tuple[float, float], *span(0, 200)] | None = _key("How many groups `fields` makes.")
    of: dict[str, str] | None = _key("For `mrz`, other fields for its parts: `{number: passport_no}`.")

    @model_validator(mode="before")
    @classmethod
    def _is_a_mapping(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError(f"say where it comes from, as in {{fixed: TEXT}}; one of {', '.join(SOURCES)}")
        return data

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if sum(getattr(self, source) is not None for source in SOURCES) != 1:
            raise ValueError(f"a field has exactly one of the keys {', '.join(SOURCES)}")
        ranges = SAMPLES.get(self.sample or "")
        suits = {
            "between": ranges,
            "style": self.sample == "date",
            "after": self.sample == "date",
            "decimals": self.sample == "number",
            "count": self.fields,
            "of": self.mrz,
            "key": not (self.fields or self.mrz),
        }
        for option, suited in suits.items():
            if getattr(self, option) is not None and not suited:
                raise ValueError(f"`{option}` does nothing for this field; leave it out")
        if ranges and self.between:
            low, high = (-200, 200) if self.after else ranges[1]
            if self.between[0] < low or self.between[1] > high:
                raise ValueError(f"`between` must lie between {low:g} and {high:g}")
        for part in (self.of or {}).keys() - Holder._fields:
            raise ValueError(f"a zone has no part '{part}'; {suggest(part, Holder._fields)}")
        return self

    @functools.cached_property
    def source(self) -> str:
        return next(source for source in SOURCES if getattr(self, source) is not None)

    @property
    def wordings(self) -> list[str | dict[str, str]]:
        """All the text that it spells out."""
        around_slots = self.format and SLOT.sub("", self.format)
        return [one for one in (self.fixed, self.key, around_slots, *(self.choice or ())) if one]


def _in_drawing_order(fields: dict[str, ContentField]) -> dict[str, ContentField]:
    """Each field after those that it is made from."""
    order = graphlib.TopologicalSorter[str]()
    for name, field in fields.items():
        used = dict.fromkeys(one.partition(".")[0] for one in _outer_names(field))
        order.add(name, *(one for one in used if one in fields and one != name))
    try:
        return {name: fields[name] for name in order.static_order()}
    except graphlib.CycleError as error:
        raise ValueError(f"{' and '.join(error.args[1][1:])} are made from each other; change one") from None


def _outer_names(field: ContentField) -> list[str]:
    """The names that a field may use, less those that its own group has."""
    inner = field.fields or {}
    names = [
        name for one in inner.values() for name in _outer_names(one) if name.partition(".")[0] not in inner
    ]
    return names + [name for name, _ in _references(field, "field", dict.fromkeys(Holder._fields))]


Fields = Annotated[
    dict[str, ContentField], Field(min_length=1), BeforeValidator(_named), AfterValidator(_in_drawing_order)
]


def walk(fields: Mapping[str, ContentField], group: str = "") -> Iterator[tuple[str, ContentField]]:
    """Every field with its path, such as `items.price`, in the order in which they are drawn."""
    for name, field in fields.items():
        yield group + name, field
        yield from walk(field.fields or {}, f"{group}{name}.")


def key_of(path: str) -> str:
    """Where a field stands in its file."""
    return "content." + path.replace(".", ".fields.")


def resolve(name: str, path: str, known: Mapping[str, Any]) -> str | None:
    """The `known` path that `name` means to the field at `path`: the nearest, looking outwards."""
    while path:
        path = path.rpartition(".")[0]
        if (found := f"{path}.{name}" if path else name) in known:
            return found
    return None


def check_references(fields: Mapping[str, ContentField]) -> None:
    """Raise ValueError unless each field is made from suitable other ones, and all stay within limits."""
    above: dict[str, ContentField] = {}
    sorts: dict[str, str] = {}  # the `sample` that a field is, or is a sum of
    repeats, parts, total = {"": 1}, dict[str, int](), 0
    for path, field in walk(fields):
        where = f"{key_of(path)}.{field.source}"
        used = []
        for name, wanted in _references(field, path, above):
            if (found := resolve(name, path, above)) is None:
                raise ValueError(f"{where}: there is no other field '{name}'; {suggest(name, above)}")
            if above[found].source in ("fields", "mrz") or (wanted and sorts[found] not in wanted):
                raise ValueError(
                    f"{where}: '{name}' is not a {' or '.join(wanted or ['text'])}; name one that is"
                )
            used.append(found)
        if field.sum and len({sorts[one] for one in used}) > 1:
            raise ValueError(f"{where}: it adds numbers to amounts; name one sort")
        above[path], sorts[path] = field, sorts[used[0]] if field.sum else field.sample or field.source
        parts[path] = 1 + sum(parts[one] for one in used if field.format)
        times = repeats[path.rpartition(".")[0]]
        repeats[path] = times * int(field.count[1]) if field.count else times
        if (total := total + times * parts[path]) > MAX_FIELDS:
            raise ValueError(f"{where}: the content grows past the limit of {MAX_FIELDS:,} fields; use fewer")


def zone_fields(field: ContentField, path: str, known: Mapping[str, Any]) -> dict[str, str]:
    """For each part of a machine-readable zone that is needed or given, the name of its field."""
    named = {part: part for part in Holder._fields if part in _ZONE_NEEDS or resolve(part, path, known)}
    return named | (field.of or {})


def _references(
    field: ContentField, path: str, above: Mapping[str, Any]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The names that a field uses, each with the sorts of field that will do; () for any text."""
    yield from ((slot[1], ()) for slot in SLOT.finditer(field.format or "") if slot[1] is not None)
    yield from ((name, ("number", "amount")) for name in field.sum or ())
    if field.after:
        yield field.after, ("date",)
    for part, name in zone_fields(field, path, above).items() if field.mrz else ():
        yield name, ("date", "column", "fixed") if part in ("born", "expires") else ()
