"""Binding a template to content. This draws every choice of layout and style, in no language yet."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from ocrgen.compose.finishes import DEFAULT_FINISH, FINISHES
from ocrgen.compose.templates.charts import as_kind, from_items
from ocrgen.compose.templates.schema import Node, Style, Template
from ocrgen.compose.templates.shapes import SHAPES
from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.pixels import Colour, luminance
from ocrgen.core.seeds import Rng
from ocrgen.materials.palettes import Palette
from ocrgen.materials.scenery import Scenery
from ocrgen.scene.model import Paint
from ocrgen.text.alphabets import language_of
from ocrgen.text.content import Chart, Content, Furigana, Literal, Locale, Passage, Phrase, Table
from ocrgen.text.values import Number, Time
from ocrgen.typeset.handwriting.hands import Hand, HandwritingSettings, draw_hand
from ocrgen.typeset.library import FontRequest

MAX_ELEMENTS = 5000
_CHANCES = frozenset({"italic", "vertical", "stripes"})
_COLOURS = frozenset({"colour", "fill", "border", "underline", "header"})
# "No", and FALSE as spreadsheets write it, in the commoner languages.
_UNTICKED = frozenset(
    [
        "",
        "-",
        "0",
        "n",
        "no",
        "off",
        "false",
        "nein",
        "falsch",
        "non",
        "faux",
        "falso",
        "não",
        "nee",
        "onwaar",
        "nie",
        "fałsz",
        "hayır",
        "yanlış",
        "tidak",
        "không",
        "нет",
        "ложь",
        "ні",
        "όχι",
        "לא",
        "لا",
        "نه",
        "نہیں",
        "नहीं",
        "না",
        "ไม่",
        "否",
        "不",
        "いいえ",
        "아니요",
    ]
)
_UNTIDINESS, _BOXED_SIZE = 0.5, 1.15  # of `font: hand` where it gives none; the size, only in a `box`
_HOLDS = {
    "table": (Table,),
    "barcode": (str,),
    "formula": (str,),
    "shape": (str,),
    "chart": (Chart,),
    "repeat": (list, tuple),
    "segments": (str,),
    "tick": (bool, str),
}


class InheritedStyle(NamedTuple):
    """The inherited part of a node's style."""

    size: float
    colour: Colour
    ground: Colour
    font: str = "sans+text"
    pick: float = 0
    weight: float = 400
    italic: bool = False
    stretch: float = 1
    tracking: float = 0
    leading: float = 1.25
    indent: float = 0
    case: str = "none"
    align: str = "start"
    finish: str = "plain"
    finish_seed: float = 0
    hand: float = 0
    writer: Hand | None = None
    vertical: bool = False
    lang: str = ""
    drift: float = 0.3
    lines: int = 10**6

    @property
    def request(self) -> FontRequest:
        if self.writer:
            return self.writer.request(self.pick, self.font)
        return FontRequest(self.font, self.pick, int(self.weight), 100 * self.stretch, self.italic)


@dataclass(eq=False, slots=True)
class Element:
    """A node with its choices made. `box` holds the style keys that are not inherited."""

    kind: str
    look: InheritedStyle
    box: Mapping[str, Any]
    children: Sequence["Element"] = ()
    _: KW_ONLY
    value: Any = None
    path: str = ""
    role: str = "text"
    second: bool = False
    lang: str = ""  # of given text whose script is not the sample's
    seed: float = 0
    paint: Paint = field(default=Paint((0, 0, 0)))


class _Scope(NamedTuple):
    value: Any
    path: str
    outer: "_Scope | None" = None


def _plainly(phrase: Phrase, lang: str) -> str:
    """A phrase as a barcode or a display holds it: the same in every language."""
    if isinstance(phrase, Time):
        return f"{phrase.second // 3600:02}:{phrase.second // 60 % 60:02}"
    if isinstance(phrase, Number):
        return f"{phrase.value:.{phrase.decimals}f}"
    return phrase.say(Locale("en")) or phrase.say(Locale(lang))


class Binder:
    """With `everything`, it takes every branch, which is how a template's fields are checked."""

    def __init__(
        self,
        template: Template,
        source: object,
        palette: Palette,
        scenery: Scenery,
        rng: Rng,
        lang: str,
        handwriting: HandwritingSettings,
        everything: bool = False,
    ) -> None:
        self._template = template
        self._source = source
        self._palette = palette
        self._scenery = scenery
        self._rng = rng
        self._everything = everything
        self._drawn: dict[int, dict[str, Any]] = {}
        self._styled: dict[tuple[int, int], tuple[InheritedStyle, InheritedStyle, dict[str, Any]]] = {}
        self._count = 0
        self._lang = lang
        self._handwriting = handwriting

    def bind(self, content: Content, size: float) -> Element:
        if not isinstance(content, Content):
            name = self._template.content
            raise OcrgenError(f"{self._source}: content: {name} is not a sampler; make it return a Content")
        look = InheritedStyle(size, self._palette.ink, self._palette.ground, pick=self._rng.random())
        elements = self._bind(self._template.layout, look, _Scope(content.fields, ""))
        return elements[0] if len(elements) == 1 else Element("stack", look, {}, elements)

    def _bind(self, node: Node, inherited: InheritedStyle, scope: _Scope) -> list[Element]:
        self._count += 1
        if (self._count > MAX_ELEMENTS and not self._everything) or self._count > 20 * MAX_ELEMENTS:
            raise self._fault(
                node, f"repeats grow past the limit of {MAX_ELEMENTS} nodes; nest fewer, or set `most`"
            )
        if node.vary:
            self._drawn.pop(id(node), None)
            self._styled.pop((id(node), id(inherited)), None)
        drawn = self._draw(node)
        absent = drawn["luck"] >= node.chance or (node.when and not self._find(node, node.when, scope)[0])
        if absent and not self._everything:
            return []
        look, box = self._style(node, inherited)
        if node.choice:
            options = (
                node.choice if self._everything else [node.choice[int(drawn["option"] * len(node.choice))]]
            )
            chosen = [element for option in options for element in self._bind(option, look, scope)]
            for element in chosen if box else ():
                element.box = {**box, **element.box}
            return chosen
        if node.repeat is not None:
            items, path = self._field(node, node.repeat, scope)
            scopes = (
                _Scope(item, f"{path}.{number}", scope)
                for number, item in enumerate((items or ())[: node.most])
            )
            return [
                element
                for inner in scopes
                for child in node.each
                for element in self._bind(child, look, inner)
            ]
        element = Element(node.kind, look, box, role=node.role, second=node.second, seed=self._rng.random())
        if node.kind in ("stack", "row", "columns"):
            element.children = [
                element for child in node.children for element in self._bind(child, look, scope)
            ]
            return [element] if element.children or box.keys() & {"height", "grow"} else []
        return [element] if self._fill_leaf(element, node, drawn, scope) else []

    def _fill_leaf(self, element: Element, node: Node, drawn: dict[str, Any], scope: _Scope) -> bool:
        if node.image:
            element.value = node
            return True
        if node.tick:
            self._fill_tick(element, node, node.tick, scope)
            return True
        name = drawn[node.kind] if node.kind in ("rule", "shape", "space") else getattr(node, node.kind)
        if node.kind in ("rule", "space") or (node.kind == "shape" and name in SHAPES):
            element.value = name
        else:
            element.value, element.path = self._field(node, name, scope)
        if self._template.fields and isinstance(element.value, Literal):
            lang = language_of(element.value.text, self._lang)
            element.lang = "" if lang == self._lang else lang
        if node.kind == "shape" and element.value is not None and element.value not in SHAPES:
            raise self._fault(node, f"unknown shape '{element.value}'; {suggest(str(element.value), SHAPES)}")
        if isinstance(element.value, Chart):
            element.value = as_kind(element.value, element.box.get("plot", ""))
            element.box = {"accent": self._palette.accent, **element.box}
        if node.kind in ("text", "table", "formula", "segments"):
            element.paint = self._paint(element.look)
        return element.value is not None

    def _fill_tick(self, element: Element, node: Node, name: str, scope: _Scope) -> None:
        value, element.path = self._field(node, name, scope)
        said = {str(value or "").casefold()}
        if node.equals:
            phrase = self._find(node, name, scope)[0]
            said |= {text.casefold() for text in getattr(phrase, "texts", {}).values()}
            element.value = node.equals.casefold() in said
            if not element.path.endswith(".value"):  # which stays, as it is linked to its key
                element.path += "_" + re.sub(r"\W+", "_", node.equals)
        else:
            element.value = said.isdisjoint(_UNTICKED)
        element.paint = self._paint(element.look)

    def _paint(self, look: InheritedStyle) -> Paint:
        paint = Paint(look.colour)
        if look.finish != "plain":
            paint = FINISHES[look.finish](
                paint, look.ground, Rng(look.finish_seed), self._scenery, DEFAULT_FINISH
            )
        return paint

    def _with_writer(self, look: InheritedStyle) -> InheritedStyle:
        """Text that shares its choice of font shares its writer."""
        if not look.hand:
            return look._replace(writer=None)
        pen = "chalk" if luminance(look.colour) > luminance(look.ground) else ""
        hand = draw_hand(self._handwriting, Rng(look.pick), look.hand, pen)
        weighted = hand.pen._replace(width=hand.pen.width * math.sqrt(look.weight / 400))
        return look._replace(writer=hand._replace(pen=weighted, width=hand.width * look.stretch))

    def _style(self, node: Node, inherited: InheritedStyle) -> tuple[InheritedStyle, dict[str, Any]]:
        key = id(node), id(inherited)
        if key not in self._styled:
            values: dict[str, Any] = {}
            for style in (*(self._template.styles[name] for name in node.use or ()), node):
                values |= self._draw(style)["style"]
            if values.get("font", node.box and inherited.font) == "hand" and not inherited.hand:
                values = {"hand": _UNTIDINESS} | ({"size": _BOXED_SIZE} if node.box else {}) | values
            values["box"] = node.box
            box = {
                name: value
                for name, value in values.items()
                if name not in InheritedStyle._fields and value is not None
            }
            changes = {
                name: value
                for name, value in values.items()
                if name in InheritedStyle._fields and value is not None
            }
            if "size" in changes:
                changes["size"] *= inherited.size
            if "fill" in box:
                changes["ground"] = box["fill"]
            look = inherited._replace(**changes) if changes else inherited
            if changes and (look.hand or look.writer):
                look = self._with_writer(look)
            # The inherited look is kept so that no other can take its id.
            self._styled[key] = inherited, look, box
        return self._styled[key][1:]

    def _draw(self, style: Style) -> dict[str, Any]:
        if id(style) not in self._drawn:
            rng = self._rng
            values = {name: self._value(name, given) for name, given in style.given.items()}
            values |= {"pick": rng.random()} if "font" in values else {}
            values |= {"finish_seed": rng.random()} if "finish" in values else {}
            drawn: dict[str, Any] = {"style": values, "luck": rng.random(), "option": rng.random()}
            if isinstance(style, Node) and style.kind in ("rule", "shape", "space"):
                drawn[style.kind] = self._value(style.kind, getattr(style, style.kind))
            self._drawn[id(style)] = drawn
        return self._drawn[id(style)]

    def _value(self, name: str, given: Any) -> Any:
        if name in _CHANCES:
            return self._rng.happens(given)
        if not isinstance(given, tuple):
            return given
        if name == "count":
            return self._rng.integer(int(given[0]), int(given[1]))
        if not isinstance(given[0], str):
            return self._rng.uniform(*given)
        chosen = self._rng.pick(given)
        if name in _COLOURS:
            return None if chosen == "none" else self._palette.colour(chosen)
        return chosen

    def _field(self, node: Node, name: str, scope: _Scope) -> tuple[Any, str]:
        value, path = self._find(node, name, scope)
        if str in _HOLDS.get(node.kind, ()) and hasattr(value, "say"):
            value = _plainly(value, self._lang)
        if node.kind == "chart" and isinstance(value, list | tuple):
            value, path = from_items(value) or value or None, f"{path}_chart"  # the list may be drawn too
        if node.kind == "text":
            suits = isinstance(value, Passage | Furigana) or hasattr(value, "say")
        else:
            suits = isinstance(value, _HOLDS[node.kind])
        if value is not None and not suits:
            plain = node.kind == "text" and isinstance(value, str)
            remedy = "name another field" + ", or have the sampler give Literal(text)" * plain
            raise self._fault(
                node, f"`{node.kind}` cannot draw '{name}', which is a {type(value).__name__}; {remedy}"
            )
        return value, path

    def _find(self, node: Node, name: str, scope: _Scope) -> tuple[Any, str]:
        if name == ".":
            return scope.value, scope.path
        head, known = name.partition(".")[0], list[str]()
        holder: _Scope | None = scope
        while holder and not (isinstance(holder.value, dict) and head in holder.value):
            known += holder.value if isinstance(holder.value, dict) else ()
            holder = holder.outer
        value = holder.value if holder else {}
        for part in name.split("."):
            if isinstance(value, list | tuple) and part.isdecimal() and len(part) < 10:
                value = value[int(part)] if int(part) < len(value) else None
            elif isinstance(value, dict) and part in value:
                value = value[part]
            elif value is not None:
                known = list(value) if holder and isinstance(value, dict) else known
                content = "its content" if self._template.fields else f"'{self._template.content}'"
                raise self._fault(node, f"{content} has no field '{name}'; {suggest(part, known)}")
        if self._template.fields and isinstance(value, dict) and value.keys() == {"key", "value"}:
            value, name = value["value"], f"{name}.value"
        return value, f"{holder.path}.{name}" if holder and holder.path else name

    def _fault(self, node: Node, message: str) -> OcrgenError:
        key = next(key for key, other in self._template.layout.walk("layout") if other is node)
        return OcrgenError(f"{self._source}: {key}.{node.kind}: {message}")
