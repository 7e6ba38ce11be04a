"""Cutting lines into cells."""

import csv
import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.text.corpus.decoding import MAX_LINE

Record = tuple[int, list[str]]  # a line number and the cells that start there

_MAX_CELL_LINES = 50
_CELL = r'(?:"(?:[^"\t]|"")*+"|[^"\t\n]*+)'
_WELL_QUOTED = re.compile(rf"{_CELL}(?:\t{_CELL})*+")


def delimited(lines: Iterable[str], delimiter: str, head: Sequence[str], path: Path) -> Iterator[Record]:
    """The rows that hold anything. `head`, the first lines, shows whether quotes in a TSV are text."""
    if delimiter != "\t":
        records = _csv(lines, delimiter, path)
    elif any('"' in line and not _WELL_QUOTED.fullmatch(line) for _, line in _rejoined(head)):
        records = ((number, line.split("\t")) for number, line in enumerate(lines, 1))
    else:
        records = ((number, _unquoted(line)) for number, line in _rejoined(lines))
    return (record for record in records if any(map(str.strip, record[1])))


def _csv(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[Record]:
    csv.field_size_limit(MAX_LINE)
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        remedy = "put the whole cell in quotes and double those inside it"
        raise OcrgenError(f"{path}, line {number}: a quote is out of place; {remedy}") from None


def _rejoined(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """TSV rows. A quoted cell may run over lines but never over a tab, so a stray quote swallows no row."""
    source = enumerate(lines, 1)
    ahead: deque[tuple[int, str]] = deque()
    width = 0
    while item := ahead.popleft() if ahead else next(source, None):
        number, row = item
        if '"' in row and row.count('"') % 2:
            ahead.extend(itertools.islice(source, _MAX_CELL_LINES - len(ahead)))
            width = width or max((line.count("\t") for _, line in ahead), default=0)
            joined = row
            for taken, (_, line) in enumerate(ahead, 1):
                joined += "\n" + line
                if joined.count('"') % 2 == 0:
                    if _WELL_QUOTED.fullmatch(joined) and 0 < joined.count("\t") <= width:
                        row = joined
                        for _ in range(taken):
                            ahead.popleft()
                    break
        width = max(width, row.count("\t"))
        yield number, row


def _unquoted(row: str) -> list[str]:
    cells = row.split("\t")
    if '"' in row and _WELL_QUOTED.fullmatch(row):
        return [cell[1:-1].replace('""', '"') if cell.startswith('"') else cell for cell in cells]
    return cells
