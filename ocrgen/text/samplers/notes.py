"""The content of handwritten letters, notes and lists."""

from ocrgen.text import phrasebook
from ocrgen.text.content import Content, Phrase, Value
from ocrgen.text.values import Joined
from ocrgen.text.writer import Writer


def personal_letter(writer: Writer) -> Content:
    """Fields: date, greeting, paragraphs: list of Passage, closing, name."""
    rng = writer.chance
    fields: dict[str, Value] = {
        "date": Joined((writer.hometown(), writer.date(rng.pick(("long", "numeric", "day")))), None),
        "greeting": writer.label(rng.pick(("letter.hello", "letter.dear_friends"))),
        "paragraphs": [
            writer.paragraph(group, writer.count(2, 4))
            for group in ("personal", rng.pick(("personal", "postcard")), "personal")
        ],
        "closing": writer.label(rng.pick(("letter.love", "letter.see_you", "letter.regards"))),
        "name": writer.given_name(),
    }
    return Content(fields, rng.pick(("home", "cafe")))


def study_notes(writer: Writer) -> Content:
    """Fields: date, and sections: list of {heading, text: Passage, points: list of Phrase}."""
    topic = writer.chance.pick(phrasebook.topics())
    sections: list[Value] = [
        {
            "heading": writer.heading(topic),
            "text": writer.paragraph(topic, writer.count(2, 4)),
            "points": writer.picks(topic, writer.count(1, 3)),
        }
        for _ in range(3)
    ]
    return Content({"date": writer.date("numeric"), "sections": sections}, "office")


def jottings(writer: Writer) -> Content:
    """A list of shopping, chores or people to call. Fields: title, items: list of Phrase."""
    item = writer.chance.pick((_purchase, _purchase, _chore, _contact))
    title = writer.firm() if item is _purchase else Joined((writer.weekday(), writer.date("day")), None)
    return Content({"title": title, "items": [item(writer) for _ in range(writer.count(8, 14))]}, "home")


def reminder(writer: Writer) -> Content:
    """Fields: message, detail (or None), name (or None)."""
    fields: dict[str, Value] = {
        "message": writer.pick("note"),
        "detail": writer.maybe(0.7, writer.chance.pick((writer.person, writer.street, writer.weekday))),
        "name": writer.maybe(0.5, writer.given_name),
    }
    return Content(fields, writer.chance.pick(("home", "office")))


def _purchase(writer: Writer) -> Phrase:
    if writer.chance.happens(0.25):
        return writer.pick("goods")
    name = writer.pick("grocery")
    return Joined((name, writer.weight(200, 2000))) if writer.chance.happens(0.3) else name


def _chore(writer: Writer) -> Phrase:
    return writer.pick("note")


def _contact(writer: Writer) -> Phrase:
    return Joined((writer.person(), writer.phone() if writer.chance.happens(0.6) else writer.town()), " – ")


SAMPLERS = {
    "personal_letter": personal_letter,
    "study_notes": study_notes,
    "jottings": jottings,
    "reminder": reminder,
}
