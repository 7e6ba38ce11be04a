"""Tesseract and RapidOCR on generated samples, by language and by degradation, as Markdown tables.

python benchmarks/engines.py --out /tmp/engines --count 30
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

ENGINES = ("tesseract", "rapidocr")
MEASURES = ("completeness", "hallucination", "cer")
LANGUAGES = "en,de,fr,es,vi,ru,el,he,ar,hi,bn,ta,th,zh,ja,ko"
DEGRADATIONS = "none,defocus,motion_blur,low_resolution,rotation,perspective,noise,jpeg"


def ocrgen(*arguments: object) -> str:
    command = [sys.executable, "-m", "ocrgen", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def measure(folder: Path, recipe: str, count: int, *options: str) -> list[dict]:
    """Each engine's results on one dataset. Running again resumes."""
    ocrgen("generate", recipe, "--out", folder, "--count", count, "--workers", 1, *options)
    evaluate = "evaluate", folder, "--concurrency", 1, "--json"
    return [
        json.loads(ocrgen(*evaluate, "--engine", engine, "--out", f"{folder}.{engine}.jsonl"))
        for engine in ENGINES
    ]


def print_table(facet: str, rows: dict[str, list[dict]]) -> None:
    def cell(result: dict, name: str) -> str:
        low, high = result["intervals"][name]
        return f"{100 * result[name]:.0f} ({100 * low:.0f}–{100 * high:.0f})"

    headings = [facet, "n", *(f"{engine} {name}" for engine in ENGINES for name in MEASURES)]
    print(f"| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for label, results in rows.items():
        cells = (cell(result, name) for result in results for name in MEASURES)
        print(f"| {label} | {results[0]['samples']} | {' | '.join(cells)} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="a folder for datasets and predictions")
    parser.add_argument("--count", type=int, default=200, help="samples for each row, on average")
    parser.add_argument("--recipe", default="lines")
    parser.add_argument("--lang", default=LANGUAGES)
    parser.add_argument("--degradations", default=DEGRADATIONS)
    args = parser.parse_args()

    tags = args.lang.split(",")
    options = "--lang", args.lang, "--degrade", "light"
    results = measure(args.out / "languages", args.recipe, args.count * len(tags), *options)
    groups = [result["by"]["language"] for result in results]
    print_table("language", {tag: [group[tag] for group in groups] for tag in tags if tag in groups[0]})

    rows = {}
    for name in args.degradations.split(","):  # the same English text, with one degradation at a time
        effect = f"degrade.effects.{name}"
        alone = f"degrade.only=[{name}]", f"{effect}.chance=1", f"{effect}.strength=[0.5, 0.8]"
        harm = ["--degrade", "heavy", *(part for setting in alone for part in ("--set", setting))]
        harm = ["--degrade", "none"] if name == "none" else harm
        rows[name] = measure(args.out / name, args.recipe, args.count, "--lang", "en", *harm)
    print_table("degradation", rows)


if __name__ == "__main__":
    main()
