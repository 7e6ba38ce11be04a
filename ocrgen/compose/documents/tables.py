"""Laying out a document's table: columns as wide as their text asks, merged cells, and rules."""

import itertools
from collections.abc import Sequence

from ocrgen.compose.documents.context import Context, Piece, Rect, Sheet, TooWide
from ocrgen.core import pixels
from ocrgen.core.geometry import rectangle
from ocrgen.scene.model import Block, Paint
from ocrgen.text.content import Cell, Table
from ocrgen.text.documents.model import Nest
from ocrgen.text.styles import BOLD, Span
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import Wrapped, wrap

_PAD = 0.4  # ems beside a cell's text
_LONGEST_WORD = 12  # ems; a longer one may be split
_ROOMY = 1.5  # times the width that it needs, for a table that does not fill its column


def lay_table(context: Context, table: Table, field: str, length: float, nest: Nest) -> Piece:
    theme, look, head = context.theme, context.theme.table, table.header_rows
    style, cells = theme.styles["cell"], table.placed()
    size = context.size(style)
    bold = style.font._replace(weight=700) if look.header or look.rules != "header" else style.font
    paragraphs = [
        context.texts.shape([cell.value], f"{field}.{row}.{number}", bold if row < head else style.font)
        if cell.value
        else None
        for cell, row, number, _ in cells
    ]
    lines = [one and wrap(one.shaped, context.paragraph_style(style, one)) for one in paragraphs]
    xs = _column_edges(cells, lines, size, length, look.wide)
    worded = {
        column
        for (cell, row, _, column), one in zip(cells, lines, strict=True)
        if row >= head and _is_words(one)
    }
    heights = [size * (style.leading + 2 * look.padding)] * len(table.rows)
    for at, ((cell, row, _, column), one) in enumerate(zip(cells, lines, strict=True)):
        if one:
            limit = xs[column + cell.columns] - xs[column] - 2 * _PAD * size
            if one.length > limit + 0.5:
                one = wrap(one.shaped, one.style, limit, split_words=True)
            if one.length > limit + 0.5:
                raise TooWide
            centred = column and row < head and (cell.columns > 1 or look.rules == "grid")
            align = "center" if centred else "start" if column in worded or not column else look.figures
            lines[at] = one = one._replace(style=one.style._replace(align=align))
            lacking = one.depth + 2 * look.padding * size - sum(heights[row : row + cell.rows])
            heights[min(row + cell.rows, len(heights)) - 1] += max(0, lacking)
    ys, inset = list(itertools.accumulate(heights, initial=0.0)), (length - xs[-1]) / 2

    def draw(sheet: Sheet, rect: Rect) -> None:
        rect = context.part(rect, inset, inset + xs[-1], 0, ys[-1])
        boxes = [
            context.part(
                rect, xs[column], xs[column + cell.columns], ys[row], ys[min(row + cell.rows, len(heights))]
            )
            for cell, row, _, column in cells
        ]
        _draw_rules(sheet, context, table, rect, ys, cells, boxes)
        blocks, clusters = [], context.texts.resources.clusters
        for (_, row, number, _), paragraph, one, (left, top, right, bottom) in zip(
            cells, paragraphs, lines, boxes, strict=True
        ):
            if paragraph and one:
                x, y, limit = (
                    left + _PAD * size,
                    (top + bottom - one.depth) / 2,
                    right - left - 2 * _PAD * size,
                )
                text = place(one, x, y, limit, context.mirrored, clusters, body=True)
                paint = Paint(theme.ground if row < head and look.header == "accent" else theme.ink)
                spans = one.shaped.spans
                if row < head and bold.weight > 400:  # bold within bold does not show
                    spans = [Span(a, b, flags & ~BOLD) for a, b, flags in spans]
                blocks.append(
                    Block(text, paint, "cell", f"{field}.{row}.{number}", paragraph.sentences, spans=spans)
                )
        sheet.tables[field] = table
        sheet.add("table", rectangle(*rect), blocks, nest=nest, table=field)

    return Piece(ys[-1] + context.hairline, draw, 0.7 * context.em, 0.8 * context.em)


def _is_words(one: Wrapped | None) -> bool:
    return bool(one and sum(map(str.isalpha, one.shaped.text)) > 3)


def _column_edges(
    cells: Sequence[tuple[Cell, int, int, int]],
    lines: Sequence[Wrapped | None],
    size: float,
    length: float,
    wide: bool,
) -> list[float]:
    count = max(column + cell.columns for cell, _, _, column in cells)

    def widths(needs: Sequence[float]) -> list[float]:
        found = [1.5 * size] * count
        for (cell, _, _, column), need in sorted(
            zip(cells, needs, strict=True), key=lambda pair: pair[0][0].columns
        ):
            if (lacking := need + 2 * _PAD * size - sum(found[column : column + cell.columns])) > 0:
                for at in range(column, column + cell.columns):
                    found[at] += lacking / cell.columns
        return found

    most = widths([one.length if one else 0 for one in lines])
    if sum(most) <= length:
        spare = (length if wide else min(length, _ROOMY * sum(most))) - sum(most)
        return list(
            itertools.accumulate(
                (one + spare * (one / sum(most) + 1 / count) / 2 for one in most), initial=0.0
            )
        )
    least = widths(
        [min(wrap(one.shaped, one.style, 1).length, _LONGEST_WORD * size) if one else 0 for one in lines]
    )
    if sum(least) > length:
        raise TooWide
    # Short columns get all that they ask for sooner than long ones.
    wishes = [max(0, high - low) ** 0.5 for low, high in zip(least, most, strict=True)]
    share = (length - sum(least)) / sum(wishes)
    return list(
        itertools.accumulate(
            (low + share * wish for low, wish in zip(least, wishes, strict=True)), initial=0.0
        )
    )


def _draw_rules(
    sheet: Sheet,
    context: Context,
    table: Table,
    rect: Rect,
    ys: Sequence[float],
    cells: Sequence[tuple[Cell, int, int, int]],
    boxes: Sequence[Rect],
) -> None:
    theme, look, head, thick = context.theme, context.theme.table, table.header_rows, context.hairline
    left, top, right, bottom = rect
    if look.header and head:
        sheet.fill((left, top, right, top + ys[head]), theme.colour(look.header))
    for row in range(head + 1, len(table.rows), 2) if look.striped else ():
        sheet.fill(
            (left, top + ys[row], right, top + ys[row + 1]), pixels.mix(theme.ground, theme.accent, 0.07)
        )
    colour = theme.accent if look.header else theme.ink
    faint = pixels.mix(colour, theme.ground, 0.55 if look.rules == "rows" or look.header else 0.2)
    # Neighbouring cells' edges are drawn as one line.
    across: dict[float, list[list[float]]] = {}
    down: dict[float, list[list[float]]] = {}
    for (cell, row, _, _), (x0, y0, x1, y1) in zip(cells, boxes, strict=True):
        if look.rules != "header" or (row < head and cell.columns > 1):
            _extend(across.setdefault(y1, []), x0, x1)
        if look.rules == "grid":
            _extend(down.setdefault(x0, []), y0, y1)
            _extend(down.setdefault(x1, []), y0, y1)
    for y, stretches in across.items():
        for start, end in stretches:
            sheet.fill((start, y, end, y + thick), faint)
    for x, stretches in down.items():
        for start, end in stretches:
            sheet.fill((x, start, x + thick, end + thick), faint)
    for y in (top, top + ys[head], bottom):
        sheet.fill((left, y, right, y + thick), faint if look.rules == "grid" else colour)


def _extend(stretches: list[list[float]], start: float, end: float) -> None:
    if stretches and start <= stretches[-1][1] and end >= stretches[-1][0]:
        stretches[-1] = [min(start, stretches[-1][0]), max(end, stretches[-1][1])]
    else:
        stretches.append([start, end])
