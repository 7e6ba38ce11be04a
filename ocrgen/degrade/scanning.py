"""What type, copiers, faxes and one-bit scanners do to the shape of strokes."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core import pixels
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Range, span
from ocrgen.degrade.base import DegradationSettings, Effect, Frame, Spot, between, ends, spot

_BLANK = 24  # grey levels; a picture with less range has no print in it
_NOISE = 32  # the standard deviation of `pixels.clouds` and `grain_field`, about


class UnevenInkSettings(DegradationSettings):
    spread_ems: Annotated[Range, *ends(0.001, 0.2)] = Field(
        (0.012, 0.035), description="Weak, strong: the blur that rounds corners and lets strokes merge."
    )
    unevenness: Annotated[Range, *ends(0, 1)] = Field(
        (0.04, 0.2), description="Weak, strong: how far the inking varies, as a share of full ink."
    )
    threshold: Annotated[Range, *span(0.05, 0.95)] = Field(
        (0.22, 0.52), description="The share of full ink that prints: low swells strokes, high breaks them."
    )


@dataclass(frozen=True)
class UnevenInk(Effect):
    """Too much ink fills counters and joins letters, and too little breaks thin strokes."""

    chance = 0
    needs = ("crop", "scan")
    likelier: ClassVar = {"copied": 0.75}
    settings = UnevenInkSettings.model_construct()
    spread: float
    unevenness: float
    threshold: float
    blobs: float  # to an em
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        spread, unevenness = (
            between(*pair, strength) for pair in (cls.settings.spread_ems, cls.settings.unevenness)
        )
        return cls(
            spread, unevenness, rng.uniform(*cls.settings.threshold), rng.log_uniform(3, 16), spot(rng)
        )

    def apply(self, frame: Frame) -> None:
        grey = cv2.cvtColor(frame.pixels, cv2.COLOR_RGB2GRAY)
        dark, light, darkest, _ = cv2.minMaxLoc(grey)
        if light - dark < _BLANK:
            return
        ink = frame.pixels[darkest[::-1]].tolist()
        paper = cv2.mean(frame.pixels, (grey >= math.ceil(light - 0.2 * (light - dark))).view(np.uint8))[:3]
        width, height = (int(self.blobs * side / frame.text_size) for side in frame.size)
        noise = pixels.clouds(*self.where, (width, height), frame.size)
        # Coverage from 0 to 1, plus noise, through a steep step at the threshold.
        steepness, gain = 4 * 255, self.unevenness / _NOISE
        coverage = cv2.addWeighted(
            pixels.softened(grey, max(0.4, self.spread * frame.text_size)),
            -steepness / (light - dark),
            noise,
            steepness * gain,
            steepness * (light / (light - dark) - 128 * gain - self.threshold) + 128,
        )
        near = pixels.softened(grey, 1) < math.ceil(
            light - 0.1 * (light - dark)
        )  # noise alone must not print
        frame.pixels = pixels.two_toned(coverage * near, [round(level) for level in paper], ink)


class BinarisationSettings(DegradationSettings):
    em_pixels: Annotated[Range, *ends(6, 400)] = Field(
        (60, 18), description="Weak, strong: the scanner's dots to an em. It is never finer than the image."
    )
    fax: float = Field(0.15, ge=0, le=1, description="The share with half as many rows, as a fax has.")
    noise_levels: Annotated[Range, *ends(0, 100)] = Field(
        (3, 22), description="Weak, strong: the noise before the threshold, which frays edges."
    )


@dataclass(frozen=True)
class Binarisation(Effect):
    """Every dot is black or white."""

    chance = 0
    needs = ("crop", "scan")
    likelier: ClassVar = {"copied": 0.2}
    settings = BinarisationSettings.model_construct()
    em_pixels: float
    fax: bool
    noise: float
    shift: float  # of the threshold from the middle, as a share of the range
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        settings = cls.settings
        dots, noise = between(*settings.em_pixels, strength), between(*settings.noise_levels, strength)
        return cls(dots, rng.happens(settings.fax), noise, rng.uniform(-0.04, 0.14), spot(rng))

    def apply(self, frame: Frame) -> None:
        (width, height), scale = frame.size, min(1, self.em_pixels / frame.text_size)
        size = max(2, round(width * scale)), max(2, round(height * scale / (1 + self.fax)))
        grey = pixels.resized(cv2.cvtColor(frame.pixels, cv2.COLOR_RGB2GRAY), size)
        dark, light, _, _ = cv2.minMaxLoc(grey)
        grain, gain = pixels.tile(pixels.grain_field(1), *self.where, size), self.noise / _NOISE
        noisy = cv2.addWeighted(
            grey, 1, grain, gain * (light - dark) / 255, -128 * gain * (light - dark) / 255
        )
        level = 0 if light - dark < _BLANK else dark + (0.5 + self.shift) * (light - dark)
        dots = cv2.threshold(noisy, level, 255, cv2.THRESH_BINARY)[1]
        frame.pixels = cv2.cvtColor(
            cv2.resize(dots, frame.size, interpolation=cv2.INTER_NEAREST), cv2.COLOR_GRAY2RGB
        )
