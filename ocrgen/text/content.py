"""The types of content. They hold no language: `say` gives a phrase's text in one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeAlias


class Locale(NamedTuple):
    """A language, and whether it writes its own digits where it has them."""

    lang: str
    native_digits: bool = False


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


@dataclass(frozen=True)
class Furigana:
    """A phrase that is set, in Japanese, with its reading in small kana."""

    phrase: Phrase
    reading: str


# Templates draw phrases, passages and tables. A plain str is a barcode's digits or a shape's name, a
# bool ticks a box or switches a node on, a list of floats is a chart, and None leaves its node out.
Value: TypeAlias = (
    "Phrase | Passage | Table | Furigana | Mapping[str, Value] | Sequence[Value] | str | float | None"
)


@dataclass(frozen=True)
class Content:
    fields: Mapping[str, Value]
    setting: str  # cafe, pharmacy, shop, station, street, office or home
    facts: Mapping[str, Any] = field(default_factory=dict)  # true values by field path, such as amounts
