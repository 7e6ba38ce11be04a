"""Formats that hold one word or line to an image."""

import contextlib
import re
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from ocrgen.core.errors import OcrgenError, missing_extra
from ocrgen.core.unicode.segments import has_right_to_left
from ocrgen.labels.record import LineRecord, Record, TextRecord
from ocrgen.shards.export import scripts
from ocrgen.shards.export.base import Crop, Exporter, JsonItems, StoredImage, Unit
from ocrgen.shards.export.outlines import pieces, straightened
from ocrgen.shards.packing import encoded

_CROP_KINDS = ("word", "line")
_QUALITY = 95
_TALL = 1.5  # height to width, from which PaddleOCR turns a detected box before reading it
_BATCH_BYTES = 1 << 23
_DOCTR_LONGEST = 30  # its models cut a longer label, or fail on it
_BRAHMIC = re.compile(
    "[\\u0900-\\u109f\\u1780-\\u17ff\\ua980-\\ua9df]"
)  # Devanagari to Myanmar; Khmer; Javanese


class Recognition(Exporter):
    """Hands `add_crop` a `Crop` for each word or line."""

    takes = Exporter.takes | {"unit", "vertical"}
    usual_unit: ClassVar[Unit] = "word"
    holds_spaces: ClassVar[bool] = True
    only_suffix: ClassVar[str] = ""
    turns_crops: ClassVar[bool] = False  # whether the trained reader turns vertical text before reading it

    def add_crop(self, crop: Crop) -> None:
        raise NotImplementedError

    def fault(self, text: str, lang: str) -> str:
        """Why the format cannot hold a label, if it cannot."""
        return "" if self.holds_spaces or len(text.split()) == 1 else "that hold a space"

    def add(self, picture: StoredImage) -> None:
        record = picture.record
        if not record["lines"]:
            self.leave_out("images with no text")
        whole = self._is_one_crop(record)
        unit: Unit = "line" if whole else self.options.unit or self.usual_unit
        suffix = self.only_suffix or picture.suffix
        for number, (piece, line) in enumerate(pieces(record, unit)):
            if reason := self._objection(piece, line, record):
                self.leave_out(f"{record['kind'] if whole else unit}s {reason}")
                continue
            vertical = line["direction"] == "ttb"
            usual = "keep" if whole and not self.turns_crops else "turn"
            turn = vertical and (self.options.vertical or usual) == "turn"
            if whole and not turn and suffix == picture.suffix:
                data = picture.data
            else:
                image = picture.pixels if whole else straightened(picture.pixels, piece, line)
                turn = turn and image.shape[0] >= _TALL * image.shape[1]
                data = encoded(np.rot90(image) if turn else image, suffix, _QUALITY)
            key = picture.key if whole else f"{picture.key}-{number:04d}"
            self.add_crop(Crop(key, suffix, data, piece["text"], record["lang"]))
            self.summary.written += 1

    def _is_one_crop(self, record: Record) -> bool:
        if record["kind"] not in _CROP_KINDS or len(record["lines"]) != 1:
            return False
        if (self.options.unit or ("line" if self.holds_spaces else "word")) == "line":
            return True
        (line,) = record["lines"]
        return " " not in line["text"] if record["kind"] == "word" else len(line["words"]) == 1

    def _objection(self, piece: TextRecord, line: LineRecord, record: Record) -> str:
        if not piece["legible"]:
            return "that are not wholly legible"
        if record["blocks"][line["block"]]["role"] == "formula":
            return "that are formulas"
        if line["direction"] == "ttb" and self.options.vertical == "skip":
            return "that are vertical"
        return self.fault(piece["text"], record["lang"])


class DoctrRecognition(Recognition):
    holds_spaces = False

    def start(self) -> None:
        self._labels = JsonItems(self.open("labels.json"), "{")
        self._letters: set[str] = set()

    def fault(self, text: str, lang: str) -> str:
        too_long = f"of more than {_DOCTR_LONGEST} characters" if len(text) > _DOCTR_LONGEST else ""
        return super().fault(text, lang) or too_long

    def add_crop(self, crop: Crop) -> None:
        self.save_image(crop)
        self._labels.add(crop.text, crop.name)
        self._letters.update(crop.text)

    def finish(self) -> None:
        self._labels.file.write("\n}\n")
        self.save("vocab.txt", "".join(sorted(self._letters)).encode())
        self.save_script(scripts.doctr_recognition())


class Tesstrain(Recognition):
    usual_unit = "line"
    only_suffix = "png"
    turns_crops = True

    def start(self) -> None:
        self._letters: set[str] = set()

    def add_crop(self, crop: Crop) -> None:
        self.save_image(crop, "ground-truth")
        self.save(f"ground-truth/{crop.key}.gt.txt", f"{crop.text}\n".encode())
        self._letters.update(crop.text)

    def finish(self) -> None:
        """Each `LANG_TYPE` serves the scripts of those after it too."""
        letters = "".join(filter(str.isalpha, self._letters))
        lang_type = "RTL" if has_right_to_left(letters) else "Indic" if _BRAHMIC.search(letters) else ""
        self.save_script(scripts.tesstrain(lang_type))


class Lmdb(Recognition):
    def start(self) -> None:
        try:
            import lmdb
        except ImportError:
            raise missing_extra("--format lmdb", "export") from None
        self._batch: list[tuple[bytes, bytes]] = []
        self._waiting = 0  # bytes
        with self._explained():
            self._database = self.files.enter_context(lmdb.open(str(self.folder), lock=False, sync=False))

    def add_crop(self, crop: Crop) -> None:
        number = self.summary.written + 1
        self._batch += (
            (b"image-%09d" % number, crop.data),
            (b"label-%09d" % number, crop.text.encode()),
        )
        self._waiting += len(crop.data)
        if self._waiting >= _BATCH_BYTES:
            self._commit()

    def finish(self) -> None:
        self._batch.append((b"num-samples", b"%d" % self.summary.written))
        self._commit()
        with self._explained():
            self._database.sync(True)

    def _commit(self) -> None:
        import lmdb

        with self._explained():
            while self._batch:
                try:
                    with self._database.begin(write=True) as transaction:
                        transaction.cursor().putmulti(self._batch)
                    self._batch, self._waiting = [], 0
                except lmdb.MapFullError:
                    self._database.set_mapsize(2 * self._database.info()["map_size"])

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        import lmdb

        try:
            yield
        except lmdb.Error as error:
            raise OcrgenError(f"LMDB cannot write in {self.home} ({error}); check its free space") from None
