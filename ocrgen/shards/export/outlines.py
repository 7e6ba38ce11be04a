"""A record's polygons as detectors want them, and the text inside one as a straight strip."""

from collections.abc import Iterator

import cv2
import numpy as np

from ocrgen.core.geometry import rectangle
from ocrgen.core.sample import Record
from ocrgen.shards.export.base import Unit

_MARGIN = 0.12  # of the line's thickness, on each side of a strip
_LEAST_MARGIN = 2  # pixels


def pieces(record: Record, unit: Unit) -> Iterator[tuple[Record, Record]]:
    """Each word or line, with its line."""
    for line in record["lines"]:
        for piece in line["words"] if unit == "word" else [line]:
            yield piece, line


def framed(piece: Record, record: Record) -> np.ndarray | None:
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


def straightened(image: np.ndarray, polygon: list[list[float]], vertical: bool = False) -> np.ndarray:
    """The text upright, at its own scale. The polygon follows the text, so turns and mirrors are undone."""
    top, bottom = np.split(np.array(polygon, float) - 0.5, 2)  # OpenCV puts a pixel's centre at its index
    bottom = bottom[::-1]
    steps = np.linalg.norm(np.diff((top + bottom) / 2, axis=0), axis=1)
    stops = np.concatenate([[0], np.maximum(steps, 0.01).cumsum()])
    width, height = max(1.0, stops[-1]), max(1.0, np.linalg.norm(bottom - top, axis=1).mean())
    margin = max(_LEAST_MARGIN, _MARGIN * (width if vertical else height))
    along = np.arange(round(width + 2 * margin)) + 0.5 - margin
    down = (np.arange(round(height + 2 * margin)) + 0.5 - margin) / height
    # The first and last segments run on into the margin.
    segment = (np.searchsorted(stops, along) - 1).clip(0, len(steps) - 1)
    share = ((along - stops[segment]) / np.diff(stops)[segment])[:, None]
    upper, lower = (edge[segment] + share * (edge[segment + 1] - edge[segment]) for edge in (top, bottom))
    sources = (upper + down[:, None, None] * (lower - upper)).astype(np.float32)
    return cv2.remap(image, sources, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
