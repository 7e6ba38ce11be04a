"""One HTML file with the results and each task's worst samples. It runs no script and loads nothing."""

import base64
from html import escape
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocrgen.core.cache import atomic
from ocrgen.core.sample import Record
from ocrgen.evaluate import tabulating
from ocrgen.evaluate.predictions import Answers
from ocrgen.evaluate.scoring import Rows, Scores
from ocrgen.evaluate.source import Source
from ocrgen.evaluate.tasks import FAMILIES, question
from ocrgen.models.engines.base import capped
from ocrgen.shards.packing import encoded

_WORST, _SIDE, _SHOWN = 24, 900, 4000  # samples of a task; pixels; characters
_RANKED_BY = (
    "one_minus_ned",
    "bleu1",
    "printed_rate",
    "spot_f1",
    "locate_iou",
    "entity_f1",
    "teds",
    "exprate",
)
HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Evaluation</title>
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; margin: 2em auto; max-width: 80em; padding: 0 1em }
table { border-collapse: collapse; margin: 1.5em 0 } th { text-align: left }
td, th { padding: .15em 1.2em .15em 0; border-bottom: 1px solid #ddd; font-variant-numeric: tabular-nums }
article { display: grid; grid-template-columns: 4fr 3fr 3fr; gap: .4em 1.5em; border-top: 1px solid #bbb }
h3 { grid-column: 1 / -1; font-size: 1em; margin: .6em 0 0 } img { max-width: 100%; margin-bottom: 1em }
p { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 } mark { background: #ffd2cc }
small { color: #666 }
</style>"""


def write_report(path: Path, source: Source, answers: Answers, scores: Scores, result: Record) -> None:
    parts = [HEAD, f"<h1>{escape(source.name)}</h1>"]
    parts.append(f"<p>Samples: {result['samples']:,}. Missing predictions: {result['missing']:,}.</p>")
    parts += map(html_table, [tabulating.overall(result), *tabulating.breakdowns(result)])
    for task, rows in scores.tasks.items():
        if task != "detect" and (worst := _worst(task, rows)):
            parts.append(f"<h2>Worst samples: {task}</h2>")
            asked = "read" if task == "surprise" else task
            parts += (
                _card(source, index, asked, answers.get(index, {}).get(asked), note) for index, note in worst
            )
    with atomic(path) as draft:
        draft.write_text("\n".join(parts), "utf-8", "replace")


def html_table(table: tabulating.Table) -> str:
    headings, rows = table
    lines = [("th", headings), *(("td", row) for row in rows)]
    cells = ("".join(f"<{tag}>{escape(text)}</{tag}>" for text in row) for tag, row in lines)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _worst(task: str, rows: Rows) -> list[tuple[int, str]]:
    measures = FAMILIES[task].measures(rows.counts)
    name = next((name for name in _RANKED_BY if name in measures), next(iter(measures)))
    values = measures[name]
    order = np.lexsort((values, rows.missing))  # a missing answer shows less than a wrong one
    return [(int(rows.indices[n]), f"{name} {values[n]:.2f}") for n in order[values[order] < 1][:_WORST]]


def _card(source: Source, index: int, task: str, answer: str | None, note: str) -> str:
    sample = source.sample(index)
    record = sample.to_dict()
    asked = question(record, task)
    assert asked
    facts = [
        source.key(index),
        note,
        record["kind"],
        record["lang"],
        *(d["name"] for d in record["degradations"]),
    ]
    wanted, given = _marked(asked.answer[:_SHOWN], (answer or "")[:_SHOWN])
    heading = "No prediction" if answer is None else "Prediction"
    picture = base64.b64encode(encoded(capped(sample.image, _SIDE), "jpg", 85)).decode()
    return (
        f"<article><h3>{escape(' · '.join(facts))}</h3>"
        f'<div><img alt="" src="data:image/jpeg;base64,{picture}"><br>'
        f"<small>{escape(asked.prompt)}</small></div>"
        f'<div><small>Reference</small><p dir="auto">{wanted}</p></div>'
        f'<div><small>{heading}</small><p dir="auto">{given}</p></div>'
        "</article>"
    )


def _marked(wanted: str, given: str) -> tuple[str, str]:
    """Both texts as HTML, with their differences marked."""
    first, second = [], []
    for edit, start, end, other_start, other_end in Levenshtein.opcodes(wanted, given).as_list():
        form = "{}" if edit == "equal" else "<mark>{}</mark>"
        first.append(form.format(escape(wanted[start:end])))
        second.append(form.format(escape(given[other_start:other_end])))
    return "".join(first), "".join(second)
