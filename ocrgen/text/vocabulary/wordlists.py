"""Real words of each built-in language, from wordfreq where it has them."""

import functools
import re
import unicodedata
from collections.abc import Callable

from ocrgen.core.language_data import Respelling, language_data
from ocrgen.core.languages import language
from ocrgen.core.unicode import locales, segments
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.vocabulary.spelling import clusters, stands_alone

LONGEST = 18
_TOP = 45_000
_SCRIPTS = {"Hans": {"Hani"}, "Hant": {"Hani"}, "Jpan": {"Hani", "Hira", "Kana"}, "Kore": {"Hang"}}
_STUTTER = re.compile(r"(.)\1\1")
_VOWEL = re.compile("[aeiouy]")


def is_word_of(lang: str) -> Callable[[str], bool]:
    """A test for well-formed words in a language's own letters."""
    scripts = _SCRIPTS.get(language(lang).script)
    letters = frozenset(locales.exemplars(lang))

    def native(letter: str) -> bool:
        if scripts:
            return segments.script_of(letter) in scripts or letter == "ー"
        return letter in letters or letter in "'\u200c"

    def test(word: str) -> bool:
        if not 0 < len(word) <= LONGEST or "'" in (word[0], word[-1]) or _STUTTER.search(word):
            return False
        return all(map(native, word)) and (word.isascii() or all(map(stands_alone, clusters(word))))

    return test


def ranked(lang: str) -> list[str]:
    """Words in lower case, the most frequent first."""
    rules = language_data(lang).words
    if not rules.wordfreq:
        return []
    import wordfreq

    words = (
        functools.reduce(_respelt, rules.respell, clean(word))
        for word in wordfreq.top_n_list(rules.wordfreq, _TOP)
    )
    native = filter(is_word_of(lang), words)
    # Past the commonest words, Latin tokens with no vowel or of two letters are mostly noise.
    return [
        word
        for rank, word in enumerate(native)
        if rank < 2000 or not word.isascii() or (len(word) > 2 and _VOWEL.search(word))
    ]


def for_prose(lang: str) -> list[str]:
    """Like `ranked`, from the shorter list and by one regular expression, which is many times quicker."""
    data, letters = language_data(lang), locales.exemplars(lang)
    if not (code := data.prose.wordfreq or data.words.wordfreq):
        return []
    import wordfreq

    listed = "\n".join(word for band in wordfreq.get_frequency_list(code, "small") for word in band)
    alphabet = "\u4e00-\u9fff" if language(lang).script in ("Hans", "Hant") else re.escape(letters)
    word = rf"^(?![^\n]*(?:'$|([^\n])\1\1))[{alphabet}][{alphabet}'\u200c]{{0,{LONGEST - 1}}}$"
    words = (found[0] for found in re.finditer(word, unicodedata.normalize("NFC", listed), re.MULTILINE))
    return [
        functools.reduce(_respelt, data.words.respell, word)
        for rank, word in enumerate(words)
        if (rank < 300 or (len(word) > 2 and _VOWEL.search(word)) if word.isascii() else _is_whole(word))
    ]


def _is_whole(word: str) -> bool:
    return stands_alone(word) and word[-1] != "\u200c"


def _respelt(word: str, rule: Respelling) -> str:
    if rule.old not in word:
        return word
    return re.sub(rule.within, lambda match: match[0].replace(rule.old, rule.new, 1), word)
