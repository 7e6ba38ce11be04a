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
    whole: str  # empty unless all of it is legible
    readable: str  # its legible words


def describe_structure(scene: Scene, blocks: Sequence[Block], lines: Sequence[LineRecord]) -> str:
    if not scene.structure or not blocks:
        return ""
    shown = []
    for number, own in itertools.groupby(lines, lambda line: line["block"]):
        block, text = blocks[number], blocks[number].text.text
        readable, records = text, list(own)
        if not all(line["legible"] for line in records):
            drawn = (word for line in block.text.lines for word in line.words)
            for word, entry in zip(drawn, (word for line in records for word in line["words"]), strict=True):
                if not entry["legible"]:
                    readable = readable[: word.start] + " " * len(word.text) + readable[word.end :]
        if block.role not in _REPEATS:
            shown.append(
                _Shown(block.role, block.field, text * (readable == text), " ".join(readable.split()))
            )
    return FORMATS[scene.structure](shown, scene)


def _json(shown: Sequence[_Shown], scene: Scene) -> str:
    root: dict[str, Any] = {}
    for block in shown:
        *parents, name = block.field.split(".")
        node = root
        for parent in parents:
            node = node.setdefault(parent, {})
        node[name] = node.get(name) or block.whole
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
        entities.append({"id": number, "label": label, "text": block.whole})
    legible = {block.field: number for number, block in enumerate(shown) if block.whole}
    values = (
        (number, field.removesuffix("key") + "value")
        for field, number in legible.items()
        if field.endswith(".key")
    )
    links = [[number, legible[value]] for number, value in values if value in legible]
    return json.dumps({"entities": entities, "links": links}, ensure_ascii=False)


def _table(path: str, table: Table, shown: Sequence[_Shown]) -> str:
    texts = {block.field: block.whole for block in shown}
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
    return "\n".join(block.whole for block in shown if block.role == "formula")


def _escaped(text: str) -> str:
    text, opening = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text), _MARKDOWN_OPENING.match(text)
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
                    yield block.whole and f"$${block.whole}$$"
                elif block.readable:
                    yield _MARKDOWN_PREFIX.get(block.role, "") + _escaped(block.readable)

    return "\n\n".join(filter(None, parts()))


FORMATS: dict[str, Callable[[Sequence[_Shown], Scene], str]] = {
    "json": _json,
    "form": _form,
    "html": _html,
    "latex": _latex,
    "markdown": _markdown,
}
