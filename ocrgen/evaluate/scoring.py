"""Counting every answer, and noting which samples belong to each language, kind and degradation."""

import functools
import gc
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ocrgen.core.errors import OcrgenError
from ocrgen.evaluate.predictions import Answers
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tasks import FAMILIES, NEED_LAYOUT, Answer, Scorer
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.workers import results_of, worker_count

Progress = Callable[[int, int], None]
_PIECE, _PIECE_OF_TABLES = 1000, 200  # samples for each task of a worker; aligning tables is slower
_WORTH_WORKERS = 3_000_000  # predicted characters, below which starting processes costs more than it saves


class Rows(NamedTuple):
    """One task's counts, with a row for each sample that has the task."""

    indices: np.ndarray
    counts: np.ndarray
    missing: np.ndarray

    def among(self, samples: np.ndarray) -> "Rows":
        keep = np.isin(self.indices, samples)
        return Rows(self.indices[keep], self.counts[keep], self.missing[keep])


@dataclass(frozen=True)
class Scores:
    tasks: dict[str, Rows]
    groups: dict[tuple[str, str], np.ndarray]  # the samples of, say, ("language", "de")


def score(
    source: EvaluationSet,
    answers: Answers,
    tasks: Sequence[str],
    scorer: Scorer,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Scores:
    chosen, count = source.indices, worker_count(workers)
    length = sum(len(answer.said or "") for own in answers.values() for answer in own.values())
    piece_size = _PIECE_OF_TABLES if "table" in tasks else _PIECE
    small = len(chosen) <= piece_size or length < _WORTH_WORKERS / (_PIECE / piece_size)
    if not isinstance(source.dataset, StoredDataset) or (workers is None and small):
        count = 1
    scorer = replace(scorer, marker=source.marker)
    jobs = (
        functools.partial(
            _piece, source, {i: answers.get(i, {}) for i in chosen[at : at + piece_size]}, tasks, scorer
        )
        for at in range(0, len(chosen), piece_size)
    )
    pieces: list[Scores] = []
    with results_of(jobs, count) as results:
        for piece in results:
            pieces.append(piece)
            if progress:
                progress(min(len(chosen), len(pieces) * piece_size), len(chosen))
    rows = {
        task: Rows(*map(np.concatenate, zip(*(piece.tasks[task] for piece in pieces), strict=True)))
        for task in FAMILIES
        if task in tasks
    }
    if not any(len(own.indices) for own in rows.values()):
        named = ",".join(tasks)
        raise OcrgenError(
            f"no sample of {source.name} has the task {named}; generate it with --tasks {named}"
        )
    names = sorted({name for piece in pieces for name in piece.groups})
    groups = {name: np.concatenate([p.groups[name] for p in pieces if name in p.groups]) for name in names}
    return Scores({task: own for task, own in rows.items() if len(own.indices)}, groups)


def _piece(source: EvaluationSet, answers: Answers, tasks: Sequence[str], scorer: Scorer) -> Scores:
    rows: dict[str, list[tuple[float, ...]]] = {task: [] for task in tasks}
    groups = defaultdict(list)
    records = source.records(list(answers), layout=any(task in NEED_LAYOUT for task in tasks))
    collecting = gc.isenabled()
    gc.disable()  # a page's record is thousands of small lists, which it would search again and again
    try:
        for (index, own), record in zip(answers.items(), records, strict=True):
            for task in tasks:
                answer = own.get("read" if task == "surprise" else task, Answer())
                if (counts := scorer.counts(record, task, answer)) is not None:
                    rows[task].append((index, answer.said is None, *counts))
            groups["language", record["lang"]].append(index)
            groups["kind", record["kind"]].append(index)
            for name in {degradation["name"] for degradation in record["degradations"]} or ("none",):
                groups["degradation", name].append(index)
            if kind := record.get("surprise", {}).get("kind"):
                groups["surprise", kind].append(index)
    finally:
        if collecting:
            gc.enable()
    tables = {
        task: np.array(rows[task], float).reshape(-1, 2 + len(FAMILIES[task].columns)) for task in tasks
    }
    return Scores(
        {
            task: Rows(table[:, 0].astype(int), table[:, 2:], table[:, 1] > 0)
            for task, table in tables.items()
        },
        {name: np.array(members) for name, members in groups.items()},
    )
