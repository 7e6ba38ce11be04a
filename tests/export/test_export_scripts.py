"""Each export's train.sh, run by a real shell, with programs that report what they were given."""

import json
import os
import shutil
import subprocess
import sys

import cv2
import pytest
import yaml

from ocrgen.shards.export import detection

REPORT = "import json, os, sys\nprint(json.dumps({'argv': sys.argv[1:], 'cwd': os.getcwd(), **more}))\n"
# The shape of PaddleOCR's configs: an anchor with copies inside lists, and a dataset that its sampler needs.
STOCK = """
Global:
  max_text_length: &max_text_length 25
Architecture:
  heads:
    - Attention:
        max_text_length: *max_text_length
Train:
  dataset:
    name: MultiScaleDataSet
    transforms:
    - CopyPaste: null
    - Join:
        max_text_length: *max_text_length
Eval:
  dataset:
    name: SimpleDataSet
"""


@pytest.fixture
def train(tmp_path):
    """Runs a script in a trainer's folder, and returns what the trainer saw."""
    config = "more = {'config': open(sys.argv[2]).read()}"
    vocabulary = "from doctr.datasets import VOCABS\nmore = {'vocab': VOCABS[sys.argv[4]]}"
    programs = {
        "tools/train.py": config,
        "references/recognition/train.py": vocabulary,
        **dict.fromkeys(("references/detection/train.py", "make", "trl", "llamafactory-cli"), "more = {}"),
    }
    files = {name: f"#!{sys.executable}\nimport sys\n{code}\n{REPORT}" for name, code in programs.items()}
    folder = tmp_path / "trainer"
    for name, text in {**files, "doctr/datasets.py": "VOCABS = {}", "stock.yml": STOCK}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)

    def run(script, *arguments):
        variables = {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}", "PYTHON": sys.executable}
        printed = subprocess.check_output(["sh", script, *arguments], cwd=folder, env=variables)
        return json.loads(printed.splitlines()[-1])

    return run


def paddle_config(seen):
    """The config once PaddleOCR has applied the words after `-o`."""
    config = yaml.safe_load(seen["config"])
    for name, value in (word.split("=") for word in seen["argv"][3:]):
        *path, key = name.split(".")
        section = config
        for step in path:
            section = section[step]
        section[key] = yaml.safe_load(value)
    return config


def listed(config, mode):
    (path,) = config[mode]["dataset"]["label_file_list"]
    with open(path, encoding="utf-8") as file:
        return [tuple(row.rstrip("\n").split("\t")) for row in file]


def summary(out):
    return json.loads((out / "export.json").read_bytes())


def test_paddle_gets_every_label_with_its_own_dataset_class_after_a_move(scenes, exported, train, tmp_path):
    out = shutil.move(exported(scenes, "paddleocr-rec", "--twins"), tmp_path / "moved é")
    config = paddle_config(train(out / "train.sh", "stock.yml", "Global.epoch_num=2"))
    trained, held_out = listed(config, "Train"), listed(config, "Eval")
    assert len({*trained, *held_out}) == summary(out)["written"]
    samples = [{name.split("-")[0] for name, _ in rows} for rows in (trained, held_out)]
    assert all(samples) and not samples[0] & samples[1]
    dataset, length = config["Train"]["dataset"], config["Global"]["max_text_length"]
    assert length == max(len(label) for _, label in trained + held_out) + 2 > 25
    assert config["Architecture"]["heads"][0]["Attention"] == {"max_text_length": length}
    assert dataset["transforms"][1]["Join"] == {"max_text_length": length}
    assert (dataset["name"], dataset["data_dir"]) == ("MultiScaleDataSet", str(out))
    assert (config["Global"]["character_dict_path"], config["Global"]["epoch_num"]) == (f"{out}/dict.txt", 2)


def test_the_config_to_merge_says_what_the_script_says(crops, exported, train):
    out = exported(crops, "paddleocr-rec")
    for tag in ("", "_rtl"):
        own = yaml.safe_load((out / f"config{tag}.yml").read_text("utf-8"))
        config = paddle_config(train(out / f"train{tag}.sh", "stock.yml"))
        assert own["Global"] == config["Global"]
        for mode in ("Train", "Eval"):
            assert own[mode]["dataset"] == {
                k: config[mode]["dataset"][k] for k in ("data_dir", "label_file_list")
            }


def test_one_sample_serves_both_lists_and_a_crowded_label_is_reported(own_lines, exported, train, capsys):
    out = exported(own_lines(["1" * 21], 1), "paddleocr-rec")
    config = paddle_config(train(out / "train.sh", "stock.yml"))
    assert len(listed(config, "Train")) == len(listed(config, "Eval")) == 1
    assert "1 labels need more than the 40 columns" in capsys.readouterr().err


def test_another_split_is_only_for_evaluation(made, exported):
    out = exported(made("words", 3, split="test"), "paddleocr-rec")
    config = yaml.safe_load((out / "config.yml").read_text("utf-8"))
    assert len(listed(config, "Eval")) == 3
    assert "Train" not in config and not (out / "train.sh").exists()


@pytest.mark.parametrize("corners", [4, 6])
def test_paddle_never_waits_for_an_image_of_quadrilaterals(crops, exported, train, monkeypatch, corners):
    monkeypatch.setattr(detection, "listed", lambda points: [[1, 1]] * corners)
    config = paddle_config(train(exported(crops, "paddleocr-det") / "train.sh", "stock.yml"))
    assert ({"CopyPaste": None} in config["Train"]["dataset"]["transforms"]) == (corners == 4)
    assert len(listed(config, "Train") + listed(config, "Eval")) == 30


def test_doctr_gets_a_named_vocabulary_that_covers_both_sets(scenes, crops, exported, train):
    outs = [exported(source, "doctr-rec") for source in (scenes, crops)]
    seen = train(outs[0] / "train.sh", "parseq", "--val_path", outs[1])
    labels = [text for out in outs for text in json.loads((out / "labels.json").read_bytes()).values()]
    assert list(seen["vocab"]) == sorted(set("".join(labels)))
    out = exported(scenes, "doctr-det")
    assert train(out / "train.sh", "fast_tiny")["argv"] == ["--train_path", str(out), "fast_tiny"]


def test_doctr_gets_no_label_that_it_would_cut(own_lines, exported):
    out = exported(own_lines(["1" * 30, "2" * 31], 6), "doctr-rec")
    assert set(json.loads((out / "labels.json").read_bytes()).values()) == {"1" * 30}
    (reason,) = summary(out)["left_out"]
    assert reason.endswith("of more than 30 characters")


@pytest.mark.parametrize(
    ("lang", "kind"), [("en,ru", ""), ("hi", "Indic"), ("th", "Indic"), ("en,he", "RTL")]
)
def test_tesstrain_gets_the_type_of_the_language(made, exported, train, lang, kind):
    out = exported(made("words", 6, lang=lang), "tesstrain")
    wanted = ["training", f"GROUND_TRUTH_DIR={out}/ground-truth", f"LANG_TYPE={kind}", "MODEL_NAME=own"]
    assert train(out / "train.sh", "MODEL_NAME=own")["argv"] == wanted


def test_llama_factory_neither_resizes_nor_cuts(scenes, exported, train):
    out = exported(scenes, "sharegpt", "--cot")
    _, config, *words = train(out / "train.sh", "stock.yml")["argv"]
    given = dict(word.split("=") for word in words)
    assert (config, given["dataset_dir"], given["dataset"]) == ("stock.yml", str(out), "ocrgen")
    for row in map(json.loads, (out / "train.jsonl").read_bytes().splitlines()):
        area = cv2.imread(str(out / row["images"][0]), cv2.IMREAD_GRAYSCALE).size
        assert int(given["image_min_pixels"]) <= area <= int(given["image_max_pixels"])
        text = "".join(turn["value"] for turn in row["conversations"])
        assert len(text.encode()) + area / 28**2 < int(given["cutoff_len"])


@pytest.mark.parametrize(("format", "command"), [("messages", "sft"), ("preferences", "dpo")])
def test_trl_has_no_length_limit_and_finds_the_images(scenes, exported, train, capsys, format, command):
    out = exported(scenes, format)
    assert f"to train: sh '{out}/train.sh' --model_name_or_path" in capsys.readouterr().out
    seen = train(out / "train.sh")
    assert (seen["cwd"], seen["argv"][:3]) == (str(out), [command, "--dataset_name", str(out)])
    assert seen["argv"][-2:] == ["--max_length", "none"]
