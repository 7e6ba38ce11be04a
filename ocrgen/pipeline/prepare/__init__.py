"""The slow work and the checks that come once, before any sample is drawn."""

import functools
import os
from collections.abc import Callable

from ocrgen.core.cache import digest
from ocrgen.materials.streets.sprites import SpritePool
from ocrgen.pipeline.dataset import MAX_INDEX, Dataset
from ocrgen.pipeline.prepare import checks, fonts
from ocrgen.pipeline.prepare.backgrounds import prepare_backgrounds
from ocrgen.pipeline.prepare.photos import prepare_photos
from ocrgen.pipeline.prepare.provenance import Provenance, input_hashes, input_licences
from ocrgen.pipeline.prepare.translations import translate_for
from ocrgen.pipeline.prepare.wording import prepare_wording
from ocrgen.text import name_pools
from ocrgen.typeset.catalogue import check_files

__all__ = ["Provenance", "prepare"]

_WORTH_PAINTING_ALL = 32  # samples; a smaller run paints only the materials that it comes to


def prepare(dataset: Dataset, count: int, log: Callable[[str], None]) -> Provenance:
    """Fill the cache for the first `count` samples, and refuse now what would fail later."""
    resources, langs = dataset.resources, dataset.mix.langs
    check_files(resources.fonts.families, resources.cache)
    backgrounds = resources.scenery.backgrounds
    skipped = resources.fonts.skipped | backgrounds.skipped
    for path, fault in skipped.items():
        log(f"skipped {path}: {fault}")
    for note in (*checks.warnings(dataset), *fonts.notes(dataset)):
        log(note)
    log = functools.cache(log)  # each note once
    checks.check_quota(dataset, count)
    checks.check_verbatim(dataset, count, log)
    translated = translate_for(dataset, count, log)
    # Crops choose their pictures for many samples at once, and so from the whole pool.
    last = MAX_INDEX if dataset.has_crops else max(0, count - 1)
    for_signs = any(getattr(composer, "mounts_signs", False) for composer in dataset.composers.values())
    screened = prepare_backgrounds(backgrounds, resources.cache, backgrounds.reach(last), for_signs, log)
    only_photos = bool(dataset.photos) and len(dataset.composers) == 1
    only_own_text = only_photos and dataset.recipe.photos.text == "own"
    checks.check_drawn_languages(dataset, only_own_text, log)
    wording_models = prepare_wording(dataset, log)
    photos = prepare_photos(dataset, log)
    if not (only_own_text or translated.models):
        checks.check_targets(dataset, log)
    if not dataset.draws_crops and not only_own_text:
        for lang in ("en", *langs):
            name_pools.pools(lang, resources.cache)
    for composer in dataset.composers.values():
        composer.prepare(langs)
    if dataset.photos:
        dataset.check_degradations()
    if count >= _WORTH_PAINTING_ALL and not only_photos:
        resources.scenery.paint_all(min(8, os.cpu_count() or 1))
        if "street" in dataset.composers:
            SpritePool(resources.cache, resources.scenery).paint_all()
    uncovered = {lang: lacking for lang in langs if (lacking := checks.uncovered(resources, lang))}
    passed_over = {
        "files": [path.name for path in skipped],
        "characters": uncovered,
        "fonts": fonts.passed_over(resources.fonts),
        "text": resources.corpus.contents.passed_over if resources.corpus else {},
        "translations": translated.failures,
        "backgrounds": screened.dropped,
        "photos": photos.dropped,
    }
    hashes, licences = input_hashes(dataset), input_licences(dataset)
    used = {"translator": translated.models | wording_models} | {
        name: {"": one} for name, one in screened.models.items()
    }
    for role, models in (used | photos.models).items():
        if models:
            hashes[role] = digest({name: model.revision for name, model in models.items()})
        for model in models.values():
            licences.setdefault("models", {}).update(model.licences)
    return Provenance(hashes, licences, passed_over)
