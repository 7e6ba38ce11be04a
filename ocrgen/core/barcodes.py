"""Finding barcodes and QR codes in a picture, whether or not they scan."""

import math
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

_WINDOW = 9  # pixels over which the direction of edges is measured
_SCALES = 3  # each half the size of the last, for wider bars
_PARALLEL = 0.75  # how far a window's edges must agree in direction, from 0 to 1
_STEEP = 7  # grey levels a pixel: the least typical slope among bars
_FEWEST_BARS = 11
_UNEVEN = 0.25  # how much the bars' pitch varies at least; a fence's does not
_UPRIGHT = 0.55  # of a patch's variance, the least that is the same in every row


def find_codes(image: np.ndarray) -> list[np.ndarray]:
    """A quad round each code in an RGB picture. One code may get several."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    found, squares = cv2.QRCodeDetectorAruco().detectMulti(grey)
    quads = [*scanned(image), *(squares if found else ()), *_bars(grey)]
    return [_padded(quad) for quad in quads]


def scanned(image: np.ndarray) -> list[np.ndarray]:
    """A quad round each code that a scanner reads. For bars, it spans only the rows that were read."""
    import zxingcpp

    def corners(place: Any) -> np.ndarray:
        points = place.top_left, place.top_right, place.bottom_right, place.bottom_left
        return np.array([(point.x, point.y) for point in points], np.float32)

    return [corners(code.position) for code in zxingcpp.read_barcodes(np.ascontiguousarray(image))]


def _padded(points: np.ndarray) -> np.ndarray:
    centre, sides, angle = cv2.minAreaRect(points)
    margin = 6 + 0.12 * min(sides)
    return cv2.boxPoints((centre, (sides[0] + margin, sides[1] + margin), angle))


def _bars(grey: np.ndarray) -> Iterator[np.ndarray]:
    """Patches of strong parallel edges, at uneven distances."""
    for level in range(_SCALES):
        dx, dy = (cv2.Scharr(grey, cv2.CV_32F, *order, scale=1 / 32) for order in ((1, 0), (0, 1)))
        energy, cos, sin = (
            cv2.blur(one, (_WINDOW, _WINDOW)) for one in (dx * dx + dy * dy, dx * dx - dy * dy, 2 * dx * dy)
        )
        striped: np.ndarray = ((np.hypot(cos, sin) > _PARALLEL * energy) & (energy > _STEEP**2)).astype(
            np.uint8
        )
        striped = cv2.morphologyEx(striped, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        # A lone edge or rule leaves a band little wider than the window.
        striped = cv2.morphologyEx(striped, cv2.MORPH_OPEN, np.ones((_WINDOW + 6,) * 2, np.uint8))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(striped)
        for number in range(1, count):
            left, top, width, height = stats[number, :4]
            ys, xs = np.nonzero(labels[top : top + height, left : left + width] == number)
            ys, xs = ys + top, xs + left
            angle = math.atan2(sin[ys, xs].sum(), cos[ys, xs].sum()) / 2
            axes = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
            turned = np.column_stack([xs, ys]) @ axes.T
            (x0, y0), (x1, y1) = turned.min(0), turned.max(0)
            to_picture = np.column_stack([axes.T, axes.T @ (x0, y0)])
            size, flags = (round(x1 - x0), round(y1 - y0)), cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
            patch = cv2.warpAffine(grey, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
            if _is_barcode(patch):
                quad = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]) @ axes
                yield (quad * 2**level).astype(np.float32)
        grey = cv2.pyrDown(grey)


def _is_barcode(patch: np.ndarray) -> bool:
    """`patch` is turned so that its edges are upright."""
    height, width = patch.shape
    middle = patch[height // 3 : height - height // 3].astype(np.float32)
    profile = middle.mean(0)
    if not 0.8 < width / height < 20 or profile.var() < _UPRIGHT * middle.var():
        return False
    dark = profile < cv2.blur(profile[None], (width // 6 + 1, 1))[0]
    pitches = np.diff(np.flatnonzero(dark[1:] & ~dark[:-1]))
    if len(pitches) < _FEWEST_BARS or pitches.max() > 0.25 * width:
        return False
    return bool(np.abs(np.diff(pitches)).mean() > _UNEVEN * pitches.mean() and profile.std() > 3 * _STEEP)
