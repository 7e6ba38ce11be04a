"""`ocrgen finetune`, as a Python function."""

import math
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.privacy import public_name
from ocrgen.core.settings import validate
from ocrgen.models import hub
from ocrgen.models.engines import chat
from ocrgen.shards.store import Location
from ocrgen.train.schedule import Schedule
from ocrgen.train.settings import Tuning

if TYPE_CHECKING:
    from ocrgen.train.loop import Step

_FEATURE, _EXTRA = "fine-tuning", "train"


def finetune(
    datasets: Sequence[Location],
    model: str,
    out: Path,
    *,
    weights: Sequence[float] = (),
    epochs: float | None = None,
    save_every: int = 100,
    recompute: bool = False,
    report: Callable[["Step"], None] = lambda step: None,
    **options: Any,
) -> "Step | None":
    """Write a LoRA adapter to `out`. The first process gets the last step, and any other gets None.

    `options` are the fields of `Schedule` and `Tuning`. With no `steps`, there are as many as draw `epochs`
    times the number of samples, by default once.
    """
    timing = {name: options.pop(name) for name in Schedule.model_fields if name in options}
    tuning, schedule = (
        validate(Tuning, options, "finetune"),
        validate(Schedule, {"steps": 1, **timing}, "finetune"),
    )
    if epochs is not None and ("steps" in timing or not 0 < epochs <= 10**6):
        raise OcrgenError("give either --steps, or --epochs above 0 and at most a million")
    if save_every < 1:
        raise OcrgenError("--save-every must be at least 1")
    torch = hub.need("torch", _FEATURE, _EXTRA)
    hub.need("accelerate", _FEATURE, _EXTRA)
    from ocrgen.train import checkpoints, examples, loop, mixing

    accelerator = loop.start(schedule.seed)
    mix = mixing.TrainingMix(
        datasets, weights, schedule.seed, accelerator.process_index, accelerator.num_processes
    )
    if "steps" not in timing:
        in_a_step = tuning.batch_size * schedule.accumulate * accelerator.num_processes
        schedule = schedule.model_copy(update={"steps": math.ceil((epochs or 1) * len(mix) / in_a_step)})
    device = accelerator.device.type
    if tuning.precision == "auto":
        halved = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        tuning = tuning.model_copy(update={"precision": "bfloat16" if halved else "float32"})
    # Two folders may have one name, and their paths must not be stored.
    named = model if public_name(model) == model else f"{public_name(model)} {digest(model)[:8]}"
    identity = {
        "model": named,
        "datasets": mix.identity(),
        "weights": mix.weights,
        **tuning.model_dump(),
    }
    # Before a download that may take minutes.
    checkpoints.RunFolder(out).check(loop.run_identity(accelerator, schedule, identity))

    with accelerator.local_main_process_first():
        processor, network = _load(model, tuning, getattr(torch, tuning.precision), recompute)
    context = getattr(network.config.get_text_config(), "max_position_embeddings", sys.maxsize)
    batches = examples.Examples(mix, processor, tuning, context).batches
    loss = torch.autocast(device, torch.bfloat16, tuning.precision == "bfloat16")(examples.answer_loss)
    try:
        last = loop.train(accelerator, network, batches, loss, schedule, out, identity, save_every, report)
    except torch.OutOfMemoryError:
        raise OcrgenError("out of memory; add --recompute, or lower --batch-size or --max-side") from None
    if not accelerator.is_main_process:
        return None
    checkpoints.RunFolder(out).publish(model, partial(network.save_pretrained, save_embedding_layers=False))
    return last


def _load(model: str, tuning: Tuning, dtype: Any, recompute: bool) -> tuple[Any, Any]:
    hub.need("transformers", _FEATURE, _EXTRA).logging.disable_progress_bar()
    hub.need("peft", _FEATURE, _EXTRA)
    from ocrgen.train.lora import with_lora

    processor, network = chat.load_processor(model, tuning.max_side), chat.load_model(model, dtype=dtype)
    if recompute:
        network.get_decoder().activation_checkpointing_enable({"use_reentrant": False})
    return processor, with_lora(network, tuning)
