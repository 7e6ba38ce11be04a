"""A content-addressed store for slow work, safe under concurrent writers."""

import hashlib
import json
import os
import re
import shutil
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.files import sha256

_ENTRY = re.compile(r"[0-9a-f]{32}(\.\w+)?|\.[0-9a-f]{32}\.partial(\.\w+)?")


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


@dataclass(frozen=True)
class Cache:
    root: Path

    @classmethod
    def at(cls, folder: Path | None = None) -> "Cache":
        """The cache in `folder`, else in `$OCRGEN_CACHE`, else in the user's cache folder."""
        return cls(Path(folder or os.environ.get("OCRGEN_CACHE") or platformdirs.user_cache_path("ocrgen")))

    def path(self, section: str, key: Any, suffix: str = "") -> Path:
        return self.root / section / f"{digest(key)[:32]}{suffix}"

    def array(self, section: str, key: Any, build: Callable[[], np.ndarray]) -> np.ndarray:
        """A read-only array, mapped so that all workers share one copy. A damaged entry is built again."""
        path = self.path(section, key, ".npy")
        try:
            return np.asarray(np.load(path, mmap_mode="r"))
        except (FileNotFoundError, ValueError, EOFError):
            with atomic(path) as partial:
                np.save(partial, np.ascontiguousarray(build()))
        return np.asarray(np.load(path, mmap_mode="r"))

    def json(self, section: str, key: Any, build: Callable[[], Any]) -> Any:
        path = self.path(section, key, ".json")
        try:
            return json.loads(path.read_bytes())
        except (FileNotFoundError, ValueError):
            text = json.dumps(build())
        with atomic(path) as partial:
            partial.write_text(text, "ascii")
        return json.loads(text)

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
            raise OcrgenError(f"cannot delete {error.filename}: {error.strerror}") from None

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
