"""`ocrgen export`."""

import os
import shlex
from typing import Annotated, Literal

import typer

from ocrgen.cli.options import DatasetArgument, WorkersOption
from ocrgen.cli.output import log, progress_bar
from ocrgen.shards.export import FORMATS


def register(app: typer.Typer) -> None:
    app.command()(export)


def export(
    dataset: DatasetArgument,
    format: Annotated[str, typer.Option("--format", metavar="F", help=f"One of {', '.join(FORMATS)}.")],
    out: Annotated[str, typer.Option(metavar="DIR2", help="A new or empty folder.")],
    unit: Annotated[
        Literal["word", "line"] | None,
        typer.Option(help="Outline or cut out each word or line. By default, what the trainer takes."),
    ] = None,
    vertical: Annotated[
        Literal["turn", "keep", "skip"] | None,
        typer.Option(
            help="Text that runs downwards: turn it a quarter anticlockwise if it is 1.5 times as tall as "
            "wide, keep it or skip it. By default it is turned, but a whole crop is kept for lmdb and docTR."
        ),
    ] = None,
    boxes: Annotated[
        Literal["pixels", "1000"] | None,
        typer.Option(help="Boxes in the text: in pixels, the default, or from 0 to 1000."),
    ] = None,
    cot: Annotated[bool, typer.Option("--cot", help="Add the system prompt and the reasoning.")] = False,
    tasks: Annotated[
        str, typer.Option("--tasks", metavar="TASKS", help="Only these of the dataset's questions.")
    ] = "",
    twins: Annotated[bool, typer.Option("--twins", help="Export each twin too, as KEY-twin.")] = False,
    workers: WorkersOption = None,
) -> None:
    """Write a dataset in another trainer's format."""
    from ocrgen.shards.export import exporting
    from ocrgen.shards.export.base import Options

    names = tuple(tasks.lower().replace(",", " ").split())
    options = Options(unit, vertical, boxes, cot, () if "all" in names else names, twins)
    with progress_bar("exporting") as progress:
        summary = exporting.export(dataset, format.lower(), out, options, progress, workers)
    print(f"{out}: {summary.format}, rows {summary.written:,}, from samples {summary.samples:,}")
    if summary.ignore_regions:
        print(f"ignore regions: {summary.ignore_regions:,}")
    for reason, count in summary.left_out.most_common():
        print(f"left out: {count:,} {reason}")
    for warning in summary.warnings:
        log(warning)
    for name, usage in summary.scripts.items():
        print(f"to train: sh {shlex.quote(os.path.join(out, name))} {usage}")
