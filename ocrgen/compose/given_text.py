"""Checks on text that the user spells out, which must be drawn as it is or refused."""

from collections.abc import Iterable

from ocrgen.compose.base import Resources
from ocrgen.core.errors import OcrgenError
from ocrgen.text.patterns import Patterns
from ocrgen.typeset.library import FontLibrary

_NAMED = 5  # characters in a message


def check_drawable(letters: Iterable[str], fonts: FontLibrary, where: str) -> None:
    """Raise `OcrgenError`, starting with `where`, if no font draws one of the letters."""
    if lacking := sorted(fonts.uncovered(letters)):
        named = ", ".join(f"{letter!r} (U+{ord(letter):04X})" for letter in lacking[:_NAMED])
        more = f" and {len(lacking) - _NAMED:,} more" if len(lacking) > _NAMED else ""
        raise OcrgenError(f"{where}: no font draws {named}{more}; leave that out, or add a font with --fonts")


def open_patterns(resources: Resources) -> Patterns:
    """The recipe's patterns for crops. Raises `OcrgenError` if its fonts or other keys rule them out."""
    settings = resources.recipe.text
    if (resources.corpus is not None and settings.pattern_share == 1) or settings.min_count:
        other = "text.min_count" if settings.min_count else "--text"
        raise OcrgenError(f"text.patterns: --pattern and {other} both choose the text; leave one out")
    patterns = Patterns(settings.patterns)
    for one in patterns.each:
        where = f"text.patterns: '{one.source}'"
        check_drawable(one.characters, resources.fonts, where)
        if settings.charset and (outside := one.characters - {*settings.charset, " "}):
            raise OcrgenError(f"{where}: {min(outside)!r} is not in text.charset; add it, or leave that out")
    return patterns
