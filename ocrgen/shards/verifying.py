"""Checking a whole dataset against its manifest and the format."""

import functools
import hashlib
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import orjson

from ocrgen.shards import card, schema, tar
from ocrgen.shards.checks import Inspector
from ocrgen.shards.manifest import CARD, STATISTICS, WIDS_INDEX, Manifest, Shard, read_manifest
from ocrgen.shards.shard_info import hashed, info_name, read_shard_info, sha256, table_name, unsealed
from ocrgen.shards.store import DatasetStore, Location
from ocrgen.shards.workers import results_of, worker_count

MAX_FAULTS_A_SHARD = 5
_WORTH_A_WORKER = 20_000_000  # bytes; less is checked before a process has started


class Verdict(NamedTuple):
    samples: int
    shards: int
    faults: list[str]


def verify(
    location: Location, workers: int | None = None, progress: Callable[[int, int], None] | None = None
) -> Verdict:
    """Read every byte. `progress` is given the samples done and their total."""
    store = DatasetStore.at(location)
    manifest = read_manifest(store)
    faults, languages = list(_folder_faults(store, manifest)), Counter[str]()
    size = sum(shard.size for shard in manifest.shards)
    workers = min(worker_count(workers), workers or 1 + size // _WORTH_A_WORKER)
    stripes = -(-workers // len(manifest.shards))
    context = store, manifest.fingerprint, manifest.recipe, manifest.version
    tasks = (
        functools.partial(
            _check_shard, *context, number, shard, number * manifest.shard_size, stripe, stripes
        )
        for number, shard in enumerate(manifest.shards)
        for stripe in range(stripes)
    )
    with results_of(tasks, workers) as results:
        for found, counted in results:
            faults += found
            languages += counted
            if progress:
                progress(languages.total(), manifest.count)
    if not faults and languages != manifest.languages:
        faults.append("manifest.json: its counts by language are not those of the samples")
    return Verdict(manifest.count, len(manifest.shards), list(dict.fromkeys(faults)))


def _folder_faults(store: DatasetStore, manifest: Manifest) -> Iterator[str]:
    listed = {shard.name for shard in manifest.shards}
    for name in sorted(store.sizes().keys() - listed):
        if name.startswith("shard-") and name.endswith(".tar"):
            yield f"{name}: the manifest does not list it; finish the run that wrote it, or remove it"
    if store.read_if_there(WIDS_INDEX) != orjson.dumps(manifest.wids_index()):
        yield f"{WIDS_INDEX}: missing, or at odds with the manifest"
    if card.is_lost(store.read_if_there(CARD), manifest):
        yield f"{CARD}: missing or damaged"
    if (unsealed(store.read_if_there(STATISTICS)) or {}).get("languages") != manifest.languages:
        yield f"{STATISTICS}: missing or damaged"


def _check_shard(
    store: DatasetStore,
    fingerprint: str,
    recipe: dict[str, Any],
    version: str,
    number: int,
    shard: Shard,
    start: int,
    stripe: int,
    stripes: int,
) -> tuple[list[str], Counter[str]]:
    """Workers that share a shard each read all of it, and look into every `stripes`-th sample."""
    checksum, faults, languages = hashlib.sha256(), list[str](), Counter[str]()
    suffixes, inspector = schema.members(recipe), Inspector(recipe, version)
    try:
        if (size := store.size(shard.name)) != shard.size:
            raise ValueError(f"it has {size:,} bytes, not {shard.size:,}")
        found = tar.unpacked(hashed(store.chunks(shard.name), checksum.update), strict=True)
        for index in range(start, start + shard.count):
            files = {name: content for _, name, content in itertools.islice(found, len(suffixes))}
            if list(files) != [f"{index:09d}.{suffix}" for suffix in suffixes]:
                raise ValueError(f"sample {index} should have {', '.join(suffixes)}, but has {list(files)}")
            if index % stripes == stripe and len(faults) < MAX_FAULTS_A_SHARD:
                members = dict(zip(suffixes, files.values(), strict=True))
                if own := [f"sample {index}: {fault}" for fault in inspector.faults(index, members)]:
                    faults += own
                else:
                    languages[orjson.loads(members["json"])["lang"]] += 1
        if next(found, None):
            raise ValueError(f"it holds more than {shard.count} samples")
        if checksum.hexdigest() != shard.sha256:
            raise ValueError("its checksum is not the manifest's")
    except (FileNotFoundError, ValueError) as error:
        faults.insert(0, "it is missing" if isinstance(error, FileNotFoundError) else str(error))
    faults = [f"{shard.name}: {fault}" for fault in faults[:MAX_FAULTS_A_SHARD]]
    info = read_shard_info(store, fingerprint, number)
    if info is None or info.sha256 != shard.sha256:
        faults.append(f"{info_name(number)}: missing, damaged or at odds with the manifest")
    elif sha256([store.read_if_there(table_name(number))]) != info.table_sha256:
        faults.append(f"{table_name(number)}: missing or damaged")
    return faults, languages
