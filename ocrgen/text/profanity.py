"""Recognising obscenities and slurs."""

import functools
import re
import unicodedata
from collections.abc import Callable

from ocrgen.core.language_data import language_data

_GAPS = dict.fromkeys(map(ord, "!\"#$%&'()*+,-./:;<=>?@[]_«»“”„‘’¡¿…،؟।。、，！？"), " ")
_PLAIN = str.maketrans("άέήίόύώϊϋΐΰ", "αεηιουωιυιυ") | _GAPS


def _folded(text: str, dotless_i: bool) -> str:
    if dotless_i:
        text = text.replace("I", "ı").replace("İ", "i")
    return text.lower().replace("ß", "ss").translate(_PLAIN)


def _pattern(*lists: str) -> re.Pattern[str]:
    entries = unicodedata.normalize("NFC", " ".join([language_data("en").words.profanity, *lists])).split()
    # Every pattern starts with a literal, which lets `re` skip most positions.
    starts: list[str] = []
    parts: list[str] = []
    for entry in dict.fromkeys(entries):
        pattern = re.escape(entry.strip("*").replace("_", " ")) + ("" if entry.endswith("*") else " ")
        (parts if entry.startswith("*") else starts).append(pattern)
    return re.compile(f" (?:{'|'.join(starts)})|{'|'.join(parts)}")


@functools.cache
def detector(lang: str) -> Callable[[str], bool]:
    """A test of whether a text, in any letter case, is profane in the language or in English."""
    words = language_data(lang).words
    search = _pattern(words.profanity).search
    if words.dotless_i:  # English words in capitals keep their dotted i
        return lambda text: bool(search(f" {_folded(text, True)} ")) or detector("en")(text)
    return lambda text: bool(search(f" {_folded(text, False)} "))


def polite(words: list[str], lang: str) -> list[str]:
    """The words that are neither profane nor coarse. One search serves the whole list."""
    data = language_data(lang)
    folded = _folded(" " + " \n ".join(words) + " ", data.words.dotless_i)
    marked = _pattern(data.words.profanity, data.prose.coarse).sub("\0", folded).split("\n")
    return [word for word, found in zip(words, marked, strict=False) if "\0" not in found]
