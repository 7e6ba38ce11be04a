"""Comparing Markdown with what its pages give back. It uses the parser's tokens, and not ocrgen's reader."""

import itertools
import re
import unicodedata
from html.parser import HTMLParser

import ocrgen
from ocrgen.text.documents.syntax import MATHS, is_maths, parser

_SAME = {"strong": "b", "em": "i", "del": "s", "th": "td"}
_STYLES = {"b", "i", "s", "u", "a", "sup", "sub", "code"}
_REOPENED = re.compile(r"(‹([a-z+]+):[^›]*)›‹\2:")
_FORMULA = re.compile("⟦(.*?)⟧")


def pages_of(path, **overrides):
    """Every page of one file, undegraded."""
    dataset = ocrgen.Dataset("documents", **{"text": str(path), "degrade": "none", **overrides})
    count = dataset.resources.corpus.page_count(dataset.mix.langs[0])
    return list(dataset.samples(range(count)))


def blocks_of(markdown):
    """Each block as its sort, the lists and quotes round it, and its text with marks and with no spaces."""
    blocks = _Blocks()
    blocks.read(parser().parse(markdown))
    blocks.end()
    return blocks.found


def blocks_of_pages(samples, source):
    """The blocks of the pages' `structure`. One that a page's end cut short of the `source` is joined up."""
    found = []
    for sample in samples:
        blocks = blocks_of(sample.to_dict()["structure"])
        if found and len(found) <= len(source) and len(found[-1][2]) < len(source[len(found) - 1][2]):
            sort, nest, text = found.pop()
            blocks[0] = sort, nest, _REOPENED.sub(r"\1", text + blocks[0][2])
        found += blocks
    return found


def formulas_in(blocks):
    return [latex for _, _, text in blocks for latex in _FORMULA.findall(text)]


def _formula(latex):
    """Full-width punctuation in maths is set as the ordinary kind."""
    return f"⟦{''.join(unicodedata.normalize('NFKC', latex).split())}⟧"


class _Blocks(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.nest, self.open, self.runs, self.sort = [], [], [], [], "p"

    def read(self, tokens):
        for token in tokens:
            if token.type == "inline":
                self.read(token.children)
            elif token.type.startswith("html"):
                self.feed(token.content)
                self.close()
                self.reset()
            elif token.type in ("text", "code_inline"):
                self.add(token.content, "code" * (token.type != "text"))
            elif token.type == "maths" or (token.type == "maths_block" and self.sort != "p"):
                self.add(_formula(token.content), None)
            elif token.type == "footnote_ref":
                self.add(f"[^{token.meta['label']}]", None)
            elif token.type.startswith("footnote_reference"):
                self.nest = [f"^{token.meta['label']}"] if token.nesting > 0 else []
            elif token.type in ("maths_block", "fence", "code_block", "image", "hr"):
                self.end()
                whole = (
                    _formula(token.content) if token.type == "maths_block" else token.content.expandtabs(4)
                )
                self.found.append((token.tag or "math", tuple(self.nest), whole * (token.type != "image")))
                self.read(token.children or ())
                self.end()
            elif token.nesting:
                self.handle_starttag(token.tag, ()) if token.nesting > 0 else self.handle_endtag(token.tag)

    def handle_starttag(self, tag, attrs):
        if (tag := _SAME.get(tag, tag)) in _STYLES:
            self.open.append(tag)
        elif tag in ("tr", "td"):
            self.add(
                f"<{tag}{sorted(one for one in attrs if one[0].endswith('span') and one[1] != '1')}>", None
            )
        elif re.fullmatch("p|h[1-6]|table|[ou]l|blockquote", tag):
            self.end()
            self.nest += [tag] * (tag in ("ol", "ul", "blockquote"))
            self.sort = tag if tag[0] in "ht" else "p"

    def handle_endtag(self, tag):
        if (tag := _SAME.get(tag, tag)) in self.open:
            self.open.remove(tag)
        elif re.fullmatch("p|h[1-6]|table|[ou]l|blockquote", tag):
            self.end()
            self.nest, self.sort = self.nest[: -1 if tag in ("ol", "ul", "blockquote") else None], "p"

    def handle_data(self, data):
        start = 0
        for found in filter(is_maths, MATHS.finditer(data)):
            self.add(data[start : found.start()])
            self.add(_formula(found[found.lastindex]), None)
            start = found.end()
        self.add(data[start:])

    def add(self, text, style=""):
        if text := "".join(text.split()):
            self.runs.append((text, () if style is None else sorted({*self.open, style} - {""})))

    def end(self):
        groups = itertools.groupby(self.runs, lambda run: "+".join(run[1]))
        texts = [(style, "".join(text for text, _ in runs)) for style, runs in groups]
        if text := "".join(f"‹{style}:{text}›" if style else text for style, text in texts):
            self.found.append((self.sort, tuple(self.nest), text))
        self.runs = []
