"""One of two processes that train in each of the usual ways. It writes down the samples that it saw.

Usage: training_jobs.py DATASET FOLDER RANK
"""

import itertools
import json
import os
import sys
from pathlib import Path

import torch
from torch.utils.data import DataLoader, Subset

import ocrgen
from ocrgen.shards.access import StoredDataset

BATCH = 4


def indices(samples):
    return torch.tensor([sample.to_dict()["index"] for sample in samples])


def flat(batches):
    return [index for batch in batches for index in batch.tolist()]


def options(workers, start="fork"):
    return {
        "collate_fn": indices,
        "num_workers": workers,
        "multiprocessing_context": (workers and start) or None,
    }


class Model(torch.nn.Linear):
    def __init__(self):
        super().__init__(1, 1)
        self.seen = []

    def forward(self, index):
        self.seen += index.tolist()
        return {"loss": super().forward(index[:, None].float()).mean()}


def ddp(stream):
    model, epochs = torch.nn.parallel.DistributedDataParallel(Model()), []
    for epoch in range(2):
        stream.set_epoch(epoch)
        for batch in DataLoader(stream, BATCH, **options(3)):
            model(batch)["loss"].backward()
        epochs.append(model.module.seen)
        model.module.seen = []
    return epochs


def prepared(dataset, workers, start="fork", epochs=2, **config):
    from accelerate import Accelerator, DataLoaderConfiguration

    accelerator = Accelerator(cpu=True, dataloader_config=DataLoaderConfiguration(**config))
    loader = accelerator.prepare(DataLoader(dataset, BATCH, **options(workers, start)))
    passes = [list(loader) for _ in range(epochs)]
    assert {len(batches) for batches in passes} == {len(loader)}
    return [flat(batches) for batches in passes]


def trained(dataset, workers, folder, checkpoint=None):
    from transformers import Trainer, TrainingArguments

    arguments = TrainingArguments(
        folder,
        use_cpu=True,
        num_train_epochs=2,
        per_device_train_batch_size=BATCH,
        dataloader_num_workers=workers,
        dataloader_multiprocessing_context="fork" if workers else None,
        save_steps=17,
        disable_tqdm=True,
    )
    model = Model()
    Trainer(model, arguments, lambda samples: {"index": indices(samples)}, dataset).train(checkpoint)
    return model.seen


def halves(seen):
    return [seen[: len(seen) // 2], seen[len(seen) // 2 :]]


def resumed(data, workers, stop, **more):
    """Epochs 1 and 2, with a new stream and loader after `stop` batches, or after all of epoch 1."""
    from torchdata.stateful_dataloader import StatefulDataLoader

    streams = [ocrgen.load(data, shuffle=True) for _ in range(2)]
    before, after = (StatefulDataLoader(one, BATCH, **options(workers), **more) for one in streams)
    streams[0].set_epoch(1)
    epochs = {1: flat(itertools.islice(before, stop)), 2: []}
    after.load_state_dict(before.state_dict())
    for epoch in (1, 2) if stop else (2,):
        streams[1].set_epoch(epoch)
        epochs[epoch] += flat(after)
    return list(epochs.values())


def main(data, folder, rank):
    def stream():
        return ocrgen.load(data, shuffle=True)

    early = stream()  # before anything says that there are two processes
    torch.distributed.init_process_group("gloo", f"file://{folder}/meeting", rank=int(rank), world_size=2)
    seen = {"ddp": ddp(early)}
    for workers, stop in itertools.product((0, 2), (5, None)):
        seen[f"stateful {workers} {stop}"] = resumed(data, workers, stop)
    seen["stateful persistent"] = resumed(data, 2, None, persistent_workers=True)
    os.environ.update(
        RANK=rank, LOCAL_RANK=rank, WORLD_SIZE="2", LOCAL_WORLD_SIZE="2", MASTER_ADDR="127.0.0.1"
    )
    seen["accelerate"] = prepared(stream(), 0)
    seen["accelerate workers"] = prepared(stream(), 3)
    seen["accelerate spawned"] = prepared(stream(), 1, "spawn", epochs=1)
    seen["accelerate stateful"] = prepared(stream(), 0, use_stateful_dataloader=True)
    seen["accelerate undispatched"] = prepared(stream(), 3, dispatch_batches=False)
    seen["accelerate unprepared"] = ddp(stream())
    seen["trainer"] = halves(trained(stream(), 3, f"{folder}/run"))
    seen["trainer resumed"] = [trained(stream(), 3, f"{folder}/again", f"{folder}/run/checkpoint-17")]
    seen["trainer by index"] = halves(trained(StoredDataset(data), 0, f"{folder}/indexed"))
    endless = ocrgen.Dataset("words", lang="en")
    seen["trainer without files"] = halves(trained(Subset(endless, range(16)), 0, f"{folder}/endless"))
    Path(folder, f"{rank}.json").write_text(json.dumps(seen))
    torch.distributed.barrier()
    torch.distributed.destroy_process_group()


if __name__ == "__main__":
    main(*sys.argv[1:])
