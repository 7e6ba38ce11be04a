"""A writer's hand: the habits and the pen that stay the same through a sample or a field."""

import math
from typing import Annotated, NamedTuple

from pydantic import Field, field_validator

from ocrgen.core.errors import suggest
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.core.settings import Range, Settings, Share, ShareSpan, Weights, span
from ocrgen.typeset.handwriting.models import JOINED, STYLE
from ocrgen.typeset.handwriting.pens import PENS, Pen
from ocrgen.typeset.library import FontRequest


class HandwritingSettings(Settings):
    """The writers of handwritten crops, and of `font: hand` in templates."""

    untidiness: ShareSpan = Field(
        (0.5, 1), description="In crops, how much letters and the baseline vary. A template says `hand`."
    )
    slant_degrees: Annotated[Range, *span(-45, 60)] = Field(
        (-10, 52),
        description="How far letters lean to the right. Scripts without capitals lean a third as far.",
    )
    width: Annotated[Range, *span(0.5, 2)] = Field((0.85, 1.6), description="A factor on the letters' width.")
    spacing_ems: Annotated[Range, *span(-0.1, 0.5)] = Field(
        (-0.01, 0.2), description="Space added between letters."
    )
    word_gap_ems: Annotated[Range, *span(0, 2)] = Field(
        (0.05, 0.4), description="Space added between words, where the line has room."
    )
    ascenders: Annotated[Range, *span(0.5, 2)] = Field(
        (0.8, 1.8), description="A factor on the length of ascenders and descenders."
    )
    drift_ems: Annotated[Range, *span(0, 0.5)] = Field(
        (0.03, 0.1), description="How far the untidiest baseline wanders."
    )
    joined: Share = Field(0.8, description="The share of writers who join Latin, Greek and Cyrillic letters.")
    pens: Weights = Field(
        {"ballpoint": 40, "fountain": 25, "pencil": 14, "felt": 14, "stylus": 7},
        min_length=1,
        description=f"Weights of {', '.join(PENS)}. Light ink on a dark template is chalk.",
    )
    pen_width: Annotated[Range, *span(0.5, 3)] = Field(
        (0.85, 1.8), description="A factor on the pen's width."
    )
    struck_out: Share = Field(
        0.03, description="In running text, the chance of a struck-out word before a word, if there is room."
    )
    inserted: Share = Field(0.015, description="The chance that a short word is put in above its line.")
    ruled: Share = Field(0.25, description="The share of crops on ruled paper.")
    squared: Share = Field(0.1, description="The share of crops on squared paper.")

    @field_validator("pens")
    @classmethod
    def _known_pens(cls, weights: dict[str, float]) -> dict[str, float]:
        for name in weights.keys() - PENS:
            raise ValueError(f"unknown pen '{name}'; {suggest(name, PENS)}")
        return weights


class Hand(NamedTuple):
    """One writer. Lengths are in ems."""

    seed: int  # for the writer's own form of each letter
    untidiness: float
    slant: float  # as a shear
    tilt: float  # the slope of level strokes
    width: float
    spacing: float
    word_gap: float
    ascenders: float
    descenders: float
    drift: float
    haste: float  # how far corners are cut
    joins: float  # the share of separate letters that are joined
    tails: float  # the share of words that the pen runs into, and out of
    pen: Pen
    nib_angle: float  # of the thickest strokes, in radians clockwise from the line
    struck_out: float
    inserted: float

    @property
    def careful(self) -> "Hand":
        """The same writer, making no mistakes."""
        return self._replace(struck_out=0, inserted=0)

    def request(self, pick: float, style: str = "hand") -> FontRequest:
        """The face that it follows. Only its centre lines count, so it has no weight."""
        style = style if style != "hand" else JOINED if self.joins else STYLE
        return FontRequest(style, pick, 400, 100 * self.width)


def draw_hand(settings: HandwritingSettings, rng: Rng, untidiness: float = 0, pen: str = "") -> Hand:
    """A writer. The `untidiness` and the `pen` are drawn too, unless they are given."""
    own, drawn = rng.uniform(*settings.untidiness), Weighted(settings.pens).draw(rng)
    untidiness, tool = untidiness or own, PENS[pen or drawn]
    cursive = rng.happens(settings.joined)

    def habit(ends: Range) -> float:
        """Joined writing tends to be more slanted, wider and looser."""
        return ends[0] + (ends[1] - ends[0]) * rng.random() ** (0.7 if cursive else 1.8)

    return Hand(
        seed=rng.getrandbits(30),
        untidiness=untidiness,
        slant=math.tan(math.radians(habit(settings.slant_degrees))),
        tilt=rng.uniform(-0.03, 0.16),
        width=habit(settings.width),
        spacing=habit(settings.spacing_ems),
        word_gap=rng.uniform(*settings.word_gap_ems),
        ascenders=habit(settings.ascenders),
        descenders=habit(settings.ascenders),
        drift=untidiness * rng.uniform(*settings.drift_ems),
        haste=untidiness * rng.uniform(0.2, 1),
        joins=min(1, rng.uniform(0.6, 1.6)) * cursive,
        tails=rng.random() * cursive,
        pen=tool._replace(width=tool.width * rng.log_uniform(*settings.pen_width)),
        nib_angle=rng.uniform(0.7, 1.7),
        struck_out=settings.struck_out,
        inserted=settings.inserted,
    )
