"""Quads, transforms, and the mapping that moves pixels and polygons together.

Coordinates are continuous, with y down: a pixel's centre is at its index plus a half.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import cv2
import numpy as np

Size = tuple[int, int]  # width, height
Window = tuple[int, int, int, int]  # left, top, right, bottom
Affine = tuple[float, float, float, float, float, float]  # xx, yx, xy, yy, dx, dy, as HarfBuzz has it
Quad = tuple[float, float, float, float, float, float, float, float]  # clockwise from the top left

CURVE_POINTS = 7  # on each long edge of a polygon that may bend
_GRID_STEP = 6  # pixels between the points at which a bent mapping is inverted exactly
_BAND = 10  # steps of that grid to a band, whose map then stays in the processor's cache


def compose(outer: Affine, inner: Affine) -> Affine:
    """The transform that applies `inner`, and then `outer`."""
    a, b, c, d, e, f = outer
    xx, yx, xy, yy, dx, dy = inner
    return (
        a * xx + c * yx,
        b * xx + d * yx,
        a * xy + c * yy,
        b * xy + d * yy,
        a * dx + c * dy + e,
        b * dx + d * dy + f,
    )


def about(change: Affine, x: float, y: float, dx: float = 0, dy: float = 0) -> Affine:
    """`change` applied about the point (x, y), and then a shift."""
    a, b, c, d, _, _ = change
    return a, b, c, d, x + dx - a * x - c * y, y + dy - b * x - d * y


def turn(degrees: float) -> Affine:
    """A rotation about the origin, clockwise when y points down."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return cos, sin, -sin, cos, 0, 0


def move_quad(quad: Quad, by: Affine) -> Quad:
    """The quad with the transform `by` applied to each corner."""
    a, b, c, d, e, f = by
    x0, y0, x1, y1, x2, y2, x3, y3 = quad
    return (
        *(a * x0 + c * y0 + e, b * x0 + d * y0 + f, a * x1 + c * y1 + e, b * x1 + d * y1 + f),
        *(a * x2 + c * y2 + e, b * x2 + d * y2 + f, a * x3 + c * y3 + e, b * x3 + d * y3 + f),
    )


def rectangle(left: float, top: float, right: float, bottom: float) -> Quad:
    """An upright quad, with its corners clockwise from the top left."""
    return left, top, right, top, right, bottom, left, bottom


def bounds(quad: Quad) -> tuple[float, float, float, float]:
    """The quad's left, top, right and bottom."""
    xs, ys = quad[::2], quad[1::2]
    return min(xs), min(ys), max(xs), max(ys)


def enclose(quads: Sequence[Quad]) -> Quad:
    """The upright rectangle round quads that are themselves nearly upright."""
    x0, y0, x1, y1, x2, y2, x3, y3 = zip(*quads, strict=True)
    return rectangle(min(x0 + x3), min(y0 + y1), max(x1 + x2), max(y2 + y3))


def grown(quad: Quad, by: float) -> Quad:
    """A nearly upright quad, `by` larger on every side."""
    x0, y0, x1, y1, x2, y2, x3, y3 = quad
    return x0 - by, y0 - by, x1 + by, y1 - by, x2 + by, y2 + by, x3 - by, y3 + by


def shift(dx: float, dy: float, scale: float = 1) -> np.ndarray:
    """The homography that scales and then shifts."""
    return np.array([[scale, 0, dx], [0, scale, dy], [0, 0, 1.0]])


def window_round(points: np.ndarray, margin: float, size: Size) -> Window | None:
    """The pixels within `margin` of the points' bounds and inside an image of `size`, if any."""
    flat = points.reshape(-1, 2)
    (left, top), (right, bottom) = flat.min(0).tolist(), flat.max(0).tolist()
    left, top = max(0, math.floor(left - margin)), max(0, math.floor(top - margin))
    right, bottom = min(size[0], math.ceil(right + margin)), min(size[1], math.ceil(bottom + margin))
    return (left, top, right, bottom) if right > left and bottom > top else None


def around(window: Window, hole: Window | None) -> list[Window]:
    """The window less the hole, as up to four strips."""
    left, top, right, bottom = window
    x0, y0, x1, y1 = hole or (0, 0, 0, 0)
    x0, y0, x1, y1 = max(x0, left), max(y0, top), min(x1, right), min(y1, bottom)
    if x0 >= x1 or y0 >= y1:
        return [window]
    strips = (left, top, right, y0), (left, y0, x0, y1), (x1, y0, right, y1), (left, y1, right, bottom)
    return [strip for strip in strips if strip[0] < strip[2] and strip[1] < strip[3]]


def for_both_axes(weights: np.ndarray) -> np.ndarray:
    """Weights from points to points, for rows that hold x and y in turn.

    Multiply a stack of single rows by it: one large product would set BLAS's threads spinning on every core.
    """
    return np.kron(weights, np.eye(2, dtype=weights.dtype))


@functools.cache
def _subdivision(points: int) -> np.ndarray:
    t, zero = np.linspace(0, 1, points), np.zeros(points)
    return for_both_axes(np.hstack([[1 - t, t, zero, zero], [zero, zero, 1 - t, t]]))


def polygons(quads: Sequence[Quad], points: int = 2) -> np.ndarray:
    """Quads as one array (n, 2 × points, 2): along the top edge, and back along the bottom."""
    corners = np.fromiter(itertools.chain.from_iterable(quads), float, 8 * len(quads)).reshape(-1, 1, 8)
    return (corners if points == 2 else corners @ _subdivision(points)).reshape(-1, 2 * points, 2)


class Curve(NamedTuple):
    """Bends a straight line onto the circle that touches it at (x, y). Lengths along that line are kept."""

    x: float
    y: float
    radius: float  # above 0 the line arches up
    heading: float = 0  # the line's direction, in radians clockwise

    def moved(self, by: Affine) -> "Curve":
        """After a transform that keeps circles round."""
        a, b, c, d, e, f = by
        x, y = a * self.x + c * self.y + e, b * self.x + d * self.y + f
        return Curve(x, y, self.radius * math.hypot(a, b), self.heading + math.atan2(b, a))

    def forward(self, points: np.ndarray) -> np.ndarray:
        along, reach = self._from_centre(points)
        return self._placed(reach * np.sin(along / self.radius), reach * np.cos(along / self.radius))

    def backward(self, points: np.ndarray) -> np.ndarray:
        (along, up), sign = self._from_centre(points), math.copysign(1, self.radius)
        return self._placed(self.radius * np.arctan2(sign * along, sign * up), sign * np.hypot(along, up))

    def _from_centre(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        x, y = points[..., 0] - self.x, points[..., 1] - self.y
        return cos * x + sin * y, self.radius + sin * x - cos * y

    def _placed(self, along: np.ndarray, up: np.ndarray) -> np.ndarray:
        cos, sin, down = math.cos(self.heading), math.sin(self.heading), self.radius - up
        return np.stack([self.x + cos * along - sin * down, self.y + sin * along + cos * down], -1)


class Bend(Protocol):
    """A smooth change of a surface's shape, within its own plane. Points are (..., 2) in its pixels."""

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray: ...

    def backward(self, points: np.ndarray, size: Size) -> np.ndarray: ...


@dataclass(frozen=True, eq=False)
class Mapping:
    """From a canvas of `size` through its bends, and then through a homography."""

    size: Size
    matrix: np.ndarray
    bends: Sequence[Bend] = ()

    def then(self, matrix: np.ndarray) -> "Mapping":
        return Mapping(self.size, matrix @ self.matrix, self.bends)

    def points(self, points: np.ndarray) -> np.ndarray:
        if not points.size:
            return points
        for bend in self.bends:
            points = bend.forward(points, self.size)
        return cv2.perspectiveTransform(points.reshape(1, -1, 2), self.matrix).reshape(points.shape)

    def pixels(
        self,
        canvas: np.ndarray,
        window: Window,
        border: int = cv2.BORDER_REPLICATE,
        out: np.ndarray | None = None,
    ) -> np.ndarray:
        """The canvas as it lands in a window of the target. By default its edge pixels run on beyond it."""
        left, top, right, bottom = window
        size = right - left, bottom - top
        if self.bends:
            out = np.empty((size[1], size[0], *canvas.shape[2:]), canvas.dtype) if out is None else out
            for row, sources in self._sources(window):
                cv2.remap(canvas, sources, None, cv2.INTER_LINEAR, out[row : row + len(sources)], border)
            return out
        (a, b, c), (d, e, f), (g, h, i) = self.matrix.tolist()
        if (a, b, d, e, g, h, i) == (1, 0, 0, 1, 0, 0, 1) and c.is_integer() and f.is_integer():
            x, y = left - int(c), top - int(f)
            if x >= 0 and y >= 0 and x + size[0] <= canvas.shape[1] and y + size[1] <= canvas.shape[0]:
                part = canvas[y : y + size[1], x : x + size[0]]
                if out is None:
                    return part
                out[:] = part
                return out
        # OpenCV puts a pixel's centre at its index.
        c, f, i = c + (a + b) / 2, f + (d + e) / 2, i + (g + h) / 2
        u, v = left + 0.5, top + 0.5
        matrix = np.array([[a - u * g, b - u * h, c - u * i], [d - v * g, e - v * h, f - v * i], [g, h, i]])
        if (g, h, i) == (0, 0, 1):
            return cv2.warpAffine(canvas, matrix[:2], size, out, borderMode=border)
        return cv2.warpPerspective(canvas, matrix, size, out, borderMode=border)

    def _sources(self, window: Window) -> Iterator[tuple[int, np.ndarray]]:
        """Where each pixel comes from, in bands of rows: exact on a grid, and interpolated between."""
        left, top, right, bottom = window
        width, height = right - left, bottom - top
        step = _GRID_STEP * (1 + min(width, height) // 400)
        columns, rows = width // step + 3, height // step + 3
        grid = np.empty((rows, columns, 2), np.float32)
        grid[..., 0] = left + (np.arange(columns) - 0.5) * step
        grid[..., 1] = top + (np.arange(rows)[:, None] - 0.5) * step
        points = cv2.perspectiveTransform(grid, np.linalg.inv(self.matrix))
        for bend in reversed(self.bends):
            points = bend.backward(points, self.size)
        points = (points - 0.5).astype(np.float32)
        for row in range(0, height, _BAND * step):
            dense = cv2.resize(points[row // step :][: _BAND + 2], None, fx=step, fy=step)
            yield row, dense[step : step + min(_BAND * step, height - row), step : step + width]
