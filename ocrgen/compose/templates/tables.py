"""Laying out a table field: columns as wide as their content asks, merged cells, and rules."""

import itertools
import math
from typing import NamedTuple

from ocrgen.compose.templates.binding import Element
from ocrgen.compose.templates.boxes import Box, TooBig
from ocrgen.compose.templates.graphics import bar, stroke_width
from ocrgen.compose.templates.texts import Texts
from ocrgen.core import pixels
from ocrgen.core.geometry import rectangle
from ocrgen.scene.model import Figure, Region
from ocrgen.text.content import Cell, Table

_PAD_X, _PAD_Y = 0.45, 0.25  # ems


class _Slot(NamedTuple):
    row: int
    column: int
    rows: int
    columns: int
    text: Element | None


class Grid:
    """A table's cells at their rows and columns."""

    def __init__(self, element: Element, texts: Texts) -> None:
        self._element = element
        self._texts = texts
        self.table: Table = element.value
        cells = self.table.placed()
        self._columns = max((column + cell.columns for cell, _, _, column in cells), default=1)
        body = [
            (cell.value, column)
            for cell, row, _, column in cells
            if row >= self.table.header_rows and cell.value
        ]
        self._figure_columns = {column for _, column in body if column} - {
            column for value, column in body if value.by
        }
        self._slots = [
            _Slot(row, column, cell.rows, cell.columns, self._text(cell, row, number, column))
            for cell, row, number, column in cells
        ]

    def natural_widths(self, em: float) -> list[float]:
        widths = [em] * self._columns
        for slot in sorted(self._slots, key=lambda slot: slot.columns):
            needed = self._texts.natural_width(slot.text, em) if slot.text else 0
            needed = min(needed, 14 * em * slot.columns) + 2 * _PAD_X * em
            spanned = range(slot.column, slot.column + slot.columns)
            lacking = max(0, needed - sum(widths[column] for column in spanned))
            for column in spanned:
                widths[column] += lacking / slot.columns
        return widths

    def lay(self, em: float, width: float, room: float) -> Box:
        natural = self.natural_widths(em)
        if sum(natural) > 1.35 * width:
            raise TooBig
        xs = [x * width / sum(natural) for x in itertools.accumulate(natural, initial=0)]
        pad_x, pad_y = _PAD_X * em, self._element.box.get("gap", 2 * _PAD_Y) * em / 2
        boxes = [
            self._texts.lay(
                slot.text, em, xs[slot.column + slot.columns] - xs[slot.column] - 2 * pad_x, math.inf
            )
            if slot.text
            else Box(0, 0)
            for slot in self._slots
        ]
        heights = [em * self._element.look.leading + 2 * pad_y] * len(self.table.rows)
        for slot, box in zip(self._slots, boxes, strict=True):
            lacking = box.height + 2 * pad_y - sum(heights[slot.row : slot.row + slot.rows])
            heights[slot.row] += max(0, lacking)
        ys = list(itertools.accumulate(heights, initial=0))
        if ys[-1] > room:
            raise TooBig
        cells = [self._cell(slot, xs, ys) for slot in self._slots]
        placed = [
            (left + pad_x, (top + bottom - box.height) / 2, box)
            for (left, top, _, bottom), box in zip(cells, boxes, strict=True)
        ]
        rules = [(0, 0, figure) for figure in self._figures(cells, em, width, ys)]
        region = Region("table", rectangle(0, 0, width, ys[-1]), range(0), table=self._element.path)
        return Box(width, ys[-1], [*rules, *placed], region=region)

    def _cell(self, slot: _Slot, xs: list[float], ys: list[float]) -> tuple[float, float, float, float]:
        left, right = xs[slot.column], xs[slot.column + slot.columns]
        if self._texts.mirrored:
            left, right = xs[-1] - right, xs[-1] - left
        return (
            round(left),
            round(ys[slot.row]),
            round(right),
            round(ys[min(slot.row + slot.rows, len(ys) - 1)]),
        )

    def _figures(
        self, cells: list[tuple[float, float, float, float]], em: float, width: float, ys: list[float]
    ) -> list[Figure]:
        style, look, head = self._element.box, self._element.look, self.table.header_rows
        thick, rules = round(stroke_width(self._element, em)), style.get("rules", "grid")
        figures = [bar(0, 0, width, ys[head], style["header"])] if "header" in style and head else []
        shade, ink = pixels.mix(look.ground, look.colour, 0.08), pixels.mix(look.colour, look.ground, 0.25)
        for slot, cell in zip(self._slots, cells, strict=True) if style.get("stripes") else ():
            if slot.row >= head and (slot.row - head) % 2 and slot.rows == 1:
                figures.append(bar(*cell, shade))
        if rules == "none":
            return figures
        figures += [bar(0, round(y), width + thick, round(y) + thick, ink) for y in (0, ys[head], ys[-1])]
        for slot, (left, top, right, bottom) in zip(self._slots, cells, strict=True):
            if rules != "header" or (slot.row < head and slot.columns > 1):
                figures.append(bar(left, bottom, right, bottom + thick, ink))
            if rules == "grid":
                figures += [bar(x, top, x + thick, bottom, ink) for x in (left, right)]
        return figures

    def _text(self, cell: Cell, row: int, number: int, column: int) -> Element | None:
        if cell.value is None:
            return None
        element = self._element
        look, paint = element.look, element.paint
        if column in self._figure_columns and look.align == "start":  # figures line up at their ends
            look = look._replace(align="end")
        if row < self.table.header_rows:
            centred = column and (cell.columns > 1 or element.box.get("rules", "grid") == "grid")
            look = look._replace(weight=max(700, look.weight), align="center" if centred else look.align)
            behind = element.box.get("header")
            if behind and abs(pixels.luminance(behind) - pixels.luminance(look.colour)) < 110:
                paint = paint._replace(colour=look.ground)
        elif cell.columns == self._columns > 1:
            look = look._replace(weight=max(700, look.weight))
        seed = element.seed + row + column / 64
        return Element(
            "text",
            look,
            {},
            value=cell.value,
            path=f"{element.path}.{row}.{number}",
            role="cell",
            seed=seed,
            paint=paint,
        )
