"""Samples from prepared photos: fresh text, or a photo's own translated, where its text once stood."""

import contextlib
import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.plugins import load_plugin
from ocrgen.core.seeds import Rng
from ocrgen.insitu.collection import Photo, PhotoCollection
from ocrgen.insitu.finding import is_cjk
from ocrgen.insitu.fitting import TOO_LONG, PlacedText, fit_text, scene_of
from ocrgen.insitu.regions import Region
from ocrgen.insitu.translating import (
    CODE,
    PhotoTranslations,
    Translate,
    choose,
    translate_all,
    translation,
    writable,
)
from ocrgen.scene.model import Scene, Surface
from ocrgen.text.content import Cell, Furigana, Literal, Locale, Parallel, Passage, Phrase, Table
from ocrgen.text.samplers import SAMPLERS
from ocrgen.text.translation.service import Translation
from ocrgen.typeset.paragraphs import text_pairs

_MOST_CONTENTS = 6
_TRIES = 2  # phrases offered to a region


class PhotoComposer:
    """Scenes on the user's own photos."""

    draws_crops: ClassVar[bool] = False

    def __init__(self, kind: str, resources: Resources) -> None:
        recipe = resources.recipe
        self.collection = collection = PhotoCollection(
            recipe.photos, resources.cache, recipe.text.encoding, resources.fonts.families
        )
        self._translations, self._resources = resources.translations, resources
        self._source = collection.settings.source
        loaded = (load_plugin("sampler", name, SAMPLERS) for name in collection.settings.content)
        self._samplers = [found() if isinstance(found, type) else found for found in loaded]

    def prepare(self, langs: Sequence[str]) -> None:
        for lang in langs if self.collection.settings.text == "own" else ():
            translate = self.translate_into(lang)
            if not any(found.text for _, found in choose(self._all_regions(), translate)):
                raise OcrgenError(
                    f"none of the photos' text has a translation into '{lang}'; give --glossary or "
                    "--translator, or draw new text with --set photos.text=fresh"
                )

    def translate_into(self, lang: str) -> Translate:
        """Fill the cache with the translations of all the photos' own text."""
        if lang == self._source:
            return Translation
        translations = PhotoTranslations(self._translations, self._source, lang)
        return translate_all(self._all_regions(), translations.translate)

    def _all_regions(self) -> Iterator[Region]:
        return (region for name in self._usable for region in self.collection.photo(name).regions)

    @functools.cached_property
    def _usable(self) -> list[str]:
        # A run prepares before it draws, and its workers check that; a bare `Dataset` does neither.
        if not self.collection.is_prepared():
            self.collection.prepare(lambda note: None)
        return self.collection.usable

    def plan(self, spec: SampleSpec, rng: Rng) -> "PhotoPlan":
        if not self._usable:
            self.collection.prepare(lambda note: None)  # it says why none is of use
        photo = self.collection.photo(rng.pick(self._usable))
        plan = PhotoPlan(self._resources, spec, photo, rng.random())
        if spec.negative:
            return plan
        own = self.collection.settings.text == "own"
        for region, phrases in self._own(photo, spec) if own else self._fresh(photo, spec, rng):
            any(plan.offer(region, phrase) for phrase in phrases)
        if not plan.written:
            raise Rejected(TOO_LONG, "no text, or no translation of it, fits legibly into the photos")
        return plan

    def _cached(self, lang: str) -> Translate:
        if lang == self._source:
            return Translation
        return PhotoTranslations(self._translations, self._source, lang).cached

    def _own(self, photo: Photo, spec: SampleSpec) -> Iterator[tuple[Region, list[Phrase]]]:
        lang, target = spec.locale.lang, spec.target.lang
        for region in (part for whole in photo.regions for part in self._pieces(whole, lang, target)):
            found = {one: translation(region.text, self._cached(one)) for one in (lang, target) if one}
            if found[lang].fault == CODE:
                yield region, [Literal(region.text)]
            elif found[lang].text:
                by = "+".join(sorted({one.by for one in found.values() if one.by}))
                yield region, [Parallel({tag: one.text for tag, one in found.items()}, by)]

    def _pieces(self, region: Region, lang: str, target: str) -> list[Region]:
        """The region, or its parts where only they have translations."""
        if lang != self._source or not target:
            return list(writable([region], self._cached(lang)))
        translate = self._cached(target)
        parts = list(writable([region], translate))
        return parts if any(translation(part.text, translate).text for part in parts) else [region]

    def _fresh(self, photo: Photo, spec: SampleSpec, rng: Rng) -> Iterator[tuple[Region, list[Phrase]]]:
        """For each region, the unused phrases that are nearest to its old text in length."""
        locale, writer = spec.locale, self._resources.writer(spec, rng)
        pool: dict[str, Phrase] = {}
        for _ in range(_MOST_CONTENTS):
            pool |= {
                phrase.say(locale): phrase for phrase in _phrases(rng.pick(self._samplers)(writer).fields)
            }
            if len(pool) > 8 + len(photo.regions):
                break
        lengths = {text: _ems(text) for text in pool if text}
        for region in photo.regions:
            wanted = (
                0.85 * region.rows * (region.body[2] - region.body[0]) / region.em * rng.uniform(0.8, 1.2)
            )
            nearest = sorted(lengths, key=lambda text: abs(lengths[text] - wanted))[:_TRIES]
            yield region, [pool[text] for text in nearest]
            for text in nearest[:1]:
                del lengths[text]


def _ems(text: str) -> float:
    return len(text) * (1 if is_cjk(max(text)) else 0.55)


def _phrases(value: Any) -> Iterator[Phrase]:
    """All the phrases in a sampler's content."""
    match value:
        case Passage(sentences=inner) | Table(rows=inner) | Cell(value=inner) | Furigana(phrase=inner):
            yield from _phrases(inner)
        case _ if hasattr(value, "say"):
            yield value
        case Mapping() | list() | tuple():
            for item in value.values() if isinstance(value, Mapping) else value:
                yield from _phrases(item)


@dataclass(eq=False)
class PhotoPlan:
    traits: ClassVar[frozenset[str]] = frozenset({"photo"})
    setting: ClassVar[str] = "street"
    facts: ClassVar[Mapping[str, Any]] = {}

    resources: Resources
    spec: SampleSpec
    photo: Photo
    font: float
    written: list[tuple[Region, Phrase]] = field(default_factory=list)
    _placed: PlacedText = field(default_factory=PlacedText)

    def offer(self, region: Region, phrase: Phrase) -> bool:
        """Take a phrase for a region if it fits. Else the region stays blank."""
        try:
            self._placed.add(
                self._surface(len(self.written), region, phrase, self.spec.locale, self.spec.target)
            )
        except Rejected:
            return False
        self.written.append((region, phrase))
        return True

    def _twin(self, locale: Locale, original: Locale) -> PlacedText:
        """Each text's translation if that fits, and else the text as it is."""
        placed = PlacedText()
        for number, written in enumerate(self.written):
            try:
                placed.add(self._surface(number, *written, locale, original))
            except Rejected:
                with contextlib.suppress(Rejected):
                    placed.add(self._surface(number, *written, original, Locale("")))
        return placed

    def _surface(
        self, number: int, region: Region, phrase: Phrase, locale: Locale, target: Locale
    ) -> Surface:
        if not (
            pairs := text_pairs(
                [phrase], locale, target, "upper" if region.look.capitals and phrase.by else "none"
            )
        ):
            raise Rejected("no translation")
        name, substitution, resources = f"blocks.{number}", self.spec.substitution, self.resources
        substitution = substitution if substitution and substitution.field == name else None
        return fit_text(
            region, pairs[0], locale.lang, resources.fonts, self.font, resources.clusters, name, substitution
        )

    def scene(self, locale: Locale, target: Locale, like: Scene | None = None) -> Scene:
        placed = self._placed if locale == self.spec.locale else self._twin(locale, target)
        scene = scene_of(self.photo.clean, placed.surfaces)
        scene.text_size = like.text_size if like else scene.text_size  # a twin is blurred alike
        return scene
