"""Word and line crops: one piece of lettering on one surface, framed as a detector would cut it out."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple

import cv2
import numpy as np
from pydantic import Field, field_validator

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.finishes import FINISHES
from ocrgen.core import pixels
from ocrgen.core.errors import Rejected, suggest
from ocrgen.core.geometry import Size, bounds
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng, Weighted, stream
from ocrgen.core.settings import Settings, Share, Weights, span
from ocrgen.materials import procedural
from ocrgen.materials.palettes import Palette, palettes, varied
from ocrgen.scene.model import Block, Figure, NeighbourText, Paint, Scene, Surface
from ocrgen.text.content import Locale, Phrase
from ocrgen.typeset.library import FontRequest
from ocrgen.typeset.paragraphs import Substitution, shape_paragraph, text_pairs
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

_LONGEST = 4000  # pixels
_GRAZE = 1.0  # pixels by which a polygon and its frame pass the ink; a margin of 0 should touch it
_TEXTURES, _VIEWS = tuple(procedural.TEXTURES), tuple(procedural.VIEWS)
_NEAR, _DISTANT = frozenset({"crop"}), frozenset({"crop", "distant"})
_IDENTITY = np.eye(3)
_NEIGHBOURHOOD = 200  # samples in a row that share a few of the user's pictures, so that each is decoded once
_STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))  # to the left, above, to the right, below
Range = tuple[float, float]


class LetteringSettings(Settings):
    size: Annotated[Range, *span(6, 400)] = Field((18, 44), description="The em, in pixels.")
    distant: Share = Field(
        0, description="The share seen from afar: half the size, soft, aslant and loosely cut."
    )
    styles: Weights = Field(
        {"sans": 1}, min_length=1, description="Weights of font styles: tags joined by +."
    )
    weight: Annotated[Range, *span(100, 900)] = Field((400, 900), description="400 is regular, 700 bold.")
    stretch: Annotated[Range, *span(0.4, 2.5)] = Field(
        (0.8, 1.15), description="Below 1 condenses the letters."
    )
    italic: Share = Field(0.1, description="The share in italics.")
    tracking: Share = Field(0.15, description="The share with wide letter-spacing.")
    vertical: Share = Field(0.1, description="The share of Chinese, Japanese and Korean that runs downwards.")
    finishes: Weights = Field({"plain": 1}, min_length=1, description=f"Weights of {', '.join(FINISHES)}.")
    palettes: Weights = Field({"print": 1}, min_length=1, description="Weights of the groups of palettes.")
    textured: Share = Field(0.3, description="The share on brick, wood and the like.")
    mottled: Share = Field(0, description="The share with dirt or reflections over ground and letters alike.")
    margin: Annotated[Range, *span(0, 2)] = Field(
        (0, 0.35), description="On each side, in ems; mostly small."
    )
    neighbours: Share = Field(0.1, description="For each side, the chance of a sliver of other text.")
    edges: Share = Field(0.06, description="For each side, the chance of a border or of the panel's end.")

    @field_validator("finishes", "palettes")
    @classmethod
    def _known_names(cls, weights: dict[str, float], info: Any) -> dict[str, float]:
        valid = FINISHES if info.field_name == "finishes" else palettes()
        for name in weights.keys() - valid:
            raise ValueError(f"unknown name '{name}'; {suggest(name, valid)}")
        return weights


class _Side(NamedTuple):
    """What lies beyond one side of the text. Lengths are in ems."""

    margin: float
    gap: float = 0  # to a neighbour or an edge
    slide: float = 0  # a neighbour's shift along the side
    edge: Colour | None = None
    thickness: float = 0


class CropComposer:
    """Crops of the kind `word` or `line`, styled by the recipe's `lettering`."""

    draws_crops: ClassVar[bool] = True

    def __init__(self, kind: str, resources: Resources) -> None:
        settings, vocabulary = resources.recipe.lettering, resources.vocabulary
        self._phrase = vocabulary.word if kind == "word" else vocabulary.line
        self._vocabulary = vocabulary
        self._settings = settings
        self._resources = resources
        self._styles = Weighted(settings.styles)
        self._finishes = Weighted(settings.finishes)
        self._palettes = Weighted(settings.palettes)
        self._grey = functools.cache(self._small_grey)
        self._own_pictures = functools.lru_cache(2)(self._choose_own_pictures)

    def prepare(self, langs: Sequence[str]) -> None:
        for lang in langs:
            self._vocabulary.prepare(lang)

    def plan(self, spec: SampleSpec, rng: Rng) -> "CropPlan":
        settings, scenery = self._settings, self._resources.scenery
        phrase = self._phrase(spec.locale.lang, spec.target.lang, rng, spec.index)
        request = FontRequest(
            self._styles.draw(rng),
            rng.random(),
            int(rng.uniform(*settings.weight)),
            100 * rng.log_uniform(*settings.stretch),
            rng.happens(settings.italic),
        )
        tracking = rng.uniform(0.05, 0.4) if rng.happens(settings.tracking) else rng.uniform(-0.045, 0.03)
        palette = rng.pick(palettes()[self._palettes.draw(rng)])
        picture, texture = self._picture(spec.index, rng)
        ground, ink = _colour_pair(palette, rng)
        paint = FINISHES[self._finishes.draw(rng)](Paint(ink), ground, rng, scenery)
        distant = rng.happens(settings.distant)
        # Whoever cuts one side tight mostly cuts them all so, and nobody can cut tiny text tight.
        looseness = 1 if distant else rng.random() ** 2.5
        return CropPlan(
            self._resources,
            _DISTANT if distant else _NEAR,
            not spec.negative,
            phrase,
            request,
            rng.log_uniform(*settings.size) * (0.5 if distant else 1),
            tracking,
            rng.happens(settings.vertical),
            paint,
            ground,
            picture,
            texture,
            self._mottle(rng) if rng.happens(settings.mottled) else None,
            (rng.random(), rng.random()),
            [self._side(number % 2 == 0, looseness, ink, tracking, rng) for number in range(4)],
            spec.substitution,
        )

    def _picture(self, index: int, rng: Rng) -> tuple[np.ndarray | None, float]:
        """A picture for the ground, and how much of its pattern shows; 0 keeps its own colours."""
        if self._resources.scenery.backgrounds:
            own = rng.pick(self._own_pictures(index // _NEIGHBOURHOOD))
            if own is not None:
                return own, 0
        if rng.happens(self._settings.textured):
            return self._resources.scenery.material("texture", rng.pick(_TEXTURES), rng), rng.uniform(0.3, 1)
        return None, 0

    def _mottle(self, rng: Rng) -> tuple[np.ndarray, float]:
        kind, names = ("texture", _TEXTURES) if rng.happens(0.6) else ("view", _VIEWS)
        return self._grey(kind, rng.pick(names)), rng.uniform(6, 30)

    def _small_grey(self, kind: str, name: str) -> np.ndarray:
        """Small enough to stay in the processor's cache."""
        picture = self._resources.scenery.material(kind, name, stream(name))
        return cv2.resize(cv2.extractChannel(picture, 1), None, fx=0.5, fy=0.5)

    def _choose_own_pictures(self, neighbourhood: int) -> list[np.ndarray | None]:
        rng = stream(self._resources.seed, neighbourhood, "pictures")
        return [self._resources.scenery.own_picture("", rng) for _ in range(4)]

    def _side(self, beside: bool, looseness: float, ink: Colour, tracking: float, rng: Rng) -> _Side:
        settings, luck = self._settings, rng.random() / (0.3 + 1.7 * looseness)
        if luck < settings.neighbours:
            gap = rng.uniform(0.24, 0.4) + 2 * max(tracking, 0) if beside else rng.uniform(0.06, 0.25)
            return _Side(
                gap + rng.uniform(0.04, 0.18 if beside else 0.28), gap, 0 if beside else rng.around(2)
            )
        if luck < settings.neighbours + settings.edges:
            gap = rng.uniform(0.08, 0.3) + 0.15 * beside
            colour = ink if rng.happens(0.5) and not beside else varied((120, 120, 120), rng, 110)
            thickness = rng.uniform(0.04, 0.12) if rng.happens(0.5) and not beside else 9
            return _Side(gap + rng.uniform(0.03, 0.25), gap, 0, colour, thickness)
        low, high = settings.margin
        return _Side(low + (high - low) * looseness * rng.uniform(0.1, 1))


def _colour_pair(palette: Palette, rng: Rng) -> tuple[Colour, Colour]:
    ground, ink = palette.ground, palette.ink if rng.happens(0.7) else palette.accent
    if rng.happens(0.12):
        ground, ink = ink, ground
    return varied(ground, rng, 18), varied(ink, rng, 18)


@dataclass(slots=True)
class CropPlan:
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
    sides: list[_Side]
    substitution: Substitution | None

    def scene(self, locale: Locale, target: Locale, like: Scene | None = None) -> Scene:
        em, said = self.size, text_pairs([self.phrase], locale, target)
        if not said:
            raise Rejected(
                "no translation", f"the text has none in '{locale.lang}'; give parallel text with --text"
            )
        paragraph = shape_paragraph(
            said,
            locale.lang,
            self.request,
            self.resources.fonts,
            self.tracking,
            self.vertical,
            keep_case=True,
            substitution=self.substitution,
        )
        style = ParagraphStyle(em, 1, "start", paragraph.stretch, paragraph.slant, 0, self.paint.bleed(em))
        wrapped = wrap(paragraph.shaped, style)
        if wrapped.length > _LONGEST:
            raise Rejected("text does not fit", f"it is over {_LONGEST} pixels long; lower lettering.size")
        left, top, right, bottom = (round(em * (0.5 + side.margin)) + 2 for side in self.sides)
        text = place(wrapped, left, top, wrapped.length, False, self.resources.clusters)
        x0, y0, x1, y1 = box = bounds(text.quad)
        if min(x0, y0) < 1:
            raise Rejected("text leaves its object", f"{text.font} reaches far beyond its letters' own room")
        size = math.ceil(x1) + right, math.ceil(y1) + bottom
        ground, paint = self._ground(size)
        block = Block(text, paint, "text", "", paragraph.sentences)
        surface = Surface(
            size, self.ground, _IDENTITY, [block] if self.shown else [], ground=ground, text_size=em
        )
        if self.mottle:
            picture, deviation = self.mottle
            patch = pixels.tile(picture, *self.spot[::-1], size)
            mean, own = (value.item() for value in cv2.meanStdDev(patch))
            gain = deviation / (own + 2)
            surface.grain = pixels.levels(patch, gain, 255 - 1.6 * deviation - gain * mean)
        for (dx, dy), side in zip(_STEPS, self.sides, strict=True):
            if side.edge:
                surface.figures = [*surface.figures, _edge(side, dx, dy, box, em)]
            elif side.gap and self.shown:
                surface.neighbours = [*surface.neighbours, _neighbour(block, side, dx, dy, box, em)]
        a, b, c, d = (side.margin * em - _GRAZE for side in self.sides)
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


def _edge(side: _Side, dx: int, dy: int, box: tuple[float, ...], em: float) -> Figure:
    near = box[1 + dx] + dx * side.gap * em if dx else box[2 + dy] + dy * side.gap * em
    low, high = sorted((near, near + (dx + dy) * side.thickness * em))
    corners = (
        [[low, -1], [high, -1], [high, 9999], [low, 9999]]
        if dx
        else [[-1, low], [9999, low], [9999, high], [-1, high]]
    )
    return Figure(np.array(corners), side.edge or (0, 0, 0))


def _neighbour(
    block: Block, side: _Side, dx: int, dy: int, box: tuple[float, ...], em: float
) -> NeighbourText:
    """A copy of the text beyond one side, with probes as deep in it as may never come into view."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    x, y = dx * (width + side.gap * em) + side.slide * em, dy * (height + side.gap * em)
    if dx:
        depth = box[1 + dx] + dx * (side.gap * em + min(0.3 * em, 0.6 * width))
        probes = [[depth, top + height * share] for share in (0.25, 0.75)]
    else:
        depth = box[2 + dy] + dy * (side.gap * em + 0.6 * min(height, em))
        probes = [[left + x + width * step / 8, depth] for step in range(9)]
    return NeighbourText(block.moved((1, 0, 0, 1, x, y)), np.array(probes))
