"""(reading, truth) pairs from the user's files, or from an engine's run over a dataset."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson

from ocrgen.core.errors import OcrgenError
from ocrgen.evaluate.scoring import Progress
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.models.engines import Engine
from ocrgen.studies.errors.contamination import PAIRS
from ocrgen.studies.files import lines_of
from ocrgen.studies.reading import read_samples
from ocrgen.text.corpus import records
from ocrgen.text.corpus.decoding import suffix

_READ = ("noisy", "ocr", "ocrtext", "prediction", "hypothesis")
_TRUE = ("clean", "truth", "groundtruth", "gt", "reference")
_JSON = (".jsonl", ".ndjson", ".json")
_HEAD_LINES = 200
_NAME_THEM = "name them noisy and clean, or ocr and truth"


def pairs_file(path: Path) -> Path:
    return path / PAIRS if path.is_dir() else path


def holds_pairs(path: Path) -> bool:
    return path.is_dir() or suffix(path) in (*_JSON, ".csv", ".tsv")


def read_pairs(path: Path, encoding: str = "utf-8") -> Iterator[tuple[str, str]]:
    return ((row["noisy"], row["clean"]) for row in read_rows(path, encoding))


def read_rows(path: Path, encoding: str = "utf-8") -> Iterator[dict[str, Any]]:
    """`noisy`, `clean` and, where the file lists them, `errors`."""
    path = pairs_file(path)
    lines = lines_of(path, encoding)
    rows = _from_json(lines, path) if suffix(path) in _JSON else _from_table(lines, path)
    if (first := next(rows, None)) is None:
        raise OcrgenError(f"{path} holds no pairs; give a reading and its truth on each line")
    yield first
    yield from rows


def _columns(names: Sequence[str]) -> tuple[int, int] | None:
    plain = [re.sub(r"[\W_]", "", name.lower()) for name in names]
    read, true = ([n for n, name in enumerate(plain) if name in known] for known in (_READ, _TRUE))
    return (read[0], true[0]) if len(read) == len(true) == 1 else None


def _from_json(lines: Iterator[str], path: Path) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            found = orjson.loads(line)
        except ValueError:
            found = None
        columns = _columns(list(found)) if isinstance(found, dict) else None
        texts = [list(found.values())[column] for column in columns or ()]
        if not texts or not all(isinstance(text, str) for text in texts):
            remedy = 'write one on each line, as {"noisy": "b1ue", "clean": "blue"}'
            raise OcrgenError(f"{path}, line {number}: not a pair of texts; {remedy}")
        yield {"noisy": texts[0], "clean": texts[1], "errors": found.get("errors")}


def _from_table(lines: Iterator[str], path: Path) -> Iterator[dict[str, Any]]:
    head = list(itertools.islice(lines, _HEAD_LINES))
    if not "".join(head).strip():
        return
    delimiter, start, names, (read, true) = _header(head, path)
    body = records.delimited(
        itertools.chain([""] * start, head[start:], lines), delimiter, head[start:], path
    )
    for number, cells in body:
        if any(map(str.strip, cells[len(names) :])):
            remedy = "quote any cell that holds the separator"
            raise OcrgenError(
                f"{path}, line {number}: {len(cells)} cells in a table of {len(names)}; {remedy}"
            )
        if cells != names:  # the header again, where files were joined
            cells += [""] * len(names)
            yield {"noisy": cells[read], "clean": cells[true]}


def _header(head: list[str], path: Path) -> tuple[str, int, list[str], tuple[int, int]]:
    for (number, line), delimiter in itertools.product(enumerate(head, 1), "\t,;|"):
        with contextlib.suppress(OcrgenError):  # a title may hold a stray quote
            for _, names in records.delimited([line], delimiter, [line], path):
                if columns := _columns(names):
                    return delimiter, number, names, columns
    raise OcrgenError(f"{path} has no header with one column of readings and one of truths; {_NAME_THEM}")


def side_by_side(readings: Path, truths: Path, encoding: str = "utf-8") -> Iterator[tuple[str, str]]:
    """Line n of one file with line n of the other."""
    for read, truth in itertools.zip_longest(lines_of(readings, encoding), lines_of(truths, encoding)):
        if read is None or truth is None:
            if (read or truth or "").strip():
                raise OcrgenError(
                    f"{readings} and {truths} differ in length; give each pair one line in both"
                )
        elif read.strip() or truth.strip():
            yield read, truth


def read_by(
    engine: Engine, source: EvaluationSet, progress: Progress | None = None
) -> Iterator[tuple[str, str]]:
    """Samples with a word that is not legible are passed over: reading that word would count as an error."""
    truths = {
        index: record["text"]
        for index, record in zip(source.indices, source.records(source.indices), strict=True)
        if record["text"] and all(line["legible"] for line in record["lines"])
    }
    return zip(read_samples(engine, source, list(truths), progress), truths.values(), strict=True)
