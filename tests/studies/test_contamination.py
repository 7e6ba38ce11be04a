import itertools
import json
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrgen.core.unicode.segments import graphemes, script_of
from ocrgen.studies.errors import pages
from ocrgen.studies.errors.contamination import PROFILE_OF_LANGUAGE, Contamination
from ocrgen.studies.errors.lookalikes import lookalikes
from ocrgen.studies.errors.profile import KINDS, Profile, Rates, shipped, shipped_names

MIXED = "The café क्षत्रिय น้ำ می‌روم 𠮟る 👩‍👩‍👧 🇯🇵 한국어 ქართული"
texts = st.lists(st.sampled_from([*graphemes(MIXED), " ", "\t", "\u0301"]), max_size=150).map("".join)


def at_rates(clean=0, **rates):
    return Contamination(Profile(rates=Rates(**rates)), clean=clean)


def written(folder):
    return [json.loads(line) for line in (folder / "pairs.jsonl").read_bytes().splitlines()]


@given(texts)
def test_zero_rates_change_nothing(text):
    pairs = list(Contamination(rates=dict.fromkeys(KINDS, 0), width=9).pairs([text]))
    assert all(pair["noisy"] == pair["clean"] and not pair["errors"] for pair in pairs)
    kept = "".join(pair["clean"] for pair in pairs)
    assert "".join(kept.split()) == "".join(unicodedata.normalize("NFC", text).split())


@given(texts, st.sampled_from([0.1, 1]), st.integers(0, 9))
def test_the_list_of_errors_is_the_whole_difference(text, rate, seed):
    rates = dict.fromkeys(KINDS[:-1], rate)
    for pair in Contamination("latin", {**rates, "column": 0}, width=20, seed=seed).pairs([text]):
        rebuilt = pair["clean"]
        for error in reversed(pair["errors"]):
            assert rebuilt.startswith(error["clean"], error["at"])
            assert error["clean"] != error["noisy"]
            rebuilt = rebuilt[: error["at"]] + error["noisy"] + rebuilt[error["at"] + len(error["clean"]) :]
        assert rebuilt == pair["noisy"]


def test_clusters_stay_whole():
    (pair,) = at_rates(deletion=1).pairs([MIXED])
    assert [error["clean"] for error in pair["errors"]] == [one for one in graphemes(MIXED) if one != " "]


@pytest.mark.parametrize(
    ("kind", "text", "noisy"),
    [
        ("transposition", "ab किता", "ba ताकि"),
        ("over_segmentation", "abc d", "a b c d"),
        ("under_segmentation", "not able", "notable"),
    ],
)
def test_each_kind_at_rate_one(kind, text, noisy):
    assert [pair["noisy"] for pair in at_rates(**{kind: 1}).pairs([text])] == [noisy]


def test_columns_are_read_across():
    pairs = list(at_rates(column=1).pairs("abcdef" * 20))
    assert {pair["noisy"].replace("\n", "") for pair in pairs} == {"adbecf", "acebdf"}


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("a well-known  fact is here", 12, ["a well-known", "fact is here"]),
        ("abcdefgh i", 5, ["abcde", "fgh i"]),
        ("今日は晴れ。明日は雨。", 5, ["今日は", "晴れ。明日", "は雨。"]),
    ],
)
def test_lines_end_between_words(text, width, lines):
    assert list(map("".join, pages.wrapped([text], width))) == lines


def test_substitutes_look_alike_in_any_script():
    assert {"I", "1", "|"} & set(lookalikes("l"))
    assert "e" in lookalikes("é")
    assert "щ" in lookalikes("ш")
    assert "末" in lookalikes("未")
    for letter in "بकก한ქአ":
        assert {script_of(other[0]) for other in lookalikes(letter)} == {script_of(letter)}


def test_a_profiles_confusions_are_preferred():
    profile = Profile(rates=Rates(substitution=0.03), confusions={"rn": {"m": 1}, "l": {"1": 1}})
    pairs = Contamination(profile).pairs(["burn all the corn by the old barn"] * 300)
    made = Counter((error["clean"], error["noisy"]) for pair in pairs for error in pair["errors"])
    assert {change for change, _ in made.most_common(2)} == {("rn", "m"), ("l", "1")}


def test_clean_pairs_leave_the_rate_as_it_is(passages):
    pairs = list(at_rates(clean=0.3, deletion=0.05).pairs(passages(600)))
    letters = sum(len("".join(pair["clean"].split())) for pair in pairs)
    assert sum(not pair["errors"] for pair in pairs) / len(pairs) == pytest.approx(0.3, abs=0.05)
    assert sum(len(pair["errors"]) for pair in pairs) / letters == pytest.approx(0.05, rel=0.1)


def test_endless_input_streams_and_follows_the_seed():
    def first(seed):
        return list(itertools.islice(Contamination(seed=seed).pairs(itertools.repeat("some clean text")), 20))

    assert first(0) == first(0) != first(1)


def test_each_script_gets_its_own_shipped_profile():
    assert shipped_names() == sorted(PROFILE_OF_LANGUAGE.values())
    assert all(shipped(name).source["dataset"].startswith("ocrgen generate") for name in shipped_names())
    for name, text in (
        ("cyrillic", "съешь ещё этих булок"),
        ("japanese", "今日は晴れです"),
        ("chinese", "今天天气很好"),
    ):
        assert list(Contamination().pairs([text] * 30)) == list(Contamination(name).pairs([text] * 30))


@pytest.mark.parametrize("kind", KINDS)
def test_only_makes_one_kind(command, tmp_path, passages, kind):
    (tmp_path / "t.txt").write_text("\n".join(passages(20)), "utf-8")
    assert command("contaminate t.txt --out o --only", kind.replace("_", "-"))[0] == 0
    assert {error["kind"] for pair in written(tmp_path / "o") for error in pair["errors"]} == {kind}


def test_files_as_people_save_them(command, tmp_path, passages):
    lines = passages(5)
    (tmp_path / "a.txt").write_text("\n".join(lines), "utf-8")
    (tmp_path / "b.txt").write_text(unicodedata.normalize("NFD", " \r\n\r\n".join(lines)), "utf-16")
    (tmp_path / "a.json").write_text('{"rates": {"over_segmentation": 0.1}, "confusions": {"O": {"0": 1}}}')
    (tmp_path / "b.yaml").write_text("rates: {Over-Segmentation: 1e-1}\nconfusions: {O: {0: 1}}", "utf-8-sig")
    command("contaminate a.txt --out a --profile a.json")
    command("contaminate b.txt --out b --profile b.yaml")
    assert written(tmp_path / "a") == written(tmp_path / "b")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("empty.txt", "holds no text"),
        ("gone.txt", "cannot read"),
        ("t.txt --rate deletion=1.5", "between 0 and 1"),
        ("t.txt --rate deletion=nan", "between 0 and 1"),
        ("t.txt --rate deletion", "KIND=RATE"),
        ("t.txt --only deleting", "did you mean 'deletion'"),
        ("t.txt --only column --lines 1", "--lines 3"),
        ("t.txt --profile bad.json", "rates.insertion"),
        ("t.txt --profile t.txt", 'no "rates"'),
        ("t.txt --profile latim", "did you mean 'latin'"),
        ("t.txt --clean 2", "between 0 and 1"),
        ("t.txt --width 0", "--width"),
    ],
)
def test_bad_input_writes_nothing(refused, tmp_path, options, message):
    (tmp_path / "empty.txt").write_text(" \n\n")
    (tmp_path / "t.txt").write_text("text")
    (tmp_path / "bad.json").write_text('{"rates": {"insertion": -0.1}}')
    assert message in refused(f"contaminate {options} --out o")
    assert not (tmp_path / "o").exists()
