import pytest

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.recipe import load_recipe

PLAIN = {"finishes": "plain", "textured": 0, "mottled": 0, "neighbours": 0, "edges": 0, "distant": 0}


def crops(**lettering):
    dataset = ocrgen.Dataset("words", lang="en", degrade="none", lettering=PLAIN | lettering)
    return [sample.image for sample in dataset.samples(range(6))]


def test_a_palette_written_in_the_recipe_colours_ground_and_ink():
    colour = {"ink": 1, "swapped": 0, "jitter_levels": 0}
    for image in crops(palettes="#F2C200 #000080 #ff0000", colour=colour, margin=0.3, size=60):
        assert tuple(image[0, 0]) == (0xF2, 0xC2, 0)
        assert (image == (0, 0, 0x80)).all(-1).any()


def test_framing_sets_each_sides_margin_in_ems():
    framing = {"curve": 0, "side_share": 1}
    even, wide = (
        crops(size=40, margin=[0, 0.5], framing=framing | {"side_scales": [left, 1, 1, 1]}) for left in (1, 3)
    )
    for first, second in zip(even, wide, strict=True):
        assert (second.shape[0], second.shape[1] - 40) == pytest.approx(first.shape[:2], abs=1)


@pytest.mark.parametrize(
    ("lettering", "message"),
    [
        ({"palettes": "#fff #000"}, "lettering.palettes: .* is not three colours"),
        ({"palettes": "prnt"}, "did you mean 'print'"),
        ({"finish": {"glow_ems": 3}}, "lettering.finish.glow_ems: must lie between"),
    ],
)
def test_a_wrong_value_is_refused_by_its_key(lettering, message):
    with pytest.raises(OcrgenError, match=message):
        load_recipe("words", lettering=lettering)
