"""Keeping text and barcodes out of background pictures, by cropping them away."""

import functools
import math

import numpy as np

from ocrgen.core.barcodes import find_codes
from ocrgen.models.rapid import OcrSettings, RapidOcr
from ocrgen.models.writing import are_read, mirrored, not_objects

_CROPS = 2  # a crop shows the detector the rest larger, so it is searched again
_LARGE_TEXT_SIDE = 480  # a picture this small shows the detector the largest letters whole
_LEAST_FREE = 0.35  # of a picture's area, what must be left once its text is cropped away
_NARROWEST = 0.4  # of each side, likewise
_MARGIN = 0.02  # of the longer side, kept clear round found text
_GRID = 96


class Screener:
    """Without the `insitu` extra, making one is an error."""

    def __init__(self) -> None:
        self.ocr = RapidOcr()

    @functools.cached_property
    def _for_large_text(self) -> RapidOcr:
        return RapidOcr(OcrSettings(longest_side=_LARGE_TEXT_SIDE), low_threshold=True)

    def cleared(self, image: np.ndarray) -> np.ndarray | None:
        """The picture, or a part of it in which nothing is found; None if too little would be left."""
        part: np.ndarray | None = image
        for _ in range(_CROPS + 1):
            if part is None or part.size < _LEAST_FREE * image.size:
                break
            if not len(quads := self._marks(part)):
                return part
            part = without_text(part, quads)
        return None

    def _marks(self, image: np.ndarray) -> np.ndarray:
        wider, border = mirrored(image)
        lines = not_objects(wider, self.ocr.detect(wider), self.ocr).quads - border
        large = self._for_large_text.detect(image).quads
        return np.reshape([*lines, *large[are_read(image, large, self.ocr)], *find_codes(image)], (-1, 4, 2))


def without_text(image: np.ndarray, quads: np.ndarray) -> np.ndarray | None:
    """The largest upright part of the picture that no quad touches, unless that is too small."""
    size = np.array(image.shape[1::-1])
    taken = np.zeros((_GRID, _GRID), bool)
    for quad in quads:
        margin = _MARGIN * size.max()
        left, top = np.floor((quad.min(0) - margin) / size * _GRID).clip(0).astype(int)
        right, bottom = np.ceil((quad.max(0) + margin) / size * _GRID).clip(0).astype(int)
        taken[top:bottom, left:right] = True
    least = math.ceil(_NARROWEST * _GRID)
    best = 0, 0, 0, 0, 0
    for top in range(_GRID - least + 1):
        blocked = np.logical_or.accumulate(taken[top:])
        for rows in range(least, _GRID - top + 1):
            walls = np.flatnonzero(np.concatenate([[True], blocked[rows - 1], [True]]))
            gaps = np.diff(walls) - 1
            columns, left = int(gaps.max()), int(walls[gaps.argmax()])
            if columns >= least:
                best = max(best, (rows * columns, left, top, left + columns, top + rows))
    if best[0] < _LEAST_FREE * _GRID**2:
        return None
    left, top, right, bottom = (np.array(best[1:]) * np.tile(size, 2) // _GRID).tolist()
    return image[top:bottom, left:right]
