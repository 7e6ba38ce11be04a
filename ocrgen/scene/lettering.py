"""The finishes that letters have in the world: outlines, shadows, depth, gradients and textures."""

import math
from collections.abc import Callable

from ocrgen.core.pixels import Colour, luminance, mix
from ocrgen.core.seeds import Chance
from ocrgen.scene.model import Paint, Shadow
from ocrgen.scene.scenery import Scenery, varied

_BLACK, _WHITE = (14, 14, 16), (250, 250, 248)
_FILL_TEXTURES = ("wood", "metal", "concrete", "marble", "granite", "cloth")

Finish = Callable[[Paint, Colour, Chance, Scenery], Paint]


def _opposite(colour: Colour, chance: Chance) -> Colour:
    return varied(_BLACK if luminance(colour) > 120 else _WHITE, chance, 30)


def _offset(chance: Chance, near: float, far: float) -> tuple[float, float]:
    """Light comes from above, so shadows mostly fall down."""
    angle, length = chance.uniform(-0.3, math.pi + 0.3), chance.uniform(near, far)
    return length * math.cos(angle), length * math.sin(angle)


def _outline(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    return paint._replace(outline=chance.uniform(0.02, 0.07), outline_colour=_opposite(paint.colour, chance))


def _hollow(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    inside = mix(ground, _opposite(paint.colour, chance), chance.random())
    return paint._replace(colour=inside, outline=chance.uniform(0.03, 0.06), outline_colour=paint.colour)


def _shadow(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    blur = chance.uniform(0, 0.05)
    opacity = chance.uniform(0.5, 0.9) if luminance(paint.colour) > 90 else chance.uniform(0.2, 0.45)
    return paint._replace(shadow=Shadow(*_offset(chance, 0.03, 0.09), blur, opacity, _BLACK))


def _extrusion(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    light = luminance(paint.colour) > 90
    side = mix(paint.colour, _BLACK, chance.uniform(0.45, 0.85)) if light else mix(paint.colour, ground, 0.5)
    return paint._replace(shadow=Shadow(*_offset(chance, 0.04, 0.12), 0, 1, side, solid=True))


def _glow(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    return paint._replace(
        shadow=Shadow(0, 0, chance.uniform(0.04, 0.1), chance.uniform(0.6, 1), paint.colour)
    )


def _gradient(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    return paint._replace(gradient=varied(mix(paint.colour, ground, chance.uniform(0.1, 0.35)), chance, 30))


def _texture(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    texture = scenery.material("texture", chance.pick(_FILL_TEXTURES), chance)
    return paint._replace(texture=texture, spot=(chance.random(), chance.random()))


def _rough(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    return paint._replace(roughness=chance.uniform(0.4, 0.75), spot=(chance.random(), chance.random()))


def _painted(paint: Paint, ground: Colour, chance: Chance, scenery: Scenery) -> Paint:
    """By a sign writer's hand."""
    return paint._replace(tremor=chance.uniform(0.03, 0.07), spot=(chance.random(), chance.random()))


FINISHES: dict[str, Finish] = {
    "plain": lambda paint, *_: paint,
    "outline": _outline,
    "hollow": _hollow,
    "shadow": _shadow,
    "extrusion": _extrusion,
    "glow": _glow,
    "gradient": _gradient,
    "texture": _texture,
    "rough": _rough,
    "painted": _painted,
}
