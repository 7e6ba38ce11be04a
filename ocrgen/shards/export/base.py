"""What every format is given, and the plumbing that they share."""

import collections
import contextlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, ClassVar, Literal

import orjson

from ocrgen.labels.record import Record
from ocrgen.shards.export.chat import Boxes
from ocrgen.shards.export.scripts import Script
from ocrgen.shards.manifest import Manifest
from ocrgen.shards.packing import Members

Unit = Literal["word", "line"]
Vertical = Literal["turn", "keep", "skip"]
IMAGES = "images"


@dataclass(frozen=True)
class Options:
    """A false value means that the option was not given."""

    unit: Unit | None = None
    vertical: Vertical | None = None
    boxes: Boxes | None = None
    cot: bool = False
    tasks: tuple[str, ...] = ()
    twins: bool = False


@dataclass
class Summary:
    format: str
    samples: int = 0  # read
    written: int = 0  # rows: images, crops or conversations
    left_out: collections.Counter[str] = field(default_factory=collections.Counter)
    ignore_regions: int = 0
    warnings: list[str] = field(default_factory=list)
    scripts: dict[str, str] = field(default_factory=dict)  # how to run each, by its file's name


@dataclass(frozen=True)
class ImageFile:
    key: str
    suffix: str
    data: bytes

    @property
    def name(self) -> str:
        return f"{self.key}.{self.suffix}"


@dataclass(frozen=True)
class Crop(ImageFile):
    """One word or line, cut out."""

    text: str
    lang: str


@dataclass(frozen=True)
class StoredImage(ImageFile):
    """A sample, or its twin, as it is stored."""

    record: Record

    @classmethod
    def of(cls, members: Members, twin: bool = False) -> "StoredImage":
        suffix, prefix = next(iter(members)), "twin." * twin
        record = orjson.loads(members[prefix + "json"])
        return cls(f"{record['index']:09d}{'-twin' * twin}", suffix, members[prefix + suffix], record)


class Exporter:
    """One format. It writes into `folder`, whose content moves to `home` once all is done."""

    takes: ClassVar[frozenset[str]] = frozenset({"twins"})  # the fields of `Options` that apply

    def __init__(
        self, folder: Path, home: Path, manifest: Manifest, options: Options, summary: Summary
    ) -> None:
        self.folder = folder
        self.home = home
        self.manifest = manifest
        self.options = options
        self.summary = summary
        self.split: str = manifest.recipe["split"]
        self.files = contextlib.ExitStack()

    def start(self) -> None:
        """Refuse what cannot work, and open the files."""

    def add_all(self, samples: Iterable[Members], workers: int) -> None:
        """A format whose work is worth sharing among `workers` processes overrides this."""
        for members in samples:
            self.add_sample(members)

    def add_sample(self, members: Members) -> None:
        for picture in self.pictures(members):
            self.add(picture)

    def pictures(self, members: Members) -> Iterator[StoredImage]:
        yield StoredImage.of(members)
        if self.options.twins:
            yield StoredImage.of(members, twin=True)
        elif "twin.json" in members:
            self.leave_out("twins, without --twins")

    def add(self, picture: StoredImage) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Write whatever had to wait for the last sample."""

    def leave_out(self, reason: str) -> None:
        self.summary.left_out[reason] += 1

    def open(self, name: str) -> IO[str]:
        return self.files.enter_context(self._path(name).open("w", encoding="utf-8", newline="\n"))

    def save(self, name: str, data: bytes) -> str:
        self._path(name).write_bytes(data)
        return name

    def save_image(self, picture: ImageFile, folder: str = IMAGES) -> str:
        return self.save(f"{folder}/{picture.name}", picture.data)

    def save_script(self, script: Script, name: str = "train.sh") -> None:
        """Only the split `train` gets one."""
        if self.split == "train":
            self.save(name, script.text(name).encode())
            self.summary.scripts[name] = f"{script.arguments}, {script.place}"

    def _path(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path


class JsonItems:
    """A JSON array's or object's items, written as they come. They are ASCII: some readers use the locale."""

    def __init__(self, file: IO[str], opening: str = "") -> None:
        self.file = file
        self.count = 0
        file.write(opening)

    def add(self, value: Any, key: str = "") -> None:
        self.file.write(
            f"{',' * bool(self.count)}\n{json.dumps(key) + ': ' if key else ''}{json.dumps(value)}"
        )
        self.count += 1


def json_line(value: Any) -> str:
    return orjson.dumps(value).decode() + "\n"
