"""A sheet of the legible words that come nearest to the bar of clarity, to be read by eye.

hardest.py LANG OUT.png [--count 150] [--words 200]
"""

import argparse
import heapq

import cv2
import numpy as np

import ocrgen
from ocrgen.labels.clarity import measure
from ocrgen.pipeline import stages
from ocrgen.shards.export.outlines import straightened

HEIGHT, WIDTH, EACH = 44, 1500, 3  # of a word and of the sheet, and the words taken from one scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lang")
    parser.add_argument("out")
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--words", type=int, default=200)
    args = parser.parse_args()
    found, labelled = [], stages._labelled

    def noting(attempt, draft):
        words = draft.geometry.words
        if len(own := np.flatnonzero(draft.verdict.legible & (words.detail > 1))):
            scores = measure([draft.frame], words, [len(words.sizes)]).score
            for number in heapq.nsmallest(EACH, own, key=scores.__getitem__):
                word = {"polygon": words.polygons[number].tolist(), "direction": "ltr"}
                found.append((scores[number], straightened(draft.frame.pixels, word["polygon"])))
        return labelled(attempt, draft)

    stages._labelled = noting
    list(map(repr, ocrgen.Dataset("default", lang=args.lang, degrade="heavy").samples(range(args.count))))
    rows, x = [], WIDTH
    for _, crop in heapq.nsmallest(args.words, found, key=lambda item: item[0]):
        width = min(WIDTH, max(1, HEIGHT * crop.shape[1] // crop.shape[0]))
        if x + width > WIDTH:
            rows.append(np.zeros((HEIGHT + 4, WIDTH, 3), np.uint8))
            x = 0
        rows[-1][:HEIGHT, x : x + width] = cv2.resize(crop, (width, HEIGHT), interpolation=cv2.INTER_CUBIC)
        x += width + 4
    cv2.imwrite(args.out, np.vstack(rows)[..., ::-1])


if __name__ == "__main__":
    main()
