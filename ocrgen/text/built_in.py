"""The built-in text as one run uses it."""

from collections.abc import Callable, Iterable

from ocrgen.core.cache import Cache
from ocrgen.core.splits import Split
from ocrgen.text.prose import WordPool, load_word_pool
from ocrgen.text.settings import TextSettings
from ocrgen.text.wording import Wording


class BuiltInText:
    """The run's split, its share of phrasebook prose, and each language's words, loaded once.

    `uncovered` gives those of some letters that the run's fonts cannot draw. `wording` serves the
    languages that have no phrasebook.
    """

    def __init__(
        self,
        cache: Cache,
        settings: TextSettings | None = None,
        split: Split = "train",
        uncovered: Callable[[Iterable[str]], set[str]] = lambda letters: set(),
        wording: Wording | None = None,
    ) -> None:
        self.wording = wording or Wording()
        self.split = split
        self.phrasebook_share = (settings or TextSettings()).phrasebook_share
        self._cache = cache
        self._uncovered = uncovered
        self._word_pools: dict[str, WordPool] = {}

    def word_pool(self, lang: str) -> WordPool:
        if lang not in self._word_pools:
            self._word_pools[lang] = load_word_pool(lang, self._cache, self._uncovered)
        return self._word_pools[lang]
