"""Driving the page. Everything here waits for a condition, and never for a time."""

import contextlib

from playwright.sync_api import expect
from web_kit import content_of, serving


@contextlib.contextmanager
def opened(page, source, query="", **overrides):
    with serving(source, **overrides) as address:
        try:
            page.goto(address + query)
            settle(page)
            yield address
        finally:
            page.goto("about:blank")  # or the page would go on asking a stopped server


def settle(page):
    expect(page.locator("#grid")).to_have_attribute("aria-busy", "false")


def shows_sample(page, index):
    expect(page.locator("dialog[open][aria-busy=false] #title")).to_have_text(f"Sample {index}")


def pictures(page):
    settle(page)
    return [content_of(url) for url in page.locator(".cell img").evaluate_all("all => all.map(i => i.src)")]


def indices(page):
    settle(page)
    return page.locator(".cell").evaluate_all("all => all.map(cell => Number(cell.dataset.index))")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
