#!/usr/bin/env python3
"""Measure in-situ translation and the `photos` recipe.

    insitu.py real SET... --glossary FILE [--to es,zh,ja] [--out DIR]
    insitu.py scenes [--count 40] [--segmenter sam2]
    insitu.py recipe SET... [--count 200]

A SET is a folder with annotations.jsonl: {file, items: [{quad, text, ignore}]} a line. Times are CPU time
on one thread. Words are read by RapidOCR, and compared in lower case without spaces or punctuation.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

import ocrgen
from ocrgen.core.cache import Cache
from ocrgen.core.overlay import contact_sheet
from ocrgen.core.pictures import read_picture
from ocrgen.insitu.analysis import PhotoAnalyser
from ocrgen.insitu.finding import TextBox, open_photo
from ocrgen.insitu.fitting import TOO_LONG
from ocrgen.insitu.settings import PhotoSettings
from ocrgen.insitu.strokes import widened
from ocrgen.models.rapid import OcrSettings, RapidOcr
from ocrgen.pipeline.photo_batch import PhotoTranslator
from ocrgen.pipeline.photo_translation import ILLEGIBLE, UNTRACED
from ocrgen.pipeline.prepare import prepare
from ocrgen.recipe import load_recipe

ONE_THREAD = {"ocr": {"threads": 1}}


def photos(sets):
    for folder in sets:
        for row in (folder / "annotations.jsonl").read_text("utf-8").splitlines():
            entry = json.loads(row)
            yield folder.name, folder / entry["file"], [one for one in entry["items"] if not one["ignore"]]


def letters(text):
    return "".join(filter(str.isalnum, text.casefold()))


def padded(quad, share=0.15):
    quad = np.array(quad, np.float32)[[0, len(quad) // 2 - 1, len(quad) // 2, -1]]
    along, down = (side / np.hypot(*side) for side in (quad[1] - quad[0], quad[3] - quad[0]))
    reach = share * min(np.hypot(*(quad[3] - quad[0])), np.hypot(*(quad[1] - quad[0])))
    return quad + reach * np.array([-along - down, along - down, along + down, down - along])


def are_read(ocr, image, quads, texts):
    """Whether each text is read in its quad with at most a quarter of its letters wrong."""
    readings = ocr.recognise(image, [padded(quad) for quad in quads]).texts
    pairs = zip(map(letters, texts), map(letters, readings), strict=True)
    return np.array([Levenshtein.distance(text, read) <= len(text) / 4 for text, read in pairs], bool)


def words_left(ocr, image, clean, items, scale=1):
    """How many labelled words are read in the original, and how many of those in the cleaned image."""
    items = [one for one in items if len(letters(one["text"])) >= 2]
    quads, texts = [np.multiply(one["quad"], scale) for one in items], [one["text"] for one in items]
    before, after = (are_read(ocr, picture, quads, texts) for picture in (image, clean))
    counts = np.array([len(text.split()) for text in texts])
    return int(counts[before].sum()), int(counts[before & after].sum())


def filled(polygons, shape):
    mask = np.zeros(shape[:2], np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [np.rint(np.array(polygon) - 0.5).astype(np.int32)], 1)
    return mask > 0


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def share(tally, part, whole):
    return f"{tally[part] / max(1, tally[whole]):.1%} ({tally[part]:,} of {tally[whole]:,})"


def real(args):
    recipes = {
        to: load_recipe({}, lang="en", to=to, glossary=args.glossary, photos=ONE_THREAD) for to in args.to
    }
    translators = {to: PhotoTranslator(recipe, print) for to, recipe in recipes.items()}
    first = translators[args.to[0]]
    ocr, tallies, pairs = first.analyser.ocr, {}, {}
    first.translate(first.analyse(next(photos(args.sets))[1]))  # loads the models
    for name, path, items in photos(args.sets):
        tally, image = tallies.setdefault(name, Counter()), read_picture(path)
        tally["alone"] += timed(lambda one: ocr.recognise(one, ocr.detect(one).quads), image)[1]
        analysis, seconds = timed(first.analyse, path)
        read, still = words_left(ocr, image, analysis.clean, items)
        tally.update(read=read, still=still, path=seconds)
        for to, translator in translators.items():
            (after, mask, record), seconds = timed(translator.translate, analysis)
            tally["path"] += seconds * (translator is first)
            lines, report = record["lines"], record["report"]
            back = are_read(ocr, after, [one["polygon"] for one in lines], [one["text"] for one in lines])
            failed = sum(one["reason"] in (TOO_LONG, ILLEGIBLE) for one in report["left"])
            untraced = [one["text"] for one in report["left"] if one["reason"] == UNTRACED]
            failed += sum(bool(one.text) for one in translator.translations(untraced))
            old = [quad for one in report["replaced"] for quad in one["polygons"]]
            near = filled(
                [padded(one, 0.25) for one in (*old, *(one["polygon"] for one in lines))], mask.shape
            )
            tally[to, "back"] += int(back.sum())
            tally[to, "lines"] += len(lines)
            tally[to, "replaced"] += len(report["replaced"])
            tally[to, "translated"] += len(report["replaced"]) + failed
            tally["outside"] += np.count_nonzero((after != image).any(2) & (mask == 0))
            tally.update(mask=np.count_nonzero(mask), near=np.count_nonzero(mask[near]))
            if args.out:
                pairs.setdefault(f"{name}-{to}", []).append(np.hstack([image, after]))
    for name, tally in (*tallies.items(), ("all", sum(tallies.values(), Counter()))):
        print(f"{name}: words still read {share(tally, 'still', 'read')}")
        for to in args.to:
            print(f"  {to}: lines read back {share(tally, (to, 'back'), (to, 'lines'))},", end=" ")
            print(f"blocks replaced {share(tally, (to, 'replaced'), (to, 'translated'))}")
        print(
            f"  changed outside the mask: {tally['outside']}; mask near text {share(tally, 'near', 'mask')}"
        )
        print(f"  time: {tally['path'] / tally['alone']:.2f} times detection and recognition alone")
    for name, images in pairs.items():
        args.out.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(args.out / f"{name}.png"), contact_sheet(images, width=3000)[..., ::-1])


def scenes(args):
    """Both erasers get the same boxes: the true lines, padded as a detector pads them."""
    kinds = {"sign": 4, "poster": 2, "label": 2, "menu": 1, "receipt": 1}
    dataset = ocrgen.Dataset("default", seed=1, kinds=kinds, negatives=0, masks=True)
    settings = PhotoSettings(segmenter=args.segmenter, ocr=OcrSettings(threads=1))
    analyser, scores = PhotoAnalyser(settings, Cache.at(), reads=False, thorough=False), []
    for sample in (dataset[index] for index in range(args.count)):
        image, truth = (as_stored(one) for one in (sample.image, sample.clean))
        lines = sample.to_dict()["lines"]
        quads = [padded(line["polygon"]).astype(np.float32) for line in lines]
        analysis = analyser.analyse(image, [TextBox(quad).along_its_length() for quad in quads])
        words = filled([word["polygon"] for line in lines for word in line["words"]], image.shape)
        boxes = widened(filled([line["polygon"] for line in lines], image.shape), 2) | filled(
            quads, image.shape
        )
        telea = cv2.inpaint(image, boxes.astype(np.uint8), 3, cv2.INPAINT_TELEA)
        ink, found = sample.mask > 127, np.zeros(image.shape[:2], bool)
        for box in analysis.boxes:
            (left, top, right, bottom), marks = box.in_photo(box.ink, image.shape[1::-1])
            found[top:bottom, left:right] |= marks
        errors = [
            np.square(one[words] - truth[words].astype(float)).mean() for one in (analysis.clean, telea)
        ]
        erased = analysis.erased(range(len(analysis.boxes)))
        scores.append([*errors, (found & ink).sum() / (found | ink).sum(), erased[ink].mean()])
    ours, telea = 10 * np.log10(255**2 / np.maximum(np.array(scores)[:, :2], 0.1).T)
    overlap, covered = np.mean(scores, 0)[2:]
    print(
        f"{args.count} scenes, {args.segmenter}: {ours.mean():.1f} dB against Telea's {telea.mean():.1f} dB;"
    )
    print(f"  gain {np.mean(ours - telea):.1f} dB, median {np.median(ours - telea):.1f} dB")
    print(f"  strokes' IoU with the true ink {overlap:.2f}; the erased mask covers {covered:.1%} of that ink")


def as_stored(image):
    return cv2.imdecode(cv2.imencode(".jpg", image[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 90))[1], 1)[
        ..., ::-1
    ].copy()


def recipe(args):
    ocr = RapidOcr(OcrSettings(threads=1))
    for folder in args.sets:
        listed = list(photos([folder]))
        dataset = ocrgen.Dataset("photos", photos={"folders": [path for _, path, _ in listed], **ONE_THREAD})
        dropped = prepare(dataset, args.count, lambda note: None).passed_over["photos"]
        collection, tally = dataset.photos.collection, Counter()
        items = {path.absolute(): items for _, path, items in listed}
        for name in collection.usable:
            image, scale = open_photo(collection.files[name], collection.settings.max_pixels)
            clean = np.array(collection.photo(name).clean)
            read, still = words_left(ocr, image, clean, items[collection.files[name]], scale)
            tally.update(read=read, still=still)
        print(
            f"{folder.name}: dropped {dropped} of {len(listed)};",
            f"words still read {share(tally, 'still', 'read')}",
        )
        signs = ocrgen.Dataset("signs")
        prepare(signs, args.count, lambda note: None)
        costs = [cost(one, args.count) for one in (dataset, signs)]
        print(f"  a megapixel costs {costs[0] / costs[1]:.2f} times what it does in `signs`")


def cost(dataset, count):
    """CPU seconds for a megapixel with its record, once fonts and pools are loaded."""

    def draw(indices):
        return (
            sum(record["width"] * record["height"] for record in (dataset[n].to_dict() for n in indices))
            / 1e6
        )

    draw(range(count))
    megapixels, seconds = timed(draw, range(count, 2 * count))
    return seconds / megapixels


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["real", "scenes", "recipe"])
    parser.add_argument("sets", nargs="*", type=Path, metavar="SET")
    parser.add_argument("--glossary")
    parser.add_argument("--to", type=lambda tags: tags.split(","), default=["es", "zh", "ja"])
    parser.add_argument("--out", type=Path, help="a folder for before-and-after sheets")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--segmenter", default="fast")
    args = parser.parse_args()
    if args.part != "scenes" and not args.sets:
        parser.error("name at least one SET")
    cv2.setNumThreads(1)
    {"real": real, "scenes": scenes, "recipe": recipe}[args.part](args)


if __name__ == "__main__":
    main()
