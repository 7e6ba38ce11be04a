"""Word and line crops: one piece of lettering on one surface, framed as a detector would cut it out."""

import functools
from collections.abc import Sequence
from typing import ClassVar

import cv2
import numpy as np

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.crops.framing import draw_sides
from ocrgen.compose.crops.grounds import Grounds
from ocrgen.compose.crops.on_ground import Site
from ocrgen.compose.crops.plan import CropPlan
from ocrgen.compose.crops.ruling import draw_ruling
from ocrgen.compose.crops.settings import ColourSettings, GroundSettings, LetteringSettings
from ocrgen.compose.finishes import FINISHES
from ocrgen.compose.given_text import open_patterns
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng, Weighted, stream
from ocrgen.labels.geometry import language_detail
from ocrgen.materials import procedural
from ocrgen.materials.palettes import Palette, palettes, parse_colour, parse_palette, varied
from ocrgen.scene.model import Paint
from ocrgen.text.alphabets import language_of
from ocrgen.text.content import Literal, Locale, Phrase
from ocrgen.typeset.handwriting.hands import draw_hand
from ocrgen.typeset.library import FontRequest

_TEXTURES, _VIEWS = tuple(procedural.TEXTURES), tuple(procedural.VIEWS)
_NEAR, _DISTANT = frozenset({"crop"}), frozenset({"crop", "distant"})
_NEIGHBOURHOOD = 200  # samples in a row that share a few of the user's pictures, so that each is decoded once


class _Look:
    """Lettering settings, with their weights prepared for many draws."""

    def __init__(self, settings: LetteringSettings) -> None:
        self.settings = settings
        self.styles = Weighted(settings.styles)
        self.finishes = Weighted(settings.finishes)
        self.palettes = Weighted(settings.palettes)
        self.groups = {name: palettes().get(name) or [parse_palette(name)] for name in settings.palettes}


class CropComposer:
    """Crops of the kind `word` or `line`, styled by the recipe's `lettering`."""

    draws_crops: ClassVar[bool] = True

    def __init__(self, kind: str, resources: Resources) -> None:
        settings, text, vocabulary = resources.recipe.lettering, resources.recipe.text, resources.vocabulary
        self._kind = kind
        self._from_vocabulary = vocabulary.word if kind == "word" else vocabulary.line
        self._patterns = open_patterns(resources) if text.patterns else None
        self._pattern_share = text.pattern_share if text.patterns else 0
        self.languages: Sequence[str] = [language_of(self._patterns.characters)] if self._patterns else ()
        self._resources = resources
        self._looks = {name: _Look(one) for name, one in settings.each_look().items()}
        shares = {name: look.share for name, look in settings.looks.items()}
        self._look_names = Weighted(shares) if shares else None
        self.grounds = Grounds(settings.grounds, shares) if settings.grounds else None
        self._grey = functools.cache(self._small_grey)
        self._own_pictures = functools.lru_cache(2)(self._choose_own_pictures)

    def prepare(self, langs: Sequence[str]) -> None:
        for lang in langs if self._pattern_share < 1 else ():
            self._resources.vocabulary.prepare(lang)

    def plan(self, spec: SampleSpec, rng: Rng) -> CropPlan:
        """Draw the text, type, colours and framing of one crop."""
        phrase = self._phrase(spec, rng)
        look, site = self._look(phrase, spec.locale, rng)
        settings, spacing, scenery = look.settings, look.settings.spacing, self._resources.scenery
        request = FontRequest(
            look.styles.draw(rng),
            rng.random(),
            int(rng.uniform(*settings.weight)),
            100 * rng.log_uniform(*settings.stretch),
            rng.happens(settings.italic),
        )
        tracking = rng.uniform(*(spacing.wide_ems if rng.happens(settings.tracking) else spacing.normal_ems))
        if site:
            tracking += site.ground.row.spacing
            picture, texture, ground = None, 0.0, site.ground.colour
            ink = varied(parse_colour(site.ground.row.ink), rng, settings.colour.jitter_levels)
        else:
            palette = rng.pick(look.groups[look.palettes.draw(rng)])
            picture, texture = self._picture(settings, spec.index, rng)
            ground, ink = _colour_pair(palette, settings.colour, rng)
        paint = FINISHES[look.finishes.draw(rng)](Paint(ink), ground, rng, scenery, settings.finish)
        hand = ruling = None
        if settings.handwritten and rng.happens(settings.handwritten):
            hand = draw_hand(self._resources.recipe.handwriting, rng)
            hand = hand.careful if self._kind == "word" else hand
            ruling = draw_ruling(self._resources.recipe.handwriting, ground, rng)
            request, tracking, paint = hand.request(request.pick), hand.spacing, Paint(ink)
        detail = language_detail(spec.locale.lang) if settings.size_follows_script else 1
        # A fine script cannot be read from as far.
        distant = not site and rng.happens(settings.distant / detail**4)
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
            vertical=not site and rng.happens(settings.vertical),
            paint=paint,
            ground=ground,
            picture=picture,
            texture=texture,
            mottle=self._mottle(settings.ground, rng) if rng.happens(settings.mottled) else None,
            spot=(rng.random(), rng.random()),
            sides=[] if site else draw_sides(settings, looseness, ink, tracking, rng),
            line_box=_line_box(rng)
            if (share := settings.framing.line_height) and rng.happens(share)
            else None,
            substitution=spec.substitution,
            hand=hand,
            ruling=ruling,
            size_follows_script=settings.size_follows_script,
            turns=_turns(settings, rng),
            site=site,
        )

    def _phrase(self, spec: SampleSpec, rng: Rng) -> Phrase:
        if self._patterns and (self._pattern_share == 1 or rng.happens(self._pattern_share)):
            return Literal(self._patterns.draw(rng))
        return self._from_vocabulary(spec.locale.lang, spec.target.lang, rng, spec.index, spec.anywhere)

    def _look(self, phrase: Phrase, locale: Locale, rng: Rng) -> tuple[_Look, Site | None]:
        """Among the looks that have grounds, the text chooses its ground, and the ground its look."""
        name = self._look_names.draw(rng) if self._look_names else ""
        if not (self.grounds and name in self.grounds.looks):
            return self._looks[name], None
        ground = self.grounds.draw(phrase.say(locale), rng)
        look = self._looks[ground.row.look if self._look_names else ""]
        return look, Site.draw(ground, look.settings.variation, rng)

    def _picture(self, settings: LetteringSettings, index: int, rng: Rng) -> tuple[np.ndarray | None, float]:
        """A picture for the ground, and how much of its pattern shows; 0 keeps its own colours."""
        if self._resources.scenery.backgrounds:
            own = rng.pick(self._own_pictures(index // _NEIGHBOURHOOD))
            if own is not None:
                return own, 0
        if rng.happens(settings.textured):
            texture = self._resources.scenery.material("texture", rng.pick(_TEXTURES), rng)
            return texture, rng.uniform(*settings.ground.texture_contrast)
        return None, 0

    def _mottle(self, settings: GroundSettings, rng: Rng) -> tuple[np.ndarray, float]:
        kind, names = ("texture", _TEXTURES) if rng.happens(settings.dirt) else ("view", _VIEWS)
        return self._grey(kind, rng.pick(names)), rng.uniform(*settings.mottle_levels)

    def _small_grey(self, kind: str, name: str) -> np.ndarray:
        """Small enough to stay in the processor's cache."""
        picture = self._resources.scenery.material(kind, name, stream(name))
        return cv2.resize(cv2.extractChannel(picture, 1), None, fx=0.5, fy=0.5)

    def _choose_own_pictures(self, neighbourhood: int) -> list[np.ndarray | None]:
        rng = stream(self._resources.seed, neighbourhood, "pictures")
        return [self._resources.scenery.own_picture("", rng) for _ in range(4)]


def _turns(settings: LetteringSettings, rng: Rng) -> int:
    if not (settings.upside_down or settings.sideways):
        return 0
    roll = rng.random()
    return 2 if roll < settings.upside_down else rng.pick((1, 3)) if roll > 1 - settings.sideways else 0


def _line_box(rng: Rng) -> tuple[float, float]:
    return rng.uniform(0.72, 1.1), rng.uniform(0.2, 0.6)


def _colour_pair(palette: Palette, settings: ColourSettings, rng: Rng) -> tuple[Colour, Colour]:
    ground, ink = palette.ground, palette.ink if rng.happens(settings.ink) else palette.accent
    if rng.happens(settings.swapped):
        ground, ink = ink, ground
    return varied(ground, rng, settings.jitter_levels), varied(ink, rng, settings.jitter_levels)
