"""A world's panels as one camera sees them: which to letter, which to leave out, and how sharp each is."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ocrgen.compose.streets.signs import Plane, scales_at
from ocrgen.compose.streets.viewpoint import SQUARE, Viewpoint
from ocrgen.compose.streets.world import Panel
from ocrgen.core import pixels
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.materials.streets.sprites import SpritePool
from ocrgen.scene.model import Surface

OPAQUE = (128, 128, 128)  # the colour of a surface whose picture is no cut-out
_LEAST_SHOWN = 0.55  # of a plane's area, in the frame
_NEAREST = 0.5  # metres from the camera to any corner of a plane
_NARROWEST = 0.22  # the share of its width that a plane keeps at the steepest slant
_SMALLEST, _AMPLE = 34, 160  # the side, in pixels, of a plane that is worth lettering, and that always is
_HIDDEN = (0.1, 0.55)  # the most of a sign that one thing in front may hide
_FILLED, _MOST_ZOOM = (0.5, 1), 6  # a close-up's sign, as a share of the frame's shorter side
_REFLECTION_BLUR = (6, 24)  # pixels to one of a reflection's own, across and down


class View:
    """Panels are numbered from the back to the front."""

    def __init__(self, viewpoint: Viewpoint, panels: Sequence[Panel], blur: float) -> None:
        """`blur` is the deviation, in pixels, on the farthest things. The nearest sign is in focus."""
        self.viewpoint, self._blur = viewpoint, blur
        self._panels = sorted(panels, key=lambda panel: -panel.distance)
        self._matrices = viewpoint.homographies(np.array([panel.shape for panel in self._panels], float))
        parts = viewpoint.parts_in_view(self._matrices)
        self._parts = {at: part for at, part in enumerate(parts) if len(part) > 2}
        # For each plane that shows well enough to be lettered, the root of its area in pixels.
        self._sides = {at: side for at in self._parts if self._panels[at].use and (side := self._side(at))}
        self._depths = (self._matrices[:, 2] @ (0.5, 0.5, 1)).tolist()
        self._focus = min((self._depths[at] for at in self._sides), default=3)

    def _side(self, at: int) -> float:
        matrix, part, (width, height) = self._matrices[at], self._parts[at], self._panels[at].size
        across, down, corner = matrix[2].tolist()
        if corner + min(across, 0) + min(down, 0) < _NEAREST or np.linalg.det(matrix) < 0:
            return 0
        if part is not SQUARE and cv2.contourArea(np.array(part, np.float32)) < _LEAST_SHOWN:
            return 0
        across, down = scales_at(matrix, 0.5, 0.5)
        side = math.sqrt(across * down)
        return side if side > _SMALLEST and across / width > _NARROWEST * down / height else 0

    def zoomed(self, rng: Rng) -> "View":
        """From the same place, with one of the planes near the middle and larger."""
        if not self._sides:
            return self
        at = Weighted(self._sides).draw(rng)
        across, down, corner = np.array(self._panels[at].shape)
        zoom = rng.uniform(*_FILLED) * min(self.viewpoint.size) / self._sides[at]
        target = corner + rng.uniform(0.2, 0.8) * across + rng.uniform(0.3, 1.2) * down
        focal = self.viewpoint.focal * min(max(zoom, 1), _MOST_ZOOM)
        return View(self.viewpoint.aimed_at(target, focal), self._panels, self._blur)

    @property
    def interest(self) -> float:
        """How much it has to read: large planes count for more, and those that the frame cuts for little."""
        return sum(side**1.5 * (1 if self._parts[at] is SQUARE else 0.2) for at, side in self._sides.items())

    def chosen(self, count: int, rng: Rng) -> dict[int, bool]:
        """The panels to draw, and whether each is lettered. At most `count` are, and the larger go first.

        A thing that would hide too much of a sign is left out, unless it has a lettered sign itself.
        """
        panels = self._panels
        worth = {at: min(side, _AMPLE) * rng.uniform(0.5, 1) for at, side in self._sides.items()}
        boxes = {at: self._box(at) for at in self._parts if at in worth or panels[at].thing}
        lettered, kept, left_out = set[int](), {0}, set[int]()
        for at in sorted(worth, key=worth.__getitem__, reverse=True):
            left, top, right, bottom = boxes[at]
            bearable = rng.uniform(*_HIDDEN) * (right - left) * (bottom - top)
            hiding = {
                panels[other].thing
                for other, (x0, y0, x1, y1) in boxes.items()
                if other > at
                and max(0, min(right, x1) - max(left, x0)) * (min(bottom, y1) - max(top, y0)) > bearable
            } - {0, panels[at].thing}
            if len(lettered) < count and panels[at].thing not in left_out and hiding.isdisjoint(kept):
                lettered.add(at)
                kept.add(panels[at].thing)
                left_out |= hiding
        bare = {
            one.thing for one in panels if one.use and not (one.sprite or one.ground)
        }  # posts with no sign
        left_out |= bare - kept
        shown = (at for at in self._parts if panels[at].thing not in left_out)
        return {at: at in lettered for at in shown if at in lettered or panels[at].sprite}

    def _box(self, at: int) -> tuple[float, float, float, float]:
        (a, b, c), (d, e, f), (g, h, i) = self._matrices[at].tolist()
        corners = [(u, v, g * u + h * v + i) for u, v in self._parts[at]]
        xs = [(a * u + b * v + c) / depth for u, v, depth in corners]
        ys = [(d * u + e * v + f) / depth for u, v, depth in corners]
        return min(xs), min(ys), max(xs), max(ys)

    def _blur_of(self, at: int) -> float:
        return self._blur * max(0, 1 - self._focus / max(self._depths[at], _NEAREST)) ** 2

    def plane(self, at: int) -> Plane:
        """A panel that is to be lettered."""
        panel = self._panels[at]
        matrix, light = self._matrices[at] / (*panel.size, 1), np.array(panel.light)[:, None]
        return Plane(matrix, panel.size, panel.use, panel.ground, light, self._blur_of(at), panel.anchor)

    def picture(self, at: int, sprites: SpritePool) -> Surface:
        """The part of a panel's picture that is in view, at about the size at which it is seen."""
        panel, matrix, shown = self._panels[at], self._matrices[at], self._parts[at]
        assert panel.sprite
        us, vs = zip(*shown, strict=True)
        across, down = scales_at(matrix, sum(us) / len(us), sum(vs) / len(vs))
        left, top, right, bottom = panel.part
        # A smaller copy is blurred by being enlarged, which costs nothing.
        wide, tall = _REFLECTION_BLUR if panel.reflected else (max(1, 1.6 * self._blur_of(at)),) * 2
        whole = sprites.reduced(panel.sprite, across / (right - left) / wide, down / (bottom - top) / tall)
        rows, columns = whole.shape[:2]
        width, height = max(1, int((right - left) * columns)), max(1, int((bottom - top) * rows))
        x0, y0 = max(0, int(min(us) * width) - 2), max(0, int(min(vs) * height) - 2)
        x1, y1 = min(width, int(max(us) * width) + 3), min(height, int(max(vs) * height) + 3)
        picture = whole[int(top * rows) :, int(left * columns) :][y0:y1, x0:x1]
        if panel.reflected:
            picture = picture * np.array([1, 1, 1, 0], np.uint8)  # light that is added, and hides nothing
        return Surface(
            pixels.size_of(picture),
            None if panel.sprite.clear or panel.reflected else OPAQUE,
            matrix @ np.array([[1 / width, 0, x0 / width], [0, 1 / height, y0 / height], [0, 0, 1]]),
            outline=np.multiply(shown, (width, height)) - (x0, y0),
            picture=picture,
            light=np.array(panel.light)[:, None],
        )
