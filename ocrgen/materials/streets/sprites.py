"""The pool of street pictures, each painted once for all workers and kept at many sizes."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core.cache import Cache, digest
from ocrgen.core.seeds import Rng, stream
from ocrgen.materials import procedural
from ocrgen.materials.scenery import Scenery
from ocrgen.materials.streets import cutouts, fronts
from ocrgen.materials.streets.canvas import Canvas


class _Kind(NamedTuple):
    paint: Callable[..., Canvas]
    variants: int
    clear: bool = True
    textured: bool = False


_KINDS = {
    "shop": _Kind(fronts.shop, 28, clear=False),
    "shelves": _Kind(fronts.shelves, 8, clear=False),
    "artwork": _Kind(fronts.artwork, 20, clear=False),
    "ceiling": _Kind(fronts.ceiling, 10, clear=False),
    "storeys": _Kind(fronts.storeys, 14, clear=False, textured=True),
    "cladding": _Kind(fronts.cladding, 14, clear=False, textured=True),
    "floor": _Kind(fronts.floor, 8, clear=False, textured=True),
    "road": _Kind(fronts.road, 4, clear=False, textured=True),
    "tube": _Kind(cutouts.tube, 4, clear=False),
    "person": _Kind(cutouts.person, 32),
    "tree": _Kind(cutouts.tree, 5),
    "plant": _Kind(cutouts.plant, 8),
    "railing": _Kind(cutouts.railing, 14),
    "garland": _Kind(cutouts.garland, 8),
    "car": _Kind(cutouts.car, 8),
    "bicycle": _Kind(cutouts.bicycle, 3),
    "street_lamp": _Kind(cutouts.street_lamp, 4),
    "bracket": _Kind(cutouts.bracket, 5),
    "awning": _Kind(cutouts.awning, 8),
    "shadow": _Kind(cutouts.shadow, 2),
    "sheen": _Kind(cutouts.sheen, 4),
}
_KEPT = 1500  # reduced copies, which come to about 100 MB


class Sprite(NamedTuple):
    """The name of one of the pictures."""

    kind: str
    variant: int

    @classmethod
    def any(cls, kind: str, rng: Rng) -> "Sprite":
        return cls(kind, int(rng.random() * _KINDS[kind].variants))

    @property
    def clear(self) -> bool:
        """Whether it is a cut-out."""
        return _KINDS[self.kind].clear


@functools.cache
def _revision() -> str:
    folders = Path(__file__).parent, Path(procedural.__file__).parent
    return digest([path.read_text("utf-8") for folder in folders for path in sorted(folder.glob("*.py"))])


class SpritePool:
    """RGBA pictures whose colours are multiplied by their opacity."""

    def __init__(self, cache: Cache, scenery: Scenery) -> None:
        self._cache, self._scenery = cache, scenery
        self.whole = functools.cache(self._whole)
        self._halved = functools.lru_cache(_KEPT)(self._halve)

    def paint_all(self) -> None:
        for name, kind in _KINDS.items():
            for variant in range(kind.variants):
                self.whole(Sprite(name, variant))

    def reduced(self, sprite: Sprite, width: float, height: float) -> np.ndarray:
        """The picture, halved along each side until it is about this size."""
        rows, columns = self.whole(sprite).shape[:2]
        across, down = (
            int(min(full / 4, 1.35 * full / side)).bit_length()
            for full, side in ((columns, width), (rows, height))
        )
        return self._halved(sprite, max(0, across - 1), max(0, down - 1))

    def _halve(self, sprite: Sprite, across: int, down: int) -> np.ndarray:
        if not (across or down):
            return self.whole(sprite)
        larger = self._halved(sprite, max(0, across - 1), max(0, down - 1))
        return cv2.resize(larger, None, fx=0.5 if across else 1, fy=0.5 if down else 1)

    def _whole(self, sprite: Sprite) -> np.ndarray:
        kind, rng = _KINDS[sprite.kind], stream(*sprite)

        def paint() -> np.ndarray:
            textures = [lambda name: self._scenery.material("texture", name, rng)] * kind.textured
            return kind.paint(rng, *textures).finished()

        return self._cache.array("materials", [_revision(), *sprite], paint)
