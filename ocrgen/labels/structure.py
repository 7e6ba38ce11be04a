"""A record's `structure`, built from the blocks that were drawn and can be read."""

import html
import itertools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ocrgen.labels.record import LineRecord
from ocrgen.scene.model import Block, Scene
from ocrgen.text.content import Cell, Table

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|$~]")
_MARKDOWN_OPENING = re.compile(
    r"(?=[#+-])|\d\d?(?=[.)] )"
)  # up to a sign that would start a heading or a list
_MARKDOWN_PREFIX = {"title": "# ", "heading": "## ", "subheading": "### ", "bullet": "- ", "quote": "> "}
_REPEATS = frozenset({"ruby", "second"})  # they say again what another block says


class _Shown(NamedTuple):
    role: str
    field: str
    pieces: list[str]  # the block's text, cut at each run of lost words
    marker: str

    @property
    def whole(self) -> bool:
        return len(self.pieces) == 1

    @property
    def text(self) -> str:
        """As a field's value. With no marker, a part of it would pass for the whole, so it is empty."""
        return self.pieces[0] if self.whole else self.marker and self.marked()

    def marked(self, escape: Callable[[str], str] = str) -> str:
        """On one line, with the marker in each gap; empty if no word is legible."""
        if not "".join(self.pieces).strip():
            return ""
        return " ".join(f" {self.marker} ".join(map(escape, self.pieces)).split())


def describe_structure(
    scene: Scene, blocks: Sequence[Block], lines: Sequence[LineRecord], marker: str
) -> str:
    """The scene's content in its format, from the blocks and the records of their lines."""
    if not scene.structure or not blocks:
        return ""
    shown = [
        _Shown(block.role, block.field, _pieces(block, list(own)), marker)
        for number, own in itertools.groupby(lines, lambda line: line["block"])
        if (block := blocks[number]).role not in _REPEATS
    ]
    return FORMATS[scene.structure](shown, scene)


def _pieces(block: Block, lines: Sequence[LineRecord]) -> list[str]:
    text = block.text.text
    if all(line["legible"] for line in lines):
        return [text]
    drawn = (word for line in block.text.lines for word in line.words)
    flags = (word["legible"] for line in lines for word in line["words"])
    pieces, start = [], 0
    for legible, run in itertools.groupby(zip(flags, drawn, strict=True), lambda pair: pair[0]):
        if not legible:
            lost = [word for _, word in run]
            pieces.append(text[start : lost[0].start])
            start = lost[-1].end
    return [*pieces, text[start:]]


def _json(shown: Sequence[_Shown], scene: Scene) -> str:
    root: dict[str, Any] = {}
    whole = {block.field: block.text for block in reversed(shown) if block.whole}  # some are drawn twice
    for block in (block for block in shown if block.field):  # a blank's own words are no field
        *parents, name = block.field.split(".")
        node = root
        for parent in parents:
            node = node.setdefault(parent, {})
        node[name] = node.get(name) or whole.get(block.field) or block.text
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
        label = labels.get(
            block.field.rpartition(".")[2], "header" if block.role in _MARKDOWN_PREFIX else "other"
        )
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
    texts = {block.field: block.text for block in shown}
    rows = []
    for row_number, row in enumerate(table.rows):
        cells = []
        for number, cell in enumerate(row):
            spans = (("colspan", cell.columns), ("rowspan", cell.rows)) if isinstance(cell, Cell) else ()
            attributes = "".join(f' {name}="{span}"' for name, span in spans if span > 1)
            text = html.escape(texts.get(f"{path}.{row_number}.{number}", ""), quote=False)
            cells.append(f"<td{attributes}>{text}</td>")
        rows.append(f"<tr>{''.join(cells)}</tr>")
    head = f"<thead>{''.join(rows[: table.header_rows])}</thead>" if table.header_rows else ""
    return f"<table>{head}<tbody>{''.join(rows[table.header_rows :])}</tbody></table>"


def _html(shown: Sequence[_Shown], scene: Scene) -> str:
    return "\n".join(_table(path, table, shown) for path, table in scene.tables.items())


def _latex(shown: Sequence[_Shown], scene: Scene) -> str:
    return "\n".join(block.text for block in shown if block.role == "formula")


def _as_markdown(block: _Shown) -> str:
    text = block.marked(lambda piece: _MARKDOWN_SYNTAX.sub(r"\\\g<0>", piece))
    opening = _MARKDOWN_OPENING.match(text)
    return f"{opening[0]}\\{text[opening.end() :]}" if opening else text


def _markdown(shown: Sequence[_Shown], scene: Scene) -> str:
    def table_of(block: _Shown) -> str | None:
        path = block.field.rsplit(".", 2)[0]
        return path if block.role == "cell" and path in scene.tables else None

    def parts() -> Iterator[str]:
        for path, group in itertools.groupby(shown, table_of):
            if path is not None:
                yield _table(path, scene.tables[path], shown)
                continue
            for block in group:
                if block.role == "formula":
                    yield block.text and f"$${block.text}$$"
                elif text := _as_markdown(block):
                    yield _MARKDOWN_PREFIX.get(block.role, "") + text

    return "\n\n".join(filter(None, parts()))


FORMATS: dict[str, Callable[[Sequence[_Shown], Scene], str]] = {
    "json": _json,
    "form": _form,
    "html": _html,
    "latex": _latex,
    "markdown": _markdown,
}
