"""Whether each word can be read in the final image.

Every word is sampled on the same small grid, so all are judged at once. Regressing the picture's
grey levels on the true ink gives the word's contrast, and what the ink does not explain is noise,
whatever made it: grain, blur, glare, a stain or a busy background.
"""

import functools
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core.geometry import for_both_axes
from ocrgen.degrade.base import Frame
from ocrgen.labels.geometry import WordShapes

_ROWS, _COLUMNS, _PARTS = 12, 36, 6  # a word is judged in parts too, since one washed-out end loses it
_MARGIN = 0.12  # of the word's height, sampled round it so that there is ground to compare with
_POOLING = 0.2  # how far a part with little ink borrows from the whole word
_POINTS = _ROWS * _COLUMNS // _PARTS
_MEAN, _WHOLE = np.full((_POINTS, 1), 1 / _POINTS, np.float32), np.ones(_PARTS, np.float32)
_POOLED = np.eye(_PARTS, dtype=np.float32) + np.float32(_POOLING / _PARTS)

_LEAST_EM = 8.0  # pixels, for Latin
_LEAST_EM_PER_BLUR = 8.5
_USUAL_PITCH = 0.48  # ems to a letter
_LEAST_CONTRAST = 8.0  # grey levels between ink and ground, in the weakest part
_LEAST_CLARITY = 3.3  # ink's signal against the noise, times the root of the em
_FINE_CLARITY = 4.2  # for scripts of more detail than Latin
_LEAST_PRODUCT = 4.2  # clarity, times how far over the bar for size a word is
_CLEAREST_EM = 24.0  # size helps against noise, but beyond this what spoils a word is as large as it is
_HIDDEN_HEIGHT = 0.25  # hiding more of a letter's height than this loses the letter
_LOST_LETTERS = 0.3


class Evidence(NamedTuple):
    em: np.ndarray
    contrast: np.ndarray
    clarity: np.ndarray
    lost_letters: np.ndarray | float


def judge(frame: Frame, words: WordShapes) -> list[bool]:
    if not len(words.sizes):
        return []
    em, contrast, clarity, lost = measure(frame, words)
    sharp = em / (words.detail * max(_LEAST_EM, _LEAST_EM_PER_BLUR * frame.blur))
    legible = (sharp >= 1) & (clarity >= np.where(words.detail > 1, _FINE_CLARITY, _LEAST_CLARITY))
    legible &= sharp * clarity >= _LEAST_PRODUCT * words.detail  # only just clearing both is not enough
    legible &= (contrast >= _LEAST_CONTRAST) & (lost < _LOST_LETTERS)
    if frame.blur:
        legible &= em * _roominess(words) >= _LEAST_EM_PER_BLUR * frame.blur
    return legible.tolist()


def measure(frame: Frame, words: WordShapes) -> Evidence:
    corners = np.subtract(words.polygons, 0.5, dtype=np.float32)  # as indices of pixels
    points = _grid(corners, words.vertical, _MARGIN)
    grey = cv2.cvtColor(_sampled(frame.pixels, points), cv2.COLOR_RGB2GRAY)
    both = np.array([_sampled(frame.ink, points), grey], np.float32).reshape(2, len(points), _PARTS, -1)
    both -= both @ _MEAN
    products = np.vecdot(both[:, None], both)  # of ink and grey with each, in each part of each word
    wholes = products @ _WHOLE
    whole_power, whole_shared, whole_grey = wholes[0, 0] + 1, wholes[0, 1], wholes[1, 1]
    slope = whole_shared / whole_power
    explained = whole_shared * slope
    pooled_power, pooled_shared = products[0] @ _POOLED
    slopes = pooled_shared / (pooled_power + _POOLING / _PARTS)
    # What a part has borrowed is taken back, so that one with no contrast of its own has none.
    contrast = 255 * ((slopes * np.sign(slope)[:, None]).min(1) - _POOLING * np.abs(slope))
    unexplained = whole_grey - explained
    em = _em(words)
    clarity = np.sqrt(np.minimum(em, _CLEAREST_EM) * explained / (np.abs(unexplained) + 1))
    return Evidence(em, contrast, clarity, _lost_letters(frame, corners, words))


def _roominess(words: WordShapes) -> np.ndarray:
    """Below 1 for condensed letters, which blur runs together sooner."""
    pitch = np.abs(words.flat[:, 1] - words.flat[:, 0]).sum(1) / (words.letters * words.sizes)
    return np.maximum(pitch / _USUAL_PITCH, 0.7)


def _em(words: WordShapes) -> np.ndarray:
    """The em in the final image, along whichever side of the word has shrunk more."""
    half = words.polygons.shape[1] // 2
    edges = _edges(half) @ words.polygons, _edges(2) @ words.flat
    seen, drawn = (np.vecdot(edge, edge) for edge in edges)
    return words.sizes * np.sqrt((seen / drawn).min(1))


@functools.cache
def _edges(half: int) -> np.ndarray:
    """Picks a polygon's top edge and its left edge, from end to end."""
    picks = np.zeros((2, 2 * half))
    picks[:, 0], picks[0, half - 1], picks[1, -1] = -1, 1, 1
    return picks


def _lost_letters(frame: Frame, corners: np.ndarray, words: WordShapes) -> np.ndarray | float:
    """How many letters' worth of each word is covered or outside the frame."""
    width, height = frame.size
    inside = (corners >= -1.5) & (corners <= (width + 0.5, height + 0.5))  # its rim is not ink
    if frame.hidden is None and np.count_nonzero(inside) == inside.size:
        return 0.0
    hidden = np.zeros_like(frame.ink) if frame.hidden is None else frame.hidden
    doubtful = ~inside.all((1, 2)) | (frame.hidden is not None)
    points = _grid(corners[doubtful], words.vertical[doubtful], -0.04)
    gone = cv2.remap(hidden, points, None, cv2.INTER_NEAREST, borderValue=(255,))
    touched, lost = gone.any(1), np.zeros(len(corners))
    columns = (gone[touched].reshape(-1, _COLUMNS, _ROWS) > 0).mean(2) > _HIDDEN_HEIGHT
    lost[np.flatnonzero(doubtful)[touched]] = columns.mean(1)
    return lost * words.letters


def _sampled(image: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.remap(image, points, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE))


def _grid(corners: np.ndarray, vertical: np.ndarray, margin: float) -> np.ndarray:
    """For each word, points in columns along its reading direction: (words, columns × rows, 2)."""
    half, rows = corners.shape[1] // 2, corners.reshape(len(corners), 1, -1)
    points = rows @ _weights(half, margin, False)
    if np.count_nonzero(vertical):
        points[vertical > 0] = rows[vertical > 0] @ _weights(half, margin, True)
    return points.reshape(len(corners), -1, 2)


@functools.cache
def _weights(half: int, margin: float, vertical: bool) -> np.ndarray:
    along = np.linspace(-margin / 3, 1 + margin / 3, _COLUMNS).repeat(_ROWS)
    across = np.tile(np.linspace(-margin, 1 + margin, _ROWS), _COLUMNS)
    x, y = (across, along) if vertical else (along, across)
    segment = np.clip(np.floor(x * (half - 1)), 0, half - 2).astype(int)
    share, rows = x * (half - 1) - segment, np.arange(len(x))
    weights = np.zeros((len(x), 2 * half), np.float32)
    for point, weight in ((segment, 1 - share), (segment + 1, share)):
        weights[rows, point] = weight * (1 - y)
        weights[rows, 2 * half - 1 - point] = weight * y
    return for_both_axes(weights.T.copy())
