"""The signs of a street in the user's photo: on its walls, on a wall of its material, or on posts."""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.compose import mounts
from ocrgen.compose.base import SampleSpec
from ocrgen.compose.photo_placement import FRAMED
from ocrgen.compose.streets.plan import StreetPlan, locales_of
from ocrgen.compose.streets.signs import Plane, Sign, SignPlanner
from ocrgen.compose.streets.viewpoint import Viewpoint
from ocrgen.compose.templates.texts import Locales
from ocrgen.core import pixels
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Mapping, Size, polygons, rectangle, shift, window_round
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.materials.fixtures import add_fixtures
from ocrgen.materials.photos import Photo, best_view
from ocrgen.materials.scenery import Scenery
from ocrgen.scene.model import Backdrop, Block, Surface, TextShadow

_LEAST_WALL = 30, 80  # pixels of the frame that a readable word needs
_LEAST_WALLED = 0.015  # of the frame; with less, a photo counts as having no walls
_STEEPEST = 0.85  # radians between the line of sight and a wall's normal
_SHADOW = (10, 10, 14)


@dataclass(frozen=True, eq=False)
class _Mounted(Sign):
    """A sign that was laid out early, since its posts and its neighbours depend on its size."""

    flat: Surface
    light: tuple[float, float]
    seed: float
    screwed: bool = True
    shadowed: bool = False  # it casts a shadow on the photo itself

    def laid_out(self, locales: Locales, like: Size | None = None) -> Surface:
        return super().laid_out(locales, like) if like else self.flat

    def placed(self, flat: Surface) -> Surface:
        surface, rng = super().placed(flat), Rng(self.seed)
        if surface.colour is None:
            raised, amount = rng.happens(0.5), rng.uniform(0.4, 1)
            surface.blocks = [self._lettered(block, raised, amount) for block in surface.blocks]
            return surface
        surface.casts_shadow = self.shadowed
        surface.thickness = surface.thickness * rng.uniform(0.4, 1.2)
        if not self.screwed:
            surface.thickness = min(2, surface.thickness)
        mounts.age(surface, self.light, self.screwed, rng)
        return surface

    def _lettered(self, block: Block, raised: bool, amount: float) -> Block:
        """Cut letters stand off the wall and cast a shadow. Painted ones have none, and wear away."""
        x, y = (0.07 * amount * way for way in self.light)
        shadow = TextShadow(x, y, 0.015, 0.7, _SHADOW) if raised else None
        paint = block.paint._replace(shadow=shadow, roughness=0.12 if raised else 0.42 * amount)
        return block._replace(paint=paint._replace(spot=(self.seed, amount)))


class _Slot(NamedTuple):
    """A sign, and its place in a plane whose unit is about a pixel."""

    sign: Sign
    flat: Surface
    box: mounts.Box


class PhotoStreet:
    """Plans one picture."""

    def __init__(self, writer: SignPlanner, scenery: Scenery, spec: SampleSpec, size: Size, rng: Rng) -> None:
        self._writer, self._scenery, self._spec, self._size, self._rng = writer, scenery, spec, size, rng
        self._left = 0  # signs that may still be added

    def plan(self, setting: str, most_signs: int) -> StreetPlan | None:
        """None if this sample is to use no photo, or if people fill those that it may choose from."""
        photos = list(self._scenery.photos(setting, "view", self._rng, self._spec.index))
        self._left, view = most_signs, best_view(photos)
        for photo in photos:
            if photo.survey.material:
                return self._street(*self._on_material(photo, view), setting)
            if found := self._on_walls(photo):
                return self._street(*found, setting)
            if photo is view:
                return self._street(*self._on_posts(photo), setting)
        return None

    def _street(self, backdrop: Backdrop, layers: Sequence[Surface | Sign], setting: str) -> StreetPlan:
        assert backdrop.light
        return StreetPlan(
            spec=self._spec,
            layers=layers,
            backdrop=backdrop,
            size=self._size,
            setting=setting,
            light=backdrop.light,
        )

    def _on_walls(self, photo: Photo) -> tuple[Backdrop, list[Surface | Sign]] | None:
        """A part of the photo round one of its walls, with a sign on each wall that is in view."""
        if not photo.survey.walls:
            return None
        rng, image, frame = self._rng, photo.picture.image, np.array(self._size)
        zoom = (frame / pixels.size_of(image)).max() * rng.uniform(1, 1.3)
        middle = rng.pick(photo.survey.walls[:3]).corners.mean(0) * zoom
        corner = middle - frame * (rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.7))
        left, top = corner.clip(0, np.multiply(pixels.size_of(image), zoom) - frame).tolist()
        placement, walls = shift(-left, -top, zoom), []
        for wall in photo.survey.walls:
            corners = (wall.corners * zoom - (left, top)) / frame
            sides = zoom * np.sort(wall.size)
            if (abs(corners - 0.5) < 0.6).all() and (sides > _LEAST_WALL).all():
                walls.append(wall)
        if zoom**2 * sum(math.prod(wall.size) for wall in walls) < _LEAST_WALLED * frame.prod():
            return None
        signs = list[Surface | Sign]()
        for wall in walls:
            (width, height), fill = np.multiply(wall.size, zoom).tolist(), rng.uniform(0.7, 0.92)
            use = "fascia" if width > 3 * height else rng.pick(("board", "poster"))
            ground = _colour_in(image, wall.corners) if rng.happens(0.55) else None
            for slot in self._stack([(fill * width, fill * height, use, ground)], 0):
                middle = shift(width / 2, (height - slot.box[3]) / 2)
                matrix = placement @ wall.matrix @ shift(0, 0, 1 / zoom) @ middle
                signs.append(
                    dataclasses.replace(self._mounted(slot, matrix, photo.picture.light), shadowed=True)
                )
        return (photo.as_scene(placement, rng), signs) if signs else None

    def _on_material(self, photo: Photo, view: Photo | None) -> tuple[Backdrop, list[Surface | Sign]]:
        """A wall of it, seen from one side: a name or a board, with smaller notices near it."""
        rng, (width, height) = self._rng, self._size
        reach = math.sqrt(width * height)
        ground = _colour_in(photo.picture.image) if rng.happens(0.35) else None
        first = 0.75 * reach, rng.uniform(0.25, 0.55) * reach, "wall", ground
        notices = [
            (0.42 * reach, rng.uniform(0.25, 0.45) * reach, "notice", None)
            for _ in range(rng.pick((0, 1, 1, 2)))
        ]
        slots, gap = self._stack([first], 0), rng.uniform(0.03, 0.08) * reach
        for wanted in notices if slots else ():
            boxes, new = np.array([one.box for one in slots]), self._stack([wanted], 0)
            (left, top), (right, bottom) = boxes[:, :2].min(0), boxes[:, 2:].max(0)
            half = new[0].box[2] if new else 0
            if (right - left + half) / (bottom - top) < 1.3 * width / height:
                slots += _moved(
                    new, rng.pick((left - gap - half, right + gap + half)), top + rng.uniform(0, 2) * gap
                )
            else:
                slots += _moved(new, rng.uniform(left + half, right - half), bottom + gap)
        slots, matrix = self._framed(slots, (0, 0, width, height), rng.uniform(0.68, 0.92))
        unseen = Mapping(self._size, np.linalg.inv(matrix)).points(
            polygons([rectangle(0, 0, width, height)])
        )[0]
        corner, extent = unseen.min(0) - 4, np.ptp(unseen, axis=0) + 8
        scale = max(1, math.sqrt(extent.prod()) / reach)
        backdrop = photo.as_wall(
            tuple(np.ceil(extent / scale).astype(int).tolist()), self._scenery.relief(rng), rng
        )
        assert backdrop.light
        boxes = (np.array([one.box for one in slots]) - np.tile(corner, 2)) / scale
        taken = window_round(boxes, 0, pixels.size_of(backdrop.image))
        assert taken
        add_fixtures(backdrop.image, taken, view.clear_part() if view else None, rng)
        placed = backdrop._replace(kind="photo", placement=matrix @ shift(corner[0], corner[1], scale))
        return placed, self._fixed(slots, matrix, backdrop.light)

    def _on_posts(self, photo: Photo) -> tuple[Backdrop, list[Surface | Sign]]:
        """Signs above one another, on posts. Open country leaves room to see them from further off."""
        rng, (width, height) = self._rng, self._size
        backdrop, side = photo.as_view(self._size, rng), 0.8 * min(width, height)
        assert backdrop.light
        wanted = [
            (side * rng.uniform(0.85, 1), side * rng.uniform(0.35, 0.9) / (1 + 0.5 * number), "post", None)
            for number in range(rng.pick((1, 2, 2, 2, 3)))
        ]
        slots = self._stack(wanted, rng.uniform(0.015, 0.04) * side)
        fill = rng.uniform(0.6, 0.9) if photo.survey.horizon else rng.uniform(0.85, 1)
        slots, matrix = self._framed(slots, (0.03 * width, 0.04 * height, 0.97 * width, 0.93 * height), fill)
        _, y, w = np.linalg.inv(matrix) @ (matrix[0, 2], 1.2 * height, 1)
        posts = mounts.uprights([one.box for one in slots], y / w, backdrop.light, self._scenery, rng)
        posts = [dataclasses.replace(post, placement=matrix @ post.placement) for post in posts]
        return backdrop, [*posts, *self._fixed(slots, matrix, backdrop.light)]

    def _stack(self, wanted: Sequence[tuple[float, float, str, Colour | None]], gap: float) -> list[_Slot]:
        """Signs within these widths and heights, one under another from y = 0 and centred on x = 0."""
        slots, top = [], 0.0
        for width, height, use, ground in wanted[: self._left]:
            sign = self._writer.plan(Plane(np.eye(3), (width, height), use, ground), self._spec, self._rng)
            try:
                flat = sign.laid_out(locales_of(self._spec))
            except Rejected:
                continue
            width, height = np.multiply(flat.size, min(width / flat.size[0], height / flat.size[1])).tolist()
            slots.append(_Slot(sign, flat, (-width / 2, top, width / 2, top + height)))
            top += height + gap
        self._left -= len(slots)
        return slots

    def _framed(
        self, slots: Sequence[_Slot], cell: mounts.Box, fill: float
    ) -> tuple[list[_Slot], np.ndarray]:
        """The slots, scaled to fill a share of a cell of the frame, and a camera's view of their plane."""
        if not slots:
            raise Rejected("text does not fit", "no sign could be laid out")
        rng, boxes = self._rng, np.array([one.box for one in slots])
        low, high = boxes[:, :2].min(0), boxes[:, 2:].max(0)
        yaw, pitch = _STEEPEST * rng.triangular(-1, 1), rng.uniform(-0.08, 0.24)
        focal = max(self._size) * rng.uniform(0.9, 1.5)
        eye = Viewpoint((0, 0), 0, focal, yaw, pitch, rng.gauss(0, 0.02))
        ahead = focal * np.array(
            [math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)]
        )
        matrix = eye.homographies(np.array([[(1, 0, 0), (0, -1, 0), ahead]]))[0] / focal
        room, scale = np.subtract(cell[2:], cell[:2]), 1.0
        for _ in range(3):  # nearer parts grow faster
            x, y = (scale * (high - low) / 2).tolist()
            seen = Mapping((0, 0), matrix).points(polygons([rectangle(-x, -y, x, y)]))[0]
            fitted, scale = scale, scale * fill * (room / np.ptp(seen, axis=0)).min()
        spare = room - np.ptp(seen, axis=0)
        x, y = cell[:2] + spare * (rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)) - seen.min(0)
        left, top = -(low + high) / 2
        return _moved(slots, left, top, fitted), shift(x, y) @ matrix

    def _fixed(
        self, slots: Sequence[_Slot], matrix: np.ndarray, light: tuple[float, float]
    ) -> list[Surface | Sign]:
        """The slots' signs, some of them in frames."""
        frames, signs = list[Surface | Sign](), []
        for slot in slots:
            board = slot.sign.plane.ground is None and mounts.is_square(slot.flat)
            framed = board and len(slots) < 3 and self._rng.happens(FRAMED / len(slots))
            if framed:
                frame = mounts.frame(slot.box, light, self._scenery, self._rng)
                frames.append(dataclasses.replace(frame, placement=matrix @ frame.placement))
            signs.append(dataclasses.replace(self._mounted(slot, matrix, light), screwed=not framed))
        return [*frames, *signs]

    def _mounted(self, slot: _Slot, matrix: np.ndarray, light: tuple[float, float]) -> _Mounted:
        left, top, right, bottom = slot.box
        askew = np.vstack([cv2.getRotationMatrix2D((left, top), self._rng.gauss(0, 0.4), 1), (0, 0, 1)])
        plane = slot.sign.plane._replace(
            matrix=matrix @ askew @ shift(left, top), size=(right - left, bottom - top)
        )
        return _Mounted(plane, slot.sign.plan, slot.flat, light, self._rng.random())


def _moved(slots: Sequence[_Slot], x: float, y: float, scale: float = 1) -> list[_Slot]:
    """Shifted, and then scaled."""
    return [one._replace(box=tuple((scale * np.add(one.box, (x, y, x, y))).tolist())) for one in slots]


def _colour_in(image: np.ndarray, corners: np.ndarray | None = None) -> Colour:
    """The mean colour round some points, or of the whole picture."""
    whole = 0, 0, *pixels.size_of(image)
    left, top, right, bottom = (None if corners is None else window_round(corners, 0, whole[2:])) or whole
    red, green, blue, _ = map(round, cv2.mean(image[top:bottom:4, left:right:4]))
    return red, green, blue
