"""Settings for what is written: the user's text, and the mix of words and lines."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import webencodings
from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.settings import Names, Settings, Share, Weights
from ocrgen.core.unicode.cleaning import JOINERS, clean
from ocrgen.text import charset_files
from ocrgen.text.patterns import PatternWeights

PUBLISHED = ("wikipedia", "fineweb", "opus")
_URL = re.compile(r"[a-z][a-z0-9+]+(://|::)", re.IGNORECASE)

_MIXES: dict[str, dict[str, float]] = {
    "tokens": {
        "running": 0,
        "frequent": 31,
        "rare": 28,
        "compound": 30,
        "vowelled": 2,
        "phrasebook": 5,
        "name": 9,
        "number": 5,
        "price": 1,
        "code": 2,
        "url": 1,
        "punctuated": 4,
        "random": 14,
    },
    "lines": {"phrasebook": 30, "address": 10, "run": 60},
    "cases": {"upper": 55, "title": 27, "lower": 18, "mixed": 0},
}


def _mix(name: str, what: str) -> Any:
    return Field(default=_MIXES[name], description=f"Weights of {what}: {', '.join(_MIXES[name])}.")


def can_be_labelled(letter: str) -> bool:
    """Whether a label can hold a character. It spells `ﬁ` and `ﷺ` out, and holds nothing invisible."""
    return letter in JOINERS or clean(letter) == letter


def _is_remote(value: Any) -> bool:
    return isinstance(value, str) and (value in PUBLISHED or bool(_URL.match(value)))


def _as_places(value: Any) -> Any:
    """A string stays one only if it is a URL or the name of published text."""
    places = value if isinstance(value, list | tuple) else [value]
    for place in places:
        if not isinstance(place, str | Path):
            raise ValueError("expected a path; put it in quotes")
        if _is_remote(place) and re.search("://[^/]*:[^/]*@", str(place)):
            raise ValueError("a URL may not hold a password; give it to the URL's driver in the environment")
    return [place if _is_remote(place) else Path(place) for place in places]


class TextSettings(Settings):
    files: Annotated[
        tuple[str | Path, ...], BeforeValidator(_as_places, json_schema_input_type=str | list[str])
    ] = Field(
        default=(),
        description="Your own text, as files, folders, globs or URLs; or `wikipedia`, `fineweb` or `opus`.",
    )
    encoding: str = Field(default="utf-8", description="The encoding of files that have no byte-order mark.")
    patterns: PatternWeights = Field(
        default={}, description="Regular expressions, with weights, that the text of words and lines matches."
    )
    pattern_share: Share = Field(
        default=1, description="The share of words and lines from `patterns`; the rest is other text."
    )
    format: Literal["", "plain", "markdown", "csv", "tsv", "json", "jsonl", "parquet"] = Field(
        default="", description="What the files are, where their suffix does not say; `plain` is any lines."
    )
    column: str = Field(
        default="", description="The column that holds the text: its name or, with no header, its number."
    )
    columns: Names = Field(
        default=(),
        description="The header of a table that has none, such as `id,lang,text` or `en,de,notes`.",
    )
    language_column: str = Field(
        default="", description="The column with each row's language, if not `lang` or `language`; or `none`."
    )
    markdown: bool = Field(
        default=False,
        description="A table's text is Markdown, a document in each row, whatever its column is called.",
    )
    clean: bool = Field(
        default=False, description="Leave other scripts, boilerplate and repeats out of your files too."
    )
    verbatim: bool = Field(
        default=False,
        description="Each line of the text is one crop, in order from sample 0 and then round again. It is "
        "whole and in its own case, but in NFC, with single spaces and nothing invisible.",
    )
    fetch_mb: float = Field(
        default=20,
        gt=0,
        le=2000,
        description="Megabytes of published text that are fetched for each language.",
    )
    revisions: dict[str, str] = Field(
        default={},
        description="The commit of each published repository, as in `{wikimedia/wikipedia: COMMIT}`; "
        "by default the one first fetched.",
    )
    charset: str = Field(
        default="",
        description="The only characters that words and lines may hold, besides spaces, or a UTF-8 file of "
        "them, in which tokens like `<unk>` are passed over. Empty allows all.",
    )
    even: Share = Field(
        default=0,
        description="The share of words and lines that are short strings drawn evenly from `charset`. "
        "Each character has its turn within as many of them as there are characters.",
    )
    min_count: int = Field(
        default=0, ge=0, description="Every character of `charset` appears at least this often."
    )
    profanity: bool = Field(default=False, description="Keep profanity in the built-in vocabulary.")
    phrasebook_share: Share = Field(
        default=0.1,
        description="The share of scenes whose built-in running text comes from the phrasebook, and so has "
        "a translation. The others' is composed afresh.",
    )
    tokens: Weights = _mix("tokens", "the kinds of word")
    lines: Weights = _mix("lines", "the kinds of line")
    cases: Weights = _mix("cases", "the letter cases")

    @property
    def published(self) -> list[str]:
        """The names of published text among `files`."""
        return [name for name in PUBLISHED if name in self.files]

    @classmethod
    def path_keys(cls) -> set[str]:
        return {"files"}

    @classmethod
    def located(cls, key: str, value: str, folder: Path) -> str | None:
        if key == "files" and value in PUBLISHED and os.path.lexists(folder / value):
            raise OcrgenError(
                f"'{value}' is both published text and a file here; write ./{value} for the file, "
                "or rename it to have the published text"
            )
        if key == "charset":
            return charset_files.from_file(value, folder)
        return value if key == "files" and _is_remote(value) else None

    @field_validator("column", mode="before")
    @classmethod
    def _number_as_name(cls, column: Any) -> Any:
        return str(column) if type(column) is int else column

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, label: str) -> str:
        if webencodings.lookup(label) is None:
            raise ValueError(f"unknown encoding '{label}'; give one such as utf-8, windows-1252 or shift_jis")
        return label

    @field_validator("charset")
    @classmethod
    def _drawable(cls, charset: str) -> str:
        """Each character once, in NFC. One at a time, so that a mark stays off its neighbour."""
        forms = "".join(unicodedata.normalize("NFC", letter) for letter in "".join(charset.split()))
        if charset and all(unicodedata.category(letter)[0] in "MC" for letter in forms):
            raise ValueError("no character in it can stand alone; add letters or digits")
        if charset and not any(map(can_be_labelled, forms)):
            raise ValueError("labels spell its ligatures and presentation forms out; give their letters")
        return "".join(dict.fromkeys(forms))

    @field_validator("min_count", "even")
    @classmethod
    def _needs_charset(cls, value: float, info: ValidationInfo) -> float:
        if value and not info.data.get("charset"):
            raise ValueError("it works on the characters of `charset`, which is empty; set that too")
        return value

    @model_validator(mode="after")
    def _verbatim_is_unchanged(self) -> Self:
        if self.verbatim and (self.charset or self.patterns or self.published):
            raise ValueError(
                "`verbatim` draws your own lines; leave out `charset`, `patterns` and published text"
            )
        return self

    @field_validator(*_MIXES)
    @classmethod
    def _known_kinds(cls, weights: dict[str, float], info: ValidationInfo) -> dict[str, float]:
        kinds = _MIXES[str(info.field_name)]
        for kind in weights:
            if kind not in kinds:
                raise ValueError(f"unknown kind '{kind}'; {suggest(kind, kinds)}")
        if not weights:
            raise ValueError(f"give a weight to one of {', '.join(kinds)}")
        return {kind: weights[kind] for kind in kinds if kind in weights}
