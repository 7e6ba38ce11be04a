"""The `street` kind: a place is built, a camera looks at it, and the planes that show best are lettered."""

import math
from collections.abc import Sequence
from typing import ClassVar

import cv2
import numpy as np

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.streets.places import LOCALITIES, Builder
from ocrgen.compose.streets.plan import StreetPlan
from ocrgen.compose.streets.signs import Plane, Sign, Signwriter, scales_at
from ocrgen.compose.streets.viewpoint import SQUARE, Point, Viewpoint
from ocrgen.compose.streets.world import WALL, Panel, World
from ocrgen.core import pixels
from ocrgen.core.geometry import Size, shift
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.materials.streets.stock import Item, Stock
from ocrgen.scene.model import Backdrop, Surface

_ASPECTS = (4 / 3, 3 / 2, 16 / 9)
_TRIES = 6  # views, of which the first with enough signs is taken
_ENOUGH = 5
_LEAST_SHOWN = 0.6  # of a plane's area, in the frame
_NARROWEST = 0.22  # the share of its width that a plane keeps at the steepest slant
_SMALLEST, _AMPLE = 22, 130  # the side, in pixels, of a plane that is worth lettering, and that always is
_HIDDEN = (0.15, 0.6)  # the most of a sign that one thing in front may hide
_FAR_VIEWS = ("park", "fields", "mountains", "skyline")
_GREY = (128, 128, 128)


class StreetComposer:
    """Many texts on planes at many depths, among things that are not text."""

    draws_crops: ClassVar[bool] = False

    def __init__(self, kind: str, resources: Resources) -> None:
        self._resources, self._settings = resources, resources.recipe.streets
        self._places = Weighted(self._settings.places)
        self._signwriter = Signwriter(resources)
        self._stock = Stock(resources.cache, resources.scenery)

    def prepare(self, langs: Sequence[str]) -> None:
        """Nothing: a picture of the stock is painted when it is first needed, once for all workers."""

    def plan(self, spec: SampleSpec, rng: Rng) -> StreetPlan:
        settings, place = self._settings, self._places.draw(rng)
        locality, size = LOCALITIES[place], self._size(rng)
        for _ in range(_TRIES):
            world = World(self._viewpoint(size, rng), rng, rng.happens(settings.night))
            Builder(world, locality).build()
            view = _View(world.viewpoint, world.panels)
            if view.planes and rng.happens(settings.close_ups):
                view = view.zoomed(rng)
            if len(view.planes) >= min(_ENOUGH, settings.signs[1]):
                break
        lettered, left_out = view.chosen(round(rng.uniform(*settings.signs)), rng)
        farthest, layers = rng.uniform(*settings.blur_pixels), list[Surface | Sign]()
        if not locality.ceiling:
            layers.append(
                self._sky(view.viewpoint, "sky" if place == "shops" else rng.pick(_FAR_VIEWS), world)
            )
        for at, panel in enumerate(view.panels):
            if at in lettered:
                layers.append(self._signwriter.plan(view.plane(at, farthest), spec, rng))
            elif panel.item and len(view.parts[at]) > 2 and at not in left_out:
                layers.append(
                    self._picture(
                        panel.item, panel, view.matrices[at], view.parts[at], view.blur(at, farthest)
                    )
                )
        return StreetPlan(
            spec=spec,
            layers=layers,
            backdrop=Backdrop(np.array([[(24, 26, 22) if world.night else (72, 78, 58)]], np.uint8)),
            size=size,
            setting=locality.setting,
            traits=frozenset({"street"} if locality.ceiling else {"street", "outdoor"}),
            light=(0.6 * math.cos(world.sun), 0.8),
        )

    def _size(self, rng: Rng) -> Size:
        aspect = 3 / 4 if rng.happens(self._settings.portrait) else rng.pick(_ASPECTS)
        width = math.sqrt(1e6 * rng.uniform(*self._settings.megapixels) * aspect)
        return 8 * round(width / 8), 8 * round(width / aspect / 8)

    def _viewpoint(self, size: Size, rng: Rng) -> Viewpoint:
        focal = size[0] / 2 / math.tan(math.radians(rng.uniform(*self._settings.degrees)) / 2)
        roll = math.radians(rng.gauss(0, self._settings.roll_degrees))
        return Viewpoint(
            size,
            rng.uniform(1.4, 1.8),
            focal,
            rng.sign() * rng.uniform(0.05, 1.1),
            rng.uniform(0, 0.17),
            roll,
        )

    def _sky(self, viewpoint: Viewpoint, name: str, world: World) -> Surface:
        """The upper part of a painted view, down to a little below the horizon."""
        image, (width, height) = self._resources.scenery.material("view", name, world.rng), viewpoint.size
        horizon = height / 2 + viewpoint.focal * math.tan(viewpoint.pitch) + width * abs(viewpoint.roll) / 2
        picture = cv2.cvtColor(image[: int(0.7 * len(image))], cv2.COLOR_RGB2RGBA)
        rows, columns = picture.shape[:2]
        scale = max((width + 8) / columns, (horizon + 40) / rows)
        light = np.full((1, 1, 3), (0.16, 0.18, 0.28) if world.night else (1.05, 1.05, 1.05))
        return Surface(
            (columns, rows),
            _GREY,
            shift(-4, horizon + 36 - scale * rows, scale),
            picture=picture,
            light=light,
        )

    def _picture(
        self, item: Item, panel: Panel, matrix: np.ndarray, shown: list[Point], blur: float
    ) -> Surface:
        """The part of a panel's picture that is in view, at about the size at which it is seen."""
        us, vs = zip(*shown, strict=True)
        across, down = scales_at(matrix, sum(us) / len(us), sum(vs) / len(vs))
        left, top, right, bottom = panel.part
        # A smaller copy is blurred by being enlarged, which costs nothing.
        coarse = (6, 24) if panel.fades else (max(1, 1.6 * blur),) * 2
        picture = self._stock.reduced(
            item, across / (right - left) / coarse[0], down / (bottom - top) / coarse[1]
        )
        rows, columns = picture.shape[:2]
        x, y = round(left * columns), round(top * rows)
        width, height = max(1, round(right * columns) - x), max(1, round(bottom * rows) - y)
        x0, y0 = max(0, int(min(us) * width) - 2), max(0, int(min(vs) * height) - 2)
        x1, y1 = min(width, int(max(us) * width) + 3), min(height, int(max(vs) * height) + 3)
        x, y = min(x, columns - width), min(y, rows - height)
        picture = picture[y + y0 : y + y1, x + x0 : x + x1]
        if panel.fades:
            picture = picture * np.array([1, 1, 1, 0], np.uint8)  # light that is added, and hides nothing
        placement = matrix @ np.array([[1 / width, 0, x0 / width], [0, 1 / height, y0 / height], [0, 0, 1]])
        return Surface(
            pixels.size_of(picture),
            None if item.clear or panel.fades else _GREY,
            placement,
            outline=np.multiply(shown, (width, height)) - (x0, y0),
            picture=picture,
            light=np.array(panel.light)[:, None],
        )


class _View:
    """Panels from the back to the front, as one camera sees them."""

    def __init__(self, viewpoint: Viewpoint, panels: Sequence[Panel]) -> None:
        self.viewpoint, self.panels = viewpoint, sorted(panels, key=lambda panel: -panel.distance)
        self.matrices = viewpoint.homographies(np.array([panel.shape for panel in self.panels], float))
        self.parts = viewpoint.parts_in_view(self.matrices)
        # For each plane that shows well enough to be lettered, the root of its area in pixels.
        self.planes: dict[int, float] = {}
        for at, (panel, matrix, part) in enumerate(zip(self.panels, self.matrices, self.parts, strict=True)):
            if not (panel.use and len(part) > 2 and _share(part) > _LEAST_SHOWN):
                continue
            (across, down), (width, height) = scales_at(matrix, 0.5, 0.5), _size(panel)
            ahead = min(matrix[2] @ (*corner, 1) for corner in SQUARE) > 0.5 and np.linalg.det(matrix) > 0
            if ahead and across / width > _NARROWEST * down / height and across * down > _SMALLEST**2:
                self.planes[at] = math.sqrt(across * down)
        self._focus = min((self._depth(at) for at in self.planes), default=3)

    def _depth(self, at: int) -> float:
        return float(self.matrices[at, 2] @ (0.5, 0.5, 1))

    def blur(self, at: int, farthest: float) -> float:
        """The deviation, in pixels, of a panel's blur. The nearest sign is in focus."""
        return farthest * max(0, 1 - self._focus / max(self._depth(at), 0.1)) ** 2

    def plane(self, at: int, farthest: float) -> Plane:
        panel = self.panels[at]
        width, height = _size(panel)
        matrix, light = self.matrices[at] / (width, height, 1), np.array(panel.light)[:, None]
        return Plane(
            matrix, (width, height), panel.use, panel.ground, light, self.blur(at, farthest), panel.lead
        )

    def chosen(self, count: int, rng: Rng) -> tuple[set[int], set[int]]:
        """The planes to letter, and the cut-outs to leave out because they would hide too much of them."""
        worth = {at: min(side, _AMPLE) * rng.uniform(0.5, 1) for at, side in self.planes.items()}
        boxes = {
            at: self._box(at)
            for at, panel in enumerate(self.panels)
            if panel.distance < WALL and len(self.parts[at]) > 2
        }
        lettered, left_out = set[int](), set[int]()
        for at in sorted(worth, key=worth.__getitem__, reverse=True):
            left, top, right, bottom = boxes[at]
            bearable = rng.uniform(*_HIDDEN) * (right - left) * (bottom - top)
            hiding = [
                other
                for other, (x0, y0, x1, y1) in boxes.items()
                if other > at
                and max(0, min(right, x1) - max(left, x0)) * (min(bottom, y1) - max(top, y0)) > bearable
            ]
            solid = [other for other in hiding if (item := self.panels[other].item) and item.kind != "sheen"]
            if len(lettered) < count and all(self.panels[other].loose for other in solid):
                lettered.add(at)
                left_out.update(solid)
        return lettered, left_out

    def _box(self, at: int) -> tuple[float, float, float, float]:
        (a, b, c), (d, e, f), (g, h, i) = self.matrices[at].tolist()
        depths = [(u, v, g * u + h * v + i) for u, v in self.parts[at]]
        xs, ys = (
            [(a * u + b * v + c) / w for u, v, w in depths],
            [(d * u + e * v + f) / w for u, v, w in depths],
        )
        return min(xs), min(ys), max(xs), max(ys)

    def zoomed(self, rng: Rng) -> "_View":
        """From the same place, with one of the planes near the middle and larger."""
        at = Weighted(self.planes).draw(rng)
        across, down, corner = np.array(self.panels[at].shape)
        zoom = rng.uniform(0.25, 0.6) * min(self.viewpoint.size) / self.planes[at]
        target = corner + rng.uniform(0.2, 0.8) * across + rng.uniform(0.3, 1.2) * down
        return _View(
            self.viewpoint.aimed_at(*target.tolist(), self.viewpoint.focal * min(max(zoom, 1), 3)),
            self.panels,
        )


def _size(panel: Panel) -> tuple[float, float]:
    return math.hypot(*panel.shape[0]), math.hypot(*panel.shape[1])


def _share(part: list[Point]) -> float:
    return 1 if part is SQUARE else cv2.contourArea(np.array(part, np.float32))
