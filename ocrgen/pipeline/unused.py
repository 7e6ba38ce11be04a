"""Settings that would do nothing. One that a built-in recipe gives is never blamed on the user."""

import contextlib
import functools
import operator
from collections.abc import Iterator, Mapping
from typing import Any

from ocrgen.compose.base import Composer
from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.seeds import stream
from ocrgen.core.settings import Settings
from ocrgen.pipeline.mix import Mix
from ocrgen.recipe import Recipe, builtin_recipes, load_recipe

_TRIALS = 500  # plans of each kind, before a trait is taken never to occur


@functools.cache
def _built_in() -> list[Recipe]:
    return [load_recipe(name) for name in builtin_recipes()]


def own_keys(recipe: Recipe, *paths: str) -> Iterator[str]:
    """The keys at or under these dotted paths whose values are the user's own."""
    for path in paths:
        value_in = operator.attrgetter(path)
        value = value_in(recipe)
        if value == value_in(Recipe()):
            continue
        if isinstance(value, Settings):
            yield from own_keys(recipe, *(f"{path}.{key}" for key in type(value).model_fields))
        elif all(value != value_in(other) for other in _built_in()):
            yield path


def _own_effects(recipe: Recipe) -> list[str]:
    return [
        name
        for name, effect in recipe.degrade.effects.items()
        if effect.chance != 0 and all(effect != other.degrade.effects.get(name) for other in _built_in())
    ]


def check_degradations(
    recipe: Recipe, classes: Mapping[str, Any], composers: Mapping[str, Composer], mix: Mix
) -> None:
    """Refuse a degradation that the user asks for and that suits none of the recipe's scenes.

    `classes` are the degradations in use, by name.
    """
    wishes = {f"degrade.effects.{name}": [name] for name in _own_effects(recipe) if name in classes}
    if not recipe.degrade.albumentations:  # they apply whatever `only` says
        wishes |= {key: list(recipe.degrade.only) for key in own_keys(recipe, "degrade.only")}
    unmet = {
        key: {trait for name in names for trait in classes[name].needs}
        for key, names in wishes.items()
        if all(classes[name].needs for name in names)
    }
    planned = False
    for trial in range(_TRIALS):
        for kind, composer in composers.items():
            if not unmet:
                return
            spec = mix.spec(0, rng := stream("trial", trial), may_be_blank=False)
            spec.kind = kind
            try:
                with contextlib.suppress(Rejected):
                    traits, planned = composer.plan(spec, rng).traits, True
                    unmet = {key: needs for key, needs in unmet.items() if traits.isdisjoint(needs)}
            except OcrgenError:  # drawing will name that fault
                return
    for key, needs in unmet.items() if planned else ():
        raise OcrgenError(
            f"{key} suits none of this recipe's scenes, as it needs the trait {' or '.join(sorted(needs))}; "
            "leave it out, or draw a kind that has that trait"
        )


def notes(recipe: Recipe, has_crops: bool, has_photos: bool) -> Iterator[str]:
    """A line for each group of the user's keys that another setting leaves without effect."""
    degrade, backgrounds = recipe.degrade, recipe.backgrounds
    idle = (
        (not has_crops, "text.tokens text.lines text.cases", "only word and line crops take it"),
        (not has_photos, "photos", "take the `photos` recipe, or add 'photo' to `kinds`"),
        (not recipe.translation.uses_model, "translation.beams translation.precision", "give a --translator"),
        (not recipe.text.files, "translation.source", "it is the language of your --text"),
        (not recipe.translation.uses_model, "translation.pool", "give a --translator"),
        (not backgrounds.diffusion.model, "backgrounds.diffusion", "name a backgrounds.diffusion.model"),
        (not (backgrounds.folders or backgrounds.diffusion.model), "backgrounds.share", "give --backgrounds"),
        (recipe.image.format == "png", "image.quality", "PNG has no quality"),
        (not _is_degraded(recipe), "degrade.only degrade.albumentations", "the preset is `none`"),
    )
    for applies, paths, reason in idle:
        for key in own_keys(recipe, *paths.split()) if applies else ():
            yield f"{key} is not used: {reason}"
    for name in _own_effects(recipe):
        if not _is_degraded(recipe):
            yield f"the degradation {name} is not used: the preset is `none`"
        elif degrade.only and name not in degrade.only:
            yield f"the degradation {name} is not used: degrade.only leaves it out"


def _is_degraded(recipe: Recipe) -> bool:
    return any(weight for preset, weight in recipe.degrade.presets.items() if preset != "none")
