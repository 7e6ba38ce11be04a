"""A profile from (reading, truth) pairs."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rapidfuzz.distance import Levenshtein

from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.studies.errors import pages
from ocrgen.studies.errors.alignment import align, in_read_order
from ocrgen.studies.errors.injection import Injector, replay
from ocrgen.studies.errors.pages import tidied
from ocrgen.studies.errors.profile import KINDS, Profile, Rates

MAX_PAIR = 50_000  # characters on either side; aligning costs their product
_REHEARSED = 60_000  # characters
_REHEARSALS = 5
_PRIOR = 20  # sightings added to each cluster's, so that one misreading of a rare one is no rule
_MOST_SOURCES, _MOST_TARGETS = 3000, 8
_LONGEST_SEARCHED = 20  # clusters of a run in which swaps are sought
_LONGEST_CONFUSION = 3  # clusters; a longer run of errors says nothing of what looks like what

Clusters = tuple[str, ...]


class Tally:
    def __init__(self) -> None:
        self.sites, self.seen, self._counts = Counter[str](), Counter[str](), Counter[str]()
        self._changes = Counter[tuple[Clusters, Clusters]]()

    def add(self, read: str, truth: str) -> None:
        found = align(truth, read)
        self.sites.update(pages.sites(truth, len(found.letters) + truth.count(" ") + truth.count("\n")))
        self.seen.update(found.letters)
        self.seen.update(map("".join, itertools.pairwise(found.letters)))
        self._counts.update(
            over_segmentation=found.splits, under_segmentation=found.joins, column=found.interleaved
        )
        for was, now in found.changes:
            if max(len(was), len(now)) <= _LONGEST_CONFUSION:
                self._changes[was, now] += 1
            else:
                self._counts.update(kind for kind, _, _ in _edits(was, now))

    def errors(self) -> Counter[tuple[str, str, str]]:
        """How often each (kind, true text, read text) occurred in the short runs."""
        found = Counter[tuple[str, str, str]]()
        by_chance = (self._changes.total() / max(1, self.sites["substitution"])) ** 2
        for (was, now), count in self._changes.items():
            source = "".join(was)
            # `rn` for `m` is one confusion if it is far commoner than two errors that happen to meet.
            if {len(was), len(now)} == {1, 2} and count >= max(3, 2 * by_chance * self.seen[source]):
                found["substitution", source, "".join(now)] += count
                continue
            for edit in _edits(was, now):
                found[edit] += count
        return found

    def counts(self) -> Counter[str]:
        counts = self._counts.copy()
        for (kind, _, _), count in self.errors().items():
            counts[kind] += count
        return counts

    def rates(self) -> dict[str, float]:
        counts = self.counts()
        return {kind: min(1, counts[kind] / max(1, self.sites[kind])) for kind in KINDS}


def _edits(was: Clusters, now: Clusters) -> Iterator[tuple[str, str, str]]:
    """Each (kind, true text, read text) in a run. A swap counts where it explains the run no worse."""
    longest = max(len(was), len(now))
    places = (
        itertools.product(range(len(was) - 1), range(len(now) - 1)) if longest <= _LONGEST_SEARCHED else ()
    )
    for i, j in places:
        if (
            was[i] == now[j + 1] != was[i + 1] == now[j]
            and max(i, j) + max(len(was) - i, len(now) - j) <= longest + 1
        ):
            yield from _edits(was[:i], now[:j])
            yield "transposition", was[i] + was[i + 1], now[j] + now[j + 1]
            yield from _edits(was[i + 2 :], now[j + 2 :])
            return
    for true, read in itertools.zip_longest(was, now, fillvalue=""):
        if true != read:
            yield "substitution" if true and read else "deletion" if true else "insertion", true, read


def estimate(
    pairs: Iterable[tuple[str, str]], max_cer: float = 0.6, source: Mapping[str, Any] | None = None
) -> Profile:
    """`pairs` are (reading, truth). Those worse than `max_cer` are failures to read, and are left out."""
    if not 0 <= max_cer <= 1:
        raise OcrgenError(f"--max-cer is {max_cer:g}; give a share between 0 and 1")
    tally, totals, kept = Tally(), Counter[str](), list[str]()
    for number, (read, truth) in enumerate(pairs, 1):
        if max(len(read), len(truth)) > MAX_PAIR:
            raise OcrgenError(
                f"pair {number:,} is over the limit of {MAX_PAIR:,} characters; split it by page"
            )
        read, truth = tidied(read), tidied(truth)
        edits = Levenshtein.distance(in_read_order(truth, read).replace("\n", " "), read.replace("\n", " "))
        if not truth or edits > max_cer * max(len(truth), len(read)):
            totals["left_out"] += 1
            continue
        tally.add(read, truth)
        if totals["characters"] < _REHEARSED:
            kept.append(truth)
        totals.update(pairs=1, characters=len(truth), edits=edits)
    if not kept:
        cause = "no reading resembles its truth" if totals else "there are no pairs"
        raise OcrgenError(f"nothing to measure: {cause}; check the input and its language")
    about = {name: totals[name] for name in ("pairs", "left_out", "characters")}
    facts = {**(source or {}), **about, "cer": _rounded(totals["edits"] / totals["characters"])}
    profile = Profile(source=facts, rates=Rates(**tally.rates()), **_tables(tally))
    return _corrected(profile, kept)


def _corrected(profile: Profile, truths: list[str]) -> Profile:
    """Errors that meet hide each other: a deletion beside an insertion looks like a substitution.

    So errors are injected at the rates found and counted again, and the rates move by what went missing.
    """
    observed = dict(profile.rates)
    copies = -(-_REHEARSED // sum(map(len, truths)))
    for rehearsal in range(_REHEARSALS):
        injector, tally, injected = Injector(profile), Tally(), Counter[str]()
        rng = stream(rehearsal, "rehearsal")
        for truth in truths * min(copies, 50):
            errors = injector.errors(pages.clusters_of(truth), truth, rng)
            injected.update(error["kind"] for error in errors)
            tally.add(tidied(replay(truth, errors)), truth)
        found = tally.counts()
        missed = {kind: (injected[kind] - found[kind]) / max(1, tally.sites[kind]) for kind in KINDS}
        moved = {kind: rate and min(1, max(0, rate + missed[kind])) for kind, rate in observed.items()}
        profile = profile.with_rates({kind: _rounded(rate) for kind, rate in moved.items()})
    return profile


def _tables(tally: Tally) -> dict[str, Any]:
    confusions = defaultdict[str, dict[str, float]](dict)
    insertions, deletions = dict[str, float](), dict[str, float]()
    for (kind, was, now), count in tally.errors().most_common():
        share = _rounded(count / (tally.seen[was] + _PRIOR))
        if " " in was + now:  # a mark on a space
            continue
        if kind == "substitution" and len(confusions[was]) < _MOST_TARGETS:
            confusions[was][now] = share
        elif kind == "insertion":
            insertions[now] = count
        elif kind == "deletion":
            deletions[was] = share
    tables: dict[str, Any] = {"confusions": confusions, "insertions": insertions, "deletions": deletions}
    return {name: dict(itertools.islice(table.items(), _MOST_SOURCES)) for name, table in tables.items()}


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")
