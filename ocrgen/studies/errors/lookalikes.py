"""What a character could be taken for, judged by its shape in the built-in fonts."""

import functools
import string
import unicodedata

import cv2
import numpy as np

from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.unicode.locales import exemplars
from ocrgen.core.unicode.segments import script_of
from ocrgen.studies.glyphs import draw, language_like
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.faces import Face
from ocrgen.typeset.library import FontLibrary, FontRequest

_NEAREST = 3
_SIZE, _SIDE = 14, 16  # pixels: so coarse that fine detail is lost, as in a poor scan
_ASCII = string.ascii_letters + string.digits + string.punctuation
_BLOCK = 256


@functools.lru_cache(maxsize=1 << 15)
def lookalikes(cluster: str) -> tuple[str, ...]:
    """The cluster with a like base in the place of its own, or without its last mark. Never empty."""
    found = [base + cluster[1:] for base in _like(cluster[0])]
    parts = unicodedata.normalize("NFD", cluster)
    if len(parts) > 1 and unicodedata.category(parts[-1])[0] == "M":
        found.append(parts[:-1].strip())
    composed = (unicodedata.normalize("NFC", other) for other in found)
    return tuple(other for other in dict.fromkeys(composed) if other and other != cluster) or ("?",)


@functools.lru_cache(maxsize=1 << 15)
def _like(letter: str) -> tuple[str, ...]:
    lang = language_like(letter)
    alphabet = _alphabet(letter, lang)
    face = next((face for face in _fonts().fallbacks(FontRequest(), lang) if face.covers(letter)), None)
    if face and _stands_alone(letter):
        others, shapes, norms = _shapes(alphabet, face, lang)
        distances = norms - 2 * (shapes @ _shape(letter, face, lang))
        if len(others) > _NEAREST + 1:
            close = np.flatnonzero(distances <= np.partition(distances, _NEAREST)[_NEAREST])
            ranked = [others[n] for n in close[np.argsort(distances[close], kind="stable")]]
            return tuple(other for other in ranked if other != letter)[:_NEAREST]
    # With no font to judge by: Unicode tends to keep related letters together.
    near = sorted(alphabet.replace(letter, ""), key=lambda other: abs(ord(other) - ord(letter)))
    return tuple(near[:_NEAREST])


def _alphabet(letter: str, lang: str) -> str:
    script = script_of(letter)
    if letter.isascii() or (not script and unicodedata.category(letter)[0] == "P"):
        return _ASCII
    # Hangul has too many syllables to draw them all, and those of a block share their first letter.
    known = _letters_of(script) if script and lang != "ko" else ""
    return known or _block(ord(letter) // _BLOCK, script)


@functools.cache
def _letters_of(script: str) -> str:
    tags = [tag for tag in BUILT_IN if language(tag).script == script or tag in ("ja", "zh")]
    letters = "".join(map(exemplars, tags))
    both_cases = sorted({*letters, *letters.upper()})
    return "".join(letter for letter in both_cases if script_of(letter) == script and _stands_alone(letter))


@functools.cache
def _block(number: int, script: str) -> str:
    letters = map(chr, range(number * _BLOCK, (number + 1) * _BLOCK))
    return "".join(letter for letter in letters if _stands_alone(letter) and script_of(letter) == script)


def _stands_alone(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LNPS" and unicodedata.is_normalized("NFC", letter)


@functools.cache
def _fonts() -> FontLibrary:
    return FontLibrary(catalogue())


@functools.cache
def _shapes(alphabet: str, face: Face, lang: str) -> tuple[list[str], np.ndarray, np.ndarray]:
    letters = [letter for letter in alphabet if face.covers(letter)]
    shapes = np.array([_shape(letter, face, lang) for letter in letters], np.float32).reshape(-1, _SIDE**2)
    return letters, shapes, (shapes**2).sum(axis=1)


@functools.lru_cache(maxsize=1 << 12)
def _shape(letter: str, face: Face, lang: str) -> np.ndarray:
    """In small whole numbers, so that distances are exact and every machine ranks them alike."""
    blurred = cv2.GaussianBlur(draw(letter, face, lang, _SIZE, _SIDE).ink, (3, 3), 0)
    return (blurred.ravel() // 8).astype(np.float32)
