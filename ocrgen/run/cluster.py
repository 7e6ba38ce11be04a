"""What a cluster's task does, whichever scheduler started it."""

import platform
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ocrgen.core.errors import OcrgenError
from ocrgen.run import folder
from ocrgen.run.job import Job
from ocrgen.run.local import run_locally


class ClusterOptions(NamedTuple):
    address: str | None = None
    jobs: int | None = None
    sbatch: Sequence[str] | Mapping[str, object] = ()

    def check(self, executor: str) -> None:
        """An option that would be passed over in silence is a mistake."""
        for name, owner in (("address", "ray"), ("jobs", "slurm"), ("sbatch", "slurm")):
            if getattr(self, name) not in (None, (), [], {}) and executor != owner:
                raise OcrgenError(f"--{name} is for --executor {owner}; add that, or leave it out")
        if self.jobs is not None and self.jobs < 1:
            raise OcrgenError("--jobs must be at least 1")


def work(job: Job, numbers: Sequence[int], workers: int) -> int | OcrgenError | OSError:
    """Write those of the shards that are not sound, and return how many samples that took.

    A fault that the user can mend is returned, so that it reaches them without the scheduler's traceback.
    """
    try:
        if folder.stored_identity(job.store) != job.identity:
            raise OcrgenError(f"it cannot see {job.store}; give a shared folder or a URL as --out")
        todo = folder.lacking(job, numbers)
        run_locally(job, todo, None, workers, lambda samples: None)
    except OcrgenError as error:
        return OcrgenError(f"on {platform.node()}: {error}")
    except OSError as error:
        return error
    return job.samples_in(todo)


def last_line(traceback: str) -> str:
    return traceback.strip().rpartition("\n")[2].rstrip(".")


def drawn_by(result: int | Exception) -> int:
    if isinstance(result, Exception):
        raise result
    return result
