"""For each task: what is asked of a sample, and how an answer is counted."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ocrgen.core.errors import unknown
from ocrgen.core.languages import language
from ocrgen.core.sample import Record
from ocrgen.core.words import transcript
from ocrgen.evaluate.measures import boxes, fields, formulas, surprise, tables, text
from ocrgen.evaluate.measures.family import Counts, Family, means
from ocrgen.evaluate.measures.units import Units, units
from ocrgen.tasks.prompts import ABSTENTION, READ_PROMPT, WORDINGS

# Where tasks share a measure, a summary shows that of the first.
FAMILIES: dict[str, Family] = {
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
IN_PIXELS = ("spot", "region", "locate")
_DECLINED = units(ABSTENTION, "en").bare


class Question(NamedTuple):
    prompt: str
    answer: str
    lang: str


def task_names(names: Iterable[str]) -> list[str]:
    wanted = {name.strip().lower() for name in names} - {""}
    for name in sorted(wanted.difference(ASKED)):
        raise unknown("task", name, ASKED)
    return [task for task in ASKED if task in wanted]


@functools.cache
def _translation_prompt(tag: str) -> str:
    return WORDINGS["translate"][0].format(language=language(tag).name)


def question(record: Record, task: str) -> Question | None:
    """`read` and `translate` need no stored question. A translation must cover the whole text."""
    if task == "read":
        return Question(READ_PROMPT, transcript(record["lines"]), record["lang"])
    for stored in record.get("questions", ()):
        if stored["task"] == task:
            tag = record["translation"]["lang"] if task == "translate" else ""
            return Question(stored["question"], stored["answer"], tag or record["lang"])
    if task == "translate" and (translation := record["translation"])["complete"]:
        return Question(_translation_prompt(translation["lang"]), translation["text"], translation["lang"])
    return None


@dataclass(frozen=True)
class Scorer:
    ignore_case: bool = False
    box_level: str = "line"
    marker: str = ""  # the dataset's stand-in for a word that is not legible

    def __post_init__(self) -> None:
        if self.box_level not in ("line", "word"):
            raise unknown("box level", self.box_level, ("line", "word"))

    def counts(self, record: Record, task: str, answer: Any) -> Counts | None:
        """None if the sample has nothing to score for this task."""
        if task == "detect":
            return boxes.detection_counts(answer or (), *_regions(record, self.box_level))
        asked = question(record, "read" if task == "surprise" else task)
        if asked is None or (task == "surprise" and not record.get("surprise", {}).get("printed")):
            return None
        given, wanted = self._cased(answer or ""), self._cased(asked.answer)
        match task:
            case "spot":
                return boxes.spotting_counts(given, wanted, _regions(record, "line")[1])
            case "locate":
                return boxes.locating_counts(given, wanted)
            case "extract":
                hidden = [self._cased(block["text"]) for block in record["blocks"] if not block["legible"]]
                return fields.field_counts(given, wanted, hidden)
            case "table":
                return tables.table_counts(given, wanted)
            case "formula":
                return formulas.expression_counts(answer or "", asked.answer)
        return self._text_counts(record, task, given, units(wanted, asked.lang), asked.lang)

    def _text_counts(self, record: Record, task: str, answer: str, wanted: Units, tag: str) -> Counts:
        hidden = [line for line in record["lines"] if not line["legible"]]
        if hidden and self.marker and (marker := self._cased(self.marker)) not in wanted.text.split():
            answer = " ".join([run for run in answer.split() if run != marker])
        given = units(answer, tag)
        if task == "abstain":
            return 1, given.bare == _DECLINED
        if given.bare == _DECLINED != wanted.bare:  # declining to read invents nothing
            given = units("", tag)
        if task == "translate":
            return text.translation_counts(given, wanted)
        if task == "surprise":
            printed, expected = (
                units(self._cased(record["surprise"][k]), tag) for k in ("printed", "expected")
            )
            return surprise.surprise_counts(given, wanted, printed, expected)
        if hidden and task in ("read", "markdown"):
            lines = list(map(self._cased_line, hidden)) if self.ignore_case else hidden
            given = text.without_illegible(given, wanted, lines, tag)
        return text.reading_counts(given, wanted)

    def _cased(self, said: str) -> str:
        return said.casefold() if self.ignore_case else said

    def _cased_line(self, line: Record) -> Record:
        words = [{**word, "text": self._cased(word["text"])} for word in line["words"]]
        return {"text": self._cased(line["text"]), "words": words}


def _regions(record: Record, level: str) -> tuple[list[boxes.Box], list[boxes.Box]]:
    """The boxes of legible lines or words, and those of the others, within the frame."""
    items = (
        record["lines"] if level == "line" else [word for line in record["lines"] for word in line["words"]]
    )
    found: tuple[list[boxes.Box], list[boxes.Box]] = [], []
    for item in items:
        xs, ys = zip(*item["polygon"], strict=True)
        left, top = max(0, min(xs)), max(0, min(ys))
        right, bottom = min(record["width"], max(xs)), min(record["height"], max(ys))
        found[not item["legible"]].append((left, top, max(left, right), max(top, bottom)))
    return found
