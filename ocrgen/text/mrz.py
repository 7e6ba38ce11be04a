"""The machine-readable zones of travel documents, as ICAO 9303 lays them out."""

import datetime
import re
from typing import Literal, NamedTuple

from ocrgen.core.unicode.locales import transliterator
from ocrgen.text.check_digits import icao

ZoneSize = Literal["td1", "td2", "td3"]
_SPELT_OUT = str.maketrans({"Ä": "AE", "Å": "AA", "Ö": "OE", "Ø": "OE", "Ü": "UE"})


class Holder(NamedTuple):
    """What a zone says. `UTO`, Utopia, is the standard's own state for specimens."""

    surname: str
    given: str
    number: str
    born: datetime.date
    expires: datetime.date
    sex: str = ""
    state: str = "UTO"
    nationality: str = ""  # by default the state
    optional: str = ""


def zone(size: ZoneSize, holder: Holder) -> list[str]:
    """The three lines of a card (td1), or the two of a larger card (td2) or a passport (td3).

    Names are cut to fit. Raises ValueError for a code that is too long, or a surname that cannot be spelt.
    """
    state = _code(holder.state, 3, "state")
    nationality = _code(holder.nationality, 3, "nationality") if holder.nationality else state
    number = _checked(_code(holder.number, 9, "number"))
    born, expires = (_checked(f"{day:%y%m%d}") for day in (holder.born, holder.expires))
    sex = holder.sex[:1].upper() if holder.sex[:1].upper() in ("M", "F") else "<"
    optional = _code(holder.optional, {"td1": 15, "td2": 7, "td3": 14}[size], "optional")
    if size == "td1":
        spare = "<" * 11
        total = icao(number + optional + born + expires + spare)
        middle = born + sex + expires + nationality + spare + total
        return [f"I<{state}{number}{optional}", middle, _name(holder, 30)]
    optional = _checked(optional) if size == "td3" else optional
    last = number + nationality + born + sex + expires + optional + icao(number + born + expires + optional)
    return [f"{'P' if size == 'td3' else 'I'}<{state}{_name(holder, len(last) - 5)}", last]


def _checked(text: str) -> str:
    return text + icao(text)


def _code(text: str, length: int, what: str) -> str:
    code = re.sub("[^A-Z0-9]", "<", text.upper())
    if len(code) > length:
        raise ValueError(f"the {what} '{text}' is longer than the zone's {length} characters; shorten it")
    return code.ljust(length, "<")


def _spelt(name: str) -> str:
    """In capitals from A to Z, with a filler for each space or hyphen."""
    latin = transliterator("Any-Latin; Latin-ASCII")(name.upper().translate(_SPELT_OUT)).upper()
    return "<".join(re.findall("[A-Z]+", re.sub("[^A-Z ,-]", "", latin)))


def _name(holder: Holder, length: int) -> str:
    surname, given = _spelt(holder.surname), _spelt(holder.given)
    if not surname:
        raise ValueError(f"the surname '{holder.surname}' has no Latin spelling; give it in Latin letters")
    if given:  # one letter of the given name always stays
        surname = surname[: length - 3].rstrip("<")
    return f"{surname}<<{given}"[:length].ljust(length, "<")
