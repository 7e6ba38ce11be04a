"""Reading NumPy's files from any thread."""

import io
import threading
from pathlib import Path

import numpy as np

# NumPy parses a file's header with `ast`, which Python 3.11 cannot run in two threads at once.
_parsing = threading.Lock()


def read_array(source: Path | bytes) -> np.ndarray:
    """The array in a `.npy` file, or in its bytes. A file is mapped, so that all workers share one copy."""
    with _parsing:
        if isinstance(source, bytes):
            return np.asarray(np.load(io.BytesIO(source)))
        return np.asarray(np.load(source, mmap_mode="r"))
