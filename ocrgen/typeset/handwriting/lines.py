"""A writer's habits along a line: uneven gaps, words struck out, and words put in above a caret."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from ocrgen.core.geometry import about, bounds
from ocrgen.core.seeds import Rng
from ocrgen.typeset.handwriting.hands import Hand
from ocrgen.typeset.handwriting.tracing import STEP
from ocrgen.typeset.ink import Line, SetText, Word

_INSERTED_SIZE = 0.72
_LONGEST_INSERTED = 2.6  # ems
_CARET, _STRUCK_GAP = 0.3, 0.35  # ems


class Arranged(NamedTuple):
    """Where a writer puts the words."""

    lines: list[list[Word]]
    struck: list[Word]
    marks: list[np.ndarray]  # the strokes through struck words, and carets, as `x + yj` in pixels


def arrange(text: SetText, hand: Hand, rng: Rng, span: tuple[float, float]) -> Arranged:
    """Lines grow no further than the left and right of `span`."""
    arranged = Arranged([], [], [])
    for number, line in enumerate(text.lines):
        if line.direction == "ttb" or len(line.words) == 1:
            arranged.lines.append(line.words)
            continue
        # Above a block's first line there may be another block, unless it stands alone as a crop does.
        first = -math.inf if span[1] == math.inf else math.inf
        ceiling = _baseline(text.lines[number - 1].words[0]) + 0.1 * text.size if number else first
        _arrange_line(arranged, text, line, hand, rng, span, ceiling)
    return arranged


def _arrange_line(
    arranged: Arranged,
    text: SetText,
    line: Line,
    hand: Hand,
    rng: Rng,
    span: tuple[float, float],
    ceiling: float,
) -> None:
    em, baseline = text.size, _baseline(line.words[0])
    boxes = [bounds(word.quad) for word in line.words]
    order = sorted(range(len(boxes)), key=boxes.__getitem__)
    before, after = max(boxes[order[0]][0] - span[0], 0), max(span[1] - boxes[order[-1]][2], 0)
    room = before + after
    gaps = [0.0] * len(order)  # the space added on the left of each word
    struck = inserted = None
    at = rng.integer(1, len(order) - 1)
    left, top, right, bottom = boxes[order[at]]
    foot = min(boxes[number][1] for number in order[at - 1 : at + 2 : 2]) - 0.06 * em  # of a word put in here
    if rng.happens(hand.struck_out * len(order)):
        wrong = rng.pick(rng.pick(text.lines).words)
        length = wrong.quad[2] - wrong.quad[0]
        if 0.8 * em < length < room - _STRUCK_GAP * em:
            struck, gaps[at] = wrong, length + _STRUCK_GAP * em
    elif (
        (
            rng.happens(hand.inserted * len(order))
            and at + 1 < len(order)
            and right - left < _LONGEST_INSERTED * em
        )
        and line.words[order[at]].text.isalpha()
        and foot - _INSERTED_SIZE * (bottom - top) > ceiling
    ):
        inserted, gaps[at + 1] = order[at], _CARET * em - (boxes[order[at + 1]][0] - left)
    spare = min(hand.word_gap * em, (room - sum(gaps)) / (1.6 * len(order)))
    for place, pair in enumerate(itertools.pairwise(order), 1):
        if line.words[min(pair)].space_after:
            gaps[place] += spare * (1 + rng.around(0.6 * hand.untidiness))
    # A line grows on each side in proportion to its room there, so that it keeps its alignment.
    start = -sum(gaps) * before / room if before else 0
    shifts = dict(zip(order, itertools.accumulate(gaps), strict=True))
    words = [word.moved((1, 0, 0, 1, start + shifts[number], 0)) for number, word in enumerate(line.words)]
    if struck:
        x = (bounds(words[order[at - 1]].quad)[2] + bounds(words[order[at]].quad)[0]) / 2
        own, _, length, _ = bounds(struck.quad)
        word = struck.moved((1, 0, 0, 1, x - (own + length) / 2, baseline - _baseline(struck)))
        arranged.struck.append(word)
        arranged.marks.append(_strike(bounds(word.quad), baseline, em, rng))
    if inserted is not None:
        x = (bounds(words[order[at - 1]].quad)[2] + bounds(words[order[at + 1]].quad)[0]) / 2
        small, middle = (_INSERTED_SIZE, 0, 0, _INSERTED_SIZE, 0, 0), (left + right) / 2
        words[inserted] = line.words[inserted].moved(about(small, middle, bottom, x - middle, foot - bottom))
        caret = np.array([-0.13 + 0.14j, -0.2j, 0.14 + 0.12j])
        arranged.marks.append(complex(x, baseline) + em * _along(caret))
    arranged.lines.append(words)


def _baseline(word: Word) -> float:
    return word.runs[0][0][5]


def _strike(box: tuple[float, float, float, float], baseline: float, em: float, rng: Rng) -> np.ndarray:
    """A line that runs to and fro through a word, or a zigzag over it."""
    left, top, right, _ = box
    length, middle = (right - left) / em, min(0.45 * (baseline - top) / em, 0.33)
    if rng.happens(0.65):
        count = rng.integer(2, 4)
        heights = (middle + 0.16 * (at / count - 0.5) * (count - 1) for at in range(count + 1))
        corners = [at % 2 * length - 1j * (y + rng.around(0.04)) for at, y in enumerate(heights)]
    else:
        count = int(length / rng.uniform(0.07, 0.13))
        corners = [
            length * at / count + (at % 2 - 0.5) * (0.15 - 1j * rng.uniform(0.4, 0.65)) - 1j * middle
            for at in range(count + 1)
        ]
    return complex(left, baseline) + em * _along(np.array(corners))


def _along(corners: np.ndarray) -> np.ndarray:
    way = np.append(0, np.cumsum(np.abs(np.diff(corners))))
    return np.interp(np.arange(0, way[-1], STEP), way, corners)
