"""Any recipe, template, formula or text file gives a result, or an error of ours."""

import copy
import functools
import gzip
import json
import xml.etree.ElementTree

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import ocrgen
from ocrgen.compose.templates.schema import KINDS, Node
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.files import builtin
from ocrgen.core.settings import Settings, read_yaml, validate
from ocrgen.labels.structure import FORMATS
from ocrgen.pipeline import batching as drawing
from ocrgen.pipeline.prepare import prepare
from ocrgen.recipe import Recipe, load_recipe
from ocrgen.text.corpus import Corpus
from ocrgen.text.settings import TextSettings
from ocrgen.typeset.formula import set_formula


def joined(pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


def result_or_error(action):
    """None for an error of ours. Any other exception fails the test."""
    try:
        return action()
    except OcrgenError as error:
        message = str(error)
    assert len(message.splitlines()) == 1
    return None


def keys_of(model, prefix=""):
    for key, field in model.model_fields.items():
        yield prefix + key
        if isinstance(field.default, Settings):
            yield from keys_of(type(field.default), f"{prefix}{key}.")


def accepted(check, candidates):
    """Mostly the candidates that pass validation, so that fuzzing reaches the drawing behind it."""
    passing = [candidate for candidate in candidates if result_or_error(functools.partial(check, candidate))]
    return st.sampled_from([passing] * 4 + [candidates] if passing else [candidates]).flatmap(st.sampled_from)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The working folder, where a fuzzed path leads. Rejections end early, which keeps this quick."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(made := tmp_path_factory.mktemp("fuzz"))
        patch.setattr(drawing, "MAX_ATTEMPTS", 2)
        yield made


YAML = [
    *(
        "\n",
        "\n  ",
        ": ",
        "- ",
        "? ",
        "[",
        "]",
        "{",
        "}",
        ", ",
        "&a ",
        "*a ",
        "<<: ",
        "|",
        "'",
        '"',
        "\\",
        "#",
        "---",
        "\t",
    ),
    *(
        "!!bool ",
        "!!int ",
        "!!float ",
        "!!timestamp ",
        "!!binary ",
        "!!set ",
        "!!omap ",
        "!x ",
        "\0",
        "\ufeff",
        "=",
    ),
    *("0", "0x_", "1:30", ".nan", "9" * 30, "2001-13-45", "2001-01-01", "~", "en", "words", "é"),
    *(
        f"\n{key}: "
        for key in ("extends", "lang", "text", "image", "degrade", "tasks", "cache", "description")
    ),
]


@settings(max_examples=300)
@given(text=joined(YAML, 8))
def test_any_recipe_file(folder, text):
    (folder / "recipe.yaml").write_text(text, "utf-8")
    assert isinstance(result_or_error(lambda: load_recipe("recipe.yaml")), Recipe | None)


# Those that name a model would fetch it, and a fuzzed cache would be filled from nothing.
KEYS = [
    key
    for key in keys_of(Recipe)
    if not any(part in key for part in ("translat", "diffusion", "photos", "cache"))
]
VALUES = [
    *(
        "",
        "~",
        "0",
        "1",
        "-1",
        "0.5",
        "1e-300",
        "7",
        "100",
        "9" * 30,
        ".inf",
        "true",
        "[]",
        "{}",
        "[0, 1]",
        "[[1]]",
    ),
    *(
        "en",
        "ar",
        "ja:0,he",
        "und",
        "a:b:c",
        "all",
        "text",
        "test",
        "upper",
        "{a: 1}",
        "{1: {}}",
        "\udcff",
        "\u0301",
    ),
]


@functools.cache
def assignments(key):
    return accepted(lambda one: load_recipe({}, set=one), [f"{key}={value}" for value in VALUES])


@pytest.mark.slow
@settings(max_examples=100)
@given(
    base=st.sampled_from(["words", "lines"]),
    changes=st.lists(st.sampled_from(KEYS).flatmap(assignments), min_size=1, max_size=2),
)
def test_any_setting(folder, base, changes):
    def draw():
        dataset = ocrgen.Dataset(base, lang="en", set=changes)
        prepare(dataset, 1, print)
        return dataset[0]

    sample = result_or_error(draw)
    assert sample is None or sample.image.size


TEMPLATES = [read_yaml(path) for path in sorted(builtin("templates").glob("*/*.yaml"))]
STYLES = [
    *(
        0,
        0.01,
        0.1,
        0.4,
        1,
        2,
        6,
        20,
        60,
        90,
        -90,
        900,
        True,
        [0, 1],
        [],
        {},
        None,
        "none",
        "squares",
        "stretch",
    ),
    *(
        "spread",
        "justify",
        "upper",
        "grid",
        "QRCode",
        "EAN13",
        "ground",
        "outline",
        "cell",
        "formula",
        "\n",
        ".",
    ),
]


@functools.cache
def styles(key):
    return accepted(
        lambda style: validate(Node, {"stack": []} | style, ""), [{key: value} for value in STYLES]
    )


def nodes_of(node):
    yield node
    for key in ("stack", "row", "columns", "choice", "each"):
        for child in node.get(key, ()):
            yield from nodes_of(child)


@st.composite
def changed_templates(draw):
    """A built-in template, with a key changed, or a node that draws another's field in another way."""
    template = copy.deepcopy(draw(st.sampled_from(TEMPLATES)))
    nodes = list(nodes_of(template["layout"]))
    names = sorted(
        {node[key] for node in nodes for key in (*KINDS, "when") if isinstance(node.get(key), str)}
    )
    fields = st.builds(
        str.__add__, st.sampled_from(names), st.sampled_from(["", "", ".0", ".0.0", ".", ".x"])
    )
    for node in draw(st.lists(st.sampled_from(nodes), min_size=1, max_size=2)):
        if draw(st.integers(0, 3)):
            node |= draw(st.sampled_from(sorted(Node.model_fields.keys() - {*KINDS, "each"})).flatmap(styles))
        else:
            node.clear()
            node[draw(st.sampled_from(["text", "table", "shape", "barcode", "chart", "formula"]))] = draw(
                fields
            )
    return template | {"size": 11, "structure": draw(st.sampled_from(sorted(FORMATS)))}


@pytest.mark.slow
@settings(max_examples=100)
@given(template=changed_templates())
def test_any_change_to_a_built_in_template(folder, template):
    (folder / "template.yaml").write_text(yaml.safe_dump(template))

    def draw():
        dataset = ocrgen.Dataset({"templates": "template.yaml"}, lang="en", degrade="none", tasks="all")
        return dataset[0].to_dict()["structure"]

    structure = result_or_error(draw)
    if structure and template["structure"] in ("json", "form"):
        assert isinstance(json.loads(structure), dict | list)
    if structure and template["structure"] == "html":
        assert {table.tag for table in xml.etree.ElementTree.fromstring(f"<x>{structure}</x>")} == {"table"}


LATEX = [
    *"x2+{}^_&'$%#~[]()<\\ é猫\0",
    *(
        r"\frac",
        r"\sqrt",
        r"\left(",
        r"\right)",
        r"\left.",
        r"\middle|",
        r"\\",
        r"\sum",
        r"\hat",
        r"\text",
        r"\binom",
    ),
    *(
        r"\begin{pmatrix}",
        r"\end{pmatrix}",
        r"\overline",
        r"\overbrace",
        r"\phantom",
        r"\boxed",
        r"\cancel",
        r"\not",
    ),
    *(
        r"\color",
        r"\hspace{-3em}",
        r"\rule{0em}{2em}",
        r"\Big",
        r"\,",
        r"\nosuch",
        "{x}",
        "{}",
        "{x}",
        "&#0;",
    ),
]


@settings(max_examples=400)
@given(latex=joined(LATEX, 6))
def test_any_formula(latex):
    try:
        text = result_or_error(lambda: set_formula(latex, 20, "en", None, 0))
    except Rejected as rejection:
        text = rejection.reason
    assert text in (None, "bad formula") or text.text == latex


CELLS = [
    *(
        b"en",
        b"de",
        b"id",
        b"text",
        b"Exit",
        b"7",
        b",",
        b";",
        b"\t",
        b"\t",
        b'"',
        b"\n",
        b"\n",
        b"\r",
        b" ",
        b"\0",
    ),
    *(
        b"\xff\xfe",
        b"\xef\xbb\xbf",
        b"\xcc\x81",
        b"\xe2\x80\xa8",
        b'{"en": "',
        b'"}',
        b'", "de": "',
        b"\\ud800",
        b"\\n",
    ),
]


@settings(max_examples=200)
@given(
    pieces=st.lists(st.sampled_from(CELLS), max_size=12),
    suffix=st.sampled_from(["txt", "csv", "tsv", "jsonl", "tsv.gz"]),
    langs=st.sampled_from([[], ["en"], ["en", "de"]]),
)
def test_any_text_file(folder, pieces, suffix, langs):
    data, path = b"".join(pieces), folder / f"text.{suffix}"
    path.write_bytes(gzip.compress(data) if suffix.endswith("gz") else data)
    corpus = result_or_error(
        lambda: Corpus.open(TextSettings(files=path), Cache(folder / "cache"), langs, [])
    )
    for lang in corpus.languages if corpus else ():
        assert all(corpus.row(lang, n)[lang].strip() for n in range(corpus.size(lang)))
