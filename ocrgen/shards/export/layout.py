"""Formats for layout detectors: a box with a class for each part of a page, in reading order."""

import itertools
from typing import NamedTuple

import cv2
import numpy as np
import yaml

from ocrgen.labels.record import Record, RegionRecord
from ocrgen.labels.regions import ROLES
from ocrgen.scene.model import REGION_ROLES
from ocrgen.shards.export.base import IMAGES, Exporter, StoredImage
from ocrgen.shards.export.coco import CocoFile
from ocrgen.shards.export.holding_out import HeldOut
from ocrgen.shards.export.outlines import framed


class Part(NamedTuple):
    category: int  # its role's place in REGION_ROLES
    points: np.ndarray
    lost: bool  # it has words, and none can be read


class _Layout(Exporter):
    def start(self) -> None:
        self.held_out = HeldOut(self.split)
        if self.manifest.version.startswith(("0.1.", "0.2.")) and "document" in self.manifest.kinds:
            self.summary.warnings.append(
                "this dataset's version did not label pictures and charts, so they count as background; "
                "generate it again to have them"
            )

    def parts(self, record: Record) -> list[Part]:
        read = {line["block"] for line in record["lines"] if any(word["legible"] for word in line["words"])}
        found = []
        for region in record.get("layout") or _from_blocks(record):
            lost = bool(region["blocks"]) and read.isdisjoint(region["blocks"]) and region["role"] != "figure"
            # As for text that is not legible, what shows of it is kept whole when it is cut to the image.
            if (
                points := framed({"text": "", "legible": False, "polygon": region["polygon"]}, record)
            ) is None:
                self.leave_out("parts with no area in the image")
            else:
                found.append(Part(REGION_ROLES.index(region["role"]), points, lost))
        return found


def _from_blocks(record: Record) -> list[RegionRecord]:
    """For a record with no `layout`: a part for each block, but one for all the cells of a table."""
    blocks = record["blocks"]

    def table_of(at: int) -> str | int:
        return blocks[at]["field"].rsplit(".", 2)[0] if blocks[at]["role"] == "cell" else at

    regions: list[RegionRecord] = []
    for table, group in itertools.groupby(range(len(blocks)), table_of):
        own = list(group)
        if isinstance(table, int):
            role, polygon = ROLES.get(blocks[table]["role"], "text"), blocks[table]["polygon"]
        else:
            points = np.concatenate([blocks[at]["polygon"] for at in own], dtype=np.float32)
            role, polygon = "table", cv2.boxPoints(cv2.minAreaRect(points)).tolist()
        regions.append({"role": role, "blocks": own, "polygon": polygon})
    return regions


class CocoLayout(_Layout):
    """`images/`, `annotations/instance_train.json` and `instance_val.json`, as PaddleX reads them.

    `read_order` counts an image's parts from 0. A part with no legible word has `iscrowd: 1`.
    """

    def start(self) -> None:
        super().start()
        self._files: dict[str, CocoFile] = {}

    def add(self, picture: StoredImage) -> None:
        if (share := self.held_out.share(picture.key)) not in self._files:
            self._files[share] = CocoFile(self, f"annotations/instance_{share}.json", REGION_ROLES)
        self._files[share].add_image(picture)
        for order, part in enumerate(self.parts(picture.record)):
            self._files[share].add(part.category, part.points, part.lost, read_order=order)

    def finish(self) -> None:
        for file in self._files.values():
            file.finish()


class YoloLayout(_Layout):
    """`images/`, `labels/` and `data.yaml`, as Ultralytics and DocLayout-YOLO read them.

    Rows are in reading order. A part with no legible word is left out.
    """

    def start(self) -> None:
        super().start()
        self._shares: set[str] = set()

    def add(self, picture: StoredImage) -> None:
        record, share, rows = picture.record, self.held_out.share(picture.key), []
        size = record["width"], record["height"]
        for part in self.parts(record):
            if part.lost:
                self.leave_out("parts with no legible word (YOLO has no ignore regions)")
                continue
            low, high = part.points.min(0) / size, part.points.max(0) / size
            numbers = " ".join(f"{number:.6f}" for number in (*(low + high) / 2, *(high - low)))
            rows.append(f"{part.category} {numbers}\n")
        self.save_image(picture, f"{IMAGES}/{share}")
        self.save(f"labels/{share}/{picture.key}.txt", "".join(rows).encode())
        self._shares.add(share)
        self.summary.written += 1

    def finish(self) -> None:
        """A trainer wants both folders. With no `path`, it looks for them beside this file."""
        folders = {
            share: f"{IMAGES}/{share if share in self._shares else min(self._shares, default=share)}"
            for share in ("train", "val")
        }
        config = {**folders, "names": dict(enumerate(REGION_ROLES))}
        self.save("data.yaml", yaml.safe_dump(config, sort_keys=False).encode())
