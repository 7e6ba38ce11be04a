"""A record's polygons as detectors want them, and the text inside one as a straight strip."""

import itertools
import operator
from collections.abc import Iterator

import cv2
import numpy as np

from ocrgen.core.geometry import rectangle
from ocrgen.labels.record import LineRecord, Polygon, Record, TextRecord
from ocrgen.shards.export.base import Unit

_MARGIN = 0.12  # of the text's thickness, on each side of a strip
_LEAST_MARGIN = 2  # pixels
_LEAST_THICKNESS = 0.8  # of a word's strip, as a share of its line's


def pieces(record: Record, unit: Unit) -> Iterator[tuple[TextRecord, LineRecord]]:
    """Each word or line, with its line."""
    for line in record["lines"]:
        for piece in line["words"] if unit == "word" else [line]:
            yield piece, line


def framed(piece: TextRecord, record: Record) -> np.ndarray | None:
    """The polygon clockwise and within the image; None if none of it shows."""
    points, size = np.array(piece["polygon"], np.float32), (record["width"], record["height"])
    if cv2.contourArea(points, oriented=True) < 0:  # mirrored
        points = np.concatenate([edge[::-1] for edge in np.split(points, 2)])
    inside = points.clip(0, size).astype(np.float32)
    if not piece["legible"] and (inside != points).any():
        # Moving the corners of a tilted polygon would uncover some of the text that is to be ignored.
        frame = np.array(rectangle(0, 0, *size), np.float32).reshape(4, 2)
        area, shared = cv2.intersectConvexConvex(cv2.convexHull(points), frame)
        if area < 1:
            return None
        inside = cv2.convexHull(shared).reshape(-1, 2).clip(0, size).astype(np.float32)
    return inside if cv2.contourArea(inside) >= 1 else None


def four_corners(points: np.ndarray, record: Record) -> np.ndarray:
    """A curved polygon's smallest rectangle, clockwise from the corner nearest to its own start."""
    if len(points) == 4:
        return points
    corners = cv2.boxPoints(cv2.minAreaRect(points))
    first = int(np.linalg.norm(corners - points[0], axis=1).argmin())
    return np.roll(corners, -first, axis=0).clip(0, (record["width"], record["height"]))


def listed(points: np.ndarray) -> list:
    return points.astype(float).round(1).tolist()


def straightened(image: np.ndarray, polygon: Polygon, least: float = 0, vertical: bool = False) -> np.ndarray:
    """The text upright, at its own scale. The polygon follows the text, so turns and mirrors are undone.

    Margins bring the strip to the `least` thickness: a dash cut tight would look like any other stroke.
    """
    top, bottom, stops, size = _measured(polygon)
    across = not vertical
    margins = [max(_LEAST_MARGIN, _MARGIN * size[across])] * 2
    margins[across] = max(margins[across], (least - size[across]) / 2)
    width, height = (round(side + 2 * gap) for side, gap in zip(size, margins, strict=True))
    # The first and last segments run on into the margin.
    for end, inner, reach in ((0, 1, -margins[0]), (-1, -2, margins[0] + 1)):
        share = reach / (stops[end] - stops[inner])
        top[end] += share * (top[end] - top[inner])
        bottom[end] += share * (bottom[end] - bottom[inner])
        stops[end] += reach
    along = np.arange(0.5 - margins[0], width - margins[0])
    upper = np.interp(along, stops, top)
    step = (np.interp(along, stops, bottom) - upper) / size[1]
    sources = np.arange(0.5 - margins[1], height - margins[1], dtype=np.float32)[:, None] * step.astype("F")
    sources += (upper - (0.5 + 0.5j)).astype("F")  # OpenCV's pixel centres are whole
    points = sources.view(np.float32).reshape(height, width, 2)
    return cv2.remap(image, points, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def least_thickness(line: LineRecord) -> float:
    """Of the strips of a line's words."""
    return _LEAST_THICKNESS * _measured(line["polygon"])[3][line["direction"] != "ttb"]


def _measured(polygon: Polygon) -> tuple[list[complex], list[complex], list[float], tuple[float, float]]:
    """The top and bottom edges as x + iy, how far along each of their points is, and the width and height."""
    points, half = list(itertools.starmap(complex, polygon)), len(polygon) // 2
    top, bottom = points[:half], points[: half - 1 : -1]
    steps = (max(0.01, abs(b - a) / 2) for a, b in itertools.pairwise(map(operator.add, top, bottom)))
    stops = list(itertools.accumulate(steps, initial=0.0))
    height = sum(map(abs, map(operator.sub, top, bottom))) / half
    return top, bottom, stops, (max(1.0, stops[-1]), max(1.0, height))
