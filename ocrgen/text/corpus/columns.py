"""Choosing the columns of a table that are drawn, and the language of each."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.core.unicode.cleaning import clean
from ocrgen.core.unicode.locales import UNDETERMINED
from ocrgen.text.corpus import headers
from ocrgen.text.settings import TextSettings

Columns = dict[str, list[str]]  # a batch of rows, as each language's cells
Counts = Counter[str]  # how much text was cut, joined or dropped, under a description of each sort
MARKDOWN = "markdown:"  # before a language, for a column whose cells are whole documents, or their pages


@dataclass(frozen=True, kw_only=True)
class Reading:
    """A file, what the user has said about it, and the tally of what is not drawn as it stands."""

    path: Path
    settings: TextSettings
    langs: Sequence[str]
    targets: Sequence[str]
    counts: Counts = field(default_factory=Counter)

    @property
    def wanted(self) -> tuple[str, ...]:
        return (*self.langs, *self.targets)

    def only_language(self) -> str:
        """The language of text that does not name its own."""
        if len(self.langs) > 1:
            raise OcrgenError(
                f"{self.path} is plain text, which could be any of {', '.join(self.langs)}; "
                "give one --lang, or a table with a column for each language"
            )
        return self.langs[0] if self.langs else UNDETERMINED


@dataclass(frozen=True)
class Selection:
    """The columns to read, by position."""

    tags: dict[int, str]  # each column of text, with its language or "" if `language` gives it
    language: int | None = None
    unused: Sequence[str] = ()
    markdown: bool = False  # by its column's name

    @property
    def columns(self) -> list[int]:
        return [*self.tags, *([] if self.language is None else [self.language])]

    def batches(self, cells: Mapping[int, list[str]], reading: Reading) -> Iterator[Columns]:
        """The text of some rows, from the `cells` of each of `columns`."""
        counts, texts = reading.counts, [cells[column] for column in self.tags]
        rows = texts[0] if len(texts) == 1 else list(map(any, zip(*texts, strict=True)))
        counts["rows with no text, which are left out"] += len(rows) - sum(map(bool, rows))
        if self.unused:
            counts[f"rows with columns that are not drawn ({quote(self.unused)})"] += len(rows)
        is_markdown = self.markdown or reading.settings.markdown
        if len(texts) > 1 and is_markdown:
            raise OcrgenError(
                f"{reading.path}: Markdown is read from one column; "
                "choose it with --set text.column=NAME, and give no --to"
            )
        if len(texts) > 1:
            joined = sum("\n" in cell.strip() for column in texts for cell in column if "\n" in cell)
            counts["cells of parallel text whose lines are joined"] += joined
            yield dict(zip(self.tags.values(), texts, strict=True))
            return
        if self.language is None:
            groups = dict.fromkeys(self.tags.values(), texts[0])
        else:
            groups = dict(_by_language(texts[0], cells[self.language], reading))
        for tag, group in groups.items():
            yield {MARKDOWN + tag: group} if is_markdown else {tag: _lines(group)}


def _lines(cells: list[str]) -> list[str]:
    """A cell may be a whole article. Each of its lines is a passage, as in a plain file."""
    return "\n".join(cells).replace("\r", "\n").split("\n")


def _by_language(texts: list[str], names: list[str], reading: Reading) -> Iterator[tuple[str, list[str]]]:
    groups: Columns = {}
    wanted = reading.wanted
    for text, name in zip(texts, names, strict=True):
        groups.setdefault(headers.language_of_row(name, wanted), []).append(text)
    for tag, group in groups.items():
        if not tag:
            reading.counts["rows that name no known language, which are left out"] += len(group)
        elif reading.langs and tag not in wanted:
            reading.counts["rows in other languages than --lang, which are left out"] += len(group)
        else:
            yield tag, group


def quote(cells: Iterable[str]) -> str:
    return ", ".join(f"'{clean(cell[:30])}'" for cell in itertools.islice(cells, 8))


def select(names: Sequence[str], body: headers.Rows, reading: Reading) -> Selection:
    """The columns of a table that are drawn, from their `names` and the first rows."""
    settings, tags = reading.settings, headers.named(names, body, reading.wanted)
    text = _find(names, settings.column, headers.TEXT_NAMES, "column", reading.path)
    if text is None and not tags:
        text = _find(names, "", headers.MARKDOWN_NAMES, "column", reading.path)
    language = None
    # Columns that are named by language come first, as in `text,en,de`, unless the user chose.
    is_parallel = len(tags) > 1 if not reading.langs else not set(reading.langs).isdisjoint(tags.values())
    if text is not None and (settings.column or not is_parallel):
        if settings.language_column != "none":
            usual = headers.LANGUAGE_NAMES
            language = _find(names, settings.language_column, usual, "language_column", reading.path)
        if language is None:
            own = reading.only_language() if reading.langs or text not in tags else tags[text]
            others = {at: tag for at, tag in tags.items() if tag in reading.targets and tag != own}
            tags = others | {text: own}
        else:
            tags = {text: ""}
    if not tags:
        raise OcrgenError(
            f"{reading.path} has the columns {quote(names) or 'none'}, and none is called text or named by "
            "its language, as en and de are; choose one with --set text.column=NAME, or rename them"
        )
    for tag, times in Counter(tags.values()).items():
        if times > 1:
            raise OcrgenError(f"{reading.path} has two columns for '{tag}'; rename or remove one")
    unused = [name for at, name in enumerate(names) if at not in tags and at != language and name.strip()]
    is_markdown = list(tags) == [text] and names[min(tags)].strip().lower() in headers.MARKDOWN_NAMES
    return Selection(tags, language, unused, is_markdown)


def _find(names: Sequence[str], given: str, usual: Sequence[str], key: str, path: Path) -> int | None:
    """The position of the column that the user named, or else of the one with a usual name."""
    wanted = [given.lower()] if given else usual
    found = [at for at, name in enumerate(names) if name.strip().lower() in wanted]
    if len(found) == 1 or not (found or given):
        return next(iter(found), None)
    fault = f"the columns {quote(names[at] for at in found)}" if found else f"no column '{given}'"
    raise OcrgenError(f"{path} has {fault}; choose one of {quote(names)} with --set text.{key}=NAME")
