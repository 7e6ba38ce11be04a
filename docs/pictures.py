"""Draw the manual's pictures: `python docs/pictures.py`. Names as arguments limit it to those."""

import contextlib
import itertools
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ocrgen import Dataset, Sample
from ocrgen.cli.main import run
from ocrgen.core.overlay import contact_sheet
from ocrgen.core.pixels import resized
from ocrgen.pipeline.prepare import prepare

DOCS, WIDTH = Path(__file__).resolve().parent, 1500
LANGS = ["en", "ar", "hi", "ja", "ru", "th", "ko", "el"]
SCENES = ["streets", "documents", "receipts", "signs", "handwriting", "menus", "labels", "forms", "posters"]
PRINTED = {
    "CLAIM FORM": (40, 40),
    "Full name": (40, 216),
    "Born": (40, 296),
    "Number": (460, 48),
    "Paid": (335, 410),
    "Gold plan": (545, 410),
}


def first(count: int, recipe: str, seed: int = 0, **options: Any) -> list[Sample]:
    dataset = Dataset(recipe, seed, **options)
    prepare(dataset, count, print)
    return list(dataset.samples(range(count)))


def in_each_language(count: int, recipe: str, langs: list[str]) -> list[Sample]:
    return [one for seed, lang in enumerate(langs, 2) for one in first(count, recipe, seed, lang=lang)]


def sheet(samples: list[Sample], overlay: bool = False) -> np.ndarray:
    """As many of the samples as make full rows."""
    records = [sample.to_dict() for sample in samples] if overlay else []
    picture = contact_sheet([sample.image for sample in samples], records, WIDTH)
    is_ragged = (picture[-20, -40:] == picture[0, 0]).all()
    return sheet(samples[:-1], overlay) if is_ragged else picture


def gallery() -> np.ndarray:
    pairs = zip(itertools.cycle(SCENES), (2 * LANGS)[:14])
    scenes = [first(1, recipe, seed, lang=lang)[0] for seed, (recipe, lang) in enumerate(pairs, 20)]
    crops = [*in_each_language(2, "words", LANGS), *in_each_language(2, "handwritten-words", LANGS)]
    return np.vstack([sheet(scenes), sheet(crops)])


def recogniser() -> np.ndarray:
    return sheet(in_each_language(6, "words", LANGS[::-1]))


def documents() -> np.ndarray:
    return sheet(in_each_language(2, "documents", LANGS[:4]))


def detector() -> np.ndarray:
    return sheet(in_each_language(1, "streets", LANGS[:4]), overlay=True)


def forms() -> np.ndarray:
    """The page's own example, on a blank that suits it."""
    blank = Image.new("RGB", (960, 520), (240, 236, 224))
    draw, font = ImageDraw.Draw(blank), ImageFont.load_default(26)
    for text, place in PRINTED.items():
        draw.text(place, text, "black", font)
    lines = [(200, y, 700, y) for y in (250, 330)]
    cells = [(x, 40, x + 40, 84) for x in range(580, 900, 40)]
    for box in *lines, *cells, (400, 410, 430, 440), (500, 410, 530, 440):
        draw.rectangle(box, outline="dimgrey", width=2)
    blank.save("blank.png")
    for name, text in re.findall(r"```\w+ (\S+)\n(.*?)```", (DOCS / "forms.md").read_text("utf-8"), re.S):
        Path(name).write_text(text, "utf-8")
    images = np.array(blank), *(sample.image for sample in first(2, "claim.yaml", 1))
    return np.hstack([resized(image, (WIDTH // 3, 270)) for image in images])


def fit() -> np.ndarray:
    """Generated crops stand in for a user's, above what is fitted to them."""
    look = ["lettering.styles={mono: 1}", "lettering.palettes={print: 1}"]
    examples = first(100, "printed-words", 1, lang="en", pattern=r"LOT \d{4}[A-F]", set=look)
    Path("examples").mkdir()
    for number, sample in enumerate(examples):
        Image.fromarray(sample.image).save(f"examples/{number}.png")
        Path(f"examples/{number}.txt").write_text(sample.text, "utf-8")
    run(["fit", "examples", "--out", "fitted"])
    gap = np.full((24, WIDTH, 3), 255, np.uint8)
    return np.vstack([sheet(examples[:12]), gap, sheet(first(12, "fitted/recipe.yaml"))])


if __name__ == "__main__":
    for picture in gallery, recogniser, documents, detector, forms, fit:
        if picture.__name__ in sys.argv or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                Image.fromarray(picture()).save(DOCS / "images" / f"{picture.__name__}.jpg", quality=80)
