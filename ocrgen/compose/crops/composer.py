"""Word and line crops: one piece of lettering on one surface, framed as a detector would cut it out."""

import functools
from collections.abc import Sequence
from typing import ClassVar

import cv2
import numpy as np

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.crops.framing import draw_sides
from ocrgen.compose.crops.plan import CropPlan
from ocrgen.compose.crops.ruling import draw_ruling
from ocrgen.compose.crops.settings import ColourSettings
from ocrgen.compose.finishes import FINISHES
from ocrgen.compose.given_text import open_patterns
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng, Weighted, stream
from ocrgen.core.unicode.locales import exemplars
from ocrgen.labels.geometry import script_detail
from ocrgen.materials import procedural
from ocrgen.materials.palettes import Palette, palettes, parse_palette, varied
from ocrgen.scene.model import Paint
from ocrgen.text.alphabets import language_of
from ocrgen.text.content import Literal
from ocrgen.typeset.handwriting.hands import draw_hand
from ocrgen.typeset.library import FontRequest

_TEXTURES, _VIEWS = tuple(procedural.TEXTURES), tuple(procedural.VIEWS)
_NEAR, _DISTANT = frozenset({"crop"}), frozenset({"crop", "distant"})
_NEIGHBOURHOOD = 200  # samples in a row that share a few of the user's pictures, so that each is decoded once


class CropComposer:
    """Crops of the kind `word` or `line`, styled by the recipe's `lettering`."""

    draws_crops: ClassVar[bool] = True

    def __init__(self, kind: str, resources: Resources) -> None:
        settings, vocabulary = resources.recipe.lettering, resources.vocabulary
        self._phrase = vocabulary.word if kind == "word" else vocabulary.line
        self.languages: Sequence[str] = ()
        if resources.recipe.text.patterns:
            patterns = open_patterns(resources)
            self.languages = [language_of(patterns.characters)]
            self._phrase = lambda lang, target, rng, index, anywhere=False: Literal(patterns.draw(rng))
        self._vocabulary = vocabulary
        self._settings = settings
        self._resources = resources
        self._styles = Weighted(settings.styles)
        self._finishes = Weighted(settings.finishes)
        self._palettes = Weighted(settings.palettes)
        self._groups = {name: palettes().get(name) or [parse_palette(name)] for name in settings.palettes}
        self._grey = functools.cache(self._small_grey)
        self._own_pictures = functools.lru_cache(2)(self._choose_own_pictures)

    def prepare(self, langs: Sequence[str]) -> None:
        for lang in () if self._resources.recipe.text.patterns else langs:
            self._vocabulary.prepare(lang)

    def plan(self, spec: SampleSpec, rng: Rng) -> CropPlan:
        """Draw the text, type, colours and framing of one crop."""
        settings, spacing, scenery = self._settings, self._settings.spacing, self._resources.scenery
        phrase = self._phrase(spec.locale.lang, spec.target.lang, rng, spec.index, spec.anywhere)
        request = FontRequest(
            self._styles.draw(rng),
            rng.random(),
            int(rng.uniform(*settings.weight)),
            100 * rng.log_uniform(*settings.stretch),
            rng.happens(settings.italic),
        )
        tracking = rng.uniform(*(spacing.wide_ems if rng.happens(settings.tracking) else spacing.normal_ems))
        palette = rng.pick(self._groups[self._palettes.draw(rng)])
        picture, texture = self._picture(spec.index, rng)
        ground, ink = _colour_pair(palette, settings.colour, rng)
        paint = FINISHES[self._finishes.draw(rng)](Paint(ink), ground, rng, scenery, settings.finish)
        hand = ruling = None
        if settings.handwritten and rng.happens(settings.handwritten):
            hand = draw_hand(self._resources.recipe.handwriting, rng)
            ruling = draw_ruling(self._resources.recipe.handwriting, ground, rng)
            request, tracking, paint = hand.request(request.pick), hand.spacing, Paint(ink)
        detail = _detail_of(spec.locale.lang) if settings.size_follows_script else 1
        distant = rng.happens(settings.distant / detail**4)  # a fine script cannot be read from as far
        # Whoever cuts one side tight mostly cuts them all so, and nobody can cut tiny text tight.
        looseness = 1 if distant else rng.random() ** settings.framing.curve
        return CropPlan(
            resources=self._resources,
            traits=_DISTANT if distant else _NEAR,
            shown=not spec.negative,
            phrase=phrase,
            request=request,
            size=rng.log_uniform(*settings.size) * (settings.distant_scale if distant else 1),
            tracking=tracking,
            vertical=rng.happens(settings.vertical),
            paint=paint,
            ground=ground,
            picture=picture,
            texture=texture,
            mottle=self._mottle(rng) if rng.happens(settings.mottled) else None,
            spot=(rng.random(), rng.random()),
            sides=draw_sides(settings, looseness, ink, tracking, rng),
            line_box=_line_box(rng)
            if (share := settings.framing.line_height) and rng.happens(share)
            else None,
            substitution=spec.substitution,
            hand=hand,
            ruling=ruling,
        )

    def _picture(self, index: int, rng: Rng) -> tuple[np.ndarray | None, float]:
        """A picture for the ground, and how much of its pattern shows; 0 keeps its own colours."""
        if self._resources.scenery.backgrounds:
            own = rng.pick(self._own_pictures(index // _NEIGHBOURHOOD))
            if own is not None:
                return own, 0
        if rng.happens(self._settings.textured):
            texture = self._resources.scenery.material("texture", rng.pick(_TEXTURES), rng)
            return texture, rng.uniform(*self._settings.ground.texture_contrast)
        return None, 0

    def _mottle(self, rng: Rng) -> tuple[np.ndarray, float]:
        kind, names = ("texture", _TEXTURES) if rng.happens(self._settings.ground.dirt) else ("view", _VIEWS)
        return self._grey(kind, rng.pick(names)), rng.uniform(*self._settings.ground.mottle_levels)

    def _small_grey(self, kind: str, name: str) -> np.ndarray:
        """Small enough to stay in the processor's cache."""
        picture = self._resources.scenery.material(kind, name, stream(name))
        return cv2.resize(cv2.extractChannel(picture, 1), None, fx=0.5, fy=0.5)

    def _choose_own_pictures(self, neighbourhood: int) -> list[np.ndarray | None]:
        rng = stream(self._resources.seed, neighbourhood, "pictures")
        return [self._resources.scenery.own_picture("", rng) for _ in range(4)]


@functools.cache
def _detail_of(lang: str) -> float:
    return script_detail(exemplars(lang))


def _line_box(rng: Rng) -> tuple[float, float]:
    return rng.uniform(0.72, 1.1), rng.uniform(0.2, 0.6)


def _colour_pair(palette: Palette, settings: ColourSettings, rng: Rng) -> tuple[Colour, Colour]:
    ground, ink = palette.ground, palette.ink if rng.happens(settings.ink) else palette.accent
    if rng.happens(settings.swapped):
        ground, ink = ink, ground
    return varied(ground, rng, settings.jitter_levels), varied(ink, rng, settings.jitter_levels)
