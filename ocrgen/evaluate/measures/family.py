"""Matching an answer's items to a reference's, and how summed counts become measures."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from rapidfuzz.distance import Indel

Sums = Mapping[str, Any]  # numbers, or arrays with a value for each resample
Formula = Callable[[Sums], Any]
Counts = tuple[float, ...]
Item = TypeVar("Item", bound=Hashable)


class MeasureFamily(NamedTuple):
    """The names of a row's counts, and the measures that they give. A measure of nothing is NaN."""

    columns: Sequence[str]
    formulas: Mapping[str, Formula]

    def measures(self, sums: np.ndarray) -> dict[str, Any]:
        named = dict(zip(self.columns, np.asarray(sums, float).T, strict=True))
        with np.errstate(all="ignore"):
            return {name: formula(named) for name, formula in self.formulas.items()}


def share(part: str, whole: str = "answers") -> Formula:
    return lambda sums: sums[part] / sums[whole]


def retrieval(name: str) -> MeasureFamily:
    """Precision, recall and F1, from the counts that `overlap` gives."""
    right, given, wanted = columns = f"{name}_right", f"{name}_given", f"{name}_wanted"
    return MeasureFamily(
        columns,
        {
            # Giving nothing where something is wanted has a precision of 0.
            f"{name}_precision": lambda s: s[right] / np.maximum(s[given], s[wanted] > 0),
            f"{name}_recall": share(right, wanted),
            f"{name}_f1": lambda s: 2 * s[right] / (s[given] + s[wanted]),
        },
    )


def joined(*families: MeasureFamily) -> MeasureFamily:
    formulas = {name: formula for family in families for name, formula in family.formulas.items()}
    return MeasureFamily([column for family in families for column in family.columns], formulas)


def means(*names: str) -> MeasureFamily:
    """Measures that are averaged over the answers. A row starts with 1."""
    return MeasureFamily(("answers", *names), {name: share(name) for name in names})


def in_common(first: Iterable[Hashable], second: Iterable[Hashable]) -> int:
    """The size of the intersection of two multisets."""
    left, found = Counter(first), 0
    for item in second:
        if left.get(item):
            left[item] -= 1
            found += 1
    return found


def aligned(given: Sequence[Item], wanted: Sequence[Item]) -> tuple[list[Item], list[Item], list[Item]]:
    """The items that line up, the other given ones, and the other wanted ones."""
    alike: list[Item] = []
    spare: list[Item] = []
    lacking: list[Item] = []
    for edit, start, end, other_start, other_end in Indel.opcodes(given, wanted).as_list():
        if edit == "insert":
            lacking += wanted[other_start:other_end]
        else:
            (alike if edit == "equal" else spare).extend(given[start:end])
    return alike, spare, lacking


def best_pairs(likeness: np.ndarray, allowed: np.ndarray) -> dict[int, int]:
    """A column for each row that gets one, the most alike first, and none twice."""
    pairs: dict[int, int] = {}
    taken = set()
    for row, column in np.argwhere(allowed)[np.argsort(-likeness[allowed], kind="stable")].tolist():
        if row not in pairs and column not in taken:
            pairs[row] = column
            taken.add(column)
    return pairs
