"""Setting LaTeX: ziamath places the symbols, and HarfBuzz draws them as it draws any other text."""

import functools
import importlib.resources
import itertools
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.geometry import Affine, bounds, compose, move_quad, rectangle
from ocrgen.typeset.faces import UNITS, Face, Font, Glyph
from ocrgen.typeset.ink import EDGE, Line, SetText, Word, alone

MAX_LENGTH = 2000
MAX_DEPTH = 8
MAX_STEPS = 20_000  # a second or two; a built-in formula takes under 1,000
_ROWS = frozenset({"math", "mrow", "msqrt", "mtd", "mstyle", "mphantom", "mpadded", "menclose", "mfenced"})
_NESTING = re.compile(r"(\{|\\left\b|\\begin\b)|\}|\\right\b|\\end\b")
# A bracket round such a space would be built from countless parts.
_HUGE_SPACE = re.compile(r"\\[a-z]*(?:rule|space|kern|skip)\*?\s*(?:\{[^{}]*\})?[{\s+-]*(?:\d{4}|[\d.]+e\d)")
_NUMBERED = re.compile(r"(\\begin|\\end)\{(?:align|gather(?:ed)?|multline|eqnarray)\*?\}")
_CIRCLED = re.compile(r"\\textcircled\s*\{\s*([1-9]|1\d|20)\s*\}")
_BEARING, _AXIS = 0.05, 0.25  # ems beside an inline formula, and from its baseline to its middle
_MINUS = "\u2212"
_SIGNS = {_MINUS: "-", **{sign: sign for sign in "+=()[]<>/!"}}  # what a hand font has besides letters
_WIDEST = 1.12  # of its printed width, that a written letter may take
_STROKE = 0.07  # ems, of a written bar

Box = tuple[float, float, float, float]


class _Mark(NamedTuple):
    """A glyph in ems, with y down."""

    font: Font
    glyph: int
    transform: Affine
    letter: str = ""  # what a hand may write in its place

    @property
    def box(self) -> Box:
        return bounds(move_quad(rectangle(*self.font[self.glyph].box or (0, 0, 0, 0)), self.transform))


def set_formula(latex: str, size: float, lang: str, hand: Face | None, bleed: float) -> SetText:
    """The formula as one word, with its baseline at y = 0. `hand` writes the letters and signs it has."""
    marks, (left, top, right, bottom) = _marks(latex, hand)
    scale, pad = (size, 0, 0, size, 0, 0), bleed + EDGE
    runs = [alone(compose(scale, transform), font[glyph]) for font, glyph, transform, _ in marks]
    quad = rectangle(left * size - pad, top * size - pad, right * size + pad, bottom * size + pad)
    line = Line.of([Word(latex, 0, False, runs, quad)], "ltr")
    return SetText.of(latex, lang, (hand or _maths().face).family, size, [line])


@functools.lru_cache(maxsize=4096)
def inline_glyphs(latex: str, vertical: bool) -> tuple[list[Glyph], list[float], float]:
    """A formula in a line of text: its glyphs, how far along each stands, and its length, in font units.

    In a column it lies on its side, and each glyph is lowered to its place.
    """
    marks, (left, _, right, _) = _marks(latex, None, inline=True)
    glyphs, xs = [], []
    for font, glyph, (xx, _, _, yy, x, y), _ in marks:
        wide, tall, along, up = xx * UNITS, -yy * UNITS, (x - left + _BEARING) * UNITS, -y * UNITS
        matrix = (0, -wide, tall, 0) if vertical else (wide, 0, 0, tall)
        glyphs.append(font[glyph].transformed(matrix, -along if vertical else up))
        xs.append(up - _AXIS * UNITS if vertical else along)
    return glyphs, xs, (right - left + 2 * _BEARING) * UNITS


@functools.lru_cache(maxsize=1024)
def bar(left: float, top: float, right: float, bottom: float) -> tuple[Glyph, float]:
    """A glyph that fills a box, in font units with y up, and how far along it stands."""
    font, glyph, (xx, _, _, yy, x, y), _ = _fitted(_maths(), _MINUS, (left, top, right, bottom))
    return font[glyph].transformed((xx, 0, 0, yy), y), x


def can_be_drawn(latex: str, inline: bool) -> bool:
    try:
        return bool(_marks(latex, None, inline=True) if inline else _marks(latex, None))
    except (Rejected, OcrgenError):
        return False


@functools.cache
def _maths() -> Font:
    path = Path(str(importlib.resources.files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"))
    return Face(family="STIX Two Math", path=path, sha256="").at(400, 100)


@functools.lru_cache(maxsize=1024)  # a layout asks again at each size that it tries, and so does a twin
def _marks(latex: str, hand: Face | None, inline: bool = False) -> tuple[list[_Mark], Box]:
    from ocrgen.typeset.maths_layout import Math

    _check_limits(latex)
    try:
        mathml = _mathml(latex, inline)
        root = Math(mathml, UNITS).node if _layout_steps(mathml) <= MAX_STEPS else None
    except Exception as error:  # the parser's errors have no common base
        raise Rejected("bad formula", f"{latex!r} is not valid LaTeX: {type(error).__name__}") from None
    if root is None:
        raise _past_the_limit(latex, f"{MAX_STEPS:,} steps of layout")
    marks = [mark for mark in _walk(root, 0, 0) if mark.font[mark.glyph].box]
    # ziamath draws a command that it does not know as its name, backslash and all.
    if not marks or any(not mark.glyph or mark.letter == "\\" for mark in marks):
        raise Rejected("bad formula", f"{latex!r} is empty, or has a command or symbol that cannot be drawn")
    if hand:
        marks = [_written(mark, hand) for mark in marks]
    lefts, tops, rights, bottoms = zip(*(mark.box for mark in marks), strict=True)
    return marks, (min(lefts), min(tops), max(rights), max(bottoms))


def _mathml(latex: str, inline: bool = False) -> ElementTree.Element:
    from ziamath.escapes import unescape
    from ziamath.tex import tex2mml

    # The converter would number the rows of these, and no label would hold the numbers.
    latex = _NUMBERED.sub(r"\1{align*}", latex)
    latex = _CIRCLED.sub(lambda found: rf"\text{{{chr(ord('①') + int(found[1]) - 1)}}}", latex)
    math = ElementTree.fromstring(unescape(tex2mml(latex, inline)))
    # `math` is itself a row, and the one inside it doubles the work. Only line breaks need both.
    if math.find(".//*[@linebreak]") is None:
        (row,) = math
        math[:] = row
    return math


def _check_limits(latex: str) -> None:
    depths = itertools.accumulate(1 if opens else -1 for opens in _NESTING.findall(latex[:MAX_LENGTH]))
    if len(latex) > MAX_LENGTH or max(depths, default=0) > MAX_DEPTH or _HUGE_SPACE.search(latex):
        limits = f"{MAX_LENGTH:,} characters, {MAX_DEPTH} levels or spaces of 999 units"
        raise _past_the_limit(latex, limits)


def _past_the_limit(latex: str, limit: str) -> OcrgenError:
    return OcrgenError(f"the formula {latex[:40]!r} goes past the limit of {limit}; simplify it")


def _layout_steps(element: ElementTree.Element) -> int:
    """An estimate of the work of laying out MathML. ziamath lays out each row twice, first to measure it."""
    steps = len(element.text or "") + sum(map(_layout_steps, element)) or 1
    return 2 * steps if element.tag.rpartition("}")[2] in _ROWS else steps


def _walk(node: Any, x: float, y: float) -> Iterator[_Mark]:
    """The marks of one of ziamath's nodes, which is laid out at `UNITS` to the em."""
    from ziamath import drawable

    font = _maths()
    if isinstance(node, drawable.Glyph):
        yield from () if node.phantom else _symbol(node, x / UNITS, y / UNITS)
    elif isinstance(node, drawable.HLine):
        box = x / UNITS, y / UNITS, (x + node.length) / UNITS, (y + node.lw) / UNITS
        yield _fitted(font, _MINUS, box)._replace(letter=_MINUS)
    elif hasattr(node, "nodexy"):
        for (dx, dy), child in zip(node.nodexy, node.nodes, strict=False):
            yield from _walk(child, x + dx, y + dy)
    else:
        raise Rejected("bad formula", "a formula's frames, strokes and vertical rules cannot be drawn")


def _symbol(node: Any, x: float, y: float) -> Iterator[_Mark]:
    glyph, scale = node.glyph, node.size / UNITS**2
    if hasattr(glyph, "offsets"):  # a tall bracket or a wide accent, built from parts
        for part, offset in zip(glyph.glyphs, glyph.offsets, strict=True):
            dx, dy = (0, -offset * scale) if glyph.vert else (offset * scale, 0)
            yield _Mark(_maths(), part.index, (scale, 0, 0, -scale, x + dx, y + dy))
    else:
        letter = unicodedata.normalize("NFKC", node.char)  # mathematical italics are letters of their own
        yield _Mark(_maths(), glyph.index, (scale, 0, 0, -scale, x, y), letter)


def _fitted(font: Font, letter: str, box: Box) -> _Mark:
    """The letter, stretched so that its ink fills the box."""
    glyph = font.engine.get_nominal_glyph(ord(letter))
    left, top, right, bottom = font[glyph].box or (0, 1, 1, 0)
    across, down = (box[2] - box[0]) / (right - left), (box[3] - box[1]) / (bottom - top)
    return _Mark(font, glyph, (across, 0, 0, down, box[0] - left * across, box[1] - top * down))


def _written(mark: _Mark, hand: Face) -> _Mark:
    letter = mark.letter if mark.letter.isalnum() else _SIGNS.get(mark.letter, "")
    left, top, right, bottom = mark.box
    face = next((part for part in hand.parts or (hand,) if len(letter) == 1 and part.covers(letter)), None)
    if face is None:
        return mark
    font = face.at(400, 100)
    if letter == "-":  # a hand's hyphen may slope, which a long bar would magnify
        middle = (top + bottom) / 2
        return _fitted(_maths(), _MINUS, (left, middle - _STROKE / 2, right, middle + _STROKE / 2))
    ink = font[font.engine.get_nominal_glyph(ord(letter))].box or (0, 1, 1, 0)
    width = min((ink[2] - ink[0]) * (bottom - top) / (ink[1] - ink[3]), _WIDEST * (right - left))
    return _fitted(font, letter, ((left + right - width) / 2, top, (left + right + width) / 2, bottom))
