"""`ocrgen recipes`, `languages`, `fonts` and `init`."""

import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import Overrides, recipe_options
from ocrgen.cli.output import log, print_table
from ocrgen.core.plurals import counted

_NEAREST_FAMILIES, _NAMED_CHARACTERS = 5, 50


def register(app: typer.Typer) -> None:
    for command in (recipes, languages, fonts, init):
        app.command()(command)


def recipes() -> None:
    """List the built-in recipes."""
    from ocrgen.run import listings

    print_table(("recipe", "what it draws"), listings.recipe_rows())


def languages() -> None:
    """List the languages, with their fonts and words. Others need only --text and --fonts."""
    from ocrgen.run import listings

    print_table(listings.LANGUAGE_COLUMNS, listings.language_rows())


@recipe_options("lang", "text", "encoding", "fonts", "cache", "set")
def fonts(overrides: Overrides) -> None:
    """List the fonts or, with --text, say which cover your text."""
    from ocrgen.recipe import load_recipe
    from ocrgen.run import listings

    recipe = load_recipe({}, **overrides)
    library = listings.open_fonts(recipe)
    for path, fault in library.skipped.items():
        log(f"skipped {path}: {fault}")
    if not recipe.text.files:
        print_table(("family", "styles", "licence", "languages"), listings.font_rows(recipe, library))
        return
    for lang, characters, families, uncovered in listings.coverage(recipe, library):
        whole = [name for name, share in families if share == 1]
        nearest = [f"{name} {int(share * 1000) / 10}%" for name, share in families if 0 < share < 1]
        print(f"{lang}: {counted(characters, 'different character')}")
        print(f"  families that draw them all ({len(whole)}): {', '.join(whole) or 'none'}")
        if nearest:
            print(f"  next best, by share of the text: {', '.join(nearest[:_NEAREST_FAMILIES])}")
        print(f"  characters that no face draws: {len(uncovered):,}")
        for letter, count in list(uncovered.items())[:_NAMED_CHARACTERS]:
            print(f"    {letter!r} U+{ord(letter):04X} {unicodedata.name(letter, '')} ({count:,})")


def init(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="The recipe to write.")] = Path(
        "recipe.yaml"
    ),
    extends: Annotated[str, typer.Option(metavar="RECIPE", help="The recipe to build on.")] = "default",
) -> None:
    """Start a recipe of your own."""
    from ocrgen.run import listings

    listings.start_recipe(file, extends)
    print(f"wrote {file}; edit it, then run `ocrgen preview` on it")
