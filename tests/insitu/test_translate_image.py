import json
import shutil

import numpy as np
import pytest
from insitu_photos import analyse, photo
from PIL import Image

from ocrgen.cli.main import run
from ocrgen.core.unicode import segments
from ocrgen.insitu.finding import TextBox
from ocrgen.insitu.strokes import widened
from ocrgen.labels.labeller import LabelSettings
from ocrgen.models.rapid import OcrSettings, RapidOcr
from ocrgen.pipeline.photo_translation import translate_photo
from ocrgen.recipe import load_recipe
from ocrgen.scene.model import Paint
from ocrgen.shards import schema
from ocrgen.text.translation.service import Translation


def command(folder, *inputs, to="es", boxed=True, out="out", more=()):
    options = ["--boxes", folder / "gt_shop.txt", "--set", "photos.looks=0"] if boxed else []
    options += ["--glossary", folder / "glossary.tsv", "--set", "photos.ocr.threads=1", "--masks", *more]
    return run(list(map(str, ["translate-image", *inputs, "--to", to, "--out", folder / out, *options])))


def opened(path):
    return np.asarray(Image.open(path))


def translated(library, image, lines, words, to="es"):
    def look_up(text):
        return Translation(words[text], "glossary") if text in words else Translation("", fault="unknown")

    return translate_photo(analyse(image, lines), look_up, "en", to, library, LabelSettings())


def test_words_are_replaced_and_numbers_are_untouched(shop):
    assert command(shop, shop / "shop.png") == 0
    record = json.loads((shop / "out/shop.json").read_bytes())
    assert (record["text"], record["lang"], record["translation"]["text"]) == (
        "ABIERTO HOY",
        "es",
        "OPEN TODAY",
    )
    report = record.pop("report")
    assert [(one["text"], one["reason"]) for one in report["left"]] == [("12.50", "number or code")]
    assert not schema.mismatch(record, schema.record_type(load_recipe({}).model_dump()))
    before, after, mask = (opened(shop / name) for name in ("shop.png", "out/shop.png", "out/shop.mask.png"))
    assert (before == after)[mask == 0].all()
    assert mask[:110].any()
    assert not mask[110:].any()
    assert opened(shop / "out/shop.clean.png").min() > 140
    assert (shop / "out/before-and-after.jpg").exists()


def test_text_that_cannot_fit_is_left_as_it_was(library):
    image, lines, _ = photo([("Exit", 180, 100, 14)])
    image[:, :172] = image[:, 212:] = image[:96] = image[122:] = 30
    after, mask, record = translated(library, image, lines, {"Exit": "Notausgang unbedingt freihalten"}, "de")
    assert (after == image).all()
    assert not mask.any()
    assert [one["reason"] for one in record["report"]["left"]] == ["text does not fit"]


def test_a_long_translation_stays_on_its_panel(library):
    image, lines, _ = photo([("Exit", 170, 80, 40)])
    image[:, :110] = image[:, 300:] = image[:50] = image[160:] = 30
    after, _, record = translated(library, image, lines, {"Exit": "Notausgang freihalten"}, "de")
    assert record["text"].split() == ["Notausgang", "freihalten"]
    assert (after[(image == 30).all(2)] == 30).all()


@pytest.mark.parametrize("darker", [1, 2])
def test_outlined_letters_stay_outlined_unless_the_fill_is_like_the_ground(library, darker):
    paint = Paint((255, 255, 255), outline=0.05, outline_colour=(150, 0, 0))
    image, lines, _ = photo([("OPEN", 60, 50, 90)], paint, darker=darker)
    after, _, record = translated(library, image, lines, {"OPEN": "ABIERTO"})
    assert record["text"] == "ABIERTO"
    assert (after[..., 1] < 40).sum() > 1000
    assert darker == 1 or (after[..., 2] > 240).sum() > 1000


def test_japanese_breaks_between_words_only(library):
    image, lines, _ = photo([("Keep out of", 100, 40, 36), ("the garden", 100, 85, 36)])
    text = "関係者以外は庭園に立ち入らないでください"
    rows = (
        translated(library, image, lines, {"Keep out of the garden": text}, "ja").record["text"].split("\n")
    )
    assert "".join(rows) == text
    assert len(rows) > 1
    assert set(np.cumsum([len(row) for row in rows[:-1]])) <= set(segments.inner_word_breaks(text, "ja"))


def test_rows_are_translated_when_their_block_is_not(library):
    image, lines, _ = photo([("Fresh bread", 100, 40, 30), ("Green tea", 100, 78, 30)])
    record = translated(library, image, lines, {"Green tea": "Té verde"}).record
    assert record["text"] == "Té verde"
    assert [one["text"] for one in record["report"]["left"]] == ["Fresh bread"]


@pytest.mark.parametrize(("to", "text", "direction"), [("es", "Abierto", "ltr"), ("zh", "今日营业", "ttb")])
def test_text_that_runs_down_is_replaced_where_it_stood(library, to, text, direction):
    image, (line,), ink = photo([("Open today", 60, 80, 44)])
    turned = TextBox(np.column_stack([len(image) - line.quad[:, 1], line.quad[:, 0]]), line.text)
    result = translated(library, np.rot90(image, -1).copy(), [turned], {"Open today": text}, to)
    assert [(one["text"], one["direction"]) for one in result.record["lines"]] == [(text, direction)]
    assert not result.mask[~widened(np.rot90(ink, -1), 30)].any()
    first, last = (np.mean(result.record["lines"][0]["words"][n]["polygon"], 0) for n in (0, -1))
    assert first[1] <= last[1]


def test_odd_files_are_handled_or_named_and_the_batch_goes_on(shop, capsys):
    source, folder = Image.open(shop / "shop.png"), shop / "in"
    for name in ("grey", "clear", "turned", "broken"):
        (folder / name).mkdir(parents=True)
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "N", 2: (51.0, 30.0, 0.0)}
    source.convert("L").save(folder / "grey/shop.png")
    source.convert("RGBA").save(folder / "clear/Shop.png")
    source.rotate(90, expand=True).save(folder / "turned/shop.jpg", exif=exif, quality=95)
    (folder / "broken/cut.jpg").write_bytes(b"\xff\xd8 no more")
    for _ in range(2):  # the second run must not take the first one's results for inputs
        assert command(shop, folder, shop / "missing.png", out="in/out") == 0
    told = capsys.readouterr().err
    assert "cut.jpg is not a readable picture" in told
    assert "missing.png" in told
    records = sorted((folder / "out").glob("*.json"))
    assert len({path.name.lower() for path in records}) == 3
    for path in records:
        assert json.loads(path.read_bytes())["text"] == "ABIERTO HOY"
        with Image.open(path.with_suffix(".png")) as result:
            assert (result.size, dict(result.getexif())) == (source.size, {})


def test_an_input_is_never_overwritten(shop, capsys):
    before = (shop / "shop.png").read_bytes()
    assert command(shop, shop / "shop.png", out=".") == 1
    assert "would overwrite" in capsys.readouterr().err
    assert (shop / "shop.png").read_bytes() == before


def test_a_record_of_the_users_is_kept_and_its_own_are_replaced(shop, capsys):
    (out := shop / "beside").mkdir()
    (out / "shop.json").write_text('{"mine": 1}')
    assert command(shop, shop / "shop.png", out="beside") == 1
    assert "shop.json exists" in capsys.readouterr().err
    assert [path.read_text() for path in out.iterdir()] == ['{"mine": 1}']
    (out / "shop.json").unlink()
    assert command(shop, shop / "shop.png", out="beside") == 0
    assert command(shop, shop / "shop.png", out="beside", more=["--set", "image.height=32"]) == 0
    assert "image.height is not used" in capsys.readouterr().err


def test_a_huge_photo_shrinks_with_its_boxes(shop, monkeypatch, capsys):
    monkeypatch.setattr("ocrgen.pipeline.photo_batch.MAX_PIXELS", 40_000)
    assert command(shop, shop / "shop.png") == 0
    record = json.loads((shop / "out/shop.json").read_bytes())
    assert record["width"] * record["height"] <= 40_400
    assert record["text"] == "ABIERTO HOY"
    assert "scaled down" in capsys.readouterr().err


@pytest.mark.slow
def test_detected_text_reads_back_and_a_rows_figures_keep_their_pixels(shop, capsys):
    image, _, _ = photo([("OPEN TODAY", 40, 30, 44), ("Total: 48213", 120, 130, 30)])
    Image.fromarray(image).save(shop / "shop.png")
    Image.new("RGB", (90, 1), "grey").save(shop / "blank.png")
    (shop / "glossary.tsv").write_text("en\tja\nOpen today\t本日営業\nTotal\t合計\n", "utf-8")
    assert command(shop, shop / "shop.png", shop / "blank.png", to="ja", boxed=False) == 0
    assert "blank.png: no text found" in capsys.readouterr().err
    after, ocr = opened(shop / "out/shop.png"), RapidOcr(OcrSettings(threads=1))
    assert "本日営業" in ocr.recognise(after, ocr.detect(after).quads).texts
    assert json.loads((shop / "out/shop.json").read_bytes())["text"] == "本日営業\n合計:"
    assert (after == image)[120:, 205:].all()


def lama_like(path, white):
    """A model with the interface of LaMa's export, which paints its hole in one grey."""
    from onnx import TensorProto, helper, save

    def tensor(name, channels):
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", channels, 64, 64])

    nodes = [
        helper.make_node("Mul", pair, [pair[0] + "s"]) for pair in (["image", "white"], ["mask", "grey"])
    ]
    nodes.append(helper.make_node("Add", ["images", "masks"], ["output"]))
    levels = [
        helper.make_tensor(name, TensorProto.FLOAT, [], [n])
        for name, n in (("white", white), ("grey", 77 * white / 255))
    ]
    graph = helper.make_graph(
        nodes, "lama", [tensor("image", 3), tensor("mask", 1)], [tensor("output", 3)], levels
    )
    save(helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)]), path)


@pytest.mark.parametrize("white", [255, 1])
def test_lama_fills_every_hole_in_crops_and_nothing_else(tmp_path, white):
    lama_like(tmp_path / "lama.onnx", white)
    image, lines, _ = photo([("OPEN TODAY", 2, 2, 64)])
    found = analyse(image, lines, eraser=f"lama:{tmp_path / 'lama.onnx'}")
    assert (found.clean == np.where(found.erased([0])[..., None], 77, image)).all()


@pytest.mark.parametrize(
    ("more", "message"),
    [(["--eraser", "magic"], "choose from fast, lama"), (["--lang", "es"], "another with --to")],
)
def test_bad_options_get_one_line(shop, capsys, more, message):
    assert command(shop, shop / "shop.png", more=more) == 1
    assert message in capsys.readouterr().err


def test_a_file_that_is_no_model_is_refused_before_any_work(shop, capsys):
    shutil.copy(shop / "shop.png", shop / "lama.onnx")
    assert command(shop, shop / "shop.png", more=["--eraser", f"lama:{shop / 'lama.onnx'}"]) == 1
    assert "cannot load the model" in capsys.readouterr().err
    assert not (shop / "out").exists()


@pytest.mark.slow
def test_the_real_sam_2_outlines_the_strokes():
    image, lines, ink = photo([("OPEN", 60, 40, 100)])
    box = analyse(image, lines, segmenter="sam2").boxes[0]
    (left, top, right, bottom), found = box.in_photo(box.ink, image.shape[1::-1])
    truth = ink[top:bottom, left:right]
    assert (found & truth).sum() / (found | truth).sum() > 0.5
