"""Settings for what is written: the user's text, and the mix of words and lines."""

import unicodedata
from typing import Any

import webencodings
from pydantic import Field, ValidationInfo, field_validator

from ocrgen.core.errors import suggest
from ocrgen.core.settings import Paths, Settings, Weights
from ocrgen.core.unicode.cleaning import JOINERS, clean
from ocrgen.text.patterns import PatternWeights

_MIXES: dict[str, dict[str, float]] = {
    "tokens": {
        "frequent": 31,
        "rare": 28,
        "phrasebook": 5,
        "name": 9,
        "number": 5,
        "price": 1,
        "code": 2,
        "url": 1,
        "punctuated": 4,
        "random": 14,
    },
    "lines": {"phrasebook": 30, "address": 10, "run": 60},
    "cases": {"upper": 55, "title": 27, "lower": 18},
}


def _mix(name: str, what: str) -> Any:
    return Field(default=_MIXES[name], description=f"Weights of {what}: {', '.join(_MIXES[name])}.")


class TextSettings(Settings):
    files: Paths = Field(default=(), description="Your own text: files, folders or globs, plain or tables.")
    encoding: str = Field(default="utf-8", description="The encoding of files that have no byte-order mark.")
    patterns: PatternWeights = Field(
        default={}, description="Regular expressions, with weights, that the text of words and lines matches."
    )
    charset: str = Field(
        default="",
        description="The only characters that words and lines may hold, besides spaces; empty allows all.",
    )
    min_count: int = Field(
        default=0, ge=0, description="Every character of `charset` appears at least this often."
    )
    profanity: bool = Field(default=False, description="Keep profanity in the built-in vocabulary.")
    tokens: Weights = _mix("tokens", "the kinds of word")
    lines: Weights = _mix("lines", "the kinds of line")
    cases: Weights = _mix("cases", "the letter cases")

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, label: str) -> str:
        if webencodings.lookup(label) is None:
            raise ValueError(f"unknown encoding '{label}'; give one such as utf-8, windows-1252 or shift_jis")
        return label

    @field_validator("charset")
    @classmethod
    def _drawable(cls, charset: str) -> str:
        """Each character once, as labels spell it. One at a time, so that a mark stays off its neighbour."""
        forms = "".join(letter if letter in JOINERS else clean(letter) for letter in charset).replace(" ", "")
        if charset and all(unicodedata.category(letter)[0] in "MC" for letter in forms):
            raise ValueError("no character in it can stand alone; add letters or digits")
        return "".join(dict.fromkeys(forms))

    @field_validator("min_count")
    @classmethod
    def _needs_charset(cls, count: int, info: ValidationInfo) -> int:
        if count and not info.data.get("charset"):
            raise ValueError("it counts the characters of `charset`, which is empty; set that too")
        return count

    @field_validator(*_MIXES)
    @classmethod
    def _known_kinds(cls, weights: dict[str, float], info: ValidationInfo) -> dict[str, float]:
        kinds = _MIXES[str(info.field_name)]
        for kind in weights:
            if kind not in kinds:
                raise ValueError(f"unknown kind '{kind}'; {suggest(kind, kinds)}")
        if not weights:
            raise ValueError(f"give a weight to one of {', '.join(kinds)}")
        return {kind: weights[kind] for kind in kinds if kind in weights}
