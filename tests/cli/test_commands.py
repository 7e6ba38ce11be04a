import os
import subprocess
import sys

import cv2
import pytest

from ocrgen.cli.main import run
from ocrgen.core.languages import WITH_DATA
from ocrgen.recipe import builtin_recipes, load_recipe


@pytest.fixture
def ocrgen(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line, *more):
        return run([*line.split(), *more]), *capsys.readouterr()

    return call


def test_generate_then_verify(ocrgen, tmp_path):
    status, out, _ = ocrgen("generate words --lang en --count 9 --workers 1 --masks --out", "[bold]x")
    assert status == 0
    assert "[bold]x: samples 9, shards 1" in out
    assert ocrgen("verify [bold]x")[0] == 0
    os.truncate(tmp_path / "[bold]x/shard-000000.tar", 4096)
    status, _, errors = ocrgen("verify [bold]x")
    assert status == 1
    assert errors.startswith("shard-000000.tar: it has 4,096 bytes")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("generate wrods --out o --count 1", "did you mean 'words'"),
        ("generate words --out o --count 1 --set image.qualty=80", "did you mean 'quality'"),
        ("generate words --out o --count 1 --lang [/red]", "'[/red]'"),
        ("generate words --out o --count 0", "--count must"),
        ("generate words --out o --count many", "--count"),
        ("generate words --out o", "--count"),
        ("generate words --out o --count 1 --workers 0", "--workers must"),
        ("generate words --out o --count 1 --shard-size 0", "--shard-size must"),
        ("generate words --out o --count 1 --part 4/4", "counted from 0"),
        ("generate words --out o --count 1 --executor rey", "did you mean 'ray'"),
        ("generate words --out o --count 1 --jobs 4", "--executor slurm"),
        ("generate words --out nosuch://o --count 1", "nosuch"),
        ("generate words --lang en --out /dev/null/o --count 1", "Not a directory"),
        ("preview words --out sheet.pdf", ".png"),
        ("verify o", "has no manifest.json"),
        ("genrate", "genrate"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(ocrgen, tmp_path, line, named):
    status, out, errors = ocrgen(line)
    assert status
    assert (out, errors.count("\n")) == ("", 1)
    assert named in errors
    assert not os.listdir(tmp_path)


def test_a_dry_run_writes_nothing_and_foresees_size_and_repeats(ocrgen, tmp_path):
    (tmp_path / "text.txt").write_text("alpha bravo delta gamma omega\n")
    line = "generate words --lang en --text text.txt --out o --count 100 --workers 1"
    status, out, _ = ocrgen(line, "--dry-run")
    assert status == 0
    assert os.listdir(tmp_path) == ["text.txt"]
    assert "OFL-1.1" in out
    assert 15 < float(next(row for row in out.splitlines() if row.startswith("en ")).split()[-1]) < 25
    foreseen = float(out.split("size: ")[1].split(" kB")[0])
    ocrgen(line)
    assert foreseen == pytest.approx((tmp_path / "o/shard-000000.tar").stat().st_size / 1000, rel=0.01)


def test_a_dry_run_counts_repeats_of_the_vocabulary(ocrgen):
    def times(options):
        out = ocrgen(f"generate words --lang en --out o --count 100 --dry-run {options}")[1]
        return float(next(row for row in out.splitlines() if row.startswith("en ")).split()[-1])

    assert times("") < 1.5 < times("--set text.charset=01 --set text.tokens=random")


def test_a_started_recipe_previews_and_its_hints_are_valid(ocrgen, tmp_path):
    assert ocrgen("init mine.yaml --extends words")[0] == 0
    assert "exists" in ocrgen("init mine.yaml")[2]
    for name, options in (("plain.png", ()), ("labelled.png", ("--overlay",))):
        assert ocrgen(f"preview mine.yaml --lang en --count 4 --out {name}", *options)[0] == 0
    assert (cv2.imread("plain.png") != cv2.imread("labelled.png")).any()
    lines = (tmp_path / "mine.yaml").read_text().splitlines()[1:]
    (tmp_path / "all.yaml").write_text("\n".join(line.removeprefix("# ") for line in lines))
    assert load_recipe("all.yaml").twin


def test_listings(ocrgen):
    def first_column(line):
        return [row.split("  ")[0] for row in ocrgen(line)[1].splitlines()[1:]]

    assert first_column("recipes") == list(builtin_recipes())
    assert first_column("languages") == list(WITH_DATA)
    assert "Noto Sans Khmer" in first_column("fonts --lang km")
    assert "Arvo" in set(first_column("fonts")) - set(first_column("fonts --lang km"))


def test_fonts_names_what_no_face_draws(ocrgen, tmp_path):
    (tmp_path / "text.txt").write_text("Plain words and \U00013000\n", "utf-8")
    status, out, _ = ocrgen("fonts --text text.txt --lang en")
    assert status == 0
    assert "draw them all (0)" in out
    assert "U+13000 EGYPTIAN HIEROGLYPH A001 (1)" in out


def test_help_imports_nothing_heavy():
    code = "import sys, ocrgen.cli.main as m; m.run(['--help']); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1].split()
    assert not {"numpy", "cv2", "pydantic", "fsspec", "torch", "icu", "rich"} & set(imported)


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "ocrgen", "--version"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert done.stderr == b""
