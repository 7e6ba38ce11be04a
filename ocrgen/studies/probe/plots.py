"""A probe's results as one HTML file with SVG plots. It runs no script and loads nothing."""

from collections.abc import Sequence
from html import escape

from ocrgen.core.files import Json
from ocrgen.evaluate.report import HEAD, html_table
from ocrgen.evaluate.tabulating import Table
from ocrgen.studies.probe.characters import MEASURES, Scored
from ocrgen.studies.probe.dataset import SIZES

_WIDTH, _HEIGHT = 410, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 395, 40, 255
_COLOUR = "#1f5fa8"

Point = tuple[float, float, str]  # and what it says when pointed at


def page(result: Json, chosen: Sequence[Scored], tables: Sequence[Table]) -> bytes:
    accuracy = [
        (one["ppi"], 100 * one["accuracy"], f"{one['accuracy']:.1%}") for one in result["resolutions"]
    ]
    ppis, misses = [ppi for ppi, _, _ in accuracy], result["misreadings"]
    plots = [_plot("Accuracy, %", "ppi", accuracy, ppis, range(0, 101, 25), joined=True)]
    for measure in MEASURES:
        points = [(getattr(one, measure), misses[one.char], one.char) for one in chosen]
        low, high = min(points)[0], max(points)[0]
        ticks = [low + (high - low or 1) * step / 4 for step in range(5)]
        plots.append(_plot("Sizes misread", measure.replace("_", " "), points, ticks, range(len(SIZES) + 1)))
    title = f"<h1>Resolution probe: {escape(result['engine'])}</h1>"
    return "\n".join([HEAD, title, *plots, *map(html_table, tables)]).encode()


def _plot(
    up: str,
    along: str,
    points: Sequence[Point],
    xs: Sequence[float],
    ys: Sequence[float],
    joined: bool = False,
) -> str:
    """The axes run from the least of their ticks to the greatest."""

    def across(x: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (x - min(xs)) / (max(xs) - min(xs)):.1f}"

    def down(y: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * y / max(ys):.1f}"

    parts = [f'<text x="8" y="18" text-anchor="start" font-weight="bold">{up}</text>']
    parts.append(f'<text x="{(_LEFT + _RIGHT) / 2}" y="{_HEIGHT - 6}">{along}</text>')
    for y in ys:
        parts.append(f'<path d="M{_LEFT} {down(y)}H{_RIGHT}" stroke="#ddd"/>')
        parts.append(f'<text x="{_LEFT - 12}" y="{down(y)}" dy="4" text-anchor="end">{y}</text>')
    parts += (f'<text x="{across(x)}" y="{_BOTTOM + 20}">{round(x, 2):g}</text>' for x in xs)
    if joined:
        corners = " ".join(f"{across(x)},{down(y)}" for x, y, _ in points)
        parts.append(f'<polyline points="{corners}" fill="none" stroke="{_COLOUR}" stroke-width="2"/>')
    dot = f'r="4" fill="{_COLOUR}" opacity="{1 if joined else 0.45}"'
    parts += (
        f'<circle cx="{across(x)}" cy="{down(y)}" {dot}><title>{escape(label)}</title></circle>'
        for x, y, label in points
    )
    frame = f'width="{_WIDTH}" height="{_HEIGHT}" font-size="12" text-anchor="middle"'
    return f'<svg {frame} role="img" aria-label="{up} by {along}">{"".join(parts)}</svg>'
