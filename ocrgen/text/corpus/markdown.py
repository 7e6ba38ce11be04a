"""Markdown in a corpus: each document gives its pages, and its paragraphs as plain passages."""

import functools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from ocrgen.core import pictures
from ocrgen.core.errors import OcrgenError
from ocrgen.text.corpus import index
from ocrgen.text.corpus.columns import MARKDOWN, Columns, Counts, Reading
from ocrgen.text.corpus.decoding import read_lines
from ocrgen.text.documents.pages import page_to_json, paginate, plain, texts_of
from ocrgen.text.documents.reading import MAX_CHARACTERS, read_markdown

_PICTURE = re.compile(
    rf"(?i)(?<=[(<\"'=: ])[^\n()<>\"'=: ]{{1,300}}(?:{'|'.join(map(re.escape, pictures.SUFFIXES))})\b"
)


def whole_text(lines: Iterable[str]) -> str:
    """A file's lines as one text. It stops soon after the limit, for the parser to refuse."""
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        if (size := size + len(line) + 1) > MAX_CHARACTERS + 1:
            break
    return "\n".join(kept)


def figures_of(path: Path, encoding: str) -> dict[str, Path]:
    """The pictures in a Markdown file's folder, or below it, that the file names, by their addresses."""
    folder = Path(os.path.realpath(path.parent))
    found = {}
    for address in map(unquote, _PICTURE.findall(whole_text(read_lines(path, encoding)))):
        if "\0" not in address and not os.path.isabs(address):
            file = Path(os.path.realpath(folder / address))
            if file.is_relative_to(folder) and os.path.isfile(file):
                found[address] = file
    return found


def read_documents(
    batch: Columns, reading: Reading, figures: dict[str, Path], is_file: bool, share: index.Share
) -> Iterator[Columns]:
    """The pages of a batch of documents that lie in `share`, and those pages' passages.

    A table loses only the row that is past a limit.
    """

    @functools.cache
    def figure(address: str) -> str:
        try:
            file = figures[unquote(address)]
            pictures.read_picture(file, 64)
        except (KeyError, OcrgenError):
            return ""
        return str(file)

    ((key, sources),) = batch.items()
    lang, counts = key.removeprefix(MARKDOWN), reading.counts
    pages, passages = list[str](), list[str]()
    for source in sources:
        own = Counts()
        try:
            nodes = read_markdown(source, lang, figure, own)
        except OcrgenError as error:
            if is_file:
                raise OcrgenError(f"{reading.path}: {error}") from None
            counts["documents that are too long or too deeply nested, which are left out"] += 1
            continue
        counts.update(own)
        for page in paginate(nodes, source):
            own_passages = [plain(text) for node in page.nodes for text in texts_of(node)]
            if index.is_within("\n".join(own_passages), share):
                pages.append(page_to_json(page))
                passages += own_passages
    yield from index.passages({lang: passages}, Counts())
    yield {key: pages}
