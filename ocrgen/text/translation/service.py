"""Translating texts with the glossary or else the translator, then checking and caching the results."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ocrgen.core.cache import Cache
from ocrgen.core.languages import join_sentences
from ocrgen.core.privacy import public_name
from ocrgen.core.unicode import segments
from ocrgen.core.unicode.cleaning import clean
from ocrgen.models import pins
from ocrgen.models.hub import ModelIdentity
from ocrgen.models.translators import Translator, open_translator
from ocrgen.text import phrasebook
from ocrgen.text.corpus.passages import cut
from ocrgen.text.translation import checks
from ocrgen.text.translation.glossary import Glossary, phrasebook_lookup
from ocrgen.text.translation.settings import TranslationSettings
from ocrgen.text.translation.store import Store

GLOSSARY = "glossary"
_BATCH = 1024  # texts; an interrupted run loses at most one batch
_MAX_SENTENCE = 500  # characters
_FAILED = "\t"  # starts a stored fault, and no cleaned text

Log = Callable[[str], None]


class Translation(NamedTuple):
    """Either `text` and its origin `by`, or a `fault`. Text with no letters is unchanged, with no `by`."""

    text: str
    by: str = ""
    fault: str = ""


def _quiet(note: str) -> None:
    pass


class Translations:
    """`translate` may call a model. `cached` never does, and is what a worker uses.

    `langs` and `targets` name the columns of a glossary that has no header.
    """

    def __init__(
        self,
        settings: TranslationSettings,
        cache: Cache,
        langs: Sequence[str] = (),
        targets: Sequence[str] = (),
        encoding: str = "utf-8",
    ) -> None:
        self.settings = settings
        self.glossary = Glossary.read(settings.glossary, langs, targets, encoding)
        self._cache = cache
        self._by = public_name(settings.translator)
        self._translator: Translator | None = None
        self._identities: dict[tuple[str, str], ModelIdentity] = {}
        self._stores = functools.cache(self._open_store)

    def translate(
        self, texts: Iterable[str], source: str, target: str, log: Log = _quiet
    ) -> list[Translation]:
        """A result for each text. Only those that are not in the cache go to the model."""
        texts = [clean(text) for text in texts]
        wanted = [text for text in dict.fromkeys(texts) if self._looked_up(text, source, target) is None]
        if wanted:
            self.pin(source, target, log)
            store = self._stores(source, target)
            store.refresh()
            # Texts of one length make fuller batches.
            missing = sorted((text for text in wanted if store.get(text) is None), key=len)
            for done in range(0, len(missing), _BATCH):
                log(f"translating {source} to {target}: {done:,} of {len(missing):,} sentences done")
                batch = missing[done : done + _BATCH]
                store.add(dict(zip(batch, self._verdicts(batch, source, target, log), strict=True)))
            store.refresh()
        return [self.cached(text, source, target) for text in texts]

    def cached(self, text: str, source: str, target: str) -> Translation:
        """The result for cleaned text that `translate` has seen, here or on another machine."""
        if (known := self._looked_up(text, source, target)) is not None:
            return known
        store = self._stores(source, target)
        if (value := store.get(text)) is None:
            store.refresh()
            if (value := store.get(text)) is None:
                raise pins.unprepared(f"the '{target}' translation of {text[:40]!r}", self._cache)
        if value.startswith(_FAILED):
            return Translation("", fault=value[1:])
        return Translation(value, self._by)

    def pin(self, source: str, target: str, log: Log = _quiet) -> ModelIdentity:
        """The model's revision and licences. Refuses a missing extra, model or pair of languages."""
        if (source, target) not in self._identities:
            translator = self.translator(log)
            self._identities[source, target] = pins.pin(
                self._cache,
                [self.settings.translator, source, target],
                functools.partial(translator.identify, source, target),
                log,
                functools.partial(translator.check, source, target),
            )
            self._stores.cache_clear()
        return self._identities[source, target]

    def translator(self, log: Log = _quiet) -> Translator:
        if self._translator is None:
            self._translator = open_translator(self.settings.translator, self.settings, self._cache, log)
        return self._translator

    def _looked_up(self, text: str, source: str, target: str) -> Translation | None:
        """The translation, if it can be had without calling a model."""
        if found := self.glossary.between(source, target).get(text):
            return Translation(found, GLOSSARY)
        if not any(map(str.isalpha, text)):
            return Translation(text)
        if self.settings.uses_model:
            return None
        found = phrasebook_lookup(source, target).get(text)
        return Translation(found, phrasebook.BY) if found else Translation("", fault="not in the phrasebook")

    def _open_store(self, source: str, target: str) -> Store:
        settings = self.settings
        name = [settings.translator, source, target]
        identity = self._identities.get((source, target)) or pins.pinned(self._cache, name)
        if identity is None:
            raise pins.unprepared(
                f"{settings.translator}'s translations of {source} to {target}", self._cache
            )
        key = [name, identity.revision, settings.beams, settings.precision, checks.VERSION]
        return Store(self._cache.path("translations", key))

    def _verdicts(self, texts: Sequence[str], source: str, target: str, log: Log) -> list[str]:
        """What to store for each text. A passage fails if any of its sentences does."""
        passages = [
            [piece for one in segments.sentences(text, source) for piece in cut(one, _MAX_SENTENCE)]
            for text in texts
        ]
        sentences = list(
            dict.fromkeys(one for parts in passages for one in parts if any(map(str.isalpha, one)))
        )
        raw = self.translator(log).translate(sentences, source, target)
        results: dict[str, str] = {}
        for sentence, answer in zip(sentences, raw, strict=True):
            said = clean(answer or "")
            fault = "cut off" if answer is None else checks.fault(sentence, said, source, target)
            results[sentence] = _FAILED + fault if fault else said
        verdicts = []
        for passage in passages:
            parts = [results.get(sentence, sentence) for sentence in passage]
            failure = next((part for part in parts if part.startswith(_FAILED)), "")
            verdicts.append(failure or join_sentences(parts, target))
        return verdicts
