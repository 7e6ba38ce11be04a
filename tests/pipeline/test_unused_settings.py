import pytest

import ocrgen
from ocrgen.pipeline import unused
from ocrgen.recipe import builtin_recipes, load_recipe


@pytest.mark.parametrize(
    ("recipe", "setting"),
    [
        ("signs", "degrade.effects.thermal_fade.chance=1"),
        ("words", "degrade.effects.crumple.strength=1"),
        ("words", "degrade.only=fold,stain"),
    ],
)
def test_a_degradation_that_suits_no_scene_is_refused(recipe, setting):
    with pytest.raises(ocrgen.OcrgenError, match="suits none of this recipe's scenes"):
        ocrgen.Dataset(recipe, lang="en", set=setting)


def test_arc_on_signs_curves_them_or_is_refused():
    try:
        dataset = ocrgen.Dataset("signs", lang="en", set="degrade.effects.arc.chance=1")
    except ocrgen.OcrgenError as error:
        assert "degrade.effects.arc suits none" in str(error)  # noqa: PT017
    else:
        assert "arc" in [one["name"] for one in dataset[0].to_dict()["degradations"]]


def test_what_is_inherited_switched_off_or_suits_some_scenes_is_accepted():
    effects = {"crumple": {"chance": 0}, "rain": {"chance": 1}}
    recipe = {"extends": "receipts", "kinds": "sign", "degrade": {"effects": effects}}
    assert ocrgen.Dataset(recipe, lang="en").mix.kinds == ["sign"]


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        (["photos.looks=5"], "photos.looks"),
        (["translation.source=de"], "translation.source"),
        (["text.cases=upper"], "text.cases"),
        (["translation.beams=4"], "translation.beams"),
        (["backgrounds.diffusion.steps=2"], "backgrounds.diffusion.steps"),
        (["image.format=png", "image.quality=70"], "image.quality"),
        (["degrade=none", "degrade.effects.noise.chance=1"], "noise"),
        (["degrade.only=jpeg", "degrade.effects.noise.chance=1"], "noise"),
    ],
)
def test_a_key_without_effect_is_named(settings, named):
    (note,) = unused.notes(load_recipe("signs", set=settings), has_crops=False, has_photos=False)
    assert f"{named} is not used" in note


def test_a_task_that_gave_no_question_is_named(tmp_path):
    notes = []
    ocrgen.generate("words", tmp_path, 2, workers=1, lang="en", tasks="read,table", log=notes.append)
    assert [note.split()[:2] for note in notes] == [["--tasks", "table"]]


@pytest.mark.parametrize("name", builtin_recipes())
def test_no_built_in_recipe_is_blamed(name):
    assert not list(unused.notes(load_recipe(name, degrade="none"), has_crops=False, has_photos=False))
