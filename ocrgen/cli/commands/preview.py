"""`ocrgen preview`."""

from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import Overrides, RecipeArgument, with_recipe_options
from ocrgen.cli.output import log
from ocrgen.core.plurals import counted


def register(app: typer.Typer) -> None:
    app.command()(preview)


@with_recipe_options
def preview(
    recipe: RecipeArgument,
    overrides: Overrides,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A PNG, JPEG or WebP file.")] = Path("sheet.png"),
    count: Annotated[int | None, typer.Option(metavar="N", help="By default 12 scenes or 96 crops.")] = None,
    overlay: Annotated[bool, typer.Option("--overlay", help="Draw the labels over the images.")] = False,
) -> None:
    """Draw a recipe's first samples on a contact sheet."""
    from ocrgen.pipeline.dataset import Dataset
    from ocrgen.run.preview import write_preview

    shown = write_preview(Dataset(recipe, **overrides), out, count, overlay, log)
    print(f"{out}: {counted(shown, 'sample')}")
