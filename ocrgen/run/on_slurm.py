"""Drawing shards in a Slurm job array, many shards to a task."""

import contextlib
import dataclasses
import functools
import io
import os
import posixpath
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.prepare import Provenance
from ocrgen.run import folder
from ocrgen.run.cluster import ClusterOptions, drawn_by, last_line, work
from ocrgen.run.job import Job
from ocrgen.shards.shard_info import info_name
from ocrgen.shards.store import HIDDEN, DatasetStore
from ocrgen.shards.workers import ONE_THREAD
from ocrgen.text.corpus import downloads

DEFAULT_JOBS = 16
_OUT = "OCRGEN_OUT"  # a URL with credentials reaches the tasks in this variable, and so in no file
MAX_IDLE_ROUNDS = 3  # of submitting lost tasks again, with no shard gained
_LONGEST_PAUSE = 30  # seconds between questions to the controller
# With these, sbatch prints no job that submitit can read, or none that squeue then lists.
_HIDE_THE_JOB = ("clusters", "parsable", "quiet", "test_only", "wait", "wrap")
_USUAL_WAITS = {"None", "Priority", "Resources", "Prolog", "JobArrayTaskLimit"}  # of squeue's reasons


def sbatch_options(given: Sequence[str] | Mapping[str, object]) -> dict[str, object]:
    """From `partition=cpu`, `--time=4:00:00` or `exclusive`, named as submitit names them."""
    if not isinstance(given, Mapping):
        pairs = (option.partition("=") for option in ([given] if isinstance(given, str) else given))
        given = {name: value if equals else True for name, equals, value in pairs}
    options = {name.lstrip("-").replace("-", "_"): value for name, value in given.items()}
    options = {name: value for name, value in options.items() if value is not None and value is not False}
    for name, value in options.items():
        if not re.fullmatch(r"[a-z_]{2,}", name) or not str(value).isprintable():
            raise OcrgenError(
                f"--sbatch {name} is not an sbatch option's long name; write it as time=4:00:00"
            )
        if name in ("array", "output", "error", "nodes", "ntasks", "ntasks_per_node", "cpus_per_task"):
            raise OcrgenError(
                f"ocrgen sets sbatch's {name} itself; use --jobs, and --workers for each job's cores"
            )
        if name in _HIDE_THE_JOB:
            raise OcrgenError(f"ocrgen cannot follow a job submitted with --sbatch {name}; leave that out")
    return options


def run_on_slurm(
    job: Job,
    provenance: Provenance,
    numbers: Sequence[int],
    options: ClusterOptions,
    workers: int | None,
    log: Callable[[str], None],
    advance: Callable[[int], None],
) -> int:
    """Returns how many samples were drawn by the tasks that finished."""
    logs = Path(job.store.path(f"{HIDDEN}/slurm") if job.store.is_local else "ocrgen-slurm").absolute()
    logs.mkdir(0o700, parents=True, exist_ok=True)  # jobs and logs name the user's files
    cores, jobs = workers or 1, min(options.jobs or DEFAULT_JOBS, len(numbers))
    executor = _executor(logs, cores, jobs, sbatch_options(options.sbatch))
    shares, unseen, drawn, idle = [numbers[n::jobs] for n in range(jobs)], set(numbers), 0, 0

    def count_finished() -> None:
        present = job.store.sizes(HIDDEN)
        new = {number for number in unseen if posixpath.basename(info_name(number)) in present}
        unseen.difference_update(new)
        advance(job.samples_in(new))

    while shares:
        with _without_credentials(job) as sent:
            before, tasks = len(unseen), _submit(executor, [(sent, provenance, one, cores) for one in shares])
        array = tasks[0].job_id.partition("_")[0]
        log(f"submitted Slurm job {array}, an array of {len(tasks)}; logs are in {logs}")
        _wait(array, count_finished, log)
        results = list(map(_result, tasks))
        for task in tasks:  # it holds the inputs' paths, and would be published with the dataset
            task.paths.submitted_pickle.unlink(missing_ok=True)
        drawn += sum(drawn_by(result) for result in results if not isinstance(result, str))
        shares = [share for share, result in zip(shares, results, strict=True) if isinstance(result, str)]
        idle = idle + 1 if len(unseen) == before else 0
        if shares and idle == MAX_IDLE_ROUNDS:
            cause = max(result for result in results if isinstance(result, str))
            advice = "" if cause else ", and raise --sbatch time or mem if need be"
            raise OcrgenError(f"Slurm tasks keep failing ({cause or 'no result'}); see {logs}{advice}")
    return drawn


@contextlib.contextmanager
def _without_credentials(job: Job) -> Iterator[Job]:
    """The job as it may be written to a file, while the environment holds what that leaves out."""
    files = downloads.local(job.recipe.text.files, Cache.at(job.recipe.cache))  # a URL may hold a token
    text = job.recipe.text.model_copy(update={"files": files})
    job = dataclasses.replace(job, recipe=job.recipe.model_copy(update={"text": text}))
    if str(job.store) == job.store.url:
        yield job
        return
    os.environ[_OUT] = job.store.url
    try:
        yield dataclasses.replace(job, store=DatasetStore(_OUT))
    finally:
        del os.environ[_OUT]


def _task(job: Job, provenance: Provenance, numbers: Sequence[int], cores: int) -> int | Exception:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # submitit ignores it, and so would outlast `scancel`
    if job.store.url == _OUT:
        if _OUT not in os.environ:
            return OcrgenError("the tasks did not get the credentials of --out; give --sbatch export=ALL")
        job = dataclasses.replace(job, store=DatasetStore(os.environ[_OUT]))
    result = work(job, numbers, cores)
    if isinstance(result, int):
        folder.finish(job, provenance)  # the command that submitted it may be gone
    return result


def _executor(logs: Path, cores: int, jobs: int, sbatch: dict[str, object]) -> Any:
    import submitit

    for program in ("sbatch", "srun", "squeue", "scancel"):
        if not shutil.which(program):
            raise OcrgenError(f"{program} is not on the PATH; run this on a Slurm login node, or use --part")
    executor = submitit.SlurmExecutor(logs)
    executor.update_parameters(
        job_name="ocrgen",
        time=None,  # the partition's, where submitit would give five minutes
        wckey=None,  # a cluster that checks keys refuses submitit's own
        cpus_per_task=cores,
        array_parallelism=jobs,
        use_srun=False,
        setup=[f"export {name}={value}" for name, value in ONE_THREAD.items()],
        additional_parameters=sbatch,
    )
    return executor


def _submit(executor: Any, calls: list[tuple[Any, ...]]) -> list[Any]:
    from submitit.core.utils import FailedJobError, FailedSubmissionError

    try:
        with contextlib.redirect_stderr(io.StringIO()):  # submitit prints what it then raises
            return executor.map_array(_task, *zip(*calls, strict=True))
    except (FailedJobError, FailedSubmissionError) as error:
        said = " ".join(str(error).split())
        raise OcrgenError(f"sbatch refused the job: {said}; check --sbatch, --jobs and --workers") from None


def _wait(array: str, look: Callable[[], None], log: Callable[[str], None]) -> None:
    """submitit asks `sacct`, and so never learns of a killed task where accounting is off."""
    pause, tell_once = 0.5, functools.cache(log)
    try:
        while True:
            time.sleep(pause := min(pause * 1.2, _LONGEST_PAUSE))
            queue = _slurm("squeue", "--noheader", "--format=%T %r", f"--jobs={array}")
            look()
            if "Invalid job id" in queue.stderr or not (queue.returncode or queue.stdout.strip()):
                return
            if queue.returncode:  # a controller that is busy or restarting keeps its jobs
                tell_once(f"waiting for Slurm to answer ({last_line(queue.stderr)}); Ctrl-C stops the run")
            for reason in sorted(set(re.findall(r"^PENDING (.+)", queue.stdout, re.M)) - _USUAL_WAITS):
                tell_once(f"Slurm is holding job {array} back: {reason}")
    except (Exception, KeyboardInterrupt):  # a command that is killed leaves its tasks to finish
        _slurm("scancel", array)
        raise


def _slurm(*command: str) -> subprocess.CompletedProcess[str]:
    """Without the user's default filters, such as `SQUEUE_STATES`, which could hide the job."""
    plain = {
        name: value for name, value in os.environ.items() if not name.startswith(("SQUEUE_", "SCANCEL_"))
    }
    return subprocess.run(command, capture_output=True, text=True, env=plain)


def _result(task: Any) -> int | Exception | str:
    """What `_task` returned; else the error that ended it, which is empty if it was killed."""
    from submitit.core.utils import pickle_load

    try:
        outcome, value = pickle_load(task.paths.result_pickle)
    except FileNotFoundError:
        return ""
    return value if outcome == "success" else last_line(value)
