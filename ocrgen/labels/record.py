"""The types of a sample's record, which docs/format.md describes. Shards are checked against them."""

from typing import NotRequired, TypedDict

Polygon = list[list[float]]  # [x, y] in pixels, clockwise from the top left of the upright text


class ClusterRecord(TypedDict):
    text: str
    polygon: Polygon


class TextRecord(TypedDict):
    """What words, lines and blocks have in common. Each repeats it, to keep its fields in stored order."""

    text: str
    legible: bool
    polygon: Polygon


class WordRecord(TypedDict):
    text: str
    legible: bool
    space_after: bool
    polygon: Polygon
    clusters: NotRequired[list[ClusterRecord]]


class LineRecord(TypedDict):
    block: int  # its position in the record's `blocks`
    lang: str
    direction: str
    font: str
    text: str
    legible: bool
    polygon: Polygon
    words: list[WordRecord]


class BlockRecord(TypedDict):
    role: str
    field: str
    text: str
    legible: bool
    translation: str
    polygon: Polygon


class RegionRecord(TypedDict):
    role: str  # one of `scene.model.REGION_ROLES`
    blocks: list[int]  # positions in the record's `blocks`
    polygon: Polygon


class TranslationRecord(TypedDict):
    lang: str
    text: str
    complete: bool
    by: str


class DegradationRecord(TypedDict):
    name: str
    strength: float


class QuestionRecord(TypedDict):
    task: str
    question: str
    answer: str
    reasoning: str


class SurpriseRecord(TypedDict):
    kind: str
    printed: str
    expected: str


class Record(TypedDict):
    index: int
    kind: str
    lang: str
    width: int
    height: int
    text: str
    words_lost: bool  # datasets of 0.1.0 and 0.2.0 lack it
    translation: TranslationRecord
    blocks: list[BlockRecord]
    lines: list[LineRecord]
    layout: list[RegionRecord]  # in reading order; datasets of 0.1.0 and 0.2.0 lack it
    structure: str
    degradations: list[DegradationRecord]
    questions: NotRequired[list[QuestionRecord]]
    surprise: NotRequired[SurpriseRecord]
