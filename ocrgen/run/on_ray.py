"""Drawing shards on a Ray cluster, one shard to a task."""

import contextlib
import itertools
import logging
import os
import secrets
import site
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

from ocrgen.core.errors import OcrgenError
from ocrgen.models.hub import first_line
from ocrgen.run.cluster import drawn_by, work
from ocrgen.run.job import Job
from ocrgen.shards.workers import ONE_THREAD, worker_count

MAX_RETRIES = 10  # of a shard whose worker or node is lost
# Ray would keep its own in the stand-in home, which workers do not have. A process uses one for good.
_TOKEN = secrets.token_hex(32)


@contextlib.contextmanager
def private_environment() -> Iterator[None]:
    """A Ray that starts in here gives the loopback address as its own, and calls out to nothing.

    Even with usage statistics off, Ray asks cloud metadata services where it is running, unless it finds
    a cluster's configuration in the home folder. So it gets a home with an empty one.
    """
    with tempfile.TemporaryDirectory() as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        quiet = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_USAGE_STATS_REPORT_URL": ""}
        homes = {"HOME": home, "USERPROFILE": home, "PYTHONUSERBASE": site.getuserbase()}
        token = os.environ.get("RAY_AUTH_TOKEN", _TOKEN)
        closed = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_AUTH_TOKEN": token}
        with mock.patch.dict(os.environ, {**quiet, **homes, **closed}):
            yield


@contextlib.contextmanager
def _connected(address: str | None, workers: int | None) -> Iterator[Any]:
    real_home = {name: os.environ[name] for name in ("HOME", "USERPROFILE") if name in os.environ}
    with contextlib.nullcontext() if address else private_environment():
        import ray

        if ray.is_initialized():  # the caller's connection, which stays theirs
            yield ray
            return
        local = {
            "num_cpus": worker_count(workers),
            "include_dashboard": False,
            "runtime_env": {"env_vars": real_home},
        }
        options: dict[str, Any] = {} if address else local
        try:
            ray.init(address or "local", logging_level=logging.ERROR, log_to_driver=False, **options)
        except Exception as error:  # Ray raises the bare class when a node is slow to start
            raise OcrgenError(f"cannot use Ray at {address or 'this machine'}: {first_line(error)}") from None
        try:
            yield ray
        finally:
            ray.shutdown()


def run_on_ray(
    job: Job, numbers: Sequence[int], address: str | None, workers: int | None, advance: Callable[[int], None]
) -> int:
    """Returns how many samples were drawn. `workers` limits the tasks that run at once."""
    drawn, waiting, running = 0, iter(numbers), dict[Any, int]()
    with _connected(address, workers) as ray:
        task = ray.remote(num_cpus=1, max_retries=MAX_RETRIES, runtime_env={"env_vars": ONE_THREAD})(work)
        shared = ray.put(job)
        try:
            while True:
                # Twice the cores, so that an autoscaler sees demand and new nodes find work.
                room = workers or 2 * max(1, int(ray.cluster_resources().get("CPU", 0)))
                for number in itertools.islice(waiting, max(0, room - len(running))):
                    running[task.remote(shared, [number], 1)] = number
                if not running:
                    return drawn
                for finished in ray.wait(list(running), timeout=1)[0]:
                    drawn += drawn_by(ray.get(finished))
                    advance(job.samples_in([running.pop(finished)]))
        except ray.exceptions.RayError as error:
            cause = str(error).strip().splitlines()[-1]
            raise OcrgenError(
                f"Ray failed: {cause}; check that every node has this ocrgen, then run again"
            ) from None
        finally:
            for unfinished in running:
                ray.cancel(unfinished)
