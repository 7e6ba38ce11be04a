"""A glyph as the points that a pen passes through, with what a writer needs to vary them."""

import functools
import itertools
import math
from typing import NamedTuple

import cv2
import numpy as np
import uharfbuzz as hb

from ocrgen.typeset.faces import UNITS, Glyph, x_height
from ocrgen.typeset.handwriting.skeleton import Path, centre_lines
from ocrgen.typeset.ink import alone, rasterise

STEP = 0.024  # ems between points: close enough for the finest pen to leave an even line
_EM = 96  # pixels, at which glyphs are traced
_INKED = 70  # of 255; low, so that hairlines stay whole
_END = 0.14  # ems at each end of a stroke, over which the pen lands and lifts
_GLYPHS_KEPT = 12_000  # a Chinese one takes 20 kB

# The rows of a trace. Places and moves are `x + yj` in ems, with y up; the others are real.
# PLACE: where the point lies.
# SHORTCUT: the move by which a hasty pen cuts its corner.
# ARM: where it lies from the middle of its stroke.
# TIP: the move that lengthens its stroke, which fades with the distance from a free end.
# BOW: 0 at its stroke's ends, and in the middle the stroke's length.
# LIFT: 1 where the pen leaves the paper, -1 where it lands, and 0 between.
# SWELL: how much thicker or thinner than usual the glyph is there, as a logarithm.
# DOT: 1 in a dot.
# INK: 1 if the pen stays down on its way to the next point.
PLACE, SHORTCUT, ARM, TIP, BOW, LIFT, SWELL, DOT, INK = range(9)


class Trace(NamedTuple):
    rows: np.ndarray
    strokes: list[int]  # the number of points in each
    entry: int  # the points at which a joining stroke arrives and leaves
    exit: int


@functools.lru_cache(_GLYPHS_KEPT)
def trace(engine: hb.Font, number: int, density: int = 1) -> Trace:
    """Glyph `number` of `engine`, which must have ink. To be stretched, it needs a higher `density`."""
    left, top, width, height = engine.get_glyph_extents(number)
    scale = _EM / UNITS
    run = alone((scale, 0, 0, -scale, 2 - left * scale, 2 + top * scale), Glyph(engine, number))
    coverage = rasterise([run], 0, 0, math.ceil(width * scale) + 4, math.ceil(-height * scale) + 4)
    ink = (coverage > min(_INKED, coverage.max() // 2)).view(np.uint8)
    radii = cv2.distanceTransform(ink, cv2.DIST_L2, 3)
    paths = centre_lines(ink, radii) or [Path([2 + 2j], dot=True)]
    rows, strokes = _sampled([_finished(path, radii) for path in paths], radii, STEP / density)
    _attach(rows, strokes, paths)
    rows[PLACE] += (left + 1j * top) / UNITS + (-1.5 + 1.5j) / _EM
    return Trace(rows, strokes, *_joints(rows, x_height(engine)))


def _finished(path: Path, radii: np.ndarray) -> Path:
    """The stroke as it is written: down or to the right, and as long as its ink, which thinning shortens."""
    points, free, dot = path
    if dot:
        middle = (points[0] + points[-1]) / 2
        half = max(abs(points[-1] - middle), 0.015 * _EM)
        way = points[-1] - middle if len(points) > 3 else 1 + 0.8j
        return Path([middle - half * way / (abs(way) or 1), middle + half * way / (abs(way) or 1)], dot=True)
    if ((points[-1] - points[0]) * (1 - 1.2j)).real < 0:
        points, free = points[::-1], free[::-1]
    for is_free in free[::-1]:
        tip, way = points[-1], points[-1] - points[max(-6, -len(points))]
        if is_free and way:
            points = [*points, tip + 0.8 * radii.item(round(tip.imag), round(tip.real)) * way / abs(way)]
        points = points[::-1]
    return Path(points, free)


def _sampled(paths: list[Path], radii: np.ndarray, step: float) -> tuple[np.ndarray, list[int]]:
    """All the strokes at even steps, and the number of points in each."""
    corners = np.array([point for path in paths for point in path.points]) / _EM
    way = np.append(0, np.cumsum(np.abs(np.diff(corners)) + 1e-6))
    ends = np.cumsum([len(path.points) for path in paths])
    starts = way[np.append(0, ends[:-1])]
    lengths = way[ends - 1] - starts
    counts = np.maximum(np.ceil(lengths / step), 2).astype(int) + 1
    facts = [
        starts,
        lengths,
        counts,
        counts.cumsum() - counts,
        *zip(*(path.free for path in paths), strict=True),
    ]
    start, length, count, first, lands, lifts, dot = np.repeat([*facts, [p.dot for p in paths]], counts, 1)
    share = (np.arange(len(start)) - first) / (count - 1)
    along = share * length
    room = np.minimum(along, length - along)
    # Each point, the points on either side of it, and those at the ends and the middle of its stroke.
    reach = np.minimum(room, np.array([[0], [0.012], [0.026], [0.06], [0.11]]))
    turn = np.minimum(0.07, length)
    wanted = np.vstack([along + reach, along - reach, 0 * along, turn, length - turn, length]) + start
    found = np.interp(wanted, way, corners)
    means = (found[:5] + found[5:10]) / 2
    place = means[:3].mean(0)
    head, neck, ankle, foot = found[10:]
    landing, lifting = np.maximum(1 - np.array([along, length - along]) / np.minimum(_END, length / 2), 0)
    landing, lifting = landing * lands * (1 - dot), lifting * lifts * (1 - dot)
    centres = np.add.reduceat(place, counts.cumsum() - counts) / counts
    pixel = np.rint(found[0] * _EM)
    thick = radii.take((pixel.imag * radii.shape[1] + pixel.real).astype(int), mode="clip") + 0.5
    swell = np.convolve(np.log(thick / np.sort(thick)[len(thick) // 2]), np.ones(5) / 5)[2:-2]
    rows = [
        place,
        means[2:].mean(0) - place,
        place - centres.repeat(counts),
        ((head - neck) * landing + (foot - ankle) * lifting) / turn * np.minimum(length, 0.4),
        np.sin(np.pi * share) * np.minimum(length, 0.6),
        lifting - landing,
        np.clip(swell, -0.7, 0.8) * (1 - dot),
        dot,
        share < 1,
    ]
    return np.array(rows, np.complex64).conj(), counts.tolist()


def _attach(rows: np.ndarray, strokes: list[int], paths: list[Path]) -> None:
    """Where a stroke ends on another, let its end follow that one, which smoothing has drawn away."""
    for end, count, path in zip(itertools.accumulate(strokes), strokes, paths, strict=True):
        for free, tip, inwards in (path.free[0], end - count, 1), (path.free[1], end - 1, -1):
            if free:
                continue
            distances = np.abs(rows[PLACE] - rows[PLACE, tip])
            distances[end - count : end] = np.inf
            if distances[nearest := distances.argmin()] < _END / 2:
                near = np.arange(min(count - 1, 6))
                pull = rows[: SHORTCUT + 1, nearest] - rows[: SHORTCUT + 1, tip]
                rows[: SHORTCUT + 1, tip + inwards * near] += pull[:, None] * (1 - near / len(near))


def _joints(rows: np.ndarray, height: float) -> tuple[int, int]:
    """A join arrives at the left of a letter's body, and leaves low on its right, at best from an end."""
    x, y = rows[PLACE].real, rows[PLACE].imag
    outside = 2 * np.maximum(np.abs(y - height / 2) - 0.55 * height, 0) + rows[DOT].real
    ends = 0.08 * np.abs(rows[LIFT].real)
    arriving = x + 0.35 * np.abs(y - 0.65 * height) + outside - 0.5 * ends
    leaving = x - 0.35 * np.abs(y - 0.2 * height) - outside + ends
    return int(arriving.argmin()), int(leaving.argmax())
