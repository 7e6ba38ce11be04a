"""The built-in languages, and what follows from any language's tag."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

from ocrgen.core.errors import OcrgenError
from ocrgen.core.unicode import locales

BUILT_IN = (
    *("en", "es", "fr", "de", "it", "pt", "nl", "pl", "tr", "vi", "id", "ru", "uk", "el"),
    *("he", "ar", "fa", "ur", "hi", "bn", "ta", "te", "th", "km", "zh", "zh-Hant", "ja", "ko"),
)
_HAN_SCRIPTS = frozenset({"Hans", "Hant", "Jpan"})


@dataclass(frozen=True)
class Language:
    tag: str
    name: str
    script: str  # ISO 15924
    region: str
    rtl: bool

    @property
    def can_be_vertical(self) -> bool:
        return self.script in _HAN_SCRIPTS or self.script == "Kore"


@functools.cache
def language(tag: str) -> Language:
    """The language of a BCP 47 tag in any letter case. Its `tag` is the canonical spelling."""
    canonical = locales.canonical_tag(tag)
    if not canonical:
        raise OcrgenError(f"unknown language '{tag}'; give a BCP 47 tag, such as one from `ocrgen languages`")
    return Language(canonical, *locales.describe(canonical))


def gap_after(sentence: str, tag: str) -> str:
    """What stands between a sentence and the next: nothing after Chinese and Japanese full stops."""
    return "" if sentence[-1] in "。！？」』）" and language(tag).script in _HAN_SCRIPTS else " "


def join_sentences(sentences: Iterable[str], tag: str) -> str:
    return "".join([sentence + gap_after(sentence, tag) for sentence in sentences if sentence]).rstrip(" ")
