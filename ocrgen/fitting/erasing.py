"""An example's ink, and its ground with the lettering gone."""

from collections.abc import Sequence

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.insitu.erasing import membrane

_THICKEST = 0.55  # of the text's height: anything broader is ground, and not a stroke
_FAINT, _SOLID, _INKED = 0.22, 0.45, 0.7  # shares of the letters' contrast
_LEAST_GROUND = 20  # per cent of the line that counts as ground, however crowded its letters are
_ATTACHED = 0.2  # a stroke with this share of it on the line is erased whole, as a tail or an accent is


def ink_map(signed: np.ndarray, height: float) -> np.ndarray:
    """How far each pixel stands above its ground, in a channel in which ink is the higher."""
    side = int(_THICKEST * height) | 1
    ground = cv2.morphologyEx(
        cv2.blur(signed, (3, 3)), cv2.MORPH_OPEN, np.ones((side + 2, side + 2), np.uint8)
    )
    return np.asarray(signed - ground)


def mask_of(quads: Sequence[np.ndarray], shape: tuple[int, ...]) -> np.ndarray:
    mask = np.zeros(shape[:2], np.uint8)
    for quad in quads:
        pixels.fill(mask, quad, (1,), smooth=False)
    return mask > 0


def grown(mask: np.ndarray, by: float) -> np.ndarray:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * max(1, round(by)) + 1,) * 2)
    return cv2.dilate(mask.astype(np.uint8), disc) > 0


def bare_ground(crop: np.ndarray, ink: np.ndarray, line: np.ndarray, height: float) -> np.ndarray:
    """The crop as floats with no stroke in it. `ink` is 1 at the letters' contrast, and `line` is their mask.

    It is smoothed along the line, which keeps its shading and leaves no halo in the shape of a letter.
    """
    near = cv2.dilate(ink, np.ones((3, 3), np.uint8))
    known = near <= max(_FAINT, np.percentile(near[line], _LEAST_GROUND))
    return cv2.GaussianBlur(membrane(crop, known), (0, 0), sigmaX=0.3 * height, sigmaY=0.06 * height)


def erased(
    crop: np.ndarray, bare: np.ndarray, ink: np.ndarray, line: np.ndarray, quad: np.ndarray, height: float
) -> np.ndarray:
    """The crop without its `line` of letters. Borders, emblems and small print stay."""
    count, strokes, boxes, centres = cv2.connectedComponentsWithStats((ink > _SOLID).astype(np.uint8))
    zone = grown(line, 0.08 * height)
    attached = np.bincount(strokes[zone], minlength=count) >= _ATTACHED * boxes[:, cv2.CC_STAT_AREA]
    # What the label lacks must go too: strokes of the same ink in line with the text, other than a frame's.
    (x0, y0), (x1, y1) = (quad[0] + quad[3]) / 2, (quad[1] + quad[2]) / 2
    along = (centres[:, 0] - x0) / (x1 - x0)
    in_line = np.abs(centres[:, 1] - y0 - along * (y1 - y0)) < 0.55 * height
    wide, tall = boxes[:, cv2.CC_STAT_WIDTH] / height, boxes[:, cv2.CC_STAT_HEIGHT] / height
    inked = np.bincount(strokes[ink > _INKED], minlength=count) > 0.3 * boxes[:, cv2.CC_STAT_AREA]
    is_letter = np.where(tall < 1.15, (tall > 0.6) | (along < 0) | (along > 1), (wide > 0.5) & (wide < 2.5))
    gone = attached | (in_line & inked & is_letter)
    gone[0] = False
    hole = zone | grown(gone[strokes], 1 + 0.06 * height)
    share = np.maximum(cv2.GaussianBlur(hole.astype(np.float32), (0, 0), 1), hole)[..., None]
    return _to_bytes(crop + share * (bare - crop))


def wiped(bare: np.ndarray, height: float) -> np.ndarray:
    """Only the colour and light of a ground, for a crop whose letters may lie anywhere."""
    return _to_bytes(cv2.GaussianBlur(bare, (0, 0), sigmaX=0.6 * height, sigmaY=0.3 * height))


def _to_bytes(levels: np.ndarray) -> np.ndarray:
    return np.asarray((levels + 0.5).clip(0, 255), np.uint8)
