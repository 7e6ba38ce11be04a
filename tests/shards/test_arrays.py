import gc
import io
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ocrgen.core.arrays import read_array


def test_threads_can_read_arrays_while_the_collector_lets_them_switch():
    np.save(file := io.BytesIO(), np.arange(6).reshape(1, 2, 3))

    def read(depth):
        return read(depth - 1) if depth else read_array(file.getvalue()).sum()

    thresholds = gc.get_threshold()
    gc.callbacks.append(lambda phase, info: time.sleep(0))
    gc.set_threshold(1, 10**6, 10**6)
    try:
        with ThreadPoolExecutor(4) as pool:
            sums = list(pool.map(read, list(range(10)) * 10))
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.pop()
    assert sums == [15] * 100
