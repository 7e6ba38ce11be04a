import tarfile

import pytest
from evaluation_kit import scored, write_rows
from PIL import Image

from ocrgen.core.errors import OcrgenError
from ocrgen.shards import schema
from ocrgen.shards.labelled import LabelledDataset


@pytest.fixture
def folder(tmp_path):
    Image.new("RGB", (40, 20), "red").save(tmp_path / "a.png")
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.new("L", (30, 10)).save(tmp_path / "b.JPG", exif=turned)
    return tmp_path


def packed(folder, *names):
    with tarfile.open(folder / "crops.tar", "w") as archive:
        for name in names:
            archive.add(folder / name, f"./{name}")
    return folder / "crops.tar"


def test_a_tar_and_a_list_give_the_same_ordinary_records(folder):
    (folder / "a.txt").write_bytes('\ufeff"cafe\u0301"\r\n'.encode())
    (folder / "b.txt").write_text("two words")
    tar = packed(folder, "a.txt", "a.png", "b.JPG", "b.txt")
    assert LabelledDataset(folder).keys == ["crops/a", "crops/b"]
    (folder / "Labels.tsv").write_bytes(
        'My crops\r\nfile\ttext\r\na.png\t"café"\r\n\t\r\nb.JPG\ttwo words\t\r\n'.encode("utf-16")
    )
    from_tar, listed = LabelledDataset(tar, "FR"), LabelledDataset(folder, "fr")
    assert (from_tar.keys, listed.keys) == (["a", "b"], ["a.png", "b.JPG"])
    assert [(s.text, s.image.shape, s.to_dict()["kind"]) for s in from_tar] == [
        ('"café"', (20, 40, 3), "word"),
        ("two words", (30, 10, 3), "line"),
    ]
    for index in range(2):
        assert from_tar.record(index) == listed[index].to_dict()
        assert not schema.mismatch(listed.record(index), schema.record_type({"labels": {"clusters": False}}))


@pytest.mark.parametrize(
    "content",
    [
        'a.png\t5" nails\nb.JPG\t1,50',
        'a.png\t"5"" nails"\nb.JPG\t"1,50"',
        '"file","label"\n"a.png","5"" nails"\n"b.JPG","1,50"',
        'Crops, 2024\nText;Image\n"5"" nails";a.png\n;\n1,50;b.JPG',
        '\tpath\tscore\ttext\n0\ta.png\t0.9\t"5"" nails"\n1\tb.JPG\t0.8\t1,50',
    ],
)
def test_a_list_may_come_from_a_spreadsheet(folder, content):
    (folder / "labels.csv").write_text(content)
    dataset = LabelledDataset(folder)
    assert dataset.keys == ["a.png", "b.JPG"]
    assert [sample.text for sample in dataset] == ['5" nails', "1,50"]


def test_boxes_are_scored_and_ignored_ones_excused(folder, capsys):
    quads = [[[0, y], [40, y], [40, y + 5], [0, y + 5]] for y in (0, 7, 14)]
    items = [{"quad": quads[0], "text": "OPEN"}, {"quad": quads[1], "text": "tiny", "ignore": True}]
    write_rows(folder / "annotations.jsonl", [{"file": "a.png", "items": items}])
    path = write_rows(folder / "p.jsonl", [{"key": "a.png", "text": "Open tiny now", "boxes": quads}])
    result = scored(capsys, folder, "--predictions", path, "--ignore-case")
    assert [result[name] for name in ("completeness", "hallucination", "detection_precision")] == [
        1,
        0.5,
        0.5,
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("labels.tsv", "a.png\tx\nc.png\ty", "line 2: no such image"),
        ("labels.tsv", "a.png\tx\na.png\ty", "twice"),
        ("labels.tsv", "a.png\tx\t0.9", "one tab"),
        ("labels.csv", "a.png,1,50", "line 1"),
        ("annotations.jsonl", '{"file": NaN}', "not JSON at column 10"),
        ("labels.tsv", "", "no labelled images"),
        ("annotations.jsonl", '{"file": "a.png", "items": [{"quad": [1], "text": "x"}]}', "line 1"),
        ("crops.tar", "not a tar", "uncompressed tar"),
    ],
)
def test_bad_labels_are_named(folder, name, content, message):
    (folder / name).write_text(content)
    with pytest.raises(OcrgenError, match=message):
        LabelledDataset(folder)


def test_an_image_without_a_label_is_refused(folder):
    with pytest.raises(OcrgenError, match=r"no a\.txt"):
        LabelledDataset(packed(folder, "a.png"))
