"""A publication's page before anything is on it: its size, margins, columns, running heads and trimmings."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ocrgen.compose.documents.context import Rect
from ocrgen.compose.documents.flow import Story
from ocrgen.compose.documents.settings import PageSettings
from ocrgen.compose.documents.themes import GENRES, Theme, draw_theme
from ocrgen.compose.templates.shapes import rounded
from ocrgen.core import pixels
from ocrgen.core.geometry import Size
from ocrgen.core.languages import language
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.scene.model import Figure
from ocrgen.text.content import Phrase
from ocrgen.text.documents.model import Gap, Node, Row, Text

_SHORTEST_LINE, _SHORTEST_BOOK_LINE = 11, 18  # ems
_SMALL_PRINT = 0.85  # of the least em of running text
_SLIDE_GROUNDS = ((18, 32, 66), (28, 30, 36), (12, 62, 84), (226, 238, 250), (250, 245, 228), (232, 244, 234))


class Design(NamedTuple):
    genre: str
    size: Size
    em: int  # of the running text, in pixels
    least: float  # the em of its smallest print
    theme: Theme
    columns: int
    vertical: bool
    body: Rect

    def scaled(self, by: float) -> "Design":
        """A larger page for the same type."""
        left, top, right, bottom = (by * side for side in self.body)
        return self._replace(
            size=(round(by * self.size[0]), round(by * self.size[1])), body=(left, top, right, bottom)
        )


@dataclass
class Layout:
    """Stories in reading order, and the trimmings behind them. Right-to-left pages mirror both."""

    design: Design
    stories: list[Story] = field(default_factory=list)
    trimmings: list[Figure] = field(default_factory=list)

    def fill(self, rect: Rect, colour: Colour, radius: float = 0) -> None:
        self.trimmings.append(Figure(rounded(*rect, radius), colour))

    def add(self, rect: Rect, *nodes: Node, theme: Theme | None = None, centred: bool = False) -> None:
        self.stories.append(Story(rect, nodes, theme=theme, centred=centred))


def draw_design(
    settings: PageSettings, name: str, lang: str, detail: float, least: float, rng: Rng
) -> Design:
    """`least` is the smallest em for Latin running text, and `detail` how much finer the page's script is."""
    genre = GENRES[name]
    paper, points = rng.pick(genre.papers), rng.uniform(*genre.points)
    low, high = settings.dpi
    least *= detail
    em = math.ceil(max(points * (low + (high - low) * rng.random() ** 1.6) / 72, least))
    width, height = (round(side * em / points) for side in paper)
    side = rng.uniform(*genre.margin) * min(width, height if name != "slide" else width)
    shift = side * rng.around(0.2) * (name in ("book", "textbook", "paper"))  # towards the binding or away
    top = side if name == "slide" else max(side * rng.uniform(0.95, 1.3), 4.5 * em)
    bottom = side if name == "slide" else max(side * rng.uniform(0.85, 1.25), 4 * em)
    fewest, most = settings.columns
    ems, usual = (width - 2 * side) / em, rng.pick(genre.columns)
    usual = usual if name in ("newspaper", "magazine") else min(usual, int(ems / _SHORTEST_BOOK_LINE))
    columns = min(max(usual, fewest), most, max(1, int(ems / _SHORTEST_LINE)))
    theme = draw_theme(name, rng, detail > 1.35)
    if name == "slide" and rng.happens(0.45):
        theme = theme.on(rng.pick(_SLIDE_GROUNDS))
    elif name == "magazine" and rng.happens(0.1):
        theme = theme.on(pixels.mix(theme.accent, (20, 20, 20), 0.8))
    is_han = language(lang).script in ("Jpan", "Hans", "Hant")
    vertical = rng.happens(settings.vertical) and genre.can_be_vertical and is_han
    body = side + shift, top, width - side + shift, height - bottom
    return Design(name, (width, height), em, _SMALL_PRINT * least, theme, columns, vertical, body)


def furnish(
    layout: Layout, head: Phrase | None, foot: Phrase | None, number: Phrase | None, rng: Rng
) -> None:
    """Add a running head before the stories, and a footer and page number after them."""
    design, body = layout.design, layout.stories
    (width, height), (left, top, right, bottom), em, theme = design.size, design.body, design.em, design.theme
    coloured = theme.accent != theme.ink and design.genre in ("textbook", "report", "magazine", "exam")
    at_top, flipped = rng.happens(0.45) and head is not None, rng.happens(0.5)
    rule, style = rng.pick(("", "thin", "thin", "thick" if coloured else "")), rng.random()

    def line(words: Phrase | None, role: str, with_number: bool) -> Node:
        ends = ("end", "start") if flipped else ("start", "end")
        text = [Text([words], role, align="center" if style > 0.7 else ends[0])] if words else []
        page = (
            [Text([number], "page_number", align=ends[1] if text or style < 0.4 else "center")]
            if number and with_number
            else []
        )
        if not (text and page):
            return text[0] if text else page[0] if page else Gap(0)
        return Row([page, text], (1, 8)) if flipped else Row([text, page], (8, 1))

    layout.stories = []
    if coloured and rng.happens(0.3):  # a tab or a strip at the page's edge
        start = rng.uniform(0.1, 0.6) * height * rng.happens(0.5)
        edge = (width - 0.5 * (width - right), width) if flipped else (0, 0.5 * left)
        layout.fill((edge[0], start, edge[1], start + 7 * em if start else height), theme.accent)
    if head and coloured and style < 0.2:
        layout.fill((0, 0, width, top - 1.3 * em), theme.accent)
        layout.add(
            (left, 0, right, top - 1.3 * em),
            line(head, "header", at_top),
            theme=theme.on(theme.accent),
            centred=True,
        )
    elif head:
        layout.add((left, top - 3.1 * em, right, top), line(head, "header", at_top), Gap(0.5, rule))
    layout.stories += body
    drop = min(rng.uniform(0.8, 2) * em, height - bottom - 2.4 * em)
    rect = left, bottom + max(0, drop), right, height - 0.3 * em
    layout.add(rect, Gap(0.4, rule if foot else ""), line(foot, "footer", not at_top))


def open_with(layout: Layout, head: list[Node], rng: Rng) -> tuple[Rect, list[Node]]:
    """Perhaps put a page's title on a banner. Gives the room that is left, and the rest of the head."""
    design = layout.design
    (left, top, right, bottom), theme, em = design.body, design.theme, design.em
    is_slide = design.genre == "slide"
    lively = design.genre in ("textbook", "exam", "report", "slide") and theme.accent != theme.ink
    if not (head and lively and rng.happens(0.55) and pixels.luminance(theme.ground) > 140):
        return design.body, head
    width, end = design.size[0], 3.6 * em if is_slide else top + em * rng.uniform(2, 6)
    fill = theme.accent if rng.happens(0.8) else theme.colour("tint")
    if rng.happens(0.35):  # with a curved foot
        x = np.linspace(1, 0, 24)
        curve = np.column_stack(
            [x * width, end + 0.5 * em * (1 + np.sin(x * rng.uniform(3, 7) + rng.uniform(0, 6)))]
        )
        layout.trimmings.append(Figure(np.vstack([[(0, 0), (width, 0)], curve]), fill))
    else:
        layout.fill((0, 0, width, end), fill)
        layout.fill((0, end, width, end + 0.3 * em), pixels.mix(fill, theme.ground, rng.pick((0.5, 1))))
    layout.stories.append(
        Story((left, 0.3 * em, right, end), head[:1], whole=True, theme=theme.on(fill), centred=True)
    )
    return (left, end + em * (1.2 if is_slide else 2), right, bottom), head[1:]
