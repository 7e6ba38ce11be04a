import re

import pytest
from page_kit import indices, opened, pictures, press, settle, shows_sample
from playwright.sync_api import expect
from web_kit import content_of

from ocrgen.shards.access import StoredDataset

pytestmark = pytest.mark.slow
COPIED = "() => (navigator.clipboard.readText().then(text => window.copied = text), window.copied)"


def box(page):
    """Where the whole picture lies on the screen, in sight or not."""
    return page.locator("#picture image").evaluate("image => image.getBoundingClientRect().toJSON()")


def middle(page):
    frame = page.locator("#picture").bounding_box()
    return round(frame["x"] + frame["width"] / 2), round(frame["y"] + frame["height"] / 2)


def zoomed_past(page, width):
    page.wait_for_function(
        "width => document.querySelector('#picture image').getBoundingClientRect().width > width", arg=width
    )


def test_a_picture_zooms_to_actual_size_and_beyond_and_pans(page, menu_folder):
    width = StoredDataset(menu_folder).record(0)["width"]
    with opened(page, menu_folder, "?sample=0") as address:
        shows_sample(page, 0)
        whole = box(page)
        assert whole["width"] < width
        press(page, "1:1")
        assert box(page)["width"] == pytest.approx(width, abs=0.1)
        for key in "++++":
            page.keyboard.press(key)
        expect(page.locator("#scale")).to_have_text("400%")
        expect(page.locator("#picture polygon").first).to_have_css("stroke-width", "1.5px")

        before, (x, y) = box(page), middle(page)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 90, y - 60)
        page.mouse.up()
        page.keyboard.press("Shift+ArrowRight")
        moved = box(page)
        assert (moved["x"] - before["x"], moved["y"] - before["y"]) == pytest.approx((10, -60), abs=1)

        page.mouse.wheel(0, -120)  # the pixel under the pointer stays there
        zoomed_past(page, moved["width"] + 1)
        places = [(x + 90 - seen["x"]) * width / seen["width"] for seen in (moved, box(page))]
        assert places[0] == pytest.approx(places[1], abs=0.5)
        press(page, "Fit")
        assert box(page) == pytest.approx(whole)
        page.goto(address + "?sample=0&zoom=0.01,9999,-5")  # a link from a far smaller window
        shows_sample(page, 0)
        assert box(page) == pytest.approx(whole, abs=1)


def test_two_fingers_zoom_on_a_phone(phone, menu_folder):
    with opened(phone, menu_folder, "?sample=0"):
        shows_sample(phone, 0)
        before, (x, y) = box(phone), middle(phone)
        screen = phone.context.new_cdp_session(phone)
        for phase, spread in ("touchStart", 30), ("touchMove", 60), ("touchMove", 120), ("touchEnd", 0):
            fingers = [{"x": x + side * spread, "y": y, "id": side + 1} for side in (-1, 1) if spread]
            screen.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": fingers})
        zoomed_past(phone, 3 * before["width"])
        assert phone.evaluate("[visualViewport.scale, document.documentElement.scrollWidth]") == [1, 360]


def test_back_closes_the_sample_and_then_undoes_each_change(page, recipe):
    with opened(page, recipe, degrade="none") as address:
        first = pictures(page)
        page.get_by_role("checkbox", name="German").check()
        page.get_by_label("Seed").fill("")
        page.get_by_label("Seed").press_sequentially("42")
        page.locator("#skip").press("Enter")
        settle(page)
        page.locator(".cell").nth(3).click()
        shows_sample(page, 3)
        press(page, "Next sample")
        shows_sample(page, 4)
        press(page, "1:1")
        expect(page).to_have_url(re.compile("sample=4&zoom=1,"))

        page.go_back()
        expect(page.locator("dialog")).to_be_hidden()
        expect(page).to_have_url(f"{address}?lang=de&seed=42")
        page.go_forward()
        shows_sample(page, 4)
        page.keyboard.press("Escape")  # closing by hand leaves no step behind
        expect(page).to_have_url(f"{address}?lang=de&seed=42")
        page.go_back()
        expect(page.get_by_label("Seed")).to_have_value("0")
        expect(page.get_by_role("checkbox", name="German")).to_be_checked()
        page.go_back()
        expect(page.get_by_role("checkbox", name="German")).not_to_be_checked()
        assert (page.url, pictures(page)) == (address, first)


def test_a_copied_link_opens_the_same_view_and_back_closes_it(page, menu_folder):
    def view():
        shows_sample(page, 1)
        return page.inner_html("#picture"), page.inner_text("#facts"), page.inner_text("#scale")

    with opened(page, menu_folder) as address:
        page.locator(".cell").nth(1).click()
        page.get_by_role("radio", name="twin").check()
        page.get_by_label("words", exact=True).uncheck()
        page.get_by_label("lines", exact=True).check()
        page.get_by_text("Fonts", exact=True).click()
        for key in ("1", "+", "+", "Shift+ArrowDown"):
            page.keyboard.press(key)
        seen, place = view(), box(page)
        press(page, "Copy link")
        link = page.wait_for_function(COPIED).json_value()
        expect(page).to_have_url(link)

        page.goto("about:blank")
        page.goto(link)
        assert view() == seen
        assert box(page) == pytest.approx(place, abs=1)
        twin = StoredDataset(menu_folder).members(1)["twin.jpg"]
        assert content_of(page.locator("#picture image").get_attribute("href")) == twin
        page.go_back()
        expect(page.locator("dialog")).to_be_hidden()
        expect(page).to_have_url(re.compile(re.escape(address) + r"\??$"))


def test_the_arrows_work_outside_the_grid_and_turn_its_page(page, words_folder):
    arabic = StoredDataset(words_folder).indices(lang="ar").tolist()
    with opened(page, words_folder, f"?lang=ar&sample={arabic[72]}") as address:
        for name, place in ("Next sample", 73), ("Previous sample", 72), ("Previous sample", 71):
            press(page, name)
            shows_sample(page, arabic[place])
        page.goto(f"{address}?start=181&sample=228")
        settle(page)
        press(page, "Next sample")
        shows_sample(page, 229)
        expect(page.get_by_label("Next sample")).to_be_disabled()
        assert indices(page) == [229]
