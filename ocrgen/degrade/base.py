"""The four sorts of degradation. Each samples its parameters first, and applies them later, maybe twice."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from ocrgen.core.geometry import Size, Window
from ocrgen.core.pixels import Colour, size_of
from ocrgen.core.seeds import Rng

Spot = tuple[float, float]  # a place in an image or in a field of noise, from 0 to 1
_INVERSION_STEPS = 4


def spot(rng: Rng) -> Spot:
    return rng.random(), rng.random()


def between(weak: float, strong: float, strength: float) -> float:
    return weak + (strong - weak) * strength


class Sheet(NamedTuple):
    """A painted surface, before it is warped."""

    canvas: np.ndarray
    colour: Colour
    text_size: float
    shading: list[np.ndarray]  # grey pictures of its size, which darken it together once all wear is done

    @property
    def size(self) -> Size:
        return size_of(self.canvas)


class Surroundings(NamedTuple):
    """What the scene's setting lends to an effect."""

    # An RGBA object of the place or, given True, one that covers text; and its length in ems.
    prop: Callable[[Rng, bool], tuple[np.ndarray, float]]
    warmth: tuple[float, float]
    light: tuple[float, float]  # the way shadows fall


@dataclass(slots=True)
class Frame:
    """The picture on its way through light and sensor."""

    pixels: np.ndarray  # RGB
    ink: np.ndarray  # 255 minus the ink that shows
    text_size: float
    surroundings: Surroundings
    hidden: np.ndarray | None = None  # 255 where something lies over the scene
    blur: float = 0  # the deviation, in pixels, of all its blurs together
    jpeg: tuple[int, bytes] | None = None  # the quality and the file, if the pixels have just come out of one

    @property
    def size(self) -> Size:
        return size_of(self.pixels)

    def hide(self, window: Window, covered: np.ndarray) -> None:
        """Note that nothing shows where `covered`, a mask of the window, is 255."""
        left, top, right, bottom = window
        if self.hidden is None:
            self.hidden = np.zeros_like(self.ink)
        for mask in (self.hidden, self.ink):
            mask[top:bottom, left:right] |= covered

    def blurred_by(self, sigma: float) -> None:
        self.blur = math.hypot(self.blur, sigma)


class Degradation(ABC):
    chance: ClassVar[float] = 0.2  # under the `medium` preset
    needs: ClassVar[tuple[str, ...]] = ()  # it suits a scene with any of these traits; () suits all

    @classmethod
    @abstractmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        """Draw every parameter. `strength` runs from 0 to 1."""


class Wear(Degradation):
    """Changes a surface's colours, and leaves its fourth channel alone."""

    @abstractmethod
    def apply(self, sheet: Sheet) -> None: ...


class Warp(Wear):
    """Bends a surface, which moves its pixels and polygons together. `apply` gives it the shading."""

    def apply(self, sheet: Sheet) -> None:
        pass

    @abstractmethod
    def forward(self, points: np.ndarray, size: Size) -> np.ndarray: ...

    def backward(self, points: np.ndarray, size: Size) -> np.ndarray:
        """The inverse, by iteration, which holds for gentle bends."""
        source = points
        for _ in range(_INVERSION_STEPS):
            source = source + points - self.forward(source, size)
        return source


class View(Degradation):
    """Moves the camera."""

    @abstractmethod
    def matrix(self, extent: float) -> np.ndarray:
        """A homography about the origin, for a subject that is `extent` pixels across."""


class Effect(Degradation):
    """Changes the whole picture, and moves nothing."""

    @abstractmethod
    def apply(self, frame: Frame) -> None: ...
