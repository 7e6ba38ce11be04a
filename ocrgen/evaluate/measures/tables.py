"""TEDS, the tree-edit-distance similarity of two HTML tables, and TEDS-S, which ignores the cells' text."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from lxml import etree
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from ocrgen.core.unicode.cleaning import clean
from ocrgen.evaluate.measures.family import Counts, means
from ocrgen.evaluate.measures.trees import tree_distances

TABLES = means("teds", "teds_s")
_RUNAWAY = 20  # a table with this many times the reference's nodes is not aligned, and scores 0


class _Node(NamedTuple):
    shape: tuple[str, ...]  # its tag, and a cell's spans
    text: str
    descendants: int


_Tree = list[_Node]  # in postorder


def table_counts(given: str, wanted: str) -> Counts:
    """Several tables are paired in order and averaged."""
    pairs = list(itertools.zip_longest(_tables(given), _tables(wanted))) or [(None, None)]
    return 1, *np.mean([_similarities(*pair) for pair in pairs], axis=0).tolist()


def _similarities(given: _Tree | None, wanted: _Tree | None) -> np.ndarray:
    """With the cells' text, and without."""
    if given is None or wanted is None or len(given) > _RUNAWAY * len(wanted):
        return np.zeros(2)
    if given == wanted:
        return np.ones(2)
    (shapes, texts, sizes), (true_shapes, true_texts, true_sizes) = (
        zip(*tree, strict=True) for tree in (given, wanted)
    )
    numbers = {shape: number for number, shape in enumerate(true_shapes)}
    unlike = np.not_equal.outer(
        [numbers.get(one, -1) for one in shapes], [numbers[one] for one in true_shapes]
    )
    misread = cdist(texts, true_texts, scorer=Levenshtein.normalized_distance, dtype=np.float64)
    distances = tree_distances(sizes, true_sizes, np.stack([np.maximum(unlike, misread), unlike], axis=1))
    return (1 - distances.round(9) / max(1, len(given) - 1, len(wanted) - 1)).clip(
        0
    )  # the root is not counted


def _tables(html: str) -> list[_Tree]:
    root = etree.fromstring(f"<body>{html}".encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    for line_break in root.iter("br"):
        line_break.text = " "
    return [_tree(table) for table in root.xpath("//table[not(ancestor::table)]")]


def _tree(element: Any) -> _Tree:
    if element.tag in ("td", "th"):
        spans = (element.get(name, "1").strip() for name in ("colspan", "rowspan"))
        return [
            _Node(("td", *spans), clean(element.xpath("string()") if len(element) else element.text or ""), 0)
        ]
    below = [node for child in element if isinstance(child.tag, str) for node in _tree(child)]
    return [*below, _Node((element.tag,), "", len(below))]
