"""Random fields that wrap at their edges, so that anything built from them tiles."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

SIZE = 768
TILE = (SIZE, SIZE)

Field = NDArray[Any]  # float32, height x width, with a third axis if it has colour
Generator = np.random.Generator
Shape = tuple[int, int]  # height, width


def axes(shape: Shape = TILE) -> tuple[Field, Field]:
    """Pixel coordinates as a row of x and a column of y, ready to broadcast."""
    return np.arange(shape[1], dtype=np.float32)[None], np.arange(shape[0], dtype=np.float32)[:, None]


def ramp(field: Field, start: float, end: float) -> Field:
    """0 at `start`, easing to 1 at `end`, which may be the lower of the two."""
    share = np.clip((field - float(start)) * float(1 / (end - start)), 0, 1)
    return share * share * (3 - 2 * share)


def white(rng: Generator, shape: Shape = TILE) -> Field:
    """Independent values with mean 0 and deviation 1."""
    return (rng.random(shape, dtype=np.float32) - 0.5) * 3.46


def _wrapped(field: Field, margin: int) -> Field:
    return cv2.copyMakeBorder(field, margin, margin, margin, margin, cv2.BORDER_WRAP)


def blur(field: Field, sigma: float) -> Field:
    margin = int(3 * sigma) + 1
    return cv2.GaussianBlur(_wrapped(field, margin), (0, 0), sigma)[margin:-margin, margin:-margin]


def enlarge(field: Field, times: int) -> Field:
    large = cv2.resize(_wrapped(field, 2), None, fx=times, fy=times, interpolation=cv2.INTER_CUBIC)
    return large[2 * times : -2 * times, 2 * times : -2 * times]


def noise(rng: Generator, size: float, smooth: float = 1.4, stretch: float = 1, shape: Shape = TILE) -> Field:
    """Fractal noise with mean 0 and deviation 1.

    The largest features are about `size` pixels high and `stretch` times as wide. `smooth` is how fast finer
    detail fades: 1 is gritty, 2 is cloudy, 3 is rolling.
    """
    step = 1 if smooth < 1.5 or size * min(stretch, 1) < 12 else 2 if smooth < 2.2 else 4
    height, width = -(-shape[0] // step), -(-shape[1] // step)
    across = (np.fft.rfftfreq(width) * 2 * size * stretch / step).astype(np.float32)[None]
    down = (np.fft.fftfreq(height) * 2 * size / step).astype(np.float32)[:, None]
    amplitude = (1 + across**2 + down**2) ** (-smooth / 2)
    amplitude[0, 0] = 0
    spectrum = white(rng, (height, 2 * across.size)).view(np.complex64) * amplitude
    field = np.fft.irfft2(spectrum, (height, width)).astype(np.float32)
    field /= field.std()
    return field if step == 1 else enlarge(field, step)[: shape[0], : shape[1]]


def grit(rng: Generator, sigma: float = 0.8, shape: Shape = TILE) -> Field:
    """Grains of one size, with deviation about 1."""
    return blur(white(rng, shape), sigma) * (3.5 * sigma)


def sample(field: Field, x: Field, y: Field, method: int = cv2.INTER_LINEAR) -> Field:
    """The field read at (x, y), repeating beyond its edges."""
    height, width = field.shape[:2]
    x, y = (np.ascontiguousarray(axis, np.float32) for axis in np.broadcast_arrays(x, y))
    x, y = x - width * np.floor(x / width), y - height * np.floor(y / height)
    return cv2.remap(field, x, y, method, borderMode=cv2.BORDER_WRAP)


def sibling(field: Field, turn: int = 1) -> Field:
    """A field that looks unrelated but costs nothing: the same one flipped and shifted."""
    return np.roll(field[::-1], (211 * turn, 337 * turn), (0, 1))


def warp(field: Field, push: Field, method: int = cv2.INTER_LINEAR) -> Field:
    """The field with each pixel moved by about `push` pixels."""
    x, y = axes((field.shape[0], field.shape[1]))
    return sample(field, x + push, y + sibling(push), method)


def cells(rng: Generator, columns: int, rows: int, size: int = SIZE) -> Field:
    """An irregular mosaic whose pieces each hold one random value from 0 to 1."""
    y = (np.arange(rows)[:, None] + rng.random((rows, columns))) * size / rows
    x = (np.arange(columns)[None] + rng.random((rows, columns))) * size / columns
    seeds = np.zeros((size, size), np.float32)
    seeds[y.astype(int), x.astype(int)] = rng.uniform(0.001, 1, (rows, columns))
    margin = 2 * size // min(rows, columns) + 2
    seeds = _wrapped(seeds, margin)
    _, nearest = cv2.distanceTransformWithLabels(
        (seeds == 0).astype(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    return seeds[seeds > 0][nearest[margin:-margin, margin:-margin] - 1]


def inset(mosaic: Field) -> Field:
    """Each pixel's distance from the edge of its piece."""
    padded = _wrapped(mosaic, 48)
    inside = cv2.morphologyEx(padded, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) == 0
    return cv2.distanceTransform(inside.astype(np.uint8), cv2.DIST_L2, 5)[48:-48, 48:-48]


def strokes(rng: Generator, count: int, length: float, wander: float = 0.03, width: int = 1) -> Field:
    """Scattered lines from 0 to 1: scratches when straight, fibres or cracks when they wander."""
    canvas = np.zeros((2 * SIZE, 2 * SIZE), np.uint8)
    heading = rng.uniform(0, 6.3, (count, 1)) + rng.normal(0, wander, (count, 12)).cumsum(1)
    path = np.dstack([np.cos(heading), np.sin(heading)]).cumsum(1) * rng.uniform(0.2, 1, (count, 1, 1))
    path = path * length / 12 + rng.uniform(SIZE / 2, 3 * SIZE / 2, (count, 1, 2))
    for points, strength in zip((path * 8).astype(np.int32), rng.uniform(60, 255, count), strict=True):
        cv2.polylines(canvas, [points], False, (strength,), width, cv2.LINE_AA, 3)
    return canvas.reshape(2, SIZE, 2, SIZE).max((0, 2)).astype(np.float32) / 255
