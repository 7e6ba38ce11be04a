"""How summed counts become measures. Counts may be arrays, with a value for each resample."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

Sums = Mapping[str, Any]
Formula = Callable[[Sums], Any]
Counts = tuple[float, ...]
_LONG = 30  # items


class Family(NamedTuple):
    """The names of a row's counts, and the measures that they give. A measure of nothing is NaN."""

    columns: Sequence[str]
    formulas: Mapping[str, Formula]

    def measures(self, sums: np.ndarray) -> dict[str, Any]:
        named = dict(zip(self.columns, np.asarray(sums, float).T, strict=True))
        with np.errstate(all="ignore"):
            return {name: formula(named) for name, formula in self.formulas.items()}


def share(part: str, whole: str = "answers") -> Formula:
    return lambda sums: sums[part] / sums[whole]


def retrieval(name: str) -> Family:
    """Precision, recall and F1, from the counts that `overlap` gives."""
    right, given, wanted = columns = f"{name}_right", f"{name}_given", f"{name}_wanted"
    return Family(
        columns,
        {
            # Giving nothing where something is wanted has a precision of 0.
            f"{name}_precision": lambda s: s[right] / np.maximum(s[given], s[wanted] > 0),
            f"{name}_recall": share(right, wanted),
            f"{name}_f1": lambda s: 2 * s[right] / (s[given] + s[wanted]),
        },
    )


def joined(*families: Family) -> Family:
    formulas = {name: formula for family in families for name, formula in family.formulas.items()}
    return Family([column for family in families for column in family.columns], formulas)


def means(*names: str) -> Family:
    """Measures that are averaged over the answers. A row starts with 1."""
    return Family(("answers", *names), {name: share(name) for name in names})


def in_common(first: Iterable[Hashable], second: Iterable[Hashable]) -> int:
    """The size of the intersection of two multisets."""
    left, found = Counter(first), 0
    for item in second:
        if left.get(item):
            left[item] -= 1
            found += 1
    return found


def overlap(given: Sequence[Hashable], wanted: Sequence[Hashable]) -> tuple[int, int, int]:
    """How many are right, given and wanted."""
    if len(given) < _LONG:
        return in_common(given, wanted), len(given), len(wanted)
    # Most of a page lines up, and the library finds that part far faster than counting does.
    edits = Indel.editops(given, wanted).as_list()
    spare = [given[edit[1]] for edit in edits if edit[0] == "delete"]
    lacking = [wanted[edit[2]] for edit in edits if edit[0] == "insert"]
    return len(given) - len(spare) + in_common(spare, lacking), len(given), len(wanted)
