"""Cleaning batches of text quickly, and cutting it to size."""

import functools
import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from ocrgen.core.unicode import segments
from ocrgen.core.unicode.cleaning import clean

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # of a terminal; `clean` would leave all but its first character
_SENTENCE_END = re.compile(r".*(?:[.!?؟۔।។] |[。！？])", re.DOTALL)


def census(text: str) -> dict[str, int]:
    """How often each character occurs."""
    if text.isascii():
        counts = np.bincount(np.frombuffer(text.encode(), np.uint8))
    else:
        counts = np.bincount(np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4"))
    present = np.flatnonzero(counts)
    return dict(zip(map(chr, present.tolist()), counts[present].tolist(), strict=True))


@functools.cache
def _may_change(letter: str) -> bool:
    return clean(f"0{letter}0") != f"0{letter}0"


def cleaned(cells: list[str]) -> list[str]:
    """`clean` of each cell, less any colour codes. It is called only on the cells that it could change."""
    joined = "".join(cells)
    odd = "".join(filter(_may_change, census(joined)))
    cells = list(map(str.strip, cells))
    if "\x1b" in odd:
        cells = [_COLOUR_CODE.sub("", cell).strip() for cell in cells]
    if odd:
        has_odd = re.compile(f"[{re.escape(odd)}]").search
        cells = [clean(cell) if has_odd(cell) else cell for cell in cells]
    if "  " in joined:
        cells = [" ".join(cell.split()) if "  " in cell else cell for cell in cells]
    return cells if joined.isascii() else [unicodedata.normalize("NFC", cell) for cell in cells]


def cut(text: str, limit: int) -> Iterator[str]:
    """Pieces of at most `limit` characters, ending at a sentence's end, else a space, else a cluster."""
    start = 0
    while len(text) - start > limit:
        window = text[start : start + limit]
        sentence = _SENTENCE_END.match(window)
        end = sentence.end() if sentence else window.rfind(" ") + 1
        end = end or limit - len(segments.graphemes(window[-40:])[-1])
        if piece := window[:end].strip():
            yield piece
        start += end
    if piece := text[start:].strip():
        yield piece


def words_of(text: str, lang: str) -> list[str]:
    """Words with their punctuation and the space after them, so that any run of them can be joined."""
    ends = sorted(
        [*segments.inner_word_breaks(text, lang), *(space.end() for space in re.finditer(" ", text))]
    )
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
