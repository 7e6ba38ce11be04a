"""The page follows its files, and shows a fault where the user is looking."""

import functools
import http.server
import os
import shutil
import threading

import pytest
from page_kit import indices, opened, pictures, press, settle, shows_sample
from playwright.sync_api import expect
from web_kit import content_of, save, serving

import ocrgen
from ocrgen.shards.access import StoredDataset
from ocrgen.web import browsing
from ocrgen.web.server import listen

pytestmark = pytest.mark.slow


def write(folder, count, seed=0):
    ocrgen.generate("words", folder, count, seed, workers=1, shard_size=4, lang="en,ar")
    return [members["jpg"] for members in StoredDataset(folder).scan()]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(params=["folder", "url"])
def location(request, tmp_path, monkeypatch):
    """Where the page finds `tmp_path / "data"`."""
    monkeypatch.setattr(browsing, "_LOCAL_PAUSE", 0.2)
    monkeypatch.setattr(browsing, "_REMOTE_PAUSE", 0.2)
    if request.param == "folder":
        yield tmp_path / "data"
        return
    handler = functools.partial(QuietHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://alice:s3cret@127.0.0.1:{server.server_port}/data"
        server.shutdown()


def test_a_dataset_is_followed_as_it_is_extended_removed_and_made_again(page, tmp_path, location):
    folder = tmp_path / "data"
    write(folder, 6)
    with opened(page, location, "?sample=5"):
        shows_sample(page, 5)
        expect(page.get_by_label("Next sample")).to_be_disabled()
        longer = write(folder, 9)
        expect(page.locator("#status")).to_have_text("1–9 of 9")
        assert pictures(page) == longer
        expect(page.get_by_label("Next sample")).to_be_enabled()

        folder.rename(tmp_path / "old")
        expect(page.locator("dialog").get_by_role("alert")).to_contain_text("has no manifest.json")
        assert "s3cret" not in page.content()
        other = write(folder, 7, seed=1)
        expect(page.locator("#status")).to_have_text("1–7 of 7")
        assert pictures(page) == other
        shows_sample(page, 5)
        assert content_of(page.locator("#picture image").get_attribute("href")) == other[5]
        expect(page.get_by_role("alert")).to_be_hidden()
        press(page, "Close")
        page.get_by_label("Language").select_option("ar")
        assert indices(page) == StoredDataset(folder).indices(lang="ar").tolist()


def test_a_sample_of_a_replaced_dataset_is_not_called_damaged(tmp_path):
    write(tmp_path / "data", 2)
    browser = browsing.Browser(tmp_path / "data")
    browser.members(browsing.Filters(), 0)
    shutil.rmtree(tmp_path / "data")
    other = write(tmp_path / "data", 3, seed=1)
    assert [browser.members(browsing.Filters(), index)["jpg"] for index in range(3)] == other


def test_an_open_page_follows_a_server_that_is_started_again_on_something_else(chromium, recipe, menu_folder):
    # Not the watched tab, since the browser may log a connection that the first server drops.
    with listen(0) as socket, chromium.new_page() as page:
        with serving(recipe, socket, degrade="none") as address:
            page.goto(address + "?seed=3")
            settle(page)
        with serving(menu_folder, socket):
            expect(page.locator("#status")).to_have_text("1–2 of 2")


def test_a_fault_in_an_extended_recipe_shows_in_the_open_sample_and_names_its_file(page, recipe, tmp_path):
    (tmp_path / "own.yaml").write_text("extends: recipe.yaml\ndegrade: none")
    sound = recipe.read_text()
    with opened(page, tmp_path / "own.yaml", "?sample=1"):
        shows_sample(page, 1)
        save(recipe, sound + "lagn: fr")
        alert = page.locator("dialog").get_by_role("alert")
        expect(alert).to_contain_text("recipe.yaml: unknown key 'lagn'")
        expect(alert).to_be_in_viewport()
        expect(page.locator("#outdated")).to_be_visible()
        press(page, "Close")
        expect(page.locator(".cell.stale")).to_have_count(12)
        page.locator(".cell").nth(4).click()
        shows_sample(page, 4)
        expect(page.locator("#outdated")).to_be_visible()
        save(recipe, sound.replace("lang: en", "lang: fr"))
        expect(page.locator("#about")).to_contain_text("French")
        expect(page.locator("#outdated")).to_be_hidden()
        expect(page.get_by_role("alert")).to_be_hidden()


def test_cells_that_fail_are_marked_and_keep_no_old_picture(page, tmp_path):
    write(tmp_path / "data", 12)
    os.truncate(tmp_path / "data/shard-000002.tar", 0)
    with opened(page, tmp_path / "data", "?start=4"):
        expect(page.locator(".cell.failed b")).to_have_text(["8", "9", "10", "11"])
        page.get_by_label("Previous page").click()
        settle(page)
        page.go_back()  # these four cells now hold sound samples
        expect(page.locator(".cell")).to_have_count(8)
        assert len(pictures(page)) == 4
        expect(page.get_by_role("alert")).to_contain_text("4 of these samples failed")
        page.locator(".cell").nth(3).click()
        shows_sample(page, 7)
        press(page, "Next sample")
        expect(page.locator("dialog").get_by_role("alert")).to_contain_text("shard-000002.tar")
        expect(page.locator("#picture image, #transcript")).to_have_count(0)
