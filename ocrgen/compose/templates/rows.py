"""The table that a template fills its fields from."""

import contextlib
import itertools
import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.corpus.decoding import numbered_lines, read_lines, suffix
from ocrgen.text.corpus.records import delimited

MAX_CELL = 2000  # characters
_VERSION = 1
_HEAD = 30  # lines among which the header stands
_DELIMITERS = ",;\t|"
_SUFFIXES = (".csv", ".tsv", ".txt", ".jsonl")


class MissingColumn(OcrgenError):
    def __init__(self, column: str, path: Path, names: Sequence[str]) -> None:
        super().__init__(f"{path} has no column '{column}'; {suggest(column, filter(None, names))}")
        self.column = column


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class Rows(Sequence[Row]):
    """Some `columns` of a CSV, TSV or JSON Lines file, copied into the cache so that workers share them.

    Every cell stays text. `share` is the range of hashes, as fractions, of the rows that are kept.
    """

    def __init__(
        self, path: Path, columns: Sequence[str], encoding: str, share: tuple[float, float], cache: Cache
    ) -> None:
        if suffix(path) not in _SUFFIXES:
            raise OcrgenError(
                f"{path} is not a table that a template reads; save it as CSV, TSV or JSON Lines"
            )
        self.path, self._columns = path, columns
        self.sha256 = cache.file_hash(path)
        key = [_VERSION, self.sha256, suffix(path), columns, encoding, share]
        self._bytes = cache.array("rows", key, lambda: self._packed(encoding, share))
        self._starts = cache.array(
            "rows", [key, "starts"], lambda: np.append(0, np.flatnonzero(self._bytes == ord("\n")) + 1)
        )
        summary = cache.json("rows", [key, "summary"], self._summary)
        self.characters: dict[str, int] = summary["characters"]  # each with the first line that has it
        self.longest: list[int] = summary["longest"]  # the rows that hold each column's longest cell

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> Row:  # type: ignore[override]
        if not 0 <= number < len(self):
            raise IndexError(number)
        line, *cells = orjson.loads(self._bytes[self._starts[number] : self._starts[number + 1]].tobytes())
        return Row(line, dict(zip(self._columns, cells, strict=True)))

    def _packed(self, encoding: str, share: tuple[float, float]) -> np.ndarray:
        packed, empty = bytearray(), list(range(len(self._columns)))
        read = _objects if suffix(self.path) == ".jsonl" else _records
        for line, raw in read(self.path, self._columns, encoding):
            if max(map(len, raw)) > MAX_CELL:
                raise OcrgenError(
                    f"{self.path}, line {line}: a cell passes the limit of {MAX_CELL:,} characters; cut it"
                )
            cells = list(map(clean, raw))
            empty = [place for place in empty if not cells[place]]
            if any(cells) and share[0] <= zlib.crc32(orjson.dumps(cells)) / 2**32 < share[1]:
                packed += orjson.dumps([line, *cells]) + b"\n"
        if empty:
            raise OcrgenError(
                f"{self.path} has no rows with a value for '{self._columns[empty[0]]}'; add some"
            )
        if not packed:
            raise OcrgenError(f"{self.path} has too few rows to hold any out for this split; add some")
        return np.frombuffer(packed, np.uint8)

    def _summary(self) -> dict[str, object]:
        characters: dict[str, int] = {}
        longest = dict.fromkeys(self._columns, (0, 0))
        for number in range(len(self)):
            line, cells = self[number]
            characters |= dict.fromkeys(set("".join(cells.values())) - characters.keys(), line)
            for column, cell in cells.items():
                longest[column] = max(longest[column], (len(cell), -number))
        return {"characters": characters, "longest": sorted({-number for _, number in longest.values()})}


def _folded(name: str) -> str:
    return clean(name).casefold()


def _records(path: Path, columns: Sequence[str], encoding: str) -> Iterator[tuple[int, list[str]]]:
    delimiter, start, header = _header(path, columns, encoding)
    names = list(map(_folded, header))
    for column in columns:
        if _folded(column) not in names:
            raise MissingColumn(column, path, header)
        if names.count(_folded(column)) > 1:
            raise OcrgenError(f"{path}, line {start + 1}: two columns are named '{column}'; rename one")
    places = [names.index(_folded(column)) for column in columns]
    # Empty lines stand in for the header and all above it, so that line numbers stay true.
    lines = itertools.chain([""] * (start + 1), itertools.islice(read_lines(path, encoding), start + 1, None))
    head = list(itertools.islice(lines, start + _HEAD))
    for line, cells in delimited(itertools.chain(head, lines), delimiter, head, path):
        if any(map(str.strip, cells[len(names) :])):
            remedy = f"put a cell that holds {delimiter!r} in double quotes"
            raise OcrgenError(f"{path}, line {line}: it has more cells than the header; {remedy}")
        if len(cells) <= max(places):
            raise OcrgenError(
                f"{path}, line {line}: it has fewer cells than the header; complete or delete it"
            )
        if list(map(_folded, cells)) != names:
            yield line, [cells[place] for place in places]


def _header(path: Path, columns: Sequence[str], encoding: str) -> tuple[str, int, list[str]]:
    """The delimiter, the number from 0 and the cells of the first line that names most of the columns."""
    wanted, candidates = set(map(_folded, columns)), []
    for number, line in enumerate(itertools.islice(read_lines(path, encoding), _HEAD)):
        for delimiter in "\t" if suffix(path) == ".tsv" else _DELIMITERS:
            with contextlib.suppress(OcrgenError):  # a title's quotes need not pair up
                candidates += [
                    (delimiter, number, cells) for _, cells in delimited([line], delimiter, [line], path)
                ]
    if not candidates:
        raise OcrgenError(f"{path} is empty; write a header, and then a row for each sample")
    best = max(candidates, key=lambda one: (len(wanted.intersection(map(_folded, one[2]))), len(one[2])))
    # With one column, no delimiter shows, and a comma is a part of its cell.
    return ("\t", *best[1:]) if len(best[2]) == 1 else best


def _objects(path: Path, columns: Sequence[str], encoding: str) -> Iterator[tuple[int, list[str]]]:
    seen: dict[str, None] = {}
    for number, line in numbered_lines(path, encoding):
        try:
            record = json.loads(line, parse_int=str, parse_float=str, parse_constant=str)
            cells = {_folded(name): cell for name, cell in record.items()}
        except (ValueError, RecursionError, AttributeError):
            raise OcrgenError(f"{path}, line {number}: not a JSON object; write one on each line") from None
        seen |= dict.fromkeys(cells)
        values = [cells.get(_folded(column)) for column in columns]
        if any(isinstance(value, list | dict) for value in values):
            raise OcrgenError(f"{path}, line {number}: a cell holds a list or an object; write it as text")
        yield number, [str(value).lower() if isinstance(value, bool) else value or "" for value in values]
    for column in columns:
        if _folded(column) not in seen:
            raise MissingColumn(column, path, list(seen))
