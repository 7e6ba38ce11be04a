"""An endless, weighted mix of generated and labelled datasets, which can go on from any place."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.sample import Sample
from ocrgen.core.seeds import Weighted, stream
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.labelled import LabelledDataset, open_dataset
from ocrgen.shards.loading import load
from ocrgen.shards.store import Location


class TrainingMix:
    """One process's share. Each dataset is shuffled anew whenever it runs out."""

    def __init__(
        self,
        locations: Sequence[Location],
        weights: Sequence[float] = (),
        seed: int = 0,
        rank: int = 0,
        processes: int = 1,
    ) -> None:
        if weights and len(weights) != len(locations):
            raise OcrgenError(f"{len(weights)} weights for {len(locations)} datasets; give one for each")
        if weights and not (all(0 <= weight < math.inf for weight in weights) and any(weights)):
            raise OcrgenError("--weights needs a number above 0, and none below 0")
        # Labelled data does not say its language, so its reasoning must name none.
        self.locations, self.datasets = locations, [open_dataset(location, "und") for location in locations]
        self.weights = [float(weight) for weight in weights or map(len, self.datasets)]
        self.seed, self.rank, self.processes = seed, rank, processes
        for location, dataset in zip(locations, self.datasets, strict=True):
            if len(dataset) < processes:
                raise OcrgenError(f"{location} has fewer samples than the {processes} processes; add more")

    def __len__(self) -> int:
        return sum(len(one) for one, weight in zip(self.datasets, self.weights, strict=True) if weight)

    def identity(self) -> list[str]:
        """What the datasets hold, wherever they lie."""
        return [f"{len(dataset)} samples {_fingerprint(dataset)[:12]}" for dataset in self.datasets]

    def samples(self, place: Sequence[int] | None = None) -> Iterator[tuple[Sample, list[int]]]:
        """Each sample, and the place after it: how many samples each dataset has given."""
        taken = list(place or [0] * len(self.datasets))
        streams = [self._cycle(number, count) for number, count in enumerate(taken)]
        choices = Weighted(dict(enumerate(self.weights)))
        while True:
            number = choices.draw(stream(self.seed, self.rank, sum(taken), "dataset"))
            taken[number] += 1
            yield next(streams[number]), list(taken)

    def _cycle(self, number: int, taken: int) -> Iterator[Sample]:
        dataset = self.datasets[number]
        share = len(dataset) // self.processes
        first, skip = divmod(taken, share)
        for epoch in itertools.count(first):
            if isinstance(dataset, StoredDataset):
                shards: Any = load(self.locations[number], True, self.seed, self.rank, self.processes)
                shards.load_state_dict({**shards.state_dict(), "epoch": epoch, "position": skip})
                yield from shards
            else:
                order = list(range(len(dataset)))
                stream(self.seed, epoch, "order", number).shuffle(order)
                yield from map(dataset.__getitem__, order[self.rank :: self.processes][skip:share])
            skip = 0


def _fingerprint(dataset: StoredDataset | LabelledDataset) -> str:
    if isinstance(dataset, StoredDataset):
        return digest([dataset.manifest.fingerprint, dataset.manifest.shard_size])
    return digest([(key, dataset.record(index)["text"]) for index, key in enumerate(dataset.keys)])
