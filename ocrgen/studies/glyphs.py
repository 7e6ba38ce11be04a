"""One character, alone in a square."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ocrgen.core.geometry import Quad, bounds
from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.unicode.locales import UNDETERMINED
from ocrgen.core.unicode.segments import script_of
from ocrgen.typeset.faces import Face
from ocrgen.typeset.ink import rasterise
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.placing import place
from ocrgen.typeset.shaping import shape
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

_NO_FALLBACKS = FontLibrary(())
_LANGUAGE_OF_SCRIPT = {language(tag).script: tag for tag in reversed(BUILT_IN)} | {
    "Hani": "zh",
    "Hira": "ja",
    "Kana": "ja",
    "Hang": "ko",
}


class Drawn(NamedTuple):
    ink: np.ndarray  # coverage, 0 to 255
    quad: Quad


def draw(character: str, face: Face, lang: str, size: int, side: int) -> Drawn:
    """The character with its ink centred. The face must cover it."""
    shaped = shape(character, lang, face, FontRequest(), _NO_FALLBACKS)
    text = place(wrap(shaped, ParagraphStyle(size)), 0, 0, side, False)
    left, top, right, bottom = bounds(text.quad)
    text = text.moved((1, 0, 0, 1, (side - left - right) / 2, (side - top - bottom) / 2))
    return Drawn(rasterise(text.runs(), 0, 0, side, side), text.quad)


def language_like(letters: Iterable[str]) -> str:
    """The first built-in language in the commonest script of the letters."""
    counts = Counter(filter(None, map(script_of, letters)))
    script = max(counts, key=counts.__getitem__, default="Latn")
    if script == "Hani" and ("Hira" in counts or "Kana" in counts):
        return "ja"
    return _LANGUAGE_OF_SCRIPT.get(script, UNDETERMINED)
