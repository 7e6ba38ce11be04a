"""The fast eraser: a smooth membrane over each hole, with the grain that lies round it."""

import cv2
import numpy as np

from ocrgen.core import pixels

_RELAXATIONS = 4
_GRAIN_SHIFTS = 10
_GRAIN_LIMIT = 3.5  # times the typical deviation; more than that is an edge, not grain


def membrane(image: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The image as floats, carried smoothly from its `known` pixels into the rest, coarse to fine."""
    weight = cv2.merge([known.astype(np.float32)] * 3)
    return _spread(image.astype(np.float32) * weight, weight)


def _spread(weighted: np.ndarray, weight: np.ndarray) -> np.ndarray:
    own = cv2.divide(weighted, weight + 1e-6)
    width, height = size = pixels.size_of(own)
    if max(size) == 1 or weight.min() > 0.25:
        return own
    half = (width + 1) // 2, (height + 1) // 2
    filled = cv2.resize(_spread(*(cv2.pyrDown(one, dstsize=half) for one in (weighted, weight))), size)
    trust = np.minimum(weight * 3, 1)
    kept, free = own * trust, 1 - trust
    for _ in range(_RELAXATIONS):
        filled = cv2.blur(kept + free * filled, (3, 3))
    return kept + free * filled


def erase(image: np.ndarray, hole: np.ndarray) -> np.ndarray:
    """The picture with its holes filled. Only the pixels in them are of use."""
    known = ~hole
    smooth = membrane(image, known)
    share = cv2.GaussianBlur(known.astype(np.float32), (0, 0), 2)[..., None]
    local = cv2.GaussianBlur(smooth * known[..., None], (0, 0), 2) / (share + 1e-6)
    grain = (smooth - local) * known[..., None]
    strength = cv2.transform(np.abs(grain), np.ones((1, 3), np.float32))
    typical = float(np.median(strength[known])) if known.any() else 0
    donors = known & (strength <= _GRAIN_LIMIT * typical)
    # Whole patches of grain move together, so that it keeps its coarseness.
    (ys, xs), (height, width) = np.nonzero(hole), hole.shape
    for dy, dx in (np.random.default_rng(0).uniform(-0.5, 0.5, (_GRAIN_SHIFTS, 2)) * height).astype(int):
        from_y, from_x = (ys + dy) % height, (xs + dx) % width
        given = donors[from_y, from_x]
        smooth[ys[given], xs[given]] += grain[from_y[given], from_x[given]]
        ys, xs = ys[~given], xs[~given]
    return (smooth + 0.5).clip(0, 255).astype(np.uint8)
