"""Drawing a word or a line, within the charset and its quota."""

from collections.abc import Callable

from ocrgen.core.cache import Cache
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.content import Locale, Parallel, Phrase
from ocrgen.text.corpus import Corpus
from ocrgen.text.corpus.passages import words_of
from ocrgen.text.settings import TextSettings
from ocrgen.text.vocabulary import pools, quota, tokens
from ocrgen.text.vocabulary.lexicon import Lexicon
from ocrgen.text.vocabulary.spelling import Charset, clusters, is_dependent

_TRIES = 30
_LONGEST_WORD = 30
_LONGEST_LINE = 70
_WHOLE_SHARE = 0.4  # of a corpus's lines, those that try for a whole sentence


class Vocabulary:
    """Text in its final case: from the corpus alone if there is one, else from the built-in pools."""

    def __init__(self, settings: TextSettings, cache: Cache, corpus: Corpus | None = None) -> None:
        self._settings = settings
        self._cache = cache
        self._corpus = corpus
        self._charset = Charset(settings.charset)
        self._free = self._charset.free()
        self._lexicons: dict[str, Lexicon] = {}
        # Sample i below this number holds character i of the charset, going round and round it.
        self.samples_for_quota = len(settings.charset) * settings.min_count

    def prepare(self, lang: str) -> None:
        """Build what drawing needs, so that workers only load it."""
        if self._corpus is None:
            self._lexicon(lang)

    def licences(self, lang: str) -> dict[str, str]:
        return pools.licences(lang) if self._corpus is None else {}

    def word(self, lang: str, target: str, rng: Rng, index: int) -> Phrase:
        """One word, without spaces."""
        if index < self.samples_for_quota:
            return self._with_quota(self._word, lang, target, rng, index, single=True)
        return self._word(lang, target, rng, index)

    def line(self, lang: str, target: str, rng: Rng, index: int) -> Phrase:
        """Two to ten words."""
        if index < self.samples_for_quota:
            return self._with_quota(self._line, lang, target, rng, index, single=False)
        return self._line(lang, target, rng, index)

    def _lexicon(self, lang: str) -> Lexicon:
        if lang not in self._lexicons:
            self._lexicons[lang] = Lexicon(lang, self._settings, self._cache)
        return self._lexicons[lang]

    def _is_profane(self, text: str, lang: str) -> bool:
        return self._corpus is None and self._lexicon(lang).is_profane(text)

    def _word(self, lang: str, target: str, rng: Rng, index: int) -> Phrase:
        text = ""
        for _ in range(_TRIES):
            if self._corpus is None:
                if phrase := self._lexicon(lang).word(target, rng):
                    return phrase
            else:
                text = self._corpus.for_sample(index).words(lang, rng, 1)
                if len(text) <= _LONGEST_WORD and any(map(str.isalnum, text)) and self._fits(text):
                    return Parallel({lang: text})
        return Parallel({lang: self._salvaged(text, lang, rng)})

    def _line(self, lang: str, target: str, rng: Rng, index: int) -> Phrase:
        for _ in range(_TRIES):
            if self._corpus is None:
                phrase: Phrase | None = self._lexicon(lang).line(target, rng)
            else:
                phrase = self._quoted_line(self._corpus.for_sample(index), lang, target, rng)
            if phrase:
                return phrase
        words = [self._word(lang, "", rng, index).say(Locale(lang)) for _ in range(rng.integer(2, 4))]
        return Parallel({lang: " ".join(words)})

    def _quoted_line(self, corpus: Corpus, lang: str, target: str, rng: Rng) -> Phrase | None:
        if rng.happens(_WHOLE_SHARE):
            phrase = corpus.short(lang, target, rng, _LONGEST_LINE)
        else:
            phrase = Parallel({lang: corpus.words(lang, rng, rng.integer(2, 10))})
        text = phrase.say(Locale(lang))
        fits = len(text) <= _LONGEST_LINE and self._fits(text)
        return phrase if fits and len(words_of(text, lang)) in pools.LINE_WORDS else None

    def _fits(self, text: str) -> bool:
        return self._charset.allows(text) and not is_dependent(text[0])

    def _salvaged(self, text: str, lang: str, rng: Rng) -> str:
        """When no whole word fits: what does fit of one, or else a string of the charset."""
        kept = "".join(list(filter(self._fits, clusters(text)))[: _LONGEST_WORD // 2])
        if kept and clean(kept) == kept:
            return kept
        free = self._free or list("0123456789")
        made = tokens.scramble(free, 8, rng)
        return made if clean(made) == made and not self._is_profane(made, lang) else rng.pick(free)

    def _with_quota(
        self,
        draw: Callable[[str, str, Rng, int], Phrase],
        lang: str,
        target: str,
        rng: Rng,
        index: int,
        single: bool,
    ) -> Phrase:
        """Text that has the index's character: as drawn, or in a real word, or else put in."""
        letter = self._charset.characters[index % len(self._charset.characters)]
        for _ in range(_TRIES if self._corpus else 2):
            phrase = draw(lang, target, rng, index)
            if letter in (text := phrase.say(Locale(lang))):
                return phrase
        lexicon = None if self._corpus else self._lexicon(lang)
        if lexicon and (word := lexicon.word_with(letter, rng)):
            rest = "".join(words_of(text, lang)[1:])
            made = word if single else f"{word} {rest}"
        else:
            word = quota.carrier(letter, self._charset, lexicon.clusters if lexicon else (), rng)
            made = quota.spliced(text, word, rng)
        sound = clean(made) == made and not self._is_profane(made, lang)
        if sound and (single or len(words_of(made, lang)) in pools.LINE_WORDS):
            return Parallel({lang: made})
        return Parallel({lang: word if single else f"{word} {word}"})
