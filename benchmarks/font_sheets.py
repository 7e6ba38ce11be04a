"""Draw every face under some folders as ocrgen would label it, for a reader to look for wrong labels.

    python benchmarks/font_sheets.py FOLDER... --out DIR

Each row shows a face's name and, drawn in it, those of the sample's characters that it would be used for.
`used-*.png` hold the faces that keep every alphabet that they claim. `passed-*.png` hold the others, with
what they are not used for in red. For a Debian package: `apt-get download NAME; dpkg -x NAME*.deb FOLDER`.
"""

import argparse
import dataclasses
import time
from pathlib import Path

import cv2
import numpy as np

from ocrgen.core.cache import Cache
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import bounds
from ocrgen.typeset.faces import Face
from ocrgen.typeset.ink import rasterise
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.placing import place
from ocrgen.typeset.shaping import shape
from ocrgen.typeset.user_fonts import read_user_fonts
from ocrgen.typeset.wrapping import ParagraphStyle, wrap

LATIN = ("ABDGQR", "abdefg", "2457", "\\&?<", "éñü")
OTHERS = (
    "किताब", "বাংলা", "ਪੰਜਾਬੀ", "ગુજરાતી", "ଓଡ଼ିଆ", "தமிழ்", "తెలుగు", "ಕನ್ನಡ", "മലയാളം", "සිංහල", "မြန်မာ",
    "ខ្មែរ", "ภาษา", "ລາວ", "བོད", "ქართ", "ሰላም", "كتاب", "한국어", "かな", "中国", "שלום", "БДЖя", "ΔΣαβ",
)  # fmt: skip
WIDTH, HEIGHT, NAME_WIDTH, SIZE, COLUMNS, ROWS = 500, 27, 105, 19, 4, 56
BLACK, RED = (0, 0, 0), (0, 0, 220)


def parts_of(face: Face) -> list[tuple[str, tuple[int, int, int]]]:
    """The samples that the face claims: in black as far as it is used, or in red if it mostly is not."""
    claims = dataclasses.replace(face, faults={}, _drawn={" "}, _lacking=set())
    parts = []
    for sample in (*LATIN, *[other for other in OTHERS if claims.covers(other)][:2]):
        claimed = "".join(filter(claims.covers, sample))
        used = "".join(filter(face.covers, claimed))
        if claimed:
            parts.append((used, BLACK) if 2 * len(used) >= len(claimed) else (claimed, RED))
    return parts


def row_of(face: Face, parts: list[tuple[str, tuple[int, int, int]]]) -> np.ndarray:
    claims = dataclasses.replace(face, faults={}, _drawn={" "}, _lacking=set())
    row, x = np.full((HEIGHT, WIDTH, 3), 255.0), NAME_WIDTH
    for text, colour in parts:
        try:
            shaped = shape(text, "und", claims, FontRequest(), FontLibrary(()))
            placed = place(wrap(shaped, ParagraphStyle(SIZE)), 0, 0, 0, False)
        except Rejected:
            continue
        left, top, right, bottom = bounds(placed.quad)
        scale = min(1, HEIGHT / (bottom - top))
        placed = placed.moved((scale, 0, 0, scale, x - left * scale, (HEIGHT - (top + bottom) * scale) / 2))
        row += rasterise(placed.runs(), 0, 0, WIDTH, HEIGHT)[..., None] / 255 * (np.array(colour) - row)
        x += int((right - left) * scale) + 6
    picture = row.astype(np.uint8)
    cv2.putText(picture, face.path.stem[:17], (1, 17), cv2.FONT_HERSHEY_SIMPLEX, 0.36, (160, 60, 0))
    return picture


def write_sheets(rows: list[np.ndarray], folder: Path, name: str) -> None:
    for number, start in enumerate(range(0, len(rows), COLUMNS * ROWS)):
        some = rows[start : start + COLUMNS * ROWS]
        some += [np.full_like(rows[0], 255)] * (-len(some) % COLUMNS)
        sheet = np.hstack([np.vstack(list(column)) for column in np.split(np.array(some), COLUMNS)])
        cv2.imwrite(str(folder / f"{name}-{number}.png"), sheet)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    began = time.process_time()
    families, skipped = read_user_fonts(arguments.folders, Cache.at())
    faces = {(face.sha256, face.index): face for family in families for face in family.faces}
    print(f"{len(faces)} faces in {time.process_time() - began:.0f} s; {len(skipped)} files skipped")
    sheets: dict[str, list[np.ndarray]] = {"used": [], "passed": []}
    for face in faces.values():
        parts = parts_of(face)
        passed = any(colour == RED and text[0] not in LATIN[3] for text, colour in parts)
        if parts:
            sheets["passed" if passed else "used"].append(row_of(face, parts))
    for name, rows in sheets.items():
        print(name, len(rows))
        write_sheets(rows, arguments.out, name)


if __name__ == "__main__":
    main()
