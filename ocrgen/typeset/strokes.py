"""More faces from one font: heavier, lighter, with other contrast, narrower, wider or rounded."""

from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

_SAMPLES, _EM, _SIDE = 24, 96, 112  # glyphs that are measured; pixels of their em, and of their cell
_GAP_KEPT, _STROKE_KEPT = 0.6, 0.65  # of a narrow gap, and of a thin stroke
_THINNEST, _MOST_GROWTH = 0.035, 0.045  # ems


class Variant(NamedTuple):
    """A change to a face. `stems` and `bars` run from -1, as thin as is safe, to 1, as thick as is safe."""

    stems: float = 0
    bars: float = 0
    width: float = 1
    rounded: bool = False
    enlarged: bool = False  # until its small letters are of the usual height and width


PLAIN = Variant()
VARIANTS = (
    Variant(1, 1),
    Variant(-1, -1),
    Variant(1, -1),
    Variant(-1, 1),
    Variant(1, 0, 1.1),
    Variant(0.6, 0, 0.86),
    Variant(-0.5, 0, 1.14),
    Variant(0.6, 0.6, rounded=True),
)


class Room(NamedTuple):
    """The ems by which strokes may grow before they clot, or shrink before they break."""

    growth: float
    shrinkage: float

    def change(self, bold: float, share: float) -> float:
        """The ems to add, for `bold` ems of missing weight and a variant's `share` of the room."""
        return min(bold + share * (self.growth if share > 0 else self.shrinkage), self.growth)


def room_in(font: hb.Font) -> tuple[Room, Room]:
    """The room for upright stems and for level bars, measured on glyphs from all through the font."""
    raster, cells, scale = hb.RasterDraw(), [], _EM / font.scale[0]
    for glyph in np.linspace(0, font.face.glyph_count, _SAMPLES + 2, dtype=int)[1:-1].tolist():
        left, top, *_ = font.get_glyph_extents(glyph) or (0, 0)
        raster.extents = hb.RasterExtents(0, 0, _SIDE, _SIDE, 0)
        raster.transform = scale, 0, 0, -scale, 2 - left * scale, 2 + top * scale
        raster.draw_glyph(font, glyph)
        cells.append(raster.render().buffer)
    ink = np.frombuffer(b"".join(cells), np.uint8).reshape(-1, _SIDE, _SIDE) > 127
    return _room_along(ink[:, ::3]), _room_along(ink.swapaxes(1, 2)[:, ::3])


def _room_along(ink: np.ndarray) -> Room:
    rows = ink.reshape(-1, _SIDE)
    row, edge = np.nonzero(rows[:, 1:] != rows[:, :-1])
    within = row[1:] == row[:-1]
    lengths, inked = np.diff(edge)[within] / _EM, rows[row, edge + 1][:-1][within]
    if inked.all():
        return Room(0, 0)
    gap, stroke = (float(np.sort(runs)[len(runs) // 6]) for runs in (lengths[~inked], lengths[inked]))
    shrinkage = stroke - max(_STROKE_KEPT * stroke, _THINNEST)
    return Room(min((1 - _GAP_KEPT) * gap, _MOST_GROWTH), max(shrinkage, 0))
