"""Worker processes that need neither `fork` nor a `__main__` guard, and that end with their parent."""

import collections
import contextlib
import gc
import itertools
import multiprocessing
import multiprocessing.resource_tracker
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import loky
import loky.backend.resource_tracker

from ocrgen.core.errors import OcrgenError

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"
)
# loky replaces a worker whose memory has grown, as it does from mapped fonts and textures alone. The new one
# would have to import, open and warm everything again.
_NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
_STOPS = signal.SIGINT, signal.SIGTERM
_OBJECTS_A_COLLECTION = 50_000  # with Python's own number, starting spends a tenth of its time collecting
_AHEAD = 4  # tasks for each worker; it bounds the results that wait in memory

Task = Callable[[], Any]
WorkerLost = loky.BrokenProcessPool


def worker_count(requested: int | None) -> int:
    """By default, the cores that this process may use, within a container's or a scheduler's limits."""
    if requested is not None and requested < 1:
        raise OcrgenError("--workers must be at least 1")
    return requested or int(loky.cpu_count())


@contextlib.contextmanager
def results_of(tasks: Iterable[Task], workers: int) -> Iterator[Iterator[Any]]:
    """The tasks' results in order. One worker is the calling process."""
    if workers == 1:
        with one_thread():
            yield (task() for task in tasks)
        return
    _start_trackers()
    lifeline, held = multiprocessing.Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(
        workers, initializer=_start, initargs=(lifeline,), env=ONE_THREAD | _NO_RESTARTS
    )
    submit = _signals_held()(pool.submit)  # it starts the workers
    with lifeline, held:
        try:
            yield in_order(submit, tasks, _AHEAD * workers)
        finally:
            pool.shutdown(kill_workers=True)


def _start_trackers() -> None:
    """Start the processes that remove semaphores after a run, and keep them from warning that they did."""
    sys.warnoptions.append("ignore:resource_tracker")  # they inherit these, and no filter
    try:
        loky.backend.resource_tracker.ensure_running()
        if os.name == "posix":
            multiprocessing.resource_tracker.ensure_running()  # later, it would undo `_signals_held`
    finally:
        sys.warnoptions.pop()


@contextlib.contextmanager
def _signals_held() -> Iterator[None]:
    """A worker that starts in here inherits the mask, so Ctrl-C cannot reach it while it is importing."""
    with contextlib.ExitStack() as undo:
        if os.name == "posix":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def in_order(submit: Callable[[Task], Any], tasks: Iterable[Task], ahead: int) -> Iterator[Any]:
    """Like an executor's `map`, which would submit every task at once and keep every result."""
    futures = map(submit, tasks)
    waiting = collections.deque(itertools.islice(futures, ahead))
    while waiting:
        result = waiting.popleft().result()
        waiting.extend(itertools.islice(futures, 1))
        yield result


@contextlib.contextmanager
def one_thread() -> Iterator[None]:
    """Keep OpenCV to one thread within the block."""
    import cv2

    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(threads)


def _start(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    if os.name == "posix":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)

    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()  # nothing is ever sent: this ends when the parent does, however it ends
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    import cv2

    cv2.setNumThreads(1)
