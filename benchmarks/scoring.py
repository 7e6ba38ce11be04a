"""The time that `ocrgen evaluate` takes over a predictions file in which one word in ten is misread.

python benchmarks/scoring.py --out /tmp/scoring --recipe words --count 100000
"""

import argparse
import json
import os
import random
import time
from pathlib import Path

from engines import ocrgen as command

import ocrgen


def misread(text: str, chance: random.Random) -> str:
    return " ".join(word[1:] + "x" if chance.random() < 0.1 else word for word in text.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="a folder for the dataset, which is kept")
    parser.add_argument("--recipe", default="words")
    parser.add_argument("--dataset", type=Path, help="score this dataset, and generate none")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--workers", type=int, default=1)
    args, generating = parser.parse_known_args()  # other options go to `ocrgen generate`

    folder, predictions = args.dataset or args.out / args.recipe, args.out / f"{args.recipe}.jsonl"
    args.out.mkdir(parents=True, exist_ok=True)
    if not args.dataset:
        options = "--out", folder, "--count", args.count, "--workers", args.workers, *generating
        command("generate", args.recipe, *options)
    chance, letters = random.Random(0), 0
    with predictions.open("w") as file:
        for sample in ocrgen.load(folder, decode=False, evaluation=True):
            record = sample.to_dict()
            texts = {"text": record["text"], "translation": record["translation"]["text"]}
            row = {name: misread(text, chance) for name, text in texts.items()}
            print(json.dumps({"key": f"{record['index']:09d}", **row}), file=file)
            letters += len(record["text"])

    start, used = time.perf_counter(), sum(os.times()[2:4])
    result = json.loads(
        command("evaluate", folder, "--predictions", predictions, "--json", "--workers", args.workers)
    )
    wall, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - used
    samples = result["samples"]
    print(f"{folder.name}: {samples:,} predictions of {letters / samples:,.0f} characters on average")
    print(f"{wall:.1f} s, {cpu:.1f} s of CPU, completeness {result['completeness']:.3f}")


if __name__ == "__main__":
    main()
