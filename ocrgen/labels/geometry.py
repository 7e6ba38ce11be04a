"""Where a scene's words, lines and blocks lie in the final image."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.core.geometry import Mapping, polygons
from ocrgen.core.unicode.locales import exemplars
from ocrgen.core.unicode.segments import is_joined
from ocrgen.render.compositor import points_per_edge
from ocrgen.scene.model import Block, Scene

_SPREAD = 0.8  # pixels by which resampling spreads the ink of a surface that is seen from afar
_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_KANA = re.compile("[\u3040-\u30ff]")
_HANGUL = re.compile("[\uac00-\ud7af]")


class WordShapes(NamedTuple):
    """One row for each word."""

    polygons: np.ndarray  # (words, 2 × points, 2), in the final image
    extent: np.ndarray  # (words, 2): the width and height on the word's own surface, in ems
    sizes: np.ndarray  # the em on that surface
    letters: np.ndarray
    detail: np.ndarray  # how much finer its script is than Latin, which is 1
    vertical: np.ndarray

    @property
    def em(self) -> np.ndarray:
        """In pixels of the final image, along whichever side of each word has shrunk more."""
        return np.asarray(np.minimum(*(sides(self.polygons) / self.extent).T))

    def take(self, which: np.ndarray) -> "WordShapes":
        return WordShapes(*(column[which] for column in self))


class Geometry:
    """Every polygon of a scene in the final image: words, then lines, blocks and clusters."""

    def __init__(self, scene: Scene, mappings: Sequence[Mapping]) -> None:
        self.mappings = mappings
        points = points_per_edge(scene, mappings)
        self.blocks: list[Block] = []  # in reading order
        self.depths: list[int] = []  # for each block, the place of its surface in the scene
        groups: list[list[np.ndarray]] = []
        facts: list[float] = []
        for depth in scene.in_reading_order() or [0]:
            blocks = scene.surfaces[depth].blocks
            self.blocks += blocks
            self.depths += [depth] * len(blocks)
            lines = [line for block in blocks for line in block.text.lines]
            words = [word for line in lines for word in line.words]
            quads = [word.quad for word in words] + [line.quad for line in lines]
            quads += [block.text.quad for block in blocks]
            flat = polygons(quads + [quad for word in words for _, quad in word.clusters], points)
            mapped = mappings[depth].points(_curved(flat, blocks))
            if scene.surfaces[depth].light is not None:  # painted at another size than it was laid out
                mapped = _grown(mapped, _SPREAD)
            a, b, c = len(words), len(words) + len(lines), len(quads)
            groups.append([flat[:a], mapped[:a], mapped[a:b], mapped[b:c], mapped[c:]])
            for block in blocks:
                facts += _word_facts(block)
        flat, *self.polygons = (
            groups[0] if len(groups) == 1 else map(np.concatenate, zip(*groups, strict=True))
        )
        columns = np.array(facts, float).reshape(-1, 4)
        self.words = WordShapes(self.polygons[0], sides(flat) / columns[:, :1], *columns.T)

    @functools.cached_property
    def block_of_word(self) -> np.ndarray:
        counts = [sum(len(line.words) for line in block.text.lines) for block in self.blocks]
        return np.arange(len(counts)).repeat(counts)


def _curved(flat: np.ndarray, blocks: Sequence[Block]) -> np.ndarray:
    """The polygons of a surface's words, lines, blocks and clusters, each bent by its block's curve."""
    if not any(block.curve for block in blocks):
        return flat
    words = [[word for line in block.text.lines for word in line.words] for block in blocks]
    counts = [*map(len, words), *(len(block.text.lines) for block in blocks), *[1] * len(blocks)]
    counts += [sum(len(word.clusters) for word in own) for own in words]
    owners, bent = np.tile(np.arange(len(blocks)), 4).repeat(counts), flat.copy()
    for number, block in enumerate(blocks):
        if block.curve:
            bent[owners == number] = block.curve.forward(flat[owners == number])
    return bent


def _grown(shapes: np.ndarray, by: float) -> np.ndarray:
    """Polygons that are `by` larger at the top, the bottom and both ends."""
    half = shapes.shape[1] // 2
    steps = shapes - shapes[:, ::-1]  # across to the other long edge
    ends = shapes[:, [0, half - 1, half, -1]] - shapes[:, [1, half - 2, half + 1, -2]]
    grown = shapes + by * steps / (np.linalg.norm(steps, axis=2, keepdims=True) + 1e-9)
    grown[:, [0, half - 1, half, -1]] += by * ends / (np.linalg.norm(ends, axis=2, keepdims=True) + 1e-9)
    return grown


def sides(shapes: np.ndarray) -> np.ndarray:
    """The length of each polygon's top edge, from end to end, and of its left edge."""
    edges = _edges(shapes.shape[1] // 2) @ shapes
    return np.sqrt(np.vecdot(edges, edges))


@functools.cache
def _edges(half: int) -> np.ndarray:
    picks = np.zeros((2, 2 * half))
    picks[:, 0], picks[0, half - 1], picks[1, -1] = -1, 1, 1
    return picks


def script_detail(text: str) -> float:
    """How much finer the text's script is than Latin, which is 1."""
    if _HAN.search(text):
        return 1.4
    return 1.3 if is_joined(text) or _HANGUL.search(text) else 1.2 if _KANA.search(text) else 1


@functools.cache
def language_detail(lang: str) -> float:
    """The `script_detail` of a language's letters."""
    return script_detail(exemplars(lang))


def _word_facts(block: Block) -> list[float]:
    """For each word in turn: its em, its letters, its script's detail, and whether it runs down."""
    words = [word.text for line in block.text.lines for word in line.words]
    facts = [block.text.size, 0, 1, block.text.lines[0].direction == "ttb"] * len(words)
    facts[1::4] = map(len, words)
    if not block.text.text.isascii():
        facts[2::4] = [1 if word.isascii() else script_detail(word) for word in words]
    return facts
