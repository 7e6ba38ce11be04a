"""`--dry-run`: what a run would take, from its first samples. Nothing is written to its folder."""

import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ocrgen.core.seeds import stream
from ocrgen.pipeline.dataset import Dataset
from ocrgen.run import folder
from ocrgen.run.generation import TRIAL_PIECES, plan
from ocrgen.shards.statistics import Statistics
from ocrgen.shards.store import Location
from ocrgen.shards.workers import one_thread
from ocrgen.text import phrasebook

_PHRASES = 1000  # drawn in each language, to see how often two are the same


class Repeats(NamedTuple):
    lang: str
    samples: int
    source: str
    times: float  # how often the same text will come


class Estimate(NamedTuple):
    shards: int
    tried: int
    core_seconds: float
    size: int
    repeats: list[Repeats]
    licences: dict[str, dict[str, str]]


def estimate(
    dataset: Dataset, out: Location, count: int, shard_size: int | None, log: Callable[[str], None]
) -> Estimate:
    """Models prepare only what the samples that it tries need."""
    job, provenance = plan(dataset, out, count, shard_size, log, trial=True)
    folder.check(job)
    tried = range(min(count, TRIAL_PIECES * job.piece_size))
    pieces = job.in_pieces(tried)
    statistics, size = Statistics(), 0
    with one_thread():
        for indices in pieces:  # this pass also opens the fonts and pools, which a run does only once
            piece = job.draw(indices, dataset)
            statistics.merge(piece.statistics)
            size += len(piece.data)
        started = time.process_time()
        for indices in pieces:
            job.draw(indices, dataset)
        seconds = time.process_time() - started
    scale, weights = count / len(tried), dataset.recipe.lang or dict.fromkeys(dataset.mix.langs, 1.0)
    repeats = [
        _repeats(dataset, lang, round(count * weight / sum(weights.values())), statistics)
        for lang, weight in weights.items()
    ]
    return Estimate(
        len(job.shards), len(tried), seconds * scale, round(size * scale), repeats, provenance.licences
    )


def _repeats(dataset: Dataset, lang: str, samples: int, tried: Statistics) -> Repeats:
    corpus, vocabulary = dataset.resources.corpus, dataset.resources.vocabulary
    if corpus is None and dataset.draws_crops:
        draw = vocabulary.word if "word" in dataset.mix.kinds else vocabulary.line
        rng = stream("repeats", lang)
        counts = Counter(repr(draw(lang, "", rng, vocabulary.samples_for_quota)) for _ in range(_PHRASES))
        alike = sum(n * (n - 1) for n in counts.values()) / (_PHRASES * (_PHRASES - 1))
        return Repeats(lang, samples, "vocabulary", 1 + max(0, samples - 1) * alike)
    letters = corpus.characters(lang) if corpus else Counter("".join(phrasebook.patterns(lang).values()))
    available = sum(n for letter, n in letters.items() if not letter.isspace())
    each = sum(counts.total() for counts in tried.characters.values()) / tried.totals["samples"]
    each *= dataset.recipe.text.phrasebook_share if dataset.composes_prose else 1  # the rest never repeats
    return Repeats(lang, samples, "your text" if corpus else "phrasebook", samples * each / max(1, available))
