"""The user's text with a translator behind it, to be drawn in its own language or in any other.

Sample *i* draws only from its own window of the text, whatever its attempt. Windows slide over a pool
of pages, so a run needs the translations of its samples' windows only, and none depends on the count.
"""

import functools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from ocrgen.core.errors import Rejected
from ocrgen.core.languages import BUILT_IN, join_sentences
from ocrgen.text.corpus import spread
from ocrgen.text.corpus.sampling import Corpus, Unit
from ocrgen.text.translation.service import GLOSSARY, Translations

PAGE = 16  # consecutive passages, so that paragraphs still run on
WINDOW = 4  # pages


class TranslatedCorpus(Corpus):
    def __init__(
        self,
        plain: Corpus,
        translations: Translations,
        langs: Sequence[str],
        start: int,
    ) -> None:
        """`start` is the place of sample 0's window. Each later sample's is one page further on."""
        super().__init__(plain.contents, tuple(langs or plain.languages), start)
        self._translations = translations
        self._source = plain.languages[0]
        self._window = functools.lru_cache(64)(self._find_window)

    def for_sample(self, index: int, anywhere: bool = False) -> Self:
        moved = super().for_sample(index, anywhere)
        moved._start += index
        return moved

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.languages, *BUILT_IN]))

    def page_count(self, lang: str) -> int:
        """A translator is given Markdown's paragraphs as plain passages, so they are drawn as such."""
        return 0

    def origin(self, lang: str) -> str:
        """The language from which text that is drawn in `lang` starts."""
        return lang if self.size(lang) else self._source

    def needs(self, lang: str, target: str) -> list[str]:
        """The languages into which the translator must put the text. The text's own columns need none."""
        return [tag for tag in dict.fromkeys((lang, target)) if tag and not self.size(tag)]

    def pages(self, origin: str) -> int:
        """How many pages the pool has. After that many samples the windows come round again."""
        return min(math.ceil(self.size(origin) / PAGE), self._translations.settings.pool // PAGE)

    def sentences(self, origin: str, samples: Iterable[int]) -> list[str]:
        """All that the samples with these indices can draw, some of it twice."""
        pages = sorted(
            {(self._start + sample + n) % self.pages(origin) for sample in samples for n in range(WINDOW)}
        )
        rows = (row for page in pages for row in self._page(origin, page))
        return [unit.text for row in rows for unit in Corpus._read_units(self, origin, "", row)]

    def characters(self, lang: str) -> dict[str, int]:
        """For a language that comes from the translator, the count is that of the first window."""
        if self.size(lang):
            return super().characters(lang)
        units = (
            unit
            for row in self._window(lang, self._start % self.pages(self._source))
            for unit in self._units(lang, "", row)
        )
        return dict(Counter("".join(unit.text for unit in units)))

    def _rows(self, lang: str, target: str) -> Sequence[int]:
        if not self.needs(lang, target):
            return super()._rows(lang, target)
        if rows := self._window(lang, self._start % self.pages(self.origin(lang))):
            return rows
        raise Rejected(
            "no usable translation", f"none into '{lang}' passed the checks; try another --translator"
        )

    def _page(self, origin: str, number: int) -> range:
        """The pool is spread evenly over the text, and is walked in long strides, so windows are varied."""
        pages, size = self.pages(origin), self.size(origin)
        first = spread.position(number, pages) * math.ceil(size / PAGE) // pages * PAGE
        return range(first, min(first + PAGE, size))

    def _find_window(self, lang: str, sample: int) -> tuple[int, ...]:
        origin = self.origin(lang)
        pages = range(min(WINDOW, self.pages(origin)))
        rows = (row for n in pages for row in self._page(origin, sample + n))
        return tuple(row for row in rows if origin == lang or self._units(lang, "", row))

    def _read_units(self, lang: str, target: str, row: int) -> list[Unit]:
        origin, needed = self.origin(lang), self.needs(lang, target)
        if origin == lang and not needed:
            return super()._read_units(lang, target, row)
        cached = self._translations.cached
        originals = super()._read_units(origin, "", row)
        if origin == lang:
            return [Unit(unit.text, *cached(unit.text, lang, target)[:2]) for unit in originals]
        # People's translations of the same sentences, if the text has a column for the target.
        given = {unit.text: unit.translation for unit in super()._read_units(origin, target, row)}
        units = []
        for original, _, _ in originals:
            if (drawn := cached(original, origin, lang)).text:
                if target in needed:
                    other = cached(original, origin, target)
                    by = other.by if drawn.by == GLOSSARY else drawn.by
                    units.append(Unit(drawn.text, other.text, by))
                else:
                    units.append(
                        Unit(drawn.text, original if target == origin else given.get(original, ""), drawn.by)
                    )
        return units

    def _read_text(self, lang: str, row: int) -> str:
        if self.size(lang):
            return super()._read_text(lang, row)
        return join_sentences((unit.text for unit in self._units(lang, "", row)), lang)
