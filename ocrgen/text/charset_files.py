"""Reading `text.charset` from a file."""

import os
import re
from pathlib import Path

import webencodings

from ocrgen.core.errors import OcrgenError

_CHARSET_FILE = re.compile(r".+\.(txt|dict?|list|lst|json|csv|tsv|ya?ml)", re.IGNORECASE)
_MAX_CHARSET_BYTES = 1_000_000
_SPECIAL_TOKEN = re.compile(r"<\W?\w{1,12}>|\[[A-Z]{3,}\]")  # such as <unk> and [PAD]


def from_file(value: str, folder: Path) -> str | None:
    """The characters of the file that `value` names, from `folder`; None if it is no file's name."""
    path = folder / (os.path.expanduser(value) if value.startswith("~/") else value)
    return _characters_in(path) if _CHARSET_FILE.fullmatch(value) or os.path.isfile(path) else None


def _characters_in(path: Path) -> str:
    """The characters of a recogniser's dictionary: one to a line, or all in a row."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_CHARSET_BYTES + 1)
    except OSError as error:
        raise OcrgenError(f"cannot read {path}: {error.strerror}; check the path in text.charset") from None
    remedy = "give text.charset a UTF-8 text file with a character on each line"
    if len(data) > _MAX_CHARSET_BYTES:
        raise OcrgenError(f"{path} is over the limit of {_MAX_CHARSET_BYTES:,} bytes; {remedy}")
    try:
        text = webencodings.decode(data, "utf-8", "strict")[0]
    except UnicodeDecodeError:
        raise OcrgenError(f"{path} is not UTF-8; {remedy}") from None
    lines = [
        line for line in map(str.strip, text.splitlines()) if line and not _SPECIAL_TOKEN.fullmatch(line)
    ]
    numbered = sum(bool(re.fullmatch(r"\S+[\s,;]+\d+|\d+[\s,;]+\S+", line)) for line in lines)
    is_table = path.suffix.lower() in (".json", ".yaml", ".yml") or 2 * numbered > len(lines) > 1
    if is_table or "\0" in text or not lines:
        raise OcrgenError(f"{path} is not a plain list of characters; {remedy}")
    return "".join(dict.fromkeys("".join(lines)))
