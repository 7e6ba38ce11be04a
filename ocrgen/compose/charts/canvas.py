"""What every kind of chart draws with: labels, shapes, a title and a legend."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.compose.charts.looks import Look
from ocrgen.core import pixels
from ocrgen.core.errors import NoRoom
from ocrgen.core.geometry import Quad, about, rectangle, turn
from ocrgen.core.pixels import Colour
from ocrgen.scene.model import Block, Figure, Paint, Plot, Reading, Region
from ocrgen.text.content import Chart, Locale, Phrase
from ocrgen.typeset.paragraphs import Paragraph
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import ParagraphStyle, Wrapped, wrap

# Shapes a phrase for the block with this field, in bold or not. None if the phrase cannot be written.
Shaper = Callable[[Phrase, str, bool], Paragraph | None]
Rows = list[list[Reading]]

_READING_ORDER = ("title", "names", "value_title", "value_ticks", "categories", "category_ticks", "values")
_MARGIN, _TITLE_SIZE = 0.2, 1.12  # ems


def _polygon(corners: int, start: float, radius: float = 1) -> np.ndarray:
    angles = (np.arange(corners + 1) / corners + start) * math.tau
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


_MARKERS = (_polygon(12, 0), _polygon(4, 0.125, 1.25), _polygon(3, -0.25, 1.35), _polygon(4, 0, 1.3))


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def meets(self, other: "Area") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Area") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


class Label(NamedTuple):
    """Text that is measured, and not yet placed."""

    field: str
    paragraph: Paragraph
    wrapped: Wrapped

    @property
    def width(self) -> float:
        return self.wrapped.length

    @property
    def height(self) -> float:
        return self.wrapped.depth

    def within(self, width: float) -> "Label":
        """Broken into lines of this width, as far as its words allow."""
        return self._replace(wrapped=wrap(self.wrapped.shaped, self.wrapped.style, width))

    def at(self, x: float, y: float, across: float = 0.5, down: float = 0.5) -> Area:
        """Its area, if the point that lies these shares across and down it is at (x, y)."""
        left, top = x - across * self.width, y - down * self.height
        return Area(left, top, left + self.width, top + self.height)


class DrawnChart(NamedTuple):
    blocks: list[Block]  # in reading order
    figures: list[Figure]
    quad: Quad
    plot: Plot

    def region(self, first: int) -> Region:
        """Its part of the page, if its blocks stand from this place on among the surface's."""
        return Region("chart", self.quad, range(first, first + len(self.blocks)), plot=self.plot)


class Canvas:
    """Collects a chart's parts. `free` is the room that the title and legend have left.

    Charts are laid out from left to right. For a mirrored one, all that is drawn is reflected here.
    """

    def __init__(
        self, field: str, box: Area, look: Look, locale: Locale, shape: Shaper, clusters: bool
    ) -> None:
        self.look, self.locale, self.em, self.mirrored = look, locale, look.em, look.mirrored
        self._field, self._box, self._shape, self._clusters = field, box, shape, clusters
        margin = _MARGIN * look.em + 1
        self.free = Area(box.left + margin, box.top + margin, box.right - margin, box.bottom - margin)
        self._blocks: list[Block] = []
        self._figures: list[Figure] = []

    def field(self, *path: str | int) -> str:
        return ".".join(map(str, (self._field, *path)))

    def label(self, phrase: Phrase, *path: str | int, size: float = 1, align: str = "center") -> Label:
        field = self.field(*path)
        if not (paragraph := self._shape(phrase, field, size > 1)):
            raise NoRoom
        style = ParagraphStyle(size * self.em, 1.15, align, paragraph.stretch, paragraph.slant)
        return Label(field, paragraph, wrap(paragraph.shaped, style))

    def write(self, label: Label, area: Area, angle: float = 0, on: Colour | None = None) -> None:
        """Set a label in an area of its size, turned about its centre, in a colour that shows `on` one."""
        look = self.look
        left = self._x(area.right) if self.mirrored else area.left
        text = place(label.wrapped, left, area.top, label.width, self.mirrored, self._clusters)
        if angle:
            spin = turn(-angle if self.mirrored else angle)
            text = text.moved(about(spin, left + label.width / 2, area.top + label.height / 2))
        behind = pixels.luminance(on or look.ground)
        ink = max(look.ink, look.ground, key=lambda colour: abs(pixels.luminance(colour) - behind))
        self._blocks.append(Block(text, Paint(ink), "chart", label.field, label.paragraph.sentences))

    def draw(self, points: np.ndarray, colour: Colour, stroke: float = 0, closed: bool = True) -> None:
        if self.mirrored:
            points = np.column_stack([self._box.left + self._box.right - points[:, 0], points[:, 1]])
        self._figures.append(Figure(points, colour, stroke, closed))

    def rectangle(self, area: Area, colour: Colour) -> None:
        left, top, right, bottom = map(round, area)
        if self.mirrored:
            left, right = round(self._x(right)), round(self._x(left))
        self._figures.append(Figure(np.reshape(rectangle(left, top, right, bottom), (4, 2)) * 1.0, colour))

    def rule(self, x0: float, y0: float, x1: float, y1: float, colour: Colour) -> None:
        """A crisp line, level or upright."""
        thick = self.look.hairline
        left, top = round(min(x0, x1) - thick / 2), round(min(y0, y1) - thick / 2)
        right, bottom = round(max(x0, x1) - thick / 2), round(max(y0, y1) - thick / 2)
        self.rectangle(Area(left, top, right + thick, bottom + thick), colour)

    def bar(self, area: Area, number: int) -> None:
        """A bar, or a legend's swatch, of the series with this number."""
        thick = self.look.hairline
        if self.look.outlined:
            self.rectangle(area, self.look.ink)
            area = Area(area.left + thick, area.top + thick, area.right - thick, area.bottom - thick)
        if area.width > 0 and area.height > 0:
            self.rectangle(area, self.look.colour(number))

    def marker(self, x: float, y: float, number: int) -> None:
        self.draw(_MARKERS[number % len(_MARKERS)] * 0.19 * self.em + (x, y), self.look.colour(number))

    def line(self, points: np.ndarray, number: int) -> None:
        self.draw(points, self.look.colour(number), max(1, self.em / 11), closed=False)

    def title(self, chart: Chart) -> None:
        if not chart.title:
            return
        free, centred = self.free, self.look.centred
        label = self.label(chart.title, "title", size=_TITLE_SIZE).within(free.width)
        if label.width > free.width or len(label.wrapped.lines) > 2:
            raise NoRoom
        lead = 0.5 if centred or len(label.wrapped.lines) > 1 else self.look.rtl != self.mirrored
        self.write(label, label.at(free.left + lead * free.width, free.top, lead, 0))
        self.free = free._replace(top=free.top + label.height + 0.35 * self.em)

    def legend(self, labels: Sequence[Label], kind: str, side: bool = False) -> None:
        """A key to the series, along one edge of the free room."""
        free, em = self.free, self.em
        key = (1.9 if kind == "line" else 1.1) * em
        pitch, widest = max(label.height for label in labels), key + max(label.width for label in labels)
        beside = widest < (0.5 if side else 0.25) * free.width and pitch * len(labels) < free.height
        if widest > free.width:
            raise NoRoom
        if beside and (side or self.look.legend == "side"):
            top = free.top + (free.height - pitch * len(labels)) / 2
            spots = [(free.right - widest, top + row * pitch) for row in range(len(labels))]
            self.free = free._replace(right=free.right - widest - 0.7 * em)
        else:
            spots = _in_rows([key + label.width for label in labels], free.width, em, pitch)
            depth = spots[-1][1] + pitch
            above = self.look.legend == "top"
            spots = [(free.left + x, y + (free.top if above else free.bottom - depth)) for x, y in spots]
            depth += 0.3 * em
            self.free = (
                free._replace(top=free.top + depth) if above else free._replace(bottom=free.bottom - depth)
            )
        for number, (label, (x, y)) in enumerate(zip(labels, spots, strict=True)):
            self._key(x, y + pitch / 2, number, kind)
            self.write(label, label.at(x + key, y + pitch / 2, 0))

    def finish(self, rows: Rows) -> DrawnChart:
        def rank(block: Block) -> int:
            part = block.field[len(self._field) + 1 :].partition(".")[0]
            return _READING_ORDER.index(part) if part in _READING_ORDER else len(_READING_ORDER)

        return DrawnChart(
            sorted(self._blocks, key=rank), self._figures, rectangle(*self._box), Plot(self._field, rows)
        )

    def _key(self, x: float, y: float, number: int, kind: str) -> None:
        em = self.em
        if kind == "line":
            self.line(np.array([[x, y], [x + 1.5 * em, y]]), number)
            if self.look.markers:
                self.marker(x + 0.75 * em, y, number)
        elif kind == "scatter":
            self.marker(x + 0.4 * em, y, number)
        else:
            self.bar(Area(x, y - 0.35 * em, x + 0.7 * em, y + 0.35 * em), number)

    def _x(self, x: float) -> float:
        return self._box.left + self._box.right - x


def _in_rows(widths: Sequence[float], room: float, gap: float, pitch: float) -> list[tuple[float, float]]:
    """Where things of these widths start, in centred rows."""
    rows: list[list[float]] = [[]]
    for width in widths:
        if sum(rows[-1]) + gap * len(rows[-1]) + width > room:
            rows.append([])
        rows[-1].append(width)
    return [
        ((room - sum(row) - gap * (len(row) - 1)) / 2 + sum(row[:at]) + gap * at, number * pitch)
        for number, row in enumerate(rows)
        for at in range(len(row))
    ]
