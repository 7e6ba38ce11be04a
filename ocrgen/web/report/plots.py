"""Markup and inline SVG plots. They are built as a tree, so text from a dataset stays text."""

import bisect
import itertools
from collections.abc import Mapping
from xml.etree.ElementTree import Element

_ROW = 26  # pixels


def element(tag: str, *children: Element | str, **attributes: object) -> Element:
    """`class_` stands for `class`, and `aria_label` for `aria-label`."""
    made = Element(tag, {key.rstrip("_").replace("_", "-"): str(value) for key, value in attributes.items()})
    for child in children:
        if not isinstance(child, str):
            made.append(child)
        elif len(made):
            made[-1].tail = (made[-1].tail or "") + child
        else:
            made.text = (made.text or "") + child
    return made


def _svg(title: str, height: int, *parts: Element) -> Element:
    return element("svg", *parts, width="100%", height=height, role="group", aria_label=title)


def _plot(title: str, rows: list[tuple[str, int]], longest: int, total: int) -> Element:
    if not longest or not total:
        return element("p", "None.", class_="quiet")
    parts = []
    for number, (name, count) in enumerate(rows):
        top, width = number * _ROW, f"{100 * count / longest:.2f}%"
        parts += [
            element("rect", y=top, width=width, height=_ROW - 3, rx=4, class_="bar"),
            element("text", name, x=8, y=top + 16, class_="name"),
            element("text", f"{count:,}", x="100%", dx=-62, y=top + 16, class_="figure"),
            element("text", f"{count / total:.1%}", x="100%", dx=-8, y=top + 16, class_="figure share"),
        ]
    return _svg(title, len(rows) * _ROW, *parts)


def bars(title: str, counts: Mapping[str, int], total: int, most: int = 12) -> Element:
    """A labelled bar for each name, longest first. Those past `most` are folded away."""
    rows, longest = sorted(counts.items(), key=lambda row: -row[1]), max(counts.values(), default=0)
    if len(rows) <= most + 1:
        return _plot(title, rows, longest, total)
    first, rest = (_plot(title, part, longest, total) for part in (rows[:most], rows[most:]))
    return element("div", first, element("details", element("summary", f"{len(rows) - most} more"), rest))


def histogram(title: str, counts: Mapping[int, int], edges: tuple[int, ...]) -> Element:
    """A bar from each edge up to the next, named by its range. The last is open."""
    names = [str(low) if top == low + 1 else f"{low}–{top - 1}" for low, top in itertools.pairwise(edges)]
    names.append(f"{edges[-1]:,} or more")
    rows = dict.fromkeys(names, 0)
    for value, count in counts.items():
        rows[names[bisect.bisect_right(edges, value) - 1]] += count
    return _plot(title, list(rows.items()), max(rows.values()), sum(rows.values()))


def meter(title: str, common: int, rare: int, missing: int) -> Element:
    """One bar in three parts."""
    parts, left = [], 0.0
    for name, count in ("common", common), ("rare", rare), ("missing", missing):
        width = 100 * count / (common + rare + missing)
        parts.append(element("rect", x=f"{left:.2f}%", width=f"{width:.2f}%", height=8, class_=name))
        left += width
    return _svg(title, 8, *parts)
