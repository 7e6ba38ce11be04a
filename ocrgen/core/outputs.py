"""The guard on every file that a command writes for the user: only ocrgen's own work is ever replaced.

Each file written leaves an empty note in the user's state folder, named by a hash of the command, the
file's name and its content. So an output may be moved to another folder, and an edited one is the user's.
"""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePath

import platformdirs

from ocrgen.core.cache import atomic, digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import sha256

_EMPTY = hashlib.sha256().hexdigest()


def _notes() -> Path:
    return platformdirs.user_state_path("ocrgen") / "written"


@dataclass(frozen=True)
class Outputs:
    """The files that one command writes. `option` is the one that names them, for messages."""

    command: str
    option: str = "--out"

    def check(self, paths: Iterable[Path], inputs: Iterable[Path | None] = ()) -> None:
        """Refuse, before any slow work, to replace one of `inputs` or a file that is not this command's."""
        existing = {_inode(path): path for path in paths if path.exists()}
        for source in inputs:
            if source and source.exists() and _inode(source) in existing:
                raise OcrgenError(
                    f"{source} is also an input, and this would overwrite it; choose another {self.option}"
                )
        for path in existing.values():
            # With no notes at all, as in a new container, only the new content can show whose a file is.
            if not path.is_file() or _notes().is_dir():
                self._permit_file(path)

    @contextlib.contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """A draft to write, which takes the place of `path` if the block ends well and nothing is lost."""
        with atomic(path) as draft:
            yield draft
            self._permit_file(path, new := sha256(draft))
            self.record(path, new)

    def write(self, files: Mapping[Path, bytes]) -> None:
        """Write files that belong together. If one is refused, none is written."""
        for path, data in files.items():
            self._permit_file(path, hashlib.sha256(data).hexdigest())
        for path, data in files.items():
            with self.writing(path) as draft:
                draft.write_bytes(data)

    def remove(self, paths: Iterable[Path]) -> None:
        """Delete those of the files that are as this command wrote them."""
        for path in paths:
            if path.is_file() and self._note(path, sha256(path)).exists():
                path.unlink()

    def permit(self, place: str | Path, old: str, new: str = "") -> None:
        """Refuse to replace content with the SHA-256 `old` by `new`, unless that loses nothing."""
        if old not in (new, _EMPTY) and not self._note(place, old).exists():
            raise OcrgenError(
                f"{place} exists, and is not as `ocrgen {self.command}` wrote it; "
                f"move or delete it, or choose another {self.option}"
            )

    def record(self, place: str | Path, content: str) -> None:
        """Note that this command wrote the file, whose SHA-256 is `content`."""
        with contextlib.suppress(OSError):  # with a read-only home, a file can be replaced only by its equal
            note = self._note(place, content)
            note.parent.mkdir(parents=True, exist_ok=True)
            note.touch()

    def _permit_file(self, path: Path, new: str = "") -> None:
        if path.is_file():
            self.permit(path, sha256(path), new)
        elif path.exists():
            sort = "a folder" if path.is_dir() else "a pipe or a device"
            raise OcrgenError(f"{path} is {sort}; give a file as {self.option}")

    def _note(self, place: str | Path, content: str) -> Path:
        name = digest([self.command, PurePath(place).name, content])
        return _notes() / name[:2] / name[2:32]


def _inode(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
