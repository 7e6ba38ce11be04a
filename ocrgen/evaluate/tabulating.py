"""Results as rows of text, for a terminal or a page."""

from collections.abc import Sequence

from ocrgen.core.files import Json

_LEADING = (
    *("completeness", "hallucination", "cer", "wer", "bleu1", "expected_rate", "detection_f1", "spot_f1"),
    *("locate_accuracy", "entity_f1", "pair_f1", "teds", "exprate", "abstention"),
)

Table = tuple[list[str], list[list[str]]]


def percent(summary: Json, name: str, sign: str = "") -> str:
    """A measure and its interval, such as `84.6 [83.9, 85.2]`."""
    if name not in summary["intervals"]:
        return "-"
    if summary["samples"] == 1:  # resampling one sample shows no spread
        return f"{100 * summary[name]:{sign}.1f}"
    low, high = summary["intervals"][name]
    return f"{100 * summary[name]:{sign}.1f} [{100 * low:{sign}.1f}, {100 * high:{sign}.1f}]"


def overall(result: Json) -> Table:
    return ["measure", "% [95% interval]"], [[name, percent(result, name)] for name in result["intervals"]]


def side_by_side(comparison: Json) -> Table:
    first, second, difference = (comparison[part] for part in ("first", "second", "difference"))
    rows = [
        [name, percent(first, name), percent(second, name), percent(difference, name, "+")]
        for name in difference["intervals"]
    ]
    return ["measure", "first, %", "second, %", "second - first"], rows


def breakdowns(result: Json, sign: str = "") -> Sequence[Table]:
    """The leading measures for each facet that has more than one group."""
    tables = []
    for facet, groups in result["by"].items():
        names = [name for name in _LEADING if any(name in group["intervals"] for group in groups.values())]
        if facet == "task":  # each task has measures of its own, so these go down the page
            rows = [
                [task, f"{group['samples']:,}", f"{group['missing']:,}", name, percent(group, name, sign)]
                for task, group in groups.items()
                for name in names
                if name in group["intervals"]
            ]
            table = [facet, "samples", "missing", "measure", "%"], rows
        else:
            rows = [
                [label, f"{group['samples']:,}", *(percent(group, name, sign) for name in names[:6])]
                for label, group in groups.items()
            ]
            table = [facet, "samples", *names[:6]], rows
        if len(groups) > 1:
            tables.append(table)
    return tables
