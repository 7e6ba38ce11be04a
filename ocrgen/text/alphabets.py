"""Which language some given text is taken to be in, when nothing says."""

from collections.abc import Iterable

from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.unicode.locales import exemplars
from ocrgen.core.unicode.segments import script_of


def language_of(text: Iterable[str], preferred: str = "en") -> str:
    """A language for the script of most of the text's letters: `preferred`, if it will do.

    Latin letters are otherwise taken for English, since an accent in a name says little. For another script
    it is the built-in language whose alphabet has most of the letters.
    """
    letters = [letter.lower() for letter in text if letter.isalpha()]
    others = [letter for letter in letters if not letter.isascii() and script_of(letter[0]) != "Latn"]
    if 2 * len(others) <= len(letters):
        return "en" if letters and language(preferred).script != "Latn" else preferred
    if any(letter in exemplars(preferred) for letter in others):
        return preferred
    return max((preferred, *BUILT_IN), key=lambda lang: len(set(others).intersection(exemplars(lang))))
