"""Whether a reading of a counterfactual twin holds the word that was printed, or the one expected."""

from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.segments import script_of
from ocrgen.evaluate.measures.family import Counts, means
from ocrgen.evaluate.measures.units import bare, tokens

SURPRISE = means("expected_rate", "printed_rate")
_SPACELESS = frozenset({"Hani", "Hira", "Kana", "Thai", "Khmr", "Laoo", "Mymr"})


def surprise_counts(given: str, wanted: str, printed: str, expected: str, tag: str) -> Counts:
    """Either word may stand elsewhere on the page too, so occurrences are set against the reference's."""
    spaceless = any(script_of(letter) in _SPACELESS for letter in printed)

    def units(text: str) -> list[str]:
        if spaceless:
            return list(bare(text))
        return [token for token in tokens(text.split(), tag) if any(map(str.isalnum, token))]

    read, true, shown, likely = map(units, (clean(given), wanted, printed, expected))
    lost = _occurrences(shown, read) < max(1, _occurrences(shown, true))
    return 1, lost and _occurrences(likely, read) > _occurrences(likely, true), not lost


def _occurrences(word: list[str], text: list[str]) -> int:
    return sum(text[start : start + len(word)] == word for start in range(len(text)))
