"""Language files, tried on a copy of the package as someone who adds a language would."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ocrgen
from ocrgen.core import language_data
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import builtin
from ocrgen.core.languages import BUILT_IN, FOLDER, WITH_DATA, files_of
from ocrgen.pipeline.prepare.provenance import input_hashes

SWEDISH = """
[words]
wordfreq = "sv"
[names.pools]
town = ["Växjö"]
[regions.SE]
phones = ["070-### ## ##"]
"""
TRIAL = """
import json, ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.language_data import language_data
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.seeds import stream
from ocrgen.text.content import Locale
from ocrgen.text.writer import Writer
from ocrgen.pipeline.prepare.checks import check_drawn_languages
check_drawn_languages(ocrgen.Dataset("words", lang="sv"), False, print)
writer = Writer("sv", "", stream("trial"), Cache.at())
print(json.dumps({
    "built_in": BUILT_IN,
    "words": [one.text for one in ocrgen.Dataset("words", lang="sv").samples(range(60))],
    "receipt": ocrgen.Dataset("receipts", lang="gl")[0].text,
    "phone": writer.phone().say(Locale("sv")),
    "town": writer.town().say(Locale("sv")),
    "regional": language_data("pt-PT").names.model_dump(),
}))
"""


@pytest.mark.parametrize("lang", WITH_DATA)
def test_every_file_is_valid_and_serves_its_own_tag(lang):
    assert files_of(lang)[-1] == lang
    assert language_data.language_data(lang).model_fields_set


@pytest.mark.parametrize(("tag", "files"), [("pt-BR", ["pt"]), ("zh-TW", ["zh-Hant"]), ("hi-Latn", [])])
def test_a_tag_is_served_by_the_file_of_its_language_and_script(tag, files):
    assert files_of(tag) == files


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[words]\nwordfrq = 'sv'", "words.wordfrq"),
        ("[address]\norder = '{city}'", "address.order"),
        ("[a", "not TOML"),
    ],
)
def test_a_mistake_names_its_file_and_key(text, cause, tmp_path):
    (tmp_path / "sv.toml").write_text(text)
    with pytest.raises(OcrgenError, match=f"sv.toml.*{cause}"):
        language_data._read(tmp_path / "sv.toml")


@pytest.mark.parametrize("name", ["de.toml", "phrases/de.toml", "shared/regions.toml"])
def test_the_input_hashes_cover_every_language_file(name, tmp_path, monkeypatch):
    dataset = ocrgen.Dataset("receipts", lang="en")
    before = input_hashes(dataset)
    monkeypatch.setattr(language_data, "FOLDER", shutil.copytree(FOLDER, tmp_path / "languages"))
    assert input_hashes(dataset) == before
    with (tmp_path / "languages" / name).open("a") as file:
        file.write("# changed\n")
    assert [key for key, value in input_hashes(dataset).items() if value != before[key]] == ["phrasebook"]


@pytest.mark.slow
def test_a_language_is_added_by_its_files_alone(tmp_path):
    shutil.copytree(Path(ocrgen.__file__).parent, tmp_path / "ocrgen")
    for name in ("fonts", "recipes", "templates"):
        (tmp_path / name).symlink_to(builtin(name))
    folder = tmp_path / "ocrgen" / "text" / "languages"
    (folder / "sv.toml").write_text(SWEDISH, "utf-8")
    (folder / "pt-PT.toml").write_text("[names]\nfaker = ['pt_PT']")
    shutil.copy(folder / "phrases" / "es.toml", folder / "phrases" / "gl.toml")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", TRIAL], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    found = json.loads(run.stdout)
    assert found["built_in"] == [*BUILT_IN, "gl"]
    assert set("åäö") & set("".join(found["words"]).lower())
    assert "total" in found["receipt"].lower()
    assert found["phone"].startswith("070-") and found["town"] == "Växjö"
    assert found["regional"]["faker"] == ["pt_PT"] and "Vila {f}" in found["regional"]["shapes"]["town"]
