"""Inserting a required character into a text."""

from collections.abc import Sequence

from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode.cleaning import JOINERS, clean
from ocrgen.core.unicode.segments import script_of
from ocrgen.text.vocabulary.spelling import Charset, clusters, is_dependent, stands_alone


def carrier(letter: str, charset: Charset, known: Sequence[str], rng: Rng) -> str:
    """The shortest well-formed text that has the character: itself, or a mark on a letter."""
    if stands_alone(letter):
        return letter
    if attested := [cluster for cluster in known if letter in cluster and charset.allows(cluster)]:
        return rng.pick(attested)
    form = "{0}{1}{0}" if letter in JOINERS else "{0}{1}" if is_dependent(letter) else "{1}{0}"
    forms = {base: text for base in charset.free() if clean(text := form.format(base, letter)) == text}
    if not forms:
        remedy = "add a letter that it can stand on, or take it out"
        raise OcrgenError(f"no letter of text.charset can carry U+{ord(letter):04X}; {remedy}")
    letters = [base for base in forms if base.isalpha() and script_of(letter) in ("", script_of(base))]
    return forms[rng.pick(letters or list(forms))]


def spliced(text: str, piece: str, rng: Rng) -> str:
    """The text with the piece between two of its clusters."""
    parts = clusters(text)
    parts.insert(rng.integer(0, len(parts)), piece)
    return "".join(parts)
