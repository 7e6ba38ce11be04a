import functools
import os
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest

from ocrgen.shards.verifying import verify
from ocrgen.shards.workers import results_of

pytestmark = pytest.mark.slow

UNGUARDED = """
import sys, ocrgen
print("once")
ocrgen.generate("words", sys.argv[1], 450, workers=2, lang="en,ru")
assert not {"torch", "webdataset"} & sys.modules.keys()
"""


def gone(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


def test_a_script_with_no_guard_shares_one_shard_among_workers(run, tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED)
    done = subprocess.run([sys.executable, script, tmp_path / "two"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "once\n", "")
    run.generate(tmp_path / "one", 450, shard_size=None)
    assert run.files(tmp_path / "one") == run.files(tmp_path / "two")
    assert verify(tmp_path / "two", workers=2) == (450, 1, [])


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_leaves_no_worker_and_resumes(run, unbroken, tmp_path, stop):
    # A shell's background job ignores Ctrl-C, and would pass that on.
    listen = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = run.start(tmp_path, "--workers", 2, start_new_session=True, preexec_fn=listen)
    run.wait_for((tmp_path / "shard-000002.tar").exists)
    workers = process.children(recursive=True)
    # A terminal sends Ctrl-C to the whole group. Nothing tells the workers of a SIGKILL.
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    _, errors = process.communicate(timeout=60)
    run.wait_for(lambda: gone(workers))
    if stop == signal.SIGINT:
        assert (process.returncode, errors) == (
            130,
            "ocrgen: interrupted; run the same command again to finish\n",
        )
    assert "leaked" not in errors
    assert 0 < run.generate(tmp_path).drawn < run.count
    assert run.files(tmp_path) == unbroken


def test_a_lost_workers_shard_is_done_again(run, unbroken, tmp_path):
    process = run.start(tmp_path, "--workers", 2)
    run.wait_for((tmp_path / "shard-000001.tar").exists)
    max(process.children(), key=lambda child: child.memory_info().rss).kill()
    _, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors
    assert run.files(tmp_path) == unbroken


def test_a_worker_whose_memory_grows_is_kept():
    def grow():
        vars(os).setdefault("held", []).append(b"x" * 110_000_000)
        time.sleep(0.6)  # loky looks once a second
        return os.getpid()

    with results_of([grow] * 12, 2) as results:
        assert len(set(results)) <= 2


def test_a_write_that_fails_is_one_line_and_leaves_no_partial_file(run, unbroken, tmp_path):
    run.generate(tmp_path, 100)
    before = run.files(tmp_path)
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))  # noqa: E731
    process = run.start(tmp_path, "--workers", 1, preexec_fn=limit)
    _, errors = process.communicate(timeout=300)
    assert (process.returncode, errors.count("\n")) == (1, 1)
    assert "shard-000001.tar: File too large" in errors
    assert run.files(tmp_path) == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("children", [0, 3])
def test_a_signal_while_it_or_its_workers_start_is_one_line(run, tmp_path, stop, children):
    listen = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = run.start(tmp_path, "--workers", 2, start_new_session=True, preexec_fn=listen)
    run.wait_for(lambda: any("numpy" in one.path for one in process.memory_maps()))
    run.wait_for(lambda: len(process.children()) >= children)  # two of them track semaphores
    os.killpg(process.pid, stop)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.count("\n")) == (128 + stop, 1), errors
    assert "run the same command again" in errors
