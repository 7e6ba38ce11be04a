"""Text that is drawn as shapes: ticks, and the digits of a seven-segment display."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from ocrgen.compose.templates.binding import Element
from ocrgen.compose.templates.boxes import Box
from ocrgen.compose.templates.shapes import box, thick_line
from ocrgen.core import pixels
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Quad, enclose, rectangle
from ocrgen.core.seeds import Rng
from ocrgen.scene.model import Block, Figure
from ocrgen.typeset.ink import Line, SetText, Word
from ocrgen.typeset.paragraphs import Sentence

# Each mark's label, and its strokes in the unit square.
_TICKS = {
    "cross": ("X", [[(0.14, 0.12), (0.52, 0.48), (0.86, 0.88)], [(0.86, 0.1), (0.48, 0.5), (0.14, 0.9)]]),
    "check": ("✓", [[(0.1, 0.52), (0.36, 0.88), (0.6, 0.44), (0.94, 0.06)]]),
}
# The lit segments of each character. `a` is the top one, `b` to `f` follow clockwise, and `g` is the middle.
LIT = {
    **dict(zip("01234", ("abcdef", "bc", "abdeg", "abcdg", "bcfg"), strict=True)),
    **dict(zip("56789", ("acdfg", "acdefg", "abc", "abcdefg", "abcdfg"), strict=True)),
    **dict(zip("AbCcdE", ("abcefg", "cdefg", "adef", "deg", "bcdeg", "adefg"), strict=True)),
    **dict(zip("FHhLnoP", ("aefg", "bcefg", "cefg", "def", "ceg", "cdeg", "abefg"), strict=True)),
    "r": "eg",
    "t": "defg",
    "U": "bcdef",
    "u": "cde",
    "-": "g",
    " ": "",
}
_CELL = re.compile(r"([^.:])([.:]?)")
_WIDTH, _PITCH, _SLANT = 0.5, 0.72, 0.1  # in heights of a digit

Letter = tuple[str, Sequence[np.ndarray]]  # a character and its polygons


def tick(element: Element, em: float, width: float, room: float, lang: str, clusters: bool) -> Box:
    """A mark in the middle of its box, or the box alone if the element has no value."""
    side = min(width, room if "box" in element.box else em)
    if not element.value:
        return Box(width, side)
    rng, (label, strokes) = Rng(element.seed), _TICKS[element.box.get("mark", "cross")]
    size, thick = side * rng.uniform(0.75, 0.95), max(1.2, side * rng.uniform(0.06, 0.1))
    corner = np.array([width - size, side - size]) / 2
    shapes = []
    for stroke in strokes:
        points = np.array([(x + rng.around(0.06), y + rng.around(0.06)) for x, y in stroke]) * size + corner
        shapes += [thick_line(start, stop, thick) for start, stop in itertools.pairwise(points)]
    block = _block(element, [(label, shapes)], 1.3 * side, lang, clusters)
    return Box(width, side, [(0, 0, lambda x, y: block.moved((1, 0, 0, 1, x, y)))], 0.85 * side)


def display_width(element: Element, text: str, em: float) -> float:
    return _PITCH * em * max(element.box.get("digits", 0), len(_CELL.findall(text)))


def display(element: Element, text: str, em: float, width: float, lang: str, clusters: bool) -> Box:
    """The text on the last of a row of `digits`, each an em high, among their unlit segments."""
    look, cells = element.look, _CELL.findall(text)
    digits = element.box.get("digits", len(cells))
    if "".join(map("".join, cells)) != text or any(letter not in LIT for letter, _ in cells):
        raise Rejected("no font", f"{element.path} is '{text}'; segments show only {''.join(LIT)}.:")
    if len(cells) > digits:
        raise Rejected(
            "text does not fit", f"{element.path} is '{text}', over {digits} digits; raise `digits`"
        )
    em = min(em, width / (_PITCH * digits))
    left = (width - _PITCH * em * digits) * {"start": 0, "center": 0.5}.get(look.align, 1)
    lean = np.array([[em, 0], [-_SLANT * look.italic * em, em]])
    parts = {name: shape @ lean for name, shape in segments(0.06 + look.weight / 7000).items()}
    faint = pixels.mix(look.ground, look.colour, element.box.get("unlit", 0.07))
    unlit: list[Figure] = []
    letters: list[Letter] = []
    for number, (letter, point) in enumerate([("", "")] * (digits - len(cells)) + cells):
        offset, lit = np.array([left + (number * _PITCH + 0.1) * em, 0]), LIT.get(letter, "")
        unlit += [Figure(parts[name] + offset, faint) for name in "abcdefg" if name not in lit]
        for one, names in ((letter, lit), (point, {".": "p", ":": "qr"}.get(point, ""))):
            letters += [(one, [parts[name] + offset for name in names])] if one else []
    block = _block(element, letters, 1.3 * em, lang, clusters)
    behind = [(0, 0, figure) for figure in unlit]
    return Box(width, em, [*behind, (0, 0, lambda x, y: block.moved((1, 0, 0, 1, x, y)))], em)


def segments(thick: float) -> dict[str, np.ndarray]:
    """The seven segments of a digit that is 1 high, its decimal point `p`, and a colon's dots `q` and `r`."""
    half, gap = thick / 2, 0.014
    near, far, rows = half, _WIDTH - half, (half, 0.5, 1 - half)

    def bar(start: float, stop: float, at: float) -> np.ndarray:
        a, b = start + gap, stop - gap
        along = a, a + half, b - half, b, b - half, a + half
        return np.column_stack([along, at + half * np.array([0, -1, -1, 0, 1, 1])])

    parts = {name: bar(near, far, y) for name, y in zip("agd", rows, strict=True)}
    for name, x, row in (("f", near, 0), ("b", far, 0), ("e", near, 1), ("c", far, 1)):
        parts[name] = bar(rows[row], rows[row + 1], x)[:, ::-1]
    middle = (_WIDTH + _PITCH) / 2
    dots = {"p": 1 - half, "q": 0.3, "r": 0.7}
    return parts | {name: box(middle - half, y - half, middle + half, y + half) for name, y in dots.items()}


def _block(element: Element, letters: Sequence[Letter], em: float, lang: str, clusters: bool) -> Block:
    pad, words, start = 1 + element.paint.bleed(em), [], 0
    text = "".join(letter for letter, _ in letters)

    def round_ink(shapes: Sequence[np.ndarray]) -> Quad:
        points = np.concatenate(shapes)
        return rectangle(*(points.min(0) - pad).tolist(), *(points.max(0) + pad).tolist())

    for token in text.split(" "):
        end = start + len(token)
        own = [(letter, round_ink(shapes)) for letter, shapes in letters[start:end]]
        quad = enclose([quad for _, quad in own])
        words.append(Word(token, start, end < len(text), [], quad, own if clusters else ()))
        start = end + 1
    lettering = SetText.of(text, lang, "", em, [Line.of(words, "ltr")])
    shapes = [shape for _, own_shapes in letters for shape in own_shapes]
    return Block(lettering, element.paint, element.role, element.path, [Sentence(len(text), text)], shapes)
