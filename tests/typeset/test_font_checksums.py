import dataclasses
import shutil

import pytest

import ocrgen
from ocrgen.core import cache as caching
from ocrgen.core.errors import OcrgenError
from ocrgen.typeset import library
from ocrgen.typeset.catalogue import catalogue, check_files


@pytest.fixture
def copied(tmp_path):
    """A built-in family of one face, whose file a test may damage."""
    family = catalogue()[0]
    face = dataclasses.replace(family.faces[0], path=tmp_path / "font.ttf")
    shutil.copy(family.faces[0].path, face.path)
    return dataclasses.replace(family, faces=(face,))


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(b"other"), lambda path: path.unlink()])
def test_a_changed_built_in_font_stops_a_run_before_it_draws(copied, damage, tmp_path, monkeypatch):
    monkeypatch.setattr(library, "catalogue", lambda: (copied, *catalogue()[1:]))
    damage(copied.faces[0].path)
    with pytest.raises(OcrgenError, match=rf"^the font .*font.ttf .* --force-reinstall {copied.package}$"):
        ocrgen.generate("words", tmp_path / "out", 2, workers=1, lang="en")
    assert not list(tmp_path.glob("out/*.tar"))


def test_a_font_is_read_once(copied, tmp_path, monkeypatch):
    read, sha256 = [], caching.sha256
    monkeypatch.setattr(caching, "sha256", lambda path: read.append(path) or sha256(path))
    for _ in range(2):
        check_files([copied], caching.Cache(tmp_path / "cache"))
    assert read.count(copied.faces[0].path) == 1
