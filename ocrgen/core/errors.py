"""The exceptions: an error for the user to mend, and a rejected attempt at a sample."""

import difflib
from collections.abc import Iterable

from ocrgen.core.privacy import without_credentials

_HALF = 1000  # characters kept at each end of a message


class OcrgenError(Exception):
    """A fault that the user can mend. Its message is one line: the cause, then the remedy."""

    def __str__(self) -> str:
        """What it quotes of the user's input may be of any length, with line breaks or a password."""
        line = without_credentials(" ".join(super().__str__().splitlines()))
        return line if len(line) <= 2 * _HALF else f"{line[:_HALF]} … {line[-_HALF:]}"


class Rejected(Exception):
    """This attempt at a sample is unusable. It is counted under `reason` and drawn again."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


class NoRoom(Exception):
    """Something does not fit where it must stand. Whatever lays it out tries another way."""


def unknown(what: str, name: object, valid: Iterable[str]) -> OcrgenError:
    """The error for a name that is not among the valid ones."""
    return OcrgenError(f"unknown {what} '{name}'; {suggest(str(name), valid)}")


def suggest(name: str, valid: Iterable[str]) -> str:
    """The remedy for a misspelt `name`: the nearest of the `valid` names, or else all of them."""
    names = {one.lower(): one for one in sorted(valid)}
    if nearest := difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.55):
        return f"did you mean '{names[nearest[0]]}'?"
    return f"choose from {', '.join(names.values())}" if names else "leave it out"


def missing_extra(feature: str, extra: str) -> OcrgenError:
    """The error to raise when a `feature` needs an optional `extra` that is not installed."""
    return OcrgenError(f"{feature} needs the '{extra}' extra; in the checkout, run: pip install '.[{extra}]'")
