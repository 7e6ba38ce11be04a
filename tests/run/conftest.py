import hashlib
import subprocess
import sys
import time

import psutil
import pytest

import ocrgen


class Run:
    """One small run, made in many ways."""

    count, shard_size = 1700, 100

    def generate(self, out, count=None, **options):
        options = {"workers": 1, "shard_size": self.shard_size, "lang": "en,ru", **options}
        return ocrgen.generate("words", out, count or self.count, **options)

    def start(self, out, *options, **popen):
        sizes = ["--count", self.count, "--shard-size", self.shard_size]
        command = [sys.executable, "-m", "ocrgen", "generate", "words", "--lang", "en,ru", "--out", out]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return psutil.Popen(list(map(str, [*command, *sizes, *options])), **pipes, **popen)

    @staticmethod
    def files(folder):
        """The hash of everything that a run leaves, but for locks and logs."""
        names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        kept = (name for name in names if not name.name.startswith("lock") and "slurm" not in name.parts)
        return {str(name): hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in kept}

    @staticmethod
    def wait_for(condition):
        deadline = time.monotonic() + 300
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.005)
        return found


@pytest.fixture(scope="session")
def run():
    return Run()


@pytest.fixture(scope="session")
def unbroken(run, tmp_path_factory):
    out = tmp_path_factory.mktemp("unbroken")
    run.generate(out)
    return run.files(out)
