"""Names in Latin script, read once from Faker's tables and then kept in the cache."""

import functools
import importlib
import importlib.metadata
import re
from collections.abc import Iterable

from ocrgen.core.cache import Cache
from ocrgen.core.unicode.cleaning import clean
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
_COARSE = re.compile(
    r"cock|dick|fuck|fick|shit|cunt|nigg|negr|neger|fag|slut|whore|piss|puss|porn|sex|tits|wank|bitch|hitler"
    r"|kurw|chuj|dup[ac]|cazz|merd|mierd|put[ao]\b|kut\b|\b(ass|arse|butts?|coon|dyke|fanny|gay|hooker|semen)\b",
    re.IGNORECASE,
)
_LONGEST = 16
_REVISION = 1  # of the rules above, for the cache's key


@functools.cache
def pools(lang: str, cache: Cache) -> dict[str, list[str]]:
    """The "given", "family", "town" and "street" names of a language; {} if it has none.

    Call this once before workers start, and none of them will import Faker.
    """
    locales = LOCALES.get(book_of(lang))
    if not locales:
        return {}
    key = [_REVISION, importlib.metadata.version("faker"), locales]
    return dict(cache.json("names", key, lambda: {pool: _read(pool, locales) for pool in _TABLES}))


def _read(pool: str, locales: Iterable[str]) -> list[str]:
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
    return sorted(filter(_is_fit, names))


def _is_fit(name: str) -> bool:
    return (
        len(name) <= _LONGEST
        and name[:1].isupper()
        and bool(_NAME.fullmatch(name))
        and not _COARSE.search(name)
    )
