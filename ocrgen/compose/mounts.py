"""What holds a sign up, and what else is built round it. None of it carries text."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ocrgen.compose.templates.shapes import arc
from ocrgen.core import pixels
from ocrgen.core.geometry import Size, polygons, rectangle, shift
from ocrgen.core.seeds import Rng
from ocrgen.materials import weather
from ocrgen.materials.scenery import Scenery, place_of
from ocrgen.scene.model import Figure, Picture, Surface

_METALS = ((150, 153, 157), (120, 124, 128), (52, 54, 57), (104, 84, 62))
_TIMBERS = ((138, 128, 114), (112, 88, 66), (70, 54, 44), (150, 124, 92), (52, 54, 52), (96, 92, 84))
_DIRTS = ((84, 74, 56), (96, 88, 76), (72, 76, 54), (104, 76, 50))
_DUSTS = ((150, 146, 136), (136, 142, 150), (140, 126, 104))
Box = tuple[float, float, float, float]  # left, top, right and bottom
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


def is_square(sign: Surface) -> bool:
    """Whether it fills its rectangle, but for rounded corners."""
    return sign.outline is None or cv2.contourArea(sign.outline.astype(np.float32)) > 0.985 * math.prod(
        sign.size
    )


def age(sign: Surface, light: tuple[float, float], screwed: bool, rng: Rng) -> None:
    """Give a board grime, a glint along the edges that face the light, and perhaps screws."""
    assert sign.colour
    dirts = _DIRTS if pixels.luminance(sign.colour) > 110 else _DUSTS  # whichever shows
    dirt = Picture(weather.grime(rng, rng.uniform(0.25, 1)), 0, 0, sign.size, rng.pick(dirts))
    edge = polygons([rectangle(0, 0, *sign.size)])[0] if sign.outline is None else sign.outline
    glint = Figure(
        edge + np.multiply(light, 2), pixels.mix(sign.colour, (255, 255, 255), rng.uniform(0.1, 0.4)), 1
    )
    sign.figures = [*sign.figures, glint, dirt, *(screws(sign, light, rng) if screwed else ())]


def _timber(size: Size, scenery: Scenery, rng: Rng) -> np.ndarray:
    """Wood with its grain along the width: greyed by the weather, stained dark, or painted."""
    wood = pixels.tile(scenery.material("texture", "wood", rng), rng.random(), rng.random(), size)
    grey, colour = cv2.cvtColor(wood, cv2.COLOR_RGB2GRAY), rng.pick(_TIMBERS)
    grey = pixels.levels(grey, 1.5, 150 - 1.5 * cv2.mean(grey)[0])
    cells = 2 + size[0] // 90, 2 + size[1] // 5
    grey = cv2.addWeighted(grey, 1, pixels.clouds(rng.random(), rng.random(), cells, size), 0.4, -51)
    return cv2.multiply(cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB), pixels.flat(size, colour), scale=1 / 150)


def frame(box: Box, light: tuple[float, float], scenery: Scenery, rng: Rng) -> Surface:
    """A wooden board a little larger than a sign, to which the sign is fixed."""
    left, top, right, bottom = box
    rim = max(3, round(math.sqrt((right - left) * (bottom - top)) * rng.uniform(0.025, 0.06)))
    size = round(right - left) + 2 * rim, round(bottom - top) + 2 * rim
    ground = _timber(size, scenery, rng)
    for side, way in (ground[:2], light[1]), (ground[:, :2], light[0]), (ground[:, -2:], -light[0]):
        side[:] = pixels.levels(side, 1 + 0.5 * way, 0)
    return _prop(ground, left - rim, top - rim, 3 + 0.4 * rim)


def _prop(ground: np.ndarray, left: float, top: float, thickness: float = 0) -> Surface:
    red, green, blue, _ = map(round, cv2.mean(ground[::4, ::4]))
    size, placement = pixels.size_of(ground), shift(round(left), round(top))
    return Surface(
        size, (red, green, blue), placement, ground=ground, thickness=thickness, casts_shadow=False
    )


def uprights(
    boxes: Sequence[Box], bottom: float, light: tuple[float, float], scenery: Scenery, rng: Rng
) -> list[Surface]:
    """Square wooden posts or steel tubes under signs. Signs that lie over a post share it, and shade it."""
    wooden, seed, posts = rng.happens(0.55), rng.random(), list[Surface]()
    reach = max(math.sqrt((right - left) * (low - top)) for left, top, right, low in boxes)
    width = max(5, round(reach * rng.uniform(0.075, 0.11) * (1.45 if wooden else 1)))
    places: list[float] = []
    for left, top, right, low in sorted(boxes, key=lambda box: box[1]):
        if any(left < x < right for x in places):
            continue
        stacked = [box for box in boxes if box[0] < (left + right) / 2 < box[2]]
        left, right = max(box[0] for box in stacked), min(box[2] for box in stacked)
        inset = width / (right - left) * rng.uniform(0.6, 2)
        two = inset < 0.25 and right - left > rng.uniform(1.3, 3) * (low - top)
        top -= width * rng.uniform(-0.5, 1.1)
        for x in (left + share * (right - left) for share in ((inset, 1 - inset) if two else (0.5,))):
            places.append(x)
            ground = _upright((width, round(bottom - top)), wooden, light, scenery, Rng(seed))
            gain = np.full((len(ground), 1), 255, np.uint8)
            for under in (box[3] - top for box in boxes if box[0] < x < box[2]):
                gain[max(0, int(under - width)) : int(under + 0.45 * width)] = 110
            pixels.darken(ground, cv2.resize(cv2.blur(gain, (1, width // 3 + 1)), pixels.size_of(ground)))
            posts.append(_prop(ground, x - width / 2, top))
    return posts


def _upright(size: Size, wooden: bool, light: tuple[float, float], scenery: Scenery, rng: Rng) -> np.ndarray:
    across = np.linspace(-1, 1, size[0]) * (1 if light[0] < 0 else -1)  # 1 on the side of the light
    if wooden:
        ground = cv2.transpose(_timber(size[::-1], scenery, rng))
        corner = rng.uniform(-0.75, -0.4)
        gain = np.interp(
            across, [-1, corner - 0.06, corner, corner + 0.12, 0.85, 1], [0.4, 0.5, 1, 0.9, 0.92, 0.7]
        )
    else:
        spangle = scenery.material("texture", "concrete", rng)
        patch = pixels.tile(spangle, rng.random(), rng.random(), size)
        ground = cv2.addWeighted(
            patch, 0.8, pixels.flat(size, rng.pick(_METALS[:3])), 1.2, -0.8 * cv2.mean(patch)[1]
        )
        gain = np.interp(across, [-1, -0.7, -0.1, 0.35, 0.55, 0.8, 1], [0.5, 0.36, 0.62, 1, 0.95, 0.7, 0.55])
    pixels.darken(ground, pixels.to_bytes(gain[None], size))
    return ground
