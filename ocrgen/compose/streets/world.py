"""A place as rectangles under one light: sprites, and planes that may be lettered."""

import contextlib
import math
from collections.abc import Iterator
from typing import NamedTuple

from ocrgen.compose.streets.viewpoint import Viewpoint
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.materials.streets.sprites import Sprite

Vector = tuple[float, float, float]
Part = tuple[float, float, float, float]  # of a picture: left, top, right and bottom, from 0 to 1
WHOLE: Part = (0, 0, 1, 1)
# Panels are drawn from the farthest to the nearest. The room itself hides nothing, so it counts as farther.
GROUND, MIRRORED, WALL = 3e6, 2e6, 1e6


class Pose(NamedTuple):
    """A point on the ground, and the way that runs to the right for someone who faces what stands there."""

    x: float
    z: float
    dx: float = 1
    dz: float = 0

    def step(self, along: float, out: float = 0) -> "Pose":
        """Further to the right, and `out` towards whoever faces it."""
        x, z, dx, dz = self
        return Pose(x + along * dx + out * dz, z + along * dz - out * dx, dx, dz)

    def crosswise(self) -> "Pose":
        """At a right angle, and so that the camera sees its face."""
        x, z, dx, dz = self
        return Pose(x, z, dz, -dx) if x * dx + z * dz > 0 else Pose(x, z, -dz, dx)

    def turned_to_camera(self, askew: float = 0) -> "Pose":
        angle = math.atan2(self.x, self.z) + askew
        return Pose(self.x, self.z, math.cos(angle), -math.sin(angle))

    @property
    def distance(self) -> float:
        return math.hypot(self.x, self.z)


class Panel(NamedTuple):
    """A rectangle that shows a picture or, if it has a `use`, a sign. A sign's picture stands in for it."""

    shape: tuple[Vector, Vector, Vector]  # across, down, and its top left corner
    distance: float
    light: tuple[Vector, Vector]  # gains at the top and at the bottom
    sprite: Sprite | None
    part: Part = WHOLE
    use: str = ""
    ground: Colour | None = None  # of the wall, for letters with no board
    anchor: tuple[float, float] = (0.5, 0.5)
    reflected: bool = False  # in the floor
    thing: int = 0  # the number of what it is a part of, if that may be left out

    @property
    def size(self) -> tuple[float, float]:
        return math.hypot(*self.shape[0]), math.hypot(*self.shape[1])


class World:
    """The panels so far, and the light that falls on them."""

    def __init__(self, viewpoint: Viewpoint, rng: Rng, night: bool) -> None:
        self.viewpoint, self.rng, self.night = viewpoint, rng, night
        self.panels: list[Panel] = []
        self._thing = 0
        self.sun = rng.uniform(0, math.tau)
        self._ambient = rng.uniform(0.35, 0.6) if night else rng.uniform(0.75, 1.05)
        self._direct = self._ambient * rng.uniform(0.05, 0.4)
        warmth = rng.uniform(-0.08, 0.22)
        self._white = 1 + 0.4 * warmth, 1, 1 - warmth

    def light(self, pose: Pose | None, lit: bool = False, paint: Vector = (1, 1, 1)) -> tuple[Vector, Vector]:
        """What falls on an upright face, or with None on the ground. A `lit` thing shines by itself."""
        if pose is None:
            level, fall = self._ambient + self._direct / 2, 0.0
        else:
            facing = max(0, pose.dx * math.cos(self.sun) + pose.dz * math.sin(self.sun))
            level = self.rng.uniform(0.95, 1.4) if lit else self._ambient + self._direct * facing
            level, fall = level * self.rng.uniform(0.88, 1.08), self.rng.uniform(-0.1, 0.2)
        red, green, blue = (level * a * b for a, b in zip(self._white, paint, strict=True))
        top, bottom = 1 + fall, 1 - fall
        return (top * red, top * green, top * blue), (bottom * red, bottom * green, bottom * blue)

    def upright(
        self,
        what: str | Sprite | None,
        pose: Pose,
        width: float,
        bottom: float,
        top: float,
        *,
        distance: float | None = None,
        light: tuple[Vector, Vector] | None = None,
        part: Part = WHOLE,
        use: str = "",
        ground: Colour | None = None,
        anchor: tuple[float, float] = (0.5, 0.5),
    ) -> Panel:
        """Add a panel that is centred over `pose`. `what` is a sprite, or its kind."""
        x, z, dx, dz = pose
        corner = x - width * dx / 2, top, z - width * dz / 2
        shape = (width * dx, 0, width * dz), (0, bottom - top, 0), corner
        sprite = Sprite.any(what, self.rng) if isinstance(what, str) else what
        distance = pose.distance if distance is None else distance
        light = light or self.light(pose)
        self.panels.append(
            Panel(shape, distance, light, sprite, part, use, ground, anchor, False, self._thing)
        )
        return self.panels[-1]

    def sloping(
        self, kind: str, pose: Pose, width: float, top: float, out: float, drop: float, distance: float
    ) -> None:
        """Add a picture that runs `out` from above `pose`, as an awning or a shadow does."""
        x, z, dx, dz = pose.step(-width / 2)
        shape = (width * dx, 0, width * dz), (out * dz, -drop, -out * dx), (x, top, z)
        self.panels.append(
            Panel(shape, distance, self.light(None), Sprite.any(kind, self.rng), thing=self._thing)
        )

    @contextlib.contextmanager
    def one_thing(self) -> Iterator[None]:
        """The panels that are added meanwhile are drawn together, or left out together."""
        self._thing = len(self.panels) + 1
        yield
        self._thing = 0

    def level(
        self, sprite: Sprite, across: tuple[float, float], along: tuple[float, float], y: float
    ) -> None:
        """Add a piece of floor or, above the ground, of ceiling."""
        (left, right), (near, far) = across, along
        shape = (right - left, 0, 0), (0, 0, near - far), (left, y, far)
        lamps = (1.2, 1.2, 1.2)
        self.panels.append(Panel(shape, GROUND, (lamps, lamps) if y else self.light(None), sprite))

    def mirror(self, panel: Panel, gloss: float) -> None:
        """Add an upright panel's reflection in the floor."""
        across, (_, down, _), (x, y, z) = panel.shape
        red, green, blue = (gloss * gain for gain in panel.light[1])
        shape, light = (across, (0, -down, 0), (x, -y, z)), ((0, 0, 0), (red, green, blue))
        self.panels.append(panel._replace(shape=shape, distance=MIRRORED, light=light, reflected=True))
