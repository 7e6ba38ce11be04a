"""Things that lie round the text, or on it."""

from dataclasses import dataclass
from typing import Annotated, Self

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core import pixels
from ocrgen.core.geometry import Mapping, polygons, rectangle, window_round
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Range
from ocrgen.degrade.base import DegradationSettings, Effect, Frame, between, ends

_SEEN_THROUGH = 150  # below this opacity an object tints the text, and its contrast decides
_SHADOW_OPACITY = 0.45


def _paste(frame: Frame, sprite: np.ndarray, x: float, y: float, length: float, degrees: float) -> None:
    """Lay an RGBA sprite with its centre at (x, y), with a shadow, and note what it hides."""
    height, width = sprite.shape[:2]
    turn = np.vstack(
        [cv2.getRotationMatrix2D((width / 2, height / 2), degrees, length / max(width, height)), (0, 0, 1)]
    )
    turn[:2, 2] += x - width / 2, y - height / 2
    mapping, lift = Mapping((width, height), turn), 2 + round(0.015 * length)
    window = window_round(mapping.points(polygons([rectangle(0, 0, width, height)])), 3 * lift, frame.size)
    if window is None:
        return
    left, top, right, bottom = window
    rimmed = sprite.copy()  # a clear rim, because the warp repeats the sprite's edge
    rimmed[[0, -1], :, 3] = rimmed[:, [0, -1], 3] = 0
    warped = mapping.pixels(rimmed, window)
    area, opacity = frame.pixels[top:bottom, left:right], cv2.extractChannel(warped, 3)
    fall = np.array([[1, 0, 0], [0, 1, 0]], float)
    fall[:, 2] = np.rint(np.multiply(frame.surroundings.light, lift))
    shadow = cv2.blur(cv2.warpAffine(opacity, fall, pixels.size_of(opacity)), (2 * lift + 1,) * 2)
    pixels.darken(area, pixels.levels(shadow, -_SHADOW_OPACITY, 255))
    pixels.blend(area, opacity, cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB))
    frame.hide(window, cv2.threshold(opacity, _SEEN_THROUGH, 255, cv2.THRESH_BINARY)[1])


class ClutterSettings(DegradationSettings):
    count: Annotated[Range, *ends(0, 20)] = Field(
        (1, 3.5), description="Weak, strong: the number of objects, rounded down after up to 0.5 is added."
    )


@dataclass(frozen=True)
class Clutter(Effect):
    """The setting's own things, at the picture's edges."""

    chance = 0.4
    needs = ("desk",)
    hides = True
    settings = ClutterSettings.model_construct()
    count: int
    seed: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(int(between(*cls.settings.count, strength) + rng.random() / 2), rng.random())

    def apply(self, frame: Frame) -> None:
        rng, (width, height) = Rng(self.seed), frame.size
        for _ in range(self.count):
            sprite, ems = frame.surroundings.prop(rng, False)
            length, upright = min(ems * frame.text_size, 0.6 * max(width, height)), rng.happens(0.65)
            # It lies along an edge, and no more of it reaches in than a margin usually holds.
            inset = rng.uniform(0.01, 0.05) * width - 0.3 * length * min(sprite.shape[:2]) / max(
                sprite.shape[:2]
            )
            across, along = (
                inset if rng.happens(0.5) else (width if upright else height) - inset,
                rng.random(),
            )
            x, y = (across, along * height) if upright else (along * width, across)
            turn = 90 * (upright == (sprite.shape[1] > sprite.shape[0])) + rng.pick((0, 180)) + rng.around(14)
            _paste(frame, sprite, x, y, length, turn)


class OcclusionSettings(DegradationSettings):
    length: Annotated[Range, *ends(0.02, 1)] = Field(
        (0.2, 0.45), description="Weak, strong: the object's length, as a share of the picture."
    )


@dataclass(frozen=True)
class Occlusion(Effect):
    """An object that covers part of the text."""

    chance = 0.07
    needs = ("photo",)
    hides = True
    settings = OcclusionSettings.model_construct()
    share: float  # of the picture's size
    seed: float

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(between(*cls.settings.length, strength), rng.random())

    def apply(self, frame: Frame) -> None:
        rng, (width, height) = Rng(self.seed), frame.size
        sprite, ems = frame.surroundings.prop(rng, True)
        length = self.share * (width * height) ** 0.5
        if ems:
            x, y = rng.uniform(0.3, 0.7) * width, rng.uniform(0.3, 0.7) * height
            _paste(
                frame,
                sprite,
                x,
                y,
                min(length * ems / 12, length, 1.2 * ems * frame.text_size),
                rng.uniform(0, 360),
            )
            return
        # It has no size of its own because it reaches in from outside: a thumb, or a branch.
        side, along, inset = rng.integer(0, 2), rng.uniform(0.25, 0.85), 0.5 * length
        x, y, turn = (
            (along * width, height - inset, 0),
            (width - inset, along * height, 90),
            (inset, along * height, 270),
        )[side]
        _paste(
            frame,
            sprite,
            x,
            y,
            1.4 * length,
            turn + 90 * (sprite.shape[1] > sprite.shape[0]) + rng.around(12),
        )
