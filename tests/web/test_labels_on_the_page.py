from collections import Counter

import pytest
from page_kit import opened, settle, shows_sample
from playwright.sync_api import expect

import ocrgen
from ocrgen.shards.access import StoredDataset

pytestmark = pytest.mark.slow


def test_questions_run_in_their_own_direction_and_their_panel_stays_open(page, tmp_path):
    (tmp_path / "text.txt").write_text("BBC قناة أخبار عربية", "utf-8")  # its first letter is Latin
    options = {"lang": "ar", "tasks": "read,spot", "native_questions": 1, "degrade": "none"}
    text = {"text": tmp_path / "text.txt", "set": ["text.verbatim=true"]}
    ocrgen.generate("lines", tmp_path / "asked", 2, workers=1, **options, **text)
    read, spot = StoredDataset(tmp_path / "asked").record(1)["questions"]
    with opened(page, tmp_path / "asked", "?sample=0"):
        page.get_by_text("Questions", exact=True).click()
        page.keyboard.press("ArrowRight")
        shows_sample(page, 1)
        expect(page.locator(".exchange h3")).to_have_text(["read", "spot"])
        for selector, wanted, direction in [
            (".exchange > p", read["question"], "rtl"),
            (".exchange .passage p", read["answer"], "rtl"),
            (".exchange .code", spot["answer"], "ltr"),
            (".exchange .reasoning p", read["reasoning"].split("\n")[0], "ltr"),
        ]:
            part = page.locator(selector).first
            expect(part).to_be_visible()
            expect(part).to_have_text(wanted)
            expect(part).to_have_css("direction", direction)


def test_each_count_heeds_the_other_filters_and_each_crop_has_its_text(page, words_folder):
    records = list(map(StoredDataset(words_folder).record, range(230)))
    lines = [record for record in records if record["kind"] == "line"]
    arabic = [record for record in records if record["lang"] == "ar"]
    both = [record for record in lines if record["lang"] == "ar"]
    wanted = {
        "lang": Counter(record["lang"] for record in lines),
        "kind": Counter(record["kind"] for record in arabic),
        "degradation": Counter(name for one in both for name in {d["name"] for d in one["degradations"]}),
    }
    with opened(page, words_folder, "?kind=line"):
        page.get_by_label("Language").select_option("ar")
        settle(page)
        for name, counts in wanted.items():
            options = page.locator(f"#{name} option").evaluate_all("all => all.map(o => [o.value, o.text])")
            assert Counter({value: int(text.split()[-1]) for value, text in options[1:]}) == counts
        expect(page.locator(".cell .text")).to_have_text([record["text"] for record in both])
