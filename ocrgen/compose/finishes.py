"""The finishes that letters have in the world: outlines, shadows, depth, gradients and textures."""

import math
from collections.abc import Callable

from ocrgen.core.pixels import Colour, luminance, mix
from ocrgen.core.seeds import Rng
from ocrgen.materials.palettes import varied
from ocrgen.materials.scenery import Scenery
from ocrgen.scene.model import Paint, TextShadow

_BLACK, _WHITE = (14, 14, 16), (250, 250, 248)
_FILL_TEXTURES = ("wood", "metal", "concrete", "marble", "granite", "cloth")

Finish = Callable[[Paint, Colour, Rng, Scenery], Paint]


def _opposite(colour: Colour, rng: Rng) -> Colour:
    return varied(_BLACK if luminance(colour) > 120 else _WHITE, rng, 30)


def _offset(rng: Rng, near: float, far: float) -> tuple[float, float]:
    """Light comes from above, so shadows mostly fall down."""
    angle, length = rng.uniform(-0.3, math.pi + 0.3), rng.uniform(near, far)
    return length * math.cos(angle), length * math.sin(angle)


def _outline(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    return paint._replace(outline=rng.uniform(0.02, 0.07), outline_colour=_opposite(paint.colour, rng))


def _hollow(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    inside = mix(ground, _opposite(paint.colour, rng), rng.random())
    return paint._replace(colour=inside, outline=rng.uniform(0.03, 0.06), outline_colour=paint.colour)


def _shadow(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    blur = rng.uniform(0, 0.05)
    opacity = rng.uniform(0.5, 0.9) if luminance(paint.colour) > 90 else rng.uniform(0.2, 0.45)
    return paint._replace(shadow=TextShadow(*_offset(rng, 0.03, 0.09), blur, opacity, _BLACK))


def _extrusion(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    light = luminance(paint.colour) > 90
    side = mix(paint.colour, _BLACK, rng.uniform(0.45, 0.85)) if light else mix(paint.colour, ground, 0.5)
    return paint._replace(shadow=TextShadow(*_offset(rng, 0.04, 0.12), 0, 1, side, solid=True))


def _glow(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    return paint._replace(shadow=TextShadow(0, 0, rng.uniform(0.04, 0.1), rng.uniform(0.6, 1), paint.colour))


def _gradient(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    return paint._replace(gradient=varied(mix(paint.colour, ground, rng.uniform(0.1, 0.35)), rng, 30))


def _texture(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    texture = scenery.material("texture", rng.pick(_FILL_TEXTURES), rng)
    return paint._replace(texture=texture, spot=(rng.random(), rng.random()))


def _rough(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    return paint._replace(roughness=rng.uniform(0.4, 0.75), spot=(rng.random(), rng.random()))


def _painted(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery) -> Paint:
    """By a sign writer's hand."""
    return paint._replace(tremor=rng.uniform(0.03, 0.07), spot=(rng.random(), rng.random()))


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
