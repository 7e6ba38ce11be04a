"""Measure pages: a folder of Markdown is set and read back, and built-in pages are compared.

    python benchmarks/documents.py MARKDOWN --pages 1000

MARKDOWN is a folder of `.md` files. Each is set with no degradation. Its pages' `structure` is parsed, and
must give the file's blocks in order: the same sorts, nesting, text, styles, formulas and cells.
An arrangement is the role and the place of each of a page's blocks, on a grid of eight by eight.
"""

import argparse
import itertools
import sys
from collections import Counter
from pathlib import Path

import numpy as np

import ocrgen

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from markdown_kit import blocks_of, blocks_of_pages, formulas_in, pages_of

GRID = 8


def set_files(folder):
    files, totals = sorted(folder.glob("*.md")), Counter()
    for path in files:
        source, samples = blocks_of(path.read_text("utf-8-sig")), pages_of(path)
        back = blocks_of_pages(samples, source)
        wanted, drawn = formulas_in(source), formulas_in(back)
        totals.update(pages=len(samples), wanted=len(wanted), drawn=len(drawn), exact=back == source)
        if back != source:
            first = next(pair for pair in itertools.zip_longest(source, back) if pair[0] != pair[1])
            print(f"{path.name} first differs at", *(str(block)[:200] for block in first), sep="\n  ")
    print(f"{len(files)} files on {totals['pages']} pages; {totals['drawn']} of {totals['wanted']} formulas")
    print(f"{totals['exact']} give back all their blocks in order")


def arrangement(record):
    size = np.array([record["width"], record["height"]])
    return tuple(
        (region["role"], *(np.mean(region["polygon"], 0) / size * GRID).astype(int))
        for region in record["layout"]
    )


def built_in(count):
    arrangements, orders, holding, words = set(), set(), Counter(), []
    dataset = ocrgen.Dataset("documents", lang="en", degrade="none", pages={"captures": {"digital": 1}})
    for sample in dataset.samples(range(count)):
        record = sample.to_dict()
        roles = tuple(region["role"] for region in record["layout"])
        arrangements.add(arrangement(record))
        orders.add(roles)
        has = {
            "maths": bool(formulas_in(blocks_of(record["structure"]))),
            "code": "code" in roles,
            "a chart": "chart" in roles,
        }
        holding.update(has | {"any of them": any(has.values())})
        words.append(len(record["text"].split()))
    print(f"{count} pages: {len(arrangements)} arrangements, {len(orders)} orders of roles")
    print("; ".join(f"{times / count:.1%} hold {name}" for name, times in holding.items()))
    print(f"words: {min(words)} to {max(words)}, median {np.median(words):.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("markdown", type=Path)
    parser.add_argument("--pages", type=int, default=1000, help="built-in pages; 0 for none")
    args = parser.parse_args()
    set_files(args.markdown)
    if args.pages:
        built_in(args.pages)
