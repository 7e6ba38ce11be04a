"""Questions about one field, and questions that the image does not answer.

`ask` and `abstain` put the same questions, so that a wording alone never gives the answer away.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from ocrgen.labels.record import Record, TextRecord
from ocrgen.tasks.blocks import all_lost, by_field, flowing, is_lost, named_values
from ocrgen.tasks.evidence import QuestionDraft, Subject, quoted
from ocrgen.tasks.prompts import ABSTENTION
from ocrgen.tasks.signs import signs_by_place

_ABSENT = 0.002  # how often a sample with nothing lost is asked for something absent
_NEIGHBOURS = 0.2  # how often one with no field is asked what follows a word or line
_LEAD = 3  # words that are quoted to ask for the next
_OWN_WORDING = {"total.value": "total", "dose.value": "dose", "expiry.value": "expiry"}
_CONTACTS = {"email": "e-mail address", "web": "web address", "phone": "phone number"}
# Something is certainly absent if nothing that was drawn, legible or not, looks remotely like it.
_LOOKS_LIKE = {
    "email": re.compile(r"\w@\w"),
    "web": re.compile(r"[a-z0-9]\.[a-z]{2}", re.IGNORECASE),
    "phone": re.compile(r"(\d\W{0,2}){5}"),
}
_WHOLE = {
    "email": re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII),
    "web": re.compile(r"(?:https?://|www\.)[\w./-]*\w", re.ASCII),
    "phone": re.compile(r"\+?\(?\d[\d ()./-]{5,}\d"),
}


def ask(subject: Subject) -> QuestionDraft | None:
    """A question about one field that can be read."""
    record, rng = subject.record, subject.rng
    drafts = list(filter(_answered, (*_extremes(subject), *_fields(subject))))
    named = [one for one in drafts if one.wording in ("cheapest", "dearest", *_OWN_WORDING.values())]
    if named and rng.happens(0.6):
        return rng.pick(named)
    if not drafts and rng.happens(_NEIGHBOURS):
        drafts = list(filter(_answered, _neighbours(record)))
    return rng.pick(drafts) if drafts else None


def abstain(subject: Subject) -> QuestionDraft | None:
    """About what is there and cannot be read, which is when models invent; seldom, about what is absent."""
    record, rng, drafts = subject.record, subject.rng, []
    if record["words_lost"]:
        drafts = [one for one in _fields(subject) if not _answered(one)]
        drafts = drafts or [one for one in _neighbours(record) if not _answered(one)]
    if not drafts and rng.happens(_ABSENT):
        drawn = " ".join(line["text"] for line in record["lines"])
        drafts = [
            QuestionDraft(thing, ABSTENTION, [], f"No {_CONTACTS[thing]} is written anywhere.")
            for thing, pattern in _LOOKS_LIKE.items()
            if not pattern.search(drawn)
        ]
    return rng.pick(drafts) if drafts else None


def _answered(draft: QuestionDraft) -> bool:
    return draft.answer != ABSTENTION


def _fields(subject: Subject) -> Iterator[QuestionDraft]:
    return itertools.chain(_values(subject.record), _contacts(subject.record), signs_by_place(subject))


def _values(record: Record) -> Iterator[QuestionDraft]:
    """The value of each printed key, and the price of each item."""
    pairs = [("value", "key", one) for one in named_values(record, ".key", ".value")]
    if not any(block["field"].endswith(".amount") for block in record["blocks"]):  # or it has two prices
        pairs += [("price", "name", one) for one in named_values(record, ".name", ".price")]
    for wording, slot, (field, name, key, value) in pairs:
        if value["legible"]:
            answer, finding = flowing(value, record["lang"]), f"{quoted(key)} goes with {quoted(value)}."
        else:
            answer = ABSTENTION * is_lost(record, value)
            finding = f"I can read {quoted(key)}, but not the {wording} that goes with it."
        if answer:
            yield (draft := QuestionDraft(wording, answer, [key, value], finding, {slot: name}))
            if field in _OWN_WORDING:
                yield draft._replace(wording=_OWN_WORDING[field])


def _extremes(subject: Subject) -> Iterator[QuestionDraft]:
    """The dearest and the cheapest of a list of prices. Every price must be legible to know them."""
    fields = by_field(subject.record)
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
        if answer := flowing(name, subject.record["lang"]):
            finding = (
                f"Of {len(prices)} prices, the {wording} is {quoted(prices[field])} for {quoted(name)}, "
                f"and the next is {quoted(prices[runner_up])}."
            )
            yield QuestionDraft(wording, answer, [name, prices[field]], finding)


def _contacts(record: Record) -> Iterator[QuestionDraft]:
    """The picture's one phone number, e-mail address or web address."""
    for thing, pattern in _WHOLE.items():
        blocks = [block for block in record["blocks"] if block["field"] == "phone" or thing != "phone"]
        found = [(block, text) for block in blocks for text in pattern.findall(block["text"])]
        if len(found) != 1:
            continue
        block, text = found[0]
        if block["legible"] and "\n" not in block["text"] and block["text"].endswith(text):
            yield QuestionDraft(thing, text, [block], f"One line reads {quoted(block)}.")
        elif block["text"] == text and is_lost(record, block):
            yield QuestionDraft(thing, ABSTENTION, [block], f"No {_CONTACTS[thing]} can be read in full.")


def _neighbours(record: Record) -> Iterator[QuestionDraft]:
    """The line after a line, or the word after a few words, within a block. What leads up stands once."""
    everything = " ".join(line["text"] for line in record["lines"]).casefold()
    for unit, before, item in _sequences(record):
        text = " ".join(one["text"] for one in before)
        if not (all(one["legible"] for one in before) and any(map(str.isalnum, item["text"]))):
            continue
        if everything.count(text.casefold()) == 1:
            answer = item["text"] if item["legible"] else ABSTENTION
            what = f"is {quoted(item)}" if item["legible"] else "cannot be made out"
            finding = f"The {unit} after {quoted(before[-1])} {what}."
            yield QuestionDraft(f"next_{unit}", answer, [before[-1], item], finding, {"text": text})


def _sequences(record: Record) -> Iterator[tuple[str, Sequence[TextRecord], TextRecord]]:
    """Each line or word, with what leads up to it."""
    for number, own in itertools.groupby(record["lines"], lambda line: line["block"]):
        lines = [] if record["blocks"][number]["role"] == "formula" else list(own)
        for first, second in itertools.pairwise(lines):
            if second["legible"] or all_lost(second):
                yield "line", [first], second
        # Only spaces say plainly where a word ends.
        for line in (one for one in lines if len(one["words"]) == one["text"].count(" ") + 1):
            words = line["words"]
            for at in range(1, len(words)):
                yield "word", words[max(0, at - _LEAD) : at], words[at]
