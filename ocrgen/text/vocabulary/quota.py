"""Making sure that each character of a charset is drawn."""

import functools
from collections.abc import Sequence

from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode.cleaning import JOINERS, clean
from ocrgen.core.unicode.segments import script_of
from ocrgen.text.corpus import spread
from ocrgen.text.vocabulary.spelling import Charset, clusters, is_dependent, stands_alone

_LARGE_ALPHABET = 500


def carrier(letter: str, charset: Charset, known: Sequence[str], rng: Rng) -> str:
    """The shortest well-formed text that has the character: itself, or a mark on a letter."""
    if stands_alone(letter):
        return letter
    if attested := [cluster for cluster in known if letter in cluster and charset.allows(cluster)]:
        return rng.pick(attested)
    return rng.pick(_carried(letter, charset))


@functools.lru_cache(maxsize=1024)
def _carried(letter: str, charset: Charset) -> list[str]:
    form = "{0}{1}{0}" if letter in JOINERS else "{0}{1}" if is_dependent(letter) else "{1}{0}"
    forms = {base: text for base in charset.free() if clean(text := form.format(base, letter)) == text}
    if not forms:
        remedy = "add a letter that it can stand on, or take it out"
        raise OcrgenError(f"no letter of text.charset can carry U+{ord(letter):04X}; {remedy}")
    letters = [base for base in forms if base.isalpha() and script_of(letter) in ("", script_of(base))]
    return [forms[base] for base in letters or forms]


class EvenStrings:
    """Strings in which every character is as likely as any other, and none is long in coming."""

    def __init__(self, charset: Charset, share: float) -> None:
        self._charset, self._share = charset, share
        # A large alphabet has short words, and a recogniser needs more pixels for each of its characters.
        self._longest = 4 if len(charset.characters) > _LARGE_ALPHABET else 8

    def takes(self, index: int) -> bool:
        """Whether a sample is one of the share, which is spread evenly over the indices."""
        return int((index + 1) * self._share) > int(index * self._share)

    def draw(self, index: int, words: int, rng: Rng, anywhere: bool) -> str:
        """That many strings. One character is the sample's own, unless it may draw from `anywhere`."""
        letters = self._charset.characters
        strings = [[rng.pick(letters) for _ in range(rng.integer(1, self._longest))] for _ in range(words)]
        if not anywhere:
            own = rng.pick(strings)
            own[rng.integer(0, len(own) - 1)] = letters[
                spread.position(int(index * self._share), len(letters))
            ]
        made = ("".join(carrier(letter, self._charset, (), rng) for letter in one) for one in strings)
        return " ".join(made)


def spliced(text: str, piece: str, rng: Rng) -> str:
    """The text with the piece between two of its clusters."""
    parts = clusters(text)
    parts.insert(rng.integer(0, len(parts)), piece)
    return "".join(parts)
