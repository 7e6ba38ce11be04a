"""Real words of each built-in language, from wordfreq where it has them, and else from other sources."""

import functools
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Callable

from ocrgen.core.language_data import Respelling, alphabet_of, language_data
from ocrgen.core.languages import FOLDER, files_of, language
from ocrgen.core.unicode import locales, segments
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.vocabulary import sources
from ocrgen.text.vocabulary.spelling import clusters, stands_alone

LONGEST = 18
AMPLE = 2000  # words; a shorter list repeats itself too much to train on
COUNTS = FOLDER / "shared" / "word_counts.toml"
_TOP = 45_000
_SCRIPTS = {"Hans": {"Hani"}, "Hant": {"Hani"}, "Jpan": {"Hani", "Hira", "Kana"}, "Kore": {"Hang"}}
_STUTTER = re.compile(r"(.)\1\1")
_VOWEL = re.compile("[aeiouy]")


def is_word_of(lang: str) -> Callable[[str], bool]:
    """A test for well-formed words in a language's own letters."""
    scripts = _SCRIPTS.get(language(lang).script)
    letters = frozenset(alphabet_of(lang))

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
        return gathered(lang)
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


def gathered(lang: str) -> list[str]:
    """The words of a language that wordfreq lacks: everyday ones first, and names last."""
    return list(dict.fromkeys([*clean(language_data(lang).words.common).split(), *_origins(lang)]))[:_TOP]


def count(lang: str) -> dict[str, int]:
    """How many words each source adds to a language's list. It builds the list; `counts` is quick."""
    if language_data(lang).words.wordfreq:
        return {"wordfreq": len(set(ranked(lang)))}
    origins = _origins(lang)
    return dict(Counter(origins[word] for word in gathered(lang) if word in origins).most_common())


def counts(lang: str) -> dict[str, int]:
    """What `count` gave when `docs/count_words.py` last ran; {} for a language that it did not see."""
    return _stored_counts().get(next(reversed(files_of(lang)), ""), {})


def licences(lang: str) -> dict[str, str]:
    """The licence of each source of a language's words."""
    if language_data(lang).words.wordfreq:
        return {"wordfreq": "CC-BY-SA-4.0"}
    used = counts(lang)
    return {source.name: source.licence for source in sources.SOURCES if source.name in used or not used}


def versions(lang: str) -> list[str]:
    """What a cache's key needs, besides the language's file and the version of wordfreq."""
    return [] if language_data(lang).words.wordfreq else sources.versions()


@functools.cache
def _stored_counts() -> dict[str, dict[str, int]]:
    return tomllib.loads(COUNTS.read_text("utf-8"))


@functools.lru_cache(1)
def _origins(lang: str) -> dict[str, str]:
    """Each word in the language's own letters, with the name of the first source that has it."""
    is_word, found = is_word_of(lang), dict[str, str]()
    for source in sources.SOURCES:
        if source.last_resort and len(found) >= AMPLE:
            continue
        for listed in source.words(lang):
            word = functools.reduce(_respelt, language_data(lang).words.respell, listed)
            if len(word) > 1 and word not in found and is_word(word):
                found[word] = source.name
    return found


def _respelt(word: str, rule: Respelling) -> str:
    if rule.old not in word:
        return word
    return re.sub(rule.within, lambda match: match[0].replace(rule.old, rule.new, 1), word)
