"""The `street` kind: a place is built, a camera looks at it, and the planes that show best are lettered."""

import math
from collections.abc import Sequence
from typing import ClassVar

import cv2
import numpy as np

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.streets.building import Builder
from ocrgen.compose.streets.photos import PhotoStreet
from ocrgen.compose.streets.places import LOCALITIES
from ocrgen.compose.streets.plan import StreetPlan
from ocrgen.compose.streets.signs import Sign, SignPlanner
from ocrgen.compose.streets.view import OPAQUE, View
from ocrgen.compose.streets.viewpoint import Viewpoint
from ocrgen.compose.streets.world import World
from ocrgen.core.geometry import Size, shift
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.materials.streets.sprites import SpritePool
from ocrgen.scene.model import Backdrop, Surface

_ASPECTS = (4 / 3, 3 / 2, 16 / 9)
_TRIES, _ENOUGH = 6, 5  # views are tried until one has this many signs
_AIMS = 5
_EYE, _YAW, _PITCH = (1.4, 1.8), (0.05, 1.1), (0, 0.17)  # metres, and radians
_LAND, _NIGHT_SKY = (72, 78, 58), (0.16, 0.18, 0.28)


class StreetComposer:
    """Many texts on planes at many depths, among things that are not text."""

    draws_crops: ClassVar[bool] = False
    mounts_signs = True

    def __init__(self, kind: str, resources: Resources) -> None:
        self._resources, self._settings = resources, resources.recipe.streets
        self._places = Weighted(self._settings.places)
        self._sign_planner = SignPlanner(resources)
        self._sprites = SpritePool(resources.cache, resources.scenery)

    def prepare(self, langs: Sequence[str]) -> None:
        """Nothing depends on the language. The sprites are painted with the other materials."""

    def plan(self, spec: SampleSpec, rng: Rng) -> StreetPlan:
        settings, size = self._settings, self._size(rng)
        locality, count = LOCALITIES[self._places.draw(rng)], round(rng.uniform(*settings.signs))
        in_photo = PhotoStreet(self._sign_planner, self._resources.scenery, spec, size, rng)
        if plan := in_photo.plan(locality.setting, count):
            return plan
        close = rng.happens(settings.close_ups)
        for _ in range(_TRIES):
            world = World(self._viewpoint(size, rng), rng, rng.happens(settings.night))
            Builder(world, locality).build(all_round=close)
            view = View(world.viewpoint, world.panels, rng.uniform(*settings.blur_pixels))
            if close:  # as a photographer does, it aims at the signs
                view = max((view.zoomed(rng) for _ in range(_AIMS)), key=lambda one: one.interest)
            chosen = view.chosen(count, rng)
            if sum(chosen.values()) >= min(_ENOUGH - 2 * close, count):
                break
        layers: list[Surface | Sign] = [
            self._sign_planner.plan(view.plane(at), spec, rng)
            if lettered
            else view.picture(at, self._sprites)
            for at, lettered in chosen.items()
        ]
        if locality.views:
            layers.insert(0, self._sky(view.viewpoint, rng.pick(locality.views), world))
        return StreetPlan(
            spec=spec,
            layers=layers,
            backdrop=Backdrop((np.array([[_LAND]]) * world.light(None)[0]).astype(np.uint8)),
            size=size,
            setting=locality.setting,
            traits=frozenset({"street", "outdoor"} if locality.views else {"street"}),
            light=(0.6 * math.cos(world.sun), 0.8),
        )

    def _size(self, rng: Rng) -> Size:
        aspect = 3 / 4 if rng.happens(self._settings.portrait) else rng.pick(_ASPECTS)
        width = math.sqrt(1e6 * rng.uniform(*self._settings.megapixels) * aspect)
        return 8 * round(width / 8), 8 * round(width / aspect / 8)

    def _viewpoint(self, size: Size, rng: Rng) -> Viewpoint:
        focal = size[0] / 2 / math.tan(math.radians(rng.uniform(*self._settings.degrees)) / 2)
        yaw, roll = rng.sign() * rng.uniform(*_YAW), math.radians(rng.gauss(0, self._settings.roll_degrees))
        return Viewpoint(size, rng.uniform(*_EYE), focal, yaw, rng.uniform(*_PITCH), roll)

    def _sky(self, viewpoint: Viewpoint, name: str, world: World) -> Surface:
        """The upper part of a painted view, down to a little below the horizon."""
        image, (width, height) = self._resources.scenery.material("view", name, world.rng), viewpoint.size
        foot = 0.53 * height + viewpoint.focal * math.tan(viewpoint.pitch) + width * abs(viewpoint.roll) / 2
        picture = cv2.cvtColor(image[: int(0.7 * len(image))], cv2.COLOR_RGB2RGBA)
        rows, columns = picture.shape[:2]
        scale = 1.02 * max(width / columns, foot / rows)
        placement = shift((width - scale * columns) / 2, foot - scale * rows, scale)
        light = np.array([[_NIGHT_SKY]]) if world.night else None
        return Surface((columns, rows), OPAQUE, placement, picture=picture, light=light)
