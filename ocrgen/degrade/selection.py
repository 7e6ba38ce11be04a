"""Choosing a sample's degradations from a preset and the recipe's settings."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import ConfigDict, Field, field_validator

from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.plugins import load_plugin
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.core.settings import Names, Settings, Share, Weights, validate
from ocrgen.degrade import light, objects, printing, redaction, scanning, sensor, views, warps
from ocrgen.degrade.albumentations import albumentation
from ocrgen.degrade.base import Degradation, DegradationSettings, Effect, View, Warp, Wear

if TYPE_CHECKING:
    from ocrgen.labels.record import DegradationRecord

# In the order in which they happen to a picture.
DEGRADATIONS: dict[str, type[Degradation]] = {
    "ink_bleed": printing.InkBleed,
    "dot_matrix": printing.DotMatrix,
    "thermal_print": printing.ThermalPrint,
    "thermal_fade": printing.ThermalFade,
    "streaks": printing.Streaks,
    "show_through": printing.ShowThrough,
    "stain": printing.Stain,
    "weathering": printing.Weathering,
    "crumple": warps.Crumple,
    "fold": warps.Fold,
    "curl": warps.Curl,
    "cylinder": warps.Cylinder,
    "wave": warps.Wave,
    "arc": warps.Arc,
    "perspective": views.Perspective,
    "shear": views.Shear,
    "rotation": views.Rotation,
    "skew": views.Skew,
    "quarter_turn": views.QuarterTurn,
    "mirror": views.Mirror,
    "uneven_ink": scanning.UnevenInk,
    "redaction": redaction.Redaction,
    "clutter": objects.Clutter,
    "occlusion": objects.Occlusion,
    "rain": light.Rain,
    "lighting": light.Lighting,
    "shadow": light.Shadow,
    "glare": light.Glare,
    "photocopy": sensor.Photocopy,
    "binarisation": scanning.Binarisation,
    "moire": sensor.Moire,
    "softness": sensor.Softness,
    "defocus": sensor.Defocus,
    "motion_blur": sensor.MotionBlur,
    "bloom": sensor.Bloom,
    "low_contrast": light.LowContrast,
    "low_light": light.LowLight,
    "low_resolution": sensor.LowResolution,
    "noise": sensor.Noise,
    "sharpening": sensor.Sharpening,
    "jpeg": sensor.Jpeg,
}


class Preset(NamedTuple):
    odds: float  # multiplies the odds of each degradation
    strength: tuple[float, float]


PRESETS = {
    "none": Preset(0, (0, 0)),
    "light": Preset(0.6, (0.02, 0.35)),
    "medium": Preset(1, (0.1, 0.65)),
    "heavy": Preset(1.6, (0.35, 1)),
}


def settings_model(degradation: type[Degradation]) -> type[DegradationSettings]:
    """The model of the keys that a recipe may give this degradation."""
    defaults = getattr(degradation, "settings", None)
    return type(defaults) if isinstance(defaults, DegradationSettings) else DegradationSettings


class EffectSettings(DegradationSettings):
    """A degradation's chance and strength, and any of its own keys."""

    model_config = ConfigDict(extra="allow")

    def checked(self, degradation: type[Degradation], source: str) -> DegradationSettings:
        """The degradation's own keys in its own model, or an error that names `source` and the key."""
        return validate(settings_model(degradation), self.model_extra, source)


class AlbumentationSettings(Settings):
    chance: Share = 0.5
    args: dict[str, Any] = Field({}, description="The transform's own arguments.")


class DegradeSettings(Settings):
    presets: Weights = Field(
        {"light": 4, "medium": 5, "heavy": 1},
        min_length=1,
        description="Weights of none, light, medium and heavy.",
    )
    effects: dict[str, EffectSettings] = Field(
        {}, description="Changes to a degradation, by name or module:Class."
    )
    only: Names = Field((), description="Apply no degradations but these.")
    albumentations: dict[str, AlbumentationSettings] = Field(
        {}, description="Photometric transforms, applied last."
    )

    @field_validator("presets")
    @classmethod
    def _known_presets(cls, presets: dict[str, float]) -> dict[str, float]:
        for name in presets.keys() - PRESETS:
            raise ValueError(f"unknown preset '{name}'; {suggest(name, PRESETS)}")
        return presets

    @field_validator("effects")
    @classmethod
    def _known_keys(cls, effects: dict[str, EffectSettings]) -> dict[str, EffectSettings]:
        """Reading a recipe imports no plug-in, so the Degrader checks the keys of those."""
        for name, effect in effects.items():
            if effect.model_extra and name in DEGRADATIONS:
                try:
                    own = effect.checked(DEGRADATIONS[name], name)
                except OcrgenError as error:
                    raise ValueError(str(error)) from None
                effects[name] = effect.model_copy(update=own.model_dump(mode="json", exclude_unset=True))
        return effects


class Chosen(NamedTuple):
    """One of a sample's degradations."""

    name: str
    strength: float
    degradation: Degradation

    def eased(self, share: float, rng: Rng) -> "Chosen":
        """The same kind of degradation, drawn again at a share of this one's strength."""
        strength = round(share * self.strength, 2)
        return Chosen(self.name, strength, self.degradation.sample(rng, strength))


@functools.cache
def _stages(degradation: type[Degradation]) -> list[int]:
    return [number for number, base in enumerate((Wear, Warp, View, Effect)) if issubclass(degradation, base)]


class Degradations:
    """A sample's degradations: in the order in which they happen, and by the stage that applies them."""

    __slots__ = ("chosen", "effects", "views", "warps", "wear")

    def __init__(self, chosen: Sequence[Chosen] = ()) -> None:
        self.chosen = chosen
        self.wear: list[Wear] = []
        self.warps: list[Warp] = []
        self.views: list[View] = []
        self.effects: list[Effect] = []
        lists: tuple[list[Any], ...] = self.wear, self.warps, self.views, self.effects
        for _, _, degradation in chosen:
            for stage in _stages(degradation.__class__):
                lists[stage].append(degradation)

    @property
    def record(self) -> list["DegradationRecord"]:
        return [{"name": name, "strength": strength} for name, strength, _ in self.chosen]


class _Candidate(NamedTuple):
    name: str
    degradation: type[Any]
    chance: float
    strength: tuple[float, float]


class Degrader:
    """Draws the degradations of each sample, as a recipe's `degrade` section asks."""

    def __init__(self, settings: DegradeSettings) -> None:
        self.presets = Weighted(settings.presets)
        named = {
            name: load_plugin("degradation", name, DEGRADATIONS)
            for name in (*settings.effects, *settings.only)
        }
        for name, found in named.items():
            if not (isinstance(found, type) and issubclass(found, Wear | View | Effect)):
                raise OcrgenError(
                    f"{name} is not a degradation; derive it from a class in ocrgen.degrade.base"
                )
            if (effect := settings.effects.get(name)) and effect.model_extra:
                own = effect.checked(found, f"degrade.effects.{name}")
                named[name] = type(found.__name__, (found,), {"settings": own})
        self.classes = {
            name: found
            for name, found in (DEGRADATIONS | named).items()
            if name in (settings.only or (name,))
        }
        self._changes = dict(settings.effects)
        for name, transform in settings.albumentations.items():
            self.classes[name] = albumentation(name, transform.args)
            self._changes[name] = EffectSettings(chance=transform.chance, strength=(1, 1))
        self._candidates = functools.cache(self._find_candidates)

    def choose(self, preset: str, traits: frozenset[str], rng: Rng) -> Degradations:
        """The degradations of a scene with these traits under this preset, ready to apply."""
        chosen = []
        for name, found, probability, (weakest, strongest) in self._candidates(preset, traits):
            if rng.random() < probability:
                strength = round(rng.uniform(weakest, strongest), 2)
                chosen.append(Chosen(name, strength, found.sample(rng, strength)))
        return Degradations(chosen)

    def _find_candidates(self, preset: str, traits: frozenset[str]) -> list[_Candidate]:
        odds, strength = PRESETS[preset]
        candidates = []
        for name, found in self.classes.items() if odds else ():
            if found.needs and traits.isdisjoint(found.needs):
                continue
            change = self._changes.get(name) or EffectSettings()
            chance = max([found.chance, *(found.likelier.get(trait, 0) for trait in traits)])
            usual = odds * chance / (1 + (odds - 1) * chance)
            candidates.append(
                _Candidate(
                    name,
                    found,
                    usual if change.chance is None else change.chance,
                    change.strength or strength,
                )
            )
        return candidates
