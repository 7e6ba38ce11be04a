"""A font file, what it can really draw, and its instances at a weight and width."""

import functools
import math
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import uharfbuzz as hb

from ocrgen.core.errors import OcrgenError
from ocrgen.core.unicode.cleaning import JOINERS, MONGOLIAN_CONTROLS
from ocrgen.core.unicode.segments import is_joined, script_of
from ocrgen.typeset.strokes import PLAIN, Room, Variant, room_in

UNITS = 1000  # all shaping is at this many units to the em, so one shaping serves every size
_SHAPED_WITHOUT_TABLES = frozenset({"Thai", "Laoo"})
_USUAL_X_HEIGHT, _USUAL_PITCH = 0.46, 0.5  # ems
_FAKE_BOLD_PER_WEIGHT = 0.00012  # ems of added stroke for each unit of weight that a face lacks

Matrix = tuple[float, float, float, float]  # xx, yx, xy, yy


def shaped_glyphs(font: hb.Font, text: str) -> list[int]:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = "und"  # not the machine's
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return [info.codepoint for info in buffer.glyph_infos]


def leaves_ink(font: hb.Font, letter: str) -> bool:
    """Some fonts list a blank for a letter, and build it from other glyphs as they shape it."""

    def has_ink(glyph: int) -> bool:
        box = font.get_glyph_extents(glyph) if glyph else None
        return bool(box and box.width and box.height)

    if not (listed := font.get_nominal_glyph(ord(letter))):
        return False
    return has_ink(listed) or (letter.isalpha() and any(map(has_ink, shaped_glyphs(font, letter))))


def x_height(font: hb.Font) -> float:
    """In ems, going by a Latin, Cyrillic or Greek o."""
    glyph = next(filter(None, map(font.get_nominal_glyph, map(ord, "oоο"))), 0)
    box = font.get_glyph_extents(glyph) if glyph else None
    return min(max(box.y_bearing / UNITS, 0.2), 0.6) if box else _USUAL_X_HEIGHT


def _pitch(font: hb.Font) -> float:
    """The ems that a small letter takes."""
    glyphs = filter(None, map(font.get_nominal_glyph, map(ord, "aenoаеноαεηο")))
    advances = list(map(font.get_glyph_h_advance, glyphs))
    return max(sum(advances) / len(advances) / UNITS, 0.2) if advances else _USUAL_PITCH


@dataclass(eq=False, slots=True)
class Glyph:
    """An outline and its ink box, in font units with y up. All its occurrences share one of these."""

    engine: hb.Font
    id: int
    rise: float = 0  # above the baseline; the box includes it
    left: float = math.inf  # a blank's box holds nothing
    top: float = -math.inf
    right: float = -math.inf
    bottom: float = math.inf
    matrix: Matrix | None = None  # what scales, slants or turns the outline; the box includes it

    @property
    def box(self) -> tuple[float, float, float, float] | None:
        return (self.left, self.top, self.right, self.bottom) if self.left < self.right else None

    def raised(self, by: float) -> "Glyph":
        top, bottom = self.top + by, self.bottom + by
        return Glyph(self.engine, self.id, self.rise + by, self.left, top, self.right, bottom, self.matrix)

    @functools.lru_cache(8192)  # noqa: B019 - so that its occurrences share their bitmaps too
    def transformed(self, matrix: Matrix, rise: float = 0) -> "Glyph":
        """The glyph through a matrix about its origin, and then raised. It must have no matrix yet."""
        if not self.box:
            return self
        xx, yx, xy, yy = matrix
        corners = [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]
        corners, rise = [(x, y - self.rise) for x, y in corners], yy * self.rise + rise
        xs, ys = [xx * x + xy * y for x, y in corners], [yx * x + yy * y + rise for x, y in corners]
        return Glyph(self.engine, self.id, rise, min(xs), max(ys), max(xs), min(ys), matrix)


class Font(dict[int, Glyph]):
    """A face at one weight and width, and its glyphs by id."""

    def __init__(self, face: "Face", engine: hb.Font) -> None:
        self.face = face
        self.engine = engine

    def __missing__(self, number: int) -> Glyph:
        left, top, width, height = self.engine.get_glyph_extents(number) or (0, 0, 0, 0)
        box = (left, top, left + width, top + height) if width and height else ()
        glyph = self[number] = Glyph(self.engine, number, 0, *box)
        return glyph


@dataclass(eq=False, kw_only=True)
class Face:
    """One font in a file, with the ranges of weight and width that it offers."""

    family: str
    path: Path
    sha256: str
    index: int = 0
    weight: tuple[float, float] = (400, 400)
    width: tuple[float, float] = (100, 100)
    italic: bool = False
    tags: frozenset[str] = frozenset()
    capitals: bool = False  # its lower case is drawn as capitals
    faults: Mapping[str, str] = field(default_factory=dict, repr=False)  # the characters that have each
    parts: tuple["Face", ...] = field(default=(), repr=False)  # if it is split by script, each piece
    _drawn: set[str] = field(default_factory=lambda: {*JOINERS, *MONGOLIAN_CONTROLS}, repr=False)
    _lacking: set[str] = field(default_factory=set, repr=False)
    _instances: dict[tuple[float, ...], Font] = field(default_factory=dict, repr=False)
    _rooms: dict[tuple[float, float], tuple[Room, Room]] = field(default_factory=dict, repr=False)

    @functools.cached_property
    def source(self) -> hb.Face:
        if not self.path.is_file():
            raise OcrgenError(f"the font {self.path} is missing; install ocrgen again or restore the file")
        return hb.Face(hb.Blob.from_file_path(str(self.path)), self.index)

    @functools.cached_property
    def _plain(self) -> hb.Font:
        return hb.Font(self.source)

    def lacks(self, letters: Iterable[str]) -> set[str]:
        """The letters that would come out empty, as something else, unshaped or in the wrong case."""
        doubtful = set(letters) - self._drawn
        for letter in doubtful - self._lacking:
            (self._drawn if self._draws(letter) else self._lacking).add(letter)
        return doubtful & self._lacking

    def covers(self, text: str) -> bool:
        return self._drawn.issuperset(text) or not self.lacks(text)

    def _draws(self, letter: str) -> bool:
        if self.parts:
            return any(part.covers(letter) for part in self.parts)
        glyph = self._plain.get_nominal_glyph(ord(letter))
        if not glyph or (self.capitals and unicodedata.category(letter) == "Ll"):
            return False
        if any(letter in letters for letters in self.faults.values()):
            return False
        needs_tables = is_joined(letter) and script_of(letter) not in _SHAPED_WITHOUT_TABLES
        if needs_tables and not self.source.has_layout_substitution:
            return False
        # Khmer's coeng shows only as the subscript that it makes.
        return letter in " \u17d2" or leaves_ink(self._plain, letter)

    def width_for(self, width: float) -> float:
        """The nearest width that the face itself has, in steps, so that its instances stay few."""
        return min(max(round(width / 12.5) * 12.5, self.width[0]), self.width[1])

    def at(self, weight: float, width: float, variant: Variant = PLAIN) -> Font:
        """The nearest instance. Weight that the face lacks is imitated, as far as its letters stay open."""
        weight = round(weight, -2)
        lacking = min(weight, 800) - self.weight[1]
        grows = lacking >= 200 and self.weight[1] < 600 and not self.tags & {"heavy", "display", "pixel"}
        axes = min(max(weight, self.weight[0]), self.weight[1]), self.width_for(width)
        most = 1 if axes[0] < 700 else 0  # a bold design has already used its room
        key = (
            *axes,
            grows * lacking * _FAKE_BOLD_PER_WEIGHT,
            min(variant.stems, most),
            min(variant.bars, most),
            variant.enlarged,
        )
        if key not in self._instances:
            self._instances[key] = Font(self, self._engine(*key))
        return self._instances[key]

    def _engine(
        self, weight: float, width: float, bold: float, stems: float, bars: float, enlarged: float
    ) -> hb.Font:
        engine = hb.Font(self.source)
        engine.scale = (UNITS, UNITS)
        engine.set_variations({"wght": weight, "wdth": width})
        if enlarged:
            taller = max(1, _USUAL_X_HEIGHT / x_height(engine))
            wider = max(taller, _USUAL_PITCH / _pitch(engine))
            engine.scale = round(UNITS * wider**0.8), round(UNITS * taller**0.8)
        if bold or stems or bars:
            if (weight, width) not in self._rooms:
                self._rooms[weight, width] = room_in(engine)
            across, down = self._rooms[weight, width]
            # Advances change with the strokes, so that letters neither collide nor come unjoined.
            engine.synthetic_bold = (across.change(bold, stems), down.change(0.7 * bold, bars), False)
        return engine


@dataclass(frozen=True, eq=False)
class Family:
    """The faces that share a name, with their style tags, licence and languages."""

    name: str
    faces: tuple[Face, ...]
    tags: frozenset[str]
    licence: str
    languages: frozenset[str] | None = None  # None: judge by coverage
    package: str = ""  # the requirement that installs a built-in family
    scripts: frozenset[str] = frozenset()  # those that a family of the library is offered for

    @property
    def is_own(self) -> bool:
        """Whether the user gave it."""
        return not (self.package or self.scripts)

    @functools.cache  # noqa: B019 - families live as long as the process
    def nearest(self, weight: int, italic: bool) -> Face:
        def distance(face: Face) -> float:
            return 1000 * (face.italic != italic) + max(face.weight[0] - weight, weight - face.weight[1], 0)

        return min(self.faces, key=distance)
