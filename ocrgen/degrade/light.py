"""The light in which the picture is taken."""

import math
from dataclasses import dataclass
from typing import Annotated, Self

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core import pixels
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Range, span
from ocrgen.degrade.base import DegradationSettings, Effect, Frame, Spot, between, ends, spot

_Y, _X = np.mgrid[-1:1:14j, -1:1:14j].astype(np.float32)
_PATTERNS = np.stack([np.ones_like(_X), _X, _Y, _X * _X + _Y * _Y, np.sin(3 * _X + 2 * _Y)], -1)
_BLINDING = 0.96  # a reflection this bright hides what is under it, however small it is
_UNIT_GAIN = 200  # the level that leaves a colour as it is, so that light can brighten too


class LightingSettings(DegradationSettings):
    unevenness: Annotated[Range, *ends(0, 1)] = Field(
        (0.35, 1), description="Weak, strong: the factor on `dimming`, `falloff` and `vignette`."
    )
    exposure: float = Field(1.1, ge=0.1, le=1.25, description="The gain before dimming.")
    dimming: float = Field(0.28, ge=0, le=1, description="The most gain that is lost everywhere.")
    falloff: float = Field(
        0.17, ge=0, le=1, description="The most gain lost from the centre to the far side."
    )
    vignette: float = Field(
        0.09, ge=0, le=0.5, description="The most gain lost from the centre to every side."
    )
    ripple: float = Field(0.035, ge=0, le=0.5, description="The most gain that ripples add or take.")
    haze: Annotated[Range, *span(-0.25, 1)] = Field(
        (-0.07, 0.09), description="The share of veiling light, mostly low; below 0, blacks are crushed."
    )


@dataclass(frozen=True)
class Lighting(Effect):
    """The setting's lamp or sky: its colour, its fall-off across the scene, and the lens's dark corners."""

    chance = 1.0
    needs = ("photo", "crop", "street")
    settings = LightingSettings.model_construct()
    exposure: float
    fall: float
    vignette: float
    ripple: float
    warmth: float  # where in the setting's range, from 0 to 1
    haze: float  # below 0, the camera has crushed its blacks

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        uneven, roll = between(*cls.settings.unevenness, strength), rng.random
        exposure = cls.settings.exposure - cls.settings.dimming * roll() * uneven
        return cls(
            exposure,
            cls.settings.falloff * uneven * roll(),
            cls.settings.vignette * uneven * roll(),
            rng.around(cls.settings.ripple),
            roll(),
            between(*cls.settings.haze, roll() ** 2),
        )

    def apply(self, frame: Frame) -> None:
        _, (cool, warm), (away_x, away_y) = frame.surroundings
        warmth = 0.1 * between(cool, warm, self.warmth)
        weights = self.exposure, -self.fall * away_x, -self.fall * away_y, -self.vignette, self.ripple
        tint = [_UNIT_GAIN * (1 - self.haze) * share for share in (1 + 0.6 * warmth, 1, 1 - 1.3 * warmth)]
        gain = cv2.convertScaleAbs(_PATTERNS @ np.array([[w * t for t in tint] for w in weights], np.float32))
        cv2.multiply(frame.pixels, cv2.resize(gain, frame.size), frame.pixels, 1 / _UNIT_GAIN)
        veil = round(220 * self.haze)
        (cv2.add if veil > 0 else cv2.subtract)(frame.pixels, np.full(4, abs(veil), float), frame.pixels)


class ShadowSettings(DegradationSettings):
    depth: Annotated[Range, *ends(0, 1)] = Field(
        (0.15, 0.6), description="Weak, strong: the share of light that it takes."
    )
    softness: Annotated[Range, *span(0.001, 2)] = Field(
        (0.02, 0.25), description="Its edge's width, as a share of the picture."
    )


@dataclass(frozen=True)
class Shadow(Effect):
    """Cast by a hand, a phone or a roof."""

    chance = 0.22
    needs = ("photo", "crop", "street")
    settings = ShadowSettings.model_construct()
    depth: float
    angle: float
    reach: float
    softness: float
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        shape = (
            rng.uniform(0, math.tau),
            rng.uniform(-0.1, 0.5),
            rng.log_uniform(*cls.settings.softness),
            spot(rng),
        )
        return cls(between(*cls.settings.depth, strength), *shape)

    def apply(self, frame: Frame) -> None:
        cells = min(96, max(frame.size) // 4 + 2)
        axis = np.linspace(-1, 1, cells, dtype=np.float32)
        edge = pixels.clouds(*self.where, (3, 3), (cells, cells)) * np.float32(self.where[0] / 110)
        inside = (
            axis[None] * math.cos(self.angle)
            + axis[:, None] * math.sin(self.angle)
            + edge
            - self.reach
            - self.where[0]
        )
        gain = 1 - self.depth * (0.5 + 0.5 * np.tanh(inside / self.softness))
        pixels.darken(frame.pixels, pixels.to_bytes(gain, frame.size))


class GlareSettings(DegradationSettings):
    peak: Annotated[Range, *ends(0, 5)] = Field(
        (0.45, 1.5), description="Weak, strong: its brightness; above 1, its middle is white."
    )
    width: Annotated[Range, *span(0.01, 2)] = Field(
        (0.06, 0.2), description="Its short radius, as a share of the picture."
    )
    length: Annotated[Range, *span(0.01, 2)] = Field(
        (0.15, 0.5), description="Its long radius, as a share of the picture."
    )


@dataclass(frozen=True)
class Glare(Effect):
    """A bright reflection."""

    chance = 0.14
    needs = ("photo", "crop", "street")
    hides = True
    settings = GlareSettings.model_construct()
    peak: float  # above 1, its middle is pure white
    centre: Spot
    radii: tuple[float, float]
    angle: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        centre = rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9)
        radii = rng.uniform(*cls.settings.width), rng.uniform(*cls.settings.length)
        return cls(between(*cls.settings.peak, strength), centre, radii, rng.uniform(0, math.pi))

    def apply(self, frame: Frame) -> None:
        axis = np.linspace(0, 1, 48, dtype=np.float32)
        x, y = axis[None] - self.centre[0], axis[:, None] - self.centre[1]
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        spread = ((x * cos + y * sin) / self.radii[0]) ** 2 + ((y * cos - x * sin) / self.radii[1]) ** 2
        # No surface is quite flat, so a reflection is ragged, with a hard core in a wide sheen.
        spread *= pixels.clouds(*self.centre, (9, 9), (48, 48)) / np.float32(128)
        shine = self.peak * (0.18 * np.exp(-0.8 * spread) + 1.15 * np.exp(-5 * spread**1.2))
        dark, kept = cv2.bitwise_not(frame.pixels), pixels.to_bytes(1 - shine, frame.size)
        pixels.darken(dark, kept)
        if shine.max() > _BLINDING:
            frame.hide(
                (0, 0, *frame.size), cv2.threshold(kept, 255 * (1 - _BLINDING), 255, cv2.THRESH_BINARY_INV)[1]
            )
        cv2.bitwise_not(dark, frame.pixels)


class LowLightSettings(DegradationSettings):
    gain: Annotated[Range, *ends(0.02, 1)] = Field(
        (0.7, 0.2), description="Weak, strong: the share of light that is left."
    )
    noise_levels: float = Field(
        1.6, ge=0, le=20, description="The noise in grey levels, before it is divided by the gain."
    )


@dataclass(frozen=True)
class LowLight(Effect):
    """A dark and noisy exposure."""

    chance = 0.05
    needs = ("photo", "crop", "street")
    settings = LowLightSettings.model_construct()
    gain: float
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(*cls.settings.gain, strength), spot(rng))

    def apply(self, frame: Frame) -> None:
        pixels.add_noise(
            frame.pixels, self.where, self.settings.noise_levels / self.gain, colour=True, gain=self.gain
        )


class LowContrastSettings(DegradationSettings):
    contrast: Annotated[Range, *ends(0, 1)] = Field(
        (0.8, 0.2), description="Weak, strong: the share of contrast that is left."
    )
    grey_level: Annotated[Range, *span(0, 255)] = Field(
        (90, 215), description="The grey towards which the picture fades."
    )


@dataclass(frozen=True)
class LowContrast(Effect):
    """A picture that fades towards grey."""

    chance = 0.08
    settings = LowContrastSettings.model_construct()
    kept: float
    grey: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(*cls.settings.contrast, strength), rng.uniform(*cls.settings.grey_level))

    def apply(self, frame: Frame) -> None:
        cv2.convertScaleAbs(frame.pixels, frame.pixels, self.kept, self.grey * (1 - self.kept))


class RainSettings(DegradationSettings):
    drops_per_pixel: Annotated[Range, *ends(0, 0.02)] = Field(
        (2e-4, 1e-3), description="Weak, strong: the number of streaks for each pixel."
    )
    opacity_levels: Annotated[Range, *ends(0, 255)] = Field(
        (80, 150), description="Weak, strong: a streak's opacity, out of 255."
    )
    length: Annotated[Range, *span(0, 1)] = Field(
        (0.02, 0.07), description="A streak's length, as a share of the picture's height."
    )
    lean: float = Field(
        0.3, ge=0, le=2, description="The most that a streak moves sideways for each pixel that it falls."
    )


@dataclass(frozen=True)
class Rain(Effect):
    """Streaks of rain in front of the scene."""

    chance = 0.08
    needs = ("outdoor",)
    settings = RainSettings.model_construct()
    strength: float
    lean: float
    seed: int

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(strength, rng.around(cls.settings.lean), rng.getrandbits(32))

    def apply(self, frame: Frame) -> None:
        width, height = frame.size
        generator = np.random.default_rng(self.seed)
        count = int(width * height * between(*self.settings.drops_per_pixel, self.strength)) + 1
        starts = generator.random((count, 2)) * (width, height)
        ends = starts + generator.uniform(*self.settings.length, (count, 1)) * (self.lean * height, height)
        streaks = np.full((height, width), round(45 * self.strength), np.uint8)
        cv2.polylines(
            streaks,
            list(np.stack([starts, ends], 1).astype(np.int32)),
            False,
            (between(*self.settings.opacity_levels, self.strength),),
        )
        pixels.blend(frame.pixels, cv2.blur(streaks, (2, 5)), (205, 212, 220))
