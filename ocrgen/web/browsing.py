"""Paging through a finished dataset. Opening one reads its manifest and statistics, and no more."""

import functools

from pydantic import Field

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import Json
from ocrgen.core.languages import language
from ocrgen.core.settings import Settings
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.packing import Members
from ocrgen.shards.statistics import Statistics
from ocrgen.shards.store import Location
from ocrgen.web.showing import page_of

_CROP_PIXELS = 100_000  # pictures that are smaller on average get the denser grid


class Filters(Settings):
    start: int = Field(0, ge=0, lt=2**63)
    lang: str = ""
    kind: str = ""
    degradation: str = ""


class Browser:
    Query = Filters

    def __init__(self, location: Location) -> None:
        self._dataset = dataset = StoredDataset(location)
        # Tables are a few dozen bytes a sample. Kept, they make every filter after the first quick.
        vars(dataset)["table"] = functools.cache(dataset.table)
        self._matching = functools.lru_cache(maxsize=8)(dataset.indices)

    def about(self) -> Json:
        return {"mode": "browse", "name": str(self._dataset.store)}

    def blanks(self) -> Json:
        return {"blanks": []}

    def view(self, query: Filters) -> Json:
        manifest, wanted = self._dataset.manifest, (query.lang, query.kind, query.degradation)
        matches = self._matching(*wanted) if any(wanted) else range(manifest.count)
        try:
            statistics, notes = self._dataset.statistics, []
        except OcrgenError as error:  # the samples can still be shown
            statistics, notes = Statistics(), [str(error)]
        crops = 0 < statistics.totals["pixels"] < _CROP_PIXELS * manifest.count
        return {
            **page_of(matches, query.start, crops),
            "count": manifest.count,
            "shards": len(manifest.shards),
            "seed": str(manifest.seed),
            "counts": {
                "kind": manifest.kinds,
                "lang": manifest.languages,
                "degradation": statistics.degradations,
            },
            "names": {tag: language(tag).name for tag in manifest.languages},
            "notes": notes,
        }

    def members(self, query: Filters, index: int) -> Members:
        try:
            return self._dataset.members(index)
        except IndexError as error:
            raise OcrgenError(f"there is no sample {index}; {error}") from None
