"""Putting errors into one page, each kind at its own rate."""

import itertools
import math
import operator
import statistics
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypedDict

from ocrgen.core.seeds import Rng, Weighted
from ocrgen.studies.errors import pages
from ocrgen.studies.errors.lookalikes import lookalikes
from ocrgen.studies.errors.profile import Profile

_SPECKS = ".,'-:|"
_NOT_LETTERS = frozenset({"", " ", "\n"})
_TRIES = 30  # random places for each error, before every place is tried in turn
_LEAST_PRONE = 0.08  # what a profile never saw go wrong still does, now and then

Change = tuple[int, str] | None  # how many clusters go, and what comes in their place
# A page's clusters, in which those that an error has taken are empty; a place; whether to heed proneness.
Maker = Callable[[list[str], int, bool, Rng], Change]


class Error(TypedDict):
    """`at` counts code points of the clean text. For `column`, both texts are line numbers in order."""

    kind: str
    at: int
    clean: str
    noisy: str


def replay(clean: str, errors: Iterable[Error]) -> str:
    """The text with these errors, which come in the order of their places."""
    parts, done, order = list[str](), 0, ""
    for error in errors:
        if error["kind"] == "column":
            order = error["noisy"]
        else:
            parts += clean[done : error["at"]], error["noisy"]
            done = error["at"] + len(error["clean"])
    noisy = "".join(parts) + clean[done:]
    return pages.reordered(noisy, list(map(int, order.split()))) if order else noisy


class Injector:
    def __init__(self, profile: Profile, boost: float = 1) -> None:
        """`boost` multiplies every rate, to make up for the pages that are left clean."""
        self._rates = {kind: min(1, rate * boost) for kind, rate in profile.rates if rate}
        self._confusions = {source: Weighted(others) for source, others in profile.confusions.items()}
        self._confusable = _proneness({source: sum(to.values()) for source, to in profile.confusions.items()})
        self._losable = _proneness(profile.deletions)
        self._insertions = Weighted(profile.insertions)
        self._makers: dict[str, Maker] = {
            "transposition": _transpose,
            "under_segmentation": _join,
            "substitution": self._substitute,
            "deletion": self._delete,
            "over_segmentation": _split,
            "insertion": self._insert,
        }

    def errors(self, clusters: list[str], text: str, rng: Rng) -> list[Error]:
        """No cluster has two errors, so rates that add up to more than 1 crowd each other out."""
        free = [*clusters, "\n"]
        size = len(clusters)
        starts = range(size + 1) if size == len(text) else [0, *itertools.accumulate(map(len, clusters))]
        found: list[Error] = []
        interleaved: list[Error] = []
        for kind, sites in pages.sites(text, size).items():
            if not (wanted := _binomial(sites, self._rates.get(kind, 0), rng)):
                continue
            if kind == "column":
                lines = text.count("\n") + 1
                was, now = (" ".join(map(str, o)) for o in (range(lines), rng.pick(pages.misreadings(lines))))
                interleaved.append({"kind": kind, "at": 0, "clean": was, "noisy": now})
                continue
            make = self._makers[kind]
            for place, choosy in _places(size, wanted * _TRIES, rng):
                if change := make(free, place, choosy, rng):
                    taken, noisy = change
                    start, clean = starts[place], "".join(free[place : place + taken])
                    if kind in ("insertion", "over_segmentation"):
                        start, clean = starts[place + 1], ""
                    found.append({"kind": kind, "at": start, "clean": clean, "noisy": noisy})
                    free[place] = free[place + taken - 1] = ""
                    if not (wanted := wanted - 1):
                        break
        return interleaved + sorted(found, key=operator.itemgetter("at", "clean"))

    def _substitute(self, free: list[str], place: int, choosy: bool, rng: Rng) -> Change:
        cluster = free[place]
        if cluster in _NOT_LETTERS:
            return None
        luck = rng.random() if choosy else 0
        both = cluster + free[place + 1]
        if both in self._confusions and free[place + 1] and luck < self._confusable[both]:
            source, taken = both, 2
        elif luck < self._confusable.get(cluster, _LEAST_PRONE) or not self._confusable:
            source, taken = cluster, 1
        else:
            return None
        known = self._confusions.get(source)
        other = known.draw(rng) if known else rng.pick(lookalikes(source))
        return (taken, other) if other != source else None

    def _delete(self, free: list[str], place: int, choosy: bool, rng: Rng) -> Change:
        if free[place] in _NOT_LETTERS:
            return None
        spared = choosy and self._losable and rng.random() >= self._losable.get(free[place], _LEAST_PRONE)
        return None if spared else (1, "")

    def _insert(self, free: list[str], place: int, choosy: bool, rng: Rng) -> Change:
        if free[place] in _NOT_LETTERS:
            return None
        if self._insertions.options:
            return 1, self._insertions.draw(rng)
        return 1, free[place] if rng.happens(0.5) else rng.pick(_SPECKS)


def _transpose(free: list[str], place: int, choosy: bool, rng: Rng) -> Change:
    first, second = free[place], free[place + 1]
    return None if first in _NOT_LETTERS or second in _NOT_LETTERS or first == second else (2, second + first)


def _split(free: list[str], place: int, choosy: bool, rng: Rng) -> Change:
    return None if free[place] in _NOT_LETTERS or free[place + 1].isspace() else (1, " ")


def _join(free: list[str], place: int, choosy: bool, rng: Rng) -> Change:
    return (1, "") if free[place] == " " else None


def _places(size: int, tries: int, rng: Rng) -> Iterator[tuple[int, bool]]:
    random = rng.random
    for _ in range(tries):
        yield int(random() * size), True
    for place in rng.sample(range(size), size):
        yield place, False


def _binomial(trials: int, rate: float, rng: Rng) -> int:
    """By the gaps between successes, which takes one draw for each."""
    if rate in (0, 1):
        return int(trials * rate)
    scale, successes, used = math.log1p(-rate), 0, 0.0
    while (used := used + min(math.log(1 - rng.random()) / scale, trials) // 1 + 1) <= trials:
        successes += 1
    return successes


def _proneness(weights: Mapping[str, float]) -> dict[str, float]:
    """Weights as chances. They are capped, because a few freak values would slow the search for a place."""
    cap = min(max(weights.values()), 2 * statistics.fmean(weights.values())) if weights else 1
    return {source: min(1, max(_LEAST_PRONE, weight / cap)) for source, weight in weights.items()}
