"""Formats that hold whole images and the polygons of their words or lines."""

import hashlib
from typing import ClassVar

import numpy as np

from ocrgen.labels.record import Record, TextRecord
from ocrgen.shards.export import scripts
from ocrgen.shards.export.base import Exporter, JsonItems, StoredImage, Unit, json_line
from ocrgen.shards.export.coco import CocoFile
from ocrgen.shards.export.outlines import four_corners, framed, listed, pieces
from ocrgen.shards.export.paddle_lists import LabelLists

_PADDLE_IGNORES = ("###", "*")
_FEWEST_PLAIN = 0.05


class _Detection(Exporter):
    takes = Exporter.takes | {"unit"}
    usual_unit: ClassVar[Unit] = "word"

    @property
    def unit(self) -> Unit:
        return self.options.unit or self.usual_unit

    def regions(self, record: Record) -> list[tuple[TextRecord, np.ndarray]]:
        found = []
        for piece, _ in pieces(record, self.unit):
            if (points := framed(piece, record)) is None:
                self.leave_out(f"{self.unit}s with no area in the image")
            else:
                found.append((piece, points))
        return found


class PaddleDetection(_Detection):
    """`images/`, `labels.txt`, `train.txt`, `val.txt` and `config.yml`.

    PaddleOCR also ignores a printed `*` or `###`. Its `CopyPaste` waits for an image whose polygons all have
    four corners, so `train.sh` leaves that out if fewer than one image in twenty is such.
    """

    usual_unit = "line"

    def start(self) -> None:
        self._lists = LabelLists(self)
        self._plain = 0  # training images whose polygons all have four corners

    def add(self, picture: StoredImage) -> None:
        boxes = []
        for piece, points in self.regions(picture.record):
            text = piece["text"] if piece["legible"] else _PADDLE_IGNORES[0]
            self.summary.ignore_regions += text in _PADDLE_IGNORES
            if piece["legible"] and text in _PADDLE_IGNORES:
                self.leave_out(f"{self.unit}s that read as PaddleOCR's ignore mark")
            boxes.append({"transcription": text, "points": listed(points)})
        if not boxes:
            self.leave_out("images with no text")
            return
        self._lists.add(picture, json_line(boxes).rstrip("\n"))
        self._plain += self._lists.last_is_trained_on and all(len(box["points"]) == 4 for box in boxes)
        self.summary.written += 1

    def finish(self) -> None:
        # PaddleOCR's CopyPaste draws images until it finds a plain one: for ever, if there is none.
        few = self._plain < _FEWEST_PLAIN * self.summary.written
        self._lists.finish({}, edits=["/^ *- CopyPaste:/d"] if few else [])


class DoctrDetection(_Detection):
    """`images/` and `labels.json`. Curved text gets its smallest rectangle."""

    def start(self) -> None:
        self._labels = JsonItems(self.open("labels.json"), "{")

    def add(self, picture: StoredImage) -> None:
        record, polygons = picture.record, []
        for piece, points in self.regions(record):
            if piece["legible"]:
                polygons.append(listed(four_corners(points, record)))
            else:
                self.leave_out(f"{self.unit}s that are not legible (docTR has no ignore regions)")
        if not polygons:
            self.leave_out("images with no legible text")
            return
        self.save_image(picture)
        label = {
            "img_dimensions": [record["height"], record["width"]],
            "img_hash": hashlib.sha256(picture.data).hexdigest(),
            "polygons": polygons,
        }
        self._labels.add(label, picture.name)
        self.summary.written += 1

    def finish(self) -> None:
        self._labels.file.write("\n}\n")
        self.save_script(scripts.doctr_detection())


class Coco(_Detection):
    """`images/` and `annotations.json`. Unlike the other detection formats, it keeps images with no text."""

    def start(self) -> None:
        self._file = CocoFile(self, "annotations.json", ["text"])

    def add(self, picture: StoredImage) -> None:
        self._file.add_image(picture)
        for piece, points in self.regions(picture.record):
            self._file.add(0, points, not piece["legible"], text=piece["text"] if piece["legible"] else "")

    def finish(self) -> None:
        self._file.finish()
