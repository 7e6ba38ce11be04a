import shutil

import pytest
from web_kit import CARD

import ocrgen

PATIENCE = 60_000  # milliseconds; only a failing test waits so long


@pytest.fixture(scope="session")
def words_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "words"
    ocrgen.generate("words", folder, 230, workers=1, shard_size=40, lang="en,ar", kinds="word:3,line:1")
    return folder


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def menu_folder(tmp_path_factory):
    """Pictures larger than the window, with twins."""
    folder = tmp_path_factory.mktemp("web") / "menus"
    ocrgen.generate("menus", folder, 2, workers=1, lang="ar", to="en", twin=True, degrade="none")
    return folder


@pytest.fixture
def recipe(tmp_path):
    (tmp_path / "card.yaml").write_text(CARD.format(width=14))
    (tmp_path / "recipe.yaml").write_text("templates: card.yaml\nlang: en\n")
    return tmp_path / "recipe.yaml"


@pytest.fixture
def page(chromium):
    """A tab that must log no error and load nothing from elsewhere."""
    yield from watched_tab(chromium, viewport={"width": 1000, "height": 600})


@pytest.fixture
def phone(chromium):
    yield from watched_tab(chromium, viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True)


def watched_tab(chromium, **device):
    page = chromium.new_page(permissions=["clipboard-read", "clipboard-write"], **device)
    page.set_default_timeout(PATIENCE)
    faults, own = [], ("http://127.0.0.1:", "data:", "file:")
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []
