"""Where text may be cut, and which way each part runs."""

import functools
import itertools
import re
import threading
import unicodedata
from collections.abc import Sequence

import icu

from ocrgen.core.unicode.cleaning import character_class
from ocrgen.core.unicode.locales import locale

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# Ethiopic may have a mark of its own between words.
_SPACELESS = r"[[:Line_Break=SA:][:Hani:][:Hira:][:Kana:][:Tibt:][:Ethi:]\u30fc]"
_JOINED = r"[[:Joining_Type=D:][:Joining_Type=R:][\u0900-\u0dff\u0e00-\u109f\u1780-\u17ff]]"
_RIGHT_TO_LEFT = "[[:Bidi_Class=R:][:Bidi_Class=AL:][:Bidi_Class=AN:]]"
CJK_ENDS = "。！？」』）"  # no space follows a sentence that ends in one of these
_OPENING = frozenset({"Ps", "Pi", "Sc"})
_breakers = threading.local()  # an iterator holds its text, so threads cannot share one


@functools.cache
def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(character_class(pattern))


def _boundaries(unit: str, text: str, tag: str) -> list[int]:
    """The offsets at which each unit ends."""
    known = vars(_breakers).setdefault("known", {})
    if (unit, tag) not in known:
        name = f"{tag}-u-ss-standard" if unit == "Sentence" else tag  # no break after "Mr."
        known[unit, tag] = getattr(icu.BreakIterator, f"create{unit}Instance")(locale(name))
    breaker = known[unit, tag]
    breaker.setText(text)
    return _code_points(text, list(breaker))


def _code_points(text: str, offsets: list[int]) -> list[int]:
    if text.isascii() or not _ASTRAL.search(text):
        return offsets
    units = itertools.accumulate((1 + (letter > "\uffff") for letter in text), initial=0)
    index_of = {unit: index for index, unit in enumerate(units)}
    return [index_of[offset] for offset in offsets]


def _cut(text: str, ends: list[int]) -> list[str]:
    return [text[start:end] for start, end in itertools.pairwise([0, *ends])]


def line_breaks(text: str, tag: str) -> list[int]:
    """The offsets at which a line may end, the text's own end included."""
    return _boundaries("Line", text, tag)


def word_breaks(text: str, tag: str) -> list[int]:
    return _boundaries("Word", text, tag)


def graphemes(text: str) -> list[str]:
    return list(text) if text.isascii() else _cut(text, _boundaries("Character", text, "und"))


def sentences(text: str, tag: str) -> list[str]:
    """Cut only at a space or after a CJK stop, so that joining gives the text back: not in `1850.[1]`."""
    ends = _boundaries("Sentence", text, tag)
    ends = [end for end in ends if end == len(text) or text[end - 1].isspace() or text[end - 1] in CJK_ENDS]
    return [part.strip() for part in _cut(text, ends) if part.strip()]


def tokens(text: str, tag: str) -> list[str]:
    """ICU's word units, with punctuation apart and spaces left out."""
    return [part for part in _cut(text, _boundaries("Word", text, tag)) if not part.isspace()]


def inner_word_breaks(text: str, tag: str) -> list[int]:
    """Where words meet in scripts without spaces. Punctuation stays with its word."""
    spaceless = _any_of(_SPACELESS)
    if text.isascii() or not spaceless.search(text):
        return []
    breaks = []
    previous = ""  # the last word, if no space has come since
    opened_at = -1
    for start, end in itertools.pairwise([0, *_boundaries("Word", text, tag)]):
        part = text[start:end]
        if part[0] == " ":
            previous, opened_at = "", -1
        elif part[0].isalnum():
            if previous and (spaceless.search(part) or spaceless.search(previous)):
                breaks.append(start if opened_at < 0 else opened_at)
            previous, opened_at = part, -1
        elif opened_at < 0 and unicodedata.category(part[0]) in _OPENING:
            opened_at = start
    return breaks


def is_joined(text: str) -> bool:
    """Whether moving letters apart would break joins, headlines or stacked marks."""
    return not text.isascii() and bool(_any_of(_JOINED).search(text))


def starts_right_to_left(text: str, default: bool) -> bool:
    for letter in text:
        if (kind := unicodedata.bidirectional(letter)) in ("L", "R", "AL"):
            return kind != "L"
    return default


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_any_of(_RIGHT_TO_LEFT).search(text))


def bidi_runs(text: str, rtl: bool) -> list[tuple[int, int]]:
    """The (end, level) of each run of one direction, in logical order."""
    if not rtl and not has_right_to_left(text):
        return [(len(text), 0)]
    bidi = icu.Bidi()
    source = icu.UnicodeString(text)
    bidi.setPara(source, int(rtl))
    ends, levels = [0], []
    while ends[-1] < len(source):
        end, level = bidi.getLogicalRun(ends[-1])
        ends.append(end)
        levels.append(level)
    return list(zip(_code_points(text, ends[1:]), levels, strict=True))


def reading_order(seen: str) -> str:
    """A line in logical order, given its letters from left to right, as a recogniser gives them."""
    if not has_right_to_left(seen):
        return seen
    letters = [letter for letter in seen if letter.isalpha()]
    bidi = icu.Bidi()
    bidi.setReorderingMode(icu.UBiDiReorderingMode.INVERSE_LIKE_DIRECT)
    bidi.setPara(icu.UnicodeString(seen), int(2 * sum(map(has_right_to_left, letters)) >= len(letters)))
    return str(bidi.writeReordered(2))  # UBIDI_DO_MIRRORING, which PyICU does not name


def visual_order(levels: Sequence[int]) -> Sequence[int]:
    """The logical index of each item, from left to right."""
    order = list(range(len(levels)))
    for depth in range(max(levels), 0, -1):  # rule L2; PyICU's reorderVisual misreads its argument
        runs = itertools.groupby(order, [level >= depth for level in levels].__getitem__)
        order = [index for deep, run in runs for index in list(run)[:: -1 if deep else 1]]
    return order


@functools.cache
def script_of(letter: str) -> str:
    """A letter's ISO 15924 script; "" for digits, punctuation and marks, which take their neighbours'."""
    name = icu.Script.getScript(letter).getShortName()
    return "" if name in ("Zyyy", "Zinh", "Zzzz") else str(name)
