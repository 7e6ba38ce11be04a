"""A camera in a world of rectangles. Lengths are in metres: x runs right, y up and z along the street."""

import math
from typing import NamedTuple

import numpy as np

from ocrgen.core.geometry import Size

Point = tuple[float, float]
SQUARE = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]


class Viewpoint(NamedTuple):
    """It stands above the origin. Angles are in radians."""

    size: Size
    height: float
    focal: float  # in pixels
    yaw: float  # to the right
    pitch: float  # up
    roll: float

    def homographies(self, rectangles: np.ndarray) -> np.ndarray:
        """From the unit square into the frame, for rectangles given as rows: across, down and corner."""
        (cy, cp, cr), (sy, sp, sr) = (map(f, (self.yaw, self.pitch, self.roll)) for f in (math.cos, math.sin))
        axes = np.array([[cy, 0, -sy], [sp * sy, -cp, sp * cy], [cp * sy, sp, cp * cy]])
        lens = np.array([[cr, -sr, self.size[0] / 2], [sr, cr, self.size[1] / 2], [0, 0, 1]])
        lens[:2, :2] *= self.focal
        from_eye = rectangles - np.array([[0, 0, 0], [0, 0, 0], [0, self.height, 0]])
        return np.asarray(lens @ axes @ from_eye.swapaxes(1, 2))

    def faces(self, x: float, z: float, reach: float) -> bool:
        """Whether anything within `reach` of a point on the ground may be in view."""
        ahead = x * math.sin(self.yaw) + z * math.cos(self.yaw)
        aside = x * math.cos(self.yaw) - z * math.sin(self.yaw)
        half = math.atan(0.56 * self.size[0] / self.focal)
        return abs(aside) * math.cos(half) - ahead * math.sin(half) < reach

    def aimed_at(self, target: np.ndarray, focal: float) -> "Viewpoint":
        x, y, z = target.tolist()
        pitch = math.atan2(y - self.height, math.hypot(x, z))
        return self._replace(focal=focal, yaw=math.atan2(x, z), pitch=pitch)

    def parts_in_view(self, homographies: np.ndarray) -> list[list[Point]]:
        """For each, the polygon of the unit square that lands in the frame. It is empty if none does."""
        width, height = self.size
        sides = np.array([[1, 0, 3], [-1, 0, width + 3], [0, 1, 3], [0, -1, height + 3]]) @ homographies
        inside = sides @ np.array([(*corner, 1) for corner in SQUARE]).T > 0
        parts = []
        for lines, whole, some in zip(
            sides.tolist(), inside.all(2).tolist(), inside.any(2).all(1), strict=True
        ):
            part = SQUARE if some else []
            for line, spared in zip(lines, whole, strict=True):
                part = part if spared else _clipped(part, *line)
            parts.append(part)
        return parts


def _clipped(polygon: list[Point], a: float, b: float, c: float) -> list[Point]:
    """The part of a convex polygon in which `a u + b v + c` is positive."""
    kept = []
    for (u0, v0), (u1, v1) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        first, second = a * u0 + b * v0 + c, a * u1 + b * v1 + c
        if first > 0:
            kept.append((u0, v0))
        if (first > 0) != (second > 0):
            share = first / (first - second)
            kept.append((u0 + share * (u1 - u0), v0 + share * (v1 - v0)))
    return kept
