import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import ocrgen

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def seen(words, tmp_path_factory):
    """For each way to train, for each epoch, the samples of each of two real processes."""
    for module in "accelerate", "torchdata", "transformers":
        pytest.importorskip(module)
    folder = tmp_path_factory.mktemp("ranks")
    command = [sys.executable, Path(__file__).with_name("training_jobs.py"), words, folder]
    loopback = {**os.environ, "GLOO_SOCKET_IFNAME": "lo"}
    ranks = [subprocess.Popen([*command, rank], env=loopback) for rank in "01"]
    try:
        assert [rank.wait(timeout=600) for rank in ranks] == [0, 0]
    finally:
        for rank in ranks:
            rank.kill()
    first, second = (json.loads((folder / f"{rank}.json").read_text()) for rank in "01")
    return {way: list(zip(first[way], second[way], strict=True)) for way in first}


@pytest.mark.parametrize("way", ["ddp", "accelerate unprepared"])
def test_ranks_end_their_epoch_together_and_share_no_sample(seen, way):
    for first, second in seen[way]:
        assert len(first) == len(second) == 50
        assert len({*first, *second}) == 100
    assert seen[way][0] != seen[way][1]


@pytest.mark.parametrize(
    ("way", "count", "padding"),  # Accelerate fills the last step up with repeats
    [
        ("accelerate", 101, 1),
        ("accelerate workers", 101, 1),
        ("accelerate spawned", 101, 1),
        ("accelerate stateful", 101, 1),
        ("accelerate undispatched", 101, 3),
        ("trainer", 101, 1),
        ("trainer by index", 101, 3),
        ("trainer without files", 16, 0),
    ],
)
def test_accelerate_and_the_trainer_see_every_sample_once_an_epoch(seen, way, count, padding):
    for first, second in seen[way]:
        assert {*first, *second} == set(range(count))
        assert len(first) == len(second) == (count + padding) // 2
    assert seen[way][:1] != seen[way][1:]


def test_the_trainer_resumes_where_it_stopped(seen):
    """An epoch has 13 steps, so the checkpoint of step 17 is 16 samples a rank into the second."""
    assert seen["trainer resumed"] == [tuple(samples[16:] for samples in seen["trainer"][1])]


@pytest.mark.parametrize("way", ["0 5", "0 None", "2 5", "2 None", "persistent"])
def test_a_stateful_loader_resumes_in_an_epoch_and_at_its_end(seen, words, way):
    for epoch, ranks in enumerate(seen[f"stateful {way}"], 1):
        for rank, samples in enumerate(ranks):
            unbroken = ocrgen.load(words, shuffle=True, rank=rank, world_size=2)
            unbroken.set_epoch(epoch)
            expected = [sample.to_dict()["index"] for sample in unbroken]
            assert sorted(samples) == sorted(expected)
            assert samples == expected or not way.startswith("0")
