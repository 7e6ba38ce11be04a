"""The built-in fonts, whose files come from pinned packages."""

import functools
import importlib.util
from pathlib import Path
from typing import Any

import yaml

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import builtin
from ocrgen.typeset.faces import Face, Family


@functools.cache
def catalogue() -> tuple[Family, ...]:
    entries = yaml.load((builtin("fonts") / "catalogue.yaml").read_bytes(), yaml.CSafeLoader)
    return tuple(map(_family, entries))


def _family(entry: dict[str, Any]) -> Family:
    spec = importlib.util.find_spec(entry["module"])
    if spec is None or not spec.submodule_search_locations:
        raise OcrgenError(f"the font {entry['family']} is not installed; run: pip install {entry['package']}")
    folder, tags = Path(spec.submodule_search_locations[0]), frozenset(entry["tags"])
    faces = tuple(
        Face(
            family=entry["family"],
            path=folder / face["file"],
            sha256=face["sha256"],
            index=face.get("index", 0),
            weight=tuple(face["weight"]),
            width=tuple(face.get("width", (100, 100))),
            italic=face["italic"],
            tags=tags,
            capitals=entry.get("capitals", False),
        )
        for face in entry["faces"]
    )
    return Family(entry["family"], faces, tags, entry["licence"], frozenset(entry["languages"]))
