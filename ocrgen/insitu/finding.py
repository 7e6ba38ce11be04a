"""Opening a photo, and finding and reading its lines of text."""

import contextlib
import math
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from ocrgen.core.pictures import read_picture
from ocrgen.core.unicode.cleaning import clean
from ocrgen.models.rapid import RapidOcr
from ocrgen.models.text_presence import holds_text, not_objects

SURE = 0.7  # a reading's score, below which it is not trusted
_LONGEST_SIDE = 16_000  # OpenCV's warps take no side of 32,767 or more
_COLUMN, _UNREAD_COLUMN = 1.5, 2.5  # how much taller than wide a box is when its text runs down


class TextBox(NamedTuple):
    """A line or a word. Its quad starts at the top left of the upright text."""

    quad: np.ndarray
    text: str = ""  # empty if it was not read, or not surely
    gap: str | None = None  # for figures cut from the end of a line, the space that stood before them

    @property
    def length(self) -> float:
        return float(np.hypot(*(self.quad[[1, 2]] - self.quad[[0, 3]]).T).mean())

    @property
    def height(self) -> float:
        return float(np.hypot(*(self.quad[[3, 2]] - self.quad[[0, 1]]).T).mean())

    def turned(self, quarters: int) -> "TextBox":
        return self._replace(quad=np.roll(self.quad, -quarters, 0))

    def along_its_length(self) -> "TextBox":
        tall = _COLUMN if len(self.text) > 2 else _UNREAD_COLUMN
        return self.turned(1) if self.height >= tall * self.length and len(self.text) != 1 else self


def open_photo(path: Path, max_pixels: int) -> tuple[np.ndarray, float]:
    """The photo upright and in RGB, and the scale by which it shrank to keep within `max_pixels`."""
    longest = limit = 0
    faults = OSError, ValueError, SyntaxError, Image.DecompressionBombError  # `read_picture` names them
    with contextlib.suppress(*faults), warnings.catch_warnings(action="ignore"), Image.open(path) as header:
        longest = max(header.size)
        limit = min(_LONGEST_SIDE, int(longest * math.sqrt(max_pixels / math.prod(header.size))))
    image = read_picture(path, limit if limit < longest else None)
    return image, max(image.shape[:2]) / longest


def detect(image: np.ndarray, ocr: RapidOcr) -> list[TextBox]:
    return _joined(ocr.detect(image).quads)


def detect_surely(image: np.ndarray, ocr: RapidOcr) -> list[TextBox]:
    """Like `detect`, without objects that look like letters; and nothing unless some find is surely text."""
    found = not_objects(image, ocr.detect(image), ocr)
    return _joined(found.quads) if holds_text(image, found, ocr) else []


def _joined(quads: np.ndarray) -> list[TextBox]:
    lines = (TextBox(quad) for quad in quads)
    kept: list[TextBox] = []
    for line in sorted(lines, key=lambda line: float(line.quad[0, 0])):
        # Boxes that overlap within a row would each read the letters between them.
        twin = next((n for n, other in enumerate(kept) if _runs_into(other, line)), None)
        if twin is not None:
            kept[twin] = _united(kept[twin], line)
        elif min(line.length, line.height) >= 3:
            kept.append(line)
    return kept


def _runs_into(first: TextBox, second: TextBox) -> bool:
    end, start = first.quad[1:3].mean(0), second.quad[[0, 3]].mean(0)
    if abs(end[1] - start[1]) > 0.25 * (height := first.height) or end[0] - start[0] < 0.3 * height:
        return False
    return (
        0.75 < height / max(1, second.height) < 1.33
        and second.quad[1, 0] > end[0]
        and overlap(first, second) > 0
    )


def _united(first: TextBox, second: TextBox) -> TextBox:
    return TextBox(np.array([first.quad[0], second.quad[1], second.quad[2], first.quad[3]]))


def read(image: np.ndarray, lines: Sequence[TextBox], ocr: RapidOcr) -> list[TextBox]:
    """The lines with their text. One that reads badly is tried the other way up."""
    texts, scores = ocr.recognise(image, [line.quad for line in lines])
    read = [
        TextBox(line.quad, clean(text)).along_its_length() for line, text in zip(lines, texts, strict=True)
    ]
    doubtful = np.flatnonzero(scores < 0.9).tolist()
    again = ocr.recognise(image, [read[number].turned(2).quad for number in doubtful])
    for number, text, score in zip(doubtful, *again, strict=True):
        if score > max(0.9, scores[number] + 0.1) and len(text) > 2:
            read[number], scores[number] = TextBox(read[number].turned(2).quad, clean(text)), score
    return [line if score >= SURE else TextBox(line.quad) for line, score in zip(read, scores, strict=True)]


def overlap(first: TextBox, second: TextBox) -> float:
    """The share of the smaller box that lies in the other."""
    if (first.quad.min(0) > second.quad.max(0)).any() or (second.quad.min(0) > first.quad.max(0)).any():
        return 0.0
    hulls = [cv2.convexHull(line.quad) for line in (first, second)]
    return float(cv2.intersectConvexConvex(hulls[0], hulls[1])[0] / max(1, min(map(cv2.contourArea, hulls))))


def is_cjk(letter: str) -> bool:
    """Roughly: the CJK blocks start here, and little else follows them."""
    return letter > "\u2e7f"


def is_wording(text: str) -> bool:
    """Whether a text has a word in it, and so is more than numbers and codes."""
    return any(_is_word(token) for token in text.split())


def _is_word(token: str) -> bool:
    letters = [letter for letter in token if letter.isalpha()]
    if any(map(is_cjk, letters)):
        return True
    if "@" in token or "://" in token or token.lower().startswith("www."):
        return False
    parts = token.split(":")  # a label often touches its value
    return any(sum(map(str.isalpha, part)) > 1 and not any(map(str.isdigit, part)) for part in parts)
