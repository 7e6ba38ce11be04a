import pickle
from dataclasses import dataclass

import pytest
from jsonschema import Draft202012Validator

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.degrade.base import DegradationSettings, Effect
from ocrgen.degrade.selection import Degrader
from ocrgen.recipe import load_recipe
from ocrgen.web.schemas import recipe_schema


class FillSettings(DegradationSettings):
    level: int = 200


class Fill(Effect):
    settings = FillSettings()

    @classmethod
    def sample(cls, rng, strength):
        return cls()

    def apply(self, frame):
        frame.pixels[0, 0] = self.settings.level


@dataclass(frozen=True)
class AsInVersion02(Effect):
    chance = 1.0
    needs = ("crop",)
    amount: float

    @classmethod
    def sample(cls, chance, strength):
        return cls(strength + 0 * chance.random())

    def apply(self, frame):
        pass


def alone(name, **keys):
    return {"presets": "medium", "only": [name], "effects": {name: keys}}


def drawn(name, traits=("crop",), **keys):
    degrader = Degrader(load_recipe({"degrade": alone(name, **keys)}).degrade)
    return degrader.choose("medium", frozenset(traits), stream(1)).effects


@pytest.mark.parametrize(
    ("strength", "keys", "quality"),
    [(0, {"quality": [90, 40]}, 90), (1, {"quality": [90, 40]}, 40), (0.3, {"quality": 60}, 60), (1, {}, 12)],
)
def test_strength_runs_from_the_weak_end_to_the_strong(strength, keys, quality):
    assert drawn("jpeg", chance=1, strength=strength, **keys)[0].quality == quality


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"sigma_em": 0.1}, "defocus: unknown key 'sigma_em'; did you mean 'sigma_ems'"),
        ({"chanse": 1}, "did you mean 'chance'"),
        ({"sigma_ems": [5, 0]}, "defocus: sigma_ems: must lie between 0 and 1"),
        ({"sigma_ems": "soft"}, "defocus: sigma_ems"),
    ],
)
def test_a_wrong_key_or_value_is_refused_on_loading(keys, message):
    with pytest.raises(OcrgenError, match=message):
        load_recipe({"degrade": alone("defocus", **keys)})


def test_the_keys_are_in_the_schema_and_survive_a_manifest():
    data, validator = {"degrade": alone("defocus", sigma_ems=0.1)}, Draft202012Validator(recipe_schema())
    assert validator.is_valid(data)
    assert not validator.is_valid({"degrade": alone("defocus", quality=3)})
    recipe = load_recipe(data)
    assert load_recipe(recipe.model_dump(mode="json")) == recipe


def test_a_plug_in_owns_settings_which_reach_a_worker():
    def corner(**keys):
        dataset = ocrgen.Dataset("words", lang="en", degrade=alone(f"{__name__}:Fill", chance=1, **keys))
        return pickle.loads(pickle.dumps(dataset))[0].image[0, 0, 0]

    assert (corner(level=7), corner()) == (7, 200)
    with pytest.raises(OcrgenError, match="Fill: unknown key 'levl'"):
        corner(levl=7)


def test_a_plug_in_without_settings_keeps_its_chance_and_needs():
    name = f"{__name__}:AsInVersion02"
    assert drawn(name, strength=0.4) == [AsInVersion02(0.4)]
    assert drawn(name, traits=["scan"]) == []
