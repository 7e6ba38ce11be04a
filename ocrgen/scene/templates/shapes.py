"""Pictograms and the outlines of objects, as polygons."""

import math
from collections.abc import Callable

import numpy as np

from ocrgen.core.seeds import Chance


def box(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)


def arc(start: float, stop: float, points: int) -> np.ndarray:
    """Points on the unit circle, between two angles in turns."""
    angles = np.linspace(start, stop, points) * math.tau
    return np.column_stack([np.cos(angles), np.sin(angles)])


_CORNERS = [arc(quarter / 4, (quarter + 1) / 4, 7) for quarter in (2, 3, 0, 1)]
_DISC = arc(0, 1, 49)[:-1] / 2 + 0.5


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> np.ndarray:
    radius = min(radius, (right - left) / 2, (bottom - top) / 2)
    if radius < 1:
        return box(left, top, right, bottom)
    centres = box(left + radius, top + radius, right - radius, bottom - radius)
    return np.concatenate(
        [centre + radius * corner for centre, corner in zip(centres, _CORNERS, strict=True)]
    )


def _points(*coordinates: float) -> np.ndarray:
    return np.reshape(coordinates, (-1, 2))


def _star(points: int, inner: float) -> np.ndarray:
    return arc(-0.25, 0.75, 2 * points + 1)[:-1] * np.tile([[0.5], [inner / 2]], (points, 1)) + 0.5


def _hollow(polygon: np.ndarray, inner: float, centre: tuple[float, float] = (0.5, 0.5)) -> np.ndarray:
    closed = np.vstack([polygon, polygon[:1]])
    return np.vstack([closed, ((closed - centre) * inner + centre)[::-1]])


def _wave(y: float) -> np.ndarray:
    x = np.linspace(0, 1, 24)
    edge = np.column_stack([x, y + 0.04 * np.sin(x * 4 * math.pi)])
    return np.vstack([edge, edge[::-1] + np.array([0, 0.02])])


_RIGHT = _points(
    0.04, 0.41, 0.58, 0.41, 0.38, 0.16, 0.62, 0.16, 0.96, 0.5, 0.62, 0.84, 0.38, 0.84, 0.58, 0.59, 0.04, 0.59
)
_TRIANGLE = _points(0.5, 0.04, 1, 0.92, 0, 0.92)
_BOLT = _points(0.54, 0.3, 0.41, 0.6, 0.5, 0.58, 0.46, 0.8, 0.6, 0.5, 0.51, 0.53)

# Each lies in the unit square.
SHAPES: dict[str, list[np.ndarray]] = {
    "right": [_RIGHT],
    "left": [1 - _RIGHT],
    "down": [_RIGHT[:, ::-1]],
    "up": [1 - _RIGHT[:, ::-1]],
    "disc": [_DISC],
    "dot": [_DISC * 0.3 + 0.35],
    "ring": [_hollow(_DISC, 0.92)],
    "square": [box(0, 0, 1, 1)],
    "diamond": [_points(0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5)],
    "star": [_star(5, 0.42)],
    "burst": [_star(16, 0.8)],
    "cross": [box(0.34, 0, 0.66, 1), box(0, 0.34, 1, 0.66)],
    "hazard": [_hollow(_TRIANGLE, 0.78, (0.5, 0.63)), _BOLT],
    "forbidden": [_hollow(_DISC, 0.8), _points(0.14, 0.21, 0.21, 0.14, 0.86, 0.79, 0.79, 0.86)],
    "person": [
        _DISC * 0.2 + (0.4, 0),
        box(0.33, 0.24, 0.67, 0.6),
        box(0.38, 0.6, 0.48, 1),
        box(0.52, 0.6, 0.62, 1),
    ],
    "waves": [_wave(y) for y in (0.2, 0.35, 0.5, 0.65, 0.8)],
}


def _torn(width: float, height: float, chance: Chance) -> np.ndarray:
    x = np.linspace(0, width, int(width / 5))
    teeth = 2.5 * (np.arange(len(x)) % 2)
    top, bottom = (teeth + x / width * chance.uniform(0, 5) for _ in range(2))
    return np.vstack([np.column_stack([x, top]), np.column_stack([x, height - bottom])[::-1]])


def _cut_corners(width: float, height: float, chance: Chance) -> np.ndarray:
    cut = min(width, height) * chance.uniform(0.06, 0.12)
    w, h = width, height
    return _points(cut, 0, w - cut, 0, w, cut, w, h - cut, w - cut, h, cut, h, 0, h - cut, 0, cut)


OUTLINES: dict[str, Callable[[float, float, Chance], np.ndarray | None]] = {
    "rectangle": lambda *_: None,
    "rounded": lambda w, h, chance: rounded(0, 0, w, h, min(w, h) * chance.uniform(0.02, 0.1)),
    "ellipse": lambda w, h, _: _DISC * (w, h),
    "bevelled": _cut_corners,
    "torn": _torn,
}
