"""Charts, drawn into a box with the scene's own shapes and typesetter.

    chart = ocrgen.text.samplers.charts.any_chart(writer)            # in `plan`: the data, in no language
    style = ChartStyle(em, ink, ground, accent, seed=rng.random())   # in `plan` too: the seed picks its look

    def shape(phrase, field, bold):                                  # in `scene`: your language and fonts
        pairs = text_pairs([phrase], locale, target)
        return shape_paragraph(pairs, locale.lang, bolder if bold else request, fonts) if pairs else None

    drawn = draw_chart(chart, "figures.0", (left, top, width, height), style, locale, shape)
    regions.append(drawn.region(first=len(blocks)))                  # it gives the chart's `structure`
    blocks += drawn.blocks
    figures += drawn.figures

A chart needs about 12 by 7 ems, and looks best at 22 by 14 or more.
"""

from ocrgen.compose.charts.axes import draw_on_axes
from ocrgen.compose.charts.canvas import Area, Canvas, DrawnChart, Shaper
from ocrgen.compose.charts.looks import ChartStyle, draw_look
from ocrgen.compose.charts.pies import draw_pie
from ocrgen.core.errors import NoRoom
from ocrgen.text.content import Chart, Locale

__all__ = ["ChartStyle", "DrawnChart", "Shaper", "draw_chart"]


def draw_chart(
    chart: Chart,
    field: str,
    box: tuple[float, float, float, float],
    style: ChartStyle,
    locale: Locale,
    shape: Shaper,
    clusters: bool = False,
) -> DrawnChart | None:
    """The chart inside `box` (left, top, width, height), or None if it does not fit or cannot be worded.

    Its blocks' fields start with `field`. A tight box gets one of `chart.plainer()`.
    """
    left, top, width, height = box
    look = draw_look(style, locale.lang)
    if chart.series[1:]:  # a grey scan still tells lines apart by their markers
        look = look._replace(markers=True)
    draw = draw_pie if chart.kind == "pie" else draw_on_axes
    for version in (chart, *chart.plainer()):
        canvas = Canvas(field, Area(left, top, left + width, top + height), look, locale, shape, clusters)
        try:
            return canvas.finish(draw(canvas, version))
        except NoRoom:
            continue
    return None
