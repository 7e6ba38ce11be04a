import unicodedata

import numpy as np
import pytest
from kit import record_words, share_inside

import ocrgen
from ocrgen.core.unicode.cleaning import clean


def only(name, **keys):
    return {"presets": "medium", "only": [name], "effects": {name: {"chance": 1, **keys}}}


def crops(count=20, recipe="printed-words", **options):
    return list(ocrgen.Dataset(recipe, **{"lang": "en", "degrade": "none", **options}).samples(range(count)))


def test_a_binarised_crop_is_black_and_white():
    for sample in crops(degrade=only("binarisation")):
        assert np.unique(sample.image).tolist() == [0, 255]


def test_a_low_threshold_swells_strokes_and_a_high_one_thins_them():
    def inked(threshold):
        samples = crops(degrade=only("uneven_ink", threshold=threshold, strength=0.5))
        return np.mean([(sample.image[..., 1] < 150).mean() for sample in samples])

    assert inked(0.2) > 1.3 * inked(0.55)


@pytest.mark.parametrize("name", ["uneven_ink", "binarisation"])
def test_the_clean_image_stays_blank(name):
    for sample in crops(8, degrade=only(name), masks=True, lettering={"edges": 0, "mottled": 0}):
        assert sample.clean.min() > 180


def test_a_crop_as_tall_as_its_line_is_tall_for_short_letters_and_keeps_its_polygon():
    def made(share):
        lettering = {"size": 40, "margin": 0, "neighbours": 0, "edges": 0, "framing": {"line_height": share}}
        return crops(text={"patterns": "[aeu]{3}"}, lettering=lettering, masks=True)

    assert max(len(sample.image) for sample in made(0)) < 32
    for sample in made(1):
        assert len(sample.image) >= 0.9 * 40
        assert share_inside(sample.mask, [word["polygon"] for word in record_words(sample.to_dict())]) > 0.99


@pytest.mark.parametrize("lang", ["ar", "he"])
def test_vowelled_words_have_marks_and_are_clean(lang):
    texts = [sample.text for sample in crops(30, lang=lang, text={"tokens": "vowelled"})]
    assert all(clean(text) == text for text in texts)
    assert sum(any(map(unicodedata.combining, text)) for text in texts) > 20


def test_only_scripts_that_have_compounds_get_them():
    def length(lang, tokens):
        return np.mean([len(sample.text) for sample in crops(60, lang=lang, text={"tokens": tokens})])

    both = "frequent:1,compound:99"
    assert length("zh", both) > 1.7 * length("zh", "frequent")
    assert length("en", both) == length("en", "frequent")


def test_han_is_larger_than_the_size_only_if_the_recipe_says_so():
    def height(follows):
        lettering = {"size": 30, "size_follows_script": follows, "vertical": 0}
        samples = crops(lang="zh", text={"tokens": "frequent"}, lettering=lettering)
        return np.median([np.ptp(np.array(s.to_dict()["lines"][0]["polygon"])[:, 1]) for s in samples])

    assert height(True) / height(False) == pytest.approx(1.4, abs=0.08)
