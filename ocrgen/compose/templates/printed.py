"""The words that are already printed on a user's picture: where each lies, what it says, and its ink."""

import itertools
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core.geometry import Quad, grown, shift
from ocrgen.core.unicode.segments import has_right_to_left
from ocrgen.insitu.finding import TextBox, detect, is_cjk, overlap, read
from ocrgen.models.rapid import OcrSettings, RapidOcr

_BOX_SIGNS = "□■☐口_|"  # what a recogniser makes of tick boxes, combs and writing lines
_RULE = 5  # a stroke this many times as long as its line is high is a rule, and no letter
_INKED = 0.3  # of full coverage
_RIM = 0.6  # pixels round the ink, as drawn words have
_FAINTEST = 12  # grey levels between ink and ground

_Window = tuple[slice, slice]


class PrintedWord(NamedTuple):
    text: str
    quad: Quad
    em: float  # pixels


class Print(NamedTuple):
    """A picture's words, in lines that each hold their words in reading order."""

    lines: list[list[PrintedWord]]
    image: np.ndarray  # without the text that has no reading
    ink: np.ndarray  # the words' coverage, from 0 to 255
    erased: np.ndarray  # the picture with no text at all
    unread: int  # boxes that were erased from both


def read_boxes(image: np.ndarray, settings: OcrSettings) -> list[TextBox]:
    """The picture's lines as RapidOCR finds and reads them. One that it cannot read has no text."""
    ocr, keen = RapidOcr(settings), RapidOcr(settings, low_threshold=True)
    boxes = read(image, detect(image, ocr), ocr)
    faint = [box for box in detect(image, keen) if all(overlap(box, other) < 0.3 for other in boxes)]
    boxes += [box for box in read(image, faint, ocr) if any(map(str.isalnum, box.text))]
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    return [box for box in boxes if box.text.strip(_BOX_SIGNS + " ") or not _is_ruling(grey, box)]


def measure(image: np.ndarray, boxes: Sequence[TextBox]) -> Print:
    """Cut boxes of words or lines into words that fit their ink, and erase those that have no text."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    ink, image, pieces = np.zeros_like(grey), image.copy(), []
    for box in (box for box in boxes if not box.text):
        wider = box._replace(quad=np.reshape(grown(tuple(box.quad.ravel().tolist()), 1.5), (4, 2)))
        _erase(image, *_in_picture(*_coverage(grey, wider), wider, grey.shape))
    erased, unread = image.copy(), sum(not box.text for box in boxes)
    for box in (box for box in boxes if box.text):
        coverage, back = _coverage(grey, box)
        if words := list(_words(box.text, coverage, back)):
            pieces.append(words)
            window, marks = _in_picture(coverage, back, box, grey.shape)
            ink[window] = np.maximum(ink[window], marks)
            _erase(erased, window, marks)
        elif any(map(str.isalnum, box.text)):  # with no ink to judge it by, it could have no label
            unread += 1
            for layer in (image, erased):
                _erase(layer, *_in_picture(np.ones_like(coverage), back, box, grey.shape))
    return Print(_lines(pieces), image, ink, erased, unread)


def _in_picture(
    coverage: np.ndarray, back: np.ndarray, box: TextBox, shape: tuple[int, ...]
) -> tuple[_Window, np.ndarray]:
    """A window round a box, and its coverage there from 0 to 255."""
    left, top = np.clip(box.quad.min(0).astype(int) - 3, 0, np.subtract(shape[::-1], 1)).tolist()
    right, bottom = np.clip(box.quad.max(0).astype(int) + 4, (left + 1, top + 1), shape[::-1]).tolist()
    marks = cv2.warpPerspective(coverage * 255, shift(-left, -top) @ back, (right - left, bottom - top))
    return np.s_[top:bottom, left:right], marks.astype(np.uint8)


def _erase(image: np.ndarray, window: _Window, marks: np.ndarray) -> None:
    """Paint ink over in the colour round it. Inpainting would smear the rules and words nearby."""
    mask, area = cv2.dilate((marks > 25).astype(np.uint8), np.ones((5, 5), np.uint8)) > 0, image[window]
    area[mask] = np.median(area.reshape(-1, 3) if mask.all() else area[~mask], 0)


def _coverage(grey: np.ndarray, box: TextBox) -> tuple[np.ndarray, np.ndarray]:
    """The ink of a box from 0 to 1, upright and without rules, and the homography back into the picture."""
    length, height = max(2, round(box.length)), max(2, round(box.height))
    beyond, above = _RULE * height, max(2, height // 3)  # so that a rule shows its length
    upright = np.array([[0, 0], [length, 0], [length, height], [0, height]], np.float32)
    back = cv2.getPerspectiveTransform(upright - 0.5, box.quad.astype(np.float32) - 0.5)
    size, flags = (length + 2 * beyond, height + 2 * above), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    wider, inside = back @ shift(-beyond, -above), np.s_[above:-above, beyond:-beyond]
    strip = cv2.warpPerspective(grey, wider, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    ground = float(np.median(strip[above - 2 : above + height + 2, beyond - 2 : 2 - beyond]))
    darkest, lightest = np.percentile(strip[inside], (1, 99)).tolist()
    contrast = darkest - ground if ground - darkest > lightest - ground else lightest - ground
    if abs(contrast) < _FAINTEST:
        return np.zeros((height, length), np.float32), back
    coverage = np.clip(((strip.astype(np.float32) - ground) / contrast - 0.15) / 0.75, 0, 1)
    inked = (coverage > 0.1).astype(np.uint8)
    for shape in ((1, beyond | 1), (size[1] | 1, 1)):
        rules = cv2.morphologyEx(inked, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        coverage[rules > 0] = 0
    # What is left of a sloping rule, and the tips of the lines above and below, lie along the box's edges.
    _, labels, stats, centres = cv2.connectedComponentsWithStats((coverage > _INKED).astype(np.uint8))
    level, wide, tall = (centres[:, 1] + 0.5 - above) / height, stats[:, 2], stats[:, 3]
    stray = (np.abs(level - 0.5) > 0.52) | (
        (np.abs(level - 0.5) > 0.25) & (wide > height) & (wide > 5 * tall)
    )
    stray[0] = False
    coverage[stray[labels]] = 0
    return coverage[inside], back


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
