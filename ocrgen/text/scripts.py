"""What follows from the script in which a language is written."""

from ocrgen.core.languages import language

_PARTS = {"Jpan": ("Hani", "Hira", "Kana"), "Kore": ("Hang", "Hani"), "Hans": ("Hani",), "Hant": ("Hani",)}
_SPACELESS = frozenset({"Jpan", "Hans", "Hant", "Thai", "Khmr", "Laoo", "Mymr"})


def scripts_of(lang: str) -> tuple[str, ...]:
    """The scripts that a language's letters have in Unicode."""
    script = language(lang).script
    return _PARTS.get(script, (script,))


def is_spaceless(lang: str) -> bool:
    return language(lang).script in _SPACELESS
