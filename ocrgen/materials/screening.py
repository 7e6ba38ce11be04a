"""Keeping text and barcodes out of background pictures, by cropping them away."""

import functools

import numpy as np

from ocrgen.core.barcodes import find_codes
from ocrgen.core.pixels import size_of
from ocrgen.materials.rectangles import clear_of
from ocrgen.models.rapid import OcrSettings, RapidOcr
from ocrgen.models.text_presence import are_read, mirrored, not_objects

_CROPS = 2  # a crop shows the detector the rest larger, so it is searched again
_LARGE_TEXT_SIDE = 480  # a picture this small shows the detector the largest letters whole
_LEAST_FREE = 0.35  # of a picture's area, what must be left once its text is cropped away
_NARROWEST = 0.4  # of each side, likewise
_MARGIN = 0.02  # of the longer side, kept clear round found text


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
    margin = _MARGIN * max(image.shape[:2])
    boxes = np.hstack([quads.min(1) - margin, quads.max(1) + margin])
    window = clear_of(boxes, size_of(image), _NARROWEST, _LEAST_FREE)
    return None if window is None else image[window[1] : window[3], window[0] : window[2]]
