"""Language tags and letter case."""

import functools
import re
import unicodedata
from collections.abc import Callable

import icu

UNDETERMINED = "und"
_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")


@functools.cache
def locale(tag: str) -> icu.Locale:
    return icu.Locale.forLanguageTag(tag)


def canonical_tag(tag: str) -> str:
    """The tag as BCP 47 spells it, or "" if it names no language."""
    if not _TAG.fullmatch(tag):
        return ""
    if tag == UNDETERMINED:
        return tag
    found = icu.Locale(tag)
    code = found.getLanguage()
    private = "qaa" <= code <= "qtz" and len(code) == 3
    known = _likely(code).getScript() or found.getDisplayLanguage(locale("en")) != code
    return str(found.toLanguageTag()) if code and (private or known) else ""


def modern_tag(tag: str) -> str:
    """The usual tag for a corpus's code: `zh` for `cmn_Hani`, `he` for `iw`; "" if it names no language."""
    if not canonical_tag(tag):
        return ""
    found = icu.Locale.createCanonical(tag)
    code, script = found.getLanguage(), found.getScript()
    is_implied = script in ("", "Hani", "Hang", _likely(code).getScript())
    return canonical_tag("-".join(filter(None, (code, "" if is_implied else script, found.getCountry()))))


def describe(tag: str) -> tuple[str, str, str, bool]:
    """A language's English name, likely script and region, and whether it runs right to left."""
    if tag == UNDETERMINED:
        return "Undetermined", "", "", False
    likely = _likely(tag)
    script = likely.getScript()
    rtl = bool(script) and any(icu.Script(code).isRightToLeft() for code in icu.Script.getCode(script))
    return locale(tag).getDisplayName(locale("en")), script, likely.getCountry(), rtl


def _likely(tag: str) -> icu.Locale:
    found = icu.Locale(tag)
    found.addLikelySubtags()
    return found


@functools.cache
def exemplars(tag: str) -> str:
    """The letters that a language ordinarily uses, in lower case; "" if ICU does not know it."""
    if locale(tag).getLanguage() not in _languages_with_data():
        return ""
    letters = icu.LocaleData(locale(tag).getName()).getExemplarSet(0, 0)
    return "".join(sorted({letter for item in letters for letter in item}))


@functools.cache
def _languages_with_data() -> frozenset[str]:
    return frozenset(found.getLanguage() for found in icu.Locale.getAvailableLocales().values())


def upper(text: str, tag: str) -> str:
    return unicodedata.normalize("NFC", str(icu.UnicodeString(text).toUpper(locale(tag))))


def lower(text: str, tag: str) -> str:
    return unicodedata.normalize("NFC", str(icu.UnicodeString(text).toLower(locale(tag))))


def capitalised(text: str, tag: str) -> str:
    """The text with its first letter in title case and the rest unchanged."""
    head = 2 if tag == "nl" and text.startswith("ij") else 1
    return unicodedata.normalize("NFC", _in_title_case(text[:head], tag) + text[head:])


@functools.lru_cache(4096)  # ICU builds a word breaker for each call
def _in_title_case(letter: str, tag: str) -> str:
    return str(icu.UnicodeString(letter).toTitle(locale(tag)))


@functools.cache
def transliterator(name: str) -> Callable[[str], str]:
    """One of ICU's transforms, such as `Hans-Hant`."""
    transform: Callable[[str], str] = icu.Transliterator.createInstance(name).transliterate
    return transform


def quotation_marks(tag: str) -> tuple[str, str]:
    """A language's opening and closing quotation marks."""
    data = icu.LocaleData(locale(tag).getName() if exemplars(tag) else "en")
    return str(data.getDelimiter(0)), str(data.getDelimiter(1))
