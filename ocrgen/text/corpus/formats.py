"""What a file is. Its suffix or `text.format` says so, and its first line can only contradict them."""

import re
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.text.corpus.decoding import COMPRESSIONS, suffix

_BY_SUFFIX = {
    **dict.fromkeys((".txt", ".text"), "txt"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    ".csv": "csv",
    ".json": "json",
    ".parquet": "parquet",
}
SUFFIXES = tuple(end + packed for end in _BY_SUFFIX for packed in ("", *COMPRESSIONS))
_NOT_READ = re.compile(
    r"\.(7z|arrow|ass|conllu?|docx?|e?ps|epub|feather|html?|ipynb|od[st]|pdf|pot?|rst|rtf|srt"
    r"|tar|tbx|tex|tgz|tmx|toml|vtt|xhtml|xlf|xliff|xlsx?|xml|ya?ml|zip)"
)
_CONVERTIBLE = re.compile(r"\.(docx|epub|x?html?|ipynb|odt|rst|tex)")
_SIGNATURES = {
    "an RTF file": r"\{\\rtf",
    "a PDF file": r"%PDF-\d",
    "a PostScript file": "%!PS",
    "a web page": r"(?i:<!doctype html|<html[ >])",
    "an XML file": r"<\?xml |<(tmx|xliff|doc)[ >]",
    "a file of subtitles": r"WEBVTT\b|\d+\s+\d\d:\d\d:\d\d,\d+ --> ",
}
_JSON = re.compile(r'(\[\s*)?\{\s*"[^"\n]*"\s*:')
_EXPORT = "export its text as TXT, CSV, TSV, JSON Lines or Parquet"
_CONVERT = "convert it to Markdown, as with: pandoc FILE --to gfm --output FILE.md"
_AS_IT_STANDS = "or draw its lines as they stand with --set text.format=plain"


def format_of(path: Path, given: str = "") -> str:
    """`given`, or the format that the suffix names. A name such as `train.de` or `news` is a text file's."""
    end = suffix(path)
    if not given and _NOT_READ.fullmatch(end):
        remedy = _CONVERT if _CONVERTIBLE.fullmatch(end) else _EXPORT
        raise OcrgenError(f"{path} is a {end} file, which is not read; {remedy}, {_AS_IT_STANDS}")
    return given or _BY_SUFFIX.get(end, "txt")


def check_start(path: Path, start: str, form: str) -> None:
    """Stop if the first characters of a file show that it is not of the format `form`."""
    start = start.lstrip()
    if start.startswith("version https://git-lfs"):
        raise OcrgenError(f"{path} is a Git LFS pointer, not the file itself; fetch it with: git lfs pull")
    if form == "plain":
        return
    for what, signature in _SIGNATURES.items():
        if re.match(signature, start):
            remedy = _CONVERT if what == "a web page" else _EXPORT
            raise OcrgenError(f"{path} is {what}, which is not read; {remedy}, {_AS_IT_STANDS}")
    if not form.startswith("json") and _JSON.match(start):
        raise OcrgenError(f"{path} holds JSON; name it .json or give --set text.format=json, {_AS_IT_STANDS}")
