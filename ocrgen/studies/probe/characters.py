"""The characters of a probe, their font and their scores."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.geometry import bounds
from ocrgen.core.unicode.cleaning import JOINERS, clean
from ocrgen.core.unicode.segments import graphemes
from ocrgen.studies.files import lines_of
from ocrgen.studies.glyphs import Drawn, draw, language_like
from ocrgen.studies.probe.complexity import entropy, fractal_dimension
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.faces import Family
from ocrgen.typeset.user_fonts import SUFFIXES, read_user_fonts

MINCHO = "Noto Serif JP"
SIZE, SIDE = 200, 256  # pixels: the em, and the square that it is drawn in
MAX_CHARACTERS = 100_000
MEASURES = ("fractal_dimension", "entropy")  # fields of `Scored`
# The package lists the forms that older encodings have.
_OFFICIAL_FORMS = str.maketrans("叱頬", "𠮟頰")
_NAMED = 5


class Scored(NamedTuple):
    char: str
    fractal_dimension: float
    entropy: float

    @property
    def score(self) -> float:
        return self.fractal_dimension * self.entropy


def joyo() -> list[str]:
    from kanji_lists import JOYO

    return sorted(kanji.translate(_OFFICIAL_FORMS) for kanji in JOYO)


def read_characters(path: Path, encoding: str = "utf-8") -> list[str]:
    """Each grapheme cluster of a file once, apart from spaces."""
    found: dict[str, None] = {}
    for line in lines_of(path, encoding):
        for run in clean(line).split():
            found |= dict.fromkeys(filter(None, (cluster.strip(JOINERS) for cluster in graphemes(run))))
        if len(found) > MAX_CHARACTERS:
            raise OcrgenError(
                f"{path} is over the limit of {MAX_CHARACTERS:,} different characters; split it"
            )
    if not found:
        raise OcrgenError(f"{path} holds no characters; list them, with or without spaces or line breaks")
    return list(found)


def find_font(name: str) -> Family:
    """A built-in family, or a font file's."""
    if found := [family for family in catalogue() if family.name.casefold() == name.casefold()]:
        return found[0]
    if not (name.lower().endswith(SUFFIXES) or Path(name).is_file()):
        remedy = "give a font file, or a family from `ocrgen fonts`"
        raise OcrgenError(f"unknown font '{name}'; {remedy}")
    return read_user_fonts([Path(name)], Cache.at())[0][0]


def likely_language(chars: Sequence[str], family: Family) -> str:
    """Han characters do not show their language, but a face that is made for one does."""
    tag = language_like("".join(chars))
    own = sorted((family.languages or frozenset()) & {"ja", "ko", "zh", "zh-Hant"})
    if tag != "zh":
        return tag
    return own[0] if own else "ja" if set(chars) <= set(joyo()) else tag


class Specimens:
    """Characters drawn large in one face. No other face stands in for it, which would change the scores."""

    def __init__(self, family: Family, lang: str) -> None:
        self.family, self.lang, self.face = family, lang, family.nearest(400, False)

    def drawn(self, char: str) -> Drawn:
        try:
            found = draw(char, self.face, self.lang, SIZE, SIDE)
        except Rejected:
            raise self._lacking([char]) from None
        left, top, _, _ = bounds(found.quad)
        if min(left, top) < -1:
            raise OcrgenError(f"{_named([char])} overflows {SIDE} pixels in {self.family.name}; leave it out")
        return found

    def scored(self, chars: Sequence[str]) -> list[Scored]:
        if lacking := [char for char in chars if not self.face.covers(char)]:
            raise self._lacking(lacking)
        inks = ((char, self.drawn(char).ink) for char in chars)
        return [Scored(char, fractal_dimension(ink), entropy(ink)) for char, ink in inks]

    def _lacking(self, chars: Sequence[str]) -> OcrgenError:
        more = f" and {len(chars) - _NAMED:,} more" if len(chars) > _NAMED else ""
        remedy = "choose another --font, or other --chars"
        return OcrgenError(f"the font {self.family.name} lacks {_named(chars[:_NAMED])}{more}; {remedy}")


def _named(chars: Iterable[str]) -> str:
    def codes(char: str) -> str:
        return " ".join(f"U+{ord(letter):04X}" for letter in char[:4])

    return ", ".join(f"{char[:4]} ({codes(char)})" for char in chars)
