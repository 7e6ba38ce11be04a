"""Boxes to rows and rows to blocks, so that a sentence is translated whole, and their reading order."""

import itertools
import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from ocrgen.insitu.finding import TextBox, is_wording, overlap
from ocrgen.insitu.measuring import Measured

_WORD_GAP = 0.8  # ems, as is the next
_LINE_PITCH = 0.7, 1.75
_CLASH = 0.12  # of the smaller of two blocks, how much may lie in the other
_ENDS_A_BLOCK = re.compile(r"[.!?:。！？：]$|:\s*\S*\d|\d[.,]\d\d$")

T = TypeVar("T")


class BoxRow(NamedTuple):
    boxes: list[Measured]  # from left to right

    @property
    def body(self) -> np.ndarray:
        first, last = self.boxes[0].body, self.boxes[-1].body
        return np.array([first[0], last[1], last[2], first[3]])

    @property
    def length(self) -> float:
        return math.dist(*self.body[2:])

    @property
    def main(self) -> Measured:
        return max(self.boxes, key=lambda box: (box.strokes.line.gap is None, box.strokes.line.length))

    @property
    def text(self) -> str:
        return " ".join(box.text for box in self.boxes).strip()


def blocks(boxes: Sequence[Measured], rtl: bool = False) -> list[list[BoxRow]]:
    rows = [BoxRow(chain) for chain in _chains(boxes, _gap_beside)]
    figures = np.array([row.body[3] for row in rows if row.text and not is_wording(row.text)]).reshape(-1, 2)
    tabled = [_is_level_with(row, figures) for row in rows]
    prose = [row for row, in_table in zip(rows, tabled, strict=True) if not in_table]
    cells = [[row] for row in itertools.compress(rows, tabled)]
    whole = [part for group in _chains(prose, _gap_below) for part in _clear_of(group, rows)]
    return _in_reading_order(_apart(whole + cells), rtl)


def _hull(group: Sequence[BoxRow]) -> TextBox:
    points = np.vstack([row.body for row in group]).astype(np.float32)
    return TextBox(cv2.boxPoints(cv2.minAreaRect(points)))


def _clear_of(group: list[BoxRow], rows: Sequence[BoxRow]) -> list[list[BoxRow]]:
    """A block that reaches round other text is taken row by row, since it is written as one rectangle."""
    if len(group) == 1:
        return [group]
    hull, others = _hull(group), (row for row in rows if not any(row is own for own in group))
    return (
        [[row] for row in group] if any(overlap(hull, _hull([row])) > _CLASH for row in others) else [group]
    )


def _apart(groups: Sequence[list[BoxRow]]) -> list[list[BoxRow]]:
    """Of blocks that lie over one another, only the largest can be written in."""
    kept: list[tuple[TextBox, list[BoxRow]]] = []
    hulls = ((_hull(group), group) for group in groups)
    for hull, group in sorted(hulls, key=lambda pair: -pair[0].length * pair[0].height):
        if all(overlap(hull, other) <= _CLASH for other, _ in kept):
            kept.append((hull, group))
    return [group for _, group in kept]


def _is_level_with(row: BoxRow, figures: np.ndarray) -> bool:
    """A row with a figure beside it is an entry in a table, and no part of a sentence."""
    along, below = np.abs(_seen_from(row.body, figures)).T
    return bool((below < 0.45 * row.main.em + 0.01 * along).any())


def _chains(items: Sequence[T], gap: Callable[[T, T], float]) -> list[list[T]]:
    """Each item is followed by the nearest that may follow it and is still free."""
    pairs = ((gap(a, b), i, j) for i, a in enumerate(items) for j, b in enumerate(items) if i != j)
    following: dict[int, int] = {}
    before: dict[int, int] = {}
    for _, first, second in sorted(pair for pair in pairs if pair[0] < math.inf):
        head = first
        while head in before:
            head = before[head]
        if first not in following and second not in before and head != second:
            following[first], before[second] = second, first
    chains = []
    for start in (number for number in range(len(items)) if number not in before):
        chain = [start]
        while chain[-1] in following:
            chain.append(following[chain[-1]])
        chains.append([items[number] for number in chain])
    return chains


def _seen_from(body: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Points measured along and below a baseline, from its start."""
    x, y = (body[2] - body[3]) / math.dist(body[2], body[3])
    return (other - body[3]) @ np.array([[x, -y], [y, x]])


def _alike(first: Measured, second: Measured) -> bool:
    a, b = first.look, second.look
    return (
        0.8 < first.em / second.em < 1.25
        and math.dist(a.colour, b.colour) < 75
        and abs(a.weight - b.weight) < 260
        and bool(first.text) == bool(second.text)
    )


def _gap_beside(first: Measured, second: Measured) -> float:
    if second.strokes.line.gap is not None:
        return 0 if (first.strokes.line.quad[1] == second.strokes.line.quad[0]).all() else math.inf
    if math.dist(first.body[2], second.body[3]) > _WORD_GAP * first.em or not _alike(first, second):
        return math.inf
    (end, _), (start, drop) = _seen_from(first.body, second.body)[2:].tolist()
    level = abs(drop) < 0.2 * first.em and end > max(start, math.dist(*first.body[2:]))
    figures = first.text and not (is_wording(first.text) and is_wording(second.text))
    return start if level and not figures else math.inf


def _gap_below(upper: BoxRow, lower: BoxRow) -> float:
    first, second = upper.boxes[0], lower.boxes[0]
    if math.dist(first.body[3], second.body[3]) > 30 * first.em or not _alike(upper.main, lower.main):
        return math.inf
    if upper.text and not (is_wording(upper.text) and is_wording(lower.text)):
        return math.inf
    if upper.main.look.capitals != lower.main.look.capitals and min(len(upper.text), len(lower.text)) > 4:
        return math.inf
    em, length = upper.main.em, upper.length
    (end, end_drop), (start, drop) = _seen_from(upper.body, lower.body)[2:].tolist()
    pitch = (drop + end_drop) / 2 / em
    parallel = abs(end_drop - drop) < 0.3 * em + 0.04 * (end - start)
    aligned = min(abs(start), abs(end - length), abs(start + end - length) / 2) < 0.8 * em
    shared = min(end, length) - max(start, 0) > 0.5 * min(length, end - start)
    runs_on = not _ENDS_A_BLOCK.search(upper.text) and ":" not in lower.text[:-1]
    stacked = _LINE_PITCH[0] < pitch < _LINE_PITCH[1] and parallel and aligned and shared
    return pitch if stacked and runs_on else math.inf


def _in_reading_order(groups: list[list[BoxRow]], rtl: bool) -> list[list[BoxRow]]:
    if not groups:
        return []
    longest = max((row for group in groups for row in group), key=lambda row: row.length).body
    spans = [_seen_from(longest, np.vstack([row.body for row in group])) for group in groups]
    boxes = np.array([[span.min(0), span.max(0)] for span in spans])
    if rtl:
        boxes[..., 0] = -boxes[:, ::-1, 0]
    return [groups[number] for number in _cut(boxes, list(range(len(groups))))]


def _cut(boxes: np.ndarray, numbers: list[int]) -> list[int]:
    """Bands from top to bottom, then columns within each, and so on."""
    for axis in (1, 0):
        ordered = sorted(numbers, key=lambda number: boxes[number, 0, axis])
        reach = np.maximum.accumulate(boxes[ordered, 1, axis])
        if (gaps := np.flatnonzero(boxes[ordered[1:], 0, axis] > reach[:-1]) + 1).size:
            return [number for part in np.split(ordered, gaps) for number in _cut(boxes, part.tolist())]
    return sorted(numbers, key=lambda number: boxes[number, 0, 1])
