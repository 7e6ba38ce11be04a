"""Streaming samples from shards into a training job."""

import contextlib
import dataclasses
import itertools
import multiprocessing
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from webdataset.pytorch import IterableDataset  # PyTorch's where that is installed

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.sample import Sample
from ocrgen.shards import frameworks
from ocrgen.shards.access import DamagedShard, StoredDataset
from ocrgen.shards.packing import Members, unpack
from ocrgen.shards.splitting import Epoch, ShardList, Span, quotas
from ocrgen.shards.store import Location

_EPOCH, _WORKERS, _REPLACED = range(3)  # places in the shared array; each worker has its own count
_MAX_WORKERS = 256
_LEAST_SEARCH = 32  # samples that are read in search of one that can stand in


def load(
    path_or_url: Location | Sequence[Location] | Mapping[Any, float],
    shuffle: bool = False,
    seed: int = 0,
    rank: int | None = None,
    world_size: int | None = None,
    decode: bool = True,
    *,
    evaluation: bool = False,
    batch_size: int = 1,
    damaged: Literal["raise", "replace"] = "raise",
) -> "Stream":
    """Stream a dataset, a list of datasets, or a mix given as `{dataset: weight}`.

    An epoch of a mix is as long as its datasets together, so a small one may repeat. `shuffle` reorders the
    shards, then windows of 256 samples, then each window, as the seed and the epoch decide.

    Every rank gets the same number of samples, unless `evaluation` asks that none be dropped. `rank` and
    `world_size` default to those of `torch.distributed`, or else to `$RANK` and `$WORLD_SIZE`; a loader that
    Accelerate has prepared gets all the samples to divide. With the loader's `batch_size`, its workers get
    whole batches. Without `decode`, images stay the bytes of their files.
    """
    locations = [path_or_url] if isinstance(path_or_url, str | os.PathLike) else list(path_or_url)
    datasets = [StoredDataset(location) for location in locations]
    counts = [len(dataset) for dataset in datasets]
    weights = list(path_or_url.values()) if isinstance(path_or_url, Mapping) else counts
    if not (all(0 <= weight < float("inf") for weight in weights) and any(weights)):
        raise OcrgenError("load needs a dataset with a weight above 0, and no weight below 0")
    if evaluation and isinstance(path_or_url, Mapping):
        raise OcrgenError("weights drop or repeat samples; for evaluation, give the datasets as a list")
    if damaged not in ("raise", "replace"):
        raise unknown("value of `damaged`", damaged, ("raise", "replace"))
    if batch_size < 1:
        raise OcrgenError("batch_size must be at least 1")
    sources = tuple(
        map(ShardList, counts, [d.manifest.shard_size for d in datasets], quotas(counts, weights))
    )
    plan = Epoch(sources, shuffle, seed, 0, 1, evaluation, batch_size)
    return Stream(
        datasets, plan, rank=rank, world_size=world_size, decode=decode, replace=damaged == "replace"
    )


class Stream(IterableDataset):
    """One rank's samples, an epoch at a time. In a `DataLoader`, each worker reads its own share."""

    def __init__(
        self,
        datasets: list[StoredDataset],
        plan: Epoch,
        *,
        rank: int | None,
        world_size: int | None,
        decode: bool,
        replace: bool,
    ) -> None:
        self.datasets = datasets
        self._plan, self._decode, self._replace = plan, decode, replace
        self._rank, self._world_size = rank, world_size
        self._parent: frameworks.Caller | None = None
        self._own_share()  # refuses a bad rank at once
        # Shared, so that `set_epoch` reaches persistent workers and their counts come back.
        self._shared: Any = multiprocessing.RawArray("q", _REPLACED + _MAX_WORKERS)
        self._position = 0
        self._resume: dict[str, Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        """Shared memory can go to a process that is starting. Any other copy gets its values."""
        if multiprocessing.context.get_spawning_popen():
            return {**vars(self), "_parent": self._caller()}
        return {**vars(self), "_shared": list(self._shared)}

    def __len__(self) -> int:
        plan, rank = self._share()
        return plan.length(rank)

    @property
    def replaced(self) -> int:
        """How many damaged samples others have stood in for, in all of this rank's workers."""
        return int(sum(self._shared[_REPLACED:]))

    def set_epoch(self, epoch: int) -> None:
        if epoch != self._shared[_EPOCH]:
            self._shared[_EPOCH], self._position = epoch, 0

    def state_dict(self, batches: int | None = None) -> dict[str, Any]:
        """Where the epoch stands. Outside a loader's workers, pass the `batches` taken in this epoch."""
        state = {"plan": self._identity(), "epoch": self._shared[_EPOCH], "workers": self._shared[_WORKERS]}
        if batches is not None:
            return {**state, "batches": batches}
        if state["workers"] and not frameworks.loader_worker():
            raise OcrgenError(
                "only the training loop knows how far workers have got; pass state_dict(batches=N)"
            )
        return {**state, "position": self._position}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        if state["plan"] != self._identity():
            raise OcrgenError(
                "this state is of other data, or another seed, batch or world size; use set_epoch"
            )
        # A StatefulDataLoader hands its state over only when a pass starts, after the loop's `set_epoch`.
        if state["epoch"] < self._shared[_EPOCH] and frameworks.called_by_stateful_loader():
            return
        self._shared[_EPOCH], self._position, self._resume = (
            state["epoch"],
            state.get("position", 0),
            dict(state),
        )

    def __getitem__(self, index: int) -> Sample:
        raise TypeError("a stream has no indices; use ocrgen.shards.access.StoredDataset for those")

    def __iter__(self) -> Iterator[Sample]:
        loader = frameworks.loader_worker()
        worker, workers = (loader.id, loader.num_workers) if loader else (0, 1)
        epoch, self._shared[_WORKERS] = self._shared[_EPOCH], workers if loader else 0
        plan, rank = self._share()
        resume, self._resume, self._position = self._resume, {}, 0
        if resume.get("epoch") == epoch:
            batches = resume.get("batches", 0)
            if (batches or resume.get("position")) and max(1, resume["workers"]) != workers:
                raise OcrgenError(f"this state was saved with num_workers={resume['workers']}; use as many")
            # A loader takes batches from its workers in turn, and always starts with the first.
            worker = (worker + batches) % workers
            self._position = resume.get("position", len(range(worker, batches, workers)) * plan.batch_size)
        plan = dataclasses.replace(plan, epoch=epoch)
        return self._samples(plan.windows(rank, worker, workers, self._position), worker)

    def _caller(self) -> frameworks.Caller:
        """A spawned worker has neither its parent's process group nor its callers, so it is told of them."""
        now = frameworks.caller()
        if self._parent and frameworks.loader_worker():
            return self._parent._replace(
                accelerate_batch=self._parent.accelerate_batch or now.accelerate_batch
            )
        return now

    def _own_share(self) -> tuple[Epoch, int]:
        """The plan for all ranks, and this one's number. The process group may be younger than the stream."""
        found_rank, found_size, _ = self._caller()
        world_size = found_size if self._world_size is None else self._world_size
        rank = self._rank if self._rank is not None else 0 if world_size == 1 else found_rank
        if not 0 <= rank < world_size:
            raise OcrgenError(f"give both rank and world_size, with rank from 0 to {max(0, world_size - 1)}")
        plan = dataclasses.replace(self._plan, world_size=world_size)
        if not plan.evaluation and not plan.length(rank):
            count = sum(map(len, self.datasets))
            raise OcrgenError(f"{count} samples are too few for {world_size} ranks; generate more")
        return plan, rank

    def _share(self) -> tuple[Epoch, int]:
        """The plan and the rank that the present caller reads."""
        (plan, rank), (_, processes, batch) = self._own_share(), self._caller()
        if not batch:
            return plan, rank
        if plan.world_size == processes:  # Accelerate divides the samples among these itself
            plan, rank = self._plan, 0
        # Accelerate drops what is left over when it divides a batch, unless that batch is the last.
        return dataclasses.replace(plan, batch_size=batch, short_batch_last=True), rank

    def _identity(self) -> str:
        fingerprints = [dataset.manifest.fingerprint for dataset in self.datasets]
        return digest([repr(self._own_share()[0]), fingerprints])[:16]

    def _samples(self, windows: Iterator[tuple[list[Span], list[int]]], worker: int) -> Iterator[Sample]:
        for spans, order in windows:
            window = [members for span in spans for members in self._read(span, worker)]
            for place in order:
                sample = unpack(window[place], self._decode)
                self._position += 1
                yield sample

    def _read(self, span: Span, worker: int) -> list[Members]:
        dataset = self.datasets[span.source]
        if not self._replace:
            return list(dataset.scan(span.start, span.stop))
        try:
            found = list(dataset.salvage(span.start, span.stop))
        except DamagedShard as error:
            return self._stand_ins(span, span.stop - span.start, worker, error)
        if lost := found.count(None):
            others = self._stand_ins(span, lost, worker, dataset.damage(span.start + found.index(None)))
            return [members or others.pop() for members in found]
        return list(filter(None, found))

    def _stand_ins(self, span: Span, count: int, worker: int, error: DamagedShard) -> list[Members]:
        """Sound samples from the next shard that has some, since a rank that runs short hangs the others."""
        dataset, reach = self.datasets[span.source], max(count, _LEAST_SEARCH)
        size, shards = dataset.manifest.shard_size, dataset.manifest.shards
        for step in range(1, len(shards) + 1):  # its own shard comes last
            number = (span.start // size + step) % len(shards)
            first = number * size + max(0, min(span.start % size, shards[number].count - reach))
            with contextlib.suppress(DamagedShard):
                if found := list(
                    filter(None, dataset.salvage(first, min(first + reach, (number + 1) * size)))
                ):
                    self._shared[_REPLACED + worker % _MAX_WORKERS] += count
                    return list(itertools.islice(itertools.cycle(found), count))
        raise error from None
