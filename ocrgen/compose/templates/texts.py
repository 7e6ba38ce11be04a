"""The text of a layout, in one language."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ocrgen.compose.base import Resources
from ocrgen.compose.charts import ChartStyle, draw_chart
from ocrgen.compose.templates import marks
from ocrgen.compose.templates.binding import Element, InheritedStyle
from ocrgen.compose.templates.boxes import Box, TooBig
from ocrgen.compose.templates.combs import combed
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Curve, bounds
from ocrgen.core.languages import language
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.segments import is_joined
from ocrgen.scene.model import Block, Figure
from ocrgen.text.content import Furigana, Locale, Passage, Phrase
from ocrgen.typeset import wrapping
from ocrgen.typeset.handwriting.models import UNJOINED
from ocrgen.typeset.handwriting.writing import write
from ocrgen.typeset.ink import SetText
from ocrgen.typeset.library import FontRequest
from ocrgen.typeset.paragraphs import (
    Paragraph,
    Sentence,
    Substitution,
    TextPair,
    shape_paragraph,
    text_pairs,
)
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import ParagraphStyle, Wrapped

_SMALLEST_SHARE = 0.55  # of its size, to which one text shrinks before the whole layout does
_LONGEST_COLUMN = 12  # ems, for vertical text in a box of no fixed height
_LEAST_CURVE = 5  # degrees
_RUBY_SIZE = 0.42
_LEAST_CHART = 8  # ems of height
_CHART_ASPECT = 1.6  # of a chart that is given no height
_COMB_TRACKING = 0.1  # enough to part ligatures


class Locales(NamedTuple):
    first: Locale
    target: Locale
    second: str = ""
    original: Locale | None = None  # of the sample, if this is its twin: text with no translation stays in it
    substitution: Substitution | None = None


class Texts:
    """Shapes each element once, however often the layout is tried."""

    def __init__(self, resources: Resources, locales: Locales) -> None:
        self._resources = resources
        self._locales = locales
        self.mirrored = language(locales.first.lang).rtl
        self._paragraphs: dict[Element, Paragraph | None] = {}

    def paragraph(self, element: Element) -> Paragraph | None:
        """The element's shaped text, or None if it has none in this language."""
        if element not in self._paragraphs:
            try:
                self._paragraphs[element] = self._shape(element)
            except Rejected:
                # The user's fonts may have no digits or Latin letters, and a page can do without these.
                if not (element.second or element.role == "page_number"):
                    raise
                self._paragraphs[element] = None
        return self._paragraphs[element]

    def natural_width(self, element: Element, em: float) -> float:
        if not (paragraph := self.paragraph(element)):
            return 0
        wrapped = wrapping.wrap(paragraph.shaped, _style(element, paragraph, em))
        return (wrapped.depth if paragraph.shaped.vertical else wrapped.length) + 1

    def lay(self, element: Element, em: float, width: float, room: float) -> Box:
        if not (paragraph := self.paragraph(element)):
            return Box(width, 0)
        if "comb" in element.box and not is_joined(paragraph.shaped.text):  # joined letters run across cells
            return self._in_comb(element, paragraph, em, width, room)
        shaped, style = paragraph.shaped, _style(element, paragraph, em)
        if abs(element.box.get("curve", 0)) >= _LEAST_CURVE and not shaped.vertical:
            return self._on_curve(element, paragraph, style, width, room)
        limit, depth = (min(room, _LONGEST_COLUMN * em), width) if shaped.vertical else (width, math.inf)
        if isinstance(element.value, Passage) and not shaped.vertical:
            wrapped = wrapping.cut(
                shaped, style, limit, room, [sentence.end for sentence in paragraph.sentences]
            )
        else:
            wrapped = wrapping.fit(shaped, style, limit, depth, element.look.lines, _SMALLEST_SHARE * em)
        if wrapped is None or (not shaped.vertical and wrapped.depth > room):
            raise TooBig
        box = self._box(element, wrapped, width, paragraph.sentences)
        if (
            isinstance(element.value, Furigana)
            and shaped.lang == "ja"
            and len(wrapped.lines) == 1
            and not shaped.vertical
        ):
            return self._with_ruby(element, wrapped, box, room)
        return box

    def mirrors(self, element: Element) -> bool:
        """Whether the element starts at the right."""
        return language(element.look.lang).rtl if element.look.lang else self.mirrored

    def mark(self, element: Element, em: float, width: float, room: float) -> Box:
        """A tick or a display, which reads the same in every language."""
        lang, clusters = element.look.lang or self._locales.first.lang, self._resources.clusters
        if element.kind == "tick":
            return marks.tick(element, em, width, room, lang, clusters)
        text, substitution = element.value, self._locales.substitution
        if substitution and substitution.field == element.path:
            text = text.replace(substitution.expected, substitution.printed, 1)
        return marks.display(element, text, em, width, lang, clusters)

    def chart(self, element: Element, em: float, width: float, room: float) -> Box:
        """A chart that is as tall as a finite `room`, or else as its `height`."""
        look, locale = element.look, self._locales.first
        height = max(element.box.get("height", 0) * em or width / _CHART_ASPECT, _LEAST_CHART * em)
        height = room if math.isfinite(room) else height

        def shape(phrase: Phrase, field: str, bold: bool) -> Paragraph | None:
            own = look._replace(weight=700 if bold else look.weight, vertical=False)
            try:
                return self._shape(Element("text", own, {}, value=phrase, path=field))
            except Rejected:  # the user's fonts may have no digits, and a page can do without its chart
                return None

        style = ChartStyle(em, look.colour, look.ground, element.box["accent"], element.seed)
        locale = Locale(look.lang) if look.lang else locale
        box = 0, 0, width, height
        if not (
            drawn := draw_chart(
                element.value, element.path, box, style, locale, shape, self._resources.clusters
            )
        ):
            raise TooBig

        def placed(item: Block | Figure) -> Callable[[float, float], Block | Figure]:
            return lambda x, y: item.moved((1, 0, 0, 1, round(x), round(y)))

        parts = [(0, 0, part) for part in (*map(placed, drawn.figures), *map(placed, drawn.blocks))]
        return Box(width, height, parts, region=drawn.region(0))

    def _in_comb(self, element: Element, paragraph: Paragraph, em: float, width: float, room: float) -> Box:
        cells = element.box["comb"]
        shaped, em, used = combed(paragraph.shaped, width / cells, em)
        if used > cells:
            cause = f"{element.path} is '{shaped.text}', and its comb has {cells} cells"
            raise Rejected("text does not fit", f"{cause}; shorten it")
        align = "end" if element.look.align == "end" else "start"
        wrapped = wrapping.wrap(
            shaped, _style(element, paragraph, em)._replace(align=align, stretch=1, indent=0)
        )
        if wrapped.depth > room:
            raise TooBig
        return self._box(element, wrapped, width, paragraph.sentences)

    def _on_curve(
        self, element: Element, paragraph: Paragraph, style: ParagraphStyle, width: float, room: float
    ) -> Box:
        """Centred on an arc whose outer edge runs from one side of the box to the other."""
        angle, style = math.radians(element.box["curve"]), style._replace(align="center", indent=0)
        outer = width / 2 / math.sin(abs(angle) / 2)
        limit = (outer - 0.7 * style.size) * abs(angle)
        wrapped = wrapping.fit(
            paragraph.shaped, style, limit, 0.6 * outer, element.look.lines, _SMALLEST_SHARE * style.size
        )
        if wrapped is None:
            raise TooBig
        radius = outer - wrapped.depth / 2
        height = outer - (outer - wrapped.depth) * math.cos(wrapped.length / 2 / radius)
        if height > room:
            raise TooBig
        straight = self._box(element, wrapped, limit, paragraph.sentences)

        def block(x: float, y: float) -> Block:
            top = y if angle > 0 else y + height - wrapped.depth
            (item,) = straight.items(x + (width - limit) / 2, top)
            assert isinstance(item, Block)
            return item._replace(
                curve=Curve(x + width / 2, top + wrapped.depth / 2, math.copysign(radius, angle))
            )

        return Box(width, height, [(0, 0, block)])

    def _request(self, look: InheritedStyle) -> FontRequest:
        if "|" not in look.font:
            return look.request
        *wanted, last = map(str.strip, look.font.split("|"))
        present = {family.name for family in self._resources.fonts.families}
        return look.request._replace(style=next((name for name in wanted if name in present), last))

    def formula(self, element: Element, em: float) -> Box:
        """A formula in a box of its own size. It reads the same in every language."""
        from ocrgen.typeset.formula import set_formula

        look = element.look
        request = look.request._replace(style=UNJOINED) if look.font == "hand" else look.request
        hand = self._resources.fonts.choose(request, "en", "x1", keep_case=True) if look.hand else None
        text = set_formula(element.value, em, self._locales.first.lang, hand, element.paint.bleed(em))
        left, top, right, bottom = bounds(text.quad)

        def block(x: float, y: float) -> Block:
            moved = text.moved((1, 0, 0, 1, x - left, y - top))
            return self._block(element, moved, [Sentence(len(text.text), text.text)])._replace(role="formula")

        return Box(right - left, bottom - top, [(0, 0, block)], -top)

    def _block(
        self,
        element: Element,
        text: SetText,
        sentences: Sequence[Sentence],
        span: tuple[float, float] | None = None,
    ) -> Block:
        """Handwritten lines may grow to the left and right of `span`."""
        if hand := element.look.writer:
            hand = hand if isinstance(element.value, Passage) else hand.careful
            text = write(text, hand, Rng(element.seed), span)
        kept = [sentence for sentence in sentences if sentence.end <= len(text.text)]
        return Block(text, element.paint, "second" if element.second else element.role, element.path, kept)

    def _shape(self, element: Element) -> Paragraph | None:
        first, target, second, original, substitution = self._locales
        if element.second and not second:
            return None
        locale, look, value = Locale(second) if element.second else first, element.look, element.value
        if (lang := look.lang or element.lang) and not element.second:
            locale = Locale(lang)
        phrases: Sequence[Phrase] = (
            value.sentences
            if isinstance(value, Passage)
            else [value.phrase if isinstance(value, Furigana) else value]
        )
        if element.second and all(phrase.say(locale) == phrase.say(first) for phrase in phrases):
            return None
        pairs = text_pairs(phrases, locale, target, look.case)
        if original and not pairs and not element.second:
            locale, pairs = original, text_pairs(phrases, original, Locale(""), look.case)
        if not pairs:
            if phrases:
                raise Rejected(
                    "no text", f"{element.path} has no wording in '{locale.lang}'; give it with --text"
                )
            return None
        before, after = element.box.get("before", ""), element.box.get("after", "")
        if before or after:
            pairs[0] = _affixed(pairs[0], before, "")
            pairs[-1] = _affixed(pairs[-1], "", after)
        substitution = substitution if substitution and substitution.field == element.path else None
        return shape_paragraph(
            pairs,
            locale.lang,
            self._request(look),
            self._resources.fonts,
            _COMB_TRACKING
            if "comb" in element.box
            else look.tracking + (look.writer.spacing if look.writer else 0),
            look.vertical and "comb" not in element.box,
            substitution=substitution,
        )

    def _box(self, element: Element, wrapped: Wrapped, width: float, sentences: Sequence[Sentence]) -> Box:
        shaped = wrapped.shaped
        wrapped = wrapped._replace(
            style=wrapped.style._replace(bleed=element.paint.bleed(wrapped.style.size))
        )

        def block(x: float, y: float) -> Block:
            limit = wrapped.length if shaped.vertical else width
            text = place(wrapped, x, y, limit, self.mirrors(element), self._resources.clusters)
            made = self._block(element, text, sentences, None if "comb" in element.box else (x, x + limit))
            if made.text.trail and "box" in element.box and not shaped.vertical:
                return _kept_within(made, x, y, width, wrapped.depth)
            return made

        if shaped.vertical:
            return Box(width, wrapped.length, [((width - wrapped.depth) / 2, 0, block)])
        return Box(width, wrapped.depth, [(0, 0, block)], wrapped.baseline)

    def _with_ruby(self, element: Element, base: Wrapped, box: Box, room: float) -> Box:
        """The reading, centred over its word. It is read first, and needs no translation."""
        reading, size = element.value.reading, _RUBY_SIZE * base.style.size
        paragraph = shape_paragraph(
            [TextPair(reading, "", "")], "ja", element.look.request, self._resources.fonts, 0.1
        )
        ruby = wrapping.wrap(paragraph.shaped, ParagraphStyle(size, leading=1, align="center"))
        left = (box.width - base.length) * {"center": 0.5, "end": 1}.get(base.style.align, 0)
        overhang = (ruby.length - base.length) / 2
        if ruby.depth + box.height > room or overhang > min(left, box.width - left - base.length):
            return box
        ruby_element = Element("text", element.look, {}, path=element.path, role="ruby", paint=element.paint)
        above = self._box(ruby_element, ruby, base.length, paragraph.sentences)
        parts = [(left, 0, above), (0, above.height, box)]
        return Box(box.width, above.height + box.height, parts, above.height + base.baseline)


def _kept_within(block: Block, x: float, y: float, width: float, height: float) -> Block:
    """A writer's tall or leaning letters, squeezed and moved as little as keeps them in their box."""
    left, top, right, bottom = bounds(block.text.quad)
    across, down = min(1, width / (right - left)), min(1, height / (bottom - top))
    dx = min(max(left, x), x + width - across * (right - left)) - across * left
    dy = min(max(top, y), y + height - down * (bottom - top)) - down * top
    return block.moved((across, 0, 0, down, dx, dy))


def _affixed(pair: TextPair, before: str, after: str) -> TextPair:
    translation = pair.translation and clean(before + pair.translation + after)
    return TextPair(clean(before + pair.text + after), translation, pair.by)


def _style(element: Element, paragraph: Paragraph, em: float) -> ParagraphStyle:
    look = element.look
    return ParagraphStyle(
        em,
        leading=look.leading,
        align=look.align,
        stretch=paragraph.stretch,
        slant=paragraph.slant,
        indent=look.indent,
    )
