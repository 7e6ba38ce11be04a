"""The `ocrgen` command. It imports the rest only once Ctrl-C and SIGTERM are answered."""

import gc
import os
import sys
from collections.abc import Sequence

from ocrgen.cli import signals


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status."""
    from ocrgen.cli.app import invoke

    return invoke(arguments)


def main() -> None:
    # NumPy's threads only get in the way of small arrays and of worker processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    status = signals.stoppable(lambda: run(sys.argv[1:]))
    gc.freeze()  # or Python would search every object for cycles, several times, on its way out
    sys.exit(status)
