"""How much of each word lies under an object, another surface or other text, or outside the frame."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Mapping, Size, Window, bounds, for_both_axes, window_round
from ocrgen.degrade.base import Frame
from ocrgen.labels.geometry import Geometry, WordShapes
from ocrgen.render.compositor import outline_of
from ocrgen.render.painter import paint_surface
from ocrgen.scene.model import Block, Scene

_ROWS, _COLUMNS = 12, 48
_INSET = 0.04  # of a word's height: a polygon's rim is not ink
_TOUCHED, _COVERED = 0.2, 0.8  # of a word's height, hidden at one place along it
_OPAQUE = 128  # a cut-out hides what is behind it above this opacity
_OVERLAP = 0.2  # ems by which two blocks may overlap, since their boxes are larger than their ink
_FINE_PRINT = 0.5  # text that is smaller than this share of a word spoils it no more than a pattern does


class Cover(NamedTuple):
    """For each word, the share of its length at which a part of its height is hidden, or nearly all of it."""

    touched: np.ndarray
    covered: np.ndarray


def cover_in_frame(frame: Frame, words: WordShapes) -> Cover | None:
    """What the frame's edges and the objects in it hide. None if that is nothing."""
    inside = _inside(words.polygons, frame.size)
    if frame.hidden is None and np.count_nonzero(inside) == inside.size:
        return None
    suspects = ~inside.all((1, 2)) | reaching(words, frame.hidden_in)
    hidden = np.zeros_like(frame.ink) if frame.hidden is None else frame.hidden
    return _cover(hidden, words, np.flatnonzero(suspects), outside=255)


def cover_by_edges(words: WordShapes, size: Size) -> Cover:
    """What lies outside a frame of `size`."""
    return _cover(np.zeros(size[::-1], np.uint8), words, np.flatnonzero(~in_frame(words, size)), outside=255)


def in_frame(words: WordShapes, size: Size) -> np.ndarray:
    """A flag for each word: whether all of it lies in a frame of `size`."""
    return np.asarray(_inside(words.polygons, size).all((1, 2)))


def reaching(words: WordShapes, windows: Sequence[Window]) -> np.ndarray:
    """A flag for each word: whether its box reaches into any of the windows."""
    if not windows:
        return np.zeros(len(words.polygons), bool)
    return np.asarray(_meet(np.array(windows), _boxes(words.polygons)).any(0))


def cover_in_scene(scene: Scene, mappings: Sequence[Mapping], geometry: Geometry, size: Size) -> Cover | None:
    """What surfaces hide of the text behind them, and what text is printed over. None if that is nothing."""
    if not geometry.blocks or (len(geometry.blocks) * len(scene.surfaces) < 2 and not scene.crowded):
        return None
    covers = [
        *_under_surfaces(scene, mappings, geometry, size),
        *_overprinted(scene, mappings, geometry, size),
    ]
    if any(blurred := [block.blurred for block in geometry.blocks]):
        covers.append(Cover(*np.array([blurred, blurred], float)[:, geometry.block_of_word]))
    return Cover(*np.max(covers, 0)) if covers else None


def _under_surfaces(
    scene: Scene, mappings: Sequence[Mapping], geometry: Geometry, size: Size
) -> Iterator[Cover]:
    """One map says which surface is in front at each pixel, so many surfaces cost little more than one."""
    first = min(geometry.depths) + 1
    solid = [
        (depth, surface, mappings[depth])
        for depth, surface in enumerate(scene.surfaces[first:], first)
        if surface.colour is not None or surface.picture is not None
    ]
    if not solid:
        return
    depths, boxes = np.array(geometry.depths)[geometry.block_of_word], _boxes(geometry.words.polygons)
    edges = [mapping.points(outline_of(surface, bool(mapping.bends))) for _, surface, mapping in solid]
    near = _meet(np.array([bounds(edge.ravel().tolist()) for edge in edges]), boxes)
    near &= np.array([depth for depth, _, _ in solid])[:, None] > depths
    if not near.any():
        return
    front = np.zeros(size[::-1], np.uint16)
    for at in np.flatnonzero(near.any(1)).tolist():
        depth, surface, mapping = solid[at]
        if surface.colour is not None or surface.picture is None:
            pixels.fill(front, edges[at], (depth,), smooth=False)
        elif window := window_round(boxes[near[at]], 1, size):
            left, top, right, bottom = window
            opacity = mapping.pixels(cv2.extractChannel(surface.picture, 3), window, cv2.BORDER_CONSTANT)
            front[top:bottom, left:right][opacity > _OPAQUE] = depth
    yield _cover(front, geometry.words, np.flatnonzero(near.any(0)), above=depths)


def _overprinted(
    scene: Scene, mappings: Sequence[Mapping], geometry: Geometry, size: Size
) -> Iterator[Cover]:
    blocks, depths = geometry.blocks, np.array(geometry.depths)
    ems = np.array([block.text.size for block in blocks])
    flat = np.array([block.bounds() for block in blocks])
    flat += _OVERLAP / 2 * ems[:, None] * (1, 1, -1, -1)
    meets = _meet(flat, flat) & (depths[:, None] == depths)
    if depths[0] != depths[-1]:  # ink with no ground of its own may lie over another surface's
        clear = np.array([scene.surfaces[depth].colour is None for depth in geometry.depths])
        seen = _boxes(geometry.polygons[2])
        through = _meet(seen, seen) & clear & (depths[:, None] < depths)
        meets |= through | through.T
    np.fill_diagonal(meets, False)
    meets &= [block.shapes is None or bool(block.shapes) for block in blocks]  # the others draw nothing
    for other in np.flatnonzero(meets.any(0)).tolist():
        spoilt = meets[:, other] & (ems[other] >= _FINE_PRINT * ems)
        ink = _ink_of(blocks[other], scene, geometry.depths[other], mappings, size)
        cover = _cover(ink, geometry.words, np.flatnonzero(spoilt[geometry.block_of_word]))
        yield cover._replace(covered=np.zeros_like(cover.covered))  # a word may still show through ink


def _ink_of(block: Block, scene: Scene, depth: int, mappings: Sequence[Mapping], size: Size) -> np.ndarray:
    """255 where one block's letters land in the frame."""
    alone = dataclasses.replace(scene.surfaces[depth], blocks=[block], figures=(), ground=None)
    ink = cv2.extractChannel(paint_surface(alone, "blank"), 3)
    return cv2.threshold(mappings[depth].pixels(ink, (0, 0, *size)), 160, 255, cv2.THRESH_BINARY_INV)[1]


def _inside(points: np.ndarray, size: Size) -> np.ndarray:
    return (points >= -1) & (points <= (size[0] + 1, size[1] + 1))


def _boxes(polygons: np.ndarray) -> np.ndarray:
    corners = np.ascontiguousarray(polygons.swapaxes(0, 1))  # NumPy is slow to reduce a short inner axis
    return np.hstack([corners.min(0), corners.max(0)])


def _meet(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Whether each of some boxes overlaps each of some others."""
    (a, b, c, d), (e, f, g, h) = first.T[..., None], second.T
    return (a < g) & (e < c) & (b < h) & (f < d)


def _cover(
    mask: np.ndarray, words: WordShapes, which: np.ndarray, outside: int = 0, above: np.ndarray | None = None
) -> Cover:
    """How much of the words numbered in `which` lies where the mask is `above` their levels, or above 0."""
    touched, covered = np.zeros((2, len(words.polygons)))
    if len(which):
        corners = np.subtract(words.polygons[which], 0.5, dtype=np.float32)
        points = _grid(corners, words.vertical[which] > 0)
        hidden = cv2.remap(mask, points, None, cv2.INTER_NEAREST, borderValue=(outside,))
        heights = (hidden > (0 if above is None else above[which, None])).reshape(-1, _COLUMNS, _ROWS).mean(2)
        touched[which], covered[which] = (heights > _TOUCHED).mean(1), (heights > _COVERED).mean(1)
    return Cover(touched, covered)


def _grid(corners: np.ndarray, vertical: np.ndarray) -> np.ndarray:
    """For each word, points in columns along its reading direction: (words, columns × rows, 2)."""
    half, rows = corners.shape[1] // 2, corners.reshape(len(corners), 1, -1)
    points = rows @ _weights(half, False)
    if np.count_nonzero(vertical):
        points[vertical] = rows[vertical] @ _weights(half, True)
    return points.reshape(len(corners), -1, 2)


@functools.cache
def _weights(half: int, vertical: bool) -> np.ndarray:
    along = np.linspace(_INSET / 3, 1 - _INSET / 3, _COLUMNS).repeat(_ROWS)
    across = np.tile(np.linspace(_INSET, 1 - _INSET, _ROWS), _COLUMNS)
    x, y = (across, along) if vertical else (along, across)
    segment = np.clip(np.floor(x * (half - 1)), 0, half - 2).astype(int)
    share, rows = x * (half - 1) - segment, np.arange(len(x))
    weights = np.zeros((len(x), 2 * half), np.float32)
    for point, weight in ((segment, 1 - share), (segment + 1, share)):
        weights[rows, point] = weight * (1 - y)
        weights[rows, 2 * half - 1 - point] = weight * y
    return for_both_axes(weights.T.copy())
