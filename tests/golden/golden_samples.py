"""The samples that stand for what a version draws. `python tests/golden/golden_samples.py` stores them."""

import io
import json
import os
import sys
import tempfile
import zipfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

import ocrgen
from ocrgen.recipe import builtin_recipes
from ocrgen.shards.shard_info import environment
from ocrgen.typeset.catalogue import catalogue

STORED = Path(__file__).parent / f"{ocrgen.__version__}.zip"
LANGUAGES = ("en", "ar", "hi", "ja")
THUMBNAIL = 40  # pixels on the longer side
CASES = {name: (name, {}) for name in builtin_recipes()} | {
    "extras": ("signs", {"twin": True, "masks": True, "tasks": "all", "degrade": "heavy"}),
    "counterfactual": ("receipts", {"counterfactual": True}),
}


def write_photo(folder):
    """Drawn by Pillow, so that the input stays the same when ocrgen's drawing changes."""
    font = next(family for family in catalogue() if family.name == "Arvo").nearest(700, False).path
    photo = Image.new("RGB", (420, 220), (230, 215, 170))
    for text, y in (("OPEN TODAY", 30), ("Fresh bread", 120)):
        ImageDraw.Draw(photo).text((40, y), text, (20, 30, 90), ImageFont.truetype(font, 44))
    photo.save(Path(folder) / "shop.png")


def thumbnail(image):
    height, width = image.shape[:2]
    scale = THUMBNAIL / max(height, width)
    size = max(8, round(width * scale)), max(8, round(height * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def draw(case, folder):
    """Each sample's records and thumbnails, by the sample's name."""
    recipe, options = CASES[case]
    if recipe == "photos":
        write_photo(folder)
        options = {"photos": {"folders": folder, "ocr": {"threads": 1, "longest_side": 448}}}
    drawn = {}
    for seed, lang in enumerate(LANGUAGES):
        dataset = ocrgen.Dataset(recipe, seed, lang=lang, **options)
        for index, sample in enumerate(dataset.samples(range(12 if dataset.draws_crops else 1))):
            both = [one for one in (sample, sample.twin) if one]
            images = [*(one.image for one in both), sample.mask, sample.clean]
            drawn[f"{case}/{lang}-{index}"] = (
                [one.to_dict() for one in both],
                [thumbnail(image) for image in images if image is not None],
            )
    return drawn


def stored(case):
    """What `draw` gave when this version was stored."""
    samples = {}
    with zipfile.ZipFile(STORED) as archive:
        for name, (records, count) in json.loads(archive.read(f"{case}.json")).items():
            files = (io.BytesIO(archive.read(f"{name}.{number}.png")) for number in range(count))
            samples[name] = records, [np.asarray(Image.open(file)) for file in files]
    return samples


def stored_on_this_cpu():
    with zipfile.ZipFile(STORED) as archive:
        return json.loads(archive.read("cpu.json")) == environment()["cpu"]


def store():
    if STORED.exists():
        sys.exit(f"{STORED.name} is stored already; raise __version__ in ocrgen/__init__.py first")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive, tempfile.TemporaryDirectory() as folder:
        os.environ["OCRGEN_CACHE"] = f"{folder}/.cache"  # entries from earlier code must not be stored
        archive.writestr("cpu.json", json.dumps(environment()["cpu"]))
        for case in CASES:
            drawn = draw(case, folder)
            listed = {name: (records, len(images)) for name, (records, images) in drawn.items()}
            archive.writestr(f"{case}.json", json.dumps(listed, ensure_ascii=False))
            for name, (_, images) in drawn.items():
                for number, image in enumerate(images):
                    with archive.open(f"{name}.{number}.png", "w") as file:
                        Image.fromarray(image).save(file, "png")
    for earlier in STORED.parent.glob("*.zip"):
        earlier.unlink()
    STORED.write_bytes(data.getvalue())


if __name__ == "__main__":
    store()
