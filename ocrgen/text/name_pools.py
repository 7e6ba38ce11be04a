"""Names in Latin script, read once from Faker's tables and then kept in the cache."""

import functools
import importlib
import importlib.metadata
import re
from collections.abc import Callable, Iterable

from ocrgen.core.cache import Cache
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text import profanity
from ocrgen.text.phrasebook import book_of

LOCALES = {
    "en": ("en", "en_US", "en_GB", "en_IE", "en_NZ", "en_IN"),
    "es": ("es_ES", "es_MX", "es_CO"),
    "fr": ("fr_FR", "fr_CH"),
    "de": ("de_DE", "de_AT"),
    "it": ("it_IT",),
    "pt": ("pt_BR", "pt_PT"),
    "nl": ("nl_NL",),
    "pl": ("pl_PL",),
    "tr": ("tr_TR",),
    "vi": ("vi_VN",),
    "id": ("id_ID",),
}
# Each pool's provider and tables. Tables are read and sorted, since Faker builds some of them from sets.
_TABLES = {
    "given": ("person", ("first_names_female", "first_names_male")),
    "family": ("person", ("unisex_last_names", "last_names")),
    "town": ("address", ("cities",)),
    "street": ("address", ("streets",)),
}
_NO_ADDRESSES = frozenset({"tr_TR"})
_NAME = re.compile(r"[^\W\d_]{2,}(?:[ -][^\W\d_]{2,}){0,2}")
_LONGEST = 16
_REVISION = 2  # of the rules above, for the cache's key


@functools.cache
def pools(lang: str, cache: Cache) -> dict[str, list[str]]:
    """The "given", "family", "town" and "street" names of a language; {} if it has none.

    Call this once before workers start, and none of them will import Faker.
    """
    book = book_of(lang)
    if book not in LOCALES:
        return {}
    key = [_REVISION, importlib.metadata.version("faker"), LOCALES[book], cache.file_hash(profanity.LIST)]
    is_profane = profanity.detector(book)
    return dict(
        cache.json("names", key, lambda: {pool: _read(pool, LOCALES[book], is_profane) for pool in _TABLES})
    )


def _read(pool: str, locales: Iterable[str], is_profane: Callable[[str], bool]) -> list[str]:
    provider, tables = _TABLES[pool]
    names: set[str] = set()
    for locale in locales:
        if provider == "address" and locale in _NO_ADDRESSES:
            continue
        source = importlib.import_module(f"faker.providers.{provider}.{locale}").Provider
        found = [vars(source).get(table, ()) for table in tables]
        if pool == "family":  # Polish has surnames that suit any given name
            found = [next(filter(None, found), ())]
        names.update(clean(name) for table in found for name in table if isinstance(name, str))
    return sorted(name for name in names if _is_fit(name) and not is_profane(name))


def _is_fit(name: str) -> bool:
    return len(name) <= _LONGEST and name[:1].isupper() and bool(_NAME.fullmatch(name))
