"""Where the camera stands."""

import math
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from ocrgen.core.seeds import Rng
from ocrgen.degrade.base import View, between

_DISTANCE = 1.5  # from the camera to its subject, in the subject's extents


@dataclass(frozen=True)
class Perspective(View):
    chance = 0.75
    needs = ("photo", "crop")
    yaw: float
    pitch: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        tilt, way = math.radians(between(2, 42, strength)), rng.uniform(0, math.tau)
        return cls(tilt * math.cos(way), 0.8 * tilt * math.sin(way))

    def matrix(self, extent: float) -> np.ndarray:
        cos_yaw, sin_yaw, cos_pitch, sin_pitch = (
            f(a) for a in (self.yaw, self.pitch) for f in (math.cos, math.sin)
        )
        depth = _DISTANCE * extent
        return np.array(
            [
                [cos_yaw, 0, 0],
                [sin_pitch * sin_yaw, cos_pitch, 0],
                [-cos_pitch * sin_yaw / depth, sin_pitch / depth, 1],
            ]
        )


@dataclass(frozen=True)
class Shear(View):
    """Far text, seen from the side and below: its letters stay upright while its line climbs."""

    chance = 0.55
    needs = ("distant",)
    climb: float
    squeeze: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(rng.around(between(0.15, 0.45, strength)), 1 - 0.3 * rng.random())

    def matrix(self, extent: float) -> np.ndarray:
        return np.array([[self.squeeze, 0, 0], [self.climb * self.squeeze, 1, 0], [0, 0, 1]])


@dataclass(frozen=True)
class Rotation(View):
    chance = 0.7
    needs: ClassVar[tuple[str, ...]] = ("photo", "crop")
    degrees: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(rng.sign() * between(0.3, 18, strength**2))

    def matrix(self, extent: float) -> np.ndarray:
        cos, sin = (round(f(math.radians(self.degrees)), 12) for f in (math.cos, math.sin))
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


class Skew(Rotation):
    """A sheet that was fed in crooked."""

    chance = 0.8
    needs = ("scan",)

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(rng.sign() * between(0.1, 3, strength**2))


class QuarterTurn(Rotation):
    chance = 0.03
    needs = ("photo", "scan")

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(rng.pick((90, 180, 270)))


@dataclass(frozen=True)
class Mirror(View):
    chance = 0.01
    needs = ("photo",)

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls()

    def matrix(self, extent: float) -> np.ndarray:
        return np.diag([-1.0, 1, 1])
