"""How clearly each word's strokes show in an image, measured from its pixels.

A word is cut into cells about a letter wide, each sampled on a grid of a tenth of an em. The steps in grey
between neighbouring points are regressed on the steps in the true ink. What the ink explains is signal, and
the rest is noise, whatever made it: blur, grain, glare, a stain or a busy background.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.degrade.base import Frame
from ocrgen.labels.geometry import WordShapes

_STEP = 0.1  # ems between the points of a cell
_COLUMNS, _ROWS = 7, 10
_CELL = np.array([_COLUMNS, _ROWS]) * _STEP
_ACROSS = ((np.arange(_COLUMNS, dtype=np.float32) - (_COLUMNS - 1) / 2) * _STEP)[:, None]
# The rows slope by one step across a cell, since a level hairline, such as 一, would slip between them.
_DOWN = ((np.arange(_ROWS, dtype=np.float32) - _ROWS // 2) * _STEP)[:, None, None] + _ACROSS / _COLUMNS
_STEPS = _ROWS * (_COLUMNS - 1) + (_ROWS - 1) * _COLUMNS
_MOST_CELLS = 32_000  # that OpenCV samples in one call
_UNSEEN = 4.0  # grey levels of noise that any image gains from being stored and looked at
_CLEAREST_EM = 24.0  # size helps against noise, but beyond this what spoils a word is as large as it is
_INKED = 0.4  # of its word's mean, the ink that a cell needs before its own contrast counts
_WEAK_CELL = 0.4  # a cell with less than this share of its word's contrast holds the whole word back
_WIPED = 0.5  # grey levels of contrast, below which a cell shows nothing


class Clarity(NamedTuple):
    """One value for each word."""

    em: np.ndarray  # in pixels of the image
    score: np.ndarray  # signal over noise, times the root of the em; lower if one part is washed out
    trace: np.ndarray  # the same for the whole word, were it possible to see any faint level
    wiped: np.ndarray  # the share of its ink that lies where nothing at all shows


def measure(frames: Sequence[Frame], words: WordShapes, counts: Sequence[int]) -> Clarity:
    """The clarity of all the words of some frames. `counts` says how many words each frame has."""
    owner, firsts, points = _cells(words)
    ends = np.append(firsts, len(owner))[list(itertools.accumulate(counts, initial=0))].tolist()
    both = np.empty((2, _ROWS * _COLUMNS, len(owner)), np.uint8)
    for frame, (start, end) in zip(frames, itertools.pairwise(ends), strict=True):
        for first in range(start, end, _MOST_CELLS):
            part = slice(first, min(end, first + _MOST_CELLS))
            both[0, :, part] = _sampled(frame.ink, points[:, part])
            both[1, :, part] = cv2.cvtColor(_sampled(frame.pixels, points[:, part]), cv2.COLOR_RGB2GRAY)
    # These sums are whole numbers that float32 holds exactly, so a batch changes no result.
    grid = both.reshape(2, _ROWS, _COLUMNS, -1).astype(np.float32)
    steps = grid[:, 1:] - grid[:, :-1], grid[:, :, 1:] - grid[:, :, :-1]
    sums = np.array(
        [sum(np.einsum("rcn,rcn->n", one[a], one[b]) for one in steps) for a, b in ((0, 0), (0, 1), (1, 1))],
        float,
    )
    cells = np.diff(firsts, append=len(owner))
    ink, shared, grey = np.add.reduceat(sums, firsts, 1) / cells
    ink += 1
    slope = shared / ink
    signal = slope * shared
    noise = np.abs(grey - signal)
    own = np.where(sums[0] > _INKED * ink[owner], sums[1] / (sums[0] + 1), slope[owner])
    weakest = np.minimum.reduceat(own * np.sign(slope)[owner], firsts) / (np.abs(slope) + 1e-9)
    blank = sums[2] < (_WIPED / 255) ** 2 * sums[0]
    em = words.em
    signal *= np.minimum(em, _CLEAREST_EM)
    return Clarity(
        em,
        np.sqrt(signal / (noise + _STEPS * _UNSEEN**2)) * np.minimum(weakest / _WEAK_CELL, 1),
        np.sqrt(signal / (noise + 1)),
        np.add.reduceat(sums[0] * blank, firsts) / (ink * cells),
    )


def _cells(words: WordShapes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each cell's word, each word's first cell, and the points in the image: (rows × columns, cells, 2)."""
    extent = words.extent
    grid = np.maximum(np.rint(extent / _CELL), 1)
    counts = (grid[:, 0] * grid[:, 1]).astype(int)
    owner, firsts = np.arange(len(counts)).repeat(counts), counts.cumsum() - counts
    columns, rows = grid[owner].T
    row, column = np.divmod(np.arange(len(owner)) - firsts[owner], columns)
    segments = words.polygons.shape[1] // 2 - 1
    segment, along = np.divmod((column + 0.5) / columns * segments, 1)
    corners = segment.astype(int)[:, None] * (1, 1, -1, -1) + (0, 1, -1, -2)
    top, next_top, bottom, next_bottom = words.polygons[owner, corners.T]
    along, down = along[:, None], ((row + 0.5) / rows)[:, None]
    left, right = top + (bottom - top) * down, next_top + (next_bottom - next_top) * down
    width, height = extent[owner].T[..., None]
    # OpenCV puts a pixel's centre at its index.
    centre, across, downward = np.array(
        [left + (right - left) * along - 0.5, (right - left) * segments / width, (bottom - top) / height],
        np.float32,
    ).reshape(3, -1)
    points = (centre + _ACROSS * across) + _DOWN * downward
    return owner, firsts, points.reshape(_ROWS * _COLUMNS, -1, 2)


def _sampled(image: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.remap(image, points, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE))
