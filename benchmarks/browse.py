"""Time the live page in Chromium and, given a dataset, its browser and its report.

python benchmarks/browse.py [DIR] [--recipe default] [--changes 10]

It needs the `serve` extra, Playwright and `chromium` on PATH. All times are wall-clock seconds.
"""

import argparse
import contextlib
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

OCRGEN = [sys.executable, "-m", "ocrgen"]

# Sets a control, and gives the seconds until the first picture, and then all of them, are decoded.
CHANGE = """async ([id, value]) => {
  const grid = document.getElementById("grid"), control = document.getElementById(id);
  const until = (reached) => new Promise((resolve) => new MutationObserver((changes, observer) => {
    if (reached(changes)) { observer.disconnect(); resolve(); }
  }).observe(grid, {subtree: true, childList: true, attributes: true}));
  const fresh = () => [...grid.querySelectorAll(".cell:not(.stale) img")];
  const decoded = () => Promise.all(fresh().map((image) => image.decode()));
  const start = performance.now(), since = () => (performance.now() - start) / 1000;
  const times = [
    until((changes) => changes.some((change) => change.addedNodes[0]?.tagName === "IMG")),
    until(() => grid.getAttribute("aria-busy") === "false"),
  ].map((event) => event.then(decoded).then(since));
  control.value = value;
  control.dispatchEvent(new Event(control.tagName === "SELECT" ? "change" : "input"));
  return Promise.all(times);
}"""


@contextlib.contextmanager
def opened(page, source):
    """Starts the command and loads its page."""
    started = time.perf_counter()
    command = [*OCRGEN, "serve", source, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline()) or sys.exit("the server did not start")
            listening = time.perf_counter()
            page.goto(address[0])
            page.wait_for_selector("#grid[aria-busy=false]", timeout=600_000)
            if page.is_visible("#error"):
                sys.exit(page.inner_text("#error"))
            loaded = time.perf_counter()
            print(f"{source}: {page.inner_text('#mode')}, {page.locator('.cell img').count()} on a page")
            print(
                f"  command to full page {loaded - started:.2f}, of which the page {loaded - listening:.2f}"
            )
            yield
        finally:
            server.terminate()


def time_live(page, recipe, changes):
    with opened(page, recipe):
        times = [page.evaluate(CHANGE, ["seed", seed]) for seed in range(1, changes + 1)]
    for name, seconds in zip(("first sample", "whole grid"), zip(*times, strict=True), strict=True):
        print(f"  new seed to {name}: median {statistics.median(seconds):.2f}, worst {max(seconds):.2f}")


def time_dataset(page, folder):
    with opened(page, folder):
        langs = page.locator("#lang option").evaluate_all("all => all.map((option) => option.value)")
        for name, lang in zip(("first filter", "second filter"), langs[1:], strict=False):
            print(f"  {name} {page.evaluate(CHANGE, ['lang', lang])[1]:.2f}")
    with tempfile.TemporaryDirectory() as scratch:
        out, started = Path(scratch, "report.html"), time.perf_counter()
        subprocess.run([*OCRGEN, "report", folder, "--out", out], check=True, capture_output=True)
        print(f"  report {time.perf_counter() - started:.2f}, {out.stat().st_size / 1e6:.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dataset", nargs="?", type=Path)
    parser.add_argument("--recipe", default="default")
    parser.add_argument("--changes", type=int, default=10)
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        time_live(page, arguments.recipe, arguments.changes)
        if arguments.dataset:
            time_dataset(page, str(arguments.dataset.absolute()))


if __name__ == "__main__":
    main()
