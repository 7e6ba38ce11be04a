"""Two ways to avoid needless work by the memory allocator and the garbage collector."""

import gc

import numpy as np


def keep_large_blocks() -> None:
    """Make glibc reuse large blocks. It returns each to the kernel until a larger one has been freed."""
    np.empty(30 << 20, np.uint8)


class CollectorPaused:
    """Turns garbage collection off for a block. A page makes thousands of tuples, and no cycles to find."""

    def __enter__(self) -> None:
        self._was_enabled = gc.isenabled()
        gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._was_enabled:
            gc.enable()
