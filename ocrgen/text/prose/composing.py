"""Composing sentences and headings from a pool of words."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ocrgen.core.language_data import language_data
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode import formats, locales
from ocrgen.text import profanity
from ocrgen.text.content import Locale, Phrase
from ocrgen.text.prose.marks import marks_of
from ocrgen.text.prose.word_pool import WordPool

_CLAUSES = (1, 1, 1, 2, 2, 2, 3)  # in a sentence
_CONTENT_WORDS = (2, 6)  # in a clause
# Shares of the content words.
_NUMBERS, _MENTIONS, _CARRIERS = 0.025, 0.03, 0.24
_QUOTED, _BRACKETED = 0.015, 0.012
_QUESTIONS = 0.05  # of sentences
_FLATNESS = 90  # content words follow Zipf's law from this rank on
_FIRST_SYLLABLE, _FINALS = 0xAC00, 28  # Unicode orders Hangul so that every 28th has no final consonant


@dataclass(eq=False, slots=True)
class Composed:
    """Text in one language, with no translation. It is composed when first said, as most is never drawn."""

    lang: str
    compose: Callable[[Locale, Rng], str]
    seed: int
    by: str = ""
    _said: tuple[Locale, str] | None = None

    def say(self, locale: Locale) -> str:
        if locale.lang != self.lang:
            return ""
        if not self._said or self._said[0] != locale:
            rng, is_profane = Rng(self.seed), profanity.detector(self.lang)
            while is_profane(text := self.compose(locale, rng)):
                pass
            self._said = locale, text
        return self._said[1]


class Prose:
    """The prose of one sample.

    `mentions` are the names, dates and prices that recur in it. `loans` are the words of another language
    that its writer mixes in, if any.
    """

    def __init__(
        self, lang: str, pool: WordPool, mentions: Sequence[Phrase] = (), loans: Sequence[str] = ()
    ) -> None:
        self._lang, self._pool, self._mentions, self._loans = lang, pool, mentions, loans
        self._rules, self._marks = language_data(lang).prose, marks_of(lang)
        self._endings = self._rules.endings.split()

    def sentence(self, rng: Rng) -> Phrase:
        return Composed(self._lang, self._sentence, rng.getrandbits(48))

    def heading(self, rng: Rng, length: int) -> Phrase:
        """One or more words with no full stop, about as wide as `length` Latin letters."""
        return Composed(self._lang, functools.partial(self._heading, length), rng.getrandbits(48))

    def _sentence(self, locale: Locale, rng: Rng) -> str:
        marks, text = self._marks, ""
        clauses = rng.pick(_CLAUSES)
        for _ in range(clauses):
            size = rng.integer(*_CONTENT_WORDS) + 2 * (clauses == 1)
            words = [] if self._rules.particles or rng.happens(0.4) else [self._function_word(rng)]
            for left in reversed(range(size)):
                self._add(words, self._noun(locale, rng), left > 0, rng)
            text += (rng.pick(marks.breaks) if text else "") + self._joined(words)
        if self._endings:
            text += ("" if self._rules.attached else marks.space) + rng.pick(self._endings).replace("_", " ")
        return (marks.question if rng.happens(_QUESTIONS) else marks.statement).format(self._opened(text))

    def _heading(self, length: int, locale: Locale, rng: Rng) -> str:
        words: list[str] = []
        for left in reversed(range(max(1, round(length / 9)))):
            self._add(words, self._content_word(rng), left > 0 and rng.happens(0.6), rng)
        return self._opened(self._joined(words))

    def _add(self, words: list[str], word: str, more: bool, rng: Rng) -> None:
        """Add a content word and, if `more` follow, perhaps the function words that lead to the next."""
        rules = self._rules
        if not (more and rng.happens(rules.linked)):
            words.append(word)
        elif rules.attached:
            closed, _, opened = rng.pick(self._pool.function).partition("/")
            is_open = (ord(word[-1]) - _FIRST_SYLLABLE) % _FINALS == 0
            words.append(word + (opened if opened and is_open else closed))
        else:
            words += word, self._function_word(rng)
            if not rules.particles and rng.happens(0.3) and (other := self._function_word(rng)) != words[-1]:
                words.append(other)

    def _function_word(self, rng: Rng) -> str:
        words = self._pool.function
        if self._rules.particles:
            return rng.pick(words)
        return words[int(rng.log_uniform(2, len(words) + 2)) - 2]

    def _content_word(self, rng: Rng) -> str:
        if self._pool.carriers and rng.happens(_CARRIERS):
            return rng.pick(rng.pick(self._pool.carriers).split())
        return _by_rank(self._pool.content, rng)

    def _noun(self, locale: Locale, rng: Rng) -> str:
        """A content word, or what stands in its place: a number, a name, a loan or a quotation."""
        luck = rng.random()
        if (luck := luck - _NUMBERS) < 0:
            return _number(locale, rng)
        if (luck := luck - _MENTIONS) < 0 and self._mentions:
            return rng.pick(self._mentions).say(locale) or self._content_word(rng)
        if (luck := luck - _QUOTED - _BRACKETED) < 0:
            words = self._joined([self._content_word(rng) for _ in range(rng.integer(1, 3))])
            return (self._marks.quotes if luck < -_BRACKETED else self._marks.brackets).format(words)
        if self._loans and luck < self._rules.loan_share:
            return _by_rank(self._loans, rng)
        return self._content_word(rng)

    def _joined(self, words: list[str]) -> str:
        if self._marks.space:
            return " ".join(words)
        text = words[0]
        for word in words[1:]:  # two figures or Latin words need a space in any script
            apart = (text[-1].isascii() or text[-1].isdigit()) and (word[0].isascii() or word[0].isdigit())
            text += " " + word if apart else word
        return text

    def _opened(self, text: str) -> str:
        return locales.capitalised(text, self._lang) if text[0].islower() else text


def _by_rank(words: Sequence[str], rng: Rng) -> str:
    return words[int(rng.log_uniform(_FLATNESS, len(words) + _FLATNESS)) - _FLATNESS]


def _number(locale: Locale, rng: Rng) -> str:
    match rng.integer(0, 5):
        case 0:
            return formats.percent(rng.integer(1, 99), *locale)
        case 1:
            return formats.digits(str(rng.integer(1880, 2030)), *locale)
        case 2:
            return formats.number(rng.uniform(0.1, 99), *locale, decimals=1)
        case _:
            return formats.number(int(rng.log_uniform(2, 50_000)), *locale)
