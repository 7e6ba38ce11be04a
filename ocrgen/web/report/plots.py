"""Markup and inline SVG plots. They are built as a tree, so text from a dataset stays text."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

_ROW = 26  # pixels
_PLOT, _TOP = 150, 18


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


def bars(title: str, counts: Mapping[str, int], total: int, most: int = 12) -> Element:
    """A labelled bar for each name, longest first. Those past `most` are folded away."""
    rows = sorted(counts.items(), key=lambda row: -row[1])
    if not rows or not total:
        return element("p", "None.", class_="quiet")

    def plot(shown: list[tuple[str, int]]) -> Element:
        parts = []
        for number, (name, count) in enumerate(shown):
            top, width = number * _ROW, f"{100 * count / rows[0][1]:.2f}%"
            parts += [
                element("rect", y=top, width=width, height=_ROW - 3, rx=4, class_="bar"),
                element("text", name, x=8, y=top + 16),
                element("text", f"{count:,}", x="100%", dx=-62, y=top + 16, class_="figure"),
                element("text", f"{count / total:.1%}", x="100%", dx=-8, y=top + 16, class_="figure share"),
            ]
        return _svg(title, len(shown) * _ROW, *parts)

    if len(rows) <= most + 1:
        return plot(rows)
    rest = element("details", element("summary", f"{len(rows) - most} more"), plot(rows[most:]))
    return element("div", plot(rows[:most]), rest)


def _share(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "<1%" if share else ""


def histogram(title: str, counts: Mapping[int, int], edges: tuple[int, ...]) -> Element:
    """A column from each edge up to the next. The last is open."""
    tops = (*edges[1:], max([*counts, edges[-1]]) + 1)
    columns = [
        sum(count for value, count in counts.items() if low <= value < top)
        for low, top in zip(edges, tops, strict=True)
    ]
    if not any(columns):
        return element("p", "None.", class_="quiet")
    step, floor, parts = 100 / len(edges), _TOP + _PLOT, []
    for number, (low, count) in enumerate(zip(edges, columns, strict=True)):
        height, middle = _PLOT * count / max(columns), f"{(number + 0.5) * step:.2f}%"
        box = {
            "x": f"{(number + 0.08) * step:.2f}%",
            "width": f"{0.84 * step:.2f}%",
            "height": f"{height:.1f}",
        }
        parts += [
            element(
                "rect",
                element("title", f"{count:,}"),
                y=f"{floor - height:.1f}",
                rx=2,
                class_="column",
                **box,
            ),
            element(
                "text",
                _share(count / sum(columns)),
                x=middle,
                y=int(floor - height - 5),
                class_="tick",
            ),
            element(
                "text", f"{low}+" if low == edges[-1] else str(low), x=middle, y=floor + 16, class_="tick"
            ),
        ]
    return _svg(title, floor + 22, *parts, element("line", x2="100%", y1=floor, y2=floor))


def meter(title: str, common: int, rare: int, missing: int) -> Element:
    """One bar in three parts."""
    parts, left = [], 0.0
    for name, count in ("common", common), ("rare", rare), ("missing", missing):
        width = 100 * count / (common + rare + missing)
        parts.append(element("rect", x=f"{left:.2f}%", width=f"{width:.2f}%", height=8, class_=name))
        left += width
    return _svg(title, 8, *parts)
