"""The parts of a page, as layout detectors are trained on them and as the `markdown` task leaves some out."""

import json

import numpy as np
import pytest
import yaml

from ocrgen.evaluate.tasks import FAMILIES, Answer, Scorer
from ocrgen.shards.access import StoredDataset

PAGE = {
    "kind": "page",
    "structure": "markdown",
    "size": 20,
    "width": 24,
    "content": {
        "head": {"fixed": "Quarterly Review"},
        "title": {"fixed": "Sales rose"},
        "shops": {"count": 3, "fields": {"name": {"pattern": "[A-Z]{3}"}, "sold": {"sample": "number"}}},
        "page": {"fixed": "Page 777"},
    },
    "layout": {
        "pad": 1,
        "gap": 0.5,
        "stack": [
            {"text": "head", "role": "header"},
            {"text": "title", "role": "title"},
            {"chart": "shops", "height": 11},
            {"image": "portrait", "ems": 4},
            {"text": "page", "role": "page_number"},
        ],
    },
}
ROLES = ["header", "title", "chart", "figure", "page_number"]


@pytest.fixture(scope="module")
def pages(made, tmp_path_factory):
    path = tmp_path_factory.mktemp("layout") / "page.yaml"
    path.write_text(yaml.safe_dump(PAGE))
    return made(str(path), 3, degrade="none", tasks="markdown")


def corners(record):
    return np.array([[*np.min(one["polygon"], 0), *np.max(one["polygon"], 0)] for one in record["layout"]])


def test_coco_has_each_part_with_its_class_and_reading_order(pages, exported):
    out, seen = exported(pages, "coco-layout"), []
    for share in ("train", "val"):
        coco = pytest.importorskip("pycocotools.coco").COCO(out / f"annotations/instance_{share}.json")
        for number, image in coco.imgs.items():
            seen.append(int(image["file_name"][:9]))
            found = coco.loadAnns(coco.getAnnIds(number))
            assert (out / "images" / image["file_name"]).is_file()
            assert [(one["read_order"], coco.cats[one["category_id"]]["name"]) for one in found] == list(
                enumerate(ROLES)
            )
            boxes = np.array([one["bbox"] for one in found])
            boxes[:, 2:] += boxes[:, :2]
            assert boxes == pytest.approx(corners(StoredDataset(pages).record(seen[-1])), abs=0.2)
    assert sorted(seen) == [0, 1, 2]


def test_yolo_has_centres_and_sizes_as_shares_of_the_image(pages, exported):
    out = exported(pages, "yolo-layout")
    config = yaml.safe_load((out / "data.yaml").read_text())
    images = [path for share in ("train", "val") for path in (out / config[share]).iterdir()]
    assert sorted(int(path.stem) for path in images) == [0, 1, 2]
    for path in images:
        record = StoredDataset(pages).record(int(path.stem))
        rows = np.loadtxt(out / "labels" / path.parent.name / f"{path.stem}.txt")
        assert [config["names"][int(number)] for number in rows[:, 0]] == ROLES
        centres, sizes = np.split(rows[:, 1:] * ([record["width"], record["height"]] * 2), 2, axis=1)
        assert np.hstack([centres - sizes / 2, centres + sizes / 2]) == pytest.approx(
            corners(record), abs=0.2
        )


def test_a_scene_with_no_layout_gets_its_blocks_and_the_lost_ones_are_ignored(scenes, exported):
    data = json.loads((exported(scenes, "coco-layout") / "annotations/instance_val.json").read_text())
    record = StoredDataset(scenes).record(int(data["images"][0]["file_name"][:9]))
    own = [one for one in data["annotations"] if one["image_id"] == 1]
    assert not record["layout"]
    assert sum(block["legible"] for block in record["blocks"]) <= sum(not one["iscrowd"] for one in own)
    assert len(own) <= len(record["blocks"])


def test_markdown_leaves_out_running_heads_and_giving_them_is_no_error(pages):
    record = StoredDataset(pages).record(0)
    (asked,) = record["questions"]
    assert asked["answer"].startswith("# Sales rose")
    for furniture in ("Quarterly Review", "Page 777"):
        assert furniture in record["text"]
        assert furniture not in asked["answer"] + asked["reasoning"]

    def edits(said):
        return Scorer().counts(record, "markdown", Answer(said))[FAMILIES["markdown"].columns.index("edits")]

    assert edits(f"Quarterly Review\n\n{asked['answer']}\n\nPage 777") == 0
    assert edits(f"Annual Report\n\n{asked['answer']}") > 0


def test_workers_cut_the_same_crops(scenes, exported):
    one, two = (exported(scenes, "doctr-rec", "--workers", count) for count in "12")
    files = [{path.name: path.read_bytes() for path in out.rglob("*.*")} for out in (one, two)]
    assert files[0] == files[1]
    assert len(files[0]) > 100
