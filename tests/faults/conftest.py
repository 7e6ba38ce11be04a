import contextlib
import resource
import shutil
import sys

import pytest

import ocrgen
from ocrgen.cli.main import run


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `ocrgen` in a temporary folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def call(line):
        capsys.readouterr()
        return run(line.split()), *capsys.readouterr()

    return call


@pytest.fixture
def refusal(command):
    """The one line with which a command fails."""

    def refuse(line):
        status, _, errors = command(line)
        assert status == 1
        (message,) = errors.splitlines()
        return message

    return refuse


@pytest.fixture
def room(monkeypatch):
    """No file may grow past a size, which fails writes as a full disk does but needs no mount."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Python would keep a cut-off .pyc

    @contextlib.contextmanager
    def limit(size):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return limit


@pytest.fixture(scope="session")
def sound(tmp_path_factory):
    out = tmp_path_factory.mktemp("sound") / "data"
    ocrgen.generate("words", out, 12, shard_size=8, workers=1, lang="en")
    return out


@pytest.fixture
def data(sound, tmp_path):
    """A copy that a test may damage, as `data` in its folder."""
    return shutil.copytree(sound, tmp_path / "data")
