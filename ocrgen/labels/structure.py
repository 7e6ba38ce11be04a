"""A record's `structure`, built from the blocks that were drawn and can be read."""

import functools
import html
import itertools
import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ocrgen.labels.charts import ChartData, chart_data, chart_table
from ocrgen.labels.markdown import as_markdown, as_paragraph, fence_for
from ocrgen.labels.record import LineRecord
from ocrgen.labels.regions import regions_by_surface
from ocrgen.scene.model import PAGE_FURNITURE, Block, Plot, Region, Scene
from ocrgen.text.content import Cell, Table
from ocrgen.text.styles import Span, spans_within

_HEADS = frozenset({"title", "heading", "subheading", "bullet", "quote"})  # of a form
_REPEATS = frozenset({"ruby", "second"})  # they say again what another block says


class _Shown(NamedTuple):
    number: int  # its position in the record's `blocks`
    block: Block
    pieces: list[tuple[int, int]]  # the ranges of its text that lie between runs of lost words
    marker: str

    @property
    def role(self) -> str:
        return self.block.role

    @property
    def field(self) -> str:
        return self.block.field

    @property
    def whole(self) -> bool:
        return len(self.pieces) == 1

    @property
    def text(self) -> str:
        """As a field's value. With no marker, a part of it would pass for the whole, so it is empty."""
        return self.block.text.text if self.whole else self.marker and self.marked()

    def marked(self, write: Callable[[str, Sequence[Span]], str] | None = None, skip: int = 0) -> str:
        """On one line, with the marker in each gap; empty if no word after the first `skip` is legible."""
        text, spans = self.block.text.text, self.block.spans
        pieces = [(max(start, skip), end) for start, end in self.pieces]
        if not any(text[start:end].strip() for start, end in pieces):
            return ""
        parts = [write(text[a:b], spans_within(spans, a, b)) if write else text[a:b] for a, b in pieces]
        return parts[0] if self.whole else " ".join(f" {self.marker} ".join(parts).split())


def describe_structure(
    scene: Scene, blocks: Sequence[Block], lines: Sequence[LineRecord], marker: str
) -> str:
    """The scene's content in its format, from the blocks and the records of their lines."""
    if not scene.structure or not blocks:
        return ""
    shown = [
        _Shown(number, block, _pieces(block, list(own)), marker)
        for number, own in itertools.groupby(lines, lambda line: line["block"])
        if (block := blocks[number]).role not in _REPEATS
    ]
    return FORMATS[scene.structure](shown, scene)


def _pieces(block: Block, lines: Sequence[LineRecord]) -> list[tuple[int, int]]:
    pieces, start = [], 0
    if not all(line["legible"] for line in lines):
        drawn = (word for line in block.text.lines for word in line.words)
        flags = (word["legible"] for line in lines for word in line["words"])
        for legible, run in itertools.groupby(zip(flags, drawn, strict=True), lambda pair: pair[0]):
            if not legible:
                lost = [word for _, word in run]
                pieces.append((start, lost[0].start))
                start = lost[-1].end
    return [*pieces, (start, len(block.text.text))]


def _chart(plot: Plot, shown: Sequence[_Shown]) -> ChartData:
    own = [one for one in shown if one.field.startswith(f"{plot.field}.")]
    return chart_data(plot, {one.field: one.text for one in own}, all(one.whole for one in own))


def _json(shown: Sequence[_Shown], scene: Scene) -> str:
    root: dict[str, Any] = {}
    whole = {block.field: block.text for block in reversed(shown) if block.whole}  # some are drawn twice
    plots = [region.plot for surface in scene.surfaces for region in surface.regions if region.plot]
    charts = {plot.field: _chart(plot, shown) for plot in plots}
    for block in (block for block in shown if block.field):  # a blank's own words are no field
        chart = next((path for path in charts if block.field.startswith(f"{path}.")), "")
        *parents, name = (chart or block.field).split(".")
        node = root
        for parent in parents:
            node = node.setdefault(parent, {})
        node[name] = node.get(name) or charts.get(chart) or whole.get(block.field) or block.text
    return json.dumps(_with_lists(root), ensure_ascii=False)


def _with_lists(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    children = {key: _with_lists(child) for key, child in node.items()}
    return list(children.values()) if children and all(map(str.isdigit, children)) else children


def _form(shown: Sequence[_Shown], scene: Scene) -> str:
    """Entities, and a link from each `key` to the `value` that has the same parent in the content."""
    labels = {"key": "question", "value": "answer"}
    entities = []
    for number, block in enumerate(shown):
        label = labels.get(block.field.rpartition(".")[2], "header" if block.role in _HEADS else "other")
        entities.append({"id": number, "label": label, "text": block.text})
    legible = {block.field: number for number, block in enumerate(shown) if block.text}
    values = (
        (number, field.removesuffix("key") + "value")
        for field, number in legible.items()
        if field.endswith(".key")
    )
    links = [[number, legible[value]] for number, value in values if value in legible]
    return json.dumps({"entities": entities, "links": links}, ensure_ascii=False)


def _table(path: str, table: Table, shown: Sequence[_Shown]) -> str:
    write = functools.partial(as_markdown, in_html=True)
    escaped = (one._replace(marker=html.escape(one.marker, quote=False)) for one in shown)
    texts = {one.field: one.text and one.marked(write) for one in escaped}
    rows = []
    for row_number, row in enumerate(table.rows):
        cells = []
        for number, cell in enumerate(row):
            spans = (("colspan", cell.columns), ("rowspan", cell.rows)) if isinstance(cell, Cell) else ()
            attributes = "".join(f' {name}="{span}"' for name, span in spans if span > 1)
            text = texts.get(f"{path}.{row_number}.{number}", "")
            cells.append(f"<td{attributes}>{text}</td>")
        rows.append(f"<tr>{''.join(cells)}</tr>")
    head = f"<thead>{''.join(rows[: table.header_rows])}</thead>" if table.header_rows else ""
    return f"<table>{head}<tbody>{''.join(rows[table.header_rows :])}</tbody></table>"


def _html(shown: Sequence[_Shown], scene: Scene) -> str:
    return "\n".join(_table(path, table, shown) for path, table in scene.tables.items())


def _latex(shown: Sequence[_Shown], scene: Scene) -> str:
    return "\n".join(block.text for block in shown if block.role == "formula")


def _region(region: Region, own: Sequence[_Shown], scene: Scene) -> str:
    """A region's Markdown, without the quotes and list items round it. It is empty if all is lost."""
    if region.role in ("figure", "chart"):
        table = region.plot and chart_table(_chart(region.plot, own))
        return f"![]()\n\n{table}" if table else "![]()"
    if not any(one.marked() for one in own):
        return "" if own else region.mark
    if region.role == "table":
        return _table(region.table, scene.tables[region.table], own)
    if region.role == "code":
        lines = (lead + (one.marked() or one.marker) for lead, one in zip(region.leads, own, strict=True))
        fence = fence_for(code := "".join(lines), 3)
        return f"{fence}\n{code}\n{fence}"
    if region.role == "formula":
        return f"$${own[0].text}$$"
    if region.skip == len(own[0].block.text.text):  # an item that is only its number
        return " "
    text = own[0].marked(as_markdown, region.skip)
    if region.mark.startswith("#") and text.endswith("#"):  # or it would close the heading
        text = f"{text[:-1]}\\#"
    return text and region.mark + as_paragraph(text)


def _markdown(shown: Sequence[_Shown], scene: Scene) -> str:
    by_number = {one.number: one for one in shown}
    parts: list[str] = []
    margins: list[str] = []  # what keeps each open quote or list item going
    last: Region | None = None
    after_number = False
    for region in (one for _, regions in regions_by_surface(scene) for one in regions):
        own = [by_number[number] for number in region.blocks if number in by_number]
        if region.role in PAGE_FURNITURE or not (text := _region(region, own, scene)):
            continue
        if region.joint is not None and last and last.blocks.stop == region.blocks.start:
            rest = own[0].marked(as_markdown)
            parts.append(
                region.joint + ("".join(margins) + as_paragraph(rest) if "\n" in region.joint else rest)
            )
        else:
            parts.append(_nested(text, region.nest, margins, last.nest if last else None, after_number))
        last, after_number = region, text.isspace()
    return "".join(parts)


def _nested(
    text: str, nest: Sequence[str], margins: list[str], before: Sequence[str] | None, after_number: bool
) -> str:
    """The text in its quotes and list items, after what parts it from the text `before`.

    An item that began on another page, or whose start is lost, is left out of them. `after_number` says that
    the text before is only an item's number, which an empty line would end.
    """
    kept = 0
    while kept < min(len(nest), len(margins)) and (
        nest[kept] == margins[kept] == "> " or (nest[kept].isspace() and margins[kept] != "> ")
    ):
        kept += 1
    opened = [sign if not sign.isspace() else "" for sign in nest[kept:]]
    shared = "".join(margins[:kept])
    follows_item = kept < len(margins) and margins[kept].isspace()
    tight = opened and opened[0] not in ("", "> ") and (follows_item or (kept and opened[0] in ("- ", "1. ")))
    tight = tight and (follows_item or not text.isspace())  # an empty item cannot interrupt a paragraph
    gap = "" if before is None else "\n" if tight and before and before[-1].strip("> ") else None
    gap = "\n" if after_number and kept == len(margins) else gap
    margins[kept:] = [sign if sign == "> " else " " * len(sign) for sign in opened]
    first, *others = text.split("\n")
    lines = [
        (shared + "".join(opened) + first).rstrip(),
        *(("".join(margins) + line).rstrip() for line in others),
    ]
    return (f"\n{shared.rstrip()}\n" if gap is None else gap) + "\n".join(lines)


FORMATS: dict[str, Callable[[Sequence[_Shown], Scene], str]] = {
    "json": _json,
    "form": _form,
    "html": _html,
    "latex": _latex,
    "markdown": _markdown,
}
