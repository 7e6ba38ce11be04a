"""What a page of running text says."""

from ocrgen.text import phrasebook
from ocrgen.text.content import Content, Phrase, Value
from ocrgen.text.values import Joined
from ocrgen.text.writer import Writer

# Sentences in each section on one topic. Two topics make about 330 English words.
_SECTION_SIZES = ((18,), (9, 9), (11, 7), (5, 13), (8, 10))


def article(writer: Writer) -> Content:
    """Fields: header, title, byline (or None), page, and sections, a list of two to four
    {heading, paragraphs: list of Passage, bullets: list of Phrase or None}.

    With a corpus, all but the page number is the user's text, and there is no byline.
    """
    chance = writer.chance
    topics = chance.sample(phrasebook.topics(), 2)
    page = writer.number(1, 240)
    own_words = writer.corpus is None
    fields: dict[str, Value] = {
        "header": _masthead(writer) if own_words else writer.heading(topics[1]),
        "title": writer.heading(topics[0]),
        "byline": writer.maybe(0.8 * own_words, lambda: _byline(writer)),
        "sections": [
            _section(writer, topic, size) for topic in topics for size in chance.pick(_SECTION_SIZES)
        ],
        "page": writer.label("document.page", number=page) if own_words and chance.happens(0.4) else page,
    }
    return Content(fields, chance.pick(("office", "office", "home")))


def _masthead(writer: Writer) -> Phrase:
    source = writer.firm() if writer.chance.happens(0.7) else writer.label("document.chapter")
    return Joined((source, writer.date("long")), " – ") if writer.chance.happens(0.5) else source


def _byline(writer: Writer) -> Phrase:
    if writer.chance.happens(0.5):
        return writer.label("document.by")
    return Joined((writer.person(), writer.town()), " – ")


def _section(writer: Writer, topic: str, sentences: int) -> Value:
    heading = writer.heading(topic)
    bullets = writer.count(2, 4) if sentences > 6 and writer.chance.happens(0.3) else 0
    left = sentences - bullets
    paragraphs = []
    while left:
        size = left if left < 6 else writer.count(3, min(6, left - 2))
        paragraphs.append(writer.paragraph(topic, size))
        left -= size
    return {"heading": heading, "paragraphs": paragraphs, "bullets": writer.picks(topic, bullets) or None}


SAMPLERS = {"article": article}
