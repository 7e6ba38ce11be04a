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
from ocrgen.text.corpus.passages import census, cleaned, cut
from ocrgen.text.corpus.tables import Columns

VERSION = 3
MAX_PLAIN = 1000  # characters in a passage
MAX_PARALLEL = 6000
_FOOTER = struct.Struct("<Q")  # the summary's offset


class Index:
    """A corpus as `build` wrote it to the cache, opened as a memory map."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file:
            self._data = data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        end = len(data) - SEAL.size - _FOOTER.size
        self.summary: dict[str, Any] = json.loads(data[_FOOTER.unpack_from(data, end)[0] : end])
        self.columns = {tag: column for column, tag in enumerate(self.summary)}
        self.starts = {
            tag: np.frombuffer(data, "<i8", entry["rows"], entry["at"]) for tag, entry in self.summary.items()
        }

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


def build(path: Path, batches: Iterable[Columns], langs: Sequence[str], share: tuple[float, float]) -> None:
    with path.open("wb") as file, contextlib.ExitStack() as stack:
        offsets: dict[str, IO[bytes]] = {}
        characters: dict[str, Counter[str]] = {}
        for batch in batches:
            for columns in _bounded({tag: cleaned(cells) for tag, cells in batch.items()}):
                for tag in columns:
                    if tag not in offsets:
                        offsets[tag] = stack.enter_context(tempfile.TemporaryFile(dir=path.parent))
                        characters[tag] = Counter()
                kept = _within(columns, langs, share)
                starts = _write_rows(file, kept, list(offsets))
                for tag, cells in kept.items():
                    offsets[tag].write(starts[np.fromiter(map(bool, cells), bool)].tobytes())
                    characters[tag].update(census("".join(cells)))
        file.write(bytes(-file.tell() % 8))
        summary = {}
        for tag, spool in offsets.items():
            counts = dict(sorted(characters[tag].items()))
            summary[tag] = {"at": file.tell(), "rows": spool.tell() // 8, "characters": counts}
            spool.seek(0)
            shutil.copyfileobj(spool, file)
        file.write(json.dumps(summary).encode() + _FOOTER.pack(file.tell()))


def _bounded(columns: Columns) -> Iterator[Columns]:
    """The batch with over-long cells cut into passages, which have no translation."""
    if len(columns) == 1:
        for tag, cells in columns.items():
            if max(map(len, cells), default=0) > MAX_PLAIN:
                cells = [piece for cell in cells for piece in cut(cell, MAX_PLAIN)]
            yield {tag: list(filter(None, cells))}
        return
    for tag, cells in columns.items():
        if long := [cell for cell in cells if len(cell) > MAX_PARALLEL]:
            yield from _bounded({tag: long})
            columns[tag] = [cell if len(cell) <= MAX_PARALLEL else "" for cell in cells]
    yield columns


def _within(columns: Columns, langs: Sequence[str], share: tuple[float, float]) -> Columns:
    """The cells whose hash is in the share. A row follows its drawn text, so repeats fall together."""
    if share == (0, 1):
        return columns
    drawn = [columns[tag] for tag in sorted(columns) if tag in langs or not langs]
    keys = (next(filter(None, cells), "") for cells in zip(*drawn, strict=True))
    keep = [share[0] <= zlib.crc32(key.encode()) / 2**32 < share[1] for key in keys]
    return {tag: list(itertools.compress(cells, keep)) for tag, cells in columns.items()}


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
