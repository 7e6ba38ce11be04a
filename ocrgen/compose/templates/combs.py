"""Comb fields, in which each character has a cell."""

import bisect
import dataclasses
import itertools

from ocrgen.typeset.faces import UNITS
from ocrgen.typeset.shaping import Shaped

_FULLEST = 0.8  # of a cell's width, that its character may take


def combed(shaped: Shaped, cell: float, em: float) -> tuple[Shaped, float, int]:
    """The text with each character in the middle of `cell` pixels, the em that suits, and their number."""
    numbers = range(len(shaped.glyphs))
    groups = [list(group) for _, group in itertools.groupby(numbers, shaped.clusters.__getitem__)]
    inks = [
        (
            min(shaped.xs[at] + shaped.glyphs[at].left for at in group),
            max(shaped.xs[at] + shaped.glyphs[at].right for at in group),
        )
        for group in groups
    ]
    em = min(em, _FULLEST * cell * UNITS / max(1, *(right - left for left, right in inks)))
    pitch, ends = cell * UNITS / em, [end for end, _ in shaped.levels]
    xs: list[float] = []
    pen: list[float] = []
    for number, (group, (left, right)) in enumerate(zip(groups, inks, strict=True)):
        backwards = shaped.levels[bisect.bisect_right(ends, shaped.clusters[group[0]])][1] % 2
        middle = (number + 0.5) * (-pitch if backwards else pitch)
        xs += [shaped.xs[at] - (left + right) / 2 + middle if left < right else middle for at in group]
        pen += [number * pitch] * len(group)
    return dataclasses.replace(shaped, xs=xs, pen=[*pen, len(groups) * pitch]), em, len(groups)
