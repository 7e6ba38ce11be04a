"""Ranks font families by how like a real crop its label looks when it is drawn in each."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.core.geometry import shift
from ocrgen.typeset.faces import Family
from ocrgen.typeset.matching import strips
from ocrgen.typeset.matching.alignment import Trials, align, picture
from ocrgen.typeset.matching.specimens import Candidate, Label, Specimens, candidates_of

_CROP_ROWS, _COARSE_ROWS = 64, 24  # a crop is shrunk to the first at most, and searched at the second
_INK_ROWS, _MARGIN = 24, 3  # of the strip on which faces are compared
_LONGEST = 60  # times its height
_HEIGHTS = 0.98, 0.85, 0.73, 0.62, 0.52, 0.43, 0.35  # of the crop, that the text may fill
_SPANS = [  # its top and height
    (top, height)
    for height in _COARSE_ROWS * np.array(_HEIGHTS)
    for top in np.linspace(0, _COARSE_ROWS - height, round((_COARSE_ROWS - height) / 1.6) + 1)
    if abs(top + height / 2 - _COARSE_ROWS / 2) < 0.2 * _COARSE_ROWS
]
_LENGTHS = 0.98, 0.86, 0.74, 0.6, 0.45
_BLURS = np.array([0.5, 0.75, 1.0, 1.3, 1.7, 2.2])
_SCOUTS, _FINALISTS = 24, 20  # candidates that place the text, and that are compared most closely
_CURSIVE_SCOUTS = 16
_SETTLED = 0.93  # a score at which the text is not looked for again in cursive faces
_PROMISING = 0.9  # of print's rough score, that cursive faces must reach to be compared closely
CURSIVE = frozenset({"script", "hand"})
_STRETCH_COST, _SLANT_COST = 0.03, 0.03  # of the score: a face is likelier as it was designed


@dataclass(frozen=True, kw_only=True)
class Match:
    """How like one crop each family is, and how the best of them must be set to look like it."""

    scores: np.ndarray  # by family: a correlation, up to 1; 0 if it lacks a letter. Over 0.8 is a close fit.
    candidates: list[Candidate]  # by family: its likeliest face, weight and width
    stretches: np.ndarray  # by family: the letters' width over that candidate's own
    own_slants: np.ndarray  # by family: how far that candidate leans by itself
    quad: np.ndarray  # the corners of the text's ink, clockwise from the top left, leaning with it
    em: float  # the font's size, in the crop's pixels
    slant: float  # of the stems against the baseline: x for each y, positive like italics
    spacing: float  # ems added between letters
    blur: float  # a Gaussian's sigma, in ems
    dark: bool  # whether the text is darker than its ground

    @property
    def score(self) -> float:
        return float(self.scores.max())

    @property
    def best(self) -> Candidate:
        return self.candidates[int(self.scores.argmax())]

    @property
    def stretch(self) -> float:
        return float(self.stretches[self.scores.argmax()])


class _Placed(NamedTuple):
    """One trial with its letters' centres, on the strip that `to_crop` takes into the crop."""

    score: float
    trial: Trials
    centres: np.ndarray
    to_crop: np.ndarray
    dark: bool


class FaceMatcher:
    """Compares crops with `families`, such as `FontLibrary.for_language(lang)`.

    Keep one for many crops: it draws each letter once in every face, which is most of the first crops' time.
    """

    def __init__(self, families: Sequence[Family]) -> None:
        self.families = tuple(families)
        offered = [candidates_of(family) for family in families]
        self._ends = np.cumsum([0, *map(len, offered)])
        self._specimens = Specimens([one for some in offered for one in some])
        self._plain = np.array(["text" in one.face.tags for one in self._specimens.candidates])
        self._cursive = np.array(
            [bool(one.face.tags & CURSIVE or not one.face.tags) for one in self._specimens.candidates]
        )

    def match(self, crop: np.ndarray, text: str, tight: bool = False) -> Match | None:
        """`crop` is an RGB or grey picture of one line, and `text` is what it says, in its own letter case.

        The line may be loosely framed, bordered, and tilted by up to about 15 degrees.
        `tight` says that light text all but fills the crop, which saves most of the search for it.
        Returns None if no family draws the text, or the crop is blank or too small.
        """
        rows, columns = crop.shape[:2]
        if not text.strip() or min(rows, columns) < 4 or columns > _LONGEST * rows or not np.ptp(crop):
            return None
        label = self._specimens.label(text.strip())
        if not len(drawable := label.drawable):
            return None
        scale = min(1, _CROP_ROWS / rows)
        grey = strips.grey_of(cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
        coarse, scouts = _Coarse(grey, label, tight), _varied(label, drawable, self._plain, _SCOUTS)
        if not (places := coarse.search(scouts[:2], _LENGTHS[:2] if tight else _LENGTHS)):
            return None
        comparison, scores = self._ranked(grey, label, places, scouts, drawable)
        # Script and handwriting have proportions of their own, and fit badly where print was placed.
        if scores.max() < _SETTLED and len(cursive := drawable[self._cursive[drawable]]):
            scouts = _varied(label, cursive, self._plain, _CURSIVE_SCOUTS)
            others = coarse.search(scouts, coarse.lengths_near(places[0]))
            if others and others[0].score > _PROMISING * places[0].score:
                second, theirs = self._ranked(grey, label, others, scouts, cursive)
                comparison = second if theirs.max() > scores.max() else comparison
                scores = np.maximum(scores, theirs)
        return self._described(comparison, scores, scale)

    def _ranked(
        self, grey: np.ndarray, label: Label, places: list[_Placed], scouts: np.ndarray, which: np.ndarray
    ) -> tuple["_Comparison", np.ndarray]:
        """The best of the `places` for the `scouts`, and there the scores of the candidates in `which`."""
        found = [_Comparison(grey, label, one, self._specimens.slants) for one in places]
        for comparison in found:
            comparison.compare(scouts, across=(0.9, 1, 1.1), edges=True)
        comparison = max(found, key=lambda one: one.placed.score)
        comparison.straighten()
        scores = np.zeros(len(self._plain))
        scores[which] = comparison.compare(which)
        comparison.straighten()
        finalists = which[np.argsort(-scores[which], kind="stable")[:_FINALISTS]]
        closer = comparison.compare(finalists, (0.95, 1, 1.05), ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)))
        # The others were last seen on a strip that fitted less well, so they only keep their order.
        scores *= min(1, closer.min() / max(scores[finalists].min(), 1e-6))
        scores[finalists] = closer
        return comparison, scores

    def _described(self, comparison: "_Comparison", scores: np.ndarray, scale: float) -> Match:
        placed, label = comparison.placed, comparison.label
        which, _, em, across, blur = (one[0] for one in placed.trial)
        left, top, right, bottom = _ink_box(label, placed)
        corners = np.array([[[left, top], [right, top], [right, bottom], [left, bottom]]], float)
        quad = (cv2.perspectiveTransform(corners - 0.5, placed.to_crop)[0] + 0.5) / scale
        along, up, slant = _axes(quad)
        size, wide = em * up / (bottom - top), across * along / (right - left)
        gaps = np.diff(placed.centres) / across - np.diff(label.centres[:, which])
        best = [a + int(scores[a:b].argmax()) for a, b in zip(self._ends, self._ends[1:], strict=False)]
        shapes = label.spreads / (label.heights.sum(0) + 1e-6) + 1e-6
        return Match(
            scores=scores[best].clip(0),
            candidates=[self._specimens.candidates[one] for one in best],
            stretches=wide / size * shapes[which] / shapes[best],
            own_slants=self._specimens.slants[best],
            quad=quad,
            em=float(size),
            slant=slant,
            spacing=float(np.median(gaps) * wide / size) if len(gaps) else 0.0,
            blur=float(np.sqrt(max(0, blur**2 - _BLURS[0] ** 2)) / em),
            dark=placed.dark,
        )


def _axes(quad: np.ndarray) -> tuple[float, float, float]:
    """A quad's length, its height at right angles to that, and its slant."""
    a, b, c, d = quad
    along, up = (b + c - a - d) / 2, (a + b - c - d) / 2
    length = float(np.hypot(*along))
    height = float(along[1] * up[0] - along[0] * up[1]) / length
    return length, height, float(along @ up) / length / height


def _ink_box(label: Label, placed: _Placed) -> tuple[float, float, float, float]:
    which, baseline, em, across, _ = (one[0] for one in placed.trial)
    halves, tops = label.widths[:, which] * across / 2, baseline + label.tops[:, which] * em
    bottom = (tops + label.heights[:, which] * em).max()
    return (placed.centres - halves).min(), tops.min(), (placed.centres + halves).max(), bottom


def _varied(label: Label, drawable: np.ndarray, plain: np.ndarray, count: int) -> np.ndarray:
    """The candidates that between them come nearest to all the others, the most typical first."""
    some = drawable[:: 1 + len(drawable) // 200]
    looks = np.hstack([one[some, 1::3, 1::2].reshape(len(some), -1) for one in label.pictures[:8]])
    looks = looks - looks.mean(1, keepdims=True, dtype=np.float32)
    looks /= np.linalg.norm(looks, axis=1, keepdims=True) + 1e-6
    alike, nearest, chosen = looks @ looks.T * (1 + plain[some]), np.zeros(len(some), np.float32), []
    for _ in range(min(count, len(some))):
        chosen.append(int(np.maximum(alike, nearest).sum(1).argmax()))
        nearest = np.maximum(nearest, alike[chosen[-1]])
    return np.asarray(some[list(dict.fromkeys(chosen))])


class _Coarse:
    """A whole crop, small, level and upright, on which the text is first looked for."""

    def __init__(self, grey: np.ndarray, label: Label, tight: bool) -> None:
        scale = len(grey) / _COARSE_ROWS
        size = max(4, round(grey.shape[1] / scale)), _COARSE_ROWS
        small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale > 1 else cv2.INTER_CUBIC)
        middle = shift(size[0] / 2 - 0.5, size[1] / 2 - 0.5)
        tilt = np.array([[1, 0, 0], [strips.slope_of(small), 1, 0], [0, 0, 1]])
        slant = strips.slant_of(strips.warped(small, middle @ tilt @ np.linalg.inv(middle), size)[3:-3])
        level = middle @ tilt @ np.array([[1, -slant, 0], [0, 1, 0], [0, 0, 1]]) @ np.linalg.inv(middle)
        enlarge = shift(-0.5, -0.5) @ np.diag([grey.shape[1] / size[0], scale, 1]) @ shift(0.5, 0.5)
        self._label, self._columns, self._to_crop = label, size[0], enlarge @ level
        seen = strips.warped(small, level, size)
        self._inks = {dark: strips.ink_of(seen, dark, _COARSE_ROWS // 2) for dark in {False, not tight}}
        self._spans = np.array([span for span in _SPANS if not tight or span[1] > 0.6 * _COARSE_ROWS])

    def lengths_near(self, placed: _Placed) -> list[float]:
        left, _, right, _ = _ink_box(self._label, placed)
        return [min(1, (right - left) / self._columns * one) for one in (0.95, 1.07)]

    def search(self, scouts: np.ndarray, shares: Sequence[float]) -> list[_Placed]:
        """The text's likely places, as dark ink or light, if it fills one of some `shares` of the length."""
        label, columns, which = self._label, self._columns, scouts[:, None]
        top, height = self._spans.T[:, :, None, None]
        above, below = label.tops[:, which].min(0), (label.tops + label.heights)[:, which].max(0)
        starts = (label.centres - label.widths / 2)[0, which]
        lengths = (label.centres + label.widths / 2)[-1, which] - starts
        em = height / (below - above)
        trials = Trials.of(which, top - above * em, em, columns * np.array(shares) / lengths, 0.8)
        odd = np.abs(np.log(trials.em_across / trials.em / 0.85))
        trials = trials.take(np.flatnonzero(odd < max(0.65, odd.min() + 0.3)))
        near = columns * (label.centres[:, scouts[0]] - starts[0]) / lengths[0]
        reach = min(0.35 * columns + 2, 2.5 * _COARSE_ROWS)
        found = []
        for dark, strip in self._inks.items():
            scores, centres = align(strip, label, trials, near, reach, 1, edges=True)
            best = int(scores.argmax())
            found.append(
                _Placed(float(scores[best]), trials.take([best]), centres[:, best], self._to_crop, dark)
            )
        found.sort(key=lambda one: -one.score)
        found = [one for one in found if one.score > 0.7 * found[0].score]
        self._inks = {one.dark: self._inks[one.dark] for one in found}
        return found


class _Comparison:
    """A crop's text on a strip of a fixed height, and the best way to draw it that is known so far."""

    def __init__(self, grey: np.ndarray, label: Label, placed: _Placed, slants: np.ndarray) -> None:
        self._grey, self.label, self.placed, self._slants = grey, label, placed, slants
        self._cut()

    def _cut(self) -> None:
        """Make the strip anew, round the text."""
        placed, trial = self.placed, self.placed.trial
        left, top, right, bottom = _ink_box(self.label, placed)
        scale = _INK_ROWS / max(bottom - top, 0.4 * trial.em[0])
        x, y = left - 2 * _MARGIN / scale, (top + bottom) / 2 - (_INK_ROWS / 2 + _MARGIN) / scale
        to_crop = (
            placed.to_crop @ shift(x - 0.5, y - 0.5) @ np.diag([1 / scale, 1 / scale, 1]) @ shift(0.5, 0.5)
        )
        trial = trial._replace(
            baseline=(trial.baseline - y) * scale, em=trial.em * scale, em_across=trial.em_across * scale
        )
        self.placed = placed._replace(trial=trial, centres=(placed.centres - x) * scale, to_crop=to_crop)
        size = round((right - left) * scale) + 4 * _MARGIN, _INK_ROWS + 2 * _MARGIN
        fine = strips.warped(self._grey, to_crop @ shift(-0.25, -0.25, 0.5), (2 * size[0], 2 * size[1]))
        seen = cv2.resize(fine, size, interpolation=cv2.INTER_AREA)
        self._strip = strips.ink_of(seen, placed.dark, round(0.6 * _INK_ROWS))

    def straighten(self) -> None:
        """Correct the strip's place, tilt and slant, and then the blur, by the best drawing so far."""
        placed = self.placed
        drawn = picture(self.label, placed.trial, placed.centres, self._strip.shape)
        motion = cv2.MOTION_HOMOGRAPHY if drawn.shape[1] > 3 * len(drawn) else cv2.MOTION_AFFINE
        start = np.eye(3, dtype=np.float32)[: 3 if motion == cv2.MOTION_HOMOGRAPHY else 2]
        stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 1e-3
        with contextlib.suppress(cv2.error):  # it gives up on pictures that are not alike
            found = cv2.findTransformECC(drawn, self._strip, start, motion, stop)[1]
            change = np.vstack([found, [0, 0, 1]])[:3]
            rows, columns = drawn.shape
            corners = np.array([[[0, 0], [columns, 0], [columns, rows], [0, rows]]], float)
            if np.abs(cv2.perspectiveTransform(corners, change) - corners).max() < 0.4 * _INK_ROWS:
                self.placed = placed._replace(to_crop=placed.to_crop @ change)
        self._cut()
        self._keep_best(Trials.of(*self.placed.trial[:4], _BLURS))

    def compare(
        self,
        which: np.ndarray,
        across: Sequence[float] = (1,),
        ends: Sequence[tuple[int, int]] = ((0, 0),),
        edges: bool = False,
    ) -> np.ndarray:
        """The score of each candidate in `which`, drawn as large and as wide as the best so far.

        It is also tried `across` times as wide, and with its top and bottom moved by `ends`, in pixels.
        With `edges`, only the sides of strokes count.
        """
        label, (known, baseline, em, em_across, blur) = self.label, self.placed.trial
        # Large letters count most, so that a comma or one long tail does not set the size.
        areas = (label.widths * label.heights)[:, known[0]]
        tops, bottoms = (areas @ one / areas.sum() for one in (label.tops, label.tops + label.heights))
        rise, fall = 0.8 * np.array(ends).T[:, :, None]
        top, bottom = baseline + em * tops[known] + rise, baseline + em * bottoms[known] + fall
        each, widths = which[:, None, None], label.spreads
        ems = (bottom - top) / (bottoms - tops)[each]
        wide = em_across * widths[known] / widths[each]
        # A face with wide gaps must be narrowed, or its letters could not reach their places.
        span = label.centres[-1] - label.centres[0]
        wide = np.minimum(wide, 1.06 * (np.ptp(self.placed.centres) + 1) / (np.abs(span[each]) + 1e-3))
        trials = Trials.of(each, top - ems * tops[each], ems, wide * np.array(across), blur)
        return np.asarray(self._keep_best(trials, edges).reshape(len(which), -1).max(1))

    def _keep_best(self, trials: Trials, edges: bool = False) -> np.ndarray:
        placed = self.placed
        reach = 0.25 * _INK_ROWS
        scores, centres = align(self._strip, self.label, trials, placed.centres, reach, 0.5, edges)
        rows, columns = self._strip.shape
        corners = np.array([[[0, 0], [columns, 0], [columns, rows], [0, rows]]], float)
        along, up, slant = _axes(cv2.perspectiveTransform(corners, placed.to_crop)[0])
        stretch = trials.em_across / trials.em * abs(along / columns * rows / up)
        unlike = np.abs(slant - self._slants[trials.candidate])
        scores = scores * (1 - _STRETCH_COST * np.abs(np.log(stretch)) - _SLANT_COST * unlike)
        best = int(scores.argmax())
        if scores[best] > 0:
            self.placed = placed._replace(
                score=float(scores[best]), trial=trials.take([best]), centres=centres[:, best]
            )
        return np.asarray(scores)
