"""The four base classes of degradations. Each draws its parameters first, and applies them later."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core.geometry import Size, Window
from ocrgen.core.pixels import Colour, size_of
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Settings, Share, ShareSpan, span

Spot = tuple[float, float]  # a place in an image or in a field of noise, from 0 to 1
_INVERSION_STEPS = 4


def spot(rng: Rng) -> Spot:
    return rng.random(), rng.random()


def between(weak: float, strong: float, strength: float) -> float:
    """The value that is `weak` at strength 0 and `strong` at strength 1."""
    return weak + (strong - weak) * strength


def ends(low: float, high: float) -> tuple[Any, ...]:
    """Annotations for a setting `[weak, strong]`, rising or falling, that lies between `low` and `high`."""
    return span(low, high, ordered=False)


class DegradationSettings(Settings):
    """The keys that every degradation takes in a recipe. A subclass adds one degradation's own."""

    chance: Share | None = Field(None, description="In the scenes that it suits; by default the preset's.")
    strength: ShareSpan | None = Field(
        None, description="A number or a range, from 0 to 1; by default the preset's."
    )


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
    hidden_in: tuple[Window, ...] = ()  # round each thing that `hidden` marks
    blur: float = 0  # the deviation, in pixels, of the blurs that effects have reported
    jpeg: tuple[int, bytes] | None = None  # the quality and the file, if the pixels have just come out of one
    # For each block of text, its field and the polygons of its words: (words, points, 2).
    find_words: Callable[[], list[tuple[str, np.ndarray]]] = list

    @property
    def size(self) -> Size:
        return size_of(self.pixels)

    def rows(self, top: int, bottom: int) -> "Frame":
        """A copy of a strip, on which to try an effect."""
        pixels, ink = self.pixels[top:bottom].copy(), self.ink[top:bottom]
        return Frame(pixels, ink, self.text_size, self.surroundings, blur=self.blur)

    def undergo(self, effect: "Effect") -> None:
        self.jpeg = None
        effect.apply(self)
        self.blurred_by(effect.blur(self.text_size))

    def hide(self, window: Window, covered: np.ndarray) -> None:
        """Note that nothing shows where `covered`, a mask of the window, is 255."""
        left, top, right, bottom = window
        x, y, wide, tall = cv2.boundingRect(covered)
        if not wide:
            return
        self.hidden_in += ((left + x, top + y, left + x + wide, top + y + tall),)
        # Copies, because an effect that is only being tried shares these with the frame before it.
        self.hidden = np.zeros_like(self.ink) if self.hidden is None else self.hidden.copy()
        self.ink = self.ink.copy()
        for mask in (self.hidden, self.ink):
            mask[top:bottom, left:right] |= covered

    def blurred_by(self, sigma: float) -> None:
        """Report a blur that `Effect.blur` could not tell beforehand."""
        self.blur = math.hypot(self.blur, sigma)


class Degradation(ABC):
    """One degradation of one sample. It is applied again, unchanged, to the twin and the clean image."""

    # Optional. It holds the defaults, and a subclass made for each recipe holds that recipe's values.
    settings: ClassVar[DegradationSettings]
    chance: ClassVar[float] = 0.2  # under the `medium` preset
    likelier: ClassVar[Mapping[str, float]] = {}  # its chance in a scene with one of these traits
    needs: ClassVar[tuple[str, ...]] = ()  # it suits a scene with any of these traits; () suits all

    @classmethod
    @abstractmethod
    def sample(cls, rng: Rng, strength: float) -> Self:
        """Draw the parameters from `rng`, `strength` (0 to 1) and `cls.settings`, and from nothing else."""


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

    # These three are optional, since the pixels are judged anyway. They save drawing what cannot be kept.
    hides: ClassVar[bool] = False  # whether it may call `Frame.hide`
    # Whether it treats all parts alike, and gives the frame new `pixels` without changing the old ones.
    uniform: ClassVar[bool] = False

    def blur(self, text_size: float) -> float:
        """The deviation, in pixels, of the blur that it adds to a frame with this em."""
        return 0

    @abstractmethod
    def apply(self, frame: Frame) -> None: ...
