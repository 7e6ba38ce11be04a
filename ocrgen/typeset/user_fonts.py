"""Reading the user's font files into families."""

import functools
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.typeset import inspection
from ocrgen.typeset.faces import Face, Family
from ocrgen.typeset.likeness import examples
from ocrgen.typeset.styles import category_beside, letters_join, style_tags

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")


def read_user_fonts(sources: Iterable[Path], cache: Cache) -> tuple[list[Family], dict[Path, str]]:
    """The usable families, with their style tags, and why each other file was skipped."""
    groups: dict[tuple[str, frozenset[str]], list[Face]] = defaultdict(list)
    licences: dict[str, str] = {}
    skipped: dict[Path, str] = {}
    for path, folders in find_files(sources, SUFFIXES, "fonts").items():
        sha256 = cache.file_hash(path)
        key = ["inspected", inspection.VERSION, sha256]
        found = cache.json("fonts", key, functools.partial(_describe, path, sha256, cache))
        if "fault" in found:
            skipped[path] = found["fault"]
            continue
        plain = _unpacked(path, sha256, cache)
        for index, about in enumerate(found["faces"]):
            name, tags = about["family"], _tags(path, folders, about)
            # In segments or dots, a 1 or a dash is nothing like a plain face's, and yet is right.
            excused = inspection.OTHER_SHAPE if tags & {"segment", "dots"} else ""
            groups[name, tags].append(
                Face(
                    family=name,
                    path=plain,
                    sha256=sha256,
                    index=index,
                    weight=tuple(about["weight"]),
                    width=tuple(about["width"]),
                    italic=about["italic"],
                    tags=tags,
                    capitals=about["capitals"],
                    faults={fault: some for fault, some in about["faults"].items() if fault != excused},
                )
            )
            licences[name] = about["licence"]
    if not groups:
        path, fault = next(iter(skipped.items()))
        raise OcrgenError(
            f"none of the {len(skipped)} font files is usable ({path}: {fault}); give other --fonts"
        )
    # Sorted by content, so that renaming a file changes no sample.
    families = [
        Family(name, tuple(sorted(faces, key=lambda face: (face.sha256, face.index))), tags, licences[name])
        for (name, tags), faces in groups.items()
    ]
    return sorted(families, key=lambda family: (family.name, sorted(family.tags))), skipped


def _tags(path: Path, folders: tuple[str, ...], about: dict[str, Any]) -> frozenset[str]:
    """The tags that Google Fonts' own description of the family implies, or else its subfolders' names."""
    if not (category := category_beside(path)):
        return frozenset(folders)
    has_bold = about["weight"][0] < 500 < about["weight"][1] or any(path.parent.glob("*-Bold.*"))
    return style_tags(about["family"], category, has_bold, about["joins"]) or frozenset(folders)


def _unpacked(path: Path, sha256: str, cache: Cache) -> Path:
    """HarfBuzz reads a web font as an empty one, so those are converted once."""
    if not path.suffix.lower().startswith(".woff"):
        return path

    def unpack(plain: Path) -> None:
        from fontTools.ttLib import TTFont

        with TTFont(path, recalcTimestamp=False) as font:
            font.flavor = None
            font.save(plain)

    return cache.file("fonts", sha256, ".ttf", unpack)


def _describe(path: Path, sha256: str, cache: Cache) -> dict[str, Any]:
    try:
        blob = hb.Blob.from_file_path(str(_unpacked(path, sha256, cache)))
    except (OSError, OcrgenError):
        raise
    except Exception as error:  # fontTools and Brotli raise many kinds on a damaged file
        return {"fault": f"it is damaged ({error})"}
    faces = [hb.Face(blob, index) for index in range(hb.Face(blob).count)]
    if any(face.has_color_png or face.has_color_layers or face.has_color_paint for face in faces):
        return {"fault": "it is a colour font"}
    if not faces or not all(map(_has_outlines, faces)):
        return {"fault": "it is damaged, or is not a font"}
    return {"faces": [_describe_face(face, path.stem, cache) for face in faces]}


def _has_outlines(face: hb.Face) -> bool:
    font = hb.Font(face)
    boxes = (font.get_glyph_extents(font.get_nominal_glyph(code) or 0) for code in face.unicodes)
    return any(box and box.width for box in boxes)


def _describe_face(face: hb.Face, stem: str, cache: Cache) -> dict[str, Any]:
    font = hb.Font(face)
    axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
    weight = font.get_style_value(hb.StyleTag.WEIGHT)
    names = hb.OTNameIdPredefined
    return {
        "family": face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or stem,
        "licence": face.get_name(names.LICENSE_URL) or (face.get_name(names.LICENSE) or "not stated")[:200],
        "weight": axes.get("wght", (weight, weight)),
        "width": axes.get("wdth", (100, 100)),
        "italic": bool(font.get_style_value(hb.StyleTag.ITALIC)),
        "joins": letters_join(font),
        **inspection.inspect(face, examples(cache))._asdict(),
    }
