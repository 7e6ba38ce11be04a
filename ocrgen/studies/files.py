"""The user's text files."""

from collections.abc import Iterator
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.core.settings import validate
from ocrgen.text.corpus.decoding import read_lines
from ocrgen.text.settings import TextSettings


def lines_of(path: Path, encoding: str) -> Iterator[str]:
    validate(TextSettings, {"encoding": encoding}, "--encoding")
    return read_lines(path, encoding)


def refuse_to_replace(out: Path, *inputs: Path | None) -> None:
    if out.is_dir():
        raise OcrgenError(f"{out} is a folder; give a file as --out")
    if out.exists() and any(path and path.exists() and out.samefile(path) for path in inputs):
        raise OcrgenError(f"{out} is also an input, and would be lost; choose another --out")
