import itertools
import pickle
import uuid

import pytest
from toy_translators import calls, scrambled

from ocrgen import Dataset, OcrgenError
from ocrgen.cli.main import run
from ocrgen.core.cache import Cache
from ocrgen.pipeline.prepare import prepare
from ocrgen.text import phrasebook

SCRAMBLER = "toy_translators:Scrambler"
WHO = (
    "The baker",
    "My sister",
    "A horse",
    "Our teacher",
    "The horse",
    "This child",
    "Your friend",
    "A horse",
)
DOES = ("is in", "walks to", "has left", "looks at", "likes", "waits by", "is near", "has found")
WHERE = (
    "the park",
    "the station",
    "a shop",
    "the river",
    "the old town",
    "our house",
    "a garden",
    "the door",
)
WHEN = ("today", "again", "at night", "now")
LINES = [" ".join(words) + "." for words in itertools.product(WHERE, DOES, WHO[:6], WHEN)]
LINES = [line[0].upper() + line[1:] for line in LINES]


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Datasets that share the tests' fonts and materials, but no translation unless `revision` is kept."""
    text = tmp_path / "text.txt"
    text.write_text("\n".join(LINES))
    calls.clear()

    def make(recipe="documents", fresh=True, **overrides):
        if fresh:
            monkeypatch.setattr("toy_translators.Scrambler.revision", uuid.uuid4().hex, raising=False)
        defaults = {"text": text, "lang": "en", "to": "de", "translator": SCRAMBLER, "degrade": "none"}
        return Dataset(recipe, **defaults | overrides)

    return make


def prepared(dataset, count):
    notes = []
    return prepare(dataset, count, notes.append), " ".join(notes)


def pairs(record):
    blocks = (
        block
        for block in record["blocks"]
        if block["legible"] and any(map(str.isalpha, block["translation"]))
    )
    return [(" ".join(block["text"].split()).lower(), block["translation"].lower()) for block in blocks]


def test_a_run_translates_a_little_and_only_once(make):
    dataset = make()
    provenance, notes = prepared(dataset, 2)
    assert 0 < len(calls) <= 80
    assert provenance.passed_over["translations"] == {"unknown token": sum("horse" in text for text in calls)}
    assert provenance.licences["models"] == {SCRAMBLER: "CC0-1.0"}
    assert "unknown token" in notes
    calls.clear()
    assert prepared(make(fresh=False), 2)[0] == provenance
    record = pickle.loads(pickle.dumps(dataset))[1].to_dict()
    assert not calls
    assert SCRAMBLER in record["translation"]["by"].split("+")
    assert "unk" not in record["translation"]["text"]
    assert pairs(record)
    for text, translation in pairs(record):
        assert all(scrambled(sentence).strip() in text for sentence in translation.split("."))


@pytest.mark.parametrize("languages", [{}, {"lang": "de", "to": "en"}])
def test_no_sample_depends_on_the_count(make, languages):
    records = []
    for count in 2, 20:
        prepared(dataset := make(**languages), count)
        records.append([dataset[index].to_dict() for index in range(2)])
    assert records[0] == records[1]


def test_a_worker_that_misses_the_cache_names_the_command(make):
    dataset = make(seed=3)
    prepared(dataset, 1)
    calls.clear()
    with pytest.raises(OcrgenError, match="ocrgen prepare"):
        dataset[30]
    with pytest.raises(OcrgenError, match="ocrgen prepare"):
        make(translator="hf:never/prepared")[0]
    assert not calls


def test_the_pool_bounds_what_any_run_translates(make):
    dataset = make("lines", set={"translation.pool": 128})
    prepared(dataset, 10**8)
    assert len(calls) == 128
    assert dataset[10**8 - 1].text


@pytest.mark.parametrize("source", ["", "en"])
def test_english_is_drawn_in_other_languages_with_the_original_as_its_translation(make, source):
    dataset = make(lang="de,fr", to=None, set={"translation.source": source})
    assert "read as 'en'" in prepared(dataset, 2)[1]
    for record in (dataset[index].to_dict() for index in range(2)):
        assert record["lang"] in ("de", "fr")
        assert record["translation"]["lang"] == "en"
        assert scrambled("horse") not in record["text"]
        assert pairs(record)
        assert all(scrambled(translation) in text for text, translation in pairs(record))


def test_text_that_cannot_be_drawn_stops_the_run(make):
    with pytest.raises(OcrgenError, match=r"unchanged.*nothing to draw"):
        prepared(make(lang="de", to="en", translator="toy_translators:Echo"), 1)


def test_peoples_translations_go_before_the_translator(make, tmp_path):
    (table := tmp_path / "both.tsv").write_text("en\tde\nThe door is open.\tDie Tür ist offen.\n", "utf-8")
    assert "is not used" in prepared(dataset := make(text=table), 1)[1]
    assert dataset[0].to_dict()["translation"]["by"] == "corpus"
    assert not calls


def test_the_glossary_overrides_the_phrasebook(tmp_path):
    (terms := tmp_path / "terms.tsv").write_text(
        f"en\tde\n{phrasebook.patterns('en')['receipt.total']}\tZahlemann\n"
    )
    dataset = Dataset("receipts", lang="en", to="de", glossary=terms, degrade="none", mixed=0)
    found = [dataset[index].to_dict()["translation"] for index in range(6)]
    assert any("zahlemann" in one["text"].lower() and "glossary" in one["by"] for one in found)


def test_a_twin_draws_the_glossary_and_leaves_its_sample_alone(tmp_path):
    (terms := tmp_path / "terms.tsv").write_text(
        f"en\tde\n{phrasebook.patterns('en')['receipt.total']}\tZahlemann\n"
    )
    options = {"lang": "en", "to": "de", "glossary": terms, "degrade": "none", "mixed": 0}
    alone, twinned = (Dataset("receipts", twin=twin, **options) for twin in (False, True))
    glossed = 0
    for index in range(4):
        sample, record = twinned[index], alone[index].to_dict()
        assert sample.to_dict() == record
        count = record["translation"]["text"].lower().count("zahlemann")
        assert sample.twin.text.lower().count("zahlemann") == count
        glossed += count
    assert glossed


def test_clearing_the_cache_spares_other_files(tmp_path):
    cache = Cache(tmp_path)
    for section in "one", "two":
        cache.json(section, 1, lambda: "value")
    (notes := tmp_path / "one" / "notes.txt").write_text("mine")
    cache.clear(["one"])
    assert cache.usage() == {"two": (1, 19)}  # the value and its seal
    with pytest.raises(OcrgenError, match="unknown section"):
        cache.clear([".."])
    cache.clear()
    assert not cache.usage()
    assert notes.exists()


def test_the_commands_fill_show_and_clear_a_cache(tmp_path, capsys):
    (text := tmp_path / "text.txt").write_text("\n".join(LINES[:40]))
    options = {"text": text, "lang": "en", "to": "de", "translator": SCRAMBLER, "cache": tmp_path / "cache"}
    assert (
        run(["prepare", "lines", "--count", "2", *(f"--{key}={value}" for key, value in options.items())])
        == 0
    )
    assert Dataset("lines", **options)[1].text
    assert run(["cache", f"--cache={options['cache']}"]) == 0
    assert "translations" in capsys.readouterr().out
    assert run(["cache", "--clear", "translations", f"--cache={options['cache']}"]) == 0
    with pytest.raises(OcrgenError, match="ocrgen prepare"):
        [Dataset("lines", **options)[index] for index in range(20)]
