"""What printers and years do to a surface."""

import math
from dataclasses import dataclass
from typing import Annotated, Self

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core import pixels
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Range, span
from ocrgen.degrade.base import DegradationSettings, Sheet, Spot, Wear, between, ends, spot

_SQUARE = np.ones((3, 3), np.uint8)


def _recolour(sheet: Sheet, colours: np.ndarray) -> None:
    """Take the colours of another canvas, and keep the ink."""
    for rows in pixels.bands(colours):
        packed, other = (image[rows].view("<u4") for image in (sheet.canvas, colours))
        packed ^= (packed ^ other) & 0xFFFFFF


@dataclass(frozen=True)
class _Patchy(Wear):
    """Wear that is a strength and a place in the field of noise."""

    strength: float
    where: Spot

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(strength, spot(rng))


class ThermalPrintSettings(DegradationSettings):
    unevenness: Annotated[Range, *ends(0, 4)] = Field(
        (0.25, 1.1), description="Weak, strong: the heat's variation, in units of 32 grey levels."
    )
    dots_per_em: Annotated[Range, *span(3, 100)] = Field((13, 21), description="The print head's resolution.")


class ThermalPrint(_Patchy):
    """A till's print head: coarse dots, some of which fail to darken."""

    chance = 0.75
    needs = ("thermal",)
    settings = ThermalPrintSettings.model_construct()

    def apply(self, sheet: Sheet) -> None:
        across, down = (
            max(1.05, sheet.text_size / between(*self.settings.dots_per_em[::-1], at)) for at in self.where
        )
        dots = cv2.resize(sheet.canvas, (math.ceil(sheet.size[0] / across), math.ceil(sheet.size[1] / down)))
        # A dot is either burnt or not, and the heat that it takes varies from one to the next.
        heat = cv2.cvtColor(
            pixels.tile(pixels.grain_field(1), *self.where, pixels.size_of(dots)), cv2.COLOR_GRAY2RGBA
        )
        unevenness = between(*self.settings.unevenness, self.strength)
        burnt = cv2.addWeighted(dots, 2.2, heat, unevenness, -185 - 128 * unevenness)
        burnt = cv2.max(cv2.min(burnt, cv2.dilate(dots, _SQUARE)), cv2.erode(dots, _SQUARE))
        _recolour(sheet, cv2.resize(burnt, sheet.size))


class ThermalFadeSettings(DegradationSettings):
    fading: Annotated[Range, *ends(0, 2)] = Field(
        (0, 1), description="Weak, strong: the fading; at 1, about half of the ink is lost."
    )


class ThermalFade(_Patchy):
    """Thermal print that has faded in patches."""

    chance = 0.45
    needs = ("thermal",)
    settings = ThermalFadeSettings.model_construct()

    def apply(self, sheet: Sheet) -> None:
        amount = between(*self.settings.fading, self.strength)
        fading = pixels.clouds(*self.where, (3, 6), sheet.size)
        pixels.blend(sheet.canvas, pixels.levels(fading, 1.3 * amount, -30 * amount), sheet.colour)


class StreaksSettings(DegradationSettings):
    dead_above_level: Annotated[Range, *ends(0, 255)] = Field(
        (200, 172), description="Weak, strong: a dot is dead if its noise (128 ± 32) is above this."
    )


class Streaks(_Patchy):
    """Worn and dead dots in a print head leave pale lines down the paper."""

    chance = 0.3
    needs = ("thermal", "printed")
    settings = StreaksSettings.model_construct()

    def apply(self, sheet: Sheet) -> None:
        dots = pixels.tile(pixels.grain_field(1), *self.where, (sheet.size[0] // 2 + 1, 1))
        dead = pixels.levels(dots, 7, -7 * between(*self.settings.dead_above_level, self.strength))
        worn = pixels.levels(
            pixels.clouds(*self.where, (14, 2), (dots.shape[1], 1)), self.strength, -100 * self.strength
        )
        pixels.blend(sheet.canvas, cv2.resize(cv2.max(dead, worn), sheet.size), sheet.colour)


class DotMatrixSettings(DegradationSettings):
    gap_opacity: Annotated[Range, *ends(0, 4)] = Field(
        (0.9, 1.25), description="Weak, strong: the factor on the gaps between the dots."
    )
    dots_per_em: Annotated[Range, *span(3, 100)] = Field((9, 12), description="The print head's resolution.")


class DotMatrix(_Patchy):
    """Letters made of separate dots."""

    chance = 0.12
    needs = ("thermal", "form")
    settings = DotMatrixSettings.model_construct()

    def apply(self, sheet: Sheet) -> None:
        pitch = max(2.3, sheet.text_size / between(*self.settings.dots_per_em[::-1], self.where[0]))
        across, down = (np.cos(np.arange(side) * np.pi / pitch) ** 2 for side in sheet.size)
        gaps = cv2.max(
            pixels.to_bytes(0.75 * across[None], sheet.size), pixels.to_bytes(down[:, None], sheet.size)
        )
        _spread_ink(sheet, 0.8)
        pixels.blend(
            sheet.canvas,
            pixels.levels(gaps, between(*self.settings.gap_opacity, self.strength), -70),
            sheet.colour,
        )


def _spread_ink(sheet: Sheet, amount: float) -> None:
    spread = (cv2.erode if pixels.luminance(sheet.colour) > 128 else cv2.dilate)(
        sheet.canvas, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    )
    _recolour(sheet, cv2.addWeighted(sheet.canvas, 1 - amount, spread, amount, 0))


class InkBleedSettings(DegradationSettings):
    spread_pixels: Annotated[Range, *ends(0, 1)] = Field(
        (0.15, 0.6), description="Weak, strong: how far ink spreads at an em of 20 pixels."
    )


class InkBleed(_Patchy):
    """Ink that spreads into the paper."""

    chance = 0.18
    needs = ("paper",)
    settings = InkBleedSettings.model_construct()

    def apply(self, sheet: Sheet) -> None:
        _spread_ink(
            sheet, min(1, between(*self.settings.spread_pixels, self.strength) * sheet.text_size / 20)
        )


class ShowThroughSettings(DegradationSettings):
    opacity: Annotated[Range, *ends(0, 1)] = Field(
        (0.04, 0.16), description="Weak, strong: the opacity of the other side's print."
    )


class ShowThrough(_Patchy):
    """The print on the other side. It is rows of blots with no letters in them, so it needs no label."""

    chance = 0.18
    needs = ("paper",)
    settings = ShowThroughSettings.model_construct()

    def apply(self, sheet: Sheet) -> None:
        width, height = (max(8, int(4 * side / sheet.text_size)) for side in sheet.size)
        blots = pixels.levels(pixels.tile(pixels.grain_field(1), *self.where, (width, height)), 2.5, -170)
        blots[np.arange(height) % 6 > 2] = 0
        blots[:, :5] = blots[:, -5:] = blots[:7] = blots[-7:] = 0
        sheet.shading.append(
            cv2.resize(pixels.levels(blots, -between(*self.settings.opacity, self.strength), 255), sheet.size)
        )


class WeatheringSettings(DegradationSettings):
    grime: Annotated[Range, *ends(0, 3)] = Field(
        (0.35, 1), description="Weak, strong: the factor on grime and scratches."
    )
    scratches: float = Field(40, ge=0, le=500, description="The most scratches, at a `grime` of 1.")


class Weathering(_Patchy):
    """Grime that gathers at the edges and runs down with the rain, scratches, and specks."""

    chance = 0.8
    needs = ("panel",)
    settings = WeatheringSettings.model_construct()

    def apply(self, sheet: Sheet) -> None:
        (width, height), amount, rng = (
            sheet.size,
            between(*self.settings.grime, self.strength),
            Rng(self.where[0]),
        )
        runs = pixels.clouds(
            *self.where, (int(width / rng.log_uniform(6, 90)), rng.integer(2, 9)), sheet.size
        )
        rim = np.full((9, 13), 118, np.uint8)
        rim[1:-1, 1:-1] = 60
        patches = cv2.addWeighted(pixels.tile(pixels.grain_field(1), *self.where, (13, 9)), 0.7, rim, 1, -20)
        grime = cv2.addWeighted(
            runs, 0.35 * amount, cv2.resize(patches, sheet.size), 0.7 * amount, -128 * amount
        )
        for _ in range(round(self.settings.scratches * amount * rng.random())):
            x, y, length = (
                rng.random() * width,
                rng.random() * height,
                rng.log_uniform(0.001, 0.12) * width,
            )
            ends = np.array([[x, y], [x + rng.around(length), y + rng.around(length / 2)]])
            pixels.stroke(grime, ends, (rng.integer(50, 150),), 1 + (length < 4), closed=False)
        pixels.blend(sheet.canvas, grime, (112, 102, 88))


class StainSettings(DegradationSettings):
    opacity: Annotated[Range, *ends(0, 1)] = Field(
        (0.25, 0.8), description="Weak, strong: the opacity at its rim."
    )
    radius: Annotated[Range, *span(0, 0.5)] = Field(
        (0.07, 0.22), description="As a share of the surface's shorter side."
    )


@dataclass(frozen=True)
class Stain(Wear):
    """A dried spill."""

    chance = 0.07
    needs = ("paper", "card")
    settings = StainSettings.model_construct()
    centre: Spot
    radius: float
    colour: Colour
    depth: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        colour = rng.pick(((190, 150, 95), (205, 180, 120), (170, 165, 150)))
        return cls(
            spot(rng), rng.uniform(*cls.settings.radius), colour, between(*cls.settings.opacity, strength)
        )

    def apply(self, sheet: Sheet) -> None:
        radius = max(4, int(self.radius * min(sheet.size)))
        left, top = (
            int(at * max(0, side - 2 * radius)) for at, side in zip(self.centre, sheet.size, strict=True)
        )
        area = sheet.canvas[top : top + 2 * radius, left : left + 2 * radius]
        size = pixels.size_of(area)
        x, y = (np.linspace(-1, 1, side, dtype=np.float32) for side in size)
        reach = np.hypot(x[None], y[:, None]) * (
            1 + pixels.clouds(*self.centre, (6, 6), size) / np.float32(400)
        )
        wet = (reach < 1) * (0.3 + 0.7 * reach**12) * self.depth  # it dries darkest at its rim
        tinted = cv2.multiply(area, pixels.flat(size, (*self.colour, 255)), scale=1 / 255)
        pixels.blend(area, cv2.blur(pixels.to_bytes(wet), (3, 3)), tinted)
