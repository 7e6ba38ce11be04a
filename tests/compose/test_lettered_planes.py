"""Signs on given quadrilaterals, and text on a curve."""

import cv2
import numpy as np
import pytest
from kit import record_words, share_inside

import ocrgen
from ocrgen.compose.registry import COMPOSERS
from ocrgen.compose.streets.plan import StreetPlan
from ocrgen.compose.streets.signs import Plane, SignPlanner
from ocrgen.core.geometry import Curve, shift
from ocrgen.scene.model import Backdrop, Surface

WALL = (70, 74, 80)
BOARD = np.array([[40, 40], [440, 80], [440, 240], [40, 300]])
LETTERS = np.array([[480, 60], [940, 40], [940, 260], [480, 220]])
FAR = np.array([[100, 400], [128, 400], [128, 414], [100, 414]])


def plane_between(corners, aspect, ground=None):
    """From four corners in the frame, clockwise from the top left, and its true width over its height."""
    own = np.float32([[0, 0], [aspect, 0], [aspect, 1], [0, 1]])
    return Plane(cv2.getPerspectiveTransform(own, np.float32(corners)), (aspect, 1), ground=ground)


@pytest.fixture
def walls(monkeypatch):
    """A dataset of a grey wall with three lettered planes, and the given surfaces in front of them."""

    def make(*in_front, **options):
        class Composer:
            draws_crops = False

            def __init__(self, kind, resources):
                self.writer = SignPlanner(resources)

            def prepare(self, langs):
                pass

            def plan(self, spec, rng):
                planes = plane_between(BOARD, 2), plane_between(LETTERS, 2.5, WALL), plane_between(FAR, 2)
                signs = [self.writer.plan(plane, spec, rng) for plane in planes]
                backdrop = Backdrop(np.array([[WALL]], np.uint8))
                return StreetPlan(spec=spec, layers=[*signs, *in_front], backdrop=backdrop, size=(960, 540))

        monkeypatch.setitem(COMPOSERS, "wall", Composer)
        return ocrgen.Dataset({"kinds": "wall"}, **{"lang": "en", "degrade": "none", "masks": True} | options)

    return make


def test_signs_stay_on_their_planes_and_a_far_one_is_not_legible(walls):
    dataset = walls(lang="en,ar,hi,ja")
    for sample in map(dataset.__getitem__, range(12)):
        assert not sample.rejections
        assert share_inside(sample.mask, [BOARD, LETTERS, FAR]) > 0.995
        words = record_words(sample.to_dict())
        assert share_inside(sample.mask, [word["polygon"] for word in words]) > 0.99
        far = [word["legible"] for word in words if word["polygon"][0][1] > 350]
        assert far
        assert not any(far)


def test_a_cut_out_hides_words_only_where_it_is_opaque(walls):
    picture = np.zeros((54, 96, 4), np.uint8)
    picture[:, :46] = 200, 0, 0, 255
    dataset = walls(Surface((96, 54), None, shift(0, 0, 10), picture=picture))
    for sample in map(dataset.__getitem__, range(6)):
        words = record_words(sample.to_dict())
        assert any(word["legible"] for word in words)
        assert all(x > 470 for word in words for x, _ in word["polygon"])
        assert not sample.mask[:, :450].any()


@pytest.mark.parametrize("radius", [80, -80])
def test_a_curve_keeps_lengths_and_can_be_undone(radius):
    curve = Curve(30, 20, radius).moved((0.6, 0.8, -0.8, 0.6, 5, 7))
    line = np.array(curve[:2]) + np.linspace(-100, 100, 201)[:, None] * (0.6, 0.8)
    assert np.hypot(*np.diff(curve.forward(line), axis=0).T) == pytest.approx(1, abs=1e-4)
    assert curve.backward(curve.forward(line + (9, 0))) == pytest.approx(line + (9, 0))


@pytest.mark.parametrize("lang", ["en", "ar", "hi"])
@pytest.mark.parametrize(("degrees", "turn"), [(150, 0), (-120, 0), (120, 30)])
def test_polygons_follow_curved_text(tmp_path, lang, degrees, turn):
    (tmp_path / "badge.yaml").write_text(
        "{kind: badge, content: {name: {phrase: sign_offer.daily}}, size: 60, width: 6, staging: flat,"
        f" layout: {{pad: 1, stack: [{{text: name, curve: {degrees}, turn: {turn}, lines: 1}}]}}}}"
    )
    recipe = {"templates": [tmp_path / "badge.yaml"], "labels": {"clusters": True}}
    sample = ocrgen.Dataset(recipe, lang=lang, degrade="none", masks=True)[0]
    (line,) = sample.to_dict()["lines"]
    assert line["legible"]
    assert share_inside(sample.mask, [word["polygon"] for word in line["words"]]) > 0.99
    assert share_inside(sample.mask, [one["polygon"] for w in line["words"] for one in w["clusters"]]) > 0.98
    first, middle, last = np.array(line["polygon"])[[0, 3, 6]]
    assert np.sign(degrees) * ((first + last) / 2 - middle)[1] > 15
