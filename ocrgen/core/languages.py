"""The built-in languages, and what follows from any language's tag."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.core.unicode import locales
from ocrgen.core.unicode.segments import CJK_ENDS

FOLDER = Path(__file__).parent.parent / "text" / "languages"
PHRASEBOOKS = FOLDER / "phrases"
# Samples depend on the order of the languages. These come first, and any others follow by tag.
_FIRST = (
    *("en", "es", "fr", "de", "it", "pt", "nl", "pl", "tr", "vi", "id", "ru", "uk", "el"),
    *("he", "ar", "fa", "ur", "hi", "bn", "ta", "te", "th", "km", "zh", "zh-Hant", "ja", "ko"),
)
_HAN_SCRIPTS = frozenset({"Hans", "Hant", "Jpan"})


def _tags(folder: Path) -> tuple[str, ...]:
    found = {path.stem for path in folder.glob("[a-z]*.toml")}
    return (*(tag for tag in _FIRST if tag in found), *sorted(found.difference(_FIRST)))


WITH_DATA = _tags(FOLDER)  # the languages that have a data file, which is enough for words and lines
BUILT_IN = _tags(PHRASEBOOKS)  # those that have a phrasebook, and so can be drawn in every kind of scene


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


def files_of(lang: str, tags: Iterable[str] = WITH_DATA) -> list[str]:
    """Those of `tags` whose files serve a language, the most general first: pt and pt-PT for pt-PT."""
    wanted = language(lang)
    code = wanted.tag.split("-")[0]

    def serves(tag: str) -> bool:
        first, *subtags = tag.split("-")
        general = all(len(subtag) == 4 for subtag in subtags)  # it names at most a script
        return first == code and language(tag).script == wanted.script and (general or tag == wanted.tag)

    return sorted(filter(serves, tags), key=len)


def gap_after(sentence: str, tag: str) -> str:
    """What stands between a sentence and the next: nothing after Chinese and Japanese full stops."""
    return "" if sentence[-1] in CJK_ENDS and language(tag).script in _HAN_SCRIPTS else " "


def join_sentences(sentences: Iterable[str], tag: str) -> str:
    return "".join([sentence + gap_after(sentence, tag) for sentence in sentences if sentence]).rstrip(" ")
