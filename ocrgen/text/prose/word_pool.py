"""The words from which a language's prose is composed, built once and kept in the cache."""

import importlib.metadata
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.language_data import alphabet_of, language_data
from ocrgen.core.languages import files_of
from ocrgen.core.unicode import formats, locales, segments
from ocrgen.text import name_pools, phrasebook, profanity

_REVISION = 3  # of the rules below, for the cache's key
_MOST = 24_000  # words
_FUNCTION = 70  # the commonest words stand for the function words
_LARGE_ALPHABET = 1000  # letters
_COMMON = 600  # words, whose letters come often enough unaided
_CARRIERS = 3  # words for each of the other letters
_NEVER_NAMES = 1500  # the commonest words stay in lower case, though "Will" and "May" are names too


class WordPool(NamedTuple):
    """Words in the case that they have inside a sentence, the commonest first."""

    function: list[str]
    content: list[str]
    # In a script of thousands of letters, a few words for each uncommon letter, with spaces between them.
    carriers: list[str]


def load_word_pool(lang: str, cache: Cache, uncovered: Callable[[Iterable[str]], set[str]]) -> WordPool:
    """A language's pool, less the words with a letter that `uncovered` says no font draws."""
    from ocrgen.text.vocabulary import wordlists  # that package imports the writer

    data = language_data(lang)
    versions = [importlib.metadata.version(name) for name in ("wordfreq", "faker", "pyicu-wheels")]
    listed = data.prose.wordfreq or data.words.wordfreq
    key = [
        _REVISION,
        lang,
        versions,
        data.model_dump(),
        language_data("en").words.profanity,
        listed or phrasebook.groups(lang) or wordlists.versions(lang),
    ]
    letters, *stored = cache.json("prose", key, lambda: _build(lang, cache))
    pool = WordPool(*(text.split("\n") if text else [] for text in stored))
    if not pool.content:
        raise OcrgenError(
            f"there is no built-in vocabulary for '{lang}'; give your own text with --text FILE"
        )
    lacking = uncovered(letters)
    if not lacking:
        return pool
    kept = WordPool(*(list(filter(lacking.isdisjoint, words)) for words in pool))
    return kept if kept.function and kept.content else pool


def _build(lang: str, cache: Cache) -> list[str]:
    """All the letters, then each list of a `WordPool` as one string, which parses faster."""
    rules = language_data(lang).prose
    words = _words(lang)
    carriers = _carriers(words, lang) if len(locales.exemplars(lang)) > _LARGE_ALPHABET else []
    words = _with_capitals(words[:_MOST], lang, cache)
    commonest = min(_FUNCTION, len(words) // 40 + 1)
    function, content = rules.particles.split() or words[:commonest], words[commonest:]
    lists = ["\n".join(one) for one in (function, content, carriers)]
    return ["".join(sorted(set("".join(lists)) - {"\n", " "})), *lists]


def _words(lang: str) -> list[str]:
    from ocrgen.text.vocabulary import wordlists  # that package imports the writer

    rules = language_data(lang).prose
    words = wordlists.for_prose(lang) or _phrasebook_words(lang, wordlists.is_word_of(lang))
    if not words and files_of(lang):
        words = wordlists.gathered(files_of(lang)[-1])
    if rules.transform:
        words = locales.transliterator(rules.transform)("\n".join(words)).split("\n")
    unfit = re.compile(rules.leave_out or "(?!)").search
    # Past the function words, a single letter of an alphabet is an initial or a fragment.
    return [
        word
        for rank, word in enumerate(profanity.polite(words, lang))
        if not unfit(word) and (len(word) > 1 or rank < 25 or unicodedata.east_asian_width(word) == "W")
    ]


def _phrasebook_words(lang: str, is_word: Callable[[str], bool]) -> list[str]:
    texts = (re.sub(r"\{.*\}", " ", text) for text in phrasebook.patterns(lang).values())
    counts = Counter(token for text in texts for token in segments.tokens(locales.lower(text, lang), lang))
    return [word for word, _ in counts.most_common() if is_word(word)]


def _carriers(words: list[str], lang: str) -> list[str]:
    found: dict[str, list[str]] = {letter: [] for letter in locales.exemplars(lang)}
    for word in words:
        for letter in word:
            found.setdefault(letter, []).append(word)
    common = set("".join(words[:_COMMON]))
    return [
        " ".join(holders[:_CARRIERS]) or letter
        for letter, holders in found.items()
        if letter not in common and segments.script_of(letter) == "Hani" and letter != "々"
    ]


def _with_capitals(words: list[str], lang: str, cache: Cache) -> list[str]:
    """Word lists are in lower case. This restores the capitals of names, and of the language's own rule."""
    if alphabet_of(lang).upper() == alphabet_of(lang):
        return words
    pools = name_pools.pools(lang, cache)
    names = {name.partition("=")[0].lower() for pool in ("given", "town") for name in pools.get(pool, ())}
    names |= {formats.country_name(region, lang).lower() for region in formats.countries()}
    names |= {
        town.split("|")[0].partition("=")[0].lower()
        for one in language_data(lang).regions.values()
        for town in one.towns
    }
    by_rule = re.compile(language_data(lang).prose.capitalised or "(?!)").search
    return [
        locales.capitalised(word, lang) if by_rule(word) or (rank > _NEVER_NAMES and word in names) else word
        for rank, word in enumerate(words)
    ]
