"""How much a glyph looks like each character of the built-in fonts, whatever its size and weight."""

import functools
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import uharfbuzz as hb

from ocrgen.core.cache import Cache, digest
from ocrgen.core.unicode.cleaning import characters_in
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.faces import shaped_glyphs

_SIDE, _INK = 32, 26  # pixels of a glyph's cell, and of its longer side
_GRID, _DIRECTIONS = 8, 4
_LENGTH = 255  # of a descriptor. Its parts are whole numbers, so that every machine sums them alike.
_MOST_EXAMPLES, _MOST_ASCII_EXAMPLES, _MOST_FACES_READ = 10, 48, 30
# The built-in fonts' alphabets, with samples of Hangul, and of Han in both simplified and traditional forms.
_COMPARED = (
    r"[[\u0021-\u017f\u0384-\u03ce\u0400-\u045f\u05d0-\u05ea\u0621-\u064a\u0660-\u0669\u06f0-\u06f9"
    r"\u0905-\u0939\u0966-\u096f\u0985-\u09b9\u09e6-\u09ef\u0b85-\u0bb9\u0c05-\u0c39\u0e01-\u0e2e"
    r"\u0e50-\u0e59\u1780-\u17a2\u17e0-\u17e9\u2013\u2014\u2018-\u2022\u2026\u20a9\u20ac\u20b9\u2122"
    r"\u2190-\u2193\u221a\u221e\u3042-\u3093\u30a2-\u30f3가나다라마바사아자차한국어는을에의이고서"
    r"人大中年我有的是不在国國学學书書车車门門东東马馬会會对對时時发發电電长長说說]&[[:L:][:N:][:P:][:S:]]]"
)
COMPARED = "".join(letter for letter in characters_in(_COMPARED) if unicodedata.category(letter) != "Sk")


def inked(font: hb.Font, letter: str) -> bool:
    box = font.get_glyph_extents(glyph) if (glyph := font.get_nominal_glyph(ord(letter))) else None
    return bool(box and box.width and box.height)


def _glyph(font: hb.Font, letter: str) -> int:
    """The glyph that is drawn, since a font's rules may replace the one that it lists."""
    first, *others = shaped_glyphs(font, letter) or [0]
    box = None if others or not first else font.get_glyph_extents(first)
    return first if box and box.width and box.height else int(font.get_nominal_glyph(ord(letter)))


def pictures(font: hb.Font, letters: Sequence[str]) -> np.ndarray:
    """The picture of each inked letter."""
    return glyph_pictures(font, [_glyph(font, letter) for letter in letters])


def glyph_pictures(font: hb.Font, glyphs: Sequence[int]) -> np.ndarray:
    """Each glyph, filling a square cell; a narrow one is widened part of the way."""
    raster, cells = hb.RasterDraw(), []
    for glyph in glyphs:
        left, top, width, height = font.get_glyph_extents(glyph)
        longer = max(abs(width), abs(height))
        sx, sy = (_INK / longer * (longer / abs(side)) ** 0.6 for side in (width, height))
        raster.extents = hb.RasterExtents(0, 0, _SIDE, _SIDE, 0)
        middle = _SIDE / 2
        raster.transform = sx, 0, 0, -sy, middle - sx * (left + width / 2), middle + sy * (top + height / 2)
        raster.draw_glyph(font, glyph)
        cells.append(raster.render().buffer)
    return np.frombuffer(b"".join(cells), np.uint8).reshape(-1, _SIDE, _SIDE)


def descriptors(cells: np.ndarray) -> np.ndarray:
    """For each cell, how much edge runs in each direction in each part of it."""
    if not len(cells):
        return np.zeros((0, _DIRECTIONS * _GRID**2), np.float32)
    strip = cv2.GaussianBlur(cells.reshape(-1, _SIDE), (5, 5), 1, borderType=cv2.BORDER_CONSTANT)
    across, down = (cv2.Sobel(strip, cv2.CV_32F, x, 1 - x) for x in (1, 0))
    wide, tall = np.abs(across), np.abs(down)
    slanted, rising = np.minimum(wide, tall) * np.float32(1.5), across * down > 0
    planes = np.maximum(wide - tall, 0), np.maximum(tall - wide, 0), slanted * rising, slanted * ~rising
    near = np.exp(-(((np.arange(_SIDE) + 0.5 - np.linspace(3, 29, _GRID)[:, None]) / 2.6) ** 2) / 2)
    pool = np.rint(near * 8).astype(np.float32)
    found = np.stack([pool @ plane.reshape(-1, _SIDE, _SIDE) @ pool.T for plane in planes], 1)
    found = np.sqrt(found.reshape(len(cells), _DIRECTIONS * _GRID**2), dtype=np.float64)
    found -= found.mean(1, keepdims=True)
    return np.rint(found * _LENGTH / np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1)).astype("f4")


class Examples(NamedTuple):
    """Varied glyphs of each compared character, one character after another."""

    starts: np.ndarray
    descriptors: np.ndarray

    def likeness(self, found: np.ndarray) -> np.ndarray:
        """For each descriptor and each of `COMPARED`, the likeness to its nearest example: 1 at most."""
        return np.asarray(np.maximum.reduceat(found @ self.descriptors.T, self.starts, 1) / _LENGTH**2)


@functools.cache
def examples(cache: Cache) -> Examples:
    key = ["examples", COMPARED, [(face.sha256, face.faults) for one in catalogue() for face in one.faces]]
    table = cache.array("fonts", key, _example_table)
    return Examples(np.searchsorted(table[:, 0], range(len(COMPARED))), table[:, 1:].astype(np.float32))


def _example_table() -> np.ndarray:
    """Rows of a character's place in `COMPARED`, then a descriptor."""
    found: dict[str, list[np.ndarray]] = {letter: [] for letter in COMPARED}
    for family in sorted(catalogue(), key=lambda family: digest(family.name)):
        for face in dict.fromkeys(family.nearest(400, italic) for italic in (False, True)):
            font = hb.Font(face.source)
            font.set_variations({"wght": 400})
            letters = [
                letter
                for letter in COMPARED
                if (letter.isascii() or len(found[letter]) < _MOST_FACES_READ)
                and face.covers(letter)
                and inked(font, letter)
            ]
            for letter, row in zip(letters, descriptors(pictures(font, letters)), strict=True):
                found[letter].append(row)
    rows = [
        np.insert(_varied(np.array(found[letter] or [np.zeros(_DIRECTIONS * _GRID**2)]), letter), 0, at, 1)
        for at, letter in enumerate(COMPARED)
    ]
    return np.concatenate(rows).astype(np.int16)


def _varied(rows: np.ndarray, letter: str) -> np.ndarray:
    """The rows that between them come nearest to all the others."""
    alike, best, chosen = rows @ rows.T, np.zeros(len(rows)), []
    for _ in range(min(len(rows), _MOST_ASCII_EXAMPLES if letter.isascii() else _MOST_EXAMPLES)):
        chosen.append(int(np.maximum(alike, best).sum(1).argmax()))
        best = np.maximum(best, alike[chosen[-1]])
    return rows[chosen]
