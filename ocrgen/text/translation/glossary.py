"""Translations that are looked up whole: the user's glossary, and the phrasebook's fixed entries."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.unicode import locales
from ocrgen.text import phrasebook
from ocrgen.text.corpus import formats, tables


def _folded(text: str, lang: str) -> str:
    return (text if text.isascii() and "I" not in text else locales.lower(text, lang)).casefold()


class Lookup:
    """Pairs, found in any letter case. An exact match wins, then the first row."""

    def __init__(self, pairs: Iterable[tuple[str, str]], source: str, target: str) -> None:
        self._source, self._target = source, target
        self.exact = dict(reversed(list(pairs)))
        self._any_case = {_folded(text, source): translation for text, translation in self.exact.items()}

    def get(self, text: str) -> str:
        if not self.exact or text in self.exact:
            return self.exact.get(text, "")
        found = self._any_case.get(_folded(text, self._source), "")
        return locales.upper(found, self._target) if found and text.isupper() else found


class Glossary:
    def __init__(self, rows: Sequence[Mapping[str, str]] = ()) -> None:
        self._rows = rows
        self.languages = tuple(dict.fromkeys(tag for row in rows for tag in row))
        self.between = functools.cache(self._lookup)

    def __bool__(self) -> bool:
        return bool(self._rows)

    @classmethod
    def read(
        cls, sources: Iterable[Path], langs: Sequence[str], targets: Sequence[str], encoding: str
    ) -> "Glossary":
        rows: list[dict[str, str]] = []
        for path in find_files(sources, formats.SUFFIXES, "glossary"):
            if not (
                pairs := [row for row in tables.read_table(path, langs, targets, encoding) if len(row) > 1]
            ):
                raise OcrgenError(
                    f"the glossary {path} holds no translation; give it a column for each of two "
                    "languages, under a header such as en and de"
                )
            rows += pairs
        return cls(rows)

    def digest(self) -> str:
        return digest(self._rows)

    def _lookup(self, source: str, target: str) -> Lookup:
        pairs = ((row[source], row[target]) for row in self._rows if source in row and target in row)
        return Lookup(pairs if source != target else (), source, target)


@functools.cache
def phrasebook_lookup(source: str, target: str) -> Lookup:
    others = phrasebook.whole_entries(target) if source != target else {}
    pairs = ((text, others[path]) for path, text in phrasebook.patterns(source).items() if path in others)
    return Lookup((pair for pair in pairs if "{" not in pair[0] + pair[1]), source, target)
