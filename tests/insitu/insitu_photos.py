"""Small photos whose ground and ink are known."""

import functools

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.cache import Cache
from ocrgen.core.geometry import grown, polygons
from ocrgen.insitu.analysis import PhotoAnalyser
from ocrgen.insitu.finding import TextBox
from ocrgen.insitu.settings import PhotoSettings
from ocrgen.render.painter import paint_surface
from ocrgen.scene.model import Block, Paint, Surface
from ocrgen.typeset.library import FontLibrary, FontRequest, FontSettings
from ocrgen.typeset.paragraphs import TextPair, shape_paragraph
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

SIZE = 420, 220
PLAIN, NAVY = FontRequest("Roboto", 0, 700), Paint((20, 30, 90))


@functools.cache
def fonts():
    return FontLibrary.open(FontSettings(), Cache.at())


def ground():
    return cv2.resize(np.array([[[235, 215, 160], [170, 190, 205]]], np.uint8), SIZE)


def photo(texts, paint=NAVY, wish=PLAIN, noise=0, darker=1):
    """For texts given as (text, x, y, em): the picture, their boxes, and the true ink."""
    blocks = []
    for text, x, y, em in texts:
        paragraph = shape_paragraph([TextPair(text, None, "")], "en", wish, fonts())
        wrapped = wrap(paragraph.shaped, ParagraphStyle(em, slant=paragraph.slant))
        blocks.append(Block(place(wrapped, x, y, wrapped.length, False), paint))
    canvas = paint_surface(Surface(SIZE, (0, 0, 0), np.eye(3), blocks, ground=ground() // darker), "picture")
    quads = polygons([grown(block.text.quad, 0.2 * block.text.size) for block in blocks]).astype(np.float32)
    lines = [TextBox(quad, block.text.text) for quad, block in zip(quads, blocks, strict=True)]
    photo = canvas[..., :3].copy()
    pixels.add_noise(photo, (0, 0), noise, False)
    return photo, lines, canvas[..., 3] < 128


def analyse(image, lines, **settings):
    return PhotoAnalyser(PhotoSettings(looks=0, **settings), Cache.at(), True, False).analyse(image, lines)
