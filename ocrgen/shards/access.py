"""Random access to a finished dataset: any sample, filters and statistics, with no scan of the shards."""

import functools
import operator
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson

from ocrgen.core.errors import OcrgenError
from ocrgen.core.sample import Sample
from ocrgen.labels.record import Record
from ocrgen.shards import tar
from ocrgen.shards.manifest import MEND, STATISTICS, read_manifest
from ocrgen.shards.packing import Members, unpack
from ocrgen.shards.shard_info import SampleTable, shard_name, table_name, unsealed
from ocrgen.shards.statistics import Statistics
from ocrgen.shards.store import DatasetStore, Location

_READ_BYTES = 1 << 23


class DamagedShard(OcrgenError):
    """A shard is missing, or does not hold what the manifest says."""


class StoredDataset:
    """`StoredDataset(folder_or_url)[17]` is a `Sample`. Iterating gives every sample in order."""

    def __init__(self, location: Location) -> None:
        self.store = DatasetStore.at(location)
        self.manifest = read_manifest(self.store)
        self._offsets = functools.lru_cache(maxsize=64)(self._read_offsets)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.store, self.manifest

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.store, self.manifest = state
        self._offsets = functools.lru_cache(maxsize=64)(self._read_offsets)

    def __len__(self) -> int:
        return self.manifest.count

    def __getitem__(self, index: int) -> Sample:
        return unpack(self.members(index))

    def __iter__(self) -> Iterator[Sample]:
        return map(unpack, self.scan())

    def members(self, index: int) -> Members:
        """A sample's files as they are stored, by suffix (`jpg`, `txt`, `json`, …). The image is first."""
        if not 0 <= operator.index(index) < len(self):
            raise IndexError(f"{self.store} holds samples 0 to {len(self) - 1}")
        return next(self.scan(int(index), int(index) + 1))

    def record(self, index: int) -> Record:
        return orjson.loads(self.members(index)["json"])

    def scan(self, start: int = 0, stop: int | None = None) -> Iterator[Members]:
        """The members of consecutive samples. It reads their bytes only, a few megabytes at a time."""
        stop = len(self) if stop is None else min(stop, len(self))
        while start < stop:
            number, first = divmod(start, self.manifest.shard_size)
            shard = self.manifest.shards[number]
            count = min(
                stop - start, shard.count - first, 1 + _READ_BYTES * shard.count // max(1, shard.size)
            )
            yield from self._read(number, first, count)
            start += count

    def table(self, number: int) -> SampleTable:
        """Each sample's offset, language, kind, degradations and text hash, for one shard."""
        try:
            return SampleTable.from_bytes(self.store.read(table_name(number)))
        except (FileNotFoundError, ValueError, KeyError, EOFError, zipfile.BadZipFile, NotImplementedError):
            raise DamagedShard(f"{self.store}/{table_name(number)} is missing or damaged; {MEND}") from None

    def indices(self, lang: str = "", kind: str = "", degradation: str = "") -> np.ndarray:
        """The samples that match every filter that is given, in order."""
        found = []
        for number, shard in enumerate(self.manifest.shards):
            table = self.table(number)
            keep = table.has(degradation) if degradation else np.ones(len(table.text), bool)
            if lang:
                keep &= (table.langs == lang)[table.lang]
            if kind:
                keep &= (table.kinds == kind)[table.kind]
            found.append(np.flatnonzero(keep[: shard.count]) + number * self.manifest.shard_size)
        return np.concatenate(found)

    def text_hashes(self) -> np.ndarray:
        """A 64-bit hash of each sample's `text`: equal texts have equal hashes."""
        shards = enumerate(self.manifest.shards)
        return np.concatenate([self.table(number).text[: shard.count] for number, shard in shards])

    @functools.cached_property
    def statistics(self) -> Statistics:
        content = unsealed(self.store.read_if_there(STATISTICS))
        if content is None:
            raise OcrgenError(f"{self.store}/{STATISTICS} is missing or damaged; {MEND}")
        return Statistics.from_json(content)

    def _read_offsets(self, number: int) -> np.ndarray:
        try:
            return self.table(number).offsets
        except DamagedShard:  # a copy made with `cp DIR/*` has no hidden folder
            found = [offset for offset, _, _ in tar.unpacked(self.store.chunks(shard_name(number)))]
            end = self.manifest.shards[number].size - len(tar.END)
            return np.array([*found[:: len(self.manifest.members)], end])

    def _read(self, number: int, first: int, count: int) -> list[Members]:
        name, suffixes = shard_name(number), self.manifest.members
        index = number * self.manifest.shard_size + first
        try:
            start, end = self._offsets(number)[[first, first + count]].tolist()
            data = self.store.read(name, start, end) if end <= self.manifest.shards[number].size else b""
            found = list(tar.unpacked([data]))
            if len(found) != count * len(suffixes) or found[0][1] != f"{index:09d}.{suffixes[0]}":
                raise ValueError(name)
        except (FileNotFoundError, ValueError, IndexError):
            raise DamagedShard(f"{self.store}/{name} is missing, truncated or damaged; {MEND}") from None
        contents = [content for _, _, content in found]
        step = len(suffixes)
        return [
            dict(zip(suffixes, contents[at : at + step], strict=True)) for at in range(0, len(found), step)
        ]
