"""Drawing a record's labels over its image, and many images on one sheet."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import cv2
import numpy as np

from ocrgen.core import pixels

if TYPE_CHECKING:
    from ocrgen.labels.record import Record

_BLOCK, _LEGIBLE, _ILLEGIBLE = (60, 120, 255), (0, 190, 70), (255, 40, 40)
_SHEET, _GAP = (34, 34, 38), 6


def with_labels(image: np.ndarray, record: "Record", scale: float = 1) -> np.ndarray:
    """A copy with blocks in blue, legible words in green and others in red. A dot marks each word's start."""
    image = image.copy()
    for block in record["blocks"] if len(record["blocks"]) > 1 else ():
        pixels.stroke(image, np.multiply(block["polygon"], scale), _BLOCK, 1, closed=True)
    for word in (word for line in record["lines"] for word in line["words"]):
        polygon, colour = np.multiply(word["polygon"], scale), _LEGIBLE if word["legible"] else _ILLEGIBLE
        pixels.stroke(image, polygon, colour, 1, closed=True)
        cv2.circle(image, polygon[0].astype(int).tolist(), 1, colour, -1)
    return image


def contact_sheet(
    images: Sequence[np.ndarray], records: Sequence["Record"] = (), width: int = 2000
) -> np.ndarray:
    """The images in full rows of one width, with the labels of `records` if they are given."""
    aspects = [image.shape[1] / image.shape[0] for image in images]
    typical = float(np.median([image.shape[0] for image in images]))
    row_height = min(max(typical, 56), width * math.sqrt(0.8 / sum(aspects)))
    rows: list[list[int]] = [[]]
    for number, aspect in enumerate(aspects):
        if rows[-1] and (sum(aspects[n] for n in rows[-1]) + aspect / 2) * row_height > width:
            rows.append([])
        rows[-1].append(number)
    strips = [pixels.flat((width, _GAP), _SHEET)]
    for row in rows:
        full = (width - _GAP * (len(row) + 1)) / sum(aspects[number] for number in row)
        height = max(1, int(min(full, row_height * (1.1 if row is rows[-1] else 2))))
        strip, x = pixels.flat((width, height + _GAP), _SHEET), _GAP
        for number in row:
            tile = pixels.resized(images[number], (max(1, int(height * aspects[number])), height))
            tile = with_labels(tile, records[number], height / images[number].shape[0]) if records else tile
            strip[:height, x : x + tile.shape[1]] = tile[:, : width - x]
            x += tile.shape[1] + _GAP
        strips.append(strip)
    return np.vstack(strips)
