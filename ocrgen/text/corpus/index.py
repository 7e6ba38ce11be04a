"""The cached form of a corpus: one file of cleaned rows, each language's row offsets, and a summary."""

import contextlib
import itertools
import json
import mmap
import shutil
import struct
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

from ocrgen.core.cache import SEAL
from ocrgen.core.errors import OcrgenError
from ocrgen.text.corpus.columns import MARKDOWN, Columns, Counts
from ocrgen.text.corpus.passages import census, cleaned, cut

Share = tuple[float, float]  # the range of hashes, as fractions, that a split may use

VERSION = 5
MAX_PLAIN = 1000  # characters in a passage
MAX_PARALLEL = 6000
MAX_VERBATIM = 200
_FOOTER = struct.Struct("<Q")  # the summary's offset


class Index:
    """A corpus as `build` wrote it to the cache, opened as a memory map."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file:
            self._data = data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        end = len(data) - SEAL.size - _FOOTER.size
        summary, counts = json.loads(data[_FOOTER.unpack_from(data, end)[0] : end])
        self.summary: dict[str, Any] = summary
        self.passed_over: dict[str, int] = counts
        self.columns = {tag: column for column, tag in enumerate(self.summary)}
        self.starts = {
            tag: np.frombuffer(data, "<i8", entry["rows"], entry["at"]) for tag, entry in self.summary.items()
        }

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that have passages or pages."""
        tags = (tag.removeprefix(MARKDOWN) for tag, starts in self.starts.items() if len(starts))
        return tuple(dict.fromkeys(tags))

    def __reduce__(self) -> tuple[type["Index"], tuple[Path]]:
        return Index, (self.path,)

    def cells(self, lang: str, row: int, tags: Iterable[str]) -> list[str]:
        """The text in each of `tags`, or "", of one of the rows that have `lang`."""
        start = self.starts[lang].item(row)
        cells = self._data[start : self._data.find(b"\n", start)].split(b"\t")
        columns = (self.columns.get(tag, len(cells)) for tag in tags)
        with contextlib.suppress(UnicodeDecodeError, IndexError):
            if (own := cells[self.columns[lang]]) and b"\0" not in own:
                return [cells[column].decode() if column < len(cells) else "" for column in columns]
        raise OcrgenError(f"the index of the text is damaged; delete {self.path} and run again")


def build(path: Path, batches: Iterable[Columns], counts: Counts) -> None:
    """Write the index of cleaned passages. `counts` is stored as it stands once all have been read."""
    with path.open("wb") as file, contextlib.ExitStack() as stack:
        offsets: dict[str, IO[bytes]] = {}
        characters: dict[str, Counter[str]] = {}
        for columns in batches:
            for tag in columns:
                if tag not in offsets:
                    offsets[tag] = stack.enter_context(tempfile.TemporaryFile(dir=path.parent))
                    characters[tag] = Counter()
            starts = _write_rows(file, columns, list(offsets))
            for tag, cells in columns.items():
                offsets[tag].write(starts[np.fromiter(map(bool, cells), bool)].tobytes())
                characters[tag].update(census("".join(cells)))
        file.write(bytes(-file.tell() % 8))
        summary = {}
        for tag, spool in offsets.items():
            letters = dict(sorted(characters[tag].items()))
            summary[tag] = {"at": file.tell(), "rows": spool.tell() // 8, "characters": letters}
            spool.seek(0)
            shutil.copyfileobj(spool, file)
        file.write(json.dumps([summary, +counts]).encode() + _FOOTER.pack(file.tell()))


def passages(batch: Columns, counts: Counts) -> Iterator[Columns]:
    """The batch cleaned, with over-long cells cut into passages, which have no translation."""
    columns = {tag: cleaned(cells) for tag, cells in batch.items()}
    for tag, cells in columns.items():
        if len(columns) == 1:
            yield {tag: _cut(cells, counts)}
        elif long := [cell for cell in cells if len(cell) > MAX_PARALLEL]:
            counts[f"cells of over {MAX_PARALLEL:,} characters, which lose their translation"] += len(long)
            yield {tag: _cut(long, counts)}
            columns[tag] = [cell if len(cell) <= MAX_PARALLEL else "" for cell in cells]
    if len(columns) > 1:
        yield columns


def _cut(cells: list[str], counts: Counts) -> list[str]:
    if long := sum(len(cell) > MAX_PLAIN for cell in cells):
        counts[f"lines of over {MAX_PLAIN:,} characters, which are cut into passages"] += long
        cells = [piece for cell in cells for piece in cut(cell, MAX_PLAIN)]
    return list(filter(None, cells))


def whole_lines(batch: Columns, counts: Counts) -> Iterator[Columns]:
    """The batch cleaned and never cut, for `text.verbatim`."""
    columns = {tag: cleaned(cells) for tag, cells in batch.items()}
    for tag, cells in columns.items():
        if len(longest := max(cells, key=len, default="")) > MAX_VERBATIM:
            raise OcrgenError(
                f"the line '{longest[:30]}…' has {len(longest):,} characters, and text.verbatim takes "
                f"{MAX_VERBATIM}; shorten it, or leave text.verbatim out"
            )
        changed = sum(cell != given.strip() for cell, given in zip(cells, batch[tag], strict=True))
        counts["lines that change as labels do: to NFC, with single spaces and nothing invisible"] += changed
    yield columns


def within(columns: Columns, langs: Sequence[str], share: Share) -> Columns:
    """The cells whose hash is in the share. A row follows its drawn text, so repeats fall together."""
    if share == (0, 1):
        return columns
    drawn = [columns[tag] for tag in sorted(columns) if tag in langs or not langs]
    keep = [is_within(next(filter(None, cells), ""), share) for cells in zip(*drawn, strict=True)]
    return {tag: list(itertools.compress(cells, keep)) for tag, cells in columns.items()}


def is_within(text: str, share: Share) -> bool:
    return share[0] <= zlib.crc32(text.encode()) / 2**32 < share[1]


def _write_rows(file: IO[bytes], columns: Columns, order: list[str]) -> np.ndarray:
    """Append the rows, with tabs between cells, and return where each starts."""
    count = len(next(iter(columns.values()), ()))
    if not count:
        return np.zeros(0, "<i8")
    cells = [columns.get(tag) or [""] * count for tag in order]
    rows = cells[0] if len(cells) == 1 else map("\t".join, zip(*cells, strict=True))
    data = ("\n".join(rows) + "\n").encode()
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    starts = np.concatenate([[0], ends[:-1] + 1]) + file.tell()
    file.write(data)
    return starts.astype("<i8")
