"""The painters by name, and the conversion of their work to 8-bit images."""

import zlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from . import fabrics, grains, landscapes, masonry, nature, sheets, stationery, timber, town, trinkets
from .noise import Field, Generator
from .solids import Solid

Painter = Callable[[Generator, int], Field]
Pixels = NDArray[np.uint8]

TEXTURES: dict[str, Painter] = {
    "wood": timber.wood,
    "planks": timber.planks,
    "brick": masonry.brick,
    "concrete": masonry.concrete,
    "plaster": masonry.plaster,
    "stone": masonry.stone,
    "tiles": masonry.tiles,
    "metal": sheets.metal,
    "cloth": fabrics.cloth,
    "marble": sheets.marble,
    "granite": sheets.granite,
    "laminate": timber.laminate,
    "cork": sheets.cork,
    "cardboard": sheets.cardboard,
    "asphalt": masonry.asphalt,
}
GRAINS: dict[str, Painter] = {
    "paper": grains.paper,
    "recycled": grains.recycled,
    "thermal": grains.thermal,
    "card": grains.card,
    "paint": grains.paint,
    "brushed": grains.brushed,
    "plastic": grains.plastic,
    "wood": grains.wood,
    "slate": grains.slate,
    "fabric": grains.fabric,
    "stone": grains.stone,
}
VIEWS: dict[str, Painter] = {
    "sky": landscapes.sky,
    "street": town.street,
    "park": landscapes.park,
    "interior": town.interior,
    "shelves": town.shelves,
    "mountains": landscapes.mountains,
    "coast": landscapes.coast,
    "skyline": town.skyline,
    "fields": landscapes.fields,
}
PROPS: dict[str, Callable[[Generator, int], Solid]] = {
    "cup": trinkets.cup,
    "pen": stationery.pen,
    "pencil": stationery.pencil,
    "coin": trinkets.coin,
    "clip": stationery.clip,
    "phone": trinkets.phone,
    "key": trinkets.key,
    "spoon": trinkets.spoon,
    "pills": trinkets.pills,
    "leaf": nature.leaf,
    "branch": nature.branch,
    "finger": nature.finger,
    "tape": stationery.tape,
    "sticker": stationery.sticker,
    "pin": stationery.pin,
    "bolt": trinkets.bolt,
}


def _seeded(kind: str, name: str, variant: int) -> Generator:
    return np.random.default_rng(zlib.crc32(f"{kind}/{name}/{variant}".encode()))


def _pixels(image: Field) -> Pixels:
    return np.clip(image * 255 + 0.5, 0, 255).astype(np.uint8)


def paint_texture(name: str, variant: int) -> Pixels:
    """A 768 x 768 RGB surface that tiles without a seam."""
    return _pixels(TEXTURES[name](_seeded("texture", name, variant), variant))


def paint_grain(name: str, variant: int) -> Pixels:
    """A tileable 768 x 768 grey multiplier for an object's own colour; 255 leaves it unchanged."""
    return _pixels(GRAINS[name](_seeded("grain", name, variant), variant))


def paint_view(name: str, variant: int) -> Pixels:
    """An RGB picture of a place, 768 high and 1024 wide."""
    return _pixels(VIEWS[name](_seeded("view", name, variant), variant))


def paint_prop(name: str, variant: int) -> Pixels:
    """A small object lit from the upper left, as RGBA with straight alpha and no cast shadow."""
    return _pixels(PROPS[name](_seeded("prop", name, variant), variant).rgba())
