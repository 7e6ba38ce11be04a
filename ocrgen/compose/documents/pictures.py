"""A document's pictures: the user's file, or a photograph, a micrograph or a diagram that is made up."""

import functools
import itertools
import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from ocrgen.compose.documents.context import Rect
from ocrgen.compose.documents.themes import Theme
from ocrgen.compose.templates.shapes import arc, box, rounded
from ocrgen.core import pixels
from ocrgen.core.pictures import read_picture
from ocrgen.core.seeds import Rng
from ocrgen.materials.procedural import VIEWS
from ocrgen.materials.scenery import Scenery
from ocrgen.scene.model import Figure, Picture

MADE_UP = ("", "photo", "micrograph", "diagram")
_GRAINY = ("marble", "granite", "cork", "asphalt", "stone", "concrete")


@functools.lru_cache(16)
def own_picture(path: str) -> np.ndarray:
    return read_picture(Path(path), 1600)


def picture(
    source: str, seed: float, rect: Rect, theme: Theme, scenery: Scenery, pen: float
) -> list[Figure | Picture]:
    """What fills the rectangle. `pen` is the width of a diagram's lines."""
    rng, (left, top, right, bottom) = Rng(seed), rect
    size = max(1, round(right - left)), max(1, round(bottom - top))
    if source not in MADE_UP:
        return [Picture(pixels.resized(own_picture(source), size), left, top, size)]
    source = source or rng.pick(MADE_UP[1:])
    if source == "diagram":
        return list(rng.pick((_geometry, _flow_chart, _network, _squares))(rect, theme, pen, rng))
    image = (
        scenery.own_picture("", rng)
        if source == "photo"
        else scenery.material("texture", rng.pick(_GRAINY), rng)
    )
    if image is None:
        image = scenery.material("view", rng.pick([name for name in VIEWS if name != "sky"]), rng)
    scale = rng.uniform(0.75 if source == "photo" else 0.3, 1) * min(
        image.shape[1] / size[0], image.shape[0] / size[1]
    )
    image = pixels.tile(
        image, rng.random(), rng.random(), (math.ceil(size[0] * scale), math.ceil(size[1] * scale))
    )
    if theme.grey or source == "micrograph":
        grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
        image = cv2.cvtColor(cv2.normalize(grey, grey, 10, 235, cv2.NORM_MINMAX), cv2.COLOR_GRAY2RGB)
    return [Picture(image, left, top, size)]


def _geometry(rect: Rect, theme: Theme, pen: float, rng: Rng) -> Iterator[Figure]:
    """A polygon with some of its diagonals, and often the circle round it."""
    centre, radius = np.add(rect[:2], rect[2:]) / 2, min(rect[2] - rect[0], rect[3] - rect[1]) / 2 - pen
    count = rng.integer(3, 6)
    turns = np.array([(at + rng.around(0.25)) / count for at in range(count)]) * math.tau + rng.random()
    corners = centre + radius * np.column_stack([np.cos(turns), np.sin(turns)])
    yield Figure(corners[:3], theme.colour("tint"))
    yield Figure(corners, theme.ink, pen)
    for corner in corners[2 : rng.integer(2, count)]:
        yield Figure(np.array([corners[0], centre if count == 3 else corner]), theme.ink, pen, closed=False)
    if rng.happens(0.6):
        yield Figure(centre + radius * arc(0, 1, 60), theme.ink, pen)


def _flow_chart(rect: Rect, theme: Theme, pen: float, rng: Rng) -> Iterator[Figure]:
    """Layers of boxes, each joined to the layer before."""
    left, top, right, bottom = rect
    layers = rng.integer(3, 5)
    step, before = (right - left) / (layers - 0.4), list[tuple[float, float]]()
    for layer in range(layers):
        count, x = rng.integer(1, 3), left + layer * step
        fill = pixels.mix(theme.ground, theme.accent, rng.uniform(0.05, 0.4))
        middles = [top + (at + 0.5) * (bottom - top) / count for at in range(count)]
        half = (bottom - top) / count * rng.uniform(0.2, 0.42)
        for y in middles:
            for start in before:
                yield Figure(np.array([start, (x, y)]), theme.ink, pen, closed=False)
            outline = rounded(x, y - half, x + 0.6 * step, y + half, 4 * pen)
            yield from (Figure(outline, fill), Figure(outline, theme.ink, pen))
        before = [(x + 0.6 * step, y) for y in middles]


def _network(rect: Rect, theme: Theme, pen: float, rng: Rng) -> Iterator[Figure]:
    left, top, right, bottom = rect
    radius = min(right - left, bottom - top) / 16
    layers = [
        [(x, top + (at + 0.5) * (bottom - top) / count) for at in range(count)]
        for x in np.linspace(left + radius, right - radius, rng.integer(3, 5)).tolist()
        for count in [rng.integer(2, 5)]
    ]
    for first, second in itertools.pairwise(layers):
        yield from (
            Figure(np.array(ends), theme.colour("muted"), pen, False)
            for ends in itertools.product(first, second)
        )
    for point in itertools.chain(*layers):
        disc = point + radius * arc(0, 1, 20)
        yield from (Figure(disc, pixels.mix(theme.ground, theme.accent, 0.3)), Figure(disc, theme.ink, pen))


def _squares(rect: Rect, theme: Theme, pen: float, rng: Rng) -> Iterator[Figure]:
    """A grid with some squares shaded."""
    left, top, right, bottom = rect
    xs, ys = (
        np.linspace(left, right - pen, rng.integer(5, 9)),
        np.linspace(top, bottom - pen, rng.integer(3, 6)),
    )
    for (x0, x1), (y0, y1) in itertools.product(itertools.pairwise(xs), itertools.pairwise(ys)):
        if rng.happens(0.45):
            yield Figure(box(x0, y0, x1, y1), pixels.mix(theme.ground, theme.accent, 0.3))
    yield from (Figure(box(x, top, x + pen, bottom), theme.ink) for x in xs)
    yield from (Figure(box(left, y, right, y + pen), theme.ink) for y in ys)
