"""What release 0.1.0 stored keeps opening. The archive holds a recipe, and four crops that it drew."""

import json
import shutil
from pathlib import Path

import pytest
from fault_kit import content

import ocrgen
from ocrgen.recipe import load_recipe
from ocrgen.shards.access import StoredDataset

TEXTS = ["し矛始", "What", "「数学」", "評価"]


@pytest.fixture(autouse=True)
def words(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("release-0.1.0.zip"), tmp_path)
    return tmp_path / "words"


def test_its_dataset_loads_verifies_reports_and_exports(command, words, tmp_path):
    samples = list(ocrgen.load(words))
    assert [sample.text for sample in samples] == TEXTS
    assert {sample.image.shape[0] for sample in samples} == {24}
    assert StoredDataset(words).indices(lang="en").tolist() == [1]
    assert command("verify words") == (0, "words is sound: samples 4, shards 2\n", "")
    assert command("report words")[0] == 0
    assert command("export words --format imagefolder --out out")[0] == 0
    rows = (tmp_path / "out/train/metadata.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(row)["text"] for row in rows] == TEXTS


def test_its_recipe_draws_and_so_does_the_resolved_one_in_its_manifest(words, tmp_path):
    resolved = json.loads((words / "manifest.json").read_bytes())["recipe"]
    for recipe in map(load_recipe, (tmp_path / "recipe.yaml", resolved)):
        assert (recipe.lang, recipe.labels.marker) == ({"en": 2, "ar": 1, "ja": 1}, "#")
        assert ocrgen.Dataset(recipe)[1].image.shape[0] == 24


@pytest.mark.parametrize("count", [4, 9])
@pytest.mark.parametrize("unfinished", [False, True])
def test_another_version_neither_resumes_nor_extends_it(refusal, words, monkeypatch, count, unfinished):
    monkeypatch.setattr(ocrgen, "__version__", "99.0.0")
    for name in ("manifest.json", "shard-000001.tar") if unfinished else ():
        (words / name).unlink()
    before = content(words)
    message = refusal(f"generate recipe.yaml --seed 3 --count {count} --workers 1 --out words")
    assert "was written by ocrgen 0.1.0" in message
    assert "choose another --out" in message
    assert content(words) == before
