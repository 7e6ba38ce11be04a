"""What lenses, sensors, copiers and codecs do. Blur is in ems, so a strength means the same for all text."""

import functools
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


def _compressed(image: np.ndarray, quality: int) -> tuple[np.ndarray, bytes]:
    """The image after a JPEG's losses, and that JPEG."""
    encoded = cv2.imencode(
        ".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality]
    )[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB)), encoded.tobytes()


class PhotocopySettings(DegradationSettings):
    contrast: Annotated[Range, *ends(1, 10)] = Field(
        (1.3, 2.6), description="Weak, strong: the factor on contrast."
    )
    grain_levels: Annotated[Range, *ends(0, 60)] = Field(
        (6, 22), description="Weak, strong: the toner's grain, in grey levels."
    )


@dataclass(frozen=True)
class Photocopy(Effect):
    """A copier's hard contrast, grain and specks."""

    chance = 0.3
    needs = ("scan",)
    settings = PhotocopySettings.model_construct()
    contrast: float
    toner: float
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(
            between(*cls.settings.contrast, strength),
            between(*cls.settings.grain_levels, strength),
            spot(rng),
        )

    def blur(self, text_size: float) -> float:
        return 0.6

    def apply(self, frame: Frame) -> None:
        grey = pixels.softened(cv2.cvtColor(frame.pixels, cv2.COLOR_RGB2GRAY), self.blur(frame.text_size))
        grain = pixels.tile(pixels.grain_field(1), *self.where, frame.size)
        gain, grit = self.contrast, self.contrast * self.toner / 32
        copy = cv2.addWeighted(grey, gain, grain, grit, 262 - 222 * gain - 128 * grit + 1.2 * self.toner)
        half = frame.size[0] // 2 + 1, frame.size[1] // 2 + 1
        first, second = (
            pixels.tile(pixels.grain_field(1), *at, half) for at in (self.where, self.where[::-1])
        )
        specks = pixels.levels(cv2.max(first, second), -14, 14 * between(58, 72, self.toner / 22))
        frame.pixels = cv2.cvtColor(cv2.subtract(copy, cv2.resize(specks, frame.size)), cv2.COLOR_GRAY2RGB)


class MoireSettings(DegradationSettings):
    depth: Annotated[Range, *ends(0, 1)] = Field(
        (0.03, 0.13), description="Weak, strong: the share of light that the bands take."
    )
    frequency: Annotated[Range, *span(0, 10)] = Field(
        (0.5, 1.2), description="How close the bands lie; at 1, some 20 pixels apart."
    )


@dataclass(frozen=True)
class Moire(Effect):
    """The beat between a screen's or a halftone's grid and the sensor's."""

    chance = 0.03
    needs = ("photo", "scan")
    settings = MoireSettings.model_construct()
    depth: float
    pitch: float
    centre: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(
            between(*cls.settings.depth, strength),
            rng.uniform(*cls.settings.frequency),
            (rng.uniform(-2, -0.3), rng.uniform(-1, 2)),
        )

    def apply(self, frame: Frame) -> None:
        width, height = frame.size
        x = np.arange(0, width, 3, dtype=np.float32) - self.centre[0] * width
        y = np.arange(0, height, 3, dtype=np.float32) - self.centre[1] * height
        phase = (x[None] ** 2 + 0.6 * y[:, None] ** 2) * np.float32(0.12 * self.pitch / max(width, height))
        bands = cv2.merge(
            [pixels.to_bytes(1 - self.depth * (0.5 + 0.5 * np.sin(phase + shift))) for shift in (0, 1.1, 2.2)]
        )
        cv2.multiply(frame.pixels, cv2.resize(bands, frame.size), frame.pixels, 1 / 255)


class DefocusSettings(DegradationSettings):
    sigma_ems: Annotated[Range, *ends(0, 1)] = Field(
        (0.015, 0.1), description="Weak, strong: the blur's standard deviation, in ems."
    )
    min_sigma_pixels: float = Field(0.5, ge=0.1, le=20, description="The least blur, in pixels.")


@dataclass(frozen=True)
class Defocus(Effect):
    """A Gaussian blur."""

    chance = 0.35
    uniform = True
    settings = DefocusSettings.model_construct()
    ems: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(*cls.settings.sigma_ems, strength**2))

    def blur(self, text_size: float) -> float:
        return max(self.settings.min_sigma_pixels, self.ems * text_size)

    def apply(self, frame: Frame) -> None:
        frame.pixels = pixels.softened(frame.pixels, self.blur(frame.text_size))


class SoftnessSettings(DegradationSettings):
    sigma_pixels: Annotated[Range, *ends(0.1, 20)] = Field(
        (0.55, 1.3), description="Weak, strong: the blur's standard deviation, in pixels."
    )


@dataclass(frozen=True)
class Softness(Effect):
    """No lens is sharp to the pixel, which shows when text has only a few."""

    chance = 1.0
    needs = ("distant", "street")
    settings = SoftnessSettings.model_construct()
    sigma: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(*cls.settings.sigma_pixels, strength))

    def blur(self, text_size: float) -> float:
        return self.sigma

    def apply(self, frame: Frame) -> None:
        frame.pixels = pixels.softened(frame.pixels, self.sigma)


class MotionBlurSettings(DegradationSettings):
    length_ems: Annotated[Range, *ends(0, 3)] = Field(
        (0.07, 0.33), description="Weak, strong: the streak's length, in ems."
    )
    degrees: Annotated[Range, *span(0, 180)] = Field(
        (0, 180), description="The streak's direction; 0 is level."
    )


@dataclass(frozen=True)
class MotionBlur(Effect):
    """A streak from a camera that moves."""

    chance = 0.13
    needs = ("photo", "crop", "street")
    uniform = True
    settings = MotionBlurSettings.model_construct()
    ems: float
    angle: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(
            between(*cls.settings.length_ems, strength**1.5),
            rng.uniform(*map(math.radians, cls.settings.degrees)),
        )

    def blur(self, text_size: float) -> float:
        return self._length(text_size) / math.sqrt(12)

    def apply(self, frame: Frame) -> None:
        """Averaging with a copy shifted by 1, 2, 4… pixels draws the streak in a few quick passes."""
        length = self._length(frame.text_size)
        steps = [length / 2**n for n in range(1, max(2, round(math.log2(length)) + 1))]
        shifts = [(round(step * math.cos(self.angle)), round(step * math.sin(self.angle))) for step in steps]
        wide, tall = sum(abs(dx) for dx, _ in shifts), sum(dy for _, dy in shifts)
        image = cv2.copyMakeBorder(
            frame.pixels, tall // 2, tall - tall // 2, wide // 2, wide - wide // 2, cv2.BORDER_REPLICATE
        )
        for dx, dy in shifts:
            height, width = image.shape[0] - dy, image.shape[1] - abs(dx)
            first, second = image[:height, max(-dx, 0) :], image[dy:, max(dx, 0) :]
            image = cv2.addWeighted(first[:, :width], 0.5, second[:, :width], 0.5, 0)
        frame.pixels = image

    def _length(self, text_size: float) -> float:
        return max(2.0, self.ems * text_size)


@functools.cache
def _tone_curve(steps: int) -> np.ndarray:
    """Above 0 it burns the highlights out, and below 0 it sinks the shadows."""
    level, power = np.linspace(0, 1, 256), 1 + 0.25 * abs(steps)
    return pixels.to_bytes(1 - (1 - level) ** power if steps > 0 else level**power)


class BloomSettings(DegradationSettings):
    gamma: Annotated[Range, *ends(1, 10)] = Field(
        (1.5, 3.25), description="Weak, strong: the tone curve's exponent, in steps of 0.25."
    )
    brighter: float = Field(
        0.7, ge=0, le=1, description="The share that is overexposed; the rest is underexposed."
    )


@dataclass(frozen=True)
class Bloom(Effect):
    """Exposure that swells bright strokes and thins dark ones, or the other way round."""

    chance = 0.3
    needs = ("crop",)
    settings = BloomSettings.model_construct()
    steps: int

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        steps = round(4 * (between(*cls.settings.gamma, strength) - 1))
        return cls(steps if rng.happens(cls.settings.brighter) else -steps)

    def apply(self, frame: Frame) -> None:
        frame.pixels = cv2.LUT(frame.pixels, _tone_curve(self.steps))


class LowResolutionSettings(DegradationSettings):
    em_pixels: Annotated[Range, *ends(2, 400)] = Field(
        (22, 7.5), description="Weak, strong: the em in the shrunken picture, in pixels."
    )
    quality: Annotated[Range, *span(1, 100)] = Field(
        (55, 95), description="The shrunken picture's JPEG quality."
    )
    noise_levels: Annotated[Range, *span(0, 100)] = Field(
        (0, 4), description="The shrunken picture's noise, in grey levels."
    )
    cubic: float = Field(0.3, ge=0, le=1, description="The share enlarged bicubically; the rest is bilinear.")


@dataclass(frozen=True)
class LowResolution(Effect):
    """Small or distant text, with its camera's noise and compression, enlarged again."""

    chance = 0.14
    uniform = True
    settings = LowResolutionSettings.model_construct()
    em_pixels: float
    quality: int
    noise: float
    where: Spot
    cubic: bool

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        weak, strong = cls.settings.em_pixels
        return cls(
            weak * (strong / weak) ** strength,
            rng.integer(*map(round, cls.settings.quality)),
            rng.uniform(*cls.settings.noise_levels),
            spot(rng),
            rng.happens(cls.settings.cubic),
        )

    def blur(self, text_size: float) -> float:
        return 0.8 / self._scale(text_size)

    def apply(self, frame: Frame) -> None:
        scale, size = self._scale(frame.text_size), frame.size
        small = pixels.resized(frame.pixels, (max(2, round(size[0] * scale)), max(2, round(size[1] * scale))))
        pixels.add_noise(small, self.where, self.noise, colour=False)
        small, _ = _compressed(small, self.quality)
        frame.pixels = cv2.resize(
            small, size, interpolation=cv2.INTER_CUBIC if self.cubic else cv2.INTER_LINEAR
        )

    def _scale(self, text_size: float) -> float:
        return min(0.8, self.em_pixels / text_size)


class NoiseSettings(DegradationSettings):
    sigma_levels: Annotated[Range, *ends(0, 100)] = Field(
        (1.5, 14), description="Weak, strong: the standard deviation, in grey levels."
    )
    coloured: float = Field(0.5, ge=0, le=1, description="The share whose noise differs between channels.")


@dataclass(frozen=True)
class Noise(Effect):
    """A sensor's Gaussian noise."""

    chance = 0.7
    settings = NoiseSettings.model_construct()
    sigma: float
    colour: bool
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(
            between(*cls.settings.sigma_levels, strength**2.5), rng.happens(cls.settings.coloured), spot(rng)
        )

    def apply(self, frame: Frame) -> None:
        pixels.add_noise(frame.pixels, self.where, self.sigma, self.colour)


class SharpeningSettings(DegradationSettings):
    amount: Annotated[Range, *ends(0, 10)] = Field(
        (0.5, 1.6), description="Weak, strong: the unsharp mask's amount."
    )


@dataclass(frozen=True)
class Sharpening(Effect):
    """The halo that a phone's processing leaves round edges."""

    chance = 0.12
    uniform = True
    settings = SharpeningSettings.model_construct()
    amount: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(*cls.settings.amount, strength))

    def apply(self, frame: Frame) -> None:
        soft = cv2.GaussianBlur(frame.pixels, (5, 5), 0)
        frame.pixels = cv2.addWeighted(frame.pixels, 1 + self.amount, soft, -self.amount, 0)


class JpegSettings(DegradationSettings):
    quality: Annotated[Range, *ends(1, 100)] = Field((75, 12), description="Weak, strong: the JPEG quality.")


@dataclass(frozen=True)
class Jpeg(Effect):
    """JPEG compression."""

    chance = 0.25
    uniform = True
    settings = JpegSettings.model_construct()
    quality: int

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(round(between(*cls.settings.quality, strength)))

    def apply(self, frame: Frame) -> None:
        frame.pixels, data = _compressed(frame.pixels, self.quality)
        frame.jpeg = self.quality, data
