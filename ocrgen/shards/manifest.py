"""`manifest.json`: what a finished dataset holds, and what it was made from."""

from typing import Any, Literal

from pydantic import BaseModel, ValidationError, model_validator

from ocrgen.core.errors import OcrgenError
from ocrgen.core.splits import Split
from ocrgen.shards import schema
from ocrgen.shards.shard_info import shard_name, unsealed
from ocrgen.shards.store import HIDDEN, DatasetStore

MANIFEST, WIDS_INDEX, CARD = "manifest.json", "wids.json", "README.md"
STATISTICS = f"{HIDDEN}/statistics.json"
MEND = "run the same `ocrgen generate` again to mend it"


class DatasetIdentity(BaseModel):
    """All that decides a folder's bytes, apart from the count."""

    format: Literal[1] = 1
    version: str
    fingerprint: str
    seed: int
    shard_size: int
    recipe: dict[str, Any]
    inputs: dict[str, str]


class Shard(BaseModel):
    """One tar file: its name, its number of samples, its size in bytes and its checksum."""

    name: str
    count: int
    size: int
    sha256: str


class _Image(BaseModel):
    format: Literal["jpg", "png", "webp"]


class _Labels(BaseModel):
    marker: str
    clusters: bool


class _RecipeAsRead(BaseModel):
    """What readers take from a stored recipe. The split and the format become parts of files' names."""

    split: Split
    image: _Image
    labels: _Labels
    masks: bool
    twin: bool


class Manifest(DatasetIdentity):
    count: int
    members: list[str]
    languages: dict[str, int]
    kinds: dict[str, int]
    rejections: dict[str, int]
    licences: dict[str, dict[str, str]]
    passed_over: dict[str, Any]
    environments: list[dict[str, Any]]  # library versions and CPU features
    mixed_environments: bool
    shards: list[Shard]

    @model_validator(mode="after")
    def _adds_up(self) -> "Manifest":
        """Names follow from numbers, so a manifest cannot point outside its folder."""
        _RecipeAsRead.model_validate(self.recipe)
        size, last = self.shard_size, len(self.shards) - 1
        if (
            not 0 < self.count - last * size <= size
            or last < 0
            or self.members != schema.members(self.recipe)
        ):
            raise ValueError("its counts or members do not add up")
        for number, shard in enumerate(self.shards):
            if (shard.name, shard.count) != (shard_name(number), min(size, self.count - number * size)):
                raise ValueError(f"shard {number} has the wrong name or count")
        return self

    def wids_index(self) -> dict[str, Any]:
        shards = [{"url": one.name, "nsamples": one.count, "filesize": one.size} for one in self.shards]
        name = f"ocrgen-{self.fingerprint[:12]}-{self.count}"
        return {"__kind__": "wids-shard-index-v1", "wids_version": 1, "name": name, "shardlist": shards}


def read_manifest(store: DatasetStore) -> Manifest:
    data = store.read_if_there(MANIFEST)
    if not data and not store.sizes(HIDDEN):
        raise OcrgenError(f"{store} has no {MANIFEST}; give the folder that `ocrgen generate` wrote")
    if not data:
        raise OcrgenError(f"{store} has no {MANIFEST} yet; run the same `ocrgen generate` again to finish it")
    content = unsealed(data)
    if content and content.get("format") != 1:
        raise OcrgenError(f"{store} is in format {content.get('format')}; upgrade ocrgen to read it")
    try:
        return Manifest.model_validate(content)
    except ValidationError:
        raise OcrgenError(f"{store}/{MANIFEST} is damaged; {MEND}") from None
