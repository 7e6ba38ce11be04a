"""Taking the marks for gaps out of an answer, since they read nothing and invent nothing."""

import re
from collections import Counter
from collections.abc import Collection

from rapidfuzz.distance import Indel

from ocrgen.evaluate.measures.units import compared, token_difference

_FALSE_GAP = " \N{WHITE SQUARE}"  # one wrong token, however the marker is spelt


def without_markers(given: str, wanted: str, markers: Collection[str], lost: int, tag: str) -> str:
    """The answer less its markers, for comparing with a reference that has none.

    A marker may stand for each of the `lost` words, and for each token that the answer leaves unread.
    Any more claim gaps that are not there, and each counts as one wrong token.
    """
    removed = 0
    for marker in markers:
        if marker in wanted:  # the picture prints it too
            given, count = _without_spare(given, wanted, marker)
        else:
            given, count = re.subn(re.escape(marker), " ", given, flags=re.IGNORECASE)
        removed += count
    if removed <= lost:
        return given
    _, spare, lacking = token_difference(compared(given, wanted), tag)
    return given + _FALSE_GAP * (removed - lost - (Counter(lacking) - Counter(spare)).total())


def _without_spare(given: str, wanted: str, marker: str) -> tuple[str, int]:
    runs, true = given.split(), wanted.split()
    edits = Indel.editops(runs, true).as_list()
    spare = [place for edit, place, *_ in edits if edit == "delete" and runs[place] == marker]
    dropped = set(spare[: max(0, runs.count(marker) - true.count(marker))])
    return " ".join([run for place, run in enumerate(runs) if place not in dropped]), len(dropped)
