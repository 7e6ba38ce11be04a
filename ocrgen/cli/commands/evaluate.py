"""`ocrgen evaluate` and `ocrgen compare`."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.output import print_table, progress_bar
from ocrgen.core.errors import OcrgenError

_Data = Annotated[
    str,
    typer.Argument(
        metavar="DIR", help="A dataset, or labelled data: a tar, labels.tsv or annotations.jsonl."
    ),
]
_Tasks = Annotated[
    str, typer.Option(metavar="NAMES", help="Such as read,translate. By default those answered.")
]
_Lang = Annotated[
    str, typer.Option(metavar="LANGS", help="Only these languages; for labelled data, its own.")
]
_Limit = Annotated[int | None, typer.Option(metavar="N", help="Only the first N samples.")]
_Twins = Annotated[bool, typer.Option("--twins", help="Score the twin images, and count expected words.")]
_Cot = Annotated[bool, typer.Option("--cot", help="Ask for five steps of reasoning; score the final answer.")]
_IgnoreCase = Annotated[bool, typer.Option("--ignore-case", help="For labels that do not keep letter case.")]
_BoxLevel = Annotated[str, typer.Option(metavar="LEVEL", help="What predicted boxes enclose: line or word.")]
_Json = Annotated[bool, typer.Option("--json", help="Print fractions, as JSON.")]


def register(app: typer.Typer) -> None:
    app.command()(evaluate)
    app.command()(compare)


def evaluate(
    dataset: _Data,
    predictions: Annotated[Path | None, typer.Option(metavar="FILE", help="JSON Lines to score.")] = None,
    engine: Annotated[
        str, typer.Option(metavar="E", help="tesseract, rapidocr, hf:MODEL or openai:MODEL.")
    ] = "",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the engine's answers. The same command resumes.")
    ] = None,
    as_json: _Json = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An HTML page of the worst samples.")
    ] = None,
    tasks: _Tasks = "",
    lang: _Lang = "",
    limit: _Limit = None,
    twins: _Twins = False,
    cot: _Cot = False,
    ignore_case: _IgnoreCase = False,
    box_level: _BoxLevel = "line",
    ladder: Annotated[
        bool, typer.Option("--ladder", help="Read at long sides of 128 to 2048 pixels.")
    ] = False,
    sizes: Annotated[str, typer.Option(metavar="PIXELS", help="Other long sides, such as 96,384.")] = "",
    adapter: Annotated[str, typer.Option(metavar="DIR", help="A LoRA adapter for hf:MODEL.")] = "",
    max_side: Annotated[int, typer.Option(metavar="PIXELS", help="Shrink images for hf and openai.")] = 0,
    max_tokens: Annotated[int, typer.Option(metavar="N", help="The longest reply.")] = 2048,
    url: Annotated[
        str, typer.Option("--url", metavar="URL", help="A server; by default OPENAI_BASE_URL.")
    ] = "",
    concurrency: Annotated[
        int, typer.Option(metavar="N", help="Images at once; 0 lets the engine choose.")
    ] = 0,
    retries: Annotated[int, typer.Option(metavar="N", help="For each request to a server.")] = 5,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="For each request.")] = 300,
    workers: Annotated[int | None, typer.Option(metavar="W", help="Processes that score.")] = None,
) -> None:
    """Score a predictions file, or run an engine and score that."""
    from ocrgen.evaluate import results, running, tabulating
    from ocrgen.evaluate.predictions import read_predictions
    from ocrgen.evaluate.source import Source
    from ocrgen.evaluate.tasks import Scorer, task_names
    from ocrgen.models.engines import EngineSettings

    if bool(predictions) == bool(engine):
        raise OcrgenError("give either --predictions FILE or --engine E")
    if predictions and (out or ladder or sizes or adapter or url or max_side):
        raise OcrgenError("--out, --ladder, --sizes, --adapter, --url and --max-side go with --engine only")
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise OcrgenError(f"--report writes a web page; name it {report.stem}.html")
    Scorer(box_level=box_level)  # refuses a wrong level before an engine is paid for
    source, named = Source(dataset, lang, twins, limit), task_names(tasks.split(","))
    if predictions:
        answers = read_predictions(predictions, source, cot)
    else:
        settings = EngineSettings(
            adapter, max_side, max_tokens, concurrency, url, retries=retries, timeout=timeout
        )
        run = running.Run(engine, settings, cot, [*running.LADDER * ladder, *_numbers(sizes)])
        named = named or ["read"]
        with progress_bar("reading") as progress:
            answers = running.predict(source, run, named, out, progress)
    with progress_bar("scoring") as progress:
        result = results.evaluate(
            source,
            answers,
            named,
            ignore_case=ignore_case,
            box_level=box_level,
            report=report,
            workers=workers,
            progress=progress,
        )
    if as_json:
        print(json.dumps(result))
        return
    print(f"samples {result['samples']:,}, missing predictions {result['missing']:,}")
    _print_tables([tabulating.overall(result), *tabulating.breakdowns(result)])


def compare(
    dataset: _Data,
    first: Annotated[Path, typer.Argument(metavar="FIRST", help="The baseline's predictions.")],
    second: Annotated[Path, typer.Argument(metavar="SECOND", help="The other run's predictions.")],
    as_json: _Json = False,
    tasks: _Tasks = "",
    lang: _Lang = "",
    limit: _Limit = None,
    twins: _Twins = False,
    cot: _Cot = False,
    ignore_case: _IgnoreCase = False,
    box_level: _BoxLevel = "line",
) -> None:
    """Compare two runs on one dataset, with paired intervals."""
    from ocrgen.evaluate import results, tabulating
    from ocrgen.evaluate.predictions import read_predictions
    from ocrgen.evaluate.source import Source
    from ocrgen.evaluate.tasks import task_names

    source, named = Source(dataset, lang, twins, limit), task_names(tasks.split(","))
    before, after = (read_predictions(path, source, cot) for path in (first, second))
    result = results.compare(source, before, after, named, ignore_case=ignore_case, box_level=box_level)
    if as_json:
        print(json.dumps(result))
        return
    missing = f"{result['first']['missing']:,} and {result['second']['missing']:,}"
    print(f"samples {result['first']['samples']:,}, missing predictions {missing}")
    _print_tables([tabulating.side_by_side(result), *tabulating.breakdowns(result["difference"], "+")])


def _numbers(sizes: str) -> list[int]:
    try:
        return [int(size) for size in sizes.split(",") if size.strip()]
    except ValueError:
        raise OcrgenError("--sizes takes whole numbers of pixels, such as 128,512") from None


def _print_tables(tables: Iterable[tuple[Sequence[str], Sequence[Sequence[str]]]]) -> None:
    for table in tables:
        print()
        print_table(*table)
