"""`ocrgen prepare`."""

from typing import Annotated

import typer

from ocrgen.cli.options import Overrides, RecipeArgument, with_recipe_options
from ocrgen.cli.output import log
from ocrgen.core.plurals import counted


def register(app: typer.Typer) -> None:
    app.command()(prepare)


@with_recipe_options
def prepare(
    recipe: RecipeArgument,
    overrides: Overrides,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Enough for this many samples; by default, any number."),
    ] = None,
) -> None:
    """Fill the cache with fonts, translations and backgrounds, so that drawing needs no model or network."""
    from ocrgen.pipeline import prepare as preparing
    from ocrgen.pipeline.dataset import MAX_INDEX, Dataset

    dataset = Dataset(recipe, **overrides)
    provenance = preparing.prepare(dataset, count or MAX_INDEX + 1, log)
    for name, licence in provenance.licences.get("models", {}).items():
        print(f"{name}: licence {licence}")
    enough = counted(count, "sample") if count else "any number of samples"
    print(f"{dataset.resources.cache.root}: ready for {enough}")
