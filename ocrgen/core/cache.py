"""A content-addressed store for slow work, safe under concurrent writers."""

import hashlib
import json
import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from ocrgen.core.files import sha256


def digest(value: Any) -> str:
    """A stable hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` when the block ends well, so no reader sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial{path.suffix}")
    try:
        yield partial
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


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

    def file_hash(self, path: Path) -> str:
        """A file's SHA-256, read again only when its size or times change."""
        status = path.stat()
        key = [str(path.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        return str(self.json("hashes", key, lambda: sha256(path)))
