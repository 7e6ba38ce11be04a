import importlib.metadata
import io
import json
import shutil
import tarfile
from collections import Counter

import cv2
import numpy as np
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.shards import tar
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.checks import Inspector
from ocrgen.shards.packing import encoded
from ocrgen.shards.shard_info import sealed, unsealed
from ocrgen.shards.verifying import verify


@given(st.lists(st.binary(max_size=1100), min_size=1, max_size=4), st.integers(1, 3000))
def test_tar_is_what_tarfile_writes_and_reads_back_in_any_chunks(contents, step):
    members = [(b"m%d" % number, content) for number, content in enumerate(contents)]
    data, theirs = tar.packed(b"000000017", members) + tar.END, io.BytesIO()
    with tarfile.open(fileobj=theirs, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for suffix, content in members:
            info = tarfile.TarInfo(f"000000017.{suffix.decode()}")
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    assert theirs.getvalue().startswith(data)
    chunks = [data[at : at + step] for at in range(0, len(data), step)]
    assert [content for _, _, content in tar.unpacked(chunks, strict=True)] == contents


def test_stored_samples_are_the_drawn_ones(words):
    stored, drawn = StoredDataset(words), ocrgen.Dataset("words", lang="en,ar")
    assert len(stored) == 101
    for index in (0, 39, 40, 100):
        assert stored.record(index) == drawn[index].to_dict()
        lossless = (stored[index].image == drawn[index].image).all()
        assert lossless or stored.members(index)["jpg"] == encoded(drawn[index].image, "jpg")
        assert np.abs(stored[index].image.astype(int) - drawn[index].image).mean() < 10
    with pytest.raises(IndexError):
        stored[101]


def test_statistics_and_filters_agree_with_a_scan(words):
    stored = StoredDataset(words)
    records, found = [sample.to_dict() for sample in stored], stored.statistics
    assert found.languages == Counter(record["lang"] for record in records) == stored.manifest.languages
    assert found.fonts == Counter(line["font"] for record in records for line in record["lines"])
    assert found.characters["ar"] == Counter("".join(r["text"] for r in records if r["lang"] == "ar"))
    assert found.line_heights.total() == found.totals["lines"] == 101
    assert found.degradations
    for name, times in found.degradations.items():
        having = [r for r in records if name in [one["name"] for one in r["degradations"]]]
        assert len(having) == times
        assert stored.indices("ar", "word", name).tolist() == [
            r["index"] for r in having if r["lang"] == "ar"
        ]
    assert not len(stored.indices(kind="sign"))
    assert len(set(stored.text_hashes().tolist())) == len({record["text"] for record in records})


def test_a_copy_without_the_hidden_folder_can_be_read(words, spare):
    shutil.rmtree(spare / ".ocrgen")
    assert list(StoredDataset(spare).scan(30, 101)) == list(StoredDataset(words).scan(30, 101))


def test_a_manifest_cannot_name_another_file(spare):
    content = unsealed((spare / "manifest.json").read_bytes())
    content["shards"][0]["name"] = "../copy/shard-000000.tar"
    (spare / "manifest.json").write_bytes(sealed(content))
    with pytest.raises(OcrgenError, match="damaged"):
        StoredDataset(spare)


def test_reading_imports_no_plugin(spare):
    content = unsealed((spare / "manifest.json").read_bytes())
    content["recipe"]["degrade"]["effects"] = {"no_such_module:Effect": {}}
    (spare / "manifest.json").write_bytes(sealed(content))
    assert verify(spare, 1).faults == []
    assert len(list(StoredDataset(spare))) == 101


def first_word(record):
    return record["lines"][0]["words"][0]


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda r: r.update(structure=None), "structure is null"),
        (lambda r: r.pop("kind"), "kind is missing"),
        (lambda r: first_word(r).update(polygon=[[0, 0]] * 4), "polygon is int, not float"),
        (lambda r: r.update(width=r["width"] + 1), "but its record says"),
        (lambda r: r.update(index=5), "its index is 5"),
        (lambda r: r.update(text="other"), "txt differs"),
        (lambda r: r.update(text="other"), "not that of its legible words"),
        (lambda r: r["lines"][0].update(text="e\u0301"), "not clean NFC"),
        (lambda r: r["lines"][0].update(text="a\u200e"), "not clean NFC"),
        (lambda r: r["lines"][0].update(block=3), "no such block"),
        (lambda r: first_word(r).update(legible=False), "disagree"),
        (lambda r: first_word(r)["polygon"].pop(), "even number of points"),
        (lambda r: first_word(r).update(polygon=[[1.0, 1.0]] * 4), "no area"),
        (
            lambda r: first_word(r).update(polygon=[[x - 999, y] for x, y in first_word(r)["polygon"]]),
            "outside",
        ),
    ],
)
def test_verify_finds_faults_in_a_record(words, spoil, fault):
    stored = StoredDataset(words)
    members, record, inspector = stored.members(0), stored.record(0), Inspector(stored.manifest.recipe)
    assert list(inspector.faults(0, members)) == []
    spoil(record)
    assert fault in " ".join(inspector.faults(0, {**members, "json": orjson.dumps(record)}))


@pytest.mark.slow
def test_plain_webdataset_and_wids_read_the_folder(words, tmp_path):
    import webdataset

    wids = pytest.importorskip("wids")
    shards = sorted(map(str, words.glob("*.tar")))
    samples = list(webdataset.WebDataset(shards, shardshuffle=False).decode("rgb8"))
    assert [sample["__key__"] for sample in samples] == [f"{index:09d}" for index in range(101)]
    assert all(sample["txt"] == sample["json"]["text"] for sample in samples)
    indexed = wids.ShardListDataset(str(words / "wids.json"), cache_dir=str(tmp_path))
    assert len(indexed) == 101
    assert indexed[85][".json"] == samples[85]["json"]


@pytest.mark.slow
def test_hugging_face_datasets_reads_every_member_and_field(tmp_path, monkeypatch):
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    recipe = {"extends": "lines", "negatives": 0.9, "labels": {"clusters": True}, "image": {"format": "png"}}
    options = {"lang": "de", "to": "en", "masks": True, "twin": True, "split": "validation"}
    # Empty lists in the first five samples leave a reader nothing to guess the types from.
    for seed in range(100):
        drawn = ocrgen.Dataset(recipe, seed, **options)
        if not any(drawn[index].text for index in range(5)) and drawn[5].text:
            break
    ocrgen.generate(recipe, tmp_path / "out", 6, seed, workers=1, **options)
    assert verify(tmp_path / "out", 1).faults == []
    rows = datasets.load_dataset(str(tmp_path / "out"), split="validation", cache_dir=str(tmp_path / "hf"))
    assert [bool(row["txt"]) for row in rows] == [False] * 5 + [True]
    assert rows[5]["json"] == drawn[5].to_dict()
    assert rows[5]["twin.json"] == drawn[5].twin.to_dict()
    assert np.array_equal(rows[5]["png"], drawn[5].image)
    assert np.array_equal(rows[5]["mask.png"], drawn[5].mask)
    assert np.array_equal(StoredDataset(tmp_path / "out")[5].clean, drawn[5].clean)
    assert json.loads((tmp_path / "out/manifest.json").read_bytes())["count"] == 6


def test_the_manifest_names_the_libraries_that_draw(words):
    (environment,) = StoredDataset(words).manifest.environments
    named = environment["libraries"]
    assert named.pop("opencv") == cv2.__version__
    wanted = (
        "uharfbuzz pyicu-wheels numpy pillow ziamath latex2mathml zxing-cpp wordfreq faker albumentations"
    )
    assert [name for name in wanted.split() if named.get(name) != importlib.metadata.version(name)] == []
