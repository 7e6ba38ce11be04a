"""The faces whose centre lines serve a writer as models."""

import functools
import itertools
from collections.abc import Sequence

from ocrgen.core.language_data import alphabet_of
from ocrgen.typeset.faces import Family
from ocrgen.typeset.strokes import Variant

# The styles by which a writer asks for a face: any hand, mostly a cursive one, or one with separate letters.
STYLE, JOINED, UNJOINED = STYLES = "pen", "pen+joined", "pen+unjoined"

_ENOUGH = 8  # handwriting faces, for a language to need no print beside them
# Their letters are drawn or built up, or so ornate or crowded that their centre lines cannot be read.
_UNWRITTEN = frozenset(
    {
        "Amatic SC",
        "Berkshire Swash",
        "Lobster",
        "Lobster Two",
        "Oleo Script",
        "Monsieur La Doulaise",
        "Smooch",
        "Condiment",
        "Zhi Mang Xing",
    }
)
# Their letters are cursive, though they do not touch.
_CURSIVE = frozenset(
    {"Allison", "Bad Script", "Marck Script", "Nothing You Could Do", "Tangerine", "Twinkle Star", "Zeyada"}
)
# Arabic print that follows the pen. The rest is squared off, or fills the loops that tell letters apart.
_PENNED = frozenset({"IBM Plex Sans Arabic", "Noto Naskh Arabic", "Noto Sans Arabic", "Vazirmatn"})


@functools.cache
def variant(lang: str) -> Variant:
    """Many cursive faces have tiny small letters, which a pen would clot."""
    alphabet = alphabet_of(lang)
    return Variant(enlarged=alphabet.upper() != alphabet.lower())


def style_for(style: str, text: str) -> str:
    """The capitals of a joined hand only begin words, so text with many within them is written unjoined."""
    if style not in STYLES:
        return style
    within = sum(before.isalpha() and letter.isupper() for before, letter in itertools.pairwise(text))
    return UNJOINED if within > len(text) / 15 else style


def models(families: Sequence[Family], style: str) -> tuple[Family, ...]:
    """Of a language's families: the handwritten ones and, if those are few, the plainest print."""
    hands = [one for one in families if one.tags & {"hand", "script"} and one.name not in _UNWRITTEN]
    cursive = [one for one in hands if "script" in one.tags or one.name in _CURSIVE]
    separate = [one for one in hands if one not in cursive]
    hands = {STYLE: separate + hands, JOINED: 2 * cursive + hands, UNJOINED: separate}[style]
    own = [one for one in families if not one.tags]
    if len(set(hands)) >= _ENOUGH or any(one.is_own for one in hands):
        return (*hands, *own)
    plain = [one for one in families if one.name in _PENNED] or [
        one for one in families if {"sans", "text"} <= one.tags and "condensed" not in one.tags
    ]
    return (*hands * 3, *plain[: 2 if hands else None], *own) or tuple(families)
