"""The record that describes a finished image."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pydantic import Field, field_validator

from ocrgen.core.geometry import CURVE_POINTS, Size, polygons
from ocrgen.core.languages import join_sentences
from ocrgen.core.memory import CollectorPaused
from ocrgen.core.sample import StoredLabels
from ocrgen.core.settings import Settings
from ocrgen.labels.geometry import Geometry
from ocrgen.labels.record import BlockRecord, DegradationRecord, LineRecord, Record, RegionRecord, WordRecord
from ocrgen.labels.regions import regions_by_surface
from ocrgen.labels.structure import describe_structure
from ocrgen.labels.transcript import MARKER, transcript
from ocrgen.scene.model import RULE, Block, Scene
from ocrgen.typeset.ink import Line, Word
from ocrgen.typeset.paragraphs import Sentence

_STRAIGHT = 0.4  # pixels by which a polygon may bow and still be given as four corners


class LabelSettings(Settings):
    marker: str = Field(
        MARKER,
        max_length=20,
        pattern=r"^\S*$",
        description="Stands for each run of words that are not legible; empty for no marker.",
    )
    clusters: bool = Field(False, description="Give each word the polygons of its clusters too.")

    @field_validator("marker")
    @classmethod
    def _empty_quotes(cls, marker: str) -> str:
        """Where no shell removes them, `labels.marker=""` arrives with its quotes."""
        return "" if marker in ('""', "''") else marker


@dataclass(eq=False, kw_only=True)
class SceneLabels:
    index: int
    kind: str
    lang: str
    target: str
    size: Size
    scene: Scene
    geometry: Geometry
    legible: list[bool]
    degradations: list[DegradationRecord]
    settings: LabelSettings

    @property
    def text(self) -> str:
        return self._record["text"]

    def to_dict(self) -> Record:
        return self._record

    def __reduce__(self) -> tuple[type, tuple[Record]]:
        """A scene holds fonts, which cannot be sent to another process."""
        return StoredLabels, (self._record,)

    @functools.cached_property
    def _record(self) -> Record:
        with CollectorPaused():
            return self._build()

    def _build(self) -> Record:
        outlines = _outlines(np.concatenate(self.geometry.polygons))
        ends = list(itertools.accumulate(map(len, self.geometry.polygons), initial=0))
        word_outlines, line_outlines, block_outlines, cluster_outlines = (
            iter(outlines[start:end]) for start, end in itertools.pairwise(ends)
        )
        flags = iter(self.legible)
        blocks: list[BlockRecord] = []
        lines: list[LineRecord] = []
        origins: set[str] = set()
        complete = True
        for number, block in enumerate(self.geometry.blocks):
            own = [
                self._line(number, block, line, next(line_outlines), word_outlines, flags, cluster_outlines)
                for line in block.text.lines
            ]
            legible = all(line["legible"] for line in own)
            kept, covered = _kept_sentences(block, own, legible)
            origins.update(sentence.by for sentence in kept if sentence.by)
            complete &= covered
            lines += own
            blocks.append(
                {
                    "role": block.role,
                    "field": block.field,
                    "text": "\n".join([line["text"] for line in own]),
                    "legible": legible,
                    "translation": join_sentences(
                        [sentence.translation or "" for sentence in kept], self.target
                    ),
                    "polygon": next(block_outlines),
                }
            )
        for entry in () if origins else blocks:  # numbers alone are not a translation
            entry["translation"] = ""
        return {
            "index": self.index,
            "kind": self.kind,
            "lang": self.lang,
            "width": self.size[0],
            "height": self.size[1],
            "text": transcript(lines, self.settings.marker),
            "words_lost": not all(self.legible),
            "translation": {
                "lang": self.target if origins else "",
                "text": "\n".join([entry["translation"] for entry in blocks if entry["translation"]]),
                "complete": complete and bool(origins),
                "by": "+".join(sorted(origins)),
            },
            "blocks": blocks,
            "lines": lines,
            "layout": self._layout(),
            "structure": describe_structure(self.scene, self.geometry.blocks, lines, self.settings.marker),
            "degradations": self.degradations,
        }

    def _layout(self) -> list[RegionRecord]:
        layout: list[RegionRecord] = []
        for depth, regions in regions_by_surface(self.scene):
            mapping = self.geometry.mappings[depth]
            quads = polygons([region.quad for region in regions], CURVE_POINTS if mapping.bends else 2)
            layout += [
                {"role": region.role, "blocks": list(region.blocks), "polygon": outline}
                for region, outline in zip(regions, _outlines(mapping.points(quads)), strict=True)
                if region.role != RULE
            ]
        return layout

    def _line(
        self,
        number: int,
        block: Block,
        line: Line,
        outline: list[list[float]],
        outlines: Iterator[list[list[float]]],
        flags: Iterator[bool],
        cluster_outlines: Iterator[list[list[float]]],
    ) -> LineRecord:
        words: list[WordRecord] = [
            {"text": word.text, "legible": flag, "space_after": word.space_after, "polygon": polygon}
            for word, flag, polygon in zip(line.words, flags, outlines, strict=False)
        ]
        for word, entry in zip(line.words, words, strict=True) if self.settings.clusters else ():
            entry["clusters"] = [
                {"text": text, "polygon": next(cluster_outlines)} for text, _ in word.clusters
            ]
        return {
            "block": number,
            "lang": block.text.lang,
            "direction": line.direction,
            "font": block.text.font_of(line),
            "text": block.text.text[line.words[0].start : line.words[-1].end],
            "legible": all(word["legible"] for word in words),
            "polygon": outline,
            "words": words,
        }


def _outlines(shapes: np.ndarray) -> list[list[list[float]]]:
    """The polygons as lists, with four corners only where they are straight."""
    half = shapes.shape[1] // 2
    if half == 2:
        return shapes.round(1).tolist()
    edges = shapes.reshape(-1, 2, half, 2)
    chord, offsets = edges[:, :, -1:] - edges[:, :, :1], edges - edges[:, :, :1]
    bow = np.abs(chord[..., 0] * offsets[..., 1] - chord[..., 1] * offsets[..., 0])
    curved = (bow > _STRAIGHT * np.hypot(chord[..., 0], chord[..., 1])).any((1, 2))
    outlines: list[list[list[float]]] = shapes[:, [0, half - 1, half, -1]].round(1).tolist()
    for index, outline in zip(np.flatnonzero(curved).tolist(), shapes[curved].round(1).tolist(), strict=True):
        outlines[index] = outline
    return outlines


def _kept_sentences(block: Block, lines: list[LineRecord], legible: bool) -> tuple[list[Sentence], bool]:
    """The sentences that keep their translation, and whether they cover every legible word."""
    sentences = block.sentences or [Sentence(len(block.text.text), None)]
    if legible:
        kept = [sentence for sentence in sentences if sentence.translation is not None]
        return kept, len(kept) == len(sentences)
    drawn = (word for line in block.text.lines for word in line.words)
    flagged: list[tuple[Word, bool]] = list(
        zip(drawn, (w["legible"] for line in lines for w in line["words"]), strict=True)
    )
    kept, covered, start = [], True, 0
    for sentence in sentences:
        flags = [flag for word, flag in flagged if word.end > start and word.start < sentence.end]
        if all(flags) and sentence.translation is not None:
            kept.append(sentence)
        elif any(flags):
            covered = False
        start = sentence.end
    return kept, covered
