"""A file's lines, as a stream."""

import bz2
import gzip
import itertools
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import webencodings

from ocrgen.core.errors import OcrgenError

MAX_LINE = 32_000_000
_CHUNK = 1 << 18


def _open_zstd(path: Path) -> Any:
    import pyarrow

    return pyarrow.input_stream(path, "zstd")


COMPRESSIONS: dict[str, tuple[str, Callable[[Path], Any]]] = {
    ".gz": ("gzip", gzip.open),
    ".bz2": ("bzip2", bz2.open),
    ".xz": ("xz", lzma.open),
    ".zst": ("zstd", _open_zstd),
}


def suffix(path: Path) -> str:
    """The suffix that names the format, under any compression."""
    return (Path(path.stem) if path.suffix.lower() in COMPRESSIONS else path).suffix.lower()


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Every line without its ending: LF, CRLF or CR. `encoding` is None if the user cannot name one."""
    return itertools.chain.from_iterable(_batches(path, encoding))


def numbered_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number in the file, from 1."""
    return ((number, line) for number, line in enumerate(read_lines(path, encoding), 1) if line.strip())


def _batches(path: Path, encoding: str | None) -> Iterator[list[str]]:
    rest, after_return = "", False
    for text in _decoded(path, encoding):
        if "\0" in text:
            raise _not_text(path, encoding)
        text, after_return = text.removeprefix("\n") if after_return else text, text.endswith("\r")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        lines = text.split("\n")
        lines[0] = rest + lines[0]
        if len(lines[0]) > MAX_LINE:
            raise OcrgenError(f"{path} has a line of over {MAX_LINE:,} characters; write a passage a line")
        rest = lines.pop()
        yield lines
    yield [rest]


def _decoded(path: Path, encoding: str | None) -> Iterator[str]:
    compression, opener = COMPRESSIONS.get(path.suffix.lower(), ("", lambda path: path.open("rb")))
    try:
        with opener(path) as file:
            chunks = iter(lambda: file.read(_CHUNK), b"")
            yield from webencodings.iter_decode(chunks, encoding or "utf-8", "strict")[0]
    except UnicodeDecodeError as error:
        if b"\0" in error.object and not error.encoding.startswith("utf-16"):
            raise _not_text(path, encoding) from None
        remedy = "save it as UTF-8" + (", or name its encoding with --encoding" if encoding else "")
        raise OcrgenError(f"{path} is not valid {error.encoding}; {remedy}") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, OSError) and error.errno:
            raise OcrgenError(
                f"cannot read {path}: {error.strerror}; check the path and its permissions"
            ) from None
        raise OcrgenError(f"{path} is not a whole {compression} file; compress or copy it again") from None


def _not_text(path: Path, encoding: str | None) -> OcrgenError:
    remedy = "give --encoding utf-16le" if encoding else "save it as UTF-8"
    return OcrgenError(
        f"{path} holds NUL bytes, so it is not a text file; export its text as TXT, CSV, TSV or JSON Lines "
        f"(for UTF-16 with no byte-order mark, {remedy})"
    )
