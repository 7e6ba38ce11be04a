"""Pictograms and the outlines of objects, as polygons."""

import itertools
import math
from collections.abc import Callable

import numpy as np

from ocrgen.core.seeds import Rng


def box(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)


def arc(start: float, stop: float, points: int) -> np.ndarray:
    """Points on the unit circle, between two angles in turns."""
    angles = np.linspace(start, stop, points) * math.tau
    return np.column_stack([np.cos(angles), np.sin(angles)])


_CORNERS = [arc(quarter / 4, (quarter + 1) / 4, 7) for quarter in (2, 3, 0, 1)]
_DISC = arc(0, 1, 49)[:-1] / 2 + 0.5


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> np.ndarray:
    radius = min(radius, (right - left) / 2, (bottom - top) / 2)
    if radius < 1:
        return box(left, top, right, bottom)
    centres = box(left + radius, top + radius, right - radius, bottom - radius)
    return np.concatenate(
        [centre + radius * corner for centre, corner in zip(centres, _CORNERS, strict=True)]
    )


def _points(*coordinates: float) -> np.ndarray:
    return np.reshape(coordinates, (-1, 2))


def _star(points: int, inner: float) -> np.ndarray:
    return arc(-0.25, 0.75, 2 * points + 1)[:-1] * np.tile([[0.5], [inner / 2]], (points, 1)) + 0.5


def _hollow(polygon: np.ndarray, inner: float, centre: tuple[float, float] = (0.5, 0.5)) -> np.ndarray:
    closed = np.vstack([polygon, polygon[:1]])
    return np.vstack([closed, ((closed - centre) * inner + centre)[::-1]])


def _wave(y: float) -> np.ndarray:
    x = np.linspace(0, 1, 24)
    edge = np.column_stack([x, y + 0.04 * np.sin(x * 4 * math.pi)])
    return np.vstack([edge, edge[::-1] + np.array([0, 0.02])])


def thick_line(start: np.ndarray, stop: np.ndarray, width: float) -> np.ndarray:
    """A line with round ends."""
    heading = math.atan2(*(stop - start)[::-1]) / math.tau
    cap = arc(heading - 0.25, heading + 0.25, 6) * width / 2
    return np.vstack([stop + cap, start - cap])


def _drawn(strokes: str) -> list[np.ndarray]:
    """Parts split by commas, on a grid of 20: `poly` points, `line` width and points, `box` corners and
    radius, `disc` and `hoop` centre and radius, and `pie` centre, radius and two angles in twentieths."""
    polygons = []
    for part in strokes.split(","):
        kind, *words = part.split()
        n = np.array(words, float) / 20
        match kind:
            case "poly":
                polygons.append(n.reshape(-1, 2))
            case "line":
                polygons += [thick_line(*ends, n[0]) for ends in itertools.pairwise(n[1:].reshape(-1, 2))]
            case "box":
                polygons.append(rounded(*n * 1000) / 1000)
            case "disc":
                polygons.append((_DISC - 0.5) * 2 * n[2] + n[:2])
            case "hoop":
                polygons.append((_hollow(_DISC, 0.72) - 0.5) * 2 * n[2] + n[:2])
            case "pie":
                polygons.append(arc(n[3], n[4], 24) * n[2] + n[:2])
    return polygons


def _around(polygons: list[np.ndarray], times: int) -> list[np.ndarray]:
    """Copies turned evenly about the centre."""
    turns = arc(0, 1, times + 1)[:-1]
    return [(one - 0.5) @ np.array([[c, s], [-s, c]]) + 0.5 for c, s in turns for one in polygons]


def _scalloped(scallops: int, depth: float) -> np.ndarray:
    angles = np.linspace(0, 1, 8 * scallops + 1)
    radii = 0.5 - depth * (1 - np.abs(np.sin(angles * math.pi * scallops)))
    return arc(0, 1, len(angles)) * radii[:, None] + 0.5


def _perforated() -> np.ndarray:
    along = np.linspace(0.03, 0.97, 73)
    edge = np.column_stack([along, 0.015 + 0.015 * np.cos(np.linspace(0, 12 * math.tau, 73))])
    return np.vstack(_around([edge], 4))


_PICTOGRAMS = {
    "bolt": "poly 12 0 4 11.5 9 11 7 20 16 7.5 10.6 8.2",
    "flame": "poly 10 0 13 5 13 8 15 5.5 17 11 16 15.5 13 18 12.5 14 10 11 7.5 14 7 18 4 15.5 3 11 "
    "5 6 6.5 9 7 4, box 3 18.7 17 20 0",
    "drop": "poly 10 0 15.6 10.3 4.4 10.3, disc 10 13.4 6.4",
    "cigarette": "box 0 11 15 14 0, box 15.8 11 17.4 14 0, box 18.2 11 20 14 0, line 1 19 9 18 6.5 15 6 14 3",
    "car": "box 1 9 19 15 1.5, line 1.4 3.2 9.5 5.4 4.2 14.6 4.2 16.8 9.5, box 2.5 14 6 18 1, "
    "box 14 14 17.5 18 1",
    "bus": "box 3 10 17 17 1, line 1.4 3.7 11 3.7 2 16.3 2 16.3 11, box 3 1 17 4 1, box 4 16 7 20 1, "
    "box 13 16 16 20 1, box 0.8 5 2.2 9 0.6, box 17.8 5 19.2 9 0.6",
    "train": "box 4 9 16 16 2, line 1.4 4.7 11 4.7 2.5 15.3 2.5 15.3 11, box 4 0.5 16 4 2, "
    "box 9.5 3 10.5 10 0, line 1.2 7 16 4 19.4, line 1.2 13 16 16 19.4, box 5 17.6 15 18.4 0",
    "plane": "line 2.8 10 1.5 10 16, poly 10 5.5 20 12 20 14 10 11 0 14 0 12, "
    "poly 10 15 14 19.5 10 18.5 6 19.5",
    "boat": "poly 1 15 19 15 16 19 4 19, poly 10.5 0 18 13.8 10.5 13.8, poly 9.3 4 9.3 13.8 3 13.8",
    "bicycle": "hoop 4.2 13 4.2, hoop 15.8 13 4.2, line 0.9 4.2 13 7.5 7.5 14 7.5 10 13 4.2 13, "
    "line 0.9 15.8 13 13.3 5 15 4.6, line 0.9 10 13 7 5.5, line 1.2 5.8 5.3 8.6 5.3",
    "walker": "disc 11 2.2 2.1, line 3.2 10.3 6.4 9.4 11, line 2 9.6 11.5 12.4 14.5 13.4 19, "
    "line 2 9 11.5 8 15.4 5.4 19, line 1.5 10 5.6 6.4 7.6 5.6 10.6, line 1.5 11 6 13 9 15.6 10",
    "slip": "disc 4.5 3.5 2.1, line 3 6.6 7 10 11, line 1.9 10 11 14.5 10.5 18.5 12.5, "
    "line 1.9 10 11.5 12 14 14 17, line 1.4 7 6.4 11 4.6 12.4 1.6, line 1.4 6 7.4 3 9.6 1 9, "
    "box 1 18.7 19 20 0",
    "swimmer": "disc 15.5 8 2.2, line 2.2 3 11.6 11 9.4 8.4 5.4 13 3.6, "
    "line 1.2 1 15 4 13.8 7 15 10 13.8 13 15 16 13.8 19 15, "
    "line 1.2 1 18.4 4 17.2 7 18.4 10 17.2 13 18.4 16 17.2 19 18.4",
    "dog": "line 4.6 6 10 13 10, line 1.7 4.6 11 4 17.4, line 1.7 14 11 14.4 17.4, "
    "line 3.2 13.6 9 15.2 5.4, line 2.2 15.6 5.4 18.8 6.4, poly 13.6 5 14.2 1.6 16.2 4.4, "
    "line 1.2 4.4 9 1 5",
    "fish": "poly 0 10 3 6.6 8 5 12 6.4 15.5 9 20 5.6 18.6 10 20 14.4 15.5 11 12 13.6 8 15 3 13.4, "
    "poly 7 5.4 11 2.6 11.5 7",
    "camera": "line 1.6 1.4 6 18.6 6 18.6 16.6 1.4 16.6 1.4 6, box 6.5 2.8 13.5 6 1, disc 10 11.3 3.4, "
    "disc 16 8.4 0.8",
    "handset": "line 1.2 5.6 1 14.4 1 14.4 19 5.6 19 5.6 1, box 5.6 15.6 14.4 19 0, box 7.4 3 12.6 13.8 0",
    "cup": "box 2 8 15 17 3.4, box 2 8 15 12 0, hoop 15.8 11.6 3.2, line 1.3 1.4 18.8 16 18.8, "
    "line 0.9 6 6 7 4.4 5.8 2.8 6.8 1, line 0.9 10.4 6 11.4 4.4 10.2 2.8 11.2 1",
    "cutlery": "line 1.8 6 8 6 19, box 3 5.4 9 9 1.8, line 1.1 3.55 0.8 3.55 7, line 1.1 6 0.8 6 7, "
    "line 1.1 8.45 0.8 8.45 7, line 1.8 15.6 10 15.6 19, poly 16.5 0 16.5 12 12.6 12 12.8 5 14.4 1.2",
    "bottle": "box 6 8 14 20 1.6, poly 8.6 4.6 11.4 4.6 13.8 9 6.2 9, box 8.6 2 11.4 5 0, "
    "box 8.3 0 11.7 1.5 0.3",
    "wheat": "line 0.8 10 4 10 19.6, line 2 10 1.2 10 3.4, line 2 6.6 4.4 8.6 6.6, "
    "line 2 13.4 4.4 11.4 6.6, line 2 6.2 8.2 8.6 10.6, line 2 13.8 8.2 11.4 10.6, line 2 6 12 8.6 14.6, "
    "line 2 14 12 11.4 14.6",
    "leaf": "poly 19 1 10 2.4 5 5.6 2.8 10.4 4.2 15 13 6.6 5.2 16 10 17 15 14.4 17.8 9, "
    "line 1 5.4 14.8 1.2 19",
    "tree": "disc 10 5.4 5, disc 6 10 4.4, disc 14 10 4.4, box 8.8 10 11.2 20 0",
    "peaks": "poly 0 18 7 4 11.4 12 14 8 20 18, disc 16 3.6 1.8",
    "house": "poly 10 1 20 10 17 10 17 19 12 19 12 13 8 13 8 19 3 19 3 10 0 10",
    "temple": "poly 10 1 20 6.6 0 6.6, box 2 7.6 4.4 16 0, box 6.5 7.6 8.9 16 0, box 11.1 7.6 13.5 16 0, "
    "box 15.6 7.6 18 16 0, box 0 17 20 19 0",
    "book": "poly 0 4 5 3.2 9.4 5 9.4 17.4 5 15.6 0 16.4, poly 20 4 15 3.2 10.6 5 10.6 17.4 15 15.6 20 16.4",
    "bag": "poly 3.4 6.6 16.6 6.6 18 20 2 20, line 1.1 6.8 7 7 3 10 1 13 3 13.2 7",
    "suitcase": "box 0.5 6 4 18 1.4, box 5 6 15 18 0, box 16 6 19.5 18 1.4, "
    "line 1.2 7.2 6 7.2 3 12.8 3 12.8 6",
    "lock": "box 3.4 8.6 16.6 20 1.6, line 1.8 6.2 9 6.2 4.4 8 1.6 12 1.6 13.8 4.4 13.8 9",
    "bell": "pie 10 8 5.4 10 20, poly 4.6 8 15.4 8 16 13 18.4 16 1.6 16 4 13, pie 10 17 2.4 0 10, "
    "disc 10 2 1.4",
    "helmet": "pie 10 14 8 10 20, line 1.8 1 15.4 19 15.4, box 8.4 4.4 11.6 9 0.8",
    "umbrella": "pie 10 10.4 9.4 10 20, line 1.1 10 0.6 10 18 8.6 19.3 7 18",
    "goblet": "pie 10 6 5 0 10, poly 5.6 0 10 0 8.6 3.4 11 4.6 11.6 0 14.4 0 15 6 5 6, "
    "box 9.3 10 10.7 19 0, poly 5 20 10 17.6 15 20",
    "heart": "disc 5.6 7 5, disc 14.4 7 5, poly 1.9 10.4 10 6 18.1 10.4 10 19",
    "guitar": "disc 5.6 14.4 5.2, disc 9.4 10.6 3.8, line 1.5 10 10 17 3, line 2.6 16.8 3.2 18.4 1.6",
    "crown": "poly 2.6 15 1 6 6 10.4 10 3.6 14 10.4 19 6 17.4 15, box 2.6 16 17.4 18 0, disc 10 3 1.3, "
    "disc 1.3 5.4 1.2, disc 18.7 5.4 1.2",
    "wrench": "line 3 2.6 17.4 12 8, poly 10 9 9.6 4 13 0.8 16 1 13 4.4 15.6 7 19 4 19.2 7 16 10.4 11 10",
    "capsule": "line 7 5 15 7 13, line 7 13 7 15 5, poly 4.5 10.5 7.1 7.9 12.1 12.9 9.5 15.5, "
    "poly 7.9 7.1 10.5 4.5 15.5 9.5 12.9 12.1",
}
_RIGHT = _points(
    0.04, 0.41, 0.58, 0.41, 0.38, 0.16, 0.62, 0.16, 0.96, 0.5, 0.62, 0.84, 0.38, 0.84, 0.58, 0.59, 0.04, 0.59
)
_TRIANGLE = _points(0.5, 0.04, 1, 0.92, 0, 0.92)
_DIAMOND = _points(0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5)
_BOLT = _points(0.54, 0.3, 0.41, 0.6, 0.5, 0.58, 0.46, 0.8, 0.6, 0.5, 0.51, 0.53)

# Each lies in the unit square.
SHAPES: dict[str, list[np.ndarray]] = {
    "right": [_RIGHT],
    "left": [1 - _RIGHT],
    "down": [_RIGHT[:, ::-1]],
    "up": [1 - _RIGHT[:, ::-1]],
    "disc": [_DISC],
    "dot": [_DISC * 0.3 + 0.35],
    "ring": [_hollow(_DISC, 0.92)],
    "square": [box(0, 0, 1, 1)],
    "diamond": [_DIAMOND],
    "star": [_star(5, 0.42)],
    "burst": [_star(16, 0.8)],
    "cross": [box(0.34, 0, 0.66, 1), box(0, 0.34, 1, 0.66)],
    "hazard": [_hollow(_TRIANGLE, 0.78, (0.5, 0.63)), _BOLT],
    "forbidden": [_hollow(_DISC, 0.8), _points(0.14, 0.21, 0.21, 0.14, 0.86, 0.79, 0.79, 0.86)],
    "person": [
        _DISC * 0.2 + (0.4, 0),
        box(0.33, 0.24, 0.67, 0.6),
        box(0.38, 0.6, 0.48, 1),
        box(0.52, 0.6, 0.62, 1),
    ],
    "waves": [_wave(y) for y in (0.2, 0.35, 0.5, 0.65, 0.8)],
    "triangle": [_TRIANGLE],
    "triangle_frame": [_hollow(_TRIANGLE, 0.8, (0.5, 0.627))],
    "diamond_frame": [(_hollow(_DIAMOND, 0.95) - 0.5) * 0.94 + 0.5],
    "rosette": [_scalloped(20, 0.035)],
    "perforated": [_perforated()],
    "sun": [_DISC * 0.5 + 0.25, *_around(_drawn("poly 10 0 11.1 3.8 8.9 3.8"), 12)],
    "rays": _around(_drawn("poly 10 10 9.05 0.05 10.95 0.05"), 16),
    "flower": [_DISC * 0.18 + 0.41, *_around(_drawn("poly 10 7.6 8 4 8.4 1.4 10 0 11.6 1.4 12 4"), 8)],
    "snowflake": _around(_drawn("line 1 10 10 10 0.6, line 1 7.6 2.4 10 5 12.4 2.4"), 6),
    **{name: _drawn(strokes) for name, strokes in _PICTOGRAMS.items()},
}


def _torn(width: float, height: float, rng: Rng) -> np.ndarray:
    x = np.linspace(0, width, int(width / 5))
    teeth = 2.5 * (np.arange(len(x)) % 2)
    top, bottom = (teeth + x / width * rng.uniform(0, 5) for _ in range(2))
    return np.vstack([np.column_stack([x, top]), np.column_stack([x, height - bottom])[::-1]])


def _cut_corners(width: float, height: float, rng: Rng) -> np.ndarray:
    cut = min(width, height) * rng.uniform(0.06, 0.12)
    w, h = width, height
    return _points(cut, 0, w - cut, 0, w, cut, w, h - cut, w - cut, h, cut, h, 0, h - cut, 0, cut)


def _pointed(width: float, height: float, rng: Rng) -> np.ndarray:
    """Points to the right, with a tip that takes a twelfth of the width."""
    return _points(0, 0, 0.92, 0, 1, 0.5, 0.92, 1, 0, 1) * (width, height)


def _arched(width: float, height: float, rng: Rng) -> np.ndarray:
    rise = width * rng.uniform(0.08, 0.14)
    return np.vstack(
        [arc(0.5, 1, 32) * (width / 2, rise) + (width / 2, rise), [[width, height], [0, height]]]
    )


def _necked(width: float, height: float, neck: float, top: float, shoulder: float) -> np.ndarray:
    """A bottle. The neck's width, and the depths at which it and the shoulder end, are shares of `width`."""
    along = np.linspace(0, 1, 14)
    swell = neck / 2 + (1 - neck) / 2 * (1 - np.cos(along**0.8 * math.pi)) / 2
    side = np.vstack([[neck / 2, 0], np.column_stack([swell, top + along * (shoulder - top)])]) * width
    side = np.vstack([side, (_CORNERS[2] - (1, 1)) * 0.06 * width + (width / 2, height)])
    return np.vstack([side, side[::-1] * (-1, 1)]) + np.array([width / 2, 0])


OUTLINES: dict[str, Callable[[float, float, Rng], np.ndarray | None]] = {
    "rectangle": lambda *_: None,
    "rounded": lambda w, h, rng: rounded(0, 0, w, h, min(w, h) * rng.uniform(0.02, 0.1)),
    "phone": lambda w, h, _: rounded(0, 0, w, h, 0.125 * min(w, h)),
    "ellipse": lambda w, h, _: _DISC * (w, h),
    "bevelled": _cut_corners,
    "torn": _torn,
    "pointed": _pointed,
    "arched": _arched,
    "bottle": lambda w, h, _: _necked(w, h, 0.33, 0.42, 0.92),
    "jar": lambda w, h, _: _necked(w, h, 0.8, 0.14, 0.24),
    "diamond": lambda w, h, _: _DIAMOND * (w, h),
    "tag": lambda w, h, _: _points(0.28 * w, 0, 0.72 * w, 0, w, 0.22 * w, w, h, 0, h, 0, 0.22 * w),
}
