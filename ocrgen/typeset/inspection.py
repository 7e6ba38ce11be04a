"""Finding the characters that a font claims and does not really draw.

Symbol and legacy fonts put other shapes in a character's place, and others lack the rules that their script
needs. The work takes a fraction of a second for each face, so callers cache the result.
"""

import functools
import itertools
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from ocrgen.core.unicode.cleaning import characters_in
from ocrgen.core.unicode.locales import transliterator
from ocrgen.core.unicode.segments import script_of
from ocrgen.typeset.faces import shaped_glyphs
from ocrgen.typeset.likeness import COMPARED, Examples, descriptors, glyph_pictures, inked, pictures

VERSION = 3  # raise it when a change here or in likeness.py could change a finding
OTHER_SHAPE, PLACEHOLDER, UNSHAPED = "drawn as something else", "drawn as a placeholder", "not shaped"

_PLACE = {letter: at for at, letter in enumerate(COMPARED)}
_SMALLEST_GROUP = 6
_LEAST_RECOGNISED = 0.3  # the share of an alphabet that is recognised in even the most ornate hand
_LEAST_IN_DOUBT = 0.65  # that share, in a face of which another alphabet is false
_MOST_FOREIGN = 0.2  # the share of an alphabet that may pass for another script's letters
_CLEAR_RIVAL, _CLEAR_LEAD, _SLIGHT_LEAD = 0.86, 0.2, 0.06  # a rival's likeness, and its lead over the claim
_FOREIGN_LEAD = 0.4  # an unusual form of a sound alphabet's letter often resembles some other script's
_PLAIN = 0.93  # the likeness of a plain face's middling glyph
_CASE_LEAD = 0.15
_ODD_ONE_OUT = 0.42  # how much less like itself than the face's usual glyph a glyph may be
_PLACEHOLDER_USES = 12
_UNLIKE_THEIR_CAPITALS = ("abdeghnqrt", "абе", "αγδλσω")
_JOINING = characters_in("[[:Joining_Type=D:]&[:L:]-[:Lm:]&[[:Arab:][:Syrc:][:Mong:][:Nkoo:]]]")
# For each script that must form conjuncts: its virama, its ra, and some consonants.
_CONJUNCTS = {
    "Deva": "्रकतपम", "Beng": "্রকতপম", "Guru": "੍ਰਕਤਪਮ", "Gujr": "્રકતપમ", "Orya": "୍ରକତପମ",
    "Telu": "్రకతపమ", "Knda": "್ರಕತಪಮ", "Mlym": "്രകതപമ", "Mymr": "္ရကတပမ", "Khmr": "្រកតបម",
}  # fmt: skip


class Findings(NamedTuple):
    faults: dict[str, str]  # for each fault that was found, the characters that have it
    capitals: bool  # its lower case is missing, or is drawn as capitals


def inspect(face: hb.Face, examples: Examples) -> Findings:
    """What is wrong with `face`, judged at its regular weight against the built-in fonts' `examples`."""
    font = hb.Font(face)
    font.set_variations({"wght": 400})
    codes = {*face.unicodes, *range(0x700)}  # HarfBuzz reads a symbol font's private codes as these
    claimed = {letter for letter in map(chr, codes) if letter.isprintable() and inked(font, letter)}
    placeholders = set(_placeholders(font, claimed))
    letters = [letter for letter in COMPARED if letter in claimed and letter not in placeholders]
    likeness = dict(zip(letters, examples.likeness(descriptors(pictures(font, letters))), strict=True))
    capitals = _has_only_capitals(likeness)
    if capitals:
        likeness = {letter: row for letter, row in likeness.items() if not letter.islower()}
    others = {*_other_shapes(likeness, claimed), *_other_han_forms(likeness, claimed)}
    others |= {*_without_their_accents(font, claimed), *_overprinted(font, letters)}
    found = {
        PLACEHOLDER: placeholders,
        OTHER_SHAPE: others - placeholders,
        UNSHAPED: set(_unshaped(font, claimed)) - others - placeholders,
    }
    return Findings({fault: "".join(sorted(some)) for fault, some in found.items() if some}, capitals)


def _has_only_capitals(likeness: Mapping[str, np.ndarray]) -> bool:
    for letters in _UNLIKE_THEIR_CAPITALS:
        if all(letter.upper() in likeness for letter in letters):
            return likeness.keys().isdisjoint(letters) or _drawn_in_other_case(likeness, letters)
    return False


def _drawn_in_other_case(likeness: Mapping[str, np.ndarray], letters: str) -> bool:
    rows = [(one, likeness[one]) for one in letters if one in likeness]
    return bool(sum(row[_PLACE[one.swapcase()]] > row[_PLACE[one]] for one, row in rows) > 0.6 * len(letters))


@functools.cache
def _group(letter: str) -> tuple[str, str]:
    """The alphabet that stands or falls as one: a script's capitals, small letters or digits."""
    category = unicodedata.category(letter)
    script = script_of(letter)
    if letter <= "\xff":  # legacy fonts recode these two ranges, each on its own
        script = "ASCII" if letter.isascii() else script and "Latin-1"
    return (script, category) if script and letter.isalnum() else ("", "")


@functools.cache
def _forms(letter: str) -> list[int]:
    """The places of the characters that show a glyph to be at least the right letter."""
    base = unicodedata.normalize("NFD", letter)[0]
    return [_PLACE[form] for form in {letter, base, letter.swapcase(), base.swapcase()} if form in _PLACE]


def _other_shapes(likeness: Mapping[str, np.ndarray], claimed: set[str]) -> Iterator[str]:
    groups: dict[tuple[str, str], dict[str, np.ndarray]] = defaultdict(dict)
    for letter, row in likeness.items():
        groups[_group(letter)][letter] = row
    shares = {
        group: _recognised_share(rows)
        for group, rows in groups.items()
        if group[0] and len(rows) >= _SMALLEST_GROUP
    }
    false = {group for group, share in shares.items() if share <= _LEAST_RECOGNISED}
    usual = np.median([row[_PLACE[letter]] for letter, row in likeness.items()] or [0])
    if usual > _PLAIN:  # a plain face has plain digits, and other scripts' digits resemble a few
        false |= {group for group, share in shares.items() if group[1] == "Nd" and share < _LEAST_IN_DOUBT}
    others = {letter for letter, row in likeness.items() if _is_another_character(letter, row, usual)}
    false |= {group for group in shares if len(others.intersection(groups[group])) > len(groups[group]) / 2}
    # Where letters have been replaced, nothing else is taken on trust.
    in_doubt = any(category != "Nd" for _, category in false) or false == shares.keys()
    if false & {("ASCII", "Lu"), ("ASCII", "Ll")}:
        false |= {group for group, share in shares.items() if share < _LEAST_IN_DOUBT}
        yield from (letter for letter in claimed - likeness.keys() if not script_of(letter))
    if _drawn_in_other_case(likeness, _UNLIKE_THEIR_CAPITALS[0].upper()):
        false.add(("ASCII", "Lu"))
    false |= {(more, kind) for script, kind in false if script == "ASCII" for more in ("Latin-1", "Latn")}
    uncased = {script for script, category in false if category == "Lo"}  # their marks go with them
    if false:
        yield from (letter for letter in claimed if _group(letter) in false or script_of(letter) in uncased)
    for letter, row in likeness.items():
        if in_doubt and _group(letter) not in shares:
            if row.max() - row[_PLACE[letter]] > _SLIGHT_LEAD or row.max() < _CLEAR_RIVAL:
                yield letter
        elif letter in others:
            yield letter


def _is_another_character(letter: str, likeness: np.ndarray, usual: float) -> bool:
    """Whether one glyph is plainly not `letter`. `usual` is the likeness of the face's middling glyph."""
    own, best, rival = likeness[_PLACE[letter]], likeness.max(), COMPARED[likeness.argmax()]
    if letter in _UNLIKE_THEIR_CAPITALS[0] and likeness[_PLACE[letter.upper()]] - own > _CASE_LEAD:
        return True
    odd = own < usual - _ODD_ONE_OUT and (letter.isascii() or not letter.isalnum())
    if _outline_of(letter) == _outline_of(rival):
        return False
    script = _group(letter)[0]
    at_home = script in ("", "Latin-1", _group(rival)[0])
    return bool((odd or best > _CLEAR_RIVAL) and best - own > (_CLEAR_LEAD if at_home else _FOREIGN_LEAD))


def _outline_of(letter: str) -> str:
    """What a character looks like, but for its accent, size and height."""
    alike = next((marks for marks in (",'‘’‚", "-–—_") if letter in marks), letter)
    return unicodedata.normalize("NFKD", alike)[0]


def _recognised_share(likeness: Mapping[str, np.ndarray]) -> float:
    """How much of one alphabet looks most like itself; 0 if much of it is plainly of another script."""
    alphabet = _places_of(_group(next(iter(likeness))))
    recognised = foreign = 0
    for letter, row in likeness.items():
        own, rival = row[_forms(letter)].max(), COMPARED[row.argmax()]
        recognised += (row[alphabet] > own).sum() <= len(alphabet) // 20
        clear = row.max() > _CLEAR_RIVAL and row.max() - own > _CLEAR_LEAD
        other_digit = letter.isdigit() and rival.isdigit() and _group(rival) != _group(letter)
        foreign += clear and (other_digit or script_of(rival) not in ("", script_of(letter)))
    return recognised / len(likeness) if foreign <= _MOST_FOREIGN * len(likeness) else 0


@functools.cache
def _places_of(group: tuple[str, str]) -> list[int]:
    return [at for at, letter in enumerate(COMPARED) if _group(letter) == group]


def _other_han_forms(likeness: Mapping[str, np.ndarray], claimed: set[str]) -> Iterator[str]:
    """Some fonts draw traditional characters for simplified ones, or the reverse."""
    han = [letter for letter in likeness if script_of(letter) == "Hani"]
    for direction in ("Hans-Hant", "Hant-Hans") if han else ():
        convert = transliterator(direction)
        pairs = [(one, other) for one in han if (other := convert(one)) != one and other in _PLACE]
        swapped = sum(likeness[one][_PLACE[other]] > likeness[one][_PLACE[one]] + 0.1 for one, other in pairs)
        if swapped > max(2, len(pairs) / 2):
            yield from (one for one in claimed if script_of(one) == "Hani" and convert(one) != one)


def _placeholders(font: hb.Font, claimed: set[str]) -> Iterator[str]:
    """The picture of a missing glyph, or one, such as a logo, that stands for many different letters."""
    by_box, by_picture = defaultdict(list), defaultdict(list)
    for letter in claimed:
        by_box[font.get_glyph_extents(font.get_nominal_glyph(ord(letter)))].append(letter)
    if suspects := by_box.get(font.get_glyph_extents(0)):
        same = (pictures(font, suspects) == glyph_pictures(font, [0])).all((1, 2))
        yield from itertools.compress(suspects, same)
    crowded = [letter for alike in by_box.values() if len(alike) >= _PLACEHOLDER_USES for letter in alike]
    for letter, picture in zip(crowded, pictures(font, crowded), strict=True):
        by_picture[picture.tobytes()].append(letter)
    for alike in by_picture.values():
        bases = {unicodedata.normalize("NFKD", one)[0].lower() for one in alike if one.isalnum()}
        # A plain stroke or ring is rightly a letter of many scripts, but not many letters of one.
        if len(bases) >= max(_PLACEHOLDER_USES, 3 * len(set(map(script_of, bases)))):
            yield from alike


def _without_their_accents(font: hb.Font, claimed: set[str]) -> Iterator[str]:
    def box(letter: str) -> object:
        return font.get_glyph_extents(font.get_nominal_glyph(ord(letter)))

    for letter in claimed:
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if marks and unicodedata.combining(marks[0]) and base in claimed and box(letter) == box(base):
            accented, plain = pictures(font, [letter, base])
            if np.array_equal(accented, plain):
                yield letter


def _overprinted(font: hb.Font, letters: list[str]) -> Iterator[str]:
    """Letters that leave the pen where it was, as in fonts for stacking or for music."""
    return (
        letter
        for letter in letters
        if letter.isalnum() and not font.get_glyph_h_advance(font.get_nominal_glyph(ord(letter)))
    )


def _unshaped(font: hb.Font, claimed: set[str]) -> Iterator[str]:
    """Letters that do not join, and whole scripts that form no conjuncts, as in fonts for other encodings."""
    for letter in claimed.intersection(_JOINING):
        if set(shaped_glyphs(font, letter * 3)) == set(shaped_glyphs(font, letter)):
            yield letter
    for script, letters in _CONJUNCTS.items():
        virama, ra, *consonants = list(letters)
        if claimed.issuperset(consonants):
            bare = font.get_nominal_glyph(ord(virama)) or 0
            pairs = [one + virama + other for one in consonants for other in (one, ra)]
            if sum(bare not in shaped_glyphs(font, pair) for pair in pairs) < len(consonants) - 1:
                yield from (letter for letter in claimed if script_of(letter) == script)
