"""The predictions file: JSON Lines, a line for each sample, task and image size."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.files import Json
from ocrgen.evaluate.measures.boxes import box_of
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tasks import ASKED, WITH_BOXES, Answer, Frame
from ocrgen.tasks.prompts import final_answer
from ocrgen.text.corpus.decoding import numbered_lines

OWN_SIZE = 0
MAX_ANSWER = 200_000  # characters; aligning longer texts takes too long

Answers = dict[int, dict[str, Answer]]  # by sample, then by task
Predictions = dict[int, Answers]  # by the long side at which images were shown


def read_predictions(
    path: Path, source: EvaluationSet, reasoned: bool = False, frame: Frame | None = None, run: str = ""
) -> Predictions:
    """`frame` is that of lines that name none. With `run`, every line must be from that run of an engine."""
    found: Predictions = {}
    for number, line in numbered_lines(path):
        try:
            row = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            remedy = "choose another --out" if run else "write an object a line, with null in place of NaN"
            raise OcrgenError(
                f"{path}, line {number}, is not JSON at column {error.colno}; {remedy}"
            ) from None
        try:
            if run and not (isinstance(row, dict) and row.get("run") == run):
                raise OcrgenError("this comes from another engine, prompt or dataset; choose another --out")
            add_row(found, row, source, reasoned, frame)
        except OcrgenError as error:
            raise OcrgenError(f"{path}, line {number}: {error}") from None
    return found


def add_row(
    found: Predictions, row: Any, source: EvaluationSet, reasoned: bool = False, frame: Frame | None = None
) -> None:
    if not isinstance(row, dict) or type(row.get("key")) not in (str, int):
        raise OcrgenError('write one JSON object a line, such as {"key": "000000017", "text": "…"}')
    if source.fingerprint and "run" in row and row.get("fingerprint") not in (None, "", source.fingerprint):
        raise OcrgenError("this was read from another dataset; score it against that one")
    index, size = source.index_of(str(row["key"])), row.get("size", OWN_SIZE)
    if index is None:
        raise OcrgenError(f"unknown key '{row['key']!s:.80}'; this dataset's keys are like '{source.key(0)}'")
    if type(size) is not int or size < 0:
        raise OcrgenError('"size" must be a whole number of pixels')
    if row.get("twin", source.twins) != source.twins:
        raise OcrgenError(f"this was read {'without' if source.twins else 'with'} --twins; score it that way")
    frame = _frame(row["frame"]) if "frame" in row else frame
    answers = found.setdefault(size, {}).setdefault(index, {})
    for task, answer in _answers(row):
        if task in answers:
            raise OcrgenError(f"repeated key '{row['key']}' for the task {task}; keep one prediction")
        # A line that keeps the model's whole `reply` has had its reasoning taken off already.
        if reasoned and isinstance(answer, str) and "reply" not in row:
            answer = final_answer(answer)
        answers[task] = Answer(answer, frame if task in WITH_BOXES else None)


def _frame(value: Any) -> Frame:
    match value:
        case [int(width) | float(width), int(height) | float(height)] if 1 <= min(value) <= max(value) < 1e9:
            return width, height
    raise OcrgenError('"frame" must be the width and height that the boxes refer to, such as [1000, 1000]')


def _answers(row: Json) -> Iterator[tuple[str, Any]]:
    if ("task" in row) != ("answer" in row) and not (row.get("task") == "read" and "text" in row):
        raise OcrgenError('give "task" and "answer" together')
    if "task" in row and row["task"] not in ASKED:
        raise OcrgenError(f"unknown task '{row['task']}'; {suggest(str(row['task']), ASKED)}")
    if row.keys().isdisjoint(("text", "translation", "answer", "boxes")):
        raise OcrgenError('there is no prediction here; give "text", "translation", "boxes" or "answer"')
    for field, task in (("text", "read"), ("translation", "translate"), ("answer", row.get("task", ""))):
        if field not in row:
            continue
        answer = row[field]
        if field == "answer" and task in ("spot", "locate", "extract") and isinstance(answer, list | dict):
            answer = orjson.dumps(answer).decode()
        if not isinstance(answer, str | None) or len(answer or "") > MAX_ANSWER:
            raise OcrgenError(f'"{field}" must be a string of at most {MAX_ANSWER:,} characters')
        yield task, answer
    if row.get("boxes") is not None:
        boxes = list(map(box_of, row["boxes"])) if isinstance(row["boxes"], list) else [None]
        if None in boxes:
            raise OcrgenError('"boxes" must list boxes, as [x0, y0, x1, y1], or polygons')
        yield "detect", boxes
