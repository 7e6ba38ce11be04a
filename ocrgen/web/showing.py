"""What the page needs of a recipe or a dataset, and a sample as the page receives it."""

import base64
import bisect
from typing import Any, Protocol

import numpy as np
import orjson

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import Json
from ocrgen.core.languages import language
from ocrgen.shards.manifest import MEND
from ocrgen.shards.packing import Members

Indices = range | np.ndarray  # in rising order


class SampleSource(Protocol):
    Query: Any  # the `Settings` class of all that a request may say

    def about(self) -> Json:
        """Its mode and name, a revision that changes with its files, and the seconds between looks at it."""

    def view(self, query: Any) -> Json:
        """One page of the grid: its indices, and what the controls offer."""

    def blanks(self) -> Json:
        """The pictures that the user's templates stand on, with their boxes."""

    def indices(self, query: Any) -> Indices:
        """All the samples that the query leaves."""

    def members(self, query: Any, index: int) -> Members: ...


def page_of(matches: Indices, start: int, crops: bool) -> Json:
    """The page of `matches` that begins at index `start`, and where its neighbours begin."""
    size, first = 48 if crops else 12, bisect.bisect_left(matches, start)
    if first == len(matches):
        first = max(0, first - size)
    return {
        "indices": [int(index) for index in matches[first : first + size]],
        "previous": int(matches[max(0, first - size)]) if first else None,
        "next": int(matches[first + size]) if first + size < len(matches) else None,
        "first": first,
        "matches": len(matches),
        "crops": crops,
    }


def neighbours(matches: Indices, index: int) -> Json:
    """The matches on either side of `index`, which need not be one."""
    before, after = bisect.bisect_left(matches, index), bisect.bisect_right(matches, index)
    return {
        "earlier": int(matches[before - 1]) if before else None,
        "later": int(matches[after]) if after < len(matches) else None,
    }


def data_url(content: bytes, suffix: str) -> str:
    return f"data:image/{suffix.replace('jpg', 'jpeg')};base64,{base64.b64encode(content).decode()}"


def shown(members: Members) -> Json:
    """The pictures come inline and untouched, so a sample on screen outlives a broken recipe."""
    try:
        record, twin = orjson.loads(members["json"]), orjson.loads(members.get("twin.json", b"null"))
    except ValueError:
        raise OcrgenError(f"a sample's record is damaged; {MEND}") from None
    pictures = {}
    for name, content in members.items():
        role, _, suffix = name.rpartition(".")
        if suffix not in ("json", "txt"):
            pictures[role or "image"] = data_url(content, suffix)
    tags = [tag for one in (record, twin) if one for tag in (one["lang"], one["translation"]["lang"]) if tag]
    languages = {tag: {"name": language(tag).name, "rtl": language(tag).rtl} for tag in tags}
    return {"record": record, "twin": twin, "pictures": pictures, "languages": languages}
