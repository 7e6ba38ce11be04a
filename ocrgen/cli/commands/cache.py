"""`ocrgen cache`."""

from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.output import print_table, size_text


def register(app: typer.Typer) -> None:
    app.command()(cache)


def cache(
    sections: Annotated[
        list[str] | None, typer.Argument(metavar="[SECTION]...", help="By default, all of them.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Delete their entries.")] = False,
    folder: Annotated[
        Path | None, typer.Option("--cache", metavar="DIR", help="Where slow work is kept.")
    ] = None,
) -> None:
    """Show what the cache holds, or clear it."""
    from ocrgen.core.cache import Cache

    store = Cache.at(folder and folder.expanduser())
    usage = store.usage(sections or ())
    total = size_text(sum(size for _, size in usage.values()))
    if clear:
        store.clear(sections or ())
        print(f"{store.root}: deleted {total}")
        return
    print(f"{store.root}: {total if usage else 'empty'}")
    if usage:
        rows = [(name, f"{files:,}", size_text(size)) for name, (files, size) in usage.items()]
        print_table(("section", "files", "size"), rows)
