"""Cached translations of one pair of languages by one model, in files that are written once and mapped.

Every batch is a file of its own, renamed into place, so writers need no lock on any file system.
A file holds a count, a 64-bit key for each text, where each value ends, and the values.
"""

import functools
import hashlib
import mmap
import time
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ocrgen.core.cache import atomic

_SUFFIX = ".batch"
_NOTHING = np.zeros(0, "<i8")


def _key(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


@functools.lru_cache(maxsize=64)  # each map holds a file descriptor
def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._index: tuple[list[Path], np.ndarray, np.ndarray] = [], _NOTHING, _NOTHING
        self.refresh()

    def get(self, text: str) -> str | None:
        (files, keys, places), key = self._index, _key(text)
        at = int(keys.searchsorted(key))
        if at == len(keys) or keys.item(at) != key:
            return None
        file, start, end = places[at].tolist()
        try:
            return _mapped(files[file])[start:end].decode()
        except FileNotFoundError:  # the cache was cleared
            return None

    def add(self, values: Mapping[str, str]) -> None:
        """Write a batch, which `get` sees after the next `refresh`."""
        encoded = [value.encode() for value in values.values()]
        table = np.array([len(values), *map(_key, values), *np.cumsum([*map(len, encoded)])], "<i8")
        data = table.tobytes() + b"".join(encoded)
        # Names sort by age, so that where two writers differ, every reader takes the earlier.
        with atomic(self._folder / f"{time.time_ns():020}-{zlib.crc32(data)}{_SUFFIX}") as partial:
            partial.write_bytes(data)

    def refresh(self) -> None:
        """Index the batches that are there now. A damaged one is passed over, and so translated again."""
        files = sorted(self._folder.glob(f"[0-9]*{_SUFFIX}"))
        if files == self._index[0]:
            return
        keys, places = [_NOTHING], [_NOTHING.reshape(0, 3)]
        for number, path in enumerate(files):
            data = path.read_bytes()
            if data and path.stem.endswith(f"-{zlib.crc32(data)}"):
                count = int.from_bytes(data[:8], "little")
                own, ends = np.frombuffer(data, "<i8", 2 * count, 8).reshape(2, count)
                bounds = np.concatenate([[0], ends]) + 8 + 16 * count
                keys.append(own)
                places.append(np.column_stack([np.full(count, number), bounds[:-1], bounds[1:]]))
        every = np.concatenate(keys)
        order = every.argsort(kind="stable")
        self._index = files, every[order], np.concatenate(places)[order]
