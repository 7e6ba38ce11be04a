"""The built-in author of documents. It draws each part only when the page has room for more."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ocrgen.core.seeds import Weighted
from ocrgen.text import phrasebook, styles
from ocrgen.text.content import Cell, Literal, Locale, Phrase, Table
from ocrgen.text.corpus.passages import words_of
from ocrgen.text.documents import code
from ocrgen.text.documents.model import (
    Beside,
    Code,
    Formula,
    Gap,
    Illustration,
    Node,
    Panel,
    Row,
    Tabular,
    Text,
)
from ocrgen.text.samplers import tables
from ocrgen.text.samplers.charts import any_chart
from ocrgen.text.samplers.mathematics import Grammar
from ocrgen.text.styles import Span, StyledPhrase, StyledText, joined_runs
from ocrgen.text.values import Joined, Number, Percent
from ocrgen.text.writer import Writer

_NEED_WORDING = frozenset({"table", "chart", "charts"})
_NEED_SYMBOLS = frozenset({"formula", "code"})  # which the user's own text does not hold
_EMPHASES = (*[styles.ITALIC] * 6, *[styles.BOLD] * 5, styles.BOLD | styles.ITALIC, styles.LINK, styles.LINK)
_MEASURES = (
    "quantity",
    "revenue",
    "share",
    "average",
    "price",
    "cost",
    "growth",
    "population",
    "score",
    "weight",
)
_SUBSTANCES = (
    ("CO", "2", ""),
    ("H", "2", "O"),
    ("NO", "x", ""),
    ("CH", "4", ""),
    ("PM", "10", ""),
    ("O", "3", ""),
)


@dataclass(frozen=True, slots=True)
class Marked(StyledPhrase):
    """A phrase with a few words in a style, or with something put between two words, in any language."""

    phrase: Phrase
    at: float  # how far through it, from 0 to 1
    style: int = 0
    words: int = 0  # that take the style; 0 for all
    inserted: Sequence[tuple[str, int]] = ()

    @property
    def by(self) -> str:
        return self.phrase.by

    def styled(self, locale: Locale) -> tuple[str, Sequence[Span]]:
        if not (text := self.phrase.say(locale)):
            return "", ()
        if self.at == 1 or not (self.words or self.inserted):
            runs = [(text, self.style), *self.inserted]
        else:
            words = words_of(text, locale.lang)
            first = int(self.at * len(words))
            before, own, after = (
                "".join(part)
                for part in (words[:first], words[first:][: self.words], words[first + self.words :])
            )
            space = " " * (bool(self.inserted) and " " in text)
            runs = [(before, 0), (own, self.style), (space, 0), *self.inserted, (space + after, 0)]
        marked = joined_runs(runs)
        return marked.text, marked.spans


class Author:
    """Writes one page. `maths`, `codes` and `cites` are the shares of sentences that hold such a thing."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.rng = writer, writer.chance
        self.has_wording, self.has_symbols = writer.combines, writer.corpus is None
        self.maths = self.codes = self.cites = 0.0
        self.emphasis = self.rng.pick((0, 0.03, 0.06, 0.15))
        self.sentences = (2, self.rng.integer(5, 8))  # in a paragraph
        self.numbers_sections = False
        self._topic = self.rng.pick(phrasebook.topics())
        self._grammar = Grammar(self.rng)
        self._notes: list[str] = []  # that have yet to be referred to
        self._section = [self.rng.integer(1, 6), self.rng.integer(0, 3)]
        self._counts = {
            name: itertools.count(self.rng.integer(1, 9)) for name in ("figure", "table", "formula")
        }

    def body(self, mix: Mapping[str, float]) -> Iterator[Node]:
        """Parts without end, drawn by their weights. Running text follows every other part."""
        makers: dict[str, Callable[[], list[Node] | Node]] = {
            "heading": self.heading,
            "list": self.items,
            "quote": self.quote,
            "panel": self.panel,
            "formula": self.formula,
            "code": self.code,
            "table": self.table,
            "chart": self.chart,
            "charts": self.charts,
            "figure": self.figure,
            "beside": self.beside,
            "paragraph": list,
        }
        lacking = (frozenset() if self.has_wording else _NEED_WORDING) | (
            frozenset() if self.has_symbols else _NEED_SYMBOLS
        )
        choice = Weighted({name: weight for name, weight in mix.items() if name not in lacking})
        name = "paragraph"
        for _ in range(1000):
            last, name = name, choice.draw(self.rng)
            yield self.paragraph(self.rng.integer(1, 2) if "formula" in (last, name) else 0)
            made = makers[name]()
            yield from made if isinstance(made, list) else [made]

    def paragraph(self, sentences: int = 0, role: str = "paragraph", look: str = "") -> Text:
        passage = self.writer.paragraph(self._topic, sentences or self.rng.integer(*self.sentences))
        return Text(list(map(self._marked, passage.sentences)), role, look=look)

    def _marked(self, sentence: Phrase) -> Phrase:
        rng, luck, at = self.rng, self.rng.random(), self.rng.uniform(0.1, 0.9)
        if self._notes and luck > 0.6:
            return Marked(sentence, 1, inserted=[(self._notes.pop(0), styles.NOTE)])
        if (luck := luck - self.emphasis) < 0:
            return Marked(sentence, at * rng.happens(0.8), rng.pick(_EMPHASES), rng.integer(1, 3))
        if not self.has_symbols:
            return sentence
        if (luck := luck - self.maths) < 0:
            return Marked(sentence, at, inserted=[(f"${self._grammar.inline()}$", styles.MATHS)])
        if (luck := luck - self.codes) < 0:
            name = code.identifier(rng, verb=True) + "()" if rng.happens(0.4) else code.identifier(rng)
            return Marked(sentence, at, inserted=[(name, styles.CODE)])
        if (luck := luck - self.cites) < 0:
            return Marked(sentence, at, inserted=[(f"[{rng.integer(1, 48)}]", 0)])
        return Marked(sentence, at, inserted=self._aside()) if luck < self.emphasis / 3 else sentence

    def _aside(self) -> list[tuple[str, int]]:
        """A substance, a unit or a web address."""
        rng = self.rng
        if rng.happens(0.4):
            return list(zip(rng.pick(_SUBSTANCES), (0, styles.SUB, 0), strict=True))
        if rng.happens(0.6) or not self.has_wording:
            return [
                (f"{rng.integer(2, 950)} {rng.pick(('m', 'cm', 'km', 'g/m'))}", 0),
                (rng.pick("23"), styles.SUPER),
            ]
        return [("https://" + self.writer.url().say(Locale("en")), styles.LINK)]

    def words(self) -> Phrase:
        """A few words with no full stop."""
        return self.writer.heading(self._topic)

    def change_topic(self) -> None:
        self._topic = self.rng.pick(phrasebook.topics())

    def headline(self) -> Phrase:
        """Words for large type, in which nonsense would be seen at a glance."""
        with self.writer.meaningful():
            return self.words()

    def title(self, long: bool = False) -> Text:
        has_subtitle = long and self.has_symbols
        words = Joined((self.headline(), self.headline()), " – ") if has_subtitle else self.headline()
        return Text([words], "title", level=1, look="title")

    def heading(self, level: int = 0) -> Text:
        level, words = level or self.rng.pick((2, 2, 3)), self.words()
        if self.numbers_sections and self.has_symbols:
            self._section = (
                [self._section[0] + 1, 0] if level == 2 else [self._section[0], self._section[1] + 1]
            )
            words = Joined((Literal(".".join(map(str, self._section[: level - 1]))), words))
        return Text([words], "heading" if level == 2 else "subheading", level=level)

    def items(self, short: bool = False, most: int = 5) -> list[Node]:
        rng, items = self.rng, []
        numbered = self.has_symbols and rng.happens(0.35)
        for at in range(rng.integer(3, most)):
            sign = f"{at + 1}. " if numbered else "- "
            nests = [(sign,), *[(" " * len(sign), "- ")] * (rng.integer(2, 3) * rng.happens(0.18))]
            for nest in nests:
                is_short = rng.happens(0.55 if short or nest[1:] else 0.15)
                sentences = (
                    [self.words()]
                    if is_short
                    else self.paragraph(1 if short else rng.integer(1, 2)).sentences
                )
                items.append(Text(sentences, "bullet", nest))
        return [*items]

    def quote(self) -> Text:
        return self.paragraph(self.rng.integer(1, 3), "quote")._replace(nest=("> ",))

    def panel(self) -> Panel:
        inner = (
            self.items(most=3)
            if self.rng.happens(0.3)
            else [self.paragraph(self.rng.integer(1, 3), look="text")]
        )
        return Panel([self.heading(4)._replace(sentences=[self.words()]), *inner])

    def formula(self, numbered: bool = True) -> Formula:
        number = f"({next(self._counts['formula'])})" if numbered and self._section[0] % 4 else ""
        return Formula(self._grammar.formula(), number)

    def code(self) -> Code:
        return Code(code.listing(self.rng, self.rng.integer(4, 13)))

    def caption(self, kind: str) -> Text:
        words = [self.words()] if self.rng.happens(0.6) else self.writer.paragraph(self._topic, 1).sentences
        if not self.has_wording:
            return Text(words, "caption")
        number = self.writer.label(f"document.{kind}", number=next(self._counts[kind]))
        return Text(
            [Marked(Joined((number, Literal(".")), ""), 1, styles.BOLD * (self.sentences[1] > 5)), *words],
            "caption",
        )

    def figure(self, source: str = "") -> Illustration:
        source = source or self.rng.pick(("photo", "micrograph", "diagram", "diagram"))
        return Illustration(source, self.rng.random(), self.rng.uniform(1.3, 2.1), self.caption("figure"))

    def figures(self) -> Row:
        """Pictures of one sort side by side."""
        source, count = (
            self.rng.pick(("photo", "micrograph", "micrograph", "diagram")),
            self.rng.integer(2, 3),
        )
        return Row([[self.figure(source)._replace(aspect=1.3)] for _ in range(count)])

    def chart(self) -> Illustration:
        if not self.has_wording:
            return self.figure()
        return Illustration(
            any_chart(self.writer), self.rng.random(), self.rng.uniform(1.25, 1.7), self.caption("figure")
        )

    def charts(self) -> Row:
        return Row([[self.chart()._replace(aspect=1.4)] for _ in range(2)])

    def beside(self) -> Beside:
        makers: list[Callable[[], Node]] = [self.figure, self.figure, self.chart, self.panel]
        return Beside(self.rng.pick(makers)(), self.rng.uniform(0.38, 0.5), self.rng.happens(0.65))

    def table(self, columns: int = 5, rows: int = 9) -> Node:
        """One of at most about so many columns and rows."""
        if not self.has_wording:
            return self.figure()
        if columns >= 5 and rows >= 9 and self.rng.happens(0.25):
            table = self.rng.pick((tables.statistics, tables.inventory))(self.writer).fields["cells"]
            assert isinstance(table, Table)
            return Tabular(table, self.caption("table"))
        return Tabular(
            self._measurements(self.rng.integer(max(1, columns - 3), columns - 1), rows),
            self.caption("table"),
        )

    def _measurements(self, columns: int, most_rows: int) -> Table:
        rng, writer = self.rng, self.writer
        path, name = rng.pick(
            (
                ("city", writer.town),
                ("country", writer.country),
                ("name", writer.family_name),
                ("year", writer.year),
            )
        )
        heads: list[Phrase | Cell | None] = [
            writer.label(f"table.{one}") for one in rng.sample(_MEASURES, columns)
        ]
        first = writer.label(f"table.{path}")
        rows = [[first, *heads]]
        if columns > 1 and rng.happens(0.35):
            year = rng.integer(2005, 2024)
            rows = [
                [Cell(first, rows=2), Cell(writer.label(f"table.{rng.pick(_MEASURES)}"), columns)],
                [Literal(str(year + at)) for at in range(columns)],
            ]
        header_rows, kinds = len(rows), [(rng.log_uniform(1, 9000), rng.random()) for _ in range(columns)]
        for _ in range(rng.integer(3, max(3, most_rows))):
            rows.append([name(), *(self._figure(*kind) for kind in kinds)])
        return Table(rows, header_rows)

    def _figure(self, size: float, sort: float) -> Phrase:
        value, decimals = size * self.rng.uniform(0.2, 1), 0 if size > 300 else 1 if size > 20 else 2
        if sort < 0.15:
            return Percent(round(self.rng.uniform(0.5, 99), 1), 1)
        if sort < 0.27 and size < 300:
            return Joined(
                (Number(value, decimals), Number(value * self.rng.uniform(0.02, 0.2), decimals)), " ± "
            )
        return Number(value, decimals)

    def footnotes(self, most: int) -> list[Text]:
        """The next paragraphs refer to them."""
        first = self.rng.integer(1, 12)
        numbers = [str(first + at) for at in range(self.rng.integer(1, most) * self.has_symbols)]
        notes = [
            Text(
                self.reference() if self.rng.happens(0.5) else self.paragraph(1).sentences,
                "footnote",
                note=one,
            )
            for one in numbers
        ]
        self._notes += numbers
        return notes

    def reference(self) -> list[Phrase]:
        if not self.has_wording:
            return [self.words()]
        writer, stop = self.writer, Literal(".")
        people = Joined([writer.person() for _ in range(writer.count(1, 3))], None)
        ends = Joined((Joined((writer.town(), writer.year()), None), stop), "")
        return [Joined((people, stop), ""), Marked(Joined((self.words(), stop), ""), 1, styles.ITALIC), ends]

    def references(self) -> Iterator[Node]:
        yield self.heading(2)
        for at in range(1, 90):
            yield Text(self.reference(), "bullet", (f"{at}. " if self.has_symbols else "- ",), look="small")

    def questions(self) -> Iterator[Node]:
        """Those of an examination, with choices or room to answer."""
        rng, is_maths, first = (
            self.rng,
            self.rng.happens(0.55),
            self.rng.pick((1, 1, self.rng.integer(2, 30))),
        )
        for number in range(first, first + 60):
            if rng.happens(0.15) or number == 1:
                yield self.heading(2)
            self.maths = 0.4 * is_maths
            if rng.happens(0.15):
                yield Beside(
                    Illustration("diagram", rng.random(), rng.uniform(1, 1.5)), rng.uniform(0.25, 0.35)
                )
            yield self.paragraph(rng.integer(1, 2), "bullet", "question")._replace(nest=(f"{number}. ",))
            nest = (" " * len(f"{number}. "),)
            if rng.happens(0.55):
                yield from self._choices(is_maths, nest)
            elif is_maths and rng.happens(0.6):
                yield from (Formula(self._grammar.exercise(), nest=nest), Gap(rng.uniform(0.5, 3)))
            elif rng.happens(0.15):
                yield self.table(4, 4)
            else:
                yield from [Gap(1.7, "thin", nest)] * rng.integer(1, 3)

    def _choices(self, is_maths: bool, nest: tuple[str, ...]) -> Iterator[Row]:
        rng = self.rng
        sort = rng.pick(("fraction", "number") if is_maths else ("words", "words", "number"))

        def choice(letter: str) -> list[Node]:
            answer: Phrase = self.words() if sort == "words" else Number(rng.integer(2, 480))
            if sort == "fraction":
                latex = rf"$\frac{{{rng.integer(1, 7)}}}{{{rng.integer(8, 12)}}}$"
                answer = StyledText(latex, [Span(0, len(latex), styles.MATHS)])
            return [Text([Literal(f"({letter})"), answer], "text", look="choice")]

        across = rng.pick((1, 2)) if sort == "words" else rng.pick((2, 4))
        for at in range(0, 4, across):
            yield Row([choice(letter) for letter in "ABCD"[at : at + across]], nest=nest)

    def byline(self) -> list[Text]:
        if not self.has_wording:
            return []
        return [Text([Joined((self.writer.person(), self.writer.town()), " – ")], "author", look="small")]

    def authors(self) -> list[Node]:
        if not self.has_wording:
            return []
        writer, count = self.writer, self.rng.integer(2, 4)

        def place() -> Text:
            return Text([Joined((writer.firm(), writer.town()), None)], "author", look="affiliation")

        if self.rng.happens(0.5):
            return [Text([Joined([writer.person() for _ in range(count)], None)], "author"), place(), place()]
        return [Row([[Text([writer.person()], "author"), place()] for _ in range(min(count, 3))])]

    def running_head(self) -> Phrase:
        if not self.has_wording:
            return self.words()
        writer = self.writer
        source = self.rng.pick((writer.firm, writer.person, lambda: writer.label("document.chapter")))()
        return Joined(
            (source, self.words() if self.rng.happens(0.6) else writer.date("long")),
            self.rng.pick((" – ", " / ")),
        )
