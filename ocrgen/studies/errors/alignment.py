"""Which errors lie between a true text and its reading.

Letters are aligned without the spaces, which are judged afterwards, so that neither passes for the other.
"""

import bisect
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ocrgen.studies.errors import pages


class AlignedSpan(NamedTuple):
    """Clusters `start:end` of the truth were read as `read_start:read_end`."""

    start: int
    end: int
    read_start: int
    read_end: int


class Alignment(NamedTuple):
    letters: list[str]  # of the truth
    changes: list[tuple[tuple[str, ...], tuple[str, ...]]]  # each run of true clusters, and what was read
    splits: int
    joins: int
    interleaved: bool


def in_read_order(truth: str, read: str) -> str:
    """The truth, with its lines interleaved if that explains the reading clearly better."""
    orders = pages.misreadings(truth.count("\n") + 1)
    if not orders:
        return truth
    texts = [truth, *(pages.reordered(truth, order) for order in orders)]
    distances = [Levenshtein.distance(" ".join(text.split()), " ".join(read.split())) for text in texts]
    best = distances.index(min(distances))
    return texts[best] if distances[best] < 0.9 * distances[0] else truth


def align(truth: str, read: str) -> Alignment:
    ordered = in_read_order(truth, read)
    (letters, gaps), (read_letters, read_gaps) = _without_spaces(ordered), _without_spaces(read)
    runs = list(_runs(letters, read_letters))
    changes = [(tuple(letters[a:b]), tuple(read_letters[c:d])) for a, b, c, d in runs]
    ends, explained, joins = [run.end for run in runs], set[int](), 0
    for gap, separator in gaps.items():
        low, high = _in_reading(gap, runs, bisect.bisect_left(ends, gap))
        found = [place for place in range(low, high + 1) if place in read_gaps]
        explained.update(found)
        joins += separator == " " and not found and low > 0 and high < len(read_letters)
    splits = sum(separator == " " for gap, separator in read_gaps.items() if gap not in explained)
    return Alignment(letters, changes, splits, joins, ordered != truth)


def _without_spaces(text: str) -> tuple[list[str], dict[int, str]]:
    """The other clusters, and the space or line break that stands before some of them."""
    letters, gaps = list[str](), dict[int, str]()
    for cluster in pages.clusters_of(text):
        if cluster in (" ", "\n"):
            gaps[len(letters)] = cluster
        else:
            letters.append(cluster)
    return letters, gaps


def _runs(letters: list[str], read: list[str]) -> Iterator[AlignedSpan]:
    """Edits that touch make one run, as do the two halves of a swap."""
    last: AlignedSpan | None = None
    for edit, *span in Levenshtein.opcodes(letters, read).as_list():
        if edit == "equal":
            continue
        run = AlignedSpan(*span)
        if last:
            if run.start == last.end or _swapped(last, run, letters, read):
                last = AlignedSpan(last.start, run.end, last.read_start, run.read_end)
                continue
            yield last
        last = run
    if last:
        yield last


def _swapped(first: AlignedSpan, second: AlignedSpan, letters: list[str], read: list[str]) -> bool:
    """Whether a cluster has crossed the only one that lies between two runs."""
    before, read_before = letters[first.start : first.end], read[first.read_start : first.read_end]
    after, read_after = letters[second.start : second.end], read[second.read_start : second.read_end]
    crossed = before[-1:] == read_after[:1] != [] or after[:1] == read_before[-1:] != []
    return crossed and second.start == first.end + 1


def _in_reading(gap: int, runs: list[AlignedSpan], following: int) -> tuple[int, int]:
    """The first and last places of the reading that may answer to a place between two true clusters."""
    if following < len(runs) and runs[following].start <= gap:
        return runs[following].read_start, runs[following].read_end
    place = gap + (runs[following - 1].read_end - runs[following - 1].end if following else 0)
    return place, place
