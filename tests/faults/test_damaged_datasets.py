import contextlib
import os
import shutil
import sys

import numpy as np
import orjson
import pytest
from fault_kit import DAMAGES, GENERATE, content, spoil
from kit import font_file

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.run import folder
from ocrgen.run.generation import plan
from ocrgen.shards.export import FORMATS
from ocrgen.shards.shard_info import SampleTable, sealed, unsealed

READERS = (
    "verify data --workers 1",
    "report data --out report.html",
    "export data --format imagefolder --out exported",
    "evaluate data --predictions predictions.jsonl",
)
FILES = ("shard-000001.tar", "manifest.json", "README.md", ".ocrgen/000000.json", ".ocrgen/000000.npz")


@pytest.fixture(autouse=True)
def predictions(tmp_path):
    (tmp_path / "predictions.jsonl").write_text('{"key": "000000009", "text": "a"}\n')


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("name", FILES)
def test_readers_survive_damage_and_generate_mends_it(command, sound, data, name, damage):
    spoil(data / name, damage)
    status, _, errors = command(READERS[0])
    assert status == 1
    assert name in errors
    for line in READERS[1:]:
        status, _, errors = command(line)
        assert status == 0 or "`ocrgen generate` again" in errors.splitlines()[-1]
    assert command(GENERATE)[0] == 0
    assert content(data) == content(sound)


def test_generate_mends_a_copy_without_its_hidden_folder_and_swapped_shards(command, sound, data):
    shutil.rmtree(data / ".ocrgen")
    shutil.copy(data / "shard-000001.tar", data / "shard-000000.tar")
    assert command("verify data")[0] == 1
    assert command(GENERATE)[0] == 0
    assert content(data) == content(sound)


def test_no_flipped_byte_gives_another_table(sound):
    data = (sound / ".ocrgen/000000.npz").read_bytes()
    whole, refused = SampleTable.from_bytes(data), 0
    for at in range(0, len(data), 3):
        try:
            table = SampleTable.from_bytes(data[:at] + bytes([data[at] ^ 9]) + data[at + 1 :])
        except ValueError:
            refused += 1
        else:
            assert all(map(np.array_equal, table, whole))
    assert refused > len(data) / 6


def test_a_card_that_nests_without_end_is_a_fault_and_no_crash(command, data):
    (data / "README.md").write_text("---\n" + "[" * 500_000)
    assert command("verify data")[2].startswith("README.md: ")


def reseal(data, change):
    manifest = unsealed((data / "manifest.json").read_bytes())
    change(manifest)
    (data / "manifest.json").write_bytes(sealed(manifest))


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest["recipe"].update(split="../../outside"),
        lambda manifest: manifest["recipe"].pop("labels"),
        lambda manifest: (
            manifest["recipe"].update(image={"format": "/x"})
            or manifest.update(members=["/x", "txt", "json"])
        ),
    ],
)
def test_a_manifests_recipe_cannot_steer_where_files_go(refusal, data, tmp_path, change):
    reseal(data, change)
    for line in READERS:
        assert "manifest.json is damaged" in refusal(line)
    assert sorted(os.listdir(tmp_path)) == ["data", "predictions.jsonl"]


def test_no_reader_imports_a_plugin_or_opens_a_path_that_a_dataset_names(
    command, data, tmp_path, monkeypatch
):
    (bait := tmp_path / "bait.py").write_text("class Plugin: ...\n")
    monkeypatch.syspath_prepend(tmp_path)
    named = {
        "templates": [str(bait)],
        "cache": str(bait),
        "text": {"files": [str(bait)]},
        "fonts": {"folders": [str(bait)]},
        "translation": {"translator": "bait:Plugin", "glossary": str(bait)},
        "degrade": {"effects": {"bait:Plugin": {}}},
    }
    reseal(data, lambda manifest: manifest["recipe"].update(named))
    opened, watching = [], [True]
    sys.addaudithook(lambda event, args: watching and event == "open" and opened.append(str(args[0])))
    try:
        assert [command(line)[0] for line in READERS] == [0] * len(READERS)
        assert len(list(ocrgen.load(data))) == 12
        from ocrgen.web.opening import open_source  # what `serve` shows

        browser = open_source(str(data), {}, print)
        assert browser.view(browser.Query())["count"] == 12
        assert orjson.loads(browser.members(browser.Query(), 3)["json"])["index"] == 3
    finally:
        watching.clear()
    assert str(data / "manifest.json") in opened
    assert not [name for name in opened if "bait" in name]
    assert "bait" not in sys.modules


@pytest.mark.parametrize("size", [0, 3000, 30_000])
def test_a_run_that_fills_the_disk_resumes_to_the_same_bytes(command, refusal, room, sound, tmp_path, size):
    with room(size):
        assert "File too large; " in refusal(GENERATE)
    assert not list(tmp_path.glob("data/.ocrgen/partial/*"))
    assert command(GENERATE)[0] == 0
    assert content(tmp_path / "data") == content(sound)


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "preferences"])
def test_an_export_that_fills_the_disk_names_its_folder_and_leaves_nothing(
    refusal, room, data, tmp_path, format
):
    if format == "lmdb":
        pytest.importorskip("lmdb")
    with room(500):
        assert str(tmp_path / "out") in refusal(f"export data --format {format} --out out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("line", ["init out.yaml", "preview words --lang en --count 2 --out out.png"])
def test_a_single_file_that_fills_the_disk_is_named_and_leaves_nothing(refusal, room, sound, tmp_path, line):
    with room(100):
        assert refusal(line).startswith(f"ocrgen: {line.split()[-1]}: File too large")
    assert os.listdir(tmp_path) == ["predictions.jsonl"]


@pytest.mark.parametrize(
    ("first", "second", "refused"), [((0, 2), "0/1", True), ((0, 1), "1/2", True), ((0, 2), "1/2", False)]
)
def test_runs_share_a_folder_only_as_parts_of_one_division(tmp_path, monkeypatch, first, second, refused):
    monkeypatch.setattr(folder, "_PATIENCE", 0)
    out = tmp_path / "out"
    job, _ = plan(ocrgen.Dataset("words", lang="en"), out, 4, 2, print)
    outcome = pytest.raises(OcrgenError, match="another run") if refused else contextlib.nullcontext()
    with folder.claimed(job, first), outcome:
        ocrgen.generate("words", out, 4, workers=1, lang="en", part=second)
    assert len(list(out.glob("*.tar"))) == (not refused)
    assert ocrgen.generate("words", out, 4, workers=1, lang="en").manifest


def test_a_run_that_is_overtaken_before_it_has_the_lock_shortens_nothing(tmp_path, monkeypatch):
    out, lock = tmp_path / "out", folder._lock

    def overtaken(*arguments):
        monkeypatch.setattr(folder, "_lock", lock)
        ocrgen.generate("words", out, 6, workers=1, lang="en")
        return lock(*arguments)

    monkeypatch.setattr(folder, "_lock", overtaken)
    with pytest.raises(OcrgenError, match="already reaches 6 samples"):
        ocrgen.generate("words", out, 3, workers=1, lang="en")
    assert len(ocrgen.load(out)) == 6


def test_inputs_that_were_read_may_change_in_mid_run(tmp_path):
    text, recipe = tmp_path / "text.txt", tmp_path / "recipe.yaml"
    text.write_text("Some words to draw\n")
    recipe.write_text("extends: words\nlang: en\ntext: text.txt\n")
    ocrgen.generate(recipe, tmp_path / "calm", 8, workers=1, shard_size=4)

    def change(done, total):
        text.write_text("Other\n")
        recipe.write_text("[")

    ocrgen.generate(recipe, tmp_path / "out", 8, workers=1, shard_size=4, progress=change)
    assert content(tmp_path / "out") == content(tmp_path / "calm")


@pytest.mark.parametrize("when", ["opened", "prepared"])
def test_a_font_that_is_replaced_or_deleted_before_drawing_is_named(tmp_path, when):
    face = shutil.copy(font_file("Arvo"), tmp_path / "face.ttf")
    dataset = ocrgen.Dataset("words", lang="en", fonts=face)

    def start():
        if when == "opened":
            os.replace(shutil.copy(font_file("Anton"), tmp_path / "new"), face)
        job, _ = plan(dataset, tmp_path / "out", 4, None, print)
        os.remove(face)
        job.write(0)

    with pytest.raises(OcrgenError, match="face.ttf changed during the run"):
        start()
