"""Reading plain text, CSV and TSV, however they were saved."""

import contextlib
import itertools
from collections.abc import Iterator
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.text.corpus import headers, records
from ocrgen.text.corpus.columns import Columns, Reading, Selection, quote, select

HEAD_LINES = 2000
_FENCE = "```"
_BATCH_CHARACTERS = 1 << 18
_DELIMITERS = {"csv": "\t;,|", "tsv": "\t;,|", "txt": "\t"}
_NAME_THEM = (
    "add a header row that names each column's language, such as en and de, "
    "or name the columns as in --set text.columns=id,lang,text"
)


def read(lines: Iterator[str], head: list[str], form: str, reading: Reading) -> Iterator[Columns]:
    """The text of a file's `lines`, of which `head` are the first."""
    path, settings = reading.path, reading.settings
    if form == "plain":
        return _plain(lines, reading)
    samples = {delimiter: _sample(head, delimiter, path) for delimiter in _DELIMITERS[form]}
    # The true delimiter cuts the most rows alike; on a tie, the one that is rarer in sentences.
    ranked = sorted(samples, key=lambda delimiter: -_regularity(samples[delimiter]))
    own = "," if form == "csv" else "\t"
    rows = samples[ranked[0]]

    def table(
        delimiter: str, selection: Selection, width: int, titles: int = 0, header: int = 0
    ) -> Iterator[Columns]:
        reading.counts["lines above a table, which are left out"] += titles
        body = itertools.islice(records.delimited(lines, delimiter, head, path), titles + header, None)
        return _batches(body, selection, width, reading)

    if names := settings.columns or _numbered(settings.column, rows):
        widths = {one: sum(len(row) == len(names) for row in samples[one]) for one in (own, *ranked)}
        delimiter = max(widths, key=widths.__getitem__)
        if rows and not widths[delimiter]:
            raise OcrgenError(
                f"{path} starts with {quote(rows[0])}, and text.columns names {len(names)} columns; name each"
            )
        return table(delimiter, select(names, samples[delimiter], reading), len(names))
    for delimiter, is_wide in [*((one, True) for one in ranked), (own, False)]:
        sample = samples[delimiter]
        header = headers.find_header(sample, reading.wanted, settings.column)
        if not header or (headers.filled(found := sample[header.position]) > 1) != is_wide:
            continue
        if header.doubtful:
            raise OcrgenError(
                f"{path} starts with {quote(found)}, which could be a header or text; add a header row "
                "with the languages of --lang and --to, or call a column that is not needed 'notes'"
            )
        if is_wide or form != "txt" or settings.column:
            selection = select(found, sample[header.position + 1 :], reading)
            return table(delimiter, selection, len(found), header.position, 1)
    wide = sum(headers.filled(row) > 1 for row in rows)
    if rows and settings.column and (wide or form != "txt"):
        raise OcrgenError(
            f"{path} has no column '{settings.column}'; it starts with {quote(rows[0])}, "
            "so give one of those, or with no header a column's number, as text.column"
        )
    if not wide or 2 * wide < len(rows) + (form == "txt"):
        return (
            _plain(lines, reading)
            if form == "txt"
            else table(own, Selection({0: reading.only_language()}), 1)
        )
    is_pair = 2 * sum(headers.filled(row) == headers.filled(row[:2]) == 2 for row in rows) > wide
    if form == "txt" and not (is_pair and reading.targets):
        raise OcrgenError(
            f"{path} has tabs between columns, as in {quote(rows[0])}; say what they are, as in "
            "--set text.columns=en,de,notes, or draw whole lines with --set text.format=plain"
        )
    if not is_pair:
        raise OcrgenError(f"{path} starts with {quote(rows[0])}, which names no language; {_NAME_THEM}")
    titles = next(at for at, row in enumerate(rows) if headers.filled(row) > 1)
    return table(ranked[0], _unnamed_pair(rows[titles:], reading), 2, titles)


def take(lines: Iterator[str], limit: int = 20_000) -> list[str]:
    """The next lines, up to a number and a size."""
    taken, size = [], 0
    for line in itertools.islice(lines, limit):
        taken.append(line)
        if (size := size + len(line)) > _BATCH_CHARACTERS and len(taken) > 20:
            break
    return taken


def _plain(lines: Iterator[str], reading: Reading) -> Iterator[Columns]:
    tag = reading.only_language()
    while batch := take(lines):
        tabbed = sum("\t" in line.strip() for line in batch if "\t" in line)
        reading.counts["lines with a tab, which is drawn as a space"] += tabbed
        yield {tag: batch}


def _numbered(column: str, rows: headers.Rows) -> list[str]:
    """If the user chose a column by its number, the table has no header, and numbers are its names."""
    return [str(n + 1) for n in range(max(map(len, rows), default=0))] if column.isdecimal() else []


def _sample(head: list[str], delimiter: str, path: Path) -> list[list[str]]:
    rows = []
    with contextlib.suppress(OcrgenError):  # a wrong delimiter, or a cell cut by the end of the head
        for _, cells in records.delimited(head, delimiter, head, path):
            rows.append(cells)
    return rows


def _regularity(rows: list[list[str]]) -> int:
    widths = [len(row) for row in rows if len(row) > 1]
    return max(map(widths.count, set(widths)), default=0)


def _unnamed_pair(rows: headers.Rows, reading: Reading) -> Selection:
    path, langs = reading.path, reading.langs
    if headers.is_keyed(rows):
        raise OcrgenError(f"{path} has no header, and its first column is numbers; {_NAME_THEM}")
    if headers.has_tags(rows):
        raise OcrgenError(f"{path} has no header, and one of its columns is language tags; {_NAME_THEM}")
    if len(langs) != 1 or len(reading.targets) > 1:
        remedy = f"give one --lang and one --to, or {_NAME_THEM}"
        raise OcrgenError(f"{path} has two columns, and {quote(rows[0])} names no languages; {remedy}")
    if headers.is_swapped(rows, langs[0]):
        raise OcrgenError(
            f"{path} has no header, so its first column should be '{langs[0]}', but its second is; "
            f"{_NAME_THEM}"
        )
    tags = dict(enumerate(dict.fromkeys(reading.wanted)))
    return Selection(tags, unused=[] if len(tags) == 2 else ["2"])


def _batches(
    body: Iterator[records.Record], selection: Selection, width: int, reading: Reading
) -> Iterator[Columns]:
    def selected() -> Iterator[Columns]:
        return selection.batches({at: [row[at] for row in rows] for at in selection.columns}, reading)

    rows: list[list[str]] = []
    size = 0
    for number, cells in body:
        if len(cells) == 1 and cells[0] == _FENCE:
            reading.counts["Markdown fences round a table, which are left out"] += 1
            continue
        if len(cells) != width:
            if headers.filled(cells[width:]):
                remedy = "quote any cell that holds the separator, and name every column in the header"
                raise OcrgenError(
                    f"{reading.path}, line {number}: {len(cells)} cells in a table of {width}; {remedy}"
                )
            cells += [""] * (width - len(cells))
        rows.append(cells)
        if (size := size + sum(map(len, cells))) > _BATCH_CHARACTERS:
            yield from selected()
            rows, size = [], 0
    yield from selected()
