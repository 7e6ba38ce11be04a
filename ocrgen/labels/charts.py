"""A chart's data for `structure`, as far as the picture shows it."""

import html
from collections.abc import Mapping, Sequence
from typing import TypedDict

from ocrgen.scene.model import Plot, Reading


class ChartData(TypedDict):
    title: str
    measure: str  # the title of the axis of values
    columns: list[str]  # the title of the other axis, and each series' name
    rows: list[list[str]]


def chart_data(plot: Plot, texts: Mapping[str, str], intact: bool) -> ChartData:
    """`texts` holds what can be read of each block that was drawn, by field.

    A printed value is given as it stands. Any other is an estimate from the axis, after a `~`, and only if
    the chart is `intact`: all its words are legible. A row with no name is left out.
    """

    def text(cell: Reading) -> str:
        return texts.get(cell.field, cell.estimate if intact else "")

    title, measure = (texts.get(f"{plot.field}.{name}", "") for name in ("title", "value_title"))
    columns, *rows = [list(map(text, row)) for row in plot.rows]
    return {"title": title, "measure": measure, "columns": columns, "rows": [row for row in rows if row[0]]}


def chart_table(data: ChartData) -> str:
    """As an HTML table, or "" if none of it can be read."""
    title, measure, columns = data["title"], data["measure"], data["columns"]
    if measure and len(columns) == 2:
        head = _row([columns[0], measure])
    else:
        span = f'<tr><td></td><td colspan="{len(columns) - 1}">{html.escape(measure, quote=False)}</td></tr>'
        head = (measure and span) + (_row(columns) if any(columns) else "")
    caption, body = html.escape(title, quote=False), "".join(map(_row, data["rows"]))
    return _tag("table", _tag("caption", caption) + _tag("thead", head) + _tag("tbody", body))


def _tag(name: str, inner: str) -> str:
    return inner and f"<{name}>{inner}</{name}>"


def _row(cells: Sequence[str]) -> str:
    return _tag("tr", "".join(f"<td>{html.escape(cell, quote=False)}</td>" for cell in cells))
