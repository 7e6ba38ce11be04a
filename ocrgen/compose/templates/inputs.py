"""The table and the pictures that a template reads, opened and checked."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from ocrgen.compose.base import Resources
from ocrgen.compose.given_text import check_drawable
from ocrgen.compose.templates.content import as_phrase, draw_content
from ocrgen.compose.templates.fields import key_of
from ocrgen.compose.templates.files import TemplateFile
from ocrgen.compose.templates.page import Page, Question
from ocrgen.compose.templates.pictures import MAX_SIDE, NONE, READ, Pictures
from ocrgen.compose.templates.printed import em_of
from ocrgen.compose.templates.rows import MissingColumn, Rows
from ocrgen.compose.templates.schema import PORTRAIT
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.pictures import SUFFIXES, upright_size
from ocrgen.core.plurals import counted
from ocrgen.core.splits import TEXT_SHARES
from ocrgen.labels.legibility import LEAST_EM
from ocrgen.text.alphabets import language_of
from ocrgen.text.content import Content, Locale
from ocrgen.text.patterns import Patterns
from ocrgen.text.writer import Writer

_SAMPLED_ROWS = 200  # that show the script of a table


class Inputs:
    """What one template `file` reads. Opening it refuses what is missing or misplaced, and calls no model."""

    def __init__(self, file: TemplateFile, resources: Resources) -> None:
        self.file, self._resources = file, resources
        self.template = template = file.template
        self._fields = template.fields
        self._nodes = dict(template.layout.walk("layout")) if file.own else {}
        self.rows = self._open_rows(template.data) if template.data else None
        self._blank = self._open_blank(template.picture) if template.picture else None
        self.images: dict[tuple[str, str], Pictures] = {}  # by a node's `image` and `printed`
        for key, node in self._nodes.items():
            if node.image and node.image != PORTRAIT and (node.image, node.printed) not in self.images:
                with file.blamed(f"{key}.image"):
                    files = list(find_files([file.locate(node.image)], SUFFIXES, "pictures"))
                    pictures = Pictures(files, self._words_from(node.printed), resources, page=False)
                self.images[node.image, node.printed] = pictures

    def content(self, writer: Writer, index: int) -> Content:
        """The content of sample `index`, which takes the table's rows in turn."""
        if not isinstance(self.template.content, dict):
            return self.file.sampler(writer)
        row = self.rows[index % len(self.rows)].cells if self.rows else {}
        return draw_content(self.template.content, writer.chance.pick(self.template.setting), writer, row)

    @functools.cached_property
    def page(self) -> Page | None:
        """The blank, if it has one. The first use may read its words with a model."""
        if self._blank is None:
            return None
        with self.file.blamed("printed"):
            return Page(self._blank.get(0), list(self._questions()), self._resources.clusters)

    @functools.cached_property
    def languages(self) -> Sequence[str]:
        """The languages that the user's own wording is in; none if it suits any."""
        wordings = [one for field in self._fields.values() for one in field.wordings] if self.file.own else []
        if translated := [one for one in wordings if isinstance(one, dict)]:
            return [lang for lang in translated[0] if all(lang in one for one in translated)]
        letters = "".join(map(str, wordings))
        for row in itertools.islice(self.rows or (), _SAMPLED_ROWS):
            letters += "".join(row.cells.values())
        if self.file.own and not any(map(str.isalpha, letters)):
            patterns = (Patterns(field.pattern) for field in self._fields.values() if field.pattern)
            letters = "".join(letter for one in patterns for letter in one.characters)
        return [language_of(letters)] if self._blank or any(map(str.isalpha, letters)) else ()

    def hashes(self) -> list[str]:
        """Of all that it reads, by content."""
        digests = {name: pictures.digest() for name, pictures in self.images.items()}
        nodes = self._nodes.values()
        pictures = [digests.get((node.image, node.printed), PORTRAIT) for node in nodes if node.image]
        pictures += [self._blank.digest()] if self._blank else []
        return [self.rows.sha256, *pictures] if self.rows else pictures

    def prepare(self, langs: Sequence[str]) -> None:
        """Prepare every picture, and refuse text that cannot be drawn in these languages."""
        for pictures in self.images.values():
            with self.file.blamed("image"):
                for number in range(len(pictures)):
                    pictures.get(number)
        fonts = self._resources.fonts
        for path, field in self._fields.items():
            where = f"{self.file.path}: {key_of(path)}.{field.source}"
            check_drawable(Patterns(field.pattern or {}).characters, fonts, where)
            for wording, lang in ((wording, lang) for wording in field.wordings for lang in langs):
                if not (text := as_phrase(wording).say(Locale(lang))):
                    raise OcrgenError(f"{where}: it has no wording in '{lang}'; add that, or change --lang")
                check_drawable(text, fonts, where)
        if self.rows and (lacking := fonts.uncovered(self.rows.characters)):
            line, letter = min((self.rows.characters[letter], letter) for letter in lacking)
            check_drawable(letter, fonts, f"{self.file.path}: data: {self.rows.path}, line {line}")

    def notes(self) -> Iterator[str]:
        """What the user should know of the words on the blank."""
        if not (page := self.page):
            return
        name, lines = f"{self.file.path}: {self.template.picture}", page.blank.lines
        if page.blank.unread:
            pieces = counted(page.blank.unread, "piece")
            yield f"{name}: erased {pieces} of text with no reading; to keep all, list it under `printed`"
        if small := sum(len(line) for line in lines if em_of(line) < LEAST_EM):
            yield f"{name}: blurring {counted(small, 'printed word')} too small to read; use a larger scan"
        for field in page.missing:
            yield f"{name}: the `key` of '{field.removesuffix('.key')}' is not printed on it, so has no link"

    def _open_rows(self, name: str) -> Rows:
        recipe = self._resources.recipe
        columns = {field.column: path for path, field in self._fields.items() if field.column}
        share = TEXT_SHARES[recipe.split] if "text" in recipe.holdout else (0, 1)
        try:
            return Rows(
                self.file.existing(name), list(columns), recipe.text.encoding, share, self._resources.cache
            )
        except OcrgenError as error:
            key = f"{key_of(columns[error.column])}.column" if isinstance(error, MissingColumn) else "data"
            raise OcrgenError(f"{self.file.path}: {key}: {error}") from None

    def _open_blank(self, name: str) -> Pictures:
        with self.file.blamed("picture"):
            width, height = upright_size(path := self.file.existing(name))
            if max(width, height) > MAX_SIDE:
                raise OcrgenError(f"{path} is over the limit of {MAX_SIDE:,} pixels a side; scale it down")
        for key, node in self._nodes.items():
            if node.box and (min(node.box) < 0 or node.box[2] > width or node.box[3] > height):
                corners = ", ".join(f"{number:g}" for number in node.box)
                raise OcrgenError(
                    f"{self.file.path}: {key}.box: [{corners}] lies outside {name}, "
                    f"which is {width}×{height}; write [left, top, right, bottom] in its pixels"
                )
        with self.file.blamed("printed"):
            return Pictures([path], self._words_from(self.template.printed), self._resources, page=True)

    def _words_from(self, printed: str) -> str | Path:
        return printed if printed in (READ, NONE) else self.file.existing(printed)

    def _questions(self) -> Iterator[Question]:
        """The keys that no node draws, and so must be on the blank."""
        drawn = {node.text for node in self._nodes.values()}
        boxes = {node.text or node.tick or node.segments: node.box for node in reversed(self._nodes.values())}
        for path, field in self._fields.items():
            if (
                field.key
                and f"{path}.key" not in drawn
                and (box := boxes.get(path) or boxes.get(f"{path}.value"))
            ):
                wordings = (field.key,) if isinstance(field.key, str) else tuple(field.key.values())
                yield f"{path}.key", wordings, (box[0], box[1] + min(box[3] - box[1], 40) / 2)
