"""Check digits, by the name of their scheme."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from stdnum import ean, iso6346, luhn, verhoeff
from stdnum.iso7064 import mod_97_10


class Scheme(NamedTuple):
    place: slice  # of the check digits, among a code's letters and digits
    compute: Callable[[str], str]  # from the code without them
    shape: str  # a regular expression for the whole code
    example: str  # a pattern for such codes


def icao(text: str) -> str:
    """ICAO 9303's check digit for a field of a machine-readable zone."""
    values = (0 if letter == "<" else int(letter, 36) for letter in text)
    return str(sum(value * weight for value, weight in zip(values, itertools.cycle((7, 3, 1)))) % 10)


def _iban(code: str) -> str:
    return str(mod_97_10.calc_check_digits(code[2:] + code[:2]))


_LAST = slice(-1, None)
SCHEMES = {
    "luhn": Scheme(_LAST, luhn.calc_check_digit, "[0-9]{2,}", r"4\d{15}"),
    "ean": Scheme(_LAST, ean.calc_check_digit, "[0-9]{8}|[0-9]{12,14}|[0-9]{18}", r"\d{13}"),
    "iban": Scheme(slice(2, 4), _iban, "[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}", r"DE\d{20}"),
    "iso6346": Scheme(_LAST, iso6346.calc_check_digit, "[A-Z]{4}[0-9]{7}", r"[A-Z]{3}U\d{7}"),
    "icao": Scheme(_LAST, icao, "[A-Z0-9<]+[0-9]", r"[A-Z0-9]{9}\d"),
    "verhoeff": Scheme(_LAST, verhoeff.calc_check_digit, "[0-9]{2,}", r"\d{12}"),
}
