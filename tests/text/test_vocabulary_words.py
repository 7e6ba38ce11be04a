import string
import subprocess
import sys
import unicodedata
from collections import Counter

import pytest

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.seeds import stream
from ocrgen.core.settings import validate
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text import phrasebook, profanity
from ocrgen.text.content import Locale
from ocrgen.text.corpus import Corpus
from ocrgen.text.corpus.passages import words_of
from ocrgen.text.settings import TextSettings
from ocrgen.text.vocabulary import Vocabulary, pools, wordlists


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return Cache(tmp_path_factory.mktemp("cache"))


def draw(make, lang, count):
    return [make(lang, "", stream(i), i).say(Locale(lang)) for i in range(count)]


@pytest.mark.parametrize(
    "lang", [tag if tag in ("en", "th") else pytest.param(tag, marks=pytest.mark.slow) for tag in BUILT_IN]
)
def test_words_and_lines_are_clean_and_well_formed(cache, lang):
    vocabulary = Vocabulary(TextSettings(), cache)
    words, lines = draw(vocabulary.word, lang, 600), draw(vocabulary.line, lang, 100)
    assert len(set(words)) > 350
    assert words == draw(Vocabulary(TextSettings(), cache).word, lang, 600)
    assert not [word for word in words if " " in word]
    assert all(len(words_of(line, lang)) > 1 and len(line.split()) <= 10 for line in lines)
    for text in words + lines:
        assert text == clean(text)
        assert unicodedata.category(text[0])[0] != "M"
        assert not profanity.detector(lang)(text)


def test_the_mix_of_cases(cache):
    words = [word for word in draw(Vocabulary(TextSettings(), cache).word, "en", 3000) if word.isalpha()]
    assert sum(map(str.isupper, words)) / len(words) == pytest.approx(0.55, abs=0.04)
    assert sum(map(str.islower, words)) / len(words) == pytest.approx(0.18, abs=0.04)


def test_only_phrasebook_entries_have_translations(cache):
    vocabulary = Vocabulary(TextSettings(), cache)
    pairs = {
        (text.lower(), phrasebook.patterns("ru")[path]) for path, text in phrasebook.patterns("en").items()
    }
    phrases = [
        make("en", "ru", stream(i), i) for i in range(300) for make in (vocabulary.word, vocabulary.line)
    ]
    assert {phrase.by for phrase in phrases} == {"", "phrasebook"}
    for phrase in phrases:
        text, translation = phrase.say(Locale("en")), phrase.say(Locale("ru"))
        assert (text.lower(), translation) in pairs if phrase.by else not translation


@pytest.mark.slow
def test_case_folding_is_undone():
    german, greek = set(wordlists.ranked("de")), wordlists.ranked("el")
    assert {"straße", "groß", "weiß", "schließen", "wasser", "aussehen", "muss", "fluss", "masse"} <= german
    assert "της" in greek
    assert not [word for word in greek if len(word) > 1 and word.endswith("\u03c3")]


@pytest.mark.parametrize(
    ("lang", "bad", "good"),
    [
        ("en", "BULLSHIT!", "classic"),
        ("de", "Scheiße", "Marsch"),
        ("el", "μαλάκας", "γάμος"),
        ("tr", "SİK", "SIK"),
    ],
)
def test_profanity_is_found_in_any_case(lang, bad, good):
    assert profanity.detector(lang)(bad)
    assert not profanity.detector(lang)(good)


def test_profanity_can_be_kept_and_random_strings_are_screened(cache):
    assert "shit" not in pools.load("en", TextSettings(), cache)["frequent"]
    assert "shit" in pools.load("en", TextSettings(profanity=True), cache)["frequent"]
    for keep in (False, True):
        vocabulary = Vocabulary(TextSettings(charset="as", tokens="random", profanity=keep), cache)
        assert ("ass" in draw(vocabulary.word, "en", 500)) == keep


@pytest.mark.parametrize(
    ("lang", "charset"),
    [("en", string.digits), ("en", "7"), ("en", string.ascii_letters + "€ß猫"), ("th", "กขเาิ่ำ")],
)
def test_the_charset_and_its_quota_hold(cache, lang, charset):
    vocabulary = Vocabulary(TextSettings(charset=charset, min_count=4), cache)
    for make in (vocabulary.word, vocabulary.line):
        texts = draw(make, lang, vocabulary.samples_for_quota + 50)
        assert all(text and set(text) <= set(charset + " ") for text in texts)
        assert all(unicodedata.category(text[0])[0] != "M" for text in texts)
        counts = Counter("".join(texts[: vocabulary.samples_for_quota]))
        assert min(counts[letter] for letter in charset) >= 4


def test_a_corpus_is_the_only_source(cache, tmp_path):
    text = "Habari za asubuhi rafiki yangu"
    (tmp_path / "sw.txt").write_text(text)
    corpus = Corpus.open(TextSettings(files=tmp_path / "sw.txt"), cache, ["sw"], [])
    vocabulary = Vocabulary(TextSettings(), cache, corpus)
    assert set(draw(vocabulary.word, "sw", 60)) == set(text.split())
    assert all(line in text and " " in line for line in draw(vocabulary.line, "sw", 30))
    assert vocabulary.licences("sw") == {}
    narrow = Vocabulary(TextSettings(charset="az9", min_count=2), cache, corpus)
    assert set("".join(draw(narrow.word, "sw", 30))) == set("az9")


def test_another_language_needs_a_corpus(cache):
    with pytest.raises(OcrgenError, match="--text"):
        Vocabulary(TextSettings(), cache).prepare("tpi")


@pytest.mark.parametrize(
    ("data", "message"),
    [({"min_count": 2}, "charset"), ({"cases": "uper"}, "'upper'"), ({"encoding": "x"}, "unknown encoding")],
)
def test_bad_settings_are_named(data, message):
    with pytest.raises(OcrgenError, match=message):
        validate(TextSettings, data, "recipe")


def test_workers_import_no_word_list(cache):
    Vocabulary(TextSettings(), cache).prepare("en")
    script = f"""
import sys
from ocrgen.core.cache import Cache
from ocrgen.core.seeds import stream
from ocrgen.text.settings import TextSettings
from ocrgen.text.vocabulary import Vocabulary
Vocabulary(TextSettings(), Cache.at({str(cache.root)!r})).line("en", "de", stream(0), 0)
print(sorted({{"wordfreq", "faker"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
