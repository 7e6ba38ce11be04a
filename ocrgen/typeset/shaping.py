"""Text to glyphs: whole runs of one direction, script and face go through HarfBuzz."""

import bisect
import functools
import itertools
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass

import uharfbuzz as hb

from ocrgen.core.errors import Rejected
from ocrgen.core.languages import language
from ocrgen.core.unicode import segments
from ocrgen.typeset.faces import UNITS, Face, Font
from ocrgen.typeset.library import FontLibrary, FontWish

_ONE_RUN_SCRIPTS = {"Hira": "Hani", "Kana": "Hani"}
_LATIN_ONLY = re.compile("[ -\u024f\u1e00-\u1eff\u2010-\u20cf]*")
_FLOWING_STYLES = frozenset({"script", "hand"})
_RAISED_INK, _LOWERED_INK = 0.76 * UNITS, 0.24 * UNITS  # a line is never given less room than this

# Its font, its id, the pen's travel after it, its offset from the pen (y up), and its ink box or None.
ShapedGlyph = tuple[Font, int, float, int, int, tuple[int, int, int, int] | None]


@dataclass(eq=False)
class Shaped:
    """A paragraph's glyphs in logical order, in font units."""

    text: str
    lang: str
    face: Face
    rtl: bool
    vertical: bool
    glyphs: list[ShapedGlyph]
    clusters: list[int]  # for each glyph, the offset of the first character that it draws
    levels: list[tuple[int, int]]  # the end and bidi level of each run

    def __post_init__(self) -> None:
        self.pen = list(itertools.accumulate(map(operator.itemgetter(2), self.glyphs), initial=0))
        self.ascent, self.descent = _RAISED_INK, _LOWERED_INK
        if not self.vertical and not self.text.isascii():
            inked = [(box, y) for _, _, _, _, y, box in self.glyphs if box]
            self.ascent = max([_RAISED_INK, *(box[1] + y for box, y in inked)])
            self.descent = max([_LOWERED_INK, *(-box[3] - y for box, y in inked)])

    def glyph_at(self, offset: int) -> int:
        return bisect.bisect_left(self.clusters, offset)

    def length(self, start: int, end: int) -> float:
        """How far the pen travels over `text[start:end]`."""
        return self.pen[self.glyph_at(end)] - self.pen[self.glyph_at(start)]

    @functools.cached_property
    def breaks(self) -> list[int]:
        # ICU would let a danda that follows a space start a line.
        allowed = segments.line_breaks(self.text, self.lang)
        return [offset for offset in allowed if not self.text.startswith(("।", "॥"), offset)]


def shape(
    text: str,
    lang: str,
    face: Face,
    wish: FontWish,
    fonts: FontLibrary,
    tracking: float = 0,
    vertical: bool = False,
) -> Shaped:
    """Shape with `face`, and with other faces for what it lacks. `tracking` is in ems."""
    rtl = language(lang).rtl or segments.starts_right_to_left(text, False)
    rtl = rtl and not vertical and segments.has_right_to_left(text)
    levels = [(len(text), 0)] if vertical else segments.bidi_runs(text, rtl)
    spacing = 0 if segments.is_joined(text) else tracking * UNITS
    glyphs: list[ShapedGlyph] = []
    clusters: list[int] = []
    start = 0
    for level_end, level in levels:
        direction = "ttb" if vertical else "rtl" if level % 2 else "ltr"
        for run, run_face in _runs(text[start:level_end], lang, face, wish, fonts):
            font = run_face.at(wish.weight, wish.width)
            run_glyphs, offsets = _shape_run(run, font, lang, direction, spacing)
            glyphs += run_glyphs
            clusters += [start + offset for offset in offsets] if start else offsets
            start += len(run)
    return Shaped(text, lang, face, rtl, vertical, glyphs, clusters, levels)


def _shape_run(
    run: str, font: Font, lang: str, direction: str, spacing: float
) -> tuple[list[ShapedGlyph], list[int]]:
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
    hb.shape(font.engine, buffer, features)
    infos, places = buffer.glyph_infos, buffer.glyph_positions
    if direction == "rtl":
        infos.reverse()
        places.reverse()
    ids = [info.codepoint for info in infos]
    if 0 in ids:
        raise Rejected("no font", f"{font.face.family} cannot shape {run[:40]!r}; add a font with --fonts")
    advances = [-p.y_advance for p in places] if direction == "ttb" else [p.x_advance for p in places]
    glyphs: list[ShapedGlyph] = [
        (font, glyph, advance, place.x_offset, place.y_offset, font[glyph])
        for glyph, advance, place in zip(ids, advances, places, strict=True)
    ]
    offsets = [info.cluster for info in infos]
    return _spaced(glyphs, offsets, spacing, direction == "rtl") if spacing else glyphs, offsets


def _spaced(glyphs: list[ShapedGlyph], offsets: list[int], spacing: float, rtl: bool) -> list[ShapedGlyph]:
    """Add the space after each cluster's rightmost glyph, so that marks stay on their letters."""
    neighbours = [-1, *offsets[:-1]] if rtl else [*offsets[1:], -1]
    return [
        (font, glyph, advance + spacing * (offset != neighbour), x, y, box)
        for (font, glyph, advance, x, y, box), offset, neighbour in zip(
            glyphs, offsets, neighbours, strict=True
        )
    ]


def _runs(text: str, lang: str, face: Face, wish: FontWish, fonts: FontLibrary) -> Iterator[tuple[str, Face]]:
    def first_to_cover(part: str) -> Face | None:
        return next((f for f in itertools.chain([face], fonts.fallbacks(wish, lang)) if f.covers(part)), None)

    for run in _script_runs(text):
        if face.covers(run):
            yield run, face
            continue
        leader = first_to_cover("".join(filter(segments.script_of, run))) or face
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
