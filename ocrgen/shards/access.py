"""Random access to a finished dataset: any sample, filters and statistics, with no scan of the shards.

Every sample is compared with its checksum as it is read.
"""

import contextlib
import functools
import hashlib
import itertools
import operator
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import orjson

from ocrgen.core.errors import OcrgenError
from ocrgen.core.sample import Sample
from ocrgen.labels.record import Record
from ocrgen.shards import tar
from ocrgen.shards.manifest import MEND, STATISTICS, Manifest, read_manifest
from ocrgen.shards.packing import Members, unpack
from ocrgen.shards.shard_info import SampleTable, sample_checksums, shard_name, table_name, unsealed
from ocrgen.shards.statistics import Statistics
from ocrgen.shards.store import DatasetStore, Location

_READ_BYTES = 1 << 23
_INDEXED_SAMPLES = 1 << 24  # whose offsets and checksums stay in memory, at 16 bytes each


class DamagedShard(OcrgenError):
    """A shard is missing, or does not hold what the manifest says."""


class _ShardIndex(NamedTuple):
    offsets: np.ndarray  # where each sample starts, and where the last one ends
    checksums: np.ndarray


class StoredDataset:
    """`StoredDataset(folder_or_url)[17]` is a `Sample`. Iterating gives every sample in order."""

    store: DatasetStore
    manifest: Manifest

    def __init__(self, location: Location) -> None:
        store = DatasetStore.at(location)
        self.__setstate__((store, read_manifest(store)))

    def __getstate__(self) -> tuple[Any, ...]:
        return self.store, self.manifest

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.store, self.manifest = state
        self._index = functools.lru_cache(_INDEXED_SAMPLES // self.manifest.shard_size)(self._read_index)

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
        for index, members in enumerate(self.salvage(start, stop), start):
            if members is None:
                raise self.damage(index)
            yield members

    def salvage(self, start: int = 0, stop: int | None = None) -> Iterator[Members | None]:
        """As `scan`, with None for a sample that fails its checksum. An unreadable shard still raises."""
        stop = len(self) if stop is None else min(stop, len(self))
        while start < stop:
            number, first = divmod(start, self.manifest.shard_size)
            count = min(stop - start, self.manifest.shards[number].count - first, self._per_read(number))
            yield from self._read(number, first, count)
            start += count

    def damage(self, index: int) -> DamagedShard:
        """The error that reports sample `index` as damaged."""
        name = shard_name(index // self.manifest.shard_size)
        return DamagedShard(f"{self.store}/{name} is damaged at sample {index}; {MEND}")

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

    def _per_read(self, number: int) -> int:
        shard = self.manifest.shards[number]
        return 1 + _READ_BYTES * shard.count // max(1, shard.size)

    def _read_index(self, number: int) -> _ShardIndex | None:
        """None if the shard has no checksums but the manifest's, and fails that one."""
        with contextlib.suppress(DamagedShard):  # a copy made with `cp DIR/*` has no hidden folder
            table = self.table(number)
            if len(table.checksum):
                return _ShardIndex(table.offsets, table.checksum)
            return self._checked_whole(number, table.offsets)
        try:
            found = [offset for offset, _, _ in tar.unpacked(self.store.chunks(shard_name(number)))]
        except ValueError:
            return None
        end = self.manifest.shards[number].size - len(tar.END)
        return self._checked_whole(number, np.array([*found[:: len(self.manifest.members)], end]))

    def _checked_whole(self, number: int, offsets: np.ndarray) -> _ShardIndex | None:
        """Compare a shard with its SHA-256 once, and take the checksums that later reads must match."""
        shard, step = self.manifest.shards[number], self._per_read(number)
        whole, checksums = hashlib.sha256(), list[int]()
        for first in range(0, len(offsets) - 1, step):
            data, found = self._bytes(number, offsets[first : first + step + 1])
            whole.update(data)
            checksums += found
        whole.update(tar.END)
        sound = whole.hexdigest() == shard.sha256 and len(checksums) == shard.count
        return _ShardIndex(offsets, np.array(checksums, np.uint64)) if sound else None

    def _bytes(self, number: int, offsets: np.ndarray) -> tuple[bytes, list[int]]:
        """The bytes of consecutive samples, and the checksum of each."""
        data = self.store.read(shard_name(number), int(offsets[0]), int(offsets[-1]))
        return data, sample_checksums(
            data, (offsets - offsets[0]).tolist(), self.manifest.fingerprint, number
        )

    def _read(self, number: int, first: int, count: int) -> Sequence[Members | None]:
        start = number * self.manifest.shard_size + first
        with contextlib.suppress(FileNotFoundError, ValueError):
            index = self._index(number)
            if index and len(offsets := index.offsets[first : first + count + 1]) > count:
                data, found = self._bytes(number, offsets)
                expected = index.checksums[first : first + count].tolist()
                if found == expected:
                    return self._parsed(data, start)
                if len(data) == offsets[-1] - offsets[0]:
                    spans = enumerate(itertools.pairwise(offsets - offsets[0]))
                    return [
                        self._parsed(data[low:high], start + n)[0] if found[n] == expected[n] else None
                        for n, (low, high) in spans
                    ]
        raise DamagedShard(f"{self.store}/{shard_name(number)} is missing, truncated or damaged; {MEND}")

    def _parsed(self, data: bytes, start: int) -> list[Members]:
        """Raises ValueError unless the first sample is number `start`."""
        found, suffixes = list(tar.unpacked([data])), self.manifest.members
        if found[0][1] != f"{start:09d}.{suffixes[0]}":
            raise ValueError(found[0][1])
        contents, step = [content for _, _, content in found], len(suffixes)
        return [
            dict(zip(suffixes, contents[at : at + step], strict=True)) for at in range(0, len(found), step)
        ]
