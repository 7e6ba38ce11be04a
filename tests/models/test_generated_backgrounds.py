import sys
import uuid

import cv2
import numpy as np
import pytest
import tiny_models

from ocrgen import Dataset, OcrgenError
from ocrgen.core.cache import Cache
from ocrgen.core.seeds import stream
from ocrgen.core.unicode.segments import reading_order
from ocrgen.materials import prompts
from ocrgen.materials.pictures import BackgroundPicture, load_picture
from ocrgen.materials.scenery import places
from ocrgen.materials.screening import Screener
from ocrgen.models.diffusion import Diffuser, DiffusionSettings
from ocrgen.models.lama import Lama
from ocrgen.models.rapid import OcrSettings, RapidOcr
from ocrgen.pipeline.prepare import prepare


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
    bare = Dataset("signs", lang="en", backgrounds=tmp_path)
    (kept,) = bare.resources.scenery.backgrounds.fitting("cafe", "wall", places())
    dataset = Dataset("signs", lang="en", backgrounds=tmp_path)
    provenance, notes = prepared(dataset)
    assert provenance.passed_over["backgrounds"] == {"yours": 1}
    assert "dropped 1 of your backgrounds for the text in them: full.png" in notes
    assert (dataset[0].image == bare[0].image).all()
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
def test_one_huge_letter_is_text_too():
    image = cv2.putText(wall(), "R", (130, 290), cv2.FONT_HERSHEY_SIMPLEX, 10, (20, 20, 20), 24)
    assert Screener().cleared(image) is None


@pytest.mark.slow
def test_a_turbo_model_loads_as_fp16_runs_unguided_and_names_its_licence(tmp_path, monkeypatch):
    model = tiny_models.stable_diffusion(tmp_path / "sd-turbo")
    for weights in list(model.glob("*/*.safetensors")):
        weights.rename(weights.with_suffix(".fp16.safetensors"))
    (model / "README.md").write_text("---\npipeline_tag: text-to-image\n---\n")
    (model / "LICENSE.md").write_text("\n# A COMMUNITY LICENSE AGREEMENT\n\nTerms.")
    diffuser = Diffuser(DiffusionSettings(model=str(model)), Cache(tmp_path / "cache"))
    assert diffuser.source.identity.licences == {"sd-turbo": "A COMMUNITY LICENSE AGREEMENT"}
    assert diffuser.paint(["a wall"], [0], "text")[0].any()
    assert (diffuser._pipeline.guidance_scale, diffuser._pipeline.num_timesteps) == (0, 4)

    monkeypatch.setattr(Diffuser, "paint", lambda self, texts, *_: [wall() * 0] * len(texts))
    with pytest.raises(OcrgenError, match="black, from the model's safety checker"):
        prepared(Dataset("signs", lang="en", diffusion=str(model)))


@pytest.mark.parametrize(
    ("seen", "read"),
    [
        ("OPEN 24", "OPEN 24"),
        ("مخرج الطوارئ"[::-1], "مخرج الطوارئ"),
        ("25 " + "البوابة"[::-1], "البوابة 25"),
        ("١٢٣ " + "غرفة"[::-1], "غرفة ١٢٣"),
        ("(ATM) " + "صراف آلي"[::-1], "صراف آلي (ATM)"),
        ("Welcome to " + "חיפה"[::-1], "Welcome to חיפה"),
    ],
)
def test_what_is_seen_from_left_to_right_is_put_in_reading_order(seen, read):
    assert reading_order(seen) == read


@pytest.mark.slow
def test_a_recogniser_with_arabic_letters_reads_from_the_right(tmp_path):
    ocr, quad = RapidOcr(OcrSettings(threads=1)), [(0, 40), (480, 40), (480, 120), (0, 120)]
    decoder, arabic = ocr._recogniser.postprocess_op, str.maketrans("OPENALDY", "بتثجحخدر")
    decoder.character = [letter.translate(arabic) for letter in decoder.character]
    assert ocr.recognise(wall(100), [quad]).texts == ["OPEN ALL DAY".translate(arabic)[::-1]]


@pytest.mark.slow
def test_the_onnx_models_ask_for_a_gpu_where_there_is_one(tmp_path, monkeypatch):
    asked, offered = [], ["TensorrtExecutionProvider", "CUDAExecutionProvider", "CPUExecutionProvider"]

    def session(*_, providers, **__):
        asked.append([one if isinstance(one, str) else one[0] for one in providers])
        raise RuntimeError("no more is needed")

    rapid = "rapidocr.inference_engine.onnxruntime"
    for module in "onnxruntime", f"{rapid}.main":
        monkeypatch.setattr(f"{module}.InferenceSession", session)
    for module in "onnxruntime", f"{rapid}.provider_config":
        monkeypatch.setattr(f"{module}.get_available_providers", lambda: offered)
    monkeypatch.setattr(f"{rapid}.provider_config.get_device", lambda: "GPU")
    (tmp_path / "lama.onnx").touch()
    for load in lambda: RapidOcr().detect(wall()), lambda: Lama(str(tmp_path / "lama.onnx")).identity:
        with pytest.raises(OcrgenError, match="no more is needed"):
            load()
    assert asked == [offered[1:]] * 2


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
