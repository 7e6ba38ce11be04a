"""A scene and its degradations to pixels: paint, wear, warp once, then light and sensor."""

import dataclasses
import functools
import itertools
import math
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core import pixels
from ocrgen.core.errors import OcrgenError
from ocrgen.core.geometry import Mapping, Size, bounds, shift
from ocrgen.core.settings import Settings
from ocrgen.degrade.base import Frame, Sheet, Surroundings
from ocrgen.degrade.redaction import redact
from ocrgen.degrade.selection import Degradations
from ocrgen.render import compositor
from ocrgen.render.blending import blend_in, take_relief
from ocrgen.render.painter import Mode, paint_surface
from ocrgen.scene.model import Scene, Surface

MAX_PIXELS, MAX_SIDE = 64_000_000, 32_000  # OpenCV cannot warp a longer side
_UPRIGHT = np.eye(3)


class ImageSettings(Settings):
    format: Literal["jpg", "png", "webp"] = Field("jpg", description="How shards store the image.")
    quality: int = Field(
        90,
        ge=60,
        le=100,
        description="Of JPEG and WebP. A sample with the `jpeg` degradation may keep that file.",
    )
    max_pixels: int = Field(
        0, ge=0, description="Larger images shrink to this area before legibility is judged."
    )
    multiple_of: int = Field(1, ge=1, le=512, description="Both sides become a multiple of this.")
    height: int = Field(0, ge=0, le=4096, description="A fixed height in pixels; 0 lets it vary.")


@dataclass(slots=True)
class Shot:
    """A scene in front of its camera."""

    scene: Scene
    degradations: Degradations
    image: ImageSettings
    camera: np.ndarray
    size: Size
    final_size: Size  # once `image` has had its say
    mappings: list[Mapping]  # of each surface into a frame of `size`
    smeared: np.ndarray | None = None  # a flag for each word that is to be made unreadable

    @classmethod
    def of(cls, scene: Scene, degradations: Degradations, image: ImageSettings) -> "Shot":
        view = _UPRIGHT
        if degradations.views:
            left, top, right, bottom = bounds(scene.focus)
            view = shift(-round((left + right) / 2), -round((top + bottom) / 2))
            for move in degradations.views:
                view = move.matrix(max(math.hypot(right - left, bottom - top), 3 * scene.text_size)) @ view
        camera, size, mappings = compositor.frame_scene(scene, view, degradations.warps)
        return cls(scene, degradations, image, camera, _bounded(size), _final_size(size, image), mappings)

    def with_degradations(self, degradations: Degradations) -> "Shot":
        """The same scene, framed anew."""
        return dataclasses.replace(Shot.of(self.scene, degradations, self.image), smeared=self.smeared)

    def final_mappings(self) -> list[Mapping]:
        """The mapping of each surface into the final image."""
        if self.final_size == self.size:
            return self.mappings
        scale = np.diag([*np.divide(self.final_size, self.size), 1])
        return [mapping.then(scale) for mapping in self.mappings]

    def word_polygons(self) -> list[tuple[str, np.ndarray]]:
        """For each block in reading order, its field and its words' polygons in a frame of `size`."""
        found, points = [], compositor.points_per_edge(self.scene, self.mappings)
        for depth in self.scene.in_reading_order():
            mapping = self.mappings[depth]
            for block in self.scene.surfaces[depth].blocks:
                quads = [word.quad for line in block.text.lines for word in line.words]
                found.append((block.field, mapping.points(block.polygons(quads, points))))
        return found

    def bare(self, canvas: np.ndarray, surroundings: Surroundings) -> Frame:
        """A canvas as the frame on which the effects work. The canvas stays as it is."""
        frame = Frame(
            cv2.cvtColor(canvas, cv2.COLOR_RGBA2RGB),
            cv2.extractChannel(canvas, 3),
            self.scene.text_size,
            surroundings,
            find_words=self.word_polygons,
        )
        if self.smeared is not None:
            words = (word for _, block in self.word_polygons() for word in block)
            redact(frame, list(itertools.compress(words, self.smeared)), None)
        return frame

    def developed(self, canvas: np.ndarray, surroundings: Surroundings) -> Frame:
        """The final frame: the canvas after every effect, at the final size."""
        frame = self.bare(canvas, surroundings)
        for effect in self.degradations.effects:
            frame.undergo(effect)
        return self.resized(frame)

    def resized(self, frame: Frame) -> Frame:
        """A frame of `size` at the final size."""
        size = self.final_size
        if size == self.size:
            return frame
        hidden = (
            None
            if frame.hidden is None
            else cv2.resize(frame.hidden, size, interpolation=cv2.INTER_NEAREST_EXACT)
        )
        x, y = size[0] / self.size[0], size[1] / self.size[1]
        return dataclasses.replace(
            frame,
            pixels=pixels.resized(frame.pixels, size),
            ink=pixels.resized(frame.ink, size),
            hidden=hidden,
            hidden_in=tuple(
                (int(left * x), int(top * y), math.ceil(right * x), math.ceil(bottom * y))
                for left, top, right, bottom in frame.hidden_in
            ),
            blur=self.final_blur(frame.blur),
            jpeg=None,
        )

    def final_blur(self, blur: float) -> float:
        """The blur, at the final size, of a frame of `size` that has this blur."""
        # Enlarging adds no detail, so it counts as the blur of the pixels that were there.
        scale = self.final_size[1] / self.size[1]
        return math.hypot(blur, 0.8 * (scale > 1)) * scale

    def canvas(self, mode: Mode) -> np.ndarray:
        """Every surface painted, worn and laid on the backdrop."""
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
            if surface.picture is not None:
                compositor.lay_picture(canvas, surface.picture, surface, mapping)
            else:
                worn = self._worn(surface, mapping, mode)
                if scene.backdrop.look:
                    take_relief(worn, surface, mapping, canvas)
                compositor.lay_surface(canvas, worn, surface, mapping, scene, mode, hidden)
        if scene.backdrop.look:
            blend_in(canvas, scene, self.camera, self.mappings, mode)
        return canvas

    def _worn(self, surface: Surface, mapping: Mapping, mode: Mode) -> np.ndarray:
        canvas = paint_surface(surface, mode, compositor.neighbours_out_of_frame(surface, mapping, self.size))
        shading = [] if surface.grain is None else [surface.grain]
        if surface.text_size and surface.colour:
            for wear in self.degradations.wear:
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
