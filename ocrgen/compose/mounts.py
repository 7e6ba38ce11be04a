"""What holds a sign up, and what else is built round it. None of it carries text."""

import math

import cv2
import numpy as np

from ocrgen.compose.templates.shapes import arc
from ocrgen.core import pixels
from ocrgen.core.geometry import Size, shift
from ocrgen.core.seeds import Rng
from ocrgen.materials.scenery import Scenery, place_of
from ocrgen.scene.model import Figure, Surface

_METALS = ((150, 153, 157), (120, 124, 128), (52, 54, 57), (104, 84, 62))
_CIRCLE = arc(0, 1, 13)[:-1]
_COARSE = 1.5  # pixels of the scene to a pixel of a trim


def _tube(x: float, y: float, size: Size, scenery: Scenery, rng: Rng) -> Surface:
    roundness = 0.45 + 0.75 * np.sin(np.linspace(0.25, 2.9, size[0])) ** 2
    colour = rng.pick(_METALS)
    ground = np.minimum(roundness[None, :, None] * colour, 255).astype(np.uint8).repeat(size[1], 0)
    grain = scenery.grain("paint", size, rng)
    return Surface(size, colour, shift(round(x - size[0] / 2), round(y)), ground=ground, grain=grain)


def posts(sign: Surface, bottom: float, scenery: Scenery, rng: Rng) -> list[Surface]:
    """One under a small sign, and two under a wide one."""
    (x, y), (width, height) = sign.placement[:2, 2].tolist(), sign.size
    size = max(6, round(0.075 * math.sqrt(width * height))), round(bottom - y - height / 2)
    shares, seed = (0.2, 0.8) if width > 2 * height and rng.happens(0.6) else (0.5,), rng.random()
    return [_tube(x + share * width, y + height / 2, size, scenery, Rng(seed)) for share in shares]


def hangers(sign: Surface, reach: float, scenery: Scenery, rng: Rng) -> list[Surface]:
    (x, y), (width, height), seed = sign.placement[:2, 2].tolist(), sign.size, rng.random()
    size = max(4, round(0.012 * width)), round(reach + y + height / 2)
    return [_tube(x + share * width, -reach, size, scenery, Rng(seed)) for share in (0.22, 0.78)]


def screws(sign: Surface, light: tuple[float, float], rng: Rng) -> list[Figure]:
    """A head in each corner, unless the sign's shape or its text is in the way of one."""
    (width, height), metal = sign.size, pixels.mix(rng.pick(_METALS), (200, 200, 200), 0.4)
    radius = max(2.5, min(width, height) * rng.uniform(0.012, 0.02))
    inset = radius * rng.uniform(2.4, 3.4)
    centres = [(x, y) for x in (inset, width - inset) for y in (inset, height - inset)]
    boxes = [block.bounds() for block in sign.blocks]
    for x, y in centres:
        on_text = any(
            x0 - radius < x < x1 + radius and y0 - radius < y < y1 + radius for x0, y0, x1, y1 in boxes
        )
        if on_text or (
            sign.outline is not None
            and cv2.pointPolygonTest(sign.outline.astype(np.float32), (x, y), True) < radius
        ):
            return []
    layers = ((0.3, 1.1, (34, 32, 30)), (0, 1, metal), (-0.3, 0.4, pixels.mix(metal, (255, 255, 255), 0.6)))
    return [
        Figure(np.add(centre, np.multiply(light, offset * radius)) + _CIRCLE * size * radius, colour)
        for centre in centres
        for offset, size, colour in layers
    ]


def trim(size: Size, margins: tuple[float, ...], setting: str, scenery: Scenery, rng: Rng) -> list[Surface]:
    """A plinth, a lintel, a pier or a pipe in the widest margin, so that a wall is part of a building."""
    side, (width, height) = margins.index(max(margins)), size
    reach = math.sqrt(width * height)
    if margins[side] < 0.12 * reach:
        return []
    gap, depth, length = (
        margins[side] * rng.uniform(0.3, 0.7),
        margins[side] + 0.35 * reach,
        0.5 * reach + margins[side],
    )
    if side % 2 == 0 and rng.happens(0.35):
        pipe_size = round(min(gap, 0.1 * reach)), round(height + 2 * length)
        pipe = _tube(width + gap if side else -gap, -length, pipe_size, scenery, rng)
        pipe.thickness = 10
        return [pipe]
    x, y = (
        (-gap - depth, -length),
        (-length, -gap - depth),
        (width + gap, -length),
        (-length, height + gap),
    )[side]
    extent = (width + 2 * length, depth) if side % 2 else (depth, height + 2 * length)
    own = math.ceil(extent[0] / _COARSE), math.ceil(extent[1] / _COARSE)
    texture = scenery.material("texture", rng.pick(place_of(setting).wall), rng)
    ground = pixels.levels(pixels.tile(texture, rng.random(), rng.random(), own), rng.uniform(0.55, 1), 0)
    return [Surface(own, (120, 118, 114), shift(x, y, _COARSE), ground=ground, thickness=rng.uniform(8, 20))]
