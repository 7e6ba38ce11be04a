"""Rounding a glyph's corners. HarfBuzz draws only from fonts, so the result is a font of that one glyph."""

import functools
import itertools
import math
import struct

import uharfbuzz as hb

from ocrgen.typeset.faces import UNITS, Glyph

Point = tuple[float, float, bool]  # x, y, and whether it lies on the curve

_REACH = 0.055 * UNITS  # how far from a corner its curve begins
_STRAIGHT = math.cos(math.radians(35))  # a gentler turn is no corner
_GLYPHS_KEPT = 4096


def _cubic(a: float, b: float, c: float, d: float, x: float, y: float, contours: list[list[Point]]) -> None:
    """As two quadratic curves, which lie within the cubic's own control points."""
    x0, y0, _ = contours[-1][-1]
    first, second = (0.25 * x0 + 0.75 * a, 0.25 * y0 + 0.75 * b), (0.25 * x + 0.75 * c, 0.25 * y + 0.75 * d)
    contours[-1] += (*first, False), (*second, False), (x, y, True)


_PEN = hb.DrawFuncs()
_PEN.set_move_to_func(lambda x, y, contours: contours.append([(x, y, True)]))
_PEN.set_line_to_func(lambda x, y, contours: contours[-1].append((x, y, True)))
_PEN.set_quadratic_to_func(lambda a, b, x, y, contours: contours[-1].extend([(a, b, False), (x, y, True)]))
_PEN.set_cubic_to_func(_cubic)


@functools.lru_cache(_GLYPHS_KEPT)
def rounded(engine: hb.Font, number: int) -> Glyph:
    """Glyph `number` of `engine`, with round corners."""
    contours: list[list[Point]] = []
    engine.draw_glyph(number, _PEN, contours)
    contours = [points for points in map(_with_round_corners, contours) if len(points) > 2]
    if not contours:
        return Glyph(engine, number)
    xs, ys = ([round(point[axis]) for points in contours for point in points] for axis in (0, 1))
    return Glyph(_font_of(contours, xs, ys), 0, 0, min(xs), max(ys), max(xs), min(ys))


def _with_round_corners(contour: list[Point]) -> list[Point]:
    points = [one for one, after in zip(contour, [*contour[1:], contour[0]], strict=True) if one != after]
    result: list[Point] = []
    for at, (x, y, on_curve) in enumerate(points):
        (ax, ay, _), (bx, by, _) = points[at - 1], points[(at + 1) % len(points)]
        ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
        before, after = math.hypot(ax, ay), math.hypot(bx, by)
        if on_curve and ax * bx + ay * by > -_STRAIGHT * before * after:
            a, b = min(_REACH / before, 0.5), min(_REACH / after, 0.5)
            result += (x + ax * a, y + ay * a, True), (x, y, False), (x + bx * b, y + by * b, True)
        else:
            result.append((x, y, on_curve))
    return result


def _font_of(contours: list[list[Point]], xs: list[int], ys: list[int]) -> hb.Font:
    """The least TrueType font that holds the outline. fontTools would take twenty times as long."""
    ends = [end - 1 for end in itertools.accumulate(map(len, contours))]
    steps = [b - a for values in (xs, ys) for a, b in itertools.pairwise([0, *values])]
    box = min(xs), min(ys), max(xs), max(ys)
    glyph = struct.pack(f">5h{len(ends)}HH", len(ends), *box, *ends, 0)
    glyph += bytes(point[2] for points in contours for point in points) + struct.pack(
        f">{len(steps)}h", *steps
    )
    tables = {
        b"glyf": glyph,
        b"head": struct.pack(">I8xI2xH30xhh", 0x10000, 0x5F0F3CF5, UNITS, 1, 0),
        b"hhea": struct.pack(">I30xH", 0x10000, 1),
        b"hmtx": struct.pack(">Hh", UNITS, box[0]),
        b"loca": struct.pack(">II", 0, len(glyph)),
        b"maxp": struct.pack(">IH", 0x5000, 1),
    }
    header, body = struct.pack(">IH6x", 0x10000, len(tables)), b""
    for tag, table in tables.items():
        header += struct.pack(">4s4xII", tag, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return hb.Font(hb.Face(hb.Blob(header + body)))
