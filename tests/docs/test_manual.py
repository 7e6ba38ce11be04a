import os
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from kit import NOTO

from ocrgen.core.files import sha256
from ocrgen.typeset.catalogue import catalogue

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["own-text", "recipes", "tasks", "templates"])
def test_a_guides_examples_run_in_order(page, tmp_path):
    """A block with a file's name after its language is saved as that file, and the others are run."""
    if page == "own-text" and not NOTO.is_dir():
        pytest.skip("needs Debian's fonts-noto-core")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, name, code in BLOCK.findall((ROOT / "docs" / f"{page}.md").read_text("utf-8")):
        if name:
            (tmp_path / name).write_text(code, "utf-8")
            continue
        runner = {"sh": ["bash", "-ec"], "python": [sys.executable, "-c"]}[language]
        done = subprocess.run([*runner, code], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    assert list(tmp_path.glob("*/manifest.json"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_is_current():
    for path, text in runpy.run_path(str(ROOT / "docs" / "refresh.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "run: python docs/refresh.py"


def test_the_catalogues_fonts_are_pinned_and_are_the_files_that_it_lists():
    required = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    listed = {
        family["package"] for family in yaml.safe_load((ROOT / "fonts" / "catalogue.yaml").read_bytes())
    }
    assert listed == {name for name in required if name.startswith(("fontpkg", "pylopdf"))}
    assert all(sha256(face.path) == face.sha256 for family in catalogue() for face in family.faces)
