import os
import re
import shlex
import shutil
import signal
import subprocess
import sys

import httpx
import pytest
from web_kit import CARD, content_of, serving

from ocrgen.cli.main import run
from ocrgen.recipe import load_recipe
from ocrgen.shards.access import StoredDataset
from ocrgen.web.controls import Controls
from ocrgen.web.live import LiveRecipe
from ocrgen.web.server import listen

get = httpx.Client(trust_env=False, timeout=120, headers={"Connection": "close"}).get


@pytest.fixture(scope="module")
def words():
    with serving("words", lang="en") as address:
        yield address


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "overrides", "query"),
    [
        ("words", {"lang": "en:3,de:1"}, "lang=de,en&seed=5&effects=jpeg:off,noise:0.6&styles=mono,slab"),
        ("signs", {"set": ["image.format=webp", "labels.marker=###"]}, "lang=he&twin=true&masks=true&to=fr"),
        ("it's mine.yaml", {"seed": 2}, "kinds=sign&degrade=heavy&effects=glare:1&masks=false"),
    ],
)
def test_the_command_and_the_yaml_write_what_is_shown(tmp_path, monkeypatch, source, overrides, query):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "card.yaml").write_text(CARD.format(width=14))
    (tmp_path / "it's mine.yaml").write_text(
        "templates: card.yaml\nlang: en\nmasks: true\ndegrade: {only: fold}"
    )
    with serving(source, **overrides) as address:
        view, shown = (get(f"{address}api/{path}?{query}").json() for path in ("view", "samples/1"))
    assert run([*shlex.split(view["command"])[1:], "--count", "2", "--workers", "1"]) == 0
    written = StoredDataset("data")
    images = {name: data for name, data in written.members(1).items() if not name.endswith(("json", "txt"))}
    assert [content_of(url) for url in shown["pictures"].values()] == list(images.values())
    assert shown["record"] == written.record(1)
    (tmp_path / "saved.yaml").write_text(view["yaml"])
    saved = load_recipe("saved.yaml").without_paths()
    saved.pop("description")
    assert repr(saved) == repr(written.manifest.recipe)


def test_a_change_to_an_extended_recipe_or_to_its_text_is_noticed(tmp_path):
    (tmp_path / "text.txt").write_text("first")
    (tmp_path / "base.yaml").write_text("extends: words\nlang: en\ntext: text.txt")
    (tmp_path / "own.yaml").write_text("extends: base.yaml")
    live = LiveRecipe(str(tmp_path / "own.yaml"), {})
    seen = [live.about()["revision"]]
    assert (live.about()["revision"], live.members(Controls(), 0)["txt"].lower()) == (seen[0], b"first")
    (tmp_path / "text.txt").write_text("second")
    seen.append(live.about()["revision"])
    assert live.members(Controls(), 0)["txt"].lower() == b"second"
    (tmp_path / "base.yaml").write_text("extends: lines")
    assert live.about()["revision"] not in seen
    assert seen[0] != seen[1]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "localhost.elsewhere.test"}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}, 403),
    ],
)
def test_other_hosts_and_origins_are_refused(words, headers, status):
    assert {get(words + path, headers=headers).status_code for path in ("", "api/about")} == {status}


def test_a_shared_link_opens_the_page_only(words):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert [get(words + path, headers=link).status_code for path in ("?sample=3", "api/view")] == [200, 403]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("text=notes.txt", "unknown key 'text'"),
        ("set=translator=this:s", "unknown key 'set'"),
        ("effects=this:1", "unknown degradation 'this'"),
        ("effects=this:s:1", "effects.this"),
        ("effects=noise:2", "effects.noise"),
        ("kinds=../sign", "unknown kind"),
        ("lang=xx", "unknown language"),
        ("styles=fonts/", "unknown font style"),
        ("degrade=hevy", "did you mean 'heavy'?"),
        ("seed=one", "seed"),
        ("start=-1", "start"),
    ],
)
def test_a_request_can_use_the_controls_only(words, query, message):
    for path in ("view", "samples/0"):
        assert message in get(f"{words}api/{path}?{query}").json()["error"]
    assert "this" not in sys.modules


def test_only_the_pages_own_files_and_real_indices_are_served(words):
    assert get(words + "%2e%2e/server.py").status_code == 404
    assert "whole number" in get(words + "api/samples/x").json()["error"]
    assert "no sample -1" in get(words + "api/samples/-1").json()["error"]


def test_a_dataset_opens_without_its_tables_and_names_a_damaged_shard(words_folder, tmp_path):
    folder = shutil.copytree(words_folder, tmp_path / "copy")
    for table in folder.rglob("*.npz"):
        table.unlink()
    os.truncate(folder / "shard-000001.tar", 2048)
    with serving(folder) as address:
        view = get(address + "api/view?start=200").json()
        assert (view["indices"], view["previous"], view["next"]) == (list(range(200, 230)), 152, None)
        assert get(address + "api/samples/3").json()["record"]["index"] == 3
        assert "shard-000001.tar" in get(address + "api/samples/70").json()["error"]


def test_faults_at_the_start_are_one_line(capsys, words_folder, tmp_path):
    with listen(0) as taken:
        assert taken.getsockname()[0] == "127.0.0.1"
        for arguments, message in [
            (["--port", str(taken.getsockname()[1])], "choose another with --port"),
            (["wrods", "--port", "0"], "did you mean 'words'?"),
            ([str(tmp_path), "--port", "0"], "has no manifest.json"),
            ([str(words_folder), "--port", "0", "--lang", "en"], "--lang changes a recipe"),
        ]:
            assert run(["serve", *arguments]) == 1
            (line,) = capsys.readouterr().err.splitlines()
            assert message in line


@pytest.mark.slow
def test_the_command_serves_a_broken_recipe_until_it_is_interrupted(tmp_path):
    (tmp_path / "recipe.yaml").write_text("knids: word")
    command = [sys.executable, "-m", "ocrgen", "serve", tmp_path / "recipe.yaml", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            assert "did you mean 'kinds'?" in get(address + "api/view").json()["error"]
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1]
        finally:
            server.kill()
