import itertools

import pytest

import ocrgen
from ocrgen.cli.main import run


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    def make(recipe, count, **overrides):
        out = tmp_path_factory.mktemp("export") / "v1.2 é"
        ocrgen.generate(recipe, out, count, workers=1, **{"lang": "en", **overrides})
        return out

    return make


@pytest.fixture(scope="session")
def scenes(made):
    """Two shards of receipts, in which some words are not legible."""
    return made("receipts", 6, shard_size=4, degrade="heavy", tasks="all", set=["counterfactual=true"])


@pytest.fixture(scope="session")
def crops(made):
    return made("words", 30, lang="en,ar")


@pytest.fixture(scope="session")
def own_lines(made, tmp_path_factory):
    def make(lines, count, **overrides):
        text = tmp_path_factory.mktemp("text") / "lines.txt"
        text.write_text("\n".join(lines), "utf-8")
        return made("lines", count, text=[str(text)], degrade="none", **overrides)

    return make


@pytest.fixture
def exported(tmp_path):
    numbers = itertools.count()

    def export(source, format, *options):
        out = tmp_path / f"out é {next(numbers)}"
        assert run(["export", str(source), "--format", format, "--out", str(out), *options]) == 0
        return out

    return export
