"""Drawing text from a corpus, evenly.

Each sample has its own place in the text, and reads on from there. The places of any run of samples lie
evenly apart, so little comes twice before most has come once, and no sample depends on another.
"""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import language
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode import segments
from ocrgen.text.content import Parallel, Passage, Phrase
from ocrgen.text.corpus import pairing, spread
from ocrgen.text.corpus.columns import MARKDOWN
from ocrgen.text.corpus.index import Share
from ocrgen.text.corpus.lengths import UnitLengths
from ocrgen.text.corpus.opening import Contents, open_index
from ocrgen.text.corpus.passages import words_of
from ocrgen.text.documents.pages import Page, page_from_json
from ocrgen.text.settings import TextSettings

_SURVEYED_ROWS = 200
_NEARBY = 8  # units after a sample's place, among which a short one is looked for first
_SHORT_TRIES = 60
_PARAGRAPH_TRIES = 4


class Unit(NamedTuple):
    """A sentence or so, with its translation or ""."""

    text: str
    translation: str
    by: str = "corpus"


@dataclass(slots=True)
class _Place:
    """How far a sample has read."""

    rows: Sequence[int]
    at: int  # the next of the rows, counted round and round them
    ahead: list[Unit] = field(default_factory=list)  # read, and not yet drawn
    begun: bool = False

    @property
    def row(self) -> int:
        return self.rows[self.at % len(self.rows)]


class Corpus:
    """The text that `--text` names. A draw depends only on its `rng` and the index of `for_sample`."""

    def __init__(
        self, contents: Contents, languages: tuple[str, ...], start: int = 0, targets: tuple[str, ...] = ()
    ) -> None:
        self.contents = contents
        self.languages = languages
        self.hashes = contents.hashes
        self._index = contents.rows
        self._start = start
        self._targets = targets
        self._turn: int | None = None  # a sample's, from which its place follows
        self._places: dict[tuple[str, str], _Place] | None = None
        self._units = functools.lru_cache(maxsize=2048)(self._read_units)
        self._words = functools.lru_cache(maxsize=512)(self._read_words)
        self._lengths = functools.lru_cache(maxsize=1024)(self._measure_lengths)
        self._paired_rows = functools.cache(self._find_paired_rows)

    def __reduce__(self) -> tuple[type["Corpus"], tuple[object, ...]]:
        return Corpus, (self.contents, self.languages, self._start, self._targets)

    @classmethod
    def open(
        cls,
        settings: TextSettings,
        cache: Cache,
        langs: Sequence[str],
        targets: Sequence[str],
        share: Share = (0, 1),
        *,
        published_share: Share = (0, 1),
        start: int = 0,
    ) -> "Corpus":
        """The text of `settings.files`, fetched and indexed on first use.

        `targets` are the languages that the user asked for, since a table with no header takes its
        second column's from them. `share` keeps the user's lines whose hash, as a fraction, lies in that
        range, and `published_share` does so for published text. `start` moves every sample's place.
        """
        langs, targets = ([*dict.fromkeys(language(tag).tag for tag in tags)] for tags in (langs, targets))
        shares = ((float(low), float(high)) for low, high in (share, published_share))
        contents = open_index(settings, cache, langs, targets, *shares)
        found = contents.rows.languages
        return cls(contents, tuple(langs or found), start, found if "opus" in settings.published else ())

    def for_sample(self, index: int, anywhere: bool = False) -> Self:
        """The corpus as one sample reads it: on from its own place, or from `anywhere`, at random."""
        view = object.__new__(type(self))  # it shares this one's caches
        vars(view).update(vars(self), _turn=None if anywhere else self._start + index, _places={})
        return view

    @property
    def columns(self) -> tuple[str, ...]:
        """Every language of which the files hold some text."""
        return self._index.languages

    @property
    def targets(self) -> tuple[str, ...]:
        """The languages into which the text goes when the recipe names none."""
        return self._targets or self.languages

    def characters(self, lang: str) -> dict[str, int]:
        return dict(self._index.summary[lang]["characters"]) if self.size(lang) else {}

    def size(self, lang: str) -> int:
        """The number of passages in a language."""
        return len(self._index.starts.get(lang, ()))

    def row(self, lang: str, i: int) -> dict[str, str]:
        """Passage `i` of a language, in every language that has it."""
        tags = self.columns
        return {tag: text for tag, text in zip(tags, self._index.cells(lang, i, tags), strict=True) if text}

    def page_count(self, lang: str) -> int:
        """How many pages its Markdown makes in a language."""
        return self.size(MARKDOWN + lang)

    def page(self, lang: str, index: int) -> Page:
        """Page `index` of its Markdown, counted round and round the pages."""
        return page_from_json(self._read_text(MARKDOWN + lang, index % self.page_count(lang)))

    def line(self, lang: str, target: str, index: int) -> Phrase:
        """Passage `index` whole, counted round and round the passages."""
        text, translation = self._index.cells(lang, index % self.size(lang), (lang, target))
        return _phrase(lang, target, text, translation, "corpus")

    def paragraph(self, lang: str, target: str, rng: Rng, sentences: int) -> Passage:
        """About that many sentences from consecutive rows, none of them twice."""
        count = max(1, sentences)
        is_parallel = target and self._lengths(lang, target, self._rows(lang, target)).parallel
        # One sentence with no translation would leave the whole page's incomplete.
        for _ in range(_PARAGRAPH_TRIES if is_parallel else 1):
            ahead = self._ahead(lang, target, rng, count)
            units = dict.fromkeys(ahead[:count])
            del ahead[:count]
            if all(unit.translation for unit in units):
                break
        return Passage([_phrase(lang, target, *unit) for unit in units])

    def sentence(self, lang: str, target: str, rng: Rng) -> Phrase:
        """A whole unit of the passage that `words` would take next."""
        units = self._units(lang, target, self._place(lang, target, rng).row)
        return _phrase(lang, target, *rng.pick(units))

    def short(self, lang: str, target: str, rng: Rng, max_chars: int) -> Phrase:
        """A whole short unit if there are enough of them, else the start of one, with no translation."""
        rows = self._rows(lang, target)
        lengths = self._lengths(lang, target, rows)
        longest = lengths.longest_whole(max_chars)

        def fits(unit: Unit) -> bool:
            return len(unit.text) <= longest and bool(unit.translation or not lengths.parallel)

        ahead = self._ahead(lang, target, rng, 1)
        while longest and len(ahead) < min(_NEARBY, len(rows)) and not any(map(fits, ahead)):
            ahead += self._next_units(lang, target, rng)
        if unit := next(filter(fits, ahead), None):
            ahead.remove(unit)
            return _phrase(lang, target, *unit)
        for _ in range(_SHORT_TRIES if longest else 0):
            if short := list(filter(fits, self._units(lang, target, rng.pick(rows)))):
                return _phrase(lang, target, *rng.pick(short))
        text, translation, by = ahead.pop(0)
        if len(text) <= max_chars:
            return _phrase(lang, target, text, translation, by)
        words = words_of(text[: max_chars + 30], lang)[: rng.integer(2, 8)]
        start = _leading(words, max_chars) or _leading(segments.graphemes(words[0]), max_chars)
        return _phrase(lang, target, start.rstrip(",;:،、，") or text[0], "", by)

    def words(self, lang: str, rng: Rng, n: int, target: str = "") -> str:
        """`n` consecutive words of the next passage, or all of it if it has fewer."""
        place = self._place(lang, target, rng)
        words = self._words(lang, place.row)
        place.at += 1
        start = rng.integer(0, max(0, len(words) - n))
        while start and not any(map(str.isalnum, words[start])):  # French sets its "!" apart
            start -= 1
        return "".join(words[start : start + n]).strip()

    def _rows(self, lang: str, target: str) -> Sequence[int]:
        """The passages from which a sample may draw."""
        return self._paired_rows(lang, target)

    def _find_paired_rows(self, lang: str, target: str) -> range:
        """Where a language is paired with several others in turn, the stretch that has the target."""
        if not (every := range(self.size(lang))):
            raise OcrgenError(
                f"the Markdown in '{lang}' has no words outside code and formulas; draw documents"
            )
        others = sum(self.size(tag) for tag in self.columns if tag != lang)
        if not self.size(target) or others < len(every):
            return every
        own, paired = self._index.starts[lang], self._index.starts[target]
        return every[own.searchsorted(paired[0]) : own.searchsorted(paired[-1], "right")] or every

    def _place(self, lang: str, target: str, rng: Rng) -> _Place:
        places = {} if self._places is None else self._places
        if (place := places.get((lang, target))) is None:
            rows = self._rows(lang, target)
            at = (
                rng.integer(0, len(rows) - 1)
                if self._turn is None
                else spread.position(self._turn, len(rows))
            )
            place = places[lang, target] = _Place(rows, at)
        return place

    def _next_units(self, lang: str, target: str, rng: Rng) -> list[Unit]:
        place = self._place(lang, target, rng)
        units = self._units(lang, target, place.row)
        place.at += 1
        return units

    def _ahead(self, lang: str, target: str, rng: Rng, count: int) -> list[Unit]:
        """The units that come next: `count` or more if there are. The caller removes what it draws."""
        place = self._place(lang, target, rng)
        for _ in place.rows:
            if len(place.ahead) >= count:
                break
            place.ahead += self._units(lang, target, place.row)
            place.at += 1
            if not place.begun:  # or a long row's end is never drawn
                del place.ahead[: rng.integer(0, max(0, len(place.ahead) - count))]
                place.begun = True
        return place.ahead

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


def _phrase(lang: str, target: str, text: str, translation: str, by: str) -> Parallel:
    return Parallel({target: translation, lang: text} if translation else {lang: text}, by)


def _leading(parts: list[str], max_chars: int) -> str:
    runs = (run.rstrip() for run in itertools.accumulate(parts))
    return max((run for run in runs if len(run) <= max_chars), key=len, default="")
