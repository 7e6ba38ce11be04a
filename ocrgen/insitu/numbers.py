"""Cutting the figures off the end of a line, so that they can stay as they are while its words change."""

import re
from collections.abc import Sequence

import numpy as np

from ocrgen.insitu.finding import TextBox, is_cjk, is_wording
from ocrgen.insitu.strokes import trace
from ocrgen.models.rapid import RapidOcr

_BREAKS = re.compile(r"(?<=[:：])\s*|\s+")
_NEAR = 0.2  # of the line's length, how far the cut may lie from where the letters' count puts it


def set_apart(image: np.ndarray, lines: Sequence[TextBox], ocr: RapidOcr) -> list[TextBox]:
    """The lines, in two wherever the recogniser confirms that the second part holds just the figures."""
    cuts = {number: parts for number, line in enumerate(lines) if (parts := _cut(image, line))}
    texts = ocr.recognise(image, [figures.quad for _, figures in cuts.values()]).texts
    confirmed = {
        number: parts
        for (number, parts), text in zip(cuts.items(), texts, strict=True)
        if "".join(text.split()) == parts[1].text.replace(" ", "")
    }
    return [part for number, line in enumerate(lines) for part in confirmed.get(number, [line])]


def _cut(image: np.ndarray, line: TextBox) -> tuple[TextBox, TextBox] | None:
    text = line.text
    for space in _BREAKS.finditer(text):
        words, figures = text[: space.start()], text[space.end() :]
        if is_wording(words) and not is_wording(figures) and figures[:1].isalnum():
            break
    else:
        return None
    if sum(map(str.isdigit, figures)) < 2:
        return None
    strokes = trace(image, line)
    inked = np.flatnonzero(strokes.ink.any(0))
    if len(inked) < 2:
        return None
    widths, middles = np.diff(inked) - 1, (inked[1:] + inked[:-1] + 1) / 2
    miss = np.abs((middles - inked[0]) / np.ptp(inked) - _width(words) / _width(text))
    merit = np.where((widths > 0) & (miss < _NEAR), widths * (1 - miss / _NEAR), 0)
    if not merit.any():
        return None
    rows, x = np.flatnonzero(strokes.box.any(1)), middles[merit.argmax()]
    top, bottom = strokes.to_photo.points(np.array([[x, rows[0]], [x, rows[-1] + 1]], float))
    a, b, c, d = line.quad
    first, second = np.array([[a, top, bottom, d], [top, b, c, bottom]], np.float32)
    return TextBox(first, words), TextBox(second, figures, space[0])


def _width(text: str) -> float:
    return sum(0.5 if letter in " .,:;'!ilI" else 1.7 if is_cjk(letter) else 1 for letter in text)
