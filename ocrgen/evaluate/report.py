"""One HTML file with the results and each task's worst samples. It runs no script and loads nothing."""

from html import escape
from pathlib import Path

import numpy as np

from ocrgen.core.files import Json
from ocrgen.core.outputs import Outputs
from ocrgen.core.privacy import last_name
from ocrgen.evaluate import tabulating
from ocrgen.evaluate.cards import card
from ocrgen.evaluate.predictions import Answers
from ocrgen.evaluate.scoring import Rows, Scores
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tasks import FAMILIES

REPORTS = Outputs("evaluate", "--report")
_WORST = 24  # samples of a task
_RANKED_BY = (
    *("one_minus_ned", "bleu1", "printed_rate", "spot_f1", "detection_f1"),
    *("locate_iou", "entity_f1", "teds", "exprate", "abstention"),
)
HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Evaluation</title>
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; margin: 2em auto; max-width: 80em; padding: 0 1em }
table { border-collapse: collapse; margin: 1.5em 0 } th { text-align: left }
td, th { padding: .15em 1.2em .15em 0; border-bottom: 1px solid #ddd; font-variant-numeric: tabular-nums }
nav a { margin-right: 1em } small { color: #555 } mark { background: #ffd2cc }
section { display: flex; flex-wrap: wrap; gap: 0 4em; align-items: start; overflow-x: auto }
article { display: grid; grid-template-columns: 4fr 3fr 3fr; gap: .4em 1.5em; padding: .6em 0 1em;
  border-top: 1px solid #bbb }
h3 { grid-column: 1 / -1; font-size: 1em; margin: 0 } h3 small { font-weight: normal; margin-left: 1em }
figure { margin: 0; cursor: zoom-in; outline: 0 } figure svg { display: block; width: 100%; max-height: 34em }
figure:focus { grid-column: 1 / -1; cursor: auto } figure:focus svg { max-height: 95vh }
figure rect { fill: none; stroke-width: 2px; vector-effect: non-scaling-stroke }
article p { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0; max-height: 33em; overflow-y: auto }
article p[dir=auto] { unicode-bidi: plaintext }
</style>"""


def write_report(
    path: Path, source: EvaluationSet, answers: Answers, scores: Scores, result: Json, box_level: str
) -> None:
    worst = {task: found for task, rows in scores.tasks.items() if (found := _worst(task, rows))}
    links = " ".join(f'<a href="#{task}">{task}</a>' for task in worst) or "none is wrong"
    tables = map(html_table, [tabulating.overall(result), *tabulating.breakdowns(result)])
    parts = [
        HEAD,
        f"<h1>{escape(last_name(source.name))}</h1>",
        f"<p>Samples: {result['samples']:,}. Missing predictions: {result['missing']:,}.</p>",
        f"<nav>Worst samples: {links}</nav>",
        f"<section>{''.join(tables)}</section>",
    ]
    for task, found in worst.items():
        parts.append(f'<h2 id="{task}">Worst samples: {task}</h2>')
        parts += (card(source, index, task, answers.get(index, {}), note, box_level) for index, note in found)
    with REPORTS.writing(path) as draft:
        draft.write_text("\n".join(parts), "utf-8", "replace")


def html_table(table: tabulating.Table) -> str:
    headings, rows = table
    lines = [("th", headings), *(("td", row) for row in rows)]
    cells = ("".join(f"<{tag}>{escape(text)}</{tag}>" for text in row) for tag, row in lines)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _worst(task: str, rows: Rows) -> list[tuple[int, str]]:
    measures = FAMILIES[task].measures(rows.counts)
    name = next(name for name in _RANKED_BY if name in measures)
    values = measures[name]
    order = np.lexsort((values, rows.missing))  # a missing answer shows less than a wrong one
    return [(int(rows.indices[n]), f"{name} {values[n]:.2f}") for n in order[values[order] < 1][:_WORST]]
