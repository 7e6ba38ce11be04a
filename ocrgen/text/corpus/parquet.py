"""Reading Parquet, a few rows at a time and only the columns that are drawn."""

from collections.abc import Iterator, Sequence
from typing import Any

from ocrgen.core.errors import OcrgenError
from ocrgen.models.hub import explained
from ocrgen.text.corpus import formats
from ocrgen.text.corpus.columns import Columns, Reading, select
from ocrgen.text.corpus.objects import column_name

_HEAD_ROWS = 200
_BATCH_BYTES, _BATCH_ROWS = 1 << 19, 4096


def open_file(source: Any) -> Any:
    """A path or an open file as a `ParquetFile` that holds pages in memory, and not whole row groups."""
    import pyarrow.parquet

    return pyarrow.parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)


def read(reading: Reading) -> Iterator[Columns]:
    path = reading.path
    with explained(f"{path} is not a whole Parquet file", "download or write it again"):
        with path.open("rb") as raw:
            formats.check_start(path, raw.read(200).decode("latin-1"), "parquet")
        with open_file(path) as file:
            fields = fields_of(file)
            head = next(batches(file, fields, rows=_HEAD_ROWS), None) if fields else None
            if head is None:
                raise OcrgenError(f"{path} holds no text; give a file with a column of strings")
            selection = select(list(map(column_name, fields)), list(zip(*head, strict=True)), reading)
            for cells in batches(file, [fields[at] for at in selection.columns]):
                yield from selection.batches(dict(zip(selection.columns, cells, strict=True)), reading)


def fields_of(file: Any) -> list[str]:
    """The columns of strings, whole numbers or lists of strings. A struct's fields are `struct.field`."""
    from pyarrow import types

    def is_text(kind: Any) -> bool:
        if types.is_dictionary(kind) or types.is_list(kind) or types.is_large_list(kind):
            kind = kind.value_type
        elif types.is_integer(kind):
            return True
        return bool(types.is_string(kind) or types.is_large_string(kind) or types.is_string_view(kind))

    return [part.name for field in file.schema_arrow for part in field.flatten() if is_text(part.type)]


def batches(
    file: Any, fields: Sequence[str], groups: Sequence[int] | None = None, rows: int = 0
) -> Iterator[list[list[str]]]:
    """The cells of each of the `fields`, for a batch of rows at a time, from some row `groups` or all."""
    import pyarrow

    size = sum(file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups))
    rows = rows or min(_BATCH_ROWS, _BATCH_BYTES * file.metadata.num_rows // max(1, size) + 1)
    for batch in file.iter_batches(rows, groups, list(fields), use_threads=False):
        table = pyarrow.Table.from_batches([batch]).flatten()
        yield [list(map(_text, table[field].to_pylist())) for field in fields]


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "\n".join(filter(None, value)) if isinstance(value, list) else "" if value is None else str(value)
