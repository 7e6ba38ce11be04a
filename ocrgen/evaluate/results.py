"""`evaluate` and `compare`, as Python functions."""

from collections.abc import Sequence
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import Json
from ocrgen.evaluate.predictions import OWN_SIZE, Answers, Predictions
from ocrgen.evaluate.report import write_report
from ocrgen.evaluate.scoring import Progress, score
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.summary import summarise
from ocrgen.evaluate.tasks import FAMILIES, Scorer

_ALWAYS = ("samples", "missing", "completeness", "hallucination", "bleu1", "cer", "wer")


def evaluate(
    source: EvaluationSet,
    predictions: Predictions,
    tasks: Sequence[str],
    scorer: Scorer,
    *,
    report: Path | None = None,
    reader: str = "Predictions",
    workers: int | None = None,
    progress: Progress | None = None,
) -> Json:
    """Score the tasks named, or by default all that are answered anywhere. The report names `reader`."""
    by_size = predictions or {OWN_SIZE: {}}
    scored = _tasks(source, tasks, *by_size.values())
    scores = {
        size: score(source, by_size[size], scored, scorer, workers, progress) for size in sorted(by_size)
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
        write_report(report, source, reader, by_size[main], scores[main], result, scorer)
    return result


def compare(
    source: EvaluationSet,
    runs: Sequence[Predictions],
    tasks: Sequence[str],
    scorer: Scorer,
    workers: int | None = None,
) -> Json:
    """Both runs' results, and the second less the first, with intervals from the same resamples."""
    answers = [run.get(_main_size(run), {}) for run in runs]
    named, others = (_tasks(source, tasks, own) for own in answers)
    shared = [task for task in named if task in others]
    if not shared:
        raise OcrgenError("the two runs answer no task in common; compare runs of the same --tasks")
    before, after = (score(source, own, shared, scorer, workers) for own in answers)
    return {"first": summarise(before), "second": summarise(after), "difference": summarise(after, before)}


def _main_size(predictions: Predictions) -> int:
    return OWN_SIZE if OWN_SIZE in predictions else max(predictions, default=OWN_SIZE)


def _tasks(source: EvaluationSet, named: Sequence[str], *runs: Answers) -> list[str]:
    answered = {task for answers in runs for own in answers.values() for task in own}
    tasks = set(named) or answered or {"read"}
    if "read" in tasks:
        tasks |= answered & {"detect"} | ({"surprise"} if source.twins else set())
    return [task for task in FAMILIES if task in tasks]
