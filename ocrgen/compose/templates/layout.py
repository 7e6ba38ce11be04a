"""Laying a bound template out in one language."""

import math
from collections.abc import Iterator, Sequence

from ocrgen.compose.base import Resources
from ocrgen.compose.templates import graphics, marks
from ocrgen.compose.templates.binding import Element
from ocrgen.compose.templates.boxes import Box, TooBig
from ocrgen.compose.templates.insets import Insets
from ocrgen.compose.templates.tables import Grid
from ocrgen.compose.templates.texts import Locales, Texts
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Size
from ocrgen.core.seeds import Rng
from ocrgen.text.content import Table

MAX_SIDE = 6000
_SCALES = (1, 0.9, 0.8, 0.7, 0.6, 0.5)
_BOX_SCALES = (*_SCALES, 0.42, 0.35)
_LEAD = {"center": 0.5, "end": 1.0}
_FIGURES = {
    "rule": graphics.rule,
    "shape": graphics.pictogram,
    "barcode": graphics.barcode,
}
_DECORATION_KEYS = frozenset({"fill", "picture", "ruling", "border", "underline"})


class Layout:
    def __init__(self, resources: Resources, locales: Locales, insets: Insets) -> None:
        self._resources = resources
        self._insets = insets
        self._texts = Texts(resources, locales)
        self._grids: dict[Element, Grid] = {}
        self._scale = 1.0

    def arrange(self, root: Element, width: float, height: float | None, like: Size | None = None) -> Box:
        """The whole object, with all its text shrunk together as far as need be. `like` fixes its size."""
        for self._scale in _SCALES:
            if like:
                width, height = like
            own_width = self._natural_width(root, width) if root.box.get("hug") and not like else width
            try:
                box = self._lay(root, math.ceil(own_width), height or MAX_SIDE, height is not None)
            except TooBig:
                continue
            if max(box.width, box.height) <= MAX_SIDE:
                return box
        raise Rejected("text does not fit", "give the template more room or smaller text")

    def arrange_on_picture(self, root: Element, size: Size) -> Box:
        """The object over a picture of this size. Each element that has a `box` is fitted to that alone."""
        page = Box(*size) if "box" in root.box else self.arrange(root, *size, like=size)
        feed = Rng(root.seed)  # a printer shifts all its text alike
        shift = feed.random(), feed.around(1)
        return Box(*size, [(0, 0, page), *(self._in_box(one, shift) for one in _boxed(root))])

    def _in_box(self, element: Element, shift: tuple[float, float]) -> tuple[float, float, Box]:
        left, top, right, bottom = element.box["box"]
        width, height, look = right - left, bottom - top, element.look
        loose = element.kind in ("text", "segments", "tick") and not _DECORATION_KEYS & element.box.keys()
        line = look.size * (look.leading if element.kind == "text" else 1)
        rng, own = Rng(element.seed + 1), 0.8 if look.hand else 0.25
        across, down = (1 - own) * shift[0] + own * rng.random(), (1 - own) * shift[1] + own * rng.around(1)
        for scale in _BOX_SCALES:
            self._scale = scale * (min(1, 0.98 * height / line) if loose else 1)
            drift = look.drift * self._em(element) * loose
            play = 0 if "comb" in element.box or element.kind == "tick" else min(2.5 * drift, 0.1 * width)
            try:
                box = self._lay(element, width - play, height, not loose)
            except TooBig:
                continue
            slack = height - box.height
            lead = _LEAD.get(element.box.get("valign", "center" if height < 3 * line else "start"), 0)
            return left + across * play, top + min(max(lead * slack + down * drift, 0), slack), box
        name = element.path or f"the {element.kind} at {left:g}, {top:g}"
        raise Rejected("text does not fit", f"{name} does not fit its box; enlarge that, or shorten the text")

    def tables(self) -> dict[str, Table]:
        return {element.path: grid.table for element, grid in self._grids.items()}

    def _lay(self, element: Element, width: float, room: float, fill: bool = False) -> Box:
        """The element in a box of this width, no taller than `room` and, with `fill`, exactly that tall."""
        angle = element.box.get("turn", 0)
        if not angle or self._runs_down(element):
            return self._dressed(element, width, room, fill)
        if abs(angle) > 60:
            length = room if fill else self._natural_width(element, room, turned=False)
            box = self._dressed(element, length, width, fill)
            return Box(
                width, length, [((width - length) / 2, (length - box.height) / 2, box._replace(turn=angle))]
            )
        rise = abs(math.sin(math.radians(angle))) * width
        box = self._dressed(element, width, room - rise, fill)
        return Box(width, box.height + rise, [(0, rise / 2, box._replace(turn=angle))])

    def _dressed(self, element: Element, width: float, room: float, fill: bool) -> Box:
        style, em = element.box, self._em(element)
        if not (style or fill or element.children):
            return self._content(element, em, width, room, False)
        pad = style.get("pad", 0) * em
        pad_x = style["pad_x"] * em if "pad_x" in style else pad
        least = style.get("height", 0) * em
        if least > room or width <= 2 * pad_x:
            raise TooBig
        content = self._content(element, em, width - 2 * pad_x, room - 2 * pad, fill)
        if element.kind == "text" and not content.height:
            return content
        height = room if fill else max(content.height + 2 * pad, least)
        top = pad + (height - 2 * pad - content.height) * _LEAD.get(style.get("valign", ""), 0)
        behind = (
            graphics.decoration(element, em, width, height, self._resources.scenery)
            if _DECORATION_KEYS & style.keys()
            else ()
        )
        parts = [*((0, 0, figure) for figure in behind), (pad_x, top, content)]
        for child in element.children:
            if "y" in child.box and "box" not in child.box:
                box = self._lay(
                    child, self._own_width(child, width - 2 * pad_x) or width - 2 * pad_x, height - 2 * pad
                )
                x = pad_x + self._across(child.box.get("x", 0.5), width - 2 * pad_x - box.width)
                parts.append((x, pad + child.box["y"] * (height - 2 * pad - box.height), box))
        return Box(width, height, parts, None if content.baseline is None else top + content.baseline)

    def _content(self, element: Element, em: float, width: float, room: float, fill: bool) -> Box:
        match element.kind:
            case "text":
                return self._texts.lay(element, em, width, room)
            case "stack":
                box = self._stack(element, _in_flow(element), width, room, fill)
            case "row":
                box = self._row(element, _in_flow(element), width, room, fill)
            case "columns":
                box = self._columns(element, _in_flow(element), width, room)
            case "table":
                box = self._grid(element).lay(em, width, room)
            case "formula":
                inner = self._texts.formula(element, em)
                if inner.width > width:
                    raise TooBig
                x = self._across(_LEAD.get(element.look.align, 0), width - inner.width)
                box = Box(width, inner.height, [(x, 0, inner)], inner.baseline)
            case "tick" | "segments":
                box = self._texts.mark(element, em, width, room)
            case "chart":
                box = self._texts.chart(element, em, width, room if fill else math.inf)
            case "image":
                box = self._insets.lay(element, width, room if fill else element.box.get("height", 0) * em)
            case "space":
                box = Box(width, element.value * em)
            case kind:
                box = _FIGURES[kind](element, em, width)
        if box.height > room + 0.01:
            raise TooBig
        return box

    def _in_stack(self, child: Element, width: float, room: float, fill: bool = False) -> tuple[float, Box]:
        own = self._own_width(child, width) or width
        return self._across(_LEAD.get(child.look.align, 0), width - own), self._lay(child, own, room, fill)

    def _stack(
        self, element: Element, children: Sequence[Element], width: float, room: float, fill: bool
    ) -> Box:
        gap = element.box.get("gap", 0) * self._em(element)
        growing = {child: child.box["grow"] for child in children if fill and child.box.get("grow")}
        laid: dict[Element, tuple[float, Box]] = {}
        left = room - gap * len(growing)
        for child in children:
            if child not in growing:
                try:
                    _, box = laid[child] = self._in_stack(child, width, left)
                except TooBig:
                    if not (element.box.get("cut") and laid):
                        raise
                    break
                left -= box.height + gap if box.height else 0
        for child, grow in growing.items():
            laid[child] = self._in_stack(child, width, (left + gap) * grow / sum(growing.values()), True)
        boxes = [laid[child] for child in children if child in laid and laid[child][1].height]
        if fill and not growing and element.box.get("valign") == "spread" and len(boxes) > 1:
            gap += (left + gap) / (len(boxes) - 1)
        parts, y = [], 0.0
        for x, box in boxes:
            parts.append((x, y, box))
            y += box.height + gap
        return Box(width, max(0, y - gap), parts, boxes[0][1].baseline if boxes else None)

    def _columns(self, element: Element, children: Sequence[Element], width: float, room: float) -> Box:
        count, em = element.box.get("count", 1), self._em(element)
        gap, gutter = element.box.get("gap", 0) * em, 1.5 * em
        column_width = (width - gutter * (count - 1)) / count
        waiting, tallest = list(reversed(children)), 0.0
        parts: list[tuple[float, float, Box]] = []
        for column in range(count):
            left, y = self._across(column / max(count - 1, 1), width - column_width), 0.0
            placed: list[Element] = []
            while waiting:
                try:
                    x, box = self._in_stack(waiting[-1], column_width, room - y)
                except TooBig:
                    if (
                        not y or room - y > 0.4 * room
                    ):  # it would fit in no column, or leave a hole in this one
                        waiting.pop()
                        continue
                    if placed[-1].role == "heading":  # a heading stays with its text
                        waiting.append(placed.pop())
                        parts.pop()
                    break
                placed.append(waiting.pop())
                parts.append((left + x, y, box))
                tallest = max(tallest, y + box.height)
                y += box.height + gap if box.height else 0
        if children and not parts:
            raise TooBig
        return Box(width, tallest, parts)

    def _row(
        self, element: Element, children: Sequence[Element], width: float, room: float, fill: bool
    ) -> Box:
        gap, valign = element.box.get("gap", 0) * self._em(element), element.box.get("valign", "baseline")
        widths = self._share_out(children, width - gap * (len(children) - 1), width)
        stretch = valign == "stretch"
        boxes = [
            self._lay(child, own, room, stretch and fill) for child, own in zip(children, widths, strict=True)
        ]
        height = max((box.height for box in boxes), default=0)
        if stretch and not fill:
            boxes = [
                self._lay(child, own, height + 0.01, True)
                for child, own in zip(children, widths, strict=True)
            ]
        baseline = max((box.baseline for box in boxes if box.baseline is not None), default=None)
        x = (width - sum(widths) - gap * (len(boxes) - 1)) * _LEAD.get(element.look.align, 0)
        parts = []
        for box, own in zip(boxes, widths, strict=True):
            on_baseline = valign == "baseline" and baseline is not None and box.baseline is not None
            y = baseline - box.baseline if on_baseline else (height - box.height) * _LEAD.get(valign, 0)  # type: ignore[operator]
            parts.append((width - x - own if self._texts.mirrors(element) else x, y, box))
            x += own + gap
        return Box(width, max((y + box.height for _, y, box in parts), default=0), parts, baseline)

    def _share_out(self, children: Sequence[Element], free: float, whole: float) -> list[float]:
        """Each child's width. Those with none of their own share what is left; the widest gives way first."""
        own = [self._own_width(child, whole) for child in children]
        least = [
            self._natural_width(c, 0.3 * whole) if w is None else w
            for c, w in zip(children, own, strict=True)
        ]
        spare = free - sum(least)
        if spare < 0:
            widest = least.index(max(least))
            if least[widest] + spare < 0.35 * least[widest]:
                raise TooBig
            least[widest] += spare
            return least
        growth = [
            child.box.get("grow", 1) if w is None else 0 for child, w in zip(children, own, strict=True)
        ]
        shared = spare + sum(w for w, grow in zip(least, growth, strict=True) if grow)
        return [shared * grow / sum(growth) if grow else w for w, grow in zip(least, growth, strict=True)]

    def _own_width(self, element: Element, available: float) -> float | None:
        style = element.box
        if "width" in style:
            return float(style["width"] * available)
        if "ems" in style or style.get("hug", element.kind in ("shape", "tick")):
            return self._natural_width(element, available)
        return None

    def _natural_width(self, element: Element, most: float, turned: bool = True) -> float:
        """The width at which nothing in it wraps, up to `most`."""
        style, em = element.box, self._em(element)
        if "ems" in style and turned:
            return float(min(style["ems"] * em, most))
        widths = []
        for child in _in_flow(element):
            widths.append(self._natural_width(child, most))
            if widths[-1] >= most:  # the rest, which may be pages of text, need not be shaped
                return most
        match element.kind:
            case "text":
                inner = self._texts.natural_width(element, em)
            case "row":
                inner = sum(widths) + style.get("gap", 0) * em * (len(widths) - 1)
            case "stack" | "columns":
                inner = max(widths, default=0)
            case "table":
                inner = sum(self._grid(element).natural_widths(em))
            case "formula":
                inner = self._texts.formula(element, em).width + 1
            case "segments":
                inner = marks.display_width(element, element.value, em)
            case kind:
                inner = em * (1 if kind in ("shape", "rule", "space", "tick") else 10)
        return float(min(inner + 2 * style.get("pad_x", style.get("pad", 0)) * em, most))

    def _runs_down(self, element: Element) -> bool:
        if element.kind == "text":
            return bool((paragraph := self._texts.paragraph(element)) and paragraph.shaped.vertical)
        return any(map(self._runs_down, element.children))

    def _grid(self, element: Element) -> Grid:
        if element not in self._grids:
            self._grids[element] = Grid(element, self._texts)
        return self._grids[element]

    def _em(self, element: Element) -> float:
        return element.look.size * self._scale

    def _across(self, lead: float, slack: float) -> float:
        """How far from the left a thing stands that is `lead` of the way from the start to the end."""
        return slack * (1 - lead if self._texts.mirrored else lead)


def _in_flow(element: Element) -> list[Element]:
    return [child for child in element.children if "y" not in child.box and "box" not in child.box]


def _boxed(element: Element) -> Iterator[Element]:
    if "box" in element.box:
        yield element
    for child in element.children:
        yield from _boxed(child)
