"""The transcript that a record's lines and their `legible` flags give."""

import itertools
from collections.abc import Iterator, Sequence
from operator import itemgetter

from ocrgen.labels.record import LineRecord, WordRecord

MARKER = "[illegible]"


def legible_text(words: Sequence[WordRecord], marker: str = "") -> str:
    """A line's words. Each run of lost ones is one marker, since the pixels do not say how many there are."""
    runs = (
        "".join(word["text"] + " " * word["space_after"] for word in run) if legible else marker
        for legible, run in itertools.groupby(words, itemgetter("legible"))
    )
    return " ".join(" ".join(runs).split())


def transcript(lines: Sequence[LineRecord], marker: str = "") -> str:
    """A record's `text`: what can be read, a line of the image to a line, with `marker` in each gap.

    A run of wholly lost lines is one line with the marker. A wholly lost block is left out.
    """
    if all(line["legible"] for line in lines):
        return "\n".join([line["text"] for line in lines if line["text"]])
    blocks = (list(own) for _, own in itertools.groupby(lines, itemgetter("block")))
    shown = (block for block in blocks if any(map(_partly_legible, block)))
    return "\n".join(text for block in shown for text in _block_lines(block, marker) if text)


def _partly_legible(line: LineRecord) -> bool:
    return any(word["legible"] for word in line["words"])


def _block_lines(lines: Sequence[LineRecord], marker: str) -> Iterator[str]:
    for shown, run in itertools.groupby(lines, _partly_legible):
        if shown:
            yield from (one["text"] if one["legible"] else legible_text(one["words"], marker) for one in run)
        else:
            yield marker
