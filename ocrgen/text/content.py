"""The types of content. They hold no language: `say` gives a phrase's text in one."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, TypeAlias


class Locale(NamedTuple):
    """A language, and whether it writes its own digits where it has them."""

    lang: str
    native_digits: bool = False


class GlossedLocale(Locale):
    """A twin's language, in which the glossary's translation of the sample's text comes before any other."""

    lookup: Callable[[str], str]  # "" if the glossary lacks the text

    @classmethod
    def of(cls, locale: Locale, lookup: Callable[[str], str]) -> "GlossedLocale":
        glossed = cls(*locale)
        glossed.lookup = lookup
        return glossed


class Phrase(Protocol):
    """One unit of translation: a sentence, a label, a name or a value."""

    @property
    def by(self) -> str:
        """Where its translations come from; "" for numbers and codes, which need no translator."""

    def say(self, locale: Locale) -> str:
        """The phrase as `cleaning.clean` leaves it, or "" if it cannot be said in that language."""


@dataclass(frozen=True)
class Literal:
    """Text that is the same in every language, such as a code or a phone number."""

    text: str
    by: str = ""

    def say(self, locale: Locale) -> str:
        return self.text


@dataclass(frozen=True)
class Parallel:
    """Text that is known in some languages only."""

    texts: Mapping[str, str]
    by: str = ""

    def say(self, locale: Locale) -> str:
        return self.texts.get(locale.lang, "")


@dataclass(frozen=True)
class Passage:
    """Sentences that run on in one block. Those that do not fit are left off its end."""

    sentences: Sequence[Phrase]


@dataclass(frozen=True)
class Cell:
    """A table cell that spans several columns or rows."""

    value: "Phrase | None"
    columns: int = 1
    rows: int = 1


@dataclass(frozen=True)
class Table:
    """Rows as in HTML: a spanning cell stands once, in its first row. `None` is an empty cell."""

    rows: Sequence[Sequence["Phrase | Cell | None"]]
    header_rows: int = 1

    def placed(self) -> list[tuple[Cell, int, int, int]]:
        """Each cell with its row, its place among that row's cells, and its first column."""
        cells = []
        taken: set[tuple[int, int]] = set()
        for row, entries in enumerate(self.rows):
            column = 0
            for number, entry in enumerate(entries):
                cell = entry if isinstance(entry, Cell) else Cell(entry)
                while (row, column) in taken:
                    column += 1
                if cell.rows > 1:
                    below = range(row + 1, row + cell.rows)
                    taken.update(itertools.product(below, range(column, column + cell.columns)))
                cells.append((cell, row, number, column))
                column += cell.columns
        return cells


@dataclass(frozen=True)
class Series:
    """A value for each of a chart's categories or, if it has none, for each of `xs`. A line's `xs` rise."""

    name: Phrase | None
    values: Sequence[float]
    xs: Sequence[float] = ()


@dataclass(frozen=True)
class Chart:
    """Data to plot. Several series of bars stand side by side, unless they are `stacked`."""

    kind: str  # bar, stacked, line, scatter or pie
    series: Sequence[Series]
    categories: Sequence[Phrase] = ()  # a scatter has none, and a line may have none
    title: Phrase | None = None
    category_title: Phrase | None = None
    value_title: Phrase | None = None
    percent: bool = False
    decimals: int = 0  # of printed values
    ordered: bool = False  # the categories are times, so not all need be named

    def plainer(self) -> Iterator["Chart"]:
        """Versions that need less and less room: with fewer titles, one series, and fewer categories."""
        chart = replace(self, title=None, category_title=None)
        yield chart
        yield (chart := replace(chart, value_title=None, series=chart.series[:1]))
        if len(chart.categories) > 3:
            first = replace(chart.series[0], values=chart.series[0].values[:3])
            kind = "bar" if chart.kind == "pie" else chart.kind  # part of a pie is not a whole
            yield replace(chart, series=[first], categories=chart.categories[:3], kind=kind)


@dataclass(frozen=True)
class Furigana:
    """A phrase that is set, in Japanese, with its reading in small kana."""

    phrase: Phrase
    reading: str


# Templates draw phrases, passages, tables and charts. A plain str is a barcode's digits or a shape's name, a
# bool ticks a box or switches a node on, and None leaves its node out.
Value: TypeAlias = (
    "Phrase | Passage | Table | Chart | Furigana | Mapping[str, Value] | Sequence[Value] | str | float | None"
)


@dataclass(frozen=True)
class Content:
    fields: Mapping[str, Value]
    setting: str  # cafe, pharmacy, shop, station, street, office or home
    facts: Mapping[str, Any] = field(default_factory=dict)  # true values by field path, such as amounts
