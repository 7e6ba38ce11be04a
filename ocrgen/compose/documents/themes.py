"""The habits of each genre of page, and one publication's look drawn from them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ocrgen.core import pixels
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.materials.palettes import parse_colour, varied
from ocrgen.text.documents.model import Text
from ocrgen.typeset.library import FontRequest

Range = tuple[float, float]
_SERIF, _SANS, _MONO = "serif+text", "sans+text", "mono+text"
_A4, _LETTER, _B5, _A5, _JOURNAL = (595, 842), (612, 792), (499, 709), (420, 595), (544, 743)
_ACCENTS = "#12407c #0b5aa6 #1f2f63 #0b6b5d #1d6b32 #9e1b22 #c0262c #c9500e #6a2c7e #0a6f8f #8a4b14 #b3205f"


class Genre(NamedTuple):
    """Sizes are in points, and the other numbers but `leading` are shares of its pages."""

    papers: Sequence[tuple[int, int]]
    points: Range  # of the running text
    columns: Sequence[int]
    margin: Range  # at the sides, as a share of the width
    leading: Range
    fonts: Sequence[str]  # of the running text
    justified: float
    indented: float
    coloured: float
    title: Range  # its size, in ems of the running text
    ornaments: Sequence[str] = ("",)  # of headings
    stocks: Sequence[str] = ("paper", "smooth")
    can_be_vertical: bool = False


_LIVELY = ("", "underline", "band", "pill", "bar", "tint")
# fmt: off
GENRES = {
    "paper": Genre(
        (_A4, _LETTER, _LETTER, _JOURNAL), (9, 11), (1, 1, 2, 2, 2, 2, 2, 3), (0.075, 0.125), (1.17, 1.32),
        (*[_SERIF] * 9, _SANS), justified=0.95, indented=0.9, coloured=0.15, title=(1.5, 1.9),
    ),
    "book": Genre(
        (_A5, _B5, _B5, (432, 648), (842, 595)), (10, 11.5), (1,), (0.1, 0.15), (1.25, 1.5),
        (_SERIF,), justified=0.97, indented=0.95, coloured=0.12, title=(1.5, 2),
        stocks=("paper", "paper", "recycled"), can_be_vertical=True,
    ),
    "textbook": Genre(
        (_A4, _LETTER, _B5, _JOURNAL), (10, 11.5), (1, 1, 1, 2), (0.08, 0.13), (1.25, 1.5),
        (_SERIF, _SERIF, _SANS), justified=0.6, indented=0.5, coloured=0.85, title=(1.9, 2.8),
        ornaments=_LIVELY,
    ),
    "exam": Genre(
        (_A4, _LETTER, _B5), (10, 12), (1, 1, 2), (0.07, 0.11), (1.25, 1.55),
        (_SERIF, _SANS), justified=0.1, indented=0, coloured=0.45, title=(1.5, 2.2),
        ornaments=("", "", "pill", "underline"),
    ),
    "newspaper": Genre(
        ((794, 1123), (760, 1020), (700, 990)), (8.3, 9.3), (4, 5, 5, 6, 6), (0.035, 0.05), (1.1, 1.22),
        (_SERIF,), justified=0.9, indented=1, coloured=0.5, title=(2.6, 3.8),
        stocks=("recycled",), can_be_vertical=True,
    ),
    "magazine": Genre(
        (_A4, _LETTER, (595, 780)), (8.7, 10), (2, 3, 3, 4), (0.055, 0.085), (1.22, 1.42),
        (_SERIF, _SERIF, _SANS), justified=0.65, indented=0.7, coloured=0.9, title=(2.6, 4),
        ornaments=("", "", "underline"), can_be_vertical=True,
    ),
    "report": Genre(
        (_A4, _A4, _LETTER), (9, 10.5), (1, 1, 1, 2), (0.06, 0.11), (1.28, 1.55),
        (_SANS, _SANS, _SERIF), justified=0.5, indented=0.05, coloured=0.9, title=(1.7, 2.3),
        ornaments=("", "", "underline", "underline", "band", "bar"),
    ),
    "slide": Genre(
        ((720, 540), (720, 405), (720, 405)), (15, 22), (1,), (0.05, 0.08), (1.15, 1.4),
        (*[_SANS] * 5, _SERIF), justified=0, indented=0, coloured=1, title=(1.45, 1.8),
    ),
    "letter": Genre(
        (_A4, _LETTER, _LETTER), (10.5, 12.5), (1,), (0.08, 0.14), (1.12, 1.45),
        (_SERIF, _SERIF, _SANS, _SANS, _MONO), justified=0.2, indented=0.15, coloured=0.2,
        title=(1.3, 1.9), ornaments=("", "underscored"),
    ),
}
# fmt: on


class Style(NamedTuple):
    """How one sort of text is set. `size` is in ems of the running text, and other lengths in its own."""

    font: FontRequest
    size: float = 1
    leading: float = 1.25
    align: str = "start"
    indent: float = 0
    before: float = 0
    after: float = 0
    colour: str = "ink"  # or `accent` or `muted`
    case: str = "none"
    ornament: str = (
        ""  # underline, band, pill, bar or tint; under each line, `underscored` or, to its end, `ruled`
    )
    lines: int = 0  # if not 0, it shrinks to keep to so many


class TableLook(NamedTuple):
    rules: str  # grid, rows, header or none
    header: str  # its fill: "", `tint` or `accent`
    striped: bool
    padding: float  # ems above and below a cell's text
    wide: bool  # it fills its column
    figures: str  # how numbers are aligned


class Theme(NamedTuple):
    styles: Mapping[str, Style]
    ground: Colour
    ink: Colour
    accent: Colour
    table: TableLook
    bullet: str  # dot, square or dash
    panel: str  # tint, border or rounded; for code too, which may also have none
    code: str
    centres_formulas: bool
    word_spacing: float  # ems that are added to the font's own space
    grey: bool  # its pictures have no colour

    def colour(self, name: str) -> Colour:
        if name in ("ink", "accent"):
            return self.ink if name == "ink" else self.accent
        return (
            pixels.mix(self.ink, self.ground, 0.25)
            if name == "muted"
            else pixels.mix(self.ground, self.accent, 0.11)
        )

    def style(self, text: Text) -> Style:
        name = text.look or (f"h{text.level}" if text.level else text.role)
        style = self.styles.get(name) or self.styles["text"]
        return style._replace(align=text.align) if text.align else style

    def on(self, fill: Colour) -> "Theme":
        """For text on a fill, which is white if the fill is dark."""
        if pixels.luminance(fill) > 140:
            return self._replace(ground=fill)
        return self._replace(ground=fill, ink=(250, 250, 250), accent=(255, 255, 255))

    def changed(self, name: str, **changes: object) -> "Theme":
        return self._replace(styles={**self.styles, name: self.styles[name]._replace(**changes)})  # type: ignore[arg-type]


def draw_theme(name: str, rng: Rng, dense_script: bool) -> Theme:
    """A look for a genre. A `dense_script`, such as Chinese, needs more room between its lines."""
    genre, pick, between = GENRES[name], rng.pick, rng.uniform
    width = (
        100 if dense_script else pick((100, 100, 90))
    )  # many text faces are narrower than the built-in ones
    body = FontRequest(pick(genre.fonts), rng.random(), width=width, plain=rng.happens(0.85))
    other = FontRequest(pick((_SANS, _SANS, _SANS, _SERIF)), rng.random(), plain=rng.happens(0.7))
    head = body if rng.happens(0.7 if name in ("paper", "book", "letter", "slide") else 0.3) else other
    bold, small = head._replace(weight=700), head if rng.happens(0.6) else body
    leading = between(*genre.leading) + dense_script * between(0.2, 0.42)
    align = "justify" if rng.happens(genre.justified) else "start"
    indent = (2 if dense_script else between(1, 1.8)) * rng.happens(genre.indented)
    apart = (between(0.45, 0.9) if name != "letter" else leading * between(0.7, 1)) * (
        not indent or name == "letter"
    )
    coloured = rng.happens(genre.coloured)
    colour = "accent" if coloured and rng.happens(0.85) else "ink"
    centred = "center" if rng.happens(0.6 if name in ("paper", "book", "exam") else 0.2) else "start"
    step = between(1, 1.2) if name in ("paper", "letter", "newspaper", "slide") else between(1.12, 1.4)
    case, minor = "upper" if rng.happens(0.12) else "none", between(0.82, 0.92)
    heading = Style(bold, step, 1.3, "start", 0, between(0.9, 1.4), between(0.3, 0.7), colour)
    item = between(0.05, 0.45) if name != "slide" else between(0.3, 0.7)
    styles = {
        "text": Style(body, 1, leading),
        "paragraph": Style(body, 1, leading, align, indent, 0, apart),
        "bullet": Style(body, 1, leading, align if rng.happens(0.5) else "start", 0, item, item),
        "quote": Style(body, pick((1, minor)), leading, align, 0, 0.5, 0.5),
        "title": Style(
            bold, between(*genre.title), 1.15, centred, 0, 0.2, 0.45, pick((colour, "ink")), lines=2
        ),
        "h1": heading._replace(size=step * 1.15, align=pick(("start", centred)), case=case),
        "h2": heading._replace(case=case, ornament=pick(genre.ornaments)),
        "h3": heading._replace(size=(step + 1) / 2.05, font=pick((bold, bold, head._replace(italic=True)))),
        "h4": heading._replace(size=1, colour="ink", before=0.7, after=0.25),
        "h5": heading._replace(size=1, font=bold._replace(italic=True), before=0.6, after=0.2),
        "h6": heading._replace(size=minor, before=0.6, after=0.2, case="upper"),
        "lead": Style(pick((body, head)), between(1.1, 1.3), leading * 0.97, "start", 0, 0.2, 0.8),
        "abstract": Style(body, minor + 0.04, leading, align, 0, 0.3, 0.5),
        "author": Style(body, between(0.95, 1.1), 1.25, centred, 0, 0.2, 0.2),
        "small": Style(small, minor, min(leading, 1.4), "start", 0, 0.1, 0.1),
        "strong": Style(bold if head is body else body._replace(weight=700), 1, leading),
        "caption": Style(small, minor, min(leading, 1.35), pick(("start", "center")), 0, 0.4, 0.4),
        "footnote": Style(body, minor - 0.03, min(leading, 1.35), "start", 0, 0.1, 0.1),
        "cell": Style(small, pick((minor, minor, 1)), min(leading, 1.3)),
        "code": Style(FontRequest(_MONO, rng.random()), minor, between(1.2, 1.4)),
        "header": Style(
            small._replace(italic=rng.happens(0.3)),
            minor,
            1.2,
            colour=pick(("ink", "muted", colour)),
            lines=1,
        ),
        "masthead": Style(
            FontRequest(pick((_SERIF, "slab", _SANS)), rng.random(), 800), 2, 1.1, colour=colour, lines=1
        ),
    }
    styles["affiliation"] = styles["author"]._replace(
        size=minor, font=body._replace(italic=True), before=0, after=0
    )
    styles["question"] = styles["bullet"]._replace(before=between(0.6, 1.1), after=0.3)
    styles["choice"] = styles["text"]._replace(before=0.2, after=0.2)
    styles["key"] = styles[pick(("text", "strong"))]._replace(case="upper")
    styles["form"] = styles["key"]._replace(
        size=between(1, 1.5), font=bold, ornament=pick(("", "underscored"))
    )
    styles["section"] = styles[pick(("key", "strong"))]._replace(
        ornament=pick(("", "underscored", "underscored"))
    )
    styles["answer"] = Style(
        pick((body, other, styles["code"].font)), 1, leading, case=pick(("none", "none", "upper"))
    )
    styles["ruled"] = styles["answer"]._replace(ornament="ruled")
    styles["signature"] = Style(FontRequest(pick(("hand", "script")), rng.random()), 1.7, 1.4, lines=1)
    styles["footer"] = styles["header"]
    styles["page_number"] = styles["header"]._replace(font=pick((small, small, bold)))
    ink = (level := pick((0, 0, 0, 20, 35)), level, level)
    accent = varied(parse_colour(pick(_ACCENTS.split())), rng, 10) if coloured else ink
    rules = pick(
        ("header", "header", "grid")
        if name in ("paper", "book")
        else ("grid", "grid", "grid", "rows")
        if name == "letter"
        else ("grid", "grid", "rows", "rows", "header")
    )
    fill = pick(("", "tint", "accent")) if coloured else pick(("", "", "", "tint"))
    table = TableLook(
        rules,
        fill,
        coloured and rng.happens(0.3),
        between(0.1, 0.4),
        rng.happens(0.75),
        pick(("center", "end")),
    )
    return Theme(
        styles=styles,
        ground=(255, 255, 255),
        ink=ink,
        accent=accent,
        table=table,
        bullet=pick(("dot", "dot", "dot", "square", "dash")),
        panel=pick(("tint", "border", "rounded")),
        code=pick(("tint", "tint", "border", "")),
        centres_formulas=rng.happens(0.75),
        word_spacing=pick((0, 0, -0.03, -0.06)),
        grey=not coloured and rng.happens(0.75),
    )
