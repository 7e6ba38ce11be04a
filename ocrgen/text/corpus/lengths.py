"""How long a corpus's units are, and so whether whole ones can stand for a heading or a label."""

import bisect
from collections.abc import Mapping
from typing import NamedTuple

_FAIR_VARIETY, _LEAST_VARIETY = 20, 3  # distinct short units
_STRETCH = 4


class UnitLengths(NamedTuple):
    parallel: bool  # most units have a translation
    lengths: list[int]  # in rising order; of parallel text, those of the translated units

    @classmethod
    def of(cls, translations: Mapping[str, str]) -> "UnitLengths":
        """From some distinct units, each with its translation or ""."""
        translated = [text for text, translation in translations.items() if translation]
        parallel = 2 * len(translated) > len(translations)
        return cls(parallel, sorted(map(len, translated if parallel else translations)))

    def longest_whole(self, max_chars: int) -> int:
        """The length up to which whole units are drawn, or 0 if so few are short that they would repeat.

        A fragment has no translation, so parallel text may run longer and repeat more.
        """
        if self.parallel:
            within = self.lengths[: bisect.bisect(self.lengths, _STRETCH * max_chars)]
            enough = within[: min(_FAIR_VARIETY, len(self.lengths) // 2 + 1)]
            if len(within) >= min(_LEAST_VARIETY, len(self.lengths) / 2):
                return max(max_chars, enough[-1])
        fitting = bisect.bisect(self.lengths, max_chars)
        return max_chars if fitting >= min(_FAIR_VARIETY, len(self.lengths) / 2) else 0
