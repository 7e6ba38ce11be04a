import itertools
import json
import operator
import os
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.shards.splitting import Epoch, ShardList, quotas
from ocrgen.shards.store import DatasetStore


def indices(samples):
    return [sample.to_dict()["index"] for sample in samples]


def taken(epoch, rank, worker, workers, skip=0):
    found = []
    for spans, order in epoch.windows(rank, worker, workers, skip):
        window = [(span.source, index) for span in spans for index in range(span.start, span.stop)]
        found += [window[place] for place in order]
    return found


@given(
    datasets=st.lists(st.tuples(st.integers(1, 3000), st.integers(1, 900)), min_size=1, max_size=3),
    ranks=st.integers(1, 64),
    workers=st.integers(1, 8),
    batch=st.integers(1, 40),
    shuffle=st.booleans(),
    evaluation=st.booleans(),
    number=st.integers(0, 3),
    last=st.booleans(),
)
def test_the_split_is_even_and_shares_nothing(
    datasets, ranks, workers, batch, shuffle, evaluation, number, last
):
    sources = tuple(ShardList(count, size, count) for count, size in datasets)
    epoch = Epoch(sources, shuffle, 0, number, ranks, evaluation, batch, last)
    shares = [[taken(epoch, rank, worker, workers) for worker in range(workers)] for rank in range(ranks)]
    seen = [sample for rank in shares for worker in rank for sample in worker]
    assert len(seen) == len(set(seen))
    assert all(0 <= index < sources[source].samples for source, index in seen)
    assert len(seen) == sum(count if evaluation else count - count % ranks for count, _ in datasets)
    for rank, own in enumerate(shares):
        assert sum(map(len, own)) == epoch.length(rank)
        assert sum(-(-len(share) // batch) for share in own) == -(-epoch.length(rank) // batch)
        if last and epoch.length(rank) % batch:
            assert len(own[epoch.length(rank) // batch % workers]) % batch
    assert evaluation or len({tuple(map(len, own)) for own in shares}) == 1


@given(st.integers(0, 12000))
def test_skipping_gives_the_rest_of_the_epoch(skip):
    epoch = Epoch((ShardList(9000, 700, 7000), ShardList(500, 64, 2500)), True, 3, 1, 1)
    assert taken(epoch, 0, 0, 1, skip) == taken(epoch, 0, 0, 1)[skip:]


def test_a_mix_follows_its_weights_all_through_the_epoch():
    shares = quotas([3000, 200], [3, 1])
    assert shares == [2400, 800]
    seen = taken(Epoch((ShardList(3000, 500, 2400), ShardList(200, 64, 800)), True, 0, 0, 1), 0, 0, 1)
    assert set(Counter(index for source, index in seen if source).values()) == {4}
    assert all(90 < sum(source for source, _ in seen[at : at + 500]) < 160 for at in range(0, 2700, 300))


def test_order_follows_from_seed_and_epoch(words):
    stream = ocrgen.load(words, shuffle=True, seed=1)
    first = indices(stream)
    assert indices(ocrgen.load(words)) == sorted(first) == list(range(len(stream))) != first
    assert indices(pickle.loads(pickle.dumps(stream))) == first != indices(ocrgen.load(words, True, 2))
    stream.set_epoch(1)
    assert indices(stream) != first


def test_resuming_in_mid_epoch(words):
    stream, resumed = (ocrgen.load(words, shuffle=True) for _ in range(2))
    stream.set_epoch(2)
    whole = indices(stream)
    head = indices(itertools.islice(stream, 33))
    resumed.load_state_dict(json.loads(json.dumps(stream.state_dict())))
    resumed.set_epoch(2)
    assert head + indices(resumed) == whole == indices(resumed)
    with pytest.raises(OcrgenError, match="another seed"):
        ocrgen.load(words, shuffle=True, seed=9).load_state_dict(stream.state_dict())


def test_a_rank_reads_only_its_own_bytes(words, monkeypatch):
    read, sizes = DatasetStore.read, []

    def counting(store, name, *span):
        data = read(store, name, *span)
        sizes.append(len(data) * name.endswith(".tar"))
        return data

    monkeypatch.setattr(DatasetStore, "read", counting)
    ranks = [ocrgen.load(words, rank=rank, world_size=4, evaluation=True, decode=False) for rank in range(4)]
    assert [index for rank in ranks for index in indices(rank)] == list(range(101))
    assert sum(sizes) == sum(shard.stat().st_size - 1024 for shard in words.glob("*.tar"))
    assert bytes(next(iter(ranks[0])).image[:2]) == b"\xff\xd8"


def test_a_truncated_shard_is_named_or_replaced_and_counted(spare):
    os.truncate(spare / "shard-000001.tar", 30_000)
    with pytest.raises(OcrgenError, match=r"shard-000001\.tar"):
        list(ocrgen.load(spare))
    stream = ocrgen.load(spare, damaged="replace")
    assert (len(list(stream)), stream.replaced) == (101, 40)


@pytest.mark.parametrize(
    "options",
    [{"rank": 2, "world_size": 2}, {"world_size": 2}, {"rank": 0, "world_size": 200}, {"damaged": "skip"}],
)
def test_bad_arguments_are_refused(words, options):
    with pytest.raises(OcrgenError):
        ocrgen.load(words, **options)


@pytest.mark.slow
def test_a_loader_resumes_at_its_batch_and_persistent_workers_change_epoch(words):
    data = pytest.importorskip("torch.utils.data")
    stream, resumed = (ocrgen.load(words, shuffle=True, batch_size=8) for _ in range(2))
    loader = data.DataLoader(stream, 8, num_workers=2, collate_fn=indices, persistent_workers=True)
    first = list(loader)
    stream.set_epoch(1)
    second = list(loader)
    assert len(second) == len(loader) == 13
    assert first != second
    resumed.load_state_dict(stream.state_dict(batches=5))
    assert list(data.DataLoader(resumed, 8, num_workers=2, collate_fn=indices)) == second[5:]
    with pytest.raises(OcrgenError, match="batches=N"):
        stream.state_dict()


@pytest.mark.slow
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_both_kinds_of_dataset_work_in_a_loader(words, start):
    data = pytest.importorskip("torch.utils.data")
    options = {"num_workers": 1, "multiprocessing_context": start, "timeout": 120}
    (batch,) = data.DataLoader(ocrgen.load(words), 101, collate_fn=list, **options)
    assert indices(batch) == list(range(101))
    endless, far = ocrgen.Dataset("words", lang="en"), range(10**6, 10**6 + 3)
    to_record = operator.methodcaller("to_dict")
    records = data.DataLoader(endless, None, sampler=far, collate_fn=to_record, **options)
    assert list(records) == [endless[index].to_dict() for index in far]
