"""The five steps of a question's reasoning, filled in from the sample's true layout and degradations."""

import itertools
from collections.abc import Sequence

from ocrgen.core.languages import language
from ocrgen.labels.record import TextRecord
from ocrgen.tasks.blocks import all_lost
from ocrgen.tasks.evidence import QuestionDraft, Subject, from_first_to_last, legible_pieces, quoted
from ocrgen.tasks.prompts import ABSTENTION

_NOTICEABLE = 0.35  # a weaker degradation goes unmentioned
_ALWAYS_NOTICED = frozenset({"quarter_turn", "mirror", "occlusion", "cylinder", "arc"})
_CONDITIONS = {
    "defocus": "is out of focus",
    "motion_blur": "is smeared by movement",
    "low_resolution": "has few pixels to a letter",
    "noise": "is grainy",
    "jpeg": "is heavily compressed",
    "glare": "has glare on it",
    "shadow": "is partly in shadow",
    "low_light": "is dark",
    "low_contrast": "is washed out",
    "rotation": "is tilted",
    "perspective": "is seen at an angle",
    "quarter_turn": "is turned sideways or upside down",
    "mirror": "is mirrored",
    "occlusion": "has something in the way",
    "thermal_fade": "shows faded print",
    "crumple": "shows crumpled paper",
    "fold": "shows folded paper",
    "cylinder": "shows text round a curved surface",
    "arc": "shows text on a curve",
    "photocopy": "is a photocopy",
    "rain": "was taken in rain",
}
_CONCLUSIONS = {  # for answers that are too long to say twice
    "read": "So I copy it as it is printed, line by line.",
    "translate": "So I translate what is printed, and add nothing.",
    "spot": "So I give each piece with its box.",
    "sign": "So I copy that sign, and no other.",
    "locate": "So I give the box round that line.",
    "extract": "So I put each value under its key, as it is printed.",
    "form": "So I list the entities, and link each key to its value.",
    "table": "So I write out the cells, row by row.",
    "formula": "So I write each formula as LaTeX.",
    "markdown": "So I write the blocks as Markdown, in reading order.",
}
_NOUNS = {
    "street": "scene",
    "handwriting": "handwritten page",
    "line": "line of text",
    "formula": "piece of mathematics",
}


def noun(kind: str) -> str:
    return _NOUNS.get(kind, kind.replace("_", " "))


def reason(subject: Subject, draft: QuestionDraft) -> str:
    """Five numbered steps. They quote only what is legible, and give no boxes, which exports rescale."""
    steps = _overview(subject), _whereabouts(subject, draft), _conditions(subject), draft.finding
    last = _conclusion(subject, draft)
    return "\n".join(f"{number}. {step}" for number, step in enumerate((*steps, last), 1))


def _overview(subject: Subject) -> str:
    record = subject.record
    lines = [line for line in record["lines"] if not all_lost(line)]
    if not lines:
        return "I see no writing in the picture."
    names = dict.fromkeys(language(line["lang"]).name for line in lines if line["lang"] != "und")
    what = noun(record["kind"])
    text = f"This is a{'n' * (what[0] in 'aeiou')} {what}{' in ' + ' and '.join(names) if names else ''}"
    if len(lines) == 1:
        return f"{text}."
    titles = [block for block in record["blocks"] if block["role"] == "title" and block["legible"]]
    landmark = (
        f"is headed {quoted(titles[0])}" if titles else f"starts with {quoted(next(legible_pieces(record)))}"
    )
    return f"{text}, with {len(lines)} lines that I can read. It {landmark}."


def _whereabouts(subject: Subject, draft: QuestionDraft) -> str:
    if not draft.evidence:
        pieces = list(legible_pieces(subject.record))
        return f"I search all of it{': ' + from_first_to_last(pieces) if pieces else ''}."
    place, first = _place(subject, draft.evidence), draft.evidence[0]
    if len(draft.evidence) <= 2 and first["legible"]:
        return f"I find {quoted(first)} {place}."
    return f"The text that matters is {place}."


def _place(subject: Subject, items: Sequence[TextRecord]) -> str:
    lefts, tops, rights, bottoms = zip(*map(subject.box, items), strict=True)
    across = _third(min(lefts), max(rights), subject.record["width"], ("left", "centre", "right"))
    down = _third(min(tops), max(bottoms), subject.record["height"], ("top", "middle", "bottom"))
    if not (across or down):
        return "spread over most of the picture"
    if (down, across) == ("middle", "centre"):
        return "in the middle"
    return f"at the {down} {across}" if across and down else f"along the {down or across}"


def _third(start: float, end: float, length: float, names: tuple[str, str, str]) -> str:
    return "" if end - start > 0.55 * length else names[min(2, int(1.5 * (start + end) / length))]


def _conditions(subject: Subject) -> str:
    noticed = [
        _CONDITIONS[one["name"]]
        for one in sorted(subject.record["degradations"], key=lambda one: -one["strength"])
        if one["name"] in _CONDITIONS and (one["strength"] >= _NOTICEABLE or one["name"] in _ALWAYS_NOTICED)
    ]
    listed = " and ".join(noticed[:3]).replace(" and ", ", ", max(0, len(noticed[:3]) - 2))
    text = (
        f"The picture {listed}, so I look closely." if noticed else "Little makes the picture hard to read."
    )
    return text + _gaps(subject)


def _gaps(subject: Subject) -> str:
    """Where the first words that cannot be read stand, among words that can."""
    for line in subject.record["lines"]:
        for first, second in itertools.pairwise(() if line["legible"] else line["words"]):
            if first["legible"] != second["legible"]:
                side, shown = ("after", first) if first["legible"] else ("before", second)
                return f" What comes {side} {quoted(shown)}, {_place(subject, [shown])}, cannot be made out."
    return " Some of the writing cannot be made out." * any(map(all_lost, subject.record["lines"]))


def _conclusion(subject: Subject, draft: QuestionDraft) -> str:
    if draft.answer == ABSTENTION:
        why = "Any answer would be a guess" if draft.evidence else "The picture does not hold the answer"
        return f"{why}, so I give none."
    if draft.wording == "read" and not all(line["legible"] for line in subject.record["lines"]):
        return "So I copy what can be read, and guess none of the rest."
    return _CONCLUSIONS.get(draft.wording) or f"So the answer is “{draft.answer}”."
