"""Words and lines of one built-in language."""

import functools
import unicodedata
from collections.abc import Mapping

from ocrgen.core.cache import Cache
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.core.splits import Split
from ocrgen.core.unicode import formats
from ocrgen.text import phrasebook, profanity
from ocrgen.text.content import Parallel
from ocrgen.text.corpus.passages import words_of
from ocrgen.text.scripts import is_spaceless
from ocrgen.text.settings import TextSettings
from ocrgen.text.vocabulary import pools, tokens
from ocrgen.text.vocabulary.spelling import CASES, Charset, cased

_AMPLE = 50  # a smaller pool is drawn less often, so that a narrow charset repeats no few words
_NATIVE_DIGITS = 0.4
_TRIES = 12
_LONGEST_LINE = 60
_TOKEN_POOLS = {
    "phrasebook": "word_entry",
    "running": "frequent",
    "punctuated": "frequent",
    "compound": "frequent",
    "vowelled": "frequent",
    "url": "host",
}
_LINE_POOLS = {"phrasebook": "line_entry"}
_MADE = frozenset(
    {"code", "url", "random", "punctuated", "compound"}
)  # not screened when the pools were built


class Lexicon:
    """`word` and `line` give None where the charset or the profanity list refused the draw."""

    def __init__(self, lang: str, settings: TextSettings, cache: Cache, split: Split = "train") -> None:
        self.lang = lang
        self._pools = pools.load(lang, settings, cache)
        for name in pools.BY_PATH:
            self._pools[name] = [
                path for path in self._pools[name] if phrasebook.split_of(path) in (None, split)
            ]
        self._charset = Charset(settings.charset)
        self._detector = None if settings.profanity else profanity.detector(pools.vocabulary_tag(lang))
        self._kinds = self._available(tokens.suited(settings.tokens, lang), _TOKEN_POOLS, "random")
        self._line_kinds = self._available(settings.lines, _LINE_POOLS, "run")
        # Each case, then the others to fall back on if the charset lacks its letters.
        self._cases = Weighted(
            {(case, *(other for other in CASES if other != case)): w for case, w in settings.cases.items()}
        )
        self._punctuation = tokens.punctuation(lang)
        self._gap = "" if is_spaceless(lang) else " "
        self.clusters = [*self._pools["cluster"], *self._charset.free()]
        self._longest_random = 9 if len(set(self._pools["cluster"])) < 200 else 4  # letters, or syllables

    def _available(self, weights: Mapping[str, float], sources: dict[str, str], last: str) -> Weighted[str]:
        sizes = {kind: len(self._pools.get(sources.get(kind, kind), range(_AMPLE))) for kind in weights}
        scaled = {kind: weight * min(1, sizes[kind] / _AMPLE) for kind, weight in weights.items()}
        return Weighted(scaled if any(scaled.values()) else {last: 1})

    def is_profane(self, text: str) -> bool:
        return self._detector is not None and self._detector(text)

    def word(self, target: str, rng: Rng) -> Parallel | None:
        kind, cases = self._kinds.draw(rng), self._cases.draw(rng)
        if kind == "phrasebook":
            return self._entry(rng.pick(self._pools["word_entry"]), target, cases)
        text = self._token(kind, cases, rng)
        return Parallel({self.lang: text}) if text else None

    def line(self, target: str, rng: Rng) -> Parallel | None:
        kind, cases = self._line_kinds.draw(rng), self._cases.draw(rng)
        if kind == "phrasebook":
            return self._entry(rng.pick(self._pools["line_entry"]), target, cases)
        if kind == "address":
            text = self._charset.spell(rng.pick(self._pools["address"]), self.lang, cases)
        else:
            text = self._run(cases, rng)
        return Parallel({self.lang: text}) if text else None

    def word_with(self, letter: str, rng: Rng) -> str:
        """A real word that has exactly this character, or ""."""
        words, small = self._all_words, cased(letter, "lower", self.lang)
        at = words.find(small, rng.integer(0, len(words)))
        if at < 0 and (at := words.find(small)) < 0:
            return ""
        word = words[words.rfind("\n", 0, at) + 1 : words.find("\n", at)]
        forms = (cased(word, case, self.lang) for case in self._cases.draw(rng))
        return next((form for form in forms if letter in form and self._charset.allows(form)), "")

    @functools.cached_property
    def _all_words(self) -> str:
        return "\n".join([*self._pools["frequent"], *self._pools["rare"], ""])

    def _entry(self, path: str, target: str, cases: tuple[str, ...]) -> Parallel:
        text = self._charset.spell(phrasebook.patterns(self.lang)[path], self.lang, cases)
        if target and (translation := phrasebook.patterns(target).get(path)):
            return Parallel({target: translation, self.lang: text}, phrasebook.BY)
        return Parallel({self.lang: text})

    def _token(self, kind: str, cases: tuple[str, ...], rng: Rng) -> str:
        lang = self.lang
        match kind:
            case "running":  # as often as in running text, by Zipf's law
                words = self._pools["frequent"]
                text = words[int(rng.log_uniform(2, len(words) + 2)) - 2]
            case "frequent":
                text = self._frequent(rng)
            case "compound":
                text = "".join([self._frequent(rng) for _ in range(2 + rng.happens(0.25))])
            case "vowelled":
                text = tokens.vowelled(self._frequent(rng), lang, rng)
            case "phrasebook":
                text = phrasebook.patterns(lang)[rng.pick(self._pools["word_entry"])]
            case "number":
                text = formats.digits(tokens.number(rng), lang, rng.happens(_NATIVE_DIGITS))
            case "price":
                text, cases = rng.pick(self._pools["price"]), ()
            case "code":
                text, cases = tokens.code(rng), ()
            case "url":
                text, lang = tokens.url(self._pools["host"], rng), "en"
                cases = ("upper", "lower") if cases[0] == "upper" and rng.happens(0.4) else ("lower", "upper")
            case "punctuated":
                words = [self._frequent(rng), self._frequent(rng)]
                text = rng.pick(self._punctuation).format(*(cased(word, cases[0], lang) for word in words))
                cases = ("upper",) if cases[0] == "upper" else ()
            case "random":
                text = unicodedata.normalize("NFC", tokens.scramble(self.clusters, self._longest_random, rng))
                text = (
                    cased(text, "lower", lang)
                    if cases[0] == "title" and not self._charset.characters
                    else text
                )
            case _:
                text = rng.pick(self._pools[kind])
        text = self._charset.spell(text, lang, cases)
        return "" if kind in _MADE and self.is_profane(text) else text

    def _frequent(self, rng: Rng) -> str:
        """A flattened Zipf distribution: a word's probability falls with its rank to the power of 2/3."""
        words = self._pools["frequent"]
        return words[int(rng.random() ** 3 * len(words))]

    def _run(self, cases: tuple[str, ...], rng: Rng) -> str:
        wanted = 2 + int(rng.random() ** 1.5 * 9)
        later = ("lower", *cases) if cases[0] == "title" and rng.happens(0.5) else cases  # as a sentence
        words: list[str] = []
        for _ in range(wanted + _TRIES):
            if word := self._token(self._kinds.draw(rng), later if words else cases, rng):
                words.append(word)
            if len(words) == wanted or (len(words) > 1 and sum(map(len, words)) > _LONGEST_LINE):
                break
        if len(words) < 2:
            return ""
        text = words[0]
        for word in words[1:]:  # figures and Latin words need a space in any script
            text += (
                " " if text[-1] < "\u0e00" or word[0] < "\u0e00" or word[0].isdigit() else self._gap
            ) + word
        if not self._gap and len(words_of(text, self.lang)) not in pools.LINE_WORDS:
            return ""
        return "" if self.is_profane(text) else text
