"""Generated layouts: where each genre's stories stand, and what the built-in author puts in them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from ocrgen.compose.documents.context import Rect
from ocrgen.compose.documents.design import Design, Layout, furnish, open_with
from ocrgen.compose.documents.flow import Float, Story
from ocrgen.core.seeds import Rng
from ocrgen.text.documents import letters
from ocrgen.text.documents.author import Author
from ocrgen.text.documents.model import Gap, Illustration, Node, Panel, Row, Text

NEED_WORDING = frozenset({"letter", "exam"})
_TIER = (14, 24)  # ems in a column of vertical text, where a page has several tiers


def generate(design: Design, author: Author) -> Layout:
    layout, rng, writer = Layout(design), author.rng, author.writer
    has_head = _GENRES[design.genre](layout, author, rng)
    if design.genre != "letter":
        head = author.running_head() if has_head and rng.happens(0.85) else None
        foot = (
            author.running_head()
            if rng.happens(0.6 if design.genre in ("report", "magazine") else 0.12)
            else None
        )
        furnish(
            layout,
            head,
            foot,
            writer.number(1, 40 if design.genre in ("slide", "newspaper", "exam") else 480),
            rng,
        )
    return layout


def story_in(design: Design, rect: Rect, body: Iterable[Node], rng: Rng, columns: int = 0) -> Story:
    """A story with the design's columns or, if it is vertical, with as many tiers as suit its height."""
    columns, tier = columns or design.columns, rng.uniform(*_TIER) * (1.7 if design.genre == "book" else 1)
    if design.vertical:
        columns = max(1, round((rect[3] - rect[1]) / design.em / tier))
    ruled = rng.happens({"newspaper": 0.5, "exam": 0.6, "magazine": 0.2}.get(design.genre, 0.03))
    gutter = 1.1 if design.genre == "newspaper" else rng.uniform(1.3, 2.4)
    return Story(rect, body, columns=columns, vertical=design.vertical, gutter=gutter, ruled=ruled)


def _split(rect: Rect, share: float, gap: float, flipped: bool) -> tuple[Rect, Rect]:
    """A side bar that takes `share` of the width, at the right if `flipped`, and the rest."""
    left, top, right, bottom = rect
    width = share * (right - left)
    if flipped:
        return (right - width, top, right, bottom), (left, top, right - width - gap, bottom)
    return (left, top, left + width, bottom), (left + width + gap, top, right, bottom)


def _float(node: Node, columns: int, rng: Rng, span: int = 0) -> Float:
    span = min(span or rng.integer(1, columns), columns)
    return Float(node, rng.integer(0, columns - span), span, rng.happens(0.72))


def _paper(layout: Layout, author: Author, rng: Rng) -> bool:
    design = layout.design
    author.numbers_sections, author.cites = rng.happens(0.75), rng.pick((0, 0.15, 0.3))
    mix: dict[str, float] = {"paragraph": 10, "heading": 3, "list": 0.4}
    floats: list[Callable[[], Node]] = [author.figures, author.chart, lambda: author.table(7)]
    if (field := rng.random()) < 0.3:
        author.maths, floats = 0.5, []
        mix["formula"] = rng.uniform(4, 16)
    elif field < 0.45:
        author.maths, author.codes = 0.1, 0.15
        mix |= {"formula": 1, "code": 2.5, "figure": 0.7, "table": 0.7}
    else:
        author.maths = rng.pick((0, 0, 0.08))
        mix |= {"table": 1.2, "chart": 0.9, "figure": 0.8}
    notes = author.footnotes(3) if rng.happens(0.3) else []
    body: Iterable[Node] = author.body(mix)
    head: list[Node] = []
    if is_first := rng.happens(0.2):
        abstract = author.paragraph(rng.integer(4, 7), look="abstract")
        inset = Row([[], [abstract], []], (1, rng.uniform(6, 14), 1)) if rng.happens(0.6) else abstract
        rule = Gap(1.2, rng.pick(("", "thin")))
        head, body = (
            [Gap(1), author.title(long=rng.happens(0.5)), *author.authors(), rule, inset, rule],
            chain([author.heading(2)], body),
        )
    elif rng.happens(0.12):
        body = chain(islice(body, rng.integer(2, 7)), author.references())
    spanning = (
        [_float(rng.pick(floats)(), design.columns, rng, design.columns)]
        if floats and not is_first and rng.happens(0.4)
        else []
    )
    layout.stories.append(
        story_in(design, design.body, body, rng)._replace(head=head, floats=spanning, notes=notes)
    )
    return True


def _book(layout: Layout, author: Author, rng: Rng) -> bool:
    design = layout.design
    author.sentences = 1, rng.integer(5, 10)
    mix = {
        "paragraph": 14,
        "heading": rng.pick((0, 1, 2)),
        "quote": 0.8,
        "figure": 0.5,
        "table": 0.3,
        "list": 0.3,
    }
    notes = author.footnotes(4) if rng.happens(0.35) else []
    opens = rng.happens(0.18)
    head: list[Node] = [Gap(rng.uniform(1, 7)), author.title(), Gap(rng.uniform(1, 3))] if opens else []
    pages = [design.body]
    if design.size[0] > design.size[1]:  # two facing pages
        gap = 1.6 * design.body[0]
        pages = list(
            _split(design.body, 0.5 - gap / 2 / (design.body[2] - design.body[0]), gap, design.vertical)
        )
    for rect in pages:
        layout.stories.append(story_in(design, rect, author.body(mix), rng)._replace(head=head, notes=notes))
        head, notes = [], []
    return not opens


def _side_bar(layout: Layout, rect: Rect, nodes: Iterable[Node], rng: Rng) -> Story:
    theme, pad = layout.design.theme, 0.7 * layout.design.em
    if rng.happens(0.4):
        layout.fill(rect, theme.colour("tint"))
        theme, rect = (
            theme.on(theme.colour("tint")),
            (rect[0] + pad, rect[1] + pad, rect[2] - pad, rect[3] - pad),
        )
    return Story(rect, nodes, theme=theme.changed("paragraph", align="start", indent=0, after=0.6), scale=0.9)


def _textbook(layout: Layout, author: Author, rng: Rng) -> bool:
    design = layout.design
    author.numbers_sections, author.emphasis, author.sentences = (
        rng.happens(0.5),
        rng.uniform(0.05, 0.25),
        (2, 5),
    )
    mix: dict[str, float] = {
        "paragraph": 5,
        "heading": 3,
        "list": 1.5,
        "panel": 1.5,
        "figure": 0.8,
        "table": 0.8,
        "chart": 0.4,
    }
    if (subject := rng.random()) < 0.3:
        author.maths, mix["formula"] = 0.35, 5
    elif subject < 0.5:
        author.codes, mix["code"] = 0.3, 4
    opens = rng.happens(0.35)
    rect, head = open_with(layout, [author.title(), author.paragraph(1, look="lead")] if opens else [], rng)
    margin: list[Story] = []
    if design.columns == 1 and rng.happens(0.4):
        side, rect = _split(rect, rng.uniform(0.24, 0.3), 1.5 * design.em, rng.happens(0.5))
        makers = author.panel, author.figure, lambda: author.paragraph(2, look="small")
        margin = [
            _side_bar(
                layout,
                side,
                [one for _ in range(3) for one in (Gap(rng.uniform(0, 7)), rng.pick(makers)())],
                rng,
            )
        ]
    elif design.columns == 1:
        mix["beside"] = 2.5
    layout.stories += story_in(design, rect, author.body(mix), rng)._replace(head=head), *margin
    return not opens


def _exam(layout: Layout, author: Author, rng: Rng) -> bool:
    writer, head = author.writer, list[Node]()
    if opens := rng.happens(0.55):
        blanks: list[list[Node]] = [
            [Text([writer.label(path)], "text"), Gap(0.1, "thin")]
            for path in ("form.name", "form.date", "table.score")
        ]
        head = [
            author.title(),
            Row(blanks) if rng.happens(0.6) else author.paragraph(2, look="strong"),
            Gap(0.8),
        ]
    rect, head = open_with(layout, head, rng)
    layout.stories.append(story_in(layout.design, rect, author.questions(), rng)._replace(head=head))
    return not opens


def _plots(
    first: int, last: int, top: float, bottom: float, em: float, rng: Rng
) -> Iterator[tuple[int, int, float, float]]:
    """Columns `first` to `last` of a newspaper, cut again and again into the plots of its stories."""
    columns, ems = last - first, (bottom - top) / em
    if columns * ems < rng.uniform(90, 230) or (columns == 1 and ems < 60):
        yield first, last, top, bottom
    elif columns > 2 and (ems < 44 or rng.happens(0.5)):
        at = rng.pick((first + 1, last - 1, last - 1, first + columns // 2))
        yield from chain(_plots(first, at, top, bottom, em, rng), _plots(at, last, top, bottom, em, rng))
    else:
        y = top + (bottom - top) * rng.uniform(0.38, 0.62)
        yield from chain(_plots(first, last, top, y, em, rng), _plots(first, last, y, bottom, em, rng))


def _newspaper(layout: Layout, author: Author, rng: Rng) -> bool:
    design = layout.design
    (left, top, right, bottom), em, theme = design.body, design.em, design.theme
    author.sentences, author.emphasis = (1, 4), 0.01
    if is_front := rng.happens(0.35):
        name = Text(
            [author.writer.pick("brand") if author.has_wording else author.words()],
            "header",
            look="masthead",
            align="center",
        )
        dated = Text([author.running_head()], "header")
        layout.add(
            (left, 2 * em, right, top + 7 * em),
            name,
            Gap(0.5, "thick"),
            dated,
            Gap(0.3, "thin"),
            theme=theme.changed("masthead", size=5.5),
        )
        top += 7 * em
    pitch = (right - left + 1.1 * em) / design.columns
    plots = list(_plots(0, design.columns, top, bottom, em, rng))
    for first, last, y0, y1 in plots:
        x0, x1, columns = left + first * pitch, left + last * pitch - 1.1 * em, last - first
        rect = (left + right - x1, y0, left + right - x0, y1) if design.vertical else (x0, y0, x1, y1)
        if y0 > top:
            layout.fill((rect[0], y0 + 0.3 * em, rect[2], y0 + 0.3 * em + 1), theme.ink)
            rect = rect[0], y0 + 0.8 * em, rect[2], y1
        if rect[0] > left + 1:
            layout.fill((rect[0] - 0.55 * em, rect[1], rect[0] - 0.55 * em + 1, y1), theme.colour("muted"))
        author.change_topic()
        story = story_in(
            design, rect, chain(author.byline(), author.body({"paragraph": 12, "heading": 0.7})), rng, columns
        )
        size = min(theme.styles["title"].size, 0.9 + columns * rng.uniform(0.5, 0.8))
        head = [
            author.title(long=columns > 4)._replace(
                level=1 if y0 == top else 2, role="title" if y0 == top else "heading"
            )
        ]
        head += [author.paragraph(1, look="lead")] * (columns > 2 and rng.happens(0.4))
        shown = story.columns > 1 and rng.happens(0.7)
        floats = (
            [_float(author.figure("photo"), story.columns, rng, rng.integer(1, min(3, story.columns - 1)))]
            if shown
            else []
        )
        layout.stories.append(
            story._replace(
                head=head,
                floats=floats,
                theme=theme.changed("title", size=size, lines=3 if columns < 3 else 2),
            )
        )
    return not is_front


def _magazine(layout: Layout, author: Author, rng: Rng) -> bool:
    design = layout.design
    rect, head, opens = design.body, list[Node](), rng.happens(0.55)
    if bleeds := opens and rng.happens(0.6):
        width, end = design.size[0], design.size[1] * rng.uniform(0.28, 0.48)
        layout.add((0, 0, width, end + 1), Illustration("photo", rng.random(), width / end))
        rect = rect[0], end + 1.5 * design.em, rect[2], rect[3]
    if opens:
        head = [author.title(), author.paragraph(rng.integer(1, 2), look="lead"), *author.byline()]
    story = story_in(
        design, rect, author.body({"paragraph": 12, "heading": 1.5, "panel": 0.6, "quote": 0.4}), rng
    )
    makers: list[Callable[[], Node]] = [lambda: author.figure("photo")] * 3 + [
        author.chart,
        lambda: Panel([author.paragraph(1, "quote", "lead")]),
    ]
    floats = [
        _float(rng.pick(makers)(), story.columns, rng, rng.integer(1, 2))
        for _ in range(rng.integer(1, 2) - bleeds)
    ]
    layout.stories.append(story._replace(head=head, floats=floats))
    return not bleeds


def _report(layout: Layout, author: Author, rng: Rng) -> bool:
    design, writer = layout.design, author.writer
    author.emphasis, author.numbers_sections, author.sentences = (
        rng.uniform(0.03, 0.2),
        rng.happens(0.4),
        (2, 5),
    )
    mix: dict[str, float] = {
        "paragraph": 5,
        "heading": 3,
        "list": 1.5,
        "table": 1.6,
        "chart": 0.8,
        "panel": 0.3,
    }
    opens = rng.happens(0.45)
    rect, head = open_with(
        layout, [author.title(long=rng.happens(0.2)), *author.byline(), Gap(0.8, "thick")] * opens, rng
    )
    side: list[Story] = []
    if design.columns == 1 and rng.happens(0.45):
        if head:
            layout.stories.append(Story((*rect[:3], rect[1] + 7.5 * design.em), head, centred=True))
            rect, head = (rect[0], rect[1] + 8 * design.em, *rect[2:]), []
        bar, rect = _split(rect, rng.uniform(0.28, 0.35), 1.5 * design.em, rng.happens(0.5))
        people = [
            Text([one()], "text", look="small")
            for one in (writer.person, writer.phone, writer.email) * 2 * author.has_wording
        ]
        parts: list[Sequence[Node]] = [
            [author.table(2, 8)],
            [author.chart()._replace(aspect=1.2, caption=None)],
            author.items(True, 3),
            people,
        ]
        side = [
            _side_bar(
                layout,
                bar,
                [one for part in rng.sample(parts, 4) if part for one in (author.heading(4), *part)],
                rng,
            )
        ]
    elif design.columns == 1:
        mix["charts"] = 0.9
    floats = [Float(author.table(7), 0, design.columns, at_top=False)] if rng.happens(0.25) else []
    main = story_in(design, rect, chain([author.heading(2)], author.body(mix)), rng)._replace(
        head=head, floats=floats
    )
    layout.stories += [*side, main] if side and side[0].rect[0] < rect[0] else [main, *side]
    return not opens


def _slide(layout: Layout, author: Author, rng: Rng) -> bool:
    design = layout.design
    author.emphasis = 0.25
    rect, head = open_with(layout, [author.title()], rng)
    if head:
        end = 0.6 * rect[1] + 3.2 * design.em
        layout.stories.append(
            Story(
                (rect[0], 0.6 * rect[1], rect[2], end),
                [*head, Gap(0.2, rng.pick(("", "thin", "thick")))],
                whole=True,
            )
        )
        rect = rect[0], end + 0.3 * design.em, rect[2], rect[3]
    makers: list[Callable[[], Node]] = [
        author.chart,
        lambda: author.figure("photo"),
        lambda: author.figure("diagram"),
        lambda: author.table(3, 5),
    ]
    makers += [author.code, lambda: author.formula(False)] * author.has_symbols
    side: list[Story] = []
    if rng.happens(0.6):
        bar, rect = _split(rect, rng.uniform(0.42, 0.55), design.em, rng.happens(0.75))
        side = [Story(bar, [rng.pick(makers)()], scale=0.72, centred=True)]
    with author.writer.meaningful():
        is_prose = rng.happens(0.15)
        body = [author.paragraph(3), author.paragraph(2)] if is_prose else author.items(most=6)
    layout.stories += Story(rect, body), *side
    return False


def _letter(layout: Layout, author: Author, rng: Rng) -> bool:
    write = rng.pick((letters.letter, letters.letter, letters.invoice, *[letters.memorandum] * 3))
    theme = layout.design.theme._replace(panel="border")
    layout.stories.append(Story(layout.design.body, write(author), whole=True, theme=theme))
    return False


# Each adds its stories, and says whether the page has room for a running head.
_GENRES: Mapping[str, Callable[[Layout, Author, Rng], bool]] = {
    "paper": _paper,
    "book": _book,
    "textbook": _textbook,
    "exam": _exam,
    "newspaper": _newspaper,
    "magazine": _magazine,
    "report": _report,
    "slide": _slide,
    "letter": _letter,
}
