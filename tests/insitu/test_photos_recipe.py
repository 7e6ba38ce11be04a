import json
import pickle

import cv2
import numpy as np
import pytest
import zxingcpp
from insitu_photos import photo
from PIL import Image

import ocrgen
from ocrgen.cli.main import run
from ocrgen.core.errors import OcrgenError
from ocrgen.insitu.analysis import PhotoAnalyser
from ocrgen.models.rapid import OcrSettings, RapidOcr
from ocrgen.pipeline.prepare import prepare

pytestmark = pytest.mark.slow
QUICK = {"ocr": {"threads": 1, "longest_side": 448}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    texts = [("OPEN TODAY", 40, 20, 44), ("Zebra crossing", 40, 95, 28), ("12.50", 60, 160, 30)]
    Image.fromarray(photo(texts)[0]).save(folder / "shop.png")
    Image.fromarray(photo([])[0]).save(folder / "wall.png")
    (folder / "cut.jpg").write_bytes(b"\xff\xd8")
    (folder / "glossary.tsv").write_text("en\tes\nOpen today\tAbierto hoy\n")
    return folder


def dataset(folder, photos=(), **overrides):
    return ocrgen.Dataset("photos", photos={"folders": folder, **QUICK, **dict(photos)}, **overrides)


def test_bad_photos_are_dropped_and_counted_and_drawing_calls_no_model(folder, monkeypatch):
    made, told = dataset(folder, lang="ar,ja,de", twin=True, masks=True, degrade="none"), []
    assert prepare(made, 6, told.append).passed_over["photos"] == {"no text": 1, "unreadable": 1}
    assert any("cut.jpg" in note for note in told)
    monkeypatch.setattr(RapidOcr, "__init__", None)
    worker = pickle.loads(pickle.dumps(made))
    for index in range(6):
        sample, record = worker[index], made[index].to_dict()
        assert (sample.image == made[index].image).all()
        assert sample.twin.to_dict()["lang"] == "en"
        assert len(sample.twin.to_dict()["blocks"]) == len(record["blocks"])
        assert sample.clean.min() > 140
        labelled = np.zeros(sample.mask.shape, bool)
        for polygon in (word["polygon"] for line in record["lines"] for word in line["words"]):
            (left, top), (right, bottom) = np.min(polygon, 0).astype(int), np.max(polygon, 0).astype(int)
            labelled[max(0, top) : bottom + 1, max(0, left) : right + 1] = True
        assert labelled[sample.image[..., 0] < 110].mean() > 0.99


def test_own_text_is_translated_its_numbers_labelled_and_the_rest_erased(folder):
    own = {"text": "own"}
    sample = dataset(folder, own, lang="es", glossary=folder / "glossary.tsv", degrade="none")[0]
    assert sample.text == "ABIERTO HOY\n12.50"
    assert sample.to_dict()["translation"]["text"] == "OPEN TODAY\n12.50"
    assert sample.image[95:135].min() > 140
    with pytest.raises(OcrgenError, match="none of the photos' text has a translation into 'fi'"):
        prepare(dataset(folder, own, lang="fi"), 1, print)


@pytest.mark.parametrize(("row", "twin"), [("Please keep the", "Mantenga la\ngate closed"), ("Exit", None)])
def test_a_twin_of_own_text_leaves_its_sample_alone(tmp_path, row, twin):
    texts = [("Please keep the", 40, 40, 36), ("gate closed", 40, 85, 36)]
    Image.fromarray(photo(texts)[0]).save(tmp_path / "gate.png")
    (terms := tmp_path / "terms.tsv").write_text(f"en\tes\n{row}\tMantenga la\n")
    options = {"lang": "en", "to": "es", "glossary": terms, "degrade": "none"}
    alone, twinned = (dataset(tmp_path, {"text": "own"}, twin=one, **options)[0] for one in (False, True))
    assert alone.to_dict() == twinned.to_dict()
    assert np.array_equal(alone.image, twinned.image)
    assert len(alone.to_dict()["blocks"]) == (2 if twin else 1)
    assert twinned.twin.text == (twin or alone.text)


def test_negatives_are_the_bare_photo(folder):
    sample = dataset(folder, negatives=1, degrade="none")[0]
    assert (sample.text, sample.image.min() > 140) == ("", True)


def test_a_photo_that_cannot_be_cleaned_is_dropped(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(PhotoAnalyser, "_erase", lambda *_: None)
    with pytest.raises(OcrgenError, match="text still shows"):
        prepare(dataset(folder / "shop.png", {"looks": 0}, cache=tmp_path), 1, print)


def test_codes_and_a_line_that_the_frame_cuts_are_erased(tmp_path):
    image = photo([("OPEN TODAY", 40, 10, 36), ("Closed on all bank holidays", 20, 198, 28)])[0]
    for kind, left in (("Code128", 15), ("QRCode", 310)):
        code = zxingcpp.create_barcode("12345678", getattr(zxingcpp.BarcodeFormat, kind))
        modules = np.array(zxingcpp.write_barcode_to_image(code, scale=3, add_quiet_zones=False))[:63]
        image[95 : 95 + len(modules), left : left + modules.shape[1]][modules == 0] = 20
    assert len(zxingcpp.read_barcodes(image)) == 2 and image[-4:].min() < 60
    Image.fromarray(image).save(tmp_path / "ticket.png")
    assert dataset(tmp_path, negatives=1, degrade="none")[0].image.min() > 130


def test_an_object_that_looks_like_a_letter_is_not_text(tmp_path):
    image = np.full((300, 300, 3), (40, 110, 50), np.uint8)
    for angle in range(0, 180, 36):
        cv2.ellipse(image, (150, 150), (130, 22), angle, 0, 360, (250, 240, 200), -1)
    Image.fromarray(image).save(tmp_path / "flower.png")
    assert len(RapidOcr(OcrSettings(**QUICK["ocr"])).detect(image).quads)
    with pytest.raises(OcrgenError, match=r"\(no text: 1\)"):
        prepare(dataset(tmp_path), 1, print)


def test_a_damaged_cleaned_photo_is_cleaned_again(folder, tmp_path):
    def drawn():
        photos = dataset(folder / "shop.png", cache=tmp_path)
        prepare(photos, 1, print)
        return photos[0].image

    before = drawn()
    (stored,) = tmp_path.glob("photos/*.npy")
    data = stored.read_bytes()
    stored.unlink()
    stored.write_bytes(data[:500] + bytes(len(data) - 600) + data[-100:])
    assert (drawn() == before).all()


def test_a_run_verifies_and_refuses_changed_photos(folder, tmp_path, capsys):
    arguments = [
        "generate",
        "photos",
        "--out",
        str(tmp_path),
        "--count",
        "4",
        "--workers",
        "1",
        "--lang",
        "de",
    ]
    arguments += ["--set", f"photos.ocr={json.dumps(QUICK['ocr'])}", "--photos"]
    assert run([*arguments, str(folder)]) == 0
    assert run(["verify", str(tmp_path)]) == 0
    assert run([*arguments, str(folder / "shop.png")]) == 1
    assert "the photos changed" in capsys.readouterr().err


def test_the_recipe_asks_for_photos():
    with pytest.raises(OcrgenError, match="--photos"):
        ocrgen.Dataset("photos")
