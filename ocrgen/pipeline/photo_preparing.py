"""The part of the prepare step that cleans the user's photos, and translates their own text."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ocrgen.insitu.settings import PHOTO_KIND
from ocrgen.models.hub import Identity
from ocrgen.pipeline.dataset import Dataset

_NAMED = 20  # dropped photos that are reported one by one


class PreparedPhotos(NamedTuple):
    models: dict[str, dict[str, Identity]]  # by role
    dropped: dict[str, int]  # by reason


def prepare_photos(dataset: Dataset, tell: Callable[[str], None]) -> PreparedPhotos:
    inputs, mix, settings = dataset.inputs, dataset.mix, dataset.recipe.photos
    if inputs.photos is None:
        if settings.folders:
            tell(f"your photos are not used: take the `photos` recipe, or add '{PHOTO_KIND}' to `kinds`")
        return PreparedPhotos({}, {})
    dropped = inputs.photos.album.prepare(tell)
    for path, fault in list(dropped.items())[:_NAMED]:
        tell(f"dropped {path}: {fault}")
    if len(dropped) > _NAMED:
        tell(f"dropped {len(dropped) - _NAMED:,} more photos")
    translators = {}
    wanted = [one for lang in mix.langs for one in (lang, *mix.targets(lang)) if one != settings.source]
    for lang in dict.fromkeys(wanted) if settings.text == "own" else ():
        if inputs.translations.settings.uses_model:
            translators[lang] = inputs.translations.pin(settings.source, lang, tell)
        inputs.photos.translate_into(lang)
    models = {"photo models": {"": inputs.photos.album.identity}, "photo translator": translators}
    return PreparedPhotos(models, dict(sorted(Counter(dropped.values()).items())))
