"""What a style does to a run of shaped glyphs: another face, size or slant, a line, or a formula."""

from collections.abc import Sequence

from ocrgen.text import styles
from ocrgen.text.styles import Span
from ocrgen.typeset.faces import UNITS, Face, Glyph
from ocrgen.typeset.formula import bar, inline_glyphs
from ocrgen.typeset.library import FontLibrary, FontRequest

# Glyphs, how far right each stands, the pen's travel before each and after the last, and their characters.
ShapedRun = tuple[list[Glyph], list[float], list[float], list[int]]

FAKE_ITALIC = 0.2
_SCRIPT_SIZE, _CODE_SIZE = 0.7, 0.92
_RISES = {styles.SUPER: 0.36, styles.NOTE: 0.36, styles.SUB: -0.16}  # ems
_LINES = {styles.LINK: -0.11, styles.UNDERLINED: -0.11, styles.STRUCK: 0.31}  # ems above the baseline
_BESIDE = {styles.LINK: 0.56, styles.UNDERLINED: 0.56, styles.STRUCK: 0}  # ems right of a column's middle
_THICK = 0.05 * UNITS


def without_formulas(text: str, spans: Sequence[Span]) -> str:
    """The text with letters in place of its formulas, so that each is one word that runs left to right."""
    for start, end, style in spans:
        if style & styles.MATHS:
            text = text[:start] + "x" * (end - start) + text[end:]
    return text


def restyled(
    style: int, request: FontRequest, face: Face, lang: str, text: str, fonts: FontLibrary
) -> tuple[FontRequest, Face]:
    """The request and face for a run of a paragraph whose own are given."""
    if not style & (styles.BOLD | styles.ITALIC | styles.CODE):
        return request, face
    weight = max(700, request.weight + 200) if style & styles.BOLD else request.weight
    request = request._replace(weight=weight, italic=bool(style & styles.ITALIC))
    if style & styles.CODE:
        return request, fonts.choose(
            request._replace(style="mono"), "en" if text.isascii() else lang, text, True
        )
    return request, fonts.choose(request._replace(style=face.family), lang, text, True)


def formula(latex: str, vertical: bool, start: float) -> ShapedRun:
    """A formula as one cluster, with the pen at `start`."""
    glyphs, xs, length = inline_glyphs(latex, vertical)
    if vertical:
        glyphs = [glyph.raised(-start) for glyph in glyphs]
    else:
        xs = [start + x for x in xs]
    return glyphs, xs, [*[start] * len(glyphs), start + length], [0] * len(glyphs)


def styled(run: ShapedRun, style: int, leans: bool, direction: str, start: float) -> ShapedRun:
    """A run that was shaped with the pen at 0, in its style and with the pen at `start`."""
    glyphs, xs, pen, offsets = run
    rise = next((rise for flag, rise in _RISES.items() if style & flag), 0) * UNITS
    size = _SCRIPT_SIZE if rise else _CODE_SIZE if style & styles.CODE else 1
    pen = [start + size * travel for travel in pen]
    slant = size * FAKE_ITALIC * leans
    if direction == "ttb":  # a superscript stands to the right of the column's middle
        xs = [size * x + rise / 2 for x in xs]
        glyphs = [glyph.transformed((size, 0, slant, size)).raised(-start) for glyph in glyphs]
    else:
        xs = [size * x + (-start if direction == "rtl" else start) for x in xs]
        if size != 1 or slant:
            glyphs = [glyph.transformed((size, 0, slant, size), rise) for glyph in glyphs]
    for flag in _LINES:
        if style & flag:
            glyphs, xs, pen, offsets = _lined((glyphs, xs, pen, offsets), flag, direction)
    return glyphs, xs, pen, offsets


def _lined(run: ShapedRun, flag: int, direction: str) -> ShapedRun:
    """The run with a piece of line before each glyph that advances, so that it can break anywhere."""
    lined: ShapedRun = [], [], [], []
    for glyph, x, at, after, offset in zip(*run[:3], run[2][1:], run[3], strict=False):
        entries = [(glyph, x)]
        if (length := round(after - at)) > 0 and glyph.box:
            if direction == "ttb":
                line, shift = bar(_BESIDE[flag] * UNITS, 0, _BESIDE[flag] * UNITS + _THICK, -length)
                entries.append((line.raised(-at), shift))
            else:
                line, shift = bar(0, _LINES[flag] * UNITS, length, _LINES[flag] * UNITS - _THICK)
                entries.append((line, shift + (-after if direction == "rtl" else at)))
        for entry in entries:
            for column, value in zip(lined, (*entry, at, offset), strict=True):
                column.append(value)  # type: ignore[attr-defined]
    lined[2].append(run[2][-1])
    return lined
