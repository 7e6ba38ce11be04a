import shutil

import pytest

import ocrgen


@pytest.fixture(scope="session")
def words(tmp_path_factory):
    """Three uneven shards: 40, 40 and 21 samples."""
    out = tmp_path_factory.mktemp("shards") / "v1.2 é"
    ocrgen.generate("words", out, 101, shard_size=40, workers=1, lang="en,ar")
    return out


@pytest.fixture
def spare(words, tmp_path):
    """A copy that a test may damage."""
    return shutil.copytree(words, tmp_path / "copy")
