import sys
import uuid

import cv2
import numpy as np
import pytest
import tiny_models

from ocrgen import Dataset, OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.materials import prompts
from ocrgen.materials.pictures import BackgroundPicture, load_picture
from ocrgen.materials.scenery import places
from ocrgen.models.diffusion import Diffuser
from ocrgen.models.rapid import OcrSettings, RapidOcr
from ocrgen.pipeline.prepare import prepare
from ocrgen.pipeline.prepare.backgrounds import cleared


def wall(*rows):
    image = np.full((360, 480, 3), (200, 190, 170), np.uint8)
    for y in rows:
        cv2.putText(image, "OPEN ALL DAY", (20, y), cv2.FONT_HERSHEY_SIMPLEX, 1.8, (20, 20, 20), 4)
    return image


def prepared(dataset, count=1):
    notes = []
    return prepare(dataset, count, notes.append), notes


@pytest.fixture(scope="module")
def ocr():
    return RapidOcr(OcrSettings(threads=1, longest_side=480))


@pytest.mark.slow
def test_text_is_found_and_read(ocr):
    quads, scores = ocr.detect(wall(100))
    assert len(quads) == len(scores) == 1
    assert 40 < quads[0, :, 1].mean() < 110
    assert ocr.recognise(wall(100), [quads[0], np.zeros((4, 2))]).texts == ["OPEN ALL DAY", ""]
    assert not len(ocr.detect(wall()[:3, :200]).quads)


@pytest.mark.slow
def test_a_low_threshold_detector_has_lower_thresholds(ocr):
    usual, low_threshold = (
        one._detector.postprocess_op for one in (ocr, RapidOcr(ocr.settings, low_threshold=True))
    )
    assert low_threshold.thresh < usual.thresh and low_threshold.box_thresh < usual.box_thresh


@pytest.mark.slow
def test_text_in_the_users_backgrounds_is_cropped_away_or_dropped(tmp_path, ocr):
    cv2.imwrite(str(tmp_path / "edge.png"), wall(60))
    cv2.imwrite(str(tmp_path / "full.png"), wall(60, 140, 220, 300))
    assert (
        sum(
            "taken to hold no text" in note
            for note in prepared(Dataset("signs", lang="en", backgrounds=tmp_path))[1]
        )
        == 1
    )
    dataset = Dataset("signs", lang="en", backgrounds={"folders": tmp_path, "check": True})
    assert prepared(dataset)[0].passed_over["backgrounds"] == {"yours": 1}
    (kept,) = dataset.resources.scenery.backgrounds.fitting("cafe", "wall", places())
    image = load_picture(kept.stored).image
    assert image.min() > 150
    assert not len(ocr.detect(image).quads)
    whole = kept.stored.read_bytes()
    kept.stored.write_bytes(whole[:900] + bytes(50) + whole[950:])
    prepared(dataset)
    assert kept.stored.read_bytes()[:-8] == whole[:-8]  # all but the time in its seal


@pytest.mark.slow
def test_a_pool_is_generated_once_and_drawn_from(tmp_path, monkeypatch):
    model = tiny_models.stable_diffusion(tmp_path / "tiny")
    (model / "unseen.txt").write_text(uuid.uuid4().hex)  # a revision that the shared cache lacks
    options = {
        "diffusion": str(model),
        "set": {"backgrounds.diffusion.pool": 2, "backgrounds.diffusion.steps": 2},
    }
    dataset = Dataset("signs", lang="en", degrade="none", **options)
    with pytest.raises(OcrgenError, match="ocrgen prepare"):
        dataset[0]
    provenance, _ = prepared(dataset)
    assert provenance.licences["models"]["tiny"] == "openrail"
    assert "diffusion" in provenance.hashes
    assert not np.array_equal(dataset[0].image, Dataset("signs", lang="en", degrade="none")[0].image)
    monkeypatch.delattr(Diffuser, "paint")
    monkeypatch.setitem(sys.modules, "diffusers", None)
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    elsewhere = Dataset("signs", lang="en", degrade="none", **options)
    assert prepared(elsewhere, 9)[0] == provenance
    assert np.array_equal(elsewhere[0].image, dataset[0].image)


@pytest.mark.slow
def test_one_huge_letter_is_text_too(ocr):
    image = cv2.putText(wall(), "R", (130, 290), cv2.FONT_HERSHEY_SIMPLEX, 10, (20, 20, 20), 24)
    assert cleared(image, ocr) is None


def test_a_missing_extra_stops_the_run(monkeypatch):
    monkeypatch.setitem(sys.modules, "diffusers", None)
    with pytest.raises(OcrgenError, match=r"pip install '\.\[diffusion\]'"):
        prepared(Dataset("signs", lang="en", diffusion="some/model"))


def test_every_setting_has_its_prompts():
    assert set(prompts.SUBJECTS) == {
        (name, behind) for name in places() for behind in ("desk", "wall", "view")
    }


def test_crops_seek_calm_and_take_the_pictures_light():
    image = np.linspace((250, 210, 150), (120, 100, 70), 400).astype(np.uint8)[None].repeat(400, 0)
    image[:, 240:] = np.random.default_rng(0).integers(0, 140, (50, 20, 1)).repeat(8, 0).repeat(8, 1)
    crops = [BackgroundPicture.of(image).varied(stream(n), recolour=False) for n in range(40)]
    busy = [
        np.mean(np.ptp(crop[:, crop.shape[1] // 5 : -crop.shape[1] // 5, 0], axis=0) > 0)
        for crop, _, _ in crops
    ]
    assert np.mean(busy) < 0.15  # a third of the whole picture's middle is busy
    _, (across, down), (red, _, blue) = crops[0]
    assert across > down > 0
    assert red > blue
