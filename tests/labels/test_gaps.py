import json

import pytest
from kit import set_text

from ocrgen.labels.structure import describe_structure
from ocrgen.labels.transcript import MARKER, transcript
from ocrgen.recipe import load_recipe
from ocrgen.scene.model import Block, Paint, Scene, Surface
from ocrgen.text.content import Table


def line(text, block=0, space=True):
    """`~` starts a word that is lost."""
    words = [{"text": w.lstrip("~"), "legible": w[0] != "~", "space_after": space} for w in text.split()]
    spelt = (" " * space).join(word["text"] for word in words)
    return {"block": block, "text": spelt, "legible": "~" not in text, "words": words}


def structure(form, fields, marker=MARKER, role="text", tables=None):
    blocks = [
        Block(set_text(text.replace("~", "")), Paint((0, 0, 0)), role=role, field=field)
        for field, text in fields.items()
    ]
    surface = Surface((1, 1), None, None, blocks)
    scene = Scene([surface], None, (0, 0, 1, 1), (0, 0, 0, 0), 40, structure=form, tables=tables or {})
    lines = [line(text, number) for number, text in enumerate(fields.values())]
    return describe_structure(scene, blocks, lines, marker)


def test_one_marker_stands_for_each_run_of_lost_words_or_lines():
    rows = ["~a ~b", "dye ~their ~wool with ~blue", "~c", "~d ~e", "indigo"]
    lines = [*map(line, rows), line("~wholly", 1), line("~lost", 1), line("end", 2)]
    assert transcript(lines, "#") == "#\ndye # with #\n#\nindigo\nend"
    assert transcript(lines, "") == "dye with\nindigo\nend"
    assert transcript([line("東京 ~大学 生活 です", space=False)], "#") == "東京 # 生活です"
    assert transcript([line("~all ~lost")], "#") == ""


FIELDS = {"a.key": "Full name", "a.value": "Ann ~van ~der Lee", "b.key": "Town", "b.value": "~New ~York"}


@pytest.mark.parametrize(("marker", "name"), [(MARKER, "Ann [illegible] Lee"), ("", "")])
def test_values_and_entities_mark_their_gaps_or_else_are_empty(marker, name):
    values = json.loads(structure("json", FIELDS, marker))
    assert values == {"a": {"key": "Full name", "value": name}, "b": {"key": "Town", "value": ""}}
    form = json.loads(structure("form", FIELDS, marker))
    assert [entity["text"] for entity in form["entities"]] == ["Full name", name, "Town", ""]
    assert form["links"] == ([[0, 1]] if marker else [])


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_cells_mark_their_gaps(form):
    cells = {"t.0.0": "a ~b", "t.0.1": "~c"}
    found = structure(form, cells, "<?>", "cell", {"t": Table([[None, None]])})
    assert "<td>a &lt;?&gt;</td><td></td>" in found


def test_markdown_escapes_the_text_and_not_the_marker():
    fields = {"a": "see [1] ~and ~then stop", "b": "~gone", "c": "~The end"}
    assert structure("markdown", fields) == "see \\[1\\] [illegible] stop\n\n[illegible] end"
    assert structure("markdown", {"c": "~The end"}, "###") == "\\### end"


@pytest.mark.parametrize("value", ["", '""', "''"])
def test_the_marker_is_on_unless_it_is_set_empty(value):
    assert load_recipe("default").labels.marker == "[illegible]"
    assert load_recipe("default", set=[f"labels.marker={value}"]).labels.marker == ""
