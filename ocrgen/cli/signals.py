"""Ending in one line on Ctrl-C or SIGTERM, at any moment. It imports little, so that it is in place early."""

import os
import signal
import sys
from collections.abc import Callable
from typing import Any

_WORDS: dict[int, str] = {signal.SIGINT: "interrupted", signal.SIGTERM: "terminated"}
received: list[int] = []


def report_signal(number: int) -> int:
    """Say that a signal stopped the command, and return the exit status for it."""
    print(f"ocrgen: {_WORDS[number]}; run the same command again to finish", file=sys.stderr, flush=True)
    return 128 + number


def stoppable(command: Callable[[], int]) -> int:
    """Run a command that a signal unwinds, so that it cleans up. A second signal ends it at once."""
    # A shell's background job ignores Ctrl-C, and must go on doing so.
    handled = [number for number in _WORDS if signal.getsignal(number) != signal.SIG_IGN]

    def handle(handler: Any) -> None:
        for number in handled:
            signal.signal(number, handler)

    def stop(number: int, frame: object) -> None:
        received.append(number)
        handle(signal.SIG_DFL)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit

    def swallowed(error: Any) -> None:
        if received:  # it came during a finaliser, out of which nothing can be raised
            os._exit(report_signal(received[0]))
        sys.__unraisablehook__(error)

    sys.unraisablehook = swallowed
    try:
        handle(stop)
        status = command()
        handle(signal.SIG_DFL)
    except BaseException:  # a library that is being imported turns it into an error of its own
        if not received:
            raise
    return report_signal(received[0]) if received else status
