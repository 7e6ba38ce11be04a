import cv2
import numpy as np
import pytest
from kit import set_text

from ocrgen.compose.base import SampleSpec
from ocrgen.core.geometry import rectangle, shift
from ocrgen.core.pixels import add_noise, softened
from ocrgen.degrade.light import Glare
from ocrgen.degrade.selection import Degradations
from ocrgen.labels.labeller import LabelSettings
from ocrgen.pipeline.imaging import Draft, finish
from ocrgen.render.camera import ImageSettings, Shot
from ocrgen.scene.model import Block, Paint, Scene, Surface
from ocrgen.text.content import Locale
from ocrgen.typeset.paragraphs import Sentence


def judged(
    text="left right",
    change=None,
    ink=20,
    ground=240,
    width=420,
    marker="",
    sentences=(),
    image=None,
    **options,
):
    """The text starts at x = 60; at 40 px, `right` runs from about 135 to 225."""
    block = Block(set_text(text, **options), Paint((ink,) * 3), sentences=sentences)
    surface = Surface((900, 200), (ground,) * 3, shift(0, 0), [block], text_size=40)
    scene = Scene([surface], None, rectangle(0, 0, width, 200), (0, 0, 0, 0), 40)
    shot = Shot.of(scene, Degradations(), image or ImageSettings())
    spec, settings = SampleSpec(0, "test", Locale("en"), Locale("de")), LabelSettings(marker=marker)
    draft = finish(Draft(spec=spec, shot=shot, surroundings=None, settings=settings))
    if change:
        change(draft.frame)
        draft.verdict = draft.judged(draft.frame)
    return draft


def record(*text, **options):
    return judged(*text, **options).labels().to_dict()


def blurred(sigma):
    def change(frame):
        frame.pixels = softened(frame.pixels, sigma)

    return change


def covered(left, right):
    def change(frame):
        frame.hide((left, 0, right, 200), np.full((200, right - left), 255, np.uint8))
        frame.pixels[:, left:right] = 90

    return change


def test_plain_text_is_legible_down_to_its_punctuation():
    assert record("left - I . right")["text"] == "left - I . right"
    assert record(ink=250, ground=30)["text"] == "left right"


def test_a_thin_dash_is_legible_wherever_it_falls_on_the_pixels():
    for size in range(30, 70, 3):
        assert record("a – b", style="serif", size=size)["text"] == "a – b"


def test_grey_on_nearly_the_same_grey_is_not():
    assert record(ink=119, ground=120)["text"] == ""


def test_glare_over_the_end_of_a_word_loses_that_word():
    assert (
        record(change=lambda frame: cv2.rectangle(frame.pixels, (185, 0), (300, 200), (255,) * 3, -1))["text"]
        == "left"
    )


def test_a_small_hot_spot_that_wipes_out_one_letter_loses_a_long_word():
    spot = Glare(1.5, (0.45, 0.44), (0.04, 0.3), 0).apply
    assert record("internationally", change=spot)["text"] == ""
    assert record("internationally")["text"] == "internationally"


def test_faint_text_is_lost_in_noise_that_strong_text_survives():
    def grainy(frame):
        add_noise(frame.pixels, (0.1, 0.2), 60, colour=False)

    assert record(ink=105, ground=120)["text"] == "left right"
    assert record(ink=105, ground=120, change=grainy)["text"] == ""
    assert record(change=grainy)["text"] == "left right"


def test_a_word_half_out_of_frame_keeps_its_polygon_and_leaves_the_text():
    found = record(width=180)
    right = found["lines"][0]["words"][1]
    assert (found["text"], found["lines"][0]["text"], right["legible"]) == ("left", "left right", False)
    assert right["polygon"][1][0] > found["width"]
    assert record(width=180, marker="###")["text"] == "left ###"


def test_one_covered_letter_loses_its_word():
    assert record(change=covered(165, 188))["text"] == "left"


@pytest.mark.parametrize(
    ("text", "start", "gone"),
    [
        ("harbour", 140, True),
        ("www.harbour-office.example", 480, False),
        ("www.harbour-office.example", 140, True),
    ],
)
def test_a_word_is_not_gone_while_a_long_part_of_it_shows(text, start, gone):
    verdict = judged(text, change=covered(start, 800), width=800).verdict
    assert (verdict.legible.tolist(), verdict.gone.tolist()) == ([False], [gone])


def test_han_needs_more_pixels_than_latin():
    assert record("menu", change=blurred(3.8))["text"] == "menu"
    assert record("鬱蒼", change=blurred(3.8), lang="ja")["text"] == ""
    assert record("left", change=blurred(9))["text"] == ""


@pytest.mark.parametrize(("max_pixels", "text"), [(20_000, "left right"), (1000, "")])
def test_the_image_is_shrunk_before_it_is_judged(max_pixels, text):
    found = record(image=ImageSettings(max_pixels=max_pixels, multiple_of=4))
    assert found["text"] == text
    assert found["width"] * found["height"] <= max_pixels
    assert found["width"] % 4 == found["height"] % 4 == 0


def test_a_sentence_that_is_not_wholly_legible_loses_its_translation():
    sentences = [Sentence(6, "Los jetzt.", "corpus"), Sentence(17, "Komm her.", "corpus")]
    whole = record("Go on. Come here.", sentences=sentences)["translation"]
    assert whole == {"lang": "de", "text": "Los jetzt. Komm her.", "complete": True, "by": "corpus"}
    part = record("Go on. Come here.", sentences=sentences, width=340)
    assert part["text"] == "Go on. Come"
    assert part["translation"] == {"lang": "de", "text": "Los jetzt.", "complete": False, "by": "corpus"}
    assert record("Go on. Come here.", sentences=sentences, width=200)["translation"]["complete"]


@pytest.mark.parametrize("word", ["事情", "एशिया", "اللقاء"])
def test_blur_loses_a_word_of_fine_strokes_before_its_latin_neighbour(word):
    assert record(f"OPEN {word}", blurred(1))["text"] == f"OPEN {word}"
    assert record(f"OPEN {word}", blurred(3.6))["text"] == "OPEN"
