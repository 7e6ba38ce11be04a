import dataclasses
import functools
import itertools
import json
import re
import unicodedata

import pytest
import zxingcpp

import ocrgen
from ocrgen.compose.templates.composer import TemplateComposer
from ocrgen.compose.templates.files import builtin_templates
from ocrgen.compose.templates.shapes import SHAPES
from ocrgen.core.language_data import language_data
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.seeds import stream
from ocrgen.text.content import Locale
from ocrgen.text.phrasebook import Entry

KINDS = ("sign", "menu", "poster", "postcard", "label")
FILES = {f"{kind}/{file.path.stem}": file for kind in KINDS for file in builtin_templates(kind)}
BARCODED = [
    name for name, file in FILES.items() if any(node.barcode for _, node in file.template.layout.walk(""))
]
MENUS = [name for name in FILES if name.startswith("menu/")]


@functools.cache
def dataset(name, lang="en"):
    """The kind's recipe, narrowed to one template."""
    kind = FILES[name].template.kind
    data = ocrgen.Dataset(f"{kind}s", lang=lang, degrade="none")
    data.composers[kind] = TemplateComposer("", data.resources, [FILES[name]])
    return data


def planned(name, seed, lang="en", target="de"):
    data, rng = dataset("sign/street"), stream(name, seed)
    spec = data.mix.spec(seed, rng, may_be_blank=False)
    spec = dataclasses.replace(spec, locale=Locale(lang), target=Locale(target), twin=True)
    plan = TemplateComposer("", data.resources, [FILES[name]]).plan(spec, rng)
    return plan, plan.scene(spec.locale, spec.target)


def texts_by_field(scene):
    blocks = (block for surface in scene.surfaces for block in surface.blocks)
    return {block.field: block.text.text for block in blocks if block.role != "second"}


def digits(text):
    return int(re.sub(r"\D", "", text))


@pytest.mark.parametrize("name", FILES)
def test_a_template_and_its_twin_fit_in_unlike_languages(name):
    start = 3 * list(FILES).index(name)
    for at in range(start, start + 3):
        lang, target = (list(BUILT_IN)[(at + step) % len(BUILT_IN)] for step in (0, 13))
        plan, scene = planned(name, at, lang, target)
        twin = plan.scene(Locale(target), Locale(lang), scene)
        assert texts_by_field(twin).keys() == texts_by_field(scene).keys() != set()
        assert [surface.size for surface in twin.surfaces] == [surface.size for surface in scene.surfaces]


@pytest.mark.parametrize("name", BARCODED)
@pytest.mark.parametrize("lang", ["en", "ar"])
def test_barcodes_scan_and_say_what_is_printed(name, lang):
    sample = dataset(name, lang)[1]
    codes = [code.text for code in zxingcpp.read_barcodes(sample.image)]
    assert len(codes) == sum(node.barcode is not None for _, node in FILES[name].template.layout.walk(""))
    for block in sample.to_dict()["blocks"]:
        if block["role"] in ("barcode", "tracking"):
            assert set(codes) == {block["text"]}
    if name.startswith("poster/"):
        assert codes[0].removeprefix("https://") in sample.text.lower()


def test_furigana_stands_over_its_word():
    found = 0
    for index in range(4):
        blocks = dataset("sign/landmark", "ja")[index].to_dict()["blocks"]
        for ruby, word in itertools.pairwise(blocks):
            if ruby["role"] == "ruby":
                found += 1
                assert (word["text"], ruby["text"]) in {
                    (Entry(path).say(Locale("ja")), reading)
                    for path, reading in language_data("ja").readings.items()
                }
                assert max(y for _, y in ruby["polygon"]) <= min(y for _, y in word["polygon"]) + 2
    assert found


def test_readings_are_kana_for_entries_in_kanji():
    for path, reading in language_data("ja").readings.items():
        assert all(unicodedata.name(letter).startswith("HIRAGANA") for letter in reading)
        assert all(unicodedata.name(letter).startswith("CJK") for letter in Entry(path).say(Locale("ja")))


@pytest.mark.parametrize("name", ["sign/upright", "sign/spines"])
@pytest.mark.parametrize(("lang", "direction"), [("ja", "ttb"), ("zh", "ttb"), ("en", "ltr")])
def test_titles_run_down_tall_boards(name, lang, direction):
    record = dataset(name, lang)[0].to_dict()
    titles = [line for line in record["lines"] if record["blocks"][line["block"]]["role"] == "title"]
    assert {line["direction"] for line in titles} == {direction}
    xs, ys = zip(*max(titles, key=lambda line: len(line["text"]))["polygon"], strict=True)
    assert max(ys) - min(ys) > max(xs) - min(xs)


@pytest.mark.parametrize("name", MENUS)
@pytest.mark.parametrize("lang", ["en", "ar"])
def test_a_menus_json_is_the_drawn_text(name, lang):
    record = dataset(name, lang)[2].to_dict()
    sections = json.loads(record["structure"])["sections"]
    items = [item for section in sections for item in section["items"]]

    def drawn(role):
        return [block["text"].replace("\n", " ") for block in record["blocks"] if block["role"] == role]

    assert len(items) >= 6
    assert [section["heading"] for section in sections] == drawn("heading")
    assert [item["name"] for item in items] == drawn("dish")
    assert [item["price"] for item in items] == drawn("price")
    assert [item["note"] for item in items if "note" in item] == drawn("description")


@pytest.mark.parametrize("name", MENUS)
def test_a_menus_facts_are_its_prices_in_cents(name):
    plan, scene = planned(name, 0)
    prices = {
        field: digits(text) for field, text in texts_by_field(scene).items() if field.endswith(".price")
    }
    assert prices
    assert prices.items() <= plan.facts.items()


@pytest.mark.parametrize("seed", range(5))
def test_a_medicines_facts_are_what_its_label_says(seed):
    plan, scene = planned("label/dispensing", seed)
    texts = texts_by_field(scene)
    for field in ("dose.value", "strength", "pack"):
        assert digits(texts[field]) == plan.facts[field]
    assert texts["expiry.value"] == "/".join(reversed(plan.facts["expiry.value"].split("-")))


def test_pictograms_stay_in_their_square():
    for name, polygons in SHAPES.items():
        assert all(polygon.min() > -0.02 and polygon.max() < 1.02 for polygon in polygons), name
