"""Drawing shards on a Ray cluster, one shard to a task."""

import contextlib
import itertools
import logging
import os
import secrets
import site
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ocrgen.core.errors import OcrgenError
from ocrgen.models.hub import first_line
from ocrgen.run.cluster import drawn_by, last_line, work
from ocrgen.run.job import Job
from ocrgen.shards.workers import ONE_THREAD, worker_count

MAX_RETRIES = 10  # of a shard whose worker or node is lost
# Ray would keep its own in the stand-in home, which workers do not have. A process uses one for good.
_TOKEN = secrets.token_hex(32)
_HOMES = "HOME", "USERPROFILE"


@contextlib.contextmanager
def private_environment() -> Iterator[None]:
    """A Ray that starts in here gives the loopback address as its own, and calls out to nothing.

    Even with usage statistics off, Ray asks cloud metadata services where it is running, unless it finds
    a cluster's configuration in the home folder. So it gets a home with an empty one.
    """
    with tempfile.TemporaryDirectory() as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        private = {
            **dict.fromkeys(_HOMES, home),
            "PYTHONUSERBASE": site.getuserbase(),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_AUTH_TOKEN": os.environ.get("RAY_AUTH_TOKEN", _TOKEN),
            # Under `uv run`, Ray would copy the current folder, datasets and all, and install it afresh.
            "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
        }
        before = _variables(private)
        os.environ.update(private)
        try:
            yield
        finally:
            for name in private.keys() - before.keys():
                del os.environ[name]
            os.environ.update(before)


def _variables(names: Iterable[str]) -> dict[str, str]:
    return {name: os.environ[name] for name in names if name in os.environ}


@contextlib.contextmanager
def _connected(address: str | None, workers: int | None) -> Iterator[Any]:
    address = address or os.environ.get("RAY_ADDRESS") or "local"  # `ray job submit` sets it
    options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    if address == "local":
        options |= {
            "num_cpus": worker_count(workers),
            "include_dashboard": False,
            "runtime_env": {"env_vars": _variables(_HOMES)},
        }
    with private_environment() if address == "local" else contextlib.nullcontext():
        import ray

        if ray.is_initialized():  # the caller's connection, which stays theirs
            yield ray
            return
        try:
            ray.init(address, **options)
        except Exception as error:  # Ray raises the bare class when a node is slow to start
            raise OcrgenError(
                f"cannot use Ray at {address} ({first_line(error)}); check --address, or leave out --executor"
            ) from None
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
            raise OcrgenError(
                f"Ray failed: {last_line(str(error))}; check that every node has this ocrgen, then run again"
            ) from None
        finally:
            for unfinished in running:
                ray.cancel(unfinished)
