import json
import os
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
import yaml

from ocrgen.compose.templates import binding, layout, schema
from ocrgen.core import pictures, settings
from ocrgen.core.errors import OcrgenError
from ocrgen.recipe import loading
from ocrgen.run import generation, preview
from ocrgen.text.corpus import decoding, index
from ocrgen.typeset import formula

CAPPED = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from ocrgen.cli.main import run
for recipe in sys.argv[1:]:
    with contextlib.redirect_stderr(io.StringIO()) as errors:
        status = run(f"generate {recipe} --lang en --count 1 --workers 1 --out out".split())
    print(json.dumps([status, errors.getvalue()]))
"""


def nested(depth, wrap, inner):
    return nested(depth - 1, wrap, wrap(inner)) if depth else inner


def template(layout, **keys):
    return yaml.safe_dump(
        {"kind": "card", "content": "receipt", "size": 24, "width": 20, "layout": layout} | keys
    )


def png_header(side):
    chunks = b"IHDR" + struct.pack(">2I5B", side, side, 8, 2, 0, 0, 0), b"IDAT"
    framed = (struct.pack(">I", len(one) - 4) + one + struct.pack(">I", zlib.crc32(one)) for one in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.slow
def test_input_past_each_limit_is_refused_under_a_memory_cap(tmp_path):
    doubling = "\n".join(
        ["a0: &a0 {x: 1}", *(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}" for n in range(50))]
    )
    files = {
        "size.yaml": template({"space": 1}, size=400, width=120),
        "nodes.yaml": template({"stack": [{"space": 1}] * 2001}),
        "repeats.yaml": template(nested(25, lambda node: {"repeat": "items", "each": [node]}, {"space": 1})),
        "line.txt": "a" * (decoding.MAX_LINE + 1),
        **{f"step{n}.yaml": f"extends: step{n + 1}.yaml" for n in range(30)},
    }
    recipes = {
        "#" * 1_000_001: "limit of 1,000,000 bytes",
        "- " * 400_000: "limit of 60 levels",
        doubling: "200,000 values",
        f"description: &a {'x' * 500_000}\ntasks: [{'*a,' * 100_000}]": "200,000 values",
        "extends: step0.yaml": "past 16 deep",
        "extends: words\nimage: {height: 99999}": "4096",
        "extends: words\nlettering: {size: 99999}": "between 6 and 400",
        "extends: words\ntext: line.txt": "32,000,000 characters",
        "extends: words\ntext: pipe": "is a pipe",
        "extends: words\nbackgrounds: huge.png": "limit of 150 megapixels",
        "templates: size.yaml": "limit of 6000 pixels",
        "templates: nodes.yaml": "limit of 2000 nodes",
        "templates: repeats.yaml": "limit of 5000 nodes",
    }
    names = [f"recipe{n}.yaml" for n in range(len(recipes))]
    for name, text in (*files.items(), *zip(names, recipes, strict=True)):
        (tmp_path / name).write_text(text)
    (tmp_path / "huge.png").write_bytes(png_header(13_000))
    os.mkfifo(tmp_path / "pipe")
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    lines = subprocess.check_output([sys.executable, "-c", CAPPED, *names], cwd=tmp_path, env=environment)
    for line, named in zip(lines.splitlines(), recipes.values(), strict=True):
        status, errors = json.loads(line)
        assert (status, errors.count("\n")) == (1, 1)
        assert named in errors


@pytest.mark.parametrize(
    "latex",
    [
        "x+" * 1001,
        r"\left(" * 30 + "x" + r"\right)" * 30,
        r"\left(\rule{1em}{99999999em}\right)",
        r"\overbrace{a\hspace{9e9em}b}",
        "{" * 8 + "x" * 1900 + "}" * 8,
        r"\sqrt[1+" * 30 + "x" + "]2" * 30,
    ],
    ids=["long", "deep", "tall", "wide", "long and deep", "deep without braces"],
)
def test_a_formula_past_the_limits_is_refused(latex):
    with pytest.raises(OcrgenError, match="past the limit"):
        formula.set_formula(latex, 20, "en", None, 0)


def test_the_manual_states_the_limits_that_the_code_has():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
    limits = [
        *(settings.MAX_YAML_BYTES, settings.MAX_YAML_DEPTH, settings.MAX_YAML_VALUES, loading.MAX_EXTENDS),
        *(schema.MAX_NODES, binding.MAX_ELEMENTS, layout.MAX_SIDE, formula.MAX_LENGTH, formula.MAX_DEPTH),
        *(decoding.MAX_LINE, index.MAX_PLAIN, index.MAX_PARALLEL, pictures.MAX_PIXELS // 10**6),
        *(generation.MAX_SHARDS, preview.MAX_COUNT, formula.MAX_STEPS),
    ]
    assert [limit for limit in limits if f" {limit:,} " not in page] == []


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        ("recipe.yaml", "twin: !!bool x", "remove the tag"),
        ("recipe.yaml", "image:\n\theight: 32", "indent with spaces"),
        ("recipe.yaml", "description: café ".encode("cp1252"), "save it as UTF-8"),
        ("recipe.yaml", "extends: WORDS", "did you mean 'words'"),
        ("recipe.yaml", f"image: {{max_pixels: {10**30}}}", "smaller numbers"),
        ("recipe.yaml", 'cache: "C:\\0"', "single quotes"),
        ("recipe.yaml", "lettering: {size: [20]}", "write [low, high]"),
        ("recipe.yaml", "extends: " + "a" * 5000, "no recipe or file named"),
        (
            "template.yaml",
            "kind: card\ncontent: receipt\nlayout: {text: name}",
            "size: this key is missing; add it (the em, in pixels)",
        ),
        ("template.yaml", "", "write each as `key: value`"),
        ("template.yaml", template({"chart": "total"}), "`chart` cannot draw 'total'"),
        ("template.yaml", template({"space": 1}, palette="#fff #000 #f00"), "write '#rrggbb"),
        ("template.yaml", template({"space": 1}, content="os:sep"), "is not a class"),
        ("template.yaml", template({"space": 1}, content="builtins:repr"), "is not a sampler"),
        ("text.txt", png_header(1), "is not a text file"),
        ("text.txt", b"PK\3\4\0\0", "is not a text file"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_faulty_file_gets_a_short_line_with_a_remedy(refusal, tmp_path, name, data, named):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    (tmp_path / "cards.yaml").write_text("templates: template.yaml")
    source = {"template.yaml": "cards.yaml", "text.txt": "words --text text.txt"}.get(name, name)
    message = refusal(f"generate {source} --lang en --count 1 --out out")
    assert named in message
    assert len(message) < 2100


def test_running_out_of_memory_is_one_line(refusal, monkeypatch):
    monkeypatch.setattr(generation, "prepare", lambda *_: bytearray(1 << 60))
    assert "out of memory; use fewer --workers" in refusal("generate words --count 1 --out out")


def test_one_of_a_thing_is_singular(command):
    assert command("generate words --lang en --count 1 --workers 1 --out out")[1].startswith(
        "drew 1 sample in"
    )
    os.remove("out/wids.json")
    assert "with 1 fault;" in command("verify out")[2]
