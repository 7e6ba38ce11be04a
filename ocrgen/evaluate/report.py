"""One HTML file with the results and each task's worst samples. It runs no script and loads nothing."""

from html import escape
from pathlib import Path

import numpy as np

from ocrgen.core.files import Json
from ocrgen.core.languages import language
from ocrgen.core.outputs import Outputs
from ocrgen.core.privacy import last_name
from ocrgen.evaluate import glossary, tabulating
from ocrgen.evaluate.cards import card
from ocrgen.evaluate.predictions import Answers
from ocrgen.evaluate.scoring import Rows, Scores
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tasks import FAMILIES, Scorer

REPORTS = Outputs("evaluate", "--report")
_WORST = 24  # samples of a task
_RANKED_BY = (
    *("one_minus_ned", "bleu1", "printed_rate", "spot_f1", "detection_f1"),
    *("locate_iou", "entity_f1", "teds", "exprate", "abstention"),
)
HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Evaluation</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; margin: 2em auto; max-width: 80em; padding: 0 1em }
h1, h3, body > p, figcaption { overflow-wrap: anywhere } h1 { font-size: 1.6em; line-height: 1.25 }
body > svg { max-width: 100% }
table { display: block; max-width: 100%; overflow-x: auto; border-collapse: collapse; margin: 1.5em 0 }
td, th { padding: .15em 1.2em .15em 0; border-bottom: 1px solid #ddd; font-variant-numeric: tabular-nums;
  text-align: left; white-space: nowrap }
tr > :first-child { position: sticky; left: 0; background: #fff }
dl { display: grid; grid-template-columns: auto auto 1fr; margin: 1.5em 0 }
dt, dd { margin: 0; padding: .2em 1.2em .2em 0; border-top: 1px solid #ddd } dt { font-weight: 600 }
nav a { margin-right: 1em } small, dd + dd { color: #555 }
small { font-size: 13px } mark { background: #ffd2cc }
section { display: flex; flex-wrap: wrap; gap: 0 4em; align-items: start }
article { display: grid; grid-template-columns: 4fr 3fr 3fr; gap: .4em 1.5em; padding: .6em 0 1em;
  border-top: 1px solid #bbb }
h3 { grid-column: 1 / -1; font-size: 1em; margin: 0 } h3 small { font-weight: normal; margin-left: 1em }
figure { margin: 0; cursor: zoom-in; outline: 0 } figure svg { display: block; width: 100%; max-height: 34em }
figure:focus { grid-column: 1 / -1; cursor: auto } figure:focus svg { max-height: 95vh }
figure rect { fill: none; stroke-width: 2px; vector-effect: non-scaling-stroke }
article p { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0; max-height: 33em; overflow-y: auto }
article p[dir=auto] { unicode-bidi: plaintext }
@media (max-width: 700px) {
  article { grid-template-columns: minmax(0, 1fr) } article p { max-height: 15em }
  dl { grid-template-columns: auto auto } dd + dd { grid-column: 1 / -1; border: 0; padding-top: 0 }
  dt + dd { padding-right: 0; text-align: right }
}
</style>"""


def write_report(
    path: Path,
    source: EvaluationSet,
    reader: str,
    answers: Answers,
    scores: Scores,
    result: Json,
    scorer: Scorer,
) -> None:
    """`reader` names the engine, or the file of predictions."""
    worst = {task: found for task, rows in scores.tasks.items() if (found := _worst(task, rows))}
    links = " ".join(f'<a href="#{task}">{task}</a>' for task in worst) or "none is wrong"
    title = escape(f"{reader} on {last_name(source.name)}{', its twins' * source.twins}")
    case = " Letter case is ignored." * scorer.ignore_case
    parts = [
        HEAD.replace("<title>Evaluation", f"<title>{title}"),
        f"<h1>{title}</h1>",
        f"<p>Samples: {result['samples']:,}. Missing predictions: {result['missing']:,}.{case}</p>",
        f"<nav>Worst samples: {links}</nav>",
        f"<p>{glossary.HOW_TO_READ}</p>",
        f"<dl>{''.join(_measure(result, name) for name in result['intervals'])}</dl>",
        f"<section>{''.join(html_table(_named(table)) for table in tabulating.breakdowns(result))}</section>",
    ]
    for task, found in worst.items():
        parts.append(f'<h2 id="{task}">Worst samples: {task}</h2>')
        parts += (
            card(source, index, task, answers.get(index, {}), note, scorer.box_level) for index, note in found
        )
    with REPORTS.writing(path) as draft:
        draft.write_text("\n".join(parts), "utf-8", "replace")


def html_table(table: tabulating.Table) -> str:
    headings, rows = table
    lines = [("th", headings), *(("td", row) for row in rows)]
    cells = ("".join(f"<{tag}>{escape(text)}</{tag}>" for text in row) for tag, row in lines)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _measure(result: Json, name: str) -> str:
    figure, meaning = tabulating.percent(result, name), glossary.MEASURES.get(name, "")
    return f"<dt>{name}</dt><dd>{figure}</dd><dd>{meaning}</dd>"


def _named(table: tabulating.Table) -> tabulating.Table:
    """A language's tag alone can pass for a measure: `ar` is both."""
    headings, rows = table
    if headings[0] == "language":
        rows = [[f"{language(tag).name} ({tag})", *rest] for tag, *rest in rows]
    return headings, rows


def _worst(task: str, rows: Rows) -> list[tuple[int, str]]:
    measures = FAMILIES[task].measures(rows.counts)
    name = next(name for name in _RANKED_BY if name in measures)
    values = measures[name]
    order = np.lexsort((values, rows.missing))  # a missing answer shows less than a wrong one
    return [(int(rows.indices[n]), f"{name} {values[n]:.1%}") for n in order[values[order] < 1][:_WORST]]
