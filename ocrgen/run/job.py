"""A run as any worker sees it: what to draw, and where each shard goes."""

import functools
import hashlib
import re
import time
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import orjson

import ocrgen
from ocrgen.core.cache import Cache, check_unchanged
from ocrgen.core.errors import OcrgenError
from ocrgen.pipeline.dataset import Dataset
from ocrgen.pipeline.prepare.provenance import input_hashes
from ocrgen.recipe import Recipe
from ocrgen.run.sources import Sources
from ocrgen.shards.manifest import MANIFEST, DatasetIdentity
from ocrgen.shards.packing import Piece, pack
from ocrgen.shards.shard_info import is_sound, read_shard_info, unsealed, write_shard
from ocrgen.shards.store import DatasetStore
from ocrgen.text.corpus import downloads

# Samples in a shard, and in a piece: about a quarter of a second's work.
_CROP_SIZES, _SCENE_SIZES = (5000, 500), (250, 8)


def sizes_for(dataset: Dataset) -> tuple[int, int]:
    return _CROP_SIZES if dataset.draws_crops else _SCENE_SIZES


def identity_of(dataset: Dataset, hashes: dict[str, str], shard_size: int) -> DatasetIdentity:
    recipe = dataset.recipe.without_paths()
    recipe.pop("description")
    inputs = dict(sorted(hashes.items()))
    # The recipe's keys are not sorted: the order of weights decides what is drawn.
    fingerprint = hashlib.sha256(orjson.dumps([ocrgen.__version__, dataset.seed, recipe, inputs])).hexdigest()
    return DatasetIdentity(
        version=ocrgen.__version__,
        fingerprint=fingerprint,
        seed=dataset.seed,
        shard_size=shard_size,
        recipe=recipe,
        inputs=inputs,
    )


def shard_numbers(names: Iterable[str]) -> list[int]:
    return [int(match[1]) for name in names if (match := re.fullmatch(r"shard-(\d{6,})\.tar", name))]


def differences(old: DatasetIdentity, new: DatasetIdentity) -> Iterator[str]:
    """What changed, in the user's terms."""
    yield from _changed(
        "", {"ocrgen": old.version, "seed": old.seed}, {"ocrgen": new.version, "seed": new.seed}
    )
    yield from _changed("", old.recipe, new.recipe)
    for name in sorted(old.inputs.keys() | new.inputs.keys()):
        if old.inputs.get(name) != new.inputs.get(name):
            yield f"the {name} changed"
    yield from _changed("--shard-size", old.shard_size, new.shard_size)


def _changed(path: str, old: Any, new: Any) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key in old:
            yield from _changed(f"{path}.{key}".lstrip("."), old[key], new[key])
    elif (before := orjson.dumps(old).decode()) != (after := orjson.dumps(new).decode()):
        yield f"{path or 'the recipe'} was {before[:60]} and is now {after[:60]}"


@dataclass(frozen=True, eq=False)
class Job:
    recipe: Recipe
    identity: DatasetIdentity
    store: DatasetStore
    count: int
    piece_size: int
    sources: Sources
    started: float = field(default_factory=time.time)
    token: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __hash__(self) -> int:
        return hash(self.token)

    def __eq__(self, other: object) -> bool:
        """A copy that arrives with each task finds what the worker opened for the first."""
        return isinstance(other, Job) and other.token == self.token

    @property
    def shards(self) -> range:
        return range(-(-self.count // self.identity.shard_size))

    def indices(self, number: int) -> range:
        size = self.identity.shard_size
        return range(number * size, min((number + 1) * size, self.count))

    def samples_in(self, numbers: Iterable[int]) -> int:
        return sum(len(self.indices(number)) for number in numbers)

    def pieces(self, number: int) -> list[range]:
        return self.in_pieces(self.indices(number))

    def in_pieces(self, indices: range) -> list[range]:
        return [indices[at : at + self.piece_size] for at in range(0, len(indices), self.piece_size)]

    def is_done(self, number: int) -> bool:
        return is_sound(self.store, self.identity.fingerprint, number, len(self.indices(number)))

    def check_count(self, names: Iterable[str] | None = None) -> None:
        """Refuse to shorten the dataset, whose files are `names`. With no lock, it may grow at any time."""
        store = self.store
        last = max(shard_numbers(store.sizes() if names is None else names), default=-1)
        if last < self.shards[-1]:
            return
        info = read_shard_info(store, self.identity.fingerprint, last)
        listed = (unsealed(store.read_if_there(MANIFEST)) or {}).get("count", 0)
        held = max(last * self.identity.shard_size + (info.samples if info else 1), listed)
        if held > self.count:
            raise OcrgenError(
                f"{store} already reaches {held:,} samples, and none is ever removed; "
                f"give at least --count {held}, or choose another --out"
            )

    def draw(self, indices: range, dataset: Dataset | None = None) -> Piece:
        try:
            return pack((dataset or _opened(self)).samples(indices), self.identity.recipe)
        except Exception:
            self.sources.check_fonts(Cache.at(self.recipe.cache))  # it may be the cause
            raise

    def write(self, number: int, pieces: Iterable[Piece] | None = None) -> None:
        def checked() -> Iterator[Piece]:
            yield from map(self.draw, self.pieces(number)) if pieces is None else pieces
            self.sources.check_fonts(Cache.at(self.recipe.cache))  # before the shard appears
            check_unchanged(self.started)
            if len(self.indices(number)) < self.identity.shard_size:
                self.check_count()  # a larger run's shard of this number holds more

        write_shard(self.store, self.identity.fingerprint, number, checked())


@functools.lru_cache(maxsize=1)
def _opened(job: Job) -> Dataset:
    """A worker's own dataset, unless it would draw other samples than the run's."""
    with downloads.forbidden():
        dataset, wanted = Dataset(job.recipe, job.identity.seed), job.identity
    own = identity_of(dataset, wanted.inputs | input_hashes(dataset), wanted.shard_size)
    if change := next(differences(wanted, own), ""):
        raise OcrgenError(
            f"a worker differs from the run: {change}; give every machine the same ocrgen and files, "
            "and leave them alone during a run"
        )
    job.sources.check_cache(dataset.resources.cache)
    return dataset
