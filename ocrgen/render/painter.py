"""Painting one surface onto a flat canvas."""

import functools
import math
from collections.abc import Iterable
from typing import Literal

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Size, window_round
from ocrgen.scene.model import Block, Figure, Paint, Picture, Surface, TextShadow
from ocrgen.typeset.glyph_cache import coverage
from ocrgen.typeset.handwriting.pens import Trail

# `picture` marks the letters' fill as ink, which is what a reader must tell from its surroundings.
# `blank` draws no letters, yet marks all of their ink: it gives the clean image and the mask.
Mode = Literal["picture", "blank"]
_INK, _NO_INK = 0, 255
_BLURRED_EMS = 0.3  # a deviation that leaves the shape of a line, and nothing of its letters


def paint_surface(surface: Surface, mode: Mode, neighbours: Iterable[Block] = ()) -> np.ndarray:
    """The canvas before its grain. A clear one has premultiplied colour, and transparency for its ink."""
    if surface.ground is not None:
        canvas = cv2.cvtColor(surface.ground, cv2.COLOR_RGB2RGBA)
    else:
        canvas = pixels.flat(surface.size, (*(surface.colour or (0, 0, 0)), _NO_INK))
    clear = surface.colour is None
    edging = _INK if clear else _NO_INK
    for figure in () if clear and mode == "blank" else surface.figures:
        if isinstance(figure, Picture):
            _paint_picture(canvas, figure, mode, edging)
        else:
            _paint_figure(canvas, figure, edging)
    for block in neighbours if mode == "picture" else ():
        _paint_block(canvas, block, mode, _NO_INK, _NO_INK)
    for block in surface.blocks:
        _paint_block(canvas, block, mode, _INK, edging)
    return pixels.softened(canvas, surface.blur) if surface.blur and mode == "picture" else canvas


def _paint_figure(canvas: np.ndarray, figure: Figure, ink: int) -> None:
    colour = (*figure.colour, ink)
    if figure.stroke:
        pixels.stroke(canvas, figure.points, colour, figure.stroke, figure.closed)
        return
    if len(figure.points) == 4:
        (left, top), (right, y1), (x2, bottom), (x3, y3) = figure.points.tolist()
        if (y1, x2, x3, y3) == (top, right, left, bottom):  # a rule stays crisp and one pixel thick
            x, y = round(left), round(top)
            corner = x + max(1, round(right - left)) - 1, y + max(1, round(bottom - top)) - 1
            cv2.rectangle(canvas, (x, y), corner, colour, -1)
            return
    pixels.fill(canvas, figure.points, colour)


def _paint_picture(canvas: np.ndarray, picture: Picture, mode: Mode, ink: int) -> None:
    x, y = round(picture.x), round(picture.y)
    area = canvas[max(y, 0) : max(y + picture.size[1], 0), max(x, 0) : max(x + picture.size[0], 0)]
    if not area.size:
        return
    method = cv2.INTER_LINEAR if picture.colour is None else cv2.INTER_AREA

    def fitted(image: np.ndarray) -> np.ndarray:
        if pixels.size_of(image) != picture.size:
            image = cv2.resize(image, picture.size, interpolation=method)
        return image[max(-y, 0) :, max(-x, 0) :][: area.shape[0], : area.shape[1]]

    image = fitted(picture.erased if mode == "blank" and picture.erased is not None else picture.image)
    if picture.colour is not None:
        pixels.blend(area, image, (*picture.colour, ink))
        return
    if image.shape[2] == 3:
        image = cv2.cvtColor(image, cv2.COLOR_RGB2RGBA)
        if ink != _NO_INK:
            image[..., 3] = ink
    if picture.opacity is None:
        area[:] = image
    else:
        pixels.blend(area, fitted(picture.opacity), image)


def _letters(block: Block, left: int, top: int, size: Size) -> np.ndarray:
    """The block's coverage, 0 to 255, in a window of pixels."""
    if block.curve:
        x0, y0, x1, y1 = map(int, block._replace(curve=None).bounds())
        straight = _letters(block._replace(curve=None), x0 - 1, y0 - 1, (x1 - x0 + 3, y1 - y0 + 3))
        xs, ys = (
            np.arange(side, dtype=np.float32) + at + 0.5 for side, at in zip(size, (left, top), strict=True)
        )
        sources = (
            block.curve.backward(np.stack(np.meshgrid(xs, ys), -1)) - np.array([x0, y0], np.float32) + 0.5
        )
        return cv2.remap(straight, sources, None, cv2.INTER_LINEAR)
    if block.text.trail:
        return block.text.trail.coverage(left, top, *size)
    if block.shapes is None:
        return coverage(block.text, left, top, *size)
    letters = np.zeros(size[::-1], np.uint8)
    for shape in block.shapes:
        pixels.fill(letters, shape - (left, top), (255,))
    return letters


def _paint_block(canvas: np.ndarray, block: Block, mode: Mode, fill_ink: int, edging_ink: int) -> None:
    if block.shapes is not None and not block.shapes:
        return
    paint, em = block.paint, block.text.size
    if block.blurred:
        paint = Paint(paint.colour)
    reach = 1.0 + block.blurred * _BLURRED_EMS * em
    if shadow := paint.shadow:
        reach += em * (max(abs(shadow.dx), abs(shadow.dy)) + 2 * shadow.blur)
    x0, y0, x1, y1 = block.bounds()
    left, top = max(0, int(x0 - reach)), max(0, int(y0 - reach))
    area = canvas[top : max(0, math.ceil(y1 + reach)), left : max(0, math.ceil(x1 + reach))]
    if not area.size:
        return
    letters = _letters(block, left, top, pixels.size_of(area))
    if paint.tremor:
        letters = _trembling(letters, paint, em)
    whole = cv2.dilate(letters, _disc(paint.outline_pixels(em))) if paint.outline else letters
    if mode == "blank":
        area[..., 3] = np.minimum(area[..., 3], 255 - whole)
        return
    if block.blurred:
        letters = pixels.softened(letters, _BLURRED_EMS * em)
    if mistakes := block.text.mistakes:
        _paint_mistakes(canvas, mistakes, (*paint.colour, edging_ink))
    if shadow:
        pixels.blend(area, _cast(whole, shadow, em), (*shadow.colour, edging_ink))
    if paint.outline:
        if edging_ink != fill_ink and _is_hollow(paint, area):
            edging_ink, fill_ink = fill_ink, edging_ink
        pixels.blend(area, whole, (*paint.outline_colour, edging_ink))
    if paint.roughness:
        letters = _pressed(letters, paint, em)
    plain = paint.gradient is None and paint.texture is None
    pixels.blend(area, letters, (*paint.colour, fill_ink) if plain else _fill(paint, area, fill_ink))


def _paint_mistakes(canvas: np.ndarray, trail: Trail, colour: tuple[int, ...]) -> None:
    points = np.column_stack([trail.points.real, trail.points.imag])
    if window := window_round(points, trail.reach, pixels.size_of(canvas)):
        left, top, right, bottom = window
        area = canvas[top:bottom, left:right]
        pixels.blend(area, trail.coverage(left, top, *pixels.size_of(area)), colour)


def _is_hollow(paint: Paint, area: np.ndarray) -> bool:
    """Whether letters are read by their outline, because their fill is too like the ground."""
    ground, fill, outline = map(pixels.luminance, (cv2.mean(area), paint.colour, paint.outline_colour))
    return abs(fill - ground) < 0.5 * abs(outline - ground)


@functools.cache
def _disc(radius: int) -> np.ndarray:
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(x * x + y * y <= radius * radius + radius * 0.8, np.uint8)


def _cast(ink: np.ndarray, shadow: TextShadow, em: float) -> np.ndarray:
    dx, dy = round(shadow.dx * em), round(shadow.dy * em)
    reach = max(abs(dx), abs(dy))
    if reach:
        kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.uint8)
        tip = reach - dx, reach - dy
        cv2.line(kernel, (reach, reach) if shadow.solid else tip, tip, (1,))
        ink = cv2.dilate(ink, kernel, borderValue=(0,))
    if shadow.blur * em > 0.5:
        ink = cv2.blur(ink, (2 * round(1.5 * shadow.blur * em) + 1,) * 2)
    return ink if shadow.opacity == 1 else cv2.convertScaleAbs(ink, alpha=shadow.opacity)


def _fill(paint: Paint, area: np.ndarray, ink: int) -> np.ndarray:
    size = pixels.size_of(area)
    ends = np.array([[(*paint.colour, ink)], [(*(paint.gradient or paint.colour), ink)]], np.uint8)
    fill = cv2.resize(ends, size)
    if paint.texture is not None:
        patch = cv2.cvtColor(pixels.tile(paint.texture, *paint.spot, size), cv2.COLOR_RGB2RGBA)
        red, green, blue, _ = cv2.mean(patch)
        fill = cv2.addWeighted(fill, 1, patch, 1, -(red + green + blue) / 3)
        fill[..., 3] = ink
    return fill


def _pressed(letters: np.ndarray, paint: Paint, em: float) -> np.ndarray:
    """Ink that thins where the pressure drops, and breaks up on the surface's tooth."""
    size = pixels.size_of(letters)
    pressure = pixels.clouds(*paint.spot, (int(1.5 * size[0] / em), int(1.5 * size[1] / em)), size)
    tooth = pixels.tile(pixels.grain_field(1), *paint.spot, size)
    amount = paint.roughness
    gain = cv2.addWeighted(
        pressure, 1.1 * amount, tooth, 1.3 * amount**2, 255 - 190 * amount - 190 * amount**2
    )
    return cv2.multiply(letters, gain, scale=1 / 255)


def _trembling(letters: np.ndarray, paint: Paint, em: float) -> np.ndarray:
    """Push the strokes about smoothly, so that no two copies of a letter are the same and joins hold."""
    width, height = size = pixels.size_of(letters)
    cells = int(2.5 * width / em), int(2.5 * height / em)
    gain = paint.tremor * em / 80
    x = (pixels.clouds(*paint.spot, cells, size).astype(np.float32) - 128) * gain
    y = (pixels.clouds(*paint.spot[::-1], cells, size).astype(np.float32) - 128) * gain
    x += np.arange(width, dtype=np.float32)
    y += np.arange(height, dtype=np.float32)[:, None]
    return cv2.remap(letters, x, y, cv2.INTER_LINEAR)
