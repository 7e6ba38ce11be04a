"""A sample's `questions`: at most one for each task, and none whose evidence is not legible."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ocrgen.core.languages import join_sentences
from ocrgen.core.seeds import stream
from ocrgen.labels.record import QuestionRecord, Record
from ocrgen.tasks import fields, reading
from ocrgen.tasks.evidence import QuestionDraft, Subject
from ocrgen.tasks.reasoning import noun, reason
from ocrgen.tasks.wordings import NOTATION, asking_language, language_name, wordings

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
    native: float = 0,
) -> list[QuestionRecord]:
    """`name` seeds the choices. Each task has its own stream, so that adding one changes no other.

    `marker` is the record's marker for gaps, if it is known, so that a question can name it. `native` is the
    share of questions that are asked in the picture's language.
    """
    asked: list[QuestionRecord] = []
    for task in tasks:
        subject = Subject(record, structure, facts, stream(*name, task))
        if draft := TASKS[task](subject):
            tag = asking_language(record["lang"]) if subject.rng.happens(native) else "en"
            asked.append(
                {
                    "task": task,
                    "question": _worded(subject, draft, tag, marker),
                    "answer": draft.answer,
                    "reasoning": reason(subject, draft),
                }
            )
    return asked


def _worded(subject: Subject, draft: QuestionDraft, tag: str, marker: str | None) -> str:
    record, rng, keys = subject.record, subject.rng, [draft.wording]
    slots = {**NOTATION, "kind": noun(record["kind"]), "marker": marker, **draft.slots}
    if draft.wording == "translate":
        slots["language"] = language_name(record["translation"]["lang"], tag)
    if isinstance(ninth := slots.get("ninth"), int):
        slots["place"] = wordings(tag)["ninths"][ninth]
    # Whether the picture has a gap plays no part, or the question would give that away.
    if draft.wording == "read" and marker is not None and rng.happens(0.5):
        keys.append("marked" if marker else "unmarked")
    return join_sentences([rng.pick(wordings(tag)[key]).format_map(slots) for key in keys], tag)
