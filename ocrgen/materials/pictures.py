"""Background pictures as a sample sees them: a calm crop, its colours varied, and its light."""

import functools
import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core.errors import OcrgenError
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng

_CELLS = 24  # the side of the map on which calm and light are measured
_TRIED_CROPS = 6
_SMALLEST_CROP = 0.55


class BackgroundPicture(NamedTuple):
    image: np.ndarray
    unrest: np.ndarray  # how busy each cell is
    light: tuple[float, float]  # the way shadows fall
    white: np.ndarray  # what its light leaves of red, green and blue, from 0 to 1

    @classmethod
    def of(cls, image: np.ndarray) -> "BackgroundPicture":
        small = cv2.resize(image, (8 * _CELLS, 8 * _CELLS), interpolation=cv2.INTER_AREA)
        grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
        edges = np.abs(cv2.Laplacian(grey, cv2.CV_32F))
        # Shadows fall away from the brighter side, and always somewhat downwards.
        half = 4 * _CELLS
        across = float(grey[:, :half].mean() - grey[:, half:].mean())
        down = max(float(grey[:half].mean() - grey[half:].mean()), 0.35 * abs(across), 8)
        reach = math.hypot(across, down)
        # The brightest tenth stands for the light. Much of its colour is the things' own, so part counts.
        lit = small[grey >= np.percentile(grey, 90)].mean(0) + 1
        white = (1 - 0.22 * (1 - lit / lit.max())) * (1 - 0.3 * max(0, 1 - lit.max() / 220))
        unrest = cv2.resize(edges, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
        return cls(image, unrest, (across / reach, down / reach), white)

    def varied(self, rng: Rng, recolour: bool) -> tuple[np.ndarray, tuple[float, float], Colour]:
        """The crop, of a few, whose middle is calmest; the way its shadows fall; and its light's colour."""
        crops = [(rng.uniform(_SMALLEST_CROP, 1), rng.random(), rng.random()) for _ in range(_TRIED_CROPS)]
        side, x, y = min(crops, key=lambda crop: self._unrest_within(*crop))
        height, width = self.image.shape[:2]
        left, top = int(x * (1 - side) * width), int(y * (1 - side) * height)
        image = self.image[top : top + math.ceil(side * height), left : left + math.ceil(side * width)]
        light, white = self.light, self.white
        if recolour:
            exposure = rng.uniform(0.85, 1.1)
            gain = [exposure + rng.around(0.06) for _ in range(3)]
            image, white = cv2.transform(image, np.diag(gain)), np.minimum(1, white * np.sqrt(gain))
            if rng.happens(0.5):
                image, light = cv2.flip(image, 1), (-light[0], light[1])
        red, green, blue = (round(255 * share) for share in white.tolist())
        return image, light, (red, green, blue)

    def _unrest_within(self, side: float, x: float, y: float) -> float:
        left, top = (int(_CELLS * (start * (1 - side) + side / 5)) for start in (x, y))
        cells = round(_CELLS * side * 3 / 5)
        return float(self.unrest[top : top + cells, left : left + cells].mean())


@functools.lru_cache(maxsize=16)
def load_picture(path: Path) -> BackgroundPicture:
    """The background that is cached at `path`. Raises OcrgenError if it does not decode."""
    image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB) if path.stat().st_size else None
    if image is None:
        raise OcrgenError(f"the cached background {path} is damaged; delete it and run again")
    return BackgroundPicture.of(image)
