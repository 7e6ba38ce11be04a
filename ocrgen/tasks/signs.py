"""Questions about one sign among many, which is named by where it stands."""

import itertools
import re
from collections.abc import Iterator

from ocrgen.labels.record import BlockRecord
from ocrgen.tasks.blocks import all_lost
from ocrgen.tasks.evidence import QuestionDraft, Subject, from_first_to_last
from ocrgen.tasks.prompts import ABSTENTION

_SIGN = re.compile(r"signs\.\d+\.|")
_CLEAR = 0.1  # of a ninth's side: how far inside it the sign stands, and how far outside it all others do


def signs_by_place(subject: Subject) -> Iterator[QuestionDraft]:
    """For each sign that is alone in a ninth of the picture, its text, or abstention if none can be read."""
    record = subject.record
    shown = {line["block"] for line in record["lines"] if not all_lost(line)}
    groups = itertools.groupby(enumerate(record["blocks"]), lambda one: _SIGN.findall(one[1]["field"])[0])
    signs = [dict(blocks) for name, blocks in groups if name]
    middles = [_middle(subject, list(sign.values())) for sign in signs]
    for sign, (x, y) in zip(signs, middles, strict=True):
        column, row, blocks = min(2, int(x)), min(2, int(y)), list(sign.values())
        away = [max(abs(u - column - 0.5), abs(v - row - 0.5)) for u, v in middles]
        if sum(one < 0.5 + _CLEAR for one in away) > 1 or not _is_plainly_in(x) or not _is_plainly_in(y):
            continue
        slots = {"ninth": 3 * row + column}
        if all(block["legible"] for block in blocks):
            answer = "\n".join(block["text"] for block in blocks)
            yield QuestionDraft("sign", answer, blocks, f"It reads {from_first_to_last(blocks)}.", slots)
        elif shown.isdisjoint(sign):
            yield QuestionDraft("sign", ABSTENTION, blocks, "None of its words can be made out.", slots)


def _is_plainly_in(thirds: float) -> bool:
    return min(abs(thirds - 1), abs(thirds - 2)) > _CLEAR


def _middle(subject: Subject, blocks: list[BlockRecord]) -> tuple[float, float]:
    """In thirds of the picture's width and height."""
    lefts, tops, rights, bottoms = zip(*map(subject.box, blocks), strict=True)
    x, y = (min(lefts) + max(rights)) / 2, (min(tops) + max(bottoms)) / 2
    return 3 * x / subject.record["width"], 3 * y / subject.record["height"]
