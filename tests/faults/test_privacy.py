"""No credential and no local path is shown or stored."""

import fsspec
import pytest
from fault_kit import GENERATE
from fsspec.implementations.memory import MemoryFileSystem

import ocrgen
from ocrgen.core.privacy import last_name, public_name, without_credentials
from ocrgen.recipe import load_recipe
from ocrgen.shards import store


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("ftp://alice:secret@host/data is empty", "ftp://***@host/data is empty"),
        ("ftp://alice:s@c/r#t?@host:21/data", "ftp://***@host:21/data"),
        ("no such file: ftp:/alice:secret@host/a.txt; check", "no such file: ftp:/***@host/a.txt; check"),
        ("simplecache::https://token@host/data", "simplecache::https://***@host/data"),
        ("https://host/data?sv=1&sig=secret: gone", "https://host/data?***: gone"),
        *((same, same) for same in ("http://host:80/a@b", "hf://datasets/a/b@main", "abfs://box@account/a")),
        *((same, same) for same in ("hf:owner/model@main", "mail jane@example.com?", "C:/a@b")),
    ],
)
def test_credentials_are_hidden_and_nothing_else(text, shown):
    assert without_credentials(text) == str(ocrgen.OcrgenError(text)) == shown


@pytest.mark.parametrize(
    ("model", "name"),
    [
        *((f"hf:{path}", "hf:t5") for path in ("/home/jane/t5/", "~/t5", "../a/t5", "a/b/t5", r"C:\jane\t5")),
        ("/home/jane/sd", "sd"),
        ("lama:/home/jane/lama.onnx", "lama:lama.onnx"),
        *((same, same) for same in ("", "argos", "mine:Class", "hf:a/b@refs/pr/1", "lama:a/b/lama.onnx")),
    ],
)
def test_a_local_model_is_named_by_the_end_of_its_path(model, name):
    assert public_name(model) == name


def test_no_path_reaches_the_stored_recipe():
    models = {"translation.translator": "hf:", "backgrounds.diffusion.model": "", "photos.eraser": "lama:"}
    models |= {"photos.segmenter": "sam2:", "photos.ocr.detector": "", "photos.ocr.recogniser": ""}
    files = dict.fromkeys(("photos.ocr.characters", "fonts", "templates", "glossary", "cache"), "")
    recipe = load_recipe("words", set={key: f"{sort}/home/jane/x" for key, sort in (models | files).items()})
    assert "jane" not in str(recipe.without_paths())
    assert last_name("ftp://alice:secret@host") == "***@host"


class Guarded(MemoryFileSystem):
    """Stands in for a server with a login. As drivers do, it quotes the password when that is wrong."""

    protocol = "guarded"

    @classmethod
    def _strip_protocol(cls, path):
        if ":wrong-secret@" in path:
            raise ValueError("bad login 'wrong-secret'")
        return super()._strip_protocol(path.rpartition("@")[2])


def test_no_command_shows_or_stores_a_password(command, tmp_path):
    fsspec.register_implementation("guarded", Guarded, clobber=True)
    url = f"guarded://alice:top-secret@host/{tmp_path.name}"
    (tmp_path / "p.jsonl").write_text('{"key": "000000009", "text": "a"}\n')
    lines = {
        GENERATE.replace("data", url): 0,
        f"verify {url} --workers 1": 0,
        f"report {url}": 0,
        f"evaluate {url} --predictions p.jsonl --report scores.html --workers 1": 0,
        f"export {url} --format imagefolder --out exported": 0,
        f"verify {url}/absent": 1,
        f"verify {url.replace('top', 'wrong')}": 1,
        f"preview {url}": 1,
        f"verify data {url}": 2,
    }
    for line, wanted in lines.items():
        status, *said = command(line)
        assert (status, "secret" in "".join(said)) == (wanted, False), line
    assert "secret" not in repr(store.DatasetStore.at(url))
    for path in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
        assert b"top-secret" not in path.read_bytes()


def test_reports_name_no_local_folder(command, data, tmp_path):
    (tmp_path / "p.jsonl").write_text('{"key": "000000009", "text": "a"}\n')
    assert command(f"evaluate {data} --predictions p.jsonl --report scores.html --workers 1")[0] == 0
    assert command(f"report {data}")[0] == 0
    for path in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
        assert str(tmp_path).encode() not in path.read_bytes()
