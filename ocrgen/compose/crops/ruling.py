"""The printed lines of ruled and squared paper, behind a handwritten crop."""

import math
from typing import NamedTuple

import numpy as np

from ocrgen.core.geometry import Size
from ocrgen.core.pixels import Colour, mix
from ocrgen.core.seeds import Rng
from ocrgen.scene.model import Figure
from ocrgen.typeset.handwriting.hands import HandwritingSettings

_INKS = ((70, 120, 200), (70, 120, 200), (90, 90, 100), (110, 100, 180), (60, 140, 130))


class Ruling(NamedTuple):
    """Lengths are in ems."""

    pitch: float
    drop: float  # from the baseline to a rule
    squared: bool
    phase: float  # of the upright rules, from 0 to 1
    slope: float
    colour: Colour

    def figures(self, size: Size, baseline: float, em: float) -> list[Figure]:
        (width, height), pitch = size, self.pitch * em
        first, rise = (baseline + self.drop * em) % pitch, self.slope * min(width, 6 * em)
        ends = [[(0, y - rise), (width, y + rise)] for y in np.arange(first, height, pitch)]
        if self.squared:
            ends += [[(x, 0), (x, height)] for x in np.arange(self.phase * pitch, width, pitch)]
        return [Figure(np.array(pair), self.colour, math.ceil(em / 64), closed=False) for pair in ends]


def draw_ruling(settings: HandwritingSettings, paper: Colour, rng: Rng) -> Ruling | None:
    roll = rng.random()
    if roll >= settings.ruled + settings.squared:
        return None
    squared = roll < settings.squared
    return Ruling(
        pitch=rng.uniform(0.55, 1) if squared else rng.uniform(1.05, 1.7),
        drop=rng.uniform(-0.02, 0.14),
        squared=squared,
        phase=rng.random(),
        slope=rng.around(0.01),
        colour=mix(paper, rng.pick(_INKS), rng.uniform(0.2, 0.45 if squared else 0.75)),
    )
