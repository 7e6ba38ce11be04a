"""The places that a corpus's text comes from, and the user's files as such places."""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ocrgen.core.cache import Cache, digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.pictures import SUFFIXES as PICTURES
from ocrgen.core.unicode.locales import UNDETERMINED
from ocrgen.text.corpus import formats, index, tables, web
from ocrgen.text.corpus.columns import MARKDOWN, Columns, Counts, Reading
from ocrgen.text.corpus.decoding import suffix
from ocrgen.text.corpus.index import Share
from ocrgen.text.settings import TextSettings

_NOTES = frozenset({"README", "LICENSE", "LICENCE", "COPYING", "NOTICE", "SOURCE"})
_MARKDOWN = frozenset({".md", ".markdown"})
_ASIDES = _MARKDOWN | {".json"}


class Source(NamedTuple):
    """Text that can be named by its content without being read."""

    digest: str
    key: object  # whatever else decides the passages
    read: Callable[[Counts], Iterator[Columns]]  # its cleaned passages; it counts what it leaves out
    licences: dict[str, str]


def text_files(places: Sequence[Path]) -> tuple[list[Path], int]:
    """The files of text that paths and globs name, and how many others lie in their folders."""
    found = list(find_files(places, formats.SUFFIXES, "text"))
    # In a folder, these mostly describe the text that lies beside them.
    files = [
        one for one in found if one in places or not (one.stem in _NOTES or one.suffix.lower() in _ASIDES)
    ]
    files = files or [one for one in found if one.stem not in _NOTES] or found
    present = set(found)
    for folder in filter(os.path.isdir, places):
        shown = (one for one in folder.rglob("*") if "/." not in f"/{one.relative_to(folder)}")
        present.update(filter(Path.is_file, shown))
    if any(one.suffix.lower() in _MARKDOWN for one in files):  # pictures may be its figures
        present = {one for one in present if one.suffix.lower() not in PICTURES}
    return files, len(present) - len(files)


def file_source(
    path: Path,
    settings: TextSettings,
    cache: Cache,
    langs: Sequence[str],
    targets: Sequence[str],
    share: Share,
) -> Source:
    """One of the user's files, of which only the lines in `share` are kept."""
    try:
        sha256 = cache.file_hash(path)
    except OSError as error:
        raise OcrgenError(f"cannot open {error.filename}: {error.strerror}; check its permissions") from None
    figures, is_markdown = {}, formats.format_of(path, settings.format) == "markdown"
    if is_markdown:
        from ocrgen.text.corpus.markdown import figures_of

        figures = figures_of(path, settings.encoding)
        pictures = {name: cache.file_hash(file) for name, file in figures.items() if os.access(file, os.R_OK)}
    content = digest([sha256, pictures]) if figures else sha256

    def read(counts: Counts) -> Iterator[Columns]:
        reading = Reading(path=path, settings=settings, langs=langs, targets=targets, counts=counts)
        prepared = index.whole_lines if settings.verbatim else index.passages
        batches = tables.read_columns(reading)
        for batch in _without_noise(batches, reading) if settings.clean else batches:
            if next(iter(batch), "").startswith(MARKDOWN):
                from ocrgen.text.corpus.markdown import read_documents

                yield from read_documents(batch, reading, figures, is_markdown, share)
            else:
                yield from (index.within(columns, langs, share) for columns in prepared(batch, counts))
        if cache.file_hash(path) != sha256:  # or the index would be kept under the old content's name
            raise OcrgenError(f"{path} changed while it was read; run again once it is complete")

    options = {"encoding", "format", "column", "columns", "language_column", "verbatim", "markdown"}
    key = [suffix(path), settings.model_dump(include=options), langs, targets, share]
    key += map(str, figures.values())
    return Source(content, [*key, settings.clean and web.VERSION], read, {"your text": "your own"})


def _without_noise(batches: Iterator[Columns], reading: Reading) -> Iterator[Columns]:
    """The user's text, cleaned as published text is."""
    cleaner = functools.cache(lambda lang: web.Cleaner(lang, (0, 1), reading.counts))
    for batch in batches:
        (lang, cells), *others = sorted(batch.items(), key=lambda column: column[0] == "en")
        if lang.startswith(MARKDOWN):
            raise OcrgenError(f"text.clean takes plain text, and {reading.path} is Markdown; leave it out")
        if lang == UNDETERMINED or [tag for tag, _ in others] not in ([], ["en"]):
            raise OcrgenError(
                f"text.clean takes text in a known language, alone or beside English, and {reading.path} has "
                f"{', '.join(batch)}; give --lang, or leave text.clean out"
            )
        yield (
            cleaner(lang).pairs(batch["en"], cells) if others else cleaner(lang).articles(["\n".join(cells)])
        )
