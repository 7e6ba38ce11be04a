"""What scenes are made of besides text: settings, palettes, and the pool of painted surfaces."""

import functools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ocrgen.core import pixels
from ocrgen.core.cache import Cache, digest
from ocrgen.core.errors import unknown
from ocrgen.core.files import builtin
from ocrgen.core.geometry import Size
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Chance
from ocrgen.core.settings import read_yaml
from ocrgen.scene import materials
from ocrgen.scene.backgrounds import Backgrounds
from ocrgen.scene.model import Backdrop
from ocrgen.scene.pictures import load_picture


class _Pool(NamedTuple):
    names: Sequence[str]
    paint: Callable[[str, int], np.ndarray]
    variants: int


_POOLS = {
    "texture": _Pool(list(materials.TEXTURES), materials.paint_texture, 4),
    "grain": _Pool(list(materials.GRAINS), materials.paint_grain, 2),
    "view": _Pool(list(materials.VIEWS), materials.paint_view, 3),
    "prop": _Pool(list(materials.PROPS), materials.paint_prop, 3),
}

# A finger and a branch have no length here, because they reach in from outside the picture.
_PROP_EMS = {"cup": 20, "pen": 24, "pencil": 26, "coin": 4, "clip": 5, "phone": 24, "key": 9, "spoon": 20}
_PROP_EMS |= {"pills": 14, "leaf": 9, "tape": 9, "sticker": 5, "pin": 3, "bolt": 2}


class Place(NamedTuple):
    """What a setting, such as a café, is made of."""

    desk: Sequence[str]
    wall: Sequence[str]
    view: Sequence[str]
    props: Sequence[str]
    obstacles: Sequence[str]
    palettes: Sequence[str]
    warmth: Sequence[float]  # the range of its light, from -1 (blue) to 1 (orange)


class Palette(NamedTuple):
    ground: Colour
    ink: Colour
    accent: Colour

    def colour(self, name: str) -> Colour:
        """A slot of the palette, a mixture of two, or `#rrggbb`."""
        match name:
            case "ground" | "ink" | "accent":
                return self[self._fields.index(name)]
            case "muted":
                return pixels.mix(self.ink, self.ground, 0.25)
            case "faint":
                return pixels.mix(self.ground, self.ink, 0.25)
            case "tint":
                return pixels.mix(self.ground, self.accent, 0.13)
        return parse_colour(name)


COLOUR_PATTERN = r"^(ground|ink|accent|muted|faint|tint|none|#[0-9a-fA-F]{6})$"


def parse_colour(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


@functools.cache
def places() -> dict[str, Place]:
    return {name: Place(**parts) for name, parts in read_yaml(builtin("templates") / "settings.yaml").items()}


def place_of(setting: str) -> Place:
    if setting not in places():
        raise unknown("setting", setting, places())
    return places()[setting]


@functools.cache
def palettes() -> dict[str, list[Palette]]:
    listed = read_yaml(builtin("templates") / "palettes.yaml")
    return {name: [parse_palette(row) for row in rows] for name, rows in listed.items()}


def parse_palette(row: str) -> Palette:
    return Palette(*map(parse_colour, row.split()))


def varied(colour: Colour, chance: Chance, by: float) -> Colour:
    """The colour as another batch of paint, or another year of sun, leaves it."""
    both = chance.around(by)
    red, green, blue = (min(255, max(0, round(level + both + chance.around(by / 2)))) for level in colour)
    return red, green, blue


def draw_palette(name: str, chance: Chance) -> Palette:
    """One of a named group, or `#ground #ink #accent`."""
    ground, ink, accent = parse_palette(name) if name.startswith("#") else chance.pick(palettes()[name])
    return Palette(varied(ground, chance, 4), varied(ink, chance, 10), varied(accent, chance, 12))


@functools.cache
def _painter_revision() -> str:
    return digest([path.read_text("utf-8") for path in sorted(Path(materials.__file__).parent.glob("*.py"))])


class Scenery:
    """Painted materials, each made once for all workers, and the user's pictures."""

    def __init__(self, cache: Cache, backgrounds: Backgrounds | None = None) -> None:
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

    def material(self, kind: str, name: str, chance: Chance) -> np.ndarray:
        """A `texture`, `grain`, `view` or `prop`."""
        return self._painted(kind, name, int(chance.random() * _POOLS[kind].variants))

    def grain(self, name: str, size: Size, chance: Chance) -> np.ndarray:
        return pixels.tile(self.material("grain", name, chance), chance.random(), chance.random(), size)

    def own_picture(self, setting: str, chance: Chance) -> np.ndarray | None:
        """A part of one of the user's or the generated pictures, as often as the recipe asks for them."""
        backdrop = self._picture(setting, "", chance)
        return None if backdrop is None else backdrop.image

    def backdrop(self, setting: str, behind: str, chance: Chance) -> Backdrop:
        """What lies `behind` an object in a setting: a `desk`, a `wall` or a `view`."""
        spot = chance.random(), chance.random()
        if picture := self._picture(setting, behind, chance):
            return picture
        name = chance.pick(getattr(place_of(setting), behind))
        if behind == "view":
            return Backdrop(self.material("view", name, chance), "view", chance.uniform(1.01, 1.35), spot)
        return Backdrop(
            self.material("texture", name, chance),
            "tile",
            chance.uniform(0.9, 1.4) * (1.4 if behind == "desk" else 1),
            spot,
        )

    def prop(self, setting: str, handheld: bool, chance: Chance, covering: bool) -> tuple[np.ndarray, float]:
        """An object of the setting, or one that gets in the way of text, and its length in ems of print."""
        place = place_of(setting)
        name = chance.pick((*place.obstacles, *["finger"] * 2 * handheld) if covering else place.props)
        return self.material("prop", name, chance), _PROP_EMS.get(name, 0)

    def _load(self, kind: str, name: str, variant: int) -> np.ndarray:
        key = [_painter_revision(), kind, name, variant]
        return self._cache.array("materials", key, lambda: _POOLS[kind].paint(name, variant))

    def _picture(self, setting: str, behind: str, chance: Chance) -> Backdrop | None:
        if not self.backgrounds or not chance.happens(self.backgrounds.settings.share):
            return None
        chosen = chance.pick(self.backgrounds.fitting(setting, behind, places()))
        image, light, tint = load_picture(chosen.stored).varied(chance, recolour=not chosen.sha256)
        # The object stands on the crop's calm middle.
        return Backdrop(image, "view", 1.01, (0.5, 0.5), light=light, tint=tint)
