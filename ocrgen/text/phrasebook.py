"""The model-written phrasebook: ICU MessageFormat entries for each language, in `languages/phrases/`.

An entry's path is "group.key". English is the master, and every book has its paths and slots.
"""

import functools
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field

from ocrgen.core.errors import unknown
from ocrgen.core.languages import BUILT_IN, PHRASEBOOKS, files_of
from ocrgen.core.splits import Split
from ocrgen.core.unicode import formats
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.content import Locale, Phrase

BY = "phrasebook"
MASTER = "en"
_WORD = re.compile(r"[^\W\d_]+")
_HEADING_KEY = re.compile(r"h\d+")
_PARTS = ("combined", "side", "topping", "emblem", "pack", "angle", "scope", "wing", "fact")
_SENTENCES = (
    "dose",
    "drug_warning",
    "food_note",
    "form_option",
    "note",
    "receipt_footer",
)  # besides running text


@functools.cache
def book_of(lang: str) -> str:
    """The tag of the phrasebook that serves a tag: pt for pt-BR, zh-Hant for zh-TW; "" if there is none."""
    return next(reversed(files_of(lang, BUILT_IN)), "")


@functools.cache
def groups(lang: str) -> dict[str, dict[str, str]]:
    """A language's patterns as its file has them, by group and key; empty if it has no book."""
    book = book_of(lang)
    return tomllib.loads((PHRASEBOOKS / f"{book}.toml").read_text("utf-8-sig")) if book else {}


@functools.cache
def patterns(lang: str) -> dict[str, str]:
    """A language's patterns by path."""
    return {
        f"{group}.{key}": clean(pattern)
        for group, entries in groups(lang).items()
        for key, pattern in entries.items()
    }


@functools.cache
def whole_entries(lang: str) -> dict[str, str]:
    """The patterns that can stand alone. A part of a combined name may be inflected, as "рисом" is."""
    return {path: text for path, text in patterns(lang).items() if path.partition(".")[0] not in _PARTS}


@functools.cache
def _words(lang: str) -> frozenset[str]:
    entries = (pattern for pattern in patterns(lang).values() if "{" not in pattern)
    return frozenset(_WORD.findall(" ".join(entries).lower()))


def familiarity(text: str, lang: str) -> float:
    """The share of a text's words that a language's book has too."""
    words = _WORD.findall(text.lower())
    return sum(word in _words(lang) for word in words) / max(len(words), 1)


@functools.cache
def _paths_by_group() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for group, entries in groups(MASTER).items():
        for key in entries:
            apart = group.startswith("topic_") and _HEADING_KEY.fullmatch(key)
            found.setdefault(f"{group}_heading" if apart else group, []).append(f"{group}.{key}")
    return found


@functools.cache
def paths(group: str) -> tuple[str, ...]:
    """A group's paths. A topic holds its sentences, and its headings are the group `TOPIC_heading`."""
    if group not in _paths_by_group():
        raise unknown("phrasebook group", group, _paths_by_group())
    return tuple(_paths_by_group()[group])


@functools.cache
def split_of(path: str) -> Split | None:
    """The one split that may draw a sentence; None for labels, names and headings, which all share."""
    group, _, key = path.partition(".")
    if not (key[0] == "s" and key[1:].isdigit() and (group in _SENTENCES or is_running_text(group))):
        return None
    number = int(key[1:])
    if number % 10 == min(8, len(paths(group))):
        return "test"
    return "validation" if number % 10 == 3 else "train"


@functools.cache
def paths_in(group: str, split: Split) -> tuple[str, ...]:
    """Those of a group's paths that a split may draw."""
    return tuple(path for path in paths(group) if split_of(path) in (None, split))


def is_statement(path: str) -> bool:
    """Whether an entry is one plain sentence, with no question, brackets or quotation in it."""
    return set(patterns(MASTER)[path]).isdisjoint("?(“")


def is_running_text(group: str) -> bool:
    """Whether a group holds the sentences of pages and letters, or their headings."""
    return group.startswith("topic_") or group in ("business", "personal", "postcard", "fact")


@functools.cache
def topics() -> tuple[str, ...]:
    return tuple(group for group in groups(MASTER) if group.startswith("topic_"))


@functools.cache
def slot_names(path: str) -> tuple[str, ...]:
    if path not in patterns(MASTER):
        raise unknown("phrasebook entry", path, patterns(MASTER))
    return tuple(formats.message_slots(patterns(MASTER)[path]))


@functools.cache
def english_length(path: str) -> int:
    """About how many characters an entry has in English."""
    slots = dict.fromkeys(slot_names(path), 1000)
    return len(formats.message(patterns(MASTER)[path], slots, MASTER))


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry with a value for each slot: a whole number for `n`, and phrases for the others."""

    path: str
    slots: Mapping[str, Phrase | int] = field(default_factory=dict)
    by: str = BY

    def say(self, locale: Locale) -> str:
        pattern = patterns(locale.lang).get(self.path, "")
        if not (self.slots and pattern):
            return pattern
        said = {
            name: slot if isinstance(slot, int) else slot.say(locale) for name, slot in self.slots.items()
        }
        if "" in said.values():
            return ""
        text = formats.message(pattern, said, *locale)
        return text[:-1] if text.endswith("..") and not pattern.endswith("..") else text  # "… Ltd.."
