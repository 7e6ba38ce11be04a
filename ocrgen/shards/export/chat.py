"""A record as chat turns, for the exports and for fine-tuning.

for exchange in exchanges(sample.to_dict(), boxes="1000", cot=True):
    if not exchange.holds_tag:
        processor.apply_chat_template(exchange.messages())
"""

import json
import math
import re
from typing import Any, Literal, NamedTuple

from ocrgen.labels.record import QuestionRecord, Record
from ocrgen.tasks.prompts import SYSTEM_PROMPT, with_reasoning
from ocrgen.tasks.questions import questions

Boxes = Literal["pixels", "1000"]
Turn = dict[str, Any]

_BOX = re.compile(r"\[\d+, \d+, \d+, \d+\]")
_TAG = re.compile(
    r"<(image|video|audio|IMG_CONTEXT|image_soft_token|(start|end)_of_\w+|/?think|\|\w+\|?|\w+\|)>"
)


class Exchange(NamedTuple):
    """One question about one image, and the reply to learn."""

    task: str
    question: str
    reply: str
    system: str = ""

    @property
    def holds_tag(self) -> bool:
        """Whether the page's own text would be taken for a placeholder or a control token."""
        return bool(_TAG.search(self.question) or _TAG.search(self.reply))

    def prompt(self) -> list[Turn]:
        asking = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": self.question}]}
        return [turn("system", self.system), asking] if self.system else [asking]

    def messages(self) -> list[Turn]:
        return [*self.prompt(), turn("assistant", self.reply)]


def turn(role: str, text: str) -> Turn:
    return {"role": role, "content": [{"type": "text", "text": text}]}


def exchanges(
    record: Record, boxes: Boxes = "pixels", cot: bool = False, marker: str | None = None
) -> list[Exchange]:
    """One for each of the record's questions. A record made without `--tasks` is asked to be read.

    Given the dataset's `marker` for gaps, that question may name it.
    """
    asked = record.get("questions")
    if asked is None:
        asked = questions(["read"], record, "", {}, (record["index"],), marker)
    found = []
    for entry in asked:
        question, answer = entry["question"], entry["answer"]
        if boxes == "1000":
            question, answer = in_thousandths(entry, record["width"], record["height"])
        reply = with_reasoning(entry["reasoning"], answer) if cot else answer
        found.append(Exchange(entry["task"], question, reply, SYSTEM_PROMPT if cot else ""))
    return found


def in_thousandths(entry: QuestionRecord, width: float, height: float) -> tuple[str, str]:
    """The task says where boxes stand, so page text that looks like one is never touched."""

    def scaled(box: list[int]) -> list[int]:
        x0, y0, x1, y1 = (1000 * value / side for value, side in zip(box, (width, height) * 2, strict=True))
        return [math.floor(x0), math.floor(y0), math.ceil(x1), math.ceil(y1)]

    def rewritten(text: str) -> str:
        return _BOX.sub(lambda match: json.dumps(scaled(json.loads(match[0]))), text)

    task, question, answer = entry["task"], entry["question"], entry["answer"]
    if task == "spot":
        pieces = [{**piece, "box": scaled(piece["box"])} for piece in json.loads(answer)]
        return question, json.dumps(pieces, ensure_ascii=False)
    if task == "region":
        return rewritten(question), answer
    return question, rewritten(answer) if task == "locate" else answer
