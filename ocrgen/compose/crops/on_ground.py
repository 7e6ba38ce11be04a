"""Setting a crop's text in its place on one of the user's grounds."""

import functools
import itertools
import math
from typing import NamedTuple

import cv2
import numpy as np

from ocrgen.compose.crops.grounds import Ground
from ocrgen.compose.crops.settings import VariationSettings
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import bounds, rectangle, shift
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode.segments import is_joined
from ocrgen.scene.model import Block, Paint, Scene, Surface
from ocrgen.typeset.faces import UNITS, Face
from ocrgen.typeset.handwriting.hands import Hand
from ocrgen.typeset.handwriting.writing import write
from ocrgen.typeset.ink import EDGE, SetText
from ocrgen.typeset.paragraphs import Paragraph
from ocrgen.typeset.placing import place
from ocrgen.typeset.shaping import Shaped
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

LEAST_INK = 0.4 * UNITS  # text that is lower, such as a dash, does not grow to fill its place
LONGEST = 4000  # pixels
_USUAL_WIDTH = 0.8  # a zero's advance over a capital's height
_OVERHANG = 0.08  # of the text's height, the most that is cut off at a side
_LEADING = 1.18  # from one line to the next, in heights of their ink


class Site(NamedTuple):
    """A ground, and how one crop strays from it."""

    ground: Ground
    scale: float
    slope: float
    slant: float
    blur: float  # in the ground's pixels
    margins: list[float]  # likewise

    @classmethod
    def draw(cls, ground: Ground, settings: VariationSettings, rng: Rng) -> "Site":
        height, slant = _line_height(ground), rng.around(settings.slant) * rng.random()
        slope = rng.around(settings.rise) * height / max(ground.length, 2 * height)
        # A tilted line takes more room, which comes out of the margins so that the frame is as tight.
        left, top, right, bottom = (
            margin - abs(taken) / 2 + rng.around(settings.margin * max(height, 3 * margin))
            for margin, taken in zip(ground.margins, (slant * height, slope * ground.length) * 2, strict=True)
        )
        margins = [max(left, -_OVERHANG * height), top, max(right, -_OVERHANG * height), bottom]
        blur = ground.row.blur * rng.uniform(*settings.blur)
        return cls(ground, rng.log_uniform(*settings.scale), slope, slant, blur, margins)


def _line_height(ground: Ground) -> float:
    return ground.height / (1 + _LEADING) if ground.row.first_line else ground.height


@functools.cache
def width_of(face: Face) -> float:
    """How wide a face's Latin letters are for their height; 1 is usual."""
    font = next((part for part in face.parts if part.covers("0H")), face).at(400, 100)
    zero, capital = (font.engine.get_nominal_glyph(ord(letter)) for letter in "0H")
    if not (zero and capital and font[capital].box):
        return 1
    return float(font.engine.get_glyph_h_advance(zero) / font[capital].top / _USUAL_WIDTH)


def _set(site: Site, paragraph: Paragraph, paint: Paint, hand: Hand | None, clusters: bool) -> SetText:
    """The text, with its ink starting at x = 0 and the top of its place at y = 0."""
    row, shaped, height = site.ground.row, paragraph.shaped, site.ground.height * site.scale
    if row.first_line:
        _stack(shaped, row.first_line)
    em = height * UNITS / max(sum(shaped.ink_span()), LEAST_INK)
    stretch = paragraph.stretch * row.stretch / (width_of(shaped.face) if shaped.text.isascii() else 1)
    if row.gaps and not row.first_line:
        _leave_gaps(shaped, row.gaps)
    wrapped = wrap(shaped, ParagraphStyle(em, 1, "start", stretch, paragraph.slant, 0, paint.bleed(em)))
    if wrapped.length > LONGEST:
        raise Rejected("text does not fit", f"it is over {LONGEST} pixels long; use smaller grounds")
    text = place(wrapped, 0, 0, wrapped.length, False, clusters)
    if hand:
        text = write(text, hand, Rng(hand.seed), None if row.gaps or row.first_line else (0, math.inf))
    left, top, _, bottom = bounds(text.quad)
    return text.moved((1, 0, 0, 1, -left, (height - top - bottom) / 2))


def scene_on_ground(
    site: Site, paragraph: Paragraph, paint: Paint, hand: Hand | None, clusters: bool
) -> Scene:
    """The text is as tall as its place. The ground is lengthened or shortened to suit it."""
    ground, text = site.ground, _set(site, paragraph, paint, hand, clusters)
    _, y0, x1, y1 = bounds(text.quad)
    em, height = text.size, ground.height * site.scale
    pad = EDGE + paint.bleed(em)
    # A lone narrow letter stands in the middle of its place, and does not squeeze the ground to a sliver.
    room = max(x1 - 2 * pad, min(0.5 * height, ground.length * site.scale))
    scales = room / ground.length, site.scale
    a, c = (margin * scales[margin < 0] for margin in site.margins[::2])
    cut = pad + _OVERHANG * _line_height(ground) * site.scale
    b, d = max(site.margins[1] * site.scale, -y0 - cut), max(site.margins[3] * site.scale, y1 - height - cut)
    left, top, right, bottom = (max(margin, 0) + 0.3 * height + pad + 1 for margin in (a, b, c, d))
    text = text.moved((1, 0, 0, 1, left + (room - x1) / 2, top))
    box = rectangle(left, top, left + room, top + height)
    size = math.ceil(left + room + right), math.ceil(top + height + bottom)
    to_ground = cv2.getPerspectiveTransform(np.array(box, np.float32).reshape(4, 2), ground.quad)
    centred = shift(-0.5, -0.5) @ to_ground @ shift(0.5, 0.5)  # OpenCV puts a pixel's centre at its index
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    picture = cv2.warpPerspective(ground.picture(), centred, size, None, flags, cv2.BORDER_REPLICATE)
    strayed = np.array(
        [[scales[0], -site.slant * scales[1], 0], [site.slope * site.scale, scales[1], 0], [0, 0, 1]]
    )
    surface = Surface(
        size,
        ground.colour,
        strayed @ to_ground,
        [Block(text, paint, "text", "", paragraph.sentences)],
        ground=picture,
        text_size=em,
        blur=blur if (blur := site.blur * site.scale) > 0.3 else 0,
    )
    return Scene([surface], None, box, (a, b, c, d), em)


def _letters(shaped: Shaped) -> list[list[int]]:
    """The inked glyphs of each cluster."""
    if is_joined(shaped.text) or any(level for _, level in shaped.levels):
        raise Rejected("text does not fit", "it cannot be split; remove its ground's `gaps` and `first_line`")
    inked = [at for at, glyph in enumerate(shaped.glyphs) if glyph.box]
    return [list(group) for _, group in itertools.groupby(inked, shaped.clusters.__getitem__)]


def _stack(shaped: Shaped, first_line: float) -> None:
    """Centre the later letters below the first ones. The break is at the nearest space, if there is one."""
    if len(letters := _letters(shaped)) < 2:
        raise Rejected("text does not fit", "one letter cannot fill its ground's two lines")
    places = range(1, len(letters))
    spaces = [at for at in places if shaped.text[shaped.clusters[letters[at][0]] - 1] == " "]
    cut = min(spaces or places, key=lambda at: abs(at - first_line * len(letters)))
    xs, glyphs, drop = shaped.xs, shaped.glyphs, _LEADING * sum(shaped.ink_span())
    upper, lower = (
        (xs[a] + glyphs[a].left + xs[b] + glyphs[b].right) / 2
        for a, b in ((letters[0][0], letters[cut - 1][-1]), (letters[cut][0], letters[-1][-1]))
    )
    for at in range(letters[cut][0], len(glyphs)):
        xs[at] += upper - lower
        glyphs[at] = glyphs[at].raised(-drop)


def _leave_gaps(shaped: Shaped, gaps: tuple[tuple[float, float], ...]) -> None:
    """Share the letters out among the stretches between the gaps, and spread each group over its own."""
    letters, edges = _letters(shaped), [0, *itertools.chain(*gaps), 1]
    starts, widths = edges[::2], [b - a for a, b in zip(edges[::2], edges[1::2], strict=True)]
    cuts = [round(len(letters) * share / sum(widths)) for share in itertools.accumulate(widths, initial=0)]
    if len(set(cuts)) < len(cuts):
        raise Rejected("text does not fit", "it cannot be split at its ground's gaps; remove those")
    groups = [letters[a:b] for a, b in itertools.pairwise(cuts)]
    xs, glyphs = shaped.xs, shaped.glyphs
    lefts = [min(xs[at] + glyphs[at].left for at in group[0]) for group in groups]
    rights = [max(xs[at] + glyphs[at].right for at in group[-1]) for group in groups]
    whole = max((right - left) / width for left, right, width in zip(lefts, rights, widths, strict=True))
    for group, left, right, start, width in zip(groups, lefts, rights, starts, widths, strict=True):
        spare = width * whole - (right - left)
        for number, letter in enumerate(group):
            along = number / (len(group) - 1) if len(group) > 1 else 0.5
            for at in letter:
                xs[at] += start * whole - left + spare * along
