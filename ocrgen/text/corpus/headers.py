"""Finding a table's header, and the languages that it names."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.unicode import locales
from ocrgen.text import phrasebook

_TITLE_ROWS = 20
_JUDGED_CHARACTERS, _ENOUGH_WORDS = 20_000, 30
# Language tags that are also everyday words, and so may be a first row of data.
_WORDS = re.compile("a[mns]|be|d[ae]|e[lnst]|h[ei]|i[dnst]|ja|la|my|n[eo]|o[hr]|s[eio]|t[ou]")
_USUAL_NAMES = re.compile(
    "(answer|category|comment|context|description|file|file_?name|id|image|index|input|key|label|note|origin"
    "|original|output|path|question|source|src|tag|target|tgt|title|topic|translation|type|url|value|word)s?"
)
TEXT_NAMES = ("text", "sentence", "content")
MARKDOWN_NAMES = ("markdown", "md")
LANGUAGE_NAMES = ("lang", "language", "lang_code", "language_code", "locale")
# A language, a script and a region. BCP 47 allows more, and would take a number plate for a tag.
_PLAIN_TAG = re.compile("[a-z]{2,3}([-_][a-z]{4})?([-_]([a-z]{2}|419))?", re.IGNORECASE)
_NO_NAME = re.compile(r"\d+|.* .*[.!?]|.*[。！？]")  # a number or a sentence
_SERIAL = re.compile(r"\S*\d\S*")

Rows = Sequence[Sequence[str]]


class Header(NamedTuple):
    position: int
    doubtful: bool  # the row could as well be the first pair of a table with no header


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def named(names: Sequence[str], body: Rows, wanted: tuple[str, ...]) -> dict[int, str]:
    """The language of each column that has one."""
    tags = {}
    for column, name in enumerate(names):
        tag = tag_of(name, wanted)
        if tag and name.strip() in (values := _values(body, column)) and holds_tags(values):
            continue
        if tag in ("id", "no"):
            values = _values(body, column)
            keys = column == 0 and tag not in wanted and not any(" " in value for value in values)
            if keys or _is_numbered(values):
                continue
        if tag:
            tags[column] = tag
    for tag in wanted:  # `pt-BR` answers for `pt`, and `zh-TW` for `zh-Hant`, if nothing else does
        close = [column for column, other in tags.items() if other not in wanted and _kin(other) == _kin(tag)]
        if tag not in tags.values() and len(close) == 1:
            tags[close[0]] = tag
    return tags


def holds_tags(values: Sequence[str]) -> bool:
    """Whether a column says which language each row is in, and so is not text."""
    tags = [_PLAIN_TAG.fullmatch(value) and locales.canonical_tag(value) for value in values]
    known = sum(bool(tag and locales.exemplars(tag)) for tag in tags)
    return all(map(_PLAIN_TAG.fullmatch, values)) and known >= 0.8 * len(values) > 0


def has_tags(rows: Rows) -> bool:
    """Whether either of two columns holds language tags."""
    return len(rows) > 1 and any(holds_tags(_values(rows, column)) for column in (0, 1))


@functools.lru_cache(maxsize=4096)
def language_of_row(value: str, wanted: tuple[str, ...]) -> str:
    """The language that a cell such as `en`, `cmn_Hans`, `pt-BR` or `German` names, or ""."""
    value = unicodedata.normalize("NFKC", value).strip().removesuffix(".")
    tag = locales.modern_tag(value) if _PLAIN_TAG.fullmatch(value) else tag_of(value, wanted)
    if not tag or tag in wanted:
        return tag
    return next((other for other in wanted if _kin(other) == _kin(tag)), tag)


def is_keyed(rows: Rows) -> bool:
    """Whether a table's first column numbers its rows, and so is not text."""
    return _is_numbered(_values(rows, 0)) and not _is_numbered(_values(rows, 1))


def is_swapped(rows: Rows, tag: str) -> bool:
    """Whether a language is plainly in the second of two columns and not the first, by letters or words."""
    texts = [" ".join(_values(rows, column))[:_JUDGED_CHARACTERS].lower() for column in (0, 1)]
    alphabet = set(locales.exemplars(tag))
    first, second = (
        sum(letter in alphabet for letter in text) / max(sum(map(str.isalpha, text)), 1) for text in texts
    )
    if first < 0.2 and second > 0.6:
        return True
    first, second = (phrasebook.familiarity(text, tag) for text in texts)
    return min(len(text.split()) for text in texts) >= _ENOUGH_WORDS and second > max(0.25, 2 * first)


def _values(body: Rows, column: int) -> list[str]:
    return [row[column].strip() for row in body if column < len(row) and row[column].strip()]


def _is_numbered(values: list[str]) -> bool:
    return 2 * sum(bool(_SERIAL.fullmatch(value)) for value in values) >= len(values)


def _kin(tag: str) -> tuple[str, str]:
    return tag.partition("-")[0], locales.describe(tag)[1]


@functools.lru_cache(maxsize=4096)
def tag_of(name: str, wanted: tuple[str, ...]) -> str:
    """The language that a column's name gives by tag or in English, or ""."""
    name = name.strip()
    if not (tag := locales.canonical_tag(name) if _PLAIN_TAG.fullmatch(name) else ""):
        return next((tag for tag in (*wanted, *BUILT_IN) if language(tag).name.lower() == name.lower()), "")
    # Most three-letter words, such as `url` and `key`, are the tag of some small language.
    return tag if tag in wanted or (name[:2].lower() == tag[:2] and locales.exemplars(tag)) else ""


def find_header(rows: Rows, wanted: tuple[str, ...], column: str = "") -> Header | None:
    """The header among the first rows. `wanted` starts with the language of an unnamed first column.

    If the user has named a `column`, the header is the first row that has it.
    """
    widest_above = 0
    one_column = 2 * sum(filled(row) == 1 for row in rows) > len(rows) and len(rows[-1]) == 1
    for position, row in enumerate(rows[:_TITLE_ROWS]):
        names, body = [cell.strip().lower() for cell in row], rows[position + 1 :]
        if column:
            if column.lower() in names and (one_column or filled(row) > 1):
                return Header(position, False)
            continue
        tags = named(row, body, wanted)
        distinct = set(tags.values())
        asked = not distinct.isdisjoint(wanted)
        has_text = not {*TEXT_NAMES, *MARKDOWN_NAMES}.isdisjoint(names)
        usual = {name for name in names if _USUAL_NAMES.fullmatch(name) or name in LANGUAGE_NAMES}
        doubtful, outranks_rows_above = False, asked and len(distinct) > 1
        if filled(row) == 1:
            is_first = not wanted and not position and distinct & set(BUILT_IN)
            is_header = one_column and (asked or is_first or (has_text and not position))
        elif len(distinct) < 2 and any(map(_NO_NAME.fullmatch, names)):
            is_header = False
        elif (
            has_text and len(set(names)) > 1 and (usual or distinct or filled(row) > 2 or is_keyed(body))
        ) or len(usual) > 1:
            is_header = True
        elif filled(row) > 2:
            is_header = distinct
        else:
            everyday = all(_WORDS.fullmatch(name) for name in names if name)
            pair = len(distinct) == 2 and (not everyday or (not wanted and distinct <= set(BUILT_IN)))
            keyed = distinct and names[0] == "id"
            is_header = (asked and len(distinct) == len(tags)) or pair or keyed
            is_header = is_header and (len(distinct) == 2 or not has_tags([row, *body]))
            doubtful = asked and not keyed and _could_be_data(row, body, tags, wanted)
            outranks_rows_above &= not doubtful and not distinct.isdisjoint(wanted[:1])
        if is_header and (widest_above < max(2, filled(row)) or outranks_rows_above):
            return Header(position, doubtful)
        widest_above = max(widest_above, filled(row))
    return None


def _could_be_data(row: Sequence[str], body: Rows, tags: dict[int, str], wanted: tuple[str, ...]) -> bool:
    """Whether a row of two cells, such as `and` and `en`, has one that need not be a column's name."""
    if len(wanted) == 1 and tags.get(0) == wanted[0]:  # either way, that column gets that language
        return False

    def is_name(column: int, cell: str) -> bool:
        if column not in tags:
            return bool(_USUAL_NAMES.fullmatch(cell)) or (bool(body) and _is_numbered(_values(body, column)))
        return cell in (*wanted, *BUILT_IN) or not _WORDS.fullmatch(cell)

    return not all(is_name(column, cell.strip().lower()) for column, cell in enumerate(row) if cell.strip())
