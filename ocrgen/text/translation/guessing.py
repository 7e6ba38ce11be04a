"""Telling whether text that names no language is English."""

import functools
import re

from ocrgen.text import phrasebook
from ocrgen.text.corpus import Corpus

_ROWS = 200
_WORD = re.compile(r"[^\W\d_]+")
_LEAST_SHARE = 0.4  # of the words, those that the English phrasebook has too


@functools.cache
def _words(lang: str) -> frozenset[str]:
    entries = (pattern for pattern in phrasebook.patterns(lang).values() if "{" not in pattern)
    return frozenset(_WORD.findall(" ".join(entries).lower()))


def reads_as_english(corpus: Corpus, column: str, rival: str) -> bool:
    """Whether a column has many English words, and far more of them than of the `rival` language's."""
    size = corpus.size(column)
    rows = (corpus.row(column, row)[column] for row in range(0, size, size // _ROWS + 1))
    words = _WORD.findall(" ".join(rows).lower())
    english, other = (sum(word in _words(lang) for word in words) for lang in ("en", rival))
    return english > max(_LEAST_SHARE * len(words), 2 * other)
