"""One sample in the report: its picture with any boxes, and the reference beside the prediction."""

import base64
import unicodedata
from collections.abc import Mapping, Sequence
from html import escape

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocrgen.core.languages import language
from ocrgen.core.unicode.segments import graphemes
from ocrgen.evaluate.measures.boxes import Box, located, spotted
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tasks import Answer, Frame, Question, question, regions
from ocrgen.labels.record import Record
from ocrgen.models.engines.base import capped
from ocrgen.shards.packing import encoded

_SIDE, _SHOWN, _MOST_BOXES = 1024, 4000, 1000  # pixels; characters
_CODE = ("spot", "locate", "extract", "table", "formula")  # these run left to right in any language
_COLOURS = "#008a3c", "#e0002a"  # of the reference's boxes, and the prediction's


def card(
    source: EvaluationSet, index: int, task: str, answers: Mapping[str, Answer], note: str, level: str
) -> str:
    sample = source.sample(index)
    record = sample.to_dict()
    said, frame = answers.get("read" if task == "surprise" else task, Answer())
    asked = question(record, "read" if task in ("surprise", "detect") else task, frame)
    assert asked
    boxes: tuple[Sequence[Box], Sequence[Box]]
    if task == "detect":
        boxes = regions(record, level, frame)[0], said or ()
        caption, texts = "", [f"Boxes: {len(own)}" for own in boxes]
    else:
        boxes = _boxes(task, asked, said or "")
        caption, texts = _caption(record, task, asked), _marked(asked.answer, said or "")
    headings = "Reference", "No prediction" if said is None else "Prediction"
    direction = "ltr" if task in (*_CODE, "detect") else _direction(asked)
    attributes = f'lang="{escape(asked.lang)}" dir="{direction}"'
    columns = (
        f'<div><small style="color: {colour}">{heading}</small><p {attributes}>{text}</p></div>'
        for colour, heading, text in zip(_COLOURS, headings, texts, strict=True)
    )
    facts = [record["kind"], language(record["lang"]).name, *(one["name"] for one in record["degradations"])]
    picture = _picture(sample.image, frame or (record["width"], record["height"]), boxes)
    return (
        f"<article><h3>{escape(source.key(index))} · {note}<small>{escape(' · '.join(facts))}</small></h3>"
        f'<figure tabindex="0">{picture}<figcaption><small>{caption}</small></figcaption></figure>'
        f"{''.join(columns)}</article>"
    )


def _direction(asked: Question) -> str:
    """The first letter does not tell it: Arabic may begin with a Latin name."""
    has_rtl = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in asked.answer)
    return "rtl" if has_rtl and language(asked.lang).rtl else "auto"


def _caption(record: Record, task: str, asked: Question) -> str:
    def quoted(text: str) -> str:
        return f"“<bdi>{escape(text)}</bdi>”"

    if task == "surprise":
        printed, expected = (quoted(record["surprise"][name]) for name in ("printed", "expected"))
        return f"Printed: {printed}. Expected: {expected}."
    hidden = [word["text"] for line in record["lines"] for word in line["words"] if not word["legible"]]
    if hidden and task == "read":
        return f"Not legible, and not scored if read rightly: {quoted(_cut(' '.join(hidden), 300))}"
    return f"<bdi>{escape(asked.prompt)}</bdi>"


def _boxes(task: str, asked: Question, said: str) -> tuple[Sequence[Box], Sequence[Box]]:
    match task:
        case "spot":
            return spotted(asked.answer)[1], spotted(said)[1]
        case "locate":
            return [located(asked.answer)], [located(said)]
        case "region":
            return [located(asked.prompt)], []
    return [], []


def _picture(image: np.ndarray, frame: Frame, boxes: Sequence[Sequence[Box]]) -> str:
    height, width = image.shape[:2]
    data = base64.b64encode(encoded(capped(image, _SIDE), "jpg", 70)).decode()
    outlines = (
        f'<rect x="{x0:g}" y="{y0:g}" width="{x1 - x0:g}" height="{y1 - y0:g}" stroke="{colour}"/>'
        for colour, own in zip(_COLOURS, boxes, strict=True)
        for x0, y0, x1, y1 in own[:_MOST_BOXES]
    )
    return (
        f'<svg viewBox="0 0 {width} {height}" preserveAspectRatio="xMinYMin" role="img" aria-label="sample">'
        f'<image width="{width}" height="{height}" href="data:image/jpeg;base64,{data}"/>'
        f'<g transform="scale({width / frame[0]:g} {height / frame[1]:g})">{"".join(outlines)}</g></svg>'
    )


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def _marked(wanted: str, given: str) -> list[str]:
    """Both texts as HTML, with their differences marked. A mark never parts a letter from its vowel sign."""
    texts = [graphemes(_cut(text, _SHOWN)) for text in (wanted, given)]
    first, second = ([" " if letter.isspace() else letter for letter in text] for text in texts)
    marked = ["", ""]
    for edit, *ends in Levenshtein.opcodes(first, second).as_list():
        for side, text in enumerate(texts):
            part = escape("".join(text[ends[2 * side] : ends[2 * side + 1]]))
            marked[side] += f"<mark>{part}</mark>" if part and edit != "equal" else part
    return marked
