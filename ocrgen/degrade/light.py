"""The light in which the picture is taken."""

import math
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.seeds import Rng
from ocrgen.degrade.base import Effect, Frame, Spot, between, spot

_Y, _X = np.mgrid[-1:1:14j, -1:1:14j].astype(np.float32)
_PATTERNS = np.stack([np.ones_like(_X), _X, _Y, _X * _X + _Y * _Y, np.sin(3 * _X + 2 * _Y)], -1)
_BLINDING = 0.85  # a reflection this bright hides what is under it, however small it is
_UNIT_GAIN = 200  # the level that leaves a colour as it is, so that light can brighten too


@dataclass(frozen=True)
class Lighting(Effect):
    """The setting's lamp or sky: its colour, its fall-off across the scene, and the lens's dark corners."""

    chance = 1.0
    needs = ("photo", "crop")
    exposure: float
    fall: float
    vignette: float
    ripple: float
    warmth: float  # where in the setting's range, from 0 to 1
    haze: float  # below 0, the camera has crushed its blacks

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        uneven, roll = between(0.35, 1, strength), rng.random
        exposure = 1.1 - 0.28 * roll() * uneven
        return cls(
            exposure,
            0.17 * uneven * roll(),
            0.09 * uneven * roll(),
            rng.around(0.035),
            roll(),
            0.16 * roll() ** 2 - 0.07,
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


@dataclass(frozen=True)
class Shadow(Effect):
    """Cast by a hand, a phone or a roof."""

    chance = 0.22
    needs = ("photo", "crop")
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
            rng.log_uniform(0.02, 0.25),
            spot(rng),
        )
        return cls(between(0.15, 0.6, strength), *shape)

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


@dataclass(frozen=True)
class Glare(Effect):
    chance = 0.14
    needs = ("photo", "crop")
    peak: float  # above 1, its middle is pure white
    centre: Spot
    radii: tuple[float, float]
    angle: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        centre = rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9)
        radii = rng.uniform(0.06, 0.2), rng.uniform(0.15, 0.5)
        return cls(between(0.45, 1.5, strength), centre, radii, rng.uniform(0, math.pi))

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


@dataclass(frozen=True)
class LowLight(Effect):
    chance = 0.05
    needs = ("photo", "crop")
    gain: float
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(0.7, 0.2, strength), spot(rng))

    def apply(self, frame: Frame) -> None:
        pixels.add_noise(frame.pixels, self.where, 1.6 / self.gain, colour=True, gain=self.gain)


@dataclass(frozen=True)
class LowContrast(Effect):
    chance = 0.08
    kept: float
    grey: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(0.8, 0.2, strength), rng.uniform(90, 215))

    def apply(self, frame: Frame) -> None:
        cv2.convertScaleAbs(frame.pixels, frame.pixels, self.kept, self.grey * (1 - self.kept))


@dataclass(frozen=True)
class Rain(Effect):
    chance = 0.08
    needs = ("outdoor",)
    strength: float
    lean: float
    seed: int

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(strength, rng.around(0.3), rng.getrandbits(32))

    def apply(self, frame: Frame) -> None:
        width, height = frame.size
        generator = np.random.default_rng(self.seed)
        count = int(width * height * between(2e-4, 1e-3, self.strength)) + 1
        starts = generator.random((count, 2)) * (width, height)
        ends = starts + generator.uniform(0.02, 0.07, (count, 1)) * (self.lean * height, height)
        streaks = np.full((height, width), round(45 * self.strength), np.uint8)
        cv2.polylines(
            streaks,
            list(np.stack([starts, ends], 1).astype(np.int32)),
            False,
            (between(80, 150, self.strength),),
        )
        pixels.blend(frame.pixels, cv2.blur(streaks, (2, 5)), (205, 212, 220))
