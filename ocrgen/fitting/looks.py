"""Sorting the examples into a few looks, and finding the faces of each."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ocrgen.core.pixels import luminance, size_of
from ocrgen.fitting.examples import Progress, spread
from ocrgen.fitting.measuring import SURE, Measured
from ocrgen.typeset.faces import Family
from ocrgen.typeset.matching.matcher import FaceMatcher, Match
from ocrgen.typeset.matching.summary import TRUSTED

_MOST_LOOKS, _SMALLEST_LOOK = 4, 12  # examples
_DISTINCT = 0.85  # one more look must leave at most this share of the variance within looks
_ALIKE = 0.02  # and take away this much more, or examples that are all but identical would be split
_MATCHED = 100  # examples that are compared with every face
_NAMED = 7  # families in a look
_SHARPNESS = 60  # how much more a crop's vote goes to its nearer families
_NAMED_SHARE = 0.65  # the rest is whole styles, since the true face is seldom among the fonts
_FEW_FAMILIES, _OWN_FACE = 20, 0.88  # the second is a score
_STYLES = "sans", "serif", "slab", "mono", "script", "hand", "display", "pixel", "segment", "dots"
_CURSIVE, _EXACT = 0.4, 0.82  # a look is by hand if script faces get more votes, and score less, than these
_HANDWRITTEN = 0.7  # the share of such a look that the pen draws
_DISPLAYED = 0.3  # the share of a look that segments or dots must fit best, to be among its faces
_RARE_TURN = 0.02  # a smaller share of turned examples is taken for a mistake


@dataclass(frozen=True)
class Look:
    examples: list[Measured]
    styles: dict[str, float]  # shares of families and of style tags
    weight: tuple[int, int]
    italic: float
    handwritten: float
    own_slant: float  # how far its faces lean by themselves
    likeness: float  # the median score of its nearest faces
    lacks_fonts: bool = False  # there are few, and none is its own

    def turned(self, *turns: int) -> float:
        """The share of its examples that lie at one of these numbers of right angles."""
        count = sum(one.turns in turns and one.agreement >= SURE for one in self.examples)
        return share if count > 1 and (share := count / len(self.examples)) >= _RARE_TURN else 0

    @property
    def description(self) -> str:
        ink, paper = np.median([(one.ink, one.paper) for one in self.examples], axis=0).astype(int).tolist()
        stretch = np.median([one.stretch for one in self.examples])
        width = "narrow " if stretch < 0.85 else "wide " if stretch > 1.2 else ""
        tone = "dark" if luminance(ink) < luminance(paper) else "light"
        return f"{len(self.examples)} examples, with {width}{tone} letters on about #{bytes(paper).hex()}"


def find_looks(
    examples: Sequence[Measured], families: Sequence[Family], displays: Sequence[Family], progress: Progress
) -> list[Look]:
    """The commonest first. A look takes faces from `displays` only if they often fit best."""
    groups, matcher, looks, done = _grouped(examples), FaceMatcher(families), [], 0
    count, rival = _MATCHED // len(groups), FaceMatcher(displays) if displays else None
    for group in groups:
        clearest = sorted(group, key=lambda one: -one.agreement * math.sqrt(min(one.height, 24)))
        pairs = []
        for one in spread(clearest[: max(count, 2 * len(group) // 3)], count):
            progress(done := done + 1, _MATCHED)
            line = one.last_line or one
            if match := matcher.match(crop := _line_of(line), line.text):
                pairs.append((match, rival.match(crop, line.text) if rival else None))
        wins = sum(bool(other and other.score > max(match.score, TRUSTED)) for match, other in pairs)
        if wins > _DISPLAYED * len(pairs):
            merged = [_merged(match, other) for match, other in pairs if other]
            looks.append(_look(group, merged, [*families, *displays]))
        else:
            looks.append(_look(group, [match for match, _ in pairs], families))
    return looks


def _merged(first: Match, second: Match) -> Match:
    """One crop's matches with the families of two matchers."""
    return replace(
        first,
        scores=np.hstack([first.scores, second.scores]),
        candidates=first.candidates + second.candidates,
        stretches=np.hstack([first.stretches, second.stretches]),
        own_slants=np.hstack([first.own_slants, second.own_slants]),
    )


def _line_of(one: Measured) -> np.ndarray:
    """The part of the crop round its text."""
    left, top = (one.quad.min(0) - 0.2 * one.height).clip(0).astype(int)
    right, bottom = (one.quad.max(0) + 0.2 * one.height + 1).astype(int)
    return one.crop[top:bottom, left:right]


def _features(one: Measured) -> list[float]:
    """Each is scaled so that 1 is a difference which anyone would see."""
    _, a, b = cv2.cvtColor(np.array([[one.paper]], np.uint8), cv2.COLOR_RGB2LAB)[0, 0].tolist()
    width, height = size_of(one.crop)
    return [
        a / 40,
        b / 40,
        2 * (luminance(one.ink) > luminance(one.paper)),
        math.log(one.stretch) / 0.4,
        one.height / height / 0.2,
        float(np.ptp(one.quad[:, 0])) / width / 0.3,
        one.spacing / 0.2,
    ]


def _grouped(examples: Sequence[Measured]) -> list[list[Measured]]:
    """By k-means, with as many groups as are large and distinct."""
    features = np.array([_features(one) for one in examples], np.float32)
    best, scatter = np.zeros(len(examples), int), float(features.var(0).sum())
    for count in range(2, min(_MOST_LOOKS + 1, len(examples) // _SMALLEST_LOOK) + 1):
        cv2.setRNGSeed(0)
        stop, none = (cv2.TERM_CRITERIA_COUNT, 30, 0), np.empty(0, np.int32)
        _, found, centres = cv2.kmeans(features, count, none, stop, 10, cv2.KMEANS_PP_CENTERS)
        # A few odd examples join the nearest large group.
        large = centres[np.bincount(found.ravel(), minlength=count) >= _SMALLEST_LOOK]
        distances = np.square(features[:, None] - large).sum(2)
        left = float(distances.min(1).mean())
        if len(large) <= _MOST_LOOKS and left + _ALIKE < _DISTINCT * scatter:
            best, scatter = distances.argmin(1), left
    return [
        [examples[at] for at in np.flatnonzero(best == n).tolist()]
        for n, _ in Counter(best.tolist()).most_common()
    ]


def _look(examples: list[Measured], matches: list[Match], families: Sequence[Family]) -> Look:
    if not matches:
        return Look(examples, {"sans": 1}, (400, 700), 0, 0, 0, 0)
    likeness = float(np.median([match.score for match in matches]))
    matches = [match for match in matches if match.score >= min(TRUSTED, likeness)]
    votes = np.exp(_SHARPNESS * np.array([match.scores - match.score for match in matches]))
    votes /= votes.sum(1, keepdims=True) * len(matches)
    shares = votes.sum(0)
    named = np.argsort(-shares, kind="stable")[:_NAMED]
    tags = Counter[str]()
    for family, share in zip(families, shares.tolist(), strict=True):
        style = next((tag for tag in _STYLES if tag in family.tags), "sans")
        tags[f"{style}+condensed" if "condensed" in family.tags else style] += share
    # Only a face that is asked for by its style gets variants, which a script with few families needs.
    named_share = _NAMED_SHARE / (2 if len(families) < _FEW_FAMILIES else 1)
    styles = {families[at].name: named_share * float(shares[at] / shares[named].sum()) for at in named}
    styles |= {tag: (1 - named_share) * share for tag, share in tags.most_common(4)}
    weights = [[candidate.weight for candidate in match.candidates] for match in matches]
    low, high = np.quantile(weights, (0.12, 0.88), weights=votes, method="inverted_cdf").tolist()
    italics = np.array([[candidate.face.italic for candidate in match.candidates] for match in matches])
    own_slant = float((votes * [match.own_slants for match in matches]).sum())
    cursive = tags["script"] + tags["hand"]
    # Signs have script faces too, but those are found exactly, and a person's hand never is.
    handwritten = _HANDWRITTEN * (cursive > _CURSIVE and likeness < _EXACT)
    italic = float((votes * italics).sum())
    lacks_fonts = len(families) < _FEW_FAMILIES and likeness < _OWN_FACE
    # Few fonts seldom have a weight as heavy as the examples', so the heaviest is always tried.
    weight = (max(100, low - 40), min(900, high + 40)) if not lacks_fonts else (min(low + 50, 700), 900)
    return Look(examples, styles, weight, italic, handwritten, own_slant, likeness, lacks_fonts)
