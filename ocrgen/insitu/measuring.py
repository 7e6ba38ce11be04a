"""Measuring a line of text from its strokes: its position, size and style."""

import dataclasses
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core.pixels import Colour
from ocrgen.insitu.finding import is_cjk
from ocrgen.insitu.strokes import Strokes, widened

CAP_HEIGHT = 0.72  # of the em, as are the next
_X_HEIGHT, _HAN_HEIGHT = 0.52, 0.88
_SHEARS = np.linspace(-0.4, 0.4, 17)
_TAPERS = np.linspace(-0.6, 0.6, 31)
_CASE_STEP = 0.18, 0.45  # the logarithm of a capital's height over a small letter's
_OUTLINE = 65  # how far its colour lies from any blend of fill and ground
_ITALIC = 0.14  # a smaller lean is put down to the camera
# These three are what the measures below give for the catalogue's own text faces.
_REGULAR, _BOLD = 0.102, 0.148  # a stem's thickness, in ems
_OWN_BLUR = 0.95  # pixels of the strip that drawing and measuring add


@dataclass(frozen=True)
class MeasuredStyle:
    """Lengths are in ems."""

    colour: Colour
    outline_colour: Colour
    outline: float
    weight: float
    slant: float
    capitals: bool
    blur: float
    noise: float  # in grey levels

    @classmethod
    def common(cls, looks: Sequence["MeasuredStyle"]) -> "MeasuredStyle":
        """The first look, which should be the longest line's, with the median of each measure."""
        names = "weight", "slant", "blur", "noise"
        medians = {name: float(np.median([getattr(look, name) for look in looks])) for name in names}
        return dataclasses.replace(looks[0], **medians, capitals=all(look.capitals for look in looks))  # type: ignore[arg-type]


class Measured(NamedTuple):
    strokes: Strokes
    body: np.ndarray  # a quad in the photo, from the tops of the capitals down to the baseline
    em: float
    look: MeasuredStyle
    letters: np.ndarray  # how fully each pixel of the strip has the letters' colour, with nothing else

    @property
    def text(self) -> str:
        return self.strokes.line.text


def measure(strokes: Strokes) -> Measured | None:
    """None if the box holds nothing like letters."""
    ink, text = strokes.ink, strokes.line.text
    if np.count_nonzero(ink) < 0.02 * np.count_nonzero(strokes.box):
        return None
    ink = _without_rules(ink)
    ys, xs = (axis + 0.5 for axis in np.nonzero(ink))
    (slope, foot), growth = _guides(ink, xs, ys)
    centre = float(xs.mean())
    rise = (foot + slope * xs - ys) / (1 + growth * (xs - centre))
    height = float(np.percentile(rise, 99)) + 0.5
    if height < 4:
        return None
    han = sum(map(is_cjk, text)) > len(text) / 2
    short = bool(text) and set(text) <= set("acegmnopqrsuvwxyz.,- ")
    em = height / (_HAN_HEIGHT if han else _X_HEIGHT if short else CAP_HEIGHT)
    lean = _lean(xs, rise) if np.ptp(xs) > 1.2 * height else 0.0
    upright = xs - lean * rise
    left, right = upright.min() - 0.5, upright.max() + 0.5
    shear = lean if abs(lean) < _ITALIC or lean < 0 else 0
    corners = []
    for x, up in ((left, 1), (right, 1), (right, 0), (left, 0)):
        lift = up * CAP_HEIGHT * em * (1 + growth * (x - centre))
        corners.append((x + shear * lift, foot + slope * x - lift - 0.1 * em * han))
    rows = np.bincount(np.clip(rise / height * 10, 0, 9).astype(int), minlength=10)
    cased = [letter for letter in text if letter.lower() != letter.upper()]
    capitals = text.isupper() if cased else rows[8:].mean() > 0.65 * rows[2:7].mean() and not han
    look, letters = _look(dataclasses.replace(strokes, ink=ink), em, lean - shear, bool(capitals))
    return Measured(strokes, strokes.to_photo.points(np.array(corners)), em / strokes.scale, look, letters)


def _without_rules(ink: np.ndarray) -> np.ndarray:
    """Pieces of a rule or an underline would make the letters seem taller."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    left, top, wide, tall, _ = stats[1:].T
    low = tall < 0.3 * tall.max()
    # Each is compared with the letters beside it, since a line may slope.
    gaps = np.maximum(left[:, None] - (left + wide)[~low], left[~low] - (left + wide)[:, None])
    beside = gaps <= gaps.min(1, keepdims=True).clip(0) + 0.5 * tall.max()
    middle = (top + tall / 2)[:, None]
    level = (beside & (middle > top[~low]) & (middle < (top + tall)[~low])).any(1)
    return np.r_[False, level][labels]


def _guides(ink: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> tuple[tuple[float, float], float]:
    """The baseline's slope and intercept, and how fast letters grow along it."""
    stats = cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:]
    left, top, wide, tall, _ = stats[stats[:, 3] > 0.45 * np.percentile(stats[:, 3], 90)].T
    middle, slack = left + wide / 2, max(0.8, 0.04 * float(np.median(tall)))
    base = _line_through(middle, top + tall, slack)
    if base is None:
        rows = np.bincount(ys.astype(int))
        return (0.0, float(np.flatnonzero(rows > 0.3 * rows.max())[-1] + 1)), 0.0
    heights, length = np.polyval(base, middle) - top, float(np.ptp(xs))
    some = np.flatnonzero(heights > 2)
    some = some[np.argsort(middle[some], kind="stable")][:: len(some) // 20 + 1]
    return base, _taper((middle[some] - xs.mean()) / length, heights[some]) / length


def _taper(places: np.ndarray, heights: np.ndarray) -> float:
    """The growth over a line's length under which its letters come closest to two heights, tall and short.

    One line through their tops would take a capital at the start and small letters after it for perspective.
    """
    if len(heights) < 6:
        return 0.0
    levelled = np.log(heights / (1 + _TAPERS[:, None] * places))
    apart = np.abs(levelled[:, :, None] - levelled[:, None, :])
    # Each pair of letters is tried as the two heights. Accents and broken letters count only so much.
    misses = np.minimum(apart[:, :, None], apart[:, None]).clip(0, 0.1).mean(3)
    plausible = (apart == 0) | ((apart > _CASE_STEP[0]) & (apart < _CASE_STEP[1]))
    cost = np.where(plausible, misses, 1).min((1, 2))
    return float(_TAPERS[cost.argmin()]) if cost.min() + 0.01 < 0.8 * cost[len(cost) // 2] else 0.0


def _line_through(xs: np.ndarray, ys: np.ndarray, slack: float) -> tuple[float, float] | None:
    """The line on which most of the points lie, if they agree on one."""
    if len(xs) < 4:
        return None
    some = np.argsort(xs, kind="stable")[:: len(xs) // 16 + 1]
    first, second = np.array(list(itertools.combinations(some, 2))).T
    apart = xs[second] - xs[first] > 0.5 * np.ptp(xs)
    first, second = first[apart], second[apart]
    slopes = (ys[second] - ys[first]) / (xs[second] - xs[first])
    near = np.abs(ys[first, None] + slopes[:, None] * (xs - xs[first, None]) - ys) <= slack
    if not near.size:
        return None
    agreed = near[np.argmax(near.sum(1) - 0.02 * np.abs(slopes) * np.ptp(xs) / slack)]
    if agreed.sum() < max(4, 0.5 * len(xs)):
        return None
    slope, intercept = np.polyfit(xs[agreed], ys[agreed], 1)
    return float(slope), float(intercept)


def _lean(xs: np.ndarray, rise: np.ndarray) -> float:
    """The shear under which the ink gathers into the sharpest columns."""

    def sharpness(shear: float) -> float:
        at = xs - shear * rise
        whole, part = np.divmod(at - at.min() + 0.3, 1)
        columns = np.bincount(np.r_[whole, whole + 1].astype(int), np.r_[1 - part, part])
        return float(np.square(np.convolve(columns, (1, 2, 1))).sum()) * (1 - 0.08 * abs(shear))

    return float(max(_SHEARS, key=sharpness))


def _stem(ink: np.ndarray) -> float:
    """The length of the shorter runs across the ink. Specks count little."""
    edges = np.flatnonzero(np.diff(np.pad(ink, ((0, 0), (1, 1))).ravel()))
    runs = np.sort(edges[1::2] - edges[::2])
    each = runs.repeat(runs)
    return float(each[len(each) // 10 : len(each) // 2 + 1].mean())


def _look(strokes: Strokes, em: float, slant: float, capitals: bool) -> tuple[MeasuredStyle, np.ndarray]:
    ink, strip, distance = strokes.ink, strokes.strip, strokes.distance
    depth = cv2.distanceTransform(ink.astype(np.uint8), cv2.DIST_L2, 3)
    thick = float(np.percentile(depth[ink], 85))
    # A thin stroke never reaches its full colour, so its strongest pixels stand for it.
    heart = depth >= thick if thick > 2.5 else ink & (distance >= np.percentile(distance[ink], 80))
    fill, ground = np.median(strip[heart], axis=0), np.median(strokes.ground[ink], axis=0)
    # The letters' shapes are those of the fill, where there is an outline or a shadow round it.
    filled = (strip - ground) @ (fill - ground) / (np.square(fill - ground).sum() + 1)
    face = ink & (filled > 0.3)
    face = face if np.count_nonzero(face) > 0.3 * np.count_nonzero(ink) else ink
    edging, outline = _outline(strokes, face, fill, ground) if thick > 2.5 else (fill, 0.0)
    steepness = np.hypot(*(cv2.Sobel(distance, cv2.CV_32F, *axis, ksize=1) / 2 for axis in ((1, 0), (0, 1))))
    spread = strokes.contrast / (2.5 * np.percentile(steepness[ink & (depth < 1.5)], 70) + 1e-3)
    blur = math.sqrt(max(0, spread**2 - _OWN_BLUR**2))
    plain = strokes.box & ~strokes.halo
    fine = np.abs(strip[..., 1] - cv2.blur(strip[..., 1], (5, 5)))[plain]
    look = MeasuredStyle(
        colour=_colour(fill),
        outline_colour=_colour(edging),
        outline=float(np.clip(outline / em, 0.02, 0.07)) if outline else 0.0,
        weight=float(
            np.clip(400 + 300 * ((_stem(face) - blur) / em - _REGULAR) / (_BOLD - _REGULAR), 400, 900)
        ),
        slant=slant,
        capitals=capitals,
        blur=min(blur / em, 0.05),
        noise=min(12.0, 1.2 * float(np.median(fine)) / min(1, strokes.scale) ** 0.5) if fine.size else 0.0,
    )
    cover = (strip - strokes.ground) @ (fill - ground) / (np.square(fill - ground).sum() + 1)
    return look, (255 * cover.clip(0, 1) * (widened(ink, 2) | (strokes.halo & ~strokes.ink))).astype(np.uint8)


def _outline(
    strokes: Strokes, face: np.ndarray, fill: np.ndarray, ground: np.ndarray
) -> tuple[np.ndarray, float]:
    """The colour of a ring round the letters' fill, and its width in pixels, or 0."""
    away, way = cv2.distanceTransform((~face).astype(np.uint8), cv2.DIST_L2, 3), fill - ground
    ring = strokes.strip[(away > 1.2) & (away < 2.2)]
    # A blurred edge is a blend of fill and ground, and a shadow lies on one side only.
    blends = ground + way * np.clip((ring - ground) @ way / (way @ way + 1), 0, 1.2)[:, None]
    if not len(ring) or np.percentile(np.linalg.norm(ring - blends, axis=1), 25) < _OUTLINE:
        return fill, 0.0
    colour = np.median(ring, axis=0)
    alike = np.linalg.norm(strokes.strip - colour, axis=2) < _OUTLINE
    return colour, 0.5 + np.count_nonzero(alike & strokes.halo) / len(ring)


def _colour(levels: np.ndarray) -> Colour:
    red, green, blue = levels.round().astype(int).tolist()
    return red, green, blue
