"""Fixed wording, such as "Total", in languages with no phrasebook: from the glossary, else the translator."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass

from ocrgen.core.unicode import formats
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text import phrasebook
from ocrgen.text.content import Locale
from ocrgen.text.phrasebook import MASTER, Entry
from ocrgen.text.translation import Translations
from ocrgen.text.translation.service import GLOSSARY, Translation
from ocrgen.text.values import Number

_SLOT = re.compile(r"\{([^{}]*)\}")
# A model is given numbers in place of slots, since it keeps those where it would translate `{name}`.
_STAND_INS = (73, 86, 97, 68, 59, 47)


@dataclass(frozen=True, slots=True)
class Reworded:
    """An entry that `lang` says by `pattern`, which has plain slots. Others use their phrasebooks."""

    entry: Entry
    lang: str
    pattern: str
    by: str

    def say(self, locale: Locale) -> str:
        if locale.lang != self.lang:
            return self.entry.say(locale)
        slots = self.entry.slots.items()
        said = {name: (Number(slot) if isinstance(slot, int) else slot).say(locale) for name, slot in slots}
        return "" if "" in said.values() else _SLOT.sub(lambda slot: said[slot[1]], self.pattern)


class Wording:
    """The phrasebooks that a run makes for itself. With no `translations`, it makes none."""

    def __init__(self, translations: Translations | None = None) -> None:
        self._translations = translations
        self.book = functools.cache(self._book)

    def is_translated(self, lang: str) -> bool:
        """Whether the language's wording needs `translate` before anything is drawn."""
        uses_model = self._translations is not None and self._translations.settings.uses_model
        return uses_model and not phrasebook.book_of(lang)

    def serves(self, lang: str) -> bool:
        """Whether a language with no phrasebook gets wording from here."""
        return self.is_translated(lang) or bool(self.book(lang))

    def translate(self, lang: str, log: Callable[[str], None]) -> None:
        """Give the translator the entries that neither the glossary nor the cache has."""
        assert self._translations is not None
        known = self._translations.glossary.between(MASTER, lang)
        texts = [_numbered(path) for path in phrasebook.patterns(MASTER) if not known.get(english(path))]
        self._translations.translate(texts, MASTER, lang, log)

    def reworded(self, entry: Entry, lang: str) -> Reworded:
        """The entry in a language that is served. One that its book lacks stays in English."""
        found = self.book(lang)[entry.path]
        return Reworded(entry, lang, found.text or english(entry.path), found.by or phrasebook.BY)

    def _book(self, lang: str) -> dict[str, Translation]:
        """Each path's pattern or fault; empty if no entry has a pattern."""
        if self._translations is None or phrasebook.book_of(lang):
            return {}
        book = {path: _looked_up(path, lang, self._translations) for path in phrasebook.patterns(MASTER)}
        return book if any(one.by for one in book.values()) else {}


@functools.cache
def english(path: str) -> str:
    """An entry as a glossary has it: in English, in the plural, with plain slots such as `{n}`."""
    return _with_slots(_numbered(path), path)


def _looked_up(path: str, lang: str, translations: Translations) -> Translation:
    if pattern := translations.glossary.between(MASTER, lang).get(english(path)):
        found = Translation(_SLOT.sub(lambda slot: slot[0].lower(), pattern), GLOSSARY)
    elif translations.settings.uses_model:
        found = translations.cached(_numbered(path), MASTER, lang)
        found = found._replace(text=_with_slots(found.text, path))
    else:
        return Translation("", fault="not in the glossary")
    if found.text and sorted(_SLOT.findall(found.text)) != sorted(_SLOT.findall(english(path))):
        return Translation("", fault="changed slots")
    return found


def _stand_ins(path: str) -> dict[str, int]:
    free = (number for number in _STAND_INS if str(number) not in phrasebook.patterns(MASTER)[path])
    return dict(zip(phrasebook.slot_names(path), free, strict=False))


@functools.cache
def _numbered(path: str) -> str:
    pattern, slots = phrasebook.patterns(MASTER)[path], _stand_ins(path)
    return clean(formats.message(pattern, slots, MASTER)) if slots else pattern


def _with_slots(text: str, path: str) -> str:
    """The text with each stand-in, in any script's digits, turned back into its slot."""
    slots = {number: f"{{{name}}}" for name, number in _stand_ins(path).items()}
    return re.sub(r"\d+", lambda digits: slots.get(int(digits[0]), digits[0]), text)
