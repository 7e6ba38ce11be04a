"""Bar, line and scatter charts."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from ocrgen.compose.charts.canvas import Area, Canvas, Label, Rows
from ocrgen.compose.charts.frames import Axis, draw_frame
from ocrgen.compose.charts.scales import Scale, number
from ocrgen.core.errors import NoRoom
from ocrgen.scene.model import Reading
from ocrgen.text.content import Chart, Phrase

_DISCERNIBLE = 0.25  # ems: the least distance that a value's estimate claims to resolve
_MOST_STEPS = 7
_MOST_POINTS = 16  # of a scatter whose points are listed, and of a line that has markers


def draw_on_axes(canvas: Canvas, chart: Chart) -> Rows:
    """Draw the chart, and give its table."""
    canvas.mirrored &= bool(chart.categories)  # an axis of numbers runs to the right in every language
    canvas.title(chart)
    if chart.series[1:] and all(one.name for one in chart.series):
        names = [canvas.label(one.name, "names", at) for at, one in enumerate(chart.series) if one.name]
        canvas.legend(names, chart.kind)
    header = [Reading(canvas.field("category_title"))]
    header += [Reading(canvas.field("names", at)) for at in range(len(chart.series))]
    if not chart.categories:
        return [header, *_over_numbers(canvas, chart)]
    if chart.kind == "line":
        return [header, *_Categories(canvas, chart, lying=False, may_slant=True).lines()]
    # Upright with level names if they fit; else lying down, or slanted.
    ways = [(False, False), (True, False), (False, True)]
    ways = ways[::2] if chart.ordered else ways[1::-1] if canvas.look.sideways else ways
    for lying, may_slant in ways:
        try:
            plot = _Categories(canvas, chart, lying, may_slant)
        except NoRoom:
            continue
        return [header, *plot.bars()]
    raise NoRoom


def _title(canvas: Canvas, phrase: Phrase | None, name: str) -> Label | None:
    return canvas.label(phrase, name) if phrase else None


def _numeric(canvas: Canvas, scale: Scale, title: Phrase | None, name: str) -> Axis:
    ticks = [
        (scale.share(tick), canvas.label(scale.phrase(tick), f"{name}_ticks", at))
        for at, tick in enumerate(scale.ticks)
    ]
    return Axis(ticks, _title(canvas, title, f"{name}_title"), numeric=True, may_skip=True)


def _steps(canvas: Canvas, level: bool) -> float:
    """How many steps an axis has room for."""
    free = canvas.free
    return min(
        _MOST_STEPS, (free.width / canvas.em - 8) / 3.5 if level else (free.height / canvas.em - 4) / 1.6
    )


class _Categories:
    """A plot of values against names. Making it draws its frame."""

    def __init__(self, canvas: Canvas, chart: Chart, lying: bool, may_slant: bool) -> None:
        self._canvas, self._chart, self._lying = canvas, chart, lying
        look, count, stacked = canvas.look, len(chart.categories), chart.kind == "stacked"
        self._values = values = np.array([one.values for one in chart.series], float)
        self._ends = np.where(values < 0, values.clip(max=0).cumsum(0), values.clip(0).cumsum(0))
        self._ends = self._ends if stacked else values
        self._printed = look.values and values.size <= 24 and (chart.kind != "line" or len(values) == 1)
        # Printed values need room beyond the longest bar.
        room = 1 + (0.22 if lying else 0.1) * (self._printed and not stacked)
        reach = [*self._ends.flat, *(room * self._ends.flat[:] if chart.kind != "line" else ())]
        self._scale = Scale.over(reach, _steps(canvas, lying), chart.percent, zero=chart.kind != "line")
        self._shares = [(at + 0.5) / count for at in range(count)]
        self._shares = self._shares[::-1] if lying else self._shares
        labels = [
            canvas.label(name, "categories", at, align="end" if lying else "center")
            for at, name in enumerate(chart.categories)
        ]
        names = Axis(
            list(zip(self._shares, labels, strict=True)),
            _title(canvas, chart.category_title, "category_title"),
            numeric=False,
            may_skip=chart.ordered and (chart.kind == "line" or count > 8),
        )
        numbers = _numeric(canvas, self._scale, chart.value_title, "value")
        bottom, side = (numbers, names) if lying else (names, numbers)
        grid = look.grid and (stacked or not self._printed)  # its lines would strike the values through
        self._plot = draw_frame(canvas, bottom, side, may_slant, grid)
        self._written: list[Area] = []

    def bars(self) -> Rows:
        canvas, (series, count) = self._canvas, self._values.shape
        stacked = self._chart.kind == "stacked"
        breadth = (0.8 if series > 1 and not stacked else canvas.look.bar_share) / count
        thick = breadth / (1 if stacked else series)
        bars: dict[tuple[int, ...], Area] = {}
        for (row, at), end in np.ndenumerate(self._ends):
            offset = 0 if stacked else (row + 0.5) * thick - breadth / 2
            middle = self._shares[at] + (-offset if self._lying else offset)
            x0, y0 = self._point(middle - thick / 2, end - self._values[row, at])
            x1, y1 = self._point(middle + thick / 2, end)
            bars[row, at] = Area(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            canvas.bar(bars[row, at], row)
        if self._printed:
            (self._write_inside if stacked else self._write_beyond)(bars)
        return self._rows()

    def lines(self) -> Rows:
        canvas = self._canvas
        for row, values in enumerate(self._values):
            points = np.array(list(map(self._point, self._shares, values)))
            canvas.line(points, row)
            for x, y in points.tolist() if canvas.look.markers and len(points) <= _MOST_POINTS else ():
                canvas.marker(x, y, row)
            if self._printed:
                self._write_by_line(points)
        return self._rows()

    def _point(self, share: float, value: float) -> tuple[float, float]:
        across, up = (self._scale.share(value), share) if self._lying else (share, self._scale.share(value))
        return self._plot.left + across * self._plot.width, self._plot.bottom - up * self._plot.height

    def _value(self, row: int, at: int) -> Label:
        phrase = number(self._values[row, at], self._chart.decimals, self._chart.percent)
        return self._canvas.label(phrase, "values", row, at)

    def _write_inside(self, bars: dict[tuple[int, ...], Area]) -> None:
        for (row, at), bar in bars.items():
            label = self._value(row, at)
            if label.width + 4 < bar.width and label.height < bar.height:
                area = label.at((bar.left + bar.right) / 2, (bar.top + bar.bottom) / 2)
                self._canvas.write(label, area, on=self._canvas.look.colour(row))

    def _write_beyond(self, bars: dict[tuple[int, ...], Area]) -> None:
        """All the values at the ends of their bars or, if any would touch something, none."""
        placed, gap = [], 0.25 * self._canvas.em
        for (row, at), bar in bars.items():
            label, falls = self._value(row, at), bool(self._values[row, at] < 0)
            if self._lying:
                area = label.at(
                    bar.left - gap if falls else bar.right + gap, (bar.top + bar.bottom) / 2, falls
                )
            else:
                y = bar.bottom + 1 if falls else bar.top - 1
                area = label.at((bar.left + bar.right) / 2, y, down=not falls)
            wider = area._replace(left=area.left - gap / 2, right=area.right + gap / 2)
            if not self._plot.holds(area) or any(map(wider.meets, [*bars.values(), *self._written])):
                return
            self._written.append(wider)
            placed.append((label, area))
        for label, area in placed:
            self._canvas.write(label, area)

    def _write_by_line(self, points: np.ndarray) -> None:
        """Each value above or below its point, wherever it is clear of the line."""
        gap = 0.3 * self._canvas.em
        for at, (x, y) in enumerate(points.tolist()):
            label = self._value(0, at)
            for area in (label.at(x, y - gap, down=1), label.at(x, y + gap, down=0)):
                wider = area._replace(left=area.left - gap, right=area.right + gap)
                under = np.interp([area.left, x, area.right], *points.T)
                clear = under.min() > area.bottom or under.max() < area.top
                if clear and self._plot.holds(wider) and not any(map(wider.meets, self._written)):
                    self._canvas.write(label, area)
                    self._written.append(wider)
                    break

    def _rows(self) -> Rows:
        canvas = self._canvas
        least = _DISCERNIBLE * canvas.em / (self._plot.width if self._lying else self._plot.height)
        return [
            [
                Reading(canvas.field("categories", at)),
                *(
                    Reading(
                        canvas.field("values", row, at), self._scale.estimate(value, least, canvas.locale)
                    )
                    for row, value in enumerate(column)
                ),
            ]
            for at, column in enumerate(self._values.T.tolist())
        ]


def _over_numbers(canvas: Canvas, chart: Chart) -> Iterator[list[Reading]]:
    """Curves or points over an axis of numbers. Curves are read at its ticks, and points if few."""
    across = Scale.over(itertools.chain(*(one.xs for one in chart.series)), _steps(canvas, True))
    up = Scale.over(
        itertools.chain(*(one.values for one in chart.series)), _steps(canvas, False), chart.percent
    )
    bottom = _numeric(canvas, across, chart.category_title, "category")
    plot = draw_frame(
        canvas, bottom, _numeric(canvas, up, chart.value_title, "value"), False, canvas.look.grid
    )
    everything = []
    for row, one in enumerate(chart.series):
        xs, ys = np.array(list(map(across.share, one.xs))), np.array(list(map(up.share, one.values)))
        points = np.column_stack([plot.left + xs * plot.width, plot.bottom - ys * plot.height])
        everything += points.tolist()
        if chart.kind == "line":
            canvas.line(points, row)
        marked = points[:: -(-len(points) // _MOST_POINTS)] if chart.kind == "line" else points
        for x, y in marked.tolist() if chart.kind == "scatter" or canvas.look.markers else ():
            canvas.marker(x, y, row)
    least = _DISCERNIBLE * canvas.em

    def height(value: float) -> Reading:
        return Reading("", up.estimate(value, least / plot.height, canvas.locale))

    if chart.kind == "line":
        for at, tick in enumerate(across.ticks):
            cells = [
                height(float(np.interp(tick, one.xs, one.values)))
                if one.xs[0] <= tick <= one.xs[-1]
                else Reading("")
                for one in chart.series
            ]
            if any(cell.estimate for cell in cells):
                yield [Reading(canvas.field("category_ticks", at)), *cells]
    elif len(everything) <= _MOST_POINTS and _are_apart(everything, 2 * least):
        dots = sorted(
            (x, row, y)
            for row, one in enumerate(chart.series)
            for x, y in zip(one.xs, one.values, strict=True)
        )
        for x, own, y in dots:
            cells = [height(y) if row == own else Reading("") for row in range(len(chart.series))]
            yield [Reading("", across.estimate(x, least / plot.width, canvas.locale)), *cells]


def _are_apart(points: list[list[float]], distance: float) -> bool:
    return all(math.dist(one, other) >= distance for one, other in itertools.combinations(points, 2))
