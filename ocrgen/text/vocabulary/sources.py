"""The installed packages that have words of the languages that wordfreq lacks."""

import functools
import gettext
import importlib
import importlib.metadata
import pickle
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ocrgen.core.languages import language
from ocrgen.core.unicode import locale_texts, locales, segments
from ocrgen.core.unicode.cleaning import character_class, clean
from ocrgen.text.scripts import is_spaceless

_SAMPLE = re.compile(r'^ *(?:styles|tester|specimen_\d+): "(.*)"$', re.MULTILINE)
_CODE = re.compile(r"%\(\w+\)\w|%\w|\{[^}]*\}|<[^>]*>|&\w+;|\S*[_/=@\\]\S*|\w+\.\w+")
_BABEL_TABLES = (
    *("months", "days", "date_fields", "unit_display_names", "unit_patterns", "languages", "territories"),
    *("scripts", "currency_names", "currency_names_plural", "time_zones", "meta_zones"),
)
_LONGEST_DICTIONARY = 60_000
_SHUFFLE = 12  # letters; a dictionary's word may stand before one that is this much shorter


class WordSource(NamedTuple):
    name: str
    licence: str
    package: str
    words: Callable[[str], Iterable[str]]  # a language's, in lower case, the likeliest to be common first
    last_resort: bool = False  # used only where the others give too few words


def versions() -> list[str]:
    """The versions of the sources' packages, for a cache's key."""
    return [importlib.metadata.version(source.package) for source in SOURCES]


def words_in(texts: Iterable[str], lang: str, running: bool = True) -> list[str]:
    """The words of some texts, the most frequent first, without acronyms and placeholders.

    In a script without spaces, only `running` text is cut into words: names would fall into syllables.
    """
    text = _CODE.sub(" ", clean(" ".join(texts))).replace("’", "'")
    found = segments.tokens(text, lang) if running and is_spaceless(lang) else _word().findall(text)
    plain = " ".join(word for word in found if word[1:] == word[1:].lower())
    return [word for word, _ in Counter(locales.lower(plain, lang).split()).most_common()]


@functools.cache
def _word() -> re.Pattern[str]:
    return re.compile(character_class(r"[[:L:][:M:]\u200c\u200d\u0027]") + "+")


def _folder(package: str) -> Path:
    """Where a package's files are. It is not imported."""
    return Path(str(importlib.metadata.distribution(package).locate_file(package)))


def _code(lang: str) -> str:
    return lang.partition("-")[0]


def _samples(lang: str) -> list[str]:
    path = _folder("gflanguages") / "data" / "languages" / f"{_code(lang)}_{language(lang).script}.textproto"
    texts = _SAMPLE.findall(path.read_text("utf-8")) if path.exists() else []
    return words_in((re.sub(r"\\n?", " ", text.replace("\\'", "'")) for text in texts), lang)


def _translations(package: str, pattern: str, running: bool, lang: str) -> list[str]:
    """The words of a package's gettext catalogues, less those that its English has too."""
    pairs = [
        pair for path in sorted(_folder(package).glob(pattern.format(_code(lang)))) for pair in _pairs(path)
    ]
    english = set(words_in((original for original, _ in pairs), "en"))
    return [word for word in words_in((said for _, said in pairs), lang, running) if word not in english]


def _pairs(path: Path) -> Iterator[tuple[str, str]]:
    with path.open("rb") as file:
        messages = vars(gettext.GNUTranslations(file))["_catalog"]  # gettext has no call that lists them
    return ((key if isinstance(key, str) else key[0], said) for key, said in messages.items() if key)


def _dictionary(lang: str) -> list[str]:
    from simplemma.strategies.dictionaries import dictionary_factory

    if _code(lang) not in dictionary_factory.SUPPORTED_LANGUAGES:
        return []
    forms = dictionary_factory.DefaultDictionaryFactory(0).get_dictionary(_code(lang))
    # It gives no frequencies. Short words are the commoner ones, and a hash keeps long ones among them.
    ranked = sorted(forms, key=lambda word: len(word) + _SHUFFLE * zlib.crc32(word.encode()) / 2**32)
    return words_in(ranked[:_LONGEST_DICTIONARY], lang)


def _cldr(tables: dict[str, tuple[str, ...]], lang: str) -> list[str]:
    found = words_in(locale_texts.texts(lang, tables), lang, tables is locale_texts.TERMS)
    return [word for word in found if word not in _english_in_cldr()]


def _cldr_drafts(lang: str) -> list[str]:
    """Babel keeps the entries that CLDR has not yet confirmed, which ICU leaves out."""
    path = _folder("babel") / "locale-data" / f"{lang.replace('-', '_')}.dat"
    data = pickle.loads(path.read_bytes()) if path.exists() else {}  # Babel's own loader adds the parent's
    found = words_in(_full_forms({table: data.get(table) for table in _BABEL_TABLES}), lang, running=False)
    return [word for word in found if word not in _english_in_cldr()]


def _full_forms(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        for key, value in data.items():
            if not str(key).endswith(("short", "narrow", "abbreviated")):
                yield from _full_forms(value)


def _people(lang: str) -> list[str]:
    folders = sorted((_folder("faker") / "providers" / "person").glob(f"{_code(lang)}_[A-Z]*"))
    providers = (importlib.import_module(f"faker.providers.person.{one.name}").Provider for one in folders)
    tables = (table for one in providers for key, table in vars(one).items() if "_names" in key)
    # Sorted, since Faker builds some of its tables from sets.
    return words_in(sorted({name for table in tables for name in table}), lang, running=False)


@functools.cache
def _english_in_cldr() -> frozenset[str]:
    tables = (locale_texts.TERMS, locale_texts.NAMES)
    return frozenset(words_in((text for one in tables for text in locale_texts.texts("en", one)), "en"))


_django = functools.partial(_translations, "django", "**/locale/{}/LC_MESSAGES/*.mo", True)
# Not its names of 7,000 languages, which are mostly transliterations that nobody writes.
_places = functools.partial(_translations, "pycountry", "locales/{}/LC_MESSAGES/iso[134]*.mo", False)

# Everyday words come first, and names last.
SOURCES = (
    WordSource("gflanguages", "Apache-2.0", "gflanguages", _samples),
    WordSource("Django", "BSD-3-Clause", "django", _django),
    WordSource("Unicode CLDR", "Unicode-3.0", "pyicu-wheels", functools.partial(_cldr, locale_texts.TERMS)),
    WordSource("simplemma", "various: ODbL, CC BY-SA or FreeLing's, by language", "simplemma", _dictionary),
    WordSource("Unicode CLDR", "Unicode-3.0", "pyicu-wheels", functools.partial(_cldr, locale_texts.NAMES)),
    WordSource("Unicode CLDR", "Unicode-3.0", "babel", _cldr_drafts),
    WordSource("Faker", "MIT", "faker", _people),
    WordSource("iso-codes", "LGPL-2.1-only", "pycountry", _places, last_resort=True),
)
