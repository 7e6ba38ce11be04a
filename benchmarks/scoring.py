"""The time that `ocrgen evaluate` takes to read a predictions file, score it and find the intervals.

    python benchmarks/scoring.py --out /tmp/scoring

Each prediction has a reading and a translation, with one character in fifty wrong. A hundred thousand pages
would fill 36 GB, so a few hundred samples are stored and read again and again. The scorer keeps nothing from
one sample to the next, so that saves it only the wait for a disk.
"""

import argparse
import itertools
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson

import ocrgen
from ocrgen.evaluate.predictions import read_predictions
from ocrgen.evaluate.results import evaluate
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tasks import Scorer
from ocrgen.labels.record import Record


class Repeated(EvaluationSet):
    """A dataset that starts again whenever it ends."""

    def __init__(self, folder: Path, count: int) -> None:
        super().__init__(folder)
        self.indices = range(count)

    def index_of(self, key: str) -> int:
        return int(key)

    def records(self, indices: Sequence[int], layout: bool = True) -> Iterator[Record]:
        stored = len(self.dataset)
        for _, lap in itertools.groupby(indices, lambda index: index // stored):
            yield from super().records([index % stored for index in lap], layout)


def misread(text: str, rng: random.Random) -> str:
    return "".join(
        rng.choice(text) * rng.choice((0, 1, 1, 1, 2)) if rng.random() < 0.02 else letter for letter in text
    )


def measure(recipe: str, args: argparse.Namespace) -> str:
    folder, predictions = args.out / recipe, args.out / f"{recipe}.jsonl"
    ocrgen.generate(recipe, folder, args.stored, workers=args.workers)
    source, rng = Repeated(folder, args.count), random.Random(0)
    rows = [
        {
            "text": misread(record["text"], rng),
            "translation": misread(record["translation"]["text"], rng),
        }
        for record in source.records(range(args.stored))
    ]
    with predictions.open("wb") as file:
        for index, row in zip(source.indices, itertools.cycle(rows)):
            file.write(orjson.dumps({"key": f"{index:09d}", **row}) + b"\n")

    start = time.perf_counter()
    result = evaluate(source, read_predictions(predictions, source), (), Scorer(), workers=args.workers)
    seconds = time.perf_counter() - start
    predictions.unlink()
    letters = sum(len(row["text"]) for row in rows) / len(rows)
    return f"| `{recipe}` | {result['samples']:,} | {letters:,.0f} | {result['cer']:.1%} | {seconds:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="a folder for the datasets, which are kept")
    parser.add_argument("--recipes", default="lines,documents")
    parser.add_argument("--count", type=int, default=100_000, help="predictions")
    parser.add_argument("--stored", type=int, default=400, help="samples that differ")
    parser.add_argument("--workers", type=int, help="by default as the command chooses")
    args = parser.parse_args()
    print("| Recipe | Predictions | Characters in each | CER | Seconds |\n|---|---|---|---|---|")
    for recipe in args.recipes.split(","):
        print(measure(recipe, args), flush=True)


if __name__ == "__main__":
    main()
