import pytest
from page_kit import indices, opened, pictures, settle
from playwright.sync_api import expect
from web_kit import CARD, content_of, markup_dataset, save

import ocrgen
from ocrgen.shards.access import StoredDataset
from ocrgen.web.report import write_report

pytestmark = pytest.mark.slow


def test_controls_redraw_the_grid_as_generate_would(page, recipe, tmp_path):
    with opened(page, recipe):
        page.get_by_role("checkbox", name="German").check()
        page.get_by_label("Seed").fill("7")
        page.get_by_role("checkbox", name="serif").check()
        page.get_by_text("Each degradation").click()
        page.get_by_label("noise", exact=True).select_option("always")
        page.get_by_label("Strength of noise").fill("0.8")
        expect(page.locator("#yaml")).to_contain_text("0.8")
        assert "--seed 7 --lang de" in page.inner_text("#command")
        shown = pictures(page)
        page.reload()
        assert pictures(page) == shown
        expect(page.get_by_role("checkbox", name="German")).to_be_checked()
    wishes = {"fonts.styles": "serif", "degrade.effects.noise": {"chance": 1, "strength": 0.8}}
    ocrgen.generate(recipe, tmp_path / "out", 12, 7, workers=1, lang="de", set=wishes)
    assert shown == [members["jpg"] for members in StoredDataset(tmp_path / "out").scan()]


def test_saving_redraws_and_a_broken_file_keeps_the_last_grid(page, recipe, tmp_path):
    with opened(page, recipe):
        save(recipe, "templates: card.yaml\nlang: fr\n")
        expect(page.locator(".cell").last).to_contain_text("French")
        good = pictures(page)
        for file, fault, message in [
            (recipe, "lagn: <b>fr</b>\n", "unknown key 'lagn'; did you mean 'lang'?"),
            (tmp_path / "card.yaml", "kind: [", "card.yaml is not valid YAML"),
        ]:
            sound = file.read_text()
            save(file, fault)
            expect(page.get_by_role("alert")).to_contain_text(message)
            assert pictures(page) == good
            page.locator(".cell").nth(2).click()
            expect(page.locator("#title")).to_have_text("Sample 2")
            page.keyboard.press("Escape")
            save(file, sound)
            expect(page.get_by_role("alert")).to_be_hidden()
            settle(page)
        first = page.locator(".cell img").first.get_attribute("src")
        save(tmp_path / "card.yaml", CARD.format(width=20))
        expect(page.locator(".cell img").first).not_to_have_attribute("src", first)


def test_a_sample_opens_by_keyboard_and_by_its_address(page, recipe):
    wishes = {"lang": "ar", "twin": True, "masks": True, "degrade": "light"}
    record = ocrgen.Dataset(recipe, **wishes)[1].to_dict()
    with opened(page, recipe, **wishes):
        for key in ("Tab", "Enter", "Tab", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#title")).to_have_text("Sample 1")
        page.goto(page.url)
        expect(page.locator("#transcript p")).to_have_text(record["text"].split("\n"))
        expect(page.locator("#transcript p").first).to_have_css("direction", "rtl")
        expect(page.locator("#translation")).to_have_text(record["translation"]["text"])
        expect(page.locator("#applied li")).to_have_count(len(record["degradations"]))
        for layer in ("blocks", "lines"):
            page.get_by_label(layer, exact=True).check()
            expect(page.locator(f"#picture .{layer} polygon")).to_have_count(len(record[layer]))
        page.get_by_label("reading order").check()
        expect(page.locator("#picture .order text")).to_have_text(["1"])
        page.get_by_role("radio", name="twin").check()
        expect(page.locator("#transcript p").first).to_have_css("direction", "ltr")
        page.get_by_role("radio", name="mask").check()
        assert content_of(page.locator("#picture image").get_attribute("href")).startswith(b"\x89PNG")
        settle(page)
        page.get_by_role("button", name="Close").focus()
        page.keyboard.press("ArrowRight")
        expect(page.locator("#title")).to_have_text("Sample 2")
        page.keyboard.press("Escape")
        expect(page.locator(".cell").nth(2)).to_be_focused()


def test_words_that_are_not_legible_are_marked(page):
    covered = {"degrade.effects.occlusion": {"chance": 1, "strength": 1}}
    for sample in ocrgen.Dataset("signs", lang="en", set=covered):
        record = sample.to_dict()
        words = [word for line in record["lines"] for word in line["words"]]
        if lost := [word["text"] for word in words if not word["legible"]]:
            break
    with opened(page, "signs", f"?lang=en&effects=occlusion:1&sample={record['index']}"):
        expect(page.locator("#lost bdi")).to_have_text(lost)
        expect(page.locator("#transcript .gap")).to_have_count(record["text"].count("[illegible]"))
        expect(page.locator("#picture .illegible polygon")).to_have_count(len(lost))
        expect(page.locator("#picture .words polygon")).to_have_count(len(words) - len(lost))


def test_filtering_paging_and_jumping_in_a_dataset(page, words_folder):
    records = [sample.to_dict() for sample in StoredDataset(words_folder)]
    arabic = [record for record in records if record["lang"] == "ar"]
    with opened(page, words_folder):
        page.get_by_label("Language").select_option("ar")
        assert indices(page) == [record["index"] for record in arabic[:48]]
        page.get_by_label("Next page").click()
        assert indices(page) == [record["index"] for record in arabic[48:96]]
        page.get_by_label("Kind").select_option("word")
        page.get_by_label("Degradation").select_option("rotation")
        turned = [one for one in arabic if "rotation" in [d["name"] for d in one["degradations"]]]
        assert indices(page) == [record["index"] for record in turned if record["kind"] == "word"]
        page.get_by_label("Index").fill("229")
        page.keyboard.press("Enter")
        expect(page.locator("#transcript")).to_have_text(records[229]["text"])
        page.keyboard.press("Escape")
        page.get_by_label("Index").fill("230")
        page.get_by_role("button", name="Open").click()
        expect(page.get_by_role("alert")).to_contain_text("holds samples 0 to 229")


def test_markup_stays_text_and_nothing_overflows_a_phone(page, tmp_path):
    folder = markup_dataset(tmp_path)
    index, text = next((n, one.text) for n, one in enumerate(StoredDataset(folder)) if "<script>" in one.text)
    sound = "!window.ran && document.documentElement.scrollWidth <= innerWidth"
    page.set_viewport_size({"width": 360, "height": 700})
    with opened(page, folder, f"?sample={index}"):
        expect(page.locator("#transcript")).to_have_text(text)
        expect(page.locator("h1")).to_have_text("<b>data")
        assert page.evaluate(sound)
    write_report(folder, tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".repeated")).to_contain_text("<script>")
    expect(page.locator("script")).to_have_count(0)
    assert page.evaluate(sound)
