import re
import statistics
import subprocess
import sys
from collections.abc import Mapping

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.language_data import language_data
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.seeds import stream
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text import name_pools, phrasebook
from ocrgen.text.built_in import BuiltInText
from ocrgen.text.content import Locale, Passage
from ocrgen.text.corpus import Corpus
from ocrgen.text.names import Person
from ocrgen.text.phrasebook import Entry
from ocrgen.text.samplers import articles, receipts, signs
from ocrgen.text.settings import TextSettings
from ocrgen.text.writer import Writer

BOOKS = [lang for lang in BUILT_IN if phrasebook.book_of(lang)]
SAMPLERS = articles.SAMPLERS | receipts.SAMPLERS | signs.SAMPLERS
ENGLISH = Locale("en")


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return Cache(tmp_path_factory.mktemp("cache"))


def translatable(lang, target, rng, cache):
    """A writer whose running text is all from the phrasebook."""
    return Writer(lang, target, rng, cache, built_in=BuiltInText(cache, TextSettings(phrasebook_share=1)))


def phrases(value, path=""):
    """Every phrase under a value, by its path."""
    if isinstance(value, Passage):
        value = list(value.sentences)
    if isinstance(value, Mapping | list):
        parts = value.items() if isinstance(value, Mapping) else enumerate(value)
        return {at: found for key, part in parts for at, found in phrases(part, f"{path}{key}.").items()}
    return {path[:-1]: value} if hasattr(value, "say") else {}


def said(content, locale):
    return {path: phrase.say(locale) for path, phrase in phrases(content.fields).items()}


def inherited(doc):
    """The docstrings of the samplers that this one says it is like."""
    return [SAMPLERS[name].__doc__ for name in re.findall(r"`(\w+)`", doc) if name in SAMPLERS]


@pytest.mark.parametrize("lang", BOOKS)
def test_every_sampler_says_every_field_in_both_languages(lang, cache):
    for name, sampler in SAMPLERS.items():
        for seed, target in enumerate(BOOKS):
            content = sampler(translatable(lang, target, stream(name, seed), cache))
            for locale in (Locale(lang, seed % 2 == 0), Locale(target)):
                for path, text in said(content, locale).items():
                    assert text and text == clean(text) and "{" not in text, (name, path, locale)
            described = sampler.__doc__ + "".join(inherited(sampler.__doc__))
            assert all(field in described for field in content.fields), name


@pytest.mark.parametrize("lang", BOOKS)
def test_every_entry_and_name_can_be_drawn(lang, cache):
    writer = Writer(lang, "en", stream(lang), cache)
    drawn = [writer.label(path) for path in phrasebook.patterns("en")]
    kinds = (
        "person firm street town address city country language currency_name weekday month email url volume"
    )
    drawn += [getattr(writer, kind)() for kind in kinds.split() for _ in range(20)]
    assert [phrase for phrase in drawn if not (phrase.say(Locale(lang)) and phrase.say(ENGLISH))] == []


@settings(max_examples=150, deadline=None, derandomize=True)
@given(seed=st.integers(0, 2**32), lang=st.sampled_from(BOOKS))
def test_receipts_add_up_as_printed(cache, seed, lang):
    content = receipts.receipt(Writer(lang, "en", stream(seed), cache))
    facts, fields = content.facts, content.fields
    items = [f"items.{at}" for at in range(len(fields["items"]))]
    assert all(facts[f"{item}.qty"] * facts[f"{item}.price"] == facts[f"{item}.amount"] > 0 for item in items)
    assert sum(facts[f"{item}.amount"] for item in items) == facts["sums.0.value"]
    assert sum(facts[f"sums.{at}.value"] for at in range(len(fields["sums"]))) == facts["total.value"]
    change = facts.get("payment.1.value", 0)
    assert change >= 0 and facts["payment.0.value"] - change == facts["total.value"]
    for path, text in said(content, Locale(lang)).items():
        if path in facts and path != "currency":
            assert int(re.sub(r"\D", "", text)) == abs(facts[path])
    assert sum(int(digit) * (1, 3)[at % 2] for at, digit in enumerate(fields["barcode"])) % 10 == 0


def test_an_article_fills_a_page_and_repeats_nothing(cache):
    lengths = []
    for seed in range(40):
        content = articles.article(Writer("en", "de", stream(seed), cache))
        texts = [
            text for path, text in said(content, ENGLISH).items() if path.startswith(("sections", "title"))
        ]
        assert len(set(texts)) == len(texts)
        lengths.append(len(" ".join(said(content, ENGLISH).values()).split()))
    assert 350 <= statistics.mean(lengths) <= 650


def test_a_seed_gives_the_same_text_each_time_it_is_said(cache):
    first, second = (receipts.receipt(Writer("en", "de", stream(3), cache)) for _ in range(2))
    assert said(first, ENGLISH) == said(first, ENGLISH) == said(second, ENGLISH)


def test_labels_take_slots_and_picks_do_not_repeat(cache):
    writer = Writer("en", "", stream(0), cache)
    assert [writer.label("receipt.items", n=n).say(ENGLISH) for n in (1, 2)] == ["1 item", "2 items"]
    assert writer.label("document.page", number=7).say(ENGLISH) == "Page 7"
    for size in (4, 4, 99):
        assert len({phrase.say(ENGLISH) for phrase in writer.picks("stamp", size)}) == min(size, 6)


def test_mistakes_are_named(cache):
    with pytest.raises(OcrgenError, match="did you mean 'receipt.total'"):
        Writer("en", "", stream(0), cache).label("receipt.totl")
    with pytest.raises(OcrgenError, match="did you mean 'grocery'"):
        Writer("en", "", stream(0), cache).pick("grocerys")
    with pytest.raises(OcrgenError, match="--glossary or --translator"):
        Writer("sw", "", stream(0), cache).pick("grocery")


@pytest.mark.parametrize(("lang", "low", "high"), [("en", 2, 5), ("ja", 200, 800), ("vi", 20_000, 90_000)])
def test_a_coffee_costs_what_it_should(lang, low, high, cache):
    writer = Writer(lang, "", stream(0), cache)
    assert all(low <= writer.amount(3, 4) / 10**writer.decimals <= high for _ in range(50))


@pytest.mark.parametrize("lang", [lang for lang in BOOKS if lang in ("en", "vi", "zh", "ko")])
def test_names_take_each_language_s_order(lang):
    given, family = Entry("given_name.wei"), Entry("family_name.wang")
    name = Person(given, family, east_asian=True).say(Locale(lang))
    assert name.startswith((given if lang == "en" else family).say(Locale(lang)))
    assert (" " in name) == (lang in ("en", "vi"))


def test_english_names_are_many_and_a_warm_cache_needs_no_faker(cache):
    pools = name_pools.pools("en", cache)
    assert len(pools["given"]) > 3000 and len(pools["family"]) > 3000
    assert not {"Dick", "Boner"} & {*pools["given"], *pools["family"]}
    script = (
        "import sys; from ocrgen.core.cache import Cache; from ocrgen.text.name_pools import pools;"
        "assert pools('en', Cache.at(sys.argv[1])) and 'faker' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, cache.root], check=True)


def corpus_writer(lang, seed, folder, cache):
    file = folder / "own.txt"
    file.write_text("".join(f"Zq{n} mti.\nZq{n} ni mstari mrefu wa maneno yangu.\n" for n in range(300)))
    corpus = Corpus.open(TextSettings(files=[file]), cache, [lang], [])
    return Writer(lang, "en", stream(seed), cache, corpus)


@pytest.mark.parametrize("lang", ["en", "sw"])
def test_with_a_corpus_an_article_is_the_user_s_text_and_a_page_number(lang, tmp_path, cache):
    for seed in range(5):
        texts = said(articles.article(corpus_writer(lang, seed, tmp_path, cache)), Locale(lang))
        assert texts.pop("page").isdigit()
        assert all(text.startswith("Zq") for text in texts.values())


@pytest.mark.parametrize(("lang", "label"), [("en", "Total"), ("sw", "Zq"), ("qaa", "Zq")])
def test_with_a_corpus_labels_come_from_the_phrasebook_if_they_can(lang, label, tmp_path, cache):
    writer = corpus_writer(lang, 0, tmp_path, cache)
    assert writer.label("receipt.total").say(Locale(lang)).startswith(label)
    assert writer.pick("grocery").say(Locale(lang)).startswith("Zq")
    for sampler in [*SAMPLERS.values()] * 5:
        assert all(said(sampler(writer), Locale(lang)).values())


@pytest.mark.parametrize("lang", BUILT_IN)
def test_every_language_has_both_sexes_and_a_name_has_one(lang, cache):
    writer, sexes = Writer(lang, "", stream("sexes"), cache), {}
    for _ in range(100):
        name, sex = writer.given_name(), writer.sex().say(ENGLISH)
        assert sexes.setdefault(repr(name), sex) == sex
    assert 0.2 < statistics.mean(sex == "F" for sex in sexes.values()) < 0.8
    latin = {name.rpartition("=")[2] for name in name_pools.pools(lang, cache)["given"]}
    assert set(language_data(lang).names.women.split()) <= latin
