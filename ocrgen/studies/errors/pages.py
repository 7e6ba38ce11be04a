"""Text as grapheme clusters, in lines of a fixed length, and the order in which columns are misread."""

import functools
import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ocrgen.core.unicode import segments
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.corpus.passages import cut

Clusters = list[str]

COLUMNS = (2, 3)
LEAST_FOR_COLUMNS = 3  # lines; two side by side are read in their right order
_LONGEST_PASSAGE = 100_000
_CONTEXT = 10  # clusters on each side of a line's end in which a break between unspaced words is sought


@functools.cache
def _joins_others(letter: str) -> bool:
    return len(segments.graphemes(f"a{letter}{letter}a")) < 4


def clusters_of(text: str) -> Clusters:
    """ICU is asked only if the text has a character that can share a cluster."""
    if text.isascii() or not any(map(_joins_others, set(text))):
        return list(text)
    return segments.graphemes(text)


def tidied(text: str) -> str:
    return "\n".join(filter(None, map(clean, text.split("\n"))))


def wrapped(passages: Iterable[str], width: int) -> Iterator[Clusters]:
    """Lines of at most `width` clusters, in NFC with single spaces. Each passage starts a line."""
    for passage in passages:
        for piece in cut(passage, _LONGEST_PASSAGE):
            clusters = clusters_of(unicodedata.normalize("NFC", " ".join(piece.split())))
            for start, end in line_spans(clusters, width):
                yield clusters[start:end]


def line_spans(clusters: Clusters, width: int) -> Iterator[tuple[int, int]]:
    start = 0
    while len(clusters) - start > width:
        end = _line_end(clusters, start, start + width)
        yield start, end
        start = end + (clusters[end] == " ")
    if start < len(clusters):
        yield start, len(clusters)


def _line_end(clusters: Clusters, start: int, limit: int) -> int:
    space = limit
    while space > start and clusters[space] != " ":
        space -= 1
    first = max(start, limit - _CONTEXT)
    if space <= first:
        around = clusters[first : limit + _CONTEXT]
        breaks = segments.inner_word_breaks("".join(around), "und")
        offsets = list(itertools.accumulate(map(len, around), initial=0))
        for end in range(limit, first, -1):
            if offsets[end - first] in breaks:
                return end
    return space if space > start else limit


def pages(lines: Iterator[Clusters], height: int) -> Iterator[Clusters]:
    """Every `height` lines, with line breaks between them."""
    for page in lines:
        for line in itertools.islice(lines, height - 1):
            page.append("\n")
            page += line
        yield page


def across(lines: int, columns: int) -> list[int]:
    """The lines of a page set in columns, in the order of an engine that reads straight across."""
    rows = -(-lines // columns)
    return [line for row in range(rows) for line in range(row, lines, rows)]


def misreadings(lines: int) -> list[list[int]]:
    return [across(lines, columns) for columns in COLUMNS if columns < lines]


def reordered(text: str, order: Sequence[int]) -> str:
    lines = text.split("\n")
    return "\n".join([lines[number] for number in order])


def sites(text: str, clusters: int) -> dict[str, int]:
    """For each kind of error, the number of places that its rate is a share of."""
    spaces, breaks = text.count(" "), text.count("\n")
    letters = clusters - spaces - breaks
    neighbours = max(0, letters - spaces - breaks - 1)
    return {
        "transposition": neighbours,
        "under_segmentation": spaces,
        "substitution": letters,
        "deletion": letters,
        "over_segmentation": neighbours,
        "insertion": letters,
        "column": int(breaks + 1 >= LEAST_FOR_COLUMNS),
    }
