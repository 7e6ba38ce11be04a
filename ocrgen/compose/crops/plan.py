"""One crop's choices, and the scene that they make in a language."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import cv2
import numpy as np

from ocrgen.compose.base import Resources
from ocrgen.compose.crops.framing import Side, edge_figure, neighbour_text
from ocrgen.compose.crops.on_ground import LONGEST, Site, scene_on_ground
from ocrgen.compose.crops.ruling import Ruling
from ocrgen.core import pixels
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Size, bounds
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.labels.geometry import script_detail
from ocrgen.scene.model import Block, Paint, Scene, Surface
from ocrgen.text.content import Locale, Phrase
from ocrgen.typeset.handwriting.hands import Hand
from ocrgen.typeset.handwriting.writing import write
from ocrgen.typeset.library import FontRequest
from ocrgen.typeset.paragraphs import Paragraph, Substitution, shape_paragraph, text_pairs
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

_INK_PADDING = 1.0  # pixels by which a polygon and its frame pass the ink; a margin of 0 should touch it
_IDENTITY, _RIGHT_ANGLE = np.eye(3), np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
_STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))  # to the left, above, to the right, below


@dataclass(slots=True, kw_only=True)
class CropPlan:
    """Every random choice of one crop. `scene` sets its text in a language."""

    setting: ClassVar[str] = "street"
    facts: ClassVar[Mapping[str, Any]] = {}

    resources: Resources
    traits: frozenset[str]
    shown: bool  # a negative is as large as its text would have been
    phrase: Phrase
    request: FontRequest
    size: float
    tracking: float
    vertical: bool
    paint: Paint
    ground: Colour
    picture: np.ndarray | None
    texture: float
    mottle: tuple[np.ndarray, float] | None  # a picture, and the deviation in levels to which it is scaled
    spot: tuple[float, float]
    sides: list[Side]
    line_box: tuple[float, float] | None  # ems above and below the baseline that the crop at least holds
    substitution: Substitution | None
    size_follows_script: bool
    turns: int  # right angles, clockwise
    site: Site | None  # it takes the place of the size, the ground, the picture and the sides
    hand: Hand | None = None
    ruling: Ruling | None = None

    def scene(self, locale: Locale, target: Locale, like: Scene | None = None) -> Scene:
        pairs = text_pairs([self.phrase], locale, target)
        if not pairs:
            raise Rejected(
                "no translation", f"the text has none in '{locale.lang}'; give parallel text with --text"
            )
        paragraph = shape_paragraph(
            pairs,
            locale.lang,
            self.request,
            self.resources.fonts,
            self.tracking,
            self.vertical,
            keep_case=True,
            substitution=self.substitution,
        )
        if self.site:
            scene = scene_on_ground(self.site, paragraph, self.paint, self.hand, self.resources.clusters)
        else:
            scene = self._framed(paragraph)
        (surface,) = scene.surfaces
        if not self.shown:
            surface.blocks = surface.neighbours = ()
        if self.mottle:
            picture, deviation = self.mottle
            patch = pixels.tile(picture, *self.spot[::-1], surface.size)
            mean, own = (value.item() for value in cv2.meanStdDev(patch))
            gain = deviation / (own + 2)
            surface.grain = pixels.levels(patch, gain, 255 - 1.6 * deviation - gain * mean)
        for _ in range(self.turns):
            left, top, right, bottom = scene.margins
            surface.placement, scene.margins = _RIGHT_ANGLE @ surface.placement, (bottom, left, top, right)
        return scene

    def _framed(self, paragraph: Paragraph) -> Scene:
        em = self.size
        if self.size_follows_script and not paragraph.shaped.text.isascii():
            em *= script_detail(paragraph.shaped.text)
        style = ParagraphStyle(em, 1, "start", paragraph.stretch, paragraph.slant, 0, self.paint.bleed(em))
        wrapped = wrap(paragraph.shaped, style)
        if wrapped.length > LONGEST:
            raise Rejected("text does not fit", f"it is over {LONGEST} pixels long; lower lettering.size")
        left, top, right, bottom = (round(em * (0.5 + side.margin)) + 2 for side in self.sides)
        text = place(wrapped, left, top, wrapped.length, False, self.resources.clusters)
        baseline = top + wrapped.baseline
        if self.hand:
            text = write(text, self.hand, Rng(self.hand.seed), (left, math.inf))
            dx, dy = left - text.quad[0], top - text.quad[1]
            text, baseline = text.moved((1, 0, 0, 1, dx, dy)), baseline + dy
        x0, y0, x1, y1 = box = bounds(text.quad)
        if min(x0, y0) < 1:
            raise Rejected("text leaves its object", f"{text.font} reaches far beyond its letters' own room")
        a, b, c, d = (side.margin * em - _INK_PADDING for side in self.sides)
        if self.line_box and not paragraph.shaped.vertical:
            above, below = self.line_box
            # A side with a neighbour keeps its margin, or more of the neighbour would show.
            b = b if self.sides[1].gap else max(b, y0 - baseline + above * em)
            d = d if self.sides[3].gap else max(d, baseline + below * em - y1)
        size = math.ceil(x1) + right, math.ceil(y1) + max(bottom, math.ceil(d) + 2)
        ground, paint = self._ground(size)
        block = Block(text, paint, "text", "", paragraph.sentences)
        surface = Surface(size, self.ground, _IDENTITY, [block], ground=ground, text_size=em)
        if self.ruling:
            surface.figures = self.ruling.figures(size, baseline, em)
        for (dx, dy), side in zip(_STEPS, self.sides, strict=True):
            if side.edge:
                surface.figures = [*surface.figures, edge_figure(side, dx, dy, box, em)]
            elif side.gap:
                surface.neighbours = [*surface.neighbours, neighbour_text(block, side, dx, dy, box, em)]
        return Scene([surface], None, text.quad, (a, b, c, d), em)

    def _ground(self, size: Size) -> tuple[np.ndarray | None, Paint]:
        if self.picture is None:
            return None, self.paint
        patch = pixels.tile(self.picture, *self.spot, size)
        mean = cv2.mean(patch)[:3]
        if self.texture:
            level = pixels.luminance(mean) * self.texture
            return cv2.addWeighted(patch, self.texture, pixels.flat(size, self.ground), 1, -level), self.paint
        # On the user's own picture, the ink is whichever of the pair stands out more.
        ink = max(
            self.paint.colour, self.ground, key=lambda c: abs(pixels.luminance(c) - pixels.luminance(mean))
        )
        return patch, self.paint._replace(colour=ink)
