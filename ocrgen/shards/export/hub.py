"""Formats that Hugging Face `datasets` opens as they are."""

import contextlib
import json
from typing import Any

import orjson

from ocrgen.core.files import Json
from ocrgen.labels.record import Record
from ocrgen.shards import schema
from ocrgen.shards.export.base import Exporter, StoredImage, json_line
from ocrgen.shards.packing import Members

_GROUP_BYTES = 1 << 23
_FILE_BYTES = 500_000_000
_IMAGE = {"bytes": bytes, "path": str}


class ImageFolder(Exporter):
    """`SPLIT/metadata.jsonl` beside the images, with `text`, `lang`, `kind` and Donut's `ground_truth`.

    That is a JSON string, whose `gt_parse` is the record's `structure` where that is JSON, and
    `{"text_sequence": …}` otherwise.
    """

    def start(self) -> None:
        self._metadata = self.open(f"{self.split}/metadata.jsonl")

    def add(self, picture: StoredImage) -> None:
        self.save_image(picture, self.split)
        record = picture.record
        row = {
            "file_name": picture.name,
            **{name: record[name] for name in ("text", "lang", "kind")},
            "ground_truth": json.dumps({"gt_parse": _donut_parse(record)}, ensure_ascii=False),
        }
        self._metadata.write(json_line(row))
        self.summary.written += 1


def _donut_parse(record: Record) -> Json:
    """The fields of a receipt, menu or form; for any other image, Donut's reading task."""
    with contextlib.suppress(ValueError):
        if isinstance(fields := orjson.loads(record["structure"]), dict) and fields:
            return fields
    return {"text_sequence": record["text"].replace("\n", " ")}


class Parquet(Exporter):
    """`SPLIT-00000.parquet`, and a new file after about 500 MB.

    The columns are `key`, `image` and each field of the record; also `mask`, `clean`, `twin_image` and
    `twin` where the dataset has them.
    """

    takes = frozenset()

    def start(self) -> None:
        import pyarrow as pa

        recipe, suffix = self.manifest.recipe, self.manifest.members[0]
        names = {
            suffix: "image",
            "mask.png": "mask",
            f"clean.{suffix}": "clean",
            f"twin.{suffix}": "twin_image",
        }
        self._images = {name: member for member, name in names.items() if member in self.manifest.members}
        record = schema.record_type(recipe, self.manifest.version)
        twin = {"twin": record} if recipe["twin"] else {}
        columns = {"key": str, **dict.fromkeys(self._images, _IMAGE), **record, **twin}
        features = {"info": {"features": {name: {"_type": "Image"} for name in self._images}}}
        self._schema = pa.schema(list(_arrow_type(columns)), {"huggingface": json.dumps(features)})
        self._rows: list[Json] = []
        self._waiting = self._in_file = self._file_count = 0
        self._file = self.files.enter_context(contextlib.ExitStack())

    def add_sample(self, members: Members) -> None:
        picture = StoredImage.of(members)
        row = {"key": picture.key, **picture.record}
        for name, member in self._images.items():
            row[name] = {"bytes": members[member], "path": f"{picture.key}.{member}"}
        if "twin.json" in members:
            row["twin"] = orjson.loads(members["twin.json"])
        self._rows.append(row)
        self._waiting += sum(map(len, members.values()))
        self.summary.written += 1
        if self._waiting >= _GROUP_BYTES:
            self._write_group()

    def finish(self) -> None:
        if self._rows:
            self._write_group()

    def _write_group(self) -> None:
        import pyarrow as pa
        from pyarrow import parquet

        if not self._file_count or self._in_file >= _FILE_BYTES:
            self._file.close()
            file = self._file.enter_context(
                (self.folder / f"{self.split}-{self._file_count:05d}.parquet").open("wb")
            )
            self._writer = self._file.enter_context(parquet.ParquetWriter(file, self._schema))
            self._file_count, self._in_file = self._file_count + 1, 0
        self._writer.write_table(pa.Table.from_pylist(self._rows, self._schema))
        self._rows, self._in_file, self._waiting = [], self._in_file + self._waiting, 0


def _arrow_type(kind: Any) -> Any:
    import pyarrow as pa

    if isinstance(kind, dict):
        return pa.struct({name: _arrow_type(field) for name, field in kind.items()})
    if isinstance(kind, list):
        return pa.list_(_arrow_type(kind[0]))
    plain = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), bytes: pa.binary()}
    return plain[kind]
