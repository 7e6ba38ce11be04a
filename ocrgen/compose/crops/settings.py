"""The recipe's `lettering` section."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from ocrgen.compose.finishes import DEFAULT_FINISH, FINISHES, FinishSettings
from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.settings import Range, Settings, Share, Weights, span, validate
from ocrgen.materials.palettes import check_palette, palettes

_Scale = Annotated[float, Field(ge=0, le=4)]


class SpacingSettings(Settings):
    """Space added between letters."""

    normal_ems: Annotated[Range, *span(-0.2, 2)] = Field(
        (-0.045, 0.03), description="The usual letter-spacing."
    )
    wide_ems: Annotated[Range, *span(-0.2, 2)] = Field(
        (0.05, 0.4), description="The letter-spacing of the share `tracking`."
    )


class ColourSettings(Settings):
    """How ground and ink are taken from a palette."""

    ink: float = Field(
        0.7, ge=0, le=1, description="The share in the palette's ink; the rest takes its accent."
    )
    swapped: float = Field(0.12, ge=0, le=1, description="The share whose ground and ink change places.")
    jitter_levels: float = Field(
        18,
        ge=0,
        le=255,
        description="How far each colour's brightness strays; a channel strays half as far again.",
    )


class GroundSettings(Settings):
    """The patterns of `textured` and `mottled` crops."""

    texture_contrast: Annotated[Range, *span(0.01, 2)] = Field(
        (0.3, 1), description="The share of a texture's contrast that shows."
    )
    mottle_levels: Annotated[Range, *span(0, 100)] = Field(
        (6, 30), description="The standard deviation of mottle, in grey levels."
    )
    dirt: float = Field(
        0.6, ge=0, le=1, description="The share of mottle that is dirt; the rest is reflections."
    )


class FramingSettings(Settings):
    """How tightly a crop is cut. Each crop draws one looseness, from 0 to 1, for all four sides."""

    curve: float = Field(
        2.5,
        ge=0,
        le=20,
        description="Looseness is a uniform draw to this power: 0 is always loose, and more is tighter.",
    )
    line_height: float = Field(
        0,
        ge=0,
        le=1,
        description="The share that is as tall as its whole line, however short its letters are.",
    )
    side_share: Annotated[Range, *span(0, 1)] = Field(
        (0.1, 1), description="A side's place in `margin` is the looseness times a draw from this range."
    )
    side_scales: tuple[_Scale, _Scale, _Scale, _Scale] = Field(
        (1, 1, 1, 1), description="Factors on the left, top, right and bottom margins."
    )
    surroundings: Annotated[Range, *span(0.01, 10, ordered=False)] = Field(
        (0.3, 2), description="The factor on `neighbours` and `edges` in the tightest and the loosest crop."
    )


class NeighbourSettings(Settings):
    """Slivers of other text."""

    word_gap_ems: Annotated[Range, *span(0.05, 2)] = Field(
        (0.24, 0.4), description="The gap to a word at the left or right."
    )
    word_shown_ems: Annotated[Range, *span(0, 0.25)] = Field(
        (0.04, 0.18), description="How much of that word is in the crop."
    )
    line_gap_ems: Annotated[Range, *span(0.01, 2)] = Field(
        (0.06, 0.25), description="The gap to a line above or below."
    )
    line_shown_ems: Annotated[Range, *span(0, 0.5)] = Field(
        (0.04, 0.28), description="How much of that line is in the crop."
    )
    line_shift_ems: float = Field(2, ge=0, le=10, description="The most that that line is shifted sideways.")


class EdgeSettings(Settings):
    """Borders, and the ends of the panel."""

    gap_ems: Annotated[Range, *span(0, 2)] = Field((0.08, 0.3), description="The gap to an edge.")
    side_gap_ems: float = Field(0.15, ge=0, le=2, description="Added to that gap at the left and right.")
    shown_ems: Annotated[Range, *span(0, 2)] = Field(
        (0.03, 0.25), description="How far the crop reaches past an edge."
    )
    inked: float = Field(
        0.5, ge=0, le=1, description="The share of edges above and below that have the ink's colour."
    )
    ruled: float = Field(
        0.5, ge=0, le=1, description="The share of edges above and below that are thin rules."
    )
    rule_ems: Annotated[Range, *span(0.01, 2)] = Field((0.04, 0.12), description="A rule's thickness.")


class VariationSettings(Settings):
    """How far a crop on one of `grounds` strays from it."""

    scale: Annotated[Range, *span(0.25, 4)] = Field((0.9, 1.2), description="The factor on its size.")
    margin: float = Field(
        0.1, ge=0, le=1, description="How far each side moves, as a share of the text's height."
    )
    rise: float = Field(0.15, ge=0, le=2, description="How far the line's end rises or falls, likewise.")
    slant: float = Field(0.2, ge=0, le=1, description="The most that it leans for each pixel up.")
    blur: Annotated[Range, *span(0, 4)] = Field((0.6, 1.3), description="The factor on its blur.")


class LookSettings(Settings):
    """A weight, and any keys of `lettering` that differ in this look."""

    model_config = ConfigDict(extra="allow")
    share: float = Field(1, ge=0, le=1e12, description="Its weight among the looks.")


class LetteringSettings(Settings):
    """The look of word and line crops."""

    size: Annotated[Range, *span(6, 400)] = Field((18, 44), description="The em, in pixels.")
    size_follows_script: bool = Field(
        False, description="Finer scripts are 1.2 to 1.4 times as large, and a third as often `distant`."
    )
    distant: Share = Field(0, description="The share seen from afar: smaller, soft, aslant and loosely cut.")
    styles: Weights = Field(
        {"sans": 1}, min_length=1, description="Weights of font styles: tags joined by +."
    )
    weight: Annotated[Range, *span(100, 900)] = Field((400, 900), description="400 is regular, 700 bold.")
    stretch: Annotated[Range, *span(0.4, 2.5)] = Field(
        (0.8, 1.15), description="Below 1 condenses the letters."
    )
    handwritten: Share = Field(
        0, description="The share that is written by hand, as `handwriting` says, and not set in type."
    )
    italic: Share = Field(0.1, description="The share in italics.")
    tracking: Share = Field(0.15, description="The share with wide letter-spacing.")
    vertical: Share = Field(0.1, description="The share of Chinese, Japanese and Korean that runs downwards.")
    finishes: Weights = Field({"plain": 1}, min_length=1, description=f"Weights of {', '.join(FINISHES)}.")
    palettes: Weights = Field(
        {"print": 1}, min_length=1, description="Weights of groups of palettes, or of `#ground #ink #accent`."
    )
    textured: Share = Field(0.3, description="The share on brick, wood and the like.")
    mottled: Share = Field(0, description="The share with dirt or reflections over ground and letters alike.")
    margin: Annotated[Range, *span(0, 2)] = Field(
        (0, 0.35), description="On each side, in ems; mostly small."
    )
    neighbours: Share = Field(0.1, description="For each side, the chance of a sliver of other text.")
    edges: Share = Field(0.06, description="For each side, the chance of a border or of the panel's end.")
    distant_scale: float = Field(0.5, ge=0.2, le=1, description="The factor on the size of `distant` crops.")
    upside_down: Share = Field(0, description="The share that is turned by half a circle.")
    sideways: Share = Field(0, description="The share that is turned by a right angle, either way.")
    grounds: Path | None = Field(
        None,
        description="A JSON Lines list of your own blank crops. Each sets its text's place, size and colour.",
    )
    looks: dict[str, LookSettings] = Field(
        {}, description="A mixture: for each name, a `share` and the keys of `lettering` that differ."
    )
    variation: VariationSettings = VariationSettings()
    spacing: SpacingSettings = SpacingSettings()
    colour: ColourSettings = ColourSettings()
    ground: GroundSettings = GroundSettings()
    finish: FinishSettings = DEFAULT_FINISH
    framing: FramingSettings = FramingSettings()
    neighbour: NeighbourSettings = NeighbourSettings()
    edge: EdgeSettings = EdgeSettings()

    def each_look(self) -> "dict[str, LetteringSettings]":
        """The settings of each look. With no looks, these settings under the name ""."""
        shared = self.model_dump(exclude={"looks"})

        def changed(key: str, value: Any) -> Any:
            is_section = isinstance(getattr(self, key, None), Settings) and isinstance(value, dict)
            return shared[key] | value if is_section else value

        return {
            name: validate(
                LetteringSettings,
                shared | {key: changed(key, value) for key, value in (look.model_extra or {}).items()},
                f"looks.{name}",
            )
            for name, look in self.looks.items()
        } or {"": self}

    @model_validator(mode="after")
    def _valid_looks(self) -> Self:
        for name, look in self.looks.items():
            for key in {"looks", "grounds"}.intersection(look.model_extra or ()):
                raise ValueError(f"looks.{name}: `{key}` is shared by all looks; move it up to `lettering`")
        if self.looks and not any(look.share for look in self.looks.values()):
            raise ValueError("looks: every share is 0; raise one")
        try:
            self.each_look()
        except OcrgenError as error:
            raise ValueError(str(error)) from None
        return self

    @field_validator("finishes")
    @classmethod
    def _known_finishes(cls, weights: dict[str, float]) -> dict[str, float]:
        for name in weights.keys() - FINISHES:
            raise ValueError(f"unknown name '{name}'; {suggest(name, FINISHES)}")
        return weights

    @field_validator("palettes")
    @classmethod
    def _known_palettes(cls, weights: dict[str, float]) -> dict[str, float]:
        return {check_palette(name, palettes()): weight for name, weight in weights.items()}
