"""`ocrgen fit`."""

from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import Overrides, recipe_options, valued
from ocrgen.cli.output import log, progress_bar
from ocrgen.core.plurals import counted


def register(app: typer.Typer) -> None:
    app.command()(fit)


@recipe_options("fonts", "pattern", "cache")
def fit(
    examples: Annotated[
        Path,
        typer.Argument(
            metavar="EXAMPLES", help="A folder of word or line crops, or a list of labelled ones."
        ),
    ],
    overrides: Overrides,
    out: Annotated[Path, valued("DIR", "The folder for the recipe.")],
    lang: Annotated[
        str | None, valued("L", "The language of the text; by default one of its script.")
    ] = None,
    recogniser: Annotated[
        str,
        valued("MODEL", "A PP-OCR model in ONNX format, for crops with no labels; by default RapidOCR's."),
    ] = "",
) -> None:
    """Write a recipe whose crops look like your own."""
    from ocrgen.fitting import fitter
    from ocrgen.fitting.writing import RECIPE
    from ocrgen.recipe import load_recipe

    given = load_recipe({}, lang=lang, photos={"ocr": {"recogniser": recogniser}}, **overrides)
    outcome = fitter.fit(examples.expanduser(), out.expanduser(), given, log, progress_bar)
    print(f"{out / RECIPE}: {counted(outcome.looks, 'look')} from {counted(outcome.examples, 'example')}")
    print(f"{out / fitter.PAGE}: your real crops beside generated ones")
    for sentence in outcome.differences:
        log(sentence)
