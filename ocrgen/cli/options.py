"""Options that several commands share, among them those that override a recipe.

    @app.command()
    @with_recipe_options
    def draw(recipe: RecipeArgument, overrides: Overrides) -> None:
        ocrgen.Dataset(recipe, **overrides)

`overrides` holds `seed`, and each other option under its own name if it was given. For `load_recipe`,
which takes no seed, first call `overrides.pop("seed")`.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

Overrides = dict[str, Any]
RecipeArgument = Annotated[str, typer.Argument(metavar="RECIPE", help="A built-in recipe or a YAML file.")]
DatasetArgument = Annotated[str, typer.Argument(metavar="DIR", help="A dataset's folder or fsspec URL.")]
WorkersOption = Annotated[
    int | None, typer.Option(metavar="W", help="Processes; by default one a core. 1 runs in this one.")
]
Encoding = Annotated[str, typer.Option(metavar="NAME", help="The encoding of your text, if it is not UTF-8.")]
Only = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KIND",
        help="insertion, deletion, substitution, transposition, over-segmentation, under-segmentation, "
        "segmentation (both) or column. May be repeated.",
    ),
]
Seed = Annotated[int, typer.Option(metavar="S", help="Another seed gives other draws.")]
Engine = Annotated[str, typer.Option(metavar="E", help="tesseract, rapidocr, hf:MODEL or openai:MODEL.")]
Concurrency = Annotated[int, typer.Option(metavar="N", help="Images at once; 0 lets the engine choose.")]

_OPTIONS: dict[str, tuple[Any, str, str]] = {
    "seed": (int, "S", "Another seed gives other samples. By default 0."),
    "lang": (list[str], "LANGS", "Languages in the images: ja,ar or, with weights, ja:3,ar:1."),
    "to": (list[str], "LANGS", "Languages of the translations."),
    "degrade": (str, "PRESET", "none, light, medium or heavy."),
    "text": (list[str], "FILE", "Your text, as a file or URL; or wikipedia, fineweb or opus."),
    "pattern": (list[str], "REGEX", "The text of words and lines matches it. May be repeated."),
    "encoding": (str, "NAME", "The encoding of your text, if it is not UTF-8."),
    "fonts": (list[str], "DIR", "Your own fonts, or `library` for the large font library."),
    "backgrounds": (list[str], "DIR", "Your own background pictures. Text in them is cropped away."),
    "photos": (list[str], "DIR", "Real photos, whose text is replaced."),
    "twin": (bool, "", "Add the same picture in the translation's language."),
    "masks": (bool, "", "Add the mask of visible ink, and the picture with no text."),
    "tasks": (list[str], "TASKS", "Add questions and answers, such as read,translate."),
    "translator": (str, "T", "phrasebook, argos, hf:MODEL or module:Class."),
    "glossary": (str, "FILE", "A table of fixed translations."),
    "cache": (str, "DIR", "Where slow work is kept."),
    "split": (str, "NAME", "train, validation or test. Splits share no sample."),
    "set": (list[str], "KEY=VALUE", "Set any recipe key, such as image.format=png. May be repeated."),
}
_LISTED = ("lang", "to", "tasks")  # repeating one of these is the same as a comma


def valued(metavar: str, about: str) -> Any:
    return typer.Option(metavar=metavar, help=about)


def _parameter(name: str) -> inspect.Parameter:
    kind, metavar, about = _OPTIONS[name]
    flag = f"--{name}/--no-{name}" if kind is bool else f"--{name}"
    option = typer.Option(flag, metavar=metavar or None, help=about, show_default=False)
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def recipe_options(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Put the named options in the place of a command's `overrides` parameter."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def gathered(**arguments: Any) -> None:
            given = {name: value for name in names if (value := arguments.pop(name)) is not None}
            given |= {name: ",".join(given[name]) for name in given.keys() & _LISTED}
            command(**arguments, overrides={"seed": 0, **given} if "seed" in names else given)

        own = [one for one in inspect.signature(command).parameters.values() if one.name != "overrides"]
        parameters = [*own, *map(_parameter, names)]
        vars(gathered)["__signature__"] = inspect.Signature(parameters)
        gathered.__annotations__ = {one.name: one.annotation for one in parameters}
        return gathered

    return decorate


with_recipe_options = recipe_options(*_OPTIONS)
