"""What a corrector mends, and what it damages."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from ocrgen.core.unicode import cleaning
from ocrgen.evaluate.measures.text import READING, reading_counts
from ocrgen.evaluate.measures.units import words
from ocrgen.studies.glyphs import language_like


class Score:
    """Errors are counted as `ocrgen evaluate` counts them."""

    def __init__(self) -> None:
        self._before, self._after, self._counts = Counter[str](), Counter[str](), Counter[str]()

    def add(self, noisy: str, corrected: str, clean: str) -> None:
        lang = language_like(clean)
        before, after, truth = (cleaning.clean(text) for text in (noisy, corrected, clean))
        for sums, given in (self._before, before), (self._after, after):
            sums.update(dict(zip(READING.columns, reading_counts(given, truth, lang), strict=True)))
        true_words = words(truth.split(), lang)
        was_right, is_right = (_right(words(given.split(), lang), true_words) for given in (before, after))
        self._counts.update(
            pairs=1,
            right_texts=before == truth,
            damaged_texts=before == truth != after,
            right_words=len(was_right),
            damaged_words=len(was_right - is_right),
            wrong_words=len(true_words) - len(was_right),
            mended_words=len(is_right - was_right),
        )

    def result(self) -> dict[str, float]:
        rates = {
            f"{measure}_{when}": sums[errors] / max(1, sums[length])
            for measure, errors, length in (("cer", "edits", "letters"), ("wer", "word_edits", "word_wanted"))
            for when, sums in (("before", self._before), ("after", self._after))
        }
        return {
            "characters": self._before["letters"],
            **rates,
            **{k: int(n) for k, n in self._counts.items()},
        }


def _right(given: Sequence[str], wanted: Sequence[str]) -> set[int]:
    """The places of the true words that a text has, in order."""
    blocks = LCSseq.opcodes(wanted, given).as_list()
    return {place for edit, start, end, _, _ in blocks if edit == "equal" for place in range(start, end)}
