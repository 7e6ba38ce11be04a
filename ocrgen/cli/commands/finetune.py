"""`ocrgen finetune`."""

from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import valued
from ocrgen.cli.output import progress_bar
from ocrgen.core.errors import OcrgenError


def register(app: typer.Typer) -> None:
    app.command()(finetune)


def finetune(
    datasets: Annotated[
        list[str],
        typer.Argument(
            metavar="DIR...", help="Datasets, or labelled data: a tar, labels.tsv or annotations.jsonl."
        ),
    ],
    model: Annotated[str, valued("M", "A vision-language model: a folder, or its name on the hub.")],
    out: Annotated[Path, valued("DIR2", "For the adapter. The same command resumes.")],
    weights: Annotated[
        str, valued("NUMBERS", "Each dataset's share, such as 3,1. By default its size.")
    ] = "",
    tasks: Annotated[str, valued("NAMES", "Such as read,translate. By default all that are asked.")] = "",
    cot: Annotated[bool, typer.Option("--cot", help="Teach five steps of reasoning before answers.")] = False,
    boxes: Annotated[str, valued("SCALE", "Boxes in pixels, or from 0 to 1000: pixels or 1000.")] = "pixels",
    steps: Annotated[int | None, valued("N", "Updates of the weights.")] = None,
    epochs: Annotated[float | None, valued("N", "Passes over the data, if no --steps. By default 1.")] = None,
    batch_size: Annotated[int | None, valued("N", "Samples at once in each process. By default 4.")] = None,
    accumulate: Annotated[int | None, valued("N", "Batches in a step. By default 1.")] = None,
    learning_rate: Annotated[float | None, valued("RATE", "At its peak. By default 0.0002.")] = None,
    warmup: Annotated[float | None, valued("SHARE", "Of the steps. By default 0.05.")] = None,
    weight_decay: Annotated[float | None, valued("RATE", "AdamW's. By default 0.01.")] = None,
    rank: Annotated[int | None, valued("R", "LoRA's rank. By default 16.")] = None,
    alpha: Annotated[int | None, valued("A", "LoRA's alpha. By default twice the rank.")] = None,
    dropout: Annotated[float | None, valued("SHARE", "LoRA's dropout. By default 0.")] = None,
    max_side: Annotated[int | None, valued("PIXELS", "Shrink images; give evaluate the same.")] = None,
    max_tokens: Annotated[int | None, valued("N", "Skip longer answers. By default 2048.")] = None,
    precision: Annotated[str | None, valued("P", "float32, or bfloat16, the default on a GPU.")] = None,
    recompute: Annotated[
        bool, typer.Option("--recompute", help="Gradient checkpointing: less memory, more time.")
    ] = False,
    save_every: Annotated[int, valued("N", "Steps between checkpoints.")] = 100,
    seed: Annotated[int | None, valued("S", "For the order and the first weights. By default 0.")] = None,
) -> None:
    """Fine-tune a vision-language model with LoRA."""
    options = {name: value for name, value in locals().items() if value is not None}
    from ocrgen.train import finetuning

    try:
        options["weights"] = [float(weight) for weight in weights.split(",") if weight.strip()]
    except ValueError:
        raise OcrgenError("--weights takes a number for each dataset, such as 3,1") from None
    with progress_bar("training") as progress:
        last = finetuning.finetune(**options, report=lambda step: progress(step.step, step.steps))
    if last:
        from ocrgen.train.examples import SKIPS

        print(f"{last.step:,} steps on {last.counts['samples']:,} samples, last loss {last.loss:.3f}")
        print("skipped:", ", ".join(f"{last.counts.get(name, 0):,} {why}" for name, why in SKIPS.items()))
        print(f"the adapter is in {out}")
