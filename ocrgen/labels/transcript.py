"""The transcript that a record's lines and their `legible` flags give."""

from collections.abc import Iterable, Sequence

from ocrgen.labels.record import LineRecord, WordRecord


def legible_text(words: Sequence[WordRecord], marker: str = "") -> str:
    """A line's words, with those that are not legible left out or replaced by the marker."""
    parts = (word["text"] + " " * word["space_after"] if word["legible"] else f" {marker} " for word in words)
    return " ".join("".join(parts).split())


def transcript(lines: Iterable[LineRecord], marker: str = "") -> str:
    """A record's `text`: what can be read, a line of the image to a line."""
    texts = (line["text"] if line["legible"] else legible_text(line["words"], marker) for line in lines)
    return "\n".join(filter(None, texts))
