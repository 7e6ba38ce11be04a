"""Charts: their words are labelled, and `structure` holds what their pixels support."""

import dataclasses
import itertools
import json

import cv2
import numpy as np
import pytest
from kit import from_template, library

from ocrgen.compose.charts import ChartStyle, draw_chart
from ocrgen.compose.charts.looks import draw_look
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.geometry import bounds
from ocrgen.core.seeds import Rng
from ocrgen.labels.charts import chart_data, chart_table
from ocrgen.render.painter import paint_surface
from ocrgen.scene.model import Surface
from ocrgen.text.content import Chart, Literal, Locale, Series
from ocrgen.text.samplers.charts import any_chart
from ocrgen.text.writer import Writer
from ocrgen.typeset.library import FontRequest
from ocrgen.typeset.paragraphs import shape_paragraph, text_pairs

WHITE = (255, 255, 255)
SALES = Chart(
    "bar",
    [Series(Literal("North"), [12, 47, -23.5]), Series(Literal("A <b>"), [31, 8, 19])],
    [Literal("Tea"), Literal("Rice"), Literal("Salt")],
    title=Literal("Sales"),
    decimals=1,
)
SHOPS = {
    "count": 3,
    "fields": {
        "name": {"pattern": "[A-Z]{3}"},
        "cost": {"sample": "number", "between": [10, 60], "key": "Costs"},
        "gain": {"sample": "number", "between": [20, 40], "key": "Profit"},
    },
}


def style_of(seed):
    return ChartStyle(14, (0, 0, 0), WHITE, (20, 80, 150), seed)


def drawn(chart, lang="en", seed=0, size=(420, 280)):
    def shape(phrase, field, bold):
        pairs = text_pairs([phrase], Locale(lang), Locale(""))
        return shape_paragraph(pairs, lang, FontRequest(weight=700 if bold else 400), library())

    return draw_chart(chart, "c", (10, 10, *size), style_of(seed), Locale(lang), shape)


def texts_of(chart):
    return {block.field: block.text.text for block in chart.blocks}


@pytest.mark.parametrize("lang", ["en", "ar", "hi", "ja", "de"])
def test_every_chart_stays_in_its_box_and_no_two_labels_overlap(lang):
    fitted = 0
    for seed in range(80):
        rng = Rng(seed)
        size = rng.uniform(190, 600), rng.uniform(130, 380)
        if not (chart := drawn(any_chart(Writer(lang, "", rng, Cache.at(None))), lang, seed, size)):
            continue
        fitted += 1
        quads = [np.float32(block.text.quad).reshape(4, 2) for block in chart.blocks]
        points = np.vstack([*quads, *(figure.points for figure in chart.figures)]) - 10
        assert (points >= -1).all(), seed
        assert (points <= np.add(size, 1)).all(), seed
        for one, other in itertools.combinations(quads, 2):
            assert cv2.intersectConvexConvex(one, other)[0] < 0.1 * cv2.contourArea(one), seed
        assert len(texts_of(chart)) == len(chart.blocks)
    assert fitted >= 76


def test_a_value_is_exact_only_if_it_is_printed_and_else_is_near():
    kinds = set()
    for seed, kind in itertools.product(range(12), ("bar", "stacked", "line")):
        chart = drawn(dataclasses.replace(SALES, kind=kind), seed=seed)
        data = chart_data(chart.plot, texts_of(chart), intact=True)
        assert (data["title"], data["columns"]) == ("Sales", ["", "North", "A <b>"])
        assert [row[0] for row in data["rows"]] == ["Tea", "Rice", "Salt"]
        for (at, row), (number, series) in itertools.product(
            enumerate(data["rows"]), enumerate(SALES.series)
        ):
            cell, printed = row[1 + number], f"c.values.{number}.{at}" in texts_of(chart)
            kinds.add(printed)
            assert cell.startswith("~") != printed
            assert float(cell.lstrip("~")) == pytest.approx(series.values[at], abs=0 if printed else 2.5)
        assert "~" not in chart_table(chart_data(chart.plot, texts_of(chart), intact=False))
        assert "A &lt;b&gt;" in chart_table(chart_data(chart.plot, texts_of(chart), intact=True))
    assert kinds == {True, False}


def test_a_bar_ends_where_the_labels_of_its_axis_say():
    for seed in range(8):
        chart = drawn(Chart("bar", [Series(None, [37])], [Literal("Tea")], ordered=True), seed=seed)
        image = paint_surface(Surface((440, 300), WHITE, np.eye(3), [], chart.figures), "picture")[..., :3]
        top = np.flatnonzero((image == draw_look(style_of(seed), "en").colour(0)).all(2).sum(1) > 50)[0]
        ticks = [block.text for block in chart.blocks if ".value_ticks." in block.field]
        heights = [sum(bounds(tick.quad)[1::2]) / 2 for tick in ticks]
        assert np.interp(top, heights, [float(tick.text) for tick in ticks]) == pytest.approx(37, abs=0.7)


@pytest.mark.parametrize("values", [[0, 0], [5], [-3, -3], [1e-9, 2e-9], [1e14, 1], [7, 7.0001]])
@pytest.mark.parametrize("kind", ["bar", "stacked", "line", "pie"])
def test_awkward_numbers_are_drawn_or_declined(kind, values):
    chart = drawn(Chart(kind, [Series(None, values)], [Literal("Tea"), Literal("Rice")][: len(values)]))
    assert "Tea" in texts_of(chart).values() if chart else (kind, values) == ("pie", [0, 0])


def test_a_box_that_is_too_small_gives_no_chart():
    assert drawn(SALES, size=(60, 40)) is None


@pytest.mark.parametrize("plot", ["bar", "stacked", "line", "scatter", "pie"])
def test_a_template_draws_its_own_list_with_the_data_in_json(tmp_path, plot):
    layout = {"chart": "shops", "plot": plot, "height": 16, "pad": 1}
    template = {"structure": "json", "width": 26, "content": {"shops": SHOPS}, "layout": layout}
    record = from_template(tmp_path, template)[0].to_dict()
    data = json.loads(record["structure"])["shops_chart"]
    assert {block["role"] for block in record["blocks"] if block["legible"]} == {"chart"}
    assert len(data["rows"]) == 3
    printed = {cell for row in [data["columns"], *data["rows"]] for cell in row if cell and cell[0] != "~"}
    assert printed <= set(record["text"].splitlines())
    assert plot == "pie" or "Costs" in data["columns"]


def test_a_list_with_no_numbers_is_refused(tmp_path):
    content = {"shops": {"count": 2, "fields": {"name": {"fixed": "Tea"}}}}
    with pytest.raises(OcrgenError, match="`chart` cannot draw 'shops'"):
        from_template(tmp_path, {"content": content, "layout": {"chart": "shops"}})[0]


def test_a_page_has_its_chart_as_one_part_between_the_others(tmp_path):
    content = {"title": {"fixed": "Sales"}, "shops": SHOPS, "note": {"fixed": "By shop"}}
    chart = {"chart": "shops", "height": 14}
    layout = {
        "pad": 1,
        "stack": [{"text": "title", "role": "title"}, chart, {"text": "note", "role": "caption"}],
    }
    template = {"structure": "markdown", "width": 26, "content": content, "layout": layout}
    record = from_template(tmp_path, template)[0].to_dict()
    assert [part["role"] for part in record["layout"]] == ["title", "chart", "caption"]
    assert record["layout"][1]["blocks"] == list(range(1, len(record["blocks"]) - 1))
    assert record["structure"].startswith("# Sales\n\n![]()\n\n<table><thead><tr><td></td><td>Costs</td>")
    assert record["structure"].endswith("</table>\n\nBy shop")
