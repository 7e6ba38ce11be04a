"""The lists that words and lines are drawn from, built once for each language and kept in the cache."""

import importlib.metadata
import re
from collections import Counter
from collections.abc import Iterable

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.language_data import alphabet_of, language_data
from ocrgen.core.languages import BUILT_IN, files_of, language
from ocrgen.core.seeds import stream
from ocrgen.core.unicode import formats, locales, segments
from ocrgen.text import name_pools, phrasebook, profanity
from ocrgen.text.content import Locale
from ocrgen.text.corpus.passages import words_of
from ocrgen.text.settings import TextSettings
from ocrgen.text.vocabulary import wordlists
from ocrgen.text.vocabulary.spelling import Charset, clusters, stands_alone
from ocrgen.text.writer import Writer

Pools = dict[str, list[str]]

LINE_WORDS = range(2, 11)
_FREQUENT = 5000
_DRAWN = 3000  # prices, and addresses
_MOST_REPEATS = 20
BY_PATH = ("word_entry", "line_entry")  # these pools hold phrasebook paths


def vocabulary_tag(lang: str) -> str:
    """The tag of the data file or phrasebook that gives a language its vocabulary."""
    if found := files_of(lang) or files_of(lang, BUILT_IN):
        return found[-1]
    raise OcrgenError(f"there is no built-in vocabulary for '{lang}'; give your own text with --text FILE")


def load(lang: str, settings: TextSettings, cache: Cache) -> Pools:
    file_tag = vocabulary_tag(lang)
    versions = [importlib.metadata.version(name) for name in ("wordfreq", "faker", "pyicu-wheels")]
    sources = [BUILT_IN, phrasebook.groups(lang), *(language_data(tag).model_dump() for tag in (lang, "en"))]
    key = [
        ocrgen.__version__,  # which rises with any change to what is drawn
        lang,
        [*versions, *wordlists.versions(file_tag)],
        sources,
        settings.charset,
        settings.profanity,
    ]
    # One string a pool parses several times faster than a list of words.
    stored = cache.json(
        "vocabulary", key, lambda: _packed(_build(lang, file_tag, cache), lang, file_tag, settings)
    )
    return {name: text.split("\n") if text else [] for name, text in stored.items()}


def licences(lang: str) -> dict[str, str]:
    file_tag = vocabulary_tag(lang)
    found = {"Unicode CLDR": "Unicode-3.0", "wordfreq": "CC-BY-SA-4.0"}  # URLs use its English words
    found |= wordlists.licences(file_tag)
    return found | ({"Faker": "MIT"} if language_data(file_tag).names.faker else {})


def _packed(pools: Pools, lang: str, file_tag: str, settings: TextSettings) -> dict[str, str]:
    charset = Charset(settings.charset)
    is_profane = profanity.detector(file_tag)

    def fits(text: str) -> bool:
        spelt = not settings.charset or charset.spell(text, lang)
        return bool(text and spelt) and (settings.profanity or not is_profane(text))

    texts = phrasebook.patterns(lang)
    return {
        name: "\n".join(item for item in items if fits(texts[item] if name in BY_PATH else item))
        for name, items in pools.items()
    }


def _build(lang: str, file_tag: str, cache: Cache) -> Pools:
    book = phrasebook.whole_entries(lang)
    entries = {path: text for path, text in book.items() if "{" not in text}
    lengths = {path: len(words_of(text, lang)) for path, text in entries.items()}
    is_word = wordlists.is_word_of(file_tag)
    local = (name for pool in name_pools.pools(lang, cache).values() for name in pool if "=" not in name)
    proper = [*_icu_names(lang), *local]
    proper += [text for path, text in entries.items() if path.startswith(("given_name.", "family_name."))]
    parts = _distinct(
        part for name in proper for part in name.split() if len(part) > 1 and not part[0].islower()
    )
    names = [name for name in parts if is_word(locales.lower(name, lang))]
    plain = (re.sub(r"\{.*\}", " ", text) for text in book.values())
    own = list(filter(is_word, _tokens((locales.lower(text, lang) for text in plain), lang)))
    ranked = wordlists.ranked(file_tag)
    if not language_data(file_tag).words.wordfreq:  # its list has few everyday words
        ranked = _distinct([*own, *ranked])
    frequent = ranked[:_FREQUENT] or names
    rare = _distinct([*ranked[_FREQUENT:], *own, *([] if ranked else names)])
    rng = stream("vocabulary", lang)
    addresses = [
        Writer(lang, "", rng, cache).address().say(Locale(lang)) for _ in range(_DRAWN if entries else 0)
    ]
    return {
        "frequent": frequent,
        "rare": rare,
        "name": names,
        "price": _prices(lang),
        "host": [word for word in wordlists.ranked("en")[100:4000] if len(word) < 9 and word.isalpha()],
        "cluster": _clusters([*frequent, *own, *names], file_tag),
        "address": _distinct(text for text in addresses if len(words_of(text, lang)) in LINE_WORDS),
        "word_entry": [path for path in entries if lengths[path] == 1],
        "line_entry": [path for path in entries if lengths[path] in LINE_WORDS],
    }


def _distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))


def _tokens(texts: Iterable[str], lang: str) -> list[str]:
    return _distinct(token for text in texts for token in segments.tokens(text, lang))


def _icu_names(lang: str) -> list[str]:
    return [
        *(formats.city_name(zone, lang) for zone in formats.cities()),
        *(formats.country_name(region, lang) for region in formats.countries()),
        *(formats.language_name(tag, lang) for tag in BUILT_IN),
    ]


def _prices(lang: str) -> list[str]:
    rng = stream("prices", lang)
    currency = formats.currency_of(language(lang).region)
    prices = []
    for _ in range(_DRAWN):
        minor = int(rng.log_uniform(50, 200_000))
        minor = rng.pick((minor, minor // 10 * 10, minor // 100 * 100 + 99))
        price = formats.money(minor, currency, lang, rng.happens(0.3), rng.happens(0.7))
        prices.append("".join(price.split()))
    return _distinct(prices)


def _clusters(words: list[str], file_tag: str) -> list[str]:
    """Clusters that real words have, so that any string of them is well formed. Common ones repeat."""
    counts = Counter(cluster for word in words for cluster in clusters(locales.lower(word, file_tag)))
    if language(file_tag).script != "Kore":  # most Hangul syllables are in no word, and in few fonts
        counts.update(alphabet_of(file_tag))
    usable = sorted(cluster for cluster in counts if cluster[0].isalpha() and stands_alone(cluster))
    return [cluster for cluster in usable for _ in range(min(round(counts[cluster] ** 0.5), _MOST_REPEATS))]
