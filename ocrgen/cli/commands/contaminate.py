"""`ocrgen contaminate`."""

from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import Encoding, Only, Seed
from ocrgen.cli.output import log, print_table


def register(app: typer.Typer) -> None:
    app.command()(contaminate)


def contaminate(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Clean text, a passage a line.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for pairs.jsonl.")],
    profile: Annotated[
        str, typer.Option(metavar="FILE", help="A profile's file or a shipped name; auto goes by script.")
    ] = "auto",
    rate: Annotated[
        list[str] | None, typer.Option(metavar="KIND=RATE", help="Such as deletion=0.02. May be repeated.")
    ] = None,
    only: Only = None,
    width: Annotated[int, typer.Option(metavar="N", help="Grapheme clusters in a line.")] = 60,
    lines: Annotated[int, typer.Option(metavar="N", help="Lines in a pair.")] = 6,
    clean: Annotated[float, typer.Option(metavar="SHARE", help="Pairs left alone on purpose.")] = 0.1,
    seed: Seed = 0,
    encoding: Encoding = "utf-8",
) -> None:
    """Put OCR errors into clean text, to train a corrector."""
    from ocrgen.studies.errors.contamination import PAIRS, Contamination, write_pairs
    from ocrgen.studies.errors.profile import KINDS, kinds_named, parse_rates

    kinds = kinds_named(only or ())
    contamination = Contamination(profile, parse_rates(rate or ()), kinds, width, lines, clean, seed)
    counts = write_pairs(file, out, contamination, encoding)
    print(f"{out / PAIRS}: pairs {counts['pairs']:,}, of which clean {counts['clean']:,}\n")
    print_table(["error", "count"], [[kind, f"{counts[kind]:,}"] for kind in kinds or KINDS])
    if absent := [kind for kind in kinds if not counts[kind]]:
        log(f"no {absent[0]} error was made; give more text, or a higher --rate {absent[0]}=RATE")
