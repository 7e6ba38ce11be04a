"""Measure the families of library.json again, and add others.

    python fonts/refresh_library.py [--archives DIR] [NAME@VERSION ...]

With no names, every pinned package is measured: do that after a change to the inspection of fonts. A name
adds a package or moves its pin. It is one of `@expo-google-fonts/FAMILY`, which holds whole TTF files;
`@fontsource/FAMILY`, which splits each face into a file for each script; or `dseg`. The package
`@expo-google-fonts/font-directory` lists the families.

Each line of the index is a family: its package with that archive's size and SHA-256, its licence, style tags
and scripts, and for each face the files, each with the characters that it claims and does not draw.
"""

import argparse
import json
import re
import tarfile
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from ocrgen.core.cache import Cache
from ocrgen.core.files import sha256
from ocrgen.core.unicode.segments import script_of
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.faces import leaves_ink
from ocrgen.typeset.inspection import inspect
from ocrgen.typeset.likeness import examples
from ocrgen.typeset.packages import Entry, archive_name, collect, pack, read_members
from ocrgen.typeset.styles import letters_join, style_tags

INDEX = Path(__file__).with_name("library.json")
WEIGHTS = (300, 400, 700, 900)  # the nearest of a family's weights to each is kept, and one italic
LEAST_LETTERS = 20  # of a script, for a family to be offered for it
HAN = {"japanese": "Jpan", "korean": "Kore", "chinese-simplified": "Hans", "chinese-traditional": "Hant"}
UNUSED_SUBSETS = {"math", "symbols", "symbols2", "emoji"}
# Licences that allow commercial use, each with words by which a package or a font states it.
LICENCES = {
    "OFL-1.1": r"OFL|Open Font License",
    "Apache-2.0": r"Apache",
    "Ubuntu-font-1.0": r"UFL|Ubuntu Font Licen[cs]e",
}
SEGMENT_FAMILIES = ("DSEG7-Classic", "DSEG7-Modern", "DSEG14-Classic", "DSEG14-Modern")


class Found(NamedTuple):
    """A family as its package describes it."""

    name: str
    category: str
    subsets: list[str]
    licence: str
    files: dict[tuple[int, bool], list[str]]  # by weight and whether it is italic


def families_in(archive: Path) -> Iterator[Found]:
    with tarfile.open(archive) as tar:
        names = sorted(name.removeprefix("package/") for name in tar.getnames())
    texts = read_members(archive, ["package.json", "metadata.json"])
    package, files = json.loads(texts["package.json"]), defaultdict(list)
    if package["name"] == "dseg":
        for family in SEGMENT_FAMILIES:
            stem = f"fonts/{family}/{family.replace('-', '')}"
            faces = {(400, False): "Regular", (700, False): "Bold", (400, True): "Italic"}
            paths = {face: [f"{stem}-{style}.ttf"] for face, style in faces.items()}
            yield Found(family.replace("-", " "), "segment", [], "OFL", paths)
        return
    about = json.loads(texts["metadata.json"])
    subsets = sorted(set(about["subsets"]) - UNUSED_SUBSETS, key=lambda name: (name != "latin", name))
    if package["name"].startswith("@fontsource/"):
        for subset in subsets:
            pattern = rf"files/{package['name'].partition('/')[2]}-{subset}-(\d+)-(normal|italic)\.woff"
            for match in filter(None, (re.fullmatch(pattern, name) for name in names)):
                files[int(match[1]), match[2] == "italic"].append(match[0])
    else:
        for match in filter(
            None, (re.fullmatch(r".*_(\d00)[A-Za-z]+(_Italic)?\.ttf", name) for name in names)
        ):
            files[int(match[1]), bool(match[2])] = [match[0]]
    name = about.get("family") or about["fontName"]
    yield Found(name, about["category"], subsets, package["license"], files)


def kept_faces(faces: list[tuple[int, bool]]) -> list[tuple[int, bool]]:
    wishes = [*((weight, False) for weight in WEIGHTS), (400, True)]
    return sorted(
        {
            min(faces, key=lambda face: (face[1] != italic, abs(face[0] - weight)))
            for weight, italic in (wishes if faces else ())
        }
    )


def measure(found: Found, package: str, archive: Path, scratch: Path) -> Entry | None:
    """The family's line of the index; None if it has no usable letters or states no known licence."""
    kept = kept_faces(sorted(found.files))
    files = [file for face in kept for file in found.files[face]]
    if not files:
        return None
    collect(archive, files, scratch / "family.ttc")
    blob = hb.Blob((scratch / "family.ttc").read_bytes())
    sources = {file: hb.Face(blob, at) for at, file in enumerate(files)}
    if any(face.has_color_layers or face.has_color_paint or face.has_color_png for face in sources.values()):
        return None
    findings = {file: inspect(face, examples(Cache.at())) for file, face in sources.items()}
    regular = found.files[min(kept, key=lambda face: (face[1], abs(face[0] - 400)))]
    drawn = set()
    for file in regular:
        font, wrong = hb.Font(sources[file]), set("".join(findings[file].faults.values()))
        drawn |= {
            letter for letter in set(map(chr, sources[file].unicodes)) - wrong if leaves_ink(font, letter)
        }
    counts = Counter(script_of(letter) for letter in drawn if letter.isalpha())
    scripts = {script for script, count in counts.items() if script and count >= LEAST_LETTERS}
    if han := {HAN[subset] for subset in found.subsets if subset in HAN}:  # its other letters are borrowed
        scripts = han if counts["Hani"] + counts["Hang"] + counts["Hira"] >= LEAST_LETTERS else set()
    first, names = sources[regular[0]], hb.OTNameIdPredefined
    weights = [weight for weight, _ in found.files]
    tags = style_tags(
        found.name, found.category, min(weights) < 500 < max(weights), letters_join(hb.Font(first))
    )
    if found.category == "segment":
        scripts, tags = {"Latn"}, frozenset({"segment", "digits"} if "7" in found.name else {"segment"})
    stated = f"{found.licence} {first.get_name(names.LICENSE)} {first.get_name(names.LICENSE_URL)}"
    licence = next((name for name, words in LICENCES.items() if re.search(words, stated)), None)
    if not (scripts and licence and tags):
        return None
    return {
        "family": found.name,
        "package": package,
        "bytes": archive.stat().st_size,
        "sha256": sha256(archive),
        "licence": licence,
        "tags": sorted(tags),
        "scripts": sorted(scripts),
        "faces": [
            {
                "weight": weight,
                "italic": italic,
                "capitals": findings[found.files[weight, italic][0]].capitals,
                "files": {file: findings[file].faults for file in found.files[weight, italic]},
            }
            for weight, italic in kept
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", metavar="NAME@VERSION")
    parser.add_argument("--archives", type=Path, help="a folder that keeps the downloads between runs")
    arguments = parser.parse_args()
    old = json.loads(INDEX.read_bytes())
    entries = {entry["family"]: entry for entry in old} if arguments.packages else {}
    built_in = {family.name for family in catalogue()}
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.archives or Path(scratch)
        for package in arguments.packages or dict.fromkeys(entry["package"] for entry in old):
            if not (archive := folder / archive_name(package)).is_file():
                pack([package], folder)
            for found in families_in(archive):
                if found.name not in built_in and (entry := measure(found, package, archive, Path(scratch))):
                    entries[found.name] = entry
                else:
                    print(f"left out: {found.name}")
    lines = (json.dumps(entries[name], ensure_ascii=False) for name in sorted(entries))
    INDEX.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


if __name__ == "__main__":
    main()
