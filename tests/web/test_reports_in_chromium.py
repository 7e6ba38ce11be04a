import json
import re

import pytest
from playwright.sync_api import expect

import ocrgen
from ocrgen.cli.main import run
from ocrgen.evaluate.glossary import MEASURES
from ocrgen.evaluate.tasks import FAMILIES
from ocrgen.models.engines.base import Engine, Reading
from ocrgen.web.report import write_report

FITS = "document.documentElement.scrollWidth === 360 && visualViewport.scale === 1"


class Guesser(Engine):
    def answer(self, request):
        return Reading("a guess")


def test_every_measure_is_explained():
    assert {name for family in FAMILIES.values() for name in family.formulas} == MEASURES.keys()


@pytest.mark.slow
def test_the_evaluation_report_names_its_engine_explains_itself_and_fits_a_phone(
    phone, words_folder, tmp_path
):
    report, engine = tmp_path / "report.html", f"{__name__}:Guesser"
    (tmp_path / "<i>mine.jsonl").write_text(json.dumps({"key": 0, "text": "a guess"}))
    for options, name in [
        (["--predictions", tmp_path / "<i>mine.jsonl"], "<i>mine.jsonl"),
        (["--engine", engine], engine),
    ]:
        assert (
            run(list(map(str, ["evaluate", words_folder, "--limit", 12, "--report", report, *options]))) == 0
        )
        phone.goto(report.as_uri())
        expect(phone.locator("h1")).to_have_text(f"{name} on words")
        expect(phone).to_have_title(f"{name} on words")
    expect(phone.locator("dt:text-is('ar') + dd + dd")).to_contain_text("Accurate rate")
    expect(phone.locator("dt:text-is('cr') + dd + dd")).to_contain_text("Correct rate")
    expect(phone.get_by_role("cell", name="Arabic (ar)")).to_be_visible()
    expect(phone.locator("article p[lang=ar]", has_text=re.compile("[ا-ي]")).first).to_have_css(
        "direction", "rtl"
    )
    assert phone.evaluate(FITS)
    assert phone.locator("article figure").first.bounding_box()["width"] > 300


@pytest.mark.slow
def test_the_dataset_report_puts_the_worst_language_first_and_names_ranges(phone, tmp_path):
    ocrgen.generate("words", tmp_path / "data", 30, workers=1, lang="en:9,ar:1")
    write_report(tmp_path / "data", tmp_path / "report.html")
    phone.goto((tmp_path / "report.html").as_uri())
    expect(phone.locator(".languages h3")).to_have_text(["Arabic · ar", "English · en"])
    assert "◌" not in phone.locator(".letters.missing[lang=ar]").first.text_content()
    sizes = phone.get_by_role("group", name="Text sizes").locator(".name").all_text_contents()
    assert (sizes[:2], sizes[-2:]) == (["0–7", "8–9"], ["64–95", "96 or more"])
    assert phone.evaluate(FITS)
