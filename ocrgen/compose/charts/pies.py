"""Pie and ring charts."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from ocrgen.compose.charts.canvas import Area, Canvas, Label, Rows
from ocrgen.compose.charts.scales import number
from ocrgen.core.errors import NoRoom
from ocrgen.scene.model import Reading
from ocrgen.text.content import Chart

_LEAST_RADIUS = 2.4  # ems
_GAP = 0.4  # ems, from the rim to a label


def draw_pie(canvas: Canvas, chart: Chart) -> Rows:
    """Draw the first series, and give its table. A pie has no scale, so only printed values are in it."""
    sizes = np.abs(chart.series[0].values)
    if not sizes.sum():
        raise NoRoom
    canvas.title(chart)
    ends = np.concatenate([[0], sizes.cumsum()]) / sizes.sum() * math.tau - math.tau / 4
    wedges = list(itertools.pairwise(ends.tolist()))
    names = [canvas.label(name, "categories", at) for at, name in enumerate(chart.categories)]
    values = [
        canvas.label(number(value, chart.decimals, chart.percent), "values", 0, at)
        for at, value in enumerate(chart.series[0].values)
    ]
    rim = _Rim(canvas, wedges, names)
    named = canvas.look.markers and rim.radius >= max(
        1.5 * _LEAST_RADIUS * canvas.em, 0.3 * canvas.free.height
    )
    inner = [rim.inside(label, wedge) for label, wedge in zip(values, wedges, strict=True)]
    if named and all(inner) and all(outer := rim.outside(names)):
        around = names
    else:
        canvas.legend(names, "pie", side=canvas.free.width > 1.3 * canvas.free.height)
        rim = _Rim(canvas, wedges, [])
        inner = [rim.inside(label, wedge) for label, wedge in zip(values, wedges, strict=True)]
        around, outer = [], []
        if not all(inner):
            rim = _Rim(canvas, wedges, values)
            around, outer, inner = values, rim.outside(values), [None] * len(values)
    if rim.radius < _LEAST_RADIUS * canvas.em:
        raise NoRoom
    rim.draw()
    for label, area in zip(around, outer, strict=True):
        if area:
            canvas.write(label, area)
    for at, (label, area) in enumerate(zip(values, inner, strict=True)):
        if area:
            canvas.write(label, area, on=canvas.look.colour(at))
    rows = [[Reading(name.field), Reading(value.field)] for name, value in zip(names, values, strict=True)]
    return [[Reading(""), Reading("")], *rows]


class _Rim:
    """The largest pie in the free room that leaves space for these labels round it."""

    def __init__(
        self, canvas: Canvas, wedges: Sequence[tuple[float, float]], labels: Sequence[Label]
    ) -> None:
        self._canvas, self._wedges, free = canvas, wedges, canvas.free
        self._x, self._y = (free.left + free.right) / 2, (free.top + free.bottom) / 2
        gap = (_GAP + 0.05) * canvas.em
        across = max((label.width + gap for label in labels), default=0)
        down = max((label.height + gap for label in labels), default=0)
        self.radius = min(free.width / 2 - across, free.height / 2 - down)

    def draw(self) -> None:
        canvas, look, centre = self._canvas, self._canvas.look, (self._x, self._y)
        for at, (start, stop) in enumerate(self._wedges):
            angles = np.linspace(start, stop, 3 + int(12 * (stop - start)))
            arc = self.radius * np.column_stack([np.cos(angles), np.sin(angles)])
            outline = np.vstack([arc, look.hole * arc[::-1] if look.hole else [[0, 0]]]) + centre
            canvas.draw(outline, look.colour(at))
            canvas.draw(outline, look.ink if look.outlined else look.ground, look.hairline)

    def inside(self, label: Label, wedge: tuple[float, float]) -> Area | None:
        """The label's place on its wedge, if it is wholly on it."""
        hole, (start, stop) = self._canvas.look.hole, wedge
        reach, middle = self.radius * ((1 + hole) / 2 if hole else 0.66), (start + stop) / 2
        area = label.at(self._x + reach * math.cos(middle), self._y + reach * math.sin(middle))
        for x, y in itertools.product(area[::2], area[1::2]):
            on_ring = hole * self.radius < math.hypot(x - self._x, y - self._y) < self.radius
            if not on_ring or (math.atan2(y - self._y, x - self._x) - start) % math.tau > stop - start:
                return None
        return area

    def outside(self, labels: Sequence[Label]) -> list[Area | None]:
        """Each label's place beyond its wedge; None where it would touch an earlier one."""
        areas: list[Area | None] = []
        gap = _GAP * self._canvas.em
        for label, (start, stop) in zip(labels, self._wedges, strict=True):
            cos, sin = math.cos((start + stop) / 2), math.sin((start + stop) / 2)
            x, y = self._x + (self.radius + gap) * cos, self._y + (self.radius + gap) * sin
            # Its corner or edge that is nearest to the pie lies on that point.
            area = label.at(x, y, *(min(max(0.5 - 4 * side, 0), 1) for side in (cos, sin)))
            wider = area._replace(left=area.left - gap, right=area.right + gap)
            areas.append(None if any(wider.meets(other) for other in areas if other) else area)
        return areas
