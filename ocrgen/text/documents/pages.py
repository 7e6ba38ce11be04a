"""Cutting a document into pages, and the form in which the cache keeps them.

A page is cut by an estimate of the room that its parts take, so that it needs no font, and sample *i* finds
its page without laying out those before it. The layout then suits its size to the page.
"""

import bisect
import itertools
import json
import math
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ocrgen.text import styles
from ocrgen.text.content import Cell, Table
from ocrgen.text.documents.model import Code, Formula, Gap, Illustration, Node, Tabular, Text, begun
from ocrgen.text.styles import Span, StyledText, spans_within

# Room is counted in Latin letters of running text.
_PAGE = (3000, 6000)
_ONE_PAGE = 7500  # a document that is no longer stays on one
_UNCUT = 1500  # a paragraph that is no longer moves to the next page whole
_LINE, _FIGURE = 70, 650
_WIDE = re.compile("[\u1100-\u11ff\u2e80-\ud7af\uf900-\ufaff\uff00-\uffef]")
_SENTENCE_END = re.compile(r"[.!?؟।] |[。！？]")
_LONGEST_HEAD = 70  # characters


class Page(NamedTuple):
    """One page of a document."""

    nodes: Sequence[Node]  # its footnotes come last
    document: int  # a hash, by which a document's pages share their look
    number: int  # from 1
    pages: int
    title: str  # the document's, for a running head; "" if it has none
    room: int  # that each of the document's pages takes, about


def texts_of(node: Node | None) -> Iterator[StyledText]:
    """The styled texts of a part that was read from Markdown."""
    if isinstance(node, Text):
        yield from (one for one in node.sentences if isinstance(one, StyledText))
    elif isinstance(node, Illustration):
        yield from texts_of(node.caption)
    elif isinstance(node, Tabular):
        cells = (cell.value for row in node.table.rows for cell in row if isinstance(cell, Cell))
        yield from (one for one in cells if isinstance(one, StyledText))


def plain(text: StyledText) -> str:
    """Without its formulas and its footnotes' numbers."""
    runs = styles.runs_of(text.spans, 0, len(text.text))
    return "".join(text.text[a:b] for a, b, style in runs if not style & (styles.MATHS | styles.NOTE))


def _width(text: str) -> float:
    return len(text) + (0 if text.isascii() else 1.6 * len(_WIDE.findall(text)))


def _row_room(row: Sequence[Any]) -> float:
    return _LINE + sum(_width(cell.value.text) for cell in row if cell.value)


def room_of(node: Node) -> float:
    if isinstance(node, Tabular):
        return _LINE + sum(map(_row_room, node.table.rows))
    if isinstance(node, Formula):
        return _LINE * (2.4 + 2 * node.latex.count("\\\\"))
    if isinstance(node, Code):
        return _LINE + sum(max(_LINE, _width(line)) for line in node.lines)
    fixed = _FIGURE if isinstance(node, Illustration) else _LINE * (1.8 if getattr(node, "level", 0) else 0.7)
    return fixed + sum(_width(text.text) for text in texts_of(node))


def paginate(nodes: Sequence[Node], source: str) -> list[Page]:
    """The pages of a document. A footnote goes to the foot of the page that first refers to it."""
    document, total = zlib.crc32(source.encode(errors="replace")), sum(map(room_of, nodes))
    wanted = _PAGE[0] + document % (_PAGE[1] - _PAGE[0])
    room = total if total <= _ONE_PAGE else total / math.ceil(total / wanted)
    cited = {number for node in nodes for number in _cited(node)}
    notes: dict[str, Node] = {}
    body: list[Node] = []
    for node in nodes:
        if (
            isinstance(node, Text)
            and node.note in cited
            and node.note not in notes
            and room_of(node) <= _UNCUT
        ):
            notes[node.note] = node
        else:
            body.append(node)
    pages: list[list[Node]] = [[]]
    used = (
        0.0  # of the page; it starts with what the last one was over or under, so that all are about as full
    )
    for node in body:
        for at, part in enumerate(_parts(node, room - used, room) if total > room else [node]):
            own = [part, *(notes.pop(number) for number in _cited(part) if number in notes)]
            needed = sum(map(room_of, own))
            if pages[-1] and (at or used + needed / 2 > room):
                heads = list(itertools.takewhile(_is_heading, reversed(pages[-1][1:])))[:3][::-1]
                del pages[-1][len(pages[-1]) - len(heads) :]
                pages.append(heads)
                used = min(max(used - room, -0.2 * room), 0.2 * room)
            pages[-1] += own
            used += needed
    pages[-1] += notes.values()
    title = next((plain(text) for node in nodes[:3] if _is_heading(node) for text in texts_of(node)), "")
    title = " ".join(title.split()) if len(title) <= _LONGEST_HEAD else ""
    return [
        Page(sorted(page, key=is_note), document, number, len(pages), title, round(room))
        for number, page in enumerate(pages, 1)
        if page
    ]


def _is_heading(node: Node) -> bool:
    return isinstance(node, Text) and node.level > 0


def is_note(node: Node) -> bool:
    return isinstance(node, Text) and bool(node.note)


def _cited(node: Node) -> list[str]:
    return [text.text[a:b] for text in texts_of(node) for a, b, style in text.spans if style & styles.NOTE]


def _parts(node: Node, left: float, room: float) -> Iterator[Node]:
    """The part, or its pieces if it is long: one for the room that is `left`, and then one for each page."""
    if room_of(node) <= max(left + _UNCUT / 3, _UNCUT if isinstance(node, Text) else room):
        yield node
        return
    first = left if left > _UNCUT / 3 else room
    if isinstance(node, Code):
        for a, b in _cuts([max(_LINE, _width(line)) for line in node.lines], first, room):
            yield Code(node.lines[a:b], begun(node.nest) if a else node.nest)
    elif isinstance(node, Tabular):
        yield from _table_parts(node, first, room)
    elif isinstance(node, Text):
        yield from _text_parts(node, next(texts_of(node)), first, room)
    elif isinstance(node, Illustration) and node.caption:
        yield node._replace(caption=None)
        yield from _parts(node.caption, room, room)
    else:
        yield node


def _cuts(rooms: Sequence[float], first: float, room: float) -> Iterator[tuple[int, int]]:
    """Ranges of items that take about `first`, and then `room` each."""
    sums, start = list(itertools.accumulate(rooms, initial=0)), 0
    while start < len(rooms):
        end = max(start + 1, bisect.bisect(sums, sums[start] + (room if start else first)) - 1)
        end = len(rooms) if sums[-1] - sums[end] < 3 * _LINE else end
        yield start, end
        start = end


def _text_parts(node: Text, text: StyledText, first: float, room: float) -> Iterator[Text]:
    ends = [0]
    for end in (*(found.end() for found in _SENTENCE_END.finditer(text.text)), len(text.text)):
        while end - ends[-1] > _UNCUT:  # no sentence ends here
            space = text.text.rfind(" ", ends[-1], ends[-1] + _UNCUT // 2) + 1
            ends.append(space or ends[-1] + _UNCUT // 2)
        ends.append(end)
    inside = {at for a, b, style in text.spans if style & styles.MATHS for at in range(a + 1, b)}
    ends = sorted(set(ends) - inside)
    for a, b in _cuts([_width(text.text[a:b]) for a, b in itertools.pairwise(ends)], first, room):
        own = text.text[ends[a] : ends[b]]
        spans = spans_within(text.spans, ends[a], ends[b])
        piece = [styles.rewritten(own, spans, lambda run, _: run, text.lang)]
        yield (
            node._replace(sentences=piece, nest=begun(node.nest), joint="", note="")
            if a
            else node._replace(sentences=piece)
        )


def _table_parts(node: Tabular, first: float, room: float) -> Iterator[Tabular]:
    """Each piece has the header, and no cut goes through a cell."""
    table = node.table
    crossed = {at for cell, row, _, _ in table.placed() for at in range(row + 1, row + cell.rows)}
    head = table.header_rows if table.header_rows <= 5 and table.header_rows not in crossed else 0
    ends = [at for at in range(head, len(table.rows) + 1) if at not in crossed]
    rooms = [sum(map(_row_room, table.rows[a:b])) for a, b in itertools.pairwise(ends)]
    for a, b in _cuts(rooms, first, room) if rooms else [(0, 0)]:
        rows = [*table.rows[:head], *table.rows[ends[a] : ends[b]]]
        yield Tabular(Table(rows, head), None, begun(node.nest) if a else node.nest)


_KINDS: dict[str, Any] = {
    kind.__name__: kind for kind in (Page, Text, Formula, Code, Tabular, Illustration, Gap, Span)
}
_RECORDS: dict[str, Any] = {kind.__name__: kind for kind in (StyledText, Table, Cell)}


def page_to_json(page: Page) -> str:
    """One line with no tab in it."""

    def plainly(value: Any) -> Any:
        name = type(value).__name__
        if name in _KINDS or name in _RECORDS:
            fields = value if name in _KINDS else [getattr(value, key) for key in value.__dataclass_fields__]
            return {name: list(map(plainly, fields))}
        return list(map(plainly, value)) if isinstance(value, list | tuple) else value

    return json.dumps(plainly(page), ensure_ascii=False, separators=(",", ":"))


def page_from_json(line: str) -> Page:
    def rebuilt(entry: dict[str, list[Any]]) -> Any:
        ((name, fields),) = entry.items()
        return (_KINDS.get(name) or _RECORDS[name])(
            *(tuple(one) if isinstance(one, list) else one for one in fields)
        )

    page: Page = json.loads(line, object_hook=rebuilt)
    return page
