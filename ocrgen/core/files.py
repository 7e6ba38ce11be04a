"""Finding the built-in data and the user's files."""

import glob
import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from ocrgen.core.errors import OcrgenError

Json = dict[str, Any]  # a JSON object whose keys are not fixed

_PACKAGE = Path(__file__).parent.parent


def builtin(folder: str) -> Path:
    """`fonts`, `templates` or `recipes`: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "data" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def find_files(sources: Iterable[Path], suffixes: Collection[str], what: str) -> dict[Path, tuple[str, ...]]:
    """The files that each file, folder or glob names, in a fixed order, each with its subfolders' names."""
    found: dict[Path, tuple[str, ...]] = {}
    for source in sources:
        names = [str(source)] if os.path.exists(source) else glob.glob(str(source), recursive=True)
        matches = sorted(map(Path, names))
        if not matches:
            raise OcrgenError(f"no such file or folder: {source}; check the path of the {what}")
        files: dict[Path, tuple[str, ...]] = {}
        for match in matches:
            if match.is_file():
                files[match] = ()
                continue
            if not match.is_dir():  # it is read twice, for its hash and for its content
                raise OcrgenError(f"{match} is a pipe, a device or a broken link; give the {what} as a file")
            for path in sorted(_visible_files(match)):
                parts = path.relative_to(match).parts
                if path.name.lower().endswith(tuple(suffixes)) and path.is_file():
                    files[path] = tuple(part.lower() for part in parts[:-1])
        if not files:
            raise OcrgenError(f"{source} holds no {what}; looked for {', '.join(sorted(suffixes))}")
        found |= files
    return found


def _visible_files(top: Path) -> Iterator[Path]:
    """Linked folders are followed, but none twice, and none that leads back up to `top`."""
    real = top.resolve()
    seen = {real, *real.parents}
    for folder, subfolders, names in os.walk(top, followlinks=True):
        visible, subfolders[:] = sorted(name for name in subfolders if name[0] != "."), []
        for name in visible:
            if (target := Path(folder, name).resolve()) not in seen:
                seen.add(target)
                subfolders.append(name)
        yield from (Path(folder, name) for name in names if name[0] != ".")


def sha256(path: Path) -> str:
    """The SHA-256 of a file's content, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
