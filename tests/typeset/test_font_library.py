"""`--fonts library`, on packages made here and served by a stand-in for npm."""

import io
import json
import os
import runpy
import shutil
import sys
import tarfile

import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from kit import font_file, ink_of, set_text

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import builtin
from ocrgen.core.languages import BUILT_IN
from ocrgen.pipeline.prepare import prepare
from ocrgen.recipe import load_recipe
from ocrgen.typeset import packages
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.library import FontLibrary, FontSettings

REFRESH = runpy.run_path(str(builtin("fonts") / "refresh_library.py"))
NPM = """#!{python}
import shutil, sys
open("{folder}/calls", "a").write(" ".join(sys.argv[1:]) + "\\n")
target = next(word for word in sys.argv if word.startswith("--pack-destination=")).partition("=")[2]
for name in (word for word in sys.argv[2:] if not word.startswith("-")):
    try:
        shutil.copy("{folder}/" + name[1:].replace("/", "-").replace("@", "-") + ".tgz", target)
    except OSError:
        sys.exit("npm error code E404")
"""


def piece(family, codes):
    font, file = TTFont(font_file(family)), io.BytesIO()
    subsetter = subset.Subsetter(subset.Options(layout_features=["*"]))
    subsetter.populate(unicodes=codes)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(file)
    return file.getvalue()


def packaged(folder, name, family, category, subsets, files):
    """Write a package, and return its line of the index as the refresh script measures it."""
    about = {"family": family, "category": category, "subsets": subsets}
    texts = {"package.json": {"name": name, "license": "OFL-1.1"}, "metadata.json": about}
    archive = folder / packages.archive_name(f"{name}@1.0.0")
    with tarfile.open(archive, "w:gz") as tar:
        for path, data in ({key: json.dumps(value).encode() for key, value in texts.items()} | files).items():
            member = tarfile.TarInfo(f"package/{path}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return REFRESH["measure"](next(REFRESH["families_in"](archive)), f"{name}@1.0.0", archive, folder)


@pytest.fixture(scope="module")
def registry(tmp_path_factory):
    folder = tmp_path_factory.mktemp("registry")
    whole = {"400Regular/Whole_400Regular.ttf": font_file("Satisfy").read_bytes()}
    ranges = {"latin": range(32, 256), "latin-ext": range(256, 384), "devanagari": range(0x900, 0x980)}
    split = {f"files/split-{name}-400-normal.woff": piece("Mukta", codes) for name, codes in ranges.items()}
    return folder, [
        packaged(folder, "@expo-google-fonts/whole", "Whole", "handwriting", ["latin"], whole),
        packaged(folder, "@fontsource/split", "Split", "sans-serif", list(ranges), split),
    ]


@pytest.fixture
def served(registry, tmp_path, monkeypatch):
    folder = shutil.copytree(registry[0], tmp_path / "registry")
    (folder / "npm").write_text(NPM.format(python=sys.executable, folder=folder))
    (folder / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(packages, "index", lambda: registry[1])
    return folder


def opened(served, *langs, **settings):
    return FontLibrary.open(FontSettings(folders="library", **settings), Cache(served / "cache"), langs=langs)


def added(fonts):
    return [family.name for family in fonts.families if family not in catalogue()]


def test_only_the_languages_families_are_fetched_in_one_call_and_only_once(served):
    assert added(opened(served, "hi")) == ["Split"]
    assert added(opened(served, "en")) == ["Split", "Whole"]
    assert [call.count("@1.0.0") for call in (served / "calls").read_text().splitlines()] == [1, 1]
    (served / "npm").write_text("#!/bin/sh\nexit 1")
    fonts = opened(served, "en", "hi")
    assert len(fonts.families) == len(catalogue()) + 2
    assert [family.tags for family in fonts.families[-2:]] == [{"sans"}, {"script"}]


@pytest.mark.parametrize(("text", "lang"), [("किताब", "hi"), ("कक्षा 12, Delhi", "hi"), ("żółć żaba", "pl")])
def test_a_face_in_several_files_draws_as_the_whole_one(served, text, lang):
    split, whole = set_text(text, lang, "Split", fonts=opened(served, lang)), set_text(text, lang, "Mukta")
    assert (split.font, split.borrowed) == ("Split", [])
    assert ink_of(split).sum() / ink_of(whole).sum() == pytest.approx(1, abs=0.01)


def test_a_download_is_capped(served, registry):
    small, large = sorted(registry[1], key=lambda entry: entry["bytes"])
    assert added(opened(served, "en", library_megabytes=large["bytes"] / 1e6 - 0.001)) == [small["family"]]


def test_a_damaged_entry_is_fetched_again(served):
    path = opened(served, "hi").families[-1].faces[0].path
    sound = path.read_bytes()
    path.write_bytes(sound[:5000])
    assert opened(served, "hi").families[-1].faces[0].path.read_bytes() == sound


def test_each_failure_gets_its_remedy_and_leaves_nothing(served, monkeypatch):
    archive = served / "fontsource-split-1.0.0.tgz"
    archive.write_bytes(archive.read_bytes() + b"\0")
    with pytest.raises(OcrgenError, match="is not the package that ocrgen pins"):
        opened(served, "hi")
    archive.unlink()
    with pytest.raises(OcrgenError, match=r"E404.*ocrgen prepare"):
        opened(served, "hi")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(OcrgenError, match=r"needs npm, which comes with Node\.js"):
        opened(served, "hi")
    assert not list(served.glob("cache/library/*"))


def test_a_run_draws_with_the_library_and_records_its_licences(served):
    dataset = ocrgen.Dataset("words", lang="hi", fonts="library", set=["fonts.styles=Split"])
    assert prepare(dataset, 1, print).licences["fonts"]["Split"] == "OFL-1.1"
    assert "Split" in {dataset[index].to_dict()["lines"][0]["font"] for index in range(5)}


def test_a_folder_named_library_must_be_written_as_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    both = load_recipe("words", fonts=["library", "mine"]).fonts
    assert (both.library, both.folders) == (True, (tmp_path / "mine",))
    (tmp_path / "library").mkdir()
    with pytest.raises(OcrgenError, match=r"write \./library"):
        load_recipe("words", fonts="library")
    own = load_recipe("words", fonts="./library").fonts
    assert (own.library, own.folders) == (False, (tmp_path / "library",))


def test_the_index_is_pinned_and_serves_the_scripts_that_the_manual_lists():
    for entry in packages.index():
        assert entry["package"].rpartition("@")[2].replace(".", "").isdigit()
        assert len(entry["sha256"]) == 64 and entry["tags"] and entry["licence"] in REFRESH["LICENCES"]
    others = ["kn", "ml", "gu", "pa", "or", "si", "my", "lo", "am", "ka", "hy", "dv", "bo"]
    assert [lang for lang in (*BUILT_IN, *others) if not packages.entries_for(lang, 1000)] == ["zh-Hant"]


def test_a_clone_of_google_fonts_is_tagged_by_its_metadata(tmp_path):
    for family, category in [("Satisfy", "HANDWRITING"), ("Zilla Slab", "SERIF"), ("Oswald", "SANS_SERIF")]:
        (folder := tmp_path / "ofl" / family.lower()).mkdir(parents=True)
        shutil.copy(font_file(family), folder)
        (folder / "METADATA.pb").write_text(f'name: "{family}"\r\ncategory: "{category}"\r\n')
    fonts = FontLibrary.open(FontSettings(folders=tmp_path), Cache.at())
    assert [family.tags for family in fonts.families] == [{"sans", "text"}, {"script"}, {"slab"}]
