"""Fonts of segments and of dots, since no built-in face is like a display or an ink-jet coder."""

import functools
import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ocrgen.compose.templates.marks import LIT, segments

FOLDER = Path("fonts")
_UNITS, _HEIGHT = 1000, 700  # of an em, and of a capital
_WEIGHTS = 300, 500, 700
_BARS = 0.08, 0.125, 0.17  # by weight: a segment's thickness, in heights of a digit
_RADII = 0.3, 0.43, 0.58  # by weight: a dot's radius, in distances between dots
# Seven rows of five dots, from the top. Each row is a digit in base 32.
_DOTS = {
    "0": "ehhhhhe", "1": "4c4444e", "2": "eh1248v", "3": "eh161he", "4": "26aiv22", "5": "vgu11he",
    "6": "68guhhe", "7": "v124888", "8": "ehhehhe", "9": "ehhf12c", "A": "ehhvhhh", "B": "uhhuhhu",
    "C": "ehggghe", "D": "uhhhhhu", "E": "vgguggv", "F": "vgguggg", "G": "ehgnhhf", "H": "hhhvhhh",
    "I": "e44444e", "J": "72222ic", "K": "hikokih", "L": "ggggggv", "M": "hrllhhh", "N": "hhpljhh",
    "O": "ehhhhhe", "P": "uhhuggg", "Q": "ehhhlid", "R": "uhhukih", "S": "fgge11u", "T": "v444444",
    "U": "hhhhhhe", "V": "hhhhha4", "W": "hhhllla", "X": "hha4ahh", "Y": "hhha444", "Z": "v1248gv",
    ".": "00000cc", ":": "0cc0cc0", "/": "01248g0", "-": "000v000", ",": "0000c48", " ": "0000000",
}  # fmt: skip
# Printers and displays disagree about a few letters, so each kind of font has a second family.
_OTHER_DOTS = {
    "0": "ehjlphe", "2": "eh1eggv", "3": "v2421he", "6": "ehguhhe", "7": "v112444", "9": "ehhf1he",
    "A": "4ahhvhh", "D": "sihhhis", "S": "ehge1he", ".": "0000004", ":": "0040400",
}  # fmt: skip
_OTHER_LIT = {"6": "cdefg", "7": "abcf", "9": "abcfg"}

_Glyph = tuple[list[np.ndarray], float]  # its polygons, with y down, and its advance, in capitals' heights


@functools.cache
def display_fonts() -> dict[str, dict[Path, bytes]]:
    """For each family, its files by their paths in a recipe's folder. Their subfolders are style tags."""
    families = {}
    for suffix, dots, lit in ("A", _DOTS, LIT), ("B", _DOTS | _OTHER_DOTS, LIT | _OTHER_LIT):
        for name, folder, faces in (
            (f"Dots {suffix}", "dots", [_dotted(dots, radius) for radius in _RADII]),
            (f"Segments {suffix}", "segment/digits", [_segmented(lit, bar) for bar in _BARS]),
        ):
            families[name] = {
                FOLDER / folder / f"{name.replace(' ', '')}-{weight}.ttf": _font(name, weight, glyphs)
                for weight, glyphs in zip(_WEIGHTS, faces, strict=True)
            }
    return families


def _dotted(table: Mapping[str, str], radius: float) -> dict[str, _Glyph]:
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    dot, height = radius * np.column_stack([np.cos(angles), np.sin(angles)]), 6 + 2 * radius

    def glyph(rows: str) -> _Glyph:
        places = [(x, y) for y, row in enumerate(rows) for x in range(5) if int(row, 32) >> (4 - x) & 1]
        return [(dot + place + radius) / height for place in places], 6 / height

    return {letter: glyph(rows) for letter, rows in table.items()}


def _segmented(table: Mapping[str, str], thickness: float) -> dict[str, _Glyph]:
    parts = segments(thickness)
    left, right = parts["f"][:, 0].min(), parts["b"][:, 0].max()
    glyphs = {letter: ([parts[name] for name in lit], 1.25 * (right - left)) for letter, lit in table.items()}
    # A point stands between two digits, and takes hardly any room of its own.
    back = parts["p"][:, 0].mean(), 0
    return glyphs | {
        point: ([parts[name] - back for name in lit], thickness) for point, lit in ((".", "p"), (":", "qr"))
    }


def _font(family: str, weight: int, glyphs: Mapping[str, _Glyph]) -> bytes:
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = {letter: f"uni{ord(letter):04X}" for letter in glyphs}
    outlines, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (_HEIGHT, 0)}
    for letter, (polygons, advance) in glyphs.items():
        pen, shapes = TTGlyphPen(None), [np.rint((one - (0, 1)) * (_HEIGHT, -_HEIGHT)) for one in polygons]
        for first, *others in (shape.tolist() for shape in shapes):
            pen.moveTo(first)
            for point in others:
                pen.lineTo(point)
            pen.closePath()
        outlines[names[letter]] = pen.glyph()
        left = min((shape[:, 0].min() for shape in shapes), default=0)
        metrics[names[letter]] = round(advance * _HEIGHT), int(left)
    builder = FontBuilder(_UNITS)
    builder.updateHead(created=0, modified=0)  # so that a second fit writes the same bytes
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({ord(letter): name for letter, name in names.items()})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=850, descent=-150)
    builder.setupNameTable({"familyName": family, "styleName": str(weight)})
    builder.setupOS2(usWeightClass=weight, sCapHeight=_HEIGHT)
    builder.setupPost()
    builder.font.recalcTimestamp = False
    builder.save(file := io.BytesIO())
    return file.getvalue()
