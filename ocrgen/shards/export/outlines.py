"""A record's polygons as detectors want them, and the text inside one as a straight strip."""

from collections.abc import Iterator

import cv2
import numpy as np

from ocrgen.core.geometry import rectangle
from ocrgen.labels.record import LineRecord, Record, TextRecord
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


def straightened(image: np.ndarray, piece: TextRecord, line: LineRecord) -> np.ndarray:
    """The text upright, at its own scale. The polygon follows the text, so turns and mirrors are undone."""
    top, bottom, stops, size = _measured(piece)
    across = int(line["direction"] != "ttb")
    thickness = _measured(line)[3][across]
    margins = [max(_LEAST_MARGIN, _MARGIN * size[across])] * 2
    # A dash cut tight would fill its image, and look like any other stroke.
    margins[across] = max(margins[across], (_LEAST_THICKNESS * thickness - size[across]) / 2)
    along, down = (
        np.arange(round(side + 2 * gap)) + 0.5 - gap for side, gap in zip(size, margins, strict=True)
    )
    # The first and last segments run on into the margin.
    segment = (np.searchsorted(stops, along) - 1).clip(0, len(stops) - 2)
    share = ((along - stops[segment]) / np.diff(stops)[segment])[:, None]
    upper, lower = (edge[segment] + share * (edge[segment + 1] - edge[segment]) for edge in (top, bottom))
    sources = (upper + down[:, None, None] / size[1] * (lower - upper)).astype(np.float32)
    return cv2.remap(image, sources, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _measured(piece: TextRecord) -> tuple[np.ndarray, np.ndarray, np.ndarray, tuple[float, float]]:
    """The top and bottom edges, how far along each of their points is, and the width and height."""
    top, back = np.split(np.array(piece["polygon"], float) - 0.5, 2)  # OpenCV's pixel centres are whole
    bottom = back[::-1]
    steps = np.linalg.norm(np.diff((top + bottom) / 2, axis=0), axis=1)
    stops = np.concatenate([[0], np.maximum(steps, 0.01).cumsum()])
    return top, bottom, stops, (max(1.0, stops[-1]), max(1.0, np.linalg.norm(bottom - top, axis=1).mean()))
