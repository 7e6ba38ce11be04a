"""Text to glyphs: whole runs of one direction, script and face go through HarfBuzz."""

import bisect
import functools
import itertools
import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import uharfbuzz as hb

from ocrgen.core.errors import Rejected
from ocrgen.core.languages import language
from ocrgen.core.unicode import locales, segments
from ocrgen.core.unicode.cleaning import characters_in
from ocrgen.text import styles
from ocrgen.text.styles import Span
from ocrgen.typeset import runs
from ocrgen.typeset.faces import UNITS, Face, Font, Glyph
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.rounding import rounded
from ocrgen.typeset.strokes import PLAIN, Variant

_ONE_RUN_SCRIPTS = {"Hira": "Hani", "Kana": "Hani"}
_LATIN_ONLY = re.compile("[ -\u024f\u1e00-\u1eff\u2010-\u20cf]*")
_LIST_NUMBER = re.compile(r"\d{1,3}[.)]")
_FLOWING_STYLES = frozenset({"script", "hand"})
# Brackets, dashes and the like, which must take another form in a column.
_TURNING = frozenset(characters_in("[[[:vo=R:][:vo=Tr:]]&[[:Ps:][:Pe:][:Pd:][:Pc:]ーｰ…‥～]]"))
_LONGEST_ROUNDED = 24  # characters
_RAISED_INK, _LOWERED_INK = 0.76 * UNITS, 0.24 * UNITS  # a line is never given less room than this
_ID, _CLUSTER = operator.attrgetter("codepoint"), operator.attrgetter("cluster")
_X_ADVANCE, _Y_ADVANCE, _X_OFFSET, _Y_OFFSET = map(
    operator.attrgetter, ("x_advance", "y_advance", "x_offset", "y_offset")
)
_raised = functools.lru_cache(4096)(Glyph.raised)  # so that a paragraph's marks share cached bitmaps too


@dataclass(eq=False, kw_only=True)
class Shaped:
    """A paragraph's glyphs in logical order, in font units, as if on one endless line.

    A glyph that runs right to left lies as far left of the origin as the pen has travelled.
    """

    text: str
    lang: str
    face: Face
    rtl: bool
    vertical: bool
    glyphs: list[Glyph]
    xs: list[float]
    pen: list[float]  # its travel before each glyph, and after the last
    clusters: list[int]  # for each glyph, the offset of the first character that it draws
    levels: list[tuple[int, int]]  # the end and bidi level of each run
    borrowed: list[tuple[int, int, str]]  # the start, end and family of each run that another face draws
    spans: Sequence[Span] = ()
    label: str = ""  # if `text` has letters in place of its formulas, the same text with them

    def __post_init__(self) -> None:
        self.glyph_at = functools.partial(bisect.bisect_left, self.clusters)
        self.ascent, self.descent = _RAISED_INK, _LOWERED_INK
        if not self.vertical and (self.spans or not self.text.isascii()):
            above, below = self.ink_span()
            self.ascent, self.descent = max(_RAISED_INK, above), max(_LOWERED_INK, below)

    def ink_span(self) -> tuple[float, float]:
        """How far the ink reaches above and below the baseline."""
        glyphs = set(self.glyphs)
        return max(glyph.top for glyph in glyphs), -min(glyph.bottom for glyph in glyphs)

    def length(self, start: int, end: int) -> float:
        """How far the pen travels over `text[start:end]`."""
        return self.pen[self.glyph_at(end)] - self.pen[self.glyph_at(start)]

    @functools.cached_property
    def breaks(self) -> list[int]:
        text, allowed = self.text, segments.line_breaks(self.text, self.lang)
        last = allowed[-2] if len(allowed) > 1 and language(self.lang).can_be_vertical else 0
        if last and text[last - 1] != " " and sum(map(str.isalnum, text[last:])) == 1:
            del allowed[-2]  # one character alone is no line
        if "।" not in text and "॥" not in text:
            return allowed
        # ICU would let a danda that follows a space start a line.
        return [offset for offset in allowed if not text.startswith(("।", "॥"), offset)]


def shape(
    text: str,
    lang: str,
    face: Face,
    request: FontRequest,
    fonts: FontLibrary,
    tracking: float = 0,
    vertical: bool = False,
    variant: Variant = PLAIN,
    spans: Sequence[Span] = (),
) -> Shaped:
    """Shape with `face`, and with other faces for what it lacks and for the `spans`. `tracking` is in ems.

    Text is set level, though `vertical` is asked for, if a face lacks a vertical form that it needs.
    """
    label, text = text, runs.without_formulas(text, spans) if spans else text
    rtl = language(lang).rtl or segments.starts_right_to_left(text, False)
    rtl = rtl and not vertical and bool(segments.has_right_to_left(text) or _LIST_NUMBER.fullmatch(text))
    levels = [(len(text), 0)] if vertical else segments.bidi_runs(text, rtl)
    spacing = 0 if segments.is_joined(text) else tracking * UNITS
    glyphs: list[Glyph] = []
    xs: list[float] = []
    pen: list[float] = [0]
    clusters: list[int] = []
    borrowed = []
    # Round corners would notch the joins between letters, and cost too much for body text.
    rounds = variant.rounded and not spans and len(text) <= _LONGEST_ROUNDED
    rounds = rounds and not segments.is_joined(text)
    for start, end, level, style in _stretches(levels, spans):
        direction = "ttb" if vertical else "rtl" if level % 2 else "ltr"
        if style & styles.MATHS:
            pieces = [(start, runs.formula(label[start + 1 : end - 1], vertical, pen[-1]))]
        else:
            pieces, at = [], pen[-1]
            own, lead = runs.restyled(style, request, face, lang, text[start:end], fonts)
            for run, run_face in _runs(text[start:end], lang, lead, own, fonts):
                font = run_face.at(own.weight, own.width, variant)
                shaped = _shape_run(run, font, lang, direction, spacing, 0 if style else at, rounds)
                if vertical and not shaped[0]:
                    return shape(label, lang, face, request, fonts, tracking, False, variant, spans)
                if style:
                    shaped = runs.styled(shaped, style, own.italic and not run_face.italic, direction, at)
                if run_face.family != face.family:
                    borrowed.append((start, start + len(run), run_face.family))
                pieces.append((start, shaped))
                start, at = start + len(run), shaped[2][-1]
        for start, shaped in pieces:
            glyphs += shaped[0]
            xs += shaped[1]
            pen[-1:] = shaped[2]
            clusters += [start + offset for offset in shaped[3]] if start else shaped[3]
    return Shaped(
        text=text,
        lang=lang,
        face=face,
        rtl=rtl,
        vertical=vertical,
        glyphs=glyphs,
        xs=xs,
        pen=pen,
        clusters=clusters,
        levels=levels,
        borrowed=borrowed,
        spans=spans,
        label=label if label != text else "",
    )


def _stretches(levels: list[tuple[int, int]], spans: Sequence[Span]) -> Iterator[tuple[int, int, int, int]]:
    """The start, end, bidi level and style of each part of a text that has one level and one style."""
    start = 0
    for end, level in levels:
        for first, last, style in styles.runs_of(spans, start, end):
            yield first, last, level, style
        start = end


def _stands_in_a_column(run: str, font: Font, glyphs: list[Glyph], offsets: list[int]) -> bool:
    """Whether no vertical form is empty, and each character that must turn has turned."""
    for glyph, offset in zip(glyphs, offsets, strict=True):
        letter = run[offset]
        if not glyph.box and letter != " ":
            return False
        if letter in _TURNING and glyph.id == font.engine.get_nominal_glyph(ord(letter)):
            return False
    return True


def _shape_run(
    run: str, font: Font, lang: str, direction: str, spacing: float, start: float, rounds: bool
) -> runs.ShapedRun:
    """The glyphs, their places, the pen's travel from `start`, and each glyph's offset in the run.

    All are empty if the run cannot stand in a column.
    """
    infos, places = _through_harfbuzz(run, font, lang, direction, spacing)
    if 0 in (ids := list(map(_ID, infos))):
        raise Rejected("no font", f"{font.face.family} cannot shape {run[:40]!r}; add a font with --fonts")
    glyphs, offsets = list(map(font.__getitem__, ids)), list(map(_CLUSTER, infos))
    if direction == "ttb" and not _stands_in_a_column(run, font, glyphs, offsets):
        return [], [], [], []
    if rounds:
        glyphs = [rounded(font.engine, number) for number in ids]
    advances = map(operator.neg, map(_Y_ADVANCE, places)) if direction == "ttb" else map(_X_ADVANCE, places)
    spaced = _spaced(advances, offsets, spacing, direction == "rtl") if spacing else advances
    pen = list(itertools.accumulate(spaced, initial=start))
    if direction == "ttb":
        glyphs = list(map(Glyph.raised, glyphs, map(operator.sub, map(_Y_OFFSET, places), pen)))
        return glyphs, list(map(_X_OFFSET, places)), pen, offsets
    xs = list(map(operator.neg, pen[1:])) if direction == "rtl" else pen[:-1]
    if any(map(_X_OFFSET, places)):
        xs = list(map(operator.add, xs, map(_X_OFFSET, places)))
    if any(map(_Y_OFFSET, places)):
        rises = zip(glyphs, map(_Y_OFFSET, places), strict=True)
        glyphs = [_raised(glyph, rise) if rise else glyph for glyph, rise in rises]
    return glyphs, xs, pen, offsets


def _through_harfbuzz(
    run: str, font: Font, lang: str, direction: str, spacing: float
) -> tuple[list[hb.GlyphInfo], list[hb.GlyphPosition]]:
    buffer = hb.Buffer()
    buffer.add_str(run)
    buffer.direction = direction
    buffer.language = lang
    buffer.flags = hb.BufferFlags.DO_NOT_INSERT_DOTTED_CIRCLE
    buffer.guess_segment_properties()
    features = {"liga": False, "clig": False} if spacing > 0.03 * UNITS else {}
    if not font.face.tags & _FLOWING_STYLES and not segments.is_joined(run):
        features["calt"] = False  # some faces would turn `!=` into `≠` and `->` into an arrow
        features["liga"] = not features.keys() & {"liga"} and "mono" not in font.face.tags
    if "ı" in locales.exemplars(lang) and "i" in run:
        features["liga"] = features["clig"] = False  # `fi` would lose the dot that tells i from ı
    if run[0].isdigit() and run.isascii():
        features["locl"] = False  # some faces would draw the language's own digits
    hb.shape(font.engine, buffer, features)
    infos, places = buffer.glyph_infos, buffer.glyph_positions
    if direction == "rtl":
        infos.reverse()
        places.reverse()
    return infos, places


def _spaced(advances: Iterator[float], offsets: list[int], spacing: float, rtl: bool) -> list[float]:
    """Add the space after each cluster's rightmost glyph, so that marks stay on their letters."""
    neighbours = [-1, *offsets[:-1]] if rtl else [*offsets[1:], -1]
    return [
        advance if offset == neighbour else advance + spacing
        for advance, offset, neighbour in zip(advances, offsets, neighbours, strict=True)
    ]


def _runs(
    text: str, lang: str, face: Face, request: FontRequest, fonts: FontLibrary
) -> Iterator[tuple[str, Face]]:
    def first_to_cover(part: str) -> Face | None:
        faces = itertools.chain([face], fonts.fallbacks(request, lang))
        return next((piece for one in faces for piece in one.parts or (one,) if piece.covers(part)), None)

    for run in _script_runs(text):
        if face.covers(run) and (whole := _piece_for(run, face)):
            yield run, whole
            continue
        letters = "".join(filter(segments.script_of, run))
        if face.covers(letters):
            leader = _piece_for(letters, face) or face.parts[0]
        else:
            leader = first_to_cover(letters) or (face.parts or (face,))[0]
        parts = [
            (part, leader if leader.covers(part) else first_to_cover(part))
            for part in segments.graphemes(run)
        ]
        for part_face, group in itertools.groupby(parts, operator.itemgetter(1)):
            joined = "".join(part for part, _ in group)
            if part_face is None or (part_face is not leader and _breaks_a_join(joined)):
                codes = " ".join(f"U+{ord(letter):04X}" for letter in joined[:3])
                raise Rejected("no font", f"no font draws {joined[:3]!r} ({codes}); add one with --fonts")
            yield joined, part_face


def _piece_for(text: str, face: Face) -> Face | None:
    """Of a face that covers `text`, the one file that does so alone."""
    return next((part for part in face.parts if part.covers(text)), None) if face.parts else face


def _breaks_a_join(part: str) -> bool:
    return any(letter.isalpha() and segments.is_joined(letter) for letter in part)


def _script_runs(text: str) -> list[str]:
    if _LATIN_ONLY.fullmatch(text):
        return [text]
    script_by_letter = {letter: _run_script(letter) for letter in set(text)}
    if len(set(script_by_letter.values()) - {""}) < 2:
        return [text]
    starts, current = [0], ""
    for offset, letter in enumerate(text):
        script = script_by_letter[letter]
        if script and script != current:
            if current:
                starts.append(offset)
            current = script
    return [text[start:end] for start, end in itertools.pairwise([*starts, len(text)])]


def _run_script(letter: str) -> str:
    script = segments.script_of(letter)
    return _ONE_RUN_SCRIPTS.get(script, script)
