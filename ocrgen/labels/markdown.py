"""Writing styled text as Markdown, so that a parser reads the same text and styles back."""

import html
import itertools
import re
from collections.abc import Sequence

from ocrgen.text import styles
from ocrgen.text.styles import Span, runs_of

_SYNTAX = re.compile(r"[\\`*_\[\]<>|$~]|&(?=#?\w+;)")
_OPENING = re.compile(r"(?=[#+-])|\d{1,9}(?=[.)]( |$))")  # up to a sign that would start a heading or a list
# From the outermost: each style's Markdown, if it has any, and its HTML.
_MARKS = (
    (styles.LINK, "", "a"),
    (styles.BOLD, "**", "b"),
    (styles.ITALIC, "*", "i"),
    (styles.STRUCK, "~~", "s"),
    (styles.UNDERLINED, "", "u"),
    (styles.SUPER, "", "sup"),
    (styles.SUB, "", "sub"),
)
_URL = re.compile(r"https?://[^\s<>]+")

Run = tuple[str, int]


def as_markdown(text: str, spans: Sequence[Span] = (), in_html: bool = False) -> str:
    """One line of text. Inside HTML, styles are tags, and only maths is Markdown."""
    if not spans:
        return _leaf(text, 0, in_html)
    return _marked([(text[a:b], style) for a, b, style in runs_of(spans, 0, len(text))], 0, in_html)


def as_paragraph(markdown: str) -> str:
    """The line, with any first sign escaped that would make it a heading or a list."""
    opening = _OPENING.match(markdown)
    return f"{opening[0]}\\{markdown[opening.end() :]}" if opening else markdown


def fence_for(code: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", code))])


def _marked(runs: Sequence[Run], depth: int, in_html: bool) -> str:
    if depth == len(_MARKS):
        return "".join(_leaf(text, style, in_html) for text, style in runs)
    flag, sign, tag = _MARKS[depth]
    groups = [(has, list(own)) for has, own in itertools.groupby(runs, lambda run: run[1] & flag)]
    parts = [_marked(own, depth + 1, in_html) for _, own in groups]
    for at, (has, own) in enumerate(groups):
        if not has or not (inner := parts[at].strip()):
            continue
        lead, _, trail = parts[at].partition(inner)
        before, after = ("".join(parts[:at]) + lead)[-1:], (trail + "".join(parts[at + 1 :]))[:1]
        core = inner.strip("*")  # within the signs of an inner style
        if flag == styles.LINK and not in_html:  # a page does not show where a link leads
            address = own[0][0]
            inner = f"<{address}>" if own == [(address, flag)] and _URL.fullmatch(address) else f"[{inner}]()"
        elif sign and not in_html and _flanks(core[0], before) and _flanks(core[-1], after):
            inner = sign + inner + sign
        else:
            inner = f"<{tag}>{inner}</{tag}>"
        if inner[0] == "[" and before == "!":  # or it would be a picture
            parts[at - 1] = parts[at - 1][:-1] + "\\!"
        parts[at] = lead + inner + trail
    return "".join(parts)


def _flanks(inside: str, outside: str) -> bool:
    """Whether `*` between these characters marks emphasis: not between a letter and a bracket."""
    return "*" not in (inside, outside) and (inside.isalnum() or outside in " .,;:")


def _leaf(text: str, style: int, in_html: bool) -> str:
    if style & styles.MATHS:
        return html.escape(text, quote=False) if in_html else text
    if style & styles.NOTE:
        return f"<sup>{text}</sup>" if in_html else f"[^{text}]"
    if in_html:
        escaped = html.escape(text, quote=False)
        if style & styles.CODE:
            return f"<code>{escaped}</code>"
        return escaped.replace("$", "\\$") if text.count("$") > 1 else escaped
    if style & styles.CODE:
        ticks, pad = fence_for(text, 1), " " * ("`" in (text[0], text[-1]))
        return ticks + pad + text + pad + ticks
    return _SYNTAX.sub(r"\\\g<0>", text)
