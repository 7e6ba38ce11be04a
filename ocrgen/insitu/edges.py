"""Lettering that runs out of a photo's frame."""

import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import window_round
from ocrgen.insitu.finding import TextBox, detect
from ocrgen.insitu.strokes import trace
from ocrgen.models.rapid import RapidOcr
from ocrgen.models.text_presence import mirrored

_LARGEST, _LONG = 0.15, 4  # a find over this share of the photo is a pattern, unless it is this long


def cut_lines(image: np.ndarray, ocr: RapidOcr) -> list[TextBox]:
    """Each line that crosses the frame. Its box takes in its mirror image beyond the frame."""
    (wider, border), size = mirrored(image), pixels.size_of(image)
    found = []
    for line in (one.along_its_length() for one in detect(wider, ocr)):
        quad = line.quad - border
        crosses = ((quad < 0) | (quad > size)).any() and window_round(quad, 0, size)
        likely = line.length * line.height < _LARGEST * size[0] * size[1] or line.length > _LONG * line.height
        if crosses and likely and trace(wider, line).is_lettering:
            found.append(TextBox(quad))
    return found


def cut_strips(image: np.ndarray, ocr: RapidOcr) -> list[TextBox]:
    """The whole length of each edge that cuts a line lengthwise, since its thinner end is never found."""
    size, strips = pixels.size_of(image), []
    for line in cut_lines(image, ocr):
        across = int(np.ptp(line.quad[:, 0]) > np.ptp(line.quad[:, 1]))
        along, middle = 1 - across, line.quad[:, across].mean()
        if min(abs(middle), abs(size[across] - middle)) < 0.2 * line.height < 0.1 * line.length:
            quad = line.quad.copy()
            quad[:, along] = np.where(quad[:, along] < quad[:, along].mean(), -2, size[along] + 2)
            strips.append(TextBox(quad))
    return strips
