import shutil

import pytest

import ocrgen


@pytest.fixture(scope="session")
def words_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "words"
    ocrgen.generate("words", folder, 230, workers=1, shard_size=40, lang="en,ar", kinds="word:3,line:1")
    return folder


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(chromium):
    """A tab that must log no error and load nothing from elsewhere."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    page, faults, own = chromium.new_page(), [], ("http://127.0.0.1:", "data:", "file:")
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []
