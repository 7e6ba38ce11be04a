import sys

import numpy as np
import pytest
from PIL import Image

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.core.pictures import read_picture


def test_pictures_read_the_same_however_they_were_saved(tmp_path):
    grey = np.tile(np.arange(0, 240, 4, dtype=np.uint8), (30, 1))
    plain = Image.fromarray(grey)
    turned = Image.Exif()
    turned[0x0112] = 6
    plain.save(tmp_path / "grey.png")
    plain.convert("CMYK").save(tmp_path / "cmyk.tif")
    plain.convert("RGBA").save(tmp_path / "alpha.png")
    plain.convert("P").save(tmp_path / "palette.gif")
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "deep.png")
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "deep.tif")
    for white in (1, 255, 65535):
        Image.fromarray(grey * np.float32(white / 255)).save(tmp_path / f"float-{white}.tif")
    Image.fromarray(grey.astype(np.int32)).save(tmp_path / "wide.tif")
    for suffix in ("jpg", "jfif", "png"):
        plain.rotate(90, expand=True).save(tmp_path / f"turned.{suffix}", exif=turned, quality=98)
    for path in tmp_path.iterdir():
        assert np.abs(read_picture(path, 500).astype(int) - grey[..., None]).max() <= 3, path.name


def test_transparency_is_white(tmp_path):
    Image.new("RGBA", (4, 4), (0, 0, 0, 0)).save(tmp_path / "clear.png")
    assert read_picture(tmp_path / "clear.png").min() == 255


@pytest.mark.slow
def test_a_huge_picture_is_reduced_and_one_past_the_limit_is_refused(tmp_path):
    Image.new("L", (10_000, 10_000), 90).save(tmp_path / "huge.jpg")
    assert read_picture(tmp_path / "huge.jpg", 1600).shape == (1600, 1600, 3)
    Image.new("1", (14_000, 14_000)).save(tmp_path / "past.png")
    with pytest.raises(OcrgenError, match="limit of 150 megapixels"):
        read_picture(tmp_path / "past.png", 1600)


def test_scenes_and_crops_stand_on_the_users_pictures_and_broken_ones_are_skipped(tmp_path):
    Image.new("RGB", (3, 2), (250, 10, 250)).save(tmp_path / "tiny.png")
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8\xff")
    for recipe in ("words", "signs"):
        dataset = ocrgen.Dataset(
            recipe, lang="en", backgrounds={"folders": tmp_path, "check": False}, degrade="none"
        )
        assert [path.name for path in dataset.resources.scenery.backgrounds.skipped] == ["broken.jpg"]
        for index in range(4):
            red, green, blue = dataset[index].image.reshape(-1, 3).T
            assert ((red > 150) & (green < 20) & (blue > 150)).any()
    (tmp_path / "tiny.png").unlink()
    with pytest.raises(OcrgenError, match="none of the 1 pictures is usable"):
        ocrgen.Dataset("words", backgrounds=tmp_path)


def test_linked_folders_and_jfif_are_read_and_heic_is_named(tmp_path):
    for folder in ("given", "elsewhere"):
        (tmp_path / folder).mkdir()
    Image.new("RGB", (8, 8), "red").save(tmp_path / "elsewhere/wall.JFIF", "JPEG")
    (tmp_path / "given/IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    (tmp_path / "given/cafe").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/loop").symlink_to(tmp_path)
    found = ocrgen.Dataset("words", backgrounds=tmp_path / "given").resources.scenery.backgrounds
    assert [one.folders for one in found.own] == [("cafe",)]
    assert "HEIC is not supported" in found.skipped[tmp_path / "given/IMG_1.HEIC"]


def test_without_the_extra_pictures_must_be_declared_clean(tmp_path, monkeypatch):
    Image.new("RGB", (8, 8), "red").save(wall := tmp_path / "wall.png")
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    options = {"lang": "en", "backgrounds": wall, "cache": tmp_path / "cache"}
    with pytest.raises(OcrgenError, match=r"^[^\n]*'insitu' extra.*--set backgrounds.check=false$"):
        ocrgen.Dataset("words", **options)[0]
    assert ocrgen.Dataset("words", **options, set="backgrounds.check=false")[0].text
