"""A scene and its treatment to pixels: paint, wear, warp once, then light and sensor."""

import dataclasses
import functools
import math
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.errors import OcrgenError
from ocrgen.core.geometry import Mapping, Size, bounds, shift
from ocrgen.degrade.base import Frame, Sheet, Surroundings
from ocrgen.degrade.treatment import Treatment
from ocrgen.recipe.model import ImageSettings
from ocrgen.scene import compositor
from ocrgen.scene.model import Scene, Surface
from ocrgen.scene.painter import Mode, paint_surface

MAX_PIXELS, MAX_SIDE = 64_000_000, 32_000  # OpenCV cannot warp a longer side
_UPRIGHT = np.eye(3)


class Shot(NamedTuple):
    """A scene in front of its camera."""

    scene: Scene
    treatment: Treatment
    camera: np.ndarray
    size: Size
    mappings: list[Mapping]

    @classmethod
    def of(cls, scene: Scene, treatment: Treatment) -> "Shot":
        view = _UPRIGHT
        if treatment.views:
            left, top, right, bottom = bounds(scene.focus)
            view = shift(-round((left + right) / 2), -round((top + bottom) / 2))
            for move in treatment.views:
                view = move.matrix(max(math.hypot(right - left, bottom - top), 3 * scene.text_size)) @ view
        camera, size, mappings = compositor.frame_scene(scene, view, treatment.warps)
        return cls(scene, treatment, camera, _bounded(size), mappings)

    def render(
        self, mode: Mode, surroundings: Surroundings, image: ImageSettings
    ) -> tuple[Frame, list[Mapping]]:
        """The final frame, and the mapping of each surface into it."""
        return self.developed(self.canvas(mode), surroundings, image)

    def developed(
        self, canvas: np.ndarray, surroundings: Surroundings, image: ImageSettings
    ) -> tuple[Frame, list[Mapping]]:
        frame = Frame(
            cv2.cvtColor(canvas, cv2.COLOR_RGBA2RGB),
            cv2.extractChannel(canvas, 3),
            self.scene.text_size,
            surroundings,
        )
        for effect in self.treatment.effects:
            frame.jpeg = None
            effect.apply(frame)
        size = _final_size(self.size, image)
        if size == self.size:
            return frame, self.mappings
        scale = np.diag([size[0] / self.size[0], size[1] / self.size[1], 1])
        hidden = (
            None
            if frame.hidden is None
            else cv2.resize(frame.hidden, size, interpolation=cv2.INTER_NEAREST_EXACT)
        )
        # Enlarging adds no detail, so it counts as the blur of the pixels that were there.
        blur = math.hypot(frame.blur, 0.8 * (scale[1, 1] > 1)) * scale[1, 1]
        resized = dataclasses.replace(
            frame,
            pixels=pixels.resized(frame.pixels, size),
            ink=pixels.resized(frame.ink, size),
            hidden=hidden,
            blur=blur,
            jpeg=None,
        )
        return resized, [mapping.then(scale) for mapping in self.mappings]

    def canvas(self, mode: Mode) -> np.ndarray:
        scene = self.scene
        if scene.backdrop is None:
            return self.mappings[0].pixels(
                self._worn(scene.surfaces[0], self.mappings[0], mode), (0, 0, *self.size)
            )
        covered = list(map(compositor.covered_by, scene.surfaces, self.mappings))
        canvas = compositor.paint_backdrop(
            scene.backdrop, self.camera, self.size, covered[-1] if covered else None
        )
        for surface, mapping, hidden in zip(scene.surfaces, self.mappings, covered, strict=True):
            compositor.lay_surface(
                canvas, self._worn(surface, mapping, mode), surface, mapping, scene, mode, hidden
            )
        return canvas

    def _worn(self, surface: Surface, mapping: Mapping, mode: Mode) -> np.ndarray:
        canvas = paint_surface(surface, mode, compositor.unreadable_scraps(surface, mapping, self.size))
        shading = [] if surface.grain is None else [surface.grain]
        if surface.text_size and surface.colour:
            for wear in self.treatment.wear:
                wear.apply(Sheet(canvas, surface.colour, surface.text_size, shading))
        if shading:
            pixels.darken(canvas, functools.reduce(lambda a, b: cv2.multiply(a, b, scale=1 / 255), shading))
        return canvas


def _final_size(size: Size, image: ImageSettings) -> Size:
    width, height = size
    if image.height:
        width, height = max(1, round(width * image.height / height)), image.height
    step = image.multiple_of
    if step > 1:
        width, height = (max(1, round(side / step)) * step for side in (width, height))
    if image.max_pixels and width * height > image.max_pixels:
        scale = math.sqrt(image.max_pixels / (width * height))
        height = height if image.height else max(1, int(height * scale / step)) * step
        width = (
            max(1, int(min(width * (1 if image.height else scale), image.max_pixels / height) / step)) * step
        )
    return _bounded((width, height))


def _bounded(size: Size) -> Size:
    if size[0] * size[1] > MAX_PIXELS or max(size) > MAX_SIDE:
        raise OcrgenError(
            f"an image of {size[0]}×{size[1]} is over the limit of {MAX_PIXELS // 10**6} megapixels "
            f"and {MAX_SIDE:,} pixels a side; lower the template's size or image.height"
        )
    return size
