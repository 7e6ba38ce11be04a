"""Giving what was added to a photo the photo's own light, blur and grain."""

from collections.abc import Sequence

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Mapping, Size, shift
from ocrgen.materials.weather import UNIT_GAIN
from ocrgen.render import compositor
from ocrgen.render.painter import Mode
from ocrgen.scene.model import Backdrop, Scene, Surface

_CELL = 4  # light is smooth, so it is worked out this many times smaller
_NOOK = 0.014  # how far the dimness round a board reaches, as a share of the frame's size


def blend_in(
    canvas: np.ndarray, scene: Scene, camera: np.ndarray, mappings: Sequence[Mapping], mode: Mode
) -> None:
    """Change the colours of every surface in the canvas. The photo and the ink's channel stay as they are."""
    backdrop = scene.backdrop
    assert backdrop and backdrop.look
    look, size = backdrop.look, pixels.size_of(canvas)
    edges = [
        (mapping.points(compositor.outline_of(surface, bool(mapping.bends))), surface.thickness)
        for surface, mapping in zip(scene.surfaces, mappings, strict=True)
        if surface.colour is not None
    ]
    added = None if look.relit else _added(canvas, edges, scene.light, mode)
    x, y, width, height = (0, 0, *size) if added is None else cv2.boundingRect(added)
    if not width:
        return
    small = -(-size[0] // _CELL), -(-size[1] // _CELL)
    gain = _over_backdrop(look.light, backdrop, camera, small)
    pixels.darken(gain, _shadows(edges, scene, look.sunny, small))
    # The fourth channel goes through every step, which is quicker, and is put back at the end.
    area = canvas[y : y + height, x : x + width]
    enlarged = Mapping(small, shift(0, 0, _CELL))
    window = x, y, x + width, y + height
    ink = cv2.extractChannel(area, 3)
    grey = cv2.cvtColor(cv2.cvtColor(area, cv2.COLOR_RGBA2GRAY), cv2.COLOR_GRAY2RGBA)
    lit = cv2.addWeighted(area, look.saturation, grey, 1 - look.saturation, 0, grey)
    cv2.multiply(lit, enlarged.pixels(gain, window), lit, 1 / UNIT_GAIN)
    cv2.add(lit, enlarged.pixels(_over_backdrop(look.veil, backdrop, camera, small), window), lit)
    if added is not None:
        inside = added[y : y + height, x : x + width]
        lit = cv2.copyTo(area, cv2.bitwise_not(inside), lit)
    lit = pixels.softened(lit, look.blur)
    noise = cv2.cvtColor(pixels.tile(pixels.grain_field(1), 0, 0, (width, height)), cv2.COLOR_GRAY2RGBA)
    cv2.addWeighted(lit, 1, noise, look.grain / 32, -4 * look.grain, area if added is None else lit)
    if added is not None:
        cv2.copyTo(lit, inside, area)
    area[..., 3] = ink


def take_relief(letters: np.ndarray, surface: Surface, mapping: Mapping, canvas: np.ndarray) -> None:
    """Let the joints and the grain of the wall in `canvas` show in letters that are painted on it."""
    if surface.colour is None and not any(block.paint.shadow for block in surface.blocks):
        wall = Mapping(pixels.size_of(canvas), np.linalg.inv(mapping.matrix)).pixels(
            canvas, (0, 0, *surface.size)
        )
        grey = cv2.cvtColor(wall, cv2.COLOR_RGBA2GRAY)
        pixels.darken(letters, cv2.divide(grey, cv2.blur(grey, (41, 41)), scale=240))


def _added(
    canvas: np.ndarray, edges: Sequence[tuple[np.ndarray, float]], light: tuple[float, float], mode: Mode
) -> np.ndarray:
    """255 on boards and lettering, and 1 on the pixels round them into which they blur."""
    added = np.zeros(canvas.shape[:2], np.uint8)
    if mode == "picture":
        cv2.threshold(cv2.extractChannel(canvas, 3), 127, 255, cv2.THRESH_BINARY_INV, added)
    for edge, thickness in edges:
        for depth in (0, max(0, 0.85 * thickness - 1)):
            pixels.fill(added, edge + np.multiply(light, depth), (255,))
    cv2.threshold(added, 24, 255, cv2.THRESH_BINARY, added)  # a smooth edge spills its colour
    return cv2.max(added, pixels.levels(cv2.dilate(added, np.ones((5, 5), np.uint8)), 1 / 255, 0))


def _over_backdrop(picture: np.ndarray, backdrop: Backdrop, camera: np.ndarray, small: Size) -> np.ndarray:
    """A small picture that is stretched over the backdrop, as the camera sees it."""
    stretched = backdrop._replace(image=picture)
    if backdrop.placement is not None:
        growth = np.divide(pixels.size_of(backdrop.image), pixels.size_of(picture))
        stretched = stretched._replace(placement=backdrop.placement @ np.diag([*growth, 1]))
    return compositor.paint_backdrop(stretched, shift(0, 0, 1 / _CELL) @ camera, small, None)


def _shadows(edges: Sequence[tuple[np.ndarray, float]], scene: Scene, sunny: bool, small: Size) -> np.ndarray:
    """A grey gain. Each board keeps the sun, and some of the sky, from what is close behind it."""
    shade, nooks = np.full((2, small[1], small[0]), 255, np.uint8)
    for edge, thickness in edges:
        if thickness:
            pixels.fill(nooks, edge / _CELL, (195,))
            pixels.fill(
                shade, (edge + np.multiply(scene.light, (2.6 if sunny else 1.6) * thickness)) / _CELL, (130,)
            )
            pixels.fill(shade, edge / _CELL, (190,))
    gain = cv2.multiply(
        pixels.softened(shade, 0.6 if sunny else 1.6),
        pixels.softened(nooks, _NOOK * max(small)),
        scale=1 / 255,
    )
    for edge, thickness in edges:
        if thickness:
            pixels.fill(gain, edge / _CELL, (255,))
    return gain
