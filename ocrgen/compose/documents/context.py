"""What laying out a page works with: its shaped texts, the direction of its lines, and what is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ocrgen.compose.base import Resources
from ocrgen.compose.documents.themes import Style, Theme
from ocrgen.compose.templates.shapes import rounded
from ocrgen.core.errors import NoRoom, Rejected
from ocrgen.core.geometry import Quad
from ocrgen.core.pixels import Colour
from ocrgen.core.unicode.segments import is_joined
from ocrgen.scene.model import Block, Figure, Picture, Region
from ocrgen.text.content import Locale, Phrase, Table
from ocrgen.typeset.library import FontRequest
from ocrgen.typeset.paragraphs import Paragraph, Substitution, TextPair, shape_paragraph, text_pairs
from ocrgen.typeset.wrapping import ParagraphStyle

Rect = tuple[float, float, float, float]  # left, top, right, bottom


class TooWide(NoRoom):
    """A formula, a table or a word is longer than a line."""


@dataclass
class Sheet:
    """All that is drawn on a page, in reading order."""

    blocks: list[Block] = field(default_factory=list)
    figures: list[Figure | Picture] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    tables: dict[str, Table] = field(default_factory=dict)

    def add(self, role: str, quad: Quad, blocks: Sequence[Block] = (), **markup: Any) -> None:
        first = len(self.blocks)
        self.blocks += blocks
        self.regions.append(Region(role, quad, range(first, len(self.blocks)), **markup))

    def fill(self, rect: Rect, colour: Colour, radius: float = 0) -> None:
        self.figures.append(Figure(rounded(*rect, radius), colour))

    def frame(self, rect: Rect, colour: Colour, thick: float) -> None:
        left, top, right, bottom = rect
        self.fill((left, top, right, top + thick), colour)
        self.fill((left, bottom - thick, right, bottom), colour)
        self.fill((left, top, left + thick, bottom), colour)
        self.fill((right - thick, top, right, bottom), colour)


class Piece(NamedTuple):
    """A part that has been laid out. `depth` is across its lines, and `draw` is given its rectangle."""

    depth: float
    draw: Callable[[Sheet, Rect], None]
    before: float = 0  # the room that it wants; the larger of two neighbours' wishes is met
    after: float = 0


class Texts:
    """Shapes each text of a page once, however often its layout is tried.

    In a twin, text that has no translation stays in the `original` language.
    """

    def __init__(
        self,
        resources: Resources,
        locale: Locale,
        target: Locale,
        original: Locale | None = None,
        substitution: Substitution | None = None,
    ) -> None:
        self.resources, self.locale = resources, locale
        self._target, self._original, self._substitution = target, original, substitution
        self._shaped: dict[tuple[str, FontRequest, bool], Paragraph] = {}

    def shape(
        self,
        phrases: Sequence[Phrase],
        field: str,
        font: FontRequest,
        case: str = "none",
        vertical: bool = False,
        label: TextPair | None = None,
        lang: str = "",
        once: bool = False,
    ) -> Paragraph:
        """The phrases after their `label`, such as an item's number. `lang` is for text that never changes.

        The field is taken to hold the same phrases as when it was last shaped, unless it is shaped `once`.
        """
        if (key := (field, font, vertical)) not in self._shaped or once:
            locale = Locale(lang) if lang else self.locale
            pairs = text_pairs(phrases, locale, self._target, case)
            if self._original and len(pairs) < len(phrases):
                locale, pairs = self._original, text_pairs(phrases, self._original, Locale(""), case)
            if len(pairs) < len(phrases):
                raise Rejected("no text", f"{field} has no wording in '{locale.lang}'; give it with --text")
            changed = self._substitution
            self._shaped[key] = shape_paragraph(
                [label, *pairs] if label else pairs,
                locale.lang,
                font,
                self.resources.fonts,
                vertical=vertical,
                keep_case=True,
                substitution=changed if changed and changed.field == field else None,
                in_columns=True,
            )
        return self._shaped[key]


class Context(NamedTuple):
    """How one story is set. Lines run along its `length`, and follow one another across its `depth`."""

    texts: Texts
    theme: Theme
    em: float  # of the running text, in pixels
    least: float  # the smallest em that can be read
    mirrored: bool
    vertical: bool = False

    def size(self, style: Style) -> int:
        """Whole pixels, so that pages share the bitmaps of their glyphs."""
        return round(max(self.em * style.size, min(self.least, self.em)))

    @property
    def hairline(self) -> int:
        return max(1, round(self.em / 20))

    def paragraph_style(self, style: Style, paragraph: Paragraph) -> ParagraphStyle:
        setting = ParagraphStyle(
            self.size(style), style.leading, style.align, paragraph.stretch, paragraph.slant
        )
        # Only its spaces part the words of a joined script.
        return (
            setting
            if is_joined(paragraph.shaped.text)
            else setting._replace(word_spacing=self.theme.word_spacing)
        )

    def extent(self, rect: Rect) -> tuple[float, float]:
        """A rectangle's length and depth."""
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        return (height, width) if self.vertical else (width, height)

    def part(self, rect: Rect, start: float, end: float, first: float, last: float) -> Rect:
        """A rectangle's part from `start` to `end` along its lines, and `first` to `last` across them."""
        left, top, right, _ = rect
        if self.vertical:
            return right - last, top + start, right - first, top + end
        if self.mirrored:
            return right - end, top + first, right - start, top + last
        return left + start, top + first, left + end, top + last
