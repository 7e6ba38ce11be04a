"""Detection, spotting and locating, on upright boxes. A match needs an IoU of a half."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ocrgen.core.unicode.cleaning import clean
from ocrgen.evaluate.measures.family import Counts, best_pairs, joined, means, retrieval
from ocrgen.evaluate.measures.replies import json_in

DETECTION = retrieval("detection")
SPOTTING = joined(DETECTION, retrieval("spot"))
LOCATING = means("locate_accuracy", "locate_iou")
_LEAST = 0.5
_KEYS = ("box", "bbox", "bbox_2d")
_NOWHERE = [0.0, 0.0, 0.0, 0.0]

Box = Sequence[float]


def box_of(value: Any) -> list[float] | None:
    """The bounds of `[x0, y0, x1, y1]` or of a polygon, bare or in an object; None for anything else."""
    if isinstance(value, dict):
        value = next((value[key] for key in _KEYS if key in value), None)
    try:
        points = np.array(value, float).reshape(-1, 2)
    except (ValueError, TypeError, OverflowError):
        return None
    sound = len(points) > 1 and np.abs(points).max() < 1e9
    return [*points.min(0).tolist(), *points.max(0).tolist()] if sound else None


def _overlaps(first: Sequence[Box], second: Sequence[Box]) -> tuple[np.ndarray, np.ndarray]:
    """For each two boxes, their IoU, and the share of the first that lies in the second."""
    a, b = np.reshape(first, (-1, 1, 4)), np.reshape(second, (1, -1, 4))
    common = (np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])).clip(0).prod(-1)
    area_a, area_b = ((box[..., 2:] - box[..., :2]).prod(-1) for box in (a, b))
    return common / np.maximum(area_a + area_b - common, 1e-9), common / np.maximum(area_a, 1e-9)


def _match(given: Sequence[Box], wanted: Sequence[Box], ignored: Sequence[Box]) -> tuple[dict[int, int], int]:
    """One-to-one matches, best first, and how many boxes count: a spare one on an ignored box does not."""
    iou = _overlaps(given, wanted)[0]
    matches = best_pairs(iou, iou >= _LEAST)
    excused = np.flatnonzero((_overlaps(given, ignored)[1] >= _LEAST).any(1)).tolist()
    return matches, len(given) - len(set(excused) - matches.keys())


def detection_counts(given: Sequence[Box], wanted: Sequence[Box], ignored: Sequence[Box] = ()) -> Counts:
    matches, counted = _match(given, wanted, ignored)
    return len(matches), counted, len(wanted)


def spotting_counts(given: str, wanted: str, ignored: Sequence[Box] = ()) -> Counts:
    (texts, boxes), (true_texts, true_boxes) = spotted(given), spotted(wanted)
    matches, counted = _match(boxes, true_boxes, ignored)
    read = sum(texts[found] == true_texts[true] for found, true in matches.items())
    return len(matches), counted, len(true_boxes), read, counted, len(true_boxes)


def spotted(reply: str) -> tuple[list[str], list[Box]]:
    items = json_in(reply)
    items = items if isinstance(items, list) else []
    texts = [clean(str(item.get("text", ""))) if isinstance(item, dict) else "" for item in items]
    return texts, [box_of(item) or _NOWHERE for item in items]


def located(reply: str) -> Box:
    value = json_in(reply)
    is_listed = isinstance(value, list) and len(value) == 1  # some models list whatever they find
    return box_of(value[0] if is_listed else value) or _NOWHERE


def locating_counts(given: str, wanted: str) -> Counts:
    iou = float(_overlaps([located(given)], [located(wanted)])[0][0, 0])
    return 1, iou >= _LEAST, iou
