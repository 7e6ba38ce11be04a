import pytest
import toy_translators
from toy_translators import calls, scrambled

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.text import phrasebook
from ocrgen.text.translation import Translation, Translations, TranslationSettings

SCRAMBLER = "toy_translators:Scrambler"


@pytest.fixture
def service(tmp_path):
    calls.clear()
    return lambda name, **more: Translations(
        TranslationSettings(translator=name, **more), Cache(tmp_path / "cache"), ["en"], ["de"]
    )


def test_results_and_failures_are_both_cached(service):
    texts = ["The door is open.", "A horse ran.", "12.50"]
    expected = [Translation(scrambled(texts[0]), SCRAMBLER), ("", "", "unknown token"), ("12.50", "", "")]
    assert service(SCRAMBLER).translate(texts, "en", "de") == expected
    assert service(SCRAMBLER).translate(texts, "en", "de") == expected
    assert sorted(calls) == sorted(texts[:2])


def test_a_new_revision_or_setting_translates_again(service, monkeypatch):
    service(SCRAMBLER).translate(["Open"], "en", "de")
    service(SCRAMBLER, beams=2).translate(["Open"], "en", "de")
    monkeypatch.setattr(toy_translators.Scrambler, "revision", "2", raising=False)
    service(SCRAMBLER).translate(["Open"], "en", "de")
    assert calls == ["Open"] * 3


def test_a_long_passage_goes_sentence_by_sentence_and_whole(service):
    passage = " ".join(f"Room {n} is on the left." for n in range(80))
    assert service(SCRAMBLER).translate([passage], "en", "de")[0].text == scrambled(passage)
    assert len(calls) == 80
    assert service(SCRAMBLER).translate([f"{passage} A horse ran."], "en", "de")[0].fault == "unknown token"


@pytest.mark.parametrize("table", ["en,de\nWay out,Ausgang\n", "\ufeffWay out;Ausgang\r\n\r\nSun;Sonne\r\n"])
def test_the_glossary_goes_first_in_any_case_and_both_ways(service, tmp_path, table):
    (tmp_path / "terms.csv").write_text(table, "utf-8")
    translations = service(SCRAMBLER, glossary=tmp_path / "terms.csv")
    found = translations.translate(["way out", "WAY OUT"], "en", "de")
    assert found == [Translation("Ausgang", "glossary"), Translation("AUSGANG", "glossary")]
    assert translations.translate(["Ausgang"], "de", "en")[0].text == "Way out"
    assert not calls


def test_the_phrasebook_translates_its_own_entries_only(service):
    english, german = (phrasebook.patterns(lang)["receipt.total"] for lang in ("en", "de"))
    known, other = service("phrasebook").translate([english.upper(), "Purple horse"], "en", "de")
    assert known == Translation(german.upper(), "phrasebook")
    assert other.fault == "not in the phrasebook"


def test_an_interrupted_run_resumes(service):
    texts = [f"Room {n}" for n in range(1500)]
    toy_translators.Tiring.batches_left = 1
    with pytest.raises(OcrgenError, match="quota used up"):
        service("toy_translators:Tiring").translate(texts, "en", "de")
    toy_translators.Tiring.batches_left = 1
    assert all(one.text for one in service("toy_translators:Tiring").translate(texts, "en", "de"))
    assert sorted(calls) == sorted(texts)


def test_a_machine_without_the_translator_reads_the_cache(service, monkeypatch):
    service(SCRAMBLER).translate(["Open"], "en", "de")
    monkeypatch.delattr(toy_translators, "Scrambler")
    notes = []
    assert service(SCRAMBLER).translate(["Open"], "en", "de", notes.append)[0].text == scrambled("Open")
    assert "only what the cache holds" in notes[0]
    with pytest.raises(OcrgenError, match="cannot load the translator"):
        service(SCRAMBLER).translate(["Closed"], "en", "de")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("argus", "did you mean 'argos'"),
        ("google-t5/t5-small", "write hf:google-t5/t5-small"),
        ("nowhere:Class", "PYTHONPATH"),
        ("toy_translators:Short", "one string for each"),
        ("hf:./nowhere", "no config.json"),
    ],
)
def test_a_bad_translator_is_refused(service, name, message):
    with pytest.raises(OcrgenError, match=message):
        service(name).translate(["Open"], "en", "de")
