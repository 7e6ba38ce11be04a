"""Turning any text into the form that labels use."""

import functools
import re
import unicodedata

import icu

JOINERS = "\u200c\u200d"
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe4f\ufe70-\ufefc]+")


def character_class(pattern: str) -> str:
    """An ICU set, such as `[:Script=Thai:]`, as a class for Python's `re`."""
    members = icu.UnicodeSet(pattern)
    ends = ((members.getRangeStart(i), members.getRangeEnd(i)) for i in range(members.getRangeCount()))
    return "[" + "".join(f"\\U{ord(low):08x}-\\U{ord(high):08x}" for low, high in ends) + "]"


@functools.cache
def _invisible() -> re.Pattern[str]:
    hidden = character_class(r"[[:Default_Ignorable_Code_Point:][:Cc:][:Cs:]-[:White_Space:]-[\u200c\u200d]]")
    # A joiner belongs to spelling only after a letter of a script that joins or forms conjuncts.
    return re.compile(f"{hidden}|(?<![\u0600-\u0dff\u1000-\u109f\u1780-\u18af])[{JOINERS}]")


def clean(text: str) -> str:
    """NFC on one line with single spaces, without presentation forms or invisible controls."""
    if not (text.isascii() and text.isprintable()):
        text = _PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = unicodedata.normalize("NFC", _invisible().sub("", text))
    return " ".join(text.split())
