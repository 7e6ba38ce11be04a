"""The data of charts, as papers and reports have them."""

import datetime
import math
from collections.abc import Callable

from ocrgen.text.content import Chart, Locale, Phrase, Series
from ocrgen.text.values import Date, Digits, Joined
from ocrgen.text.writer import Writer

_KINDS = ("bar", "bar", "bar", "stacked", "line", "line", "line", "scatter", "pie")
# What is measured, whether in percent, and the range of its greatest value.
_MEASURES = (
    ("table.revenue", False, 20, 90_000),
    ("table.cost", False, 8, 9000),
    ("table.quantity", False, 30, 20_000),
    ("table.population", False, 200, 90_000),
    ("table.price", False, 3, 900),
    ("table.score", False, 0.5, 100),
    ("table.average", False, 0.5, 200),
    ("table.weight", False, 2, 900),
    ("table.share", True, 15, 32),
    ("table.growth", True, 3, 25),
)


def any_chart(writer: Writer) -> Chart:
    """A chart of any kind. With a corpus, its words are the user's text."""
    rng = writer.chance
    kind = rng.pick(_KINDS)
    path, percent, low, high = rng.pick(_MEASURES)
    top, measure = rng.log_uniform(low, high), _word(writer, path)
    decimals = 0 if top > 40 else 1 if top > 3 else 2
    title = measure if rng.happens(0.35) else None
    if title and writer.combines:
        heading = (
            writer.label(f"table_title.{rng.pick(('h1', 'h2', 'h6'))}") if path == "table.revenue" else title
        )
        title = Joined((heading, rng.pick((writer.firm, writer.hometown))()), " – ")
    if kind == "pie":
        return _pie(writer, title)
    count = writer.count(2, 4) if kind == "stacked" else rng.pick((1, 1, 2, 2, 3, 4)[: 5 + (kind == "line")])
    names = _names(writer, count)[1] if count > 1 else [None]
    categories: list[Phrase] = []
    ordered = False
    if kind == "scatter" or (kind == "line" and rng.happens(0.4)):
        other = rng.pick([one for one in _MEASURES if one[0] != path and not one[1]])
        across: Phrase | None = _word(writer, other[0])
        span, draw = rng.pick((1, 5, 10, 30, 50, 100, 200, 1000)), _cloud if kind == "scatter" else _curve
        points = rng.pick((5, 10, 25, 40)) if kind == "scatter" else rng.pick((6, 11, 41, 61))
        shape = rng.random()
        series = [draw(writer, name, points, span, top * rng.uniform(0.55, 1), shape) for name in names]
    else:
        ordered = kind == "line" or rng.happens(0.45)
        length = writer.count(5, 12) if kind == "line" else writer.count(3, 5 if count > 1 else 9)
        across, categories = (_times if ordered else _names)(writer, length)
        across, falls = across if rng.happens(0.4) else None, path == "table.growth" and kind != "stacked"
        series = [
            Series(name, _values(writer, len(categories), top, decimals, ordered, falls, count == 1))
            for name in names
        ]
    value_title = measure if title is not measure and (not title or rng.happens(0.5)) else None
    return Chart(kind, series, categories, title, across, value_title, percent, decimals, ordered)


def _word(writer: Writer, path: str) -> Phrase:
    return writer.phrase(path) if writer.combines or writer.corpus else writer.country()


def _names(writer: Writer, count: int) -> tuple[Phrase, list[Phrase]]:
    """What kind of thing they are, and up to `count` different names of it."""
    kinds: list[tuple[str, Callable[[], Phrase]]] = [
        ("table.country", writer.country),
        ("table.city", writer.town),
        ("table.city", writer.city),
        ("table.name", writer.family_name),
        ("table.product", lambda: writer.pick("grocery")),
    ]
    path, draw = (
        writer.chance.pick(kinds) if writer.combines else ("table.name", lambda: _word(writer, "table.city"))
    )
    drawn = {(name := draw()).say(Locale(writer.lang)): name for _ in range(2 * count)}
    shortest = sorted(drawn, key=len)[:count]
    return _word(writer, path), [name for said, name in drawn.items() if said in shortest]


def _times(writer: Writer, count: int) -> tuple[Phrase | None, list[Phrase]]:
    rng = writer.chance
    if writer.combines and rng.happens(0.3):
        first = rng.integer(1, 13 - count)
        return None, [Date(datetime.date(2001, month, 1), "month") for month in range(first, first + count)]
    step = rng.pick((1, 1, 1, 2, 5))
    last = rng.integer(1995, 2027) // step * step
    return _word(writer, "table.year"), [Digits(str(last - step * back)) for back in reversed(range(count))]


def _values(
    writer: Writer, count: int, top: float, decimals: int, ordered: bool, falls: bool, alone: bool
) -> list[float]:
    rng = writer.chance
    if ordered:
        start, end, noise = rng.uniform(0.2, 0.7), rng.uniform(0.35, 1), rng.uniform(0.02, 0.14)
        shares = [max(0.05, start + (end - start) * at / count + rng.around(noise)) for at in range(count)]
    else:
        shares = [rng.uniform(0.15, 1) for _ in range(count)]
        shares = sorted(shares, reverse=True) if alone and rng.happens(0.6) else shares
    return [round(top * (share - 0.35 * falls), decimals) for share in shares]


def _curve(writer: Writer, name: Phrase | None, points: int, span: float, top: float, shape: float) -> Series:
    """A rise to a limit, a decay, a peak or an S, with some noise."""
    rng = writer.chance
    rate, middle, noise = rng.uniform(2.5, 9), rng.uniform(0.3, 0.65), rng.pick((0, 0.008, 0.02))
    curves: tuple[Callable[[float], float], ...] = (
        lambda x: 1 - math.exp(-rate * x),
        lambda x: 0.25 * middle + 0.8 * math.exp(-rate * x),
        lambda x: math.exp(-((rate * (x - middle)) ** 2) / 2),
        lambda x: 1 / (1 + math.exp(-2 * rate * (x - middle))),
    )
    xs = [at / (points - 1) for at in range(points)]
    ys = [top * abs(curves[int(shape * len(curves))](x) + rng.around(noise)) for x in xs]
    return Series(name, ys, [span * x for x in xs])


def _cloud(writer: Writer, name: Phrase | None, points: int, span: float, top: float, shape: float) -> Series:
    rng = writer.chance
    middle, spread, noise = rng.uniform(0.35, 0.65), rng.uniform(0.2, 0.33), rng.uniform(0.03, 0.1)
    xs = [middle + rng.around(spread) for _ in range(points)]
    ys = [top * abs((x if shape < 0.7 else 1 - x) + rng.gauss(0, noise)) for x in xs]
    return Series(name, ys, [span * x for x in xs])


def _pie(writer: Writer, title: Phrase | None) -> Chart:
    names, decimals = _names(writer, writer.count(3, 6))[1], writer.count(0, 1)
    sizes = sorted((writer.chance.log_uniform(1, 5) for _ in names), reverse=True)
    shares = [round(100 * size / sum(sizes), decimals) for size in sizes[1:]]
    series = Series(None, [round(100 - sum(shares), decimals), *shares])
    return Chart("pie", [series], names, title, percent=True, decimals=decimals)
