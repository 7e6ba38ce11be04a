import hashlib
import os
import shutil

import numpy as np
import pytest
from fault_kit import DAMAGES, GENERATE, spoil

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.models import pins
from ocrgen.models.hub import ModelIdentity
from ocrgen.text.corpus import Corpus, tables
from ocrgen.text.settings import TextSettings
from ocrgen.text.translation.store import Store

LINES = [f"Line number {n} of the text." for n in range(2000)]
NUMBERS = np.arange(20_000)


def array(cache):
    assert np.array_equal(cache.array("arrays", "key", lambda: NUMBERS), NUMBERS)


def json(cache):
    assert cache.json("values", "key", lambda: {"words": LINES}) == {"words": LINES}


def open_text(cache):
    return Corpus.open(TextSettings(files=cache.root.parent / "text.txt"), cache, ["en"], [])


def corpus(cache):
    """It keeps the file's hash, and an index."""
    opened = open_text(cache)
    assert [opened.row("en", n)["en"] for n in range(opened.size("en"))] == LINES


def translations(cache):
    wanted, store = {line: line.upper() for line in LINES}, Store(cache.path("translations", "key"))
    if store.get(LINES[0]) is None:
        store.add(wanted)
        store.refresh()
    assert {line: store.get(line) for line in LINES} == wanted


def folder(cache):
    def write(path):
        path.mkdir()
        (path / "model.bin").write_text("".join(LINES))

    assert (cache.folder("models", "key", write) / "model.bin").read_text() == "".join(LINES)


def pin(cache):
    model = ModelIdentity("0123456789abcdef", {"model": "MIT"})
    assert pins.pin(cache, ["model"], lambda: model, print) == pins.pinned(cache, ["model"]) == model


@pytest.fixture
def cache(tmp_path):
    (tmp_path / "text.txt").write_text("\n".join(LINES))
    return Cache(tmp_path / "cache")


def entries(cache):
    return [path for path in cache.root.rglob("*") if path.is_file()]


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("use", [array, json, corpus, translations, folder, pin])
def test_a_damaged_entry_is_made_again(cache, use, damage):
    use(cache)
    assert entries(cache)
    for path in filter(os.path.getsize, entries(cache)):
        spoil(path, damage)
    use(cache)


def test_a_copied_entry_is_never_made_again(cache, tmp_path):
    array(cache)
    copy = Cache(shutil.copytree(cache.root, tmp_path / "copy", copy_function=shutil.copy))
    assert copy.array("arrays", "key", pytest.fail)[-1] == NUMBERS[-1]


@pytest.mark.parametrize("use", [array, json, corpus])
def test_an_entry_that_changes_and_keeps_its_time_is_made_again(cache, use):
    use(cache)
    use(cache)
    for path in entries(cache):
        before = path.stat()
        path.write_bytes(DAMAGES["flipped"](path.read_bytes()))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    use(cache)


def test_no_shard_is_written_after_an_entry_in_use_has_changed(cache, tmp_path):
    array(cache)

    def progress(done, total):
        if done:
            spoil(cache.path("arrays", "key", ".npy"), "flipped")

    with pytest.raises(OcrgenError, match="changed during the run"):
        ocrgen.generate("words", tmp_path / "data", 2, workers=1, lang="en", progress=progress)
    assert not list(tmp_path.glob("data/*.tar"))


def test_one_entry_cannot_pass_for_another(cache):
    assert [cache.json("values", key, lambda key=key: key) for key in "ab"] == ["a", "b"]
    shutil.copy2(cache.path("values", "a", ".data"), cache.path("values", "b", ".data"))
    assert cache.json("values", "b", lambda: "b") == "b"


def test_clearing_deletes_every_entry_and_none_of_the_users_files(cache):
    for use in (array, json, corpus, translations, pin):
        use(cache)
    md5 = hashlib.md5(b"a picture").hexdigest()
    own = [cache.root / name for name in (f"images/{md5}.jpg", f"arrays/{md5}.npy", f"pins/{md5}/notes.txt")]
    for path in own:
        path.parent.mkdir(exist_ok=True)
        path.write_text("Mine.")
    cache.clear()
    assert sorted(entries(cache)) == sorted(own)


@pytest.mark.parametrize("use", [array, json, corpus])
def test_a_full_cache_is_named_and_keeps_no_half_entry(cache, room, use):
    with room(9000), pytest.raises(OcrgenError, match="cannot write the cache in .*--cache"):
        use(cache)
    assert all(path.parent.name == "hashes" for path in entries(cache))
    use(cache)


@pytest.mark.parametrize("path", ["text.txt", "text.txt/below"])
def test_a_cache_path_that_is_no_folder_names_the_option(refusal, cache, tmp_path, path):
    assert "as --cache or $OCRGEN_CACHE" in refusal(f"{GENERATE} --cache {path}")
    assert os.listdir(tmp_path) == ["text.txt"]


def test_text_that_changes_while_it_is_indexed_is_not_kept_under_its_old_hash(cache, monkeypatch):
    read = tables.read_columns

    def rewritten(reading):
        reading.path.write_text("Other text")
        return read(reading)

    with monkeypatch.context() as patch:
        patch.setattr(tables, "read_columns", rewritten)
        with pytest.raises(OcrgenError, match="changed while it was read"):
            open_text(cache)
    (cache.root.parent / "text.txt").write_text("\n".join(LINES))
    corpus(cache)
