"""A canvas on which small objects are built from outlines and height maps, then lit."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from .noise import Field, axes, ramp
from .shading import mix, rgb, tint

_SCALE = 1.5  # canvas pixels for each output pixel


def dome(inside: Field, radius: float) -> Field:
    """The height of an edge rounded to `radius`."""
    return np.sqrt(radius**2 - (radius - np.clip(inside, 0, radius)) ** 2)


class Solid:
    """Outlines are signed distances in output pixels, positive inside; (0, 0) is the middle."""

    def __init__(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.shape = (int(height * _SCALE), int(width * _SCALE))
        x, y = np.broadcast_arrays(*axes(self.shape))
        self.x, self.y = (x + 0.5) / _SCALE - width / 2, (y + 0.5) / _SCALE - height / 2
        self.colour: Field = np.zeros((*self.shape, 3), np.float32)  # premultiplied
        self.alpha: Field = np.zeros(self.shape, np.float32)

    def disc(self, radius: float, x: float = 0, y: float = 0) -> Field:
        return radius - np.hypot(self.x - x, self.y - y)

    def box(self, width: float, height: float, corner: float, x: float = 0, y: float = 0) -> Field:
        across, down = np.abs(self.x - x) - width / 2 + corner, np.abs(self.y - y) - height / 2 + corner
        outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
        return corner - outside - np.minimum(np.maximum(across, down), 0)

    def rod(self, stations: ArrayLike, radii: ArrayLike) -> tuple[Field, Field]:
        """The outline and height of a shape turned on a lathe, lying along x."""
        along = np.asarray(stations, float)
        radius = np.interp(self.x[0], along, np.asarray(radii, float)).astype(np.float32)
        ends = np.minimum(self.x - float(along[0]), float(along[-1]) - self.x)
        return np.minimum(radius - np.abs(self.y), ends), np.sqrt(np.maximum(radius**2 - self.y**2, 0))

    def wire(self, points: ArrayLike, radius: float) -> Field:
        canvas = np.ones(self.shape, np.uint8)
        path = (np.asarray(points) + np.array(self.size) / 2) * _SCALE
        cv2.polylines(canvas, [np.rint(path).astype(np.int32)], False, (0,))
        distance = cv2.distanceTransform(canvas, cv2.DIST_L2, 5)
        return radius - cv2.GaussianBlur(distance, (0, 0), 1.2) / _SCALE

    def cover(self, colour: Field, alpha: Field) -> None:
        self.colour = mix(self.colour, colour, alpha)
        self.alpha = self.alpha + (1 - self.alpha) * alpha

    def shade(self, inside: Field, drop: int, strength: float = 0.5) -> None:
        """Darken what is already painted with the shadow of a part about to be added."""
        shadow = np.roll(ramp(inside, -drop, drop / 2), (drop, drop * 2 // 3), (0, 1))
        self.colour = tint(self.colour, 1 - strength * shadow)

    def add(
        self, inside: Field, height: Field, colour: Field, gloss: float = 0.3, metal: bool = False
    ) -> None:
        """Paint a part lit by a window at the upper left, which glossy and metal parts reflect."""
        down, across = np.gradient(cv2.GaussianBlur(height.astype(np.float32), (0, 0), 0.8) * _SCALE)
        up = 1 / np.sqrt(1 + across**2 + down**2)
        left, top = across * up, down * up
        facing = 0.36 * left + 0.5 * top + 0.79 * up
        window = ramp(np.hypot(left - 0.3, (top - 0.42) * 1.3), 0.3, 0.1)
        if metal:
            room = 0.13 * np.sin(9 * top + 4 * left) + 0.08 * np.sin(11 * left - 5 * top)
            sweep = 0.13 * np.sin((self.x + self.y * 1.3) / 55 + 2.6)
            light = 0.2 + 0.76 * ramp(facing, 0.3, 1.02) + room + sweep + 0.3 * ramp(facing, 0.3, -0.2)
        else:
            light = 0.46 + 0.62 * np.maximum(facing, 0)
        lit = mix(tint(colour, light), rgb("fcfdff"), gloss * (window + 0.3 * (1 - up) ** 2))
        self.cover(lit, ramp(inside, -0.6, 0.6))

    def rgba(self) -> Field:
        layers = np.dstack([self.colour, self.alpha]).astype(np.float32)
        small = cv2.resize(layers, self.size, interpolation=cv2.INTER_AREA)
        # Clear pixels take their neighbours' colour, so that resampling leaves no dark fringe.
        padded = small + 0.001 * cv2.blur(small, (9, 9))
        small[..., :3] = padded[..., :3] / np.maximum(padded[..., 3:], 1e-8)
        return small
