"""Where the camera stands."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import Field

from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Range
from ocrgen.degrade.base import DegradationSettings, View, between, ends

_DISTANCE = 1.5  # from the camera to its subject, in the subject's extents


class PerspectiveSettings(DegradationSettings):
    degrees: Annotated[Range, *ends(0, 70)] = Field((2, 42), description="Weak, strong: the camera's tilt.")
    vertical: float = Field(0.8, ge=0, le=1, description="The factor on tilt up and down.")


@dataclass(frozen=True)
class Perspective(View):
    """A camera that looks at the surface from one side."""

    chance = 0.75
    needs = ("photo", "crop")
    settings = PerspectiveSettings.model_construct()
    yaw: float
    pitch: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        tilt, way = math.radians(between(*cls.settings.degrees, strength)), rng.uniform(0, math.tau)
        return cls(tilt * math.cos(way), cls.settings.vertical * tilt * math.sin(way))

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


class ShearSettings(DegradationSettings):
    slope: Annotated[Range, *ends(0, 2)] = Field(
        (0.15, 0.45), description="Weak, strong: the most that the line climbs for each pixel along it."
    )
    narrowing: float = Field(0.3, ge=0, le=0.8, description="The largest share of its width that is lost.")


@dataclass(frozen=True)
class Shear(View):
    """Far text, seen from the side and below: its letters stay upright while its line climbs."""

    chance = 0.55
    needs = ("distant",)
    settings = ShearSettings.model_construct()
    climb: float
    squeeze: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(
            rng.around(between(*cls.settings.slope, strength)), 1 - cls.settings.narrowing * rng.random()
        )

    def matrix(self, extent: float) -> np.ndarray:
        return np.array([[self.squeeze, 0, 0], [self.climb * self.squeeze, 1, 0], [0, 0, 1]])


class RotationSettings(DegradationSettings):
    degrees: Annotated[Range, *ends(0, 180)] = Field(
        (0.3, 18), description="Weak, strong: the angle, either way."
    )


@dataclass(frozen=True)
class Rotation(View):
    """A camera that is not level."""

    chance = 0.7
    needs: ClassVar[tuple[str, ...]] = ("photo", "crop")
    settings = RotationSettings.model_construct()
    degrees: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(rng.sign() * between(*cls.settings.degrees, strength**2))

    def matrix(self, extent: float) -> np.ndarray:
        cos, sin = (round(f(math.radians(self.degrees)), 12) for f in (math.cos, math.sin))
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


class SkewSettings(RotationSettings):
    degrees: Annotated[Range, *ends(0, 180)] = Field(
        (0.1, 3), description="Weak, strong: the angle, either way."
    )


class Skew(Rotation):
    """A sheet that was fed in crooked."""

    chance = 0.8
    needs = ("scan",)
    settings = SkewSettings.model_construct()

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(rng.sign() * between(*cls.settings.degrees, strength**2))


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
