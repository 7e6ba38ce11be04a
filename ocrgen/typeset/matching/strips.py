"""A real crop as a level, upright strip of ink."""

import cv2
import numpy as np

_SLOPES = np.linspace(-0.3, 0.3, 21)
_SLANTS = np.linspace(-0.4, 0.6, 21)


def grey_of(crop: np.ndarray) -> np.ndarray:
    """The crop along the direction in which its colours differ most, so that red on green is not lost."""
    colours = crop.astype(np.float32)
    if crop.ndim == 2:
        return colours
    rows = len(crop)
    edges = np.diff(colours[rows // 5 : rows - rows // 5], axis=1).reshape(-1, crop.shape[2])
    axis = np.linalg.eigh(edges.T @ edges)[1][:, -1]
    return np.asarray(colours @ (axis if axis.sum() > 0 else -axis))


def warped(grey: np.ndarray, to_crop: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """The strip of a `size` that the homography `to_crop` takes into the crop. Pixels' centres are whole."""
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(grey, to_crop, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def ink_of(grey: np.ndarray, dark: bool, reach: int) -> np.ndarray:
    """How far each pixel stands out from the ground, for strokes that are thinner than `reach`."""
    light = -grey if dark else grey
    square = np.ones((reach | 1, reach | 1), np.uint8)
    ground = cv2.morphologyEx(cv2.blur(light, (3, 3)), cv2.MORPH_OPEN, square)
    return np.asarray(light - cv2.blur(ground, (reach | 1, reach | 1)))


def _sharpness(edges: np.ndarray, shears: np.ndarray) -> np.ndarray:
    """For each shear, the sums down the columns of the sheared picture."""
    rows, columns = edges.shape
    pad = int(np.abs(shears).max() * rows / 2) + 2
    sums = []
    for shear in shears:
        # A fractional start blurs every shear alike; without it, no shear would be the sharpest.
        matrix = np.array([[1, shear, pad + 0.25 - shear * rows / 2], [0, 1, 0]])
        sums.append(cv2.warpAffine(edges, matrix, (columns + 2 * pad, rows)).sum(0))
    return np.array(sums)


def slant_of(grey: np.ndarray) -> float:
    """How far the stems lean to the right for each pixel of their height."""
    edges = cv2.Sobel(cv2.GaussianBlur(grey, (0, 0), 0.8), cv2.CV_32F, 1, 0)
    sharp = np.square(_sharpness(edges, _SLANTS)).sum(1)
    # Diagonals, as in 7 and A, are no slant: a few letters must be much sharper to count as leaning.
    doubt = 0.7 * min(1, 2.5 * grey.shape[0] / grey.shape[1])
    return float(_SLANTS[np.argmax(sharp * (1 - doubt * np.abs(_SLANTS)))])


def slope_of(grey: np.ndarray) -> float:
    """How far the line falls for each pixel of its length."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.8)
    slopes = _SLOPES * min(1, 2.5 * grey.shape[0] / grey.shape[1])
    # Stems begin and end at the baseline and the letters' tops, and bars run along them.
    stems, bars = (np.abs(cv2.Sobel(smooth, cv2.CV_32F, x, 1 - x)).T for x in (1, 0))
    sharp = sum(np.square(np.diff(_sharpness(one - one.mean(), -slopes))).sum(1) for one in (stems, bars))
    return float(slopes[np.argmax(sharp * (1 - np.abs(slopes)))])
