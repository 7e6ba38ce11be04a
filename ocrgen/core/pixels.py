"""The few pixel operations that painting and degrading share, all on 8-bit arrays and in place.

A *canvas* has four channels: red, green, blue, and 255 minus the ink that labels refer to. One warp
then moves colour and ink together, and any RGB picture becomes a canvas with no ink.
"""

import functools
import itertools
from collections.abc import Sequence

import cv2
import numpy as np

from ocrgen.core.geometry import Size

Colour = tuple[int, int, int]

_FIELD = 1536
_BAND = 160_000  # bytes
_SUBPIXEL_BITS = 4
_STEPS = np.linspace((1, 0), (0, 1), 256, dtype=np.float32)


def luminance(colour: Sequence[float]) -> float:
    """The grey level of an RGB colour, on the same scale."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def mix(first: Sequence[float], second: Sequence[float], share: float) -> Colour:
    """The colour that lies a `share`, from 0 to 1, of the way from `first` to `second`."""
    (a, b, c), (x, y, z) = first, second
    return round(a + (x - a) * share), round(b + (y - b) * share), round(c + (z - c) * share)


def flat(size: Size, colour: Sequence[int]) -> np.ndarray:
    """An image of one colour, with as many channels as the colour has."""
    return np.ndarray((size[1], size[0], len(colour)), np.uint8, bytearray(colour) * (size[0] * size[1]))


def bands(image: np.ndarray) -> list[slice]:
    """Split the image into bands of rows small enough to stay in the processor's cache between steps."""
    rows = max(1, _BAND * len(image) // image.size)
    return [slice(top, top + rows) for top in range(0, len(image), rows)]


def blend(image: np.ndarray, coverage: np.ndarray, paint: Sequence[int] | np.ndarray) -> None:
    """Lay a colour or a picture over the image. Three channels of paint leave a canvas's ink alone."""
    _, width, channels = image.shape
    given = paint.shape[2] if isinstance(paint, np.ndarray) else len(paint)
    if given == channels == 4 and not isinstance(paint, np.ndarray):
        packed = image.view(np.int32)[..., 0]
        if packed[0, 0] == packed[-1, -1] and (packed == packed[0, 0]).all():
            # On one colour, as most print is, a pixel depends on its coverage alone.
            cv2.LUT(coverage, _ramp(tuple(image[0, 0].tolist()), tuple(paint)), packed)
            return
    for rows in bands(image):
        band, share = image[rows], coverage[rows]
        if isinstance(paint, np.ndarray):
            colours = cv2.cvtColor(paint[rows], cv2.COLOR_RGB2RGBA) if given < channels else paint[rows]
        else:
            colours = flat((width, len(band)), (*paint, 255)[:channels])
        weight = cv2.merge([share] * given if given == channels else [share] * 3 + [np.zeros_like(share)])
        # Dark ink on light paper moves every channel one way, and multiplying is the slow step.
        for gap, move in (cv2.subtract(band, colours), cv2.subtract), (cv2.subtract(colours, band), cv2.add):
            if cv2.hasNonZero(gap.reshape(len(band), -1)):
                move(band, cv2.multiply(gap, weight, gap, 1 / 255), band)


@functools.lru_cache(16)
def _ramp(first: tuple[int, ...], last: tuple[int, ...]) -> np.ndarray:
    """256 steps from one pixel of a canvas to another, each packed into one number."""
    return (_STEPS @ np.array([first, last], np.float32) + 0.5).astype(np.uint8).view(np.int32)


def two_toned(coverage: np.ndarray, ground: Sequence[int], ink: Sequence[int]) -> np.ndarray:
    """An RGB image that goes from one colour to another with the coverage."""
    packed = cv2.LUT(coverage, _ramp((*ground, 255), (*ink, 255)))
    return cv2.cvtColor(packed[..., None].view(np.uint8), cv2.COLOR_RGBA2RGB)


def darken(image: np.ndarray, gain: np.ndarray) -> None:
    """Multiply the colours by a grey image in which 255 changes nothing."""
    spreading = cv2.COLOR_GRAY2RGBA if image.shape[2] == 4 else cv2.COLOR_GRAY2RGB
    for rows in bands(image):
        cv2.multiply(image[rows], cv2.cvtColor(gain[rows], spreading), image[rows], 1 / 255)


def to_bytes(values: np.ndarray, size: Size | None = None) -> np.ndarray:
    """Fractions as levels from 0 to 255, enlarged smoothly to `size`."""
    levels = (np.minimum(np.maximum(values, 0), 1) * 255).astype(np.uint8)
    return levels if size is None else cv2.resize(levels, size)


def size_of(image: np.ndarray) -> Size:
    """The image's width and height."""
    return image.shape[1], image.shape[0]


def tile(texture: np.ndarray, x: float, y: float, size: Size) -> np.ndarray:
    """A patch of a seamless texture. `x` and `y`, from 0 to 1, say where it starts."""
    width, height = size
    spare_x, spare_y = texture.shape[1] - width, texture.shape[0] - height
    left = int(x * (spare_x if spare_x >= 0 else texture.shape[1]))
    top = int(y * (spare_y if spare_y >= 0 else texture.shape[0]))
    return repeated(texture, left, top, size)


def repeated(texture: np.ndarray, left: int, top: int, size: Size) -> np.ndarray:
    """A window on the endless plane that a seamless texture covers. It may share the texture's memory."""
    (width, height), (rows, columns) = size, texture.shape[:2]
    left, top = left % columns, top % rows
    if left + width <= columns and top + height <= rows:
        return texture[top : top + height, left : left + width]
    patch = np.empty((height, width, *texture.shape[2:]), texture.dtype)
    for y, x in itertools.product(range(-top, height, rows), range(-left, width, columns)):
        part = texture[max(-y, 0) : height - y, max(-x, 0) : width - x]
        patch[max(y, 0) : y + rows, max(x, 0) : x + columns] = part
    return patch


def fixed_point(points: np.ndarray) -> tuple[list[np.ndarray], int]:
    """A polygon and its `shift`, as OpenCV's drawing functions take them."""
    return [np.rint((points - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)], _SUBPIXEL_BITS


def fill(image: np.ndarray, points: np.ndarray, colour: Sequence[int], smooth: bool = True) -> None:
    polygon, bits = fixed_point(points)
    cv2.fillPoly(image, polygon, colour, cv2.LINE_AA if smooth else cv2.LINE_8, bits)


def stroke(image: np.ndarray, points: np.ndarray, colour: Sequence[int], width: float, closed: bool) -> None:
    polygon, bits = fixed_point(points)
    cv2.polylines(image, polygon, closed, colour, max(1, round(width)), cv2.LINE_AA, bits)


@functools.cache
def grain_field(channels: int) -> np.ndarray:
    """Seamless normal noise about 128 with a deviation of 32. A slice costs far less than a draw."""
    quantiles = (
        np.sort(np.random.default_rng(0).normal(128, 32, 256 * 64))[32::64].clip(0, 255).astype(np.uint8)
    )
    uniform = np.frombuffer(np.random.default_rng(channels).bytes(_FIELD * _FIELD * channels), np.uint8)
    return cv2.LUT(uniform.reshape(_FIELD, _FIELD, channels), quantiles)


def clouds(x: float, y: float, cells: Size, size: Size) -> np.ndarray:
    """Smooth noise about 128 with `cells` blobs across and down an image of `size`."""
    coarse = tile(grain_field(1), x, y, (max(2, cells[0]), max(2, cells[1])))
    smooth = min(size[0], 6 * coarse.shape[1]), min(size[1], 6 * coarse.shape[0])
    return cv2.resize(cv2.resize(coarse, smooth, interpolation=cv2.INTER_CUBIC), size)


def levels(image: np.ndarray, gain: float, offset: float) -> np.ndarray:
    """`image * gain + offset`, held between 0 and 255."""
    return cv2.addWeighted(image, gain, image, 0, offset)


def add_noise(
    image: np.ndarray, where: tuple[float, float], sigma: float, colour: bool, gain: float = 1
) -> None:
    """Multiply an RGB image by `gain`, and add noise, the same in all channels unless it has `colour`."""
    noise = tile(grain_field(3 if colour else 1), *where, size_of(image))
    for rows in bands(image):
        part = noise[rows] if colour else cv2.cvtColor(noise[rows], cv2.COLOR_GRAY2RGB)
        cv2.addWeighted(image[rows], gain, part, sigma / 32, -4 * sigma, image[rows])


def softened(image: np.ndarray, sigma: float) -> np.ndarray:
    """A Gaussian blur. A wide one is done on a smaller copy, which looks the same."""
    if sigma < 2.2 or min(image.shape[:2]) < 64:
        return cv2.GaussianBlur(image, (2 * max(1, round(2.2 * sigma)) + 1,) * 2, sigma)
    half = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return cv2.resize(softened(half, (sigma**2 - 1) ** 0.5 / 2), size_of(image))


def resized(image: np.ndarray, size: Size) -> np.ndarray:
    """Scaled without aliasing. Halving, then interpolating, is much faster than OpenCV's area filter."""
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return cv2.resize(image, size)
