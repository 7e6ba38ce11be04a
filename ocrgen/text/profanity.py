"""Recognising obscenities and slurs."""

import functools
import re
import tomllib
import unicodedata
from collections.abc import Callable
from pathlib import Path

LIST = Path(__file__).with_name("profanity.toml")
_GAPS = dict.fromkeys(map(ord, "!\"#$%&'()*+,-./:;<=>?@[]_«»“”„‘’¡¿…،؟।。、，！？"), " ")
_PLAIN = str.maketrans("άέήίόύώϊϋΐΰ", "αεηιουωιυιυ") | _GAPS


@functools.cache
def _lists() -> dict[str, str]:
    return tomllib.loads(LIST.read_text("utf-8"))


def _folded(text: str, book: str) -> str:
    if book == "tr":
        text = text.replace("I", "ı").replace("İ", "i")
    return text.lower().replace("ß", "ss").translate(_PLAIN)


@functools.cache
def detector(book: str) -> Callable[[str], bool]:
    """Whether a text, in any letter case, is profane in one of the built-in languages or in English."""
    entries = unicodedata.normalize("NFC", f"{_lists()['en']} {_lists()[book]}").split()
    # Every pattern starts with a literal, which lets `re` skip most positions.
    starts: list[str] = []
    parts: list[str] = []
    for entry in dict.fromkeys(entries):
        pattern = re.escape(entry.strip("*").replace("_", " ")) + ("" if entry.endswith("*") else " ")
        (parts if entry.startswith("*") else starts).append(pattern)
    search = re.compile(f" (?:{'|'.join(starts)})|{'|'.join(parts)}").search
    if book == "tr":  # English words in capitals keep their dotted i
        return lambda text: bool(search(f" {_folded(text, book)} ")) or detector("en")(text)
    return lambda text: bool(search(f" {_folded(text, book)} "))
