import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import from_template, record_words, share_inside

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.degrade.base import Effect, Warp
from ocrgen.degrade.selection import DEGRADATIONS

EVERY_TRAIT = sorted(
    {trait for found in DEGRADATIONS.values() for trait in found.needs} - {"crop", "distant"}
)
PAGE = {
    "content": "article",
    "aspect": 1.2,
    "traits": EVERY_TRAIT,
    "layout": {"pad": 1.5, "stack": [{"text": "title"}, {"text": "sections.0.paragraphs.0"}]},
}


class Invert(Effect):
    @classmethod
    def sample(cls, rng, strength):
        return cls()

    def apply(self, frame):
        frame.pixels = 255 - frame.pixels


def only(name, strength=0.6):
    return {"presets": "medium", "only": [name], "effects": {name: {"chance": 1, "strength": strength}}}


@pytest.mark.parametrize("name", DEGRADATIONS)
def test_each_changes_the_picture_and_the_polygons_follow_the_ink(tmp_path, name):
    def dataset(degrade):
        if DEGRADATIONS[name].needs in (("crop",), ("distant",)):
            lettering = {"distant": 1, "size": 60}
            return ocrgen.Dataset("lines", lang="en", masks=True, degrade=degrade, lettering=lettering)
        return from_template(tmp_path, PAGE, masks=True, degrade=degrade)

    degraded = dataset(only(name))
    # An effect is left out of a sample in which even its weakest form leaves a word in doubt.
    index = next(index for index in range(3) if degraded[index].to_dict()["degradations"])
    plain, sample = dataset("none")[index], degraded[index]
    record = sample.to_dict()
    (applied,) = record["degradations"]
    assert applied["name"] == name
    assert applied["strength"] == 0.6 or name in ("dot_matrix", "occlusion")  # these leave a word in doubt
    assert not np.array_equal(plain.image, sample.image)
    assert sample.image.shape == sample.clean.shape == (record["height"], record["width"], 3)
    assert sample.mask.sum() > 0.3 * plain.mask.sum()
    assert share_inside(sample.mask, [word["polygon"] for word in record_words(record)]) > 0.99


@given(
    st.sampled_from([found for found in DEGRADATIONS.values() if issubclass(found, Warp)]),
    st.floats(0, 1),
    st.integers(0, 99),
)
def test_every_warp_can_be_undone(found, strength, seed):
    warp, size = found.sample(stream(seed), strength), (700, 500)
    points = np.random.default_rng(seed).random((50, 2)) * size
    assert np.abs(warp.backward(warp.forward(points, size), size) - points).max() < 0.1


def test_none_is_flat_and_upright():
    record = ocrgen.Dataset("receipts", lang="en", degrade="none")[0].to_dict()
    assert record["degradations"] == []
    assert all(
        word["polygon"][0][1] == word["polygon"][1][1] and word["legible"] for word in record_words(record)
    )


def test_a_polygon_starts_at_the_upright_texts_top_left_when_it_is_mirrored(tmp_path):
    (x0, y0), (x1, _), _, (_, y3) = record_words(
        from_template(tmp_path, PAGE, degrade=only("mirror"))[0].to_dict()
    )[0]["polygon"]
    assert x0 > x1
    assert y0 < y3


def test_a_plug_in_degradation_is_named_by_module_and_class(tmp_path):
    inverted = from_template(tmp_path, PAGE, degrade=only(f"{__name__}:Invert"))[0]
    assert (inverted.image == 255 - from_template(tmp_path, PAGE)[0].image).all()


@pytest.mark.slow
def test_photometric_albumentations_are_repeatable_and_others_are_refused():
    def words(name, **args):
        return ocrgen.Dataset(
            "words", lang="en", degrade={"albumentations": {name: {"chance": 1, "args": args}}}
        )

    sample = words("ISONoise")[0]
    assert sample.to_dict()["degradations"][-1]["name"] == "ISONoise"
    assert (sample.image == words("ISONoise")[0].image).all()
    for name, args, message in [
        ("Rotate", {}, "photometric"),
        ("ISONois", {}, "did you mean 'ISONoise'"),
        ("Blur", {"limit": 3}, "refuses its arguments"),
    ]:
        with pytest.raises(OcrgenError, match=message):
            words(name, **args)
