"""Small real things that several test modules draw with."""

import functools
from pathlib import Path

import cv2
import numpy as np
import yaml

import ocrgen
from ocrgen.core.geometry import bounds
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.ink import rasterise
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.paragraphs import TextPair, shape_paragraph
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

NOTO = Path("/usr/share/fonts/truetype/noto")  # Debian's fonts-noto-core


@functools.cache
def library():
    return FontLibrary(catalogue())


def font_file(family):
    return next(found for found in catalogue() if found.name == family).nearest(400, False).path


def set_text(text, lang="en", style="Noto Sans", size=40, width=10_000, fonts=None, align="start", **options):
    wish = FontRequest(style, italic=options.pop("italic", False))
    paragraph = shape_paragraph([TextPair(text, None, "")], lang, wish, fonts or library(), **options)
    wrapped = wrap(paragraph.shaped, ParagraphStyle(size, align=align, slant=paragraph.slant), width)
    return place(wrapped, 60, 60, min(width, wrapped.length), False, clusters=True)


def words_of(text):
    return [word for line in text.lines for word in line.words]


def ink_of(text):
    _, _, right, bottom = bounds(text.quad)
    return rasterise(text.runs(), 0, 0, int(right) + 60, int(bottom) + 60)


def share_inside(ink, polygons):
    """How much of the ink lies inside the polygons, judged at each pixel's centre."""
    inside = np.zeros(ink.shape, np.uint8)
    for polygon in polygons:
        points = np.rint((np.reshape(polygon, (-1, 2)) - 0.5) * 16).astype(np.int32)
        cv2.fillPoly(inside, [points], 1, shift=4)
    return ink[inside > 0].sum(dtype=float) / max(1, ink.sum(dtype=float))


def record_words(record):
    return [word for line in record["lines"] for word in line["words"]]


def from_template(folder, template, **overrides):
    path = folder / "template.yaml"
    path.write_text(yaml.safe_dump({"kind": "card", "size": 24, "width": 20, **template}), "utf-8")
    return ocrgen.Dataset({"templates": path}, **{"lang": "en", "degrade": "none", **overrides})
