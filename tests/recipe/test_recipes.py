import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.recipe import Recipe, builtin_recipes, load_recipe


def test_options_override_keys_and_set_overrides_options():
    recipe = load_recipe(
        "words",
        lang="JA:3, zh_hant",
        degrade="heavy",
        set=["lang.ar=2", "labels.marker=###", "text.charset=0123"],
    )
    assert recipe.degrade.presets == {"heavy": 1}
    assert recipe.degrade.effects == load_recipe("words").degrade.effects
    assert (recipe.labels.marker, recipe.text.charset) == ("###", "0123")
    assert recipe.lang == {"ja": 3, "zh-Hant": 1, "ar": 2}


@pytest.mark.parametrize(
    "fault", ["lagn: fr", "image: {hieght: 32}", "negatives: 7", "degrade: hevy", "extends: nowhere.yaml"]
)
@pytest.mark.parametrize("culprit", ["base", "middle", "own"])
def test_a_fault_names_the_file_that_holds_it(tmp_path, culprit, fault):
    for name, base in ("base", "words"), ("middle", "base.yaml"), ("own", "middle.yaml"):
        (tmp_path / f"{name}.yaml").write_text(f"extends: {base}\n{fault * (name == culprit)}")
    with pytest.raises(OcrgenError) as caught:
        load_recipe(tmp_path / "own.yaml", lang="en")
    assert str(caught.value).startswith(f"{tmp_path / culprit}.yaml: ")


def test_a_faulty_option_is_not_laid_to_the_recipe_and_may_mend_it():
    for options, start in ({"set": "lagn=fr"}, "--set: unknown key"), ({"negatives": 7}, "the options: neg"):
        with pytest.raises(OcrgenError, match=f"^{start}"):
            load_recipe("words", **options)
    assert load_recipe({"extends": "words", "negatives": 7}, negatives=0.5).negatives == 0.5


def test_recipes_extend_one_another_with_paths_from_their_own_folders(tmp_path):
    (tmp_path / "base").mkdir()
    (tmp_path / "base" / "a.yaml").write_text("extends: words\ntext: corpus.txt\nimage: {height: 32}\n")
    (tmp_path / "b.yaml").write_bytes("extends: base/a.yaml\r\nimage: {format: png}\r\n".encode("utf-16"))
    recipe = load_recipe(tmp_path / "b.yaml")
    assert (recipe.kinds, recipe.image.height, recipe.image.format) == ({"word": 1}, 32, "png")
    assert recipe.text.files == (tmp_path / "base" / "corpus.txt",)
    assert str(tmp_path) not in str(recipe.without_paths())


def test_norwegian_is_a_language_and_not_false(tmp_path):
    (tmp_path / "r.yaml").write_text("extends: words\nlang: no\ntwin: false\n")
    assert load_recipe(tmp_path / "r.yaml").lang == {"no": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("negativs: 0.1", "unknown key 'negativs'; did you mean 'negatives'"),
        ("image: {max_pixel: 5}", "image: unknown key 'max_pixel'; did you mean 'max_pixels'"),
        ("lang: xx", "unknown language 'xx'"),
        ("lang: 'en:0'", "every weight is 0"),
        ("degrade: hevy", "did you mean 'heavy'"),
        ("kinds: {sgn: 1}", "did you mean 'sign'"),
        ("kinds: sign\ndegrade: {effects: {motionblur: {}}}", "did you mean 'motion_blur'"),
        ("extends: r.yaml", "in a circle"),
        ("extends: wrods", "did you mean 'words'"),
        ("a: [", "not valid YAML"),
        ("- a", "is not a recipe"),
        ("a: " + "[" * 200 + "]" * 200, "past the limit"),
        ("a: &a [*a]", "past the limit"),
        (
            "\n".join(["a0: &a0 x", *(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(40))]),
            "past the limit",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_recipe_gets_one_line_with_cause_and_remedy(tmp_path, text, message):
    (tmp_path / "r.yaml").write_text(text)
    with pytest.raises(OcrgenError, match=message) as raised:
        ocrgen.Dataset(tmp_path / "r.yaml")
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("name", builtin_recipes())
def test_a_resolved_recipe_loads_again_unchanged(name):
    recipe = load_recipe(name)
    assert recipe.description
    assert load_recipe(recipe.model_dump(mode="json")) == recipe


KEYS = st.sampled_from([*Recipe.model_fields, "extends", "files", "presets", "effects", "folders", 1, None])
VALUES = st.recursive(
    st.one_of(st.none(), st.booleans(), st.floats(), st.integers(), st.text(max_size=5)),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_any_mapping_loads_or_gets_an_error_of_ours(data):
    try:
        outcome = load_recipe(data)
    except OcrgenError as error:
        outcome = error
    assert isinstance(outcome, Recipe | OcrgenError)
