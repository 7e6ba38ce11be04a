import collections
import functools
import pickle
import subprocess
import sys

import numpy as np
import pytest
from kit import record_words, share_inside

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.unicode.cleaning import clean
from ocrgen.pipeline.prepare import prepare
from ocrgen.recipe import builtin_recipes

DRAWN = [name for name in builtin_recipes() if name not in ("default", "photos")]


def check(sample):
    record = sample.to_dict()
    assert sample.image.shape == (record["height"], record["width"], 3)
    assert any(word["legible"] for word in record_words(record))
    for line in record["lines"]:
        assert (
            line["text"]
            == clean(line["text"])
            == "".join(w["text"] + " " * w["space_after"] for w in line["words"])
        )
    polygons = [word["polygon"] for word in record_words(record)]
    # A curved word's polygon is made of chords, which shave the outer edge of heavy letters.
    assert share_inside(sample.mask, polygons) > (0.99 if len(polygons[0]) == 4 else 0.98)


@pytest.mark.parametrize("recipe", DRAWN)
def test_labels_hold_the_ink_in_four_scripts(recipe):
    for index, lang in enumerate(("en", "ar", "hi", "ja")):
        check(ocrgen.Dataset(recipe, lang=lang, masks=True)[index])


@pytest.mark.slow
@pytest.mark.parametrize("recipe", DRAWN)
def test_labels_hold_the_ink_in_every_language(recipe):
    samples = [ocrgen.Dataset(recipe, lang=lang, masks=True)[index] for index, lang in enumerate(BUILT_IN)]
    for sample in samples:
        check(sample)
    assert sum(len(sample.rejections) for sample in samples) <= (
        12 if recipe.endswith(("words", "lines")) else 3
    )


def test_a_sample_depends_on_recipe_seed_split_and_index_alone():
    make = functools.partial(ocrgen.Dataset, "default", lang="en,ar")
    busy = make()
    others = [busy[index] for index in (5, 1)]
    for again in (
        busy[3],
        pickle.loads(pickle.dumps(busy))[3],
        pickle.loads(pickle.dumps(busy[3])),
        make(masks=True)[3],
    ):
        assert np.array_equal(again.image, make()[3].image)
        assert again.to_dict() == make()[3].to_dict()
    assert len({sample.text for sample in (*others, busy[3], make(seed=1)[3], make(split="test")[3])}) == 5


def test_languages_follow_their_weights_whatever_is_rejected():
    mild, harsh = (ocrgen.Dataset("words", lang="ja:3,ar:1", degrade=preset) for preset in ("none", "heavy"))
    langs = [mild[index].to_dict()["lang"] for index in range(200)]
    assert langs == [harsh[index].to_dict()["lang"] for index in range(200)]
    assert 130 < langs.count("ja") < 170
    assert any(harsh[index].rejections for index in range(200))


def test_english_is_translated_into_the_others_and_they_into_english():
    dataset = ocrgen.Dataset("signs", lang="en,ko", degrade="none")
    pairs = {
        (record["lang"], record["translation"]["lang"])
        for record in (dataset[i].to_dict() for i in range(16))
    }
    assert {target for lang, target in pairs if lang == "ko"} - {""} == {"en"}
    assert len({target for lang, target in pairs if lang == "en"} - {"en"}) > 2


def test_crops_are_wholly_legible_and_can_have_a_fixed_height_and_cluster_polygons():
    dataset = ocrgen.Dataset(
        "words", lang="en,hi", degrade="heavy", image={"height": 32}, labels={"clusters": True}
    )
    for sample in map(dataset.__getitem__, range(60)):
        (word,) = record_words(sample.to_dict())
        assert (sample.image.shape[0], word["legible"], word["text"]) == (32, True, sample.text)
        assert "".join(cluster["text"] for cluster in word["clusters"]) == sample.text


def test_every_character_of_a_set_appears_often_enough_and_no_other():
    dataset = ocrgen.Dataset("words", lang="en", text={"charset": "abcXYZ7é€", "min_count": 5})
    counts = collections.Counter("".join(dataset[index].text for index in range(45)))
    assert counts.keys() == set("abcXYZ7é€")
    assert min(counts.values()) >= 5
    with pytest.raises(OcrgenError, match="at least 45 samples"):
        prepare(dataset, 44, print)


def test_a_translation_that_nothing_can_give_is_refused(tmp_path):
    (tmp_path / "text.txt").write_text("One line. Another line.")
    for options in ({"to": "sv"}, {"to": "de", "twin": True, "text": tmp_path / "text.txt"}):
        with pytest.raises(OcrgenError, match="nothing translates.*--translator"):
            prepare(ocrgen.Dataset("documents", lang="en", **options), 1, print)


def test_splits_can_hold_out_fonts_and_lines(tmp_path):
    (tmp_path / "text.txt").write_text("\n".join(f"word{number}" for number in range(200)))
    seen = []
    for split in ("train", "validation", "test"):
        dataset = ocrgen.Dataset(
            "words", lang="en", text=tmp_path / "text.txt", split=split, holdout="fonts,text"
        )
        lines = [dataset[index].to_dict()["lines"][0] for index in range(60)]
        seen += {line[key] for line in lines for key in ("font", "text")}
    assert len(seen) == len(set(seen)) > 80


@pytest.mark.slow
def test_every_recipe_runs_with_the_network_blocked_and_without_torch(tmp_path):
    program = f"""
import sys
def guard(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event
sys.addaudithook(guard)
import ocrgen
texts = [ocrgen.Dataset(name, lang="de", cache={str(tmp_path)!r})[0].text for name in {DRAWN}]
print(all(texts), "torch" in sys.modules)
"""
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
        == "True False\n"
    )
