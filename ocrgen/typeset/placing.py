"""Wrapped lines to placed glyphs, with each word's polygon taken from its ink."""

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence

from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Quad, enclose
from ocrgen.core.unicode import segments
from ocrgen.typeset.faces import UNITS
from ocrgen.typeset.ink import EDGE, Line, Run, SetText, Word
from ocrgen.typeset.wrapping import Wrapped

_WIDEST_GAP = 0.9 * UNITS  # a line that would need more between its words is left ragged
_BODY_SIZE, _BODY_LETTERS = 40, 60  # text so small and long repeats enough to use the glyph cache
_LEAD = {"start": 0.0, "justify": 0.0, "center": 0.5, "end": 1.0}


def place(
    wrapped: Wrapped,
    x: float,
    y: float,
    limit: float,
    mirrored: bool,
    clusters: bool = False,
    body: bool = False,
    runs_on: bool = False,
) -> SetText:
    """Set the lines in a box at (x, y) whose lines are `limit` long. In a `mirrored` box, start is right.

    `body` text shares its font and size with much else on its page. Text that `runs_on` in another box has
    its last line justified too.
    """
    shaped, style = wrapped.shaped, wrapped.style
    placer = _Placer(wrapped, clusters)
    lead, first = _LEAD[style.align], placer.first
    text = placer.label[first : wrapped.lines[-1][1]]
    pitch, baseline = wrapped.pitch, y + wrapped.baseline
    body = body or (len(wrapped.lines) > 1 and len(text) >= _BODY_LETTERS)
    ruled = body and style.size <= _BODY_SIZE and not shaped.vertical
    lines = []
    for number, (start, end) in enumerate(wrapped.lines):
        indent = 0 if number else style.indent * style.size
        slack = limit - indent - shaped.length(start, end) * placer.along
        spaces = shaped.text.count(" ", start, end)
        justified = style.align == "justify" and spaces and (runs_on or number < len(wrapped.lines) - 1)
        if justified and slack / spaces < _WIDEST_GAP * placer.along:
            gap, slack = slack / spaces, 0
        else:
            slack -= spaces * (gap := style.word_spacing * style.size)
        if shaped.vertical:
            origin = x + wrapped.depth - (number + 0.5) * pitch, y + indent + slack * lead
        else:
            left = slack * (1 - lead) if mirrored else indent + slack * lead
            origin = x + left, round(baseline + number * pitch) if ruled else baseline + number * pitch
        lines.append(placer.line(start, end, *origin, gap))
    borrowed = [(max(a - first, 0), b - first, family) for a, b, family in shaped.borrowed if b > first]
    return SetText.of(text, shaped.lang, shaped.face.family, style.size, lines, ruled, borrowed)


class _Placer:
    def __init__(self, wrapped: Wrapped, clusters: bool) -> None:
        self.shaped = shaped = wrapped.shaped
        style = wrapped.style
        self.with_clusters = clusters
        self.label, self.first = shaped.label or shaped.text, wrapped.lines[0][0]
        self.y_scale = style.size / UNITS
        self.x_scale = self.y_scale * style.stretch
        self.along = self.y_scale if shaped.vertical else self.x_scale
        self.lean = 0 if shaped.vertical else style.slant * self.y_scale
        self.pad = EDGE + style.bleed
        self.level_ends = [end for end, _ in shaped.levels]
        inner = {*segments.inner_word_breaks(shaped.text, shaped.lang), *self.level_ends[:-1]}
        self.inner_breaks = sorted(inner.intersection(shaped.clusters)) if inner else []
        self.one_way = shaped.levels == [(len(shaped.text), 0)]

    def line(self, start: int, end: int, x: float, y: float, gap: float) -> Line:
        shaped, text = self.shaped, self.shaped.text
        if self.one_way:
            # The paragraph's origin is the same for all the line's words, but for their widened gaps.
            back = shaped.pen[shaped.glyph_at(start)] * self.along
            words = []
            for a, b in self._spans(start, end):
                word = (
                    self._word(a, b, end, x, y - back)
                    if shaped.vertical
                    else self._word(a, b, end, x - back, y)
                )
                words.append(word)
                if word.space_after:
                    back -= gap
        else:
            words = self._reordered(start, end, x, y, gap)
        direction = "ttb" if shaped.vertical else "rtl" if shaped.rtl else "ltr"
        if (
            shaped.rtl
            and not segments.has_right_to_left(text[start:end])
            and len(words) == len(words[0].runs) == 1
        ):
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
                back = (
                    -shaped.pen[shaped.glyph_at(b)] if levels[index] % 2 else shaped.pen[shaped.glyph_at(a)]
                )
                placed.append((index, slot, self._word(a, b, end, x - back * self.along, y)))
            x += shaped.length(a, b) * self.along
        return _with_their_punctuation(sorted(placed, key=lambda item: item[0]))

    def _word(self, start: int, end: int, line_end: int, x: float, y: float) -> Word:
        """`text[start:end]`, with the paragraph's origin at (x, y)."""
        text = self.label
        run, quad = self._ink(start, end, x, y)
        if quad is None:
            raise Rejected("no font", f"{text[start:end]!r} leaves no ink; remove it from the text")
        word = Word(text[start:end], start - self.first, end < line_end and text[end] == " ", [run], quad)
        if self.with_clusters:
            word.clusters = list(self._clusters(start, end, x, y))
        return word

    def _clusters(self, start: int, end: int, x: float, y: float) -> Iterator[tuple[str, Quad]]:
        shaped = self.shaped
        offsets = sorted({*shaped.clusters[shaped.glyph_at(start) : shaped.glyph_at(end)], end})
        for a, b in itertools.pairwise(offsets):
            if quad := self._ink(a, b, x, y)[1]:
                yield self.label[a:b], quad

    def _ink(self, start: int, end: int, x: float, y: float) -> tuple[Run, Quad | None]:
        """The glyphs of `text[start:end]`, and the quad round their ink."""
        shaped, sx, sy, lean, pad = self.shaped, self.x_scale, -self.y_scale, self.lean, self.pad
        glyphs, xs, own = shaped.glyphs, shaped.xs, range(shaped.glyph_at(start), shaped.glyph_at(end))
        run = (sx, 0, lean, sy, x, y), glyphs, xs, own
        left = bottom = math.inf
        right = top = -left
        # Comparisons, because min() and max() here would add a tenth to the cost of a page.
        for number in own:
            glyph, at = glyphs[number], xs[number]
            if at + glyph.left < left:
                left = at + glyph.left
            if glyph.top > top:
                top = glyph.top
            if at + glyph.right > right:
                right = at + glyph.right
            if glyph.bottom < bottom:
                bottom = glyph.bottom
        if left > right:
            return run, None
        left, right = x + left * sx - pad, x + right * sx + pad
        upper, lower = y + top * sy - pad, y + bottom * sy + pad
        top, bottom = top * lean, bottom * lean
        return run, (left + top, upper, right + top, upper, right + bottom, lower, left + bottom, lower)


def _with_their_punctuation(placed: Sequence[tuple[int, int, Word]]) -> list[Word]:
    """Join again the punctuation that a change of direction split off, where it stands beside its word."""
    words = [placed[0][2]]
    for (index, slot, _), (next_index, next_slot, word) in itertools.pairwise(placed):
        last = words[-1]
        adjacent = next_index == index + 1 and abs(next_slot - slot) == 1
        if adjacent and not (any(map(str.isalnum, last.text)) and any(map(str.isalnum, word.text))):
            quad, clusters = enclose([last.quad, word.quad]), [*last.clusters, *word.clusters]
            words[-1] = Word(
                last.text + word.text, last.start, word.space_after, last.runs + word.runs, quad, clusters
            )
        else:
            words.append(word)
    return words
