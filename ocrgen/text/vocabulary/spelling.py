"""Letter case, character sets, and the clusters from which well-formed strings are built."""

import re
import unicodedata
from collections.abc import Iterable

from ocrgen.core.unicode import locales, segments
from ocrgen.core.unicode.cleaning import JOINERS
from ocrgen.text.settings import can_be_labelled

CASES = ("upper", "title", "lower")
# Some people write a few letters as capitals wherever they stand.
_HABITUAL_CAPITALS = ("rбρ", "rnдн", "aeаеαε", "rtlтτ", "bdgrвγδ", "nmraнм", "efhrбе")
_OWN_ASCII_RULES = ("tr", "az", "nl")
# Thai and Lao vowels that stand before their consonant, Khmer's subscript sign, and joiners.
_NEEDS_NEXT = re.compile(f"[\u0e40-\u0e44\u0ec0-\u0ec4\u17d2{JOINERS}]$")
# Vowels and repetition signs that are letters to Unicode but cannot begin a word.
_NEEDS_PREVIOUS = frozenset("\u0e2f\u0e30\u0e32\u0e33\u0e45\u0e46\u0eb0\u0eb2\u0eb3\u17d7ー々ゝゞヽヾ")


def cased(text: str, case: str, lang: str) -> str:
    """The text in one of `CASES`, or `mixed`. Title case changes the first letter only."""
    if case == "mixed":
        habit = _HABITUAL_CAPITALS[sum(map(ord, text)) % len(_HABITUAL_CAPITALS)]
        return "".join([one.upper() if one in habit else one for one in cased(text, "lower", lang)])
    if text.isascii() and not lang.startswith(_OWN_ASCII_RULES):
        if case == "title":
            return text[:1].upper() + text[1:]
        return text.upper() if case == "upper" else text.lower()
    if text.upper() == text.lower():
        return text
    if case == "title":
        return locales.capitalised(text, lang)
    return locales.upper(text, lang) if case == "upper" else locales.lower(text, lang)


def is_dependent(letter: str) -> bool:
    """Whether a character needs another before it."""
    return unicodedata.category(letter)[0] == "M" or letter in JOINERS or letter in _NEEDS_PREVIOUS


def stands_alone(cluster: str) -> bool:
    return not is_dependent(cluster[0]) and not _NEEDS_NEXT.search(cluster)


def clusters(text: str) -> list[str]:
    """Graphemes, with those joined that spelling does not let stand apart."""
    found: list[str] = []
    for grapheme in segments.graphemes(text):
        if found and (is_dependent(grapheme[0]) or _NEEDS_NEXT.search(found[-1])):
            found[-1] += grapheme
        else:
            found.append(grapheme)
    return found


class Charset:
    """The characters allowed, besides the space. An empty set allows all."""

    def __init__(self, characters: str) -> None:
        self.characters = "".join(filter(can_be_labelled, characters))
        self._allowed = frozenset(self.characters + " ")

    def allows(self, text: str) -> bool:
        return not self.characters or self._allowed.issuperset(text)

    def spell(self, text: str, lang: str, cases: Iterable[str] = CASES) -> str:
        """The text in the first of the cases that fits, else as it is if that fits, else ""."""
        for case in cases:
            if self.allows(spelt := cased(text, case, lang)):
                return spelt
        return text if self.allows(text) else ""

    def free(self) -> list[str]:
        """The characters that may stand anywhere in a string."""
        upright = [letter for letter in self.characters if unicodedata.category(letter)[0] not in "MC"]
        return list(filter(stands_alone, upright)) or upright
