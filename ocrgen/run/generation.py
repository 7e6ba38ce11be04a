"""`ocrgen.generate`: from a recipe to a finished folder."""

import importlib.util
import logging
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ocrgen.core.errors import OcrgenError, missing_extra, unknown
from ocrgen.pipeline.dataset import MAX_INDEX, Dataset
from ocrgen.pipeline.prepare import Provenance, prepare
from ocrgen.recipe import RecipeSource
from ocrgen.run import folder
from ocrgen.run.cluster import ClusterOptions
from ocrgen.run.job import Job, identity_of, sizes_for
from ocrgen.run.local import run_locally
from ocrgen.run.on_slurm import run_on_slurm
from ocrgen.run.sources import Sources
from ocrgen.shards import card
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.manifest import CARD, Manifest
from ocrgen.shards.store import DatasetStore, Location
from ocrgen.shards.workers import worker_count
from ocrgen.tasks.questions import TASKS

EXECUTORS = ("local", "ray", "slurm")
_LIBRARIES = {"ray": "ray", "slurm": "submitit"}
MAX_SHARD_SIZE = MAX_SHARDS = 1_000_000
TRIAL_PIECES = 10  # that a dry run draws: 2,000 crops or 40 scenes
_PIECES_A_WORKER = 8  # fewer are drawn before another process has started
_LOG = logging.getLogger("ocrgen")

Log = Callable[[str], None]


@dataclass(frozen=True)
class GenerationResult:
    out: str
    drawn: int  # samples, in this call
    seconds: float
    manifest: Manifest | None  # None while other parts are unfinished

    def __repr__(self) -> str:
        return f"GenerationResult(out={self.out!r}, drawn={self.drawn}, finished={bool(self.manifest)})"


def generate(
    recipe: RecipeSource,
    out: Location,
    count: int,
    seed: int = 0,
    workers: int | None = None,
    shard_size: int | None = None,
    executor: str = "local",
    *,
    part: str | tuple[int, int] | None = None,
    address: str | None = None,
    jobs: int | None = None,
    sbatch: Sequence[str] | Mapping[str, object] = (),
    log: Log = _LOG.warning,
    progress: Callable[[int, int], None] | None = None,
    **overrides: Any,
) -> GenerationResult:
    """Write `count` samples to a folder or URL. The same call resumes, mends or, with more, extends it.

    `overrides` are recipe keys or the command's options. `log` is given notes for the user, and
    `progress` the samples that are done and their total.
    """
    started, cores, cluster = time.monotonic(), worker_count(workers), ClusterOptions(address, jobs, sbatch)
    share = check_executor(executor, part, cluster)
    if executor != "local" and not importlib.util.find_spec(_LIBRARIES[executor]):
        raise missing_extra(f"--executor {executor}", executor)
    dataset = Dataset(recipe, seed, **overrides)
    job, provenance = plan(dataset, out, count, shard_size, log)
    numbers = job.shards[share[0] :: share[1]]
    with folder.claimed(job, share):
        folder.sweep(job, share)
        # A cluster's tasks read the finished shards themselves, which spares this machine.
        todo = folder.lacking(job, numbers) if executor == "local" else list(numbers)
        total, drawn = job.samples_in(numbers), job.samples_in(todo)
        done = total - drawn

        def advance(samples: int) -> None:
            nonlocal done
            done += samples
            if progress:
                progress(done, total)

        advance(0)
        if executor == "local" or not todo:
            worthwhile = workers or max(1, drawn // (_PIECES_A_WORKER * job.piece_size))
            run_locally(job, todo, dataset, min(cores, worthwhile), advance)
        elif executor == "slurm":
            drawn = run_on_slurm(job, provenance, todo, cluster, workers, log, advance)
        else:
            from ocrgen.run.on_ray import run_on_ray

            drawn = run_on_ray(job, todo, address, workers, advance)
        folder.sweep(job, share)  # what lost workers left
        manifest = folder.finish(job, provenance)
    if manifest is None and share[1] == 1:
        raise OcrgenError(f"something else changed {job.store} during the run; run the same command again")
    for note in _closing_notes(job, manifest) if manifest else ():
        log(note)
    return GenerationResult(str(job.store), drawn, time.monotonic() - started, manifest)


def _closing_notes(job: Job, manifest: Manifest) -> Iterator[str]:
    if not card.declares(job.store.read_if_there(CARD), manifest):
        yield f"kept your {CARD}, whose header Hugging Face `datasets` cannot use; move it away to get a card"
    if 0 < len(job.recipe.tasks) < len(TASKS):  # `all` asks only for those that apply
        totals = StoredDataset(job.store.url).statistics.totals
        if idle := [task for task in job.recipe.tasks if not totals[f"asked_{task}"]]:
            yield f"--tasks {','.join(idle)} gave no question, since no sample has what it asks about"


def plan(
    dataset: Dataset, out: Location, count: int, shard_size: int | None, log: Log, trial: bool = False
) -> tuple[Job, Provenance]:
    """Check the numbers and do the work that comes once. Nothing is written to `out`."""
    store, (usual_size, piece_size) = DatasetStore.at(out), sizes_for(dataset)
    if not 1 <= count <= MAX_INDEX + 1:
        raise OcrgenError(f"--count must be from 1 to {MAX_INDEX + 1:,}")
    if not -(2**63) <= dataset.seed < 2**63:
        raise OcrgenError("--seed must fit in 64 bits")
    folder.check_version(store)
    if shard_size is None:
        stored = folder.stored_identity(store)
        shard_size = stored.shard_size if stored else usual_size
    if not (least := -(-count // MAX_SHARDS)) <= shard_size <= MAX_SHARD_SIZE:
        raise OcrgenError(f"--shard-size must be from {least:,} to {MAX_SHARD_SIZE:,}")
    needed = max(TRIAL_PIECES * piece_size, dataset.resources.vocabulary.samples_for_quota)
    provenance = prepare(dataset, min(count, needed) if trial else count, log)
    identity = identity_of(dataset, provenance.hashes, shard_size)
    sources = Sources.of(dataset, uses_models="models" in provenance.licences)
    return Job(dataset.recipe, identity, store, count, piece_size, sources), provenance


def check_executor(
    executor: str, part: str | tuple[int, int] | None, cluster: ClusterOptions
) -> tuple[int, int]:
    """Refuse options that do not go together, and return the part as (I, N)."""
    if executor not in EXECUTORS:
        raise unknown("executor", executor, EXECUTORS)
    cluster.check(executor)
    return _parsed_part(part)


def _parsed_part(part: str | tuple[int, int] | None) -> tuple[int, int]:
    text = "/".join(map(str, part)) if isinstance(part, tuple) else part or "0/1"
    match = re.fullmatch(r"(\d+)/(\d+)", text.strip())
    if not match or int(match[1]) >= int(match[2]):
        raise OcrgenError(f"--part {text} is not I/N with I counted from 0; four parts are 0/4 to 3/4")
    return int(match[1]), int(match[2])
