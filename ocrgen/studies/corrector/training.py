"""Training a corrector on pairs, with the loop that `finetune` uses."""

import itertools
import json
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.core.settings import Settings, validate
from ocrgen.models import hub
from ocrgen.studies.corrector.model import EXTRA, FEATURE, IGNORED, Seq2Seq
from ocrgen.studies.errors.injection import replay
from ocrgen.studies.errors.pages import clusters_of, tidied
from ocrgen.studies.errors.pairs import read_rows
from ocrgen.train.schedule import Schedule

if TYPE_CHECKING:
    from ocrgen.train.loop import Batch, Step

SHAPE = "corrector.json"
DEFAULT_MODEL = "google/flan-t5-small"
_SORTED_TOGETHER = 32  # batches whose pairs are grouped by length, to spare padding
_CHECKED_AT_ONCE = 2000

Pairs = list[tuple[str, str]]


class Shape(Settings):
    """The largest text that a corrector was taught on, and so the pieces in which it is given text."""

    width: int = Field(ge=1)
    lines: int = Field(ge=1)


class Teaching(Settings):
    batch_size: int = Field(default=32, ge=1, le=4096)
    epochs: float = Field(default=1, gt=0, le=10**6)
    precision: Literal["float32", "bfloat16"] = "float32"
    save_every: int = Field(default=500, ge=1)


def train(
    pairs: Path,
    out: Path,
    model: str = DEFAULT_MODEL,
    only: Sequence[str] = (),
    encoding: str = "utf-8",
    report: Callable[["Step"], None] = lambda step: None,
    **options: Any,
) -> "Step | None":
    """`options` are the fields of `Schedule` and `Teaching`. Only the first process gets the step."""
    if {"steps", "epochs"} <= options.keys():
        raise OcrgenError("give either --steps or --epochs")
    timing = {name: options.pop(name) for name in Schedule.model_fields if name in options}
    teaching = validate(Teaching, options, "corrector train")
    schedule = validate(Schedule, {"steps": 1, "learning_rate": 5e-4, **timing}, "corrector train")
    given = read_examples(pairs, only, encoding)
    torch = hub.need("torch", FEATURE, EXTRA)
    hub.need("accelerate", FEATURE, EXTRA)
    from ocrgen.train import checkpoints, loop

    accelerator = loop.start(schedule.seed)
    with accelerator.local_main_process_first():
        learner = Seq2Seq(model)
    examples, processes = _writable(given, learner, model), accelerator.num_processes
    if "steps" not in timing:
        steps = teaching.epochs * len(examples) / (teaching.batch_size * schedule.accumulate * processes)
        schedule = schedule.model_copy(update={"steps": math.ceil(steps)})

    def batches(place: int | None) -> Iterator["Batch"]:
        own = itertools.islice(
            _endless(examples, teaching, schedule.seed), accelerator.process_index, None, processes
        )
        for number, batch in itertools.islice(enumerate(own, 1), place or 0, None):
            inputs = learner.inputs(*zip(*batch, strict=True))
            yield loop.Batch(inputs, int((inputs["labels"] != IGNORED).sum()), number, {"pairs": len(batch)})

    @torch.autocast(accelerator.device.type, torch.bfloat16, teaching.precision == "bfloat16")
    def loss(network: Any, inputs: dict[str, Any]) -> Any:
        return network(**inputs, use_cache=False).loss * (inputs["labels"] != IGNORED).sum()

    identity = {"model": learner.revision, "pairs": digest(examples)[:16]}
    identity |= teaching.model_dump(include={"batch_size", "precision"})
    last = loop.train(
        accelerator, learner.network, batches, loss, schedule, out, identity, teaching.save_every, report
    )
    if not accelerator.is_main_process:
        return None
    checkpoints.RunFolder(out).publish(
        model, learner.network.save_pretrained, learner.tokenizer.save_pretrained
    )
    (out / SHAPE).write_text(json.dumps(_shape_of(examples).model_dump()), "ascii")
    return last._replace(counts={**last.counts, "skipped": len(given) - len(examples)})


def read_examples(path: Path, only: Sequence[str], encoding: str) -> Pairs:
    """With `only`, each noisy text is made again from its errors of those kinds alone."""
    examples = []
    for row in read_rows(path, encoding):
        noisy = row["noisy"]
        if only:
            try:
                noisy = replay(row["clean"], [error for error in row["errors"] if error["kind"] in only])
            except (KeyError, TypeError, ValueError, IndexError, AttributeError):
                raise OcrgenError(
                    f"{path} does not list its errors; make it with `ocrgen contaminate`"
                ) from None
        if clean := tidied(row["clean"]):
            examples.append((tidied(noisy), clean))
    if all(noisy == clean for noisy, clean in examples):
        raise OcrgenError(f"{path} has no {' or '.join(only) or 'OCR'} error to learn from; raise the rates")
    return examples


def _writable(examples: Pairs, learner: Seq2Seq, name: str) -> Pairs:
    kept: Pairs = []
    for start in range(0, len(examples), _CHECKED_AT_ONCE):
        part = examples[start : start + _CHECKED_AT_ONCE]
        kept += itertools.compress(part, learner.can_write([clean for _, clean in part]))
    if 2 * len(kept) < len(examples):
        raise OcrgenError(
            f"{name} can write only {len(kept):,} of the {len(examples):,} clean texts; give shorter pairs, "
            "or a --model that has their characters, such as google/byt5-small"
        )
    return kept


def _endless(examples: Pairs, teaching: Teaching, seed: int) -> Iterator[Pairs]:
    size = teaching.batch_size
    for epoch in itertools.count():
        rng = stream(seed, epoch, "corrector")
        shuffled = rng.sample(examples, len(examples))
        for start in range(0, len(shuffled), size * _SORTED_TOGETHER):
            group = sorted(shuffled[start : start + size * _SORTED_TOGETHER], key=lambda pair: len(pair[1]))
            batches = [group[at : at + size] for at in range(0, len(group), size)]
            yield from rng.sample(batches, len(batches))


def _shape_of(examples: Pairs) -> Shape:
    texts = [clean.split("\n") for _, clean in examples]
    width = max(len(clusters_of(line)) for lines in texts for line in lines)
    return Shape(width=width, lines=max(map(len, texts)))
