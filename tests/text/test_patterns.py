import collections
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocrgen
from ocrgen.cli.main import run
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import Rng
from ocrgen.text.patterns import Pattern, Patterns

ATOMS = st.sampled_from(["a", r"\d", "[A-F]", r"[^\W_]", r"\.", "[α-ω]", r"\S", "[^ a-z]", "字"])
COUNTS = st.sampled_from(["", "{2}", "{1,3}", "{1,2}?"])
SOURCES = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.builds("({}){}".format, inner, COUNTS),
        st.builds("(?:{}|{})".format, inner, inner),
        st.builds("{}-?{}".format, inner, inner),
    ),
    max_leaves=3,
).filter(lambda source: source.count("{1,3}") < 4)


@given(SOURCES, st.integers(0, 1000))
def test_a_drawn_string_matches(source, seed):
    source = rf"^({source}) \1$" if seed % 2 and len(source) < 20 else source
    pattern = Pattern(source)
    text = pattern.draw(Rng(seed))
    assert re.fullmatch(source, text)
    assert set(text) <= pattern.characters
    assert len(text) <= pattern.longest


@pytest.mark.parametrize(
    ("source", "published"),
    [
        (r"(?P<luhn>4111 1111 1111 111\d)", "4111 1111 1111 1111"),
        (r"(?P<ean>400638133393\d)", "4006381333931"),
        (r"(?P<iban>GB\d\d WEST 1234 5698 7654 32)", "GB82 WEST 1234 5698 7654 32"),
        (r"(?P<iso6346>CSQU 305438 \d)", "CSQU 305438 3"),
        (r"(?P<verhoeff>236\d)", "2363"),
        (r"(?P<icao>L898902C3\d)UTO(?P<icao_2>740812\d)", "L898902C36UTO7408122"),
    ],
)
def test_check_digits_are_those_of_the_published_examples(source, published):
    assert {Pattern(source).draw(Rng(seed)) for seed in range(20)} == {published}


def test_a_check_digit_stays_within_its_class():
    source = r"(?P<luhn>\d{5}[0-4])"
    assert all(re.fullmatch(source, Pattern(source).draw(Rng(seed))) for seed in range(30))


def test_weights_decide_the_shares():
    patterns, rng = Patterns({"a": 3, "b": 1, "c": 0}), Rng(0)
    counts = collections.Counter(patterns.draw(rng) for _ in range(2000))
    assert set(counts) == {"a", "b"}
    assert 1400 < counts["a"] < 1600


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("[A-Z", "is not valid: unterminated character set"),
        (r"\d+", "has no longest match"),
        ("(a{1000}){1000000}", "limit of 200 characters"),
        ("(){4000000000}", "needs a visible character"),
        ("(" * 2000 + ")" * 2000, "nests or repeats too much"),
        (r"(?!0)\d", "has a lookaround"),
        (r"US$\d", r"write \$ for a dollar sign"),
        ("(?i)abc", "ignores letter case"),
        ("[[:upper:]]", "POSIX class"),
        (r"a\tb", "labels never hold"),
        ("a  b", "single spaces"),
        (r"(?P<lunh>\d{4})", "write 'luhn'"),
        (r"(?P<ean>\d{5})", "is no ean code"),
        ("(?P<luhn>41110)", "no room for its luhn check digit"),
        ("\U00013000", "no font draws"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_pattern_is_refused_with_its_key(source, message):
    with pytest.raises(OcrgenError, match=f"text.patterns: .*{re.escape(message)}"):
        ocrgen.Dataset("words", pattern=source)


def test_patterns_give_the_text_of_crops_in_one_command(tmp_path):
    sources = [r"[A-Z]{2}-\d{3}-[a-z]{2}", r"\d{1,2}:\d\d, [xy]"]
    options = [word for source in sources for word in ("--pattern", source)]
    out = str(tmp_path / "out")
    assert run(["generate", "words", *options, "--count", "30", "--workers", "1", "--out", out]) == 0
    records = [sample.to_dict() for sample in ocrgen.load(out)]
    assert all(re.fullmatch("|".join(sources), record["text"]) for record in records)
    assert {":" in record["text"] for record in records} == {True, False}
    assert {record["lang"] for record in records} == {"en"}


def test_a_recipe_weighs_patterns_whose_letters_choose_the_language():
    dataset = ocrgen.Dataset({"extends": "lines", "pattern": {r"[ыэж]{3} \d": 1, "x": 0}})
    assert dataset[0].to_dict()["lang"] == "ru"
    assert re.fullmatch(r"[ыэж]{3} \d", dataset[0].text)


def test_a_pattern_outside_the_charset_is_refused():
    with pytest.raises(OcrgenError, match=r"'A' is not in text\.charset"):
        ocrgen.Dataset("words", pattern=r"A\d", set="text.charset=0123456789")
