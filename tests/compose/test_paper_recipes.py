import json
import re
import xml.etree.ElementTree as ET

import cv2
import numpy as np
import pytest
import ziamath
from hypothesis import example, given
from hypothesis import strategies as st
from ziamath.tex import tex2mml

import ocrgen
from ocrgen.compose.base import SampleSpec
from ocrgen.compose.templates.composer import TemplateComposer
from ocrgen.compose.templates.files import builtin_templates
from ocrgen.core.cache import Cache
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import bounds
from ocrgen.core.seeds import stream
from ocrgen.text.content import Cell, Locale
from ocrgen.text.samplers import SAMPLERS
from ocrgen.text.samplers.mathematics import Grammar
from ocrgen.text.writer import Writer
from ocrgen.typeset import formula
from ocrgen.typeset.formula import set_formula
from ocrgen.typeset.ink import rasterise
from ocrgen.typeset.library import FontRequest

KINDS = ("table", "form", "handwriting", "formula")
TEMPLATES = {f"{kind}/{file.path.stem}": file for kind in KINDS for file in builtin_templates(kind)}
FORMULAS = st.builds(
    lambda seed, rule: rule(Grammar(stream(seed))),
    st.integers(0, 10**6),
    st.sampled_from([Grammar.formula, Grammar.formula, Grammar.exercise]),
)


@pytest.fixture(scope="module")
def resources():
    return ocrgen.Dataset("documents", lang="en").resources


def records(recipe, count, **overrides):
    dataset = ocrgen.Dataset(recipe, **{"lang": "en,ar,ja", "degrade": "none", **overrides})
    return [dataset[index].to_dict() for index in range(count)]


def plain(text):
    return "".join(text.split())


def body(sampler, seed, cache: Cache, lang="en"):
    """The values in each row of a sampler's table, below its header."""
    table = SAMPLERS[sampler](Writer(lang, "", stream(seed), cache)).fields["cells"]
    rows = table.rows[table.header_rows :]
    return [[cell.value if isinstance(cell, Cell) else cell for cell in row] for row in rows]


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_and_its_twin_are_laid_out_with_no_text_over_other_text(name, resources):
    composer = TemplateComposer("", resources, [TEMPLATES[name]])
    for lang, target in (("en", "ta"), ("ar", "ja")):
        plan = composer.plan(SampleSpec(0, "", Locale(lang), Locale(target), twin=True), stream(name, lang))
        scene = plan.scene(Locale(lang), Locale(target))
        for surface in (*scene.surfaces, *plan.scene(Locale(target), Locale(lang), scene).surfaces):
            cover = np.zeros(surface.size[::-1], np.uint8)
            for block in surface.blocks:
                own = np.zeros_like(cover)
                for line in block.text.lines:
                    cv2.fillConvexPoly(own, np.int32(line.quad).reshape(4, 2), 1)
                assert cv2.countNonZero(own & cover) < 0.1 * cv2.countNonZero(own), block.field
                cover |= own


def test_with_a_corpus_a_document_is_the_user_s_text_and_a_page_number(tmp_path):
    corpus = tmp_path / "text.txt"
    corpus.write_text("".join(f"Zq{'ab' * (n % 4)} zq{n} zqa, zqb zqc zqd zqe.\n" for n in range(300)))
    for record in records("documents", 8, lang="en", text=str(corpus)):
        own = [block["text"] for block in record["blocks"] if block["role"] != "page_number"]
        words = " ".join(own).split()  # a chart has numbers too
        assert len(own) > 3
        assert all(word.lower().startswith("zq") for word in words if not re.fullmatch(r"[-\d.,%]+", word))


def test_a_table_s_html_is_a_full_grid_of_the_drawn_cells():
    for record in records("tables", 9):
        table = ET.fromstring(record["structure"])
        drawn = [block for block in record["blocks"] if block["role"] == "cell" and block["legible"]]
        assert [plain(cell.text) for cell in table.iter("td") if cell.text] == [
            plain(b["text"]) for b in drawn
        ]
        rows = list(table.iter("tr"))
        widths = [0] * len(rows)
        for at, row in enumerate(rows):
            for cell in row:
                for below in range(at, at + int(cell.get("rowspan", 1))):
                    widths[below] += int(cell.get("colspan", 1))
        assert len(set(widths)) == 1


def test_a_form_links_each_drawn_answer_to_its_own_question():
    for record in records("forms", 6):
        blocks, form = record["blocks"], json.loads(record["structure"])
        assert [plain(entity["text"]) for entity in form["entities"]] == [
            plain(block["text"]) * block["legible"] for block in blocks
        ]
        links = {blocks[value]["field"]: blocks[key]["field"] for key, value in form["links"]}
        answers = [block["field"] for block in blocks if block["role"] == "answer" and block["legible"]]
        assert len(answers) > 4
        assert links == {field: field.replace(".value", ".key") for field in answers}


@pytest.mark.parametrize("lang", ["en", "ja", "vi"])
def test_invoices_and_stock_lists_add_up(lang, resources):
    for seed in range(20):
        for sampler in ("invoice", "inventory"):
            rows = body(sampler, seed, resources.cache, lang)
            items, sums = (
                [row for row in rows if len(row) == 4],
                [row[1].minor for row in rows if len(row) == 2],
            )
            assert all(quantity.value * price.minor == amount.minor for _, quantity, price, amount in items)
            assert sums[0] == sum(amount.minor for *_, amount in items)
            assert sampler == "inventory" or sums[-1] == sum(sums[:-1])


def test_statistics_and_scores_add_up(resources):
    for seed in range(20):
        *rows, totals = (
            [cell.value for cell in row[1:-1]] for row in body("statistics", seed, resources.cache)
        )
        assert totals == [sum(column) for column in zip(*rows, strict=True)]
        scores = [[cell.value for cell in row[3:]] for row in body("results", seed, resources.cache)]
        assert [row[-1] for row in scores] == sorted((sum(row[:-1]) for row in scores), reverse=True)


@given(FORMULAS, st.none() | st.floats(0, 0.99))
def test_every_symbol_of_a_formula_leaves_ink_inside_its_polygon(resources, latex, pick):
    hand = (
        None
        if pick is None
        else resources.fonts.choose(FontRequest("hand", pick), "en", "x1", keep_case=True)
    )
    text = set_formula(latex, 40, "en", hand, 0)
    ((word,),) = (line.words for line in text.lines)
    assert word.text == latex
    symbols = plain("".join(ET.fromstring(tex2mml(latex)).itertext()))
    assert "\\" not in symbols  # a command that ziamath does not know is drawn as its name
    assert len(word.runs) >= len(symbols) + latex.count(r"\frac") + 2 * latex.count(r"\sqrt")
    left, top, right, bottom = bounds(word.quad)
    window = int(left) - 20, int(top) - 20, int(right - left) + 40, int(bottom - top) + 40
    assert all(rasterise([glyph], *window).max() > 100 for glyph in word.runs)
    ys, xs = np.nonzero(rasterise(word.runs, *window))
    xs, ys = xs + window[0] + 0.5, ys + window[1] + 0.5
    slack = np.array([xs.min() - left, ys.min() - top, right - xs.max(), bottom - ys.max()])
    assert slack.min() >= 0
    assert slack.max() < 4


def test_a_bracket_built_from_parts_spans_its_matrix():
    rows = r" \\ ".join("123456789")
    (word,) = set_formula(rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}", 20, "en", None, 0).lines[0].words
    left, top, right, bottom = map(round, bounds(word.quad))
    bracket = rasterise(word.runs, left, top, (right - left) // 3, bottom - top)
    assert len(word.runs) > 11
    assert bracket.any(axis=1).mean() > 0.95


@pytest.mark.parametrize("latex", ["", "x + 猫", r"\boxed{x}", r"\nosuch{x}", r"\left( x"])
def test_a_formula_that_cannot_be_drawn_is_rejected(latex):
    with pytest.raises(Rejected):
        set_formula(latex, 20, "en", None, 0)


def test_a_formula_is_one_word_and_its_latex_is_the_structure():
    for record in records("formulas", 8):
        formulas = [block for block in record["blocks"] if block["role"] == "formula"]
        assert record["structure"].split("\n") == [block["text"] * block["legible"] for block in formulas]
        lines = [line for line in record["lines"] if record["blocks"][line["block"]]["role"] == "formula"]
        assert [(len(line["words"]), line["direction"]) for line in lines] == [(1, "ltr")] * len(formulas)
        assert not re.search(r"[_^][^{]", record["structure"])


@given(FORMULAS)
@example(r"a=b \\ c")
@example(r"x+{a \\ b}")
def test_dropping_a_formula_s_outer_row_changes_no_layout(latex):
    assert ziamath.Math(formula._mathml(latex)).svg() == ziamath.Latex(latex).svg()
