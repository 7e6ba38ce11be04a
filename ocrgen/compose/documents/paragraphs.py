"""Laying out a paragraph or a heading, whole or in part, with its bullet, number and ornament."""

import bisect
from typing import NamedTuple

from ocrgen.compose.documents.context import Context, Piece, Rect, Sheet, TooWide
from ocrgen.compose.documents.themes import Style
from ocrgen.core.geometry import bounds
from ocrgen.core.languages import language
from ocrgen.scene.model import REGION_ROLES, Block, Paint
from ocrgen.text import styles
from ocrgen.text.documents.model import Nest, Text, begun
from ocrgen.text.styles import Span, spans_within
from ocrgen.typeset.faces import UNITS
from ocrgen.typeset.paragraphs import Paragraph, Sentence, TextPair
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import Wrapped, wrap

_STEP = 1.6  # ems by which each list or quote moves its text in
_PADS = {
    "band": (0.5, 0.15),
    "tint": (0.5, 0.15),
    "pill": (0.8, 0.15),
    "bar": (0.7, 0),
    "underline": (0, 0.15),
}
_REGIONS = {role: role for role in REGION_ROLES} | {"subheading": "heading", "bullet": "list"}
_BULLETS = {"dot": (0.16, 0.16), "square": (0.16, 0.16), "dash": (0.26, 0.035)}  # half its length and depth
_SMALLEST_SHARE = 0.5  # of its size, to which a title shrinks to keep to its lines


def inset_of(context: Context, nest: Nest) -> float:
    return _STEP * context.em * len(nest)


def draw_nest(sheet: Sheet, context: Context, nest: Nest, rect: Rect, middle: float) -> None:
    """Bullets and quotation bars. `middle` is how deep in the rectangle its first line lies."""
    em, theme = context.em, context.theme
    for level, sign in enumerate(nest):
        at = (level + 0.42) * _STEP * em
        if sign == "> ":
            bar = context.part(rect, at - 0.2 * em, at - 0.05 * em, 0, context.extent(rect)[1])
            sheet.fill(bar, theme.colour("muted" if theme.grey else "accent"))
        elif sign == "- ":
            kind = theme.bullet if level % 2 == 0 else "dot" if theme.bullet == "dash" else "dash"
            long, deep = (half * em for half in _BULLETS[kind])
            mark = context.part(rect, at - long, at + long, middle - deep, middle + deep)
            sheet.fill(mark, theme.accent, em * (kind == "dot"))


class Lines(NamedTuple):
    """A text, or the rest of it, broken into lines of one length."""

    context: Context
    text: Text
    field: str
    style: Style
    paragraph: Paragraph
    wrapped: Wrapped
    inset: float
    limit: float
    label: int  # how many of its characters are its number

    @classmethod
    def of(cls, context: Context, text: Text, field: str, length: float, start: int = 0) -> "Lines":
        style = context.theme.style(text)
        number = text.note or " ".join(sign.strip() for sign in text.nest if sign[0].isdigit())
        label = TextPair(number, number, "", [Span(0, len(number), styles.NOTE)] * bool(text.note))
        paragraph = context.texts.shape(
            text.sentences, field, style.font, style.case, context.vertical, label if number else None
        )
        shaped, setting = paragraph.shaped, context.paragraph_style(style, paragraph)
        if shaped.vertical != context.vertical:
            raise TooWide
        skip, pad = min(len(number) + bool(number), len(shaped.text)), _PADS.get(style.ornament, (0, 0))[0]
        hang = shaped.length(0, skip) / UNITS * (1 if shaped.vertical else setting.stretch) * bool(text.nest)
        inset = max(inset_of(context, text.nest), hang * setting.size) + pad * setting.size
        indent = -hang if hang else style.indent * (not text.nest and text.joint is None)
        setting, limit = setting._replace(indent=0 if start else indent), length - inset - pad * setting.size
        wrapped = wrap(shaped, setting, limit, start=start)
        smallest = max(context.least, _SMALLEST_SHARE * setting.size)
        while style.lines and (len(wrapped.lines) > style.lines or wrapped.length > limit):
            if (size := int(0.9 * setting.size)) < smallest:
                break
            wrapped = wrap(shaped, setting := setting._replace(size=size), limit)
        if wrapped.length > limit + 0.5:
            wrapped = wrap(shaped, setting, limit, start=start, split_words=True)
        if wrapped.length > limit + 0.5 or limit < 2 * context.em:
            raise TooWide
        return cls(context, text, field, style, paragraph, wrapped, inset, limit, skip)

    @property
    def end(self) -> int:
        return self.wrapped.lines[-1][1]

    def first(self, count: int) -> "Lines | None":
        """So many lines, or fewer: a sentence that has a translation is not cut."""
        wrapped, sentences = self.wrapped, self.paragraph.sentences
        start, end = wrapped.lines[0][0], wrapped.lines[count - 1][1]
        at = bisect.bisect_left(sentences, end, key=lambda sentence: sentence.end)
        if sentences[at].translation is None or sentences[at].end == end:
            return self._replace(wrapped=wrapped._replace(lines=wrapped.lines[:count]))
        if not at or (end := sentences[at - 1].end) <= max(start, self.label):
            return None
        lines = [(a, min(b, end)) for a, b in wrapped.lines[:count] if a < end]
        return self._replace(wrapped=wrapped._replace(lines=lines))

    def piece(self, runs_on: bool = False) -> Piece:
        """`runs_on` says that its last line is full, since the text goes on elsewhere."""
        context, text, style, wrapped = self.context, self.text, self.style, self.wrapped
        size, start = wrapped.style.size, wrapped.lines[0][0]
        pad = _PADS.get(style.ornament, (0, 0))[1] * size
        nest, depth = begun(text.nest) if start else text.nest, wrapped.depth + 2 * pad

        def draw(sheet: Sheet, rect: Rect) -> None:
            inner = context.part(rect, self.inset, self.inset + self.limit, pad, depth - pad)
            block = self._block(inner, runs_on)
            draw_nest(sheet, context, nest, rect, pad + wrapped.pitch / 2 + 0.03 * size)
            if style.ornament in ("underscored", "ruled"):
                self._rule_lines(sheet, inner, block)
            elif style.ornament:
                self._ornament(sheet, rect, bounds(block.text.quad))
            mark = f"{'#' * text.level} " if text.level else f"[^{text.note}]: " if text.note else ""
            joint = " " * (wrapped.shaped.text[start - 1] == " ") if start else text.joint
            markup = {"nest": nest, "mark": mark, "skip": 0 if start else self.label, "joint": joint}
            sheet.add(_REGIONS.get(text.role, "text"), block.text.quad, [block], **markup)

        # The lines of one paragraph keep their pitch over a hard break.
        before = -size if text.joint is not None else 0 if start else style.before * size
        return Piece(depth, draw, before, style.after * size)

    def _block(self, rect: Rect, runs_on: bool) -> Block:
        context, wrapped, shaped = self.context, self.wrapped, self.wrapped.shaped
        start, end, theme = wrapped.lines[0][0], self.end, context.theme
        rtl = language(shaped.lang).rtl or shaped.rtl
        clusters, is_body = context.texts.resources.clusters, self.style.size <= 1
        text = place(wrapped, rect[0], rect[1], self.limit, rtl, clusters, is_body, runs_on)
        sentences = [
            one._replace(end=one.end - start) for one in self.paragraph.sentences if start < one.end <= end
        ]
        if not sentences or sentences[-1].end < end - start:
            sentences.append(Sentence(end - start, None))
        filled = self.style.ornament in ("band", "pill")
        paint = Paint(theme.ground if filled else theme.colour(self.style.colour))
        return Block(
            text, paint, self.text.role, self.field, sentences, spans=spans_within(shaped.spans, start, end)
        )

    def _rule_lines(self, sheet: Sheet, rect: Rect, block: Block) -> None:
        context, wrapped = self.context, self.wrapped
        # The rule may cross a Latin letter's tail, but not the marks below other scripts.
        drop = 0.13 if wrapped.shaped.text.isascii() else wrapped.shaped.descent / UNITS
        for at, line in enumerate(() if context.vertical else block.text.lines):
            left, _, right, _ = rect if self.style.ornament == "ruled" else bounds(line.quad)
            y = rect[1] + wrapped.baseline + at * wrapped.pitch + drop * wrapped.style.size
            sheet.fill((left, y, right, y + context.hairline), block.paint.colour)

    def _ornament(self, sheet: Sheet, rect: Rect, ink: Rect) -> None:
        context, kind, size = self.context, self.style.ornament, self.wrapped.style.size
        length, depth = context.extent(rect)
        if kind == "pill" and not context.vertical:
            rect = ink[0] - 0.8 * size, rect[1], ink[2] + 0.8 * size, rect[3]
        elif kind == "bar":
            rect = context.part(rect, 0, 0.3 * size, 0, depth)
        elif kind == "underline":
            rect = context.part(rect, 0, length, depth - context.hairline, depth)
        sheet.fill(
            rect, context.theme.colour("tint" if kind == "tint" else "accent"), 0.7 * size * (kind == "pill")
        )
