"""A dataset's folder, on a disk or behind any fsspec URL. A file appears whole or not at all."""

import contextlib
import errno
import functools
import hashlib
import os
import posixpath
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

import fsspec

from ocrgen.core.errors import OcrgenError
from ocrgen.core.outputs import Outputs
from ocrgen.core.privacy import without_credentials

HIDDEN = ".ocrgen"  # hidden, so that other readers see nothing but shards
PARTIAL = f"{HIDDEN}/partial"
RETRY_PAUSES = (0.2, 1, 4, 15)  # seconds
_LASTING = (FileNotFoundError, FileExistsError, PermissionError, IsADirectoryError, NotADirectoryError)
_CHUNK = 1 << 23
# These have no folders, and show an upload only once it is complete.
_OBJECT_STORES = {"s3", "gs", "abfs", "oci", "oss"}

T = TypeVar("T")
Location = str | os.PathLike[str]


@functools.lru_cache(maxsize=64)
def _connect(url: str, process: int) -> tuple[Any, str]:
    """Keyed by process, because a connection does not survive a fork."""
    if "://" not in url:
        return fsspec.filesystem("file"), Path(url).as_posix()
    try:
        return fsspec.url_to_fs(url)
    except Exception as error:  # some drivers connect at once
        shown, cause = without_credentials(url), without_credentials(error, url)
        raise OcrgenError(f"cannot open {shown}: {cause}; check the URL and its driver") from None


@dataclass(frozen=True)
class DatasetStore:
    """Reads and writes a dataset's files by name. `DatasetStore.at(path_or_url)` makes one."""

    url: str

    @classmethod
    def at(cls, location: Location) -> "DatasetStore":
        url = os.fspath(location).removeprefix("file://")
        return cls(url.rstrip("/") if "://" in url else os.path.abspath(os.path.expanduser(url)))

    def __str__(self) -> str:
        """For messages, so with no credentials."""
        return self.url if self.is_local else without_credentials(self.url)

    def __repr__(self) -> str:
        return f"DatasetStore({str(self)!r})"

    @property
    def is_local(self) -> bool:
        return "://" not in self.url

    @property
    def is_thread_safe(self) -> bool:
        """A driver with one connection, such as FTP's, serves one thread at a time."""
        return self.is_local or self._fs.async_impl

    @property
    def _fs(self) -> Any:
        return _connect(self.url, os.getpid())[0]

    @property
    def _is_object_store(self) -> bool:
        protocol = self._fs.protocol
        return not _OBJECT_STORES.isdisjoint([protocol] if isinstance(protocol, str) else protocol)

    def path(self, name: str) -> str:
        return posixpath.join(_connect(self.url, os.getpid())[1], name).rstrip("/")

    def sizes(self, folder: str = "") -> dict[str, int]:
        """What a subfolder holds, by name; nothing if it does not exist."""
        self._fs.invalidate_cache()
        try:
            entries = self._retried(lambda: self._fs.ls(self.path(folder), detail=True))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        return {posixpath.basename(entry["name"].rstrip("/")): entry["size"] for entry in entries}

    def read(self, name: str, start: int | None = None, end: int | None = None) -> bytes:
        """As with a local file, a range that passes the end comes back short."""

        def attempt() -> bytes:
            try:
                return self._fs.cat_file(self.path(name), start=start, end=end)
            except Exception:  # a server refuses a range that starts past the end, each in its own way
                self._fs.invalidate_cache()
                with contextlib.suppress(Exception):
                    if start and self._fs.size(self.path(name)) <= start:
                        return b""
                raise

        data = self._retried(attempt)
        # A web server may answer a range with the whole file, and fsspec passes that on.
        return data[start:end] if end is not None and len(data) > end - (start or 0) else data

    def read_if_there(self, name: str) -> bytes:
        try:
            return self.read(name)
        except (FileNotFoundError, NotADirectoryError):
            return b""

    def size(self, name: str) -> int:
        self._fs.invalidate_cache()  # a worker may have written it since it was listed
        return self._retried(lambda: self._fs.size(self.path(name)))

    def chunks(self, name: str) -> Iterator[bytes]:
        size = self.size(name)
        return (self.read(name, start, min(start + _CHUNK, size)) for start in range(0, size, _CHUNK))

    def write(self, name: str, data: bytes) -> None:
        with self.writing(name) as file:
            file.write(data)

    def write_outputs(self, files: Mapping[str, bytes], outputs: Outputs) -> None:
        """Write files that are no part of the dataset, and that the user may have edited."""
        new = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        for name in files:
            outputs.permit(f"{self}/{name}", hashlib.sha256(self.read_if_there(name)).hexdigest(), new[name])
        for name, data in files.items():
            outputs.record(name, new[name])
            self.write(name, data)

    def create(self, name: str, data: bytes) -> None:
        """Write a file unless it exists, so that of two runs that start together only one does."""
        with contextlib.suppress(FileExistsError):
            self._retried(lambda: self._create(self.path(name), data))

    @contextlib.contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        partial = self.path(f"{PARTIAL}/{posixpath.basename(name)}.{uuid.uuid4().hex}")
        draft = Path(partial if self.is_local else f"{tempfile.gettempdir()}/ocrgen-{uuid.uuid4().hex}")
        draft.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                yield file
            if self.is_local:
                os.replace(draft, self.path(name))
            else:
                self._retried(lambda: self._upload(draft, partial, self.path(name)))
        except OSError as error:
            error.filename = error.filename or f"{self}/{name}"
            raise
        finally:
            draft.unlink(missing_ok=True)

    def remove(self, name: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            self._retried(lambda: self._fs.rm_file(self.path(name)))

    def _create(self, path: str, data: bytes) -> None:
        if not self._is_object_store:  # there it would make a mistyped bucket
            self._fs.makedirs(posixpath.dirname(path), exist_ok=True)
        if self.is_local:  # fsspec would look first and write afterwards
            with open(path, "xb") as file:
                file.write(data)
            return
        try:
            self._fs.pipe_file(path, data, mode="create")
        except OSError as error:
            # Some S3 servers have no conditional writes, and s3fs knows only Amazon's way to refuse one.
            if error.errno not in (errno.ENOSYS, errno.EINVAL):
                raise
            if not self._fs.exists(path):
                self._fs.pipe_file(path, data)

    def _upload(self, draft: Path, partial: str, path: str) -> None:
        if self._is_object_store:
            self._fs.put_file(str(draft), path)
            return
        self._fs.makedirs(posixpath.dirname(partial), exist_ok=True)
        self._fs.put_file(str(draft), partial)
        self._fs.mv(partial, path)

    def _retried(self, action: Callable[[], T]) -> T:
        if self.is_local:
            return action()
        pauses = iter(RETRY_PAUSES)
        while True:
            try:
                return action()
            except OcrgenError:
                raise
            except _LASTING as error:
                if (cause := without_credentials(error, self.url)) != str(error):
                    raise type(error)(cause) from None
                raise
            except NotImplementedError:
                raise OcrgenError(
                    f"{self} cannot be written or listed; use a folder or an object store"
                ) from None
            except Exception as error:  # each storage library has its own classes
                if (status := getattr(error, "status", None)) in (401, 403):  # a web server's
                    raise OcrgenError(f"{self} refuses access ({status}); check your credentials") from None
                if (pause := next(pauses, None)) is None:
                    cause = without_credentials(error, self.url)
                    raise OcrgenError(f"{self} keeps failing: {cause}; check it and run again") from None
                time.sleep(pause)
