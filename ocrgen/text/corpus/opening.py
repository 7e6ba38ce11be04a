"""From what `--text` names to an index in the cache."""

import itertools
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.text.corpus import downloads, index, published
from ocrgen.text.corpus.columns import Counts
from ocrgen.text.corpus.index import Share
from ocrgen.text.corpus.sources import file_source, text_files
from ocrgen.text.settings import TextSettings


class Contents(NamedTuple):
    """An index, and what a manifest says of the text in it."""

    rows: index.Index
    hashes: list[str]
    licences: dict[str, str]
    passed_over: dict[str, int]  # how much was cut, joined or left out, by a description of each sort


def open_index(
    settings: TextSettings,
    cache: Cache,
    langs: Sequence[str],
    targets: Sequence[str],
    share: Share,
    published_share: Share,
) -> Contents:
    """Fetch and index the text if the cache lacks it. Raises `OcrgenError` if a language has none."""
    files, others = text_files(
        [one for one in downloads.local(settings.files, cache) if isinstance(one, Path)]
    )
    sources = [file_source(file, settings, cache, langs, targets, share) for file in files]
    sources += published.sources(settings, cache, langs, targets, published_share)

    def write(path: Path) -> None:
        counts: Counts = Counter()
        index.build(path, itertools.chain.from_iterable(source.read(counts) for source in sources), counts)

    key = [index.VERSION, [(source.digest, source.key) for source in sources]]
    rows = index.Index(cache.file("corpus", key, ".index", write))
    passed_over = rows.passed_over | (
        {"other files in a folder, which are not read": others} if others else {}
    )
    _check_languages(rows, settings, langs, share != (0, 1) or bool(settings.published))
    licences = {name: licence for source in sources for name, licence in source.licences.items()}
    return Contents(rows, [source.digest for source in sources], licences, passed_over)


def _check_languages(rows: index.Index, settings: TextSettings, langs: Sequence[str], is_split: bool) -> None:
    found = rows.languages
    names = ", ".join(map(str, settings.files))
    part = " in this split" if is_split else ""
    if not found and (
        reasons := [f"{n:,} {what}" for what, n in rows.passed_over.items() if "left out" in what]
    ):
        raise OcrgenError(
            f"{names} holds no text{part}, but {'; '.join(reasons)}; check --lang and the columns"
        )
    if not found:
        raise OcrgenError(f"{names} holds no text{part}; give a file with more lines")
    if missing := [tag for tag in langs if tag not in found]:
        remedy = "choose one with --lang, or rename a column"
        raise OcrgenError(f"{names} has no '{missing[0]}' text{part}, only {', '.join(found)}; {remedy}")
