"""The samples to score: a dataset's, their twins', or other people's."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np
import orjson

from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import language
from ocrgen.core.sample import Sample, StoredLabels
from ocrgen.labels.record import LineRecord, Record
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.labelled import open_dataset
from ocrgen.shards.manifest import MEND
from ocrgen.shards.packing import decoded
from ocrgen.shards.store import Location

_GAP = 1 << 19  # bytes; reading past fewer is cheaper than seeking


class EvaluationSet:
    """`lang` picks samples of a generated dataset, and states the language of other data."""

    def __init__(self, location: Location, lang: str = "", twins: bool = False, limit: int | None = None):
        if limit is not None and limit < 1:
            raise OcrgenError("--limit must be at least 1")
        tags = [language(tag.strip()).tag for tag in lang.split(",") if tag.strip()]
        self.name, self.twins = str(location), twins
        self.dataset = dataset = open_dataset(location, tags[0] if tags else "en")
        chosen, self.marker, self._places = np.arange(len(dataset)), "", {}
        if isinstance(dataset, StoredDataset):
            self.identity = dataset.manifest.fingerprint
            self.fingerprint = self.identity[:12]
            self.marker = dataset.manifest.recipe["labels"]["marker"]
            if tags:
                chosen = np.unique(np.concatenate([dataset.indices(lang=tag) for tag in tags]))
        elif len(tags) > 1:
            raise OcrgenError(f"{location} does not record its languages; give --lang just one")
        else:
            self.identity = f"{dataset.path.resolve().name} {dataset.lang}"
            self.fingerprint = ""  # its folder may be renamed
            self._places = {key: index for index, key in enumerate(dataset.keys)}
        if twins and not (isinstance(dataset, StoredDataset) and "twin.json" in dataset.manifest.members):
            raise OcrgenError(f"{location} has no twins; generate it with --twin, or leave out --twins")
        if not len(chosen):
            raise OcrgenError(f"{location} has no sample in {lang}; choose another --lang")
        self.indices: list[int] = chosen[:limit].tolist()

    def key(self, index: int) -> str:
        return f"{index:09d}" if isinstance(self.dataset, StoredDataset) else self.dataset.keys[index]

    def index_of(self, key: str) -> int | None:
        if not isinstance(self.dataset, StoredDataset):
            return self._places.get(key)
        sound = key.isascii() and key.isdigit() and len(key) <= 9 and int(key) < len(self.dataset)
        return int(key) if sound else None

    def records(self, indices: Sequence[int], layout: bool = True) -> Iterator[Record]:
        """The records of samples in rising order. No image is decoded.

        Without `layout`, a sample that is wholly legible may come with no blocks, and its text as one line.
        """
        dataset = self.dataset
        if not isinstance(dataset, StoredDataset):
            yield from map(dataset.record, indices)
            return
        member, wanted = "twin.json" if self.twins else "json", set(indices)
        shard = dataset.manifest.shards[0]
        gap = 1 + _GAP * shard.count // max(1, shard.size)
        for run in np.split(indices, np.flatnonzero(np.diff(indices) > gap) + 1) if indices else ():
            for index, members in enumerate(dataset.scan(int(run[0]), int(run[-1]) + 1), int(run[0])):
                if index in wanted:
                    yield (self._parsed if layout else self._brief)(members[member], index)

    def sample(self, index: int) -> Sample:
        if not isinstance(self.dataset, StoredDataset):
            return self.dataset[index]
        members, prefix = self.dataset.members(index), "twin." * self.twins
        try:
            image = decoded(members[prefix + next(iter(members))])
        except ValueError:
            raise self._damaged(index) from None
        return Sample(image, StoredLabels(self._parsed(members[prefix + "json"], index)))

    def _parsed(self, data: bytes, index: int) -> Record:
        try:
            return orjson.loads(data)
        except ValueError:
            raise self._damaged(index) from None

    def _brief(self, data: bytes, index: int) -> Record:
        """Polygons are most of a page's record. No string holds these marks, as it escapes quotes."""
        start, end = data.find(b',"blocks":['), data.rfind(b'],"structure":')
        if not 0 < start < end or b'"legible":false' in data:
            return self._parsed(data, index)
        record = self._parsed(data[:start] + data[end + 1 :], index)
        # Scoring reads no other field of a legible line.
        record["lines"] = [cast(LineRecord, {"text": record["text"], "legible": True})]
        return record

    def _damaged(self, index: int) -> OcrgenError:
        return OcrgenError(f"sample {self.key(index)} of {self.name} is damaged; {MEND}")
