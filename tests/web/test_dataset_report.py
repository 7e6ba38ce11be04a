import subprocess
import sys
from collections import Counter

import pytest
from web_kit import markup_dataset

import ocrgen
from ocrgen.cli.main import run
from ocrgen.shards.access import StoredDataset
from ocrgen.web.report import write_report
from ocrgen.web.report.findings import findings
from ocrgen.web.report.plots import bars, histogram
from ocrgen.web.report.summary import AlphabetCoverage, summarise


def test_the_survey_agrees_with_a_reading_of_every_sample(words_folder):
    dataset = StoredDataset(words_folder)
    facts, records = summarise(dataset), [sample.to_dict() for sample in dataset]
    assert facts.repeats == len(records) - len({record["text"] for record in records})
    english = "".join(
        line["text"] for one in records for line in one["lines"] if line["lang"] == "en"
    ).lower()
    coverage = next(one for one in facts.coverage if one.lang == "en")
    letters = "abcdefghijklmnopqrstuvwxyz"
    assert coverage.missing == [letter for letter in letters if letter not in english]
    assert set(coverage.rare) == {letter for letter in letters if 0 < english.count(letter) < 10}
    assert {lang: records[index]["lang"] for lang, index in facts.by_lang.items()} == {"en": "en", "ar": "ar"}


def test_coverage_follows_a_languages_own_letter_case():
    coverage = AlphabetCoverage.of("tr", Counter({"I": 3, "A": 6, "a": 6}))
    assert (coverage.alphabet, coverage.rare, "i" in coverage.missing) == (29, ["ı"], True)


@pytest.mark.parametrize(
    ("lang", "needed", "optional"),
    [("ar", "ب", "\u064e"), ("fa", "پ", "\u0651"), ("yi", "א", "\u05b7"), ("si", "\u0dd2", "\u200d")],
)
def test_only_what_a_language_needs_can_be_missing(lang, needed, optional):
    missing = AlphabetCoverage.of(lang, Counter()).missing
    assert (needed in missing, optional in missing) == (True, False)


def test_plots_are_to_scale():
    widths = [bar.get("width") for bar in bars("", {"few": 1, "many": 4}, 5).iter("rect")]
    ranges = histogram("", {1: 1, 4: 1, 5: 1, 99: 4}, (0, 5, 6))
    assert widths == ["100.00%", "25.00%"]
    assert [bar.get("width") for bar in ranges.iter("rect")] == ["50.00%", "25.00%", "100.00%"]


def test_a_poor_dataset_is_called_poor_and_its_markup_is_escaped(tmp_path):
    said = " ".join(one.what for one in write_report(markup_dataset(tmp_path), tmp_path / "report.html"))
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "repeat the text of another" in said
    assert "letters never appear in English" in said
    assert "&lt;script&gt;" in page
    assert "<b>" not in page


@pytest.mark.parametrize(
    ("part", "counts", "words"),
    [
        ("totals", {"illegible_words": 10_000}, "words are not legible"),
        ("totals", {"empty": 100}, "have no legible text"),
        ("line_heights", {6: 100}, "under 10 pixels"),
        ("fonts", {"Arimo": 200}, "One font, Arimo"),
        ("rejections", {"too long": 300}, "most often for 'too long'"),
    ],
)
def test_each_finding_waits_for_its_cause(words_folder, part, counts, words):
    facts = summarise(StoredDataset(words_folder))
    assert words not in str(findings(facts))
    getattr(facts.statistics, part).update(counts)
    assert words in str(findings(facts))


def test_dropped_photos_are_a_finding(words_folder):
    facts = summarise(StoredDataset(words_folder))
    assert "photos" not in str(findings(facts))
    facts.manifest.passed_over["photos"] = {"no text": 2, "unreadable": 1}
    assert "3 of the photos could not be used: no text (2), unreadable (1)." in str(findings(facts))


def test_a_dataset_with_no_text_has_a_report(tmp_path):
    ocrgen.generate("words", tmp_path / "blank", 2, workers=1, lang="en", to="de", negatives=1)
    write_report(tmp_path / "blank", tmp_path / "new/report.html")
    assert "Samples with no legible text: 2." in (tmp_path / "new/report.html").read_text("utf-8")


def test_a_report_never_replaces_a_file_of_the_dataset(words_folder, capsys):
    assert run(["report", str(words_folder), "--out", str(words_folder / "manifest.json")]) == 1
    assert "end --out with .html" in capsys.readouterr().err


@pytest.mark.slow
def test_report_needs_no_extra_and_serve_names_its_own(words_folder, tmp_path):
    absent = (
        "import sys; sys.modules.update(dict.fromkeys(['fastapi', 'starlette', 'uvicorn', 'matplotlib']))"
    )
    calls = "from ocrgen.cli.main import run; print(run(['report', sys.argv[1]]), run(['serve']))"
    command = [sys.executable, "-c", f"{absent}; {calls}", words_folder]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.endswith("0 1\n")
    assert "needs the 'serve' extra" in done.stderr
    assert (tmp_path / "report.html").read_text("utf-8").count("<svg") >= 9
