"""Small upright pictures of letters in many fonts at once, from which any label can be drawn in them all."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import uharfbuzz as hb

from ocrgen.core.unicode import segments
from ocrgen.typeset.faces import UNITS, Face, Family
from ocrgen.typeset.ink import Run, rasterise
from ocrgen.typeset.matching.strips import slant_of

_WEIGHTS, _ITALIC_WEIGHTS = (300, 400, 500, 700, 900), (400, 700)
_ROWS, _COLUMNS = 24, 16  # of one letter's picture
_EM = 64  # pixels across which a letter is drawn before it is cut to its ink
_SPACE = 0.25  # ems
_KEPT = 400  # letters whose pictures stay in memory


class Candidate(NamedTuple):
    """A face at one weight and width."""

    face: Face
    weight: int
    width: float = 100


class Letter(NamedTuple):
    """A letter, or a word of joined letters, in every candidate. Lengths are in ems, with y down."""

    pictures: np.ndarray  # each is cut to its ink and stretched to the same size
    left: np.ndarray
    top: np.ndarray
    width: np.ndarray  # 0 where the candidate lacks the letter
    height: np.ndarray
    advance: np.ndarray
    spread: np.ndarray  # the standard deviation of its ink across, which serifs and swashes hardly change


class Label(NamedTuple):
    """A text in every candidate. The arrays have a row for each letter and a column for each candidate."""

    pictures: list[np.ndarray]
    centres: np.ndarray
    widths: np.ndarray
    tops: np.ndarray
    heights: np.ndarray
    spreads: np.ndarray  # summed over the letters

    @property
    def drawable(self) -> np.ndarray:
        return np.flatnonzero((self.widths > 0).all(0))


def candidates_of(family: Family) -> list[Candidate]:
    """The weights, widths and italics of a family that differ enough to be told apart."""
    found: dict[int, Candidate] = {}
    # The italic of other styles is nearly the upright face, slanted.
    italics = _ITALIC_WEIGHTS if family.tags & {"serif", "slab"} or not family.tags else ()
    for weight, italic in [*((one, False) for one in _WEIGHTS), *((one, True) for one in italics)]:
        face = family.nearest(weight, italic)
        own = int(min(max(weight, face.weight[0]), face.weight[1]))
        for width in dict.fromkeys((100, face.width_for(75)) if weight in (400, 700) else (100,)):
            for drawn in (own, 700) if weight == 700 else (own,):  # a missing bold is imitated
                found.setdefault(id(face.at(drawn, width)), Candidate(face, drawn, width))
    return list(found.values())


class Specimens:
    """The letters of some `candidates`, each drawn once, when a label first needs it."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self.candidates = candidates
        lean = functools.cache(_own_slant)
        self.slants = np.array([lean(one.face) for one in candidates], np.float32)
        self._letter = functools.lru_cache(_KEPT)(self._draw)

    def label(self, text: str) -> Label:
        """`text` must hold more than spaces."""
        letters, centres, pen = [], [], np.zeros(len(self.candidates), np.float32)
        for piece in _left_to_right(text):
            if piece.isspace():
                pen = pen + _SPACE
                continue
            letters.append(letter := self._letter(piece))
            centres.append(pen + letter.left + letter.width / 2)
            pen = pen + letter.advance
        pictures, _, tops, widths, heights, _, spreads = zip(*letters, strict=True)
        return Label(
            list(pictures),
            np.array(centres),
            np.array(widths),
            np.array(tops),
            np.array(heights),
            np.sum(spreads, 0),
        )

    def _draw(self, piece: str) -> Letter:
        columns = _COLUMNS * min(4, (len(piece) + 1) // 2)
        pictures = np.zeros((len(self.candidates), _ROWS, columns), np.uint8)
        measures = np.zeros((6, len(self.candidates)), np.float32)
        for at, (candidate, slant) in enumerate(zip(self.candidates, self.slants.tolist(), strict=True)):
            if drawn := _upright(candidate, piece, slant):
                pictures[at] = cv2.resize(drawn[0], (columns, _ROWS), interpolation=cv2.INTER_AREA)
                measures[:5, at] = drawn[1]
        ink, xs = pictures.sum(1) + 1e-6, np.arange(columns) / columns
        ink /= ink.sum(1, keepdims=True)
        measures[5] = measures[2] * np.sqrt(ink @ xs**2 - (ink @ xs) ** 2)
        return Letter(pictures, *measures)


def _left_to_right(text: str) -> list[str]:
    """The parts of a text that keep their shape when drawn alone, in the order in which they are seen."""
    pieces: list[str] = []
    start, rtl = 0, segments.starts_right_to_left(text, False)
    for end, level in segments.bidi_runs(text, rtl):
        run, start = text[start:end], end
        joined = level % 2 and segments.is_joined(run)
        parts = run.replace(" ", "\n \n").split("\n") if joined else segments.graphemes(run)
        parts = list(filter(None, parts))[:: -1 if level % 2 else 1]
        pieces = parts + pieces if rtl else pieces + parts
    return pieces


def _upright(candidate: Candidate, text: str, slant: float) -> tuple[np.ndarray, tuple[float, ...]] | None:
    """The ink of `text` with its slant taken out, and its measures in the order of `Letter`."""
    face = next((part for part in candidate.face.parts or [candidate.face] if part.covers(text)), None)
    if face is None:
        return None
    font, buffer = face.at(candidate.weight, candidate.width), hb.Buffer()
    buffer.add_str(text)
    buffer.language = "und"
    buffer.guess_segment_properties()
    hb.shape(font.engine, buffer)
    glyphs, xs, pen = [], [], 0
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        if (glyph := font[info.codepoint]).box:
            glyphs.append(glyph.raised(place.y_offset) if place.y_offset else glyph)
            xs.append(pen + place.x_offset)
        pen += place.x_advance
    if not glyphs:
        return None
    top, bottom = max(glyph.top for glyph in glyphs), min(glyph.bottom for glyph in glyphs)
    lean = sorted((-slant * top, -slant * bottom))
    left = min(x + glyph.left for x, glyph in zip(xs, glyphs, strict=True)) + lean[0]
    right = max(x + glyph.right for x, glyph in zip(xs, glyphs, strict=True)) + lean[1]
    across, down = _EM / UNITS, _ROWS / (top - bottom)
    run: Run = (across, 0, -slant * across, -down, -left * across, top * down), glyphs, xs, range(len(xs))
    ink = rasterise([run], 0, 0, int((right - left) * across) + 1, _ROWS)
    x, _, width, _ = cv2.boundingRect(ink)
    measures = left / UNITS + x / _EM, -top / UNITS, width / _EM, (top - bottom) / UNITS, pen / UNITS
    return (ink[:, x : x + width], measures) if width else None


def _own_slant(face: Face) -> float:
    """How far a face's stems lean, measured as a crop's are, since script faces declare no angle."""
    drawn = _upright(Candidate(face, 400), "HINDLE" if face.capitals else "Hmlnidhu", 0)
    if drawn is None or not (face.italic or face.tags & {"script", "hand", "display"} or not face.tags):
        return 0.0
    ink, (_, _, width, height, _) = drawn
    ink = cv2.resize(ink, (round(_ROWS * width / height) + 1, _ROWS), interpolation=cv2.INTER_AREA)
    return slant_of(np.pad(ink, 2).astype(np.float32))
