import io
import json

import numpy as np
import pytest
from jsonschema import Draft202012Validator
from PIL import Image

import ocrgen
from ocrgen.cli.main import run
from ocrgen.core.files import builtin
from ocrgen.core.settings import parse_yaml, read_yaml
from ocrgen.recipe import builtin_recipes, load_recipe
from ocrgen.web.schemas import SCHEMAS, recipe_schema, template_schema


def test_a_sample_shows_as_its_picture_in_a_notebook():
    sample = ocrgen.Dataset("words", lang="en")[0]
    picture = Image.open(io.BytesIO(sample._repr_png_()))
    assert picture.format == "PNG"
    assert np.array_equal(picture, sample.image)


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_command_prints_a_valid_schema(name, capsys):
    assert run(["schema", name]) == 0
    Draft202012Validator.check_schema(json.loads(capsys.readouterr().out))


@pytest.mark.slow
def test_every_built_in_file_is_accepted():
    templates = sorted(builtin("templates").glob("*/*.yaml"))
    for schema, paths in (recipe_schema(), builtin_recipes().values()), (template_schema(), templates):
        validator = Draft202012Validator(schema)
        assert paths
        assert [path for path in paths if not validator.is_valid(read_yaml(path))] == []


@pytest.mark.parametrize(
    "text",
    [
        "{extends: words, text: a.txt, encoding: cp1252, fonts: [a, b], backgrounds: c, glossary: d.tsv}",
        "{degrade: 'light:3,heavy:1', translator: argos, diffusion: some/model, lang: [ja, 'ar:2'], to: en}",
        "{degrade: [light], text: {files: a.txt}, lang: {sw: 1}, fonts: null, tasks: all}",
        "{degrade: {effects: {noise: {strength: 0.5}, 'my:Own': {strength: [0, 1]}}}}",
    ],
)
def test_shorthands_are_accepted_as_the_loader_accepts_them(text):
    data = parse_yaml(text, "test")
    load_recipe(data)
    assert Draft202012Validator(recipe_schema()).is_valid(data)


@pytest.mark.parametrize(
    "text", ["lagn: en", "mixed: 2", "image: {format: gif}", "degrade: {light: 1}", "text: {file: a}"]
)
def test_a_faulty_recipe_is_flagged(text):
    assert not Draft202012Validator(recipe_schema()).is_valid(parse_yaml(text, "test"))


def test_a_faulty_template_is_flagged():
    sound, validator = (
        read_yaml(builtin("templates") / "sign/street.yaml"),
        Draft202012Validator(template_schema()),
    )
    faults = [{"stock": "jelly"}, {"size": "big"}, {"layout": {"stack": [{"txet": "a"}]}}]
    assert [validator.is_valid(sound | fault) for fault in [{}, *faults]] == [True, False, False, False]
