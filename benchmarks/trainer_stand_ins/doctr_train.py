"""Stands in for docTR's references/*/train.py, which are in no package.

It drives the package's own dataset, resizing and model as they do, without their augmentation.
"""

import argparse
import itertools
from pathlib import Path

import torch
from doctr import transforms
from doctr.datasets import VOCABS, DetectionDataset, RecognitionDataset
from doctr.models import detection, recognition

STEPS = 3

parser = argparse.ArgumentParser()
parser.add_argument("arch")
parser.add_argument("--train_path", type=Path)
parser.add_argument("--val_path", type=Path)
parser.add_argument("--vocab", default="french")
options = parser.parse_args()
reads = hasattr(recognition, options.arch)


def dataset(folder: Path):
    files = folder / "images", folder / "labels.json"
    if reads:
        resize = transforms.Resize((32, 128), preserve_aspect_ratio=True)
        return RecognitionDataset(*files, img_transforms=resize)
    resize = transforms.Resize((512, 512), preserve_aspect_ratio=True, symmetric_pad=True)
    return DetectionDataset(*files, sample_transforms=resize)


def loader(data):
    return torch.utils.data.DataLoader(data, 8 if reads else 1, collate_fn=data.collate_fn)


def loss(batch) -> torch.Tensor:
    return model(*batch[:2])["loss"]


train, held_out = dataset(options.train_path), dataset(options.val_path)
if reads:
    model = getattr(recognition, options.arch)(pretrained_backbone=False, vocab=VOCABS[options.vocab])
    model.build_target([label for _, label in train.data + held_out.data])  # fails on an unknown character
else:
    model = getattr(detection, options.arch)(pretrained_backbone=False, class_names=train.class_names)
optimizer, losses = torch.optim.Adam(model.parameters()), []
for batch in itertools.islice(loader(train), STEPS):
    value = loss(batch)
    value.backward()
    optimizer.step()
    optimizer.zero_grad()
    losses.append(round(value.item(), 3))
model.eval()
print(f"RESULT {len(train)} rows; losses {losses}; held out {loss(next(iter(loader(held_out)))).item():.3f}")
