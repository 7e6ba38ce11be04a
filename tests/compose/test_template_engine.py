import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import from_template, record_words

from ocrgen.compose.templates.schema import Node
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.prepare import prepare
from ocrgen.text.content import Content, Literal, Parallel, Passage


def pair(en, de, ar="نص"):
    return Parallel({"en": en, "de": de, "ar": ar}, "test")


class Fixed:
    def __call__(self, writer):
        story = Passage([pair(f"This is sentence {n}.", f"Das ist Satz {n}.") for n in range(30)])
        words = {name: pair(name.upper(), name * 2) for name in "abcd"}
        items = [{"name": Literal("tea"), "price": Literal("2")}, {"name": Literal("<b>*"), "price": None}]
        return Content({**words, "story": story, "items": items, "many": list(range(300))}, "office")


def fixed(tmp_path, layout, overrides=None, **template):
    template = {"content": f"{__name__}:Fixed", "layout": {"pad": 1, **layout}, **template}
    return from_template(tmp_path, template, **{"to": "de", **(overrides or {})})


def test_two_columns_are_read_one_after_the_other(tmp_path):
    layout = {"count": 2, "columns": [{"text": name} for name in "abcd"]}
    record = fixed(tmp_path, layout, aspect=20 / 4.8)[0].to_dict()
    a, b, c, d = (word["polygon"][0] for word in record_words(record))
    assert record["text"].split() == ["A", "B", "C", "D"]
    assert max(a[0], b[0]) + 100 < min(c[0], d[0])
    assert max(a[1], c[1]) < min(b[1], d[1])


def test_a_long_paragraph_is_cut_at_a_sentences_end_with_its_translation(tmp_path):
    record = fixed(tmp_path, {"stack": [{"text": "story"}]}, aspect=3)[0].to_dict()
    kept = record["text"].count(".")
    assert 2 < kept < 30
    assert record["text"].split() == " ".join(f"This is sentence {n}." for n in range(kept)).split()
    assert record["translation"]["text"] == " ".join(f"Das ist Satz {n}." for n in range(kept))
    assert record["translation"]["complete"]


def test_a_twin_has_the_same_frame_and_is_mirrored_for_right_to_left(tmp_path):
    sample = fixed(
        tmp_path,
        {"row": [{"text": "a"}, {"text": "b"}]},
        {"to": "ar", "twin": True, "degrade": {"only": "lighting,rotation,noise"}},
    )[0]
    first, twin = sample.to_dict(), sample.twin.to_dict()
    assert (twin["lang"], twin["translation"]["text"], twin["text"]) == (
        "ar",
        first["text"],
        first["translation"]["text"],
    )
    assert first["degradations"] == twin["degradations"]
    assert (sample.image == sample.twin.image).all(2).mean() > 0.7
    assert first["blocks"][0]["polygon"][0][0] < first["blocks"][1]["polygon"][0][0]
    assert twin["blocks"][0]["polygon"][0][0] > twin["blocks"][1]["polygon"][0][0]


def test_structure_holds_what_was_drawn_and_text_stays_text(tmp_path):
    layout = {
        "stack": [
            {"text": "a", "role": "title"},
            {"repeat": "items", "each": [{"text": "name"}, {"text": "price"}]},
        ]
    }
    as_json = json.loads(fixed(tmp_path, layout, structure="json")[0].to_dict()["structure"])
    assert as_json == {"a": "A", "items": [{"name": "tea", "price": "2"}, {"name": "<b>*"}]}
    assert (
        fixed(tmp_path, layout, structure="markdown")[0].to_dict()["structure"]
        == "# A\n\ntea\n\n2\n\n\\<b\\>\\*"
    )


def test_a_field_that_is_not_legible_is_empty_in_the_structure(tmp_path):
    layout = {"stack": [{"text": "a"}, {"text": "b", "colour": "ground"}]}
    assert json.loads(fixed(tmp_path, layout, structure="json")[0].to_dict()["structure"]) == {
        "a": "A",
        "b": "",
    }


def test_a_blank_sheet_with_show_through_has_no_text(tmp_path):
    degrade = {"presets": "heavy", "only": "show_through", "effects": {"show_through": {"chance": 1}}}
    sample = fixed(
        tmp_path, {"stack": [{"text": "story"}]}, {"negatives": 1, "masks": True, "degrade": degrade}
    )[0]
    assert (sample.text, sample.to_dict()["lines"], sample.mask.max()) == ("", [], 0)
    assert np.array_equal(sample.image, sample.clean)


def test_a_stage_that_always_rejects_stops_and_names_the_cause(tmp_path):
    with pytest.raises(OcrgenError, match="failed 100 attempts, .* with 'not legible'"):
        fixed(tmp_path, {"stack": [{"text": "a", "colour": "ground"}]})[0]


def nested_repeats(depth):
    return {"repeat": "many", "each": [nested_repeats(depth - 1)]} if depth else {"space": 0}


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (
            {"stack": [{"text": "a", "colur": "ink"}]},
            "layout.stack.0: unknown key 'colur'; did you mean 'colour'",
        ),
        (
            {"stack": [{"text": "stry", "chance": 0.001}]},
            "layout.stack.0.text: .* no field 'stry'; did you mean 'story'",
        ),
        ({"stack": [{"text": "items"}]}, "layout.stack.0.text: `text` cannot draw 'items'"),
        ({"stack": [{"text": "a", "rule": "solid"}]}, "layout.stack.0: a node has exactly one of"),
        ({"stack": [{"text": "a", "size": [2, 1]}]}, "layout.stack.0.size: a range runs from low to high"),
        ({"stack": [{"text": "a", "use": "big"}]}, "layout.stack.0.use: unknown style 'big'"),
        ({"stack": [nested_repeats(5)]}, "layout.stack.0.* past the limit"),
    ],
)
def test_a_faulty_template_is_refused_before_drawing_with_its_file_and_key(tmp_path, layout, message):
    with pytest.raises(OcrgenError, match=rf"template\.yaml: {message}"):
        prepare(fixed(tmp_path, layout), 1, print)


VALUES = st.one_of(
    st.sampled_from(
        ["a", "story", "items", "many", "ink", "center", "dotted", "star", "lines", True, [0, 1], [1, 3]]
    ),
    st.sampled_from([0, 0.3, 1, 2, 20, 60, 90]),
)
STYLES = st.dictionaries(st.sampled_from(sorted(Node.model_fields)), VALUES, max_size=2)
LEAVES = st.sampled_from(
    [{"text": "a"}, {"text": "story"}, {"rule": "dotted"}, {"shape": "star"}, {"space": 1}, {"chart": "many"}]
)
NODES = st.recursive(
    st.builds(dict.__or__, LEAVES, STYLES),
    lambda inner: st.builds(
        lambda kind, children, style: {kind: children} | style,
        st.sampled_from(["stack", "row", "columns", "choice"]),
        st.lists(inner, max_size=3),
        STYLES,
    ),
    max_leaves=5,
)


@pytest.mark.slow
@given(node=NODES)
def test_any_template_draws_or_gets_a_one_line_error(tmp_path_factory, node):
    try:
        outcome = fixed(tmp_path_factory.mktemp("fuzz"), {"stack": [{"text": "b"}, node]}, size=12)[0].text
    except OcrgenError as error:
        outcome = str(error)
        assert "\n" not in outcome
    assert outcome
