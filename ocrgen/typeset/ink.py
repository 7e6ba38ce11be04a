"""Set text: runs of glyphs, grouped into words and lines, and its coverage in pixels."""

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import uharfbuzz as hb

from ocrgen.core.geometry import Affine, Quad, compose, enclose, move_quad
from ocrgen.typeset.faces import Glyph
from ocrgen.typeset.handwriting.pens import Trail

EDGE = 0.6  # pixels of anti-aliasing that lie beyond an outline

# Glyphs that move as one: what takes font units to pixels, a paragraph's glyphs, how far right each stands,
# and which of them are the run's.
Run = tuple[Affine, Sequence[Glyph], Sequence[float], range]


@dataclass(slots=True)
class Word:
    """A placed word: its text, its glyphs, and the quad round its ink, in pixels."""

    text: str
    start: int  # its offset in the paragraph
    space_after: bool
    runs: list[Run]
    quad: Quad
    clusters: Sequence[tuple[str, Quad]] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def moved(self, by: Affine) -> "Word":
        runs = [(compose(by, transform), glyphs, xs, own) for transform, glyphs, xs, own in self.runs]
        clusters = [(text, move_quad(quad, by)) for text, quad in self.clusters]
        return Word(self.text, self.start, self.space_after, runs, move_quad(self.quad, by), clusters)


@dataclass(slots=True)
class Line:
    """A placed line: its words, its direction, and the quad round them, in pixels."""

    words: list[Word]  # in reading order
    direction: str
    quad: Quad

    @classmethod
    def of(cls, words: list[Word], direction: str) -> "Line":
        return cls(words, direction, words[0].quad if len(words) == 1 else enclose([w.quad for w in words]))


@dataclass(slots=True)
class SetText:
    """A paragraph in pixels, with y down."""

    text: str
    lang: str
    font: str
    size: float
    lines: list[Line]
    quad: Quad
    ruled: bool = False  # one size and slant throughout, and every baseline on a whole pixel
    borrowed: Sequence[tuple[int, int, str]] = ()  # the start, end and family of what `font` does not draw
    trail: Trail | None = None  # of the pen, which is drawn in place of the glyphs if it is handwritten
    mistakes: Trail | None = None  # struck-out words and carets, which no label holds

    @classmethod
    def of(
        cls,
        text: str,
        lang: str,
        font: str,
        size: float,
        lines: list[Line],
        ruled: bool = False,
        borrowed: Sequence[tuple[int, int, str]] = (),
    ) -> "SetText":
        quad = lines[0].quad if len(lines) == 1 else enclose([line.quad for line in lines])
        return cls(text, lang, font, size, lines, quad, ruled, borrowed)

    def moved(self, by: Affine) -> "SetText":
        lines = [
            Line([word.moved(by) for word in line.words], line.direction, move_quad(line.quad, by))
            for line in self.lines
        ]
        quad = move_quad(self.quad, by)
        trails = (trail and trail.moved(by) for trail in (self.trail, self.mistakes))
        return SetText(self.text, self.lang, self.font, self.size, lines, quad, False, self.borrowed, *trails)

    def font_of(self, line: Line) -> str:
        """The family that draws most of one of the lines."""
        if not self.borrowed:
            return self.font
        start, end = line.words[0].start, line.words[-1].end
        drawn = Counter({self.font: end - start - self.text.count(" ", start, end)})
        for first, last, family in self.borrowed:
            count = len(self.text[max(first, start) : min(last, end)].replace(" ", ""))
            drawn[family] += count
            drawn[self.font] -= count
        return drawn.most_common(1)[0][0]

    def runs(self) -> list[Run]:
        return [run for line in self.lines for word in line.words for run in word.runs]


class _Tools(threading.local):
    def __init__(self) -> None:
        self.raster = hb.RasterDraw()  # it keeps its buffers from one use to the next


_TOOLS = _Tools()


def alone(transform: Affine, glyph: Glyph) -> Run:
    return transform, [glyph], [0], range(1)


def rasterise(runs: Iterable[Run], left: int, top: int, width: int, height: int) -> np.ndarray:
    """The glyphs' coverage, 0 to 255, in a window of pixels."""
    image = rendered(runs, left, top, width, height)
    return np.frombuffer(image.buffer, np.uint8).reshape(height, -1)[:, :width]


def rendered(runs: Iterable[Run], left: int, top: int, width: int, height: int) -> hb.RasterImage:
    """Its rows are padded to a multiple of four bytes."""
    raster = _TOOLS.raster
    raster.clear()
    raster.extents = hb.RasterExtents(left, top, width, height, 0)
    draw = raster.draw_glyph
    for (xx, yx, xy, yy, dx, dy), glyphs, xs, own in runs:
        for at in own:
            glyph, x = glyphs[at], xs[at]
            placed = xx, yx, xy, yy, dx + xx * x + xy * glyph.rise, dy + yx * x + yy * glyph.rise
            raster.transform = compose(placed, (*glyph.matrix, 0, 0)) if glyph.matrix else placed
            draw(glyph.engine, glyph.id)
    return raster.render()
