"""Formats that hold one word or line to an image."""

import collections
import contextlib
import functools
import re
from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

import numpy as np

from ocrgen.core.errors import OcrgenError, missing_extra
from ocrgen.core.unicode.segments import has_right_to_left
from ocrgen.labels.record import LineRecord, Polygon, Record, TextRecord
from ocrgen.shards.export import scripts
from ocrgen.shards.export.base import Crop, Exporter, ImageFile, JsonItems, StoredImage, Unit
from ocrgen.shards.export.outlines import least_thickness, pieces, straightened
from ocrgen.shards.packing import Members, decoded, encoded
from ocrgen.shards.workers import Task, results_of

_CROP_KINDS = ("word", "line")
_QUALITY = 95
_TALL = 1.5  # height to width, from which PaddleOCR turns a detected box before reading it
_CROPS_A_TASK = 500
_BATCH_BYTES = 1 << 23
_DOCTR_LONGEST = 30  # its models cut a longer label, or fail on it
_BRAHMIC = re.compile(
    "[\\u0900-\\u109f\\u1780-\\u17ff\\ua980-\\ua9df]"
)  # Devanagari to Myanmar; Khmer; Javanese


# A polygon, or None for the whole image; the least thickness; whether it is vertical, and is to be turned.
_Cut = tuple[Polygon | None, float, bool, bool]


class _Order(NamedTuple):
    picture: ImageFile
    suffix: str  # of its crops
    cuts: list[_Cut]


def _cut(orders: list[_Order]) -> list[bytes]:
    """Every crop's file."""
    files = []
    for picture, suffix, cuts in orders:
        pixels = None
        for polygon, least, vertical, turn in cuts:
            if polygon is None and not turn and suffix == picture.suffix:
                files.append(picture.data)
                continue
            pixels = decoded(picture.data) if pixels is None else pixels
            image = pixels if polygon is None else straightened(pixels, polygon, least, vertical)
            turned = turn and image.shape[0] >= _TALL * image.shape[1]
            files.append(encoded(np.rot90(image) if turned else image, suffix, _QUALITY))
    return files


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

    def add_all(self, samples: Iterable[Members], workers: int) -> None:
        """Workers cut and encode. The crops are chosen and written here, in order."""
        labels: collections.deque[list[tuple[str, str, str, str]]] = collections.deque()

        def tasks() -> Iterator[Task]:
            orders: list[_Order] = []
            labels.append([])
            for picture in (one for members in samples for one in self.pictures(members)):
                suffix, cuts = self.only_suffix or picture.suffix, []
                for key, text, cut in self._chosen(picture):
                    labels[-1].append((key, suffix, text, picture.record["lang"]))
                    cuts.append(cut)
                orders.append(_Order(ImageFile(picture.key, picture.suffix, picture.data), suffix, cuts))
                if len(labels[-1]) + len(orders) >= _CROPS_A_TASK:
                    yield functools.partial(_cut, orders)
                    orders = []
                    labels.append([])
            yield functools.partial(_cut, orders)

        copied = set(self.manifest.kinds) <= set(_CROP_KINDS) and not self.only_suffix
        with results_of(tasks(), 1 if copied else workers) as results:
            for files in results:
                for data, (key, suffix, text, lang) in zip(files, labels.popleft(), strict=True):
                    self.add_crop(Crop(key, suffix, data, text, lang))
                    self.summary.written += 1

    def _chosen(self, picture: StoredImage) -> Iterator[tuple[str, str, _Cut]]:
        """Each crop's key and text, and how it is cut."""
        record = picture.record
        if not record["lines"]:
            self.leave_out("images with no text")
        whole = self._is_one_crop(record)
        unit: Unit = "line" if whole else self.options.unit or self.usual_unit
        turns = (self.options.vertical or ("keep" if whole and not self.turns_crops else "turn")) == "turn"
        measured, least = None, 0.0
        for number, (piece, line) in enumerate(pieces(record, unit)):
            if reason := self._objection(piece, line, record):
                self.leave_out(f"{record['kind'] if whole else unit}s {reason}")
                continue
            if line is not measured and not whole:
                measured, least = line, least_thickness(line)
            vertical = line["direction"] == "ttb"
            cut = None if whole else piece["polygon"], least, vertical, vertical and turns
            yield picture.key if whole else f"{picture.key}-{number:04d}", piece["text"], cut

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
    """`images/`, `labels.json` and `vocab.txt`. Labels hold no spaces, so crops are cut into words."""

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
    """`ground-truth/KEY.png` and `KEY.gt.txt`; JPEG and WebP become PNG.

    `train.sh` sets `LANG_TYPE` to `RTL` if any letter is right-to-left, or else to `Indic` for the scripts
    of South and Southeast Asia.
    """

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
    """`data.mdb`, with PARSeq's keys. It needs the `export` extra."""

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
