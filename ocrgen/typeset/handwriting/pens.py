"""Pens, and the ink that they leave.

A pen drops a little ink at each point of its way, and the ink spreads. So a line is wider and darker where
the pen presses, and ink pools where strokes turn back or cross.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Affine

_SPREADS = 2.5  # a line's width, in deviations of its spread
_LEAST_SPREAD = 0.55  # pixels; no line is finer
_LEVEL = 80  # the level of a usual line's middle, which leaves room in a byte for pools
_LEVELS = np.arange(256, dtype=np.float32) / _LEVEL


class Pen(NamedTuple):
    """`width` is in ems, and the rest run from 0 to about 1."""

    width: float
    pressure: float  # how much the line answers to the hand's weight
    nib: float  # how much it depends on the stroke's direction
    pooling: float  # the blot where the pen lands
    skips: float  # how nearly it runs dry now and then
    shading: float  # how much paler a light line is than a heavy one
    grain: float  # how much the paper's tooth shows


PENS = {
    "ballpoint": Pen(0.052, 0.6, 0.4, 0.5, 0.7, 0.4, 0.12),
    "fountain": Pen(0.065, 1, 1.4, 0.8, 0.2, 0.4, 0),
    "pencil": Pen(0.056, 0.6, 0.5, 0, 0.3, 0.45, 0.5),
    "felt": Pen(0.082, 0.35, 0.2, 0.6, 0, 0.15, 0),
    "stylus": Pen(0.055, 0.1, 0, 0, 0, 0, 0),
    "chalk": Pen(0.085, 0.5, 0.25, 0.2, 0.3, 0.25, 0.5),
}


class Trail(NamedTuple):
    """The way that a pen took."""

    points: np.ndarray  # `x + yj`, in pixels
    ink: np.ndarray  # at each point: the pixels of way that it stands for, times the pressure
    pen: Pen
    width: float  # pixels

    @property
    def reach(self) -> float:
        """Pixels by which ink passes the points."""
        return 1.8 * max(self.width / _SPREADS, _LEAST_SPREAD) + 0.6

    def moved(self, by: Affine) -> "Trail":
        xx, yx, xy, yy, dx, dy = by
        points = complex(xx, yx) * self.points.real + complex(xy, yy) * self.points.imag + complex(dx, dy)
        scale = math.sqrt(abs(xx * yy - xy * yx))
        return Trail(points, self.ink * scale, self.pen, self.width * scale)

    def coverage(self, left: int, top: int, width: int, height: int) -> np.ndarray:
        """The ink, 0 to 255, in a window of pixels."""
        spread = max(self.width / _SPREADS, _LEAST_SPREAD)
        border = math.ceil(2.6 * spread)
        size = width + 2 * border + 2, height + 2 * border + 2
        drops = _dropped(self.points - complex(left - border - 0.5, top - border - 0.5), self.ink, *size)
        # Sharing a drop among four pixels has already spread it a little.
        drops = cv2.GaussianBlur(drops, (2 * border + 1,) * 2, math.sqrt(spread**2 - 1 / 6), drops)
        gain = _LEVEL * math.sqrt(math.tau) * spread
        levels = cv2.convertScaleAbs(drops[border + 1 : -border - 1, border + 1 : -border - 1], alpha=gain)
        edge = min(0.36 / spread + 0.05, 0.38)  # about a pixel wide
        pale = 255 * (1 - self.pen.shading)
        tones = np.interp(_LEVELS, (0.45 - edge, 0.45 + edge, 1.5), (0, (pale + 255) / 2, 255))
        ink = cv2.LUT(levels, tones.astype(np.uint8))
        if not (grain := self.pen.grain):
            return ink
        tooth = pixels.tile(pixels.grain_field(1), float(self.ink[:99].sum()) % 1, 0.5, (width, height))
        return cv2.multiply(ink, pixels.levels(tooth, 2.4 * grain, 255 - 380 * grain), scale=1 / 255)


def _dropped(points: np.ndarray, ink: np.ndarray, width: int, height: int) -> np.ndarray:
    """An image with each point's ink shared among the four nearest pixels."""
    x = np.minimum(np.maximum(points.real, 0), width - 1.01)
    y = np.minimum(np.maximum(points.imag, 0), height - 1.01)
    ink = ink * ((x == points.real) & (y == points.imag))
    column, row = np.floor(x), np.floor(y)
    at = row.astype(np.intp) * width + column.astype(np.intp)
    x -= column
    lower = ink * (y - row)
    image = np.zeros(height * width, np.float32)
    for offset, share in (0, ink - lower), (width, lower):
        right = share * x
        np.add.at(image[offset:], at, share - right)
        np.add.at(image[offset + 1 :], at, right)
    return image.reshape(height, width)
