"""What text survives the check of `--backgrounds`, and the cleaning of `--photos`.

    python benchmarks/unlabelled.py backgrounds|photos FOLDER --sheet kept.png

It prints what became of the pictures, and draws those that are kept on a sheet, to be looked at.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from ocrgen.core.cache import Cache
from ocrgen.insitu.collection import PhotoCollection
from ocrgen.insitu.settings import PhotoSettings
from ocrgen.materials.backgrounds import Backgrounds, BackgroundSettings
from ocrgen.materials.pictures import load_picture
from ocrgen.models.rapid import OcrSettings

TILE, COLUMNS = (320, 280), 6


def backgrounds(folder: Path, cache: Cache) -> tuple[list[np.ndarray], Counter[str]]:
    pool = Backgrounds(BackgroundSettings(folders=(folder,)), cache)
    pool.pin_detector(print)
    kept, fates = [], Counter(dropped=len(pool.screen_own(print)))
    for one in pool.own:
        if (path := pool.screened_path(one)).exists():
            kept.append(load_picture(path).image)
            fates["whole" if kept[-1].shape == load_picture(one.stored).image.shape else "cropped"] += 1
    return kept, fates


def photos(folder: Path, cache: Cache) -> tuple[list[np.ndarray], Counter[str]]:
    collection = PhotoCollection(PhotoSettings(folders=(folder,), ocr=OcrSettings(threads=1)), cache)
    fates = Counter(collection.prepare(print).values())
    kept = [np.array(collection.photo(name).clean) for name in collection.usable]
    return kept, fates + Counter(kept=len(kept))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("use", choices=["backgrounds", "photos"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sheet", default="kept.png")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        kept, fates = (photos if args.use == "photos" else backgrounds)(args.folder, Cache.at(Path(folder)))
    print(dict(fates))
    tiles = [cv2.resize(image, TILE, interpolation=cv2.INTER_AREA) for image in kept]
    tiles += [tiles[0] * 0] * (-len(tiles) % COLUMNS)
    rows = [np.hstack(tiles[start : start + COLUMNS]) for start in range(0, len(tiles), COLUMNS)]
    cv2.imwrite(args.sheet, np.vstack(rows)[..., ::-1])


if __name__ == "__main__":
    main()
