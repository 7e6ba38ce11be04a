"""Recompute the measured fields of catalogue.yaml from the installed font packages.

Run `python fonts/refresh.py` after installing, upgrading or adding a font package.

Chosen by eye, and kept: family, module, tags, capitals, faults (the characters that a family claims and
does not draw), each face's file and index, and `only`, which limits a family to some languages (a CJK face
has Han forms for one language and borrowed Latin letters).
Measured: package, licence, languages, and each face's sha256, weight, width and italic.
A language that no family lists gets its fonts by coverage, so adding one needs no run of this.
"""

import hashlib
import unicodedata
from functools import cache
from importlib import metadata, resources
from pathlib import Path
from typing import Any

import icu
import uharfbuzz as hb
import yaml
from fontTools.ttLib import TTFont

from ocrgen.core import languages
from ocrgen.core.languages import BUILT_IN

Entry = dict[str, Any]

CATALOGUE = Path(__file__).with_name("catalogue.yaml")
HEADER = "# The built-in fonts. fonts/refresh.py says which fields are chosen and recomputes the others.\n"
CJK = tuple(tag for tag in BUILT_IN if languages.language(tag).can_be_vertical)
CJK_MISSING_SHARE = 0.002
# Licences that allow commercial use, each with words from its text for packages that give no SPDX name.
LICENCES = {"OFL-1.1": "SIL OPEN FONT LICENSE Version 1.1", "Apache-2.0": "Apache License, Version 2.0"}


@cache
def alphabet(language: str) -> frozenset[str]:
    """ICU's standard exemplar characters of a language, in both cases."""
    locale = icu.Locale.forLanguageTag(language)
    letters = list(icu.LocaleData(locale.getName()).getExemplarSet())
    letters += [str(icu.UnicodeString(letter).toUpper(locale)) for letter in letters]
    text = "".join(unicodedata.normalize("NFC", letter) for letter in letters)
    return frozenset(char for char in text if unicodedata.category(char) != "Cf")


def has_ink(font: hb.Font, char: str) -> bool:
    glyph = font.get_nominal_glyph(ord(char))
    return bool(glyph and font.get_glyph_extents(glyph).width)


def sets_language(font: hb.Font, language: str) -> bool:
    letters = alphabet(language)
    allowed = len(letters) * CJK_MISSING_SHARE if language in CJK else 0
    return sum(not has_ink(font, char) for char in letters) <= allowed


def licence_of(package: metadata.Distribution) -> str:
    fields = package.metadata.json
    stated = fields.get("license_expression") or fields.get("license", "")
    for name, wording in LICENCES.items():
        if stated == name or wording in stated:
            return name
    raise SystemExit(
        f"{package.name} has an unknown licence; if it allows commercial use, add it to LICENCES."
    )


def measure_face(folder: Path, chosen: Entry) -> Entry:
    path = folder / chosen["file"]
    with TTFont(path, fontNumber=chosen.get("index", 0), lazy=True) as font:
        axes = font["fvar"].axes if "fvar" in font else []
        ranges = {axis.axisTag: [round(axis.minValue), round(axis.maxValue)] for axis in axes}
        face = {
            "file": chosen["file"],
            "index": chosen.get("index"),
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "weight": ranges.get("wght", [font["OS/2"].usWeightClass] * 2),
            "width": ranges.get("wdth"),
            "italic": bool(font["OS/2"].fsSelection & 1),
        }
    return without_blanks(face)


def measure_family(chosen: Entry) -> Entry:
    package = metadata.distribution(chosen["module"])
    folder = Path(str(resources.files(chosen["module"])))
    fonts = [
        hb.Font(hb.Face(hb.Blob.from_file_path(folder / face["file"]), face.get("index", 0)))
        for face in chosen["faces"]
    ]
    candidates = chosen.get("only", BUILT_IN)
    family = {
        "family": chosen["family"],
        "package": f"{package.name}=={package.version}",
        "module": chosen["module"],
        "licence": licence_of(package),
        "tags": chosen["tags"],
        "languages": [code for code in candidates if all(sets_language(font, code) for font in fonts)],
        "only": chosen.get("only"),
        "capitals": chosen.get("capitals"),
        "faults": chosen.get("faults"),
        "faces": [measure_face(folder, face) for face in chosen["faces"]],
    }
    return without_blanks(family)


def without_blanks(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if value is not None}


def to_yaml(family: Entry) -> str:
    """One family, with one line for each field and each face."""
    fields = {key: value for key, value in family.items() if key != "faces"}
    head = yaml.safe_dump([fields], default_flow_style=None, sort_keys=False, width=1000, allow_unicode=True)
    faces = [
        yaml.safe_dump(face, default_flow_style=True, sort_keys=False, width=1000) for face in family["faces"]
    ]
    return head + "  faces:\n" + "".join(f"    - {face}" for face in faces)


def main() -> None:
    families = [measure_family(entry) for entry in yaml.safe_load(CATALOGUE.read_text(encoding="utf-8"))]
    CATALOGUE.write_text(HEADER + "".join(map(to_yaml, families)), encoding="utf-8")


if __name__ == "__main__":
    main()
