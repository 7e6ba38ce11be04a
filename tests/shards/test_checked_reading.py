import io
import random
import shutil

import numpy as np
import pytest

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.shards.access import DamagedShard, StoredDataset
from ocrgen.train.mixing import TrainingMix

SHARD = "shard-000001.tar"


@pytest.fixture(params=["checksums", "older table", "no table"])
def stored(request, spare):
    """Tables of 0.1.0 and 0.2.0 have no checksums, and a careless copy has no tables."""
    for table in spare.glob(".ocrgen/*.npz") if request.param != "checksums" else ():
        columns = dict(np.load(io.BytesIO(table.read_bytes())))
        del columns["checksum"]
        table.unlink()
        if request.param == "older table":
            np.savez(table, **columns)
    return spare, request.param == "checksums"


def damaged(data, seed):
    rng, data = random.Random(seed), bytearray(data)
    at = rng.randrange(len(data) - 8192)
    if seed % 2:
        data[at] ^= 1 << rng.randrange(8)
    else:
        data[at - at % 4096 : at - at % 4096 + 4096] = bytes(4096)
    return data


def contents(samples):
    return [(sample.image.tobytes(), sample.text, str(sample.to_dict())) for sample in samples]


def test_no_flipped_bit_or_zeroed_page_is_served(stored, words):
    (folder, by_sample), sound = stored, contents(ocrgen.load(words, decode=False))
    assert contents(ocrgen.load(folder, decode=False)) == sound
    for seed in range(30):
        (folder / SHARD).write_bytes(damaged((words / SHARD).read_bytes(), seed))
        with pytest.raises(DamagedShard, match=SHARD):
            list(ocrgen.load(folder, decode=False))
        stream = ocrgen.load(folder, decode=False, damaged="replace")
        served = contents(stream)
        assert set(served) <= set(sound)
        assert sum(one != other for one, other in zip(served, sound, strict=True)) == stream.replaced
        assert 1 <= stream.replaced <= 3 if by_sample else stream.replaced == 40


def test_every_reader_refuses_a_changed_letter(stored):
    folder, by_sample = stored
    data = (folder / SHARD).read_bytes()
    at = data.index(b'"text":"', data.index(b"000000050.json")) + 8
    (folder / SHARD).write_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
    dataset = StoredDataset(folder)
    for read in (
        lambda: dataset[50],
        lambda: dataset.record(50),
        lambda: list(dataset),
        lambda: EvaluationSet(folder).sample(50),
        lambda: list(EvaluationSet(folder).records([50])),
        lambda: next(TrainingMix([folder]).samples()),
    ):
        with pytest.raises(OcrgenError, match=SHARD):
            read()
    assert dataset.record(51 if by_sample else 80)["index"] in (51, 80)


def test_damage_after_a_shard_was_first_read_is_seen(stored):
    folder, _ = stored
    dataset = StoredDataset(folder)
    assert len(list(dataset.scan())) == 101
    (folder / SHARD).write_bytes(damaged((folder / SHARD).read_bytes(), 1))
    with pytest.raises(DamagedShard, match="at sample"):
        list(dataset.scan())


def test_a_lone_shard_replaces_from_itself_and_refuses_another_runs_files(tmp_path):
    for seed in 0, 1:
        ocrgen.generate("words", tmp_path / str(seed), 8, seed=seed, workers=1, lang="en")
    shard = tmp_path / "0" / "shard-000000.tar"
    shard.write_bytes(damaged(shard.read_bytes(), 1))
    stream = ocrgen.load(tmp_path / "0", damaged="replace")
    assert (len(list(stream)), stream.replaced) == (8, 1)
    for name in shard.name, ".ocrgen/000000.npz":
        shutil.copy(tmp_path / "1" / name, tmp_path / "0" / name)
    with pytest.raises(DamagedShard):
        list(ocrgen.load(tmp_path / "0", damaged="replace"))
