"""The faults that keep a machine's translation from becoming a label."""

import functools
import re
import unicodedata
from collections import Counter

from ocrgen.core.languages import language
from ocrgen.core.unicode import formats, segments
from ocrgen.text.scripts import is_spaceless, scripts_of

VERSION = 2  # verdicts are cached, so any change to a check raises this

_UNKNOWN = re.compile(r"<unk>|\[unk\]|</?s>|<pad>|<extra_id_\d+>|[⁇\ufffd▁]", re.IGNORECASE)
_LETTERS_WORTH = {"Hani": 2.8, "Hang": 2.2, "Hira": 1.3, "Kana": 1.3}  # in Latin letters
_NUMBER = re.compile(r"\d+(?:[.,:٫٬]\d+|[ '’]\d{3}(?!\d))*")
_THOUSANDS = re.compile(r"[.,٬ '’](?=\d{3}(?!\d))|,(?=\d\d,)")  # the second, as India groups them
# A letter six times, a word or phrase three times, or a clause twice.
_LOOP = re.compile(r"(\S)\1{5,}|(.{2,60}?)\2{2,}|(.{16,200}?)\3+")
_ECHOED_WORDS = re.compile(r"(?<!\S)(\S.{0,200}? )\1+")
_ECHOED_LETTERS = re.compile(r"(.{2,200}?)\1+")
# These write months and counted things in digits, where other languages use words.
_FOND_OF_DIGITS = frozenset({"Jpan", "Kore", "Hans", "Hant"})
_QUARTERS = (100, 115, 130, 145)  # minutes, as `_numbers` gives them
_MAX_SPELT = 10**9
_MAX_STRETCH = 2.3
_MAX_STRETCH_WITH_MORE_SENTENCES = 1.7
_SLACK = 10  # letters, since short texts vary more


def fault(text: str, translation: str, source: str, target: str) -> str:
    """Why the translation cannot be used, or "" if it can. Both are as `cleaning.clean` leaves them."""
    if _UNKNOWN.search(translation) and not _UNKNOWN.search(text):
        return "unknown token"
    own, other = _plain(text), _plain(translation)
    if not own:  # numbers and signs stay as they are
        return "changed numbers" if _numbers(text) != _numbers(translation) else ""
    if not other:
        return "empty"
    if own.replace(" ", "") == other.replace(" ", ""):
        return "unchanged"
    if _in_wrong_script(own, other, target):
        return "wrong script"
    if _loops(own, other, source):
        return "loop"
    if _numbers_differ(text, translation, source, target):
        return "changed numbers"
    stretch = (_length(translation) + _SLACK) / (_length(text) + _SLACK)
    if not 1 / _MAX_STRETCH < stretch < _MAX_STRETCH:
        return "absurd length"
    if stretch > _MAX_STRETCH_WITH_MORE_SENTENCES and (
        len(segments.sentences(translation, target)) > len(segments.sentences(text, source))
    ):
        return "absurd length"
    return ""


@functools.cache
def _spelt(letter: str) -> str:
    return letter if unicodedata.category(letter)[0] in "LM" else " "


def _plain(text: str) -> str:
    """The words alone, in lower case, each with a space after it."""
    return "".join([f"{word} " for word in "".join(map(_spelt, text.casefold())).split()])


def _in_wrong_script(own: str, other: str, target: str) -> bool:
    """Names and acronyms may stay as they were, so words from the source count for little."""
    if not language(target).script:
        return False
    wanted, copied = scripts_of(target), set(own.split())
    right = wrong = 0.0
    for word in other.split():
        for script in filter(None, map(segments.script_of, word)):
            if script in wanted:
                right += _LETTERS_WORTH.get(script, 1)
            else:
                wrong += 0.4 if word in copied else 1
    return right <= wrong


def _loops(own: str, other: str, source: str) -> bool:
    """A translation may repeat itself about as often as its source does."""
    echo = _ECHOED_LETTERS if is_spaceless(source) else _ECHOED_WORDS
    allowed = max(_repeats(echo, own), _repeats(_LOOP, own))
    if _repeats(_LOOP, other) > (2 * allowed if allowed > 1 else 1):
        return True
    # One word may also come back between others, as in "sold sold not sold or sold".
    own_most, most = (max(Counter(text.split()).values()) for text in (own, other))
    return most >= max(4, len(other.split()) / 2, 2 * max(own_most, allowed))


def _repeats(pattern: re.Pattern[str], text: str) -> int:
    """The most times in a row that the pattern finds anything."""
    return max(
        (len(found[0]) // len(found[found.lastindex or 0]) for found in pattern.finditer(text)), default=1
    )


def _length(text: str) -> float:
    return len(text) if text.isascii() else sum(_LETTERS_WORTH.get(segments.script_of(c), 1) for c in text)


def _numbers(text: str) -> Counter[tuple[int, ...]]:
    """Each number as the parts between its decimal marks or colons, whatever its digits and grouping."""
    found = (re.split(r"\D", _THOUSANDS.sub("", number[:100])) for number in _NUMBER.findall(text))
    # A leading 1 keeps the zeros of a fraction: 1.05 is not 1.5.
    return Counter((int(parts[0]), *(int(f"1{part}") for part in parts[1:])) for parts in found)


def _numbers_differ(text: str, translation: str, source: str, target: str) -> bool:
    own, other = _numbers(text), _numbers(translation)
    lost, gained = own - other, other - own
    if not (lost or gained):
        return False
    lost, gained = _unspelt(lost, translation, target), _unspelt(gained, text, source)
    if lost and gained and lost.total() != gained.total():  # 2:30 may become 2 h 30
        return _pieces(lost) != _pieces(gained)
    return not (_excused(lost, source) and _excused(gained, target)) or bool(lost and gained)


def _unspelt(numbers: Counter[tuple[int, ...]], text: str, lang: str) -> Counter[tuple[int, ...]]:
    """The numbers that the text does not spell out in words either."""
    plain, left = f" {_plain(text)}", numbers.copy()
    for whole, *rest in numbers:
        # A time such as 2:30 is said as "half past two", or as "half three".
        quarter = whole <= 24 and len(rest) == 1 and rest[0] in _QUARTERS
        said = {whole, whole % 12, whole % 12 + (rest[0] >= 130)} if quarter else () if rest else {whole}
        if any(_spells(plain, number, lang) for number in said):
            del left[whole, *rest]
    return left


def _spells(plain: str, number: int, lang: str) -> bool:
    """A long word's last letter may be inflected."""
    words = _plain(formats.message("{n, spellout}", {"n": number}, lang)) if number <= _MAX_SPELT else ""
    stem = words[:-2] if len(words) > 5 else words
    return bool(words) and (stem.strip() if is_spaceless(lang) else f" {stem}") in plain


def _pieces(numbers: Counter[tuple[int, ...]]) -> list[int]:
    parts = ((number[0], *(int(str(part)[1:]) for part in number[1:])) for number in numbers.elements())
    return sorted(part for number in parts for part in number)


def _excused(numbers: Counter[tuple[int, ...]], lang: str) -> bool:
    small = all(len(number) == 1 and number[0] <= 100 for number in numbers)
    return not numbers or (small and language(lang).script in _FOND_OF_DIGITS)
