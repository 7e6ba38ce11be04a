"""What a stream needs to know of the training framework that reads it. None of them is imported here.

Accelerate and torchdata wrap a dataset without telling it, so they are recognised among its callers.
"""

import inspect
import os
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple


class Caller(NamedTuple):
    rank: int  # -1 if nothing gives one
    world_size: int
    accelerate_batch: int  # samples that Accelerate takes at a time to divide; 0 if it is not the caller


def caller() -> Caller:
    """Where the calling code runs, and who reads for it."""
    return Caller(*_place(), _accelerate_batch())


def _place() -> tuple[int, int]:
    group: Any = sys.modules.get("torch.distributed")
    if group and group.is_available() and group.is_initialized():
        return group.get_rank(), group.get_world_size()
    return int(os.environ.get("RANK", -1)), int(os.environ.get("WORLD_SIZE", 1))


def loader_worker() -> Any:
    """PyTorch's `WorkerInfo` in a loader's worker, else None."""
    data = sys.modules.get("torch.utils.data")
    return data and data.get_worker_info()


def _accelerate_batch() -> int:
    accelerate: Any = sys.modules.get("accelerate.data_loader")
    for frame in _callers("accelerate.data_loader"):
        reader = frame.f_locals.get("self")
        if isinstance(reader, accelerate.DataLoaderDispatcher):
            return reader.batch_size or 1
        if isinstance(reader, accelerate.IterableDatasetShard):
            return (reader.batch_size or 1) * (1 if reader.split_batches else reader.num_processes)
    return 0


def called_by_stateful_loader() -> bool:
    return any(_callers("torchdata.stateful_dataloader"))


def _callers(package: str) -> Iterator[FrameType]:
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_globals.get("__name__", "").startswith(package):
            yield frame
