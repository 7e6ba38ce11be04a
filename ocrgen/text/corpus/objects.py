"""Reading JSON and JSON Lines."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ocrgen.core.errors import OcrgenError
from ocrgen.text.corpus.columns import Columns, Reading, select

MAX_JSON = 100_000_000  # characters in a file that is one value, and so must be parsed whole
_BATCH = 200


def read(lines: Iterator[str], form: str, reading: Reading) -> Iterator[Columns]:
    """The text of a file's objects. Each batch has its own keys, since a later object may bring more."""
    rows = _one_a_line(lines, reading.path) if form == "jsonl" else _rows(lines, reading.path)
    names: dict[str, None] = {}
    while batch := [dict(_cells(row)) for row in itertools.islice(rows, _BATCH)]:
        names |= dict.fromkeys(name for row in batch for name in row)
        body = [[row.get(name, "") for name in names] for row in batch]
        selection = select(list(names), body, reading)
        yield from selection.batches({at: [row[at] for row in body] for at in selection.columns}, reading)


def column_name(path: str) -> str:
    """The name of a nested field such as `meta.lang`. Hugging Face's `translation.en` is plain `en`."""
    return path.removeprefix("translation.")


def _cells(row: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in row.items():
        if isinstance(value, dict) and not prefix:
            yield from _cells(value, f"{key}.")
        else:
            yield column_name(prefix + key).strip().lower(), _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(item for item in value if isinstance(item, str))
    return str(value) if isinstance(value, str) or type(value) is int else ""


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, parse_float=str)  # 1.50 keeps its spelling
    except (ValueError, RecursionError):
        return None


def _one_a_line(lines: Iterator[str], path: Path) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            if not isinstance(found := _parsed(line), dict):
                raise OcrgenError(
                    f'{path}, line {number}: not a JSON object; write one a line, as {{"en": "Exit"}}'
                )
            yield found


def _rows(lines: Iterator[str], path: Path) -> Iterator[dict[str, Any]]:
    """A `.json` file holds JSON Lines, or a list of objects or of strings, which may lie under one key."""
    lines, ahead = itertools.tee(lines)
    first = list(itertools.islice(filter(str.strip, ahead), 2))
    del ahead  # or it would keep every line
    if not first or (len(first) == 2 and isinstance(_parsed(first[0]), dict)):
        yield from _one_a_line(lines, path)
        return
    whole, size = [], 0
    for line in lines:
        whole.append(line)
        if (size := size + len(line)) > MAX_JSON:
            raise OcrgenError(f"{path} is one value of over {MAX_JSON:,} characters; save it as JSON Lines")
    found = _parsed("\n".join(whole))
    if isinstance(found, dict):
        lists = [one for one in found.values() if one and isinstance(one, list) and isinstance(one[0], dict)]
        found = lists[0] if len(lists) == 1 else [found]
    if not isinstance(found, list) or not all(isinstance(item, dict | str) for item in found):
        raise OcrgenError(f'{path} is not a valid JSON list of objects; write it as [{{"text": "Exit"}}]')
    yield from (item if isinstance(item, dict) else {"text": item} for item in found)
