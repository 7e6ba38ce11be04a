"""Drawing shards on this machine's cores."""

import functools
from collections.abc import Callable, Iterator

from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.dataset import Dataset
from ocrgen.run.job import Job
from ocrgen.shards.packing import Piece
from ocrgen.shards.workers import Task, WorkerLost, results_of

MAX_LOSSES = 3  # of workers, with no shard finished in between
_SHARDS_A_WORKER = 8  # with fewer, progress would show too seldom if workers took whole shards


def run_locally(
    job: Job, numbers: list[int], dataset: Dataset | None, workers: int, advance: Callable[[int], None]
) -> None:
    """`advance` is given each number of samples drawn, which is negative when a lost shard starts again."""
    left, losses, unsaved = dict.fromkeys(numbers), 0, 0

    def counted(pieces: Iterator[Piece], count: int) -> Iterator[Piece]:
        nonlocal unsaved
        for _ in range(count):
            piece = next(pieces)
            unsaved += len(piece.rows)
            advance(len(piece.rows))
            yield piece

    while left:
        todo = list(left)
        if len(todo) < workers:
            workers = min(workers, sum(len(job.pieces(number)) for number in todo))
        whole = _whole_shards(job, todo, workers)
        try:
            with results_of(_tasks(job, todo, whole, dataset if workers == 1 else None), workers) as results:
                for number in todo:
                    if number in whole:
                        next(results)
                        advance(len(job.indices(number)))
                    else:
                        job.write(number, counted(results, len(job.pieces(number))))
                    del left[number]
                    losses = unsaved = 0
        except WorkerLost:
            advance(-unsaved)
            losses, unsaved = losses + 1, 0
            if losses == MAX_LOSSES:
                raise OcrgenError(
                    "workers keep being killed, perhaps for lack of memory; run again with fewer --workers"
                ) from None


def _whole_shards(job: Job, numbers: list[int], workers: int) -> set[int]:
    """Workers write these themselves, so that no one process handles every byte.

    The rest are drawn in pieces by all workers and joined here, which keeps every core busy to the end.
    """
    if workers == 1 or len(numbers) < _SHARDS_A_WORKER * workers or job.store.url.startswith("memory://"):
        return set()
    return set(numbers[: (len(numbers) // workers - 1) * workers])


def _tasks(job: Job, numbers: list[int], whole: set[int], dataset: Dataset | None) -> Iterator[Task]:
    for number in numbers:
        if number in whole:
            yield functools.partial(job.write, number)
        else:
            yield from (functools.partial(job.draw, indices, dataset) for indices in job.pieces(number))
