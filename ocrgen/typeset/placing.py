"""Wrapped lines to placed glyphs, with each word's polygon taken from its ink."""

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence

from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Quad, enclose
from ocrgen.core.unicode import segments
from ocrgen.typeset.faces import UNITS
from ocrgen.typeset.ink import Glyph, Line, SetText, Word
from ocrgen.typeset.wrapping import Wrapped

_EDGE = 0.6  # pixels of anti-aliasing that lie beyond an outline
_WIDEST_GAP = 0.9 * UNITS  # a line that would need more between its words is left ragged
_LEAD = {"start": 0.0, "justify": 0.0, "center": 0.5, "end": 1.0}


def place(
    wrapped: Wrapped, x: float, y: float, limit: float, mirrored: bool, clusters: bool = False
) -> SetText:
    """Set the lines in a box at (x, y) whose lines are `limit` long. In a `mirrored` box, start is right."""
    shaped, setting = wrapped.shaped, wrapped.setting
    placer = _Placer(wrapped, clusters)
    lead = _LEAD[setting.align]
    lines = []
    for number, (start, end) in enumerate(wrapped.lines):
        indent = 0 if number else setting.indent * setting.size
        slack = limit - indent - shaped.length(start, end) * placer.along
        spaces = shaped.text.count(" ", start, end)
        gap = 0.0
        justified = setting.align == "justify" and spaces and number < len(wrapped.lines) - 1
        if justified and slack / spaces < _WIDEST_GAP * placer.along:
            gap, slack = slack / spaces, 0
        if shaped.vertical:
            origin = x + wrapped.depth - (number + 0.5) * wrapped.pitch, y + indent + slack * lead
        else:
            left = slack * (1 - lead) if mirrored else indent + slack * lead
            origin = x + left, y + wrapped.baseline + number * wrapped.pitch
        lines.append(placer.line(start, end, *origin, gap))
    text = shaped.text[: wrapped.lines[-1][1]]
    return SetText.of(text, shaped.lang, shaped.face.family, setting.size, lines)


class _Placer:
    def __init__(self, wrapped: Wrapped, clusters: bool) -> None:
        self.shaped = shaped = wrapped.shaped
        setting = wrapped.setting
        self.with_clusters = clusters
        self.y_scale = setting.size / UNITS
        self.x_scale = self.y_scale * setting.stretch
        self.along = self.y_scale if shaped.vertical else self.x_scale
        self.slant = 0 if shaped.vertical else setting.slant
        self.pad = _EDGE + setting.bleed
        self.level_ends = [end for end, _ in shaped.levels]
        inner = {*segments.inner_word_breaks(shaped.text, shaped.lang), *self.level_ends[:-1]}
        self.inner_breaks = sorted(inner.intersection(shaped.clusters)) if inner else []
        self.one_way = shaped.levels == [(len(shaped.text), 0)]

    def line(self, start: int, end: int, x: float, y: float, gap: float) -> Line:
        shaped, text = self.shaped, self.shaped.text
        if self.one_way:
            # The pen's own travel gives each word's place.
            first = shaped.pen[shaped.glyph_at(start)]
            words, widened = [], 0.0
            for a, b in self._spans(start, end):
                travel = (shaped.pen[shaped.glyph_at(a)] - first) * self.along + widened
                origin = (x, y + travel) if shaped.vertical else (x + travel, y)
                words.append(word := self._word(a, b, end, *origin, False))
                widened += gap * word.space_after
        else:
            words = self._reordered(start, end, x, y, gap)
        direction = "ttb" if shaped.vertical else "rtl" if shaped.rtl else "ltr"
        if shaped.rtl and not segments.has_right_to_left(text[start:end]) and len(words) == 1:
            direction = "ltr"
        return Line.of(words, direction)

    def _spans(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        for part in self.shaped.text[start:end].split(" "):
            stop = start + len(part)
            if breaks := self.inner_breaks:
                for offset in breaks[bisect.bisect_right(breaks, start) : bisect.bisect_left(breaks, stop)]:
                    yield start, offset
                    start = offset
            yield start, stop
            start = stop + 1

    def _reordered(self, start: int, end: int, x: float, y: float, gap: float) -> list[Word]:
        shaped = self.shaped
        edges = sorted({edge for span in self._spans(start, end) for edge in span})
        pieces = list(itertools.pairwise(edges))  # words, and the spaces between them
        levels = [shaped.levels[bisect.bisect_right(self.level_ends, a)][1] for a, _ in pieces]
        placed: list[tuple[int, int, Word]] = []
        for slot, index in enumerate(segments.visual_order(levels)):
            a, b = pieces[index]
            if shaped.text[a] == " ":
                x += gap
            else:
                placed.append((index, slot, self._word(a, b, end, x, y, levels[index] % 2 == 1)))
            x += shaped.length(a, b) * self.along
        return _with_their_punctuation(sorted(placed, key=lambda item: item[0]))

    def _word(self, start: int, end: int, line_end: int, x: float, y: float, rtl: bool) -> Word:
        shaped = self.shaped
        first, last = shaped.glyph_at(start), shaped.glyph_at(end)
        glyphs, quad = self._ink(first, last, x, y, rtl)
        if quad is None:
            raise Rejected("no font", f"{shaped.text[start:end]!r} leaves no ink; remove it from the text")
        word = Word(shaped.text[start:end], start, end < line_end and shaped.text[end] == " ", glyphs, quad)
        if self.with_clusters:
            word.clusters = list(self._clusters(start, end, x, y, rtl))
        return word

    def _clusters(self, start: int, end: int, x: float, y: float, rtl: bool) -> Iterator[tuple[str, Quad]]:
        shaped = self.shaped
        offsets = sorted({*shaped.clusters[shaped.glyph_at(start) : shaped.glyph_at(end)], end})
        for a, b in itertools.pairwise(offsets):
            travel = (shaped.length(b, end) if rtl else shaped.length(start, a)) * self.along
            origin = (x, y + travel) if shaped.vertical else (x + travel, y)
            if quad := self._ink(shaped.glyph_at(a), shaped.glyph_at(b), *origin, rtl)[1]:
                yield shaped.text[a:b], quad

    def _ink(self, first: int, last: int, x: float, y: float, rtl: bool) -> tuple[list[Glyph], Quad | None]:
        """The glyphs from `first` to `last` with the pen starting at (x, y), and the quad round their ink."""
        run = self.shaped.glyphs[first:last]
        if rtl:
            run.reverse()
        sx, sy, vertical = self.x_scale, -self.y_scale, self.shaped.vertical
        lean = self.slant * self.y_scale
        glyphs: list[Glyph] = []
        left = bottom = math.inf
        right = top = -math.inf
        pen = 0.0
        for font, glyph, advance, offset_x, offset_y, box in run:
            if box:
                u, v = (offset_x, offset_y - pen) if vertical else (offset_x + pen, offset_y)
                glyphs.append((font.engine, glyph, (sx, 0, lean, sy, x + u * sx + v * lean, y + v * sy)))
                # Comparisons, because min() and max() here would add a tenth to the cost of a page.
                if u + box[0] < left:
                    left = u + box[0]
                if v + box[1] > top:
                    top = v + box[1]
                if u + box[2] > right:
                    right = u + box[2]
                if v + box[3] < bottom:
                    bottom = v + box[3]
            pen += advance
        if not glyphs:
            return glyphs, None
        left, right = x + left * sx - self.pad, x + right * sx + self.pad
        upper, lower = y + top * sy - self.pad, y + bottom * sy + self.pad
        top, bottom = top * lean, bottom * lean
        return glyphs, (left + top, upper, right + top, upper, right + bottom, lower, left + bottom, lower)


def _with_their_punctuation(placed: Sequence[tuple[int, int, Word]]) -> list[Word]:
    """Join again the punctuation that a change of direction split off, where it stands beside its word."""
    words = [placed[0][2]]
    for (index, slot, _), (next_index, next_slot, word) in itertools.pairwise(placed):
        last = words[-1]
        adjacent = next_index == index + 1 and abs(next_slot - slot) == 1
        if adjacent and not (any(map(str.isalnum, last.text)) and any(map(str.isalnum, word.text))):
            quad, clusters = enclose([last.quad, word.quad]), [*last.clusters, *word.clusters]
            words[-1] = Word(
                last.text + word.text, last.start, word.space_after, last.glyphs + word.glyphs, quad, clusters
            )
        else:
            words.append(word)
    return words
