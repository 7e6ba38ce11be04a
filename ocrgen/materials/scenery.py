"""What scenes are made of besides text: the settings, and the pool of painted surfaces and pictures."""

import functools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ocrgen.core import pixels
from ocrgen.core.cache import Cache, digest
from ocrgen.core.errors import unknown
from ocrgen.core.files import builtin
from ocrgen.core.geometry import Size
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import read_yaml
from ocrgen.materials import procedural
from ocrgen.materials.backgrounds import Backgrounds
from ocrgen.materials.photos import Photo
from ocrgen.materials.pictures import load_picture
from ocrgen.scene.model import Backdrop


class _Pool(NamedTuple):
    names: Sequence[str]
    paint: Callable[[str, int], np.ndarray]
    variants: int


_POOLS = {
    "texture": _Pool(list(procedural.TEXTURES), procedural.paint_texture, 4),
    "grain": _Pool(list(procedural.GRAINS), procedural.paint_grain, 2),
    "view": _Pool(list(procedural.VIEWS), procedural.paint_view, 3),
    "prop": _Pool(list(procedural.PROPS), procedural.paint_prop, 3),
}

# A finger and a branch have no length here, because they reach in from outside the picture.
_PROP_EMS = {"cup": 20, "pen": 24, "pencil": 26, "coin": 4, "clip": 5, "phone": 24, "key": 9, "spoon": 20}
_PROP_EMS |= {"pills": 14, "leaf": 9, "tape": 9, "sticker": 5, "pin": 3, "bolt": 2}
_RELIEFS = ("brick", "brick", "stone", "planks", "planks", "plaster", "plaster", "concrete")
_CANDIDATES = 4  # more would let one fit picture among many stand in most samples


class Place(NamedTuple):
    """What a setting, such as a café, is made of."""

    desk: Sequence[str]
    wall: Sequence[str]
    view: Sequence[str]
    props: Sequence[str]
    obstacles: Sequence[str]
    palettes: Sequence[str]
    warmth: Sequence[float]  # the range of its light, from -1 (blue) to 1 (orange)


@functools.cache
def places() -> dict[str, Place]:
    return {name: Place(**parts) for name, parts in read_yaml(builtin("templates") / "settings.yaml").items()}


def place_of(setting: str) -> Place:
    """The materials of a named setting. Raises OcrgenError if the name is unknown."""
    if setting not in places():
        raise unknown("setting", setting, places())
    return places()[setting]


@functools.cache
def _painter_revision() -> str:
    return digest([path.read_text("utf-8") for path in sorted(Path(procedural.__file__).parent.glob("*.py"))])


class Scenery:
    """Painted materials, each made once for all workers, and the user's pictures."""

    def __init__(self, cache: Cache, backgrounds: Backgrounds) -> None:
        self._cache = cache
        self.backgrounds = backgrounds
        self._painted = functools.cache(self._load)

    def paint_all(self, threads: int) -> None:
        wanted = [
            (kind, name, n)
            for kind, pool in _POOLS.items()
            for name in pool.names
            for n in range(pool.variants)
        ]
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda key: self._load(*key), wanted))

    def material(self, kind: str, name: str, rng: Rng) -> np.ndarray:
        """A `texture`, `grain`, `view` or `prop`."""
        return self._painted(kind, name, int(rng.random() * _POOLS[kind].variants))

    def grain(self, name: str, size: Size, rng: Rng) -> np.ndarray:
        return pixels.tile(self.material("grain", name, rng), rng.random(), rng.random(), size)

    def own_picture(self, setting: str, rng: Rng) -> np.ndarray | None:
        """A part of one of the user's or the generated pictures, as often as the recipe asks for them."""
        backdrop = self._picture(setting, "", rng, 0)
        return None if backdrop is None else backdrop.image

    def backdrop(self, setting: str, behind: str, rng: Rng, sample: int, pictured: bool = True) -> Backdrop:
        """What lies `behind` an object in a setting: a `desk`, a `wall` or a `view`. `sample` is an index."""
        spot = rng.random(), rng.random()
        if pictured and (picture := self._picture(setting, behind, rng, sample)):
            return picture
        name = rng.pick(getattr(place_of(setting), behind))
        if behind == "view":
            return Backdrop(self.material("view", name, rng), "view", rng.uniform(1.01, 1.35), spot)
        return Backdrop(
            self.material("texture", name, rng),
            "tile",
            rng.uniform(0.9, 1.4) * (1.4 if behind == "desk" else 1),
            spot,
        )

    def photos(self, setting: str, behind: str, rng: Rng, sample: int) -> Iterator[Photo]:
        """A few of the recipe's pictures to choose from, as often as it asks for one."""
        if self.backgrounds and rng.happens(self.backgrounds.settings.share):
            fitting = self.backgrounds.fitting(setting, behind, places(), sample)
            for chosen in [rng.pick(fitting) for _ in range(_CANDIDATES)]:
                yield Photo(chosen.stored, self.backgrounds.survey(chosen))

    def relief(self, rng: Rng) -> np.ndarray:
        """A painted wall, whose joints and bumps show through a coat of the user's material."""
        return self.material("texture", rng.pick(_RELIEFS), rng)

    def prop(self, setting: str, handheld: bool, rng: Rng, covering: bool) -> tuple[np.ndarray, float]:
        """An object of the setting, or one that gets in the way of text, and its length in ems of print."""
        place = place_of(setting)
        name = rng.pick((*place.obstacles, *["finger"] * 2 * handheld) if covering else place.props)
        return self.material("prop", name, rng), _PROP_EMS.get(name, 0)

    def _load(self, kind: str, name: str, variant: int) -> np.ndarray:
        key = [_painter_revision(), kind, name, variant]
        return self._cache.array("materials", key, lambda: _POOLS[kind].paint(name, variant))

    def _picture(self, setting: str, behind: str, rng: Rng, sample: int) -> Backdrop | None:
        if not self.backgrounds or not rng.happens(self.backgrounds.settings.share):
            return None
        chosen = rng.pick(self.backgrounds.fitting(setting, behind, places(), sample))
        image, light, tint = load_picture(chosen.stored).varied(rng, recolour=not chosen.sha256)
        # The object stands on the crop's calm middle.
        return Backdrop(image, "view", 1.01, (0.5, 0.5), light=light, tint=tint)
