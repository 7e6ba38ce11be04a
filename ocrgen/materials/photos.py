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
_LEAST_DETAIL = 0.5


class Photo(NamedTuple):
    stored: Path
    survey: Survey

    @property
    def picture(self) -> BackgroundPicture:
        return load_picture(self.stored)

    def as_wall(self, rng: Rng) -> Backdrop:
        """A picture of a material as a wall that fills the frame, in daylight of its own."""
        light = _light(rng)
        image = weather.weathered(self.picture.image[:, :: rng.sign()], light, rng)
        small = _small(image)
        look = self._look(weather.daylight(pixels.size_of(small), light, rng), small, 1, rng)
        return Backdrop(
            image, "view", 1.01, (rng.random(), rng.random()), light, look=look._replace(relit=True)
        )

    def as_view(self, frame: Size, rng: Rng) -> Backdrop:
        """A part that shows nobody, as the distance behind signs that stand in front of it."""
        assert self.survey.clear
        left, top, right, bottom = self.survey.clear
        way = rng.sign()
        image = self.picture.image[top:bottom, left:right][:, ::way]
        light = way * self.picture.light[0], self.picture.light[1]
        small = _small(image)
        sun = weather.daylight(pixels.size_of(small), light, rng)
        sun = cv2.cvtColor(pixels.levels(sun[..., 1], 0.7, 0.28 * weather.UNIT_GAIN), cv2.COLOR_GRAY2RGB)
        look = self._look(sun, small[:, ::-1], np.divide(frame, pixels.size_of(image)).max(), rng)
        return Backdrop(image, "view", 1.01, (rng.random(), rng.uniform(0.4, 1)), light, look=look)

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
        grain = min(survey.grain / zoom, _MOST_GRAIN)
        return Look(cv2.multiply(gain, (*span.tolist(), 1)), veil, survey.saturation, blur, grain)


def best_view(photos: Sequence[Photo]) -> Photo | None:
    """The first that signs can stand in front of. A close-up has nothing of their scale, so it comes last."""
    views = [one for one in photos if one.survey.clear and not one.survey.material]
    return min(views, key=lambda one: one.survey.detail < _LEAST_DETAIL, default=None)


def _light(rng: Rng) -> tuple[float, float]:
    across = rng.around(0.75)
    return across, (1 - across**2) ** 0.5


def _small(image: np.ndarray) -> np.ndarray:
    scale = _LIGHT_SIDE / max(image.shape[:2])
    return cv2.resize(image, [max(2, round(side * scale)) for side in pixels.size_of(image)])
