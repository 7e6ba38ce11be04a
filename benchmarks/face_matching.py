"""How often the face matcher finds the family of a degraded crop, and a sheet of its choices for real crops.

python benchmarks/face_matching.py --lang en --count 200 --library
python benchmarks/face_matching.py --labels labels.tsv --sheet sheet.png
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import wordfreq

from ocrgen.core.cache import Cache
from ocrgen.core.geometry import bounds
from ocrgen.typeset.ink import rasterise
from ocrgen.typeset.library import FontLibrary, FontRequest, FontSettings
from ocrgen.typeset.matching.matcher import FaceMatcher
from ocrgen.typeset.matching.summary import nearest_faces
from ocrgen.typeset.placing import place
from ocrgen.typeset.shaping import shape
from ocrgen.typeset.wrapping import ParagraphStyle, wrap


def drawn(fonts, lang, text, face, weight, width=100, stretch=1.0, slant=0.0, spacing=0.0):
    """The text's coverage at 96 pixels to the em, cut to its ink."""
    shaped = shape(text, lang, face, FontRequest(face.family, 0, weight, width), fonts, spacing)
    placed = place(wrap(shaped, ParagraphStyle(96, stretch=stretch, slant=slant)), 0, 0, 1e5, False)
    left, top, right, bottom = map(round, bounds(placed.quad))
    return rasterise(placed.runs(), left, top, right - left, bottom - top)


def degraded(ink, rng):
    """Framed loosely, perhaps bordered, tilted, coloured, 14 to 48 pixels high, blurred, noisy and a JPEG."""
    high = len(ink)
    ink = np.pad(ink, (rng.uniform(0.03, [[0.35], [0.6]], (2, 2)) * high).astype(int))
    if rng.random() < 0.4:
        cv2.rectangle(ink, (0, 0), ink.shape[::-1], 255, high // 7)
    size = ink.shape[::-1]
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), rng.uniform(-12, 12) * high / max(size), 1)
    scale = rng.uniform(14, 48) / high
    ink = cv2.resize(cv2.warpAffine(ink, turn, size), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    cover = cv2.GaussianBlur(ink / 255, (0, 0), rng.uniform(0.3, 1.2))[..., None]
    colours = rng.permutation([rng.uniform(0, 110, 3), rng.uniform(140, 255, 3)])
    light = np.linspace(*rng.uniform(0.7, 1, 2), cover.shape[1])[:, None]
    image = (colours[0] * cover + colours[1] * (1 - cover)) * light
    image = (image + rng.normal(0, rng.uniform(1, 8), image.shape)).clip(0, 255).astype(np.uint8)
    return cv2.imdecode(
        cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(50, 95))])[1], 1
    )


def generated(fonts, lang, count):
    """Crops, each with its text and how it was set."""
    rng, families = np.random.default_rng(0), fonts.for_language(lang)
    words = [word for word in wordfreq.top_n_list(lang, 3000) if len(word) > (1 if lang in "ja zh ko" else 3)]
    while count:
        family, weight = families[rng.integers(len(families))], int(rng.choice([400, 400, 700]))
        text = rng.choice([str.lower, str.upper, str.title])(str(rng.choice(words)))
        if (face := family.nearest(weight, False)).covers(text):
            count -= 1
            slant, spacing = rng.choice([0, 0, rng.uniform(-0.1, 0.3)]), rng.choice([0, rng.uniform(0, 0.3)])
            how = {"stretch": rng.uniform(0.75, 1.2), "slant": slant, "spacing": spacing}
            yield degraded(drawn(fonts, lang, text, face, weight, **how), rng), text, (family, weight, how)


def sheet(fonts, lang, results):
    """Each crop with the box that was found, beside its label in the three best families."""
    page = np.full((-(-len(results) // 2) * 62, 1600, 3), 255, np.uint8)
    for at, (crop, text, _, match) in enumerate(results):
        scale = min(190 / crop.shape[1], 58 / len(crop))
        cells = [(cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC), "")]
        if match:
            cv2.polylines(cells[0][0], [np.int32(match.quad * scale)], True, (0, 255, 0))
            size = np.ptp(match.quad * scale, axis=0).clip(4, (190, 46)).astype(int)
            for family in np.argsort(-match.scores)[:3]:
                face, weight, width = match.candidates[family]
                ink = drawn(fonts, lang, text, face, weight, width, spacing=match.spacing / match.stretch)
                ink = 255 - cv2.resize(ink, size, interpolation=cv2.INTER_AREA)[..., None]
                cells.append((ink, f"{match.scores[family]:.2f} {face.family} {weight}"))
        for column, (cell, caption) in enumerate(cells):
            x, y = at % 2 * 800 + 200 * column, at // 2 * 62
            page[y : y + len(cell), x : x + cell.shape[1]] = cell
            cv2.putText(page, caption, (x, y + 58), cv2.FONT_HERSHEY_SIMPLEX, 0.4, (200, 0, 0))
    return page[..., ::-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--library", action="store_true")
    parser.add_argument("--labels", type=Path, help="real crops: lines of a path, a tab and the text")
    parser.add_argument("--sheet", help="a picture of the 40 worst, middling and best matches")
    args = parser.parse_args()
    fonts = FontLibrary.open(FontSettings(library=args.library), Cache.at(), langs=[args.lang])
    if args.labels:
        rows = [line.split("\t") for line in args.labels.read_text().splitlines()[: args.count]]
        crops = [(cv2.imread(args.labels.parent / path)[..., ::-1], text, None) for path, text in rows]
    else:
        crops = list(generated(fonts, args.lang, args.count))
    start, matcher = time.process_time(), FaceMatcher(fonts.for_language(args.lang))
    results = [(crop, text, truth, matcher.match(crop, text)) for crop, text, truth in crops]
    print(f"{len(crops)} crops, {len(matcher.families)} families: {time.process_time() - start:.1f} CPU s")
    print("score deciles 1, 5, 9:", np.percentile([r[3].score if r[3] else 0 for r in results], [10, 50, 90]))
    print(
        "nearest:", *(f"{one.face.family} {one.share:.0%};" for one in nearest_faces([r[3] for r in results]))
    )
    if not args.labels:
        ranks, errors, heavier = [], [], []
        for _, _, (family, weight, how), match in (one for one in results if one[3]):
            ranks.append(np.sum(match.scores >= match.scores[matcher.families.index(family)]))
            face, found, _ = match.candidates[matcher.families.index(family)]
            if face.weight[0] < face.weight[1]:
                heavier.append(found - np.clip(weight, *face.weight))
            added = match.slant - match.own_slants[match.scores.argmax()]
            errors.append([added - how["slant"], match.stretch - how["stretch"]])
        print(", ".join(f"top-{k} {np.sum(np.array(ranks) <= k) / len(crops):.1%}" for k in (1, 5)))
        print("median error of slant and stretch:", np.median(np.abs(errors), axis=0).round(3))
        print(
            f"weight of variable faces: off by {np.mean(np.abs(heavier)):.0f}, bias {np.mean(heavier):+.0f}"
        )
    if args.sheet:
        results.sort(key=lambda one: one[3].score if one[3] else 0)
        cv2.imwrite(args.sheet, sheet(fonts, args.lang, results[:: max(1, len(results) // 40)][:40]))


if __name__ == "__main__":
    main()
