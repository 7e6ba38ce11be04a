"""The content of articles and other pages of running text."""

from ocrgen.text import phrasebook
from ocrgen.text.content import Content, Locale, Phrase, Value
from ocrgen.text.samplers.charts import any_chart
from ocrgen.text.samplers.tables import small_table
from ocrgen.text.values import Joined, Number
from ocrgen.text.writer import Writer

# Sentences in each section on one topic. Two topics make about 330 English words.
_SECTION_SIZES = ((18,), (9, 9), (11, 7), (5, 13), (8, 10))
_REPORT_TOPICS = 5  # enough to fill three columns in Chinese, the shortest language


def article(writer: Writer) -> Content:
    """Fields: header, title, byline (or None), page, and sections, a list of two to four
    {heading, paragraphs: list of Passage, bullets: list of Phrase or None}.

    With a corpus or no phrasebook, all but the page number is running text, and there is no byline.
    """
    topics = writer.chance.sample(phrasebook.topics(), 2)
    sections = [section for topic in topics for section in _sections(writer, topic)]
    return _page(writer, topics, {"sections": sections})


def report(writer: Writer) -> Content:
    """More than any page holds. Fields: header, title, byline, page and sections as in `article`; masthead,
    lead: Passage, caption, authors: list of {name, firm, town}, and footnotes: list of Phrase. Each section
    also has figure: {values: Chart, caption} and table: {cells, caption}, either of which may be None.

    With a corpus or no phrasebook, all but the page number is running text: no authors, footnotes or tables.
    """
    rng, own_words = writer.chance, writer.combines
    topics = rng.sample(phrasebook.topics(), _REPORT_TOPICS)
    lead = writer.paragraph(topics[0], 3)
    sections = [section for topic in topics for section in _sections(writer, topic, 3 * (topic == topics[0]))]
    figure_at, table_at = rng.integer(0, 2), rng.integer(0, 2)
    for at, section in enumerate(sections):
        section["figure"] = _figure(writer, topics[0]) if at == figure_at else None
        section["table"] = _table(writer) if at == table_at and own_words else None
    fields: dict[str, Value] = {
        "masthead": writer.pick("brand") if own_words else writer.heading(topics[2]),
        "lead": lead,
        "caption": _credit(writer) if own_words else writer.heading(topics[3]),
        "authors": [
            {"name": writer.person(), "firm": writer.firm(), "town": writer.town()}
            for _ in range(writer.count(2, 3) * own_words)
        ],
        "footnotes": [_footnote(writer, at + 1) for at in range(writer.count(1, 3) * own_words)],
        "sections": sections,
    }
    return _page(writer, topics, fields)


def brochure(writer: Writer) -> Content:
    """Fields: header, title, byline, page and sections as in `article`; firm, slogan, offer,
    contacts: list of Phrase, and link: str.
    """
    page, link = article(writer), writer.url()
    fields: dict[str, Value] = {
        "firm": writer.firm(),
        "slogan": writer.pick("slogan"),
        "offer": writer.label("sign_offer.hours"),
        "contacts": [writer.person(), writer.address(), writer.phone(), link],
        "link": link.say(Locale(writer.lang)),
    }
    return Content({**page.fields, **fields}, writer.chance.pick(("office", "cafe", "home")))


def _page(writer: Writer, topics: list[str], body: dict[str, Value]) -> Content:
    rng, own_words = writer.chance, writer.combines
    page = writer.number(1, 240)
    fields: dict[str, Value] = {
        "header": _masthead(writer) if own_words else writer.heading(topics[1]),
        "title": writer.heading(topics[0]),
        "byline": writer.maybe(0.8 * own_words, lambda: _byline(writer)),
        "page": writer.label("document.page", number=page) if own_words and rng.happens(0.4) else page,
    }
    return Content(fields | body, rng.pick(("office", "office", "home")))


def _masthead(writer: Writer) -> Phrase:
    source = writer.firm() if writer.chance.happens(0.7) else writer.label("document.chapter")
    return Joined((source, writer.date("long")), " – ") if writer.chance.happens(0.5) else source


def _byline(writer: Writer) -> Phrase:
    if writer.chance.happens(0.5):
        return writer.label("document.by")
    return Joined((writer.person(), writer.town()), " – ")


def _credit(writer: Writer) -> Phrase:
    return Joined((Joined((writer.town(), writer.year()), None), writer.person()), " / ")


def _footnote(writer: Writer, number: int) -> Phrase:
    authors = [writer.person() for _ in range(writer.count(1, 2))]
    work = Joined((*authors, writer.pick("book"), writer.town(), writer.year()), None)
    return Joined((Number(number), work), ". ")


def _figure(writer: Writer, topic: str) -> Value:
    values = any_chart(writer)
    if not writer.combines:
        return {"values": values, "caption": writer.heading(topic)}
    number = writer.label("document.figure", number=writer.count(1, 9))
    return {"values": values, "caption": Joined((number, writer.label("document.source")), ". ")}


def _table(writer: Writer) -> Value:
    title, cells = small_table(writer)
    number = writer.label("document.table", number=writer.count(1, 9))
    return {"cells": cells, "caption": Joined((number, title), ". ")}


def _sections(writer: Writer, topic: str, spent: int = 0) -> list[dict[str, Value]]:
    """The topic's sentences, less those that are `spent` elsewhere on the page."""
    first, *others = writer.chance.pick(_SECTION_SIZES)
    return [_section(writer, topic, size) for size in (first - spent, *others)]


def _section(writer: Writer, topic: str, sentences: int) -> dict[str, Value]:
    heading = writer.heading(topic)
    bullets = writer.count(2, 4) if sentences > 6 and writer.chance.happens(0.3) else 0
    left = sentences - bullets
    paragraphs = []
    while left:
        size = left if left < 6 else writer.count(3, min(6, left - 2))
        paragraphs.append(writer.paragraph(topic, size))
        left -= size
    return {"heading": heading, "paragraphs": paragraphs, "bullets": writer.picks(topic, bullets) or None}


SAMPLERS = {"article": article, "report": report, "brochure": brochure}
