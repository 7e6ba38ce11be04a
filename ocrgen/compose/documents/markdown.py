"""The layout of a page of the user's Markdown, all of which must be shown, in its order."""

import contextlib
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from ocrgen.compose.documents.context import Context, Rect
from ocrgen.compose.documents.design import Design, Layout, furnish, open_with
from ocrgen.compose.documents.layouts import story_in
from ocrgen.compose.documents.pieces import lay
from ocrgen.core.errors import NoRoom, Rejected
from ocrgen.core.seeds import Rng
from ocrgen.text import styles
from ocrgen.text.content import Cell, Table
from ocrgen.text.documents.model import Beside, Code, Formula, Illustration, Node, Tabular, Text
from ocrgen.text.documents.pages import Page, is_note
from ocrgen.text.styles import StyledText, rewritten
from ocrgen.text.values import Number
from ocrgen.typeset.formula import can_be_drawn
from ocrgen.typeset.library import FontLibrary

_LETTER_AREA = 0.46  # square ems for each line of leading, with the room that is lost round blocks
_STEP = 1.07
_MOST_GROWTH, _MOST_PIXELS = 3.5, 24_000_000


def drawable(page: Page, fonts: FontLibrary, left_out: list[str]) -> Page:
    """The page without the formulas and characters that cannot be drawn. The formulas join `left_out`."""

    def is_set(latex: str, inline: bool) -> bool:
        if not (can := can_be_drawn(latex, inline)):
            left_out.append("formulas")
        return can

    def covered(text: str, style: int = 0) -> str:
        if style & styles.MATHS:
            return text if is_set(text[1:-1], True) else " "
        return text.translate(dict.fromkeys(map(ord, fonts.uncovered(text) - {" "}), ""))

    def phrase(text: Any) -> StyledText | None:
        kept = text and rewritten(text.text, text.spans, covered, text.lang)
        return kept if kept and kept.text else None

    def part(node: Node | None) -> Any:
        if isinstance(node, Text):
            sentences = [one for one in map(phrase, node.sentences) if one]
            is_numbered = any(sign[0].isdigit() for sign in node.nest)
            return node._replace(sentences=sentences) if sentences or is_numbered else None
        if isinstance(node, Tabular):
            cells: Any = node.table.rows
            rows = [[Cell(phrase(cell.value), cell.columns, cell.rows) for cell in row] for row in cells]
            return node._replace(table=Table(rows, node.table.header_rows))
        if isinstance(node, Code):
            spaced = ((len(line) - len(line.lstrip()), phrase(StyledText(line))) for line in node.lines)
            return node._replace(lines=[" " * indent + one.text if one else "" for indent, one in spaced])
        if isinstance(node, Illustration):
            return node._replace(caption=part(node.caption))
        return None if isinstance(node, Formula) and not is_set(node.latex, False) else node

    return page._replace(nodes=[one for one in map(part, page.nodes) if one])


def with_room(nodes: Sequence[Node], context: Context, body: Rect) -> list[Node]:
    """The parts that can be set in this rectangle, each by itself."""
    (length, depth), kept = context.extent(body), []
    for at, node in enumerate(nodes):
        with contextlib.suppress(NoRoom, Rejected):
            if lay(context, node, str(at), length).depth < depth:
                kept.append(node)
    return kept


def sizes_for(design: Design, page: Page) -> Iterator[Design]:
    """The design from the size at which the document's pages are about full, to ever more room."""
    left, top, right, bottom = design.body
    area = (right - left) * (bottom - top) / (_LETTER_AREA * design.theme.styles["paragraph"].leading)
    em = min(math.sqrt(area / max(page.room, 1)), 1.25 * design.em)
    smallest = max(0.85 * design.em, design.least / 0.85)
    growth = min(_MOST_GROWTH, max(1, math.sqrt(_MOST_PIXELS / math.prod(design.size))))
    while True:
        size = math.ceil(max(em, smallest))
        yield design._replace(em=size).scaled(max(1, size / em))
        if (em := em / _STEP) * growth < smallest:
            return


def lay_out(design: Design, page: Page, lang: str, rng: Rng, banner: bool) -> Layout:
    """`rng` is the same for all a document's pages. The title may stand on a `banner`."""
    layout, nodes = Layout(design), [node for node in page.nodes if not is_note(node)]
    furniture, opening = Rng(rng.random()), Rng(rng.random())
    head: list[Node] = []
    first = nodes[0] if nodes else None
    if page.number == 1 and isinstance(first, Text) and first.level == 1 and not first.nest:
        head, nodes = [first._replace(look="title")], nodes[1:]
    rect, rest = open_with(layout, head, opening) if banner else (design.body, head)
    story = story_in(design, rect, nodes, rng)
    if story.columns == 1 and not story.vertical:
        story = story._replace(body=_with_text_round_figures(nodes))
    layout.stories.append(
        story._replace(head=rest, notes=[node for node in page.nodes if is_note(node)], whole=True)
    )
    title = (
        StyledText(page.title, (), lang)
        if page.title and page.number > 1 and design.genre != "slide"
        else None
    )
    furnish(
        layout,
        title,
        None,
        Number(page.number, grouped=False) if page.pages > 1 or rng.happens(0.6) else None,
        furniture,
    )
    return layout


def _with_text_round_figures(nodes: Sequence[Node]) -> list[Node]:
    def runs_round(node: Node, after: Node | None) -> bool:
        is_prose = isinstance(after, Text) and after.role == "paragraph"
        return isinstance(node, Illustration) and node.seed < 0.4 and is_prose and not node.nest

    return [
        Beside(node, 0.45) if runs_round(node, after) else node
        for node, after in itertools.zip_longest(nodes, nodes[1:])
    ]
