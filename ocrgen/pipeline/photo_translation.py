"""One analysed photo to its translation in place, with its record and a report of what was left."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.compose.base import SampleSpec
from ocrgen.core import pixels
from ocrgen.core.errors import Rejected
from ocrgen.core.files import Json
from ocrgen.degrade.base import Surroundings
from ocrgen.degrade.selection import Degradations
from ocrgen.insitu.analysis import PhotoAnalysis
from ocrgen.insitu.fitting import PlacedText, fit_text, scene_of
from ocrgen.insitu.lettering import Lettering
from ocrgen.insitu.regions import Region
from ocrgen.insitu.settings import PHOTO_KIND
from ocrgen.insitu.translating import UNREAD, Translate, choose
from ocrgen.labels.labeller import LabelSettings
from ocrgen.pipeline.imaging import Draft, finish
from ocrgen.render.camera import ImageSettings, Shot
from ocrgen.text.content import Locale
from ocrgen.typeset.library import FontLibrary
from ocrgen.typeset.paragraphs import TextPair

UNCHANGED, ILLEGIBLE, UNBOXED = "same in both languages", "would not be legible", "outside every box"
UNTRACED = "strokes not told apart"
_AS_IT_IS = Degradations()


class TranslatedPhoto(NamedTuple):
    image: np.ndarray
    mask: np.ndarray  # 255 where a pixel may differ from the original's
    record: Json


def translate_photo(
    analysis: PhotoAnalysis,
    translate: Translate,
    source: str,
    target: str,
    fonts: FontLibrary,
    labels: LabelSettings,
) -> TranslatedPhoto:
    wanted: list[tuple[Region, TextPair]] = []
    left: list[tuple[Region, str]] = []
    for region, found in choose(analysis.regions, translate):
        if found.text and found.text.casefold() != region.text.casefold():
            wanted.append((region, TextPair(found.text, region.text, found.by)))
        else:
            left.append((region, found.fault or UNCHANGED))
    while True:
        placed, drawn = PlacedText(), []
        for region, pair in wanted:
            try:
                placed.add(fit_text(region, pair, target, fonts, clusters=labels.clusters))
                drawn.append((region, pair))
            except Rejected as rejection:
                left.append((region, rejection.reason))
        erased = _erased(analysis, [number for region, _ in drawn for number in region.boxes])
        scene = scene_of(np.where(erased[..., None], analysis.clean, analysis.image), placed.surfaces)
        draft = finish(
            Draft(
                spec=SampleSpec(0, PHOTO_KIND, Locale(target), Locale(source)),
                shot=Shot.of(scene, _AS_IT_IS, ImageSettings()),
                surroundings=_NOWHERE,
                settings=labels,
            )
        )
        record = draft.labels().to_dict()
        if draft.verdict.legible.all():
            break
        wanted = []
        for (region, pair), block in zip(drawn, record["blocks"], strict=True):
            if again := region if block["legible"] else _plainer(region):
                wanted.append((again, pair))
            else:
                left.append((region, ILLEGIBLE))
    reported = [_entry(analysis, region.boxes, region.text, reason) for region, reason in left]
    held = {number for region in analysis.regions for number in region.boxes}
    reported += [
        _entry(analysis, [number], box.line.text, UNTRACED if box.line.text else UNREAD)
        for number, box in enumerate(analysis.boxes)
        if number not in held
    ]
    reported += [
        {"text": "", "reason": UNBOXED, "polygons": [_rounded(one.quad)]} for one in analysis.remaining
    ]
    replaced = [_entry(analysis, region.boxes, region.text, "") for region, _ in drawn]
    report = {
        "replaced": [{"text": one["text"], "polygons": one["polygons"]} for one in replaced],
        "left": reported,
    }
    image = draft.frame.pixels[: len(erased), : erased.shape[1]]  # a frame is at least two pixels each way
    record["width"], record["height"] = pixels.size_of(image)
    changed = erased | (image != analysis.image).any(2)
    return TranslatedPhoto(image, changed.astype(np.uint8) * 255, {**record, "report": report})


def _plainer(region: Region) -> Region | None:
    """A look that is easier to read: letters in their outline's colour, or else in a plain face."""
    if region.look.outline:
        look = dataclasses.replace(region.look, colour=region.look.outline_colour, outline=0)
        return dataclasses.replace(region, look=look)
    return dataclasses.replace(region, lettering=Lettering()) if region.lettering != Lettering() else None


def _no_prop(*_: object) -> tuple[np.ndarray, float]:
    raise AssertionError("no degradation runs on a translated photo")


_NOWHERE = Surroundings(_no_prop, (0, 0), (0, 1))


def _erased(analysis: PhotoAnalysis, numbers: Sequence[int]) -> np.ndarray:
    """The masks of some boxes, less the strokes of all the others, which must stay as they are."""
    mask, size = analysis.erased(numbers), pixels.size_of(analysis.image)
    for stays in (True, False):
        for box in (box for number, box in enumerate(analysis.boxes) if (number not in numbers) == stays):
            (left, top, right, bottom), ink = box.in_photo(box.ink, size, 1)
            mask[top:bottom, left:right][ink] = not stays
    return mask


def _rounded(quad: np.ndarray) -> list[list[float]]:
    return quad.astype(float).round(1).tolist()


def _entry(analysis: PhotoAnalysis, numbers: Sequence[int], text: str, reason: str) -> Json:
    return {
        "text": text,
        "reason": reason,
        "polygons": [_rounded(analysis.boxes[n].line.quad) for n in numbers],
    }
