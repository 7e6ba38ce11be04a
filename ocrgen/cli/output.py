"""Showing results. Text is printed as it is, and never read as markup."""

import contextlib
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence

from ocrgen.core.privacy import without_credentials

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LOG_EVERY = 30  # seconds


def log(note: str) -> None:
    """One line on stderr."""
    print(_CONTROLS.sub(" ", without_credentials(note)), file=sys.stderr)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns with a row to a line, for eyes and for `grep`."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        print(_CONTROLS.sub(" ", "  ".join(map(str.ljust, row, widths))).rstrip())


def size_text(size: float) -> str:
    unit = min(4, max(1, (len(str(int(size))) - 1) // 3))
    return f"{size / 1000**unit:,.1f} {' kMGT'[unit]}B"


def duration_text(seconds: float) -> str:
    unit, length = ("h", 3600) if seconds >= 5400 else ("min", 60) if seconds >= 90 else ("s", 1)
    return f"{seconds / length:,.1f} {unit}"


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A function to call with (done, total). A terminal gets a bar, and a log a line now and then."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def report(done: int, total: int) -> None:
            nonlocal last
            if time.monotonic() - last >= _LOG_EVERY:
                last = time.monotonic()
                log(f"{label} {done:,} of {total:,}")

        yield report
        return
    from rich import console, progress

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    screen = console.Console(stderr=True, markup=False, highlight=False)
    text = progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(text, *columns, console=screen, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
