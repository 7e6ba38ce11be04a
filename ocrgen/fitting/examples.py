"""Reading the user's example crops, and proposing labels where they have none."""

import functools
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.geometry import rectangle
from ocrgen.core.pictures import SUFFIXES, read_picture
from ocrgen.core.pixels import size_of
from ocrgen.core.plurals import counted
from ocrgen.core.unicode.cleaning import clean
from ocrgen.models.rapid import OcrSettings, RapidOcr
from ocrgen.shards.labelled import LabelledDataset, holds_labels
from ocrgen.text.corpus.decoding import read_lines

FEWEST, MOST = 20, 500  # examples
LONGEST_LABEL = 100  # characters
_SHORT_SIDE, _LONG_SIDE = 96, 2000  # pixels to which a crop is shrunk
_SMALLEST = 6  # pixels
_SURE = 0.75  # the recogniser's confidence in a label that is kept
_TURN_COST = 0.02  # of that confidence, since `906` reads as well either way up
_PAGE_SIDE, _PAGE_SHARE = (
    200,
    0.2,
)  # a page is so large, and its tallest line takes less than this share of it
_PAGE_TRIALS = 5
_NAMED = 5  # unreadable files that each get a line
_CUT = "cut each word or line out into a picture of its own"

T = TypeVar("T")
Progress = Callable[[int, int], None]


class Example(NamedTuple):
    crop: np.ndarray
    label: str


class Source(NamedTuple):
    """A picture that is not yet read."""

    read: Callable[[], np.ndarray]
    label: str | None


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many items, from all over the list."""
    count = min(most, len(items))
    return [items[number * len(items) // count] for number in range(count)]


def find_examples(path: Path) -> list[Source]:
    """The crops of a label list, or of a folder, where `NAME.txt` may label `NAME.png`."""
    if path.is_file() and path.suffix.lower() in SUFFIXES:
        raise OcrgenError(f"{path} is one picture; give a folder of at least {FEWEST} crops")
    if holds_labels(path):
        dataset = LabelledDataset(path)
        found = [Source(functools.partial(dataset.image, n), dataset.text(n)) for n in range(len(dataset))]
    else:
        files = spread(list(find_files([path], SUFFIXES, "crops")), MOST)
        found = [
            Source(functools.partial(read_picture, file, _LONG_SIDE), _label_beside(file)) for file in files
        ]
    if 2 * sum("\n" in (one.label or "") or len(one.label or "") > LONGEST_LABEL for one in found) > len(
        found
    ):
        raise OcrgenError(f"{path} holds whole pages, with many words to a label; {_CUT}")
    return spread(found, MOST)


def _label_beside(picture: Path) -> str | None:
    for suffix in (".txt", ".gt.txt", ".TXT"):
        if (file := picture.with_suffix(suffix)).is_file():
            return "\n".join(filter(None, map(clean, read_lines(file))))
    return None


def read_examples(
    path: Path, patterns: Sequence[str], ocr: OcrSettings, log: Callable[[str], None], progress: Progress
) -> list[Example]:
    """The examples that have a label, their own or the recogniser's."""
    sources, faults, examples, proposed, unread = find_examples(path), [], [], 0, 0
    reader = functools.cache(lambda: RapidOcr(ocr))
    pages: list[bool] = []
    for number, source in enumerate(sources):
        progress(number, len(sources))
        try:
            picture = source.read()
        except OcrgenError as error:
            faults.append(str(error))
            continue
        crop, label = _shrunk(picture), source.label
        if label is None:
            if len(pages) < _PAGE_TRIALS:
                pages.append(_is_page(picture, reader()))
                if 2 * sum(pages) > min(_PAGE_TRIALS, len(sources)):
                    raise OcrgenError(f"{path} holds whole pages or photos, and not crops; {_CUT}")
            label = _proposed(crop, reader(), patterns)
            proposed, unread = proposed + bool(label), unread + (not label)
        if label and "\n" not in label and len(label) <= LONGEST_LABEL and min(size_of(crop)) >= _SMALLEST:
            examples.append(Example(crop, label))
    if len(examples) < FEWEST:
        raise _too_few(path, len(examples), faults, unread)
    for fault in faults[:_NAMED]:
        log(f"skipped: {fault}")
    if others := len(faults[_NAMED:]):
        log(f"skipped {counted(others, 'more unreadable file')}")
    if proposed or unread:
        log(f"the recogniser labelled {counted(proposed, 'crop')}; it was in doubt about {unread:,} more")
    if odd := len(sources) - len(examples) - len(faults) - unread:
        log(f"set aside {counted(odd, 'crop')} for being tiny, or for a label that is not one short line")
    return examples


def _too_few(path: Path, usable: int, faults: list[str], unread: int) -> OcrgenError:
    start = f"{path} has {counted(usable, 'usable crop')}, and fitting needs at least {FEWEST}"
    if len(faults) > max(unread, usable):
        return OcrgenError(f"{start}; {len(faults):,} are unreadable, and the first: {faults[0]}")
    if unread > usable:
        remedy = (
            "give their labels in a labels.tsv, or name a recogniser with --set photos.ocr.recogniser=MODEL"
        )
        return OcrgenError(f"{start}; the recogniser could not read {unread:,}, so {remedy}")
    return OcrgenError(f"{start}; add more, and a few hundred if you can")


def _shrunk(picture: np.ndarray) -> np.ndarray:
    width, height = size_of(picture)
    scale = min(1, _SHORT_SIDE / min(width, height), _LONG_SIDE / max(width, height))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _is_page(picture: np.ndarray, reader: RapidOcr) -> bool:
    if (side := min(size_of(picture))) < _PAGE_SIDE:
        return False
    heights = [min(cv2.minAreaRect(quad)[1]) for quad in reader.detect(picture).quads]
    return len(heights) > 8 or 0 < max(heights, default=0) < _PAGE_SHARE * side


def _proposed(crop: np.ndarray, reader: RapidOcr, patterns: Sequence[str]) -> str:
    """The surer of the readings either way up, or "" if that is doubtful or matches none of the patterns."""
    whole = np.reshape(rectangle(0, 0, *size_of(crop)), (4, 2))
    texts, scores = reader.recognise(crop, [whole, np.roll(whole, 2, 0)])
    scores[1] -= _TURN_COST
    text = clean(texts[int(scores.argmax())]) if scores.max() >= _SURE else ""
    if not patterns:
        return text if any(map(str.isalnum, text)) else ""
    forms = text, text.replace(" ", ""), "".join(filter(str.isalnum, text))
    return next((form for form in forms if any(re.fullmatch(one, form) for one in patterns)), "")
