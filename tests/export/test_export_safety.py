import os
import shutil
import subprocess
import sys

import fsspec
import pytest

from ocrgen.cli.main import run
from ocrgen.core.errors import OcrgenError
from ocrgen.shards.export import FORMATS
from ocrgen.shards.export.exporting import export


def content(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def refusal(capsys, tmp_path):
    def refuse(source, line, out=None):
        capsys.readouterr()
        assert (
            run(["export", str(source), "--out", str(out or tmp_path / "out"), "--format", *line.split()])
            != 0
        )
        (message,) = capsys.readouterr().err.splitlines()
        assert not (tmp_path / "out").exists()
        return message

    return refuse


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("cocoa", "did you mean 'coco'"),
        ("coco --cot", "messages, sharegpt"),
        ("coco --unit page", "'word', 'line'"),
        ("coco --twins", "has no twins"),
        ("messages --tasks spot", "--tasks spot"),
        ("messages --tasks raed", "did you mean 'read'"),
        ("preferences", "counterfactual=true"),
    ],
)
def test_a_wrong_option_is_one_line(crops, refusal, line, named):
    assert named in refusal(crops, line)


def test_the_help_names_every_format_and_imports_none():
    command = [sys.executable, "-X", "importtime", "-m", "ocrgen", "export", "--help"]
    done = subprocess.run(
        command, env=os.environ | {"COLUMNS": "400"}, capture_output=True, text=True, check=True
    )
    assert ", ".join(FORMATS) in " ".join(done.stdout.split())
    assert "numpy" not in done.stderr


def test_a_missing_extra_is_named(crops, refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "lmdb", None)
    assert "'.[export]'" in refusal(crops, "lmdb")


def test_nothing_is_overwritten_or_mixed(crops, exported, refusal):
    for out in (exported(crops, "coco"), crops):
        before = content(out)
        assert "not an empty folder" in refusal(crops, "doctr-rec", out)
        assert content(out) == before
    assert "not an empty folder" in refusal(crops, "coco", crops / "manifest.json")
    assert "local folder" in refusal(crops, "coco", "memory://out")


def test_a_path_that_makes_paddle_reverse_is_refused(crops, refusal, tmp_path):
    assert "would reverse" in refusal(crops, "paddleocr-rec", tmp_path / "arabic")


def test_an_export_of_nothing_says_why(own_lines, refusal):
    assert "lines that hold a space: 2" in refusal(own_lines(["Keep left"], 2), "doctr-rec --unit line")


@pytest.mark.parametrize("damage", ["cut", "gone", "image", "record"])
def test_a_damaged_shard_leaves_nothing(scenes, refusal, tmp_path, damage):
    shard = shutil.copytree(scenes, tmp_path / "copy") / "shard-000001.tar"
    data = shard.read_bytes()
    shard.unlink()
    changed = {
        "cut": data[:9000],
        "image": data[:9000] + bytes([data[9000] ^ 1]) + data[9001:],
        "record": data.replace(b'"lines"', b'"limes"'),
    }
    if damage in changed:
        shard.write_bytes(changed[damage])
    assert "shard-000001.tar is missing, truncated or damaged" in refusal(shard.parent, "coco")


def test_an_interrupted_export_never_looks_finished(crops, tmp_path):
    def interrupt(done, total):
        assert os.listdir(tmp_path) == [".unfinished"]
        with pytest.raises(OcrgenError, match="is running or was killed"):
            export(crops, "coco", tmp_path)
        if done == 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export(crops, "paddleocr-rec", tmp_path, progress=interrupt)
    assert os.listdir(tmp_path) == []
    assert export(crops, "paddleocr-rec", tmp_path).written == 30


def test_a_url_gives_the_same_export(crops, exported):
    fsspec.filesystem("memory").put(str(crops), "/export-source", recursive=True)
    assert content(exported("memory://export-source", "coco")) == content(exported(crops, "coco"))
