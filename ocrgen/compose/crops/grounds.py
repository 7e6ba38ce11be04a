"""The user's own blank crops, each with the place where text goes."""

import functools
import math
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import cv2
import numpy as np
import orjson
from pydantic import Field, model_validator

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.files import sha256
from ocrgen.core.pictures import read_picture, upright_size
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.core.settings import Settings, Share, validate
from ocrgen.text.corpus.decoding import read_lines

MAX_GROUNDS, MAX_SIDE = 20_000, 4000
_SAME_SHAPE = 0.6  # the share of a text that goes on the grounds of its very shape, if there are any
_LENGTH_SPREAD = (
    0.2  # a ground for text that is longer or shorter by this share is taken less than half as often
)
_SHAPES = {"Lu": "A", "Ll": "a", "Nd": "9", "Lo": "x", "Lm": "x", "Mn": "", "Mc": "", "Cf": ""}
_Point = tuple[float, float]


def shape_of(text: str) -> str:
    """`A` for each capital, `a` for a small letter, `x` for a letter with no case, and `9` for a digit."""
    return "".join([_SHAPES.get(unicodedata.category(letter), letter) for letter in text])


class GroundRow(Settings):
    """One line of the list that `lettering.grounds` names."""

    file: str = Field(description="The picture, from the list's folder.")
    quad: tuple[_Point, _Point, _Point, _Point] = Field(
        description="The corners of the text's ink, clockwise from the top left."
    )
    ink: str = Field("#202020", pattern="^#[0-9a-fA-F]{6}$", description="The text's colour.")
    look: str = Field("", description="Its name in `lettering.looks`, if the recipe has any.")
    shape: str = Field(
        "",
        description="The text that suits it best, with A, a, x (no case) and 9 for its letters and digits.",
    )
    stretch: float = Field(1, ge=0.1, le=8, description="The letters' width; 1 is a usual face's.")
    spacing: float = Field(0, ge=-0.2, le=3, description="Added between letters, in ems.")
    blur: float = Field(0, ge=0, le=20, description="The picture's blur, in pixels, which the text gets too.")
    gaps: tuple[tuple[Share, Share], ...] = Field(
        (), description="Parts of the line that letters leave clear, as in `[[0.4, 0.5]]`."
    )
    first_line: Share = Field(0, description="For text in two lines, the share of its letters in the first.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        corners = np.array(self.quad, np.float32)
        if not cv2.isContourConvex(corners) or cv2.contourArea(corners, oriented=True) < 4:
            raise ValueError("quad: give four corners, clockwise from the top left")
        if np.abs(corners).max() > 2 * MAX_SIDE:
            raise ValueError("quad: it lies far outside the picture; give it in the picture's pixels")
        if (np.diff([0, *np.ravel(self.gaps), 1]) <= 0).any():
            raise ValueError("gaps: give rising shares of the line, as in [[0.4, 0.5]]")
        return self


class Ground:
    """A row with its picture, which is read when it is first drawn on."""

    def __init__(self, row: GroundRow, folder: Path) -> None:
        self.row, self.path = row, folder / row.file.replace("\\", "/")
        self.size = upright_size(self.path)
        self.quad = np.array(row.quad, np.float32)
        a, b, c, d = self.quad
        along, down = (b + c - a - d) / 2, (c + d - a - b) / 2
        self.length = float(np.hypot(*along))
        self.height = float(along[0] * down[1] - along[1] * down[0]) / self.length
        self.margins: list[float] = [*self.quad.min(0).tolist(), *(self.size - self.quad.max(0)).tolist()]

    @functools.cached_property
    def colour(self) -> Colour:
        red, green, blue = np.median(self.picture(), (0, 1)).astype(int).tolist()
        return red, green, blue

    @functools.lru_cache(1000)  # noqa: B019 - it bounds the memory of a long list
    def picture(self) -> np.ndarray:
        """Sharpened, since it is blurred again together with its new text."""
        picture = read_picture(self.path)
        return cv2.addWeighted(picture, 2, cv2.GaussianBlur(picture, (0, 0), 0.5 + self.row.blur), -1, 0)


class Grounds:
    """The grounds of a list. `shares` holds the weight of each look, or nothing if there are no looks."""

    def __init__(self, path: Path, shares: Mapping[str, float]) -> None:
        self.each = _read(path, shares)
        looks = [one.row.look if shares else "" for one in self.each]
        self.looks = set(looks)
        counts = {look: looks.count(look) for look in self.looks}
        self._weights = np.array([shares.get(look, 1) / counts[look] for look in looks])
        self._shapes = np.array([one.row.shape for one in self.each])
        self._known = set(self._shapes.tolist())
        self._choice = functools.lru_cache(1000)(self._weigh)

    def draw(self, text: str, rng: Rng) -> Ground:
        """A ground for this text: mostly one for text of the same shape, or else of about its length."""
        shape = shape_of(text)
        return self._choice(shape if shape in self._known else "", len(shape)).draw(rng)

    def digest(self) -> str:
        return digest([(one.row.model_dump(), sha256(one.path)) for one in self.each])

    def _weigh(self, shape: str, length: int) -> Weighted[Ground]:
        lengths = np.strings.str_len(self._shapes)
        apart = np.where(lengths, np.abs(np.log1p(lengths) - math.log1p(length)), 0)
        weights = self._weights * np.exp(-apart / _LENGTH_SPREAD)
        if shape and (same := self._weights * (self._shapes == shape)).any():
            weights = (1 - _SAME_SHAPE) * weights / weights.sum() + _SAME_SHAPE * same / same.sum()
        return Weighted(dict(zip(self.each, weights.tolist(), strict=True)))


def _read(path: Path, looks: Mapping[str, float]) -> list[Ground]:
    form = '{"file": "blank.png", "quad": [[x, y], [x, y], [x, y], [x, y]]}'
    if not path.is_file():
        raise OcrgenError(f"lettering.grounds: {path} is not a file; name a list with lines like {form}")
    grounds: list[Ground] = []
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        try:
            row = validate(GroundRow, orjson.loads(line), where)
        except orjson.JSONDecodeError:
            raise OcrgenError(f"{where}, is not JSON; write {form}") from None
        if looks and row.look not in looks:
            raise OcrgenError(f"{where}: lettering.looks has no '{row.look}'; {suggest(row.look, looks)}")
        grounds.append(ground := Ground(row, path.parent))
        if max(ground.size) > MAX_SIDE or len(grounds) > MAX_GROUNDS:
            raise OcrgenError(
                f"{where}: the limits are {MAX_GROUNDS:,} grounds of {MAX_SIDE:,} pixels a side; "
                "use fewer or smaller ones"
            )
    if not grounds:
        raise OcrgenError(f"{path} lists no ground; write lines like {form}")
    return grounds
