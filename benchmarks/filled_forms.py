"""Fill in real scanned forms, and count the words that RapidOCR finds on them with no label.

    python benchmarks/filled_forms.py FUNSD --forms 8

FUNSD is a folder with `annotations.jsonl`. What follows a colon on a line is painted out as an answer.
Each form is filled in twice: with its printed words read by ocrgen, and with the data set's own boxes.
"""

import argparse
import collections
import json
import tempfile
from pathlib import Path

import cv2
import numpy as np
import yaml
from rapidocr import RapidOCR

import ocrgen

SOURCES = [{"sample": "name"}, {"sample": "date"}, {"pattern": r"[A-Z]\d{5}"}]


def blank_out(image, items):
    """Paint the answers out. Returns their boxes, and the items that stay."""
    spans = [(*np.min(item["quad"], 0), *np.max(item["quad"], 0)) for item in items]
    boxes, gone = [], set()
    for item, (_, top, right, bottom) in zip(items, spans, strict=True):
        answer, end = [], right
        for number in sorted(range(len(items)), key=lambda number: spans[number][0]):
            left, upper, far, lower = spans[number]
            if item["text"].endswith(":") and top < (upper + lower) / 2 < bottom and left > right - 2:
                if (
                    items[number]["text"].endswith(":")
                    or number in gone
                    or left - end > (25 if answer else 150)
                ):
                    break
                answer.append(number)
                end = far
        if answer and end - right > 70:
            gone.update(answer)
            boxes.append([int(right) + 5, int(top) - 3, int(end) + 2, int(bottom) + 3])
    for left, top, right, bottom in (map(round, spans[number]) for number in gone):
        image[top - 1 : bottom + 1, left - 1 : right + 1] = np.median(image)
    return boxes, [item for number, item in enumerate(items) if number not in gone]


def unlabelled(sample, engine):
    """All the words that RapidOCR reads, and those whose middle lies in no labelled line."""
    result = engine(np.ascontiguousarray(np.asarray(sample.image)[..., ::-1]), return_word_box=True)
    lines = [np.float32(line["polygon"]) for line in sample.to_dict()["lines"]]
    words = [word for line in result.word_results for word in line if any(map(str.isalnum, word[0]))]
    missed = []
    for text, _, quad in words:
        middle = np.mean(quad, 0).tolist()
        if all(cv2.pointPolygonTest(line, middle, True) < -4 for line in lines):
            missed.append(text)
    return words, missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("funsd", type=Path)
    parser.add_argument("--forms", type=int, default=8)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the blanks and templates")
    arguments = parser.parse_args()
    engine, totals, done = RapidOCR(params={"Global.log_level": "critical"}), collections.Counter(), 0
    with tempfile.TemporaryDirectory() as scratch:
        for row in map(json.loads, (arguments.funsd / "annotations.jsonl").read_text("utf-8").splitlines()):
            image = cv2.imread(str(arguments.funsd / row["file"]))
            boxes, kept = blank_out(image, row["items"])
            if len(boxes) < 3 or done == arguments.forms:
                continue
            folder, done = (arguments.keep or Path(scratch)) / str(done), done + 1
            folder.mkdir(parents=True, exist_ok=True)
            cv2.imwrite(str(folder / "blank.png"), image)
            (folder / "words.jsonl").write_text(json.dumps({"file": "blank.png", "items": kept}))
            content = {f"f{n}": SOURCES[n % 3] for n in range(len(boxes))}
            stack = [{"text": name, "box": box} for name, box in zip(content, boxes, strict=True)]
            for printed in ("read", "words.jsonl"):
                template = {"kind": "filled", "picture": "blank.png", "printed": printed, "content": content}
                path = folder / f"{Path(printed).stem}.yaml"
                path.write_text(yaml.safe_dump(template | {"layout": {"font": "mono", "stack": stack}}))
                sample = ocrgen.Dataset(path, degrade="none")[0]
                words, missed = unlabelled(sample, engine)
                own = [word["legible"] for line in sample.to_dict()["lines"] for word in line["words"]]
                counts = {
                    "found": len(words),
                    "unlabelled": len(missed),
                    "labels": len(own),
                    "legible": sum(own),
                }
                totals.update({f"{printed}: {name}": count for name, count in counts.items()})
                print(row["file"], printed, counts, missed, flush=True)
    print(dict(totals))


if __name__ == "__main__":
    main()
