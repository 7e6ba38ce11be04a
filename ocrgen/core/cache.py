"""A content-addressed store for slow work, safe under concurrent writers."""

import hashlib
import json
import os
import re
import shutil
import struct
import time
import uuid
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import platformdirs

from ocrgen.core.arrays import read_array
from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.files import sha256

_ENTRY = re.compile(r"([0-9a-f]{24})([0-9a-f]{8})(\.\w+)?")
_PARTIAL = re.compile(r"\.[0-9a-f]{32}\.partial(\.\w+)?")
SEAL = struct.Struct("<Iq")  # ends an entry: the checksum of its name and the rest, and the rest's size
_SETTLED = 2 * 10**9  # nanoseconds; after that, any write changes a file's times, however coarse the clock
_checked: dict[Path, tuple[int, ...]] = {}  # the entries that this process found whole, with their status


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
def _atomic_folder(path: Path) -> Iterator[Path]:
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


def _seal(file: IO[bytes], size: int, name: str) -> bytes:
    checksum = zlib.crc32(name.encode())  # so that one entry cannot pass for another
    file.seek(0)
    for start in range(0, size, 1 << 20):
        checksum = zlib.crc32(file.read(min(1 << 20, size - start)), checksum)
    return SEAL.pack(checksum, size)


@contextmanager
def sealed(path: Path) -> Iterator[Path]:
    """Like `atomic`, and the file then ends in a `SEAL`."""
    with atomic(path) as partial:
        yield partial
        with partial.open("r+b") as file:
            file.write(_seal(file, partial.stat().st_size, path.name))


def is_whole(path: Path) -> bool:
    """Whether a file written by `sealed` is undamaged. A process reads it once, and again if it changes."""
    try:
        with path.open("rb") as file:
            status, now = os.fstat(file.fileno()), time.time_ns()
            state = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            if _checked.get(path) == state:
                return True
            if _seal(file, status.st_size - SEAL.size, path.name) != file.read():
                return False
    except OSError:
        return False
    _checked[path] = state if now - status.st_ctime_ns > _SETTLED else ()
    return True


def check_unchanged(since: float) -> None:
    """Stop if an entry that this process uses, and may have mapped, was damaged after the time `since`."""
    for path in list(_checked):
        with suppress(FileNotFoundError):  # what is mapped of a deleted file stays as it was
            if path.stat().st_ctime >= since and not is_whole(path):
                raise OcrgenError(f"the cache's {path} changed during the run; run the same command again")


def _content_mark(folder: Path) -> str:
    """The name of an empty file that vouches for the rest of a folder."""
    files = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    return f".{digest([(path.relative_to(folder).as_posix(), sha256(path)) for path in files])[:32]}"


def _signature(section: str, name: str) -> str:
    """Ends an entry's name, and so tells it from a file of the user's that is named by a hash too."""
    return digest(["ocrgen", section, name])[:8]


def _is_entry(path: Path) -> bool:
    if match := _ENTRY.fullmatch(path.name):
        return match[2] == _signature(path.parent.name, match[1])
    return bool(_PARTIAL.fullmatch(path.name))


@dataclass(frozen=True)
class Cache:
    """A folder of results, each stored under a section's name and the hash of its key."""

    root: Path

    @classmethod
    def at(cls, folder: Path | None = None) -> "Cache":
        """The cache in `folder`, else in `$OCRGEN_CACHE`, else in the user's cache folder."""
        return cls(Path(folder or os.environ.get("OCRGEN_CACHE") or platformdirs.user_cache_path("ocrgen")))

    def path(self, section: str, key: Any, suffix: str = "") -> Path:
        """Where an entry lies, be it a file or a folder. `clear` deletes only what is named here."""
        name = digest(key)[:24]
        return self.root / section / f"{name}{_signature(section, name)}{suffix}"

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
        _checked[path] = ()
        return path

    def folder(self, section: str, key: Any, write: Callable[[Path], object]) -> Path:
        """An entry of several files, which `write` makes if it is missing or damaged."""
        path = self.path(section, key)
        if path.is_dir() and not (path / _content_mark(path)).exists():
            shutil.rmtree(path, ignore_errors=True)
        if not path.is_dir():
            with _atomic_folder(path) as partial:
                write(partial)
                (partial / _content_mark(partial)).touch()
        return path

    def array(self, section: str, key: Any, build: Callable[[], np.ndarray]) -> np.ndarray:
        """A read-only array, mapped so that all workers share one copy."""
        path = self.file(section, key, ".npy", lambda path: np.save(path, np.ascontiguousarray(build())))
        return read_array(path)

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
            if _is_entry(entry) and not entry.parent.is_symlink():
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
