"""Crops whose text stands in two lines, one above the other."""

import dataclasses
from collections.abc import Iterator

import cv2
import numpy as np

from ocrgen.core.unicode.segments import graphemes, has_right_to_left, is_joined
from ocrgen.fitting.examples import Example
from ocrgen.fitting.measuring import SURE, Measured, measure
from ocrgen.typeset.library import FontLibrary
from ocrgen.typeset.matching.strips import grey_of

_ROOMY = 0.5  # of a crop's height: with more width than this for each letter, they are all in one line
_VALLEY = 0.45  # between two lines, the edges fall to this share of the weaker line's
_BETTER = 0.06  # of agreement, by which two lines must beat one


def measure_lines(
    example: Example, lang: str, fonts: FontLibrary, in_relief: bool = False
) -> Measured | None:
    """As `measure`, but the label may be shared between two lines."""
    single = measure(example, lang, fonts, in_relief)
    if not (cut := _cut(example)):
        return single
    pairs = []
    for first, second in _splits(example.label):
        upper = measure(Example(example.crop[:cut], first), lang, fonts, in_relief)
        lower = upper and measure(Example(example.crop[cut:], second), lang, fonts, in_relief)
        if upper and lower and not (upper.turns or lower.turns):
            pairs.append(_joined(example, upper, lower))
    best = max(pairs, key=lambda one: one.agreement, default=None)
    return (
        best if best and best.agreement >= max(SURE, single.agreement + _BETTER if single else 0) else single
    )


def _cut(example: Example) -> int:
    """The row that parts two lines, or 0 if there is none."""
    (rows, columns), label = example.crop.shape[:2], example.label
    if len(label) < 3 or rows < 20 or columns > _ROOMY * rows * len(label):
        return 0
    if is_joined(label) or has_right_to_left(label):
        return 0
    smooth = cv2.GaussianBlur(grey_of(example.crop), (0, 0), 0.02 * rows)
    edges = np.abs(np.diff(smooth[:, columns // 10 : columns - columns // 10], axis=1)).sum(1)
    cut = (start := round(0.3 * rows)) + int(edges[start : rows - start].argmin())
    return cut if edges[cut] < _VALLEY * min(edges[:cut].max(), edges[cut:].max()) else 0


def _splits(label: str) -> Iterator[tuple[str, str]]:
    """The likeliest places for the break: at a space if there is one, and near the middle."""
    letters = graphemes(label)
    places = [at for at, letter in enumerate(letters) if letter == " "] or range(1, len(letters))
    for at in sorted(places, key=lambda at: abs(at + 0.6 - len(letters) / 2))[:5]:
        yield "".join(letters[:at]), "".join(letters[at:]).lstrip()


def _joined(example: Example, upper: Measured, lower: Measured) -> Measured:
    """The lower line speaks for both, and the quad lies round the two."""
    quad = np.vstack([upper.quad[:2], lower.quad[2:] + (0, len(upper.crop))])
    quad[[0, 3], 0], quad[[1, 2], 0] = quad[[0, 3], 0].min(), quad[[1, 2], 0].max()
    above, below = (len(graphemes(one.text.replace(" ", ""))) for one in (upper, lower))
    return dataclasses.replace(
        lower,
        example=example,
        crop=example.crop,
        text=upper.text + " " * (" " in example.label) + lower.text,
        agreement=min(upper.agreement, lower.agreement),
        quad=quad,
        gaps=[],
        ground=np.vstack([upper.ground, lower.ground]),
        wiped=np.vstack([upper.wiped, lower.wiped]),
        first_line=above / (above + below),
        last_line=lower,
    )
