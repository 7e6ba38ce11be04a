"""A content-addressed store for slow work, safe under concurrent writers."""

import hashlib
import json
import os
import re
import shutil
import struct
import uuid
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import platformdirs

from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.files import sha256

_ENTRY = re.compile(r"[0-9a-f]{32}(\.\w+)?|\.[0-9a-f]{32}\.partial(\.\w+)?")
SEAL = struct.Struct("<Iq")  # ends an entry: the checksum of the rest, and the file's time in seconds


def digest(value: Any) -> str:
    """A stable hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{uuid.uuid4().hex}.partial{path.suffix}")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` when the block ends well, so no reader sees half a file."""
    partial = _beside(path)
    try:
        yield partial
        os.replace(partial, path)
    except OSError as error:
        if error.errno and error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Like `atomic`, for a folder that the block makes. Of two writers, the first wins."""
    partial = _beside(path)
    try:
        yield partial
        os.rename(partial, path)
    except OSError:
        if not path.is_dir():
            raise
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _checksum(file: IO[bytes], size: int) -> int:
    value = 0
    file.seek(0)
    for start in range(0, size, 1 << 20):
        value = zlib.crc32(file.read(min(1 << 20, size - start)), value)
    return value


@contextmanager
def sealed(path: Path) -> Iterator[Path]:
    """Like `atomic`, and the file then ends in a `SEAL`."""
    with atomic(path) as partial:
        yield partial
        with partial.open("r+b") as file:
            status = os.fstat(file.fileno())
            seconds = int(status.st_mtime) - 1  # so that any later write shows, however coarse the clock
            file.write(SEAL.pack(_checksum(file, status.st_size), seconds))
        _stamp(partial, seconds)


def _stamp(path: Path, seconds: int) -> None:
    with suppress(OSError, OverflowError):  # a read-only cache is checked each time instead
        os.utime(path, (seconds, seconds))


def is_whole(path: Path) -> bool:
    """Whether a file written by `sealed` is undamaged. It is read again only if its time changed."""
    try:
        with path.open("rb") as file:
            size = file.seek(-SEAL.size, os.SEEK_END)
            checksum, seconds = SEAL.unpack(file.read())
            if os.fstat(file.fileno()).st_mtime == seconds:
                return True
            if not size or _checksum(file, size) != checksum:
                return False
    except OSError:
        return False
    _stamp(path, seconds)
    return True


@dataclass(frozen=True)
class Cache:
    """A folder of results, each stored under a section's name and the hash of its key."""

    root: Path

    @classmethod
    def at(cls, folder: Path | None = None) -> "Cache":
        """The cache in `folder`, else in `$OCRGEN_CACHE`, else in the user's cache folder."""
        return cls(Path(folder or os.environ.get("OCRGEN_CACHE") or platformdirs.user_cache_path("ocrgen")))

    def path(self, section: str, key: Any, suffix: str = "") -> Path:
        return self.root / section / f"{digest(key)[:32]}{suffix}"

    def file(self, section: str, key: Any, suffix: str, write: Callable[[Path], object]) -> Path:
        """An entry, which `write` makes if it is missing or damaged. It ends in a `SEAL`."""
        path = self.path(section, key, suffix)
        if is_whole(path):
            return path
        try:
            with sealed(path) as partial:
                write(partial)
        except OSError as error:
            failed = Path(error.filename or path)
            if not (failed.is_relative_to(self.root) or self.root.is_relative_to(failed)):
                raise  # reading an input
            reason = error.strerror or "a write fell short"  # NumPy gives no cause
            raise OcrgenError(
                f"cannot write the cache in {self.root}: {reason}; "
                "give a writable folder with free space as --cache or $OCRGEN_CACHE"
            ) from None
        return path

    def array(self, section: str, key: Any, build: Callable[[], np.ndarray]) -> np.ndarray:
        """A read-only array, mapped so that all workers share one copy."""
        path = self.file(section, key, ".npy", lambda path: np.save(path, np.ascontiguousarray(build())))
        return np.asarray(np.load(path, mmap_mode="r"))

    def json(self, section: str, key: Any, build: Callable[[], Any]) -> Any:
        path = self.file(section, key, ".data", lambda path: path.write_text(json.dumps(build()), "ascii"))
        return json.loads(path.read_bytes()[: -SEAL.size])

    def usage(self, sections: Collection[str] = ()) -> dict[str, tuple[int, int]]:
        """The number of files and of bytes in some sections, or in all."""
        usage = {}
        for section, entries in self._sections(sections).items():
            files = [file for entry in entries for file in (entry, *entry.rglob("*")) if file.is_file()]
            usage[section] = len(files), sum(file.stat().st_size for file in files)
        return usage

    def clear(self, sections: Collection[str] = ()) -> None:
        """Delete the entries of some sections, or of all. Nothing else in the folder is touched."""
        try:
            for entry in (entry for entries in self._sections(sections).values() for entry in entries):
                if entry.is_dir() and not entry.is_symlink():
                    shutil.rmtree(entry)
                else:
                    entry.unlink(missing_ok=True)
        except OSError as error:
            raise OcrgenError(
                f"cannot delete {error.filename}: {error.strerror}; check its permissions"
            ) from None

    def _sections(self, names: Collection[str]) -> dict[str, list[Path]]:
        sections: dict[str, list[Path]] = {}
        for entry in sorted(self.root.glob("*/*")):
            if _ENTRY.fullmatch(entry.name) and not entry.parent.is_symlink():
                sections.setdefault(entry.parent.name, []).append(entry)
        for name in names:
            if sections and name not in sections:
                raise unknown("section of the cache", name, sections)
        return {name: entries for name, entries in sections.items() if name in names or not names}

    def file_hash(self, path: Path) -> str:
        """A file's SHA-256, read again only when its size or times change."""
        status = path.stat()
        key = [str(path.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        return str(self.json("hashes", key, lambda: sha256(path)))
