"""Templates that hold their own content, and the built-in ones that do."""

import datetime
import json
import re

import numpy as np
import pytest
from kit import from_template, record_words, share_inside

import ocrgen
from ocrgen.compose.templates.files import builtin_templates
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.prepare import prepare
from ocrgen.text import mrz


def card(folder, content, layout=None, overrides=None, **template):
    stack = layout or [{"text": name} for name in content]
    template = {"content": content, "structure": "json", "staging": "flat", **template}
    return from_template(folder, {"layout": {"pad": 1, "stack": stack}, **template}, **overrides or {})


def structure(sample):
    return json.loads(sample.to_dict()["structure"])


def test_each_source_gives_its_field(tmp_path):
    content = {
        "title": {"fixed": "CLAIM {FORM}"},
        "code": {"pattern": r"[A-Z]{2}-\d{6}"},
        "size": {"choice": {"small": 1, "large": 0}},
        "born": {"sample": "date", "between": [1990, 1990]},
        "until": {"sample": "date", "after": "born", "between": 10},
        "asked": {"phrase": "form.birth"},
        "never": {"sample": "name", "chance": 0},
        "both": {"format": "{{{size}}} {never} {code}"},
    }
    found = structure(card(tmp_path, content)[0])
    assert re.fullmatch(r"[A-Z]{2}-\d{6}", found["code"])
    assert (found["title"], found["size"], found["asked"]) == ("CLAIM {FORM}", "small", "Date of birth")
    assert (found["born"][-4:], found["until"][-4:]) == ("1990", "2000")
    assert found["both"] == f"{{small}} {found['code']}"
    assert "never" not in found


def test_a_list_adds_up_and_its_items_keep_their_own_sums(tmp_path):
    number = {"sample": "number", "between": [1, 99]}
    item = {"a": number, "b": number, "both": {"sum": ["a", "b"]}}
    content = {"items": {"count": [2, 4], "fields": item}, "total": {"sum": ["items.both"]}}
    layout = [{"repeat": "items", "each": [{"row": [{"text": name} for name in item]}]}, {"text": "total"}]
    for sample in card(tmp_path, content, layout).samples(range(4)):
        found = structure(sample)
        assert 2 <= len(found["items"]) <= 4
        assert all(int(one["a"]) + int(one["b"]) == int(one["both"]) for one in found["items"])
        assert int(found["total"]) == sum(int(one["both"]) for one in found["items"])


def test_a_key_gives_links_questions_and_a_translated_twin(tmp_path):
    content = {"drink": {"choice": [{"en": "tea", "de": "Tee"}], "key": {"en": "Drink", "de": "Getränk"}}}
    layout = [{"text": "drink.key"}, {"text": "drink"}]
    overrides = {"to": "de", "twin": True, "tasks": "all"}
    sample = card(tmp_path, content, layout, overrides, structure="form")[0]
    assert [entity["label"] for entity in structure(sample)["entities"]] == ["question", "answer"]
    assert structure(sample)["links"] == [[0, 1]]
    assert sample.twin.text == sample.to_dict()["translation"]["text"] == "Getränk\nTee"
    assert any("Drink" in one["question"] and one["answer"] == "tea" for one in sample.to_dict()["questions"])


@pytest.mark.parametrize(
    ("field", "langs"),
    [
        ({"fixed": "Zoë"}, ["en"]),
        ({"fixed": "Μέγεθος S"}, ["el"]),
        ({"fixed": {"fr": "Nom", "ja": "名前"}}, ["fr", "ja"]),
    ],
)
def test_the_wording_chooses_the_languages_unless_the_recipe_does(tmp_path, field, langs):
    assert card(tmp_path, {"name": field}, overrides={"lang": None}).mix.langs == langs


def test_a_cell_in_another_script_is_labelled_with_a_language_of_that_script(tmp_path):
    (tmp_path / "t.csv").write_text("name\nAnn Lee\nשרה\nLee, Ann\n", "utf-8")
    dataset = card(tmp_path, {"name": {"column": "name"}}, overrides={"lang": "de"}, data="t.csv")
    lines = [sample.to_dict()["lines"][0] for sample in dataset.samples(range(3))]
    assert [(line["lang"], line["text"]) for line in lines] == [
        ("de", "Ann Lee"),
        ("he", "שרה"),
        ("de", "Lee, Ann"),
    ]


TABLES = {
    "plain.csv": 'id,name\n007,"Lee, {id}"\n=1+1,Zoë\n',
    "excel.csv": '\ufeffsep=;\r\nStaff "2020\r\n\r\n Name ;ID;\r\nLee, {id};007;\r\n;;\r\nZoë;=1+1;\r\n',
    "tabs.tsv": "name\tid\nLee, {id}\t007\nZoë\t=1+1",
    "lines.jsonl": '{"id": "007", "name": "Lee, {id}"}\n\n{"ID": "=1+1", "name": "Zo\\u00eb", "x": []}\n',
}
COLUMNS = {"id": {"column": "id"}, "name": {"column": "name"}}


@pytest.mark.parametrize("name", TABLES)
def test_samples_take_the_rows_in_turn_and_cells_stay_text(tmp_path, name):
    (tmp_path / name).write_bytes(TABLES[name].encode())
    rows = [{"id": "007", "name": "Lee, {id}"}, {"id": "=1+1", "name": "Zoë"}]
    assert list(map(structure, card(tmp_path, COLUMNS, data=name).samples(range(3)))) == [*rows, rows[0]]


def test_held_out_splits_share_no_row(tmp_path):
    (tmp_path / "t.csv").write_text("id,name\n" + "".join(f"{n},x\n" for n in range(100)))

    def ids(split):
        dataset = card(tmp_path, COLUMNS, overrides={"split": split, "holdout": "text"}, data="t.csv")
        rows = dataset.template_inputs[0].rows
        return [rows[number].cells["id"] for number in range(len(rows))]

    assert sorted(map(int, ids("train") + ids("validation") + ids("test"))) == list(range(100))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,nmae\n1,a\n", r"content\.name\.column: .*has no column 'name'; did you mean 'nmae'"),
        ("id,name\n1,Lee, Ann\n", "data: .*line 2: it has more cells than the header"),
        ("id,name\n1,a\n2\n", "data: .*line 3: it has fewer cells"),
        ("id,name,name\n1,a,b\n", "data: .*two columns are named 'name'"),
        ("id,name\n", "data: .*has no rows"),
        ("id,name\n1,\n2,\n", "data: .*has no rows with a value for 'name'"),
        ("id,name\n1,a\n2,\U00013000\n", "data: .*line 3: no font draws"),
        ("id,name\n1,a\n2," + "w" * 900, "layout: with .*line 3: "),
    ],
    ids=range(8),
)
def test_a_bad_table_is_refused_before_drawing(tmp_path, table, message):
    (tmp_path / "t.csv").write_text(table, "utf-8")
    with pytest.raises(OcrgenError, match=rf"template\.yaml: {message}"):
        prepare(card(tmp_path, COLUMNS, data="t.csv"), 1, print)


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("Hello", "content.a: say where it comes from"),
        ({"fixed": 7}, "content.a.fixed: YAML reads this as 7"),
        ({"fixed": {"de": "Tee"}}, "content.a.fixed: it has no wording in 'en'"),
        ({"pattern": "a*"}, "content.a.pattern: the pattern 'a*' has no longest match"),
        ({"pattern": "\U00013000"}, "content.a.pattern: no font draws"),
        ({"sample": "dat"}, "content.a.sample: unknown sample 'dat'; did you mean 'date'?"),
        ({"sample": "name", "between": [1, 2]}, "content.a: `between` does nothing"),
        ({"column": "x"}, "content.a.column: there is no table"),
        ({"format": "{a.__class__}"}, "content.a.format: there is no other field 'a.__class__'"),
        ({"mrz": "td1"}, "content.a.mrz: there is no other field 'surname'"),
        ({"count": 200, "fields": {"b": {"count": 200, "fields": {"c": {"fixed": "x"}}}}}, "5,000 fields"),
    ],
)
def test_a_bad_field_is_refused_with_its_file_and_key(tmp_path, field, message):
    with pytest.raises(OcrgenError, match=rf"template\.yaml: .*{re.escape(message)}"):
        prepare(card(tmp_path, {"a": field}), 1, print)


def test_zones_are_those_of_the_standards_specimens():
    born, expires = datetime.date(1974, 8, 12), datetime.date(2012, 4, 15)
    anna = mrz.Holder("Eriksson", "Anna María", "D23145890", born, expires, "female")
    assert mrz.zone("td1", anna) == [
        "I<UTOD231458907<<<<<<<<<<<<<<<",
        "7408122F1204159UTO<<<<<<<<<<<6",
        "ERIKSSON<<ANNA<MARIA<<<<<<<<<<",
    ]
    assert mrz.zone("td2", anna) == [
        "I<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<",
        "D231458907UTO7408122F1204159<<<<<<<6",
    ]
    assert mrz.zone("td3", anna._replace(number="L898902C3", optional="ZE184226B")) == [
        "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<",
        "L898902C36UTO7408122F1204159ZE184226B<<<<<10",
    ]
    long = anna._replace(surname="O'Müller-Schmidt " * 3, given="Иван")
    assert mrz.zone("td1", long)[2] == "OMUELLER<SCHMIDT<OMUELLER<S<<I"


def test_a_card_and_its_zone_agree():
    found = structure(ocrgen.Dataset("id-cards", lang="ar", degrade="none")[1])
    assert found["number"] in "".join(found["zone"])
    assert {len(line) for line in found["zone"]} in ({30}, {44})


def test_segments_show_their_label_among_unlit_ones(tmp_path):
    layout = [{"segments": "a", "digits": 4, "size": 3, "unlit": 0.1, "align": "end"}]
    one, eight = (card(tmp_path, {"a": {"fixed": a}}, layout, {"masks": True})[0] for a in ("1.1", "8.8"))
    assert (one.text, eight.text) == ("1.1", "8.8")
    assert 2.5 < eight.mask.sum() / one.mask.sum() < 3.5  # seven segments against two, and a point
    assert share_inside(eight.mask, [word["polygon"] for word in record_words(eight.to_dict())]) > 0.99
    first_digit = np.asarray(eight.image)[24:96, 245:310, 0]
    assert 12 < np.ptp(first_digit) < 70
    with pytest.raises(OcrgenError, match="segments show only"):
        prepare(card(tmp_path, {"a": {"fixed": "W"}}, layout), 1, print)


EXAMPLES = [
    file for kind in ("id_card", "plate", "meter", "screen", "subtitle") for file in builtin_templates(kind)
]


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.path.stem)
def test_a_built_in_example_is_yaml_alone_and_legible(file):
    assert file.template.fields
    for lang in ("en", "ar", "ja"):
        sample = ocrgen.Dataset(file.path, lang=lang, degrade="none")[0]
        assert "text does not fit" not in sample.rejections
        assert all(word["legible"] for word in record_words(sample.to_dict()))


def structures(kind, lang, count):
    dataset = ocrgen.Dataset({"kinds": {kind: 1}}, lang=lang, degrade="none", negatives=0)
    return [structure(dataset[index]) for index in range(count)]


@pytest.mark.parametrize(
    ("lang", "shape"), [("fr", r"[A-Z]{2}-\d{3}-[A-Z]{2}"), ("ko", r"\d{2,3}[가-힣] \d{4}")]
)
def test_plates_have_their_regions_format(lang, shape):
    assert all(re.fullmatch(shape, one["number"]) for one in structures("plate", lang, 4))


def test_a_cards_sex_follows_its_name():
    known = dict.fromkeys(("ИВАН", "СЕРГЕЙ", "ПАВЕЛ", "ЮРИЙ", "ЕГОР", "БОРИС", "ГЛЕБ", "АНДРЕЙ"), "M")
    known |= dict.fromkeys(("АННА", "МАРИЯ", "ЕЛЕНА", "ИРИНА", "ЮЛИЯ", "КСЕНИЯ", "ДАРЬЯ", "ТАТЬЯНА"), "F")
    cards = [one for one in structures("id_card", "ru", 12) if one["given"] in known]
    assert len(cards) > 3
    assert [one["sex"] for one in cards] == [known[one["given"]] for one in cards]
