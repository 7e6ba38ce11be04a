import re
import runpy
import tomllib

import pytest
import yaml
from doc_examples import ROOT, follow, is_only_parsed, steps
from kit import NOTO

from ocrgen.core.files import sha256
from ocrgen.typeset.catalogue import catalogue

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "benchmarks" / "README.md"]
WITH_EXAMPLES = [page for page in PAGES if page.name != "CHANGELOG.md" and any(steps(page))]


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.setenv("WIDS_CACHE", str(tmp_path / "wids"))
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")
    monkeypatch.setattr("datasets.config.HF_UPDATE_DOWNLOAD_COUNTS", False)
    return tmp_path


@pytest.mark.slow
@pytest.mark.usefixtures("empty_folder")
@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(page):
    if str(NOTO) in page.read_text("utf-8") and not NOTO.is_dir():
        pytest.skip("needs Debian's fonts-noto-core")
    follow(page)


@pytest.mark.parametrize("job", ["recogniser", "fit", "forms", "documents", "detector", "cluster"])
def test_a_jobs_commands_are_run_and_not_only_parsed(job):
    page = ROOT / "docs" / f"{job}.md"
    commands = [code for language, _, code in steps(page) if language == "sh" and code.startswith("ocrgen")]
    needs_no_server = [code for code in commands if not re.search("ocrgen serve|--text wikipedia", code)]
    assert page in WITH_EXAMPLES
    assert any(code.startswith("ocrgen generate") for code in needs_no_server)
    assert list(filter(is_only_parsed, needs_no_server)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("sh", "ocrgen generate words --out s3://bucket/data --count 9 --executor ray --adress head:6379"),
        ("sh", "ocrgen generate words --out data --count 5000 --set imagee.format=png"),
        ("sh", "ocrgen serve --prot 8000"),
        ("sh", "accelerate launch -m ocrgen finetune lines --out tuned"),
        ("sh", "ocrgen corrector teach pairs | tee log"),
        ("sh", "python benchmarks/recipes.py --minutes 1"),
        ("sh", "pip install '.[servers]'"),
        ("sh", "make demos"),
        ("python", "import ocrgen\nocrgen.Dataset('words')[0].transcript"),
    ],
)
def test_a_wrong_example_fails(language, code, empty_folder):
    page = empty_folder / "page.md"
    page.write_text(f"```{language}\n{code}\n```\n")
    with pytest.raises((Exception, SystemExit), match=re.escape(code)):
        follow(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(name, section):
        target = page.parent / name if name else page
        if not (section and target.exists()):
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
        return section in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []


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
