"""Drawing a word or a line, within the charset and its quota."""

from collections.abc import Callable, Collection

from ocrgen.core.cache import Cache
from ocrgen.core.errors import Rejected
from ocrgen.core.seeds import Rng
from ocrgen.core.splits import Split
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.content import Locale, Parallel, Phrase
from ocrgen.text.corpus import Corpus
from ocrgen.text.corpus.passages import words_of
from ocrgen.text.settings import TextSettings
from ocrgen.text.vocabulary import pools, quota, tokens
from ocrgen.text.vocabulary.lexicon import Lexicon
from ocrgen.text.vocabulary.spelling import Charset, clusters, is_dependent

_TRIES = 30
_LONGEST = 70  # characters of a corpus in a crop
_LONGEST_SALVAGED = 15
_WHOLE_SHARE = 0.5  # of a corpus's lines, those that try for a whole sentence


class Vocabulary:
    """Text in its final case: from the corpus alone if there is one, else from the built-in pools."""

    def __init__(
        self,
        settings: TextSettings,
        cache: Cache,
        corpus: Corpus | None = None,
        undrawn: Collection[str] = (),
        split: Split = "train",
    ) -> None:
        """`undrawn` are the characters of the charset that no font has, which `text.even` passes over."""
        self._split = split
        self._settings = settings
        self._cache = cache
        self._corpus = corpus
        self._charset = Charset(settings.charset)
        self._free = self._charset.free()
        self._lexicons: dict[str, Lexicon] = {}
        # Sample i below this number holds character i of the charset, going round and round it.
        self.samples_for_quota = len(self._charset.characters) * settings.min_count
        drawn = "".join(letter for letter in self._charset.characters if letter not in undrawn)
        self._even = quota.EvenStrings(Charset(drawn or settings.charset), settings.even)

    def prepare(self, lang: str) -> None:
        """Build what drawing needs, so that workers only load it."""
        if self._corpus is None:
            self._lexicon(lang)

    def licences(self, lang: str) -> dict[str, str]:
        return pools.licences(lang) if self._corpus is None else {}

    def word(self, lang: str, target: str, rng: Rng, index: int, anywhere: bool = False) -> Phrase:
        """One word, without spaces. `anywhere` is for a retry, which must not meet the same text again."""
        return self._draw(lang, target, rng, index, anywhere, single=True)

    def line(self, lang: str, target: str, rng: Rng, index: int, anywhere: bool = False) -> Phrase:
        """Two to ten words, or a passage of the corpus that is one word."""
        return self._draw(lang, target, rng, index, anywhere, single=False)

    def _draw(self, lang: str, target: str, rng: Rng, index: int, anywhere: bool, single: bool) -> Phrase:
        if self._corpus and self._settings.verbatim:
            return self._corpus.line(lang, target, index)
        if index >= self.samples_for_quota and self._even.takes(index):
            for _ in range(_TRIES):
                text = self._even.draw(index, 1 if single else rng.integer(2, 5), rng, anywhere)
                if clean(text) == text and not self._is_profane(text, lang):
                    return Parallel({lang: text})
        corpus = self._corpus and self._corpus.for_sample(index, anywhere)

        def draw() -> Phrase:
            return (
                self._word(corpus, lang, target, rng)
                if single
                else self._line(corpus, lang, target, rng, anywhere)
            )

        return self._with_quota(draw, lang, rng, index, single) if index < self.samples_for_quota else draw()

    def _lexicon(self, lang: str) -> Lexicon:
        if lang not in self._lexicons:
            self._lexicons[lang] = Lexicon(lang, self._settings, self._cache, self._split)
        return self._lexicons[lang]

    def _is_profane(self, text: str, lang: str) -> bool:
        return self._corpus is None and self._lexicon(lang).is_profane(text)

    def _word(self, corpus: Corpus | None, lang: str, target: str, rng: Rng) -> Phrase:
        text = ""
        for _ in range(_TRIES):
            if corpus is None:
                if phrase := self._lexicon(lang).word(target, rng):
                    return phrase
            else:
                text = _unless_too_long(corpus.words(lang, rng, 1))
                if any(map(str.isalnum, text)) and self._fits(text):
                    return Parallel({lang: text})
        return Parallel({lang: self._salvaged(text, lang, rng)})

    def _line(self, corpus: Corpus | None, lang: str, target: str, rng: Rng, anywhere: bool) -> Phrase:
        for _ in range(_TRIES):
            if corpus is None:
                phrase: Phrase | None = self._lexicon(lang).line(target, rng)
            else:
                phrase = self._quoted_line(corpus, lang, target, rng, anywhere)
            if phrase:
                return phrase
        words = [self._word(corpus, lang, "", rng).say(Locale(lang)) for _ in range(rng.integer(2, 4))]
        return Parallel({lang: " ".join(words)})

    def _quoted_line(self, corpus: Corpus, lang: str, target: str, rng: Rng, anywhere: bool) -> Phrase | None:
        """A sentence with its translation, or some words. Both lie within one passage."""
        if rng.happens(_WHOLE_SHARE):
            # A retry searches, since a twin needs the translation that only a whole sentence has.
            phrase = (
                corpus.short(lang, target, rng, _LONGEST) if anywhere else corpus.sentence(lang, target, rng)
            )
            text = phrase.say(Locale(lang))
            if (
                len(text) <= _LONGEST
                and self._fits(text)
                and len(words_of(text, lang)) <= pools.LINE_WORDS[-1]
            ):
                return phrase
        text = corpus.words(lang, rng, rng.integer(2, 10), target)
        if len(text) > _LONGEST:
            words = words_of(text, lang)
            while len(words) > 1 and len(text) > _LONGEST:
                words.pop()
                text = "".join(words).strip()
        return Parallel({lang: text}) if self._fits(_unless_too_long(text)) else None

    def _fits(self, text: str) -> bool:
        return self._charset.allows(text) and not is_dependent(text[0])

    def _salvaged(self, text: str, lang: str, rng: Rng) -> str:
        """When no whole word fits: what does fit of one, or else a string of the charset."""
        kept = "".join(list(filter(self._fits, clusters(text)))[:_LONGEST_SALVAGED])
        if kept and clean(kept) == kept:
            return kept
        free = self._free or list("0123456789")
        made = tokens.scramble(free, 8, rng)
        return made if clean(made) == made and not self._is_profane(made, lang) else rng.pick(free)

    def _with_quota(
        self, draw: Callable[[], Phrase], lang: str, rng: Rng, index: int, single: bool
    ) -> Phrase:
        """Text that has the index's character: as drawn, or in a real word, or else put in."""
        letter = self._charset.characters[index % len(self._charset.characters)]
        for _ in range(_TRIES if self._corpus else 2):
            phrase = draw()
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


def _unless_too_long(word: str) -> str:
    if len(word) > _LONGEST:
        remedy = "to draw whole lines, add --set text.verbatim=true"
        raise Rejected("word too long", f"a word of the text has over {_LONGEST} characters; {remedy}")
    return word
