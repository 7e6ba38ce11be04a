import re

import pytest
from form_kit import CLAIM, blank_form
from playwright.sync_api import expect
from web_kit import serving

pytestmark = pytest.mark.slow


def point_at(page, image, x, y):
    """Move to the middle of a pixel of the 960 by 520 picture."""
    seen = image.bounding_box()
    scale = seen["width"] / 960
    page.mouse.move(seen["x"] + (x + 0.5) * scale, seen["y"] + (y + 0.5) * scale)


def assert_near(output, wanted):
    expect(output).to_contain_text(",")
    assert list(map(int, re.findall(r"\d+", output.inner_text()))) == pytest.approx(wanted, abs=1)


def test_a_templates_boxes_show_over_its_picture_with_the_pixel_under_the_pointer(page, tmp_path):
    blank_form(tmp_path)
    (template := tmp_path / "claim.yaml").write_text(CLAIM + "printed: words.txt\n")
    with serving(template, degrade="none") as address:
        page.goto(address)
        expect(page.locator(".blank .blocks text")).to_have_text(["title", "number", "name", "born"])
        expect(page.locator(".blank .words polygon")).to_have_count(8)
        blank = page.locator(".blank image")
        point_at(page, blank, 300, 200)
        assert_near(page.locator(".blank .pixel"), [300, 200])
        page.mouse.down()
        point_at(page, blank, 100, 260)
        page.mouse.up()
        assert_near(page.locator(".blank code"), [100, 200, 300, 260])

        page.locator(".cell").first.click()
        point_at(page, page.locator("#picture image"), 700, 400)
        assert_near(page.locator("#pixel"), [700, 400])
        page.get_by_role("button", name="Close").click()

        (tmp_path / "people.csv").write_text("name\nZora Quill\n")
        expect(page.locator(".cell img").first).to_have_attribute("alt", re.compile("Zora Quill", re.I))

        template.write_text(template.read_text().replace("900, 80", "990, 80"))
        expect(page.locator("#error")).to_contain_text("lies outside blank.png")
        expect(page.locator(".blank .blocks rect").nth(1)).to_have_attribute("width", "370")
        page.goto("about:blank")
