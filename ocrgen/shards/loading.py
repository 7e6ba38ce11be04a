"""Streaming samples from shards into a training job."""

import contextlib
import dataclasses
import itertools
import multiprocessing
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from webdataset.pytorch import IterableDataset  # PyTorch's where that is installed

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.sample import Sample
from ocrgen.shards.access import DamagedShard, StoredDataset
from ocrgen.shards.manifest import MEND
from ocrgen.shards.packing import Members, unpack
from ocrgen.shards.splitting import Epoch, ShardList, Span, quotas
from ocrgen.shards.store import Location

_EPOCH, _WORKERS, _REPLACED = range(3)  # places in the shared array; each worker has its own count
_MAX_WORKERS = 256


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

    Every rank gets the same number of samples, unless `evaluation` asks that none be dropped. `rank` and
    `world_size` default to those of `torch.distributed`. With the loader's `batch_size`, its workers get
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
    rank, world_size = _place(rank, world_size)
    sources = tuple(
        map(ShardList, counts, [d.manifest.shard_size for d in datasets], quotas(counts, weights))
    )
    plan = Epoch(sources, shuffle, seed, 0, world_size, evaluation, batch_size)
    if not evaluation and not plan.length(rank):
        raise OcrgenError(f"{sum(counts)} samples are too few for {world_size} ranks; generate more")
    return Stream(datasets, plan, rank, decode, damaged == "replace")


def _place(rank: int | None, world_size: int | None) -> tuple[int, int]:
    group: Any = sys.modules.get("torch.distributed")
    if group and group.is_available() and group.is_initialized():
        found = group.get_rank(), group.get_world_size()
    else:
        found = int(os.environ.get("RANK", -1)), int(os.environ.get("WORLD_SIZE", 1))
    world_size = found[1] if world_size is None else world_size
    rank = rank if rank is not None else 0 if world_size == 1 else found[0]
    if not 0 <= rank < world_size:
        raise OcrgenError(f"give both rank and world_size, with rank from 0 to {max(0, world_size - 1)}")
    return rank, world_size


class Stream(IterableDataset):
    """One rank's samples, an epoch at a time. In a `DataLoader`, each worker reads its own share."""

    def __init__(
        self, datasets: list[StoredDataset], plan: Epoch, rank: int, decode: bool, replace: bool
    ) -> None:
        self.datasets = datasets
        self._plan, self._rank, self._decode, self._replace = plan, rank, decode, replace
        # Shared, so that `set_epoch` reaches persistent workers and their counts come back.
        self._shared: Any = multiprocessing.RawArray("q", _REPLACED + _MAX_WORKERS)
        self._position = 0
        self._resume: dict[str, Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        """Shared memory can go to a process that is starting. Any other copy gets its values."""
        starting = multiprocessing.context.get_spawning_popen()
        return {**vars(self), "_shared": self._shared if starting else list(self._shared)}

    def __len__(self) -> int:
        return self._plan.length(self._rank)

    @property
    def replaced(self) -> int:
        """How many samples of damaged shards others have stood in for, in all of this rank's workers."""
        return int(sum(self._shared[_REPLACED:]))

    def set_epoch(self, epoch: int) -> None:
        if epoch != self._shared[_EPOCH]:
            self._shared[_EPOCH], self._position = epoch, 0

    def state_dict(self, batches: int | None = None) -> dict[str, Any]:
        """Where the epoch stands. Outside a loader's workers, pass the `batches` taken in this epoch."""
        state = {"plan": self._identity(), "epoch": self._shared[_EPOCH], "workers": self._shared[_WORKERS]}
        if batches is not None:
            return {**state, "batches": batches}
        if state["workers"] and not _loader_worker():
            raise OcrgenError(
                "only the training loop knows how far workers have got; pass state_dict(batches=N)"
            )
        return {**state, "position": self._position}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        if state["plan"] != self._identity():
            raise OcrgenError(
                "this state is of other data, or another seed, batch or world size; use set_epoch"
            )
        self._shared[_EPOCH], self._position, self._resume = (
            state["epoch"],
            state.get("position", 0),
            dict(state),
        )

    def __getitem__(self, index: int) -> Sample:
        raise TypeError("a stream has no indices; use ocrgen.shards.access.StoredDataset for those")

    def __iter__(self) -> Iterator[Sample]:
        loader = _loader_worker()
        worker, workers = (loader.id, loader.num_workers) if loader else (0, 1)
        epoch, self._shared[_WORKERS] = self._shared[_EPOCH], workers if loader else 0
        resume, self._resume, self._position = self._resume, {}, 0
        if resume.get("epoch") == epoch:
            batches = resume.get("batches", 0)
            if (batches or resume.get("position")) and max(1, resume["workers"]) != workers:
                raise OcrgenError(f"this state was saved with num_workers={resume['workers']}; use as many")
            # A loader takes batches from its workers in turn, and always starts with the first.
            worker = (worker + batches) % workers
            self._position = resume.get(
                "position", len(range(worker, batches, workers)) * self._plan.batch_size
            )
        plan = dataclasses.replace(self._plan, epoch=epoch)
        return self._samples(plan.windows(self._rank, worker, workers, self._position), worker)

    def _identity(self) -> str:
        return digest([repr(self._plan), [dataset.manifest.fingerprint for dataset in self.datasets]])[:16]

    def _samples(self, windows: Iterator[tuple[list[Span], list[int]]], worker: int) -> Iterator[Sample]:
        for spans, order in windows:
            window = [(span, members) for span in spans for members in self._read(span, worker)]
            for place in order:
                span, members = window[place]
                try:
                    sample = unpack(members, self._decode)
                except ValueError:
                    sample = self._instead_of_broken_image(span, worker)
                self._position += 1
                yield sample

    def _read(self, span: Span, worker: int) -> list[Members]:
        try:
            return list(self.datasets[span.source].scan(span.start, span.stop))
        except DamagedShard as error:
            return self._stand_ins(span, span.stop - span.start, worker, error)

    def _instead_of_broken_image(self, span: Span, worker: int) -> Sample:
        dataset = self.datasets[span.source]
        shard = dataset.manifest.shards[span.start // dataset.manifest.shard_size]
        error = DamagedShard(f"{dataset.store}/{shard.name} holds an image that does not decode; {MEND}")
        try:
            return unpack(self._stand_ins(span, 1, worker, error)[0])
        except ValueError:
            raise error from None

    def _stand_ins(self, span: Span, count: int, worker: int, error: DamagedShard) -> list[Members]:
        """As many samples from the next sound shard, so that no rank runs short and hangs the others."""
        dataset = self.datasets[span.source]
        size, shards = dataset.manifest.shard_size, dataset.manifest.shards
        for step in range(1, len(shards)) if self._replace else ():
            number = (span.start // size + step) % len(shards)
            first = span.start % size % shards[number].count
            with contextlib.suppress(DamagedShard):
                found = list(dataset.scan(number * size + first, number * size + min(first + count, size)))
                self._shared[_REPLACED + worker % _MAX_WORKERS] += count
                return list(itertools.islice(itertools.cycle(found), count))
        raise error from None


def _loader_worker() -> Any:
    data = sys.modules.get("torch.utils.data")
    return data and data.get_worker_info()
