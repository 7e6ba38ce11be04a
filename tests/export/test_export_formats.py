import hashlib
import json
import re
import shutil
import subprocess

import cv2
import numpy as np
import pytest
import yaml
from kit import record_words

from ocrgen.shards.access import StoredDataset
from ocrgen.shards.export import hub, recognition
from ocrgen.shards.export.outlines import four_corners, framed, least_thickness, straightened
from ocrgen.shards.export.paddle import reversed_as_paddle_does
from ocrgen.tasks.prompts import SYSTEM_PROMPT, final_answer


def records(source):
    dataset = StoredDataset(source)
    return [dataset.record(index) for index in range(len(dataset))]


def read_json(path):
    return json.loads(path.read_bytes())


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def pairs(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def said(turn):
    return turn["content"][-1]["text"]


@pytest.fixture
def load_dataset(tmp_path, monkeypatch):
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    return lambda *names, **options: datasets.load_dataset(*names, cache_dir=str(tmp_path / "hf"), **options)


def test_paddle_detection_ignores_what_is_not_legible(scenes, exported):
    out = exported(scenes, "paddleocr-det", "--unit", "word")
    ignored = 0
    for (name, label), record in zip(pairs(out / "labels.txt"), records(scenes), strict=True):
        boxes = json.loads(label)
        texts = [box["transcription"] for box in boxes if box["transcription"] != "###"]
        assert texts == [word["text"] for word in record_words(record) if word["legible"]]
        ignored += sum(box["transcription"] in ("###", "*") for box in boxes)
        points = np.concatenate([box["points"] for box in boxes])
        assert points.min() >= 0
        assert (points <= cv2.imread(str(out / name)).shape[1::-1]).all()
    assert read_json(out / "export.json")["ignore_regions"] == ignored > 0


def test_paddle_recognition_decodes_to_the_true_text(crops, exported):
    out, dataset, seen = exported(crops, "paddleocr-rec"), StoredDataset(crops), []
    for name in ("config.yml", "config_rtl.yml"):
        config = yaml.safe_load((out / name).read_text("utf-8"))
        dictionary = config["Global"]["character_dict_path"]
        letters = {" ", *(out / dictionary).read_text("utf-8").splitlines()}
        lists = [config[mode]["dataset"]["label_file_list"][0] for mode in ("Train", "Eval")]
        for image, label in pairs(out / lists[0]) + pairs(out / lists[1]):
            assert set(label) <= letters
            assert len(label) < config["Global"]["max_text_length"]
            seen.append(index := int((out / image).stem))
            assert (reversed_as_paddle_does(label) if "arabic" in dictionary else label) == dataset[
                index
            ].text
            assert (out / image).read_bytes() == dataset.members(index)["jpg"]
            assert "arabic" in dictionary or not re.search("[ا-ي]", label)
    assert sorted(seen) == list(range(30))
    assert reversed_as_paddle_does("باب25م") == "م25باب"


def test_doctr_detection_has_sizes_hashes_and_quads(scenes, exported):
    out = exported(scenes, "doctr-det")
    labels = read_json(out / "labels.json")
    for (name, label), record in zip(labels.items(), records(scenes), strict=True):
        assert label["img_hash"] == hashlib.sha256((out / "images" / name).read_bytes()).hexdigest()
        assert label["img_dimensions"] == [record["height"], record["width"]]
        assert np.shape(label["polygons"]) == (sum(word["legible"] for word in record_words(record)), 4, 2)


def test_doctr_labels_hold_no_spaces(own_lines, exported):
    source = own_lines(["Keep left", "Exit"], 8)
    out = exported(source, "doctr-rec")
    assert (
        list(read_json(out / "labels.json").values()) == " ".join(r["text"] for r in records(source)).split()
    )
    assert read_json(exported(source, "paddleocr-rec") / "export.json")["written"] == 8


def test_formulas_are_not_labels_for_a_recogniser(made, exported):
    source = made("formulas", 1, degrade="none")
    (record,) = records(source)
    formulas = [block["text"] for block in record["blocks"] if block["role"] == "formula"]
    out = exported(source, "paddleocr-rec")
    assert not {label for _, label in pairs(out / "labels.txt")} & set(formulas)
    assert read_json(out / "export.json")["left_out"]["lines that are formulas"] == len(formulas)


def test_a_dash_keeps_the_height_of_its_line():
    line = {"polygon": [[0, 10], [90, 10], [90, 40], [0, 40]], "direction": "ltr"}
    dash = {"polygon": [[40, 24], [52, 24], [52, 26], [40, 26]]}
    assert straightened(np.zeros((50, 100), np.uint8), dash["polygon"], least_thickness(line)).shape == (
        24,
        16,
    )


def test_lmdb_counts_from_one_and_grows(scenes, crops, exported, monkeypatch):
    lmdb = pytest.importorskip("lmdb")
    opener = lmdb.open
    monkeypatch.setattr(recognition, "_BATCH_BYTES", 20_000)
    monkeypatch.setattr(lmdb, "open", lambda *path, **options: opener(*path, map_size=1 << 16, **options))
    with opener(str(exported(crops, "lmdb")), readonly=True, lock=False) as database, database.begin() as get:
        assert get.get(b"num-samples") == b"30"
        assert database.stat()["entries"] == 61
        for number, members in enumerate(StoredDataset(crops).scan(), 1):
            assert get.get(b"image-%09d" % number) == members["jpg"]
            assert get.get(b"label-%09d" % number) == members["txt"]


def test_coco_opens_in_pycocotools(scenes, exported):
    coco = pytest.importorskip("pycocotools.coco").COCO(exported(scenes, "coco") / "annotations.json")
    for number, record in enumerate(records(scenes), 1):
        found = coco.loadAnns(coco.getAnnIds(number, iscrowd=False))
        assert [one["text"] for one in found] == [w["text"] for w in record_words(record) if w["legible"]]
        assert coco.annToMask(found[0]).sum() == pytest.approx(found[0]["area"], rel=0.2)
    assert coco.getAnnIds(iscrowd=True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_tesseract_reads_cut_lines_and_makes_training_files(made, exported):
    out = exported(made("receipts", 1, degrade="light"), "tesstrain") / "ground-truth"
    right = 0
    for image in sorted(out.glob("*.png"))[:6]:
        (text,) = image.with_suffix(".gt.txt").read_text("utf-8").splitlines()
        height, width = cv2.imread(str(image)).shape[:2]
        box = f"0 0 {width} {height} 0"
        image.with_suffix(".box").write_text(f"WordStr {box} #{text}\n\t {box}\n", "utf-8")
        subprocess.run(["tesseract", image, image.with_suffix(""), "--psm", "13", "lstm.train"], check=True)
        assert text.encode() in image.with_suffix(".lstmf").read_bytes()
        right += subprocess.check_output(["tesseract", image, "-", "--psm", "7"], text=True).strip() == text
    assert right >= 3


@pytest.mark.slow
def test_imagefolder_opens_with_donut_ground_truth(scenes, crops, exported, load_dataset):
    for row, record in zip(
        load_dataset(str(exported(scenes, "imagefolder")))["train"], records(scenes), strict=True
    ):
        assert row["image"].size == (record["width"], record["height"])
        assert json.loads(row["ground_truth"]) == {"gt_parse": json.loads(record["structure"])}
    row = rows(exported(crops, "imagefolder") / "train/metadata.jsonl")[0]
    assert json.loads(row["ground_truth"]) == {"gt_parse": {"text_sequence": records(crops)[0]["text"]}}


@pytest.mark.slow
def test_parquet_holds_everything_over_several_files(scenes, exported, load_dataset, monkeypatch):
    monkeypatch.setattr(hub, "_GROUP_BYTES", 1)
    monkeypatch.setattr(hub, "_FILE_BYTES", 500_000)
    out = exported(scenes, "parquet")
    assert len(list(out.glob("*.parquet"))) > 1
    for row, sample in zip(load_dataset(str(out))["train"], StoredDataset(scenes), strict=True):
        assert {name: row[name] for name in sample.to_dict()} == sample.to_dict()
        assert row["twin"] == sample.twin.to_dict()
        assert row["image"].size == row["twin_image"].size == sample.image.shape[1::-1]


def test_messages_and_sharegpt_hold_every_question(scenes, exported):
    asked = [question for record in records(scenes) for question in record["questions"]]
    out, other = exported(scenes, "messages"), exported(scenes, "sharegpt", "--cot")
    entry = read_json(other / "dataset_info.json")["ocrgen"]
    for question, row, shared in zip(
        asked, rows(out / "train.jsonl"), rows(other / entry["file_name"]), strict=True
    ):
        assert [said(turn) for turn in row["messages"]] == [question["question"], question["answer"]]
        assert [(out / name).is_file() for name in row["images"]] == [True]
        system, user, reply = (turn["value"] for turn in shared[entry["columns"]["messages"]])
        assert (system, user) == (SYSTEM_PROMPT, "<image>" + question["question"])
        assert reply.startswith(question["reasoning"])
        assert final_answer(reply) == question["answer"]
    chosen = rows(exported(scenes, "messages", "--tasks", "read", "--twins") / "train.jsonl")
    assert [row["task"] for row in chosen] == ["read"] * 12


def test_boxes_are_rescaled_and_page_text_is_not(own_lines, exported):
    text = "[10, 20, 30, 40]"
    source = own_lines([text], 1, tasks="read,spot,region,locate")
    (record,) = records(source)
    found = {
        row["task"]: [said(turn) for turn in row["messages"]]
        for row in rows(exported(source, "messages", "--boxes", "1000") / "train.jsonl")
    }
    (piece,) = json.loads(found["spot"][1])
    assert piece["text"] == found["read"][1] == found["region"][1] == text
    assert text in found["locate"][0]
    assert str(piece["box"]) == found["locate"][1]
    assert str(piece["box"]) in found["region"][0]
    pixels = json.loads(record["questions"][-1]["answer"])
    assert piece["box"] == pytest.approx(
        1000 * np.divide(pixels, [record["width"], record["height"]] * 2), abs=1
    )


def test_page_text_adds_no_image_tag(own_lines, exported):
    source = own_lines(["Insert <image> here", "Plain words"], 8)
    out = exported(source, "sharegpt")
    tagged = sum(
        "<image>" in record["text"].lower() and "<IMAGE>" not in record["text"] for record in records(source)
    )
    assert [json.dumps(row).count("<image>") for row in rows(out / "train.jsonl")] == [1] * (8 - tagged)
    assert list(read_json(out / "export.json")["left_out"].values()) == [tagged]


def test_preferences_choose_what_is_printed(scenes, exported):
    out = exported(scenes, "preferences")
    for row, members in zip(rows(out / "train.jsonl"), StoredDataset(scenes).scan(), strict=True):
        twin = json.loads(members["twin.json"])
        chosen, rejected = said(row["chosen"][0]), said(row["rejected"][0])
        assert (out / row["images"][0]).read_bytes() == members["twin.jpg"]
        assert chosen == twin["text"]
        assert twin["surprise"]["printed"] not in rejected
        assert twin["surprise"]["expected"] in rejected


def test_vertical_text_is_kept_turned_or_skipped(made, exported):
    source = made("words", 12, lang="ja", degrade="none", set=["lettering.vertical=0.6"])
    vertical = [r for r in records(source) if r["lines"][0]["direction"] == "ttb"]
    name = next(f"images/{r['index']:09d}.jpg" for r in vertical if r["height"] > 2 * r["width"])
    kept, turned = (
        cv2.imread(str(exported(source, "paddleocr-rec", *more) / name))
        for more in (("--vertical", "keep"), ())
    )
    assert np.abs(np.rot90(kept).astype(int) - turned).mean() < 5
    lines = exported(source, "tesstrain") / "ground-truth"
    assert cv2.imread(str(lines / name.removeprefix("images/").replace("jpg", "png"))).shape == turned.shape
    summary = read_json(exported(source, "paddleocr-rec", "--vertical", "skip") / "export.json")
    assert summary["left_out"] == {"words that are vertical": len(vertical)}


@pytest.mark.parametrize(
    "change", [lambda x, y: (x, y), lambda x, y: (299 - x, y), lambda x, y: (y, 299 - x)]
)
def test_an_arc_comes_out_straight_however_it_is_turned_or_mirrored(change):
    """The picture's colours are polar coordinates, so a straight strip has even rows and columns."""
    y, x = np.mgrid[:300, :300]
    radius, angle = np.hypot(x - 150, y - 200), np.arctan2(x - 150, 200 - y)
    image = np.zeros((300, 300, 2), np.float32)
    image[change(x, y)[::-1]] = np.dstack([radius, angle])
    edge = np.linspace(-0.7, 0.7, 7)
    polar = [(130, a) for a in edge] + [(100, a) for a in edge[::-1]]
    polygon = np.array([change(150 + r * np.sin(a), 200 - r * np.cos(a)) for r, a in polar]) + 0.5
    line = {"polygon": polygon.tolist(), "direction": "ltr"}
    strip = straightened(image, line["polygon"])
    assert np.ptp(strip[..., 0], axis=1).max() < 1.5
    assert np.ptp(strip[..., 1], axis=0).max() < 0.02
    assert strip[0, 0, 0] > 130 > 100 > strip[-1, 0, 0]
    assert strip[0, 0, 1] < -0.7 < 0.7 < strip[0, -1, 1]
    record = {"width": 300, "height": 300}
    points = framed({"polygon": polygon, "legible": True}, record)
    assert cv2.contourArea(points, oriented=True) > 0
    assert cv2.contourArea(four_corners(points, record).astype(np.float32), oriented=True) > 0


def test_an_ignore_region_is_cut_at_the_frame():
    record = {"width": 100, "height": 100}
    diamond = np.array([[0, 30], [20, 50], [0, 70], [-20, 50]])
    assert cv2.contourArea(framed({"polygon": diamond - [10, 0], "legible": False}, record)) == pytest.approx(
        100
    )
    assert framed({"polygon": diamond - [30, 0], "legible": False}, record) is None
