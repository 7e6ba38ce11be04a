"""TEDS, the tree-edit-distance similarity of two HTML tables, and TEDS-S, which ignores the cells' text."""

import itertools
import math
from dataclasses import dataclass
from typing import Any

import apted
from lxml import etree
from rapidfuzz.distance import Levenshtein

from ocrgen.core.unicode.cleaning import clean
from ocrgen.evaluate.measures.family import Counts, means

TABLES = means("teds", "teds_s")
_RUNAWAY = 20  # a table with this many times the reference's nodes is not aligned, and scores 0


@dataclass(eq=False)
class _Node:
    shape: tuple[str, ...]  # its tag, and a cell's spans
    text: str
    children: list["_Node"]

    def size(self) -> int:
        return 1 + sum(child.size() for child in self.children)


class _Costs(apted.Config):
    valuecls = float

    def __init__(self, with_text: bool) -> None:
        self.with_text = with_text

    def rename(self, first: _Node, second: _Node) -> float:
        if first.shape != second.shape:
            return 1
        return Levenshtein.normalized_distance(first.text, second.text) if self.with_text else 0


def table_counts(given: str, wanted: str) -> Counts:
    """Several tables are paired in order and averaged."""
    pairs = list(itertools.zip_longest(_tables(given), _tables(wanted))) or [(None, None)]
    return 1, *(
        sum(_similarity(*pair, with_text) for pair in pairs) / len(pairs) for with_text in (True, False)
    )


def _similarity(given: _Node | None, wanted: _Node | None, with_text: bool) -> float:
    if given is None or wanted is None or given.size() > _RUNAWAY * wanted.size():
        return 0
    costs = _Costs(with_text)
    distance = _in_place(given, wanted, costs)
    if distance > 2:  # any other alignment of equal shapes deletes one node and inserts another
        distance = apted.APTED(given, wanted, costs).compute_edit_distance()
    return max(0, 1 - distance / max(1, given.size() - 1, wanted.size() - 1))  # the root is not counted


def _in_place(given: _Node, wanted: _Node, costs: _Costs) -> float:
    """The cost of renaming each node where it stands, if the trees branch alike."""
    if len(given.children) != len(wanted.children):
        return math.inf
    below = zip(given.children, wanted.children, strict=True)
    return costs.rename(given, wanted) + sum(_in_place(*pair, costs) for pair in below)


def _tables(html: str) -> list[_Node]:
    root = etree.fromstring(f"<body>{html}".encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    for line_break in root.iter("br"):
        line_break.text = " "
    return [_tree(table) for table in root.xpath("//table[not(ancestor::table)]")]


def _tree(element: Any) -> _Node:
    if element.tag in ("td", "th"):
        spans = (element.get(name, "1").strip() for name in ("colspan", "rowspan"))
        return _Node(("td", *spans), clean(element.xpath("string()")), [])
    return _Node((element.tag,), "", [_tree(child) for child in element if isinstance(child.tag, str)])
