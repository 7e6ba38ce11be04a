"""All of a sample's words as arrays, and the transcript that their flags give."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.core.sample import Record


class WordShapes(NamedTuple):
    """One row for each word."""

    polygons: np.ndarray  # (words, 2 × points, 2), in the final image
    flat: np.ndarray  # (words, 4, 2), on the word's own surface
    sizes: np.ndarray  # the em on that surface
    letters: np.ndarray
    detail: np.ndarray  # how many times more pixels than Latin its script needs
    vertical: np.ndarray


def legible_text(words: Sequence[Record], marker: str = "") -> str:
    """A line's words, with those that are not legible left out or replaced by the marker."""
    parts = (word["text"] + " " * word["space_after"] if word["legible"] else f" {marker} " for word in words)
    return " ".join("".join(parts).split())


def transcript(lines: Iterable[Record], marker: str = "") -> str:
    """A record's `text`: what can be read, a line of the image to a line."""
    texts = (line["text"] if line["legible"] else legible_text(line["words"], marker) for line in lines)
    return "\n".join(filter(None, texts))
