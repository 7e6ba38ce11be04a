"""The faces that look like each block of a photo's text, in every script that the fonts can write.

Most fonts for other scripts have Latin letters in the same style. So the old text is drawn in all the fonts,
and the new text takes the likeliest of those that can write it.
"""

import collections
import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.insitu.finding import TextBox
from ocrgen.insitu.grouping import BoxRow
from ocrgen.insitu.measuring import Measured
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.faces import Family
from ocrgen.typeset.matching.matcher import CURSIVE, FaceMatcher, Match

CHOICES = 4  # families kept for each language
_MOST_MATCHED = 8  # blocks of a photo; the others take the faces of the one that is most like them
_ENOUGH = 10  # ems of a line; a longer one costs more, and tells little more
_CLOSE, _TRUSTED = 0.82, 0.68  # scores of a match
_HANDWRITTEN = 0.45  # no font fits real handwriting closely, but a cursive one still fits it best
_WIDTHS = 60, 125
# Each style, and its kind. A face of another kind is never taken, however near it is.
_KIND = {"script": 0, "hand": 1, "slab": 2, "serif": 2, "mono": 3, "display": 3, "sans": 3}


class Similar(NamedTuple):
    """A family, the weight and width at which it is most like the old text, and how like."""

    family: str
    weight: int
    width: int  # 100 is normal
    score: float


@dataclass(frozen=True)
class Lettering:
    """What a block was written in. The default is for text that could not be read or matched."""

    faces: tuple[Similar, ...] = ()  # the likeliest first
    style: str = "sans+text"  # tags, for a language that none of the faces can write


class LetteringMatcher:
    """Finds which of `families` are most like old text. The built-in ones help to tell its style."""

    def __init__(self, families: Sequence[Family]) -> None:
        self._families = families

    @functools.cached_property
    def _matcher(self) -> FaceMatcher:
        return FaceMatcher(list(dict.fromkeys([*self._families, *catalogue()])))

    def match(self, blocks: Sequence[Sequence[BoxRow]], read: Callable[[TextBox], str]) -> list[Lettering]:
        """A lettering for each of one photo's `blocks`. `read` gives a line's text, or "" if it cannot."""
        found = [Lettering()] * len(blocks)
        if not self._families or not blocks:
            return found
        lines = [max((box for row in rows for box in row.boxes), key=_worth) for rows in blocks]
        looks, worth = np.array([_look(line) for line in lines]), np.array([_worth(line) for line in lines])
        apart, tried = np.full(len(lines), 4.0), np.zeros(len(lines), bool)
        for _ in range(min(_MOST_MATCHED, len(lines))):
            # Next is the line that tells most, and is least like those that have been matched.
            at = int(np.where(tried, -1, apart * worth).argmax())
            tried[at] = True
            if apart[at] > 0.5 and (lettering := self._lettering(lines[at], read(lines[at].strokes.line))):
                distance = np.linalg.norm(looks - looks[at], axis=1)
                for nearer in np.flatnonzero(distance < apart):
                    found[nearer], apart[nearer] = lettering, distance[nearer]
        return found

    def _lettering(self, line: Measured, text: str) -> Lettering | None:
        if sum(map(str.isalnum, text)) < 2 or not (match := self._match(line.letters, text)):
            return None
        tags = match.best.face.tags
        if match.score < (_HANDWRITTEN if tags & CURSIVE and not line.look.capitals else _TRUSTED):
            return None
        style = "hand" if match.score < _TRUSTED else _style(tags)
        faces, counts = [], collections.Counter[str]()
        for at in np.argsort(-match.scores[: len(self._families)], kind="stable"):
            family = self._families[at]
            alike = not (tags and family.tags) or _KIND[_style(family.tags)] == _KIND[style]
            written = family.languages or family.scripts or {""}
            if alike and match.scores[at] and min(counts[one] for one in written) < CHOICES:
                counts.update(written)
                faces.append(_similar(match, at, line.look.weight))
        return Lettering(tuple(faces), f"{style}+text")

    def _match(self, letters: np.ndarray, text: str) -> Match | None:
        left, top, width, height = cv2.boundingRect(letters)
        crop = np.pad(letters[top : top + height, left : left + width], height // 10)
        match = self._matcher.match(crop, text, tight=True)
        # Where glare or a mark was traced with the letters, they do not fill the crop.
        if match and match.score < _CLOSE and (loose := self._matcher.match(crop, text)):
            return max(match, loose, key=lambda one: one.score)
        return match


def _style(tags: frozenset[str]) -> str:
    return next((tag for tag in _KIND if tag in tags), "sans")


def _similar(match: Match, family: int, measured_weight: float) -> Similar:
    face, weight, width = match.candidates[family]
    if match.scores[family] < _TRUSTED:  # where shapes differ, thin strokes miss least, whatever the weight
        weight = round(measured_weight)
    width = 5 * round(np.clip(width * match.stretches[family], *_WIDTHS) / 5)
    return Similar(face.family, weight, width, round(float(match.scores[family]), 3))


def _worth(line: Measured) -> float:
    """How much a line tells of its face, for the time that matching it takes."""
    ems = math.dist(*line.body[2:]) / line.em
    return min(ems / _ENOUGH, (_ENOUGH / ems) ** 0.5) * min(line.em, 40)


def _look(line: Measured) -> list[float]:
    """Measures in which lines of one face, on one sign, differ by less than about 1."""
    look = line.look
    return [math.log(line.em) / 0.2, look.weight / 150, look.slant / 0.1, *np.divide(look.colour, 60)]
