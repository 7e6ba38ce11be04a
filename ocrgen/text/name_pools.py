"""A language's local names: those of its data file, and Faker's, which are read once into the cache."""

import functools
import importlib
import importlib.metadata
import re
from collections.abc import Callable

from ocrgen.core.cache import Cache
from ocrgen.core.language_data import Names, language_data
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text import profanity

# Each pool's provider and tables. Tables are read and sorted, since Faker builds some of them from sets.
_TABLES = {
    "given": ("person", ("first_names_female", "first_names_male")),
    "female": ("person", ("first_names_female",)),
    "family": ("person", ("unisex_last_names", "last_names")),
    "town": ("address", ("cities",)),
    "street": ("address", ("streets",)),
}
_NAME = re.compile(r"[^\W\d_]{2,}(?:[ -][^\W\d_]{2,}){0,2}")
_LONGEST = 16
_REVISION = 4  # of the rules above, for the cache's key


@functools.cache
def pools(lang: str, cache: Cache) -> dict[str, list[str]]:
    """The "given", "female", "family", "town" and "street" names of a language; {} if it has none.

    Call this once before workers start, and none of them will import Faker.
    """
    rules = language_data(lang).names
    found: dict[str, list[str]] = {}
    if rules.faker:
        screened = [language_data(tag).words.model_dump() for tag in (lang, "en")]
        key = [_REVISION, importlib.metadata.version("faker"), rules.faker, rules.faker_addresses, screened]
        found = cache.json(
            "names", key, lambda: {pool: _read(pool, rules, profanity.detector(lang)) for pool in _TABLES}
        )
    for pool, names in rules.pools.items():
        found[pool] = [*found.get(pool, ()), *map(clean, names)]
    return found


def _read(pool: str, rules: Names, is_profane: Callable[[str], bool]) -> list[str]:
    provider, tables = _TABLES[pool]
    if provider == "address" and not rules.faker_addresses:
        return []
    names: set[str] = set()
    for locale in rules.faker[: 1 if pool == "town" else None]:  # the towns of one country
        source = importlib.import_module(f"faker.providers.{provider}.{locale}").Provider
        found = [vars(source).get(table, ()) for table in tables]
        if pool == "family":  # Polish has surnames that suit any given name
            found = [next(filter(None, found), ())]
        names.update(clean(name) for table in found for name in table if isinstance(name, str))
    return sorted(name for name in names if _is_fit(name) and not is_profane(name))


def _is_fit(name: str) -> bool:
    return len(name) <= _LONGEST and name[:1].isupper() and bool(_NAME.fullmatch(name))
