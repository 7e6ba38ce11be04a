#!/usr/bin/env python3
"""Check the `legible` flags, both ways, against a recogniser that knows nothing of ocrgen.

    legible.py DATASET [--words 1500]

Cuts words out by their polygons and has RapidOCR read them, so use languages in Latin or CJK script.
Invention: at least 95% of the words marked legible must be read with at most a quarter of their
letters wrong. (Of the real words that people labelled in real/words, it reads 92% to 100% that well.)
Omission: at most 1% of the scenes may leave out a word that is read exactly. Words under four letters
(two in CJK) are passed over. Needs numpy, opencv, rapidfuzz, rapidocr and onnxruntime.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidocr import RapidOCR
from samples import letters, samples, words

READ, KEPT_AND_READ, OMITTING = 0.25, 0.95, 0.01


def long_enough(text: str) -> bool:
    return sum(2 if c >= "\u2e80" else 1 for c in letters(text)) >= 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dataset", type=Path)
    parser.add_argument(
        "--words", type=int, default=1500, help="how many legible words to read, three a scene"
    )
    args = parser.parse_args()
    engine = RapidOCR(
        params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    )

    def error(crop: np.ndarray, word: dict) -> float:
        reading = "".join(engine(crop, use_det=False, use_cls=False).txts or ())
        return Levenshtein.normalized_distance(letters(word["text"]), letters(reading))

    read, omitting, gapped = [], [], []
    for sample in samples(args.dataset):
        if len(read) < args.words:
            kept = words(sample, 3, lambda word: word["legible"] and long_enough(word["text"]))
            read += [error(*pair) <= READ for pair in kept]
        left_out = list(words(sample, 30, lambda word: not word["legible"] and long_enough(word["text"])))
        gapped.append(bool(left_out))
        omitting.append(any(error(*pair) == 0 for pair in left_out))
    print(
        f"{np.mean(read):.1%} of {len(read)} legible words read; of {len(omitting)} scenes, "
        f"{np.mean(gapped):.1%} leave words out and "
        f"{np.mean(omitting):.1%} leave out one that is read exactly"
    )
    sys.exit(bool(not read or np.mean(read) < KEPT_AND_READ or np.mean(omitting) > OMITTING))


if __name__ == "__main__":
    main()
