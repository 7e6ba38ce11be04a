"""The part of the prepare step that gives fixed wording to languages with no phrasebook."""

from collections import Counter
from collections.abc import Callable

from ocrgen.core.errors import OcrgenError
from ocrgen.models.hub import ModelIdentity
from ocrgen.pipeline.dataset import Dataset
from ocrgen.pipeline.mix import WORDING_REMEDY
from ocrgen.text.phrasebook import MASTER
from ocrgen.text.wording import english

_NAMED_ENTRIES = 8


def prepare_wording(dataset: Dataset, log: Callable[[str], None]) -> dict[str, ModelIdentity]:
    """Translate the phrasebook where it is needed, and say what is missing. Gives the models by pair."""
    wording, mix, models = dataset.resources.built_in.wording, dataset.mix, {}
    for lang in mix.langs:
        if wording.is_translated(lang):
            models[f"{MASTER}>{lang}"] = dataset.resources.translations.pin(MASTER, lang, log)
            wording.translate(lang, log)
            if not wording.book(lang):
                raise OcrgenError(
                    f"no translation of the phrasebook into '{lang}' passed the checks; "
                    "try another --translator, or give a --glossary"
                )
        book = wording.book(lang)
        if missing := [path for path, found in book.items() if found.fault]:
            missing.sort(key=lambda path: path.partition(".")[0] not in mix.kinds)
            faults = Counter(book[path].fault for path in missing).most_common()
            log(
                f"{len(missing):,} of the phrasebook's {len(book):,} entries stay in English in '{lang}' "
                f"({', '.join(f'{fault}: {count:,}' for fault, count in faults)}); add them to --glossary, "
                f"such as {', '.join(repr(english(path)) for path in missing[:_NAMED_ENTRIES])}"
            )
        if dropped := mix.dropped(lang):
            log(f"'{lang}' has no fixed wording, so it gets no {', '.join(dropped)}; {WORDING_REMEDY}")
    return models
