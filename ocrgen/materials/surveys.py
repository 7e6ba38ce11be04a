"""What the prepare step learns about a background: its walls, its people, and how its camera saw it."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Window
from ocrgen.core.pixels import Colour
from ocrgen.materials.rectangles import clear_of
from ocrgen.materials.walls import Segmenter, Wall, find_walls, is_material

REVISION = 5  # raised by any change to what is found
_NARROWEST, _LEAST_CLEAR = 0.3, 0.2  # of a side and of the area, what must be left without people
_FINE, _COARSE = 0.7, 2.0  # the two blurs whose slopes tell how sharp an edge is
_LUMA = np.array([0.299, 0.587, 0.114])
_DIMMEST = 125  # the level of a white board in the darkest photo


class Survey(NamedTuple):
    walls: list[Wall]  # largest first
    clear: Window | None  # the largest part that shows nobody, unless that is too small
    material: bool  # it shows one smooth material, from straight ahead and from edge to edge
    white: Colour  # what its light and its camera make of white paint
    black: Colour
    saturation: float  # the share of a colour's strength that they keep
    blur: float  # the deviation of its sharpest edges, in pixels
    grain: float  # the deviation of its noise, in levels
    detail: float  # the share of it that is in focus and not blank, which is low in a close-up of a flower
    horizon: bool  # it shows the sky over land

    @classmethod
    def of(
        cls,
        image: np.ndarray,
        find_people: Callable[[np.ndarray], np.ndarray] | None,
        segmenter: Segmenter | None,
    ) -> "Survey":
        material = is_material(image)
        people = find_people(image) if find_people and not material else np.zeros((0, 4))
        people = people + 0.06 * (people[:, 2:3] - people[:, :1]) * (-1, -1, 1, 1)
        walls = find_walls(image, people, segmenter)
        clear = clear_of(people, pixels.size_of(image), _NARROWEST, _LEAST_CLEAR)
        grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype(np.float32)
        return cls(
            walls,
            clear,
            material,
            *_tone(image, material),
            _blur(grey),
            _grain(grey),
            _detail(grey),
            _has_horizon(image),
        )

    def to_json(self) -> list[Any]:
        return [[(wall.matrix.tolist(), wall.size) for wall in self.walls], *self[1:]]

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Survey":
        return cls([Wall(np.array(matrix), size) for matrix, size in stored[0]], *stored[1:])


def _tone(image: np.ndarray, material: bool) -> tuple[Colour, Colour, float]:
    """What the photo's light and film make of a colour. A material's own colour says little of either."""
    colours = cv2.resize(image, (96, 96), interpolation=cv2.INTER_AREA).reshape(-1, 3).astype(float)
    levels = colours @ _LUMA
    dark, bright = np.percentile(levels, (1, 96))
    # Colour that follows from the grey level alone is the film's, as in a sepia print.
    known = np.column_stack([levels, np.ones_like(levels)])
    variety = (colours - known @ np.linalg.lstsq(known, colours)[0]).std()
    saturation = 0.9 if material else min(0.9, variety / 4)
    lit = colours[levels >= np.median(levels)].mean(0) + 8
    cast = 1 - (0.12 if material else 1 - 0.75 * saturation) * (1 - lit / lit.max())
    white = cast * min(238, max(205 if material else _DIMMEST, 1.12 * bright))
    black = np.full(3, 8) if material else np.minimum(colours[levels <= dark].mean(0), 0.22 * white)
    (r, g, b), (x, y, z) = np.rint([white, black]).astype(int).tolist()
    return (r, g, b), (x, y, z), float(saturation)


def _blur(grey: np.ndarray) -> float:
    """The deviation of its sharpest edges. More blur flattens a sharp edge by more than a soft one."""
    fine, coarse = (
        cv2.magnitude(
            *(cv2.Sobel(cv2.GaussianBlur(grey, (0, 0), sigma), -1, *way) for way in ((1, 0), (0, 1)))
        )
        for sigma in (_FINE, _COARSE)
    )
    edges = (coarse >= max(np.percentile(coarse, 98), 8)) & (
        coarse >= cv2.dilate(coarse, np.ones((3, 3))) - 1
    )
    if not edges.any():
        return 0
    ratio = max(1.05, float(np.percentile(fine[edges] / coarse[edges], 70))) ** 2
    return math.sqrt(max(0, (_COARSE**2 - ratio * _FINE**2) / (ratio - 1) - 0.7))


def _grain(grey: np.ndarray) -> float:
    """The deviation of the noise in its calmest parts."""
    noise = grey - cv2.blur(grey, (3, 3))
    return math.sqrt(np.percentile(cv2.resize(noise**2, (32, 32), interpolation=cv2.INTER_AREA), 15))


def _detail(grey: np.ndarray) -> float:
    small = cv2.resize(grey, (512, 512), interpolation=cv2.INTER_AREA)
    fine = cv2.absdiff(small, cv2.blur(small, (3, 3)))
    return float((cv2.resize(fine, (16, 16), interpolation=cv2.INTER_AREA) > 1.5).mean())


def _has_horizon(image: np.ndarray) -> bool:
    """Whether its top is calm and of the sky's colours, over something darker and busier."""
    lab = cv2.cvtColor(cv2.resize(image, (256, 256), interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2Lab)
    detail = cv2.blur(cv2.absdiff(lab, cv2.blur(lab, (3, 3)))[..., 0].astype(np.float32), (9, 9))
    sky = (detail < 1.6) & (lab[..., 0] > np.percentile(lab[..., 0], 35)) & (lab[..., 1:].max(2) < 140)
    return bool(sky[:64].mean() > 0.6 and sky[176:].mean() < 0.08)
