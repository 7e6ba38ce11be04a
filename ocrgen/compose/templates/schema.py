"""What a template file may say. A range `[a, b]` or a list of names is drawn from once in each sample."""

import functools
import re
import statistics
from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    TypeAdapter,
    field_serializer,
    field_validator,
    model_validator,
)

from ocrgen.compose.finishes import FINISHES
from ocrgen.compose.staging import STAGINGS, STOCKS
from ocrgen.compose.templates.fields import (
    ContentField,
    Fields,
    Text,
    check_references,
    key_of,
    language_tag,
    walk,
)
from ocrgen.compose.templates.shapes import OUTLINES
from ocrgen.core.errors import suggest
from ocrgen.core.settings import Settings, Share, ShareSpan, span
from ocrgen.materials import procedural
from ocrgen.materials.palettes import COLOUR_PATTERN, check_palette, palettes
from ocrgen.materials.scenery import places

MAX_NODES = 2000
KINDS = (
    "text",
    "stack",
    "row",
    "columns",
    "repeat",
    "choice",
    "table",
    "rule",
    "shape",
    "barcode",
    "chart",
    "formula",
    "space",
    "tick",
    "segments",
    "image",
)
PORTRAIT = "portrait"  # the `image` that is built in
ANY_PICTURE = "any"
# Keys that only one kind of node takes.
_ONLY_FOR = {"equals": "tick", "printed": "image", "whole": "image", "comb": "text", "digits": "segments"}
_PRINTED = "`read` finds them with a model, `none` says that there are none, or name a file of their boxes."

T = TypeVar("T")
OneOf = Annotated[
    tuple[T, ...],
    BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value]),
    Field(min_length=1),
]
Range = tuple[float, float]
Ems = Annotated[Range, *span(0, 60)]


def _colour(name: str) -> str:
    if not re.fullmatch(COLOUR_PATTERN, name):
        raise ValueError(f"unknown colour '{name}'; write '#rrggbb', or a slot of the palette such as ink")
    return name


Colours = OneOf[Annotated[str, Field(json_schema_extra={"pattern": COLOUR_PATTERN}), AfterValidator(_colour)]]


def _among(what: str, valid: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in valid:
            raise ValueError(f"unknown {what} '{name}'; {suggest(name, valid)}")
        return name

    return AfterValidator(check)


def _palette(name: str) -> str:
    return check_palette(name, [*palettes(), "setting"])


def _corners(box: Any) -> Any:
    if not isinstance(box, list | tuple) or len(box) != 4:
        raise ValueError("a box has four numbers; write [left, top, right, bottom]")
    return box


def _has_area(box: tuple[float, ...]) -> tuple[float, ...]:
    if box[2] - box[0] < 4 or box[3] - box[1] < 4:
        raise ValueError("a box is at least 4 pixels each way; write [left, top, right, bottom], not a size")
    return box


def _setting(name: str) -> str:
    if name not in places():
        raise ValueError(f"unknown setting '{name}'; {suggest(name, places())}")
    return name


def _key(description: str) -> Any:
    return Field(None, description=description)


def _file(description: str, default: str | None = None) -> Any:
    """A key that names a file. It is left out of dumps, since a file counts by its content alone."""
    return Field(default, description=description, exclude=True)


class Style(Settings):
    """How a node looks. Children inherit the first group of keys; the second is the node's own box."""

    font: OneOf[str] | None = _key(
        "Style tags joined by +, or a family. Each node that says it draws a new family. "
        "`OCR B|mono` takes the family if the run has it."
    )
    size: Annotated[Range, *span(0.1, 20)] | None = _key("The em, as a multiple of the parent's.")
    weight: Annotated[Range, *span(100, 900)] | None = _key("400 is regular, 700 bold.")
    italic: Share | None = _key("The chance of italics.")
    stretch: Annotated[Range, *span(0.4, 2.5)] | None = _key("Below 1 condenses the letters.")
    tracking: Annotated[Range, *span(-0.05, 1)] | None = _key(
        "Letter-spacing in ems. Joined scripts ignore it."
    )
    leading: Annotated[Range, *span(0.8, 4)] | None = _key("From baseline to baseline, in ems.")
    indent: Ems | None = _key("Of a text's first line, in ems.")
    case: OneOf[Literal["none", "upper", "lower"]] | None = _key("Letter case.")
    align: OneOf[Literal["start", "center", "end", "justify"]] | None = _key("Of text, and of narrow nodes.")
    colour: Colours | None = _key("ground, ink, accent, muted, faint, tint or #rrggbb.")
    finish: OneOf[Annotated[str, _among("finish", FINISHES)]] | None = _key("The letters' finish.")
    hand: ShareSpan | None = _key("How unevenly it is written by hand; 0 is print.")
    vertical: Share | None = _key("The chance that Chinese, Japanese and Korean run downwards.")
    lang: Annotated[str, AfterValidator(language_tag)] | None = _key(
        "The text's language, whatever the sample's."
    )
    drift: Annotated[Range, *span(0, 3)] | None = _key(
        "Ems by which text may sit off its place in a `box`; 0.3."
    )
    lines: Annotated[int, Field(ge=1)] | None = _key("Text shrinks to fit this many lines.")

    width: Annotated[Range, *span(0.01, 1)] | None = _key("As a share of the parent's.")
    ems: Ems | None = _key("The width in ems.")
    hug: bool | None = _key("Be only as wide as the content.")
    height: Ems | None = _key("The least height, in ems.")
    grow: Annotated[Range, *span(0, 100)] | None = _key("Its share of the parent's spare room.")
    pad: Ems | None = _key("Inside the box, in ems.")
    pad_x: Ems | None = _key("At the sides, if other than `pad`.")
    gap: Ems | None = _key("Between children, in ems.")
    valign: OneOf[Literal["start", "center", "end", "spread", "baseline", "stretch"]] | None = _key(
        "Where content sits in spare height. `spread` is for stacks, `baseline` and `stretch` for rows."
    )
    cut: bool | None = _key("A stack leaves out the children that do not fit, instead of shrinking them all.")
    fill: Colours | None = _key("The box's colour.")
    picture: OneOf[Annotated[str, _among("picture", [*procedural.VIEWS, ANY_PICTURE])]] | None = _key(
        "A painted view that fills the box. `any` is one of --backgrounds, or else any view."
    )
    bulge: ShareSpan | None = _key(
        "How much a filled box is shaded as if it were round, like a book's spine."
    )
    border: Colours | None = _key("The colour of a line round the box.")
    underline: Colours | None = _key("The colour of a line under the box.")
    stroke: Ems | None = _key("The width of borders and rules, in ems.")
    radius: Ems | None = _key("Of the box's corners, in ems.")
    ruling: OneOf[Literal["none", "lines", "squares", "guilloche"]] | None = _key(
        "Writing lines, one `leading` apart, or security print."
    )
    turn: Annotated[Range, *span(-90, 90)] | None = _key("Degrees clockwise. Vertical text stays upright.")
    curve: Annotated[Range, *span(-180, 180)] | None = _key(
        "Bends a text along an arc that spans its box and turns through these degrees; above 0 it arches up."
    )
    x: ShareSpan | None = _key("With `y`, lays the node over its parent: 0 is the start, 1 the end.")
    y: ShareSpan | None = _key("0 is the top, 1 the bottom.")
    before: OneOf[Annotated[str, StringConstraints(max_length=20)]] | None = _key(
        "Symbols in front of the text."
    )
    after: OneOf[Annotated[str, StringConstraints(max_length=20)]] | None = _key(
        "Symbols behind it, such as a colon."
    )
    count: Annotated[Range, *span(1, 6)] | None = _key("How many `columns`.")
    rules: OneOf[Literal["grid", "rows", "header", "none"]] | None = _key("A table's lines.")
    stripes: Share | None = _key("The chance that a table's rows are shaded in turn.")
    header: Colours | None = _key("The colour behind a table's header.")
    plot: OneOf[Literal["bar", "stacked", "line", "scatter", "pie"]] | None = _key(
        "A chart's kind. A `scatter` sets the other numbers against the first."
    )
    symbology: OneOf[Literal["EAN13", "Code128", "QRCode", "DataMatrix"]] | None = _key("A barcode's kind.")
    comb: Annotated[int, Field(ge=1, le=200)] | None = _key(
        "Cells across a text's box, one for each character."
    )
    mark: OneOf[Literal["cross", "check"]] | None = _key("What a `tick` draws; by default a cross.")
    digits: Annotated[int, Field(ge=1, le=40)] | None = _key("How many digits `segments` has, lit or not.")
    unlit: ShareSpan | None = _key("How strongly unlit segments show; by default 0.07.")

    @functools.cached_property
    def given(self) -> dict[str, Any]:
        """The style keys that it sets."""
        return {key: value for key in Style.model_fields if (value := getattr(self, key)) is not None}


class Node(Style):
    """One of the `KINDS`, with its style."""

    text: str | None = _key("Draws a field. `a.b` reaches inside one, and `.` is the repeated item itself.")
    stack: tuple["Node", ...] | None = _key("Children, from top to bottom.")
    row: tuple["Node", ...] | None = _key("Children side by side, mirrored for right-to-left languages.")
    columns: tuple["Node", ...] | None = _key("Children that flow down `count` columns until they are full.")
    repeat: str | None = _key("Lays out `each` for every item of this list, as children of the parent.")
    choice: Annotated[tuple["Node", ...], Field(min_length=1)] | None = _key("One of these.")
    table: str | None = _key("Draws a table field.")
    rule: OneOf[Literal["solid", "dashed", "dotted", "double", "none"]] | None = _key("A line or a leader.")
    shape: OneOf[str] | None = _key("A pictogram, or a field that names one.")
    barcode: str | None = _key("Draws a field as a barcode that scans.")
    chart: str | None = _key("Draws a list of numbers, or of groups with a name and numbers, as a chart.")
    formula: str | None = _key("Draws a field of LaTeX.")
    space: Ems | None = _key("An empty box of this height, in ems.")
    tick: str | None = _key("Ticks its box if this field has a value, other than no, n, false or 0.")
    segments: str | None = _key("Draws a field on a seven-segment display.")
    image: str | None = _file("One of the pictures in a file, folder or glob; `portrait` is a painted head.")

    box: (
        Annotated[tuple[float, float, float, float], BeforeValidator(_corners), AfterValidator(_has_area)]
        | None
    ) = _key("Its place on the template's `picture`: [left, top, right, bottom] in that picture's pixels.")
    equals: Text | None = _key("A `tick` is there only if its field says this.")
    whole: bool = Field(False, description="An `image` is shown whole, instead of cut to fill its box.")
    printed: str = _file(f"The words on an `image`: {_PRINTED}", "read")
    each: tuple["Node", ...] = Field((), description="What `repeat` repeats.")
    most: Annotated[int, Field(ge=1)] | None = _key("`repeat` stops after this many items.")
    vary: bool = Field(False, description="Draw this node's choices anew each time that it is repeated.")
    use: OneOf[str] | None = _key("Named styles, all of which apply under the node's own keys.")
    chance: Share = Field(1, description="The chance that the node is there.")
    when: str | None = _key("The node is there only if this field is.")
    role: Annotated[str, StringConstraints(pattern=r"^[a-z_]{1,30}$")] = Field(
        "text", description="The block's role."
    )
    second: bool = Field(False, description="Text in the sample's second language; left out if it has none.")

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in KINDS) != 1:
            raise ValueError(f"a node has exactly one of the keys {', '.join(KINDS)}")
        if bool(self.each) != (self.repeat is not None):
            raise ValueError("`repeat` and `each` go together")
        for key, kind in _ONLY_FOR.items():
            if key in self.model_fields_set and self.kind != kind:
                raise ValueError(f"`{key}` is for `{kind}` nodes; leave it out")
        if (self.box and self.repeat) or any(node.box for child in self.each for _, node in child.walk("")):
            raise ValueError("repeats cannot share one `box`; give it to a `stack` that holds the `repeat`")
        return self

    @functools.cached_property
    def kind(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind) is not None)

    @functools.cached_property
    def children(self) -> tuple["Node", ...]:
        return self.stack or self.row or self.columns or self.choice or self.each

    def walk(self, key: str) -> Iterator[tuple[str, "Node"]]:
        """This node and all below it, each with its key in the file."""
        yield key, self
        for number, child in enumerate(self.children):
            yield from child.walk(f"{key}.{'each' if self.each else self.kind}.{number}")


class Template(Settings):
    kind: Annotated[str, StringConstraints(pattern=r"^[a-z][a-z_]{0,29}$")] = Field(
        description="The record's `kind`."
    )
    content: str | Fields = Field(
        description="Its fields by name, or a sampler: a built-in name or module:Class."
    )
    data: str | None = _file(
        "The CSV, TSV or JSON Lines file that has the `column`s. Each sample takes a row."
    )
    setting: OneOf[Annotated[str, AfterValidator(_setting)]] = Field(
        ("office",), description="Where it is found, unless a sampler says."
    )
    picture: str | None = _file("A blank form or card to draw on. It sets the object's size.")
    printed: str = _file(f"The words on the `picture`: {_PRINTED}", "read")
    weight: float = Field(1, gt=0, description="Against the other templates of its kind.")
    takes_text: bool = Field(False, description="All it says can come from --text, so it is preferred then.")
    structure: Literal["", "json", "form", "html", "latex", "markdown"] = Field(
        "", description="Its `structure`."
    )
    stock: OneOf[Annotated[str, _among("stock", STOCKS)]] = Field(
        ("paper",), description="What it is made of; `smooth` with a `picture`."
    )
    staging: OneOf[Annotated[str, _among("staging", STAGINGS)]] = Field(
        ("desk",), description="Where it is put; `flat` with a `picture`."
    )
    outline: OneOf[Annotated[str, _among("outline", OUTLINES)]] = Field(
        ("rectangle",), description="Its shape."
    )
    traits: tuple[str, ...] = Field(
        (), description="More traits for degradations, such as `round` for a bottle."
    )
    palette: OneOf[Annotated[str, AfterValidator(_palette)]] = Field(
        ("print",), description="A group of palettes, `setting`, or `#ground #ink #accent`."
    )
    size: Annotated[Range, *span(6, 400)] | None = _key(
        "The em, in pixels. With a `picture`, it suits the boxes by default."
    )
    width: Annotated[Range, *span(2, 120)] | None = _key("The object's width, in ems.")
    aspect: Annotated[Range, *span(0.1, 20)] | None = _key(
        "Width over height. Without it, the content sets the height."
    )
    companions: Annotated[Range, *span(0, 4)] = Field(
        (0, 0), description="Smaller objects of its kind beside it."
    )
    styles: dict[str, Style] = Field(
        {}, description="Named styles, each drawn once for all the nodes that use it."
    )
    layout: Node = Field(description="The outermost node.")

    @model_validator(mode="before")
    @classmethod
    def _defaults_of_a_picture(cls, data: Any) -> Any:
        has_picture = isinstance(data, dict) and data.get("picture")
        return {"stock": "smooth", "staging": "flat", **data} if has_picture else data

    @field_validator("content", mode="before")
    @classmethod
    def _fields_alone(cls, content: Any) -> Any:
        """A union would report the faults of both its members."""
        return content if isinstance(content, str) else TypeAdapter(Fields).validate_python(content)

    @field_serializer("content")
    def _in_order(self, content: Any) -> str:
        """For the fingerprint. The order of fields and of weights decides what is drawn."""
        return str(content)

    @functools.cached_property
    def fields(self) -> dict[str, ContentField]:
        """Its own fields, by path."""
        return {} if isinstance(self.content, str) else dict(walk(self.content))

    @functools.cached_property
    def em(self) -> Range:
        """The range of the em, in pixels."""
        boxes = [node.box for _, node in self.layout.walk("") if node.box and (node.text or node.segments)]
        line = statistics.median_low([box[3] - box[1] for box in boxes] or [40])
        return self.size or (min(max(0.56 * line, 11), 300), min(max(0.68 * line, 13), 400))

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        for key in ("width", "aspect") if self.picture else ():
            if getattr(self, key):
                raise ValueError(f"{key}: the `picture` sets that; leave it out")
        for key, about in () if self.picture else (("size", "the em, in pixels"), ("width", "in ems")):
            if not getattr(self, key):
                raise ValueError(f"{key}: this key is missing; add it ({about}), or a `picture`")
        if "printed" in self.model_fields_set and not self.picture:
            raise ValueError("printed: it lists the words on a `picture`; add that")
        return self

    @model_validator(mode="after")
    def _has_sound_content(self) -> Self:
        if not isinstance(self.content, str):
            check_references(self.content)
        elif "setting" in self.model_fields_set:
            raise ValueError("setting: the sampler chooses that; leave it out")
        columns = [path for path, field in self.fields.items() if field.column]
        if columns and not self.data:
            raise ValueError(f"{key_of(columns[0])}.column: there is no table; name one as `data: FILE.csv`")
        if self.data and not columns:
            raise ValueError("data: no field uses it; add one such as `name: {column: name}`")
        return self

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        nodes = list(self.layout.walk("layout"))
        if len(nodes) > MAX_NODES:
            raise ValueError(f"layout: has more than the limit of {MAX_NODES} nodes; use `repeat`")
        for key, node in nodes:
            if node.box and not self.picture:
                raise ValueError(
                    f"{key}.box: it is in the pixels of a `picture`; add one, or use `x` and `y`"
                )
            if node.equals and (field := self.fields.get(node.tick or "")) and field.choice:
                options = [
                    text for one in field.choice for text in ([one] if isinstance(one, str) else one.values())
                ]
                if node.equals.casefold() not in map(str.casefold, options):
                    raise ValueError(
                        f"{key}.equals: it is never '{node.equals}'; {suggest(node.equals, options)}"
                    )
            for name in node.use or ():
                if name not in self.styles:
                    raise ValueError(f"{key}.use: unknown style '{name}'; {suggest(name, self.styles)}")
        return self
