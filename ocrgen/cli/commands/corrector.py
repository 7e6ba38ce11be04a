"""`ocrgen corrector train` and `ocrgen corrector run`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import Encoding, Only, Seed
from ocrgen.cli.output import log, print_table, progress_bar
from ocrgen.core.plurals import counted


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Train and run a model that corrects OCR output.", rich_markup_mode=None)
    group.command()(train)
    group.command()(run)
    app.add_typer(group, name="corrector")


def train(
    pairs: Annotated[Path, typer.Argument(metavar="PAIRS", help="A file of pairs, or contaminate's folder.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the model. The same command resumes.")],
    model: Annotated[
        str, typer.Option(metavar="M", help="A sequence-to-sequence model: a folder, or its name on the hub.")
    ] = "google/flan-t5-small",
    only: Only = None,
    steps: Annotated[int | None, typer.Option(metavar="N", help="Updates of the weights.")] = None,
    epochs: Annotated[
        float | None, typer.Option(metavar="N", help="Passes over the pairs; by default 1.")
    ] = None,
    batch_size: Annotated[int, typer.Option(metavar="N", help="Pairs at once in each process.")] = 32,
    accumulate: Annotated[int, typer.Option(metavar="N", help="Batches in a step.")] = 1,
    learning_rate: Annotated[float, typer.Option(metavar="RATE", help="At its peak.")] = 5e-4,
    precision: Annotated[str, typer.Option(metavar="P", help="float32 or bfloat16.")] = "float32",
    save_every: Annotated[int, typer.Option(metavar="N", help="Steps between checkpoints.")] = 500,
    seed: Seed = 0,
    encoding: Encoding = "utf-8",
) -> None:
    """Train a general corrector or, with --only, a specialist."""
    options = {name: value for name, value in locals().items() if value is not None}
    from ocrgen.studies.corrector import training
    from ocrgen.studies.errors.profile import kinds_named

    options["only"] = kinds_named(only or ())
    with progress_bar("training") as progress:
        last = training.train(**options, report=lambda step: progress(step.step, step.steps))
    if last:
        steps_done, pairs_seen = counted(last.step, "step"), counted(last.counts["pairs"], "pair")
        print(f"{steps_done} on {pairs_seen}, last loss {last.loss:.3f}: {out}")
        print(f"skipped: {last.counts['skipped']:,} pairs too long, or with a character that the model lacks")


def run(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="OCR output as plain text, or pairs to score on.")
    ],
    model: Annotated[Path, typer.Option(metavar="DIR", help="What `corrector train` wrote.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="For the corrected text or pairs.")] = None,
    margin: Annotated[
        float, typer.Option(metavar="NATS", min=0, help="How much likelier than no change a change must be.")
    ] = 2,
    as_json: Annotated[bool, typer.Option("--json", help="Print the score as JSON, with fractions.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Correct text. Given pairs, also report error rates before and after, and the damage done."""
    from ocrgen.studies.corrector.running import correct_file

    found = correct_file(model, file, out, margin, encoding)
    if found["passed_over"]:
        log(f"left unchanged: {found['passed_over']:,} pieces, too long or with characters the model lacks")
    if as_json:
        print(json.dumps(found))
    elif "pairs" in found:
        rates = [
            [m.upper(), f"{found[f'{m}_before']:.2%}", f"{found[f'{m}_after']:.2%}"] for m in ("cer", "wer")
        ]
        print_table([f"{found['pairs']:,} pairs", "before", "after"], rates)
        print("\nmended {mended_words:,} of {wrong_words:,} wrong words".format(**found))
        print("damaged {damaged_words:,} of {right_words:,} right words".format(**found))
        print("damaged {damaged_texts:,} of {right_texts:,} wholly right texts".format(**found))
    else:
        print(f"wrote {out}")
