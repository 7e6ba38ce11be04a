"""The `streets` recipe."""

import typing

import cv2
import numpy as np
import pytest
from kit import record_words, share_inside

import ocrgen
from ocrgen.compose.streets.places import LOCALITIES
from ocrgen.compose.streets.settings import PlaceName
from ocrgen.compose.streets.viewpoint import Viewpoint
from ocrgen.core.seeds import Rng
from ocrgen.tasks.evidence import Subject
from ocrgen.tasks.prompts import ABSTENTION
from ocrgen.tasks.signs import signs_by_place


def heights(words):
    return np.array([min(cv2.minAreaRect(np.float32(word["polygon"]))[1]) for word in words])


@pytest.mark.parametrize("place", typing.get_args(PlaceName))
def test_each_place_has_many_texts_of_many_sizes_and_is_drawn_once(place):
    dataset = ocrgen.Dataset("streets", lang="en", masks=True, streets={"places": place})
    samples = [dataset[index] for index in range(6)]
    assert not any(sample.rejections for sample in samples)
    assert 5 <= np.median([len(sample.to_dict()["blocks"]) for sample in samples]) <= 40
    for sample in samples:
        assert share_inside(sample.mask, [word["polygon"] for word in record_words(sample.to_dict())]) > 0.99
    words = [word for sample in samples for word in record_words(sample.to_dict())]
    legible = heights(word for word in words if word["legible"])
    assert legible.max() > 3 * legible.min()
    assert len(legible) < len(words)


def test_the_places_are_those_that_a_recipe_may_name():
    assert tuple(LOCALITIES) == typing.get_args(PlaceName)
    with pytest.raises(ocrgen.OcrgenError, match="unknown place 'mal'.*mall"):
        ocrgen.Dataset("streets", set="streets.places=mal")


def test_a_twin_changes_the_signs_and_nothing_else():
    dataset = ocrgen.Dataset("streets", lang="de", to="ja", twin=True, degrade="none")
    for sample in map(dataset.__getitem__, range(4)):
        own, other = sample.to_dict(), sample.twin.to_dict()
        assert other["lang"] == "ja"
        assert other["text"] != own["text"]
        assert {block["field"] for block in other["blocks"]} <= {block["field"] for block in own["blocks"]}
        assert 0 < (sample.image != sample.twin.image).any(2).mean() < 0.25


def test_a_counterfactual_twin_changes_one_word():
    sample = ocrgen.Dataset("streets", lang="en", counterfactual=True, degrade="none")[1]
    surprise = sample.twin.to_dict()["surprise"]
    assert sample.twin.text == sample.text.replace(surprise["expected"], surprise["printed"]) != sample.text


def test_a_negative_has_no_ink():
    sample = ocrgen.Dataset("streets", lang="en", negatives=1, masks=True)[0]
    assert not sample.text
    assert not sample.mask.any()


def test_questions_ask_for_a_sign_by_its_place_and_for_a_translation():
    dataset = ocrgen.Dataset("streets", lang="de", tasks="ask,translate", native_questions=1, degrade="none")
    asked = [one for index in range(8) for one in dataset[index].to_dict()["questions"]]
    assert any(one["task"] == "translate" for one in asked)
    assert any(one["question"].startswith("Was steht auf dem Schild") for one in asked)
    assert not any("{" in one["question"] for one in asked)


def test_a_sign_is_asked_for_only_where_its_place_leaves_no_doubt():
    def sign(number, text, x, y, legible=True):
        polygon = [[x - 20, y - 5], [x + 20, y - 5], [x + 20, y + 5], [x - 20, y + 5]]
        return {"field": f"signs.{number}.name", "text": text, "legible": legible, "polygon": polygon}

    blocks = [sign(0, "Alone", 750, 100), sign(1, "One", 100, 450), sign(2, "Two", 200, 500)]
    blocks += [sign(3, "Between", 600, 750), sign(4, "Lost", 100, 800, legible=False)]
    lines = [{"block": number, "words": [block]} for number, block in enumerate(blocks)]
    subject = Subject({"width": 900, "height": 900, "blocks": blocks, "lines": lines}, "", {}, Rng(0))
    assert {one.slots["ninth"]: one.answer for one in signs_by_place(subject)} == {2: "Alone", 6: ABSTENTION}


def test_the_part_in_view_of_any_rectangle_is_what_lands_in_the_frame():
    generator, viewpoint = np.random.default_rng(0), Viewpoint((640, 480), 1.6, 500, 0.4, 0.1, 0.05)
    matrices = viewpoint.homographies(generator.normal(0, 6, (200, 3, 3)))
    points = generator.random((200, 2))
    for matrix, part in zip(matrices, viewpoint.parts_in_view(matrices), strict=True):
        x, y, depth = matrix @ np.column_stack([points, np.ones(200)]).T
        seen = (depth > 0) & (abs(x / depth - 320) < 323) & (abs(y / depth - 240) < 243)
        inside = [
            bool(part) and cv2.pointPolygonTest(np.float32(part), one, False) > 0 for one in points.tolist()
        ]
        assert inside == seen.tolist()
