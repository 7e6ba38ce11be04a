"""The commands, gathered. Every fault that a user can mend ends as one line on stderr."""

import errno
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import ocrgen
from ocrgen.cli import commands, signals
from ocrgen.cli.output import log
from ocrgen.core.errors import OcrgenError

_REMEDIES = {
    errno.ENOSPC: "free some space and run the same command again",
    errno.EDQUOT: "free some space and run the same command again",
    errno.EFBIG: "raise the limit on file size, or write smaller files",
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"ocrgen {ocrgen.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Synthetic multilingual OCR training data, with labels that the pixels support."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        callback=_root,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def invoke(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status."""
    command = typer.main.get_command(build_app())
    try:
        try:
            with command.make_context("ocrgen", list(arguments) or ["--help"]) as context:
                command.invoke(context)
        finally:
            sys.stdout.flush()
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        return _fail(f"{error.format_message().rstrip('.')}; see --help", 2)
    except OcrgenError as error:
        return _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 141
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "check the path and its permissions")
        return _fail(f"{f'{error.filename}: ' if error.filename else ''}{error.strerror or error}; {remedy}")
    except (KeyboardInterrupt, typer.Abort):
        return _fail("interrupted; run the same command again to finish", 130)
    except Exception as error:
        # OpenCV has one class for all its faults, and is not imported here.
        if not isinstance(error, MemoryError) and "Insufficient memory" not in str(error):
            raise
        return _fail("out of memory; use fewer --workers, or smaller sizes in the recipe and its templates")
    return 0


def _fail(message: str, status: int = 1) -> int:
    if not signals.received:  # else the signal is the cause, and is named instead
        log(f"ocrgen: {message}")
    return status
