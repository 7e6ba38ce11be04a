"""The YAML and the command that give what is on screen, both from one list of changes to the recipe."""

import math
import os
import shlex
from collections.abc import Iterator
from typing import Any

import yaml

from ocrgen.core.settings import Settings
from ocrgen.recipe import Recipe, builtin_recipes, load_recipe

_USUAL_COUNT = 1000

Change = tuple[tuple[str, ...], Any]  # a key's path, and its new value


def recipe_snippet(source: str, recipe: Recipe, seed: int, least_count: int) -> dict[str, str]:
    changes = list(_changes((), load_recipe(source), recipe))
    document: dict[str, Any] = {"extends": source if source in builtin_recipes() else os.path.abspath(source)}
    words = ["ocrgen", "generate", source, "--out", "data", "--count", str(max(_USUAL_COUNT, least_count))]
    words += ["--seed", str(seed)]
    for path, value in changes:
        section = document
        for name in path[:-1]:
            section = section.setdefault(name, {})
        section[path[-1]] = value
        words += _option(".".join(path), value)
    lines = [
        yaml.safe_dump({key: value}, sort_keys=False, allow_unicode=True, default_flow_style=style)
        for key, value in document.items()
        for style in [None if isinstance(value, dict | list) else False]
    ]
    return {"yaml": "".join([f"# Generate with --seed {seed}\n", *lines]), "command": shlex.join(words)}


def _changes(path: tuple[str, ...], old: Settings, new: Settings) -> Iterator[Change]:
    before, after = (_tidy(one.model_dump(mode="json", exclude_none=True)) for one in (old, new))
    for key, value in after.items():
        if isinstance(section := getattr(new, key), Settings):
            yield from _changes((*path, key), getattr(old, key), section)
        elif key == "effects" and "." not in "".join(value):  # a plug-in's name cannot be part of a path
            yield from (
                ((*path, key, name), one) for name, one in value.items() if one != before[key].get(name)
            )
        elif repr(value) != repr(before.get(key)):  # the order of weights decides what is drawn
            yield (*path, key), value


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: item if key == "args" else _tidy(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidy(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _option(path: str, value: Any) -> list[str]:
    if path in ("twin", "masks"):
        return [f"--{path}" if value else f"--no-{path}"]
    if path in ("lang", "to", "degrade.presets") and value:
        weights = (name if weight == 1 else f"{name}:{weight}" for name, weight in value.items())
        return [f"--{path.removesuffix('.presets')}", ",".join(weights)]
    if not isinstance(value, str):
        value = yaml.safe_dump(value, default_flow_style=True, sort_keys=False, width=math.inf)
        value = value.removesuffix("...\n").strip()
    return ["--set", f"{path}={value}"]
