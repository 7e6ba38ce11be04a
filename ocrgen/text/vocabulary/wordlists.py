"""Real words of each built-in language, from wordfreq where it has them."""

import re
from collections.abc import Callable

from ocrgen.core.languages import language
from ocrgen.core.unicode import locales, segments
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.vocabulary.spelling import clusters, stands_alone

# wordfreq lacks these, and would answer in English or in Simplified characters.
WITHOUT_WORDFREQ = frozenset({"te", "th", "km", "zh-Hant"})
LONGEST = 18
_TOP = 45_000
_SCRIPTS = {"Hans": {"Hani"}, "Hant": {"Hani"}, "Jpan": {"Hani", "Hira", "Kana"}, "Kore": {"Hang"}}
_STUTTER = re.compile(r"(.)\1\1")
_VOWEL = re.compile("[aeiouy]")
# wordfreq folds ß to ss. These stems are the common ones that have it.
_SHARP_S = re.compile(
    "strasse|gr[oö]ss|(?<!be)(?<!hin)(?<!nach)(?<!aus)weiss|f[uü]ss(?!el)|spass|heiss|[aä]usser|aussen(?!d(?:e|ung))"
    "|(?:schl|fl|gen|sch|sp|g|l|h|st)iess|mässig|gemäss|massn|massst|massg|massen$(?<=ermassen)|ausmass|^mass$"
    "|süss|gr[uü]ss|st[oö]ss|bl[oö]ss|beiss|(?<![pk])reiss|fleiss|schmeiss|^buss[eg]|^sosse|gefäss|preuss"
    "|^(?:be|ver)?[sg]ass(?:en)?$(?<!gassen)(?<!^gass)"
)


def is_word_of(book: str) -> Callable[[str], bool]:
    """A test for well-formed words in a language's own letters."""
    scripts = _SCRIPTS.get(language(book).script)
    letters = frozenset(locales.exemplars(book))

    def native(letter: str) -> bool:
        if scripts:
            return segments.script_of(letter) in scripts or letter == "ー"
        return letter in letters or letter in "'\u200c"

    def test(word: str) -> bool:
        if not 0 < len(word) <= LONGEST or "'" in (word[0], word[-1]) or _STUTTER.search(word):
            return False
        return all(map(native, word)) and (word.isascii() or all(map(stands_alone, clusters(word))))

    return test


def ranked(book: str) -> list[str]:
    """Words in lower case, the most frequent first."""
    if book in WITHOUT_WORDFREQ:
        return []
    import wordfreq

    words = (_unfolded(clean(word), book) for word in wordfreq.top_n_list(book, _TOP))
    native = filter(is_word_of(book), words)
    # Past the commonest words, Latin tokens with no vowel or of two letters are mostly noise.
    return [
        word
        for rank, word in enumerate(native)
        if rank < 2000 or not word.isascii() or (len(word) > 2 and _VOWEL.search(word))
    ]


def _unfolded(word: str, book: str) -> str:
    if book == "el" and len(word) > 1 and word.endswith("σ"):
        return word[:-1] + "ς"
    if book == "de":
        return _SHARP_S.sub(lambda stem: stem[0].replace("ss", "ß", 1), word)
    return word
