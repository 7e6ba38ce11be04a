"""`ocrgen translate-image`."""

from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import Overrides, recipe_options
from ocrgen.cli.output import log
from ocrgen.core.plurals import counted


def register(app: typer.Typer) -> None:
    app.command("translate-image")(translate_image)


@recipe_options("translator", "glossary", "encoding", "fonts", "cache", "set")
def translate_image(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Photos, or folders of them.")],
    overrides: Overrides,
    to: Annotated[str, typer.Option(metavar="L2", help="The language to put in the text's place.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    lang: Annotated[str, typer.Option(metavar="L", help="The language of the photos' text.")] = "en",
    masks: Annotated[
        bool, typer.Option("--masks", help="Add the mask of changed pixels, and the photo with no text.")
    ] = False,
    boxes: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Your own boxes and text: ICDAR, PaddleOCR or JSON Lines."),
    ] = None,
    segmenter: Annotated[str | None, typer.Option(metavar="S", help="fast, sam2 or sam2:MODEL.")] = None,
    eraser: Annotated[str | None, typer.Option(metavar="E", help="fast, lama or lama:FILE.")] = None,
) -> None:
    """Replace the text in photos with its translation, in the same perspective and look."""
    from ocrgen.pipeline.photo_batch import translate_images
    from ocrgen.recipe import load_recipe

    chosen = {"boxes": boxes, "segmenter": segmenter, "eraser": eraser}
    photos = {key: value for key, value in chosen.items() if value}
    recipe = load_recipe({}, lang=lang, to=to, masks=masks, photos=photos, **overrides)
    outcome = translate_images(images, out, recipe, log)
    left = "".join(f"; {times:,} left ({reason})" for reason, times in outcome.left.most_common())
    skipped = f", {len(outcome.failed):,} skipped" if outcome.failed else ""
    photos_done, blocks = counted(len(outcome.written), "photo"), counted(outcome.replaced, "block")
    print(f"{out}: {photos_done}{skipped}, {blocks} replaced{left}")
    if outcome.left["not in the phrasebook"]:
        log("the phrasebook has set phrases only; for the rest, give --translator or --glossary")
    if not outcome.written:
        raise typer.Exit(1)
