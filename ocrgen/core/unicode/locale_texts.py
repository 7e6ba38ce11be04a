"""What CLDR says in a language, read from ICU's own tables."""

import re
from collections.abc import Iterator

import icu

from ocrgen.core.unicode.locales import describe, locale

# Each is a tree of ICU's data, and some of its tables.
TERMS = {
    "": ("calendar", "fields", "characterLabel", "listPattern", "measurementSystemNames"),
    "-unit": ("units",),
    "-lang": ("Keys", "Types", "Variants", "characterLabelPattern"),
}
NAMES = {
    "-region": ("Countries",),
    "-lang": ("Languages", "Scripts"),
    "-curr": ("Currencies", "CurrencyPlurals"),
    "-zone": ("zoneStrings",),
}
# The keys of abbreviations, format patterns and grammatical tags.
_NOT_WORDS = re.compile("short|narrow|abbreviated|Pattern|Format|Skeleton|appendItems|gender|^s[dgs]$")


def texts(tag: str, tables: dict[str, tuple[str, ...]]) -> Iterator[str]:
    """The strings that a language has itself in `TERMS` or `NAMES`, and none that it inherits."""
    for tree, names in tables.items():
        bundle = icu.ResourceBundle(f"ICUDATA{tree}", locale(tag))
        if _identity(bundle.getLocale().toLanguageTag()) == _identity(tag):
            for table in _children(bundle):
                if table.getKey().partition("%")[0] in names and not _NOT_WORDS.match(
                    table.getKey().partition("%")[2]
                ):
                    yield from _strings(table)


def _identity(tag: str) -> tuple[str, str]:
    return locale(tag).getLanguage(), describe(tag)[1]


def _children(bundle: icu.ResourceBundle) -> Iterator[icu.ResourceBundle]:
    return map(bundle.get, range(bundle.getSize()))


def _strings(bundle: icu.ResourceBundle) -> Iterator[str]:
    kind = bundle.getType()
    if kind == icu.UResType.STRING:
        yield bundle.getString()
    elif kind in (icu.UResType.TABLE, icu.UResType.ARRAY):
        for child in _children(bundle):
            # PyICU crashes if it is asked for the key of an array's item.
            if kind == icu.UResType.ARRAY or not _NOT_WORDS.search(child.getKey()):
                yield from _strings(child)
