"""The live page's controls, and the only changes to a recipe that they can make.

Every name must be one that the recipe or ocrgen offers, so a request can name no file and no plug-in.
"""

import statistics
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from ocrgen.compose.registry import COMPOSERS
from ocrgen.compose.templates.files import own_kinds
from ocrgen.core.errors import unknown
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.settings import Names, Settings, Share, as_weights
from ocrgen.degrade.selection import DEGRADATIONS, PRESETS, EffectSettings
from ocrgen.insitu.settings import PHOTO_KIND
from ocrgen.pipeline.dataset import MAX_INDEX, Dataset
from ocrgen.recipe import Recipe, load_recipe


class Controls(Settings):
    """What is left out stays as the recipe has it."""

    seed: int | None = Field(None, gt=-(2**63), lt=2**63)
    start: int = Field(0, ge=0, le=MAX_INDEX)
    kinds: Names = ()
    lang: Names = ()
    to: Names = ()
    styles: Names = ()
    degrade: str = ""
    # `noise:0.6,jpeg:off`: always, at that strength; or never.
    effects: Annotated[dict[str, Share | Literal["off"]], BeforeValidator(as_weights)] = Field({})
    twin: bool | None = None
    masks: bool | None = None


class Choices(NamedTuple):
    """What the controls offer for one recipe."""

    kinds: list[str]
    lang: list[str]
    to: list[str]
    styles: list[str]
    degrade: list[str]
    effects: list[str]

    @classmethod
    def of(cls, dataset: Dataset) -> "Choices":
        resources, mix = dataset.resources, dataset.mix
        langs = resources.corpus.languages if resources.corpus else BUILT_IN
        targets = resources.corpus.targets if resources.corpus else BUILT_IN
        return cls(
            list(
                dict.fromkeys(
                    [
                        *mix.kinds,
                        *own_kinds(dataset.recipe.templates),
                        *(kind for kind in COMPOSERS if kind != PHOTO_KIND),
                    ]
                )
            ),
            list(dict.fromkeys([*langs, *mix.langs])),
            list(dict.fromkeys([*targets, *dataset.recipe.to])),
            sorted({tag for family in resources.fonts.families for tag in family.tags}),
            list(PRESETS),
            list(DEGRADATIONS),
        )


def controlled(recipe: Recipe, controls: Controls, choices: Choices) -> Recipe:
    _check("kind", controls.kinds, choices.kinds)
    _check("language", controls.lang, choices.lang)
    _check("language", controls.to, choices.to)
    _check("font style", controls.styles, choices.styles)
    _check("preset", [controls.degrade] if controls.degrade else [], choices.degrade)
    _check("degradation", controls.effects, choices.effects)
    kinds = _weighted(controls.kinds, recipe.kinds)
    forced = [name for name, wish in controls.effects.items() if wish != "off"]
    wishes: dict[str, Any] = {
        # A recipe must list the kinds of its own templates, if only with no weight.
        "kinds": kinds and kinds | {kind: 0 for kind in own_kinds(recipe.templates) if kind not in kinds},
        "lang": _weighted(controls.lang, recipe.lang),
        "to": _weighted(controls.to, recipe.to),
        "fonts.styles": controls.styles,
        "degrade.presets": controls.degrade,
        "degrade.only": recipe.degrade.only and list(dict.fromkeys([*recipe.degrade.only, *forced])),
    }
    for name, wish in controls.effects.items():
        own = recipe.degrade.effects.get(name, EffectSettings()).model_extra or {}
        wishes[f"degrade.effects.{name}"] = (
            own | {"chance": 1, "strength": wish} if name in forced else {"chance": 0}
        )
    changes = {path: value for path, value in wishes.items() if value}
    return load_recipe(recipe, twin=controls.twin, masks=controls.masks, set=changes)


def _check(what: str, names: Collection[str], valid: Sequence[str]) -> None:
    for name in names:
        if name not in valid:
            raise unknown(what, name, valid)


def _weighted(names: Sequence[str], weights: Mapping[str, float]) -> dict[str, float]:
    """The chosen names keep the recipe's weights, and a new one gets a middling weight."""
    middling = statistics.median_low([weight for weight in weights.values() if weight] or [1])
    return {name: weights.get(name) or middling for name in names}
