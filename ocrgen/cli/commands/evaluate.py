"""`ocrgen evaluate` and `ocrgen compare`."""

import functools
import inspect
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ocrgen.cli.options import WorkersOption, valued
from ocrgen.cli.output import log, print_table, progress_bar
from ocrgen.core.errors import OcrgenError
from ocrgen.core.privacy import last_name, public_name

if TYPE_CHECKING:
    from ocrgen.evaluate.source import EvaluationSet
    from ocrgen.evaluate.tasks import Frame, Scorer

_NOT_SERVED = "", "tesseract", "rapidocr", "hf"
_Data = Annotated[
    str,
    typer.Argument(
        metavar="DIR", help="A dataset, or labelled data: a tar, labels.tsv or annotations.jsonl."
    ),
]


@dataclass(frozen=True, kw_only=True)
class _Shared:
    """The options of both commands."""

    as_json: Annotated[bool, typer.Option("--json", help="Print fractions, as JSON.")] = False
    tasks: Annotated[str, valued("NAMES", "Such as read,translate. By default those answered.")] = ""
    lang: Annotated[str, valued("LANGS", "Only these languages; for labelled data, its own.")] = ""
    limit: Annotated[int | None, valued("N", "Only the first N samples.")] = None
    twins: Annotated[bool, typer.Option("--twins", help="Score the twins, and count expected words.")] = False
    cot: Annotated[bool, typer.Option("--cot", help="Ask for reasoning; score the final answer.")] = False
    ignore_case: Annotated[bool, typer.Option("--ignore-case", help="Fold letter case.")] = False
    boxes: Annotated[str, valued("SCALE", "Boxes in pixels, or from 0 to 1000: pixels or 1000.")] = "pixels"
    box_level: Annotated[str, valued("LEVEL", "What predicted boxes enclose: line or word.")] = "line"
    workers: WorkersOption = None

    def opened(self, dataset: str) -> "tuple[EvaluationSet, list[str], Scorer, Frame | None]":
        from ocrgen.evaluate.source import EvaluationSet
        from ocrgen.evaluate.tasks import Scorer, frame_named, task_names

        source, scorer = (
            EvaluationSet(dataset, self.lang, self.twins, self.limit),
            Scorer(self.ignore_case, self.box_level),
        )
        return source, task_names(self.tasks.split(",")), scorer, frame_named(self.boxes)


def _with_shared(command: Callable[..., None]) -> Callable[..., None]:
    """Put the fields of `_Shared` in the place of a command's first parameter."""
    fields = inspect.signature(_Shared).parameters

    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        command(_Shared(**{name: arguments.pop(name) for name in fields}), **arguments)

    _, *own = inspect.signature(command).parameters.values()
    vars(gathered)["__signature__"] = inspect.Signature([*own, *fields.values()])
    return gathered


def register(app: typer.Typer) -> None:
    app.command()(_with_shared(evaluate))
    app.command()(_with_shared(compare))


def evaluate(
    shared: _Shared,
    dataset: _Data,
    predictions: Annotated[Path | None, valued("FILE", "JSON Lines to score.")] = None,
    engine: Annotated[str, valued("E", "tesseract, rapidocr, hf:MODEL or openai:MODEL.")] = "",
    out: Annotated[
        Path | None, valued("FILE", "Save the engine's answers. The same command resumes.")
    ] = None,
    report: Annotated[Path | None, valued("FILE", "An HTML page of the worst samples.")] = None,
    ladder: Annotated[bool, typer.Option("--ladder", help="Read at long sides of 128 to 2048.")] = False,
    sizes: Annotated[str, valued("PIXELS", "Other long sides, such as 96,384.")] = "",
    adapter: Annotated[str, valued("DIR", "A LoRA adapter for hf:MODEL.")] = "",
    precision: Annotated[str, valued("P", "For hf: float32, the default on a CPU, or bfloat16.")] = "",
    max_side: Annotated[int, valued("PIXELS", "Shrink images for hf and openai.")] = 0,
    max_tokens: Annotated[int, valued("N", "The longest reply.")] = 2048,
    url: Annotated[str, typer.Option("--url", metavar="URL", help="By default OPENAI_BASE_URL.")] = "",
    concurrency: Annotated[int, valued("N", "Images at once; 0 lets the engine choose.")] = 0,
    retries: Annotated[int, valued("N", "For each request to a server.")] = 5,
    timeout: Annotated[float, valued("SECONDS", "For each request.")] = 300,
) -> None:
    """Score a predictions file, or run an engine and score that."""
    from ocrgen.evaluate import results, running, tabulating
    from ocrgen.evaluate.predictions import read_predictions
    from ocrgen.evaluate.report import REPORTS
    from ocrgen.models.engines import EngineSettings

    if bool(predictions) == bool(engine):
        raise OcrgenError("give either --predictions FILE or --engine E")
    if predictions and (out or ladder or sizes or adapter or precision or url or max_side):
        raise OcrgenError(
            "--out, --ladder, --sizes, --adapter, --precision, --url and --max-side need --engine"
        )
    usual = EngineSettings()
    if (retries, timeout) != (usual.retries, usual.timeout) and engine.partition(":")[0] in _NOT_SERVED:
        log("--retries and --timeout are not used: they are for the engine openai:MODEL")
    if predictions and (concurrency or max_tokens != usual.max_tokens):
        log("--concurrency and --max-tokens are not used: they need --engine")
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise OcrgenError(f"--report writes a web page; name it {report.stem}.html")
    if report:
        if out and out.resolve() == report.resolve():
            raise OcrgenError("--out and --report name the same file; give each its own")
        REPORTS.check([report], [predictions, Path(dataset)])
    source, tasks, scorer, frame = shared.opened(dataset)
    if predictions:
        answers = read_predictions(predictions, source, shared.cot, frame)
        reader = predictions.name
    else:
        reader = public_name(engine) + (f" with the adapter {last_name(adapter)}" if adapter else "")
        settings = EngineSettings(
            adapter,
            max_side,
            max_tokens,
            concurrency,
            url,
            retries=retries,
            timeout=timeout,
            precision=precision,
        )
        run = running.Run(engine, settings, shared.cot, [*running.LADDER * ladder, *_numbers(sizes)], frame)
        tasks = tasks or ["read"]
        with progress_bar("reading") as progress:
            answers = running.predict(source, run, tasks, out, progress)
    with progress_bar("scoring") as progress:
        result = results.evaluate(
            source,
            answers,
            tasks,
            scorer,
            report=report,
            reader=reader,
            workers=shared.workers,
            progress=progress,
        )
    if shared.as_json:
        print(json.dumps(result))
        return
    print(f"samples {result['samples']:,}, missing predictions {result['missing']:,}")
    _print_tables([tabulating.overall(result), *tabulating.breakdowns(result)])


def compare(
    shared: _Shared,
    dataset: _Data,
    first: Annotated[Path, typer.Argument(metavar="FIRST", help="The baseline's predictions.")],
    second: Annotated[Path, typer.Argument(metavar="SECOND", help="The other run's predictions.")],
) -> None:
    """Compare two runs on one dataset, with paired intervals."""
    from ocrgen.evaluate import results, tabulating
    from ocrgen.evaluate.predictions import read_predictions

    source, tasks, scorer, frame = shared.opened(dataset)
    runs = [read_predictions(path, source, shared.cot, frame) for path in (first, second)]
    result = results.compare(source, runs, tasks, scorer, shared.workers)
    if shared.as_json:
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
