"""Putting signs into a user's photo: on one of its walls or, if it has none, on posts in front of it."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from ocrgen.compose import mounts
from ocrgen.core import pixels
from ocrgen.core.geometry import Mapping, Size, polygons, shift
from ocrgen.core.seeds import Rng
from ocrgen.materials.photos import Photo
from ocrgen.materials.scenery import Scenery
from ocrgen.materials.walls import Wall
from ocrgen.scene.model import Backdrop, Scene, Surface

_MOST_ZOOM = 2.5  # beyond it, a photo is a blur
_LEAST_EM = 24  # pixels, for a sign's main text
_LEAST_DETAIL = 0.5
_FILL = 0.65, 0.9  # of a wall's free width or height


def in_photo(
    scene: Scene, photos: Sequence[Photo], standing: bool, scenery: Scenery, rng: Rng
) -> Scene | None:
    """A scene's signs in the first of the photos that suits them best. None if people fill every photo.

    The signs lie in one plane, within the focus. If they are `standing`, they prefer posts to a wall.
    """
    size = int(scene.focus[4]), int(scene.focus[5])
    walled = [one for one in photos if one.survey.material or _roomy_walls(one, size, scene.text_size)]
    views = [one for one in photos if one.survey.clear and not one.survey.material]
    # A close-up has nothing of a sign's scale in it, so it comes last.
    views.sort(key=lambda one: one.survey.detail < _LEAST_DETAIL)
    if views and (standing or not walled):
        backdrop = views[0].as_view(rng)
        ground = 1.5 * size[1] + scene.margins[3] + 0.5 * size[0]
        surfaces = on_posts(scene.surfaces, backdrop, ground, scenery, rng)
    elif not walled:
        return None
    elif walled[0].survey.material:
        backdrop = walled[0].as_wall(rng)
        surfaces = fixed_to_wall(scene.surfaces, backdrop, scenery, rng)
    else:
        return _on_wall(
            scene, walled[0], rng.pick(_roomy_walls(walled[0], size, scene.text_size)), scenery, rng
        )
    return dataclasses.replace(
        scene, surfaces=surfaces, backdrop=backdrop, light=backdrop.light or scene.light
    )


def _roomy_walls(photo: Photo, size: Size, em: float) -> list[Wall]:
    """The walls on which signs of this size, with text of `em` pixels, could be read."""
    least = min(1, _LEAST_EM / em)
    return [wall for wall in photo.survey.walls if _FILL[0] * _fit(wall, size) * _MOST_ZOOM >= least]


def _fit(wall: Wall, size: Size) -> float:
    return min(wall.size[0] / size[0], wall.size[1] / size[1])


def _on_wall(scene: Scene, photo: Photo, wall: Wall, scenery: Scenery, rng: Rng) -> Scene:
    """The scene's signs, which lie in one plane, moved onto a wall of the photo and into its perspective."""
    size = int(scene.focus[4]), int(scene.focus[5])
    scale = _fit(wall, size) * rng.uniform(*_FILL)
    zoom = min(_MOST_ZOOM, 1 / scale)
    left, top = (
        (room - scale * side) * rng.uniform(0.25, 0.75) for room, side in zip(wall.size, size, strict=True)
    )
    matrix = shift(0, 0, zoom) @ wall.matrix @ shift(left, top, scale)
    corners = Mapping(size, matrix).points(polygons([scene.focus]))[0]
    whole = pixels.size_of(photo.picture.image)
    backdrop = photo.as_scene((0, 0, *whole), zoom, rng)
    signs = fixed_to_wall(scene.surfaces, backdrop, scenery, rng, framed=False)
    for surface in signs:
        surface.placement = matrix @ surface.placement
        surface.thickness *= scale * zoom
        if scale * zoom < 0.8:
            surface.seen = (
                round(surface.size[0] * scale * zoom) + 1,
                round(surface.size[1] * scale * zoom) + 1,
            )
    # The frame shows some of what is round the wall, and stays within the photo.
    room = [*corners.min(0), *(np.multiply(whole, zoom) - corners.max(0))]
    wanted = np.add(scene.margins, 0.25 * np.ptp(corners, axis=0).max())
    a, b, c, d = np.minimum(wanted, 0.8 * np.array(room)).tolist()
    return Scene(
        signs,
        backdrop,
        tuple(corners.ravel().tolist()),
        (a, b, c, d),
        scene.text_size * scale * zoom,
        photo.picture.light,
    )


def fixed_to_wall(
    signs: Sequence[Surface], backdrop: Backdrop, scenery: Scenery, rng: Rng, framed: bool = True
) -> list[Surface]:
    """The signs as they look after some years on a wall, and any frames round them."""
    assert backdrop.light
    surfaces = []
    for sign in signs:
        own = Rng(rng.random())  # a twin's text may be in a screw's way
        if sign.colour is not None and sign.thickness >= 3:
            sign.figures = [*sign.figures, *mounts.wear(sign, backdrop.light, own)]
            if framed and mounts.is_square(sign) and own.happens(0.4):
                surfaces.append(mounts.frame(sign, backdrop.light, scenery, own))
            else:
                sign.figures += mounts.screws(sign, backdrop.light, own)
        surfaces.append(sign)
    return surfaces


def on_posts(
    signs: Sequence[Surface], backdrop: Backdrop, ground: float, scenery: Scenery, rng: Rng
) -> list[Surface]:
    """The signs, and posts that hold them up from `ground`, which is below the frame."""
    assert backdrop.light
    posts = mounts.uprights(signs, ground, backdrop.light, scenery, rng)
    for sign in signs:
        sign.thickness = max(3, sign.thickness)
    surfaces = fixed_to_wall(signs, backdrop, scenery, rng)
    for surface in surfaces:
        surface.casts_shadow = False
    return [*posts, *surfaces]
