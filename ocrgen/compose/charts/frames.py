"""The frame of a chart with two axes: their titles, tick labels, lines and grid."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.compose.charts.canvas import Area, Canvas, Label
from ocrgen.core import pixels
from ocrgen.core.errors import NoRoom

_GAP, _MARK = 0.45, 0.28  # ems: from the plot to its labels, and of a tick mark
_LEAST_PLOT = 5, 3  # ems
_SLANT = 40  # degrees, of names that do not fit side by side
_SIN, _COS = math.sin(math.radians(_SLANT)), math.cos(math.radians(_SLANT))


class Axis(NamedTuple):
    """Labels, each at a share of the way from the left or from the bottom."""

    ticks: Sequence[tuple[float, Label]]
    title: Label | None
    numeric: bool
    may_skip: bool = False  # its labels are in an order, so some may be left out

    @property
    def pitch(self) -> float:
        return abs(self.ticks[1][0] - self.ticks[0][0]) if self.ticks[1:] else 1


def draw_frame(canvas: Canvas, bottom: Axis, side: Axis, may_slant: bool, grid: bool) -> Area:
    """Draw the axes in the free room, and give the plot's area. Nothing is drawn if they do not fit."""
    free, em, gap = canvas.free, canvas.em, _GAP * canvas.em
    side_title = side.title and side.title.within(0.85 * free.height)
    side_labels = [label.within(0.36 * free.width) for _, label in side.ticks]
    left = free.left + (side_title.height + 0.2 * em if side_title else 0)
    left += max(label.width for label in side_labels) + gap
    right = free.right - (bottom.ticks[-1][1].width / 2 if bottom.numeric else 0) - 1
    left = max(left, free.left + bottom.ticks[0][1].width / 2) if bottom.numeric else left
    ticks, slanted = _fitted(bottom, right - left, em, may_slant)
    if slanted:
        for share, label in ticks:
            reach = _COS * label.width + _SIN * label.height / 2
            left = max(left, (free.left + reach - share * right) / (1 - share))
        depth = max(_SIN * label.width + _COS * label.height for _, label in ticks)
    else:
        depth = max(label.height for _, label in ticks)
    top = free.top + side_labels[-1].height / 2 * side.numeric
    floor = free.bottom - depth - gap - (bottom.title.height + 0.1 * em if bottom.title else 0)
    plot = Area(round(left), round(top), round(right), round(floor))
    if (
        plot.width < _LEAST_PLOT[0] * em
        or plot.height < _LEAST_PLOT[1] * em
        or max(label.height for label in side_labels) > side.pitch * plot.height
        or (slanted and _SIN * bottom.pitch * plot.width < max(label.height for _, label in ticks))
        or (slanted and depth > 0.35 * free.height)
        or (side_title and side_title.width > plot.height + 2 * (top - free.top))
        or (bottom.title and bottom.title.width > plot.width)
    ):
        raise NoRoom
    xs = [plot.left + share * plot.width for share, _ in ticks]
    ys = [plot.bottom - share * plot.height for share, _ in side.ticks]
    _draw_lines(canvas, plot, xs, ys, grid and bottom.numeric, grid and side.numeric, side.numeric)
    for y, label in sorted(zip(ys, side_labels, strict=True), key=lambda pair: pair[0]):
        canvas.write(label, label.at(plot.left - gap, y, 1))
    for x, (_, label) in zip(xs, ticks, strict=True):
        if slanted:
            middle = (
                x - _COS * label.width / 2,
                plot.bottom + gap + (_SIN * label.width + _COS * label.height) / 2,
            )
            canvas.write(label, label.at(*middle), -_SLANT)
        else:
            canvas.write(label, label.at(x, plot.bottom + gap, down=0))
    if side_title:
        canvas.write(side_title, side_title.at(free.left + side_title.height / 2, (top + floor) / 2), -90)
    if bottom.title:
        canvas.write(bottom.title, bottom.title.at((left + right) / 2, free.bottom, down=1))
    return plot


def _fitted(axis: Axis, width: float, em: float, may_slant: bool) -> tuple[list[tuple[float, Label]], bool]:
    """The labels that stand under the plot, and whether they slant."""
    room = axis.pitch * width - 0.35 * em
    ticks = [(share, label if axis.may_skip else label.within(room)) for share, label in axis.ticks]
    widest = max(label.width for _, label in ticks)
    if widest <= room and all(len(label.wrapped.lines) <= 2 for _, label in ticks):
        return ticks, False
    if axis.may_skip and width > 0:
        every = math.ceil((widest + 0.6 * em) / (axis.pitch * width))
        inside = [one for one in ticks if axis.numeric or one[1].width / 2 <= min(one[0], 1 - one[0]) * width]
        if inside[every:]:
            return inside[::every], False
    if not may_slant or axis.numeric:
        raise NoRoom
    return list(axis.ticks), True


def _draw_lines(
    canvas: Canvas,
    plot: Area,
    xs: Sequence[float],
    ys: Sequence[float],
    grid_x: bool,
    grid_y: bool,
    upright: bool,
) -> None:
    look, (left, top, right, bottom) = canvas.look, plot
    faint, mark = pixels.mix(look.ground, look.ink, 0.17), _MARK * canvas.em
    if look.shaded:
        canvas.rectangle(plot, pixels.mix(look.ground, look.ink, 0.08))
        faint = look.ground
    for x in xs if grid_x else ():
        canvas.rule(x, top, x, bottom, faint)
    for y in ys if grid_y else ():
        canvas.rule(left, y, right, y, faint)
    foot, flank = (left, bottom, right, bottom), (left, top, left, bottom)
    spines = {
        "box": [foot, flank, (left, top, right, top), (right, top, right, bottom)],
        "corner": [foot, flank],
        "base": [foot if upright else flank],
        "none": [],
    }[look.spines]
    if look.marks:
        spines += [(x, bottom, x, bottom + mark) for x in xs] + [(left - mark, y, left, y) for y in ys]
    for spine in spines:
        canvas.rule(*spine, pixels.mix(look.ink, look.ground, 0.1 if look.marks else 0.5))
