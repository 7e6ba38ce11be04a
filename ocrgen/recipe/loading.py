"""From a name or a file, and the options that override it, to a validated recipe."""

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.files import builtin
from ocrgen.core.settings import MAX_YAML_DEPTH, Settings, as_weights, parse_yaml, read_yaml, validate
from ocrgen.recipe.model import Recipe

MAX_EXTENDS = 16

# A plain value for one of these keys is short for the longer path: `text: FILE` is `text: {files: FILE}`.
SHORTHANDS = {
    "text": "text.files",
    "pattern": "text.patterns",
    "encoding": "text.encoding",
    "fonts": "fonts.folders",
    "backgrounds": "backgrounds.folders",
    "photos": "photos.folders",
    "diffusion": "backgrounds.diffusion.model",
    "translator": "translation.translator",
    "glossary": "translation.glossary",
    "degrade": "degrade.presets",
}
_MERGED_BY_NAME = frozenset({"effects", "albumentations"})

Data = dict[str, Any]
RecipeSource = str | os.PathLike[str] | Mapping[str, Any] | Recipe


class _Layer(NamedTuple):
    source: object  # a file, or the options
    data: Data  # its keys, merged over those of the layers before it


def builtin_recipes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(builtin("recipes").glob("*.yaml"))}


def load_recipe(recipe: RecipeSource, **overrides: Any) -> Recipe:
    """A built-in name, a YAML file or a mapping, with overrides named as the recipe's keys or the options.

    An override of None is ignored. `set` takes `key.path=value` strings, or a mapping from paths to values.
    """
    if isinstance(recipe, Recipe):
        layers = [_Layer("recipe", recipe.model_dump())]
    elif isinstance(recipe, Mapping):
        layers = _resolved(dict(recipe), Path(), "recipe", ())
    else:
        layers = _read(os.fspath(recipe), Path(), ())
    source, data = layers[-1]
    assignments = overrides.pop("set", None) or ()
    given = {key: value for key, value in overrides.items() if value is not None}
    data = _merged(data, _expanded(given), Recipe)
    layers.append(_Layer("the options", data))
    for path, value in _assignments(assignments):
        keys = (SHORTHANDS[path] if _is_shorthand(path, value) else path).split(".")
        if len(keys) > MAX_YAML_DEPTH:
            raise OcrgenError(f"--set {path} goes past the limit of {MAX_YAML_DEPTH} levels; shorten it")
        data = _assigned(data, keys, value)
        layers.append(_Layer("--set", data))
    loaded = _validated(layers)
    try:
        orjson.dumps(loaded.without_paths())
    except (TypeError, ValueError) as error:
        raise OcrgenError(
            f"{source} holds a value that a manifest cannot ({error}); use plain text and smaller numbers"
        ) from None
    return loaded


def _validated(layers: list[_Layer]) -> Recipe:
    """The last layer as a recipe. A fault is laid to the file or the option that brought it in."""

    def attempt(layer: _Layer) -> Recipe | str:
        try:
            return validate(Recipe, _anchored(layer.data, Recipe, Path()), "")
        except OcrgenError as error:
            return str(error).removeprefix(": ")

    outcome = attempt(layers[-1])
    if isinstance(outcome, Recipe):
        return outcome
    while len(layers) > 1 and attempt(layers[-2]) == outcome:
        layers = layers[:-1]
    raise OcrgenError(f"{layers[-1].source}: {outcome}")


def _read(name: str, folder: Path, chain: tuple[Path, ...], named_by: str = "") -> list[_Layer]:
    path = builtin_recipes().get(name) or folder / name
    if not os.path.isfile(path):
        raise OcrgenError(f"{named_by}no recipe or file named '{name}'; {suggest(name, builtin_recipes())}")
    if path.resolve() in chain or len(chain) >= MAX_EXTENDS:
        raise OcrgenError(
            f"{path}: extends: recipes go round in a circle or past {MAX_EXTENDS} deep; remove a step"
        )
    return _resolved(read_yaml(path), path.parent, path, (*chain, path.resolve()))


def _resolved(data: Any, folder: Path, source: object, chain: tuple[Path, ...]) -> list[_Layer]:
    if not isinstance(data, dict):
        raise OcrgenError(
            f"{source} is not a recipe, which is a mapping of keys; start one with `ocrgen init`"
        )
    if {"content", "layout"} <= data.keys():
        if not isinstance(source, Path):
            raise OcrgenError("this is a template; save it, and name the file in place of a recipe")
        data = {"templates": source.name}
    bases = _read(str(data["extends"]), folder, chain, f"{source}: extends: ") if data.get("extends") else []
    own = _expanded({key: value for key, value in data.items() if key != "extends" and value is not None})
    merged = _merged(bases[-1].data if bases else {}, _anchored(own, Recipe, folder), Recipe)
    return [*bases, _Layer(source, merged)]


def _section(model: type[Settings], key: Any) -> type[Settings] | None:
    kind = model.model_fields[key].annotation if key in model.model_fields else None
    return kind if isinstance(kind, type) and issubclass(kind, Settings) else None


def _is_shorthand(key: Any, value: Any) -> bool:
    """A mapping under a section's name is the section itself."""
    return key in SHORTHANDS and not (isinstance(value, dict) and key in Recipe.model_fields)


def _expanded(data: Data) -> Data:
    short = {key: value for key, value in data.items() if _is_shorthand(key, value)}
    whole = {key: value for key, value in data.items() if key not in short}
    return functools.reduce(
        lambda so_far, key: _assigned(so_far, SHORTHANDS[key].split("."), short[key]), short, whole
    )


def _merged(base: Data, changes: Data, model: type[Settings]) -> Data:
    """Sections merge key by key. Any other value, weights included, replaces the one before."""
    merged = {**base, **changes}
    for key, change in changes.items():
        if isinstance(change, dict) and isinstance(old := base.get(key), dict):
            if section := _section(model, key):
                merged[key] = _merged(old, change, section)
            elif key in _MERGED_BY_NAME:
                merged[key] = {**old, **change}
    return merged


def _anchored(data: Data, model: type[Settings], folder: Path) -> Data:
    """The data with its paths made absolute, so that they mean the same in any worker."""

    def absolute(key: str, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [absolute(key, item) for item in value]
        if isinstance(value, str) and (meant := model.located(key, value, folder)) is not None:
            return meant
        if not isinstance(value, str | Path) or key not in model.path_keys():
            return value
        if "\0" in str(value):
            raise OcrgenError(f"the path {str(value)!r} holds a NUL; in YAML, put a path in single quotes")
        return str((folder / os.path.expanduser(value)).absolute())

    anchored = dict(data)
    for key, value in data.items():
        if (section := _section(model, key)) and isinstance(value, dict):
            anchored[key] = _anchored(value, section, folder)
        elif key in model.path_keys() or isinstance(value, str):
            anchored[key] = absolute(key, value)
    return anchored


def _assignments(given: str | Iterable[str] | Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    if isinstance(given, Mapping):
        yield from given.items()
        return
    for assignment in [given] if isinstance(given, str) else given:
        path, equals, text = assignment.partition("=")
        if not equals:
            raise OcrgenError(f"--set {assignment} has no value; write it as key.path=value")
        yield path.strip(), text if _takes_text(path.strip()) else parse_yaml(text, f"--set {path}")


def _takes_text(path: str) -> bool:
    """YAML would read a marker of `###` as a comment, and a character set of `0123` as a number."""
    model: type[Settings] | None = Recipe
    *sections, key = path.split(".")
    for name in sections:
        model = model and _section(model, name)
    return bool(model and key in model.model_fields and model.model_fields[key].annotation is str)


def _assigned(data: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    data = weights if isinstance(weights := as_weights(data), dict) else {}
    return {**data, path[0]: _assigned(data.get(path[0]), path[1:], value)}
