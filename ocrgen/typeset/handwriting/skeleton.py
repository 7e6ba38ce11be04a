"""The centre lines of a bitmap's ink, as the strokes that a pen would make."""

import cmath
import itertools
import math
from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

_SPUR = 1.7  # a branch that reaches no further than this many half-widths of its trunk is only a corner
_DOT = 2.2  # ink on its own whose centre line is shorter than this many half-widths is a dot
_SHARPEST = math.radians(55)  # the most that a stroke turns as it crosses another
_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)  # the neighbours, clockwise from north


class Path(NamedTuple):
    """A stroke. Its points are `x + yj`, in pixels."""

    points: list[complex]
    free: tuple[bool, bool] = True, True  # whether each end stops short of other strokes
    dot: bool = False


def _tables() -> tuple[list[np.ndarray], np.ndarray]:
    """By a pixel's neighbours: whether each pass of Guo and Hall's thinning keeps it, and if it is a fork."""
    around = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(bool)
    n, ne, e, se, s, sw, w, nw = around
    groups = np.sum([~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n)], 0)
    pairs = np.minimum(
        np.sum([nw | n, ne | e, se | s, sw | w], 0), np.sum([n | ne, e | se, s | sw, w | nw], 0)
    )
    simple = (groups == 1) & (pairs >= 2) & (pairs <= 3)
    passes = [np.uint8(1) * ~(simple & ~kept) for kept in ((s | sw | ~nw) & w, (n | ne | ~se) & e)]
    return passes, np.uint8(1) * (around.sum(0) > 2)


_KEEPS, _FORKS = _tables()


def _neighbours(ink: np.ndarray) -> np.ndarray:
    return cv2.filter2D(ink, -1, _BITS, borderType=cv2.BORDER_CONSTANT)


def _thinned(ink: np.ndarray) -> np.ndarray:
    before = 0
    while before != (before := cv2.countNonZero(ink)):
        for keeps in _KEEPS:
            ink = ink & cv2.LUT(_neighbours(ink), keeps)
    return ink


class _Branch(NamedTuple):
    points: list[complex]
    forks: tuple[int, int]  # at each end; 0 for none


def centre_lines(ink: np.ndarray, radii: np.ndarray) -> list[Path]:
    """The strokes of a bitmap of 0 and 1 that has a blank border. `radii` is its distance transform."""

    def radius(point: complex) -> float:
        return radii.item(round(point.imag), round(point.real))

    branches, centres = _branches(_thinned(ink))
    paths, kept, merged = [], [], list(range(len(centres)))
    for branch in sorted(branches, key=lambda one: len(one.points)):
        points, (first, last) = branch
        if first and last and first != last and len(points) < 1.2 * radius(points[len(points) // 2]):
            # Thinning splits a crossing into two forks.
            centre, old, new = (centres[first] + centres[last]) / 2, merged[first], merged[last]
            merged = [new if fork == old else fork for fork in merged]
            centres[new] = centre
        elif first and first == last and len(points) < 4:
            continue
        elif bool(first) != bool(last):
            tip, fork = points[-1 if first else 0], centres[first or last]
            if abs(tip - fork) + radius(tip) > _SPUR * radius(fork) or len(points) > 2.5 * radius(fork):
                kept.append(branch)
        elif not first and len(points) < _DOT * radius(points[len(points) // 2]):
            paths.append(Path(points, dot=True))
        else:
            kept.append(branch)
    kept = [_Branch(points, (merged[first], merged[last])) for points, (first, last) in kept]
    reached = {fork for branch in kept for fork in branch.forks}
    paths += [Path([centres[fork]], dot=True) for fork in sorted(set(merged[1:]) - reached)]
    return paths + _through_forks(kept, centres, [0, *map(radius, centres[1:])])


def _branches(lines: np.ndarray) -> tuple[list[_Branch], list[complex]]:
    """The lines between forks, and the centre of each fork by its number."""
    forks = lines & cv2.LUT(_neighbours(lines), _FORKS)
    count, numbers = cv2.connectedComponents(forks, ltype=cv2.CV_16U)
    ys, xs = np.nonzero(forks)
    members: list[list[complex]] = [[] for _ in range(count)]
    for number, point in zip(numbers[ys, xs].tolist(), (xs + 1j * ys).tolist(), strict=True):
        members[number].append(point)
    branches = []
    contours, tree = cv2.findContours(lines - forks, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    for number, contour in enumerate(contours):
        if tree[0, number, 3] >= 0:  # the inside of a ring
            continue
        points = contour.astype(np.float32).view(np.complex64).ravel().tolist()
        # The outline of an open line runs to its end and back.
        end = next((at for at in range(len(points)) if points[at - 1] == points[at + 1 - len(points)]), None)
        points = points + points[:1] if end is None else (points[end:] + points)[: len(points) // 2 + 1]
        first, last = (
            numbers[int(one.imag) - 1 : int(one.imag) + 2, int(one.real) - 1 : int(one.real) + 2].tolist()
            for one in (points[0], points[-1])
        )
        starts, ends = ([*filter(None, itertools.chain(*near))] for near in (first, last))
        if len(points) == 1:
            ends = ends[1:]
        branches.append(_Branch(points, (starts[0] if starts else 0, ends[-1] if ends else 0)))
    return branches, [sum(points) / max(len(points), 1) for points in members]


def _through_forks(branches: list[_Branch], centres: list[complex], radii: list[float]) -> list[Path]:
    """Join the branches that continue each other. An end is numbered twice its branch, plus 0 or 1."""
    trimmed, meeting = [], defaultdict(list)
    for number, (points, forks) in enumerate(branches):
        # Near a fork, the other strokes pull a centre line aside.
        head, tail = (min(round(radii[fork]), len(points) // 3) for fork in forks)
        trimmed.append(points := points[head : len(points) - tail])
        for side, fork in enumerate(forks):
            if fork:
                ahead = (points[::-1] if side else points)[: round(2 * radii[fork]) + 2]
                heading = ahead[-1] - (ahead[0] if len(ahead) > 3 else centres[fork])
                meeting[fork].append((2 * number + side, cmath.phase(heading)))
    partners: dict[int, int] = {}
    for ends in meeting.values():
        turns = [
            (abs(abs(one - other) - math.pi), a, b)
            for (a, one), (b, other) in itertools.combinations(ends, 2)
        ]
        for turn, a, b in sorted(turns):
            if (turn < _SHARPEST or len(ends) == 2) and a not in partners and b not in partners:
                partners[a], partners[b] = b, a
    paths, done = [], set()
    for start in sorted(range(2 * len(branches)), key=partners.__contains__):  # rings come last
        points, end = [], start
        first = branches[start // 2].forks[start % 2]
        while end >= 0 and end // 2 not in done:
            done.add(end // 2)
            points += trimmed[end // 2][:: -1 if end % 2 else 1]
            last, end = branches[end // 2].forks[1 - end % 2], partners.get(end ^ 1, -1)
            if end >= 0 and len(meeting[last]) == 2:
                points.append(centres[last])
        if points:
            points = [centres[first]] * bool(first) + points + [centres[last]] * bool(last)
            paths.append(Path(points, (len(meeting[first]) < 2, len(meeting[last]) < 2)))
    return paths
