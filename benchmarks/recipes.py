"""Time every recipe in five scripts, and each preset and option, in CPU time on one core.

    python benchmarks/recipes.py [--seconds 1.5] [--recipes documents,words]

A sample's cost is drawing it, building its record and encoding its image, as a worker does.
"""

import argparse
import itertools
import time
from typing import Any

import cv2
import orjson

import ocrgen
from ocrgen.pipeline.prepare import prepare
from ocrgen.recipe import builtin_recipes
from ocrgen.shards.packing import encoded

SCRIPTS = {"Latin": "en", "Arabic": "ar", "Devanagari": "hi", "Thai": "th", "CJK": "ja"}
OPTIONS: dict[str, dict[str, Any]] = {
    **{preset: {"degrade": preset} for preset in ("none", "light", "medium", "heavy")},
    "twin": {"twin": True, "to": "de"},
    "masks": {"masks": True},
    "tasks": {"tasks": "all"},
}
CROPS = ("words", "lines")


def cost(recipe: str, seconds: float, **overrides: Any) -> tuple[float, float]:
    """Milliseconds and megapixels for each sample, after a third as long of warming up."""
    dataset = ocrgen.Dataset(recipe, **overrides)
    prepare(dataset, 10**6, print)
    samples = iter(dataset)
    for budget in (seconds / 3, seconds):
        start, pixels = time.process_time(), 0
        for count in itertools.count(1):  # noqa: B007
            sample = next(samples)
            for one in filter(None, (sample, sample.twin)):
                orjson.dumps(one.to_dict())
                encoded(one.image, "jpg", 90)
            pixels += sample.image.size // 3
            if (spent := time.process_time() - start) > budget:
                break
    return 1000 * spent / count, pixels / count / 1e6


def row(name: str, costs: list[tuple[float, float]]) -> None:
    cells = [
        f"{ms:.2f}" if name in CROPS else f"{ms:.0f} ({ms / megapixels:.0f})" for ms, megapixels in costs
    ]
    print("|", " | ".join([f"`{name}`", *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.5, help="for each cell")
    parser.add_argument("--recipes", default=",".join(name for name in builtin_recipes() if name != "photos"))
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    print("Milliseconds for a sample, and in brackets for a megapixel.\n")
    print("| Recipe |", " | ".join(SCRIPTS), "|\n|---" + "|--:" * len(SCRIPTS) + "|")
    for name in arguments.recipes.split(","):
        row(name, [cost(name, arguments.seconds, lang=lang) for lang in SCRIPTS.values()])
    print("\n| English |", " | ".join(OPTIONS), "|\n|---" + "|--:" * len(OPTIONS) + "|")
    for name in ("default", "documents"):
        row(name, [cost(name, arguments.seconds, lang="en", **options) for options in OPTIONS.values()])


if __name__ == "__main__":
    main()
