"""For each task: what is asked of a sample, and how an answer is counted."""

import functools
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ocrgen.core.errors import unknown
from ocrgen.core.languages import language
from ocrgen.evaluate.measures import boxes, fields, formulas, surprise, tables, text
from ocrgen.evaluate.measures.family import Counts, MeasureFamily, means
from ocrgen.evaluate.measures.markers import without_markers
from ocrgen.evaluate.measures.units import same_letters
from ocrgen.labels.record import LineRecord, Record, WordRecord
from ocrgen.labels.transcript import MARKER, transcript
from ocrgen.shards.export.chat import in_thousandths
from ocrgen.tasks.blocks import furniture
from ocrgen.tasks.prompts import ABSTENTION, READ_PROMPT, TRANSLATE_PROMPT

# Where tasks share a measure, a summary shows that of the first.
FAMILIES: dict[str, MeasureFamily] = {
    "read": text.READING,
    "translate": text.TRANSLATION,
    "detect": boxes.DETECTION,
    "surprise": surprise.SURPRISE,
    "spot": boxes.SPOTTING,
    "region": text.READING,
    "locate": boxes.LOCATING,
    "extract": fields.FIELDS,
    "table": tables.TABLES,
    "formula": formulas.EXPRESSIONS,
    "markdown": text.READING,
    "ask": text.READING,
    "abstain": means("abstention"),
}
ASKED = [task for task in FAMILIES if task not in ("detect", "surprise")]  # those two follow from `read`
WITH_BOXES = ("detect", "spot", "region", "locate")
NEED_LAYOUT = ("detect", "spot", "extract", "markdown")

Frame = tuple[float, float]  # the width and height that boxes take the image to have
THOUSANDTHS: Frame = (1000, 1000)


class Question(NamedTuple):
    prompt: str
    answer: str
    lang: str


class Answer(NamedTuple):
    said: Any = None  # a text, or for `detect` the boxes; None if the prediction is missing
    frame: Frame | None = None  # by default the stored image's


def frame_named(boxes: str) -> Frame | None:
    frames = {"pixels": None, "1000": THOUSANDTHS}
    if boxes not in frames:
        raise unknown("scale of boxes", boxes, frames)
    return frames[boxes]


def task_names(names: Iterable[str]) -> list[str]:
    wanted = {name.strip().lower() for name in names} - {""}
    for name in sorted(wanted.difference(ASKED)):
        raise unknown("task", name, ASKED)
    return [task for task in ASKED if task in wanted]


@functools.cache
def _translation_prompt(tag: str) -> str:
    return TRANSLATE_PROMPT.format(language=language(tag).name)


def question(record: Record, task: str, frame: Frame | None = None) -> Question | None:
    """`read` and `translate` need no stored question. A translation must cover the whole text."""
    if task == "read":
        return Question(READ_PROMPT, transcript(record["lines"]), record["lang"])
    for stored in record.get("questions", ()):
        if stored["task"] == task:
            tag = record["translation"]["lang"] if task == "translate" else ""
            texts = stored["question"], stored["answer"]
            if frame:
                texts = in_thousandths(
                    stored, 1000 * record["width"] / frame[0], 1000 * record["height"] / frame[1]
                )
            return Question(*texts, tag or record["lang"])
    if task == "translate" and (translation := record["translation"])["complete"]:
        return Question(_translation_prompt(translation["lang"]), translation["text"], translation["lang"])
    return None


@dataclass(frozen=True)
class Scorer:
    ignore_case: bool = False
    box_level: str = "line"
    marker: str = ""  # the dataset's stand-in for words that are not legible

    def __post_init__(self) -> None:
        if self.box_level not in ("line", "word"):
            raise unknown("box level", self.box_level, ("line", "word"))

    def counts(self, record: Record, task: str, answer: Answer) -> Counts | None:
        """None if the sample has nothing to score for this task."""
        said, frame = answer
        if task == "detect":
            return boxes.detection_counts(said or (), *regions(record, self.box_level, frame))
        asked = question(record, "read" if task == "surprise" else task, frame)
        if asked is None or (task == "surprise" and not record.get("surprise", {}).get("printed")):
            return None
        given, wanted = self._cased(said or ""), self._cased(asked.answer)
        match task:
            case "spot":
                return boxes.spotting_counts(given, wanted, regions(record, "line", frame)[1])
            case "locate":
                return boxes.locating_counts(given, wanted)
            case "extract":
                hidden = [self._cased(block["text"]) for block in record["blocks"] if not block["legible"]]
                return fields.field_counts(given, wanted, [*hidden, *self._markers])
            case "table":
                return tables.table_counts(given, wanted)
            case "formula":
                return formulas.expression_counts(said or "", asked.answer)
        return self._text_counts(record, task, given, wanted, asked.lang)

    def _text_counts(self, record: Record, task: str, given: str, wanted: str, tag: str) -> Counts:
        hidden = [line for line in record["lines"] if not line["legible"]]
        declined = same_letters(given, ABSTENTION)
        if task == "abstain":
            return 1, declined or given.strip().removesuffix(".") in self._markers
        if declined and not same_letters(wanted, ABSTENTION):  # declining to read invents nothing
            given = ""
        lost = sum(not word["legible"] for line in hidden for word in line["words"])
        given = without_markers(given, wanted, self._markers, lost, tag)
        if task == "translate":
            return text.translation_counts(given, wanted, tag)
        if task == "surprise":
            printed, expected = (self._cased(record["surprise"][name]) for name in ("printed", "expected"))
            return surprise.surprise_counts(given, wanted, printed, expected, tag)
        if task == "markdown":  # running heads are on the page, so giving them invents nothing
            heads = furniture(record)
            hidden = [line for line in hidden if line["block"] not in heads]
            hidden += [{**line, "words": []} for line in record["lines"] if line["block"] in heads]
        excusing = list(map(self._cased_line, hidden)) if task in ("read", "markdown") else []
        return text.reading_counts(given, wanted, tag, excusing)

    @property
    def _markers(self) -> list[str]:
        """A model that was tuned on the default marker writes it whatever the dataset has."""
        return list(dict.fromkeys([MARKER, self._cased(self.marker) or MARKER]))

    def _cased(self, said: str) -> str:
        return unicodedata.normalize("NFC", said.casefold()) if self.ignore_case else said

    def _cased_line(self, line: LineRecord) -> LineRecord:
        if not self.ignore_case:
            return line
        words: list[WordRecord] = [{**word, "text": self._cased(word["text"])} for word in line["words"]]
        return {**line, "text": self._cased(line["text"]), "words": words}


def regions(record: Record, level: str, frame: Frame | None) -> tuple[list[boxes.Box], list[boxes.Box]]:
    """The boxes of legible lines or words, and those of the others, within the frame."""
    lines, width, height = record["lines"], record["width"], record["height"]
    across, down = (frame[0] / width, frame[1] / height) if frame else (1, 1)
    found: tuple[list[boxes.Box], list[boxes.Box]] = [], []
    for item in lines if level == "line" else [word for line in lines for word in line["words"]]:
        xs, ys = zip(*item["polygon"], strict=True)
        left, top = max(0, min(xs)), max(0, min(ys))
        right, bottom = max(left, min(width, max(xs))), max(top, min(height, max(ys)))
        found[not item["legible"]].append((left * across, top * down, right * across, bottom * down))
    return found
