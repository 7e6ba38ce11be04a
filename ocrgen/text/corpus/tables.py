"""Reading plain text and tables of parallel text, however they were saved."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.locales import UNDETERMINED
from ocrgen.text.corpus import headers, records
from ocrgen.text.corpus.decoding import read_lines, suffix

Columns = dict[str, list[str]]  # a batch of rows, as each language's cells

_JSON = (".jsonl", ".ndjson")
_DELIMITERS = {".csv": "\t;,|", ".tsv": "\t;,|", ".tab": "\t"}
SUFFIXES = tuple(end + packed for end in (".txt", *_DELIMITERS, *_JSON) for packed in ("", ".gz"))
_HEAD_LINES = 2000
_BATCH_CHARACTERS = 1 << 18
_NAME_THEM = "add a header row that names each column's language, such as en and de"


def read_table(
    path: Path, langs: Sequence[str] = (), targets: Sequence[str] = (), encoding: str = "utf-8"
) -> Iterator[dict[str, str]]:
    """Each row's cleaned text by language, without empty cells. Plain text is a table of one column."""
    for columns in read_columns(path, langs, targets, encoding):
        for cells in zip(*columns.values(), strict=True):
            if row := {tag: text for tag, text in zip(columns, map(clean, cells), strict=True) if text}:
                yield row


def read_columns(
    path: Path, langs: Sequence[str], targets: Sequence[str], encoding: str
) -> Iterator[Columns]:
    """The file in batches of bounded size, not yet cleaned."""
    wanted = (*langs, *targets)
    lines = read_lines(path, encoding)
    if suffix(path) in _JSON:
        return _from_objects(records.objects(lines, path), wanted, path)
    head = _take(lines, _HEAD_LINES)
    lines = itertools.chain(head, lines)
    delimiters = _DELIMITERS.get(suffix(path))
    samples = {delimiter: _sample(head, delimiter, path) for delimiter in delimiters or "\t"}
    # The true delimiter cuts the most rows alike; on a tie, the one that is rarer in sentences.
    ranked = sorted(samples, key=lambda delimiter: -_regularity(samples[delimiter]))
    found = {delimiter: headers.find_header(samples[delimiter], wanted) for delimiter in ranked}
    for delimiter, header in found.items():
        if header and headers.filled(names := samples[delimiter][header.position]) > 1:
            if header.doubtful:
                raise OcrgenError(
                    f"{path} starts with {_quote(names)}, which could be a header or text; add a header row "
                    "with the languages of --lang and --to, or call a column that is not needed 'notes'"
                )
            body = itertools.islice(
                records.delimited(lines, delimiter, head, path), header.position + 1, None
            )
            return _from_records(body, header.tags, len(names), path)
    rows = samples[ranked[0]]
    single = found.get(own := "," if suffix(path) == ".csv" else "\t")
    if delimiters and single:
        body = itertools.islice(records.delimited(lines, own, head, path), single.position + 1, None)
        return _from_records(body, single.tags, 1, path)
    if rows and len(langs) <= 1 and (column := headers.text_column(rows[0])) is not None:
        body = itertools.islice(records.delimited(lines, ranked[0], head, path), 1, None)
        return _from_records(body, {column: langs[0] if langs else UNDETERMINED}, len(rows[0]), path)
    pairs = sum(headers.filled(row) == headers.filled(row[:2]) == 2 for row in rows)
    if 2 * pairs > len(rows) or (delimiters and pairs and 2 * pairs == len(rows)):
        if headers.is_keyed(rows):
            raise OcrgenError(f"{path} has no header, and its first column is numbers; {_NAME_THEM}")
        tags = _unnamed_pair(rows, langs, targets, path)
        every = records.delimited(lines, ranked[0], head, path)
        untitled = itertools.dropwhile(lambda record: headers.filled(record[1]) < 2, every)
        return _from_records(untitled, tags, 2, path)
    if delimiters and 2 * sum(headers.filled(row) > 1 for row in rows) > len(rows):
        raise OcrgenError(f"{path} starts with {_quote(rows[0])}, which names no language; {_NAME_THEM}")
    if len(langs) > 1:
        remedy = "give one --lang, or a table with a column for each language"
        raise OcrgenError(f"{path} is plain text, which could be any of {', '.join(langs)}; {remedy}")
    tag = langs[0] if langs else UNDETERMINED
    if delimiters:
        return _from_records(records.delimited(lines, own, head, path), {0: tag}, 1, path)
    return ({tag: batch} for batch in iter(lambda: _take(lines), []))


def _take(lines: Iterator[str], limit: int = 20_000) -> list[str]:
    taken, size = [], 0
    for line in itertools.islice(lines, limit):
        taken.append(line)
        if (size := size + len(line)) > _BATCH_CHARACTERS and len(taken) > 20:
            break
    return taken


def _sample(head: list[str], delimiter: str, path: Path) -> list[list[str]]:
    rows = []
    with contextlib.suppress(OcrgenError):  # a wrong delimiter, or a cell cut by the end of the head
        for _, cells in records.delimited(head, delimiter, head, path):
            rows.append(cells)
    return rows


def _regularity(rows: list[list[str]]) -> int:
    widths = [len(row) for row in rows if len(row) > 1]
    return max(map(widths.count, set(widths)), default=0)


def _quote(cells: Iterable[str]) -> str:
    return ", ".join(f"'{clean(cell[:30])}'" for cell in itertools.islice(cells, 8))


def _unnamed_pair(
    rows: headers.Rows, langs: Sequence[str], targets: Sequence[str], path: Path
) -> dict[int, str]:
    if len(langs) != 1 or len(targets) > 1:
        remedy = f"give one --lang and one --to, or {_NAME_THEM}"
        raise OcrgenError(f"{path} has two columns, and {_quote(rows[0])} names no languages; {remedy}")
    if headers.is_swapped(rows, langs[0]):
        raise OcrgenError(
            f"{path} has no header, so its first column should be '{langs[0]}', but its second is; "
            f"{_NAME_THEM}"
        )
    return dict(enumerate(dict.fromkeys((*langs, *targets))))


def _refuse_repeats(tags: list[str], path: Path) -> None:
    for tag in tags:
        if tags.count(tag) > 1:
            raise OcrgenError(f"{path} has two columns for '{tag}'; rename or remove one")


def _from_records(
    body: Iterator[records.Record], tags: dict[int, str], width: int, path: Path
) -> Iterator[Columns]:
    _refuse_repeats(list(tags.values()), path)
    rows: list[list[str]] = []
    size = 0
    for number, cells in body:
        if len(cells) != width:
            if headers.filled(cells[width:]):
                remedy = "quote any cell that holds the separator, and name every column in the header"
                raise OcrgenError(
                    f"{path}, line {number}: {len(cells)} cells in a table of {width}; {remedy}"
                )
            cells += [""] * (width - len(cells))
        rows.append(cells)
        if (size := size + sum(map(len, cells))) > _BATCH_CHARACTERS:
            yield {tag: [row[column] for row in rows] for column, tag in tags.items()}
            rows, size = [], 0
    yield {tag: [row[column] for row in rows] for column, tag in tags.items()}


def _from_objects(
    objects: Iterator[dict[str, str]], wanted: tuple[str, ...], path: Path
) -> Iterator[Columns]:
    keys: dict[str, None] = {}
    any_language = False
    while batch := list(itertools.islice(objects, 200)):
        keys = dict.fromkeys(key for found in batch for key in found)
        rows = [[found.get(key, "") for key in keys] for found in batch]
        columns: Columns = {}
        for column, tag in headers.named(list(keys), rows, wanted).items():
            spelt_otherwise = columns.get(tag, [""] * len(rows))
            columns[tag] = [cell or row[column] for cell, row in zip(spelt_otherwise, rows, strict=True)]
        any_language = any_language or bool(columns)
        yield columns
    if keys and not any_language:
        raise OcrgenError(
            f'{path} has the keys {_quote(keys)}; name text by its language, as {{"en": "Exit"}}'
        )
