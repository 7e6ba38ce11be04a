"""Fetching into the cache: when it is allowed, how it shows, and files that a URL names."""

import collections
import contextlib
import posixpath
import urllib.parse
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.privacy import last_name, without_credentials
from ocrgen.models.hub import explained, first_line
from ocrgen.models.pins import unprepared
from ocrgen.text.corpus import formats, parquet
from ocrgen.text.corpus.decoding import COMPRESSIONS, read_lines, suffix
from ocrgen.text.settings import PUBLISHED

SECTION = "fetched"
_CHUNK = 1 << 22
_allowed = ContextVar("downloads are allowed", default=True)


@contextlib.contextmanager
def forbidden() -> Iterator[None]:
    """Within this block, as in a worker, text that the cache lacks is an error."""
    token = _allowed.set(False)
    try:
        yield
    finally:
        _allowed.reset(token)


def check_allowed(what: str, cache: Cache) -> None:
    if not _allowed.get():
        raise unprepared(f"the text of {what}", cache)


@contextlib.contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, and the function that adds bytes to it."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task(description, total=total or None)
        yield lambda size: bar.advance(task, size)


def local(places: Iterable[str | Path], cache: Cache) -> tuple[str | Path, ...]:
    """The `places` of `text.files`, with the cache's copies in the place of each URL."""
    groups = (
        _files_at(one, cache) if isinstance(one, str) and one not in PUBLISHED else [one] for one in places
    )
    return tuple(one for group in groups for one in group)


def _files_at(url: str, cache: Cache) -> list[Path]:
    """Copies in the cache of the file, folder or glob that a URL names. Each is fetched once."""
    import fsspec

    def listing() -> list[tuple[str, int]]:
        check_allowed(url, cache)
        with _reaching(url):
            system, path = fsspec.url_to_fs(url)
            if "*" in url.partition("?")[0]:
                found = system.glob(path, detail=True)
            elif (about := system.info(path))["type"] == "directory":
                found = system.find(path, detail=True)
                found = {name: one for name, one in found.items() if name.lower().endswith(formats.SUFFIXES)}
            else:
                found = {path: about}
        sizes = sorted((name, one.get("size") or 0) for name, one in found.items() if one["type"] == "file")
        if not sizes:
            raise OcrgenError(f"{url} holds no text; check the URL")
        # The query is left out, since the cache is no place for a token.
        return [("" if name == path else name, size) for name, size in sizes]

    try:
        return [
            _copy(url, name, size, cache) for name, size in cache.json(SECTION, ["listing", url], listing)
        ]
    except OcrgenError:
        with contextlib.suppress(OSError):  # the source may have changed since it was listed
            cache.path(SECTION, ["listing", url], ".data").unlink()
        raise


@contextlib.contextmanager
def _reaching(url: str) -> Iterator[None]:
    try:
        yield
    except OcrgenError:
        raise
    except Exception as error:  # each driver has its own
        cause = (
            "not found"
            if isinstance(error, FileNotFoundError)
            else without_credentials(first_line(error), url)
        )
        raise OcrgenError(
            f"cannot fetch {url} ({cause}); check the URL, its driver and the network, "
            "or download the file and give its path"
        ) from None


def _copy(url: str, name: str, size: int, cache: Cache) -> Path:
    """One file, in a folder of its own so that it keeps its name. `name` is "" for the URL itself."""
    import fsspec

    own_name = urllib.parse.unquote(last_name(url)) if not name else name.partition("?")[0]
    own_name = posixpath.basename(own_name).lstrip(".") or "text"

    def write(folder: Path) -> None:
        check_allowed(url, cache)
        with _reaching(url), progress(f"fetching {own_name}", size) as advance:
            folder.mkdir()
            system, path = fsspec.url_to_fs(url)
            with system.open(name or path, block_size=0) as source, (folder / own_name).open("wb") as copy:
                while chunk := source.read(_CHUNK):
                    advance(copy.write(chunk))
        _check_whole(folder / own_name, size, url)

    return cache.folder(SECTION, ["file", url, name], write) / own_name


def _check_whole(path: Path, size: int, url: str) -> None:
    if path.stat().st_size < size:
        raise OcrgenError(f"the download of {url} broke off; run again")
    if suffix(path) == ".parquet":
        with explained(f"{url} is not a whole Parquet file", "check the URL, and run again"):
            parquet.open_file(path).close()
        return
    lines = read_lines(path, "latin1")  # any bytes will do, since only their wholeness is checked
    try:
        formats.check_start(path, next(lines), "json")  # a server may answer with a page in place of the file
        if path.suffix.lower() in COMPRESSIONS:
            collections.deque(lines, maxlen=0)
    except OcrgenError as error:
        raise OcrgenError(str(error).replace(str(path), url)) from None
