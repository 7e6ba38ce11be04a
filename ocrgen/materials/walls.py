"""Finding the walls of a photo: flat, even, upright regions, and the rectangles that are free on them."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Mapping, Size, polygons, rectangle, shift
from ocrgen.materials.perspective import Lines
from ocrgen.materials.rectangles import largest_rectangle

# From a picture and some quads to a few guesses at the mask of the thing in each, as `Sam.masks` gives them.
Segmenter = Callable[[np.ndarray, Sequence[np.ndarray]], Iterable[Sequence[np.ndarray]]]

_SIDE = 640  # the longer side at which a photo is searched; the lengths below are in its pixels
_PATTERN = 15  # lines under half this wide, such as joints, may belong to a wall's pattern
_STEP = 2.2  # levels of L*a*b* to a pixel that make an edge
_LEAST_AREA = 0.0015  # of the photo
_LEAST_IN_ALL = 0.01  # likewise, for all its walls together
_LEAST_SIZE = 24, 12
_MARGIN = 1
_CELL = 2
_MOST_RECTANGLES = 4  # on one wall
_MOST_WALLS = 24
_ORDERLY = 0.2  # the least share of a built scene's lines that run in its two main directions
_ROUGHEST = 9  # levels by which a wall's pixels stray from its colour; grass and gravel are rougher
_LOWEST = 0.12  # the sine of an angle below the horizon, past which a region is more likely the floor


class Wall(NamedTuple):
    """A free rectangle on one of a photo's flat surfaces."""

    matrix: np.ndarray  # a homography from the rectangle, in which a unit is about a pixel, into the photo
    size: tuple[float, float]

    @property
    def corners(self) -> np.ndarray:
        """In the photo, clockwise from the top left."""
        return Mapping((0, 0), self.matrix).points(polygons([rectangle(0, 0, *self.size)]))[0]


class _Photo:
    """What is measured once, at the size of the search."""

    def __init__(self, image: np.ndarray) -> None:
        self.scale = max(image.shape[:2]) / _SIDE
        size = [max(16, round(side / self.scale)) for side in pixels.size_of(image)]
        self.rgb = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
        self.lab = cv2.cvtColor(self.rgb, cv2.COLOR_RGB2Lab)
        self.lines = Lines(cv2.extractChannel(self.lab, 0))
        self.plain = cv2.medianBlur(self.lab, _PATTERN)
        self.detail = (
            cv2.absdiff(cv2.GaussianBlur(self.lab, (0, 0), 0.8), self.plain).max(2).astype(np.float32)
        )
        self.points = np.linspace(self.lines.ends[:, 0], self.lines.ends[:, 1], 16, axis=1)

    def is_built(self) -> bool:
        """Whether it has the level and upright lines of buildings, which a landscape lacks."""
        found = self.lines.wall(np.ones_like(self.lines.lengths), np.divide(self.lines.size, 2))
        level, upright = found[1:] if found else (0, 0)
        return min(level, upright) > 0.45 * _SIDE and level + upright > _ORDERLY * self.lines.lengths.sum()

    def is_low(self, point: np.ndarray) -> bool:
        """Whether a point is more likely on the floor than on a wall."""
        return self.lines.dip(point) > _LOWEST or bool(point[1] > 0.7 * self.lines.size[1])

    def share_within(self, mask: np.ndarray) -> np.ndarray:
        """How much of each straight segment lies in a mask."""
        x, y = self.points.T.astype(int)
        return np.asarray((mask[y.clip(0, len(mask) - 1), x.clip(0, mask.shape[1] - 1)] > 0).mean(0))


def is_material(image: np.ndarray) -> bool:
    """Whether a picture shows one flat material from edge to edge and from straight ahead."""
    if not _is_texture(image):
        return False
    photo = _Photo(image)
    matrix = _plane(photo, np.ones(photo.lab.shape[:2], np.uint8), whole=True)
    return matrix is not None and bool(abs(matrix[2, :2]).max() * _SIDE < 0.08)


def _is_texture(image: np.ndarray) -> bool:
    """Whether a picture is alike all over, as a close-up of a wall or of gravel is."""
    lab = cv2.cvtColor(cv2.resize(image, (240, 240), interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2Lab)
    detail = cv2.absdiff(lab, cv2.medianBlur(lab, 9)).max(2)
    colours, energies = (
        cv2.resize(one.astype(np.float32), (6, 6), interpolation=cv2.INTER_AREA) for one in (lab, detail)
    )
    steps = np.vstack([abs(np.diff(colours, axis=axis)).reshape(-1, 3) for axis in (0, 1)]).max(0)
    return bool((steps < (32, 5, 6)).all() and energies.max() + 1.5 < 2.6 * (energies.min() + 1.5))


def find_walls(image: np.ndarray, taken: np.ndarray, segmenter: Segmenter | None = None) -> list[Wall]:
    """The free rectangles of a photo, largest first. None touches an edge or a box that is `taken`."""
    photo = _Photo(image)
    free = np.ones(photo.lab.shape[:2], np.uint8)
    for left, top, right, bottom in (taken / photo.scale).tolist():
        cv2.rectangle(free, (int(left) - 2, int(top) - 2), (int(right) + 2, int(bottom) + 2), (0,), -1)
    whole = _is_texture(image)
    if not (whole or photo.is_built()):
        return []
    regions = [np.ones_like(free)] if whole else list(_regions(photo))
    if segmenter and not whole:
        regions = list(_segmented(photo, regions, segmenter))
    walls = []
    for region in regions:
        if (matrix := _plane(photo, region, whole)) is not None:
            for wall in _rectangles(region & free, matrix, 0 if whole else _MARGIN):
                if not whole and photo.is_low(wall.corners.mean(0)):
                    continue
                pixels.fill(free, wall.corners, (0,), smooth=False)
                to_photo = np.diag([*np.divide(pixels.size_of(image), pixels.size_of(free)), 1])
                size = wall.size[0] * photo.scale, wall.size[1] * photo.scale
                walls.append(Wall(to_photo @ wall.matrix @ shift(0, 0, 1 / photo.scale), size))
    if sum(math.prod(wall.size) for wall in walls) < _LEAST_IN_ALL * math.prod(image.shape[:2]):
        return []
    return sorted(walls, key=lambda wall: -math.prod(wall.size))[:_MOST_WALLS]


def _slope(lab: np.ndarray) -> np.ndarray:
    """Levels to a pixel, counted for more in the dark, where edges are fainter."""
    smooth = cv2.GaussianBlur(lab.astype(np.float32), (0, 0), 1.2)
    slope = cv2.magnitude(*(cv2.Sobel(smooth, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))))
    return np.asarray(np.linalg.norm(slope * (1, 2, 2), axis=2) * np.sqrt(150 / (smooth[..., 0] + 22)))


def _regions(photo: _Photo) -> Iterator[np.ndarray]:
    """Masks that no edge crosses: patterned ones, such as brickwork, and then plain ones."""
    energy = cv2.blur(photo.detail, (2 * _PATTERN + 1,) * 2)
    for region in _parts((_slope(photo.plain) < 1.3 * _STEP) & (energy > 2), 15 * _LEAST_AREA):
        # A pattern is the same all over, so what stands out from it is a thing on the wall.
        inside = region > 0
        usual, strong = np.median(energy[inside]), np.percentile(photo.detail[inside], 95)
        odd = (photo.detail > 1.7 * strong + 4) | (abs(np.log((energy + 0.1) / usual)) > 0.5)
        for part in _parts(inside & ~odd, 15 * _LEAST_AREA):
            courses = photo.lines.lengths @ photo.share_within(cv2.erode(part, _disc(4)))
            if courses * 60 > part.sum():
                yield part
    slope = _slope(photo.lab)
    for start, end in photo.lines.ends:  # a faint straight edge goes on beyond what is found of it
        reach = (end - start) * 0.15
        cv2.polylines(slope, [np.array([start - reach, end + reach], np.int32)], False, (255,), 2)
    # A wall that runs into the floor at one threshold may stand apart at a lower one.
    for step in (1.4 * _STEP, 0.8 * _STEP, 0.45 * _STEP):
        yield from _parts(slope < step, _LEAST_AREA)


def _parts(mask: np.ndarray, least_area: float) -> Iterator[np.ndarray]:
    """Its connected parts, largest first, with specks filled and thin leaks cut."""
    _, holes, stats, _ = cv2.connectedComponentsWithStats((~mask).astype(np.uint8))
    filled = mask | (stats[:, cv2.CC_STAT_AREA] < 24).take(holes.astype(int))
    opened = cv2.morphologyEx(filled.astype(np.uint8), cv2.MORPH_OPEN, _disc(4))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(opened, connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    for label in np.argsort(-areas, kind="stable").tolist():
        if label and areas[label] > least_area * mask.size:
            yield (labels == label).astype(np.uint8)


def _disc(radius: int) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)


def _segmented(photo: _Photo, regions: Sequence[np.ndarray], segmenter: Segmenter) -> Iterator[np.ndarray]:
    """Each region cut at the outline of the thing that fills most of it, where no edge shows that."""
    boxes = (cv2.boundingRect(region) for region in regions)
    quads = [polygons([rectangle(x, y, x + width, y + height)])[0] for x, y, width, height in boxes]
    for region, guesses in zip(regions, segmenter(photo.rgb, quads), strict=True):
        inside = region > 0
        thing = max((one > 0 for one in guesses), key=lambda one: (one & inside).sum() / (one | inside).sum())
        yield from _parts(inside & thing, _LEAST_AREA)
        yield from _parts(inside & ~thing, _LEAST_AREA)


def _plane(photo: _Photo, region: np.ndarray, whole: bool) -> np.ndarray | None:
    """The region's homography, if it is a wall. Sky, water, leaves and blur lack a wall's straight lines."""
    rows, columns = np.nonzero(region)
    middle, side = np.array([columns.mean(), rows.mean()]), math.sqrt(len(rows))
    found = photo.lines.wall(photo.share_within(cv2.dilate(region, _disc(8))), middle)
    matrix, level, upright = found or (shift(*middle), 0, 0)
    if whole:
        if level + upright > 8 * side and min(level, upright) > side:
            return matrix
        return shift(*middle) if photo.detail.mean() < _ROUGHEST else None
    lightness, _, yellowness = cv2.mean(photo.lab, region)[:3]
    open_above, open_below = (region[edge].sum() > 0.5 * side for edge in (0, -1))
    sky = open_above and (yellowness < 122 or lightness > max(150, np.percentile(photo.lab[..., 0], 80)))
    floor = (open_below or rows.min() > 0.45 * len(region)) and upright < 0.8 * side
    ceiling = open_above and upright < 0.8 * side
    framed = min(level, upright) > 0.2 * side and level + upright > 1.3 * side
    return matrix if framed and 20 < lightness < 250 and not (sky or floor or ceiling) else None


def _rectangles(region: np.ndarray, matrix: np.ndarray, margin: int) -> Iterator[Wall]:
    """The largest rectangles that lie in a region when it is seen from straight ahead."""
    region = cv2.erode(region, _disc(margin), borderValue=(0,))
    if not region.any():
        return
    flat = Mapping((0, 0), np.linalg.inv(matrix)).points(cv2.findNonZero(region).astype(float)).reshape(-1, 2)
    low, high = flat.min(0).clip(-_SIDE), flat.max(0).clip(None, _SIDE)
    cells: Size = tuple(((high - low) // _CELL + 1).clip(1).astype(int).tolist())
    matrix = matrix @ shift(*low)
    ahead = Mapping(pixels.size_of(region), np.linalg.inv(matrix)).pixels(
        region * np.uint8(255), (0, 0, _CELL * cells[0], _CELL * cells[1]), cv2.BORDER_CONSTANT
    )
    free = cv2.resize(ahead, cells, interpolation=cv2.INTER_AREA) > 250
    for _ in range(_MOST_RECTANGLES):
        window = largest_rectangle(free, (_LEAST_SIZE[0] // _CELL, _LEAST_SIZE[1] // _CELL))
        if window is None:
            return
        left, top, right, bottom = window
        free[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1] = False
        yield Wall(
            matrix @ shift(_CELL * left, _CELL * top), (_CELL * (right - left), _CELL * (bottom - top))
        )
