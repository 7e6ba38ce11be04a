"""The `chart` node: a template's field as a chart's data."""

import dataclasses
import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

from ocrgen.core.unicode import formats
from ocrgen.text.content import Chart, Series
from ocrgen.text.values import Digits, Money, Number, Percent

_MOST_CATEGORIES, _MOST_SERIES = 60, 8
_LARGEST = 1e15


def as_kind(value: Chart, kind: str) -> Chart:
    """The chart as this kind, if one is given and its data suit it."""
    if kind == "scatter" and value.categories and value.series[1:]:
        first, *others = value.series
        series = [dataclasses.replace(one, xs=first.values) for one in others]
        measure = None if others[1:] else others[0].name
        return Chart(kind, series, category_title=first.name, value_title=measure, decimals=value.decimals)
    suits = kind and bool(value.categories) and kind != "scatter"
    return dataclasses.replace(value, kind=kind) if suits else value


def from_items(items: Sequence[Any]) -> Chart | None:
    """Bars for a list of numbers or of groups; None if it holds no numbers.

    Each number of a group is a series, named by its `key`, and the first other field names the item.
    """
    if not (items := items[:_MOST_CATEGORIES]):
        return None
    groups = [item if isinstance(item, dict) else {"": item} for item in items]
    keys = {name: one["key"] for name, one in groups[0].items() if _is_keyed(one)}
    groups = [
        {name: one["value"] if _is_keyed(one) else one for name, one in group.items()} for group in groups
    ]
    columns: dict[str, list[Any]] = {name: [group.get(name) for group in groups] for name in groups[0]}
    numbers = {name: [n for n in map(_number, column) if n] for name, column in columns.items()}
    numbers = {name: column for name, column in numbers.items() if len(column) == len(groups)}
    if not numbers:
        return None
    worded = (
        name for name in columns if name not in numbers and all(hasattr(one, "say") for one in columns[name])
    )
    naming = next(worded, None)
    series = [Series(keys.get(name), [n.value for n in column]) for name, column in numbers.items()]
    return Chart(
        "bar",
        series[:_MOST_SERIES],
        [Digits(str(at + 1)) for at in range(len(groups))] if naming is None else columns[naming],
        category_title=keys.get(naming),
        value_title=None if series[1:] else series[0].name,
        percent=all(isinstance(one, Percent) for name in numbers for one in columns[name]),
        decimals=max(n.decimals for column in numbers.values() for n in column),
        ordered=naming is None,
    )


def _is_keyed(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {"key", "value"}


def _number(value: Any) -> Number | None:
    if isinstance(value, Money):
        decimals = formats.currency_decimals(value.currency)
        value = Number(value.minor / 10**decimals, decimals)
    elif isinstance(value, Real):
        value = Number(float(value), 0 if float(value).is_integer() else 2)
    if isinstance(value, Number | Percent) and math.isfinite(value.value) and abs(value.value) < _LARGEST:
        return Number(value.value, value.decimals)
    return None
