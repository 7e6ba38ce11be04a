"""Sheets of handwritten words for a reader who is not shown their labels, and the cost of handwriting.

    python benchmarks/handwriting.py sheets SHEETS ANSWERS [--lang en,ru,ar,hi,zh] [--seed 0]
    python benchmarks/handwriting.py cost [--lang en,ru,ar,hi,zh] [--fonts library]

`sheets` writes the first 100 samples of `handwritten-words --fonts library`, drawn from real words only, as
LANG-1.png and LANG-2.png, and their labels apart as LANG.tsv. `cost` compares CPU time with print, in turns.
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np

from ocrgen import Dataset

COLUMNS, ROWS, CELL = 5, 10, (330, 120)
NUMBER = 44  # pixels left of each crop
REAL_WORDS = {"running": 62, "frequent": 18, "rare": 8}  # the recipe's own weights
PAIRS = (("handwritten-words", "words", 512), ("handwriting", "documents", 8))  # and samples in a turn
TURNS = 6


def sheet(images: list[np.ndarray], first: int) -> np.ndarray:
    """Numbered crops at their own size, unless they must shrink to fit."""
    page = np.full((ROWS * CELL[1], COLUMNS * CELL[0], 3), 255, np.uint8)
    for at, image in enumerate(images):
        x, y = at % COLUMNS * CELL[0], at // COLUMNS * CELL[1]
        scale = min(1, (CELL[0] - NUMBER - 6) / image.shape[1], (CELL[1] - 8) / image.shape[0])
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        page[y + 4 :, x + NUMBER :][: image.shape[0], : image.shape[1]] = image[..., ::-1]
        cv2.putText(page, str(first + at), (x + 4, y + 24), 0, 0.55, (0, 0, 200), 1, cv2.LINE_AA)
    return page


def write_sheets(lang: str, seed: int, sheets: Path, answers: Path) -> None:
    dataset = Dataset("handwritten-words", seed, lang=lang, fonts="library", text={"tokens": REAL_WORDS})
    count = COLUMNS * ROWS
    samples = list(dataset.samples(range(2 * count)))
    for folder in sheets, answers:
        folder.mkdir(parents=True, exist_ok=True)
    for number in 0, 1:
        images = [sample.image for sample in samples[number * count :][:count]]
        cv2.imwrite(str(sheets / f"{lang}-{number + 1}.png"), sheet(images, number * count + 1))
    rows = (f"{number}\t{sample.text}\n" for number, sample in enumerate(samples, 1))
    (answers / f"{lang}.tsv").write_text("".join(rows), "utf-8")


def print_cost(lang: str, fonts: list[str]) -> None:
    for *recipes, count in PAIRS:
        datasets = [Dataset(recipe, lang=lang, fonts={"folders": fonts}) for recipe in recipes]
        seconds = np.zeros((TURNS + 1, 2))
        for turn, which in np.ndindex(seconds.shape):
            start = time.process_time()
            for sample in datasets[which].samples(range(turn * count, (turn + 1) * count)):
                sample.to_dict()
            seconds[turn, which] = time.process_time() - start
        written, printed = 1000 * seconds[1:].mean(0) / count  # the first turn opens the fonts
        print(
            f"{lang}\t{recipes[0]} {written:.2f} ms\t{recipes[1]} {printed:.2f} ms\t{written / printed:.2f}x"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["sheets", "cost"])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--lang", default="en,ru,ar,hi,zh")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fonts", action="append", default=[], help="for `cost`")
    arguments = parser.parse_args()
    for lang in arguments.lang.split(","):
        if arguments.job == "sheets":
            write_sheets(lang, arguments.seed, *arguments.folders)
        else:
            print_cost(lang, arguments.fonts)


if __name__ == "__main__":
    main()
