"""The page that sets real and generated crops side by side, and says where they differ."""

import base64
import html
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.core.pixels import luminance
from ocrgen.fitting.examples import Example, spread
from ocrgen.fitting.looks import Look
from ocrgen.fitting.measuring import Measured
from ocrgen.fitting.patterns import LONG
from ocrgen.fitting.writing import png

_SHOWN = 60  # crops on each side
_APART = 0.68  # two sets differ if a crop of one has the higher value in this share of all pairs
_UNLIKE = 0.72  # a look's nearest faces are no good likeness below this score
_LEAST_GROWTH, _MOST_GROWTH = 0.045, 0.2
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
.notice { border-left: 4px solid #c60; padding-left: 1rem }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 2rem }
.sides section { min-width: 0 }
img { height: 44px; max-width: 100%; object-fit: contain; margin: 0 4px 4px 0; outline: 1px solid #8884 }
td, th { padding: .2rem 1.5rem .2rem 0; text-align: left; font-variant-numeric: tabular-nums }
"""


class Measure(NamedTuple):
    name: str
    of: Callable[[Measured], float]
    least: float  # a smaller difference between the medians cannot be seen
    less: str
    more: str
    key: str  # that changes it


_MEASURES = (
    Measure("Letters", lambda one: len(one.text), 1, "shorter texts", "longer texts", "text"),
    Measure(
        "Height of the text, in pixels",
        lambda one: one.height,
        3,
        "smaller text",
        "larger text",
        "lettering.variation.scale",
    ),
    Measure(
        "Share of the crop's height",
        lambda one: one.height / len(one.crop),
        0.06,
        "looser frames",
        "tighter frames",
        "lettering.variation.margin",
    ),
    Measure(
        "Width of the letters",
        lambda one: one.stretch,
        0.1,
        "narrower letters",
        "wider letters",
        "lettering.stretch",
    ),
    Measure(
        "Grey level of the ground",
        lambda one: luminance(one.paper),
        12,
        "darker grounds",
        "lighter grounds",
        "lettering.mottled",
    ),
    Measure(
        "Contrast, in grey levels",
        lambda one: abs(luminance(one.paper) - luminance(one.ink)),
        12,
        "less contrast",
        "more contrast",
        "degrade.effects.low_contrast",
    ),
    Measure(
        "Blur, in pixels",
        lambda one: one.blur,
        0.25,
        "sharper edges",
        "softer edges",
        "lettering.variation.blur",
    ),
    Measure(
        "Noise, in grey levels",
        lambda one: one.noise,
        1.5,
        "less noise",
        "more noise",
        "degrade.effects.noise",
    ),
)


def differences(real: Sequence[Measured], made: Sequence[Measured], looks: Sequence[Look]) -> list[str]:
    """A sentence for each way in which the generated crops can be told from the real ones."""
    found = []
    for measure in _MEASURES:
        theirs, ours = (np.array([measure.of(one) for one in side]) for side in (real, made))
        higher = (1 + np.sign(ours[:, None] - theirs).mean()) / 2
        if max(higher, 1 - higher) >= _APART and abs(np.median(ours) - np.median(theirs)) >= measure.least:
            found.append(
                f"Generated crops have {measure.more if higher > 0.5 else measure.less}; see {measure.key}."
            )
    if unlike := [f"look-{number}" for number, look in enumerate(looks, 1) if look.likeness < _UNLIKE]:
        found.append(
            f"No font is much like the letters of {', '.join(unlike)}; try --fonts library, or your own."
        )
    elif any(look.lacks_fonts for look in looks):
        found.append("There are few fonts to match; try --fonts library, or your own.")
    return found


def shortfall(real: Sequence[Measured], made: Sequence[Measured]) -> float:
    """The share by which generated text must grow to fill its crop as real text does, if that can be seen."""
    theirs, ours = (np.median([one.height / len(one.crop) for one in side]) for side in (real, made))
    return min(lack, _MOST_GROWTH) if (lack := float(theirs / ours - 1)) > _LEAST_GROWTH else 0


def page(
    real: Sequence[Measured], made: Sequence[Measured], labels: Sequence[str], found: Sequence[str]
) -> str:
    """`labels` are those of all the examples, and `found` are the differences."""
    long = [one.example.label for one in made if len(one.example.label) >= LONG]
    rows = "".join(
        f"<tr><td>{measure.name}{_cell(real, measure)}{_cell(made, measure)}" for measure in _MEASURES
    )
    sentences = found or [
        "None of the measures below tells the two apart. Your eyes may: compare the letters."
    ]
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Real and generated crops</title><style>{_STYLE}</style>
<h1>Real and generated crops</h1>
<p class="notice">This page holds your real crops and their labels. The recipe does not need it, so delete it
before you share the folder.
<h2>Where they still differ</h2>
<ul>{"".join(f"<li>{html.escape(one)}" for one in sentences)}</ul>
<div class="sides">{_side("Real", real)}{_side("Generated", made)}</div>
<h2>Measures</h2>
<p>Each is the median, with the range of the middle 80%,
over {len(real)} real and {len(made)} generated crops.
<table><tr><th>Measure<th>Real<th>Generated{rows}</table>
<p>Of {len(long)} generated texts of {LONG} characters or more,
{sum(map(set(labels).__contains__, long))} equal an example's.
</html>
"""


def _cell(crops: Sequence[Measured], measure: Measure) -> str:
    low, middle, high = np.percentile([measure.of(one) for one in crops], (10, 50, 90)).round(2)
    return f"<td>{middle:.3g} ({low:.3g} to {high:.3g})"


def _side(title: str, crops: Sequence[Measured]) -> str:
    pictures = "".join(_picture(one.example) for one in spread(crops, _SHOWN))
    return f"<section><h2>{title}</h2>{pictures}</section>"


def _picture(example: Example) -> str:
    label, data = html.escape(example.label), base64.b64encode(png(example.crop)).decode()
    return f'<img alt="{label}" title="{label}" src="data:image/png;base64,{data}">'
