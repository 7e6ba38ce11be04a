"""New text into a region: wrapped, condensed, grown into the free room, and only then shrunk."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Mapping, Size, bounds, polygons, shift
from ocrgen.core.languages import language
from ocrgen.core.unicode import locales, segments
from ocrgen.insitu.finding import TextBox, is_cjk, overlap
from ocrgen.insitu.lettering import CHOICES, Similar
from ocrgen.insitu.measuring import CAP_HEIGHT
from ocrgen.insitu.regions import Box, Region
from ocrgen.scene.model import Backdrop, Block, Paint, Scene, Surface
from ocrgen.typeset.faces import UNITS, Face
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.paragraphs import Substitution, TextPair, shape_paragraph
from ocrgen.typeset.placing import place
from ocrgen.typeset.shaping import Shaped
from ocrgen.typeset.wrapping import ParagraphStyle, Wrapped, wrap

TOO_LONG = "text does not fit"
_LEAST_EM, _LEAST_DENSE_EM = 9.0, 12.5  # pixels: for alphabets, and for scripts with finer strokes
_LEAST_SHARE = 0.4  # of the original's size
_SHRINK = 0.92
_TOUCHING = 0.12  # of a block, how much may lie in another's quad, as descenders do
_ROOMY = 0.85  # of the original's size; only below it are letters condensed as far as they go
_NARROWEST, _NARROWEST_DENSE = 0.62, 0.8  # of a face's normal width
_LIGHT_EM = 40  # pixels; smaller text is never set in a light weight
_AS_LIKE = 0.03  # of a match's score
_LEAD = {"start": 0.0, "center": 0.5, "end": 1.0}
_QUARTER_BACK = np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1.0]])


def fit_text(
    region: Region,
    pair: TextPair,
    lang: str,
    fonts: FontLibrary,
    pick: float = 0,
    clusters: bool = False,
    field: str = "",
    substitution: Substitution | None = None,
) -> Surface:
    """A transparent surface with the `pair`'s text, fitted to the `region` and in its style.

    `pick`, from 0 to 1, chooses among the faces most like the old text, and 0 takes the nearest.
    Raises Rejected if the text does not fit.
    """
    look, plane = region.look, np.array(region.plane)
    if look.capitals and pair.by:
        pair = pair._replace(text=locales.upper(pair.text, lang))
    dense = any(map(is_cjk, pair.text)) or segments.is_joined(pair.text)
    request = _request(region, pair.text, lang, fonts, pick, dense)
    runs_down = plane[1, 0] > 2 * abs(plane[0, 0])
    paragraph = shape_paragraph(
        [pair], lang, request, fonts, vertical=runs_down, keep_case=True, substitution=substitution
    )
    shaped = paragraph.shaped
    if dense:
        _break_between_words(shaped)
    bleed = Paint(look.colour, outline=look.outline).bleed(region.em)
    capital = CAP_HEIGHT if dense else _capital_height(shaped.face)
    larger = CAP_HEIGHT / capital  # so that the letters are as tall as the old ones
    style = ParagraphStyle(
        region.em * larger,
        leading=max(1.0, region.leading / larger),
        align=region.align,
        stretch=paragraph.stretch,
        slant=paragraph.slant,
        bleed=bleed,
    )
    narrowest = min(1.0, (_NARROWEST_DENSE if dense else _NARROWEST) * 100 / request.width)
    wrapped, space = _fitted(
        region, shaped, style, _LEAST_DENSE_EM if dense else _LEAST_EM * larger, narrowest
    )
    em = wrapped.style.size
    blur = min(look.blur * region.em, em / (28 if dense else 20))
    margin = math.ceil(2.5 * blur + bleed + 2)
    text = place(wrapped, 0, 0, wrapped.length, False, clusters)
    left, top, right, bottom = bounds(text.quad)
    text = text.moved((1, 0, 0, 1, margin - round(left), margin - round(top)))
    size = math.ceil(right - left) + 2 * margin, math.ceil(bottom - top) + 2 * margin
    turn = shift(0, size[0]) @ _QUARTER_BACK if shaped.vertical else np.eye(3)
    along, across = size[::-1] if shaped.vertical else size
    x, y = _position(region, space, along - 2 * margin, across - 2 * margin, wrapped, capital)
    shading, paint = _lit(region, x - margin, y - margin, size), _paint(region)
    block = Block(text, paint, "text", field, paragraph.sentences)
    surface = Surface(
        size, None, plane @ shift(x - margin, y - margin) @ turn, [block], grain=shading, text_size=em
    )
    surface.blur = blur if blur > 0.35 else 0
    return surface


class PlacedText:
    """The new text surfaces of one photo. Adding one that overlaps an earlier one raises Rejected."""

    def __init__(self) -> None:
        self.surfaces: list[Surface] = []
        self._quads = np.empty((0, 4, 2), np.float32)

    def _check(self, surface: Surface) -> np.ndarray:
        flat = polygons([surface.blocks[0].text.quad])
        quad = Mapping(surface.size, surface.placement).points(flat).astype(np.float32)
        near = (self._quads.min(1) < quad.max(1)).all(1) & (self._quads.max(1) > quad.min(1)).all(1)
        if any(overlap(TextBox(quad[0]), TextBox(other)) > _TOUCHING for other in self._quads[near]):
            raise Rejected(TOO_LONG)
        return quad

    def add(self, surface: Surface) -> None:
        self._quads = np.concatenate([self._quads, self._check(surface)])
        self.surfaces.append(surface)


def scene_of(clean: np.ndarray, surfaces: Sequence[Surface]) -> Scene:
    """A scene with the `clean` photo as its backdrop and the `surfaces` of new text on it, framed whole."""
    width, height = pixels.size_of(clean)
    em = float(np.median([surface.text_size for surface in surfaces])) if surfaces else 24.0
    nothing = Surface((2, 2), None, np.eye(3))  # the labeller needs a surface
    focus = 0, 0, width, 0, width, height, 0, height
    return Scene(surfaces or [nothing], Backdrop(clean, "photo"), focus, (0, 0, 0, 0), em)


def _request(
    region: Region, text: str, lang: str, fonts: FontLibrary, pick: float, dense: bool
) -> FontRequest:
    """One of the faces most like the old text that can write the new; failing that, one of its style."""
    look, names = region.look, {family.name for family in fonts.for_language(lang)}
    lightest = 300 if region.em >= _LIGHT_EM and look.weight <= 400 else 400

    def asking(style: str, weight: float, width: float) -> FontRequest:
        weight = 100 * round(min(max(weight, lightest), 700 if dense else 900) / 100)
        return FontRequest(style, pick, weight, 100 if dense else width, look.slant > 0)

    def writes(face: Similar) -> bool:
        if face.family not in names or not fonts.has_style(face.family, lang):
            return False
        return fonts.choose(asking(*face[:3]), lang, text, keep_case=True).family == face.family

    if near := list(itertools.islice(filter(writes, region.lettering.faces), CHOICES)):
        near = [face for face in near if face.score >= near[0].score - _AS_LIKE]
        return asking(*near[int(pick * len(near))][:3])
    return asking(region.lettering.style, look.weight, 100)


def _capital_height(face: Face) -> float:
    """In ems. Handwritten faces in particular are often drawn small."""
    font = (face.parts or [face])[0].at(400, 100)
    number = font.engine.get_nominal_glyph(ord("H"))
    return min(max(font[number].top / UNITS, 0.55), 0.8) if number else CAP_HEIGHT


def _break_between_words(shaped: Shaped) -> None:
    """Running text may break inside a Chinese, Japanese or Korean word. A sign does not."""
    text = shaped.text
    between = {*segments.inner_word_breaks(text, shaped.lang), len(text)}
    japanese = language(shaped.lang).script == "Jpan"
    shaped.breaks = [
        at
        for at in shaped.breaks
        # Hiragana after a break is mostly the ending or the particle of the word before it.
        if text[at - 1] == " " or (at in between and not (japanese and "ぁ" <= text[at : at + 1] <= "ん"))
    ]


def _ink_span(shaped: Shaped) -> tuple[float, float]:
    """How far the ink reaches above and below the baseline, in ems."""
    above, below = shaped.ink_span()
    return (0.86, 0.14) if shaped.vertical or above + below <= 0 else (above / UNITS, below / UNITS)


def _sizes(em: float, least: float) -> Iterator[float]:
    size, least = max(em, least), max(least, _LEAST_SHARE * em)
    while size > least:
        yield size
        size *= _SHRINK
    yield least


def _fitted(
    region: Region, shaped: Shaped, style: ParagraphStyle, least: float, narrowest: float
) -> tuple[Wrapped, Box]:
    (left, _, right, _), room = region.body, region.room
    span, spare = sum(_ink_span(shaped)), 2 * style.bleed
    # Growing evenly keeps the alignment, so it goes before taking whatever there is.
    even = min(left - room[0], room[2] - right)
    grown = {"start": (left, room[2]), "center": (left - even, right + even), "end": (room[0], right)}
    widths = [
        (left, right, (1, 0.86)),
        (*grown[region.align], (0.93, 0.8)),
        (room[0], room[2], (0.8, narrowest)),
    ]
    height = room[3] - room[1] - spare
    for size in (sizes := list(_sizes(style.size, least))):
        if size * span > height + 0.5:
            continue
        # An extra row comes last, since it changes the look most.
        for extra in (0, 1) if size > 0.8 * style.size else (0, 9):
            for start, end, squeezes in widths:
                for squeeze in (
                    squeezes
                    if size < _ROOMY * style.size or size == sizes[-1]
                    else (max(0.8, one) for one in squeezes)
                ):
                    stretch = style.stretch * (1 if shaped.vertical else max(squeeze, narrowest))
                    wrapped = wrap(shaped, style._replace(size=size, stretch=stretch), end - start - spare)
                    rows = len(wrapped.lines)
                    if rows > 1 and 1.05 < (closer := (height / size - span) / (rows - 1)) < style.leading:
                        wrapped = wrapped._replace(style=wrapped.style._replace(leading=closer))
                    deep = (rows - 1) * wrapped.pitch + size * span
                    if (
                        wrapped.length <= end - start - spare
                        and deep <= height + 0.5
                        and rows <= region.rows + extra
                    ):
                        return _balanced(wrapped), (start, room[1], end, room[3])
    raise Rejected(
        TOO_LONG, "no text fits legibly into the photos; raise photos.max_pixels or give other photos"
    )


def _balanced(wrapped: Wrapped) -> Wrapped:
    """As many rows, as even as they can be."""
    while len(wrapped.lines) > 1:
        tighter = wrap(wrapped.shaped, wrapped.style, wrapped.length - 1)
        if len(tighter.lines) > len(wrapped.lines) or tighter.length >= wrapped.length:
            break
        wrapped = tighter
    return wrapped


def _position(
    region: Region, space: Box, width: float, height: float, wrapped: Wrapped, capital: float
) -> tuple[float, float]:
    """The ink's top left: aligned like the original and level with it, as far as the space allows."""
    left, top, right, bottom = region.body
    x = left + _LEAD[region.align] * (right - left - width)
    size, above = wrapped.style.size, _ink_span(wrapped.shaped)[0]
    body = (len(wrapped.lines) - 1) * wrapped.pitch + capital * size
    y = (top + bottom - body) / 2 - (above - capital) * size

    def held(value: float, low: float, high: float) -> float:
        return min(max(value, low), high) if low <= high else (low + high) / 2

    return held(x, space[0], space[2] - width), held(y, space[1], space[3] - height)


def _paint(region: Region) -> Paint:
    look = region.look
    # The measured colour is that under the average light, and shading can only darken.
    gain = 255 / float(np.median(region.shading)) if region.shading else 1
    red, green, blue = (min(255, round(level * gain)) for level in look.colour)
    texture = _noise(round(look.noise)) if look.noise >= 1.5 else None
    return Paint(
        (red, green, blue), texture=texture, outline=look.outline, outline_colour=look.outline_colour
    )


@functools.cache
def _noise(sigma: int) -> np.ndarray:
    grey = pixels.flat((256, 256), (128, 128, 128))
    pixels.add_noise(grey, (0, 0), sigma, colour=False)
    return grey


def _lit(region: Region, x: float, y: float, size: Size) -> np.ndarray | None:
    """The room's light where a surface of `size` lies."""
    if not region.shading:
        return None
    light, (left, top, right, bottom) = np.array(region.shading, np.uint8), region.room
    across, down = light.shape[1] / (right - left), light.shape[0] / (bottom - top)
    matrix = np.array([[across, 0, (x - left) * across - 0.5], [0, down, (y - top) * down - 0.5]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(light, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
