"""Putting objects where they are found: on a desk, in a scanner, on a wall or on a post."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.core.geometry import rectangle, shift
from ocrgen.core.seeds import Chance
from ocrgen.scene.model import Backdrop, Scene, Surface
from ocrgen.scene.scenery import Scenery


class Stock(NamedTuple):
    """What an object is made of. Its trait says which wear suits it."""

    grain: str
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
    "closeup": Staging("wall", (-0.05, 0.06)),
    "shelf": Staging("view", (-0.06, 0.02)),
    "afloat": Staging("view", (0.02, 0.25)),
}
_LIDS = ((252, 252, 252), (244, 245, 247), (232, 232, 230), (24, 24, 26))
_POSTS = ((150, 153, 157), (120, 124, 128), (52, 54, 57), (104, 84, 62))


def stage(objects: Sequence[Surface], name: str, setting: str, scenery: Scenery, chance: Chance) -> Scene:
    """Place the objects, each lower than the one before so that the reading order is plain."""
    staging = STAGINGS[name]
    width, height = _arrange(objects, chance)
    reach = math.sqrt(width * height)
    left, top, right, bottom = (chance.uniform(*staging.margin) * reach for _ in range(4))
    if staging.behind == "lid":
        backdrop = Backdrop(np.array([[chance.pick(_LIDS)]], np.uint8))
        for surface in objects:
            surface.thickness = 0
    else:
        backdrop = scenery.backdrop(setting, staging.behind, chance)
        # A camera's picture is not much longer than it is wide, whatever its subject is.
        sides, ends = max(0, 0.45 * height - width) / 2, max(0, 0.4 * width - height) / 2
        left, top, right, bottom = left + sides, top + ends, right + sides, bottom + ends
    posts = (
        [_post(surface, height + 2 * reach, scenery, chance) for surface in objects] if name == "post" else []
    )
    for surface in objects if staging.behind == "view" else ():
        surface.casts_shadow = False
    angle = chance.uniform(0.35, math.pi - 0.35)
    light = backdrop.light or (math.cos(angle), math.sin(angle))
    margins = left, top, right, bottom
    return Scene(
        [*posts, *objects], backdrop, rectangle(0, 0, width, height), margins, objects[0].text_size, light
    )


def _arrange(objects: Sequence[Surface], chance: Chance) -> tuple[int, int]:
    """The first object, with the others in a column under it or beside it. Gives the size of them all."""
    first, *others = objects
    gap = round(first.text_size * chance.uniform(0.6, 1.6))
    beside = chance.happens(0.75 if first.size[0] < 1.8 * first.size[1] else 0.15)
    x, y = (
        (first.size[0] + gap, round(first.size[1] * chance.uniform(0.2, 0.6)))
        if beside
        else (0, first.size[1] + gap)
    )
    corners = [(0, 0)]
    for surface in others:
        slack = gap if beside else first.size[0] - surface.size[0]
        corners.append((x + round(slack * chance.random()), y))
        y += surface.size[1] + gap
    flipped, leftmost = chance.happens(0.5), min(x for x, _ in corners)
    width = max(x + surface.size[0] for (x, _), surface in zip(corners, objects, strict=True)) - leftmost
    for (x, y), surface in zip(corners, objects, strict=True):
        surface.placement = shift(width - (x - leftmost) - surface.size[0] if flipped else x - leftmost, y)
    return width, corners[-1][1] + objects[-1].size[1] if not beside else max(
        first.size[1], y + objects[-1].size[1]
    )


def _post(sign: Surface, bottom: float, scenery: Scenery, chance: Chance) -> Surface:
    x, y = sign.placement[:2, 2].tolist()
    size = max(6, round(0.075 * math.sqrt(sign.size[0] * sign.size[1]))), round(bottom - y)
    roundness = 0.45 + 0.75 * np.sin(np.linspace(0.25, 2.9, size[0])) ** 2
    colour = chance.pick(_POSTS)
    ground = np.minimum(roundness[None, :, None] * colour, 255).astype(np.uint8).repeat(size[1], 0)
    placement = shift(round(x + (sign.size[0] - size[0]) / 2), y + 4)
    return Surface(size, colour, placement, ground=ground, grain=scenery.grain("paint", size, chance))
