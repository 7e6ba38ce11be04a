"""Measure `ocrgen fit`: its cost, how often it repeats an example, and what it teaches about new labels.

    fit.py split CROPS.tar DIR [--first 300]     writes DIR/first.tar to fit, and DIR/rest.tar to test on
    fit.py cost EXAMPLES DIR [--lang hi]         fits into DIR, and times that and its recipe beside `words`
    ocrgen generate DIR/recipe.yaml --count 30000 --out DATA
    tools/teach.py DATA TEST --misses MISSES
    fit.py score LABELS DATA TEST MISSES [--any-script]

LABELS holds the examples' true labels, even if they were fitted without. Times are CPU time.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path

import ocrgen
from ocrgen.shards.labelled import LabelledDataset

sys.path.insert(0, str(Path(__file__).with_name("tools")))

_TURNS, _BATCH = 5, 400  # of the samples that are timed
_WITHOUT_TORCH = "import runpy, sys; sys.modules['torch'] = None; runpy.run_module('ocrgen', {}, '__main__')"


def split(args):
    args.out.mkdir(parents=True, exist_ok=True)
    with (
        tarfile.open(args.crops) as whole,
        tarfile.open(args.out / "first.tar", "w") as first,
        tarfile.open(args.out / "rest.tar", "w") as rest,
    ):
        for number, (_, members) in enumerate(itertools.groupby(whole, lambda one: one.name.split(".")[0])):
            for member in members:
                (first if number < args.first else rest).addfile(member, whole.extractfile(member))


def cost(args):
    command = "fit", args.examples, "--out", args.out, "--lang", args.lang
    subprocess.run([sys.executable, "-c", _WITHOUT_TORCH, *command], check=True)
    print(f"fitting: {os.times().children_user + os.times().children_system:.0f} s")
    datasets = ocrgen.Dataset(args.out / "recipe.yaml"), ocrgen.Dataset("words", lang=args.lang)
    seconds = [0.0, 0.0]
    for turn, which in itertools.product(range(_TURNS + 1), range(2)):
        start = time.process_time()
        for sample in datasets[which].samples(range(turn * _BATCH, (turn + 1) * _BATCH)):
            sample.to_dict()
        seconds[which] += (time.process_time() - start) * bool(turn)  # the first turn opens the fonts
    ours, words = (1000 * one / (_TURNS * _BATCH) for one in seconds)
    print(f"drawing: {ours:.2f} ms a sample, and {words:.2f} ms for `words`: {ours / words:.2f} times")


def _labels(path):
    dataset = LabelledDataset(path)
    return [dataset.text(number) for number in range(len(dataset))]


def score(args):
    import teach  # only this step needs torch

    fold = teach.fold_any if args.any_script else teach.fold_latin
    known = set(_labels(args.labels))
    folded = set(map(fold, known))
    long = [text for one in teach.samples(args.data) if len(text := one["txt"].decode()) >= 5]
    same, alike = sum(text in known for text in long), sum(fold(text) in folded for text in long)
    print(
        f"of {len(long):,} strings of five characters or more, {same / len(long):.1%} equal an example's, "
        f"and {alike / len(long):.1%} if case and symbols are ignored"
    )
    tested = [text for text in map(fold, _labels(args.test)) if 0 < len(text) <= teach.FRAMES]
    missed = [row.split("\t")[1] for row in args.misses.read_text("utf-8").splitlines() if row]
    for name, left_out in ("all", set()), ("unseen", folded):
        count, wrong = (sum(text not in left_out for text in texts) for texts in (tested, missed))
        print(f"{name} labels: {1 - wrong / count:.1%} of {count:,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands, parsers = parser.add_subparsers(required=True), {}
    for job, paths in (split, "crops out"), (cost, "examples out"), (score, "labels data test misses"):
        parsers[job] = commands.add_parser(job.__name__)
        parsers[job].set_defaults(job=job)
        for name in paths.split():
            parsers[job].add_argument(name, type=Path)
    parsers[split].add_argument("--first", type=int, default=300)
    parsers[cost].add_argument("--lang", default="en")
    parsers[score].add_argument("--any-script", action="store_true")
    args = parser.parse_args()
    args.job(args)


if __name__ == "__main__":
    main()
