"""Styled runs within a paragraph."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

# A run's style is a sum of these. A MATHS run is LaTeX between dollar signs; a NOTE is a footnote's number.
BOLD, ITALIC, LINK, STRUCK, UNDERLINED, SUPER, SUB, CODE, MATHS, NOTE = (1 << bit for bit in range(10))


class Span(NamedTuple):
    """A part of a text that is not plain. A text's spans are in order and do not overlap."""

    start: int
    end: int
    style: int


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
