"""Measures with 95% bootstrap intervals, for all samples and for each group of them."""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from ocrgen.core.files import Json
from ocrgen.evaluate.scoring import Rows, Scores
from ocrgen.evaluate.tasks import FAMILIES

RESAMPLES = 1000
_MOST_UNITS = 1000


@functools.lru_cache(maxsize=4)
def _draws(units: int) -> np.ndarray:
    """How often each resample takes each unit. The first row takes each once: it is the data itself."""
    picks = np.random.default_rng(0).integers(units, size=(RESAMPLES, units))
    taken = np.bincount((picks + np.arange(RESAMPLES)[:, None] * units).ravel(), minlength=picks.size)
    return np.vstack([np.ones(units), taken.reshape(picks.shape)])


def resampled_sums(counts: np.ndarray) -> np.ndarray:
    """The sums of the rows, then of each resample. As many rows get the same draws, which pairs two runs."""
    if len(counts) > _MOST_UNITS:
        # Sums of random, equal bundles of samples vary as the samples' do, at a fixed cost.
        shuffled = counts[np.random.default_rng(0).permutation(len(counts))]
        counts = np.add.reduceat(shuffled, np.arange(_MOST_UNITS) * len(counts) // _MOST_UNITS)
    return _draws(len(counts)) @ counts


def _estimate(task: str, rows: Rows) -> dict[str, np.ndarray]:
    return FAMILIES[task].measures(resampled_sums(rows.counts))


def _summary(tasks: Mapping[str, Rows], baseline: Mapping[str, Rows] | None) -> Json:
    values: dict[str, Any] = {}
    intervals: dict[str, list[float]] = {}
    for task, rows in tasks.items():
        before = _estimate(task, baseline[task]) if baseline else {}
        for name, found in _estimate(task, rows).items():
            found = found - before.get(name, 0)
            if name not in values and np.isfinite(found[0]):
                values[name] = float(found[0])
                intervals[name] = np.quantile(found[np.isfinite(found)], (0.025, 0.975)).tolist()
    first = next(iter(tasks.values()))
    return {
        "samples": len(first.indices),
        "missing": int(first.missing.sum()),
        **values,
        "intervals": intervals,
    }


def summarise(scores: Scores, baseline: Scores | None = None) -> Json:
    """With a baseline on the same samples, each measure is the difference from it."""

    def among(tasks: Mapping[str, Rows], samples: np.ndarray) -> dict[str, Rows]:
        return {task: own for task, rows in tasks.items() if len((own := rows.among(samples)).indices)}

    before = baseline.tasks if baseline else {}
    by: dict[str, Json] = {
        "task": {task: _summary({task: rows}, before) for task, rows in scores.tasks.items()}
    }
    for (facet, name), samples in scores.groups.items():
        if tasks := among(scores.tasks, samples):
            by.setdefault(facet, {})[name] = _summary(tasks, among(before, samples))
    return {**_summary(scores.tasks, before), "by": by}
