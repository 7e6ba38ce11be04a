"""Paging through a finished dataset, which may be extended or replaced meanwhile.

Opening one reads its manifest and statistics, and no more.
"""

import contextlib
import functools
import hashlib
import threading
from collections import Counter

import numpy as np
from pydantic import Field

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import Json
from ocrgen.core.languages import language
from ocrgen.core.settings import Settings
from ocrgen.shards.access import DamagedShard, StoredDataset
from ocrgen.shards.manifest import MANIFEST
from ocrgen.shards.packing import Members
from ocrgen.shards.statistics import Statistics
from ocrgen.shards.store import DatasetStore, Location
from ocrgen.web.showing import Indices, page_of

_CROP_PIXELS = 100_000  # pictures that are smaller on average get the denser grid
_LOCAL_PAUSE, _REMOTE_PAUSE = 1, 5  # seconds between looks at the manifest


class Filters(Settings):
    start: int = Field(0, ge=0, lt=2**63)
    lang: str = ""
    kind: str = ""
    degradation: str = ""

    def chosen(self, leave_out: str = "") -> dict[str, str]:
        return self.model_dump(exclude={"start", leave_out}, exclude_defaults=True)


class _Edition:
    """The dataset as one manifest describes it."""

    def __init__(self, location: Location, revision: str) -> None:
        self.revision = revision
        self.dataset = dataset = StoredDataset(location)
        # Tables are a few dozen bytes a sample. Kept, they make every filter after the first quick.
        vars(dataset)["table"] = functools.cache(dataset.table)
        self._indices = functools.lru_cache(maxsize=8)(dataset.indices)

    def matching(self, filters: Filters) -> Indices:
        return self._indices(**chosen) if (chosen := filters.chosen()) else range(len(self.dataset))

    def counts(self, name: str, filters: Filters, whole: dict[str, int]) -> dict[str, int]:
        """For each value of one filter, the samples that have it and pass the other filters."""
        if not (others := filters.chosen(leave_out=name)):
            return whole
        manifest, found = self.dataset.manifest, Counter(dict.fromkeys(whole, 0))
        indices = self._indices(**others)
        ends = np.searchsorted(indices, manifest.shard_size * np.arange(1, len(manifest.shards)))
        for number, rows in enumerate(np.split(indices % manifest.shard_size, ends)):
            table = self.dataset.table(number)
            if name == "degradation":
                values = table.degradations
                times = np.unpackbits(table.degraded[rows], axis=1, count=len(values)).sum(axis=0)
            else:
                values, column = (table.langs, table.lang) if name == "lang" else (table.kinds, table.kind)
                times = np.bincount(column[rows], minlength=len(values))
            found.update(dict(zip(values.tolist(), times.tolist(), strict=True)))
        return found


class Browser:
    Query = Filters

    def __init__(self, location: Location) -> None:
        self._store = DatasetStore.at(location)
        self._reading = contextlib.nullcontext() if self._store.is_thread_safe else threading.Lock()
        self._open = functools.lru_cache(maxsize=1)(functools.partial(_Edition, location))
        self._latest()

    def about(self) -> Json:
        try:
            with self._reading:
                revision = self._latest().revision
        except (OcrgenError, OSError) as error:  # a new fault is a change too
            revision = digest(str(error))
        pause = _LOCAL_PAUSE if self._store.is_local else _REMOTE_PAUSE
        return {"mode": "browse", "name": str(self._store), "revision": revision, "pause": pause}

    def blanks(self) -> Json:
        return {"blanks": []}

    def view(self, query: Filters) -> Json:
        with self._reading:
            edition = self._latest()
            manifest, matches = edition.dataset.manifest, edition.matching(query)
            try:
                statistics, notes = edition.dataset.statistics, []
            except OcrgenError as error:  # the samples can still be shown
                statistics, notes = Statistics(), [str(error)]
            wholes = {
                "kind": manifest.kinds,
                "lang": manifest.languages,
                "degradation": statistics.degradations,
            }
            counts = {name: edition.counts(name, query, whole) for name, whole in wholes.items()}
        crops = 0 < statistics.totals["pixels"] < _CROP_PIXELS * manifest.count
        return {
            **page_of(matches, query.start, crops),
            "count": manifest.count,
            "shards": len(manifest.shards),
            "seed": str(manifest.seed),
            "counts": counts,
            "names": {tag: language(tag).name for tag in manifest.languages},
            "notes": notes,
        }

    def indices(self, query: Filters) -> Indices:
        with self._reading:
            return self._edition.matching(query)

    def members(self, query: Filters, index: int) -> Members:
        with self._reading:
            try:
                return self._edition.dataset.members(index)
            except (DamagedShard, IndexError):  # it may only have changed since its manifest was read
                dataset = self._latest().dataset
            try:
                return dataset.members(index)
            except IndexError as error:
                raise OcrgenError(f"there is no sample {index}; {error}") from None

    def _latest(self) -> _Edition:
        self._edition = self._open(hashlib.sha256(self._store.read_if_there(MANIFEST)).hexdigest())
        return self._edition
