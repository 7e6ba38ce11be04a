"""Placing objects in their surroundings: on a desk, in a scanner, on a wall or on a post."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.compose import mounts, photo_placement
from ocrgen.core.geometry import rectangle, shift
from ocrgen.core.seeds import Rng
from ocrgen.materials.scenery import Scenery
from ocrgen.scene.model import Backdrop, Scene, Surface


class Stock(NamedTuple):
    """What an object is made of. Its trait says which wear suits it."""

    grain: str  # "" for none
    thickness: tuple[float, float]
    traits: tuple[str, ...]


STOCKS = {
    "paper": Stock("paper", (0.5, 2), ("paper", "printed")),
    "recycled": Stock("recycled", (0.5, 2), ("paper", "printed")),
    "notepaper": Stock("paper", (0.5, 2), ("paper",)),
    "thermal": Stock("thermal", (0.5, 2.5), ("paper", "thermal")),
    "card": Stock("card", (1.5, 3.5), ("card", "printed")),
    "metal": Stock("paint", (3, 8), ("panel",)),
    "brushed": Stock("brushed", (3, 7), ("panel",)),
    "plastic": Stock("plastic", (3, 10), ("panel",)),
    "wood": Stock("wood", (6, 14), ("panel",)),
    "slate": Stock("slate", (6, 12), ("panel",)),
    "fabric": Stock("fabric", (1, 4), ("card",)),
    "stone": Stock("stone", (6, 14), ("panel",)),
    "smooth": Stock("", (0.5, 2), ("paper", "printed")),
    "laminate": Stock("plastic", (2.5, 4.5), ()),
    "screen": Stock("", (6, 10), ()),
}


class Staging(NamedTuple):
    behind: str  # desk, wall, view, or lid for a scanner's
    margin: tuple[float, float]  # on each side, as a share of the objects' size
    traits: tuple[str, ...] = ("photo",)


STAGINGS = {
    "desk": Staging("desk", (-0.01, 0.1), ("photo", "desk")),
    "scanner": Staging("lid", (-0.02, 0.015), ("scan",)),
    "wall": Staging("wall", (0.03, 0.4)),
    "post": Staging("view", (0.06, 0.45), ("photo", "outdoor")),
    "closeup": Staging("wall", (-0.05, 0.01)),
    "shelf": Staging("view", (-0.06, 0.02)),
    "hung": Staging("view", (0.02, 0.25)),
    "flat": Staging("lid", (0, 0), ("scan",)),
    "capture": Staging("lid", (0, 0), ()),
}
MOUNTED = frozenset({"wall", "post", "hung"})  # the stagings that need a place in the user's pictures
_LIDS = ((252, 252, 252), (244, 245, 247), (232, 232, 230), (24, 24, 26))
_CLOSE_UPS = 0.35  # the share of photos of signs that are framed tight, or cut into the sign


def stage(
    objects: Sequence[Surface], *, name: str, setting: str, scenery: Scenery, rng: Rng, sample: int
) -> Scene:
    """A scene of the `objects`, each lower than the one before so that the reading order is plain.

    `name` is one of `STAGINGS`, `setting` is a place such as a café, and `sample` is the sample's index.
    """
    staging = STAGINGS[name]
    width, height = _arrange(objects, rng)
    reach = math.sqrt(width * height)
    low, high = (-0.035, 0.08) if staging.margin[1] > 0.2 and rng.happens(_CLOSE_UPS) else staging.margin
    left, top, right, bottom = (rng.uniform(low, high) * reach for _ in range(4))
    photos = list(scenery.photos(setting, staging.behind, rng, sample)) if name in MOUNTED else []
    if staging.behind == "lid":
        backdrop = Backdrop(np.array([[rng.pick(_LIDS)]], np.uint8))
    else:
        backdrop = scenery.backdrop(setting, staging.behind, rng, sample, name not in MOUNTED)
        # A camera's picture is not much longer than it is wide, and its subject is seldom in the middle.
        sides, ends = max(0, 0.5 * height - width), max(0, 0.48 * width - height)
        share = rng.uniform(0.2, 0.8)
        left, top = left + sides * share, top + ends * share
        right, bottom = right + sides * (1 - share), bottom + ends * (1 - share)
    angle = rng.uniform(0.35, math.pi - 0.35)
    light, margins = backdrop.light or (math.cos(angle), math.sin(angle)), (left, top, right, bottom)
    focus = rectangle(0, 0, width, height)
    bare = Scene(objects, None, focus, margins, objects[0].text_size)
    if placed := photo_placement.in_photo(bare, photos, name == "post", scenery, rng):
        return placed
    props: list[Surface] = []
    if name == "wall" and backdrop.kind == "tile" and rng.happens(0.7):
        props += mounts.trim((width, height), margins, setting, scenery, rng)
    for surface in objects:
        surface.casts_shadow = staging.behind != "view"
        surface.thickness *= staging.behind != "lid"
        if name == "post":
            props += mounts.posts(surface, height + bottom + reach, scenery, rng)
        elif name == "hung":
            props += mounts.hangers(surface, top + reach, scenery, rng)
        elif name == "wall" and surface.thickness >= 3 and rng.happens(0.9):
            surface.figures = [*surface.figures, *mounts.screws(surface, light, rng)]
    return Scene([*props, *objects], backdrop, focus, margins, objects[0].text_size, light)


def _arrange(objects: Sequence[Surface], rng: Rng) -> tuple[int, int]:
    """The first object, with the others in a column under it or beside it. Gives the size of them all."""
    first, *others = objects
    gap = round(first.text_size * rng.uniform(0.6, 1.6))
    beside = rng.happens(0.75 if first.size[0] < 1.8 * first.size[1] else 0.15)
    x, y = (
        (first.size[0] + gap, round(first.size[1] * rng.uniform(0.2, 0.6)))
        if beside
        else (0, first.size[1] + gap)
    )
    corners = [(0, 0)]
    for surface in others:
        slack = gap if beside else first.size[0] - surface.size[0]
        corners.append((x + round(slack * rng.random()), y))
        y += surface.size[1] + gap
    flipped, leftmost = rng.happens(0.5), min(x for x, _ in corners)
    width = max(x + surface.size[0] for (x, _), surface in zip(corners, objects, strict=True)) - leftmost
    for (x, y), surface in zip(corners, objects, strict=True):
        surface.placement = shift(width - (x - leftmost) - surface.size[0] if flipped else x - leftmost, y)
    return width, corners[-1][1] + objects[-1].size[1] if not beside else max(
        first.size[1], y + objects[-1].size[1]
    )
