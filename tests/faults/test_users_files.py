"""No command replaces a file that it did not write, and every command can be run again."""

import json
from pathlib import Path

import pytest
from fault_kit import GENERATE, content

WRITERS = {
    "sheet.png": "preview words --lang en --count 2 --out sheet.png",
    "report.html": "report data --out report.html",
    "scores.html": "evaluate data --predictions predictions.jsonl --workers 1 --report scores.html",
    "noisy/pairs.jsonl": "contaminate clean.txt --out noisy",
    "profile.json": "profile-errors read.txt --truth clean.txt --out profile.json",
}


@pytest.fixture(autouse=True)
def inputs(data, tmp_path, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    (tmp_path / "predictions.jsonl").write_text(json.dumps({"key": "000000009", "text": "a"}))
    (tmp_path / "clean.txt").write_text("The modern barn was burnt down.\n" * 9)
    (tmp_path / "read.txt").write_text("The rnodern barn was bumt down.\n" * 9)


@pytest.mark.parametrize("name", WRITERS)
def test_a_command_replaces_its_own_file_and_no_other(command, refusal, tmp_path, monkeypatch, name):
    path, line = tmp_path / name, WRITERS[name]
    path.parent.mkdir(exist_ok=True)
    path.write_text("Mine.")
    before = content(tmp_path)
    assert f"{name} exists" in refusal(line)
    assert content(tmp_path) == before

    path.unlink()
    assert [command(line)[0] for _ in range(2)] == [0, 0]
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another machine"))
    assert command(line)[0] == 0

    path.write_bytes(edited := path.read_bytes() + b"\nMy note.")
    assert f"{name} exists" in refusal(line)
    assert path.read_bytes() == edited


def test_other_options_replace_a_sheet_unless_it_is_an_input(command, refusal):
    line = WRITERS["sheet.png"]
    assert command(line)[0] == 0
    first = Path("sheet.png").read_bytes()
    assert "also an input" in refusal(f"{line} --backgrounds sheet.png")
    assert command(f"{line} --seed 1")[0] == 0
    assert Path("sheet.png").read_bytes() != first


def test_one_command_leaves_anothers_output(command, refusal):
    assert command(WRITERS["report.html"])[0] == 0
    assert "report.html exists" in refusal(WRITERS["scores.html"].replace("scores.html", "report.html"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_generate_keeps_a_readme_of_the_users(command, data, encoding):
    (data / "README.md").write_bytes(own := "Мои данные".encode(encoding))
    status, _, errors = command(GENERATE)
    assert (status, (data / "README.md").read_bytes()) == (0, own)
    assert "kept your README.md" in errors
    assert command("verify data")[0] == 0
