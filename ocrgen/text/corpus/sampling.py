"""Opening a corpus, and drawing text from it."""

import functools
import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.languages import gap_after, language
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode import segments
from ocrgen.text.content import Parallel, Passage, Phrase
from ocrgen.text.corpus import index, pairing, tables
from ocrgen.text.corpus.decoding import suffix
from ocrgen.text.corpus.lengths import UnitLengths
from ocrgen.text.corpus.passages import words_of
from ocrgen.text.settings import TextSettings

_NOTES = frozenset({"README", "LICENSE", "LICENCE", "COPYING", "NOTICE", "SOURCE"})
_SURVEYED_ROWS = 200
_SHORT_TRIES = 60
_PARAGRAPH_TRIES = 4


class Unit(NamedTuple):
    """A sentence or so, with its translation or ""."""

    text: str
    translation: str
    by: str = "corpus"


class Corpus:
    """The user's text. Every draw depends only on the `rng` that it is given."""

    def __init__(self, rows: index.Index, languages: tuple[str, ...], hashes: list[str]) -> None:
        self.languages = languages
        self.hashes = hashes
        self._index = rows
        self._units = functools.lru_cache(maxsize=2048)(self._read_units)
        self._words = functools.lru_cache(maxsize=512)(self._read_words)
        self._lengths = functools.lru_cache(maxsize=1024)(self._measure_lengths)

    def __reduce__(self) -> tuple[type["Corpus"], tuple[object, ...]]:
        return Corpus, (self._index, self.languages, self.hashes)

    @classmethod
    def open(
        cls,
        settings: TextSettings,
        cache: Cache,
        langs: Sequence[str],
        targets: Sequence[str],
        share: tuple[float, float] = (0, 1),
    ) -> "Corpus":
        """The text of `settings.files`, indexed on first use.

        `targets` are the languages that the user asked for, since a table with no header takes its
        second column's from them. `share` keeps the lines whose hash, as a fraction, lies in that range.
        """
        langs, targets = ([*dict.fromkeys(language(tag).tag for tag in tags)] for tags in (langs, targets))
        share = (float(share[0]), float(share[1]))
        files = _files(settings.files)
        try:
            hashes = [cache.file_hash(file) for file in files]
        except OSError as error:
            raise OcrgenError(
                f"cannot open {error.filename}: {error.strerror}; check its permissions"
            ) from None
        formats = [suffix(file) for file in files]
        key = [index.VERSION, hashes, formats, settings.encoding, langs, targets, share]

        def write(path: Path) -> None:
            batches = (tables.read_columns(file, langs, targets, settings.encoding) for file in files)
            index.build(path, itertools.chain.from_iterable(batches), langs, share)
            for file, sha256 in zip(files, hashes, strict=True):
                if cache.file_hash(file) != sha256:  # or the index would be kept under the old content's name
                    raise OcrgenError(f"{file} changed while it was read; run again once it is complete")

        rows = index.Index(cache.file("corpus", key, ".index", write))
        found = [tag for tag, starts in rows.starts.items() if len(starts)]
        missing = [tag for tag in langs if tag not in found]
        if missing or not found:
            source = ", ".join(map(str, settings.files))
            part = "" if share == (0, 1) else " in this split"
            if not found:
                raise OcrgenError(f"{source} holds no text{part}; give a file with more lines")
            remedy = "choose one with --lang, or rename a column"
            raise OcrgenError(f"{source} has no '{missing[0]}' text{part}, only {', '.join(found)}; {remedy}")
        return cls(rows, tuple(langs or found), hashes)

    def for_sample(self, index: int) -> "Corpus":
        """The part of the text from which a sample may draw: here, all of it."""
        return self

    @property
    def columns(self) -> tuple[str, ...]:
        """Every language of which the files hold some text."""
        return tuple(tag for tag in self._index.columns if self.size(tag))

    @property
    def targets(self) -> tuple[str, ...]:
        """The languages into which the text goes when the recipe names none."""
        return self.languages

    def characters(self, lang: str) -> dict[str, int]:
        return dict(self._index.summary[lang]["characters"]) if self.size(lang) else {}

    def size(self, lang: str) -> int:
        """The number of passages in a language."""
        return len(self._index.starts.get(lang, ()))

    def row(self, lang: str, i: int) -> dict[str, str]:
        """Passage `i` of a language, in every language that has it."""
        tags = self._index.columns
        return {tag: text for tag, text in zip(tags, self._index.cells(lang, i, tags), strict=True) if text}

    def paragraph(self, lang: str, target: str, rng: Rng, sentences: int) -> Passage:
        """About that many sentences from consecutive rows, none of them twice."""
        rows = self._rows(lang, target)
        # One sentence with no translation would leave the whole page's incomplete.
        for _ in range(_PARAGRAPH_TRIES if target and self._lengths(lang, target, rows).parallel else 1):
            units = self._consecutive(lang, target, rows, rng, sentences)
            if all(unit.translation for unit in units):
                break
        return Passage([_phrase(lang, target, *unit) for unit in units])

    def short(self, lang: str, target: str, rng: Rng, max_chars: int) -> Phrase:
        """A whole short unit if there are enough of them, else the start of one, with no translation."""
        rows = self._rows(lang, target)
        lengths = self._lengths(lang, target, rows)
        longest = lengths.longest_whole(max_chars)
        for _ in range(_SHORT_TRIES if longest else 1):
            units = self._units(lang, target, rng.pick(rows))
            short = [
                unit
                for unit in units
                if len(unit.text) <= longest and (unit.translation or not lengths.parallel)
            ]
            if short:
                return _phrase(lang, target, *rng.pick(short))
        text, translation, by = rng.pick(units)
        if len(text) <= max_chars:
            return _phrase(lang, target, text, translation, by)
        words = words_of(text[: max_chars + 30], lang)[: rng.integer(2, 8)]
        start = _leading(words, max_chars) or _leading(segments.graphemes(words[0]), max_chars)
        return _phrase(lang, target, start.rstrip(",;:،、，") or text[0], "", by)

    def words(self, lang: str, rng: Rng, n: int) -> str:
        """`n` consecutive words, which run on into the next rows if need be."""
        rows = self._rows(lang, "")
        size = len(rows)
        first = rng.integer(0, size - 1)
        words = self._words(lang, rows[first])
        start = rng.integer(0, max(0, len(words) - n))
        while start and not any(map(str.isalnum, words[start])):  # French sets its "!" apart
            start -= 1
        words = words[start : start + n]
        for row in range(first + 1, first + size):
            if len(words) >= n:
                break
            words[-1] += gap_after(words[-1], lang)
            words += self._words(lang, rows[row % size])[: n - len(words)]
        return "".join(words).strip()

    def _rows(self, lang: str, target: str) -> Sequence[int]:
        """The passages from which a sample may draw."""
        return range(self.size(lang))

    def _consecutive(self, lang: str, target: str, rows: Sequence[int], rng: Rng, count: int) -> list[Unit]:
        first = rng.integer(0, len(rows) - 1)
        units = list(self._units(lang, target, rows[first]))
        del units[: rng.integer(0, max(0, len(units) - count))]  # or a long row's end is never drawn
        for row in range(first + 1, first + len(rows)):
            if len(units) >= count:
                break
            units += self._units(lang, target, rows[row % len(rows)])
        return units[: max(1, count)]

    def _read_units(self, lang: str, target: str, row: int) -> list[Unit]:
        text, translation = self._index.cells(lang, row, (lang, target))
        return [Unit(*pair) for pair in pairing.units(text, translation, lang, target)]

    def _read_text(self, lang: str, row: int) -> str:
        return self._index.cells(lang, row, (lang,))[0]

    def _read_words(self, lang: str, row: int) -> list[str]:
        return words_of(self._read_text(lang, row), lang)

    def _measure_lengths(self, lang: str, target: str, rows: Sequence[int]) -> UnitLengths:
        spread = rows[:: len(rows) // _SURVEYED_ROWS + 1]
        return UnitLengths.of(
            {unit.text: unit.translation for row in spread for unit in self._units(lang, target, row)}
        )


def _files(sources: Sequence[Path]) -> list[Path]:
    """The text files, without the notes that lie beside them in a folder."""
    files = list(find_files(sources, tables.SUFFIXES, "text"))
    return [file for file in files if file in sources or file.stem not in _NOTES] or files


def _phrase(lang: str, target: str, text: str, translation: str, by: str) -> Parallel:
    return Parallel({target: translation, lang: text} if translation else {lang: text}, by)


def _leading(parts: list[str], max_chars: int) -> str:
    runs = (run.rstrip() for run in itertools.accumulate(parts))
    return max((run for run in runs if len(run) <= max_chars), key=len, default="")
