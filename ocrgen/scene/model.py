"""A scene as data: a backdrop, and flat surfaces that hold shapes and text."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ocrgen.core.geometry import CURVE_POINTS, Affine, Curve, Quad, Size, bounds, move_quad, polygons, shift
from ocrgen.core.pixels import Colour, tile
from ocrgen.text.content import Table
from ocrgen.text.styles import Span
from ocrgen.typeset.ink import SetText
from ocrgen.typeset.paragraphs import Sentence


class TextShadow(NamedTuple):
    """Lengths are in ems. A `solid` shadow is the side of an extruded letter."""

    dx: float
    dy: float
    blur: float
    opacity: float
    colour: Colour
    solid: bool = False


class Paint(NamedTuple):
    """How letters are coloured. Lengths are in ems."""

    colour: Colour
    gradient: Colour | None = None  # the colour at the foot of the block
    texture: np.ndarray | None = None  # a seamless RGB picture that shows through the colour
    outline: float = 0
    outline_colour: Colour = (0, 0, 0)
    shadow: TextShadow | None = None
    roughness: float = 0  # how unevenly the pen, chalk or stamp presses, from 0 to 1
    tremor: float = 0  # how far strokes wander
    spot: tuple[float, float] = (0, 0)  # where its noise and texture start

    def outline_pixels(self, size: float) -> int:
        return max(1, round(self.outline * size)) if self.outline else 0

    def bleed(self, size: float) -> float:
        """Pixels by which the ink can pass the glyphs' own outlines."""
        return self.outline_pixels(size) + 0.6 * self.tremor * size


class Block(NamedTuple):
    """A paragraph placed on a surface, with its paint and what its label needs."""

    text: SetText
    paint: Paint
    role: str = "text"
    field: str = ""  # the path of the content that it shows, such as `items.2.price`
    sentences: Sequence[Sentence] = ()
    # Polygons that are drawn in place of glyphs, as a display's segments are. With an empty list nothing
    # is drawn: the words are already in a `Picture`.
    shapes: Sequence[np.ndarray] | None = None
    spans: Sequence[Span] = ()  # its styled runs
    curve: Curve | None = None  # `text` is set straight, and this bends its ink and its polygons alike
    blurred: bool = False  # too far off to read, so it is drawn out of focus and no word is legible

    def moved(self, by: Affine) -> "Block":
        shapes = self.shapes and [_moved(shape, by) for shape in self.shapes]
        return self._replace(
            text=self.text.moved(by), shapes=shapes, curve=self.curve and self.curve.moved(by)
        )

    def scaled(self, by: float) -> "Block":
        block = self.moved((by, 0, 0, by, 0, 0))
        return block._replace(text=replace(block.text, size=by * self.text.size))

    def polygons(self, quads: Sequence[Quad], points: int) -> np.ndarray:
        """Where some of its text's quads lie on the surface, with `points` on each long edge."""
        straight = polygons(quads, points)
        return self.curve.forward(straight) if self.curve else straight

    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of its ink."""
        if not self.curve:
            return bounds(self.text.quad)
        return bounds(self.polygons([self.text.quad], 3 * CURVE_POINTS).ravel().tolist())


def _moved(points: np.ndarray, by: Affine) -> np.ndarray:
    return points @ np.reshape(by[:4], (2, 2)) + by[4:]


class Figure(NamedTuple):
    """A filled polygon or, if it has a `stroke` width, a line through its points."""

    points: np.ndarray
    colour: Colour
    stroke: float = 0
    closed: bool = True

    def moved(self, by: Affine) -> "Figure":
        return self._replace(points=_moved(self.points, by))

    def scaled(self, by: float) -> "Figure":
        return self._replace(points=by * self.points, stroke=by * self.stroke)


class Picture(NamedTuple):
    """An RGB image, or with `colour` a stencil, stretched over a rectangle. It moves but does not turn.

    An image that has words in it has a fourth channel, which is 0 on their ink and 255 elsewhere.
    """

    image: np.ndarray
    x: float
    y: float
    size: Size
    colour: Colour | None = None
    erased: np.ndarray | None = None  # the image without its words, and with the same fourth channel
    opacity: np.ndarray | None = None

    def moved(self, by: Affine) -> "Picture":
        x, y = self.x + self.size[0] / 2, self.y + self.size[1] / 2
        return self._replace(
            x=by[0] * x + by[2] * y + by[4] - self.size[0] / 2,
            y=by[1] * x + by[3] * y + by[5] - self.size[1] / 2,
        )

    def scaled(self, by: float) -> "Picture":
        width, height = (max(1, round(by * side)) for side in self.size)
        return self._replace(x=by * self.x, y=by * self.y, size=(width, height))


class Reading(NamedTuple):
    """A cell of a chart's data: the field of a block that may print it, and its value as read off an axis."""

    field: str
    estimate: str = ""


class Plot(NamedTuple):
    """A chart's data, under a row of headings. The fields of its blocks start with `field`."""

    field: str
    rows: Sequence[Sequence[Reading]]


# What a part of a page can be. `text` is whatever is none of the others.
REGION_ROLES = (
    *("title", "heading", "paragraph", "list", "quote", "code", "formula", "table", "figure", "chart"),
    *("caption", "footnote", "header", "footer", "page_number", "text"),
)
RULE = "rule"  # the role of a line across the page, which is in its Markdown and not in its `layout`
PAGE_FURNITURE = frozenset({"header", "footer", "page_number"})  # a page's Markdown leaves these out


class Region(NamedTuple):
    """A part of a page, such as a paragraph, a table or a figure, and how it is written in Markdown."""

    role: str  # one of REGION_ROLES
    quad: Quad
    blocks: range  # its places among the surface's blocks; a photograph has none
    nest: tuple[str, ...] = ()  # the quotes and list items round it: "> ", "- ", "3. ", or spaces once begun
    mark: str = ""  # what starts it, such as "## "
    skip: int = 0  # characters at its start that `nest` or `mark` stands for, such as an item's number
    joint: str | None = None  # if it goes on with the paragraph before it, what stands between them
    leads: Sequence[str] = ()  # in code, the line breaks and indentation before each block
    table: str = ""  # a key of the scene's `tables`
    plot: Plot | None = None  # of a chart

    def moved(self, by: Affine) -> "Region":
        return self._replace(quad=move_quad(self.quad, by))


class NeighbourText(NamedTuple):
    """Neighbouring text, drawn only while none of its `probes` is in the frame: never enough to read."""

    block: Block
    probes: np.ndarray


@dataclass(eq=False)
class Surface:
    """A flat object, such as a sheet or a sign, and all that is drawn on it, in its own pixels."""

    size: Size
    colour: Colour | None  # None: the ink lies straight on the backdrop
    placement: np.ndarray  # a homography into the scene
    blocks: Sequence[Block] = ()
    figures: Sequence[Figure | Picture] = ()
    neighbours: Sequence[NeighbourText] = ()
    ground: np.ndarray | None = None  # an RGB picture of its size, in place of the flat colour
    grain: np.ndarray | None = None  # a grey picture of its size, which darkens ground and ink alike
    outline: np.ndarray | None = None  # None: the whole rectangle
    thickness: float = 0
    casts_shadow: bool = True
    text_size: float = 0  # 0 for a prop, which neither bends nor wears
    blur: float = 0  # the deviation, in pixels, of the photo that it lies on
    reading_order: int = 0  # lower is read first; surfaces that tie are read from the back to the front
    regions: Sequence[Region] = ()  # in reading order
    # A finished RGBA picture of its size, laid in place of any painting. With no `colour` it is a cut-out,
    # whose colours are already multiplied by its opacity. Its `outline` then only bounds the part in view.
    picture: np.ndarray | None = None
    light: np.ndarray | None = None  # a few RGB gains, stretched over it; 1 changes nothing
    seen: Size | None = None  # the pixels that it spans in the frame, if a steep slant narrows it

    def scaled(self, by: float) -> "Surface":
        """The same object in the same place, painted at another resolution."""
        size = max(2, math.ceil(by * self.size[0])), max(2, math.ceil(by * self.size[1]))
        return replace(
            self,
            size=size,
            placement=self.placement @ shift(0, 0, 1 / by),
            blocks=[block.scaled(by) for block in self.blocks],
            figures=[figure.scaled(by) for figure in self.figures],
            grain=None if self.grain is None else tile(self.grain, 0, 0, size),
            outline=None if self.outline is None else by * self.outline,
            thickness=by * self.thickness,
            text_size=by * self.text_size,
        )


class Look(NamedTuple):
    """How a photo's camera would have seen the things that are added to the photo."""

    light: np.ndarray  # a small RGB picture of gains, stretched over the backdrop
    veil: np.ndarray  # another, of the levels that haze and reflections add
    saturation: float
    blur: float  # the deviation of an edge, in pixels
    grain: float  # the deviation of the noise, in levels
    sunny: bool = False  # shadows have sharp edges
    relit: bool = False  # the backdrop is a bare material, so it takes all this too


class Backdrop(NamedTuple):
    """What lies behind the surfaces.

    A `tile` repeats, a `view` is enlarged to fill the frame, and a `photo` is the scene itself.
    """

    image: np.ndarray
    kind: str = "tile"
    scale: float = 1
    spot: tuple[float, float] = (0, 0)
    light: tuple[float, float] | None = None  # the way shadows fall in the picture
    tint: Colour | None = None  # what its light makes of white
    look: Look | None = None
    placement: np.ndarray | None = None  # a homography from a `photo` into the scene, if they differ


@dataclass(eq=False)
class Scene:
    """All that the renderer needs to draw one image, and the labeller to describe it."""

    surfaces: Sequence[Surface]  # from the back to the front
    backdrop: Backdrop | None  # None: the only surface fills the frame
    focus: Quad  # what the camera frames, on the first surface if there is no backdrop
    margins: tuple[float, float, float, float]  # pixels left of, above, right of and below the focus
    text_size: float  # a typical em, by which blur is scaled
    light: tuple[float, float] = (0.4, 0.9)  # the way shadows fall
    structure: str = ""  # json, form, html, latex or markdown
    tables: Mapping[str, Table] = field(default_factory=dict)
    crowded: bool = False  # it has so many texts that a doubtful word is smeared, and not all drawn again
    left_out: Sequence[str] = ()  # the sort of each thing of the user's that it could not draw

    def in_reading_order(self) -> list[int]:
        """The places in `surfaces` of those that hold text, in the order in which they are read."""
        written = [depth for depth, surface in enumerate(self.surfaces) if surface.blocks]
        return (
            sorted(written, key=lambda depth: self.surfaces[depth].reading_order) if written[1:] else written
        )
