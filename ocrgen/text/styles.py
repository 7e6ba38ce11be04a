"""Styled runs within a paragraph."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ocrgen.core.unicode.cleaning import clean, without_stray_marks
from ocrgen.text.content import Locale

# A run's style is a sum of these. A MATHS run is LaTeX between dollar signs; a NOTE is a footnote's number.
BOLD, ITALIC, LINK, STRUCK, UNDERLINED, SUPER, SUB, CODE, MATHS, NOTE = (1 << bit for bit in range(10))


class Span(NamedTuple):
    """A part of a text that is not plain. A text's spans are in order and do not overlap."""

    start: int
    end: int
    style: int


class StyledPhrase:
    """A phrase some of whose words are not plain."""

    __slots__ = ()

    def styled(self, locale: Locale) -> tuple[str, Sequence[Span]]:
        """Its text in a language, or "", and the spans of that text."""
        raise NotImplementedError

    def say(self, locale: Locale) -> str:
        return self.styled(locale)[0]


@dataclass(frozen=True, slots=True)
class StyledText(StyledPhrase):
    """Styled text that is known in one language or, with no `lang`, is the same in all."""

    text: str
    spans: Sequence[Span] = ()
    lang: str = ""
    by: str = ""

    def styled(self, locale: Locale) -> tuple[str, Sequence[Span]]:
        return (self.text, self.spans) if self.lang in ("", locale.lang) else ("", ())


def joined_runs(runs: Iterable[tuple[str, int]], lang: str = "") -> StyledText:
    """Texts with their styles as one clean text. A space between two styles is plain."""
    parts: list[str] = []
    spans: list[Span] = []
    end, spaced = 0, False
    for run, style in runs:
        spaced |= run[:1].isspace()
        if not (text := without_stray_marks(clean(run))):
            continue
        start = end + (spaced and end > 0)
        parts.append(" " * (start - end) + text)
        if spans and spans[-1][1:] == (end, style) and not style & (MATHS | NOTE):
            start = spans.pop().start
        end, spaced = end + len(parts[-1]), run[-1].isspace()
        if style:
            spans.append(Span(start, end, style))
    return StyledText("".join(parts), spans, lang)


def rewritten(
    text: str, spans: Iterable[Span], change: Callable[[str, int], str], lang: str = ""
) -> StyledText:
    """The text after a change to each of its runs, which is given with its style."""
    return joined_runs(
        [(change(text[a:b], style), style) for a, b, style in runs_of(spans, 0, len(text))], lang
    )


def spans_within(spans: Iterable[Span], start: int, end: int) -> list[Span]:
    """The spans of `text[start:end]`."""
    return [
        Span(max(first, start) - start, min(last, end) - start, style)
        for first, last, style in spans
        if first < end and last > start
    ]


def runs_of(spans: Iterable[Span], start: int, end: int) -> Iterator[Span]:
    """All of a text from `start` to `end`: its spans, and the plain parts between them."""
    for first, last, style in spans:
        if first < end and last > start:
            if first > start:
                yield Span(start, first, 0)
            yield Span(max(first, start), start := min(last, end), style)
    if start < end:
        yield Span(start, end, 0)
