"""A background as the place of a sign: which way its light falls, and what that does to new things."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Size
from ocrgen.core.seeds import Rng
from ocrgen.materials import weather
from ocrgen.materials.pictures import BackgroundPicture, load_picture
from ocrgen.materials.surveys import Survey
from ocrgen.scene.model import Backdrop, Look

_LIGHT_SIDE = 200  # of the pictures that hold light
_BLURS = 0.55, 1.3  # the least that any lens gives, and the most that small print survives
_MOST_GRAIN = 4
_PATTERNED = 3  # levels by which a material with joints of its own strays from its colour
_DISC = 7
_ENERGY = np.arange(256, dtype=np.float32) ** 2
_LEAST_DETAIL = 0.5


class Photo(NamedTuple):
    stored: Path
    survey: Survey

    @property
    def picture(self) -> BackgroundPicture:
        return load_picture(self.stored)

    def as_wall(self, size: Size, relief: np.ndarray, rng: Rng) -> Backdrop:
        """A picture of a material as a wall in daylight of its own. A blank one is a coat on `relief`."""
        light, small = _light(rng), _small(self.picture.image)
        blank = cv2.mean(cv2.absdiff(small, cv2.blur(small, (9, 9))))[1] < _PATTERNED
        image = weather.weathered(self.picture.image, size, relief if blank else None, rng)
        small = _small(image)
        gain, sunny = weather.daylight(pixels.size_of(small), light, rng)
        look = self._look(gain, small, 1, rng)._replace(relit=True, sunny=sunny)
        return Backdrop(image, "view", 1.01, (0.5, 0.5), light, look=look)

    def as_view(self, frame: Size, rng: Rng) -> Backdrop:
        """A part that shows nobody, as the distance behind signs that stand in front of it."""
        image, way = self.clear_part(), rng.sign()
        zoom = np.divide(frame, pixels.size_of(image)).max()
        if not self.survey.horizon:  # its scale is unknown, and out of focus it has none
            image, zoom = _out_of_focus(image, rng.uniform(0.006, 0.014)), 0
        image = image if way > 0 else cv2.flip(image, 1)
        light, small = (way * self.picture.light[0], self.picture.light[1]), _small(image)
        sun, sunny = weather.daylight(pixels.size_of(small), light, rng)
        share = 0.3 if self.survey.horizon else 0.75  # open country has few trees to cast shadows
        sun = pixels.levels(sun[..., 1], share, (1 - share) * weather.UNIT_GAIN)
        look = self._look(cv2.cvtColor(sun, cv2.COLOR_GRAY2RGB), small[:, ::-1], zoom, rng)
        spot = rng.random(), rng.uniform(0.4, 1)
        return Backdrop(image, "view", 1.01, spot, light, look=look._replace(sunny=sunny))

    def clear_part(self) -> np.ndarray:
        """The largest part that shows nobody."""
        assert self.survey.clear
        left, top, right, bottom = self.survey.clear
        return self.picture.image[top:bottom, left:right]

    def as_scene(self, placement: np.ndarray, rng: Rng) -> Backdrop:
        """Itself, enlarged and moved by `placement`, for signs on its walls. Where it is dim, so are they."""
        image = self.picture.image
        small = _small(image)
        level = pixels.softened(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), 3) / max(self.survey.white)
        gain = (weather.UNIT_GAIN * (0.42 + 0.75 * level).clip(0, 1.05)).astype(np.uint8)
        look = self._look(cv2.cvtColor(gain, cv2.COLOR_GRAY2RGB), small, placement[0, 0], rng)
        return Backdrop(image, "photo", light=self.picture.light, look=look, placement=placement)

    def _look(self, gain: np.ndarray, mirrored: np.ndarray, zoom: float, rng: Rng) -> Look:
        """Paint is never quite matt, so it faintly mirrors its surroundings."""
        survey, gloss = self.survey, 0 if self.survey.material else rng.uniform(0.01, 0.07)
        span = np.subtract(survey.white, survey.black) / 255 * (1 - gloss / 2)
        size = pixels.size_of(gain)
        veil = cv2.addWeighted(pixels.softened(mirrored, 4), gloss, pixels.flat(size, survey.black), 1, 0)
        blur = float(np.clip(zoom * np.hypot(survey.blur, 0.45), *_BLURS))
        grain = min(survey.grain / max(1, zoom) if zoom else 0, _MOST_GRAIN)
        return Look(cv2.multiply(gain, (*span.tolist(), 1)), veil, survey.saturation, blur, grain)


def best_view(photos: Sequence[Photo]) -> Photo | None:
    """The first that signs can stand in front of. Landscapes come first, and close-ups last."""
    views = [one for one in photos if one.survey.clear and not one.survey.material]
    return min(
        views,
        key=lambda one: not one.survey.horizon and 1 + (one.survey.detail < _LEAST_DETAIL),
        default=None,
    )


def _out_of_focus(image: np.ndarray, radius: float) -> np.ndarray:
    """As a lens blurs, which spreads each highlight into a disc. `radius` is a share of the longer side."""
    scale = _DISC / (2 * radius * max(image.shape[:2]))
    small = pixels.resized(image, (max(8, round(scale * image.shape[1])), max(8, round(scale * len(image)))))
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_DISC, _DISC)).astype(np.float32)
    energy = cv2.filter2D(cv2.LUT(small, _ENERGY), -1, disc / disc.sum())
    return cv2.pyrUp(cv2.convertScaleAbs(cv2.sqrt(energy)))


def _light(rng: Rng) -> tuple[float, float]:
    across = rng.around(0.75)
    return across, (1 - across**2) ** 0.5


def _small(image: np.ndarray) -> np.ndarray:
    scale = _LIGHT_SIDE / max(image.shape[:2])
    return cv2.resize(image, [max(2, round(side * scale)) for side in pixels.size_of(image)])
