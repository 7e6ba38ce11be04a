"""The parts of a layout that are not text: rules, pictograms, barcodes, and a box's decoration."""

import math
from collections.abc import Iterator

import numpy as np

from ocrgen.compose.templates.binding import Element
from ocrgen.compose.templates.boxes import Box, TooBig, drawing
from ocrgen.compose.templates.schema import ANY_PICTURE
from ocrgen.compose.templates.shapes import SHAPES, box, rounded
from ocrgen.core import pixels
from ocrgen.core.errors import Rejected
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.materials.procedural import VIEWS
from ocrgen.materials.scenery import Scenery
from ocrgen.scene.model import Figure, Picture

_DASHES = {"dashed": (0.6, 0.7), "dotted": (0.36, 0.3)}  # the period in ems, and the share of it that is ink
_QUIET_MODULES = 9
_RULING = (120, 150, 200)


def bar(left: float, top: float, right: float, bottom: float, colour: Colour) -> Figure:
    return Figure(box(left, top, right, bottom), colour)


def stroke_width(element: Element, em: float) -> float:
    return max(1.0, element.box.get("stroke", 0.06) * em)


def rule(element: Element, em: float, width: float) -> Box:
    """A line in the middle of half an em. Its baseline lets it serve as a leader in a row."""
    colour, thick = element.look.colour, stroke_width(element, em)
    y, height = 0.25 * em, 0.5 * em + thick
    figures: list[Figure | Picture] = []
    if element.value in _DASHES:
        period, share = _DASHES[element.value]
        stencil = (np.arange(max(1, int(width))) / (period * em) % 1 < share).astype(np.uint8)[None] * 255
        size = stencil.shape[1], round(max(thick, 0.1 * em * (element.value == "dotted")))
        return Box(width, height, [(0, y, Picture(stencil, 0, 0, size, colour))], y + thick)
    if element.value != "none":
        rows = (y - 1.2 * thick, y + 1.2 * thick) if element.value == "double" else (y,)
        figures = [bar(0, row, width, row + thick, colour) for row in rows]
    return drawing(width, height, figures, y + thick)


def pictogram(element: Element, em: float, width: float) -> Box:
    """A square as wide as its box. Its baseline centres it on lower-case letters."""
    figures = [Figure(polygon * width, element.look.colour) for polygon in SHAPES[element.value]]
    return drawing(width, width, figures, width / 2 + 0.3 * em)


def barcode(element: Element, em: float, width: float) -> Box:
    import zxingcpp

    symbology = element.box.get("symbology", "EAN13")
    try:
        code = zxingcpp.create_barcode(element.value, getattr(zxingcpp.BarcodeFormat, symbology))
    except (ValueError, RuntimeError) as error:
        raise Rejected("barcode", f"{element.path} cannot be written as {symbology}: {error}") from None
    modules = 255 - np.array(zxingcpp.write_barcode_to_image(code, scale=1, add_quiet_zones=False))
    linear = symbology in ("EAN13", "Code128")
    quiet = _QUIET_MODULES if linear else 2
    pitch = int(width / (modules.shape[1] + 2 * quiet))  # whole pixels keep the bars' widths true
    if pitch < 1:
        raise TooBig
    length = pitch * modules.shape[1]
    height = max(2, round(element.box.get("height", 2.5) * em)) if linear else pitch * modules.shape[0]
    stencil = (modules[:1] if linear else modules).repeat(pitch, 1).repeat(1 if linear else pitch, 0)
    margin = 0 if linear else quiet * pitch
    dark, light = sorted((element.look.colour, element.look.ground), key=pixels.luminance)
    left = (width - length) / 2
    field = bar(left - quiet * pitch, 0, left + length + quiet * pitch, height + 2 * margin, light)
    return Box(
        width,
        height + 2 * margin,
        [(0, 0, field), (left, margin, Picture(stencil, 0, 0, (length, height), dark))],
    )


def decoration(
    element: Element, em: float, width: float, height: float, scenery: Scenery
) -> Iterator[Figure | Picture]:
    """What lies behind the content of a box of `width` by `height` pixels: its fill, ruling and border."""
    style = element.box
    radius, thick = style.get("radius", 0) * em, stroke_width(element, em)
    if "fill" in style:
        yield Figure(rounded(0, 0, width, height, radius), style["fill"])
    if "fill" in style and style.get("bulge") and min(width, height) >= 1:
        shade = 1 + style["bulge"] * (np.sin(np.linspace(0, 2.9, 32) ** 0.8 * 1.3) ** 0.7 - 0.85)
        strip = np.minimum(shade[:, None] * np.add(style["fill"], 12), 255).astype(np.uint8)
        yield Picture(strip[None] if height > width else strip[:, None], 0, 0, (round(width), round(height)))
    if "picture" in style and width >= 1 and height >= 1:
        rng = Rng(element.seed)
        name = style["picture"]
        view = scenery.own_picture("", rng) if name == ANY_PICTURE else None
        if view is None:
            view = scenery.material("view", rng.pick(list(VIEWS)) if name == ANY_PICTURE else name, rng)
        scale = rng.uniform(0.7, 1) * min(view.shape[1] / width, view.shape[0] / height)
        crop = pixels.tile(
            view, rng.random(), rng.random(), (math.ceil(width * scale), math.ceil(height * scale))
        )
        yield Picture(crop, 0, 0, (round(width), round(height)))
    if style.get("ruling") == "guilloche":
        yield from _guilloche(element, width, height)
    elif style.get("ruling", "none") != "none":
        yield from _ruling(element, em, width, height)
    if "border" in style:
        yield from _border(width, height, thick, radius, style["border"])
        cells = style.get("comb", 1)
        for x in (width * cell / cells for cell in range(1, cells)):
            yield bar(x - thick / 2, 0, x + thick / 2, height, style["border"])
    if "underline" in style:
        yield bar(0, height - thick, width, height, style["underline"])


def _border(width: float, height: float, thick: float, radius: float, colour: Colour) -> list[Figure]:
    if radius >= 1:
        return [
            Figure(
                rounded(thick / 2, thick / 2, width - thick / 2, height - thick / 2, radius), colour, thick
            )
        ]
    sides = (
        (0, 0, width, thick),
        (0, height - thick, width, height),
        (0, 0, thick, height),
        (width - thick, 0, width, height),
    )
    return [Figure(box(*side), colour) for side in sides]


def _guilloche(element: Element, width: float, height: float) -> Iterator[Figure]:
    """Two ribbons of fine waves, as on security print."""
    rng, colour = Rng(element.seed), pixels.mix(element.look.ground, element.look.colour, 0.16)
    x = np.linspace(0, 1, 40)
    for middle in (rng.uniform(0.2, 0.4), rng.uniform(0.6, 0.8)):
        spine = middle + 0.1 * np.sin(x * rng.uniform(3, 7) + rng.uniform(0, math.tau))
        turns = rng.uniform(6, 12)
        for phase in np.linspace(0, math.tau, 9)[:-1]:
            y = spine + 0.13 * np.sin(x * turns + phase)
            yield Figure(np.column_stack([x * width, y.clip(0, 1) * height]), colour, 1, closed=False)


def _ruling(element: Element, em: float, width: float, height: float) -> Iterator[Figure]:
    colour = pixels.mix(element.look.ground, _RULING, 0.55)
    pitch = element.look.leading * em
    first = element.box.get("pad", 0) * em + pitch / 2 + 0.32 * em  # just under the first baseline
    squares = element.box["ruling"] == "squares"
    step = max(4, pitch / 2 if squares else pitch)
    yield from (bar(0, y, width, y + 1, colour) for y in np.arange(first % step, height, step).tolist())
    yield from (bar(x, 0, x + 1, height, colour) for x in np.arange(step / 2, width * squares, step).tolist())
