"""A text in the units that measures count."""

import functools
import itertools
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from ocrgen.core.unicode import segments
from ocrgen.core.unicode.cleaning import clean

_flat = itertools.chain.from_iterable


class Units(NamedTuple):
    text: str  # NFC, with one space for any run of spaces and line breaks
    tokens: list[str]  # ICU's word units, with punctuation apart
    words: list[str]  # split at spaces and, in scripts without them, at ICU's breaks
    bare: str  # letters, marks and digits alone, with case folded


@functools.cache
def cutter(tag: str) -> Callable[[str], Units]:
    """Cuts a run of text without spaces. No break depends on what lies beyond a space, so runs are cached."""

    @functools.lru_cache(maxsize=1 << 15)
    def cut(run: str) -> Units:
        if run.isascii() and run.isalnum():
            return Units(run, [run], [run], run.lower())
        run = clean(run)
        ends = [0, *segments.inner_word_breaks(run, tag), len(run)]
        words = [word for start, end in itertools.pairwise(ends) for word in run[start:end].split()]
        bare = "".join([letter for letter in run.casefold() if unicodedata.category(letter)[0] in "LMN"])
        return Units(run, segments.tokens(run, tag), words, bare)

    return cut


def units(text: str, tag: str) -> Units:
    runs = list(map(cutter(tag), text.split()))
    if len(runs) < 2:
        return runs[0] if runs else Units("", [], [], "")
    texts, tokens, words, bare = zip(*runs, strict=True)
    return Units(" ".join(filter(None, texts)), list(_flat(tokens)), list(_flat(words)), "".join(bare))
