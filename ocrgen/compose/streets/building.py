"""Building a street, a mall, a station, a shop's aisle or a roadside round the camera."""

import math
from collections.abc import Callable, Iterator

from ocrgen.compose.streets.places import Locality
from ocrgen.compose.streets.world import GROUND, WALL, Panel, Part, Pose, Vector, World
from ocrgen.core.pixels import Colour
from ocrgen.materials.streets.canvas import tone
from ocrgen.materials.streets.fronts import CLADDING_LEVEL
from ocrgen.materials.streets.sprites import Sprite

_BEHIND = 10  # metres that the street runs on behind the camera
_SLAB = 8  # metres of floor or ceiling to a picture
_CUT_OUTS = {  # width and height
    "person": (0.66, 1.75),
    "tree": (5.4, 6.5),
    "plant": (1.1, 1.3),
    "car": (1.8, 1.5),
    "bicycle": (1.75, 1.02),
    "street_lamp": (1.3, 5.2),
}


class Builder:
    """Fills a world with one place."""

    def __init__(self, world: World, locality: Locality) -> None:
        self.world, self.locality, self.rng = world, locality, world.rng
        rng = world.rng
        self.left, self.right = -rng.uniform(*locality.side), rng.uniform(*locality.side)
        self.length = rng.uniform(*locality.length)
        self.ceiling = rng.uniform(*locality.ceiling) if locality.ceiling else 0
        self.gallery = rng.happens(locality.gallery)
        self.gloss = rng.uniform(0.1, 0.45) if locality.ceiling and rng.happens(0.7) else 0

    def build(self, all_round: bool) -> None:
        """The walls are built where the camera looks, or `all_round` if it may yet turn."""
        world, rng = self.world, self.rng
        floor, ceiling = Sprite.any(self.locality.floor, rng), Sprite.any("ceiling", rng)
        half = max(0.54 * (self.right - self.left), _SLAB / 2) * (1 if self.ceiling else 1.1)
        across = (self.left + self.right) / 2 - half, (self.left + self.right) / 2 + half
        for near in range(-_BEHIND, math.ceil(self.length), _SLAB):
            along = near, near + _SLAB + 0.1
            world.level(floor, across, along, 0)
            if self.ceiling:
                world.level(ceiling, across, along, self.ceiling * (1 + self.gallery))
        fronts: dict[str, Callable[[Pose, float], None]] = {
            "shop": self._shop,
            "wall": self._wall,
            "shelves": self._shelves,
            "verge": self._verge,
            "hoarding": self._hoarding,
        }
        for pose, width in self._bays():
            if all_round or world.viewpoint.faces(pose.x, pose.z, width / 2):
                fronts[rng.pick(self.locality.fronts)](pose, width + 0.04)
        furniture: dict[str, Callable[[Pose], None]] = {
            "post": self._post,
            "placard": self._placard,
            "hung": self._hung,
            "pillar": self._pillar,
            "railing": self._railing,
            "garland": self._garland,
        }
        for kind, usual in self.locality.things.items():
            for _ in range(int(2 * usual * rng.random() + rng.random())):
                with world.one_thing():
                    if kind in furniture:
                        furniture[kind](self._somewhere())
                    else:
                        self._cut_out(kind, self._somewhere(7 if kind in ("tree", "car") else 3.5))

    def _bays(self) -> Iterator[tuple[Pose, float]]:
        """The middle and the width of each stretch of the three walls."""
        walls = (
            (Pose(self.left, self.length), self.right - self.left),
            (Pose(self.left, -_BEHIND, 0, 1), self.length + _BEHIND),
            (Pose(self.right, self.length, 0, -1), self.length + _BEHIND),
        )
        for start, length in walls:
            done = 0.0
            while done < length:
                width = self.rng.uniform(*self.locality.bay)
                width = length - done + 0.01 if length - done < 1.4 * width else width
                yield start.step(done + width / 2), width
                done += width

    def _somewhere(self, nearest: float = 3) -> Pose:
        """A place on the floor that is in view."""
        view, rng = self.world.viewpoint, self.rng
        angle = view.yaw + rng.around(0.5 * view.size[0] / view.focal)
        x, z = math.sin(angle), math.cos(angle)
        room = min((self.right if x > 0 else self.left) / (x or -1e-9), self.length / max(z, 1e-9))
        distance = rng.uniform(min(nearest, 0.8 * room), 0.88 * room)
        return Pose(distance * x, distance * z)

    def _part(self, share_across: float, share_down: float) -> Part:
        across, down = min(1, share_across), min(1, share_down)
        x, y = (1 - across) * self.rng.random(), (1 - down) * self.rng.random()
        return x, y, x + across, y + down

    def _paint(self, vivid: float = 0.25) -> Vector:
        red, green, blue = (tone(self.rng, vivid, 0.08, 0.92) * 255 / CLADDING_LEVEL).tolist()
        return red, green, blue

    def _clad(
        self, pose: Pose, width: float, bottom: float, top: float, paint: Vector, far: float = WALL
    ) -> Panel:
        part, light = self._part(width / 6, (top - bottom) / 3), self.world.light(pose, paint=paint)
        return self.world.upright("cladding", pose, width, bottom, top, distance=far, light=light, part=part)

    def _sign(
        self,
        use: str,
        pose: Pose,
        width: float,
        bottom: float,
        top: float,
        *,
        far: float | None = None,
        on: Vector | None = None,
    ) -> Panel:
        """A plane to letter. With the paint of the wall that it is `on`, its letters have no board."""
        world = self.world
        lit = self.rng.happens(0.75 if world.night else 0.25) and (on is None or sum(on) < 1.8)
        art = "artwork" if use in ("poster", "pack") else None
        part = self._part(1.3 * width / (top - bottom), 0.75 * (top - bottom) / width)
        light, ground = world.light(pose, lit), on and _colour(on)
        return world.upright(
            art,
            pose,
            width,
            bottom,
            top,
            distance=far,
            light=light,
            part=part,
            use=use,
            ground=ground,
            anchor=(0.5, 0 if use == "blade" else 0.5),
        )

    def _shop(self, pose: Pose, width: float) -> None:
        top = self._shopfront(pose, width, 0)
        if self.gallery:
            self._shopfront(pose, width, top)
            self.world.upright("railing", pose.step(0, 0.3), width, top, top + 1.1, distance=WALL - 2)
        self._storeys(pose, width, top)

    def _shopfront(self, pose: Pose, width: float, base: float) -> float:
        """A window under a fascia, beside a pier. Gives the height of its top."""
        world, rng, paint = self.world, self.rng, self._paint()
        lintel = base + rng.uniform(2.4, 2.9)
        top, pier = base + self.ceiling if self.ceiling else lintel + rng.uniform(1, 1.7), rng.uniform(0.3, 1)
        light = world.light(pose, lit=bool(self.ceiling) or rng.happens(0.7 if world.night else 0.3))
        window = world.upright(
            "shop",
            pose,
            width,
            base,
            lintel + 0.03,
            distance=WALL,
            light=light,
            part=self._part(width / 6, 1),
        )
        if self.gloss and not base:
            world.mirror(window, self.gloss)
        self._clad(pose, width, lintel, top, paint)
        self._clad(
            pose.step((pier - width) / 2),
            pier,
            base,
            lintel + 0.03,
            paint if rng.happens(0.6) else self._paint(),
        )
        rise = (top - lintel) * rng.uniform(0.7, 0.98) / 2
        middle, on = (lintel + top) / 2, paint if rng.happens(0.6) else None
        self._sign(
            "fascia",
            pose,
            width * rng.uniform(0.75, 0.96),
            middle - rise,
            middle + rise,
            far=WALL - 1,
            on=on,
        )
        if rng.happens(0.8):
            wide, foot = rng.uniform(1, 2), base + rng.uniform(0.5, 1.1)
            place = pose.step(rng.around(max(0, width / 2 - pier - wide / 2)))
            poster = self._sign(
                "poster", place, wide, foot, min(foot + 1.4 * wide, lintel - 0.1), far=WALL - 1
            )
            if rng.happens(0.4):
                world.panels.append(
                    poster._replace(sprite=Sprite.any("sheen", rng), part=(0, 0, 1, 1), use="")
                )
        if not self.ceiling and rng.happens(0.3):
            world.sloping("awning", pose, width, lintel, 0.9, 0.6, WALL - 2)
        if rng.happens(0.5):
            with world.one_thing():
                self._blade(pose.step(-width / 2), lintel)
        return top

    def _blade(self, wall: Pose, lintel: float) -> None:
        """A sign that juts out from a wall."""
        rng = self.rng
        tall = rng.happens(0.3)
        width = rng.uniform(0.6, 0.9) if tall else rng.uniform(1.1, 1.8)
        pose, top = wall.step(0, width / 2 + 0.1).crosswise(), lintel + rng.uniform(0.5, 1.1)
        top += 0 if self.ceiling else 2 * tall + rng.random()
        self.world.upright("bracket", pose, width + 0.2, top - 0.03, top + 0.3 * width)
        self._sign("blade", pose, width, top - width * (3.6 if tall else 0.9), top)

    def _storeys(self, pose: Pose, width: float, bottom: float) -> None:
        if not self.ceiling:
            floors = self.rng.integer(1, 3)
            part = 0, 0, min(1, width / 9), floors / 3
            self.world.upright(
                "storeys", pose, width, bottom - 0.03, bottom + 3 * floors, distance=WALL + 1, part=part
            )

    def _wall(self, pose: Pose, width: float) -> None:
        """A blank wall, with large letters or with a row of posters."""
        rng, paint, top = self.rng, self._paint(0.15), self.ceiling * (1 + self.gallery) or 4
        self._clad(pose, width, 0, top, paint)
        self._storeys(pose, width, top)
        foot = rng.uniform(0.8, 1.5)
        if rng.happens(0.45):
            self._sign("board", pose, width * rng.uniform(0.6, 0.92), foot, top - 0.3, far=WALL - 1, on=paint)
            return
        count = rng.integer(1, max(1, int(width / 2)))
        for number in range(count):
            place, wide = pose.step(width * ((number + 0.5) / count - 0.5)), min(3.4, 0.9 * width / count)
            self._sign("poster" if count > 1 else "board", place, wide, foot, foot + 2.3, far=WALL - 1)

    def _shelves(self, pose: Pose, width: float) -> None:
        world, rng = self.world, self.rng
        self._clad(pose, width, 2.38, self.ceiling, (1.2, 1.2, 1.15))
        shelves = world.upright(
            "shelves", pose, width, 0, 2.4, distance=WALL, part=self._part(width / 2.4, 1)
        )
        if self.gloss:
            world.mirror(shelves, self.gloss)
        self._sign("fascia", pose, 0.8 * width, 2.5, 3, far=WALL - 1)
        for row in rng.sample((0.85, 1.25, 1.65, 2.05), 3):
            place = pose.step(rng.around(0.4 * width))
            if rng.happens(0.5):
                self._sign("pack", place, 0.28, row, row + 0.33, far=WALL - 1)
            else:
                self._sign("price", place, rng.uniform(0.2, 0.4), row - 0.16, row + 0.06, far=WALL - 2)

    def _verge(self, pose: Pose, width: float) -> None:
        for _ in range(2):
            with self.world.one_thing():
                self._cut_out("tree", pose.step(self.rng.around(width / 2), -self.rng.uniform(0.5, 4)))
        self.world.upright("railing", pose, width, 0, 1.2, distance=WALL)

    def _hoarding(self, pose: Pose, width: float) -> None:
        with self.world.one_thing():
            self._post(pose.turned_to_camera(self.rng.around(0.7)), "board", 0.7 * width)

    def _cut_out(self, kind: str, pose: Pose) -> None:
        scale, world = self.rng.uniform(0.88, 1.08), self.world
        width, height = (scale * side for side in _CUT_OUTS[kind])
        pose = pose.turned_to_camera()
        world.sloping("shadow", pose.step(0, -0.5), 1.5 * width, 0, 1, 0, GROUND - 1)
        world.upright(kind, pose, width * self.rng.sign(), 0, height)

    def _post(self, pose: Pose, use: str = "road", width: float = 0) -> None:
        rng = self.rng
        pose = pose if width else pose.turned_to_camera(rng.around(0.8))
        width, foot = (
            width or rng.uniform(0.9, 1.2) + pose.distance * rng.uniform(0.03, 0.12),
            rng.uniform(1.8, 2.8),
        )
        self.world.upright("tube", pose, 0.05 + 0.025 * width, 0, foot + 0.4 * width)
        self._sign(use, pose, width, foot, foot + 0.8 * width)

    def _placard(self, pose: Pose) -> None:
        pose, width = pose.turned_to_camera(self.rng.around(0.9)), self.rng.uniform(0.7, 1.2)
        foot = self.rng.uniform(0.15, 0.8)
        self.world.upright("tube", pose, 0.05, 0, foot + 0.7 * width)
        self._sign("poster", pose, width, foot, foot + 1.4 * width)

    def _hung(self, pose: Pose) -> None:
        rng = self.rng
        pose = pose if pose.z > abs(pose.x) / 2 else pose.turned_to_camera(rng.around(0.6))
        width, middle = min(rng.uniform(1.4, 3), 0.35 * pose.distance), rng.uniform(2.6, 3.1)
        for side in (-0.2, 0.2):
            top = self.ceiling * (1 + self.gallery)
            self.world.upright("tube", pose.step(side * width), 0.025, middle, top, distance=pose.distance)
        self._sign(
            "way" if rng.happens(0.7) else "board", pose, width, middle - width / 5, middle + width / 5
        )

    def _pillar(self, pose: Pose) -> None:
        rng, paint, top = self.rng, self._paint(0.15), self.ceiling * (1 + self.gallery)
        width, far = min(rng.uniform(0.6, 1.1), 0.16 * pose.distance), pose.distance
        side = pose.step(math.copysign(width / 2, -pose.x), -width / 2).crosswise()
        self._clad(side, width, 0, top, (0.75 * paint[0], 0.75 * paint[1], 0.75 * paint[2]), far)
        self._clad(pose, width, 0, top, paint, far)
        if rng.happens(0.4):
            self._sign("board", pose, 0.8 * width, 0.6, 3.2, on=paint)
        else:
            self._sign("poster", pose, 0.85 * width, 1.1, 1.1 + 1.3 * width)

    def _railing(self, pose: Pose) -> None:
        self.world.upright("railing", pose.turned_to_camera(self.rng.around(1.1)), 3.6, 0, 0.95)

    def _garland(self, pose: Pose) -> None:
        top, middle = (self.ceiling or 5.5) - 0.1, Pose((self.left + self.right) / 2, pose.z + 2)
        light = self.world.light(middle, lit=True)
        self.world.upright("garland", middle, self.right - self.left, top - 1.3, top, light=light)


def _colour(paint: Vector) -> Colour:
    red, green, blue = (min(255, round(CLADDING_LEVEL * gain)) for gain in paint)
    return red, green, blue
