"""What is built into a wall round its signs: a window, a drainpipe, a ledge or a cable. None has text."""

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Window
from ocrgen.core.seeds import Rng

# Cross-sections as the light shows them: places from 0 to 1, and the gain at each.
_Profile = tuple[tuple[float, ...], tuple[float, ...]]
_PIPE: _Profile = (0, 0.08, 0.3, 0.42, 0.7, 0.9, 1), (0.5, 0.8, 1.15, 1, 0.65, 0.42, 0.5)
_CASING: _Profile = (
    (0, 0.02, 0.05, 0.3, 0.33, 0.38, 0.42, 0.6, 0.62, 0.66, 0.7, 0.9, 0.93, 1),
    (0.25, 0.3, 1, 0.95, 1.08, 0.6, 0.86, 0.82, 0.2, 0.25, 0.9, 0.88, 0.6, 0.3),
)
_LEDGE: _Profile = (
    (0, 0.03, 0.08, 0.42, 0.46, 0.6, 0.75, 0.78, 0.9, 1),
    (0.6, 1.25, 1.08, 1.02, 0.5, 0.62, 0.85, 0.45, 0.55, 0.4),
)
_SHADOW: _Profile = (0, 0.15, 0.5, 0.7, 1), (0.42, 0.58, 0.66, 0.92, 1)
_PAINTS = ((226, 224, 216), (214, 212, 206), (44, 46, 48), (52, 66, 58), (92, 66, 48), (128, 130, 130))


def add_fixtures(wall: np.ndarray, signs: Window, mirrored: np.ndarray | None, rng: Rng) -> None:
    """Build beside, above or under the window that the `signs` take. Glass shows the picture `mirrored`."""
    (left, top, right, bottom), (width, height) = signs, pixels.size_of(wall)
    unit = (right - left + bottom - top) / 30
    if rng.happens(0.45) and top > 3 * unit:
        _ledge(wall, top - unit * rng.uniform(2.8, 3.6), unit * rng.uniform(1.1, 1.6))
    elif rng.happens(0.4) and top > 1.5 * unit:
        _cable(wall, top - unit * rng.uniform(1, 2), unit, rng)
    if rng.happens(0.4) and (y := int(bottom + unit * rng.uniform(0.7, 1.6))) < height:
        wall[y:] = pixels.levels(wall[y:], rng.uniform(0.5, 0.85), 0)
        _ledge(wall, y, unit * rng.uniform(0.5, 1))
    # Each side is built as if it were the right one, with its columns as rows.
    flipped = left > width - right
    side, edge = (wall[:, ::-1], width - left) if flipped else (wall, right)
    side, start, kind = side.swapaxes(0, 1), edge + unit * rng.uniform(0.8, 1.6), rng.random()
    if kind < 0.45 and mirrored is not None:
        _window(side, start, unit * rng.uniform(1.3, 2), mirrored, rng)
    elif kind < 0.8:
        _pipe(side, start, unit * rng.uniform(0.6, 1.3), rng)


def _band(
    wall: np.ndarray, start: float, depth: float, profile: _Profile, paint: pixels.Colour | None = None
) -> None:
    """Shade some rows by a profile. Paint covers them first, and keeps a little of their texture."""
    first, rows = max(0, round(start)), wall[max(0, round(start)) : max(0, round(start + depth))]
    if rows.size:
        gain = np.interp((np.arange(len(rows)) + first + 0.5 - start) / depth, *profile).astype(np.float32)
        colours = rows.astype(np.float32)
        if paint:
            mottle = cv2.blur(np.ascontiguousarray(colours[..., 1]), (61, 5))[..., None]
            colours = (0.7 + 0.3 * mottle / (mottle.mean() + 1)) * np.array(paint, np.float32)
        rows[:] = np.minimum(colours * gain[:, None, None], 255)


def _ledge(wall: np.ndarray, y: float, depth: float) -> None:
    red, green, blue, _ = map(round, cv2.mean(wall[::16, ::16]))
    _band(wall, y, depth, _LEDGE, pixels.mix((red, green, blue), (190, 186, 176), 0.4))
    _band(wall, y + depth, 0.9 * depth, _SHADOW)


def _cable(wall: np.ndarray, y: float, unit: float, rng: Rng) -> None:
    clips = np.arange(-rng.uniform(0, 5) * unit, wall.shape[1] + 7 * unit, rng.uniform(4, 7) * unit)
    xs = np.arange(0, wall.shape[1] + 8, 8.0)
    along = np.interp(xs, clips, np.arange(len(clips)))
    sags = np.array([rng.uniform(0.02, 0.3) for _ in clips])[along.astype(int)]
    line = np.column_stack([xs, y + unit * (sags * np.sin(np.pi * (along % 1)) + rng.around(0.1) * along)])
    shade = pixels.mix(cv2.mean(wall[::16, ::16])[:3], (0, 0, 0), 0.45)
    colour = rng.pick(_PAINTS[1:3])
    for drop, tone, width in (
        (0.1, shade, 0.13),
        (0, colour, 0.11),
        (-0.02, pixels.mix(colour, (255,) * 3, 0.25), 0.03),
    ):
        pixels.stroke(wall, np.add(line, (0, drop * unit)), tone, width * unit, closed=False)


def _pipe(side: np.ndarray, x: float, width: float, rng: Rng) -> None:
    paint = rng.pick(_PAINTS)
    _band(side, x - 0.5 * width, 0.5 * width, ((0, 1), (1, 0.7)))
    _band(side, x + width, 1.1 * width, _SHADOW)
    _band(side, x, width, _PIPE, paint)
    y = round(side.shape[1] * rng.uniform(0.25, 0.75))
    under, collar = side[:, y : y + round(0.9 * width)], side[:, y : y + round(0.7 * width) + 1]
    _band(under, x - 0.1 * width, 1.3 * width, ((0, 1), (0.55, 0.55)))
    _band(collar, x - 0.1 * width, 1.2 * width, _PIPE, paint)


def _window(side: np.ndarray, x: float, width: float, mirrored: np.ndarray, rng: Rng) -> None:
    """The wall turns in, and a painted frame holds dark glass."""
    reveal, paint = width * rng.uniform(0.2, 0.6), rng.pick(_PAINTS)
    _band(side, x, reveal, ((0, 0.1, 0.2, 1), (1.15, 1.1, 0.68, 0.5)))
    glass = side[round(x + reveal + width) :]
    if glass.size:
        dim = pixels.levels(pixels.softened(mirrored, 0.8), rng.uniform(0.25, 0.55), 14)
        part = dim[:, : max(2, round(len(dim) * len(glass) / glass.shape[1]))]
        glass[:] = cv2.resize(part, glass.shape[:2]).swapaxes(0, 1)
        bar = (0, 0.1, 0.3, 0.7, 0.8, 1), (0.3, 1, 0.9, 0.86, 0.5, 0.25)
        _band(glass.swapaxes(0, 1), glass.shape[1] * rng.uniform(0.25, 0.75), 0.35 * width, bar, paint)
    _band(side, x + reveal, width, _CASING, paint)
