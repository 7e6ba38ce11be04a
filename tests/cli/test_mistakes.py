"""Slips that would give wrong labels or wrong scores if they passed in silence."""

import json

import pytest

import ocrgen
from ocrgen.cli.main import run
from ocrgen.pipeline.prepare.checks import warnings
from ocrgen.text import phrasebook

SMALL = ["--count", "2", "--workers", "1"]


def pairs(path, first, second):
    paths = [path for path in phrasebook.paths(phrasebook.topics()[0]) if not phrasebook.slot_names(path)]
    rows = (f"{phrasebook.patterns(first)[one]}\t{phrasebook.patterns(second)[one]}\n" for one in paths)
    path.write_text("".join(rows), "utf-8")
    return path


@pytest.mark.parametrize(("first", "second"), [("en", "ja"), ("ar", "en"), ("en", "de"), ("es", "fr")])
def test_two_unnamed_columns_in_the_other_order_are_refused(tmp_path, first, second):
    text = pairs(tmp_path / "pairs.tsv", first, second)
    assert ocrgen.Dataset("lines", text=text, lang=first, to=second)[0].to_dict()["lang"] == first
    with pytest.raises(ocrgen.OcrgenError, match=f"first column should be '{second}'"):
        ocrgen.Dataset("lines", text=text, lang=second, to=first)


def test_a_repeated_language_adds_to_the_others(tmp_path):
    assert run(["generate", "words", "--lang", "en", "--lang", "ar:2", "--out", str(tmp_path), *SMALL]) == 0
    assert json.loads((tmp_path / "manifest.json").read_text())["recipe"]["lang"] == {"en": 1, "ar": 2}


def test_an_unknown_font_and_keys_for_crops_are_pointed_out(tmp_path):
    (tmp_path / "card.yaml").write_text(
        "{kind: card, content: sign, size: 20, width: 9, layout: {space: 1, font: Oswlad}}"
    )
    dataset = ocrgen.Dataset({"templates": [tmp_path / "card.yaml"]}, lang="en", set="text.charset=ABC")
    charset, font = warnings(dataset)
    assert "text.charset" in charset
    assert "'Oswlad'" in font and "'Oswald'" in font
    assert not list(warnings(ocrgen.Dataset("default", lang="en")))


def test_an_engines_predictions_are_not_scored_against_another_dataset(tmp_path, capsys):
    for seed in (0, 1):
        ocrgen.generate("words", tmp_path / str(seed), 2, seed=seed, lang="en", workers=1)
    saved = str(tmp_path / "read.jsonl")
    assert run(["evaluate", str(tmp_path / "0"), "--engine", "tesseract", "--out", saved]) == 0
    assert run(["evaluate", str(tmp_path / "0"), "--predictions", saved]) == 0
    assert run(["evaluate", str(tmp_path / "1"), "--predictions", saved]) == 1
    assert "another dataset" in capsys.readouterr().err


def test_a_shard_in_place_of_its_folder_is_explained(tmp_path):
    ocrgen.generate("words", tmp_path, 2, lang="en", workers=1)
    with pytest.raises(ocrgen.OcrgenError, match="give the folder"):
        ocrgen.load(tmp_path / "shard-000000.tar")
