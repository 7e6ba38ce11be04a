import itertools

import pytest

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.shards.packing import decoded, pack
from ocrgen.shards.tar import unpacked


@pytest.mark.parametrize(
    ("recipe", "count", "options"),
    [("words", 230, {"degrade": "heavy"}), ("lines", 12, {"twin": True, "masks": True}), ("signs", 9, {})],
)
def test_samples_made_together_are_those_made_alone(recipe, count, options):
    dataset = ocrgen.Dataset(recipe, lang="en,ar", **options)
    together = list(itertools.islice(dataset, count))
    for index, sample in enumerate(together):
        alone = dataset[index]
        assert (sample.to_dict(), sample.rejections) == (alone.to_dict(), alone.rejections)
        assert sample.image.tobytes() == alone.image.tobytes()
    assert recipe != "words" or any(sample.rejections for sample in together)


def test_a_batch_comes_in_the_order_that_was_asked_for():
    batch = ocrgen.Dataset("words", lang="en").__getitems__([7, 3, 7])
    assert [sample.to_dict()["index"] for sample in batch] == [7, 3, 7]


def stored(dataset, indices):
    piece = pack(dataset.samples(indices), dataset.recipe.without_paths())
    return [data for _, name, data in unpacked([piece.data]) if name.endswith("jpg")]


def test_a_sample_that_ends_as_a_jpeg_is_stored_with_no_further_loss():
    dataset = ocrgen.Dataset("words", lang="en", set=["degrade.effects.jpeg.chance=1"])
    for index, data in enumerate(stored(dataset, range(5))):
        assert (decoded(data) == dataset[index].image).all()


@pytest.mark.parametrize("key", ["image.height=77", "image.quality=60"])
def test_a_later_size_or_a_lower_quality_is_still_obeyed(key):
    dataset = ocrgen.Dataset("words", lang="en", set=["degrade.effects.jpeg={chance: 1, strength: 0.1}", key])
    (data,), sample = stored(dataset, [0]), dataset[0]
    assert decoded(data).shape == sample.image.shape
    assert (decoded(data) != sample.image).any()


@pytest.mark.parametrize(
    "keys", [["image.height=4096"], ["image.height=1200", "text.lines=address", "lettering.stretch=2.5"]]
)
def test_an_image_past_the_limit_is_refused(keys):
    dataset = ocrgen.Dataset("lines", lang="en", degrade="none", set=keys)
    with pytest.raises(OcrgenError, match="64 megapixels"):
        all(dataset.samples(range(5)))


def test_a_later_sample_s_fault_waits_for_its_turn():
    dataset = ocrgen.Dataset("words", lang="en")
    plan = dataset.composers["word"].plan

    def failing(spec, rng):
        if spec.index == 2:
            raise OcrgenError("the third")
        return plan(spec, rng)

    dataset.composers["word"].plan = failing
    results = dataset.samples(range(4))
    assert [next(results).to_dict()["index"] for _ in range(2)] == [0, 1]
    with pytest.raises(OcrgenError, match="the third"):
        next(results)
