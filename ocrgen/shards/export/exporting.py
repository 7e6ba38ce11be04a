"""Running an export: checked samples in, and a folder that is complete or as it was."""

import contextlib
import hashlib
import json
import pkgutil
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.shards import tar
from ocrgen.shards.access import DamagedShard
from ocrgen.shards.export import FORMATS
from ocrgen.shards.export.base import Exporter, Options, Summary
from ocrgen.shards.manifest import MEND, Shard, read_manifest
from ocrgen.shards.packing import Members
from ocrgen.shards.shard_info import hashed
from ocrgen.shards.store import DatasetStore, Location
from ocrgen.shards.workers import WorkerLost, worker_count

SUMMARY = "export.json"
_WORTH_A_WORKER = 30_000_000  # bytes; less is cut up before a process has started
_UNFINISHED = ".unfinished"


def export(
    source: Location,
    format: str,
    out: Location,
    options: Options | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    workers: int | None = None,
) -> Summary:
    """Write the dataset at `source` to the folder `out` in one of `FORMATS`, and return the counts.

    `progress` is given the samples done and their total. `workers` cut out crops: by default one for each
    core, if the dataset is large enough.
    """
    options, summary = options or Options(), Summary(format)
    kind = _exporter_for(format, options)
    store, target = DatasetStore.at(source), DatasetStore.at(out)
    if not target.is_local:
        raise OcrgenError(f"{target} is not on a disk; export to a local folder, and upload that")
    manifest, home = read_manifest(store), Path(target.url)
    if options.twins and not manifest.recipe["twin"]:
        raise OcrgenError(f"{store} has no twins; leave out --twins, or generate it with --twin")
    size = sum(shard.size for shard in manifest.shards)
    cores = min(worker_count(workers), workers or 1 + size // _WORTH_A_WORKER)
    with _staged(home) as folder:
        exporter = kind(folder, home, manifest, options, summary)
        with exporter.files:
            exporter.start()
            _feed(exporter, store, cores, progress)
            exporter.finish()
        if not summary.written:
            reasons = "; ".join(f"{reason}: {count:,}" for reason, count in summary.left_out.most_common())
            raise OcrgenError(
                f"{format} can hold nothing of {store} ({reasons}); try another format or option"
            )
        origin = {"fingerprint": manifest.fingerprint, "seed": manifest.seed, "licences": manifest.licences}
        exporter.save(
            SUMMARY, json.dumps({**vars(summary), "options": vars(options), **origin}, indent=2).encode()
        )
    return summary


def _feed(
    exporter: Exporter, store: DatasetStore, workers: int, progress: Callable[[int, int], None]
) -> None:
    manifest, summary = exporter.manifest, exporter.summary
    unread: Iterator[Members] = iter(())  # of the shard that is open

    def samples() -> Iterator[Members]:
        nonlocal unread
        for shard in manifest.shards:
            for members in (unread := _checked_samples(store, shard, manifest.members)):
                yield members
                summary.samples += 1
                progress(summary.samples, manifest.count)

    try:
        exporter.add_all(samples(), workers)
    except WorkerLost:
        raise OcrgenError("a worker was killed, perhaps for lack of memory; give fewer --workers") from None
    except (ValueError, LookupError, TypeError):
        for _ in unread:  # if damage is the cause, the shard's checksum says so
            pass
        raise


def all_exporters() -> dict[str, type[Exporter]]:
    return {name: pkgutil.resolve_name(f"ocrgen.shards.export.{place}") for name, place in FORMATS.items()}


def _exporter_for(format: str, options: Options) -> type[Exporter]:
    if format not in FORMATS:
        raise unknown("format", format, FORMATS)
    exporters = all_exporters()
    for option, value in vars(options).items():
        if value and option not in exporters[format].takes:
            takers = ", ".join(name for name, kind in exporters.items() if option in kind.takes)
            raise OcrgenError(f"--{option} does not apply to {format}; it is for {takers}")
    return exporters[format]


def _checked_samples(store: DatasetStore, shard: Shard, suffixes: list[str]) -> Iterator[Members]:
    """Images are copied without being decoded, so only the checksum would show their damage."""
    digest = hashlib.sha256()
    with contextlib.suppress(FileNotFoundError, ValueError):
        chunks = hashed(store.chunks(shard.name), digest.update)
        contents = (content for _, _, content in tar.unpacked(chunks, strict=True))
        for sample in zip(*[contents] * len(suffixes), strict=True):
            yield dict(zip(suffixes, sample, strict=True))
        if digest.hexdigest() == shard.sha256:
            return
    raise DamagedShard(f"{store}/{shard.name} is missing, truncated or damaged; {MEND}")


@contextlib.contextmanager
def _staged(home: Path) -> Iterator[Path]:
    """A hidden folder to write in: inside `home`, which may be a mount point or the working folder."""
    folder, existed = home / _UNFINISHED, home.exists()
    taken = OcrgenError(f"{home} is not an empty folder; choose a new --out")
    if existed and (not home.is_dir() or any(path != folder for path in home.iterdir())):
        raise taken
    try:
        folder.mkdir(parents=True)
    except FileExistsError:
        raise OcrgenError(
            f"an export to {home} is running or was killed; delete {folder}, or choose another --out"
        ) from None
    try:
        yield folder
        if any(path != folder for path in home.iterdir()):
            raise taken
        # Images come before the labels that name them, and the summary last.
        for path in sorted(folder.iterdir(), key=lambda path: (path.is_file(), path.name == SUMMARY)):
            path.rename(home / path.name)
    except OSError as error:
        error.filename = error.filename or str(home)
        raise
    finally:
        shutil.rmtree(folder)
        if not existed and not any(home.iterdir()):
            home.rmdir()
