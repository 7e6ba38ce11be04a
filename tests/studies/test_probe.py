import csv
import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocrgen
from ocrgen.studies.probe import characters, results
from ocrgen.studies.probe.characters import Scored
from ocrgen.studies.probe.complexity import entropy, fractal_dimension, spread
from ocrgen.studies.probe.dataset import as_csv
from ocrgen.studies.probe.plots import page

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs tesseract")


def test_known_shapes_have_their_dimensions():
    empty = np.zeros((256, 256), np.uint8)
    line, square = empty.copy(), empty.copy()
    line[100], square[64:192, 64:192] = 255, 255
    y, x = np.indices(empty.shape)
    assert fractal_dimension(empty + 255) == pytest.approx(2)
    assert fractal_dimension(square) == pytest.approx(2)
    assert fractal_dimension(line) == pytest.approx(1)
    assert fractal_dimension(x == y) == pytest.approx(1)
    assert fractal_dimension(x & y == 0) == pytest.approx(np.log2(3))  # Sierpiński's triangle
    assert fractal_dimension(empty) == 0


def test_entropy_is_in_bits():
    assert [entropy(np.arange(256, dtype=np.uint8) % levels) for levels in (1, 2, 64)] == [0, 1, 6]


def test_the_choice_is_even_in_score_and_not_in_rank():
    scores = (np.linspace(0, 1, 2000) ** 4).tolist()
    assert [scores[place] for place in spread(scores, 5)] == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.01)


@given(st.lists(st.floats(0, 3), min_size=1, max_size=30), st.integers(1, 40))
def test_nothing_is_chosen_twice(scores, count):
    assert len(set(spread(scores, count))) == min(count, len(scores))


def test_the_joyo_list_has_the_official_forms():
    kanji = set(characters.joyo())
    assert len(kanji) == 2136
    assert kanji >= set("𠮟頰剝塡")
    assert not kanji & set("叱頬")


@pytest.mark.slow
def test_the_default_probe_is_a_sound_dataset(command, tmp_path):
    assert command("probe --out p")[0] == 0
    assert "samples 400" in command("verify p --workers 1")[1]
    rows = list(csv.DictReader((tmp_path / "p/characters.csv").read_text("utf-8").splitlines()))
    assert list(rows[0]) == ["char", "fractal_dimension", "entropy", "score", "sampled"]
    scores = {row["char"]: float(row["score"]) for row in rows}
    assert len(scores) == 2136
    assert scores["一"] < scores["木"] < scores["鬱"]
    samples = list(ocrgen.load(tmp_path / "p"))
    assert {sample.text for sample in samples} == {row["char"] for row in rows if row["sampled"] == "1"}
    for index, sample in enumerate(samples):
        assert sample.image.shape == (50, 50, 3)
        ys, xs = np.nonzero(sample.image[..., 0] < 255)
        (left, top), _, (right, bottom), _ = sample.to_dict()["lines"][0]["polygon"]
        assert left <= xs.min() <= xs.max() < right
        assert top <= ys.min() <= ys.max() < bottom
        assert 0.5 <= (right - left) / (40, 20, 15, 10)[index % 4] <= 1


def test_own_characters_and_font(command, refused, tmp_path):
    (tmp_path / "c.txt").write_text("A e\u0301\r\nA,\r\n\r\nW", "utf-16")
    file = str(characters.find_font("roboto").nearest(400, False).path)
    assert command("probe --out p --chars c.txt --font", file)[0] == 0
    records = [sample.to_dict() for sample in ocrgen.load(tmp_path / "p")]
    assert sorted(record["text"] for record in records[::4]) == [",", "A", "W", "é"]
    assert {(record["lang"], record["lines"][0]["font"]) for record in records} == {("en", "Roboto")}
    shard = tmp_path / "p/shard-000000.tar"
    whole = shard.read_bytes()
    shard.write_bytes(whole[:999])
    assert command("probe --out p --chars c.txt --font", file)[0] == 0
    assert "the font changed" in refused("probe --out p --chars c.txt --font Lora")
    assert shard.read_bytes() == whole
    (tmp_path / "p/characters.csv").write_text("Mine.")
    assert "characters.csv exists" in refused("probe --out p --chars c.txt --font", file)
    assert (tmp_path / "p/characters.csv").read_text() == "Mine."


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n", "", "holds no characters"),
        ("a猫", "--font Roboto", "Roboto lacks 猫 (U+732B)"),
        ("a", "--font Robot", "unknown font"),
        ("a", "--font gone.ttf", "no such file"),
        ("a", "--count 0", "at least 1"),
        ("a", "--encoding klingon", "unknown encoding"),
    ],
)
def test_bad_input_writes_nothing(refused, tmp_path, text, options, message):
    (tmp_path / "c.txt").write_text(text, "utf-8")
    assert message in refused(f"probe --out p --chars c.txt {options}")
    assert not (tmp_path / "p").exists()


def test_summary_of_known_readings():
    chosen = [Scored("a", 1.0, 0.9), Scored("b", 1.2, 0.6), Scored("c", 1.4, 0.5), Scored("d", 1.6, 0.4)]
    found = results.summary(chosen, [list("aaaa"), ["b", "b", "b", ""], list("ccee"), ["d", "<i>", "", ""]])
    assert [one["accuracy"] for one in found["resolutions"]] == [1, 0.75, 0.5, 0.25]
    expected = {"characters": 3, "fractal_dimension": 1, "entropy": -1}
    assert found["correlations"]["misread"] == pytest.approx(expected)
    assert found["correlations"]["all"]["entropy"] == pytest.approx(-0.956, abs=0.001)
    assert found["confusions"][0] == {"char": "c", "read": "e", "count": 2}
    assert b"<i>" not in page({"engine": "<i>", **found}, chosen, results.tables(found))
    assert results.summary(chosen[:1], [list("aaaa")])["correlations"]["all"]["entropy"] is None


def test_a_reading_is_no_formula_in_a_spreadsheet():
    assert as_csv(["char", "read"], [["=", "=1+1"]]) == b"char,read\n=,'=1+1\n"


@needs_tesseract
def test_tesseract_reads_large_letters_best(command, tmp_path):
    (tmp_path / "c.txt").write_text("ABEHKMR")
    found = json.loads(command("probe --out p --chars c.txt --font Lora --engine tesseract --json")[1])
    assert found["resolutions"][0]["accuracy"] > max(0.7, found["resolutions"][-1]["accuracy"])
    assert (tmp_path / "p/report-tesseract.html").read_text("utf-8").count("<svg") == 3
    assert command("verify p --workers 1")[0] == 0
