import functools
import http.server
import json
import shutil
import socket
import sys
import threading

import pytest
import tiny_models

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.models import argos, seq2seq
from ocrgen.text.translation import Translations, TranslationSettings

pytestmark = pytest.mark.slow
SAID = {"en": "the door is open", "de": "die tür ist offen", "fr": "la porte est ouverte"}


def service(name, folder):
    return Translations(TranslationSettings(translator=name), Cache(folder / "cache"))


@pytest.fixture(scope="module")
def marians(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marian")
    pairs = ("de", "en"), ("en", "fr")
    return {(a, b): tiny_models.marian(folder / f"{a}-{b}", a, b, SAID[a], SAID[b]) for a, b in pairs}


def test_marian_translates_its_own_pair_only(marians, tmp_path):
    translations = service(f"hf:{marians['de', 'en']}", tmp_path)
    assert translations.translate([SAID["de"]], "de", "en")[0].text == SAID["en"]
    assert translations.pin("de", "en").licences == {"de-en": "cc-by-4.0"}
    assert translations.translate(["a-" * 249], "de", "en")[0].fault
    with pytest.raises(OcrgenError, match="only de to en"):
        translations.pin("de", "fr")


@pytest.mark.parametrize("nllb", [False, True])
def test_a_many_to_many_model_is_told_its_target(tmp_path, nllb):
    translations = service(f"hf:{tiny_models.many_to_many(tmp_path / 'model', nllb)}", tmp_path)
    for target in "de", "fr":
        assert translations.translate([SAID["en"]], "en", target)[0].text == SAID[target]
    with pytest.raises(OcrgenError, match="does not translate en to qaa"):
        translations.pin("en", "qaa")


def test_t5_small_translates_and_names_its_licence(tmp_path):
    translations = service("hf:google-t5/t5-small", tmp_path)
    assert translations.translate(["The door is open."], "en", "de")[0].text.startswith("Die Tür ist ")
    assert translations.pin("en", "de").licences == {"google-t5/t5-small": "apache-2.0"}
    with pytest.raises(OcrgenError, match="only en to de"):
        translations.pin("en", "ja")


def test_a_missing_extra_names_the_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "argostranslate.package", None)
    with pytest.raises(OcrgenError, match=r"pip install '\.\[argos\]'"):
        service("argos", tmp_path).pin("en", "de")


@pytest.fixture
def argos_index(tmp_path, monkeypatch):
    """A folder that is served as Argos's package index, and its address."""
    for variable in "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    from argostranslate import settings

    served, home = tmp_path / "served", tmp_path / "packages"
    served.mkdir()
    home.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(settings, "remote_package_index", f"{address}/index.json")
        monkeypatch.setattr(settings, "local_package_index", tmp_path / "index.json")
        monkeypatch.setattr(settings, "downloads_dir", tmp_path)
        monkeypatch.setattr(settings, "package_data_dir", home)
        monkeypatch.setattr(settings, "package_dirs", [home])
        yield served, address
        server.shutdown()


def test_argos_installs_what_it_needs_and_pivots_through_english(marians, argos_index, tmp_path):
    from ctranslate2.converters import TransformersConverter

    (served, address), index = argos_index, []
    for (source, target), model in marians.items():
        name = f"{source}_{target}"
        package = tmp_path / "built" / name
        TransformersConverter(str(model)).convert(str(package / "model"))
        config = package / "model" / "config.json"  # Argos's models add the end token themselves
        config.write_text(json.dumps(json.loads(config.read_text()) | {"add_source_eos": True}))
        shutil.copy(model / "pieces.model", package / "sentencepiece.model")
        metadata = {"package_version": "1.0", "from_code": source, "to_code": target}
        (package / "metadata.json").write_text(json.dumps(metadata))
        shutil.make_archive(str(served / name), "zip", package.parent, name)
        index.append(metadata | {"links": [f"{address}/{name}.zip"]})
    (served / "index.json").write_text(json.dumps(index))
    notes, translations = [], service("argos", tmp_path)
    assert translations.translate([SAID["de"]], "de", "fr", notes.append) == [(SAID["fr"], "argos", "")]
    assert sum("installing the Argos package" in note for note in notes) == 2
    assert list(translations.pin("de", "fr").licences) == ["Argos de_en 1.0", "Argos en_fr 1.0"]
    assert "argostranslate.translate" not in sys.modules
    with pytest.raises(OcrgenError, match="no package from de to ja"):
        translations.pin("de", "ja")


def test_a_wrong_or_damaged_argos_package_is_named(argos_index, tmp_path):
    (served, address), package = argos_index, tmp_path / "built" / "en_fr"
    (package / "model").mkdir(parents=True)
    metadata = {"package_version": "1.0", "from_code": "en", "to_code": "fr"}
    (package / "metadata.json").write_text(json.dumps(metadata))
    for name in "sentencepiece.model", "model/model.bin":
        (package / name).write_text("cut short")
    shutil.make_archive(str(served / "en_fr"), "zip", package.parent, package.name)
    mislisted = metadata | {"to_code": "de", "links": [f"{address}/en_fr.zip"]}
    (served / "index.json").write_text(json.dumps([mislisted]))
    with pytest.raises(OcrgenError, match="holds no package from en to de"):
        service("argos", tmp_path).pin("en", "de")
    with pytest.raises(OcrgenError, match="delete .*en_fr"):
        service("argos", tmp_path).translate([SAID["en"]], "en", "fr", print)


@pytest.mark.parametrize(
    ("tag", "code"), [("zh-Hant", "zt"), ("fil", "tl"), ("pt-BR", "pb"), ("de-AT", "de")]
)
def test_argos_without_its_index_names_the_command(argos_index, tmp_path, tag, code):
    with pytest.raises(OcrgenError, match=f"argospm install translate-en_{code}"):
        service("argos", tmp_path).pin("en", tag)


def test_argos_gives_up_on_a_silent_index(argos_index, tmp_path, monkeypatch):
    monkeypatch.setattr(argos, "_PATIENCE", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/index.json"
        monkeypatch.setattr("argostranslate.settings.remote_package_index", address)
        with pytest.raises(OcrgenError, match="out of reach"):
            service("argos", tmp_path).pin("en", "de")
    assert socket.getdefaulttimeout() is None


@pytest.mark.parametrize("fault", ["", "Library libcublas.so.12 is not found or cannot be loaded"])
def test_a_gpu_is_used_unless_it_lacks_its_libraries(marians, tmp_path, monkeypatch, fault):
    from ctranslate2 import Translator

    used, notes = [], []

    class Placed:
        def __init__(self, folder, device, **options):
            self.device, self.model = device, Translator(folder, **options)

        def translate_batch(self, *arguments, **options):
            used.append(self.device)
            if fault and self.device == "cuda":
                raise RuntimeError(fault)
            return self.model.translate_batch(*arguments, **options)

    monkeypatch.setattr("ctranslate2.Translator", Placed)
    monkeypatch.setattr("ctranslate2.get_cuda_device_count", lambda: 1)
    (found,) = service(f"hf:{marians['de', 'en']}", tmp_path).translate(
        [SAID["de"]], "de", "en", notes.append
    )
    assert (found.text, used[-1]) == (SAID["en"], "cpu" if fault else "cuda")
    assert any("on the CPU" in note and "libcublas" in note for note in notes) == bool(fault)


def test_every_language_of_nllb_and_m2m100_can_be_named():
    from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES as M2M
    from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES as NLLB

    nllb, m2m = (seq2seq._tokens_by_language(codes, "(.+)") for codes in (NLLB, M2M["m2m100"]))
    assert None not in {*nllb, *m2m} and (len(nllb), len(m2m)) == (len(NLLB), 100)
    named = "ko kor_Hang,ko-KR kor_Hang,ja jpn_Jpan,zh zho_Hans,zh-TW zho_Hant,ar arb_Arab,fa pes_Arab"
    named += ",no nob_Latn"
    named += (
        ",fil tgl_Latn,ps pbt_Arab,mg plt_Latn,om gaz_Latn,qu quy_Latn,yi ydd_Hebr,ku kmr_Latn,ms zsm_Latn"
    )
    for tag, token in map(str.split, named.split(",")):
        assert nllb[seq2seq._meaning(tag)] == token
    assert [m2m[seq2seq._meaning(tag)] for tag in ("ko", "nb", "fil", "nso")] == ["ko", "no", "tl", "ns"]
    # ICU takes these for another script, or none, so they need theirs spelt out: crh-Latn.
    scripted = {name for name, script in nllb if seq2seq._meaning(name) not in nllb}
    assert scripted == {"crh", "prs", "sat", "tzm"}
