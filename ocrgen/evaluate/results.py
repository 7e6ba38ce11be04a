"""`evaluate` and `compare`, as Python functions."""

from collections.abc import Sequence
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.core.sample import Record
from ocrgen.evaluate.predictions import OWN_SIZE, Answers, Predictions
from ocrgen.evaluate.report import write_report
from ocrgen.evaluate.scoring import Progress, Scores, score
from ocrgen.evaluate.source import Source
from ocrgen.evaluate.summary import summarise
from ocrgen.evaluate.tasks import FAMILIES, Scorer

_ALWAYS = ("samples", "missing", "completeness", "hallucination", "bleu1", "cer", "wer")


def evaluate(
    source: Source,
    predictions: Predictions,
    tasks: Sequence[str] = (),
    *,
    ignore_case: bool = False,
    box_level: str = "line",
    report: Path | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Record:
    """Score the tasks named, or by default all that are answered anywhere."""
    scorer, by_size = Scorer(ignore_case, box_level, source.marker), predictions or {OWN_SIZE: {}}
    scored = _tasks(source, tasks, *by_size.values())
    scores = {
        size: _scored(source, by_size[size], scored, scorer, workers, progress) for size in sorted(by_size)
    }
    summaries = {size: summarise(own) for size, own in scores.items()}
    main = _main_size(by_size)
    result = dict.fromkeys(_ALWAYS) | summaries[main]
    if list(by_size) != [OWN_SIZE]:
        ladder = {
            str(size or "own"): {k: v for k, v in own.items() if k != "by"} for size, own in summaries.items()
        }
        result["by"] = {**summaries[main]["by"], "size": ladder}
    if report:
        write_report(report, source, by_size[main], scores[main], result)
    return result


def compare(
    source: Source,
    first: Predictions,
    second: Predictions,
    tasks: Sequence[str] = (),
    *,
    ignore_case: bool = False,
    box_level: str = "line",
) -> Record:
    """Both runs' results, and the second less the first, with intervals from the same resamples."""
    runs = [run.get(_main_size(run), {}) for run in (first, second)]
    named, others = (_tasks(source, tasks, run) for run in runs)
    shared = [task for task in named if task in others]
    if not shared:
        raise OcrgenError("the two runs answer no task in common; compare runs of the same --tasks")
    before, after = (
        _scored(source, run, shared, Scorer(ignore_case, box_level, source.marker)) for run in runs
    )
    return {"first": summarise(before), "second": summarise(after), "difference": summarise(after, before)}


def _main_size(predictions: Predictions) -> int:
    return OWN_SIZE if OWN_SIZE in predictions else max(predictions, default=OWN_SIZE)


def _tasks(source: Source, named: Sequence[str], *runs: Answers) -> list[str]:
    answered = {task for answers in runs for own in answers.values() for task in own}
    tasks = set(named) or answered or {"read"}
    if "read" in tasks:
        tasks |= answered & {"detect"} | ({"surprise"} if source.twins else set())
    return [task for task in FAMILIES if task in tasks]


def _scored(
    source: Source,
    answers: Answers,
    tasks: Sequence[str],
    scorer: Scorer,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Scores:
    scores = score(source, answers, tasks, scorer, workers, progress)
    if not scores.tasks:
        names = ",".join(tasks)
        raise OcrgenError(
            f"no sample of {source.name} has the task {names}; generate it with --tasks {names}"
        )
    return scores
