"""Palettes: the colours of an object's ground, ink and accent."""

import functools
import re
from collections.abc import Collection
from typing import NamedTuple

from ocrgen.core import pixels
from ocrgen.core.errors import suggest
from ocrgen.core.files import builtin
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.core.settings import read_yaml


class Palette(NamedTuple):
    """The colours of one object: its background, its text and an accent."""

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
def palettes() -> dict[str, list[Palette]]:
    """The built-in palettes, by the name of their group."""
    listed = read_yaml(builtin("templates") / "palettes.yaml")
    return {name: [parse_palette(row) for row in rows] for name, rows in listed.items()}


def parse_palette(row: str) -> Palette:
    return Palette(*map(parse_colour, row.split()))


def check_palette(name: str, groups: Collection[str]) -> str:
    """Return `name` if it is one of `groups` or `#ground #ink #accent`, and raise ValueError if not."""
    if name.startswith("#"):
        if not re.fullmatch(r"#[0-9a-f]{6}(\s#[0-9a-f]{6}){2}", name.lower()):
            raise ValueError(f"'{name}' is not three colours; write '#rrggbb #rrggbb #rrggbb'")
    elif name not in groups:
        raise ValueError(f"unknown palette '{name}'; {suggest(name, groups)}")
    return name


def varied(colour: Colour, rng: Rng, by: float) -> Colour:
    """The colour made lighter or darker by up to about `by` levels, and shifted a little in hue."""
    both = rng.around(by)
    red, green, blue = (min(255, max(0, round(level + both + rng.around(by / 2)))) for level in colour)
    return red, green, blue


def draw_palette(name: str, rng: Rng) -> Palette:
    """One of a named group, or `#ground #ink #accent`."""
    ground, ink, accent = parse_palette(name) if name.startswith("#") else rng.pick(palettes()[name])
    return Palette(varied(ground, rng, 4), varied(ink, rng, 10), varied(accent, rng, 12))
