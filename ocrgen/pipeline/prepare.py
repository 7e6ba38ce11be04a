"""The slow work and the checks that come once, before any sample is drawn."""

import functools
import os
from collections.abc import Callable
from typing import Any, NamedTuple

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.dataset import MAX_INDEX, Dataset
from ocrgen.pipeline.photo_preparing import prepare_photos
from ocrgen.pipeline.screening import prepare_backgrounds
from ocrgen.pipeline.translating import translate_for
from ocrgen.scene.crops import CROP_KINDS
from ocrgen.text import name_pools, phrasebook

_WORTH_PAINTING_ALL = 32  # samples; a smaller run paints only the materials that it comes to


class Provenance(NamedTuple):
    """What a dataset was made from."""

    hashes: dict[str, str]  # of each input's content, and each model's revision
    licences: dict[str, dict[str, str]]  # by sort of input, then by name
    passed_over: dict[str, Any]  # skipped files, undrawable characters, failed translations, dropped pictures


def prepare(dataset: Dataset, count: int, tell: Callable[[str], None]) -> Provenance:
    """Fill the cache for the first `count` samples, and refuse now what would fail later."""
    inputs, langs = dataset.inputs, dataset.mix.langs
    studio = inputs.studio
    for path, fault in inputs.skipped.items():
        tell(f"skipped {path}: {fault}")
    for note in inputs.unheeded():
        tell(note)
    tell = functools.cache(tell)  # each note once
    _check_quota(dataset, count)
    translated = translate_for(dataset, count, tell)
    # Crops choose their pictures for many samples at once, and so from the whole pool.
    last = MAX_INDEX if set(dataset.mix.kinds) & set(CROP_KINDS) else max(0, count - 1)
    screened = prepare_backgrounds(inputs.backgrounds, studio.cache, inputs.backgrounds.reach(last), tell)
    only_photos = bool(inputs.photos) and len(inputs.kinds) == 1
    only_own_text = only_photos and dataset.recipe.photos.text == "own"
    _check_drawn_languages(dataset, only_own_text, tell)
    photos = prepare_photos(dataset, tell)
    if not (only_own_text or translated.models):
        _check_targets(dataset, tell)
    if set(dataset.mix.kinds) - set(CROP_KINDS) and not only_own_text:
        for lang in ("en", *langs):
            name_pools.pools(lang, studio.cache)
    for composer in dataset.composers.values():
        composer.prepare(langs)
    if count >= _WORTH_PAINTING_ALL and not only_photos:
        studio.scenery.paint_all(min(8, os.cpu_count() or 1))
    uncovered = {lang: lacking for lang in langs if (lacking := inputs.uncovered(lang))}
    passed_over = {
        "files": [path.name for path in inputs.skipped],
        "characters": uncovered,
        "translations": translated.failures,
        "backgrounds": screened.dropped,
        "photos": photos.dropped,
    }
    hashes, licences = inputs.hashes(), _licences(dataset)
    used = {"translator": translated.models} | {name: {"": one} for name, one in screened.models.items()}
    for role, models in (used | photos.models).items():
        if models:
            hashes[role] = digest({name: model.revision for name, model in models.items()})
        for model in models.values():
            licences.setdefault("models", {}).update(model.licences)
    return Provenance(hashes, licences, passed_over)


def _check_drawn_languages(dataset: Dataset, only_own_text: bool, tell: Callable[[str], None]) -> None:
    inputs, mix = dataset.inputs, dataset.mix
    twins = [target for lang in mix.langs for target in mix.targets(lang) if dataset.recipe.translated_twin]
    for lang in dict.fromkeys([*mix.langs, *twins]):
        if inputs.studio.corpus is None and not only_own_text and not phrasebook.book_of(lang):
            raise OcrgenError(
                f"'{lang}' is not a built-in language (see `ocrgen languages`); give its text with --text"
            )
        for note in inputs.check_coverage(lang):
            tell(note)


def _check_targets(dataset: Dataset, tell: Callable[[str], None]) -> None:
    """With no model, a translation comes from the user's text, the phrasebook or the glossary."""
    corpus, glossary = dataset.inputs.studio.corpus, dataset.inputs.translations.glossary
    for target in dataset.recipe.to:
        known = target in corpus.columns if corpus else phrasebook.book_of(target)
        if not (known or target in glossary.languages):
            remedy = "give --text with that column, or with a --translator"
            if dataset.recipe.translated_twin or corpus is None:
                raise OcrgenError(f"nothing translates the text into '{target}'; {remedy}")
            tell(f"nothing translates the text into '{target}', so its translations are empty; {remedy}")


def _check_quota(dataset: Dataset, count: int) -> None:
    needed = dataset.inputs.vocabulary.samples_for_quota
    if needed and not set(dataset.mix.kinds) <= set(CROP_KINDS):
        raise OcrgenError("text.min_count holds for words and lines only; use one of those recipes")
    if count < needed:
        raise OcrgenError(f"text.min_count needs at least {needed:,} samples; raise --count or lower it")


def _licences(dataset: Dataset) -> dict[str, dict[str, str]]:
    inputs = dataset.inputs
    text = {"your text": "your own"} if inputs.studio.corpus else {}
    text |= {
        "ocrgen's phrasebook (model-written)": "MIT",
        "Faker's names": "MIT",
        "Unicode CLDR": "Unicode-3.0",
    }
    for lang in dataset.mix.langs if set(dataset.mix.kinds) & set(CROP_KINDS) else ():
        text |= inputs.vocabulary.licences(lang)
    fonts = {family.name: family.licence for family in inputs.studio.fonts.families}
    fonts |= {"STIX Two Math": "OFL-1.1"} if "formula" in dataset.mix.kinds else {}
    return {"fonts": fonts, "text": text} | ({"photos": {"your photos": "your own"}} if inputs.photos else {})
