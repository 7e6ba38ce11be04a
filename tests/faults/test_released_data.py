"""What earlier releases stored keeps opening.

Each archive holds a recipe and what its release drew: four crops for 0.1.0, and for 0.2.0 three scenes that
have lost words, once with a marker and once without.
"""

import json
import shutil
from pathlib import Path

import pytest
from fault_kit import content

import ocrgen
from ocrgen.recipe import load_recipe
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.export import FORMATS

TEXTS = ["し矛始", "What", "「数学」", "評価"]


@pytest.fixture(autouse=True)
def words(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("release-0.1.0.zip"), tmp_path)
    return tmp_path / "words"


@pytest.fixture
def scenes(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("release-0.2.0.zip"), tmp_path / "scenes")
    return tmp_path / "scenes"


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


@pytest.mark.parametrize(("name", "text"), [("marked", "AFY-8916\n<?> <?>"), ("plain", "AFY-8916")])
def test_scenes_with_lost_words_load_verify_export_and_score(command, scenes, tmp_path, name, text):
    samples, folder = list(ocrgen.load(scenes / name)), f"scenes/{name}"
    assert samples[2].text == text
    assert command(f"verify {folder}") == (0, f"{folder} is sound: samples 3, shards 1\n", "")
    for export in FORMATS.keys() - {"preferences"}:
        assert command(f"export {folder} --format {export} --out {export}")[0] == 0, export
    assert not set("<?>") & set((tmp_path / "doctr-rec/vocab.txt").read_text("utf-8"))
    for marker in ("<?>", "[illegible]", ""):
        rows = ({"key": f"{n:09d}", "text": one.text.replace("<?>", marker)} for n, one in enumerate(samples))
        (tmp_path / "read.jsonl").write_text("\n".join(map(json.dumps, rows)))
        scores = json.loads(command(f"evaluate {folder} --predictions read.jsonl --json")[1])
        assert (scores["completeness"], scores["hallucination"], scores["cer"]) == (1, 0, 0)


def test_the_recipes_of_those_scenes_keep_their_markers(scenes):
    resolved = json.loads((scenes / "plain/manifest.json").read_bytes())["recipe"]
    for source, marker in ((scenes / "recipe.yaml", "<?>"), (resolved, "")):
        dataset = ocrgen.Dataset(source)
        assert dataset.recipe.labels.marker == marker
        assert dataset[0].text
