"""Tasks about the text as a whole, and about where it is."""

import json
from typing import Any, cast

from ocrgen.core.languages import language
from ocrgen.core.plurals import counted
from ocrgen.labels.record import LineRecord, TextRecord
from ocrgen.tasks.blocks import furniture
from ocrgen.tasks.evidence import QuestionDraft, Subject, from_first_to_last, legible_pieces, quoted

_TRIES = 8


def _what_is_there(pieces: list[TextRecord]) -> str:
    return f"I can make out {counted(len(pieces), 'piece')} of text: {from_first_to_last(pieces)}."


def read(subject: Subject) -> QuestionDraft | None:
    pieces = list(legible_pieces(subject.record))
    return QuestionDraft("read", subject.record["text"], pieces, _what_is_there(pieces)) if pieces else None


def translate(subject: Subject) -> QuestionDraft | None:
    translation, pieces = subject.record["translation"], list(legible_pieces(subject.record))
    if not (translation["complete"] and translation["text"] and pieces):
        return None
    finding = f"{_what_is_there(pieces)} It is wanted in {language(translation['lang']).name}."
    return QuestionDraft("translate", translation["text"], pieces, finding)


def spot(subject: Subject) -> QuestionDraft | None:
    pieces = list(legible_pieces(subject.record))
    found = json.dumps(
        [{"text": piece["text"], "box": subject.box(piece)} for piece in pieces], ensure_ascii=False
    )
    return QuestionDraft("spot", found, pieces, _what_is_there(pieces)) if pieces else None


def region(subject: Subject) -> QuestionDraft | None:
    """A line or, where a tilt brings other text into its box, a word."""
    lines = subject.record["lines"]
    boxes = [(word, subject.box(word)) for line in lines for word in line["words"]]
    for items in (lines, [word for word, _ in boxes]):
        legible = [item for item in items if item["legible"]]
        for item in subject.rng.sample(legible, min(_TRIES, len(legible))):
            left, top, right, bottom = box = subject.box(item)
            inside = sum(
                max(0, min(right, x1) - max(left, x0)) * max(0, min(bottom, y1) - max(top, y0))
                > 0.3 * (x1 - x0) * (y1 - y0)
                for _, (x0, y0, x1, y1) in boxes
            )
            if inside == len(cast(LineRecord, item).get("words", [item])):
                return QuestionDraft(
                    "region", item["text"], [item], f"The box holds {quoted(item)}.", {"box": box}
                )
    return None


def locate(subject: Subject) -> QuestionDraft | None:
    lines = subject.record["lines"]
    everything = "\n".join(line["text"] for line in lines).casefold()
    once = [line for line in lines if line["legible"] and everything.count(line["text"].casefold()) == 1]
    if not once:
        return None
    line = subject.rng.pick(once)
    return QuestionDraft(
        "locate",
        json.dumps(subject.box(line)),
        [line],
        f"One line reads {quoted(line)}.",
        {"text": line["text"]},
    )


def _structured(
    subject: Subject, wording: str, formats: tuple[str, ...], role: str = ""
) -> QuestionDraft | None:
    blocks = [block for block in subject.record["blocks"] if block["role"] == role or not role]
    if subject.structure not in formats or not blocks or not all(block["legible"] for block in blocks):
        return None
    finding = f"I can read {counted(len(blocks), role or 'block')} in full: {from_first_to_last(blocks)}."
    return QuestionDraft(wording, subject.record["structure"], blocks, finding)


def extract(subject: Subject) -> QuestionDraft | None:
    draft = _structured(subject, "form" if subject.structure == "form" else "extract", ("json", "form"))
    return draft and draft._replace(slots={"shape": json.dumps(_shape([json.loads(draft.answer)]))})


def _shape(values: list[Any]) -> Any:
    """The keys that any of these JSON values has. Without them, a model could only guess the names."""
    if objects := [value for value in values if isinstance(value, dict)]:
        names = dict.fromkeys(name for one in objects for name in one)
        return {name: _shape([one[name] for one in objects if name in one]) for name in names}
    items = [item for value in values if isinstance(value, list) for item in value]
    return [_shape(items)] if items else ""


def table(subject: Subject) -> QuestionDraft | None:
    return _structured(subject, "table", ("html",), "cell")


def formula(subject: Subject) -> QuestionDraft | None:
    return _structured(subject, "formula", ("latex",), "formula")


def markdown(subject: Subject) -> QuestionDraft | None:
    """Running heads and page numbers are no part of the answer, so they need not be legible."""
    record, left_out = subject.record, furniture(subject.record)
    body = [block for number, block in enumerate(record["blocks"]) if number not in left_out]
    return _structured(subject._replace(record={**record, "blocks": body}), "markdown", ("markdown",))
