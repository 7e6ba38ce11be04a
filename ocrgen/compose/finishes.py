"""The finishes that letters have in the world: outlines, shadows, depth, gradients and textures."""

import math
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from ocrgen.core.pixels import Colour, luminance, mix
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import Range, Settings, span
from ocrgen.materials.palettes import varied
from ocrgen.materials.scenery import Scenery
from ocrgen.scene.model import Paint, TextShadow

_BLACK, _WHITE = (14, 14, 16), (250, 250, 248)
_FILL_TEXTURES = ("wood", "metal", "concrete", "marble", "granite", "cloth")


class FinishSettings(Settings):
    """The sizes and opacities of finishes."""

    outline_ems: Annotated[Range, *span(0, 0.3)] = Field(
        (0.02, 0.07), description="The width of an `outline`."
    )
    hollow_ems: Annotated[Range, *span(0.01, 0.3)] = Field(
        (0.03, 0.06), description="The width of a `hollow` letter's line."
    )
    shadow_blur_ems: Annotated[Range, *span(0, 0.3)] = Field((0, 0.05), description="A shadow's blur.")
    shadow_opacity: Annotated[Range, *span(0, 1)] = Field(
        (0.5, 0.9), description="A shadow's opacity behind light letters."
    )
    dark_shadow_opacity: Annotated[Range, *span(0, 1)] = Field(
        (0.2, 0.45), description="A shadow's opacity behind dark letters."
    )
    shadow_offset_ems: Annotated[Range, *span(0, 0.3)] = Field(
        (0.03, 0.09), description="How far a shadow falls."
    )
    extrusion_ems: Annotated[Range, *span(0, 0.3)] = Field(
        (0.04, 0.12), description="The depth of an `extrusion`."
    )
    extrusion_shade: Annotated[Range, *span(0, 1)] = Field(
        (0.45, 0.85), description="The share of black in the sides of light letters."
    )
    relief_ems: Annotated[Range, *span(0, 0.3)] = Field(
        (0.04, 0.08), description="From the lit side of a stroke in `relief` to its shaded side."
    )
    glow_ems: Annotated[Range, *span(0, 0.3)] = Field((0.04, 0.1), description="A glow's blur.")
    glow_opacity: Annotated[Range, *span(0, 1)] = Field((0.6, 1), description="A glow's opacity.")
    gradient_fade: Annotated[Range, *span(0, 1)] = Field(
        (0.1, 0.35), description="The share of the ground's colour at a gradient's end."
    )
    roughness: Annotated[Range, *span(0, 1)] = Field((0.4, 0.75), description="How worn `rough` letters are.")
    tremor_ems: Annotated[Range, *span(0, 0.2)] = Field(
        (0.03, 0.07), description="How far `painted` strokes wander."
    )


DEFAULT_FINISH = FinishSettings()
# From a plain paint and the ground's colour to the finished paint.
Finish = Callable[[Paint, Colour, Rng, Scenery, FinishSettings], Paint]


def _opposite(colour: Colour, rng: Rng) -> Colour:
    return varied(_BLACK if luminance(colour) > 120 else _WHITE, rng, 30)


def _offset(rng: Rng, near: float, far: float) -> tuple[float, float]:
    """Light comes from above, so shadows mostly fall down."""
    angle, length = rng.uniform(-0.3, math.pi + 0.3), rng.uniform(near, far)
    return length * math.cos(angle), length * math.sin(angle)


def _outline(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    return paint._replace(
        outline=rng.uniform(*settings.outline_ems), outline_colour=_opposite(paint.colour, rng)
    )


def _edged(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    """As subtitles are, to be read on any picture."""
    return paint._replace(outline=settings.outline_ems[1], outline_colour=_opposite(paint.colour, rng))


def _hollow(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    inside = mix(ground, _opposite(paint.colour, rng), rng.random())
    return paint._replace(
        colour=inside, outline=rng.uniform(*settings.hollow_ems), outline_colour=paint.colour
    )


def _shadow(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    blur = rng.uniform(*settings.shadow_blur_ems)
    opacity = (
        rng.uniform(*settings.shadow_opacity)
        if luminance(paint.colour) > 90
        else rng.uniform(*settings.dark_shadow_opacity)
    )
    return paint._replace(
        shadow=TextShadow(*_offset(rng, *settings.shadow_offset_ems), blur, opacity, _BLACK)
    )


def _extrusion(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    light = luminance(paint.colour) > 90
    side = (
        mix(paint.colour, _BLACK, rng.uniform(*settings.extrusion_shade))
        if light
        else mix(paint.colour, ground, 0.5)
    )
    return paint._replace(shadow=TextShadow(*_offset(rng, *settings.extrusion_ems), 0, 1, side, solid=True))


def _glow(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    return paint._replace(
        shadow=TextShadow(
            0, 0, rng.uniform(*settings.glow_ems), rng.uniform(*settings.glow_opacity), paint.colour
        )
    )


def _relief(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    """Stamped or embossed: each stroke has a lit side and a shaded one."""
    red, green, blue = (min(max(2 * a - b, 0), 255) for a, b in zip(ground, paint.colour, strict=True))
    dx, dy = _offset(rng, *settings.relief_ems)
    return paint._replace(shadow=TextShadow(dx, rng.pick((dy, -dy)), 0.015, 1, (red, green, blue)))


def _gradient(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    return paint._replace(
        gradient=varied(mix(paint.colour, ground, rng.uniform(*settings.gradient_fade)), rng, 30)
    )


def _texture(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    texture = scenery.material("texture", rng.pick(_FILL_TEXTURES), rng)
    return paint._replace(texture=texture, spot=(rng.random(), rng.random()))


def _rough(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    return paint._replace(roughness=rng.uniform(*settings.roughness), spot=(rng.random(), rng.random()))


def _painted(paint: Paint, ground: Colour, rng: Rng, scenery: Scenery, settings: FinishSettings) -> Paint:
    """By a sign writer's hand."""
    return paint._replace(tremor=rng.uniform(*settings.tremor_ems), spot=(rng.random(), rng.random()))


FINISHES: dict[str, Finish] = {
    "plain": lambda paint, *_: paint,
    "outline": _outline,
    "edged": _edged,
    "hollow": _hollow,
    "shadow": _shadow,
    "extrusion": _extrusion,
    "glow": _glow,
    "relief": _relief,
    "gradient": _gradient,
    "texture": _texture,
    "rough": _rough,
    "painted": _painted,
}
