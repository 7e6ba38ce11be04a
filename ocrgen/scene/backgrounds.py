"""The user's background pictures, reduced once into the cache."""

import functools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core.cache import Cache, atomic
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.settings import Paths, Settings, Share

LONGEST_SIDE = 1600
_SHORTEST_SIDE = 256


class BackgroundSettings(Settings):
    folders: Paths = Field(
        (), description="Your own pictures, with no text in them. Subfolders name settings."
    )
    share: Share = Field(1.0, description="How often your pictures stand in for the painted surfaces.")


class Background(NamedTuple):
    sha256: str
    folders: tuple[str, ...]
    stored: Path

    def load(self) -> np.ndarray:
        return _decoded(self.stored)


@functools.lru_cache(maxsize=16)
def _decoded(path: Path) -> np.ndarray:
    image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)
    if image is None:
        raise OcrgenError(f"the cached background {path} is damaged; delete it and run again")
    return image


def store_background(image: np.ndarray, path: Path) -> None:
    if (growth := _SHORTEST_SIDE / min(image.shape[:2])) > 1:
        size = [min(LONGEST_SIDE, round(side * growth)) for side in image.shape[1::-1]]
        image = cv2.resize(image, size, interpolation=cv2.INTER_CUBIC)
    with atomic(path) as partial:
        cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tofile(partial)


def read_backgrounds(sources: Iterable[Path], cache: Cache) -> tuple[Sequence[Background], dict[Path, str]]:
    """The usable pictures in order of content, and why each other file was skipped."""
    from ocrgen.core.pictures import SUFFIXES, read_picture

    usable, skipped = [], {}
    for path, folders in find_files(sources, SUFFIXES, "pictures").items():
        sha256 = cache.file_hash(path)
        stored = cache.path("backgrounds", [sha256, LONGEST_SIDE], ".jpg")
        try:
            if not stored.exists():
                store_background(read_picture(path, LONGEST_SIDE), stored)
            usable.append(Background(sha256, folders, stored))
        except OcrgenError as error:
            skipped[path] = str(error).removeprefix(f"{path} ")
    if not usable:
        path, fault = next(iter(skipped.items()))
        raise OcrgenError(
            f"none of the {len(skipped)} pictures is usable ({path} {fault}); give other --backgrounds"
        )
    return sorted(usable), skipped
