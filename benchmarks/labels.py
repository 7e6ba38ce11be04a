"""Measure what does not depend on the clock: rejections, ink inside polygons, and variety.

python benchmarks/labels.py scenes [--each 4]     every scene recipe in all 28 languages
python benchmarks/labels.py variety [--count 2000]    transcripts and words of English `default`
"""

import argparse
import re

import cv2
import numpy as np

import ocrgen
from ocrgen.core.languages import BUILT_IN
from ocrgen.recipe import builtin_recipes


def ink_inside(sample: ocrgen.Sample) -> tuple[int, int]:
    assert sample.mask is not None
    inside = np.zeros_like(sample.mask)
    for word in (word for line in sample.to_dict()["lines"] for word in line["words"]):
        cv2.fillPoly(
            inside, [np.rint((np.array(word["polygon"]) - 0.5) * 16).astype(np.int32)], (1,), shift=4
        )
    return int(sample.mask[inside > 0].sum()), int(sample.mask.sum())


def scenes(each: int) -> None:
    print("| Recipe | Attempts rejected | Ink inside polygons | In the worst sample |\n|---|--:|--:|--:|")
    for name in sorted(builtin_recipes().keys() - {"words", "lines", "photos"}):
        rejected, inks = 0, []
        for seed, lang in enumerate(BUILT_IN):
            dataset = ocrgen.Dataset(name, seed, lang=lang, masks=True)
            for sample in map(dataset.__getitem__, range(each)):
                rejected += len(sample.rejections)
                inks.append(ink_inside(sample))
        share = sum(inside for inside, _ in inks) / sum(whole for _, whole in inks)
        worst = min(inside / whole for inside, whole in inks if whole)
        print(
            f"| `{name}` | {rejected / (rejected + len(inks)):.1%} | {share:.2%} | {worst:.1%} |", flush=True
        )


def variety(count: int) -> None:
    dataset = ocrgen.Dataset("default", lang="en")
    texts = [dataset[index].text for index in range(count)]
    tokens = {token for text in texts for token in text.casefold().split()}
    words = {found[1] for token in tokens if (found := re.fullmatch(r"\W*([^\W\d_]+)\W*", token))}
    print(f"{len(set(texts)) / count:.1%} of {count} transcripts are unique; {len(words)} distinct words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("scenes", "variety"))
    parser.add_argument("--each", type=int, default=4, help="samples in each language")
    parser.add_argument("--count", type=int, default=2000)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    if arguments.what == "scenes":
        scenes(arguments.each)
    else:
        variety(arguments.count)


if __name__ == "__main__":
    main()
