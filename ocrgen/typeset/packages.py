"""The font library: open fonts in npm packages, pinned by `fonts/library.json` and fetched into the cache."""

import functools
import io
import itertools
import shutil
import subprocess
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import orjson

from ocrgen.core.cache import Cache, is_whole
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import builtin, sha256
from ocrgen.core.languages import language
from ocrgen.typeset.faces import Face, Family

Entry = dict[str, Any]  # one family of the index, as fonts/refresh_library.py describes it

_BATCH = 24  # packages for each call of npm
_BATCH_SECONDS = 1800
_OFFLINE = "or fill the cache with `ocrgen prepare` on another machine, and copy it"


@functools.cache
def index() -> list[Entry]:
    """Every family of the library."""
    return list(orjson.loads((builtin("fonts") / "library.json").read_bytes()))


def entries_for(lang: str, megabytes: float) -> list[Entry]:
    """The families in a language's script that fit in a download: each style in turn, smallest first."""
    by_style = defaultdict(list)
    for entry in sorted(index(), key=lambda entry: entry["bytes"]):
        if language(lang).script in entry["scripts"]:
            by_style[tuple(entry["tags"])].append(entry)
    chosen, left = [], megabytes * 1e6
    for entry in itertools.chain(*itertools.zip_longest(*by_style.values())):
        if entry and entry["bytes"] <= left:
            chosen.append(entry)
            left -= entry["bytes"]
    return chosen


def library_families(langs: Iterable[str], megabytes: float, cache: Cache) -> list[Family]:
    """The library's families for some languages. Those that the cache lacks are fetched first."""
    wanted = {entry["family"]: entry for lang in langs for entry in entries_for(lang, megabytes)}
    entries = [wanted[name] for name in sorted(wanted)]
    paths = [cache.path("library", _key(entry), ".ttc") for entry in entries]
    if missing := [entry for entry, path in zip(entries, paths, strict=True) if not is_whole(path)]:
        _fetch(missing, cache)
    return list(map(_family, entries, paths))


def _key(entry: Entry) -> list[Any]:
    return [entry["sha256"], files_of(entry)]


def files_of(entry: Entry) -> list[str]:
    """The package's files that are used, in their order in the family's collection."""
    return [file for face in entry["faces"] for file in face["files"]]


def _family(entry: Entry, path: Path) -> Family:
    tags, place = frozenset(entry["tags"]), itertools.count()
    faces = []
    for face in entry["faces"]:
        make = functools.partial(
            Face,
            family=entry["family"],
            path=path,
            sha256=entry["sha256"],
            weight=(face["weight"], face["weight"]),
            italic=face["italic"],
            tags=tags,
            capitals=face["capitals"],
        )
        parts = tuple(make(index=next(place), faults=faults) for faults in face["files"].values())
        faces.append(make(index=parts[0].index, parts=parts) if parts[1:] else parts[0])
    return Family(entry["family"], tuple(faces), tags, entry["licence"], scripts=frozenset(entry["scripts"]))


def _fetch(entries: Sequence[Entry], cache: Cache) -> None:
    from rich.console import Console
    from rich.progress import track

    console, batches = Console(stderr=True), range(0, len(entries), _BATCH)
    about = f"fetching {len(entries):,} font families ({sum(one['bytes'] for one in entries) / 1e6:,.0f} MB)"
    for start in track(batches, about, console=console):
        batch = entries[start : start + _BATCH]
        with tempfile.TemporaryDirectory() as folder:
            for entry, archive in zip(
                batch, pack([one["package"] for one in batch], Path(folder)), strict=True
            ):
                if not archive.is_file() or sha256(archive) != entry["sha256"]:
                    raise OcrgenError(
                        f"npm's {entry['package']} is not the package that ocrgen pins; "
                        "check the registry that `npm config get registry` names"
                    )
                cache.file(
                    "library", _key(entry), ".ttc", functools.partial(collect, archive, files_of(entry))
                )


def pack(packages: Sequence[str], folder: Path) -> list[Path]:
    """Download each `name@version` into `folder` with npm, which runs none of its code."""
    if not (npm := shutil.which("npm")):
        raise OcrgenError(f"--fonts library needs npm, which comes with Node.js; install that, {_OFFLINE}")
    command = [npm, "pack", "--ignore-scripts", "--loglevel=error", f"--pack-destination={folder}"]
    command += dict.fromkeys(packages)
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=_BATCH_SECONDS)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        cause = (error.stderr or b"").decode(errors="replace").strip().partition("\n")[0] or "no answer"
        raise OcrgenError(f"npm could not fetch the fonts ({cause}); check the network, {_OFFLINE}") from None
    return [folder / archive_name(package) for package in packages]


def archive_name(package: str) -> str:
    """What npm calls the file of a `name@version`."""
    return package.lstrip("@").replace("/", "-").replace("@", "-") + ".tgz"


def read_members(archive: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Those of the named files that a package has. Nothing is unpacked onto the disk."""
    wanted = {f"package/{name}": name for name in names}
    with tarfile.open(archive) as tar:
        members = (member for member in tar if member.name in wanted)
        return {wanted[one.name]: file.read() for one in members if (file := tar.extractfile(one))}


def collect(archive: Path, files: Sequence[str], target: Path) -> None:
    """Write some of a package's font files as one collection, which HarfBuzz can map."""
    from fontTools.ttLib import TTCollection, TTFont

    contents, collection = read_members(archive, files), TTCollection()
    for file in files:
        font = TTFont(io.BytesIO(contents[file]), recalcTimestamp=False)
        font.flavor = None
        collection.fonts.append(font)
    collection.save(target)
