"""A run's folder: whose it is, which shards it lacks, and the files that finish it."""

import contextlib
import errno
import functools
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import filelock
import orjson
from pydantic import ValidationError

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.prepare import Provenance
from ocrgen.run.job import Job, differences, shard_numbers
from ocrgen.shards import card, schema
from ocrgen.shards.manifest import CARD, MANIFEST, STATISTICS, WIDS_INDEX, DatasetIdentity, Manifest, Shard
from ocrgen.shards.shard_info import info_name, read_shard_info, sealed, shard_name, unsealed
from ocrgen.shards.statistics import Statistics
from ocrgen.shards.store import HIDDEN, PARTIAL, DatasetStore
from ocrgen.shards.workers import in_order

_RUN = f"{HIDDEN}/run.json"
_PATIENCE = 2  # seconds; parts that start together look at the same old locks
_NO_LOCKS = errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP
_THREADS = 8  # for hashing and for a remote store's latency


def stored_identity(store: DatasetStore) -> DatasetIdentity | None:
    """That of the run in a folder. It is kept twice, so that either copy can mend the other."""
    for name in (_RUN, MANIFEST):
        with contextlib.suppress(ValidationError):
            return DatasetIdentity.model_validate(unsealed(store.read_if_there(name)))
    return None


def check_version(store: DatasetStore) -> None:
    """Refuse a folder that another version wrote. It needs no job, and so can come before any slow work."""
    if (stored := stored_identity(store)) and stored.version != ocrgen.__version__:
        raise OcrgenError(
            f"{store} was written by ocrgen {stored.version}, whose samples differ from this version's; "
            "it still opens, but to resume, mend or extend it, install that version, or else "
            "choose another --out"
        )


def check(job: Job) -> None:
    """Refuse a folder in which the run would overwrite or strand anything. This writes nothing."""
    store, elsewhere = job.store, "choose another --out"
    if store.is_local and Path(store.url).is_file():
        raise OcrgenError(f"{store} is a file; give a folder as --out")
    names = store.sizes()
    if stored := stored_identity(store):
        check_version(store)
        if changes := list(differences(stored, job.identity)):
            raise OcrgenError(
                f"{store} holds another run: {'; '.join(changes[:3])}; undo that, or {elsewhere}"
            )
    elif others := sorted(name for name in names if not name.startswith(".") and name != "lost+found"):
        # With both copies of the identity damaged, a shard's info can show that the folder is this run's.
        infos = (read_shard_info(store, job.identity.fingerprint, number) for number in shard_numbers(names))
        if not any(one and one.samples == len(job.indices(one.number)) for one in infos):
            raise OcrgenError(f"{store} holds other files, such as {others[0]}; empty it, or {elsewhere}")
    job.check_count(names)


@contextlib.contextmanager
def claimed(job: Job, part: tuple[int, int]) -> Iterator[None]:
    """Make the folder this run's. Where there are no locks, runs that overlap write the same bytes."""
    store, identity = job.store, sealed(job.identity.model_dump())
    check(job)
    store.create(_RUN, identity)
    with _lock(store, part):
        check(job)  # another run may have got in first
        if store.read(_RUN) != identity:
            store.write(_RUN, identity)
        yield


@contextlib.contextmanager
def _lock(store: DatasetStore, part: tuple[int, int]) -> Iterator[None]:
    """Parts of one division share a folder. Runs that divide it otherwise would write the same shards."""
    with contextlib.ExitStack() as held:
        try:
            if store.is_local:
                own = store.path(f"{HIDDEN}/lock-{part[0]}-of-{part[1]}")
                held.enter_context(filelock.FileLock(own, blocking=False, fallback_to_soft=False))
                for name in store.sizes(HIDDEN):
                    if name.startswith("lock-") and not name.endswith(f"-of-{part[1]}"):
                        other = store.path(f"{HIDDEN}/{name}")
                        with filelock.FileLock(other, timeout=_PATIENCE, fallback_to_soft=False):
                            pass
        except filelock.Timeout:
            raise OcrgenError(
                f"another run is writing to {store}; wait for it, or choose another --out"
            ) from None
        except OSError as error:  # go on as at a URL, since a lock made of a file would outlive a killed run
            if error.errno not in _NO_LOCKS:
                raise
        yield


def _threaded(function: Callable[[int], Any], numbers: Iterable[int]) -> Iterator[Any]:
    with ThreadPoolExecutor(_THREADS) as pool:
        yield from in_order(pool.submit, (functools.partial(function, n) for n in numbers), _THREADS)


def lacking(job: Job, numbers: Iterable[int]) -> list[int]:
    """Those of the shards that are missing or damaged."""
    numbers = list(numbers)
    # A cluster's task has one shard, and is spared the listing.
    present = job.store.sizes() if len(numbers) > 1 else set(map(shard_name, numbers))
    written = [number for number in numbers if shard_name(number) in present]
    done = {number for number, sound in zip(written, _threaded(job.is_done, written), strict=True) if sound}
    return [number for number in numbers if number not in done]


def sweep(job: Job, part: tuple[int, int]) -> None:
    """Remove what killed runs and workers left half written. Other parts may be writing their own files."""
    for name in job.store.sizes(PARTIAL):
        number = re.match(r"(?:shard-)?(\d+)\.", name)
        if part[1] == 1 or (number and int(number[1]) % part[1] == part[0]):
            job.store.remove(f"{PARTIAL}/{name}")


def finish(job: Job, provenance: Provenance) -> Manifest | None:
    """Write the manifest and its companions, if every shard is there."""
    store, sizes, hidden = job.store, job.store.sizes(), job.store.sizes(HIDDEN)
    job.check_count(sizes)
    if any(info_name(number).removeprefix(f"{HIDDEN}/") not in hidden for number in job.shards):
        return None
    shards, statistics, environments = [], Statistics(), []
    infos = _threaded(functools.partial(read_shard_info, store, job.identity.fingerprint), job.shards)
    for number, info in enumerate(infos):
        name = shard_name(number)
        size = sizes.get(name) or store.sizes().get(name)  # another part may have just written it
        if info is None or (info.samples, info.size) != (len(job.indices(number)), size):
            return None
        shards.append(Shard(name=name, count=info.samples, size=info.size, sha256=info.sha256))
        statistics.merge(Statistics.from_json(info.statistics))
        if info.environment not in environments:
            environments.append(info.environment)
    counts = statistics.to_json()
    manifest = Manifest(
        **job.identity.model_dump(),
        count=job.count,
        members=schema.members(job.identity.recipe),
        **{name: counts[name] for name in ("languages", "kinds", "rejections")},
        licences=provenance.licences,
        passed_over=provenance.passed_over | {"markdown": statistics.left_out},
        environments=environments,
        mixed_environments=len(environments) > 1,
        shards=shards,
    )
    job.check_count()  # reading every shard's info takes a while
    store.write(STATISTICS, sealed(counts))
    store.write(WIDS_INDEX, orjson.dumps(manifest.wids_index()))
    if card.is_lost(store.read_if_there(CARD), manifest):
        store.write(CARD, card.card(manifest))
    store.write(MANIFEST, sealed(manifest.model_dump(), indent=True))
    job.check_count()  # a larger run that ended just now has lost its manifest, which must not go unsaid
    return manifest
