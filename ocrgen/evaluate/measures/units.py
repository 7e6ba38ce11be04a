"""The units that measures count: runs between spaces, words, tokens and letters."""

import itertools
import operator
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ocrgen.core.unicode import segments
from ocrgen.core.unicode.cleaning import clean
from ocrgen.evaluate.measures.family import aligned

# Every script without spaces lies in these ranges, which are far quicker to look for than the exact set.
_PERHAPS_SPACELESS = re.compile("[\u0e00-\u1cff\u2d80-\uabff\uf900-\U0010ffff]")


class Runs(NamedTuple):
    """An answer and its reference, cut at spaces. No break between words depends on what lies beyond one."""

    given: list[str]
    wanted: list[str]
    alike: list[str]
    spare: list[str]
    lacking: list[str]


class TokenDifference(NamedTuple):
    shared: int  # the tokens of the runs that are alike
    spare: list[str]  # the answer's other tokens
    lacking: list[str]  # the reference's


def compared(given: str, wanted: str) -> Runs:
    """The answer is cleaned as labels are. What it shares with the reference is clean already."""
    own, true = given.split(), wanted.split()
    runs = Runs(own, true, *aligned(own, true))
    if clean(spare := " ".join(runs.spare)) == spare:
        return runs
    own = clean(given).split()
    return Runs(own, true, *aligned(own, true))


def tokens(runs: Sequence[str], tag: str) -> list[str]:
    """ICU's word units, with punctuation apart."""
    return segments.tokens("\n".join(runs), tag) if runs else []  # a stray accent would cling to a space


def token_difference(runs: Runs, tag: str) -> TokenDifference:
    alike = runs.alike
    shared = len(segments.word_breaks("\n".join(alike), tag)) - (len(alike) - 1) if alike else 0
    return TokenDifference(shared, tokens(runs.spare, tag), tokens(runs.lacking, tag))


def words(runs: list[str], tag: str) -> list[str]:
    """The runs, cut further at ICU's breaks in scripts without spaces."""
    text = " ".join(runs)
    if text.isascii() or not _PERHAPS_SPACELESS.search(text):
        return runs
    ends = [0, *segments.inner_word_breaks(text, tag), len(text)]
    return " ".join([text[start:end] for start, end in itertools.pairwise(ends)]).split()


def bare(text: str) -> Iterator[str]:
    """Letters, marks and digits alone, with case folded."""
    return (letter for own in text for letter in own.casefold() if unicodedata.category(letter)[0] in "LMN")


def same_letters(given: str, wanted: str) -> bool:
    """Whether two texts are alike but for case and symbols. It stops at the first difference."""
    return all(itertools.starmap(operator.eq, itertools.zip_longest(bare(given), bare(wanted))))
