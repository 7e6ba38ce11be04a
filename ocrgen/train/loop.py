"""Training any `torch` model with AdamW, in one process or several, so that a stopped run resumes exactly.

accelerator = start(seed)
model = ...  # only parameters that require a gradient are trained and saved
last = train(accelerator, model, batches, loss, Schedule(steps=100), folder, {"data": "its hash"})
if accelerator.is_main_process:
    model.save_pretrained(folder)
"""

import collections
import contextlib
import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object, send_to_device

from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.train.checkpoints import RunFolder
from ocrgen.train.schedule import Schedule


class Batch(NamedTuple):
    inputs: Any  # tensors in any nesting, for `Loss`
    size: int  # how many terms its loss sums, such as target tokens
    place: Any  # plain data from which `Batches` goes on after this batch
    counts: Mapping[str, int] = {}  # added up over the run and its processes


class Step(NamedTuple):
    step: int
    steps: int
    loss: float  # the mean for each term
    rate: float
    counts: dict[str, int]  # since the first step


Batches = Callable[[Any], Iterator[Batch]]  # this process's endless batches, from a `place` or from None
Loss = Callable[[Any, Any], torch.Tensor]  # of the model and a batch's inputs: the sum, not the mean


def start(seed: int) -> Accelerator:
    """Join the processes of `accelerate launch` or `torchrun`, if any, and seed the weights made next."""
    accelerator = Accelerator(cpu=not torch.accelerator.is_available())
    _seed(seed, "weights")
    return accelerator


def run_identity(accelerator: Accelerator, schedule: Schedule, own: Mapping[str, Any]) -> dict[str, Any]:
    return {**own, **schedule.model_dump(), "processes": accelerator.num_processes}


def train(
    accelerator: Accelerator,
    model: torch.nn.Module,
    batches: Batches,
    loss: Loss,
    schedule: Schedule,
    out: Path,
    identity: Mapping[str, Any],
    save_every: int = 100,
    report: Callable[[Step], None] = lambda step: None,
) -> Step:
    """Train `model` in place, from the checkpoint in `out` if there is one, and return the last step.

    `identity` is JSON that names all else that decides the result; a resumed run must give the same.
    Only the first process writes files and calls `report`.
    """
    folder, identity = RunFolder(out), run_identity(accelerator, schedule, identity)
    folder.check(identity)
    saved = folder.load()
    shared = accelerator.prepare_model(model.train())
    weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimizer = _optimizer(list(weights.values()), schedule)
    last, place = Step(0, schedule.steps, math.nan, 0, {}), None
    if saved:
        model.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        last, place = Step(**saved["last"]), saved["places"][accelerator.process_index]
    accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        folder.begin(identity, last.step)

    for group in _groups(batches(place), schedule.accumulate, schedule.steps - last.step):
        step = last.step + 1
        _seed(schedule.seed, accelerator.process_index, step)  # so a checkpoint needs no random state
        mean = _add_gradients(accelerator, shared, group, loss)
        norm = torch.nn.utils.clip_grad_norm_(weights.values(), schedule.clip)
        if not (math.isfinite(mean) and norm.isfinite()):
            raise OcrgenError(
                f"the loss is not finite at step {step}; start again with a lower learning rate"
            )
        for parameters in optimizer.param_groups:
            parameters["lr"] = schedule.rate(step)
        optimizer.step()
        optimizer.zero_grad()

        totals = collections.Counter(last.counts)
        for counts in gather_object([batch.counts for batch in group]):
            totals.update(counts)
        last = Step(step, schedule.steps, mean, schedule.rate(step), dict(totals))
        due = step % save_every == 0 or step == schedule.steps
        places = gather_object([group[-1].place]) if due else None
        if accelerator.is_main_process:
            folder.log(last._asdict())
            if due:
                state = {"weights": weights, "optimizer": optimizer.state_dict()}
                folder.save({**state, "last": last._asdict(), "places": places})
            report(last)
    accelerator.wait_for_everyone()
    return last


def _seed(*name: int | str) -> None:
    torch.manual_seed(stream(*name).getrandbits(63))


def _optimizer(weights: list[torch.nn.Parameter], schedule: Schedule) -> torch.optim.AdamW:
    matrices = {"params": [one for one in weights if one.ndim > 1], "weight_decay": schedule.weight_decay}
    others = {"params": [one for one in weights if one.ndim <= 1], "weight_decay": 0.0}
    return torch.optim.AdamW([matrices, others], fused=True)


def _groups(batches: Iterator[Batch], size: int, count: int) -> Iterator[list[Batch]]:
    """Each step's batches. A thread makes the next step's while the model works."""
    with ThreadPoolExecutor(1) as pool:
        coming = (pool.submit(list, itertools.islice(batches, size)) for _ in range(count))
        for ready, _ in itertools.pairwise(itertools.chain(coming, [None])):
            assert ready
            yield ready.result()


def _add_gradients(accelerator: Accelerator, model: Any, group: list[Batch], loss: Loss) -> float:
    """Every term weighs the same, however the step is cut into batches and processes."""
    terms = sum(gather_object([batch.size for batch in group]))
    total = torch.zeros((), device=accelerator.device)
    for number, batch in enumerate(group, 1):
        with contextlib.nullcontext() if number == len(group) else accelerator.no_sync(model):
            share = loss(model, send_to_device(batch.inputs, accelerator.device)) / terms
            (share * accelerator.num_processes).backward()  # the processes' gradients get averaged
        total += share.detach()
    return float(accelerator.reduce(total, "sum"))
