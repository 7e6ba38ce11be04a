"""Words that somebody has taken out on purpose."""

from dataclasses import dataclass
from typing import Annotated, Self

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core import pixels
from ocrgen.core.geometry import window_round
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Range
from ocrgen.degrade.base import DegradationSettings, Effect, Frame, Spot, between, ends, spot

# A marker pen, correction tape, and None for the blur that hides a name in a published photo.
_COVERS: tuple[Colour | None, ...] = ((24, 24, 28), (24, 24, 28), (244, 243, 236), None, None)
_VALUES, _LONGEST_VALUE = (".value", ".price", "phone", "email"), 8  # fields that people hide, and in words


def redact(frame: Frame, polygons: list[np.ndarray], cover: Colour | None) -> None:
    """Paint the polygons over in a colour or, with None, smear them. All that is in them counts as hidden."""
    if not (window := window_round(np.concatenate(polygons), 2, frame.size)):
        return
    left, top, right, bottom = window
    area = frame.pixels[top:bottom, left:right]
    mask = _mask([polygon - (left, top) for polygon in polygons], area)
    if cover is None:
        _smear(frame, polygons)
    else:
        pixels.blend(area, cv2.dilate(mask, np.ones((3, 3), np.uint8)), cover)
    frame.hide(window, cv2.threshold(mask, 127, 255, cv2.THRESH_BINARY)[1])


def _smear(frame: Frame, polygons: list[np.ndarray]) -> None:
    """Blur each polygon until it holds no more than its mean colour and a trace of shading."""
    for polygon in polygons:
        if window := window_round(polygon, 1, frame.size):
            left, top, right, bottom = window
            area = frame.pixels[top:bottom, left:right]
            blots = max(1, round(0.4 * (right - left) / (bottom - top))), 1
            smeared = cv2.resize(cv2.resize(area, blots, interpolation=cv2.INTER_AREA), pixels.size_of(area))
            pixels.blend(area, _mask([polygon - (left, top)], area), smeared)


def _mask(polygons: list[np.ndarray], area: np.ndarray) -> np.ndarray:
    mask = np.zeros(area.shape[:2], np.uint8)
    for polygon in polygons:
        pixels.fill(mask, polygon, (255,))
    return mask


class RedactionSettings(DegradationSettings):
    words: Annotated[Range, *ends(1, 100)] = Field((1, 5), description="Weak, strong: the words in a row.")


@dataclass(frozen=True)
class Redaction(Effect):
    """A filled-in value, or else a few words of a block, is struck out, taped over or blurred."""

    chance = 0.1
    needs = ("paper", "card")
    hides = True
    settings = RedactionSettings.model_construct()
    words: int
    where: Spot  # which block, and where in it
    cover: Colour | None

    @classmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        return cls(round(between(*cls.settings.words, strength)), spot(rng), rng.pick(_COVERS))

    def apply(self, frame: Frame) -> None:
        blocks = frame.find_words()
        if len(blocks) < 2:  # something must be left to read
            return
        values = [
            words for field, words in blocks if field.endswith(_VALUES) and len(words) <= _LONGEST_VALUE
        ]
        options = values or [words for _, words in blocks]
        block = options[int(self.where[0] * len(options))]
        first = int(self.where[1] * max(1, len(block) - self.words + 1))
        polygons = list(block if values else block[first : first + self.words])
        redact(frame, polygons, self.cover)
