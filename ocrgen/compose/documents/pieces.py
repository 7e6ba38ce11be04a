"""Laying out any part of a document in one piece, for lines of a given length."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from typing import Any

from ocrgen.compose.charts import ChartStyle, draw_chart
from ocrgen.compose.documents.context import Context, Piece, Rect, Sheet, TooWide
from ocrgen.compose.documents.paragraphs import Lines, draw_nest, inset_of
from ocrgen.compose.documents.pictures import MADE_UP, own_picture, picture
from ocrgen.compose.documents.tables import lay_table
from ocrgen.core import pixels
from ocrgen.core.errors import NoRoom
from ocrgen.core.geometry import bounds, enclose, rectangle
from ocrgen.core.seeds import Rng
from ocrgen.scene.model import RULE, Block, Paint
from ocrgen.text.content import Chart, Literal, Phrase
from ocrgen.text.documents import model
from ocrgen.text.documents.model import Node
from ocrgen.typeset.formula import set_formula
from ocrgen.typeset.paragraphs import Paragraph, Sentence
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import Wrapped, wrap

_WIDEST_PICTURE, _TALLEST_PICTURE = 30, 22  # ems, for one that stands alone in a wide column
_UPRIGHT_WIDTHS = (6, 9, 13, 18, 24, 32)  # ems that are tried for what stays upright among columns of text


def lay(context: Context, node: Node, field: str, length: float) -> Piece:
    """Raises `NoRoom` if the lines are too short for it."""
    if isinstance(node, model.Text):
        return Lines.of(context, node, field, length).piece()
    if isinstance(node, model.Beside):
        return lay(context, node.node, field, length)
    if context.vertical and not isinstance(node, model.Gap | model.Panel):
        return _upright(context, node, field, length)
    inset = inset_of(context, node.nest)
    piece = _LAYERS[type(node)](context, node, field, length - inset)
    if not inset:
        return piece

    def draw(sheet: Sheet, rect: Rect) -> None:
        draw_nest(sheet, context, node.nest, rect, 0.6 * context.em)
        piece.draw(sheet, context.part(rect, inset, length, 0, piece.depth))

    return piece._replace(draw=draw)


def gap_between(after: float, piece: Piece) -> float:
    """The room between a piece and one before it that wants `after`."""
    return 0 if piece.before < 0 else max(after, piece.before)


def stack(context: Context, pieces: Sequence[Piece]) -> Piece:
    """Pieces one after another."""
    tops = [0.0]
    for first, second in itertools.pairwise(pieces):
        tops.append(tops[-1] + first.depth + gap_between(first.after, second))

    def draw(sheet: Sheet, rect: Rect) -> None:
        for top, piece in zip(tops, pieces, strict=False):
            piece.draw(sheet, context.part(rect, 0, context.extent(rect)[0], top, top + piece.depth))

    return (
        Piece(tops[-1] + pieces[-1].depth, draw, pieces[0].before, pieces[-1].after)
        if pieces
        else Piece(0, draw)
    )


def lay_all(context: Context, nodes: Sequence[Node], field: str, length: float) -> Piece:
    return stack(context, [lay(context, node, f"{field}.{at}", length) for at, node in enumerate(nodes)])


def _upright(context: Context, node: Node, field: str, length: float) -> Piece:
    """Among columns of text, the part's width is its depth, and its height must fit their length."""
    level = context._replace(vertical=False)
    for ems in _UPRIGHT_WIDTHS[:: -1 if isinstance(node, model.Illustration) else 1]:
        with contextlib.suppress(NoRoom):
            if (piece := lay(level, node, field, ems * context.em)).depth <= length:
                break
    else:
        raise TooWide

    def draw(sheet: Sheet, rect: Rect) -> None:
        top = rect[1] + (length - piece.depth) / 2
        piece.draw(sheet, (rect[0], top, rect[2], top + piece.depth))

    return Piece(ems * context.em, draw, 0.7 * context.em, 0.7 * context.em)


def _formula(context: Context, node: model.Formula, field: str, length: float) -> Piece:
    em, lang = context.em, context.texts.locale.lang
    label = model.Text([Literal(node.number)], "text", align="end")
    number = Lines.of(context, label, f"{field}.number", length) if node.number else None
    room = length - (number.wrapped.length + em if number else 0)
    text = set_formula(node.latex, em, lang, None, 0)
    if (width := text.quad[2] - text.quad[0]) > room:
        if (size := em * (room - 2) / width) < max(0.75 * em, min(context.least, 0.95 * em)):
            raise TooWide
        text = set_formula(node.latex, size, lang, None, 0)
    left, top, right, bottom = bounds(text.quad)
    width, depth = right - left, max(bottom - top, number.wrapped.depth if number else 0)
    start = min((length - width) / 2 if context.theme.centres_formulas else 1.5 * em, room - width)

    def draw(sheet: Sheet, rect: Rect) -> None:
        x, y, _, _ = context.part(rect, start, start + width, (depth - bottom + top) / 2, depth)
        moved, sentences = text.moved((1, 0, 0, 1, x - left, y - top)), [Sentence(len(text.text), text.text)]
        block = Block(moved, Paint(context.theme.ink), "formula", field, sentences)
        sheet.add("formula", moved.quad, [block], nest=node.nest)
        if number:
            piece = number.piece()
            piece.draw(sheet, context.part(rect, 0, length, (depth - piece.depth) / 2, depth))
            sheet.regions[-1] = sheet.regions[-1]._replace(nest=model.begun(node.nest))

    return Piece(depth, draw, 0.65 * em, 0.65 * em)


def _code(context: Context, node: model.Code, field: str, length: float) -> Piece:
    theme, style = context.theme, context.theme.styles["code"]
    size = context.size(style)
    pad, lead = 0.6 * size * bool(theme.code), ""
    rows: list[tuple[str, Paragraph, Wrapped, float, float, str]] = []
    y = pad
    for at, line in enumerate(node.lines):
        if not (words := line.lstrip()):
            y, lead = y + size * style.leading * bool(rows), lead + "\n" * bool(rows)
            continue
        lang = "en" if words.isascii() else ""
        paragraph = context.texts.shape([Literal(words)], f"{field}.{at}", style.font, lang=lang)
        x = pad + 0.6 * size * (len(line) - len(words))
        wrapped = wrap(
            paragraph.shaped, context.paragraph_style(style, paragraph), length - x - pad, split_words=True
        )
        if length - x - pad < min(8 * size, wrapped.length):
            raise TooWide
        rows.append((f"{field}.{at}", paragraph, wrapped, x, y, lead + line[: -len(words)]))
        y, lead = y + wrapped.depth, "\n"

    def draw(sheet: Sheet, rect: Rect) -> None:
        if theme.code == "tint":
            sheet.fill(rect, pixels.mix(theme.ground, theme.ink, 0.055))
        elif theme.code:
            sheet.frame(rect, theme.colour("muted"), context.hairline)
        clusters, blocks = context.texts.resources.clusters, []
        for name, paragraph, wrapped, x, y, _ in rows:
            text = place(wrapped, rect[0] + x, rect[1] + y, length - x - pad, False, clusters, body=True)
            blocks.append(Block(text, Paint(theme.ink), "code", name, paragraph.sentences))
        if blocks:
            quad = enclose([block.text.quad for block in blocks])
            sheet.add("code", quad, blocks, nest=node.nest, leads=[row[-1] for row in rows])

    return Piece(y + pad, draw, 0.6 * context.em, 0.7 * context.em)


def _table(context: Context, node: model.Tabular, field: str, length: float) -> Piece:
    table = lay_table(context, node.table, field, length, node.nest)
    if not node.caption:
        return table
    caption = lay(context, node.caption, f"{field}.caption", length)
    return stack(context, [caption._replace(before=context.em), table._replace(before=0)])


def _illustration(context: Context, node: model.Illustration, field: str, length: float) -> Piece:
    em, source, aspect = context.em, node.source, node.aspect
    if isinstance(source, str) and source not in MADE_UP:
        height, width = own_picture(source).shape[:2]
        aspect = width / height
    widest = _WIDEST_PICTURE * em * Rng(node.seed).uniform(0.7, 1)
    width = length if source == "photo" else min(length, widest, _TALLEST_PICTURE * em * aspect)
    width *= 0.8 if source == "diagram" else 1
    start, height = (length - width) / 2, width / aspect

    def draw(sheet: Sheet, rect: Rect) -> None:
        rect = context.part(rect, start, start + width, 0, height)
        if not (isinstance(source, Chart) and _chart(sheet, context, source, node.seed, field, rect)):
            name, scenery = source if isinstance(source, str) else "diagram", context.texts.resources.scenery
            sheet.figures += picture(name, node.seed, rect, context.theme, scenery, context.hairline)
            sheet.add("figure", rectangle(*rect), nest=node.nest)

    piece = Piece(height, draw, 0.8 * em, 0.8 * em)
    if not node.caption:
        return piece
    caption = lay(context, node.caption, f"{field}.caption", length)

    def draw_caption(sheet: Sheet, rect: Rect) -> None:
        caption.draw(sheet, rect)
        sheet.regions[-1] = sheet.regions[-1]._replace(nest=model.begun(node.nest))

    return stack(context, [piece._replace(after=0), caption._replace(draw=draw_caption, after=em)])


def _chart(sheet: Sheet, context: Context, chart: Chart, seed: float, field: str, rect: Rect) -> bool:
    """Whether there was room to draw it."""
    theme, texts, font = context.theme, context.texts, context.theme.styles["cell"].font

    def shape(phrase: Phrase, name: str, bold: bool) -> Paragraph | None:
        # A plainer version of the chart may have other words in the same field.
        return texts.shape([phrase], name, font._replace(weight=700) if bold else font, once=True)

    style = ChartStyle(
        round(max(context.least, 0.75 * context.em)), theme.ink, theme.ground, theme.accent, seed
    )
    area = rect[0], rect[1], rect[2] - rect[0], rect[3] - rect[1]
    if drawn := draw_chart(chart, field, area, style, texts.locale, shape, texts.resources.clusters):
        sheet.regions.append(drawn.region(first=len(sheet.blocks)))
        sheet.blocks += drawn.blocks
        sheet.figures += drawn.figures
    return bool(drawn)


def _gap(context: Context, node: model.Gap, field: str, length: float) -> Piece:
    depth, thick = node.ems * context.em, context.hairline * (3 if node.rule == "thick" else 1)

    def draw(sheet: Sheet, rect: Rect) -> None:
        rect = context.part(rect, 0, length, depth / 2, depth / 2 + thick)
        if node.rule:
            sheet.fill(rect, context.theme.colour("accent" if node.rule == "thick" else "muted"))
        if node.rule == "break":
            sheet.add(RULE, rectangle(*rect), nest=node.nest, mark="***")

    return Piece(depth + thick * bool(node.rule), draw)


def _row(context: Context, node: model.Row, field: str, length: float) -> Piece:
    gap, shares = 0.8 * context.em, node.shares or [1] * len(node.cells)
    edges = [(length + gap) * at / sum(shares) for at in itertools.accumulate(shares, initial=0)]
    spans = [(start, end - gap) for start, end in itertools.pairwise(edges)]
    cells = [
        lay_all(context, cell, f"{field}.{at}", b - a)
        for at, (cell, (a, b)) in enumerate(zip(node.cells, spans, strict=True))
    ]

    def draw(sheet: Sheet, rect: Rect) -> None:
        for cell, (start, end) in zip(cells, spans, strict=True):
            cell.draw(sheet, context.part(rect, start, end, 0, cell.depth))

    return Piece(
        max(cell.depth for cell in cells),
        draw,
        max(cell.before for cell in cells),
        max(cell.after for cell in cells),
    )


def _panel(context: Context, node: model.Panel, field: str, length: float) -> Piece:
    theme, pad = context.theme, 0.7 * context.em
    inside = context if theme.panel == "border" else context._replace(theme=theme.on(theme.colour("tint")))
    inner = lay_all(inside, node.nodes, field, length - 2 * pad)

    def draw(sheet: Sheet, rect: Rect) -> None:
        if theme.panel == "border":
            sheet.frame(rect, theme.accent, context.hairline)
        else:
            sheet.fill(rect, theme.colour("tint"), pad * (theme.panel == "rounded"))
        inner.draw(sheet, context.part(rect, pad, length - pad, pad, pad + inner.depth))

    return Piece(inner.depth + 2 * pad, draw, 0.8 * context.em, 0.8 * context.em)


_LAYERS: dict[type, Callable[[Context, Any, str, float], Piece]] = {
    model.Formula: _formula,
    model.Code: _code,
    model.Tabular: _table,
    model.Illustration: _illustration,
    model.Gap: _gap,
    model.Row: _row,
    model.Panel: _panel,
}
