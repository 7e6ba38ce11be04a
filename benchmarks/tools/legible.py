#!/usr/bin/env python3
"""Check the `legible` flags against a recogniser that knows nothing of ocrgen.

    legible.py DATASET [--words 1500]

Cuts words of three letters or more out by their polygons and has RapidOCR read them, so use
languages in Latin or CJK script. It passes when 90% of the words marked legible are read with at
most a quarter of their letters wrong, and no more than 35% of the others are read exactly.
It is meant for `--degrade heavy`, and those others must be 5% to 35% of all the words.
Of the real words that people labelled in real/words, it reads 92% to 100% that well, by set.
Needs numpy, opencv, rapidfuzz, rapidocr and onnxruntime.
"""

import argparse
import itertools
import sys
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from rapidocr import RapidOCR
from samples import letters, samples, words

READ, KEPT_AND_READ, DROPPED_BUT_READ = 0.25, 0.90, 0.35


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--words", type=int, default=1500)
    args = parser.parse_args()
    engine = RapidOCR(params={"Global.log_level": "error"})
    found = (pair for sample in samples(args.dataset) for pair in words(sample, 10))
    errors = {True: [], False: []}
    for crop, word in itertools.islice((p for p in found if len(letters(p[1]["text"])) >= 3), args.words):
        reading = "".join(engine(crop, use_det=False, use_cls=False).txts or ())
        errors[word["legible"]].append(
            Levenshtein.normalized_distance(letters(word["text"]), letters(reading))
        )
    kept = sum(error <= READ for error in errors[True]) / max(1, len(errors[True]))
    dropped = sum(error == 0 for error in errors[False]) / max(1, len(errors[False]))
    print(f"legible: {kept:.0%} of {len(errors[True])} read", end="; ")
    print(f"not legible: {dropped:.0%} of {len(errors[False])} read exactly")
    share = len(errors[False]) / max(1, len(errors[True]) + len(errors[False]))
    sys.exit(kept < KEPT_AND_READ or dropped > DROPPED_BUT_READ or not 0.05 <= share <= 0.35)


if __name__ == "__main__":
    main()
