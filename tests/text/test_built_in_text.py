"""Composed prose, the splits' sentences, combined names, and where a scene is."""

import re
import statistics

import pytest

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.language_data import language_data
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.seeds import stream
from ocrgen.core.unicode import locales
from ocrgen.core.unicode.cleaning import clean
from ocrgen.pipeline.prepare.checks import warnings
from ocrgen.text import combining, phrasebook, profanity
from ocrgen.text.built_in import BuiltInText
from ocrgen.text.content import Cell, Furigana, Locale, Passage, Table
from ocrgen.text.places import towns_of
from ocrgen.text.samplers import SAMPLERS
from ocrgen.text.settings import TextSettings
from ocrgen.text.writer import Writer

ENGLISH = Locale("en")
SPLITS = ("train", "validation", "test")


@pytest.fixture(scope="module")
def cache():
    return Cache.at()


def writers(lang, cache, count, share=0, split="train", **more):
    built_in = BuiltInText(cache, TextSettings(phrasebook_share=share), split, **more)
    return [Writer(lang, "en", stream(lang, split, seed), cache, built_in=built_in) for seed in range(count)]


def prose(lang, cache, pages, **more):
    passages = (writer.paragraph("topic_city", 20) for writer in writers(lang, cache, pages, **more))
    return [sentence.say(Locale(lang)) for passage in passages for sentence in passage.sentences]


def texts(value):
    match value:
        case Passage(sentences=inner) | Table(rows=inner) | Cell(value=inner) | Furigana(phrase=inner):
            return texts(inner)
        case dict():
            return texts(list(value.values()))
        case list() | tuple():
            return [text for item in value for text in texts(item)]
    return [value.say(ENGLISH)] if hasattr(value, "say") else []


@pytest.mark.parametrize("lang", BUILT_IN)
def test_composed_sentences_are_new_clean_and_repeatable(lang, cache):
    sentences = prose(lang, cache, 5)
    assert len(set(sentences)) == len(sentences) and sentences == prose(lang, cache, 5)
    assert all(text == clean(text) and not text[0].islower() for text in sentences)
    assert not any(map(profanity.detector(lang), sentences))
    assert lang == "th" or all(text[-1] in ".?;؟。？।۔។" for text in sentences)


def test_composed_english_has_the_rhythm_of_prose_and_no_translation(cache):
    sentences = prose("en", cache, 20)
    words = re.findall(r"[a-z']+", " ".join(sentences).lower())
    assert 4 < statistics.mean(map(len, words)) < 5.6
    assert 0.08 < sum(word in ("the", "of", "and", "to", "a", "in") for word in words) / len(words) < 0.25
    assert 10 < len(words) / len(sentences) < 20
    assert writers("en", cache, 1)[0].pick("personal").say(Locale("de")) == ""


def test_prose_has_no_coarse_words(cache):
    words = set(BuiltInText(cache).word_pool("en").content)
    assert "window" in words and not words & {"intercourse", "naked", "idiot", "shit"}


def test_korean_particles_follow_the_last_syllable(cache):
    before = re.findall(r"([가-힣])를 ", " ".join(prose("ko", cache, 10)))
    assert len(before) > 20 and all((ord(letter) - 0xAC00) % 28 == 0 for letter in before)


def test_hindi_borrows_english_words(cache):
    assert 0.1 < statistics.mean(bool(re.search("[a-z]{3}", text)) for text in prose("hi", cache, 20)) < 0.6


def test_rare_characters_come_round(cache):
    kanji = {letter for letter in locales.exemplars("ja") if letter >= "\u4e00"}
    assert len(kanji & set("".join(prose("ja", cache, 250)))) > 0.98 * len(kanji)
    assert len(set("".join(prose("zh", cache, 250)))) > 3500


def test_words_that_no_font_draws_are_left_out(cache):
    built_in = BuiltInText(cache, uncovered=lambda letters: {"ß", "ü"} & set(letters))
    assert not {"ß", "ü"} & set("".join(built_in.word_pool("de").content))


@pytest.mark.slow
def test_splits_share_no_sentence(cache):
    def sentences(split):
        drawn = (sampler(one) for one in writers("en", cache, 4, 1, split) for sampler in SAMPLERS.values())
        found = (text for content in drawn for text in texts(dict(content.fields)))
        return {text for text in found if text.endswith((".", "?")) and len(text.split()) > 3}

    train, validation, test = map(sentences, SPLITS)
    assert len(test) > 50 and not (train & test or train & validation or validation & test)


@pytest.mark.parametrize("split", SPLITS)
def test_every_split_has_entries_of_every_group(split):
    assert all(phrasebook.paths_in(group, split) for group in phrasebook.groups("en"))


@pytest.mark.parametrize("lang", BUILT_IN)
def test_combined_names_are_many_and_translate(lang, cache):
    writer = writers(lang, cache, 1)[0]
    for make, group, least in (
        (combining.dish, "main", 80),
        (combining.shop, "sign_shop", 170),
        (combining.product, "goods", 120),
        (combining.sign, "sign_place", 90),
    ):
        drawn = [make(writer, writer.path(group)) for _ in range(200)]
        assert len({phrase.say(Locale(lang)) for phrase in drawn}) > least
        assert all(phrase.say(ENGLISH) and phrase.say(Locale("ja")) for phrase in drawn)


@pytest.mark.parametrize("lang", BUILT_IN)
def test_an_address_is_in_the_scene_s_town(lang, cache):
    assert all(towns_of(lang, region) for region in language_data(lang).regions)
    for writer in writers(lang, cache, 20):
        address = writer.address()
        for locale in (Locale(lang), ENGLISH):
            assert writer.place.town.name and writer.hometown().say(locale) in address.say(locale)
        assert all(letter < "\u2100" and not "\u0370" < letter < "\u1e00" for letter in address.say(ENGLISH))
        assert not set("{}#%?") & set(writer.phone().say(ENGLISH) + writer.plate().say(ENGLISH))


def test_a_japanese_scene_agrees_with_itself(cache):
    writer = next(one for one in writers("ja", cache, 99) if one.hometown().say(ENGLISH) == "Sapporo")
    japanese = Locale("ja")
    address = writer.address().say(japanese)
    assert re.fullmatch(r"〒060-00\d\d 札幌市\D+[\d-]+", address)
    assert writer.postcode().say(japanese) in address
    assert re.match(r"\(?0(11|90)", writer.phone().say(japanese))
    assert writer.plate().say(japanese).startswith("札幌 ")
    assert writer.currency == "JPY" and writer.tax_rate() in (8, 10)


def test_addresses_and_numbers_are_nobody_s(cache):
    drawn = writers("en-US", cache, 200)
    hosts = [make().say(ENGLISH) for writer in drawn for make in (writer.email, writer.url)]
    assert len(set(hosts)) > 390
    assert all(re.search(r"\.(test|example(\.(com|org|net))?)$", host) for host in hosts)
    assert all(re.search(r"555.01\d\d$", writer.phone().say(ENGLISH)) for writer in drawn)


@pytest.mark.slow
@pytest.mark.parametrize(("recipe", "lang"), [("documents", "en"), ("signs", "ja"), ("words", "de")])
def test_a_twin_and_questions_do_not_change_the_text(recipe, lang):
    plain, asked = (
        ocrgen.Dataset(recipe, lang=lang, degrade="none", **more)
        for more in ({}, {"twin": True, "tasks": "all"})
    )
    for index in range(3):
        sample = asked[index]
        assert sample.text == plain[index].text and sample.twin.text


def test_a_twin_keeps_composed_text_in_its_own_language():
    dataset = ocrgen.Dataset("documents", lang="ru", to="en", twin=True, degrade="none")
    lines = [line for index in range(2) for line in dataset[index].twin.to_dict()["lines"]]
    cyrillic = [line for line in lines if re.search("[а-я]", line["text"])]
    assert cyrillic and {line["lang"] for line in cyrillic} == {"ru"}
    assert any("--text opus" in note for note in warnings(dataset))
    assert not list(warnings(ocrgen.Dataset("receipts", lang="ru", twin=True)))


def test_the_second_language_is_the_one_asked_for_or_a_neighbour():
    def seconds(**more):
        mix = ocrgen.Dataset("signs", **more).mix
        return {mix.spec(index, stream(index), False).second for index in range(200)} - {""}

    assert seconds(lang="ar") == {"en", "fr"}
    assert seconds(lang="ar", to="de") == {"de"}
