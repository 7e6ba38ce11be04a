"""Time every recipe in five scripts, through each way in, and with each option, in CPU time on one core.

    python benchmarks/recipes.py [--seconds 1.5] [--recipes documents,words] [--photos DIR]

A sample's cost is drawing it, building its record and packing it, as a worker does.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import cv2

import ocrgen
from ocrgen.pipeline.prepare import prepare
from ocrgen.recipe import builtin_recipes
from ocrgen.run.job import sizes_for
from ocrgen.shards.packing import pack

SCRIPTS = {"Latin": "en", "Arabic": "ar", "Devanagari": "hi", "Thai": "th", "CJK": "ja"}
OPTIONS: dict[str, dict[str, Any]] = {
    "plain": {},
    **{preset: {"degrade": preset} for preset in ("none", "light", "medium", "heavy")},
    "twin": {"twin": True, "to": "de"},
    "masks": {"masks": True},
    "tasks": {"tasks": "all"},
}
COMPARED = 200  # every option is timed on the same scenes, since they differ more than the options do
WARMING = 6  # pieces that are drawn first, while fonts and phrasebooks load


Cost = tuple[float, float]  # milliseconds and megapixels for each sample
Work = Callable[[ocrgen.Dataset, range], int]  # gives the pixels that it made


def packed(dataset: ocrgen.Dataset, indices: range) -> int:
    return pack(dataset.samples(indices), dataset.recipe.without_paths()).statistics.totals["pixels"]


def batched(dataset: ocrgen.Dataset, indices: range) -> int:
    return sum(sample.to_dict()["width"] * len(sample.image) for sample in dataset.samples(indices))


def singly(dataset: ocrgen.Dataset, indices: range) -> int:
    return sum(sample.to_dict()["width"] * len(sample.image) for sample in map(dataset.__getitem__, indices))


def cost(recipe: str, seconds: float, work: Work = packed, least: int = 0, **overrides: Any) -> Cost:
    """Over at least `seconds` and at least `least` samples."""
    dataset = ocrgen.Dataset(recipe, **overrides)
    prepare(dataset, 10**6, lambda note: None)
    step = sizes_for(dataset)[1]
    index = first = WARMING * step
    work(dataset, range(first))
    start, pixels = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds or index - first < least:
        pixels += work(dataset, range(index, index := index + step))
    return 1000 * spent / (index - first), pixels / (index - first) / 1e6


def command_cost(recipe: str, count: int, **options: str) -> Cost:
    """A run of four times `count` less a run of `count`, so that start-up is left out."""
    totals = []
    for size in (count, 4 * count):
        with tempfile.TemporaryDirectory() as out:
            given = [f"--{name}={value}" for name, value in {**options, "count": size, "out": out}.items()]
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [sys.executable, "-m", "ocrgen", "generate", recipe, "--workers=1", *given]
            subprocess.run(command, check=True, capture_output=True)
            seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            records = (sample.to_dict() for sample in ocrgen.load(out, decode=False))
            totals.append((seconds, sum(record["width"] * record["height"] for record in records)))
    seconds, pixels = (large - small for small, large in zip(*totals, strict=True))
    return 1000 * seconds / (3 * count), pixels / (3 * count) / 1e6


def heading(*names: str) -> None:
    print("\n|", " | ".join(names), "|\n|---" + "|--:" * (len(names) - 1) + "|")


def row(name: str, costs: list[Cost]) -> None:
    crops = name.endswith(("words", "lines"))
    cells = [f"{ms:.2f}" if crops else f"{ms:.0f} ({ms / megapixels:.0f})" for ms, megapixels in costs]
    print("|", " | ".join([f"`{name}`", *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.5, help="for each cell")
    parser.add_argument("--recipes", default=",".join(builtin_recipes()))
    parser.add_argument("--photos", help="a folder of photos with text, without which `photos` is left out")
    arguments = parser.parse_args()
    seconds, own = arguments.seconds, {"photos": {"photos": arguments.photos}}
    cv2.setNumThreads(1)
    print("Milliseconds for a sample, and in brackets for a megapixel.")
    heading("Recipe", *SCRIPTS, "`generate`", "`samples`", "`[i]`")
    for name in filter(None, arguments.recipes.split(",")):
        if name != "photos" or arguments.photos:
            inputs = own.get(name, {})
            costs = [cost(name, seconds, lang=lang, **inputs) for lang in SCRIPTS.values()]
            costs.append(command_cost(name, round(1000 * seconds / costs[0][0]), lang="en", **inputs))
            row(name, costs + [cost(name, seconds, work, lang="en", **inputs) for work in (batched, singly)])
    heading("English", *OPTIONS)
    for name in ("default", "documents"):
        row(name, [cost(name, 0, least=COMPARED, lang="en", **options) for options in OPTIONS.values()])


if __name__ == "__main__":
    main()
