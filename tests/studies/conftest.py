import random

import pytest

from ocrgen.cli.main import run

_ALPHABETS = {
    "latin": "abcdefghijklmnopqrstuvwxyzé",
    "arabic": "ابتثجحخدذرزسشصضطعفقكلمنهوي",
    "devanagari": [letter + sign for letter in "कखगचजटतदनपबमरलस" for sign in ("", "ि", "ा", "े")],
}


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: (run([*line.split(), *more]), *capsys.readouterr())


@pytest.fixture
def refused(command):
    def message(line, *more):
        status, _, errors = command(line, *more)
        assert status != 0
        assert errors.count("\n") == 1
        return errors

    return message


@pytest.fixture
def passages():
    def made(count, script="latin"):
        rng = random.Random(1)
        words = ["".join(rng.choices(_ALPHABETS[script], k=rng.randint(1, 8))) for _ in range(2000)]
        return [" ".join(rng.choices(words, k=40)) for _ in range(count)]

    return made
