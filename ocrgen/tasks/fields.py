"""Questions about one field, and questions that the image does not answer."""

import collections
import itertools
import re
from collections.abc import Iterator

from ocrgen.core.unicode.segments import line_breaks
from ocrgen.labels.record import BlockRecord, Record
from ocrgen.tasks.evidence import QuestionDraft, Subject, quoted
from ocrgen.tasks.prompts import ABSTENTION, WORDINGS

# Something is certainly absent if nothing that was drawn, legible or not, looks remotely like it.
_LOOKS_LIKE = {
    "e-mail address": re.compile(r"\w@\w"),
    "web address": re.compile(r"[a-z0-9]\.[a-z]{2}", re.IGNORECASE),
    "phone number": re.compile(r"(\d\W{0,2}){5}"),
}
_WHOLE = {
    "e-mail address": re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII),
    "web address": re.compile(r"(?:https?://|www\.)[\w./-]*\w", re.ASCII),
    "phone number": re.compile(r"\+?\(?\d[\d ()./-]{5,}\d"),
}


def _fields(record: Record) -> dict[str, BlockRecord]:
    """Blocks by their field, for the fields that were drawn once."""
    blocks = [block for block in record["blocks"] if block["role"] not in ("second", "ruby")]
    times = collections.Counter(block["field"] for block in blocks)
    return {block["field"]: block for block in blocks if times[block["field"]] == 1}


def _flowing(block: BlockRecord, lang: str) -> str:
    """A block's text on one line, or "" if it wraps at a place where there may or may not be a space."""
    lines = block["text"].split("\n")
    wraps = set(itertools.accumulate(map(len, lines[:-1])))
    return "" if wraps and wraps.intersection(line_breaks("".join(lines), lang)) else " ".join(lines)


def _keys(record: Record) -> Iterator[tuple[str, str, BlockRecord, BlockRecord | None]]:
    """Each legible key that stands once: its value's field, its name, its block and its value's block."""
    fields = _fields(record)
    keys = {field: block for field, block in fields.items() if field.endswith(".key")}
    letters = {
        field: "".join(block["text"].split()).rstrip(":：").casefold() for field, block in keys.items()
    }
    times = collections.Counter(letters.values())
    for field, block in keys.items():
        name = _flowing(block, record["lang"]).rstrip(":： ")
        if name and block["legible"] and times[letters[field]] == 1:
            value_field = field.removesuffix("key") + "value"
            yield value_field, name, block, fields.get(value_field)


def _extremes(subject: Subject) -> Iterator[QuestionDraft]:
    """The dearest and the cheapest of a list of prices. Every price must be legible to know them."""
    fields = _fields(subject.record)
    prices = {field: block for field, block in fields.items() if re.search(r"items\.\d+\.price$", field)}
    known = all(block["legible"] and field in subject.facts for field, block in prices.items())
    if len(prices) < 2 or not known or any(field.endswith(".amount") for field in fields):
        return
    ranked = sorted(prices, key=subject.facts.__getitem__)
    for wording, field, runner_up in (
        ("cheapest", ranked[0], ranked[1]),
        ("dearest", ranked[-1], ranked[-2]),
    ):
        name = fields.get(field.removesuffix("price") + "name")
        if not (name and name["legible"]) or subject.facts[field] == subject.facts[runner_up]:
            continue
        if answer := _flowing(name, subject.record["lang"]):
            finding = f"Of {len(prices)} prices, the {wording} is {quoted(prices[field])} for {quoted(name)}."
            yield QuestionDraft(wording, answer, [name, prices[field]], finding)


def _contacts(record: Record) -> Iterator[QuestionDraft]:
    """What `abstain` asks for where it is absent, so that the wording alone never gives the answer away."""
    for thing, pattern in _WHOLE.items():
        blocks = [block for block in record["blocks"] if block["field"] == "phone" or thing != "phone number"]
        found = [(block, text) for block in blocks for text in pattern.findall(block["text"])]
        if len(found) == 1:
            block, text = found[0]
            if block["legible"] and "\n" not in block["text"] and block["text"].endswith(text):
                yield QuestionDraft(
                    "contact", text, [block], f"One line reads {quoted(block)}.", {"thing": thing}
                )


def ask(subject: Subject) -> QuestionDraft | None:
    named, plain = list(_extremes(subject)), list(_contacts(subject.record))
    for field, name, key, value in _keys(subject.record):
        if value and value["legible"] and (answer := _flowing(value, subject.record["lang"])):
            finding = f"{quoted(key)} is followed by {quoted(value)}."
            draft = QuestionDraft("value", answer, [key, value], finding, {"key": name})
            plain.append(draft)
            named += [draft._replace(wording=field)] if field in WORDINGS else []
    drafts = named if named and subject.rng.happens(0.6) else plain or named
    return subject.rng.pick(drafts) if drafts else None


def abstain(subject: Subject) -> QuestionDraft | None:
    """For choice, about a value that is there and cannot be read: the case in which models invent."""
    record, drafts = subject.record, []
    for field, name, key, value in _keys(record):
        lines = (line for line in record["lines"] if record["blocks"][line["block"]] is value)
        if value and not any(word["legible"] for line in lines for word in line["words"]):
            finding = f"I can read {quoted(key)}, but not what is given for it."
            draft = QuestionDraft("value", ABSTENTION, [key], finding, {"key": name})
            drafts += [draft, draft._replace(wording=field)] if field in WORDINGS else [draft]
    drawn = " ".join(line["text"] for line in record["lines"])
    drafts = drafts or [
        QuestionDraft("contact", ABSTENTION, [], f"No {thing} is written anywhere.", {"thing": thing})
        for thing, pattern in _LOOKS_LIKE.items()
        if not pattern.search(drawn)
    ]
    return subject.rng.pick(drafts) if drafts else None
