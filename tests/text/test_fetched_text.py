"""Published text and URLs, through the real clients, from a local stand-in for the hub."""

import gzip
import json
import pickle
import shutil
import socket
import threading
from pathlib import Path

import huggingface_hub.constants
import pytest
from corpus_kit import parquet, rows, texts
from hub_stand_in import Hub

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.core.unicode import segments
from ocrgen.pipeline.corpora import open_corpus
from ocrgen.recipe import load_recipe
from ocrgen.run import on_slurm
from ocrgen.run.generation import plan
from ocrgen.text.content import Locale
from ocrgen.text.corpus import Corpus, downloads, published

WIKIPEDIA = "wikimedia/wikipedia/20231101.{}/train-00000-of-00001.parquet"
FINEWEB = "HuggingFaceFW/fineweb-2/data/{}/train/000_00000.parquet"
OPUS = "Helsinki-NLP/opus-100/{}/train-00000-of-00001.parquet"


def articles(bodies, **options):
    return parquet([{"id": str(n), "title": "T", "text": body} for n, body in enumerate(bodies)], **options)


def pairs(code, pattern, count=200):
    table = [{"translation": {"en": f"Room {n} is free.", code: pattern.format(n)}} for n in range(count)]
    return parquet(table)


TOWNS = [
    f"Town {n} lies on a river. Its mill is number {n}.\n\nIt is old. Street {n} is wide." for n in range(300)
]


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", server.url)
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"  # made from the endpoint on import
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)

        def only_the_stand_in(host, port, *more, resolve=socket.getaddrinfo, **options):
            assert (host, port) == server.server_address
            return resolve(host, port, *more, **options)

        monkeypatch.setattr(socket, "getaddrinfo", only_the_stand_in)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        huggingface_hub.HfFileSystem.clear_instance_cache()
        server.files[WIKIPEDIA.format("en")] = articles(TOWNS, row_group_size=20)
        yield server
        server.shutdown()


def fetched(text, lang="en", **more):
    recipe = load_recipe("documents", text=text, lang=lang, **more)
    return open_corpus(recipe, Cache(Path("cache").absolute()), None, 0)


def whole(text, lang):
    return Corpus.open(load_recipe({}, text=text).text, Cache(Path("cache").absolute()), [lang], [])


def test_a_run_records_the_revision_and_the_licence_and_then_needs_no_network(hub):
    ocrgen.generate("lines", "out", 3, workers=1, lang="en", text="wikipedia", cache="cache")
    licences = json.loads(Path("out/manifest.json").read_bytes())["licences"]["text"]
    assert licences[f"wikimedia/wikipedia at {hub.commit} (by Wikipedia's contributors)"] == "CC-BY-SA-3.0"
    assert "your text" not in licences
    before = fetched("wikipedia")
    hub.commit, hub.requests = "b" * 40, []
    shutil.rmtree("cache/corpus")
    with downloads.forbidden():
        after = fetched("wikipedia")
    assert (after.hashes, rows(after), hub.requests) == (before.hashes, rows(before), [])
    pinned = fetched("wikipedia", set={"text.revisions": {"wikimedia/wikipedia": "c" * 40}})
    assert "c" * 40 in next(iter(pinned.contents.licences))


@pytest.mark.parametrize("text", ["wikipedia", "{}/a.txt"])
def test_a_worker_never_fetches(hub, text):
    with downloads.forbidden(), pytest.raises(OcrgenError, match="ocrgen prepare"):
        fetched(text.format(hub.url))
    assert not hub.requests


@pytest.mark.parametrize(
    ("name", "lang", "path", "text"),
    [
        ("fineweb", "en", "HuggingFaceFW/fineweb/sample/10BT/000_00000.parquet", "It rains."),
        ("fineweb", "zh", FINEWEB.format("cmn_Hani"), "下雨了。"),
        ("fineweb", "ar", FINEWEB.format("arb_Arab"), "إنها تمطر."),
        ("fineweb", "sr-Latn", FINEWEB.format("srp_Latn"), "Pada kiša."),
        ("wikipedia", "nb", WIKIPEDIA.format("no"), "Det regner."),
        ("wikipedia", "pt-BR", WIKIPEDIA.format("pt"), "Chove."),
        ("wikipedia", "sq", WIKIPEDIA.format("sq"), "Bie shi."),
    ],
)
def test_each_language_is_found_under_its_repositorys_code(hub, name, lang, path, text):
    others = [FINEWEB.format("srp_Cyrl"), FINEWEB.format("arb_Latn"), WIKIPEDIA.format("als")]
    hub.files |= dict.fromkeys(others, articles(["Wrong."])) | {path: articles([text])}
    assert texts(whole(name, lang), lang) == [text]


def test_web_text_is_cleaned_and_an_articles_lines_stay_in_order(hub):
    page = "Home\nIn\nHistory\nThe town grew. It fell (; 1850).\nЭто другой язык.\nAt www.a.b.\n1 2 3 4.\n"
    hub.files[WIKIPEDIA.format("en")] = articles(
        [page + "It rose again.\n1952 births", "The town grew. So did I."]
    )
    corpus = whole("wikipedia", "en")
    assert texts(corpus) == ["History", "The town grew.", "It rose again.", "So did I."]
    assert sorted(corpus.contents.passed_over.values()) == [1, 1, 1, 5]


def test_simplified_and_traditional_chinese_are_kept_apart(hub):
    hub.files[WIKIPEDIA.format("zh")] = articles(["这个国家很大。\n這個國家很大。"])
    assert texts(whole("wikipedia", "zh"), "zh") == ["这个国家很大。"]
    assert texts(whole("wikipedia", "zh-Hant"), "zh-Hant") == ["這個國家很大。"]


@pytest.mark.parametrize(("name", "to"), [("wikipedia", None), ("opus", "de,fr")])
def test_splits_share_no_sentence(hub, name, to):
    hub.files[OPUS.format("de-en")] = pairs("de", "Zimmer {} ist frei.")
    doubled = [{"en": f"Room {n} is free. Room {n + 1} is free.", "fr": f"Salle {n}."} for n in range(200)]
    hub.files[OPUS.format("en-fr")] = parquet([{"translation": pair} for pair in doubled])
    splits = [
        {one for text in texts(fetched(name, to=to, split=split)) for one in segments.sentences(text, "en")}
        for split in ("train", "validation", "test")
    ]
    assert len(set.union(*splits)) == sum(map(len, splits)) == {"wikipedia": 901, "opus": 200}[name]
    assert len(splits[0]) > 4 * len(splits[2]) > 0


def test_the_users_own_file_beside_it_is_not_split():
    Path("own.txt").write_text("\n".join(f"Mine {n}." for n in range(20)))
    assert sum("Mine" in text for text in texts(fetched(["own.txt", "wikipedia"], split="test"))) == 20


def test_opus_translates_into_each_target(hub):
    patterns = {"de": "Zimmer {} ist frei.", "fr": "Salle {} est libre."}
    hub.files[OPUS.format("de-en")] = pairs("de", patterns["de"])
    hub.files[OPUS.format("en-fr")] = pairs("fr", patterns["fr"], 30)
    corpus = fetched("opus", to="de,fr")
    for index in range(20):
        for target, pattern in patterns.items():
            said = corpus.for_sample(index).paragraph("en", target, stream(index), 1).sentences[0]
            assert said.say(Locale(target)) == pattern.format(said.say(Locale("en")).split()[1])
    record = ocrgen.Dataset("lines", lang="de", text="opus", twin=True, cache="cache")[0].to_dict()
    assert record["translation"]["text"].startswith("Room")
    with pytest.raises(OcrgenError, match="English only"):
        fetched("opus", "de", to="fr")


@pytest.mark.slow
def test_only_the_budget_is_fetched_and_a_broken_download_goes_on(hub, monkeypatch):
    monkeypatch.setattr(published, "_PIECE_BYTES", 500_000)
    bodies = [f"Town {n} lies on a {'long ' * 150}river." for n in range(12_000)]
    data = hub.files[WIKIPEDIA.format("en")] = articles(bodies, row_group_size=500, compression="none")
    hub.fails_after = 2_500_000
    with pytest.raises(OcrgenError, match="cannot fetch wikipedia.*run again"):
        fetched("wikipedia", set="text.fetch_mb=3")
    hub.fails_after, hub.sent = None, 0
    corpus = fetched("wikipedia", set="text.fetch_mb=3")
    assert sum(corpus.characters("en").values()) == pytest.approx(0.8 * 3e6, rel=0.05)
    resumed, hub.sent = hub.sent, 0
    shutil.rmtree("cache")
    assert rows(fetched("wikipedia", set="text.fetch_mb=3")) == rows(corpus)
    assert resumed < hub.sent < len(data) / 2


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({WIKIPEDIA.format("de"): b""}, {}, "wikipedia has no text in 'en'"),
        ({"wikimedia/wikipedia/data/en.parquet": b""}, {}, "layout .* has changed"),
        ({WIKIPEDIA.format("en"): parquet([{"body": "x"}])}, {}, "has changed .*no column 'text'"),
        ({WIKIPEDIA.format("en"): b"not Parquet"}, {}, "cannot fetch"),
        ({}, {"set": {"text.revisions": {"wikimedia/wikipedia": "old"}}}, "no such revision"),
    ],
)
def test_a_fault_at_the_source_is_one_line(hub, files, options, message):
    hub.files = files
    with pytest.raises(OcrgenError, match=message):
        fetched("wikipedia", **options)


def test_no_network_is_one_line(monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(OcrgenError, match="cannot fetch wikipedia.*check the network"):
        fetched("wikipedia")


def test_a_file_with_the_name_of_published_text_must_be_written_as_a_path():
    Path("opus").write_text("Mine.")
    with pytest.raises(OcrgenError, match=r"write \./opus"):
        fetched("opus")
    assert texts(fetched("./opus")) == ["Mine."]


@pytest.mark.parametrize(
    "url", ["{}/o/r/d/a.txt.gz?token=secret", "hf://datasets/o/r/d/a.txt.gz", "hf://datasets/o/r/d/*.gz"]
)
def test_a_url_is_fetched_once_and_again_if_its_copy_is_damaged(hub, url):
    hub.files["o/r/d/a.txt.gz"] = gzip.compress(b"One.\nTwo.")
    url = url.format(hub.url)
    assert texts(fetched(url)) == ["One.", "Two."]
    hub.requests.clear()
    assert fetched(url).size("en") == 2
    assert not hub.requests
    next(Path("cache").rglob("a.txt.gz")).write_bytes(gzip.compress(b"Other."))
    assert texts(fetched(url)) == ["One.", "Two."]
    assert not [
        path for path in Path("cache").rglob("*") if path.is_file() and b"secret" in path.read_bytes()
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", None, "not found"),
        ("a.txt", b"<!doctype html><p>Sign in", "web page"),
        ("a.parquet", articles(TOWNS)[:-9], "not a whole Parquet"),
        ("a.txt.gz", gzip.compress("\n".join(TOWNS * 20).encode())[:-9], "not a whole gzip"),
    ],
    ids=range(4),
)
def test_a_broken_download_never_enters_the_cache(hub, name, data, message):
    hub.files[name] = data
    with pytest.raises(OcrgenError, match=message) as caught:
        fetched(f"{hub.url}/{name}?token=secret")
    assert "secret" not in str(caught.value)
    assert not list(Path("cache").glob("fetched/*"))


def test_a_job_file_names_the_caches_copy_and_not_the_token(hub):
    hub.files["a.txt"] = b"One.\nTwo."
    dataset = ocrgen.Dataset("words", lang="en", text=f"{hub.url}/a.txt?token=secret", cache="cache")
    job, _ = plan(dataset, Path("out"), 2, None, print)
    with on_slurm._without_credentials(job) as stored:
        assert b"secret" not in pickle.dumps(stored)
        assert ocrgen.Dataset(stored.recipe).resources.corpus.hashes == dataset.resources.corpus.hashes


def test_a_url_with_a_password_is_refused_without_showing_it(hub):
    with pytest.raises(OcrgenError, match="password") as caught:
        fetched(hub.url.replace("//", "//alice:secret@") + "/a.txt")
    assert "secret" not in str(caught.value)
