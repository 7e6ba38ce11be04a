"""Putting signs into a user's photo: on one of its walls or, if it has none, on posts in front of it."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from ocrgen.compose import mounts
from ocrgen.core import pixels
from ocrgen.core.geometry import Mapping, Size, polygons, shift
from ocrgen.core.seeds import Rng
from ocrgen.materials.photos import Photo, best_view
from ocrgen.materials.scenery import Scenery
from ocrgen.materials.walls import Wall
from ocrgen.scene.model import Scene, Surface

_MOST_ZOOM = 2.5  # beyond it, a photo is a blur
_LEAST_EM = 28  # pixels, for a sign's main text
_FILL = 0.65, 0.9  # of a wall's free width or height
FRAMED = 0.35  # the share of square boards


def in_photo(
    scene: Scene, photos: Sequence[Photo], standing: bool, scenery: Scenery, rng: Rng
) -> Scene | None:
    """A scene's signs in the first of the photos that suits them best. None if people fill every photo.

    The signs lie in one plane, within the focus. If they are `standing`, they prefer posts to a wall.
    """
    size = int(scene.focus[4]), int(scene.focus[5])
    walled = [one for one in photos if one.survey.material or _roomy_walls(one, size, scene.text_size)]
    view = best_view(photos) if standing or not walled else None
    if not (view or walled):
        return None
    if not (view or walled[0].survey.material):
        return _on_wall(scene, walled[0], rng.pick(_roomy_walls(walled[0], size, scene.text_size)), rng)
    frame = round(size[0] + sum(scene.margins[::2])), round(size[1] + sum(scene.margins[1::2]))
    backdrop = view.as_view(frame, rng) if view else walled[0].as_wall(frame, scenery.relief(rng), rng)
    light, boxes, props = backdrop.light or scene.light, list(map(_box, scene.surfaces)), []
    if view:
        props = mounts.uprights(boxes, 1.5 * size[1] + scene.margins[3] + 0.5 * size[0], light, scenery, rng)
    for sign, box in zip(scene.surfaces, boxes, strict=True):
        own, board = Rng(rng.random()), sign.thickness >= 3  # a twin's text may be in a screw's way
        framed = mounts.is_square(sign) and (own.happens(FRAMED) if board else bool(view))
        if framed:
            props.append(mounts.frame(box, light, scenery, own))
            sign.thickness = min(3, sign.thickness)
        if board:
            mounts.age(sign, light, not framed, own)
        sign.casts_shadow = False  # the look has shadows of its own
    return dataclasses.replace(scene, surfaces=[*props, *scene.surfaces], backdrop=backdrop, light=light)


def _box(sign: Surface) -> mounts.Box:
    x, y = sign.placement[:2, 2].tolist()
    return x, y, x + sign.size[0], y + sign.size[1]


def _roomy_walls(photo: Photo, size: Size, em: float) -> list[Wall]:
    """The walls on which signs of this size, with text of `em` pixels, could be read."""
    least = min(1, _LEAST_EM / em)
    return [wall for wall in photo.survey.walls if _FILL[0] * _fit(wall, size) * _MOST_ZOOM >= least]


def _fit(wall: Wall, size: Size) -> float:
    return min(wall.size[0] / size[0], wall.size[1] / size[1])


def _on_wall(scene: Scene, photo: Photo, wall: Wall, rng: Rng) -> Scene:
    """The scene's signs, moved onto a wall of the photo and into its perspective."""
    size = int(scene.focus[4]), int(scene.focus[5])
    scale = _fit(wall, size) * rng.uniform(*_FILL)
    zoom = min(1 / scale, max(1.3, min(1, 1.3 * _LEAST_EM / scene.text_size) / scale), _MOST_ZOOM)
    left, top = (
        np.subtract(wall.size, np.multiply(size, scale)) * [rng.uniform(0.25, 0.75) for _ in size]
    ).tolist()
    matrix = shift(0, 0, zoom) @ wall.matrix @ shift(left, top, scale)
    corners, light = Mapping(size, matrix).points(polygons([scene.focus]))[0], photo.picture.light
    backdrop, signs = photo.as_scene(shift(0, 0, zoom), rng), []
    for flat in scene.surfaces:
        signs.append(dataclasses.replace(flat, placement=matrix @ flat.placement).scaled(scale * zoom))
        own = Rng(rng.random())
        if flat.thickness >= 3:
            mounts.age(signs[-1], light, True, own)
    # The frame shows some of what is round the wall, and stays within the photo.
    room = [*corners.min(0), *(np.multiply(pixels.size_of(backdrop.image), zoom) - corners.max(0))]
    wanted = np.multiply(scene.margins, scale * zoom) + 0.3 * np.ptp(corners, axis=0).max()
    a, b, c, d = np.minimum(wanted, 0.8 * np.array(room)).tolist()
    return Scene(signs, backdrop, tuple(corners.ravel().tolist()), (a, b, c, d), signs[0].text_size, light)
