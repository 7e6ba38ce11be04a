"""A label drawn in a plain face and cut into its letters, to be looked for in a crop."""

import functools
import itertools
import math
from dataclasses import dataclass

import cv2
import numpy as np

from ocrgen.compose.crops.on_ground import LEAST_INK
from ocrgen.core.geometry import bounds
from ocrgen.typeset.faces import UNITS, Face
from ocrgen.typeset.ink import EDGE, SetText, rasterise
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.paragraphs import TextPair, shape_paragraph
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

HEIGHT, MARGIN = 14, 3  # pixels of a stencil's ink, and round it
_SIDE = 1  # pixels beside the first and the last letter


@dataclass(eq=False)
class Stencil:
    """Text whose ink is `HEIGHT` pixels tall, with `MARGIN` pixels above and below."""

    text: SetText
    face: Face

    @classmethod
    def of(cls, label: str, lang: str, request: FontRequest, fonts: FontLibrary) -> "Stencil":
        paragraph = shape_paragraph([TextPair(label, None, "")], lang, request, fonts, keep_case=True)
        above, below = paragraph.shaped.ink_span()
        em = HEIGHT * UNITS / max(above + below, LEAST_INK)
        wrapped = wrap(paragraph.shaped, ParagraphStyle(em, 1, "start", paragraph.stretch))
        text = place(wrapped, 0, 0, wrapped.length, False, clusters=True)
        left, top, _, bottom = bounds(text.quad)
        down = MARGIN + (HEIGHT - top - bottom) / 2
        return cls(text.moved((1, 0, 0, 1, _SIDE - left, down)), paragraph.shaped.face)

    @functools.cached_property
    def letters(self) -> np.ndarray:
        """Where the ink of each cluster starts and ends, from left to right: (clusters, 2)."""
        quads = (quad for word in self.text.lines[0].words for _, quad in word.clusters)
        return np.array(sorted((quad[0] + EDGE, quad[2] - EDGE) for quad in quads))

    @functools.cached_property
    def width(self) -> int:
        return math.ceil(self.text.quad[2]) + _SIDE

    @functools.cached_property
    def cuts(self) -> list[int]:
        """The column at which each cluster's piece starts, and then the width."""
        between = np.rint((self.letters[1:, 0] + self.letters[:-1, 1]) / 2).astype(int).tolist()
        rising = itertools.accumulate([0, *between], lambda last, cut: max(last + 1, cut))
        return [*(min(cut, self.width - 1) for cut in rising), self.width]

    @functools.cached_property
    def pieces(self) -> np.ndarray:
        """For each piece, 1 in its columns and 0 in the others."""
        cuts, columns = np.array(self.cuts)[:, None], np.arange(self.width)
        return np.asarray((cuts[:-1] <= columns) & (columns < cuts[1:]), np.float32)

    def coverage(self, scale: int = 1) -> np.ndarray:
        """The ink from 0 to 1, `scale` times as large."""
        runs = self.text.moved((scale, 0, 0, scale, 0, 0)).runs()
        ink = rasterise(runs, 0, 0, scale * self.width, scale * (HEIGHT + 2 * MARGIN))
        return ink.astype(np.float32) / 255

    @functools.cached_property
    def filter(self) -> np.ndarray:
        """What a crop is multiplied with: strokes less their surroundings, with no mean in any piece."""
        ink = self.coverage()
        near, far = (
            cv2.GaussianBlur(ink, (0, 0), sigma, borderType=cv2.BORDER_CONSTANT) for sigma in (0.8, 3)
        )
        strokes = near - 0.7 * far
        for start, end in itertools.pairwise(self.cuts):
            strokes[:, start:end] -= strokes[:, start:end].mean() if end > start else 0
        return np.asarray(strokes / (np.linalg.norm(strokes) + 1e-6))
