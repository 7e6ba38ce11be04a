"""In a finished sample every word is plainly readable or plainly gone."""

import cv2
import numpy as np
import pytest
from kit import from_template, record_words, set_text

import ocrgen
from ocrgen.compose.base import SampleSpec
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import rectangle, shift
from ocrgen.core.seeds import stream
from ocrgen.degrade.base import Effect, Frame
from ocrgen.degrade.selection import DEGRADATIONS, Degradations
from ocrgen.degrade.sensor import Defocus
from ocrgen.labels.labeller import LabelSettings
from ocrgen.pipeline import stages
from ocrgen.pipeline.easing import settle
from ocrgen.pipeline.imaging import Draft, finish
from ocrgen.render.camera import ImageSettings, Shot
from ocrgen.scene.model import Backdrop, Block, Paint, Scene, Surface
from ocrgen.text.content import Content, Literal, Locale


def fixed_words(writer):
    return Content({"a": Literal("Weavers dye their wool"), "b": Literal("HARBOUR OFFICE")}, setting="office")


def card(folder, *nodes, **overrides):
    template = {"content": f"{__name__}:fixed_words", "layout": {"pad": 1, "stack": list(nodes)}}
    return from_template(folder, template, **overrides)


def flags(sample):
    return {word["text"]: word["legible"] for word in record_words(sample.to_dict())}


class SilentBlur(Effect):
    """It does not report its blur."""

    def __init__(self, sigma):
        self.sigma = sigma

    @classmethod
    def sample(cls, rng, strength):
        return cls(0.1 + 8 * strength)

    def apply(self, frame):
        frame.pixels = cv2.GaussianBlur(frame.pixels, (0, 0), self.sigma)


def always(name, strength):
    return {"presets": "medium", "only": [name], "effects": {name: {"chance": 1, "strength": strength}}}


@pytest.mark.parametrize("options", [{"lang": "en,ja,ar"}, {"lang": "en", "to": "zh", "twin": True}])
def test_no_word_of_a_heavily_degraded_scene_is_in_doubt(monkeypatch, options):
    labelled, verdicts = stages._labelled, []

    def noting(attempt, draft):
        verdicts.append(draft.judged(draft.frame))
        replayed = draft.shot.developed(draft.canvas, draft.surroundings)
        assert np.array_equal(replayed.pixels, draft.frame.pixels)
        return labelled(attempt, draft)

    monkeypatch.setattr(stages, "_labelled", noting)
    samples = list(ocrgen.Dataset("default", degrade="heavy", **options).samples(range(12)))
    assert sum(len(verdict.legible) for verdict in verdicts) > 300
    assert not any(verdict.doubtful.any() for verdict in verdicts)
    assert len(samples) == 12


def test_a_twin_changes_nothing_of_its_sample_and_is_never_degraded_more():
    options = {"lang": "en", "to": "zh", "degrade": "heavy"}
    alone, paired = (
        ocrgen.Dataset("default", twin=twin, **options).samples(range(12)) for twin in (False, True)
    )
    eased = 0
    for plain, sample in zip(alone, paired, strict=True):
        assert plain.to_dict() == sample.to_dict() and np.array_equal(plain.image, sample.image)
        assert sample.twin.image.shape == sample.image.shape
        own, twins = (
            {one["name"]: one["strength"] for one in picture.to_dict()["degradations"]}
            for picture in (sample, sample.twin)
        )
        assert all(strength <= own[name] for name, strength in twins.items())
        eased += own != twins
    assert 0 < eased < 12


def test_an_unreported_blur_is_eased_as_far_as_it_must_be_and_no_further(tmp_path):
    name = f"{__name__}:SilentBlur"
    gentle, harsh = (card(tmp_path, {"text": "a"}, degrade=always(name, s))[0] for s in (0.1, 0.7))
    assert all(flags(gentle).values()) and all(flags(harsh).values())
    assert gentle.to_dict()["degradations"] == [{"name": name, "strength": 0.1}]
    (eased,) = harsh.to_dict()["degradations"]
    assert 0.1 < eased["strength"] < 0.45


def test_a_blur_too_wide_for_the_print_is_eased_before_it_is_drawn(tmp_path, monkeypatch):
    apply, drawn = Defocus.apply, []
    monkeypatch.setattr(Defocus, "apply", lambda self, frame: (drawn.append(self), apply(self, frame)))
    degrade = always("defocus", 1)
    degrade["effects"]["defocus"]["sigma_ems"] = [0.01, 0.4]
    sample = card(tmp_path, {"text": "a"}, degrade=degrade)[0]
    assert sample.to_dict()["degradations"] == [{"name": "defocus", "strength": 0.4}]
    assert len(drawn) == 1 and all(flags(sample).values())


@pytest.mark.parametrize("name", ["jpeg", "defocus", "motion_blur", "sharpening", "low_resolution"])
def test_a_strip_shows_what_a_uniform_effect_does_to_the_whole_frame(name):
    image = np.random.default_rng(0).integers(256, size=(160, 90, 3), dtype=np.uint8)
    whole = Frame(image, image[..., 0], 16, None)
    strip, effect = whole.rows(48, 112), DEGRADATIONS[name].sample(stream(0), 0.8)
    before = image.copy()
    for frame in (whole, strip):
        frame.undergo(effect)
    assert np.array_equal(image, before) and not np.shares_memory(image, whole.pixels)
    assert effect.uniform and strip.blur == whole.blur
    # Shrinking is done on another grid in a strip.
    assert name == "low_resolution" or np.array_equal(strip.pixels[16:48], whole.pixels[64:96])


def test_an_albumentations_blur_that_leaves_words_in_doubt_is_left_out(tmp_path):
    blur = {"GaussianBlur": {"chance": 1, "args": {"sigma_limit": [5, 5]}}}
    degrade = {"presets": "light", "only": "mirror", "albumentations": blur}
    sample = card(tmp_path, {"text": "a"}, degrade=degrade)[0]
    assert sample.to_dict()["degradations"] == [] and all(flags(sample).values())


def test_the_clean_image_replays_the_eased_degradations(tmp_path):
    sample = card(tmp_path, {"text": "a"}, degrade=always("defocus", 1), masks=True)[0]
    far = cv2.dilate(sample.mask, np.ones((21, 21), np.uint8)) == 0
    assert np.array_equal(sample.image[far], sample.clean[far])


def test_words_that_are_printed_over_each_other_are_not_legible(tmp_path):
    over = {"text": "b", "x": 0, "y": 0, "hug": True}
    sample = card(tmp_path, {"text": "a"}, {"space": 2}, {"text": "b", "case": "lower"}, over)[0]
    found = flags(sample)
    assert not (found["Weavers"] or found["HARBOUR"])
    assert found["harbour"] and found["office"]


def test_a_word_that_a_smear_reaches_is_not_legible(tmp_path):
    large = {"text": "b", "x": 0, "y": 0, "hug": True, "size": 1.6}
    found = flags(
        card(tmp_path, {"text": "a", "size": 0.6}, {"space": 3}, {"text": "b", "case": "lower"}, large)[0]
    )
    assert not (found["Weavers"] or found["HARBOUR"]) and found["harbour"]


def test_print_that_is_too_small_to_be_sure_of_is_smeared(tmp_path):
    sample = card(tmp_path, {"text": "b"}, {"text": "a", "size": 0.28}, masks=True)[0]
    assert flags(sample)["HARBOUR"] and not flags(sample)["Weavers"]
    (left, top), _, (right, bottom), _ = np.rint(record_words(sample.to_dict())[2]["polygon"]).astype(int)
    word = sample.image[top + 1 : bottom - 1, left + 1 : right - 1, 1].astype(int)
    assert np.abs(np.diff(word)).max() < 12
    assert not sample.mask[top + 1 : bottom - 1, left + 1 : right - 1].any()


def test_redacted_words_are_lost_and_their_neighbours_are_not(tmp_path):
    dataset = card(tmp_path, {"text": "a"}, {"text": "b"}, degrade=always("redaction", 0))
    assert [sum(not flag for flag in flags(dataset[index]).values()) for index in range(6)] == [1] * 6


def behind_a_note(x, note_first=False, lower=0):
    """`right` runs from about 135 to 225 on the sheet, and the note covers all from `x` on."""
    ink = Paint((20, 20, 20))
    sheet = Surface((420, 200), (240,) * 3, shift(0, 0), [Block(set_text("left right"), ink)], text_size=40)
    written = [Block(set_text("note").moved((1, 0, 0, 1, -56, lower)), ink)]
    note = Surface((300, 200), (240, 230, 150), shift(x, 0), written, text_size=40, reading_order=-note_first)
    backdrop = Backdrop(np.zeros((1, 1, 3), np.uint8))
    scene = Scene([sheet, note], backdrop, rectangle(0, 0, 420, 200), (0, 0, 0, 0), 40)
    spec, shot = (
        SampleSpec(0, "test", Locale("en"), Locale("")),
        Shot.of(scene, Degradations(), ImageSettings()),
    )
    return finish(Draft(spec=spec, shot=shot, surroundings=None, settings=LabelSettings(marker="")))


def test_a_word_under_another_surface_is_gone_though_that_surface_has_ink_there():
    draft = behind_a_note(132)
    assert (draft.verdict.legible.tolist(), draft.verdict.gone.tolist()) == ([1, 0, 1], [0, 1, 0])
    assert behind_a_note(132, note_first=True).labels().text == "note\nleft"


def test_a_word_that_is_half_covered_is_drawn_again_or_else_smeared():
    draft = behind_a_note(210, lower=70)
    assert draft.verdict.doubtful.tolist() == [False, True, False]
    with pytest.raises(Rejected):
        settle(draft, stream(0), may_smear=False)
    settle(draft, stream(0), may_smear=True)
    assert (draft.verdict.legible.tolist(), draft.verdict.gone.tolist()) == ([1, 0, 1], [0, 1, 0])
