"""From Markdown, and the HTML within it, to a document's parts."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from html.parser import HTMLParser

from markdown_it.token import Token

from ocrgen.core.errors import OcrgenError
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text import styles
from ocrgen.text.content import Cell, Table
from ocrgen.text.documents.model import Code, Formula, Gap, Illustration, Nest, Node, Tabular, Text, begun
from ocrgen.text.documents.syntax import MATHS, is_maths, parser
from ocrgen.text.styles import StyledText, joined_runs

MAX_CHARACTERS, MAX_NESTING, MAX_COLUMNS, MAX_CELL = 5_000_000, 8, 30, 3000
_STYLES = {
    **dict.fromkeys(("b", "strong"), styles.BOLD),
    **dict.fromkeys(("i", "em", "cite", "var"), styles.ITALIC),
    **dict.fromkeys(("s", "del", "strike"), styles.STRUCK),
    **dict.fromkeys(("u", "ins"), styles.UNDERLINED),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), styles.CODE),
    "a": styles.LINK,
    "sup": styles.SUPER,
    "sub": styles.SUB,
}
_ROLES = {"caption": "caption", "figcaption": "caption"}
_PARTING = frozenset({"p", "div", "center", "figure", "details", "summary", "section", "dt", "dd", *_ROLES})
_HIDDEN = frozenset({"script", "style", "svg", "math", "iframe", "template", "title", "video", "audio"})
_SILENT = frozenset({"span", "tbody", "tfoot", "colgroup", "col", "small", "font", "html", "body"})
# What would be in a formula's label and not in its pixels, such as colours, frames and an array's rules.
_UNSEEN = re.compile(
    r"\\(?:label|color|textcolor)\s*\{[^{}]*\}|\\(?:nonumber|notag|hline|hdashline|boxed)(?![A-Za-z])"
    r"|\\(?:begin|end)\{equation\*?\}|(?<!\\)%.*"
)
_ARRAY_COLUMNS = re.compile(r"\\begin\{array\}\s*\{[^{}]*\}")
_TICK_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
_TAG = re.compile(r"\\tag\*?\s*\{([\w.′' -]{1,12})\}")
_FULL_WIDTH = re.compile("[\uff01-\uff5e]+")
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
_WRAP_IN_CJK = re.compile(f"(?<=[{_WIDE}])\n(?=[{_WIDE}])")  # such a line break is no space


@dataclass
class _OpenTable:
    rows: list[list[Cell]] = field(default_factory=list)
    header_rows: int = 0
    in_head: bool = False
    spans: tuple[int, int] | None = None  # of the open cell
    inner: int = 0  # tables within it, whose text joins the cell's


def read_markdown(source: str, lang: str, figure: Callable[[str], str], counts: Counter[str]) -> list[Node]:
    """The parts of one document. `figure` gives a picture's file from its address, or "" for a stand-in.

    What cannot be drawn is added to `counts`. Raises `OcrgenError` past a limit.
    """
    if len(source) > MAX_CHARACTERS:
        raise OcrgenError(f"it is over the limit of {MAX_CHARACTERS:,} characters; split it into chapters")
    reader = _Reader(lang, figure, counts)
    reader.read(parser().parse(source))
    reader.close_table()
    reader.end_text()
    return reader.nodes


class _Reader(HTMLParser):
    """Markdown's tokens have HTML's tags, so both arrive as start tags, end tags and text."""

    def __init__(self, lang: str, figure: Callable[[str], str], counts: Counter[str]) -> None:
        super().__init__()
        self.nodes: list[Node] = []
        self._lang, self._figure, self._counts = lang, figure, counts
        self._runs: list[tuple[str, int]] = []
        self._open: Counter[int] = Counter()  # styles
        self._nest: Nest = ()
        self._lists: list[list[int]] = []  # for each open list, its first and last number, or nothing
        self._role, self._level, self._note = "", 0, ""
        self._joint: str | None = None
        self._hidden = ""
        self._table: _OpenTable | None = None
        self._notes: dict[str, str] = {}

    def read(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            match token.type:
                case "inline":
                    self.read(token.children or ())
                case "text" if self._at_bullet and (box := _TICK_BOXES.get(token.content[:4])):
                    self._add(box + token.content[4:])
                case "text" | "softbreak":
                    self._add(token.content if token.type == "text" else "\n")
                case "code_inline":
                    self._add(token.content, styles.CODE)
                case "maths" | "maths_block":
                    self._maths(token.content, token.type == "maths_block")
                case "fence" | "code_block":
                    self._code(token.content)
                case "html_block" | "html_inline":
                    self._html(token)
                case "image":
                    self._image(str(token.attrs["src"]), token.children or [])
                case "footnote_ref":
                    self._add(self._number_of(token), styles.NOTE)
                case "footnote_reference_open" | "footnote_reference_close":
                    self.end_text()
                    self._note = self._number_of(token) if token.nesting > 0 else ""
                case "list_item_open":
                    self._start_item(token.info, token.markup)
                case "unclosed":
                    self._counts["formulas that are never closed, which are left out"] += 1
                case _ if token.nesting < 0:
                    self.handle_endtag(token.tag)
                case _ if token.tag:
                    self.handle_starttag(token.tag, [(key, str(one)) for key, one in token.attrs.items()])

    def _html(self, token: Token) -> None:
        try:
            # A formula's `<` starts no tag.
            self.feed(
                MATHS.sub(
                    lambda one: one[0].replace("<", "&lt;") if "</" not in one[0] else one[0], token.content
                )
            )
            self.close()
        except AssertionError:  # the parser's answer to a broken `<![`
            self._counts["pieces of broken HTML, which are left out"] += 1
        self.reset()
        if token.type == "html_block":
            self._hidden = self._hidden if self._hidden in ("svg", "math") else ""
            self.end_text()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if self._hidden:
            return
        if tag in _STYLES:
            self._open[_STYLES[tag]] += tag != "a" or "href" in given
        elif tag == "img":
            self._image(given.get("src", ""), [])
        elif tag in ("table", "thead", "tr", "td", "th"):
            self._start_in_table(tag, given)
        elif tag in _HIDDEN:
            self._hidden = tag
            self._counts["HTML elements such as scripts and drawings, which are left out"] += 1
        elif self._in_cell or (self._note and tag in ("p", "br")) or (self._level and tag == "br"):
            self._add(" ")
        elif tag == "br":
            self._joint = "  \n" if self.end_text() else self._joint
        elif tag == "li":
            self._start_item("", ".")
        elif not self._start_block(tag, given) and tag not in _SILENT:
            self._counts["unknown HTML tags, whose text is drawn without them"] += 1

    def _start_block(self, tag: str, given: dict[str, str]) -> bool:
        if not (tag in _PARTING or re.fullmatch("h[1-6r]|[ou]l|blockquote|pre", tag)):
            return False
        self.end_text()
        if tag == "hr":
            self._append(Gap(1.2, "break"))
        elif tag in ("ol", "ul"):
            first = _whole(given.get("start", ""), 0, 10**8)
            self._lists.append([first, first - 1] if tag == "ol" else [])
        elif tag == "blockquote":
            self._enter("> ")
        else:
            self._role, self._level = _ROLES.get(tag, ""), int(tag[1]) if tag[0] == "h" else 0
        return True

    def handle_endtag(self, tag: str) -> None:
        if self._hidden:
            self._hidden = "" if tag == self._hidden else self._hidden
        elif tag in _STYLES:
            self._open[_STYLES[tag]] = max(0, self._open[_STYLES[tag]] - 1)
        elif table := self._table:
            if tag == "table" and table.inner:
                table.inner -= 1
            elif tag == "table":
                self.close_table()
            elif tag in ("td", "th", "thead", "caption") and not table.inner:
                self._end_cell(table)
                table.in_head &= tag != "thead"
        elif tag in ("li", "blockquote"):
            self.end_text()
            self._number_alone()
            self._nest = self._nest[:-1]
        elif tag in ("ol", "ul"):
            self._lists = self._lists[:-1]
        elif (tag in _PARTING and not self._note) or re.fullmatch("h[1-6]|pre", tag):
            self.end_text()
            self._role, self._level = "", 0
            self._open.clear()

    def handle_data(self, data: str) -> None:
        """Text within HTML, in which only maths is Markdown."""
        start = at = 0
        while found := MATHS.search(data, at):
            at = found.start() + 1
            if is_maths(found) and data[found.start() - 1 : found.start()] != "\\":
                self._add(data[start : found.start()].replace("\\$", "$"))
                self._maths(found[1] or found[2] or found[3], bool(found[1]))
                start = at = found.end()
        self._add(data[start:].replace("\\$", "$"))

    @property
    def _at_bullet(self) -> bool:
        return self._nest[-1:] == ("- ",) and not self._runs

    @property
    def _in_cell(self) -> bool:
        return bool(self._table and self._table.spans)

    def _add(self, text: str, style: int = 0) -> None:
        if self._hidden:
            return
        if style & (styles.MATHS | styles.NOTE):
            self._runs.append((text, style))
            return
        style |= sum(+self._open)
        if self._runs and self._runs[-1][1] == style:
            text = self._runs.pop()[0] + text
        self._runs.append((text, style))

    def _take(self) -> StyledText | None:
        runs, self._runs = [(_WRAP_IN_CJK.sub("", text), style) for text, style in self._runs], []
        text = joined_runs(runs, self._lang)
        return text if text.text else None

    def end_text(self) -> bool:
        """Make a part of the text so far, if there is any."""
        if self._in_cell or not (text := self._take()):
            return False
        role = self._role or (
            "paragraph" if not self._nest else "quote" if self._nest[-1] == "> " else "bullet"
        )
        if self._level:
            role = ("title", "heading", "subheading")[min(self._level, 3) - 1]
        node = Text([text], role, self._nest, self._level, joint=self._joint)
        self.nodes.append(Text([text], "footnote", note=self._note) if self._note else node)
        self._nest, self._joint = begun(self._nest), None
        return True

    def _append(self, node: Code | Formula | Gap | Illustration | Tabular) -> None:
        self.end_text()
        self._number_alone()
        self.nodes.append(node._replace(nest=self._nest))
        self._nest, self._joint = begun(self._nest), None

    def _number_alone(self) -> None:
        """An item's number is text, so one that no paragraph follows stands by itself."""
        if any(sign[0].isdigit() for sign in self._nest):
            self.nodes.append(Text([], "bullet", self._nest))
            self._nest = begun(self._nest)

    def _enter(self, sign: str) -> None:
        if len(self._nest) == MAX_NESTING:
            raise OcrgenError(
                f"its lists and quotes are over the limit of {MAX_NESTING} levels; flatten them"
            )
        self._nest, self._joint = (*self._nest, sign), None

    def _start_item(self, written: str, delimiter: str) -> None:
        self.end_text()
        if numbers := self._lists and self._lists[-1]:  # items that all bear the first number are counted
            numbers[1] = int(written) if written and int(written) != numbers[0] else numbers[1] + 1
        self._enter(f"{numbers[1]}{delimiter} " if numbers else "- ")

    def _number_of(self, token: Token) -> str:
        label = token.meta["label"]
        return self._notes.setdefault(
            label, label if re.fullmatch("[0-9]{1,4}", label) else str(len(self._notes) + 1)
        )

    def _maths(self, latex: str, display: bool) -> None:
        latex = _FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), latex)
        latex = _ARRAY_COLUMNS.sub(lambda found: found[0].replace("|", ""), latex)
        tag = _TAG.search(latex)
        if not (latex := clean(_TAG.sub("", _UNSEEN.sub("", latex)))) or self._hidden:
            return
        if display and not (self._in_cell or self._note or self._level):
            self._append(Formula(latex, f"({tag[1]})" if tag else ""))
        else:
            self._add(f"${latex}$", styles.MATHS)

    def _code(self, source: str) -> None:
        lines = source.expandtabs(4).strip("\n").split("\n")
        lines = [
            (text := clean(line)) and " " * min(len(line) - len(line.lstrip()), 60) + text for line in lines
        ]
        if any(lines):
            self._append(Code(lines))

    def _image(self, address: str, description: list[Token]) -> None:
        if self._in_cell or self._note or self._level:
            self._counts["pictures in cells, headings or footnotes, which are left out"] += 1
            return
        if not (path := self._figure(address)):
            self._counts["figures that are no picture in the file's folder, and get a stand-in"] += 1
        self.end_text()
        self.read(token for token in description if token.type not in ("image", "maths_block", "hardbreak"))
        caption, seed = self._take(), zlib.crc32(f"{address}{len(self.nodes)}".encode()) / 2**32
        self._append(
            Illustration(path, seed, 1.2 + seed * 97 % 0.7, Text([caption], "caption") if caption else None)
        )

    def _start_in_table(self, tag: str, given: dict[str, str]) -> None:
        if not (table := self._table):
            self.end_text()
            self._table = _OpenTable() if tag == "table" else None
        elif tag == "table" or table.inner:
            table.inner += tag == "table"
            self._add(" ")
        else:
            self._end_cell(table)
            table.in_head |= tag == "thead"
            if tag == "tr" or (tag != "thead" and not table.rows):
                table.rows.append([])
            if tag in ("td", "th"):
                if not table.rows[-1] and len(table.rows) == table.header_rows + 1:
                    table.header_rows += table.in_head or tag == "th"
                elif tag == "td" and not table.in_head:  # a `th` that only names its row
                    table.header_rows = min(table.header_rows, len(table.rows) - 1)
                table.spans = (
                    _whole(given.get("colspan", ""), 1, 1000),
                    _whole(given.get("rowspan", ""), 1, 100),
                )

    def _end_cell(self, table: _OpenTable) -> None:
        if table.spans:
            table.rows[-1].append(Cell(self._take(), *table.spans))
            self._open.clear()
        table.spans = None
        self.end_text()
        self._role = ""

    def close_table(self) -> None:
        if not (table := self._table):
            return
        self._end_cell(table)
        self._table, count = None, len(table.rows)
        rows = [
            [Cell(one.value, one.columns, min(one.rows, count - at)) for one in row]
            for at, row in enumerate(table.rows)
        ]
        texts = [one.value.text for row in rows for one in row if isinstance(one.value, StyledText)]
        whole = Table(rows, table.header_rows)
        if any(sum(one.columns for one in row) > MAX_COLUMNS for row in rows) or any(
            column + one.columns > MAX_COLUMNS for one, _, _, column in whole.placed()
        ):
            self._counts[f"tables of over {MAX_COLUMNS} columns, which are left out"] += 1
        elif max(map(len, texts), default=0) > MAX_CELL:
            self._counts[f"tables with a cell of over {MAX_CELL:,} characters, which are left out"] += 1
        elif texts:
            self._append(Tabular(whole))


def _whole(text: str, low: int, high: int) -> int:
    """An attribute's number, within limits; 1 if it is none."""
    return min(max(int(text), low), high) if re.fullmatch(r"\s*[0-9]{1,9}\s*", text) else 1
