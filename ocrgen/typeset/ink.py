"""Set text: glyphs with their transforms, grouped into words and lines, and its coverage in pixels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import uharfbuzz as hb

from ocrgen.core.geometry import Affine, Quad, compose, enclose, move_quad

Glyph = tuple[hb.Font, int, Affine]


@dataclass(slots=True)
class Word:
    text: str
    start: int  # its offset in the paragraph
    space_after: bool
    glyphs: list[Glyph]
    quad: Quad
    clusters: Sequence[tuple[str, Quad]] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def moved(self, by: Affine) -> "Word":
        glyphs = [(font, glyph, compose(by, transform)) for font, glyph, transform in self.glyphs]
        clusters = [(text, move_quad(quad, by)) for text, quad in self.clusters]
        return Word(self.text, self.start, self.space_after, glyphs, move_quad(self.quad, by), clusters)


@dataclass(slots=True)
class Line:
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

    @classmethod
    def of(cls, text: str, lang: str, font: str, size: float, lines: list[Line]) -> "SetText":
        quad = lines[0].quad if len(lines) == 1 else enclose([line.quad for line in lines])
        return cls(text, lang, font, size, lines, quad)

    def moved(self, by: Affine) -> "SetText":
        lines = [
            Line([word.moved(by) for word in line.words], line.direction, move_quad(line.quad, by))
            for line in self.lines
        ]
        return SetText(self.text, self.lang, self.font, self.size, lines, move_quad(self.quad, by))

    def glyphs(self) -> Iterable[Glyph]:
        return (glyph for line in self.lines for word in line.words for glyph in word.glyphs)


def rasterise(glyphs: Iterable[Glyph], left: int, top: int, width: int, height: int) -> np.ndarray:
    """The glyphs' coverage, 0 to 255, in a window of pixels."""
    raster = hb.RasterDraw()
    raster.extents = hb.RasterExtents(left, top, width, height, 0)
    draw = raster.draw_glyph
    for font, glyph, raster.transform in glyphs:
        draw(font, glyph)
    image = raster.render()
    return np.frombuffer(image.buffer, np.uint8).reshape(height, image.extents.stride)[:, :width]
