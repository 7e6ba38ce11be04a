"""The user's text files."""

from collections.abc import Iterator
from pathlib import Path

from ocrgen.core.settings import validate
from ocrgen.text.corpus.decoding import read_lines
from ocrgen.text.settings import TextSettings


def lines_of(path: Path, encoding: str) -> Iterator[str]:
    validate(TextSettings, {"encoding": encoding}, "--encoding")
    return read_lines(path, encoding)
