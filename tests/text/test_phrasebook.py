import re
import unicodedata

import icu
import pytest

from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.unicode import formats
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.segments import script_of
from ocrgen.text import phrasebook
from ocrgen.text.content import Locale

every_book = pytest.mark.parametrize("lang", [lang for lang in BUILT_IN if phrasebook.book_of(lang)])
SCRIPTS = {"Hans": {"Hani"}, "Hant": {"Hani"}, "Jpan": {"Hani", "Hira", "Kana"}, "Kore": {"Hang"}}
# Latin that other scripts really use.
BORROWED = re.compile(r"Wi-?Fi|[Ee]-?mail|(?<![A-Za-z])[A-Z]{1,4}(?![A-Za-z])")


def plural_categories(lang, counts=range(1, 1001)):
    rules = icu.PluralRules.forLocale(icu.Locale.forLanguageTag(lang))
    return {str(rules.select(count)) for count in counts}


def entries(lang):
    books = phrasebook.groups(lang)
    return {f"{group}.{key}": text for group, book in books.items() for key, text in book.items()}


@every_book
def test_it_has_the_master_s_keys_and_slots(lang):
    book, master = entries(lang), entries("en")
    assert len(book) >= 800
    assert book.keys() == master.keys()
    slots = formats.message_slots
    assert [path for path in book if slots(book[path]).keys() != slots(master[path]).keys()] == []


@every_book
def test_it_is_clean(lang):
    for path, text in entries(lang).items():
        assert text and text == unicodedata.normalize("NFC", text) == clean(text), path


@every_book
def test_plural_forms_are_the_language_s_own(lang):
    needed = plural_categories(lang)
    allowed = needed | plural_categories(lang, [0, 1.5, 1_000_000]) | {"other"}
    for path, text in entries(lang).items():
        if selectors := set(formats.message_slots(text).get("n", ())):
            named = {selector for selector in selectors if not selector.startswith("=")}
            assert needed <= named <= allowed, path


@every_book
def test_letters_are_in_the_language_s_script(lang):
    script = language(lang).script
    own = SCRIPTS.get(script, {script})
    for path, text in entries(lang).items():
        for count in (1, 2, 3, 5, 11, 100) if "plural" in text else (2,):
            said = formats.message(text, dict.fromkeys(phrasebook.slot_names(path), count), lang)
            assert not set("{}#") & set(said), path
            assert set(map(script_of, said if script == "Latn" else BORROWED.sub("", said))) <= own | {""}, (
                path
            )


@pytest.mark.parametrize(
    ("tag", "book"), [("en-GB", "en"), ("pt-BR", "pt"), ("zh-TW", "zh-Hant"), ("zh-CN", "zh")]
)
def test_a_regional_tag_uses_its_language_s_book(tag, book):
    assert phrasebook.book_of(tag) == phrasebook.book_of(book)
    assert phrasebook.groups(tag) == phrasebook.groups(book)


@pytest.mark.parametrize("tag", ["sw", "hi-Latn", "und"])
def test_a_language_outside_it_says_nothing(tag):
    assert phrasebook.Entry("receipt.total").say(Locale(tag)) == ""
    assert phrasebook.Entry("receipt.items", {"n": 2}).say(Locale(tag)) == ""


def test_an_inflected_part_is_not_offered_as_a_translation():
    assert phrasebook.patterns("ru")["side.rice"] not in phrasebook.whole_entries("ru").values()
