"""Choosing the one word in which a counterfactual twin differs from its sample."""

import collections
import unicodedata
from typing import NamedTuple

from ocrgen.core.errors import Rejected
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.segments import graphemes
from ocrgen.labels.record import Record, SurpriseRecord

NO_SURPRISE: SurpriseRecord = {"kind": "", "printed": "", "expected": ""}
_TRIES = 30
_WEIGHTS = {"total": 4, "spelling": 3, "digit": 1}


class Surprise(NamedTuple):
    kind: str  # total, digit or spelling
    field: str
    expected: str
    printed: str


def choose_surprise(record: Record, rng: Rng) -> Surprise:
    """A legible word that stands once in the image, so that a reading shows which form it took."""
    everything = " ".join(line["text"] for line in record["lines"])
    fields = collections.Counter(block["field"] for block in record["blocks"])
    found: dict[str, list[tuple[str, str]]] = collections.defaultdict(list)
    for line in record["lines"]:
        block = record["blocks"][line["block"]]
        for word in line["words"] if fields[block["field"]] == 1 and block["role"] != "formula" else ():
            text = word["text"]
            if word["legible"] and block["field"] == "total.value" and any(map(str.isdecimal, text)):
                found["total"].append((block["field"], text))
            elif word["legible"] and len(text) > 1 and everything.count(text) == 1:
                found["digit" if any(map(str.isdecimal, text)) else "spelling"].append((block["field"], text))
    for _ in range(_TRIES if found else 0):
        (kind,) = rng.choices(list(found), [_WEIGHTS[kind] for kind in found])
        field, expected = rng.pick(found[kind])
        printed = _misspelt(expected, rng) if kind == "spelling" else _with_another_digit(expected, rng)
        if printed not in everything and clean(printed) == printed:
            return Surprise(kind, field, expected, printed)
    raise Rejected("nothing to change", "a counterfactual twin needs a legible number or a longer word")


def _with_another_digit(word: str, rng: Rng) -> str:
    at = rng.pick([at for at, letter in enumerate(word) if letter.isdecimal()])
    value = unicodedata.decimal(word[at])
    other = rng.pick([digit for digit in range(1, 10) if digit != value])
    return word[:at] + chr(ord(word[at]) - value + other) + word[at + 1 :]


def _misspelt(word: str, rng: Rng) -> str:
    """Two neighbours swapped, which keeps the width. In an alphabet the ends stay, as in a real slip."""
    parts = graphemes(word)
    margin = int(word.lower() != word.upper())
    places = [
        at
        for at in range(margin, len(parts) - 1 - margin)
        if parts[at][0].isalpha() and parts[at + 1][0].isalpha()
    ]
    if places:
        at = rng.pick(places)
        parts[at], parts[at + 1] = parts[at + 1], parts[at]
    return "".join(parts)
