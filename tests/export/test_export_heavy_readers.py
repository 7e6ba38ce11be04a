"""Readers that are too heavy to be dev dependencies. `pip install --no-deps` is enough for each."""

import importlib
import importlib.util
import json
import sys
import types
from pathlib import Path

import numpy as np
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def hollow():
    """Make packages importable without their `__init__`, which would load every model."""
    roots = set()

    def make(*names):
        root = names[0]
        if not (spec := importlib.util.find_spec(root)):
            pytest.skip(f"needs {root}")
        roots.add(root)
        for name in names:
            sys.modules[name] = package = types.ModuleType(name)
            package.__path__ = [str(Path(spec.origin).parent.joinpath(*name.split(".")[1:]))]

    yield make
    for name in [name for name in sys.modules if name.split(".")[0] in roots]:
        del sys.modules[name]


def test_doctr_opens_both_formats(scenes, exported, hollow, monkeypatch):
    hollow("doctr", "doctr.datasets", "doctr.io", "doctr.utils")
    torch = pytest.importorskip("torch")
    # The one function that docTR's datasets take from torchvision.
    functional = types.SimpleNamespace(
        to_tensor=lambda image: torch.tensor(np.array(image)).permute(2, 0, 1) / 255
    )
    monkeypatch.setitem(sys.modules, "torchvision.transforms.functional", functional)
    for module in ("doctr.utils.common_types", "doctr.utils.data", "doctr.io.image"):
        vars(sys.modules[module.rpartition(".")[0]]).update(
            {name: value for name, value in vars(importlib.import_module(module)).items() if name[0] != "_"}
        )
    out = exported(scenes, "doctr-det")
    pages = importlib.import_module("doctr.datasets.detection").DetectionDataset(
        out / "images", out / "labels.json", use_polygons=True
    )
    assert [pages[index].target["words"].shape[1:] for index in range(len(pages))] == [(4, 2)] * 6
    out = exported(scenes, "doctr-rec")
    words = importlib.import_module("doctr.datasets.recognition").RecognitionDataset(
        out / "images", out / "labels.json"
    )
    vocabulary = set((out / "vocab.txt").read_text("utf-8"))
    assert len(words) == json.loads((out / "export.json").read_bytes())["written"]
    assert all(
        words[index].image.shape[0] == 3 and set(words[index].target) <= vocabulary
        for index in range(len(words))
    )


@pytest.mark.parametrize(("format", "column"), [("messages", "messages"), ("preferences", "prompt")])
def test_trl_finds_one_place_for_the_image(scenes, exported, hollow, tmp_path, monkeypatch, format, column):
    hollow("trl")
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    utilities = importlib.import_module("trl.data_utils")
    monkeypatch.chdir(exported(scenes, format))
    data = datasets.load_dataset(
        "json", data_files="train.jsonl", split="train", cache_dir=str(tmp_path / "hf")
    )
    for row in data.cast_column("images", datasets.List(datasets.Image())):
        assert utilities.is_conversational(row)
        turns = utilities.prepare_multimodal_messages(row[column], images=row["images"])
        assert [
            part["image"] for turn in turns for part in turn["content"] if part["type"] == "image"
        ] == row["images"]
