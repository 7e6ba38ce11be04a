"""The part of the prepare step that cleans the user's photos, and translates their own text."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ocrgen.models.hub import ModelIdentity
from ocrgen.pipeline.dataset import Dataset

_NAMED = 20  # dropped photos that are reported one by one


class PreparedPhotos(NamedTuple):
    models: dict[str, dict[str, ModelIdentity]]  # by role
    dropped: dict[str, int]  # by reason


def prepare_photos(dataset: Dataset, log: Callable[[str], None]) -> PreparedPhotos:
    translations, mix, settings = dataset.resources.translations, dataset.mix, dataset.recipe.photos
    if (photos := dataset.photos) is None:
        return PreparedPhotos({}, {})
    dropped = photos.collection.prepare(log)
    for path, fault in list(dropped.items())[:_NAMED]:
        log(f"dropped {path}: {fault}")
    if len(dropped) > _NAMED:
        log(f"dropped {len(dropped) - _NAMED:,} more photos")
    translators = {}
    wanted = [one for lang in mix.langs for one in (lang, *mix.targets(lang)) if one != settings.source]
    for lang in dict.fromkeys(wanted) if settings.text == "own" else ():
        if translations.settings.uses_model:
            translators[lang] = translations.pin(settings.source, lang, log)
        photos.translate_into(lang)
    models = {"photo models": {"": photos.collection.identity}, "photo translator": translators}
    return PreparedPhotos(models, dict(sorted(Counter(dropped.values()).items())))
