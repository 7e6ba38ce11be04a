"""Which samples a rank and a loader worker read in an epoch. Arithmetic only: no file is opened."""

import bisect
import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ocrgen.core.seeds import stream

WINDOW = 256  # samples that are read together and shuffled among themselves
_NEARBY_WINDOWS = 32  # windows that are shuffled among themselves, so that few shards are in use at once


class ShardList(NamedTuple):
    samples: int
    shard_size: int
    quota: int  # its samples in an epoch; more than it has means that some come twice


class Span(NamedTuple):
    """Consecutive samples of one shard."""

    source: int
    start: int
    stop: int


def quotas(counts: Sequence[int], weights: Sequence[float]) -> list[int]:
    """An epoch is as long as all the datasets together, and each fills its weight's share."""
    edges = [
        round(sum(counts) * so_far / sum(weights)) for so_far in itertools.accumulate(weights, initial=0)
    ]
    return [high - low for low, high in itertools.pairwise(edges)]


@dataclass(frozen=True)
class Epoch:
    """Each source's shards are put in a row. Ranks, then their workers, take consecutive stretches of it."""

    sources: tuple[ShardList, ...]
    shuffle: bool
    seed: int
    epoch: int
    world_size: int
    evaluation: bool = False
    batch_size: int = 1
    # Whether a short batch must be the last that the loader gives. A saved state holds the `repr`.
    short_batch_last: bool = field(default=False, repr=False)

    def length(self, rank: int) -> int:
        return sum(map(len, self._stretches(rank)))

    def windows(
        self, rank: int, worker: int, workers: int, skip: int = 0
    ) -> Iterator[tuple[list[Span], list[int]]]:
        """A worker's spans, a window at a time, each with the order in which to give their samples."""
        stretches = self._stretches(rank)
        length = sum(map(len, stretches))
        batches = -(-length // self.batch_size)
        each, extra = divmod(batches, workers)
        short = (batches - 1) % workers if self.short_batch_last else workers  # the worker that has it
        low, high = (
            min(
                length,
                (n * each + min(n, extra)) * self.batch_size - (n > short) * (-length % self.batch_size),
            )
            for n in (worker, worker + 1)
        )
        starts = range(low, high, WINDOW)
        for group in range(0, len(starts), _NEARBY_WINDOWS):
            for start in self._order(starts[group : group + _NEARBY_WINDOWS], rank, worker, group):
                stop = min(start + WINDOW, high)
                if skip < stop - start:
                    taken = zip(stretches, _blend(stretches, start), _blend(stretches, stop), strict=True)
                    spans = [s for n, (own, a, b) in enumerate(taken) for s in self._spans(n, own[a:b])]
                    yield spans, self._order(range(stop - start), rank, start)[skip:]
                skip = max(0, skip - (stop - start))

    def _stretches(self, rank: int) -> list[range]:
        ranks = self.world_size
        if self.evaluation:
            return [range(one.quota * rank // ranks, one.quota * (rank + 1) // ranks) for one in self.sources]
        return [range(one.quota // ranks * rank, one.quota // ranks * (rank + 1)) for one in self.sources]

    def _order(self, items: range, *name: int | str) -> list[int]:
        order = list(items)
        if self.shuffle:
            stream(self.seed, self.epoch, *name).shuffle(order)
        return order

    @functools.cached_property
    def _rows(self) -> list[tuple[list[int], list[int], int]]:
        """For each source: its shards' first samples, their places in the row, and where the epoch starts."""
        rows = []
        for number, (samples, size, quota) in enumerate(self.sources):
            firsts = self._order(range(0, samples, size), "shards", number)
            places = list(itertools.accumulate((min(size, samples - first) for first in firsts), initial=0))
            # Turning the row varies what each rank gets and what is left over, even with one shard.
            turn = stream(self.seed, self.epoch, "turn", number).randrange(samples)
            rows.append((firsts, places, turn if self.shuffle else self.epoch * quota))
        return rows

    def _spans(self, source: int, stretch: range) -> Iterator[Span]:
        firsts, places, turn = self._rows[source]
        at = stretch.start
        while at < stretch.stop:
            place = (at + turn) % places[-1]
            shard = bisect.bisect(places, place) - 1
            count = min(stretch.stop - at, places[shard + 1] - place)
            start = firsts[shard] + place - places[shard]
            yield Span(source, start, start + count)
            at += count


def _blend(stretches: Sequence[range], taken: int) -> list[int]:
    """How many of the first `taken` samples each stretch gives, when they are evenly interleaved."""
    left, shares = sum(map(len, stretches)), []
    for stretch in stretches:
        shares.append(taken * len(stretch) // left if left else 0)
        taken, left = taken - shares[-1], left - len(stretch)
    return shares
