"""Telling whether text that names no language is English."""

from ocrgen.text import phrasebook
from ocrgen.text.corpus import Corpus

_ROWS = 200
_LEAST_SHARE = 0.4  # of the words, those that the English phrasebook has too


def reads_as_english(corpus: Corpus, column: str, rival: str) -> bool:
    """Whether a column has many English words, and far more of them than of the `rival` language's."""
    size = corpus.size(column)
    rows = (corpus.row(column, row)[column] for row in range(0, size, size // _ROWS + 1))
    text = " ".join(rows)
    return phrasebook.familiarity(text, "en") > max(_LEAST_SHARE, 2 * phrasebook.familiarity(text, rival))
