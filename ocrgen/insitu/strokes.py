"""From a box to the strokes in it, with their outlines and shadows."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Mapping, Size, Window, polygons, rectangle, window_round
from ocrgen.insitu.erasing import membrane
from ocrgen.insitu.finding import TextBox

_HEIGHTS = 32, 72  # a box is straightened to a height between these
_PAD = 0.3  # of its height, seen round the box
_CORE, _FAINT, _SHADOW = 0.5, 0.16, 0.04  # of the contrast: surely ink, paler ink, and a shadow
_LEAST_CONTRAST = 10  # grey levels
_HALO = 0.14  # of its height, how far from the strokes a shadow may lie


@dataclass(eq=False)
class Strokes:
    """A line, straightened. All its arrays have the strip's size."""

    line: TextBox
    to_photo: Mapping
    scale: float  # the strip's pixels for each of the photo's
    strip: np.ndarray
    ground: np.ndarray  # the strip as it would be with no text
    distance: np.ndarray  # of each pixel's colour from the ground's
    contrast: float
    box: np.ndarray  # true inside the line's own box
    ink: np.ndarray
    halo: np.ndarray  # the ink, with whatever faint marks belong to it
    foreign: np.ndarray  # strong marks that are no part of the line: frames, rules, pictures

    def in_photo(self, marks: np.ndarray, size: Size, grow: float = 0) -> tuple[Window, np.ndarray]:
        """Marks of the strip as they lie in a window of the photo, `grow` pixels wider."""
        corners = self.to_photo.points(polygons([rectangle(0, 0, *self.to_photo.size)]))
        window = window_round(corners, grow + 4, size) or (0, 0, 1, 1)
        placed = self.within(marks, window)
        return window, widened(placed, grow) if grow else placed

    def mask(self, size: Size, level: int) -> tuple[Window, np.ndarray]:
        """What to erase: the strokes, at level 1 a wide berth round them, and at level 2 the whole box."""
        height = self.line.height
        whole = level > 1 or (bool(self.line.text) and not self.ink.any())
        reach = 1.6 + height * (0.09 if level else 0.025)
        window, marks = self.in_photo(self.halo | self.box if whole else self.halo, size, reach)
        return window, marks if whole else marks & ~self.within(self.foreign, window)

    @property
    def is_lettering(self) -> bool:
        """Whether the box holds thin strokes side by side. A detector takes bare panels for text too."""
        rows, columns = np.flatnonzero(self.box.any(1)), np.flatnonzero(self.box.any(0))
        middle = self.ink[rows[len(rows) // 3 : -len(rows) // 3]]
        crossings = np.count_nonzero(np.diff(middle)) / (2 * len(middle))
        depth = cv2.distanceTransform(self.ink.astype(np.uint8), cv2.DIST_L2, 3)
        thin = depth.max() < 0.2 * len(rows) and self.ink[self.box].mean() < 0.55
        return bool(
            thin
            and self.contrast >= _LEAST_CONTRAST
            and crossings >= max(1.2, 0.7 * len(columns) / len(rows))
        )

    def within(self, marks: np.ndarray, window: Window) -> np.ndarray:
        return self.to_photo.pixels(marks.astype(np.uint8) * 255, window, cv2.BORDER_CONSTANT) > 110


def widened(marks: np.ndarray, reach: float) -> np.ndarray:
    return cv2.distanceTransform((~marks).astype(np.uint8), cv2.DIST_L2, 3) <= reach


def trace(
    image: np.ndarray, line: TextBox, others: Sequence[TextBox] = (), proposals: Sequence[np.ndarray] = ()
) -> Strokes:
    """`others` are the photo's other lines. Of a model's `proposals`, the likeliest is the ink."""
    scale = float(np.clip(line.height, *_HEIGHTS)) / line.height
    scale = min(scale, 8000 / line.length)
    width, height = max(4, round(line.length * scale)), max(4, round(line.height * scale))
    pad = round(_PAD * height)
    size = width + 2 * pad, height + 2 * pad
    inner = polygons([rectangle(pad, pad, pad + width, pad + height)])[0].astype(np.float32)
    to_photo = Mapping(size, cv2.getPerspectiveTransform(inner, line.quad.astype(np.float32)))
    strip = _straightened(image, to_photo, scale)
    box = np.zeros(size[::-1], bool)
    box[pad:-pad, pad:-pad] = True
    middle = np.s_[pad + height // 5 : pad + height - height // 5, pad:-pad]
    theirs = _bands(line, others, to_photo)
    plain = _plain_pixels(strip, middle, pad, height)
    for _ in range(2):
        ground = _ground(strip, plain, height)
        distance = _norm(strip - ground)
        contrast = _contrast(distance[middle])
        noise = float(np.median(distance[plain & box])) if (plain & box).any() else 0
        faint = max(_FAINT * contrast, min(3 * noise + 3, _CORE * contrast))
        plain = distance < max(faint, 0.25 * contrast)
    ink = _letters(distance > _CORE * contrast, box, middle, theirs)
    ink |= _pale_fill(strip - ground, distance > faint, ink, height)
    if len(proposals):
        ink = _likeliest([_straightened(one, to_photo, scale) > 127 for one in proposals], ink, box)
    foreign = widened((distance > _CORE * contrast) & ~widened(ink, 2), 2)
    marked = (distance > faint) & ~foreign
    # Paler words and dots stand apart from the strong strokes; shadows lie against them.
    shadow = (distance > min(faint, max(_SHADOW * contrast, 2.5 * noise + 2))) & ~foreign
    halo = ink | (shadow & widened(ink, _HALO * height)) | _letters(marked, box, middle, theirs, whole=True)
    foreign = (distance > _CORE * contrast) & ~widened(halo, 1.5)
    return Strokes(line, to_photo, scale, strip, ground, distance, contrast, box, ink, halo, foreign)


def _straightened(image: np.ndarray, to_photo: Mapping, scale: float) -> np.ndarray:
    times = max(1, round(1 / scale))  # sampled finer and then averaged, against aliasing
    size = to_photo.size[0] * times, to_photo.size[1] * times
    matrix = np.diag([times, times, 1]) @ np.linalg.inv(to_photo.matrix)
    fine = Mapping(pixels.size_of(image), matrix).pixels(image, (0, 0, *size))
    return cv2.resize(fine, to_photo.size, interpolation=cv2.INTER_AREA).astype(np.float32)


def _bands(line: TextBox, others: Sequence[TextBox], to_photo: Mapping) -> np.ndarray:
    """Where in the strip the middles of other lines run."""
    bands = np.zeros(to_photo.size[::-1], np.uint8)
    quads = np.array([other.quad for other in others if other is not line]).reshape(-1, 4, 2)
    near = (quads.min(1) < line.quad.max(0)).all(1) & (quads.max(1) > line.quad.min(0)).all(1)
    to_strip = Mapping((0, 0), np.linalg.inv(to_photo.matrix))
    for quad in quads[near]:
        band = to_strip.points((0.8 * quad + 0.2 * quad[::-1]).astype(float))
        pixels.fill(bands, band.clip(-1e5, 1e5), (1,), smooth=False)
    return bands > 0


def _norm(differences: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("...c,...c->...", differences, differences) / 3)


def _split(values: np.ndarray) -> np.ndarray:
    """Which values lie above Otsu's threshold."""
    levels = ((values - values.min()) * (255 / (np.ptp(values) + 1e-6))).astype(np.uint8)
    return levels > cv2.threshold(levels, 0, 255, cv2.THRESH_OTSU)[0]


def _contrast(distances: np.ndarray) -> float:
    high = distances[_split(distances)]
    return max(6.0, float(np.percentile(high, 65))) if high.size else 6.0


def _plain_pixels(strip: np.ndarray, middle: tuple[slice, slice], pad: int, height: int) -> np.ndarray:
    """A first guess at the ground: of the two colours in the middle, the one that runs along the rim."""
    rim = np.zeros(strip.shape[:2], bool)
    out, deep = pad - max(1, height // 12), pad + max(1, height // 10)
    rim[out:-out, out:-out] = True
    rim[deep:-deep, deep:-deep] = False
    # Light changes along a line, so each column is first taken relative to its neighbourhood.
    columns = strip[rim.any(1)].mean(0)[None]
    level = strip - cv2.blur(columns, (4 * height + 1, 1), borderType=cv2.BORDER_REFLECT)
    colours = level[middle].reshape(-1, 3)
    axis = np.linalg.eigh(np.cov(colours.T))[1][:, -1]
    high = _split(colours @ axis)
    if high.all() or not high.any():
        return np.ones_like(rim)
    pair = [np.median(colours[side], axis=0) for side in (high, ~high)]
    near = [_norm(level - colour) < 0.45 * _norm(pair[0] - pair[1]) for colour in pair]
    return max(near, key=lambda plain: int(np.count_nonzero(plain & rim)))


def _ground(strip: np.ndarray, plain: np.ndarray, height: int) -> np.ndarray:
    """Smooth enough that a shadow or a pale word which was taken for ground still stands out from it."""
    depth = cv2.distanceTransform(plain.astype(np.uint8), cv2.DIST_L2, 3)
    # Only what lies well clear of the strokes, since a pale fill or a shadow may lie against them.
    clear = min(_HALO * height, float(np.percentile(depth[plain], 60))) if plain.any() else 1
    weight = (depth >= max(clear, 0.5)).astype(np.float32)
    size = pixels.size_of(strip)
    coarse = max(2, round(10 * size[0] / size[1])), 10
    share = cv2.resize(weight, coarse, interpolation=cv2.INTER_AREA)
    mean = cv2.resize(strip * weight[..., None], coarse, interpolation=cv2.INTER_AREA) / (
        share[..., None] + 1e-6
    )
    filled = membrane(mean, share > min(0.3, 0.5 * share.max()))
    return cv2.resize(cv2.blur(cv2.medianBlur(filled, 3), (3, 1)), size)


def _letters(
    marks: np.ndarray, box: np.ndarray, middle: tuple[slice, slice], theirs: np.ndarray, whole: bool = False
) -> np.ndarray:
    """The marks that belong to the line, and not to a frame, a rule or the next line."""
    height = int(np.count_nonzero(box.any(1)))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(marks.astype(np.uint8))
    left, top, wide, tall, area = stats.T
    inside = np.bincount(labels[box], minlength=count) / np.maximum(area, 1)
    central = np.bincount(labels[middle].ravel(), minlength=count)
    runs_out = (left == 0) | (top == 0) | (left + wide == marks.shape[1]) | (top + tall == marks.shape[0])
    rule = (wide > 3 * height) & (central < 0.1 * area)
    claimed = np.bincount(labels[theirs], minlength=count) > np.maximum(central, 0.4 * area)
    own = (inside > 0.55) & ~claimed & ~runs_out & ~rule & (area > 2)
    own[0] = False
    kept = own[labels]
    joined = ~own & ~claimed & (central > 0.03 * height**2)  # letters that touch a frame or the next line
    joined[0] = False
    if joined.any() and not whole:
        beyond = theirs.copy()
        beyond[middle] = False
        part = (joined[labels] & box & ~beyond).astype(np.uint8)
        rules = cv2.morphologyEx(part, cv2.MORPH_OPEN, np.ones((1, 2 * height + 1), np.uint8))
        rules[middle] = 0
        _, pieces, stats, _ = cv2.connectedComponentsWithStats(part - rules)
        # What runs from top to bottom at the very end of the box is the panel's edge.
        start, end = middle[1].start, marks.shape[1] + middle[1].stop
        at_end = (stats[:, 0] <= start) | (stats[:, 0] + stats[:, 2] >= end)
        edge = at_end & (stats[:, 3] > 0.9 * height) & (stats[:, 4] < 0.22 * height**2)
        kept |= (pieces > 0) & ~edge[pieces]
    return kept


def _pale_fill(difference: np.ndarray, marked: np.ndarray, ink: np.ndarray, height: int) -> np.ndarray:
    """White letters with a dark outline or shadow: what stands out most is only their edge."""
    if not ink.any():
        return ink
    opposite = (marked & (difference @ difference[ink].mean(0) < 0)).astype(np.uint8)
    solid = cv2.morphologyEx(opposite, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    count, labels = cv2.connectedComponents(solid)
    near = np.bincount(labels[widened(ink, _HALO * height)], minlength=count)
    fill = (near > 0.85 * np.bincount(labels.ravel()))[labels.astype(np.intp)] & (solid > 0)
    if np.count_nonzero(fill) < 0.6 * np.count_nonzero(ink):  # a camera's sharpening leaves less
        return ink
    return cv2.morphologyEx((ink | fill).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)) > 0


def _likeliest(masks: Sequence[np.ndarray], seen: np.ndarray, box: np.ndarray) -> np.ndarray:
    """A model outlines either the letters or the panel round them."""
    options = [one & box for mask in masks for one in (mask, ~mask)]
    return max(options, key=lambda one: np.count_nonzero(one & seen) / (np.count_nonzero(one | seen) + 1))
