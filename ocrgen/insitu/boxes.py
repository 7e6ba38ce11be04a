"""The user's own boxes and text: ICDAR text files, PaddleOCR labels and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import cv2
import numpy as np

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.unicode.cleaning import clean
from ocrgen.insitu.finding import TextBox
from ocrgen.text.corpus.decoding import read_lines

_SUFFIXES = (".txt", ".jsonl", ".csv")
_UNREADABLE = frozenset({"###", "*"})
_NUMBER = r'\s*"?(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)"?\s*'
_HOLDS_BOXES = re.compile(r'^\{|\t\s*\[|\d"?\s*[,;\t ]\s*"?-?\d+(?:\.\d+)?"?\s*[,;\t ]')
_ICDAR = [re.compile("[,;\t ]".join([_NUMBER] * count) + r"(?:[,;\t ](.*))?") for count in (8, 4)]
_FORMS = "x1,y1,…,x4,y4,text; IMAGE<tab>[{transcription, points}]; or {file, items: [{quad, text}]}"

Name = tuple[str, ...]  # a photo's folders and its stem, in lower case


class UserBoxes:
    """The text boxes that the user's label files give. `of(photo)` returns one photo's, or None."""

    def __init__(self, sources: Iterable[Path], encoding: str = "utf-8") -> None:
        self._by_stem: dict[str, dict[Name, list[TextBox]]] = {}
        for path in find_files(sources, _SUFFIXES, "boxes"):
            for name, lines in _entries(path, encoding):
                self._by_stem.setdefault(name[-1], {}).setdefault(name, []).extend(lines)

    def __bool__(self) -> bool:
        return bool(self._by_stem)

    def only(self) -> list[TextBox] | None:
        """The boxes, whatever their name, if the files describe just one picture."""
        sets = [boxes for named in self._by_stem.values() for boxes in named.values()]
        return sets[0] if len(sets) == 1 else None

    def of(self, photo: Path) -> list[TextBox] | None:
        """The boxes whose name shares the most folders with the photo's path, or None if it has none."""
        own = _name(photo.absolute().as_posix())
        named = self._by_stem.get(own[-1], {})
        likeness = {name: (own[-len(name) :] == name, len(set(name) & set(own))) for name in named}
        best = [name for name in named if likeness[name] == max(likeness.values())]
        if len(best) > 1:
            raise OcrgenError(f"{len(best)} sets of boxes could be those of {photo}; name its folder in them")
        return named[best[0]] if best else None


def _name(file: str) -> Name:
    path = PurePosixPath(file.strip().replace("\\", "/").lower())
    return *path.parent.parts, path.stem


def _rows(path: Path, encoding: str) -> list[tuple[int, str]]:
    """The numbered lines, less what a spreadsheet adds: titles and a header, empty rows, an empty column."""
    rows = [(number, row.strip()) for number, row in enumerate(read_lines(path, encoding), 1)]
    rows = [(number, row) for number, row in rows if row.strip(',;\t "')]
    start = next((at for at, (_, row) in enumerate(rows) if _HOLDS_BOXES.search(row)), 0)
    rows = rows[start:]
    if len(rows) > 1 and all(row.endswith((",", ";")) for _, row in rows):
        return [(number, row[:-1]) for number, row in rows]
    return rows


def _entries(path: Path, encoding: str) -> Iterator[tuple[Name, list[TextBox]]]:
    *folders, stem = _name(path.absolute().as_posix())
    own = *folders, stem.removeprefix("gt_")
    for number, row in _rows(path, encoding):
        try:
            if row.startswith("{"):
                record = json.loads(row)
                items = _first(record, "items", "lines", "words")
                yield _name(_first(record, "file", "file_name", "image")), [_item(item) for item in items]
            elif labelled := re.fullmatch(r"(.+?\.\w+)\t\s*(\[.*)", row):
                yield _name(labelled[1]), [_item(item) for item in json.loads(labelled[2])]
            else:
                *numbers, text = next(filter(None, (form.fullmatch(row) for form in _ICDAR))).groups("")
                text = text.strip()
                quoted = re.fullmatch('"(.*)"', text)
                yield own, [_found(numbers, quoted[1].replace('""', '"') if quoted else text)]
        except (ValueError, TypeError, AttributeError, StopIteration, RecursionError):
            raise OcrgenError(f"{path}, line {number}, is not a box with its text; write {_FORMS}") from None


def _first(record: Any, *keys: str) -> Any:
    return next(record[key] for key in keys if key in record)


def _item(item: Any) -> TextBox:
    text = "" if item.get("ignore") else item.get("text", item.get("transcription")) or ""
    return _found(_first(item, "quad", "points", "polygon", "box"), str(text))


def _found(numbers: Any, text: str) -> TextBox:
    points = np.array(numbers, float).reshape(-1, 2)
    if len(points) < 2 or not (np.abs(points) < 1e6).all():
        raise ValueError
    if len(points) == 2:
        points = np.column_stack([np.sort(points[:, 0])[[0, 1, 1, 0]], np.sort(points[:, 1])[[0, 0, 1, 1]]])
    quad: np.ndarray = points.astype(np.float32)
    if len(quad) != 4 or not cv2.isContourConvex(quad):
        first, quad = quad[0], cv2.boxPoints(cv2.minAreaRect(quad))
        quad = np.roll(quad, -int(np.hypot(*(quad - first).T).argmin()), 0)
    if cv2.contourArea(quad, oriented=True) < 0:
        quad = quad[[0, 3, 2, 1]]
    return TextBox(quad, "" if text in _UNREADABLE else clean(text)).along_its_length()
