"""How a chart looks: the habits of plotting libraries, spreadsheets and print."""

from typing import NamedTuple

from ocrgen.core import pixels
from ocrgen.core.languages import language
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng

_PALETTES = [
    [tuple(bytes.fromhex(colour)) for colour in colours.split()]
    for colours in (
        "1f77b4 ff7f0e 2ca02c d62728 9467bd 8c564b e377c2 7f7f7f",
        "4472c4 ed7d31 a5a5a5 ffc000 5b9bd5 70ad47 264478 9e480e",
        "4f81bd c0504d 9bbb59 8064a2 4bacc6 f79646 2c4d75 772c2a",
        "0072b2 e69f00 009e73 cc79a7 56b4e9 d55e00 f0e442 555555",
        "f8766d 00bfc4 7cae00 c77cff cd9600 00a9ff ff61cc 666666",
        "14375a c8102e 8fa9c4 b0b0b0 d9a441 3c7d7a 6b4c7a 404040",
    )
]
_SHADES = (0, 0.55, 0.28, 0.76, 0.14, 0.42, 0.66, 0.86)  # neighbours differ most
_BUILT_IN_COLOURS, _GREYS = 0.6, 0.12  # shares of charts; the rest are shades of the page's accent
_MIRRORED = 0.6  # of charts in right-to-left languages; the rest keep their axes as software draws them
# Where lines run round the plot, whether it has a grid and tick marks, and whether it is shaded.
_HABITS = (
    ("box", False, True, False),
    ("box", True, True, False),
    ("corner", False, True, False),
    ("corner", True, True, False),
    ("base", True, False, False),
    ("base", True, False, False),
    ("base", False, False, False),
    ("none", True, False, True),
)


class ChartStyle(NamedTuple):
    """What a chart takes from its page. `em` is the size of its smallest text, in pixels."""

    em: float
    ink: Colour
    ground: Colour
    accent: Colour
    seed: float = 0  # picks every other choice of its look


class Look(NamedTuple):
    em: float
    ink: Colour
    ground: Colour
    colours: list[Colour]
    spines: str  # box, corner, base or none
    grid: bool
    marks: bool
    shaded: bool
    outlined: bool  # bars have a line round them
    values: bool  # values are printed where they fit
    sideways: bool  # bars lie down even if their names would fit under them
    bar_share: float
    markers: bool
    legend: str  # top, bottom or side
    centred: bool
    hole: float  # of a pie, as a share of its radius
    rtl: bool
    mirrored: bool

    @property
    def hairline(self) -> int:
        return max(1, round(self.em / 16))

    def colour(self, number: int) -> Colour:
        return self.colours[number % len(self.colours)]


def draw_look(style: ChartStyle, lang: str) -> Look:
    """The same choices in every language, but for direction."""
    rng, rtl = Rng(style.seed), language(lang).rtl
    spines, grid, marks, shaded = rng.pick(_HABITS)
    luck, palette = rng.random(), rng.pick(_PALETTES)
    grey = luck > 1 - _GREYS
    if luck < _BUILT_IN_COLOURS:
        colours = [pixels.mix(colour, style.ground, 0.04) for colour in palette]
    else:
        strongest = pixels.mix(style.ink, style.ground, 0.15) if grey else style.accent
        colours = [pixels.mix(strongest, style.ground, shade) for shade in _SHADES]
    return Look(
        em=style.em,
        ink=style.ink,
        ground=style.ground,
        colours=colours,
        spines=spines,
        grid=grid,
        marks=marks,
        shaded=shaded,
        outlined=rng.happens(0.2) or grey,
        values=rng.happens(0.5) or not (grid or marks),
        sideways=rng.happens(0.15),
        bar_share=rng.uniform(0.55, 0.82),
        markers=rng.happens(0.6),
        legend=rng.pick(("top", "bottom", "bottom", "side")),
        centred=rng.happens(0.7),
        hole=rng.uniform(0.4, 0.55) * rng.happens(0.35),
        rtl=rtl,
        mirrored=rng.happens(_MIRRORED) and rtl,
    )
