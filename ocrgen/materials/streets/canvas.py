"""Painting shaded shapes onto a picture that may be partly clear."""

import colorsys
import math
from collections.abc import Sequence

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import window_round
from ocrgen.core.seeds import Rng

Tone = np.ndarray  # red, green and blue, from 0 to 1
Points = Sequence[Sequence[float]] | np.ndarray


def tone(rng: Rng, vivid: float = 0.3, low: float = 0.06, high: float = 0.95) -> Tone:
    """Mostly greys and browns, as things are; a `vivid` share is of any hue."""
    level = rng.uniform(low, high)
    if rng.happens(vivid):
        hue = rng.pick((0, 0, 0.07, 0.13, 0.33, 0.58, 0.62, rng.random())) + rng.around(0.03)
        return np.array(colorsys.hsv_to_rgb(hue % 1, rng.uniform(0.35, 0.9), level**0.7), np.float32)
    hue = rng.pick((0.07, 0.09, 0.11, 0.6))
    return np.array(colorsys.hsv_to_rgb(hue, 0.45 * rng.random() ** 2, level), np.float32)


def box(x: float, y: float, width: float, height: float) -> np.ndarray:
    return np.array([[x, y], [x + width, y], [x + width, y + height], [x, y + height]])


def oval(x: float, y: float, across: float, down: float, start: float = 0, stop: float = 1) -> np.ndarray:
    """Points round (x, y), between two angles in turns."""
    angles = np.linspace(start, stop, 25) * math.tau
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)])


def smoothed(points: Points) -> np.ndarray:
    """A polygon with its corners cut twice."""
    ring = np.array(points, float)
    for _ in range(2):
        ahead = np.roll(ring, -1, 0)
        ring = np.stack([0.75 * ring + 0.25 * ahead, 0.25 * ring + 0.75 * ahead], 1).reshape(-1, 2)
    return ring


class Canvas:
    """A picture in the making. Its colours are multiplied by its opacity, and may pass 1."""

    def __init__(self, rng: Rng, width: int, height: int, ground: Tone | None = None) -> None:
        self.rng, self.width, self.height = rng, width, height
        self.image = np.zeros((height, width, 4), np.float32)
        if ground is not None:
            self.image[:] = *ground, 1

    def clouds(self, across: float, down: float) -> np.ndarray:
        """Smooth noise over the whole picture, with mean 0, deviation about 1, and blobs of this size."""
        return self._noise((self.width, self.height), across, down)

    def _noise(self, size: tuple[int, int], across: float, down: float) -> np.ndarray:
        cells = int(size[0] / across) + 1, int(size[1] / down) + 1
        return (
            pixels.clouds(self.rng.random(), self.rng.random(), cells, size).astype(np.float32) - 128
        ) / 28

    def solid(
        self, points: Points, colour: Tone, relief: float = 0.3, shadow: float = 0, rough: float = 0.04
    ) -> None:
        """A thing lit from above, with `rough` folds or grain, and a `shadow` that many pixels deep."""
        shape = np.asarray(points, float)
        if not (window := window_round(shape, 2 + 2.5 * shadow, (self.width, self.height))):
            return
        left, top, right, bottom = window
        area, inside = self.image[top:bottom, left:right], np.zeros((bottom - top, right - left), np.uint8)
        pixels.fill(inside, shape - (left, top), (255,))
        mask, reach = inside * np.float32(1 / 255), int(np.ptp(shape, axis=0).min() / 5) + 1
        if shadow:
            cast = np.roll(cv2.blur(mask, (int(2 * shadow) + 1,) * 2), (int(shadow), int(shadow / 2)), (0, 1))
            area[..., :3] *= (1 - 0.55 * cast)[..., None]
        body = cv2.blur(mask, (2 * reach + 1,) * 2, borderType=cv2.BORDER_CONSTANT)
        slope = cv2.Sobel(body, -1, 0, 1) + cv2.Sobel(body, -1, 1, 0) / 2
        shade = 1 + relief * (0.25 * reach * slope + body - 0.9)
        shade += rough * self._noise(
            pixels.size_of(mask), 1.5 + reach / 2, 1.5 + reach * self.rng.uniform(0.5, 3)
        )
        paint = cv2.merge([*(shade * channel for channel in colour.tolist()), np.ones_like(shade)])
        area += (paint - area) * mask[..., None]

    def flat(self, points: Points, colour: Tone, width: float = 0) -> None:
        """A polygon of one colour or, with a `width`, a line through the points."""
        shape = np.asarray(points, float)
        if not (window := window_round(shape, 2 + width, (self.width, self.height))):
            return
        left, top, right, bottom = window
        area, inside = self.image[top:bottom, left:right], np.zeros((bottom - top, right - left), np.uint8)
        if width:
            pixels.stroke(inside, shape - (left, top), (255,), width, closed=False)
        else:
            pixels.fill(inside, shape - (left, top), (255,))
        area += (np.array([*colour, 1], np.float32) - area) * (inside * np.float32(1 / 255))[..., None]

    def rod(self, points: Points, colour: Tone, width: float) -> None:
        """A line with a highlight along it."""
        self.flat(points, colour, width)
        if width > 2.5:
            self.flat(np.subtract(points, width / 6), 0.12 + 1.25 * colour, width / 3)

    def lamp(self, x: float, y: float, across: float, down: float, colour: Tone) -> None:
        """A light, burnt out in the middle, with its glow."""
        reach = 5 * min(across, down) + 4
        if window := window_round(
            box(x - across, y - down, 2 * across, 2 * down), reach, (self.width, self.height)
        ):
            left, top, right, bottom = window
            dx = (np.abs(np.arange(left, right, dtype=np.float32) - x) - max(0, across - down)).clip(0)
            dy = (np.abs(np.arange(top, bottom, dtype=np.float32) - y) - max(0, down - across)).clip(0)
            away = np.hypot(dx[None], dy[:, None])
            glow = 0.45 * (1 - away / reach).clip(0) ** 3 + 1.6 * (min(across, down) - away + 0.5).clip(0, 1)
            self.image[top:bottom, left:right] += glow[..., None] * np.array([*colour, 0.6], np.float32)

    def paste(self, other: "Canvas", x: float, y: float, height: float) -> None:
        """Lay another picture, scaled to a height, with its top left at (x, y)."""
        size = max(2, round(height * other.width / other.height)), max(2, round(height))
        x, y = round(x), round(y)
        area = self.image[max(y, 0) : max(y + size[1], 0), max(x, 0) : max(x + size[0], 0)]
        part = pixels.resized(other.image, size)[max(-y, 0) :, max(-x, 0) :][: area.shape[0], : area.shape[1]]
        area += part - area * part[..., 3:].clip(0, 1)

    def shade(self, gain: np.ndarray) -> None:
        self.image[..., :3] *= gain[..., None]

    def finished(self) -> np.ndarray:
        """As bytes."""
        return np.asarray(np.clip(self.image * 255 + 0.5, 0, 255), np.uint8)
