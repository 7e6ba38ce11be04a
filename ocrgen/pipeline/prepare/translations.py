"""The part of the prepare step that translates what a run can draw of the user's text."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.models.hub import ModelIdentity
from ocrgen.pipeline.dataset import Dataset
from ocrgen.text.translation.corpus import TranslatedCorpus

_REPLAYED = 50_000  # samples; a larger run is taken to use the whole pool in each of its languages

Pair = tuple[str, str]


class Translated(NamedTuple):
    models: dict[str, ModelIdentity]  # by pair of languages
    failures: dict[str, int]  # sentences, by reason


def translate_for(dataset: Dataset, count: int, log: Callable[[str], None]) -> Translated:
    corpus, translations, mix = dataset.resources.corpus, dataset.resources.translations, dataset.mix
    name = translations.settings.translator
    translates_wording = any(map(dataset.resources.built_in.wording.is_translated, mix.langs))
    if not isinstance(corpus, TranslatedCorpus):
        photos_use_it = dataset.photos and dataset.recipe.photos.text == "own"
        if translations.settings.uses_model and not (photos_use_it or translates_wording):
            translations.translator(log).identify(mix.langs[0], next(iter(mix.targets(mix.langs[0])), "en"))
            log(f"{name} is not used: the phrasebook translates built-in text; give yours with --text")
        return Translated({}, {})
    pairs = dict.fromkeys(
        (corpus.origin(lang), needed)
        for lang in mix.langs
        for target in mix.targets(lang) or [""]
        for needed in corpus.needs(lang, target)
    )
    if not (pairs or translates_wording):
        log(f"{name} is not used: your text already has every language that is asked for")
    for lang in mix.langs:
        if (origin := corpus.origin(lang)) != lang:
            log(f"your text is read as '{origin}' (translation.source) and put into '{lang}' by {name}")
    models = {f"{source}>{target}": translations.pin(source, target, log) for source, target in pairs}
    failures: Counter[str] = Counter()
    for (source, target), samples in _samples_by_pair(dataset, corpus, list(pairs), count).items():
        results = translations.translate(
            dict.fromkeys(corpus.sentences(source, samples)), source, target, log
        )
        faults = Counter(result.fault for result in results if result.fault)
        if faults:
            reasons = ", ".join(f"{reason} ({times:,})" for reason, times in faults.most_common())
            share = f"{faults.total():,} of {len(results):,}"
            note = f"{share} translations into '{target}' failed the checks: {reasons}"
            if faults.total() == len(results) and (target in mix.langs or dataset.recipe.translated_twin):
                raise OcrgenError(f"{note}; there is nothing to draw, so try another --translator")
            log(note)
        failures += faults
    return Translated(models, dict(sorted(failures.items())))


def _samples_by_pair(
    dataset: Dataset, corpus: TranslatedCorpus, pairs: list[Pair], count: int
) -> dict[Pair, list[int]]:
    """A sample's languages follow from its index alone, so they can be had without drawing it."""
    if count > _REPLAYED:
        return {pair: list(range(min(count, corpus.pages(pair[0])))) for pair in pairs}
    samples: dict[Pair, list[int]] = defaultdict(list)
    for lang in dataset.mix.langs:  # fonts and templates are tried on the first window
        for needed in corpus.needs(lang, ""):
            samples[corpus.origin(lang), needed].append(0)
    for index in range(count if pairs else 0):
        rng = stream(dataset.seed, dataset.recipe.split, index)
        spec = dataset.mix.spec(index, rng, may_be_blank=False)
        target = "" if spec.kind == "word" else spec.target.lang  # a word has no translation
        for needed in corpus.needs(spec.locale.lang, target):
            samples[corpus.origin(spec.locale.lang), needed].append(index)
    return samples
