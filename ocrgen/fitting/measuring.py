"""What one example shows: where its text lies, how it is set, and its ground."""

import contextlib
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ocrgen.compose.crops.on_ground import width_of
from ocrgen.core.errors import Rejected
from ocrgen.core.pixels import Colour
from ocrgen.core.unicode.segments import has_right_to_left, is_joined
from ocrgen.fitting import erasing
from ocrgen.fitting.examples import Example, spread
from ocrgen.fitting.locating import Match, locate
from ocrgen.fitting.stencils import HEIGHT, MARGIN, Stencil
from ocrgen.text.vocabulary.spelling import cased
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.matching.strips import grey_of

FOUND, SURE = 0.3, 0.62  # correlations of the drawn label with the ink
_STYLES = "sans+text", "mono", "serif+text", "sans+condensed", "script"
_OTHER_CASE = 1.08  # a label's case is overruled only by a match that is so much better
_GAP = 0.2  # of the text's height: so much more room between two letters than usual is a gap
_RULE = 0.25  # of the letters' contrast, that a rule between them has at least
_RELIEF_TRIALS, _RELIEF_LEAD = 16, 0.08  # examples, and the agreement that they must gain
_STRAY = 0.5
_LEAST_CONTRAST = 4  # grey levels
_SHARPEST = 0.8  # pixels of blur that `edge_width` finds in text that is drawn with none


@dataclass(frozen=True, kw_only=True)
class Measured:
    """An example, turned upright. Lengths are in its pixels."""

    example: Example
    turns: int  # right angles, anticlockwise
    crop: np.ndarray
    text: str  # in the case that the pixels show
    agreement: float  # a correlation
    quad: np.ndarray
    height: float
    stroke: float  # ems
    cursive: bool  # whether it was found in a script face, which leans by itself
    stretch: float
    spacing: float  # ems
    gaps: list[tuple[float, float]]
    blur: float
    noise: float
    ink: Colour
    paper: Colour
    ground: np.ndarray
    wiped: np.ndarray  # the ground without its borders and marks
    in_relief: bool
    first_line: float = 0  # if there are two lines, the share of the letters in the first
    last_line: "Measured | None" = None  # and the second by itself


def measure(example: Example, lang: str, fonts: FontLibrary, in_relief: bool = False) -> Measured | None:
    """None if the label cannot be found in the crop. Letters `in_relief` have only light and shade."""
    seen = _edges(example.crop) if in_relief else example.crop
    if not (match := _located(Example(seen, example.label), lang, fonts)):
        return None
    crop = np.ascontiguousarray(np.rot90(example.crop, match.turns))
    stencil, height = match.stencil, match.pose.height
    to_crop = match.pose.matrix(crop.shape[1])
    letters = stencil.letters + np.array(match.offsets)[:, None]
    ink = erasing.ink_map(grey_of(np.ascontiguousarray(np.rot90(seen, match.turns))) * match.polarity, height)
    usual, gaps = _gaps(match, letters)
    gaps = _partitions(ink, match, letters) or gaps
    start, end = letters[0, 0], max(letters[:, 1])
    edges = [start, *itertools.chain(*gaps), end]
    quad = _quad(start, end, to_crop)
    line = erasing.mask_of(
        [_quad(a, b, to_crop) for a, b in zip(edges[::2], edges[1::2], strict=True)], crop.shape
    )
    if line.sum() < 12 or not np.isfinite(quad).all() or quad[1, 0] - quad[0, 0] < 1 or height < 4:
        return None
    contrast, drawn = float(np.percentile(ink[line], 93)), _drawn(match, to_crop, crop.shape)
    if contrast < _LEAST_CONTRAST or not drawn[line].std():
        return None
    ink /= contrast
    around = erasing.grown(line, 0.1 * height)
    agreement = float(np.corrcoef(drawn[around], cv2.GaussianBlur(ink, (0, 0), 0.04 * height)[around])[0, 1])
    if not agreement >= FOUND:
        return None
    bare, sure = erasing.bare_ground(crop, ink, line, height), agreement >= SURE
    blur = math.sqrt(max(0, edge_width(ink, line) ** 2 - _SHARPEST**2))
    core, paper = line & (ink >= 1), bare[line].mean(0)
    # Blur has thinned the ink, and will thin the new text's again.
    showing = max(0.6, math.erf(0.05 * height / (blur + 0.3)))
    colour = paper + (crop[core] - bare[core]).mean(0) / showing
    if in_relief:  # its ink is the shade, and `_edges` has blurred it
        colour, blur = paper - 1.2 * np.percentile(np.abs(crop - bare)[line], 95), 0.4 * blur
    face = width_of(stencil.face) if stencil.text.text.isascii() else 1
    wiped = erasing.wiped(bare, height)
    return Measured(
        example=example,
        turns=match.turns,
        crop=crop,
        text=stencil.text.text,
        agreement=agreement,
        quad=quad,
        height=height,
        stroke=_stroke_width(ink, line) * HEIGHT / height / stencil.text.size,
        cursive="script" in stencil.face.tags,
        stretch=match.pose.scale * HEIGHT / height * face,
        spacing=usual / stencil.text.size,
        gaps=[((a - start) / (end - start), (b - start) / (end - start)) for a, b in gaps if sure],
        blur=blur,
        noise=noise_of(crop),
        ink=_colour(colour),
        paper=_colour(paper),
        ground=erasing.erased(crop, bare, ink, line, quad, height) if sure else wiped,
        wiped=wiped,
        in_relief=in_relief,
    )


def are_in_relief(examples: Sequence[Example], lang: str, fonts: FontLibrary) -> bool:
    """Whether labels that are not surely found as ink are found as light and shade."""

    def agreement(in_relief: bool) -> float:
        found = (measure(one, lang, fonts, in_relief) for one in spread(examples, _RELIEF_TRIALS))
        return float(np.mean([one.agreement if one else 0 for one in found]))

    return (as_ink := agreement(False)) < SURE and agreement(True) > as_ink + _RELIEF_LEAD


def without_strays(found: list[Measured]) -> list[Measured]:
    """A label that takes far less of its crop than the others do has mostly been found in a speck."""
    shares = [np.ptp(one.quad[:, 0]) / one.crop.shape[1] for one in found]
    least = _STRAY * np.median(shares) if found else 0
    return [one for one, share in zip(found, shares, strict=True) if share >= least]


def edge_width(ink: np.ndarray, where: np.ndarray) -> float:
    """The deviation of the blur that would give a step of 1 the steepest slopes that `ink` has."""
    slopes = cv2.magnitude(*(cv2.Sobel(ink, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (0, 1)))
    return float(1 / (math.sqrt(math.tau) * np.percentile(slopes[where], 93) + 1e-3))


def _stroke_width(ink: np.ndarray, line: np.ndarray) -> float:
    """Twice the area of the strokes over the length of their outline."""
    solid = ((ink > 0.5) & line).astype(np.uint8)
    outlines = cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    return 2 * int(solid.sum()) / (sum(cv2.arcLength(one, True) for one in outlines) + 1)


def noise_of(crop: np.ndarray) -> float:
    """The deviation of the noise in grey levels, from the calmest part of the finest detail."""
    grey = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY).astype(np.float32)
    detail = grey - cv2.GaussianBlur(grey, (0, 0), 1)
    return float(np.sqrt(np.percentile(cv2.blur(detail**2, (4, 4)), 10).clip(0)) / 0.7)


def _located(example: Example, lang: str, fonts: FontLibrary) -> Match | None:
    """Labels are often all in one case, whatever was printed, so a word is tried in each."""
    label, best = example.label, None
    is_word = sum(map(str.isalpha, label)) > 1 and not any(map(str.isdigit, label))
    small = cased(label, "lower", lang)
    others = cased(label, "upper", lang), cased(small, "title", lang), small
    for text in dict.fromkeys([label, *others] if is_word and label in others[::2] else [label]):
        stencils = {}
        for style in _STYLES:
            with contextlib.suppress(Rejected):
                stencil = Stencil.of(text, lang, FontRequest(style, weight=500), fonts)
                stencils[stencil.face] = stencil
        match = locate(example.crop, list(stencils.values())) if stencils else None
        if match and (
            not best or match.score > best.score * (_OTHER_CASE if best.stencil.text.text == label else 1)
        ):
            best = match
    return best


def _gaps(match: Match, letters: np.ndarray) -> tuple[float, list[tuple[float, float]]]:
    """The usual extra room between letters, and where there is far more, in the stencil's columns."""
    extra, text = np.diff(match.offsets), match.stencil.text.text
    if not len(extra):
        return 0, []
    # A narrow letter has more room in a face of fixed pitch, so the boxes are widened to the usual letter.
    widths = letters[:, 1] - letters[:, 0]
    slack = (np.median(widths) - widths).clip(0) / 2
    wide = (extra - np.median(extra) - slack[1:] - slack[:-1]) * match.pose.scale > _GAP * match.pose.height
    if " " in text or "script" in match.stencil.face.tags or is_joined(text) or has_right_to_left(text):
        return float(np.median(extra)), []
    gaps = [(letters[at, 1] + slack[at], letters[at + 1, 0] - slack[at + 1]) for at in np.flatnonzero(wide)]
    return float(extra[~wide].mean()), [(a, b) for a, b in gaps if b - a > 2]


def _partitions(ink: np.ndarray, match: Match, letters: np.ndarray) -> list[tuple[float, float]]:
    """All the room between letters, if they stand apart with a rule between them, as in a counter."""
    rooms = np.column_stack([letters[:-1, 1] + 1, letters[1:, 0] - 1])
    if len(rooms) < 3 or np.diff(rooms).min() * match.pose.scale < _GAP * match.pose.height:
        return []
    size, flags = (math.ceil(letters.max()) + 1, MARGIN + HEIGHT), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip = cv2.warpAffine(ink, match.pose.matrix(ink.shape[1]), size, flags=flags)[MARGIN:]
    unbroken = np.percentile(strip, 10, axis=0) > _RULE * np.percentile(strip, 95)
    ruled = [unbroken[round((3 * a + b) / 4) : round((a + 3 * b) / 4) + 1].any() for a, b in rooms]
    return [(a, b) for a, b in rooms.tolist()] if np.mean(ruled) >= 0.75 else []


def _edges(crop: np.ndarray) -> np.ndarray:
    """How far the light strays from the ground, either way. In that, letters in relief look like ink."""
    grey, rows = grey_of(crop), min(crop.shape[:2])
    return cv2.GaussianBlur(np.abs(grey - cv2.GaussianBlur(grey, (0, 0), 0.2 * rows)), (0, 0), 0.03 * rows)


def _quad(start: float, end: float, to_crop: np.ndarray) -> np.ndarray:
    top, bottom = MARGIN, MARGIN + HEIGHT
    return np.asarray([[start, top, 1], [end, top, 1], [end, bottom, 1], [start, bottom, 1]] @ to_crop.T)


def _drawn(match: Match, to_crop: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """The stencil in the crop, with each letter in its place."""
    coverage = match.stencil.coverage()
    strip = np.zeros((len(coverage), coverage.shape[1] + max(match.offsets)), np.float32)
    for (a, b), offset in zip(itertools.pairwise(match.stencil.cuts), match.offsets, strict=True):
        strip[:, a + offset : b + offset] += coverage[:, a:b]
    centred = to_crop.copy()
    centred[:, 2] += to_crop[:, :2].sum(1) / 2 - 0.5  # OpenCV puts a pixel's centre at its index
    return cv2.warpAffine(cv2.GaussianBlur(strip, (0, 0), 0.7), centred, (shape[1], shape[0]))


def _colour(levels: np.ndarray) -> Colour:
    red, green, blue = np.rint(levels).clip(0, 255).astype(int).tolist()
    return red, green, blue
