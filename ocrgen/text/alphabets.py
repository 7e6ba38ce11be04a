"""Which language some given text is taken to be in, when nothing says."""

from collections.abc import Iterable

from ocrgen.core.languages import BUILT_IN
from ocrgen.core.unicode.locales import exemplars


def language_of(letters: Iterable[str], preferred: str = "en") -> str:
    """The built-in language whose alphabet has most of the letters that are not ASCII.

    Among equals it is `preferred`, and then English. ASCII alone needs a language in the Latin script.
    """
    found = {letter.lower() for letter in letters if letter.isalpha()}
    telling = {letter for letter in found if not letter.isascii()} or found
    return max((preferred, "en", *BUILT_IN), key=lambda lang: len(telling.intersection(exemplars(lang))))
