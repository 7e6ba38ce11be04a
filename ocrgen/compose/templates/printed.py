"""The words that are already printed on a user's picture: where each lies, what it says, and its ink."""

import itertools
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core.geometry import Quad, shift
from ocrgen.core.unicode.segments import has_right_to_left
from ocrgen.insitu.finding import TextBox, detect, is_cjk, overlap, read
from ocrgen.models.rapid import OcrSettings, RapidOcr

_BOX_SIGNS = "□■☐口_|"  # what a recogniser makes of tick boxes, combs and writing lines
_RULE = 5  # a stroke this many times as long as its line is high is a rule, and no letter
_INKED = 0.3  # of full coverage
_RIM = 0.6  # pixels round the ink, as drawn words have


class PrintedWord(NamedTuple):
    text: str
    quad: Quad
    em: float  # pixels


class Print(NamedTuple):
    """A picture's words, in lines that each hold their words in reading order."""

    lines: list[list[PrintedWord]]
    ink: np.ndarray  # the coverage of these words, from 0 to 255
    unread: np.ndarray  # the same for text that has no reading
    unread_boxes: int


def read_boxes(image: np.ndarray, settings: OcrSettings) -> list[TextBox]:
    """The picture's lines as RapidOCR finds and reads them. One that it cannot read has no text."""
    ocr, keen = RapidOcr(settings), RapidOcr(settings, low_threshold=True)
    boxes = read(image, detect(image, ocr), ocr)
    faint = [box for box in detect(image, keen) if all(overlap(box, other) < 0.3 for other in boxes)]
    boxes += [box for box in read(image, faint, ocr) if any(map(str.isalnum, box.text))]
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    return [box for box in boxes if box.text.strip(_BOX_SIGNS + " ") or not _is_ruling(grey, box)]


def measure(image: np.ndarray, boxes: Sequence[TextBox]) -> Print:
    """Cut boxes of words or lines into words that fit their ink."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    ink, unread = np.zeros_like(grey), np.zeros_like(grey)
    pieces = []
    for box in boxes:
        coverage, back = _coverage(grey, box)
        words = list(_words(box.text, coverage, back))
        pieces += [words] if words else []
        if words or not box.text:
            marked = ink if words else unread
            _mark(marked, coverage, back, box)
    unread[cv2.dilate(ink, None) > 0] = 0  # type: ignore[call-overload]
    return Print(_lines(pieces), ink, unread, sum(not box.text for box in boxes))


def _mark(mask: np.ndarray, coverage: np.ndarray, back: np.ndarray, box: TextBox) -> None:
    left, top = np.maximum(box.quad.min(0).astype(int) - 1, 0).tolist()
    right, bottom = np.maximum(box.quad.max(0).astype(int) + 2, 0).tolist()
    if (area := mask[top:bottom, left:right]).size:
        warped = cv2.warpPerspective(coverage * 255, shift(-left, -top) @ back, area.shape[::-1])
        area[:] = np.maximum(area, warped)


def erased(image: np.ndarray, coverage: np.ndarray) -> np.ndarray:
    """The picture with its surroundings in the place of some ink."""
    mask = cv2.dilate((coverage > 40).astype(np.uint8), np.ones((5, 5), np.uint8))
    return cv2.inpaint(image, mask, 3, cv2.INPAINT_TELEA)


def _coverage(grey: np.ndarray, box: TextBox) -> tuple[np.ndarray, np.ndarray]:
    """The ink of a box from 0 to 1, upright and without rules, and the homography back into the picture."""
    length, height = max(2, round(box.length)), max(2, round(box.height))
    beyond = _RULE * height  # so that a rule shows its length
    upright = np.array([[0, 0], [length, 0], [length, height], [0, height]], np.float32)
    back = cv2.getPerspectiveTransform(upright - 0.5, box.quad.astype(np.float32) - 0.5)
    wider = back @ np.array([[1, 0, -beyond], [0, 1, -2], [0, 0, 1]])
    size, flags = (length + 2 * beyond, height + 4), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip = cv2.warpPerspective(grey, wider, size, flags=flags, borderMode=cv2.BORDER_REPLICATE).astype(
        np.float32
    )
    inside = np.s_[2:-2, beyond:-beyond]
    around = strip[:, beyond - 2 : 2 - beyond]
    ground = np.median(
        np.concatenate([around[0], around[-1], around[:, 0], around[:, -1], around.ravel()[::4]])
    )
    darkest, lightest = np.percentile(strip[inside], (1, 99))
    contrast = darkest - ground if ground - darkest > lightest - ground else lightest - ground
    if abs(contrast) < 12:
        return np.zeros((height, length), np.float32), back
    coverage = np.clip(((strip - ground) / contrast - 0.15) / 0.75, 0, 1).astype(np.float32)
    rules = cv2.morphologyEx(
        (coverage > 0.1).astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, beyond | 1), np.uint8)
    )
    return (coverage * (1 - rules))[inside], back


def _is_ruling(grey: np.ndarray, box: TextBox) -> bool:
    """Whether a box holds nothing but straight strokes, as tick boxes and combs do."""
    inked = (_coverage(grey, box)[0] > _INKED).astype(np.uint8)
    reach = max(3, cv2.boundingRect(inked)[3] // 2) | 1
    across, down = (
        cv2.morphologyEx(inked, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for shape in ((1, reach), (reach, 1))
    )
    return bool(np.maximum(across, down).sum() >= 0.9 * inked.sum())


def _words(text: str, coverage: np.ndarray, back: np.ndarray) -> Iterator[PrintedWord]:
    """The words from left to right, cut apart at the gaps that best suit their lengths."""
    inked = coverage > _INKED
    columns = np.flatnonzero(inked.any(0))
    tokens = text.split()[:: -1 if has_right_to_left(text) else 1]
    if not (tokens and len(columns)):
        return
    if len(columns) < 2 * len(tokens):
        tokens = [text]
    height, start, span = coverage.shape[0], columns[0], columns[-1] + 1 - columns[0]
    gaps, ends = np.diff(columns) - 1, np.cumsum([len(token) + 0.7 for token in tokens])
    cuts = [0]
    for number, end in enumerate(ends[:-1]):
        expected = start + span * (end - 0.35) / (ends[-1] - 0.7)
        scores = np.minimum(gaps, 0.4 * height) - 0.1 * np.abs(columns[:-1] + gaps / 2 - expected)
        cuts.append(cuts[-1] + 1 + int(scores[cuts[-1] : len(gaps) - (len(ends) - 2 - number)].argmax()))
    for token, (first, last) in zip(tokens, itertools.pairwise([*cuts, len(columns)]), strict=True):
        if token.strip(_BOX_SIGNS) or token == "口":
            left, right = columns[first], columns[last - 1] + 1
            top, bottom = np.flatnonzero(inked[:, left:right].any(1))[[0, -1]] + (0, 1)
            x0, y0, x1, y1 = left - _RIM, top - _RIM, right + _RIM, bottom + _RIM
            corners = np.array([[[x0, y0], [x1, y0], [x1, y1], [x0, y1]]]) - 0.5
            quad = cv2.perspectiveTransform(corners, back) + 0.5
            yield PrintedWord(token, tuple(quad.ravel().tolist()), float(bottom - top) / _ink_height(token))


def _ink_height(text: str) -> float:
    """About how many ems a word's ink is high."""
    if is_cjk(max(text)) or max(text) > "\u058f":
        return 0.95
    rises = any(not letter.islower() or letter in "bdfhijklt" for letter in text if letter.isalnum())
    return (0.74 if rises else 0.54) + 0.2 * any(letter in "gjpqy()" for letter in text)


def _lines(pieces: Sequence[list[PrintedWord]]) -> list[list[PrintedWord]]:
    """Join the pieces that follow one another closely on a level."""
    lines: list[list[PrintedWord]] = []
    for piece in sorted(pieces, key=lambda piece: piece[0].quad[0]):
        line = next((line for line in lines if _follows(line[-1], piece[0])), None)
        lines.append(list(piece)) if line is None else line.extend(piece)
    return [line[::-1] if has_right_to_left("".join(word.text for word in line)) else line for line in lines]


def _follows(first: PrintedWord, second: PrintedWord) -> bool:
    (_, _, right, top, _, bottom, _, _), (left, upper, _, _, _, _, _, lower) = first.quad, second.quad
    shared, em = min(bottom, lower) - max(top, upper), max(first.em, second.em)
    return -0.3 * em < left - right < em and shared > 0.5 * min(bottom - top, lower - upper) > 0


def em_of(line: Sequence[PrintedWord]) -> float:
    """The size of a line's print. Punctuation alone says little of it."""
    return statistics.median(
        [word.em for word in line if any(map(str.isalnum, word.text))] or [word.em for word in line]
    )
