"""Drawing a label in many ways at once, and sliding its letters along a strip to where they fit best."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ocrgen.typeset.matching.specimens import Label

_CLOSER, _FARTHER = 0.1, 0.9  # ems by which a letter may leave its natural distance from the last
_GAP_COST = 0.02  # of the score, for letters that are each one em too far apart
_NOWHERE = np.float32(-1e9)


class Trials(NamedTuple):
    """Ways to draw a label on a strip, one for each element. Lengths are in the strip's pixels."""

    candidate: np.ndarray
    baseline: np.ndarray
    em: np.ndarray
    em_across: np.ndarray
    blur: np.ndarray

    @classmethod
    def of(cls, *fields: np.ndarray | float) -> "Trials":
        """One trial for each element of the broadcast `fields`."""
        return cls(*(np.ravel(one) for one in np.broadcast_arrays(*fields)))

    def take(self, which: np.ndarray | list[int]) -> "Trials":
        return Trials(*(one[which] for one in self))


def _spread(starts: np.ndarray, sizes: np.ndarray, blurs: np.ndarray, cells: int, pixels: int) -> np.ndarray:
    """For each trial, the matrix that stretches `cells` over a span of `pixels`, and blurs them."""
    keys = np.rint(starts * 4 + 2048) * 2**24 + np.rint(sizes * 4) * 2**8 + np.rint(blurs * 20)
    _, first, again = np.unique(keys, return_index=True, return_inverse=True)  # most are nearly alike
    start, size, blur = (one[first, None, None].astype(np.float32) for one in (starts, sizes, blurs))
    step = size / cells
    sigma = np.sqrt(blur**2 + step**2 / 8)
    centres = start + step * (np.arange(cells, dtype=np.float32) + 0.5)
    away = (np.arange(pixels, dtype=np.float32)[:, None] + 0.5 - centres) / sigma
    # Far tails are cut off, since arithmetic on tiny numbers is very slow.
    return np.asarray((np.exp(-0.5 * np.minimum(away**2, 30)) * (step / (2.5066 * sigma)))[again])


def draw(label: Label, letter: int, trials: Trials, rows: int, edges: bool = False) -> np.ndarray:
    """One letter in each trial, centred in pictures that are as high as the strip."""
    which, pictures = trials.candidate, label.pictures[letter]
    widths = label.widths[letter, which] * trials.em_across
    columns = 2 * int(widths.max() / 2 + 2 * trials.blur.max() + 1 + edges)
    tops = trials.baseline + label.tops[letter, which] * trials.em
    down = _spread(tops, label.heights[letter, which] * trials.em, trials.blur, pictures.shape[1], rows)
    across = _spread((columns - widths) / 2, widths, trials.blur, pictures.shape[2], columns)
    across = np.gradient(across, axis=1) if edges else across
    return np.asarray(down @ pictures[which].astype(np.float32) @ across.transpose(0, 2, 1))


def align(
    strip: np.ndarray, label: Label, trials: Trials, near: np.ndarray, reach: float, step: float, edges: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's correlation with the `strip`, and the centres of its letters (letters by trials).

    A letter is tried every `step` pixels, up to `reach` from its place in `near`. With `edges`, only the
    sides of strokes are compared, which a frame or the gaps between letters cannot imitate.
    """
    rows, count = len(strip), len(trials.em)
    strip = cv2.Sobel(strip, cv2.CV_32F, 1, 0, ksize=1) if edges else strip
    # Each row is taken relative to its mean, so that a rule or a band of ground counts for nothing.
    strip = strip - strip.mean(1, keepdims=True)
    strip /= np.linalg.norm(strip) + 1e-6
    places = np.rint(near / step)[:, None].astype(int) + np.arange(-int(reach / step), int(reach / step) + 1)
    letters = [draw(label, letter, trials, rows, edges) for letter in range(len(places))]
    fits, mass, energy = [], np.zeros((count, rows)), np.zeros(count)
    for drawn, tried in zip(letters, places * step, strict=True):
        flat, columns = drawn.reshape(count, -1), drawn.shape[2]
        fits.append(flat @ _windows(strip, tried, columns).T)
        fits[-1][:, (tried < 0) | (tried > strip.shape[1])] = _NOWHERE
        mass += (flat.reshape(-1, columns) @ np.ones(columns, np.float32)).reshape(count, rows)
        energy += np.einsum("ij,ij->i", flat, flat)
    variance = np.maximum(energy - np.square(mass).sum(1) / strip.shape[1], 0.1 * energy) + 1e-6
    norm, em = np.sqrt(variance, dtype=np.float32)[:, None], float(np.median(trials.em))
    natural = np.diff(label.centres[:, trials.candidate], axis=0) * trials.em_across
    least = natural - _CLOSER * np.minimum(trials.em_across, trials.em)
    gaps = np.rint(least / step).astype(int) - np.diff(places[:, 0])[:, None]
    cost = _GAP_COST * step / em / max(1, len(places) - 1)
    scores, chosen = _best_path([fit / norm for fit in fits], gaps, int(_FARTHER * em / step), cost)
    centres = (places[:, :1] + chosen) * step
    # Where letters overlap, the same ink has been counted for both.
    shared = sum(map(_shared, letters, letters[1:], np.diff(centres, axis=0)))
    return scores / np.sqrt(np.maximum(1 + 2 * shared / variance, 0.7)), centres


def _shared(first: np.ndarray, second: np.ndarray, apart: np.ndarray) -> np.ndarray:
    """The product of two letters' pictures where they overlap, with their centres `apart`."""
    overlap = np.rint((first.shape[2] + second.shape[2]) / 2 - apart).astype(int)
    overlap = overlap.clip(0, min(first.shape[2], second.shape[2]))
    shared = np.zeros(len(first))
    for columns in np.unique(overlap[overlap > 0]):
        these = overlap == columns
        shared[these] = np.einsum("ijk,ijk->i", first[these, :, -columns:], second[these, :, :columns])
    return shared


def _windows(strip: np.ndarray, centres: np.ndarray, columns: int) -> np.ndarray:
    """The strip round each of the `centres`, flattened. They lie a whole or a half pixel apart."""
    step = centres[1] - centres[0]
    matrix = np.array([[step, 0, centres[0] - columns / 2], [0, 1, 0]])
    every = round(1 / step)
    size = len(centres) + every * (columns - 1), len(strip)
    part = cv2.warpAffine(strip, matrix, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)
    windows = sliding_window_view(part, every * (columns - 1) + 1, axis=1)[..., ::every]
    return windows.transpose(1, 0, 2).reshape(len(centres), -1)


def _best_path(
    fits: list[np.ndarray], gaps: np.ndarray, slack: int, cost: float
) -> tuple[np.ndarray, np.ndarray]:
    """The best sum of one fit for each letter, and their places, by dynamic programming.

    A letter's place is from `gaps` to `gaps + slack` past the last one's, and each step more has a `cost`.
    """
    count, places = fits[0].shape
    trial, steps = np.arange(count), np.arange(places)
    ramp, kernel = np.float32(cost) * np.arange(places + slack, dtype=np.float32), np.ones((1, slack + 1))
    totals = [fits[0]]
    for fit, gap in zip(fits[1:], gaps, strict=True):
        padded = np.full((count, places + slack), _NOWHERE)
        padded[:, :places] = totals[-1]
        best = cv2.dilate(padded + ramp, kernel.astype(np.uint8), anchor=(slack, 0)) - ramp
        before = steps - gap[:, None]
        reached = best[trial[:, None], before.clip(0, places + slack - 1)]
        totals.append(np.where(before < 0, _NOWHERE, reached + fit))
    chosen = [totals[-1].argmax(1)]
    for total, gap in zip(totals[-2::-1], gaps[::-1], strict=True):
        spare = (chosen[-1] - gap)[:, None] - steps
        chosen.append(np.where((spare >= 0) & (spare <= slack), total - cost * spare, _NOWHERE).argmax(1))
    return totals[-1].max(1).clip(0, 1), np.array(chosen[::-1])


def picture(label: Label, trial: Trials, centres: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """The whole label as one trial draws it, on a strip of a `shape`."""
    whole = np.zeros(shape, np.float32)
    for letter, centre in enumerate(centres):
        drawn = draw(label, letter, trial, shape[0])[0]
        matrix = np.array([[1, 0, centre - drawn.shape[1] / 2], [0, 1, 0]])
        whole += cv2.warpAffine(drawn, matrix, shape[::-1])
    return np.minimum(whole, 255)
