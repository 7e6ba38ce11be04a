"""The user's pictures in a template, each prepared once into the cache, and the blocks of their words."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from ocrgen.compose.base import Resources
from ocrgen.compose.templates import printed
from ocrgen.compose.templates.printed import PrintedWord
from ocrgen.core import pixels
from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.geometry import Quad, Size
from ocrgen.core.pictures import read_opacity, read_picture, upright_size
from ocrgen.core.pixels import Colour
from ocrgen.core.unicode.segments import graphemes, has_right_to_left
from ocrgen.insitu.boxes import UserBoxes
from ocrgen.insitu.finding import TextBox
from ocrgen.scene.model import Block, Paint, Picture
from ocrgen.text.alphabets import language_of
from ocrgen.typeset.ink import Line, SetText, Word

READ, NONE = "read", "none"  # the values of `printed` that are not files
MAX_SIDE, MAX_BOXES = 6000, 3000
ROLE = "printed"
_VERSION = 3
_INSET_SIDE = 1024  # pixels at which a logo or a portrait is kept
_OPEN = 128  # pictures; each holds a file open


class Prepared(NamedTuple):
    """A picture, the words on it, and how many pieces of text were erased for want of a reading."""

    picture: Picture
    lines: list[list[PrintedWord]]
    unread: int
    ground: Colour

    def without_words(self) -> "Prepared":
        erased = self.picture.erased
        picture = self.picture if erased is None else Picture(erased[..., :3], 0, 0, self.picture.size)
        return self._replace(picture=picture._replace(opacity=self.picture.opacity), lines=[])


class Pictures:
    """Some `files`. `source` says where their words come from: `READ`, `NONE` or a file of boxes.

    A `page` keeps its size, and an inset, such as a logo, its transparency.
    """

    def __init__(self, files: Sequence[Path], source: str | Path, resources: Resources, page: bool) -> None:
        self._cache, self._ocr = resources.cache, resources.recipe.photos.ocr
        self._source, self._page = source, page
        self._boxes = (
            UserBoxes([source], resources.recipe.text.encoding) if isinstance(source, Path) else None
        )
        # In the order of their content, so that neither a new name nor a copy changes a sample.
        self._files = sorted({self._cache.file_hash(path): path for path in files}.items())
        self.get = functools.lru_cache(_OPEN)(self._load)

    def __len__(self) -> int:
        return len(self._files)

    def digest(self) -> str:
        """Of the pictures and of the words on them."""
        return digest([self._key(number) for number in range(len(self))])

    def _key(self, number: int) -> list[Any]:
        sha256, path = self._files[number]
        if self._boxes is not None:
            boxes = self._boxes.of(path) or (self._boxes.only() if len(self) == 1 else None)
            if boxes is None:
                raise OcrgenError(f"{self._source} has no boxes for {path.name}; add them")
            return [_VERSION, sha256, self._page, "given", _listed(boxes)]
        if self._source == NONE:
            return [_VERSION, sha256, self._page, "given", []]
        key = [_VERSION, sha256, self._page, self._ocr.model_dump(exclude={"threads"})]
        return [*key[:3], READ, self._cache.json("printed", key, lambda: self._read(path))]

    def _read(self, path: Path) -> list[Any]:
        image, _ = self._open(path)
        try:
            boxes = printed.read_boxes(image, self._ocr)
        except OcrgenError as error:
            remedy = "or give `printed` a file of their boxes, or `none`"
            raise OcrgenError(f"the words on {path} need labels, and {error}; {remedy}") from None
        if sum(not box.text for box in boxes) > max(3, len(boxes) / 2):
            raise OcrgenError(
                f"most of the words on {path} cannot be read; give `printed` a file of their boxes, "
                "or set photos.ocr.recogniser to a model for their script"
            )
        return _listed(boxes)

    def _open(self, path: Path) -> tuple[np.ndarray, np.ndarray | None]:
        """The picture, and its opacity. What is transparent is white, or black if the rest is light."""
        image = read_picture(path, None if self._page else _INSET_SIDE)
        if self._page or (opacity := read_opacity(path)) is None:
            return image, None
        opacity = pixels.resized(opacity, pixels.size_of(image))
        if pixels.luminance(cv2.mean(image, opacity // 255)) > 190:
            image = cv2.subtract(image, cv2.merge([255 - opacity] * 3))
        return image, opacity

    def _load(self, number: int) -> Prepared:
        key, path = self._key(number), self._files[number][1]
        made = functools.cache(lambda: self._prepare(path, *key[3:]))
        layers = self._cache.array("pictures", key, lambda: made()[0])
        facts = self._cache.json("pictures", key, lambda: made()[1])
        lines = [[PrintedWord(text, tuple(quad), em) for text, quad, em in line] for line in facts["lines"]]
        opacity = np.ascontiguousarray(layers[-1, ..., 0]) if facts["clear"] else None
        picture = Picture(
            layers[0], 0, 0, pixels.size_of(layers[0]), None, layers[1] if lines else None, opacity
        )
        return Prepared(picture, lines, facts["unread"], tuple(facts["ground"]))

    def _prepare(self, path: Path, origin: str, listed: list[Any]) -> tuple[np.ndarray, dict[str, Any]]:
        """The picture, then any erased copy and any opacity, all in four channels; and facts about it."""
        image, opacity = self._open(path)
        size, own_size = pixels.size_of(image), upright_size(path)
        scale = np.divide(size, own_size) if origin != READ else 1
        boxes = [
            TextBox((np.reshape(quad, (4, 2)) * scale).astype(np.float32), text) for quad, text in listed
        ]
        if len(boxes) > MAX_BOXES:
            raise OcrgenError(f"{path} has over the limit of {MAX_BOXES:,} boxes of text; use a simpler one")
        for box in boxes:
            if (box.quad < -0.05 * max(size)).any() or (box.quad > 1.05 * np.array(size)).any():
                raise OcrgenError(
                    f"{self._source}: the box of '{box.text}' lies outside {path.name}, which is "
                    f"{own_size[0]}×{own_size[1]}; give boxes in its pixels"
                )
        found = printed.measure(image, boxes)
        layers = [found.image, found.erased] if found.lines else [found.image]
        layers = [np.dstack([layer, 255 - found.ink]) for layer in layers]
        layers += [] if opacity is None else [cv2.merge([opacity] * 4)]
        ground = np.median(image[::4, ::4].reshape(-1, 3), 0).astype(int).tolist()
        return np.array(layers), {
            "lines": found.lines,
            "unread": found.unread,
            "clear": opacity is not None,
            "ground": ground,
        }


def _listed(boxes: Sequence[TextBox]) -> list[Any]:
    return [[box.quad.astype(float).round(1).ravel().tolist(), box.text] for box in boxes]


def fitted(prepared: Prepared, size: Size, whole: bool) -> tuple[Picture, float]:
    """A picture in the middle of a box, and its scale. Unless it is wanted `whole`, it is cut to fill it."""
    picture = prepared.picture
    scales = np.divide(size, picture.size)
    if whole or picture.opacity is not None:
        width, height = (max(1, round(side * scales.min())) for side in picture.size)
        x, y, part = (
            (size[0] - width) // 2,
            (size[1] - height) // 2,
            np.s_[0 : picture.size[1], 0 : picture.size[0]],
        )
    else:
        wide, tall = (max(1, round(side / scales.max())) for side in size)
        left, top = (picture.size[0] - wide) // 2, (picture.size[1] - tall) // 2
        x, y, (width, height), part = 0, 0, size, np.s_[top : top + tall, left : left + wide]
    image, erased, opacity = (
        None if layer is None else pixels.resized(layer[part], (width, height))
        for layer in (picture.image, picture.erased, picture.opacity)
    )
    assert image is not None
    return Picture(image, x, y, (width, height), None, erased, opacity), float(scales.min())


def line_block(words: Sequence[PrintedWord], lang: str, clusters: bool, field: str = "") -> Block:
    """A line of printed words as a block that draws nothing. `lang` is taken if its alphabet suits."""
    text = " ".join(word.text for word in words)
    rtl = has_right_to_left(text)
    starts = itertools.accumulate((len(word.text) + 1 for word in words), initial=0)
    placed = [
        Word(
            word.text,
            start,
            start + len(word.text) < len(text),
            [],
            word.quad,
            list(_clusters(word)) if clusters else (),
        )
        for word, start in zip(words, starts, strict=False)
    ]
    line = Line.of(placed, "rtl" if rtl else "ltr")
    lettering = SetText.of(text, language_of(text, lang), "", printed.em_of(words), [line])
    return Block(lettering, Paint((0, 0, 0)), ROLE, field, shapes=[])


def inset_blocks(
    prepared: Prepared, scale: float, lang: str, clusters: bool
) -> Iterator[Callable[[float, float], Block]]:
    """For each line on a picture that is drawn at `scale`, what makes its block at a place."""

    def placed(line: Sequence[PrintedWord], x: float, y: float) -> Block:
        block = line_block([word._replace(em=word.em * scale) for word in line], lang, clusters)
        return block.moved((scale, 0, 0, scale, round(x), round(y)))

    return (functools.partial(placed, line) for line in prepared.lines)


def _clusters(word: PrintedWord) -> Iterator[tuple[str, Quad]]:
    """Nothing says where a printed word's letters part, so each has an equal share of it."""
    letters, corners = graphemes(word.text), np.reshape(word.quad, (4, 2))
    tops, feet = (np.linspace(corners[a], corners[b], len(letters) + 1).tolist() for a, b in ((0, 1), (3, 2)))
    for number, letter in enumerate(letters):
        at = len(letters) - 1 - number if has_right_to_left(word.text) else number
        yield letter, (*tops[at], *tops[at + 1], *feet[at + 1], *feet[at])
