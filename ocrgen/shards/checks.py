"""What must hold for one sample, whatever its checksum says."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import orjson

from ocrgen.core.unicode.cleaning import JOINERS, clean
from ocrgen.labels.record import LineRecord, Record, TextRecord
from ocrgen.labels.transcript import transcript
from ocrgen.shards import schema
from ocrgen.shards.packing import Members, decoded

_DIRECTIONS = ("ltr", "rtl", "ttb")


class Inspector:
    def __init__(self, recipe: Mapping[str, Any], version: str = "") -> None:
        self._type = schema.record_type(recipe, version)
        self._marker = recipe["labels"]["marker"]

    def faults(self, index: int, members: Members) -> Iterator[str]:
        records = {}
        for name in (name for name in members if name.endswith("json")):
            try:
                record = records[name] = orjson.loads(members[name])
            except ValueError:
                yield f"{name} is not JSON"
                return
            if fault := schema.mismatch(record, self._type):
                yield name + fault
                return
            yield from (f"{name}: {fault}" for fault in self._record_faults(index, record))
        if members["txt"] != records["json"]["text"].encode():
            yield "txt differs from the record's text"
        for name in (name for name in members if not name.endswith(("json", "txt"))):
            record = records["twin.json" if name.startswith("twin") else "json"]
            try:
                height, width = decoded(members[name], grey=True).shape
            except ValueError:
                yield f"{name} does not decode"
                continue
            if (width, height) != (record["width"], record["height"]):
                yield f"{name} is {width}×{height}, but its record says {record['width']}×{record['height']}"

    def _record_faults(self, index: int, record: Record) -> Iterator[str]:
        lines, translation = record["lines"], record["translation"]
        if record["index"] != index:
            yield f"its index is {record['index']}"
        spelling = transcript if "words_lost" in self._type else _transcript_before_0_3
        if record["text"] != spelling(lines, self._marker):
            yield "its text is not that of its legible words"
        if record.get("words_lost") is all(line["legible"] for line in lines):
            yield "its words_lost disagrees with its words"
        if len({bool(translation[name]) for name in ("text", "lang", "by")}) > 1:
            yield "its translation lacks a text, a language or an origin"
        for text in (*(line["text"] for line in lines), *translation["text"].splitlines()):
            if not _is_clean(text):
                yield f"{text[:40]!a} is not clean NFC text"
        for block in record["blocks"]:
            yield from _polygon_faults(block, record)
        for line in lines:
            words = line["words"]
            spelt = "".join([word["text"] + " " * word["space_after"] for word in words]).rstrip(" ")
            if not 0 <= line["block"] < len(record["blocks"]) or line["direction"] not in _DIRECTIONS:
                yield f"the line {line['text'][:40]!r} has no such block or direction"
            if line["text"] != spelt:
                yield f"the line {line['text'][:40]!r} differs from its words"
            if line["legible"] != all(word["legible"] for word in words):
                yield f"the line {line['text'][:40]!r} and its words disagree on being legible"
            for part in (line, *words):
                yield from _polygon_faults(part, record)


def _transcript_before_0_3(lines: Sequence[LineRecord], marker: str) -> str:
    """Those releases wrote a marker for every lost word, wherever it stood."""

    def spelt(line: LineRecord) -> str:
        parts = (w["text"] + " " * w["space_after"] if w["legible"] else f" {marker} " for w in line["words"])
        return line["text"] if line["legible"] else " ".join("".join(parts).split())

    return "\n".join(filter(None, map(spelt, lines)))


def _is_clean(text: str) -> bool:
    """Whether a joiner belongs depends on the letter before it, which may be on another line."""
    return clean(text).lstrip(JOINERS) == text.lstrip(JOINERS) and unicodedata.is_normalized("NFC", text)


def _polygon_faults(part: TextRecord, record: Record) -> Iterator[str]:
    points, what = part["polygon"], f"the polygon of {part['text'][:40]!r}"
    if len(points) < 4 or len(points) % 2 or set(map(len, points)) != {2}:
        yield f"{what} is not an even number of points, at least four"
    elif part["legible"]:
        xs, ys = zip(*points, strict=True)
        if not abs(sum([xs[n - 1] * ys[n] - xs[n] * ys[n - 1] for n in range(len(xs))])) > 0.01:
            yield f"{what} has no area"
        if not (0 <= sum(xs) / len(xs) <= record["width"] and 0 <= sum(ys) / len(ys) <= record["height"]):
            yield f"{what} is legible, but lies outside the image"
