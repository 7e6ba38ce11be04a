"""Surfaces that are not flat, and lines that are not straight."""

import functools
import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Size
from ocrgen.core.seeds import Rng
from ocrgen.degrade.base import Sheet, Spot, Warp, between, spot

_SHADING_CELL = 3  # pixels to a sample of shading


def _moved(points: np.ndarray, axis: int, by: np.ndarray) -> np.ndarray:
    moved = points.copy()
    moved[..., axis] += by
    return moved


def _shade_along(sheet: Sheet, axis: int, gain: np.ndarray) -> None:
    sheet.shading.append(pixels.to_bytes(gain[:, None] if axis else gain[None], sheet.size))


@dataclass(frozen=True)
class Curl(Warp):
    """A page that lifts towards one edge, or a receipt that remembers its roll."""

    chance = 0.45
    needs = ("loose",)
    lift: float
    waves: float
    phase: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(
            rng.sign() * between(0.012, 0.04, strength),
            rng.uniform(2.5, 6),
            rng.uniform(0, math.tau),
        )

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray:
        axis = self._axis(size)
        along, across = points[..., axis] / size[axis], points[..., 1 - axis] / size[1 - axis]
        height = self.lift * min(size) * np.sin(self.waves * along + self.phase)
        return _moved(points, 1 - axis, height * (0.4 + 1.4 * (across.clip(0, 1) - 0.5)))

    def apply(self, sheet: Sheet) -> None:
        slope = np.cos(self.waves * np.linspace(0, 1, 64) + self.phase) * math.copysign(1, self.lift)
        _shade_along(sheet, self._axis(sheet.size), 1 - 2.6 * abs(self.lift) * (1 + slope))

    def _axis(self, size: Size) -> int:
        return int(size[1] > 1.6 * size[0])


class _Crease(NamedTuple):
    x: float  # a point on it, from 0 to 1
    y: float
    angle: float
    depth: float  # the change of slope across it

    def distance(self, x: np.ndarray, y: np.ndarray, size: Size) -> np.ndarray:
        return (x - self.x * size[0]) * math.sin(self.angle) - (y - self.y * size[1]) * math.cos(self.angle)


@dataclass(frozen=True)
class Fold(Warp):
    chance = 0.22
    needs = ("paper",)
    creases: tuple[_Crease, ...]

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        depth = rng.sign() * between(0.004, 0.022, strength)
        across = rng.pick(((0.5,), (0.5,), (0.33, 0.67), (0.25, 0.5, 0.75)))
        creases = [
            _Crease(0.5, y + rng.around(0.04), rng.around(0.03), depth * (-1) ** n)
            for n, y in enumerate(across)
        ]
        if rng.happens(0.45):
            creases.append(_Crease(0.5 + rng.around(0.04), 0.5, math.pi / 2 + rng.around(0.02), depth))
        return cls(tuple(creases))

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray:
        x, y = points[..., 0], points[..., 1]
        height = sum(crease.depth * np.abs(crease.distance(x, y, size)) for crease in self.creases)
        return points + np.multiply.outer(height, np.array([0.75, 0.65], points.dtype))

    def apply(self, sheet: Sheet) -> None:
        x, y = (np.arange(0, side, _SHADING_CELL, dtype=np.float32) for side in sheet.size)
        gain = np.ones((len(y), len(x)), np.float32)
        for crease in self.creases:
            # Each side is brightest or darkest beside the crease, and flattens out away from it.
            distance = crease.distance(x[None], y[:, None], sheet.size)
            gain += (np.sign(distance) * 3 * crease.depth - abs(crease.depth)) / (1 + np.abs(distance) / 70)
        sheet.shading.append(pixels.to_bytes(gain * 0.95, sheet.size))


@functools.cache
def _facets() -> np.ndarray:
    """Light on crumpled paper: flat faces of three sizes that meet at sharp edges."""
    generator, side = np.random.default_rng(0), 512
    shade = np.zeros((side, side), np.float32)
    for count, weight in ((50, 1), (260, 0.7), (1100, 0.45)):
        seeds = np.ones((side, side), np.uint8)
        seeds[tuple(generator.integers(side, size=(2, count)))] = 0
        height = cv2.distanceTransform(seeds, cv2.DIST_L2, cv2.DIST_MASK_5)
        shade += weight * cv2.GaussianBlur(
            cv2.Sobel(height, cv2.CV_32F, 1, 0) + cv2.Sobel(height, cv2.CV_32F, 0, 1), (3, 3), 0
        )
    return pixels.to_bytes(0.5 + shade / (5 * shade.std()))


@dataclass(frozen=True)
class Crumple(Fold):
    chance = 0.1
    relief: float = 0
    where: Spot = (0, 0)

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        depth = between(0.004, 0.018, strength)
        creases = tuple(_Crease(*spot(rng), rng.uniform(0, math.pi), depth * (-1) ** n) for n in range(6))
        return cls(creases, between(0.06, 0.26, strength), spot(rng))

    def apply(self, sheet: Sheet) -> None:
        patch = pixels.tile(
            _facets(), *self.where, (min(512, sheet.size[0] // 3 + 1), min(512, sheet.size[1] // 2 + 1))
        )
        sheet.shading.append(
            cv2.resize(pixels.levels(patch, self.relief, 255 * (1 - self.relief)), sheet.size)
        )


@dataclass(frozen=True)
class Cylinder(Warp):
    """A label round a bottle or a tin."""

    chance = 1.0
    needs = ("round",)
    half_angle: float
    sag: float  # above 0, the camera looks down on it
    highlight: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(0.75, 1.25, strength), rng.uniform(-0.12, 0.3), rng.around(0.7))

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray:
        radius = size[0] / 2 / self.half_angle
        angle = (points[..., 0] - size[0] / 2) / radius
        return np.stack(
            [size[0] / 2 + radius * np.sin(angle), points[..., 1] + self._drop(angle, radius)], -1
        )

    def backward(self, points: np.ndarray, size: Size) -> np.ndarray:
        radius = size[0] / 2 / self.half_angle
        angle = np.arcsin(((points[..., 0] - size[0] / 2) / radius).clip(-1, 1))
        return np.stack([size[0] / 2 + radius * angle, points[..., 1] - self._drop(angle, radius)], -1)

    def apply(self, sheet: Sheet) -> None:
        angle = np.linspace(-self.half_angle, self.half_angle, 96) - 0.4 * self.highlight
        _shade_along(
            sheet,
            0,
            0.42 + 0.5 * np.cos(angle) + 0.08 * np.exp(-(((angle - self.highlight / 2) / 0.08) ** 2)),
        )

    def _drop(self, angle: np.ndarray, radius: float) -> np.ndarray:
        return self.sag * radius * (np.cos(angle) - 0.8)


@dataclass(frozen=True)
class Arc(Warp):
    chance = 0.06
    needs = ("crop",)
    angle: float  # that the whole line turns through; above 0 it arches up

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(0.4, 2, strength) * (1 if rng.happens(0.7) else -1))

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray:
        radius = self._radius(size)
        angle, reach = (points[..., 0] - size[0] / 2) / radius, radius + size[1] / 2 - points[..., 1]
        return np.stack([reach * np.sin(angle), radius - reach * np.cos(angle)], -1) + np.divide(size, 2)

    def backward(self, points: np.ndarray, size: Size) -> np.ndarray:
        radius = self._radius(size)
        sign = math.copysign(1, radius)
        x, y = sign * (points[..., 0] - size[0] / 2), sign * (radius + size[1] / 2 - points[..., 1])
        return np.stack([radius * np.arctan2(x, y), radius - sign * np.hypot(x, y)], -1) + np.divide(size, 2)

    def _radius(self, size: Size) -> float:
        return math.copysign(max(size[0] / abs(self.angle), 1.3 * size[1]), self.angle)


@dataclass(frozen=True)
class Wave(Warp):
    chance = 0.03
    needs = ("crop",)
    slope: float
    phase: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(0.1, 0.35, strength), rng.uniform(0, math.tau))

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray:
        return _moved(points, 1, self._rise(points, size))

    def backward(self, points: np.ndarray, size: Size) -> np.ndarray:
        return _moved(points, 1, -self._rise(points, size))

    def _rise(self, points: np.ndarray, size: Size) -> np.ndarray:
        reach = max(size) / 6
        return self.slope * min(reach, size[1] / 2) * np.sin(points[..., 0] / reach + self.phase)
