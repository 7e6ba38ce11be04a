"""A COCO file, written as its images and annotations come."""

import json
import shutil
from collections.abc import Sequence

import cv2
import numpy as np

from ocrgen.shards.export.base import Exporter, JsonItems, StoredImage
from ocrgen.shards.export.outlines import listed


class CocoFile:
    """It saves the images too, and counts them and the ignore regions in the exporter's summary."""

    def __init__(self, exporter: Exporter, name: str, categories: Sequence[str]) -> None:
        self._exporter, self._waiting, manifest = exporter, f"{name}.part", exporter.manifest
        head = {
            "info": {"description": f"ocrgen {manifest.fingerprint}", "version": manifest.version},
            "licenses": [],
            "categories": [{"id": number, "name": name} for number, name in enumerate(categories, 1)],
        }
        self._images = JsonItems(exporter.open(name), json.dumps(head).removesuffix("}") + ', "images": [')
        self._annotations = JsonItems(exporter.open(self._waiting))  # they follow the list of images

    def add_image(self, picture: StoredImage) -> None:
        self._exporter.save_image(picture)
        self._exporter.summary.written += 1
        size = {"width": picture.record["width"], "height": picture.record["height"]}
        self._images.add({"id": self._images.count + 1, "file_name": picture.name, **size})

    def add(self, category: int, points: np.ndarray, ignored: bool, **more: object) -> None:
        """An annotation of the last image. `category` is a place in `categories`."""
        self._exporter.summary.ignore_regions += ignored
        outline = listed(points.ravel())
        xs, ys = outline[::2], outline[1::2]
        left, top = min(xs), min(ys)
        annotation = {
            "id": self._annotations.count + 1,
            "image_id": self._images.count,
            "category_id": category + 1,
            "bbox": [left, top, round(max(xs) - left, 1), round(max(ys) - top, 1)],
            "area": round(cv2.contourArea(points), 1),
            "segmentation": [outline],
            "iscrowd": int(ignored),
        }
        self._annotations.add(annotation | more)

    def finish(self) -> None:
        file, waiting = self._images.file, self._exporter.folder / self._waiting
        file.write('\n], "annotations": [')
        self._annotations.file.close()
        with waiting.open(encoding="ascii") as annotations:
            shutil.copyfileobj(annotations, file)
        waiting.unlink()
        file.write("\n]}\n")
