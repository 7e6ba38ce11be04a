"""Telling real writing from a detector's false finds, and finding lines that the frame cuts."""

import cv2
import numpy as np

from ocrgen.models.rapid import Detections, RapidOcr

_HUGE, _FILLING = 0.2, 0.7  # of the picture's shorter side
_SQUAT = 2.5  # length to height
_SURE_OF_WORD, _SURE_OF_LETTER = 0.7, 0.95  # a reading's score
_SURE_OF_LINE = 0.75  # a detection's score
_MIRRORED = 0.06  # of the picture's longer side


def not_objects(image: np.ndarray, found: Detections, ocr: RapidOcr) -> Detections:
    """DBNet takes a flower or a cup for one huge letter, so such a find counts only if it can be read."""
    sides = np.linalg.norm(found.quads[:, 1:3] - found.quads[:, :2], axis=2)
    largest = np.where(found.scores > _SURE_OF_LINE, _FILLING, _HUGE) * min(image.shape[:2])
    kept = (sides.min(1) <= largest) | (sides.max(1) >= _SQUAT * sides.min(1))
    kept[~kept] = are_read(image, found.quads[~kept], ocr)
    return Detections(found.quads[kept], found.scores[kept])


def are_read(image: np.ndarray, quads: np.ndarray, ocr: RapidOcr) -> np.ndarray:
    """For each quad, whether the recogniser is sure of some text in it."""
    texts, scores = ocr.recognise(image, quads)
    return scores > [_SURE_OF_WORD if len(text) > 1 else _SURE_OF_LETTER for text in texts]


def holds_text(image: np.ndarray, found: Detections, ocr: RapidOcr) -> bool:
    """Whether any find is surely text. A sure detection is enough: the recogniser lacks most scripts."""
    return bool((found.scores > _SURE_OF_LINE).any() or are_read(image, found.quads, ocr).any())


def mirrored(image: np.ndarray) -> tuple[np.ndarray, int]:
    """The picture with a mirrored border, and the border's width.

    DBNet misses a line that the frame cuts lengthwise, but sees it once its mirror image makes it whole.
    """
    border = round(_MIRRORED * max(image.shape[:2]))
    return cv2.copyMakeBorder(image, border, border, border, border, cv2.BORDER_REFLECT), border
