"""The visual complexity of a character, and a choice of characters that spans its range."""

from collections.abc import Sequence

import numpy as np

BOXES = (2, 4, 8, 16, 32, 64)  # pixels
_LOG_BOXES = np.log(BOXES) - np.log(BOXES).mean()


def fractal_dimension(ink: np.ndarray) -> float:
    """Box counting. `ink` is a mask, or coverage from 0 to 255, of which half or more counts."""
    filled = ink if ink.dtype == bool else ink >= 128
    if not filled.any():
        return 0
    counts = []
    for _ in BOXES:
        if filled.shape[0] % 2 or filled.shape[1] % 2:
            filled = np.pad(filled, [(0, side % 2) for side in filled.shape])
        rows = filled[::2] | filled[1::2]
        filled = rows[:, ::2] | rows[:, 1::2]
        counts.append(np.count_nonzero(filled))
    return abs(float(_LOG_BOXES @ np.log(counts) / (_LOG_BOXES @ _LOG_BOXES)))


def entropy(image: np.ndarray) -> float:
    """Shannon's, in bits, of the grey levels."""
    counts = np.bincount(image.ravel())
    shares = counts[counts > 0] / image.size
    return float(shares @ np.log2(1 / shares))


def spread(scores: Sequence[float], count: int) -> list[int]:
    """The places of `count` scores at even steps from the lowest to the highest, in rising order.

    Where scores are too sparse for every step to have its own, the next ones up are taken.
    """
    order = np.argsort(scores, kind="stable")
    ranked, steps = np.asarray(scores)[order], np.arange(min(count, len(order)))
    targets = np.linspace(ranked[0], ranked[-1], len(steps))
    nearest = np.searchsorted((ranked[:-1] + ranked[1:]) / 2, targets)
    return order[np.minimum(np.maximum.accumulate(nearest - steps), len(order) - len(steps)) + steps].tolist()
