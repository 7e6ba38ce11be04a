"""The five steps of a question's reasoning, filled in from the sample's true layout and degradations."""

from ocrgen.core.languages import language
from ocrgen.tasks.evidence import QuestionDraft, Subject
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
_NOUNS = {"handwriting": "handwritten page", "line": "line of text", "formula": "piece of mathematics"}


def noun(kind: str) -> str:
    return _NOUNS.get(kind, kind.replace("_", " "))


def reason(subject: Subject, draft: QuestionDraft) -> str:
    last = "So I will not guess." if draft.answer == ABSTENTION else "So I answer from what is printed."
    steps = _overview(subject), _whereabouts(subject, draft), _conditions(subject), draft.finding, last
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def _overview(subject: Subject) -> str:
    record = subject.record
    names = dict.fromkeys(language(line["lang"]).name for line in record["lines"] if line["lang"] != "und")
    if not record["lines"]:
        return "I see no writing in the picture."
    what = noun(record["kind"])
    return f"This is a{'n' * (what[0] in 'aeiou')} {what}{' in ' + ' and '.join(names) if names else ''}."


def _whereabouts(subject: Subject, draft: QuestionDraft) -> str:
    if not draft.evidence:
        return "I search all of it, from corner to corner."
    lefts, tops, rights, bottoms = zip(*map(subject.box, draft.evidence), strict=True)
    across = _third(min(lefts), max(rights), subject.record["width"], ("left", "centre", "right"))
    down = _third(min(tops), max(bottoms), subject.record["height"], ("top", "middle", "bottom"))
    if not (across or down):
        return "The text that matters is spread over most of it."
    place = f"at the {down} {across}" if across and down else f"along the {down or across}"
    return f"The text that matters is {place}."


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
    lost = any(not line["legible"] for line in subject.record["lines"])
    return text + " Some words cannot be made out." * lost
