"""Other people's labelled crops and boxes, as samples with ordinary records."""

import io
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np
import orjson
import webencodings
from PIL import ExifTags, Image

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import Json
from ocrgen.core.languages import language
from ocrgen.core.pictures import SUFFIXES, read_picture
from ocrgen.core.sample import Sample, StoredLabels
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.segments import starts_right_to_left
from ocrgen.labels.record import BlockRecord, LineRecord, Record, TextRecord, WordRecord
from ocrgen.labels.transcript import transcript
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.manifest import MANIFEST
from ocrgen.shards.store import HIDDEN, Location
from ocrgen.text.corpus import records
from ocrgen.text.corpus.decoding import numbered_lines, read_lines

_LISTS = ("annotations.jsonl", "labels.tsv", "labels.csv")
_FORMS = "a dataset's folder, a tar of NAME.jpg and NAME.txt, a labels.tsv or an annotations.jsonl"
_TEXT_HEADINGS = ("text", "label", "transcription")
_NEEDED_QUOTE = re.compile(r'^"|""|\t"[^"]*(?:[,;\t]|$)')  # only a spreadsheet's quoting has these


class _Item(NamedTuple):
    text: str
    polygon: list[list[float]] | None = None  # None for the whole image
    legible: bool = True


class _Entry(NamedTuple):
    key: str
    file: Path
    items: list[_Item]
    kind: str
    span: tuple[int, int] | None = None  # the offset and size of the image, if the file is a tar


class _Member(io.BytesIO):
    """An image in a tar, which an error can name."""

    name = ""

    def __str__(self) -> str:
        return self.name


def open_dataset(location: Location, lang: str = "en") -> "StoredDataset | LabelledDataset":
    """What `ocrgen generate` wrote, or other labelled data, whose language is `lang`."""
    path = Path(location).expanduser()
    generated = "://" in str(location) or (path / MANIFEST).exists() or (path / HIDDEN).exists()
    return StoredDataset(location) if generated else LabelledDataset(path, lang)


def holds_labels(path: Path) -> bool:
    """Whether a path is for `LabelledDataset` to read, and not a plain folder of pictures."""
    if not path.is_dir():
        return path.is_file()
    return any(file.name.lower() in _LISTS or file.suffix.lower() == ".tar" for file in path.iterdir())


class LabelledDataset:
    """`LabelledDataset(path)[17]` is a `Sample`, and `keys[17]` its name."""

    def __init__(self, path: Location, lang: str = "en") -> None:
        self.path, self.lang = Path(path).expanduser(), language(lang).tag
        self._entries = list(_entries(self.path))
        self.keys = [entry.key for entry in self._entries]
        if not self.keys:
            raise OcrgenError(f"{self.path} holds no labelled images; give {_FORMS}")
        seen: set[str] = set()
        for key in self.keys:
            if key in seen:
                raise OcrgenError(f"{self.path} labels {key} twice; keep one label")
            seen.add(key)

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Sample]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Sample:
        image = self.image(index)
        return Sample(image, StoredLabels(self._record(index, image.shape[1], image.shape[0])))

    def image(self, index: int) -> np.ndarray:
        return read_picture(self._picture(index))

    def text(self, index: int) -> str:
        """The label, with a line for each of its items. It reads no image."""
        return "\n".join(item.text for item in self._entries[index].items)

    def record(self, index: int) -> Record:
        """Reads no more of the image than its size."""
        picture = self._picture(index)
        try:
            with Image.open(picture) as opened:
                turned = "exif" in opened.info and opened.getexif().get(ExifTags.Base.Orientation, 1) > 4
                return self._record(index, *opened.size[:: -1 if turned else 1])
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            raise OcrgenError(f"{picture} is not a readable picture; mend it, or remove its label") from None

    def _picture(self, index: int) -> Any:
        entry = self._entries[index]
        if entry.span is None:
            return entry.file
        with entry.file.open("rb") as file:
            file.seek(entry.span[0])
            member = _Member(file.read(entry.span[1]))
        member.name = f"{entry.key} in {entry.file}"
        return member

    def _record(self, index: int, width: int, height: int) -> Record:
        entry = self._entries[index]
        frame = [[0.0, 0.0], [float(width), 0.0], [float(width), float(height)], [0.0, float(height)]]
        blocks, lines = list[BlockRecord](), list[LineRecord]()
        for number, item in enumerate(item for item in entry.items if item.text):
            label: TextRecord = {"text": item.text, "legible": item.legible, "polygon": item.polygon or frame}
            # The labels do not say where each word is, so it gets its line's polygon.
            parts = item.text.split()
            words: list[WordRecord] = [
                {
                    "text": word,
                    "legible": item.legible,
                    "polygon": label["polygon"],
                    "space_after": n < len(parts),
                }
                for n, word in enumerate(parts, 1)
            ]
            direction = "rtl" if starts_right_to_left(item.text, False) else "ltr"
            blocks.append({"role": "text", "field": "", "translation": "", **label})
            lines.append(
                {
                    "block": number,
                    "lang": self.lang,
                    "direction": direction,
                    "font": "",
                    **label,
                    "words": words,
                }
            )
        return {
            "index": index,
            "kind": entry.kind,
            "lang": self.lang,
            "width": width,
            "height": height,
            "text": transcript(lines),
            "words_lost": not all(line["legible"] for line in lines),
            "layout": [],
            "translation": {"lang": "", "text": "", "complete": False, "by": ""},
            "blocks": blocks,
            "lines": lines,
            "structure": "",
            "degradations": [],
        }


def _entries(path: Path) -> Iterator[_Entry]:
    if not path.exists():
        raise OcrgenError(f"no such file or folder: {path}; give {_FORMS}")
    if path.is_dir():
        files = {file.name.lower(): file for file in sorted(path.iterdir()) if not file.name.startswith(".")}
        if name := next((name for name in _LISTS if name in files), None):
            return _entries(files[name])
        tars = [file for name, file in files.items() if name.endswith(".tar")]
        return (entry for tar in tars for entry in _from_tar(tar, f"{tar.stem}/"))
    reader = {".tar": _from_tar, ".jsonl": _from_annotations} | dict.fromkeys(
        (".tsv", ".csv", ".txt"), _from_list
    )
    if path.suffix.lower() not in reader:
        raise OcrgenError(f"cannot read labels from {path}; give {_FORMS}")
    return reader[path.suffix.lower()](path)


def _crop(key: str, file: Path, label: str, span: tuple[int, int] | None = None) -> _Entry:
    items = [_Item(text) for text in map(clean, label.splitlines()) if text]
    kind = "page" if len(items) > 1 else "line" if items and " " in items[0].text else "word"
    return _Entry(key, file, items, kind, span)


def _from_tar(path: Path, prefix: str = "") -> Iterator[_Entry]:
    images: list[tuple[str, tuple[int, int]]] = []
    labels: dict[str, str] = {}
    try:
        with tarfile.open(path, "r:") as archive:
            for member in archive:
                name = PurePosixPath(member.name)
                if not member.isfile() or name.name.startswith("."):
                    continue
                key = str(name.with_suffix("")).removesuffix(".gt")
                if name.suffix.lower() in SUFFIXES:
                    images.append((key, (member.offset_data, member.size)))
                elif name.suffix.lower() == ".txt" and (file := archive.extractfile(member)):
                    labels[key] = webencodings.decode(file.read(), "utf-8", "strict")[0]
    except tarfile.TarError:
        raise OcrgenError(f"{path} is not a whole, uncompressed tar; unzip it or copy it again") from None
    except UnicodeDecodeError:
        raise OcrgenError(f"{member.name} in {path} is not UTF-8; save the labels as UTF-8") from None
    for key, span in images:
        if key not in labels:
            raise OcrgenError(f"{path} has no {key}.txt; give every image its label")
        yield _crop(prefix + key, path, labels[key], span)


def _from_list(path: Path) -> Iterator[_Entry]:
    """Rows of an image's path and its text. Of the rows above the first, only a header matters."""
    rows = _rows(path)
    images = (
        (n, at) for n, (_, cells) in enumerate(rows) for at, cell in enumerate(cells) if _is_image(cell)
    )
    first, place = next(images, (None, 0))
    if first is None:
        raise OcrgenError(
            f"{path} holds no labelled images; write rows of an image's path, a tab and its text"
        )
    header = [cell.strip().lower() for cell in rows[first - 1][1]] if first else []
    named = [header.index(name) for name in _TEXT_HEADINGS if name in header and header.index(name) != place]
    column, width = (named[0], len(header)) if named else (int(place == 0), 2)
    for number, cells in rows[first:]:
        if len(cells) <= max(place, column) or not _is_image(cells[place]) or "".join(cells[width:]).strip():
            remedy = "write an image's path, one tab and its text, or name the column 'text' in a header"
            raise OcrgenError(f"{path}, line {number}: {remedy}")
        name = cells[place].strip().replace("\\", "/")
        yield _crop(name, _image(path, number, name), cells[column])


def _rows(path: Path) -> list[records.Record]:
    """Cut at the separator that first sets an image's path apart."""
    lines = list(read_lines(path))
    fitting = (
        separator
        for line in lines
        for separator in "\t;,"
        if separator in line and any(_is_image(cell.strip('" ')) for cell in line.split(separator))
    )
    separator = next(fitting, "\t")
    if separator == "\t" and not any(map(_NEEDED_QUOTE.search, lines)):
        return [(number, line.split("\t")) for number, line in enumerate(lines, 1) if line.strip()]
    return list(records.delimited(lines, separator, lines, path))


def _is_image(cell: str) -> bool:
    return cell.strip().lower().endswith(SUFFIXES)


def _from_annotations(path: Path) -> Iterator[_Entry]:
    for number, line in numbered_lines(path):
        try:
            row = orjson.loads(line)
            name, items = row["file"].replace("\\", "/"), list(map(_boxed, row["items"]))
        except orjson.JSONDecodeError as error:
            raise OcrgenError(
                f"{path}, line {number}, is not JSON at column {error.colno}; write an object a line"
            ) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            form = '{"file": …, "items": [{"quad": [[x, y], …], "text": …}]}'
            raise OcrgenError(f"{path}, line {number}: write {form}") from None
        yield _Entry(name, _image(path, number, name), items, "photo")


def _boxed(item: Json) -> _Item:
    points = np.array(item["quad"], float).reshape(-1, 2)
    if len(points) < 4 or not np.isfinite(points).all():
        raise ValueError("not a polygon")
    text = clean(item["text"] or "") or "###"  # ICDAR's mark for text that nobody could read
    return _Item(text, points.round(1).tolist(), text != "###" and not item.get("ignore"))


def _image(labels: Path, number: int, name: str) -> Path:
    if not (labels.parent / name).is_file():
        raise OcrgenError(
            f"{labels}, line {number}: no such image: {name}; paths start from the labels' folder"
        )
    return labels.parent / name
