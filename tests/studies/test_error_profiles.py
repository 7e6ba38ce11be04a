import json
import shutil

import pytest

from ocrgen.studies.errors.contamination import Contamination
from ocrgen.studies.errors.estimation import Tally, estimate
from ocrgen.studies.errors.pairs import read_pairs, side_by_side
from ocrgen.studies.errors.profile import KINDS, Profile, Rates, read_profile

PAIRS = [("b1ue, sky", "blue, sky"), ("", "gone")]


@pytest.mark.parametrize(
    ("read", "truth", "errors"),
    [
        ("applee", "apple", {"insertion": 1}),
        ("filer", "filter", {"deletion": 1}),
        ("b1ue", "blue", {"substitution": 1}),
        ("Guage", "Gauge", {"transposition": 1}),
        ("green house", "greenhouse", {"over_segmentation": 1}),
        ("Notable", "Not able", {"under_segmentation": 1}),
        ("a bc", "ab c", {"over_segmentation": 1, "under_segmentation": 1}),
        ("is cat", "is a cat", {"deletion": 1}),
        ("कीताब", "किताब", {"substitution": 1}),
        ("one two\nthree", "one\ntwo three", {}),
        ("first fifth\nsecond s1xth", "first\nsecond\nfifth\nsixth", {"column": 1, "substitution": 1}),
    ],
)
def test_errors_are_told_apart(read, truth, errors):
    tally = Tally()
    tally.add(read, truth)
    assert +tally.counts() == errors


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "rates"),
    [
        ("latin", (0.01, 0.02, 0.03, 0.008, 0.015, 0.04, 0.4)),
        ("latin", (0.06, 0.06, 0.06, 0.06, 0.06, 0.06, 0.5)),
        ("arabic", (0.03, 0.01, 0, 0.02, 0, 0.1, 0)),
        ("devanagari", (0.02, 0.02, 0.05, 0, 0.01, 0.05, 0.5)),
    ],
)
def test_injected_rates_are_recovered(passages, script, rates):
    wanted = dict(zip(KINDS, rates, strict=True))
    pairs = Contamination(Profile(rates=Rates(**wanted))).pairs(passages(500, script))
    found = estimate((pair["noisy"], pair["clean"]) for pair in pairs)
    assert dict(found.rates) == pytest.approx(wanted, rel=0.15, abs=0.0005)


def test_confusions_are_learnt_and_saved(tmp_path):
    pairs = [("the bam is b1ue", "the barn is blue")] * 5 + [("a plain line", "a plain line")] * 20
    profile = estimate([*pairs, ("", "not read at all")])
    assert {was: list(now) for was, now in profile.confusions.items()} == {"rn": ["m"], "l": ["1"]}
    assert (profile.source["pairs"], profile.source["left_out"]) == (25, 1)
    profile.save(tmp_path / "p.json")
    assert read_profile(tmp_path / "p.json") == profile


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", '{"OCR": "b1ue, sky", "truth": "blue, sky"}\r\n\r\n{"noisy": "", "clean": "gone"}'),
        ("a.csv", 'ocr,truth\n"b1ue, sky","blue, sky"\n,gone\n'),
        ("a.CSV", 'Scan "7\n\nid;Ground truth;OCR text\n1;blue, sky;b1ue, sky\n;;\n2;gone\n'),
        ("a.tsv", "noisy\tclean\r\nb1ue, sky\tblue, sky\r\n\tgone\r\n"),
    ],
)
def test_pairs_however_they_were_saved(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8-sig")
    assert list(read_pairs(tmp_path / name)) == PAIRS


def test_two_files_line_by_line(tmp_path):
    (tmp_path / "a").write_text("b1ue, sky\n\n\n\n")
    (tmp_path / "b").write_text("blue, sky\ngone")
    assert list(side_by_side(tmp_path / "a", tmp_path / "b")) == PAIRS


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", "p.csv", "holds no pairs"),
        ("b1ue,blue", "p.csv", "no header"),
        ("ocr,truth\na,b,c", "p.csv", "line 2: 3 cells"),
        ("ocr,truth\nxyz,abc", "p.csv", "no reading resembles"),
        ("ocr,truth\na,a", "p.csv --out p.csv", "also an input"),
        ("ocr,truth\na,a", "p.csv --max-cer 2", "between 0 and 1"),
        pytest.param("ocr,truth\na," + "a" * 60_000, "p.csv", "over the limit", id="long"),
        ('{"noisy": "a", "clean": 1}', "p.jsonl", "line 1"),
        ("a\nb", "p.txt --truth one.txt", "differ in length"),
    ],
)
def test_bad_input(refused, tmp_path, text, options, message):
    (tmp_path / options.split()[0]).write_text(text)
    (tmp_path / "one.txt").write_text("a")
    assert message in refused(f"profile-errors {options}")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs tesseract")
def test_an_engines_profile_feeds_contaminate(command, refused, tmp_path):
    command("generate lines --lang en --degrade medium --count 30 --workers 1 --out d")
    assert "--engine" in refused("profile-errors d")
    assert command("profile-errors d --engine tesseract --out p.json")[0] == 0
    profile = json.loads((tmp_path / "p.json").read_bytes())
    assert profile["source"]["pairs"] >= 15
    assert 0 < profile["rates"]["substitution"] < 0.2
    (tmp_path / "t.txt").write_text("some clean text\n" * 100)
    assert command("contaminate t.txt --profile p.json --out o")[0] == 0
    assert b"substitution" in (tmp_path / "o/pairs.jsonl").read_bytes()
