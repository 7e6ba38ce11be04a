"""The Markdown that is read: CommonMark, with tables, struck text, footnotes and maths."""

import functools
import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

_LATEX = r"((?:\\.|[^$\\]){1,4000}?)"
MATHS = re.compile(rf"\$\${_LATEX}\$\$|\${_LATEX}\$|\\\({_LATEX}\\\)", re.DOTALL)
_SURELY_MATHS = re.compile(r"\\[A-Za-z]|[\^_]\{")
_BLOCK_START = re.compile(r"\$\$|\\\[(?=\s|\\[A-Za-z])|\\begin\{([A-Za-z]+\*?)\}|(?i:<table\b)")
_BLOCK_ENDS = {"$$": "$$", "\\[": "\\]"}


def is_maths(found: re.Match[str]) -> bool:
    """Whether a match of `MATHS` is a formula, and not two prices such as `$10 or $20`."""
    latex, after = found[2], found.string[found.end() : found.end() + 1]
    if latex is None or _SURELY_MATHS.search(latex):
        return True
    is_price = after.isdigit() and (latex[0].isdigit() or " " in latex)
    return bool(latex.strip()) and latex[0].isspace() == latex[-1].isspace() and not is_price


def _inline_maths(state: StateInline, silent: bool) -> bool:
    found = state.src[state.pos] in "$\\" and MATHS.match(state.src, state.pos, state.posMax)
    if not found or not is_maths(found):
        return False
    if not silent:
        token = state.push("maths_block" if found[1] else "maths", "math", 0)
        token.content = found[1] or found[2] or found[3]
    state.pos = found.end()
    return True


def _delimited_block(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Display maths, whose lines may look like a list's, and an HTML table, which may hold empty lines."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    if state.is_code_block(first) or not (found := _BLOCK_START.match(line(first))):
        return False
    is_table = found[0][0] == "<"
    closing = "</table>" if is_table else _BLOCK_ENDS.get(found[0]) or f"\\end{{{found[1]}}}"
    lines = [line(first)[found.end() :]]
    while closing.lower() not in lines[-1].lower() and first + len(lines) < stop:
        if not is_table and state.isEmpty(first + len(lines)):
            break
        lines.append(line(first + len(lines)))
    inner, closed, rest = "\n".join(lines).partition(closing)
    if found[0] in _BLOCK_ENDS and rest.strip():  # text goes on after it, so it is part of a paragraph
        return False
    if not silent:
        token = state.push("html_block" if is_table else "maths_block" if closed else "unclosed", "", 0)
        token.content = inner if found[0] in _BLOCK_ENDS else found[0] + "\n".join(lines)
        state.line = first + len(lines)
    return True


@functools.cache
def parser() -> MarkdownIt:
    """It only makes tokens, so it opens and fetches nothing."""
    markdown = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
    markdown.use(front_matter_plugin).use(
        footnote_plugin, inline=False, move_to_end=False, always_match_refs=True
    )
    markdown.inline.ruler.before("escape", "maths", _inline_maths)
    markdown.block.ruler.before("table", "delimited", _delimited_block, {"alt": ["paragraph", "list"]})
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]  # or it is left as source
    return markdown
