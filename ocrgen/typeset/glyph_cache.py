"""Drawing body text quickly: each glyph is rasterised once, and its bitmap is copied wherever it recurs.

A bitmap is stored column by column and is as tall as its line, so drawing it is one copy of bytes.
"""

import functools
import math
import operator
from collections.abc import Iterator

import cv2
import numpy as np

from ocrgen.typeset.faces import Glyph
from ocrgen.typeset.ink import SetText, alone, rasterise, rendered

_PHASES = 3  # places within a pixel at which a letter can stand
_ABOVE, _BELOW = 1.0, 0.35  # ems that most lines fit in, so that a page's paragraphs share their bitmaps
_SLACK = 4  # columns beside each line, for a bitmap whose edge passes its word's quad
_MOST_BYTES = 80_000_000  # of all bitmaps together
_OVERHEAD = 200  # bytes that Python needs to keep one


class _Bitmaps(dict[Glyph, tuple[int, bytes]]):
    """Glyphs at one size, slant and sub-pixel phase: each one's offset in bytes from the pen, and bitmap."""

    bytes_made = 0  # by all of them, since they were last forgotten

    def __init__(self, phase: float, xx: float, xy: float, yy: float, above: int, tall: int) -> None:
        self._turned = 0, xx, yy, xy, 0, phase
        self._above, self._tall = above, tall

    def __missing__(self, glyph: Glyph) -> tuple[int, bytes]:
        if not glyph.box:
            return 0, b""
        _, xx, _, xy, _, phase = self._turned
        left = math.floor(phase + xx * glyph.left + xy * glyph.bottom)
        right = math.ceil(phase + xx * glyph.right + xy * glyph.top)
        image = rendered([alone(self._turned, glyph)], -self._above, left, self._tall, right - left)
        bitmap = self[glyph] = left * self._tall, image.buffer
        _Bitmaps.bytes_made += len(bitmap[1]) + _OVERHEAD
        return bitmap


@functools.cache
def _bitmaps_by_phase(xx: float, xy: float, yy: float, above: int, tall: int) -> list[_Bitmaps]:
    return [_Bitmaps(phase / _PHASES, xx, xy, yy, above, tall) for phase in range(_PHASES)]


def coverage(text: SetText, left: int, top: int, width: int, height: int) -> np.ndarray:
    """The text's coverage, 0 to 255, in a window of pixels."""
    if not (text.ruled and left <= text.quad[0] and text.quad[2] <= left + width):
        return rasterise(text.runs(), left, top, width, height)
    if _Bitmaps.bytes_made > _MOST_BYTES:
        _Bitmaps.bytes_made = 0
        _bitmaps_by_phase.cache_clear()
    xx, _, xy, yy, _, _ = text.lines[0].words[0].runs[0][0]
    baselines = [round(line.words[0].runs[0][0][5]) for line in text.lines]
    reaches = [(y - line.quad[1], line.quad[5] - y) for y, line in zip(baselines, text.lines, strict=True)]
    above = math.ceil(max(_ABOVE * text.size, *(reach for reach, _ in reaches)))
    tall = 4 * math.ceil((above + max(_BELOW * text.size, *(reach for _, reach in reaches))) / 4)
    # A slanted letter's box is wider than its ink.
    slack = _SLACK + math.ceil(abs(xy / yy) * tall)
    wide = width + 2 * slack
    strip = _strip(text, _bitmaps_by_phase(xx, xy, yy, above, tall), xx, slack - left, wide, tall)
    page = np.zeros((height, width), np.uint8)
    for number, baseline in enumerate(baselines):
        y, x = baseline - above - top, number * wide + slack
        rows = page[max(y, 0) : max(y + tall, 0)]
        if rows.size:
            cv2.add(rows, strip[max(-y, 0) : max(-y, 0) + len(rows), x : x + width], rows)
    return page


def _strip(
    text: SetText, by_phase: list[_Bitmaps], scale: float, start: int, wide: int, tall: int
) -> np.ndarray:
    """All the lines end to end, each `wide` columns long. Bitmaps that overlap go on separate layers."""
    size = len(text.lines) * wide * tall
    scale *= _PHASES
    layers = [even := bytearray(size), odd := bytearray(size)]
    waiting, even_end, odd_end = [], 0, 0
    for number, line in enumerate(text.lines):
        step, start_of_line = -1 if line.direction == "rtl" else 1, start + number * wide
        for word in line.words[::step]:
            for transform, glyphs, xs, own in word.runs:
                origin = (transform[4] + start_of_line) * _PHASES + 0.5
                for at in own if step > 0 else reversed(own):
                    place = int(origin + scale * xs[at])
                    first, bitmap = by_phase[place % _PHASES][glyphs[at]]
                    if (first := first + place // _PHASES * tall) >= even_end:
                        even[first : (even_end := first + len(bitmap))] = bitmap
                    elif first >= odd_end:
                        odd[first : (odd_end := first + len(bitmap))] = bitmap
                    else:
                        waiting.append((first, bitmap))
    waiting.sort(key=operator.itemgetter(0))
    while waiting:
        layers.append(layer := bytearray(size))
        pending, waiting, end = waiting, [], 0
        for first, bitmap in pending:
            if first < end:
                waiting.append((first, bitmap))
            else:
                layer[first : (end := first + len(bitmap))] = bitmap
    columns: Iterator[np.ndarray] = (
        np.frombuffer(layer, np.uint8, size).reshape(-1, tall) for layer in layers
    )
    return cv2.transpose(functools.reduce(cv2.add, columns))
