import gc
import io
import sys
import threading

import numpy as np

from ocrgen.core.arrays import read_array


def test_a_thread_may_read_an_array_while_another_is_parsing_a_header():
    np.save(file := io.BytesIO(), np.arange(6).reshape(1, 2, 3))
    sums, others = [], []

    def read():
        sums.append(read_array(file.getvalue()).sum())

    def interrupt(phase, info):
        """The collector is what lets a second thread in while `ast` builds its tree."""
        if threading.current_thread() is reader and sys._getframe(1).f_code.co_name == "parse":
            others.append(threading.Thread(target=read))
            others[-1].start()
            others[-1].join(0.02)

    reader, thresholds = threading.current_thread(), gc.get_threshold()
    gc.callbacks.append(interrupt)
    gc.set_threshold(1, 10**6, 10**6)
    try:
        read()
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(interrupt)
    for other in others:
        other.join()
    assert sums == [15] * (1 + len(others))
