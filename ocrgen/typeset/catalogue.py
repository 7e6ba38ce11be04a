"""The built-in fonts, whose files come from pinned packages."""

import functools
import importlib.util
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import builtin
from ocrgen.typeset.faces import Face, Family


@functools.cache
def catalogue() -> tuple[Family, ...]:
    """Every built-in family. No font file is opened yet."""
    entries = yaml.load((builtin("fonts") / "catalogue.yaml").read_bytes(), yaml.CSafeLoader)
    return tuple(map(_family, entries))


def check_files(families: Iterable[Family], cache: Cache) -> None:
    """Raise OcrgenError if a file of a built-in family among `families` is not the one in the catalogue."""
    for family in families:
        for face in family.faces if family.package else ():
            if not face.path.is_file() or cache.file_hash(face.path) != face.sha256:
                raise OcrgenError(
                    f"the font {face.path} is missing or differs from the catalogue's; "
                    f"run: pip install --force-reinstall {family.package}"
                )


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
            faults=entry.get("faults", {}),
        )
        for face in entry["faces"]
    )
    return Family(
        entry["family"],
        faces,
        tags,
        entry["licence"],
        frozenset(entry["languages"]),
        package=entry["package"],
    )
