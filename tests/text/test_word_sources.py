"""The word lists of the languages that have no phrasebook."""

import pytest

from ocrgen import Dataset, OcrgenError
from ocrgen.core.languages import BUILT_IN, WITH_DATA, language
from ocrgen.core.unicode import locale_texts, segments
from ocrgen.pipeline.prepare import prepare
from ocrgen.pipeline.prepare.provenance import input_licences
from ocrgen.run.listings import LANGUAGE_COLUMNS, language_rows
from ocrgen.shards.licences import Use, terms_of
from ocrgen.text.vocabulary import sources, wordlists


@pytest.fixture(scope="module")
def listed():
    return {row[0]: dict(zip(LANGUAGE_COLUMNS, row, strict=True)) for row in language_rows()}


def test_a_hundred_languages_have_ample_words_and_two_families(listed):
    def number(row, column):
        return int(row[column].replace(",", ""))

    ample = {
        tag.partition("-")[0]
        for tag, row in listed.items()
        if number(row, "words") >= 2000 and number(row, "font families") + number(row, "in the library") >= 2
    }
    assert len(ample - {"no"}) >= 100  # `no` is `nb` again
    assert {"cs", "sv", "kn", "ka", "hy", "am", "sw", "lo"} <= ample


def test_the_listing_says_what_a_language_needs(listed):
    assert listed["cs"]["note"] == "" and listed["cs"]["their sources"] == "wordfreq"
    assert "--fonts library" in listed["ka"]["note"] and "--text wikipedia" in listed["ha"]["note"]
    assert [tag for tag, row in listed.items() if row["phrasebook"] == "yes"] == list(BUILT_IN)


def test_every_language_is_counted():
    assert [tag for tag in WITH_DATA if not wordlists.counts(tag)] == [], "run: python docs/count_words.py"


@pytest.mark.parametrize("lang", ["kn", "so", "ckb", "my", pytest.param("ka", marks=pytest.mark.slow)])
def test_a_list_is_as_long_as_is_said_and_in_its_own_script(lang):
    words = wordlists.ranked(lang)
    assert wordlists.count(lang) == wordlists.counts(lang), "run: python docs/count_words.py"
    assert len(words) == len(set(words)) >= wordlists.AMPLE
    assert set(map(segments.script_of, "".join(words))) - {""} == {language(lang).script}


@pytest.mark.parametrize(("lang", "word"), [("kn", "ಸೋಮವಾರ"), ("so", "isniin"), ("af", "maandag")])
def test_words_are_the_languages_own_and_none_falls_back_to_english(lang, word):
    words = set(wordlists.ranked(lang))
    assert word in words
    assert not words & {"monday", "germany", "password", "currency", "masculine", "href"}


@pytest.mark.parametrize("lang", ["la", "hi-Latn", "nb"])
def test_nothing_is_inherited_from_another_locale(lang):
    texts = set(locale_texts.texts(lang, locale_texts.NAMES))
    assert not texts & {"Germany", "जर्मनी", "Tyskland"}


@pytest.mark.parametrize(("lang", "lookalike"), [("lo", "ເເ"), ("kn", "\u200d"), ("ne", "\u200d")])
def test_no_word_has_a_spelling_that_its_picture_does_not_show(lang, lookalike):
    assert lookalike not in "".join(wordlists.ranked(lang))


def test_placeholders_and_acronyms_are_not_words():
    texts = ["Vítejte, %(name)s!", '<a href="/x">Odkaz </a> {count} URL', "odkaz na example.com"]
    assert sources.words_in(texts, "cs") == ["odkaz", "vítejte", "na"]


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["words", "lines", "documents"])
def test_a_language_with_no_phrasebook_needs_no_file(recipe):
    dataset = Dataset(recipe, lang="kk", degrade="none")
    prepare(dataset, 1, print)
    text = "".join(one.text for one in dataset.samples(range(30 if dataset.draws_crops else 2)))
    assert set("әғқңөұүі") & set(text.lower())
    assert {"Django", "Unicode CLDR"} <= input_licences(dataset)["text"].keys()


def test_the_default_languages_use_no_source_with_doubtful_terms():
    used = {licence for tag in BUILT_IN for licence in wordlists.licences(tag).values()}
    assert {terms_of(licence).use for licence in used} == {Use.ALLOWED}


def test_a_script_with_no_built_in_font_names_the_library():
    with pytest.raises(OcrgenError, match="no font has the letters of 'kn'; add --fonts library"):
        prepare(Dataset("words", lang="kn"), 1, print)


def test_a_recipe_with_no_language_keeps_those_with_a_phrasebook():
    assert Dataset("words").mix.langs == list(BUILT_IN) and len(BUILT_IN) == 28
