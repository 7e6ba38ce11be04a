"""Samples to the bytes of a shard, and a sample's members back to a `Sample`."""

import functools
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
import orjson

from ocrgen.core.errors import OcrgenError
from ocrgen.core.memory import CollectorPaused
from ocrgen.core.sample import Sample
from ocrgen.labels.record import Record
from ocrgen.shards import schema, tar
from ocrgen.shards.statistics import Statistics, StatisticsCollector

Members = dict[str, bytes]  # by suffix
_ABREAST = 600_000  # bytes of pixels


class SampleRow(NamedTuple):
    size: int
    lang: str
    kind: str
    degradations: list[str]
    text: int


class Piece(NamedTuple):
    """Consecutive samples. Pieces of any lengths join into the same shard."""

    data: bytes
    rows: list[SampleRow]
    statistics: Statistics


def text_hash(text: bytes) -> int:
    """A 64-bit hash of a transcript, by which repeated texts are counted."""
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest())


def encoded(image: np.ndarray, suffix: str, quality: int = 90) -> bytes:
    """An RGB or grey image as `jpg`, `png` or `webp`."""
    flag = {"jpg": cv2.IMWRITE_JPEG_QUALITY, "webp": cv2.IMWRITE_WEBP_QUALITY}.get(suffix)
    pixels = cv2.cvtColor(image, cv2.COLOR_RGB2BGR) if image.ndim == 3 else image
    done, data = cv2.imencode("." + suffix, pixels, (flag, quality) if flag else ())
    if not done:
        size = f"{image.shape[1]}×{image.shape[0]}"
        raise OcrgenError(f"{suffix} cannot hold an image of {size}; use --set image.format=png")
    return data.tobytes()


def _stored(sample: Sample, suffix: str, quality: int) -> bytes:
    """A picture that has just been through a coarser JPEG would only grow by being encoded again."""
    if suffix == "jpg" and sample.jpeg and sample.jpeg[0] <= quality:
        return sample.jpeg[1]
    return encoded(sample.image, suffix, quality)


def _readied(samples: Iterable[Sample], suffix: str, quality: int) -> Iterator[tuple[Sample, Record, bytes]]:
    """Each sample with its record and its image's file. Small ones go through each step together."""
    waiting = iter(samples)
    for first in waiting:
        group, size = [first], first.image.size
        while size < _ABREAST and (sample := next(waiting, None)):
            group.append(sample)
            size += sample.image.size
        records = [sample.to_dict() for sample in group]
        yield from zip(group, records, [_stored(sample, suffix, quality) for sample in group], strict=True)


def pack(samples: Iterable[Sample], recipe: Mapping[str, Any]) -> Piece:
    """The `samples` as tar bytes, with their rows and statistics. `recipe` is as the manifest holds it."""
    with CollectorPaused():
        return _pack(samples, recipe)


def _pack(samples: Iterable[Sample], recipe: Mapping[str, Any]) -> Piece:
    suffixes = [member.encode() for member in schema.members(recipe)]
    suffix, quality = recipe["image"]["format"], recipe["image"]["quality"]
    parts, rows, tally = [], [], StatisticsCollector()
    for sample, record, image in _readied(samples, suffix, quality):
        text = record["text"].encode()
        contents = [image, text, orjson.dumps(record)]
        if sample.mask is not None and sample.clean is not None:
            contents += encoded(sample.mask, "png"), encoded(sample.clean, suffix, quality)
        if sample.twin:
            contents += _stored(sample.twin, suffix, quality), orjson.dumps(sample.twin.to_dict())
        parts.append(tar.packed(b"%09d" % record["index"], zip(suffixes, contents, strict=True)))
        degradations = [degradation["name"] for degradation in record["degradations"]]
        rows.append(SampleRow(len(parts[-1]), record["lang"], record["kind"], degradations, text_hash(text)))
        tally.add(record, degradations, sample.rejections, sample.left_out)
    return Piece(b"".join(parts), rows, tally.statistics())


@dataclass
class _PackedLabels:
    """Parsed on first use: a recogniser's training needs the text alone."""

    json: bytes
    txt: bytes | None = None

    @property
    def text(self) -> str:
        return str(self._record["text"]) if self.txt is None else self.txt.decode()

    def to_dict(self) -> Record:
        return self._record

    @functools.cached_property
    def _record(self) -> Record:
        return orjson.loads(self.json)


def decoded(data: bytes, grey: bool = False) -> np.ndarray:
    """An image file's bytes as an RGB or grey array. Raises ValueError if they do not decode."""
    flag = cv2.IMREAD_GRAYSCALE if grey else cv2.IMREAD_COLOR_RGB
    image = cv2.imdecode(np.frombuffer(data, np.uint8), flag) if data else None
    if image is None:
        raise ValueError("an image does not decode")
    return image


def unpack(members: Members, decode: bool = True) -> Sample:
    """Without `decode`, each image is its file's bytes, as an array of one dimension."""
    suffix = next(iter(members))

    def image(name: str, grey: bool = False) -> Any:
        if name not in members:
            return None
        return decoded(members[name], grey) if decode else np.frombuffer(members[name], np.uint8)

    labels = _PackedLabels(members["json"], members["txt"])
    if len(members) == 3:
        return Sample(image(suffix), labels)
    twin = (
        Sample(image(f"twin.{suffix}"), _PackedLabels(members["twin.json"]))
        if "twin.json" in members
        else None
    )
    return Sample(image(suffix), labels, image("mask.png", grey=True), image(f"clean.{suffix}"), twin)
