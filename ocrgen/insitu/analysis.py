"""Finding, measuring and erasing the text of one photo. This is all the work that needs a model."""

import functools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ocrgen.core import pixels
from ocrgen.core.barcodes import find_codes
from ocrgen.core.cache import Cache, digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.geometry import Window, window_round
from ocrgen.core.languages import language
from ocrgen.insitu import edges, erasing, finding, grouping
from ocrgen.insitu.finding import TextBox
from ocrgen.insitu.lettering import LetteringMatcher
from ocrgen.insitu.measuring import measure
from ocrgen.insitu.numbers import set_apart
from ocrgen.insitu.regions import Region, Rooms
from ocrgen.insitu.settings import PhotoSettings
from ocrgen.insitu.strokes import Strokes, trace, widened
from ocrgen.models.hub import ModelIdentity
from ocrgen.models.lama import Lama
from ocrgen.models.rapid import RapidOcr
from ocrgen.models.sam import Sam
from ocrgen.typeset.faces import Family

MAX_BOXES = 1500
_LARGEST_MISSED = 0.15  # of the photo; a larger box that shows only once the text is gone is a pattern
_WIPED_MARGIN = 12  # pixels round a wiped area, from which it is filled
_LARGE_TEXT_SIDE = 480  # a picture this small shows the detector the largest letters whole


class TooMuchText(OcrgenError):
    pass


@dataclass(eq=False)
class PhotoAnalysis:
    """A photo, its `clean` copy with the text erased, and the boxes and regions where that text stood."""

    image: np.ndarray
    clean: np.ndarray  # with every box erased
    boxes: list[Strokes]
    masks: list[tuple[Window, np.ndarray]]  # for each box, what was erased
    regions: list[Region]  # in reading order
    remaining: list[TextBox]  # text that the final detection pass still found

    def erased(self, numbers: Iterable[int]) -> np.ndarray:
        mask = np.zeros(self.image.shape[:2], bool)
        for (left, top, right, bottom), marks in (self.masks[number] for number in numbers):
            mask[top:bottom, left:right] |= marks
        return mask


class PhotoAnalyser:
    """With `thorough`, codes and all that might be text are erased, and detection runs again to check.

    The old text's faces are looked for among `families`.
    """

    def __init__(
        self,
        settings: PhotoSettings,
        cache: Cache,
        reads: bool,
        thorough: bool,
        families: Sequence[Family] = (),
    ) -> None:
        self._matcher = LetteringMatcher(families)
        self._settings, self._reads, self._thorough = settings, reads, thorough
        self._sam = None if settings.segmenter == "fast" else Sam(settings.segmenter[len("sam2:") :], cache)
        lama = settings.eraser[len("lama:") :]
        self._lama = None if settings.eraser == "fast" else Lama(lama, settings.ocr.threads)

    @functools.cached_property
    def ocr(self) -> RapidOcr:
        return RapidOcr(self._settings.ocr)

    @functools.cached_property
    def _keen(self) -> list[RapidOcr]:
        ocr = self._settings.ocr
        small = ocr.model_copy(update={"longest_side": _LARGE_TEXT_SIDE})
        return [RapidOcr(ocr, low_threshold=True), RapidOcr(small, low_threshold=True)]

    def identify(self, boxed: bool = False) -> ModelIdentity:
        """The models' revisions and licences. Refuses a missing extra or model before any work."""
        detects = not boxed or self._settings.looks or self._thorough
        models = [model.identity for model in (self.ocr if detects else None, self._sam, self._lama) if model]
        licences = {name: licence for model in models for name, licence in model.licences.items()}
        return ModelIdentity(digest([model.revision for model in models]), licences)

    def analyse(
        self, image: np.ndarray, given: Sequence[TextBox] | None = None, scale: float = 1
    ) -> PhotoAnalysis:
        """`given` are the user's boxes, in the photo as it was before it shrank by `scale`."""
        size = pixels.size_of(image)
        if given is None:
            lines = finding.detect_surely(image, self.ocr)
        else:
            scaled = (line._replace(quad=line.quad * np.float32(scale)) for line in given)
            lines = [one for one in scaled if _is_plausible(one, size)]
        if len(lines) > MAX_BOXES:
            raise TooMuchText(f"it has over {MAX_BOXES:,} boxes of text; cut it into smaller pictures")
        wiped = self._codes_and_cut_lines(image) if self._thorough and lines else []
        lines = [line for line in lines if not any(_lies_in(line, area, 0.7) for area in wiped)]
        if given is None:
            lines = (
                set_apart(image, finding.read(image, lines, self.ocr), self.ocr)
                if self._reads
                else [one.along_its_length() for one in lines]
            )
        proposals = self._sam.masks(image, [line.quad for line in lines]) if self._sam else [()] * len(lines)
        boxes = [trace(image, line, lines, masks) for line, masks in zip(lines, proposals, strict=True)]
        analysis = PhotoAnalysis(image, image.copy(), boxes, [box.mask(size, 0) for box in boxes], [], [])
        self._erase(analysis, range(len(boxes)))
        self._wipe(analysis, wiped)
        self._erase_leftovers(analysis)
        if self._thorough and boxes:
            self._wipe(analysis, edges.cut_lines(analysis.clean, self._keen[0]))
            last = finding.detect(analysis.clean, self.ocr)
            analysis.remaining = [
                one for one in last if trace(analysis.clean, one.along_its_length()).is_lettering
            ]
        measured = [measure(box) for box in boxes[: len(lines)]]
        kept = [one for one in measured if one]
        others = [box.line.quad for box, one in zip(boxes, measured, strict=False) if not one]
        others += [] if self._thorough else [line.quad for line in analysis.remaining]
        rooms, numbers = Rooms(analysis.clean, kept, others), {box: n for n, box in enumerate(boxes)}
        source = self._settings.source
        blocks = grouping.blocks(kept, language(source).rtl)
        letterings = self._matcher.match(blocks, functools.partial(self._reading, image))
        analysis.regions = [
            rooms.region(rows, numbers, source, one) for rows, one in zip(blocks, letterings, strict=True)
        ]
        return analysis

    def _reading(self, image: np.ndarray, line: TextBox) -> str:
        """A line's text. Where only new text is wanted, just the lines whose faces are matched are read."""
        if line.text or self._reads:
            return line.text
        (text,), (score,) = self.ocr.recognise(image, [line.quad])
        return text if score >= finding.SURE else ""

    def _codes_and_cut_lines(self, image: np.ndarray) -> list[TextBox]:
        """What is erased whole, and gets no new text."""
        return [*map(TextBox, find_codes(image)), *edges.cut_strips(image, self._keen[0])]

    def _erase_leftovers(self, analysis: PhotoAnalysis) -> None:
        """Widen the masks where text still shows. Text outside every box is erased too, or else noted."""
        size, levels = pixels.size_of(analysis.image), Counter[int]()
        for _ in range(self._settings.looks if analysis.boxes else 0):
            widen, known, analysis.remaining = set[int](), len(analysis.boxes), []
            detectors = self._keen if self._thorough else [self.ocr]
            for seen in (one for detector in detectors for one in finding.detect(analysis.clean, detector)):
                under = [n for n, box in enumerate(analysis.boxes) if _lies_in(seen, box.line, 0.3)]
                widen.update(number for number in under if number < known)
                huge = seen.length * seen.height > _LARGEST_MISSED * size[0] * size[1]
                if huge or any(_lies_in(seen, analysis.boxes[number].line, 0.8) for number in under):
                    continue
                if (new := trace(analysis.clean, seen.along_its_length())).is_lettering:
                    if self._thorough:
                        analysis.boxes.append(new)
                        analysis.masks.append(new.mask(size, 0))
                    elif not under:
                        analysis.remaining.append(seen)
            levels.update(widen)
            for number in widen:
                analysis.masks[number] = analysis.boxes[number].mask(size, levels[number])
            if not (again := [*sorted(widen), *range(known, len(analysis.boxes))]):
                break
            self._erase(analysis, again)

    def _wipe(self, analysis: PhotoAnalysis, areas: Sequence[TextBox]) -> None:
        """Erase whole areas, in which there are no strokes to trace."""
        hole = np.zeros(analysis.image.shape[:2], np.uint8)
        for area in areas:
            pixels.fill(hole, area.quad, (1,), smooth=False)
        wanted = widened(hole > 0, 2) if areas else hole > 0
        if self._lama and areas:
            analysis.clean[wanted] = self._lama.erase(analysis.clean, wanted, wanted)[wanted]
            return
        size = pixels.size_of(hole)
        for window in filter(None, (window_round(area.quad, _WIPED_MARGIN, size) for area in areas)):
            part = np.s_[window[1] : window[3], window[0] : window[2]]
            if not (holes := wanted[part]).all():
                analysis.clean[part][holes] = erasing.erase(analysis.clean[part], holes)[holes]

    def _erase(self, analysis: PhotoAnalysis, numbers: Iterable[int]) -> None:
        """No box is filled from another's text: every mask counts as unknown."""
        numbers, hole = list(numbers), analysis.erased(range(len(analysis.masks)))
        if self._lama:
            wanted = analysis.erased(numbers)
            analysis.clean[wanted] = self._lama.erase(analysis.clean, hole, wanted)[wanted]
            return
        for box, (window, marks) in ((analysis.boxes[number], analysis.masks[number]) for number in numbers):
            left, top, right, bottom = window
            area, holes = analysis.clean[top:bottom, left:right], hole[top:bottom, left:right]
            # A frame or a rule beside the text would bleed into its place.
            wider = holes | widened(box.within(box.foreign, window), 1 + 1.5 / min(1, box.scale))
            holes = wider if np.count_nonzero(~wider) > 0.3 * np.count_nonzero(~holes) else holes
            if not holes.all():
                area[marks] = erasing.erase(area, holes)[marks]


def _is_plausible(line: TextBox, size: tuple[int, int]) -> bool:
    sides = line.length, line.height
    return min(sides) >= 3 and max(sides) < 2 * max(size) and window_round(line.quad, 0, size) is not None


def _lies_in(seen: TextBox, box: TextBox, share: float) -> bool:
    """Whether at least a share of what was seen lies in a box."""
    area, other = seen.length * seen.height, box.length * box.height
    return finding.overlap(seen, box) * min(1, other / area) > share
