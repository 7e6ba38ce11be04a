"""Fixed wording in a language that has no phrasebook."""

import pickle
import re

import pytest
from toy_translators import calls, scrambled

from ocrgen import Dataset, OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.pipeline.prepare import prepare
from ocrgen.text import phrasebook
from ocrgen.text.content import Locale
from ocrgen.text.wording import english

GLOSSARY = "en\tcs\nTotal\tCelkem\n{n} items\tPoložek: {n}\nPage {number}\tStrana\n"


@pytest.fixture
def glossary(tmp_path):
    (tmp_path / "g.tsv").write_text(GLOSSARY, "utf-8")
    return tmp_path / "g.tsv"


def prepared(dataset):
    notes = []
    return prepare(dataset, 1, notes.append), " ".join(notes)


def writer_of(dataset):
    return dataset.resources.writer(dataset.mix.spec(0, stream("spec"), False), stream("writer"))


@pytest.mark.parametrize("with_text", [False, True])
def test_a_receipt_takes_its_total_from_the_glossary(with_text, glossary, tmp_path):
    (text := tmp_path / "cs.txt").write_text("Žlutý kůň.\nDobrý chléb.\nVlak jede.\nMáme mléko.\n", "utf-8")
    own = {"text": text} if with_text else {}
    dataset = Dataset("receipts", lang="cs", glossary=glossary, degrade="none", mixed=0, **own)
    assert "stay in English in 'cs'" in prepared(dataset)[1]
    for sample in dataset.samples(range(3)):
        totals = [one["text"] for one in sample.to_dict()["blocks"] if one["field"] == "total.key"]
        assert len(totals) == 1 and totals[0].lower().startswith("celkem")


def test_slots_are_filled_and_checked_and_what_is_missing_stays_in_english(glossary):
    dataset = Dataset("receipts", lang="cs", glossary=glossary)
    writer = writer_of(dataset)
    items = writer.label("receipt.items", n=1)
    assert (items.say(Locale("cs")), items.say(Locale("en")), items.by) == (
        "Položek: 1",
        "1 item",
        "glossary",
    )
    assert writer.label("document.page", number=4).say(Locale("cs")) == "Page 4"
    assert "changed slots: 1" in prepared(dataset)[1]


@pytest.mark.slow
def test_a_translator_words_the_phrasebook_once_and_drawing_never_calls_it():
    dataset = Dataset("receipts", lang="cs", translator="toy_translators:Scrambler", degrade="none", mixed=0)
    provenance, notes = prepared(dataset)
    assert "translator" in provenance.hashes and "not used" not in notes
    calls.clear()
    again = pickle.loads(pickle.dumps(dataset))
    assert scrambled("total") in again[0].text.lower()
    assert writer_of(again).label("receipt.items", n=5).say(Locale("cs")) == scrambled("5 items")
    prepared(again)
    assert not calls


def test_a_translator_that_gives_nothing_usable_is_refused():
    with pytest.raises(OcrgenError, match="no translation of the phrasebook into 'cs' passed"):
        prepared(Dataset("receipts", lang="cs", translator="toy_translators:Echo"))


def test_every_entry_keeps_its_slots_in_its_plain_form():
    for path in phrasebook.patterns("en"):
        assert set(re.findall(r"\{(\w+)\}", english(path))) == set(phrasebook.slot_names(path)), path


@pytest.mark.parametrize(("recipe", "lang"), [("receipts", "cs"), ("signs", "cs"), ("menus", "en,sv")])
def test_with_no_wording_a_kind_is_refused(recipe, lang):
    with pytest.raises(OcrgenError, match=r"fixed wording.*--glossary or --translator"):
        Dataset(recipe, lang=lang)


def test_a_glossary_with_no_fixed_wording_is_said_to_lack_it(glossary):
    glossary.write_text("en\tcs\nhedgehog\tježek\n", "utf-8")
    with pytest.raises(OcrgenError, match="the glossary needs the columns en and cs"):
        Dataset("receipts", lang="cs", glossary=glossary)


@pytest.mark.slow
def test_a_mix_drops_those_kinds_for_that_language_alone():
    dataset = Dataset("default", lang="en,cs")
    assert re.search("'cs' has no fixed wording, so it gets no .*receipt", prepared(dataset)[1])
    specs = [dataset.mix.spec(index, stream("spec", index), False) for index in range(400)]
    kinds = {lang: {one.kind for one in specs if one.locale.lang == lang} for lang in ("en", "cs")}
    assert (
        "receipt" in kinds["en"] and "document" in kinds["cs"] and kinds["cs"] <= {"document", "word", "line"}
    )
