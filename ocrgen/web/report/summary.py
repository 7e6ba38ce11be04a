"""The facts behind a report. They come from the merged statistics and the shards' tables, not the samples."""

import math
import unicodedata
from collections import Counter
from typing import NamedTuple

import numpy as np

from ocrgen.core.language_data import alphabet_of
from ocrgen.core.languages import language
from ocrgen.core.unicode.locales import lower
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.manifest import Manifest
from ocrgen.shards.packing import text_hash
from ocrgen.shards.statistics import Statistics

RARE = 10  # a character seen fewer times than this
_COMMONEST_TEXTS = 8
_UNPOINTED = ("Arab", "Hebr", "Syrc")  # ordinary text in these scripts has no vowel marks
_NO_TEXT = np.uint64(text_hash(b""))


class AlphabetCoverage(NamedTuple):
    """A language's legible characters against the letters that it needs, whatever their case."""

    lang: str
    alphabet: int  # 0 where it is not known
    seen: int  # characters of any sort, with repeats
    missing: list[str]
    rare: list[str]  # rarest first

    @classmethod
    def of(cls, lang: str, characters: Counter[str]) -> "AlphabetCoverage":
        counts = Counter[str]()
        for character, times in characters.items():
            counts[lower(character, lang)] += times
        alphabet = sorted({lower(letter, lang) for letter in alphabet_of(lang) if _is_needed(letter, lang)})
        letters = alphabet or [letter for letter in sorted(counts) if letter.isalpha()]
        rare = sorted((letter for letter in letters if 0 < counts[letter] < RARE), key=counts.__getitem__)
        missing = [letter for letter in alphabet if not counts[letter]]
        return cls(lang, len(alphabet), counts.total(), missing, rare)

    def shortfall(self) -> tuple[float, float]:
        """The shares of the alphabet that are missing, and rare."""
        size = self.alphabet or math.inf
        return len(self.missing) / size, len(self.rare) / size


def _is_needed(character: str, lang: str) -> bool:
    """Alphabets also list joiners, symbols and marks that are seldom written."""
    category = unicodedata.category(character)
    return category[0] == "L" or (category[0] == "M" and language(lang).script not in _UNPOINTED)


class DatasetSummary(NamedTuple):
    manifest: Manifest
    statistics: Statistics
    coverage: list[AlphabetCoverage]  # worst first
    copies: Counter[int]  # how many different texts come once, twice, and so on
    commonest: list[tuple[str, int]]  # repeated texts, with their counts
    by_kind: dict[str, int]  # the index of an example
    by_lang: dict[str, int]

    @property
    def repeats(self) -> int:
        """The samples whose text an earlier one has."""
        return sum((times - 1) * texts for times, texts in self.copies.items())


def summarise(dataset: StoredDataset) -> DatasetSummary:
    manifest, statistics, hashes = dataset.manifest, dataset.statistics, dataset.text_hashes()
    written = np.flatnonzero(hashes != _NO_TEXT)
    _, firsts, times = np.unique(hashes[written], return_index=True, return_counts=True)
    commonest = [
        (dataset.members(written[firsts[at]])["txt"].decode(), int(times[at]))
        for at in np.argsort(-times, kind="stable")[:_COMMONEST_TEXTS]
        if times[at] > 1
    ]
    langs = [lang for lang, _ in statistics.languages.most_common()]
    coverage = [AlphabetCoverage.of(lang, statistics.characters[lang]) for lang in langs]
    coverage.sort(key=AlphabetCoverage.shortfall, reverse=True)
    return DatasetSummary(
        manifest, statistics, coverage, Counter(times.tolist()), commonest, *_examples(dataset)
    )


def _examples(dataset: StoredDataset) -> tuple[dict[str, int], dict[str, int]]:
    """The first sample with text of each kind, and of each language."""
    manifest, by_kind, by_lang = dataset.manifest, dict[str, int](), dict[str, int]()
    for number, shard in enumerate(manifest.shards):
        table = dataset.table(number)
        rows = np.flatnonzero(table.text[: shard.count] != _NO_TEXT)
        for found, names, column in (by_kind, table.kinds, table.kind), (by_lang, table.langs, table.lang):
            for code, first in zip(*np.unique(column[rows], return_index=True), strict=True):
                found.setdefault(str(names[code]), number * manifest.shard_size + int(rows[first]))
        if (len(by_kind), len(by_lang)) == (len(manifest.kinds), len(manifest.languages)):
            break
    return by_kind, by_lang
