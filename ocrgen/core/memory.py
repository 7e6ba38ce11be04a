"""Two habits of the runtime that would cost a page a seventh of its time."""

import gc

import numpy as np


def keep_large_blocks() -> None:
    """glibc hands every large array back to the kernel, until it has once seen a larger one freed."""
    np.empty(30 << 20, np.uint8)


class CollectorPaused:
    """A page makes thousands of tuples and no cycles, so searching for cycles meanwhile is waste."""

    def __enter__(self) -> None:
        self._was_enabled = gc.isenabled()
        gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._was_enabled:
            gc.enable()
