"""The content of tables. Every total is the sum of what stands above it or beside it.

Each sampler has the fields title, number (such as "Table 3"), firm, date, source and cells: Table.
"""

from collections.abc import Callable, Sequence

from ocrgen.text import combining
from ocrgen.text.content import Cell, Content, Phrase, Table, Value
from ocrgen.text.values import Digits, Joined, Number, Percent, Time
from ocrgen.text.writer import Writer

Row = list[Phrase | Cell | None]

_SHELVES = (
    ("menu.starters", "starter", 4, 11),
    ("menu.mains", "main", 8, 26),
    ("menu.desserts", "dessert", 3, 9),
    ("menu.drinks", "drink", 2, 7),
)


def statistics(writer: Writer) -> Content:
    """Places against years, under a header of two rows, with totals."""
    rng = writer.chance
    title, heading, place = _places(writer)
    years, last, size = writer.count(2, 4), writer.count(2008, 2030), rng.pick((90, 900, 9000, 60_000))
    levels = [rng.log_uniform(size / 12, size) for _ in range(writer.count(5, 12))]
    counts = [[round(level * rng.uniform(0.8, 1.25)) for _ in range(years)] for level in levels]
    counts.append([sum(column) for column in zip(*counts, strict=True)])
    names = [*(place() for _ in levels), writer.label("table.total")]
    growth = rng.happens(0.5)
    measure = writer.label(rng.pick(("table.revenue", "table.quantity", "table.cost")))
    summary = writer.label("table.growth" if growth else "table.total")
    rows: list[Row] = [
        [Cell(heading, rows=2), Cell(measure, columns=years), Cell(summary, rows=2)],
        [Digits(str(year)) for year in range(last - years + 1, last + 1)],
    ]
    for name, row in zip(names, counts, strict=True):
        change = Percent(round(100 * (row[-1] - row[0]) / row[0], 1), 1)
        rows.append([name, *map(Number, row), change if growth else Number(sum(row))])
    return _sheet(writer, title, Table(rows, header_rows=2))


def results(writer: Writer) -> Content:
    """Competitors in order of their total over several rounds."""
    rounds, top = writer.count(2, 4), writer.chance.pick((10, 50, 100))
    scores = [[writer.count(top // 3, top) for _ in range(rounds)] for _ in range(writer.count(6, 15))]
    rows: list[Row] = [
        [
            Cell(writer.label("table.name"), columns=2, rows=2),
            Cell(writer.label("table.city"), rows=2),
            Cell(writer.label("table.score"), columns=rounds),
            Cell(writer.label("table.total"), rows=2),
        ],
        [Number(at + 1) for at in range(rounds)],
    ]
    for rank, row in enumerate(sorted(scores, key=sum, reverse=True), 1):
        rows.append([Number(rank), writer.person(), writer.town(), *map(Number, row), Number(sum(row))])
    return _sheet(writer, writer.label("table_title.h7"), Table(rows, header_rows=2))


def timetable(writer: Writer) -> Content:
    """Trains to several places, each of which spans its departures, or trains along one line."""
    rows = (_departures if writer.chance.happens(0.5) else _stops)(writer)
    return _sheet(writer, writer.label("table_title.h3"), Table(rows), "station")


def price_list(writer: Writer) -> Content:
    """Dishes under headings that span the table, with the price of one and of a tray."""
    tray, symbol = writer.chance.pick((6, 10, 12)), writer.chance.happens(0.5)
    rows: list[Row] = [
        [
            *_labels(writer, "invoice.reference", "table.product", "invoice.unit_price"),
            writer.label("receipt.items", n=tray),
        ]
    ]
    shape = writer.chance.pick(("?-###", "??###", "####"))
    for at in sorted(writer.chance.sample(range(len(_SHELVES)), writer.count(2, 3))):
        heading, group, low, high = _SHELVES[at]
        rows.append([Cell(writer.label(heading), columns=4)])
        for _ in range(writer.count(3, 5)):
            name, price = combining.dish(writer, writer.path(group)), writer.amount(low, high)
            rows.append([writer.code(shape), name, *(writer.money(n * price, symbol) for n in (1, tray))])
    return _sheet(writer, writer.label("table_title.h4"), Table(rows), "cafe")


def inventory(writer: Writer) -> Content:
    """Goods with their quantity, price and value, and the total."""
    names = products(writer, writer.chance.pick(("goods", "grocery")), writer.count(5, 12))
    rows, total = priced_rows(writer, [(name, writer.count(2, 90), writer.amount(1, 40)) for name in names])
    rows.append([Cell(writer.label("table.total"), columns=3), writer.money(total, False)])
    return _sheet(writer, writer.label("table_title.h5"), Table(rows), "shop")


def products(writer: Writer, group: str, n: int) -> list[Phrase]:
    """`n` different services, or goods with their brands and packs."""
    if group == "service":
        return writer.picks(group, n)
    return [combining.product(writer, writer.path(group)) for _ in range(n)]


def priced_rows(writer: Writer, items: Sequence[tuple[Phrase, int, int]]) -> tuple[list[Row], int]:
    """A header and a row for each (name, quantity, price in minor units), and their sum."""
    rows = [_labels(writer, "invoice.description", "receipt.qty", "receipt.price", "receipt.amount")]
    for name, quantity, price in items:
        rows.append([name, Number(quantity), *(writer.money(n * price, False) for n in (1, quantity))])
    return rows, sum(quantity * price for _, quantity, price in items)


def small_table(writer: Writer) -> tuple[Phrase, Table]:
    """A title, and a table that is narrow enough for a column of text."""
    title, heading, place = _places(writer)
    counts = sorted((writer.count(40, 2400) for _ in range(writer.count(3, 5))), reverse=True)
    named = [*((place(), count) for count in counts), (writer.label("table.total"), sum(counts))]
    rows: list[Row] = [[heading, *_labels(writer, "table.quantity", "table.share")]]
    rows += [[name, Number(count), Percent(round(100 * count / sum(counts), 1), 1)] for name, count in named]
    return title, Table(rows)


def _places(writer: Writer) -> tuple[Phrase, Phrase, Callable[[], Phrase]]:
    title, heading, place = writer.chance.pick(
        (
            ("h1", "table.city", writer.town),
            ("h2", "table.city", writer.town),
            ("h2", "poster.venue", writer.firm),
            ("h6", "table.country", writer.country),
        )
    )
    return writer.label(f"table_title.{title}"), writer.label(heading), place


def _departures(writer: Writer) -> list[Row]:
    rows = [_labels(writer, "table.destination", "table.departure", "table.arrival", "table.platform")]
    rows[0].append(writer.label("table.price"))
    for _ in range(writer.count(3, 5)):
        trains, journey, fare = writer.count(2, 4), writer.count(20, 190), writer.price(6, 70)
        first, every = writer.count(300, 600), writer.chance.pick((45, 60, 90, 120, 180))
        for at in range(trains):
            leaves = first + at * every
            times: Row = [_clock(leaves), _clock(leaves + journey), writer.number(1, 12)]
            rows.append(times if at else [Cell(writer.town(), rows=trains), *times, Cell(fare, rows=trains)])
    return rows


def _stops(writer: Writer) -> list[Row]:
    minute, every, trains = writer.count(300, 480), writer.chance.pick((30, 60, 120)), writer.count(4, 6)
    prefix = writer.characters("??")
    rows: list[Row] = [[writer.label("table.city"), *(writer.code(f"{prefix} %#") for _ in range(trains))]]
    for _ in range(writer.count(7, 15)):
        minute += writer.count(3, 19)
        times = [_clock(minute + at * every) for at in range(trains)]
        rows.append([writer.town(), *(None if writer.chance.happens(0.1) else time for time in times)])
    return rows


def _clock(minute: int) -> Phrase:
    return Time(60 * minute, local=False)


def _labels(writer: Writer, *paths: str) -> Row:
    return [writer.label(path) for path in paths]


def _sheet(writer: Writer, title: Phrase, cells: Table, setting: str = "office") -> Content:
    fields: dict[str, Value] = {
        "title": title,
        "number": writer.label("document.table"),
        "firm": writer.firm(),
        "date": writer.date("long"),
        "source": Joined((writer.label("document.source"), writer.town()), None),
        "cells": cells,
    }
    return Content(fields, setting)


SAMPLERS = {
    "statistics": statistics,
    "results": results,
    "timetable": timetable,
    "price_list": price_list,
    "inventory": inventory,
}
