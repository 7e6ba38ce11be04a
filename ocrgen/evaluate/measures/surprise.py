"""Whether a reading of a counterfactual twin holds the word that was printed, or the one expected."""

from ocrgen.core.unicode.segments import script_of
from ocrgen.evaluate.measures.family import Counts, means
from ocrgen.evaluate.measures.units import Units

SURPRISE = means("expected_rate", "printed_rate")
_SPACELESS = frozenset({"Hani", "Hira", "Kana", "Thai", "Khmr", "Laoo", "Mymr"})


def surprise_counts(given: Units, wanted: Units, printed: Units, expected: Units) -> Counts:
    """Either word may stand elsewhere on the page too, so occurrences are set against the reference's."""
    lost = _occurrences(printed, given) < max(1, _occurrences(printed, wanted))
    return 1, lost and _occurrences(expected, given) > _occurrences(expected, wanted), not lost


def _occurrences(word: Units, text: Units) -> int:
    if any(script_of(letter) in _SPACELESS for letter in word.bare):
        return text.bare.count(word.bare)
    sought, tokens = ([token for token in one.tokens if any(map(str.isalnum, token))] for one in (word, text))
    return sum(tokens[start : start + len(sought)] == sought for start in range(len(tokens)))
