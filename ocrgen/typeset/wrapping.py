"""Breaking a shaped paragraph into lines, and fitting it to a box."""

import bisect
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.typeset.faces import UNITS
from ocrgen.typeset.shaping import Shaped

_SHRINK_STEP = 0.92


class ParagraphStyle(NamedTuple):
    """How a paragraph is set. `size` is the em in pixels; `leading` and `indent` are in ems."""

    size: float
    leading: float = 1.25
    align: str = "start"  # start, center, end or justify
    stretch: float = 1.0
    slant: float = 0.0
    indent: float = 0.0
    bleed: float = 0.0  # pixels by which an outline widens the ink
    word_spacing: float = 0.0  # ems, at most 0, that are added to each space of a line that is not justified


class Wrapped(NamedTuple):
    """Lines as ranges of the text. Along a line is `length`, across the lines is `depth`, in pixels."""

    shaped: Shaped
    style: ParagraphStyle
    lines: list[tuple[int, int]]
    length: float

    @property
    def pitch(self) -> float:
        """Never so close that one line's ink runs into the next."""
        return self.style.size * max(self.style.leading, (self.shaped.ascent + self.shaped.descent) / UNITS)

    @property
    def depth(self) -> float:
        return self.pitch * len(self.lines)

    @property
    def baseline(self) -> float:
        """The same for all text of one size and leading, as far as its ink allows."""
        scale = self.style.size / UNITS
        usual = self.pitch / 2 + 0.3 * self.style.size
        return min(max(usual, self.shaped.ascent * scale), self.pitch - self.shaped.descent * scale)


def wrap(
    shaped: Shaped,
    style: ParagraphStyle,
    limit: float = math.inf,
    end: int | None = None,
    start: int = 0,
    split_words: bool = False,
) -> Wrapped:
    """Fill lines of `limit` pixels with the text from `start` to `end`.

    A word that is too long overhangs, unless `split_words`.
    """
    text = shaped.text
    end = len(text) if end is None else end
    scale = style.size * (1 if shaped.vertical else style.stretch) / UNITS
    room, used = limit / scale, style.indent * UNITS
    if (whole := used + shaped.length(start, end)) <= room:
        return Wrapped(shaped, style, [(start, end)], whole * scale)
    lines: list[tuple[int, int]] = []
    breaks = shaped.breaks
    breaks = [*breaks[bisect.bisect(breaks, start) : bisect.bisect_left(breaks, end)], end]
    if split_words:
        words = itertools.pairwise([start, *breaks])
        long = [range(a + 1, b) for a, b in words if shaped.length(a, b) > room - max(used, 0)]
        inner = (at for word in long for at in word if text[at] != " ")
        breaks = sorted({*breaks, *set(shaped.clusters).intersection(inner)})
    pen, glyph_at = shaped.pen, shaped.glyph_at

    def stop_at(offset: int) -> int:
        return offset - (text[offset - 1] == " ")

    longest, first = 0.0, 0
    while first < len(breaks):
        origin = pen[glyph_at(start)] - used
        # The line ends before the first glyph that would pass its edge, or after the space that would.
        over = bisect.bisect(pen, origin + room, glyph_at(start) + 1) - 1
        reach = shaped.clusters[over] if over < len(shaped.clusters) else end
        fitting = bisect.bisect(breaks, reach + (text[reach : reach + 1] == " "), first)
        first = max(fitting, first + 1)
        lines.append((start, stop := stop_at(breaks[first - 1])))
        longest, start, used = max(longest, pen[glyph_at(stop)] - origin), breaks[first - 1], 0
    return Wrapped(shaped, style, lines, longest * scale)


def fit(
    shaped: Shaped, style: ParagraphStyle, limit: float, depth: float, most_lines: int, smallest: float
) -> Wrapped | None:
    """The text at the largest size down to `smallest` that fits, or None."""
    while True:
        wrapped = wrap(shaped, style, limit)
        if wrapped.length <= limit + 0.5 and wrapped.depth <= depth and len(wrapped.lines) <= most_lines:
            return wrapped
        if style.size * _SHRINK_STEP < smallest:
            return None
        style = style._replace(size=style.size * _SHRINK_STEP)


def cut(
    shaped: Shaped, style: ParagraphStyle, limit: float, depth: float, ends: Sequence[int]
) -> Wrapped | None:
    """The text up to the last of `ends` that fits at full size, or None."""
    whole = wrap(shaped, style, limit)
    room = len(whole.lines) if whole.depth <= depth else int(depth / whole.pitch)
    end = max((end for end in ends if room > 0 and end <= whole.lines[room - 1][1]), default=0)
    if not end:
        return None
    wrapped = whole if end == len(shaped.text) else wrap(shaped, style, limit, end)
    return wrapped if wrapped.length <= limit + 0.5 else None
