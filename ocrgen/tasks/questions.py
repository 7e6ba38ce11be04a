"""A sample's `questions`: at most one for each task, and none whose evidence is not legible."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ocrgen.core.seeds import stream
from ocrgen.labels.record import QuestionRecord, Record
from ocrgen.tasks import fields, reading
from ocrgen.tasks.evidence import QuestionDraft, Subject
from ocrgen.tasks.prompts import WORDINGS
from ocrgen.tasks.reasoning import noun, reason

TASKS: dict[str, Callable[[Subject], QuestionDraft | None]] = {
    "read": reading.read,
    "translate": reading.translate,
    "spot": reading.spot,
    "region": reading.region,
    "locate": reading.locate,
    "extract": reading.extract,
    "table": reading.table,
    "formula": reading.formula,
    "markdown": reading.markdown,
    "ask": fields.ask,
    "abstain": fields.abstain,
}


def questions(
    tasks: Iterable[str],
    record: Record,
    structure: str,
    facts: Mapping[str, Any],
    name: tuple[int | str, ...],
    marker: str | None = None,
) -> list[QuestionRecord]:
    """`name` seeds the choices. Each task has its own stream, so that adding one changes no other.

    `marker` is the record's marker for gaps, if it is known, so that a question can name it.
    """
    asked: list[QuestionRecord] = []
    for task in tasks:
        subject = Subject(record, structure, facts, stream(*name, task))
        if draft := TASKS[task](subject):
            question = subject.rng.pick(WORDINGS[draft.wording]).format(
                kind=noun(record["kind"]), **draft.slots
            )
            # Whether the picture has a gap plays no part, or the question would give that away.
            if task == "read" and marker is not None and subject.rng.happens(0.5):
                hint = subject.rng.pick(WORDINGS["marked" if marker else "unmarked"])
                question += " " + hint.format(marker=marker)
            asked.append(
                {
                    "task": task,
                    "question": question,
                    "answer": draft.answer,
                    "reasoning": reason(subject, draft),
                }
            )
    return asked
