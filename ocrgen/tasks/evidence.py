"""What a question is made from, and what it is before it is worded."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ocrgen.core.seeds import Rng
from ocrgen.labels.record import Record, TextRecord

_LONGEST_QUOTE = 60

Box = list[int]


class Subject(NamedTuple):
    record: Record
    structure: str  # the format of the record's `structure`
    facts: Mapping[str, Any]
    rng: Rng

    def box(self, item: TextRecord) -> Box:
        """The upright box round a word, line or block, within the image."""
        xs, ys = zip(*item["polygon"], strict=True)
        right, bottom = (
            min(self.record["width"], math.ceil(max(xs))),
            min(self.record["height"], math.ceil(max(ys))),
        )
        return [max(0, math.floor(min(xs))), max(0, math.floor(min(ys))), right, bottom]


class QuestionDraft(NamedTuple):
    wording: str  # a key of the files in text/languages/questions
    answer: str
    evidence: Sequence[
        TextRecord
    ]  # the words, lines or blocks on which the answer, or the lack of one, rests
    finding: str  # what they show
    slots: Mapping[str, object] = {}


def legible_pieces(record: Record) -> Iterator[TextRecord]:
    """Each legible line, and the legible words of the others."""
    for line in record["lines"]:
        yield from [line] if line["legible"] else (word for word in line["words"] if word["legible"])


def from_first_to_last(items: Sequence[TextRecord]) -> str:
    return f"from {quoted(items[0])} to {quoted(items[-1])}" if items[1:] else quoted(items[0])


def quoted(item: TextRecord) -> str:
    text = " ".join(item["text"].split())
    start = text[:_LONGEST_QUOTE]
    return f"“{text}”" if start == text else f"“{start.rpartition(' ')[0] or start}…”"
