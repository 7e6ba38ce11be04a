"""Turning any text into the form that labels use."""

import functools
import re
import unicodedata

import icu

JOINERS = "\u200c\u200d"
MONGOLIAN_CONTROLS = "\u180b\u180c\u180d\u180e\u180f\u202f"  # they choose a letter's form, and so spell
_MONGOLIAN = "\u1820-\u18aa"
_SPACES = re.compile(f"(?:[^\\S\u202f]|\u202f(?![{_MONGOLIAN}]))+")
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe4f\ufe70-\ufefc]+")


def characters_in(pattern: str) -> str:
    """The members of an ICU set, such as `[:Script=Thai:]`, in order."""
    return "".join(icu.UnicodeSet(pattern))


def character_class(pattern: str) -> str:
    """An ICU set, such as `[:Script=Thai:]`, as a class for Python's `re`."""
    members = icu.UnicodeSet(pattern)
    ends = ((members.getRangeStart(i), members.getRangeEnd(i)) for i in range(members.getRangeCount()))
    return "[" + "".join(f"\\U{ord(low):08x}-\\U{ord(high):08x}" for low, high in ends) + "]"


@functools.cache
def _invisible() -> re.Pattern[str]:
    spelling = r"[\u200c\u200d\u180b-\u180f]"
    hidden = character_class(f"[[:Default_Ignorable_Code_Point:][:Cc:][:Cs:]-[:White_Space:]-{spelling}]")
    # A joiner belongs to spelling only after a letter of a script that joins or forms conjuncts.
    joiner = f"(?<![\u0600-\u0dff\u1000-\u109f\u1780-\u18af])[{JOINERS}]"
    return re.compile(f"{hidden}|{joiner}|(?<![{_MONGOLIAN}\u180b-\u180f\u200d])[\u180b-\u180f]")


@functools.cache
def _stray_marks() -> re.Pattern[str]:
    return re.compile(f"(?<![^ -@\u0964\u0965\u2010-\u2027]){character_class('[:M:]')}+")


def without_stray_marks(text: str) -> str:
    """Clean text, less the vowel signs and accents that follow no letter and so cannot be drawn truly."""
    if text.isascii():
        return text
    kept, strays = _stray_marks().subn("", text)
    return clean(kept) if strays else text


def clean(text: str) -> str:
    """NFC on one line with single spaces, without presentation forms or invisible controls."""
    if not (text.isascii() and text.isprintable()):
        text = _PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = unicodedata.normalize("NFC", _invisible().sub("", text))
        if "\u202f" in text:
            return _SPACES.sub(" ", text).replace(" \u202f", " ").strip()
    return " ".join(text.split())
