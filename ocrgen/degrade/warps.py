"""Surfaces that are not flat, and lines that are not straight."""

import functools
import math
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core import pixels
from ocrgen.core.geometry import Curve, Size
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Range, span
from ocrgen.degrade.base import DegradationSettings, Sheet, Spot, Warp, between, ends, spot

_SHADING_CELL = 3  # pixels to a sample of shading


def _moved(points: np.ndarray, axis: int, by: np.ndarray) -> np.ndarray:
    moved = points.copy()
    moved[..., axis] += by
    return moved


def _shade_along(sheet: Sheet, axis: int, gain: np.ndarray) -> None:
    sheet.shading.append(pixels.to_bytes(gain[:, None] if axis else gain[None], sheet.size))


class CurlSettings(DegradationSettings):
    lift: Annotated[Range, *ends(0, 0.1)] = Field(
        (0.012, 0.04), description="Weak, strong: its height, as a share of the shorter side."
    )
    radians: Annotated[Range, *span(0, 12)] = Field(
        (2.5, 6), description="How much of a sine wave spans the sheet."
    )


@dataclass(frozen=True)
class Curl(Warp):
    """A page that lifts towards one edge, or a receipt that remembers its roll."""

    chance = 0.45
    needs = ("loose",)
    settings = CurlSettings.model_construct()
    lift: float
    waves: float
    phase: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(
            rng.sign() * between(*cls.settings.lift, strength),
            rng.uniform(*cls.settings.radians),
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
class _Creased(Warp):
    """Paper that bends along straight creases."""

    creases: tuple[_Crease, ...]

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray:
        x, y = points[..., 0], points[..., 1]
        height = sum(crease.depth * np.abs(crease.distance(x, y, size)) for crease in self.creases)
        return points + np.multiply.outer(height, np.array([0.75, 0.65], points.dtype))


class FoldSettings(DegradationSettings):
    slope: Annotated[Range, *ends(0, 0.06)] = Field(
        (0.004, 0.022), description="Weak, strong: the slope on each side of a crease."
    )
    lengthwise: float = Field(
        0.45, ge=0, le=1, description="The share that is also folded from top to bottom."
    )


@dataclass(frozen=True)
class Fold(_Creased):
    """Paper that was folded and opened again."""

    chance = 0.22
    needs = ("paper",)
    settings = FoldSettings.model_construct()

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        depth = rng.sign() * between(*cls.settings.slope, strength)
        across = rng.pick(((0.5,), (0.5,), (0.33, 0.67), (0.25, 0.5, 0.75)))
        creases = [
            _Crease(0.5, y + rng.around(0.04), rng.around(0.03), depth * (-1) ** n)
            for n, y in enumerate(across)
        ]
        if rng.happens(cls.settings.lengthwise):
            creases.append(_Crease(0.5 + rng.around(0.04), 0.5, math.pi / 2 + rng.around(0.02), depth))
        return cls(tuple(creases))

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


class CrumpleSettings(DegradationSettings):
    slope: Annotated[Range, *ends(0, 0.06)] = Field(
        (0.004, 0.018), description="Weak, strong: the slope on each side of a crease."
    )
    shading: Annotated[Range, *ends(0, 1)] = Field(
        (0.06, 0.26), description="Weak, strong: the share of light that the darkest facets lose."
    )


@dataclass(frozen=True)
class Crumple(_Creased):
    """Paper that was crumpled and smoothed again."""

    chance = 0.1
    needs = ("paper",)
    settings = CrumpleSettings.model_construct()
    relief: float
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        depth = between(*cls.settings.slope, strength)
        creases = tuple(_Crease(*spot(rng), rng.uniform(0, math.pi), depth * (-1) ** n) for n in range(6))
        return cls(creases, between(*cls.settings.shading, strength), spot(rng))

    def apply(self, sheet: Sheet) -> None:
        patch = pixels.tile(
            _facets(), *self.where, (min(512, sheet.size[0] // 3 + 1), min(512, sheet.size[1] // 2 + 1))
        )
        sheet.shading.append(
            cv2.resize(pixels.levels(patch, self.relief, 255 * (1 - self.relief)), sheet.size)
        )


class CylinderSettings(DegradationSettings):
    half_radians: Annotated[Range, *ends(0.05, 1.5)] = Field(
        (0.75, 1.25), description="Weak, strong: the angle from the label's middle to its edge."
    )
    sag: Annotated[Range, *span(-1, 1)] = Field(
        (-0.12, 0.3), description="How far its middle dips, in radii; above 0, it is seen from above."
    )


@dataclass(frozen=True)
class Cylinder(Warp):
    """A label round a bottle or a tin."""

    chance = 1.0
    needs = ("round",)
    settings = CylinderSettings.model_construct()
    half_angle: float
    sag: float  # above 0, the camera looks down on it
    highlight: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(
            between(*cls.settings.half_radians, strength), rng.uniform(*cls.settings.sag), rng.around(0.7)
        )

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


class ArcSettings(DegradationSettings):
    radians: Annotated[Range, *ends(0.01, 3.2)] = Field(
        (0.4, 2), description="Weak, strong: the angle that the whole line turns through."
    )
    upward: float = Field(0.7, ge=0, le=1, description="The share that arches up.")


@dataclass(frozen=True)
class Arc(Warp):
    """Text along part of a circle."""

    chance = 0.06
    needs = ("crop",)
    settings = ArcSettings.model_construct()
    angle: float  # that the whole line turns through; above 0 it arches up

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(*cls.settings.radians, strength) * (1 if rng.happens(cls.settings.upward) else -1))

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray:
        return self._curve(size).forward(points)

    def backward(self, points: np.ndarray, size: Size) -> np.ndarray:
        return self._curve(size).backward(points)

    def _curve(self, size: Size) -> Curve:
        radius = math.copysign(max(size[0] / abs(self.angle), 1.3 * size[1]), self.angle)
        return Curve(size[0] / 2, size[1] / 2, radius)


class WaveSettings(DegradationSettings):
    slope: Annotated[Range, *ends(0, 1)] = Field(
        (0.1, 0.35), description="Weak, strong: the steepest slope of the baseline."
    )


@dataclass(frozen=True)
class Wave(Warp):
    """Text along a sine wave."""

    chance = 0.03
    needs = ("crop",)
    settings = WaveSettings.model_construct()
    slope: float
    phase: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(*cls.settings.slope, strength), rng.uniform(0, math.tau))

    def forward(self, points: np.ndarray, size: Size) -> np.ndarray:
        return _moved(points, 1, self._rise(points, size))

    def backward(self, points: np.ndarray, size: Size) -> np.ndarray:
        return _moved(points, 1, -self._rise(points, size))

    def _rise(self, points: np.ndarray, size: Size) -> np.ndarray:
        reach = max(size) / 6
        return self.slope * min(reach, size[1] / 2) * np.sin(points[..., 0] / reach + self.phase)
