"""Samples from prepared photos: fresh text, or a photo's own translated, where its text once stood."""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.plugins import load_plugin
from ocrgen.core.seeds import Chance
from ocrgen.insitu.album import Album, Photo
from ocrgen.insitu.finding import is_cjk
from ocrgen.insitu.fitting import TOO_LONG, Lettered, letter, scene_of
from ocrgen.insitu.regions import Region
from ocrgen.insitu.translating import CODE, Translate, choose, translate_all, translation, writable
from ocrgen.scene import wording
from ocrgen.scene.composer import Commission, Studio
from ocrgen.scene.model import Scene, Surface
from ocrgen.text.content import Cell, Furigana, Literal, Parallel, Passage, Phrase, Table, Voice
from ocrgen.text.samplers import SAMPLERS
from ocrgen.text.translation.service import Translation, Translations
from ocrgen.text.writer import Writer

_MOST_CONTENTS = 6
_TRIES = 2  # phrases offered to a region


class PhotoComposer:
    def __init__(self, album: Album, translations: Translations, studio: Studio) -> None:
        self.album, self._translations, self._studio = album, translations, studio
        self._source = album.settings.source
        loaded = (load_plugin("sampler", name, SAMPLERS) for name in album.settings.content)
        self._samplers = [found() if isinstance(found, type) else found for found in loaded]

    def prepare(self, langs: Sequence[str]) -> None:
        for lang in langs if self.album.settings.text == "own" else ():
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
        return translate_all(
            self._all_regions(), lambda texts: self._translations.translate(texts, self._source, lang)
        )

    def _all_regions(self) -> Iterator[Region]:
        return (region for name in self._usable for region in self.album.photo(name).regions)

    @functools.cached_property
    def _usable(self) -> list[str]:
        # A run prepares before it draws, and its workers check that; a bare `Dataset` does neither.
        if not self.album.is_prepared():
            self.album.prepare(lambda note: None)
        return self.album.usable

    def plan(self, commission: Commission, chance: Chance) -> "PhotoPlan":
        if not self._usable:
            self.album.prepare(lambda note: None)  # it says why none is of use
        photo = self.album.photo(chance.pick(self._usable))
        plan = PhotoPlan(self._studio, commission, photo, chance.random())
        if commission.negative:
            return plan
        own = self.album.settings.text == "own"
        for region, phrases in (
            self._own(photo, commission) if own else self._fresh(photo, commission, chance)
        ):
            any(plan.offer(region, phrase) for phrase in phrases)
        if not plan.written:
            raise Rejected(TOO_LONG, "no text, or no translation of it, fits legibly into the photos")
        return plan

    def _cached(self, lang: str) -> Translate:
        if lang == self._source:
            return Translation
        return lambda text: self._translations.cached(text, self._source, lang)

    def _own(self, photo: Photo, commission: Commission) -> Iterator[tuple[Region, list[Phrase]]]:
        lang, target = commission.voice.lang, commission.target.lang
        leading = target if lang == self._source and commission.twin else lang
        for region in writable(photo.regions, self._cached(leading)):
            found = {one: translation(region.text, self._cached(one)) for one in (lang, target) if one}
            if found[lang].fault == CODE:
                yield region, [Literal(region.text)]
            elif found[lang].text:
                by = "+".join(sorted({one.by for one in found.values() if one.by}))
                yield region, [Parallel({tag: one.text for tag, one in found.items()}, by)]

    def _fresh(
        self, photo: Photo, commission: Commission, chance: Chance
    ) -> Iterator[tuple[Region, list[Phrase]]]:
        """For each region, the unused phrases that are nearest to its old text in length."""
        voice, studio = commission.voice, self._studio
        writer = Writer(voice.lang, commission.target.lang, chance, studio.cache, studio.corpus)
        pool: dict[str, Phrase] = {}
        for _ in range(_MOST_CONTENTS):
            pool |= {
                phrase.say(voice): phrase for phrase in _phrases(chance.pick(self._samplers)(writer).fields)
            }
            if len(pool) > 8 + len(photo.regions):
                break
        lengths = {text: _ems(text) for text in pool if text}
        for region in photo.regions:
            wanted = (
                0.85 * region.rows * (region.body[2] - region.body[0]) / region.em * chance.uniform(0.8, 1.2)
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

    studio: Studio
    commission: Commission
    photo: Photo
    font: float
    written: list[tuple[Region, Phrase]] = field(default_factory=list)
    _drawn: dict[Voice, Lettered] = field(default_factory=lambda: defaultdict(Lettered))

    def offer(self, region: Region, phrase: Phrase) -> bool:
        """Take a phrase for a region if it fits, and its twin's fits too. Else the region stays blank."""
        voice, target = self.commission.voice, self.commission.target
        pairs = [(voice, target), (target, voice)] if self.commission.twin else [(voice, target)]
        with contextlib.suppress(Rejected):
            lettered = {one: self._lettered(region, phrase, one, other) for one, other in pairs}
            if self.commission.twin:
                self._drawn[target].check(lettered[target])
            for one, surface in lettered.items():
                self._drawn[one].add(surface)
            self.written.append((region, phrase))
            return True
        return False

    def _lettered(self, region: Region, phrase: Phrase, voice: Voice, target: Voice) -> Surface:
        if not (
            said := wording.say(
                [phrase], voice, target, "upper" if region.look.capitals and phrase.by else "none"
            )
        ):
            raise Rejected("no translation")
        name, slip, studio = f"blocks.{len(self.written)}", self.commission.slip, self.studio
        slip = slip if slip and slip.field == name else None
        return letter(region, said[0], voice.lang, studio.fonts, self.font, studio.clusters, name, slip)

    def scene(self, voice: Voice, target: Voice, like: Scene | None = None) -> Scene:
        scene = scene_of(self.photo.clean, self._drawn[voice].surfaces)
        scene.text_size = like.text_size if like else scene.text_size  # a twin is blurred alike
        return scene
