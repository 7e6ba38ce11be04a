import pytest

from ocrgen.core.cache import Cache
from ocrgen.text.corpus import Corpus
from ocrgen.text.settings import TextSettings


@pytest.fixture
def opened(tmp_path):
    """Saves a file, unless `data` is None, and opens it as a corpus."""

    def open_(name, data, langs=("en",), targets=(), share=(0, 1), **more):
        path = tmp_path / name
        if data is not None:
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return Corpus.open(
            TextSettings(files=path, **more), Cache(tmp_path / ".cache"), langs, targets, share
        )

    return open_
