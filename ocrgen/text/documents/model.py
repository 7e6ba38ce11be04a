"""The parts of a document. They hold no layout, and only their phrases know a language.

`nest` names the quotes and list items round a part as Markdown starts them: "> ", "- " or "3. ", and as many
spaces for an item that an earlier part began.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ocrgen.text.content import Chart, Phrase, Table

Nest: TypeAlias = tuple[str, ...]


class Text(NamedTuple):
    """A paragraph, heading, list item, caption or the like."""

    sentences: Sequence[Phrase]
    role: str = "paragraph"
    nest: Nest = ()
    level: int = 0  # of a heading, from 1 to 6
    note: str = ""  # a footnote's number
    joint: str | None = None  # if it goes on from the text before, what stands between them in Markdown
    look: str = ""  # the theme's style for it, if not its role's
    align: str = ""  # if not its style's


class Formula(NamedTuple):
    latex: str
    number: str = ""
    nest: Nest = ()


class Code(NamedTuple):
    lines: Sequence[str]
    nest: Nest = ()


class Tabular(NamedTuple):
    table: Table
    caption: Text | None = None
    nest: Nest = ()


class Illustration(NamedTuple):
    """A picture, or a chart with its text."""

    source: Chart | str  # photo, micrograph or diagram for one that is made up; else the path of a file
    seed: float
    aspect: float = 1.5  # its width over its height
    caption: Text | None = None
    nest: Nest = ()


class Gap(NamedTuple):
    ems: float
    rule: str = ""  # a line through it: `thin`, `thick`, or `break` for Markdown's `---`
    nest: Nest = ()


class Row(NamedTuple):
    """Parts side by side, read one cell after another."""

    cells: Sequence[Sequence["Node"]]
    shares: Sequence[float] = ()  # of the width; equal by default
    nest: Nest = ()


class Panel(NamedTuple):
    """Parts in a box."""

    nodes: Sequence["Node"]
    nest: Nest = ()


class Beside(NamedTuple):
    """A part at the side of a column, round which the text after it runs."""

    node: "Node"
    share: float  # of the column's width
    at_end: bool = True
    nest: Nest = ()


Node: TypeAlias = Text | Formula | Code | Tabular | Illustration | Gap | Row | Panel | Beside


def begun(nest: Nest) -> Nest:
    """The nest of whatever follows in the same quotes and items."""
    return tuple(sign if sign == "> " else " " * len(sign) for sign in nest)
