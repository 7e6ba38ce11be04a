"""Reading a file of text in any of the formats, as batches of each language's cells."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.corpus import delimited, formats, objects, parquet
from ocrgen.text.corpus.columns import MARKDOWN, Columns, Reading
from ocrgen.text.corpus.decoding import read_lines
from ocrgen.text.settings import TextSettings


def read_table(
    path: Path, langs: Sequence[str] = (), targets: Sequence[str] = (), encoding: str = "utf-8"
) -> Iterator[dict[str, str]]:
    """Each row's cleaned text by language, without empty cells. Plain text is a table of one column."""
    reading = Reading(path=path, settings=TextSettings(encoding=encoding), langs=langs, targets=targets)
    for columns in read_columns(reading):
        if any(key.startswith(MARKDOWN) for key in columns):
            raise OcrgenError(f"{path} is Markdown, and a table is needed here; save it as CSV or TSV")
        for cells in zip(*columns.values(), strict=True):
            if row := {tag: text for tag, text in zip(columns, map(clean, cells), strict=True) if text}:
                yield row


def read_columns(reading: Reading) -> Iterator[Columns]:
    """The file in batches of bounded size, not yet cleaned."""
    form = formats.format_of(reading.path, reading.settings.format)
    if form == "parquet":
        return parquet.read(reading)
    lines = read_lines(reading.path, reading.settings.encoding)
    head = delimited.take(lines, delimited.HEAD_LINES)
    formats.check_start(reading.path, "\n".join(line[:200] for line in head[:20]), form)
    lines = itertools.chain(head, lines)
    if form == "markdown" or (form == "txt" and reading.settings.markdown):
        from ocrgen.text.corpus.markdown import whole_text

        return iter([{MARKDOWN + reading.only_language(): [whole_text(lines)]}])
    if form.startswith("json"):
        return objects.read(lines, form, reading)
    return delimited.read(lines, head, form, reading)
