"""Framing a scene, and laying its painted surfaces onto its backdrop."""

import dataclasses
import math
from collections.abc import Sequence

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import (
    CURVE_POINTS,
    Bend,
    Mapping,
    Size,
    Window,
    around,
    bounds,
    polygons,
    rectangle,
    shift,
    window_round,
)
from ocrgen.render.painter import Mode, paint_surface
from ocrgen.scene.model import Backdrop, Block, Scene, Surface

_SHADOW_CELL = 4  # shadows are soft, so they are drawn this many times smaller
_UNIT_GAIN = 100  # so a light can be 2.55 times as bright
_SIDES = np.linspace(
    [(0, 0), (1, 0), (1, 1), (0, 1)], [(1, 0), (1, 1), (0, 1), (0, 0)], 9, axis=1
)  # of a square


def frame_scene(
    scene: Scene, view: np.ndarray, bends: Sequence[Bend]
) -> tuple[np.ndarray, Size, list[Mapping]]:
    """The camera that shows the focus through `view`, the frame's size, and each surface's mapping."""
    mappings = [Mapping(s.size, view @ s.placement, bends if s.text_size else ()) for s in scene.surfaces]
    framed = mappings[0] if scene.backdrop is None else Mapping((0, 0), view)
    points = framed.points(polygons([scene.focus], CURVE_POINTS if framed.bends else 2))[0].tolist()
    xs, ys = zip(*points, strict=True)
    left, top, right, bottom = scene.margins
    x, y = math.floor(min(xs) - left), math.floor(min(ys) - top)
    size = max(math.ceil(max(xs) + right) - x, 2), max(math.ceil(max(ys) + bottom) - y, 2)
    origin = shift(-x, -y)
    return origin @ view, size, [mapping.then(origin) for mapping in mappings]


def points_per_edge(scene: Scene, mappings: Sequence[Mapping]) -> int:
    """How many points the long edges of the scene's polygons need."""
    curved = any(block.curve for surface in scene.surfaces for block in surface.blocks)
    return CURVE_POINTS if curved or any(mapping.bends for mapping in mappings) else 2


def neighbours_out_of_frame(surface: Surface, mapping: Mapping, size: Size) -> list[Block]:
    def in_frame(probes: np.ndarray) -> bool:
        return any(0 < x < size[0] and 0 < y < size[1] for x, y in mapping.points(probes).tolist())

    return [neighbour.block for neighbour in surface.neighbours if not in_frame(neighbour.probes)]


def paint_backdrop(backdrop: Backdrop, camera: np.ndarray, size: Size, hidden: Window | None) -> np.ndarray:
    """A canvas of the frame's size with the backdrop as the camera sees it, except where it is `hidden`."""
    image, (x, y) = backdrop.image, backdrop.spot
    if image.shape[:2] == (1, 1):
        return pixels.flat(size, (*image[0, 0].tolist(), 255))
    placement = np.eye(3) if backdrop.placement is None else backdrop.placement
    unseen = np.linalg.inv(camera)
    if backdrop.kind == "tile":
        placement = shift(-x * image.shape[1], -y * image.shape[0], backdrop.scale)
    elif backdrop.kind == "view":
        seen = Mapping(size, unseen).points(polygons([rectangle(0, 0, *size)]))[0]
        corner, extent = seen.min(0), np.ptp(seen, axis=0)
        scale = backdrop.scale * (extent / pixels.size_of(image)).max()
        left, top = corner - (scale * np.array(pixels.size_of(image)) - extent) * backdrop.spot
        placement = shift(left, top, scale)
    canvas, windows = np.empty((size[1], size[0], 4), np.uint8), around((0, 0, *size), hidden)
    to_image = Mapping(size, np.linalg.inv(placement) @ unseen)
    reaches = to_image.points(polygons([rectangle(*window) for window in windows]))
    for window, reach in zip(windows, reaches, strict=True):
        left, top, right, bottom = window
        part, x, y, border = _part(backdrop, reach)
        mapping = Mapping(pixels.size_of(part), camera @ placement @ shift(x, y))
        mapping.pixels(cv2.cvtColor(part, cv2.COLOR_RGB2RGBA), window, border, canvas[top:bottom, left:right])
    return canvas


def _part(backdrop: Backdrop, reach: np.ndarray) -> tuple[np.ndarray, int, int, int]:
    """The part round some points, its corner, and how it goes on. Warping is slow beyond a picture's edge."""
    image, size = backdrop.image, pixels.size_of(backdrop.image)
    if backdrop.kind != "tile":
        left, top, right, bottom = window_round(reach, 2, size) or (0, 0, *size)
        return image[top:bottom, left:right], left, top, cv2.BORDER_REFLECT
    left, top, right, bottom = map(math.floor, bounds(reach.ravel().tolist()))
    extent = min(right - left + 5, 2 * size[0]), min(bottom - top + 5, 2 * size[1])
    return pixels.repeated(image, left - 2, top - 2, extent), left - 2, top - 2, cv2.BORDER_WRAP


def covered_by(surface: Surface, mapping: Mapping) -> Window | None:
    """An upright window that the surface hides wholly, so that nothing need be drawn behind it."""
    if surface.colour is None or surface.picture is not None or surface.light is not None:
        return None
    width, height = surface.size
    x, y = (4, 4) if surface.outline is None else (0.16 * width, 0.16 * height)
    sides = _SIDES * (width - 2 * x, height - 2 * y) + (x, y)
    if surface.outline is not None:
        contour = surface.outline.astype(np.float32)
        if any(
            cv2.pointPolygonTest(contour, point, False) < 0 for point in sides[:, ::2].reshape(-1, 2).tolist()
        ):
            return None
    edges = mapping.points(sides)
    middles = edges[:, 4]
    (left, top), (right, bottom) = middles.argmin(0).tolist(), middles.argmax(0).tolist()
    if len({left, top, right, bottom}) < 4:
        return None
    low, high = edges.min(1).astype(int).tolist(), edges.max(1).astype(int).tolist()
    return high[left][0] + 3, high[top][1] + 3, low[right][0] - 2, low[bottom][1] - 2


def lay_picture(frame: np.ndarray, picture: np.ndarray, surface: Surface, mapping: Mapping) -> None:
    """Warp a surface's finished picture into the frame. A cut-out covers the ink behind it too."""
    window = window_round(mapping.points(outline_of(surface, False)), 1, pixels.size_of(frame))
    if window is None:
        return
    left, top, right, bottom = window
    area, picture = frame[top:bottom, left:right], _lit(picture, surface.light)
    if surface.colour is not None:
        mapping.pixels(picture, window, cv2.BORDER_TRANSPARENT, area)
        return
    warped = mapping.pixels(picture, window, cv2.BORDER_CONSTANT)
    cv2.multiply(area, cv2.merge([cv2.bitwise_not(cv2.extractChannel(warped, 3))] * 4), area, 1 / 255)
    cv2.add(area, warped, area)


def _lit(canvas: np.ndarray, light: np.ndarray | None) -> np.ndarray:
    if light is None:
        return canvas
    gains = np.full((*light.shape[:2], 4), _UNIT_GAIN, np.uint8)
    gains[..., :3] = np.minimum(light * _UNIT_GAIN, 255)
    spread = cv2.resize(gains, pixels.size_of(canvas))
    return cv2.multiply(canvas, spread, spread, 1 / _UNIT_GAIN)


def _narrowed(canvas: np.ndarray, mapping: Mapping, seen: Size | None) -> tuple[np.ndarray, Mapping]:
    """The canvas at the size at which it is seen, since a warp that shrinks it would skip thin strokes."""
    if seen is None:
        return canvas, mapping
    scale = np.diag([*np.divide(mapping.size, seen), 1])
    return cv2.resize(canvas, seen, interpolation=cv2.INTER_AREA), Mapping(seen, mapping.matrix @ scale)


def lay_surface(
    frame: np.ndarray,
    canvas: np.ndarray,
    surface: Surface,
    mapping: Mapping,
    scene: Scene,
    mode: Mode,
    hidden: Window | None,
) -> None:
    """Warp a painted surface into the frame, with its edge and the shadow that it casts beyond `hidden`."""
    edge = mapping.points(outline_of(surface, bool(mapping.bends)))
    window = window_round(edge, 1, pixels.size_of(frame))
    if window is None:
        return
    left, top, right, bottom = window
    area = frame[top:bottom, left:right]
    ink = None if surface.colour else _narrowed(_ink_of(canvas, surface, mode), mapping, surface.seen)[0]
    canvas, mapping = _narrowed(canvas, mapping, surface.seen)
    canvas = _lit(canvas, surface.light)
    if surface.colour is None:
        assert ink is not None
        _lay_ink(area, mapping.pixels(canvas, window), mapping.pixels(ink, window), mode)
        return
    rim = canvas[1, canvas.shape[1] // 2, :3].tolist()
    if scene.backdrop and scene.backdrop.tint:
        cv2.multiply(canvas, pixels.flat(mapping.size, (*scene.backdrop.tint, 255)), canvas, 1 / 255)
    side = (*pixels.mix(surface.colour, (40, 38, 36), 0.5), 255)
    if surface.thickness and surface.casts_shadow:
        _cast_shadow(frame, edge, surface.thickness, scene.light, hidden)
    for depth in range(round(surface.thickness * 0.85), 1, -2):
        pixels.stroke(frame, edge + np.multiply(scene.light, depth - 1), side, 2, closed=True)
    if surface.outline is None:
        mapping.pixels(canvas, window, cv2.BORDER_TRANSPARENT, area)
    else:
        inside = np.zeros(area.shape[:2], np.uint8)
        pixels.fill(inside, edge - (left, top), (1,), smooth=False)
        cv2.copyTo(mapping.pixels(canvas, window, cv2.BORDER_TRANSPARENT, area.copy()), inside, area)
    # A smooth line in the edge's own colour hides the steps that the hard edge leaves.
    pixels.stroke(frame, edge, (*pixels.mix(rim, side[:3], 0.45), 255), 1, True)


def _ink_of(canvas: np.ndarray, surface: Surface, mode: Mode) -> np.ndarray:
    """A clear canvas holds its opacity, but a reader tells the letters' fill from their outline too."""
    if mode == "picture" and any(block.paint.outline for block in surface.blocks):
        fills = [block._replace(paint=block.paint._replace(outline=0)) for block in surface.blocks]
        canvas = paint_surface(dataclasses.replace(surface, blocks=fills), "blank")
    return cv2.extractChannel(canvas, 3)


def _lay_ink(area: np.ndarray, warped: np.ndarray, ink: np.ndarray, mode: Mode) -> None:
    if mode == "picture":
        pixels.darken(area, cv2.extractChannel(warped, 3))
        area[..., :3] = cv2.add(area, warped)[..., :3]
    area[..., 3] = np.minimum(area[..., 3], ink)


def outline_of(surface: Surface, bent: bool) -> np.ndarray:
    """A surface's edge in its own pixels, with enough points to follow a bend if it is `bent`."""
    outline = polygons([rectangle(0, 0, *surface.size)])[0] if surface.outline is None else surface.outline
    if not bent:
        return outline
    ring = np.vstack([outline, outline[:1]])
    corners = np.concatenate([[0], np.hypot(*np.diff(ring, axis=0).T).cumsum()])
    stops = np.union1d(corners, np.arange(0, corners[-1], 12))
    return np.column_stack([np.interp(stops, corners, ring[:, 0]), np.interp(stops, corners, ring[:, 1])])


def _cast_shadow(
    frame: np.ndarray, edge: np.ndarray, height: float, light: tuple[float, float], hidden: Window | None
) -> None:
    cast, softness = edge + np.multiply(light, 1.5 + 1.3 * height), 2.5 + 0.8 * height
    window = window_round(cast, 3 * softness, pixels.size_of(frame))
    if window is None:
        return
    left, top, right, bottom = window
    small = np.full(((bottom - top) // _SHADOW_CELL + 2, (right - left) // _SHADOW_CELL + 2), 255, np.uint8)
    pixels.fill(small, (cast - (left, top)) / _SHADOW_CELL, (135,))
    cv2.GaussianBlur(small, (0, 0), softness / _SHADOW_CELL, small)
    enlarged = Mapping(pixels.size_of(small), shift(left, top, _SHADOW_CELL))
    for strip in around(window, hidden):
        x0, y0, x1, y1 = strip
        pixels.darken(frame[y0:y1, x0:x1], enlarged.pixels(small, strip))
