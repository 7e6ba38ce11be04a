"""The files that a worker reads long after the run has hashed them, and so could find changed."""

from dataclasses import dataclass
from pathlib import Path

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.dataset import Dataset


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _check_font(path: Path, stamp: tuple[int, int] | None, sha256: str, cache: Cache) -> None:
    if not path.is_file() or (_stamp(path) != stamp and cache.file_hash(path) != sha256):
        raise OcrgenError(f"the font {path} changed during the run; restore it and run again")


def _pins(cache: Cache) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(cache.root.glob("pins/[!.]*.json"))}


@dataclass(frozen=True)
class Sources:
    """Text and pictures need no such watch: workers read the cache's copies, which are named by content."""

    fonts: dict[Path, tuple[tuple[int, int], str]]  # the user's, each with its stamp and its hash
    pins: dict[str, bytes]  # which revision of each model filled the cache

    @classmethod
    def of(cls, dataset: Dataset, uses_models: bool) -> "Sources":
        resources = dataset.resources
        families = (family for family in resources.fonts.families if family.languages is None)
        own = {face.path: face.sha256 for family in families for face in family.faces}
        fonts = {}
        for path in sorted(path for path in own if not path.is_relative_to(resources.cache.root)):
            _check_font(path, None, own[path], resources.cache)  # preparing may have taken hours
            fonts[path] = _stamp(path), own[path]
        return cls(fonts, _pins(resources.cache) if uses_models else {})

    def check_fonts(self, cache: Cache) -> None:
        for path, (stamp, sha256) in self.fonts.items():
            _check_font(path, stamp, sha256, cache)

    def check_cache(self, cache: Cache) -> None:
        if any(self.pins.get(name, pin) != pin for name, pin in _pins(cache).items()):
            raise OcrgenError(
                f"a worker's cache in {cache.root} is from another revision of a model; share one --cache"
            )
