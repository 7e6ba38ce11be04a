"""Furigana: phrasebook entries with their readings in Japanese."""

from ocrgen.core.language_data import language_data
from ocrgen.text import combining
from ocrgen.text.content import Furigana, Phrase
from ocrgen.text.phrasebook import Entry
from ocrgen.text.writer import Writer


def with_reading(writer: Writer, path: str, probability: float) -> Phrase | Furigana:
    """A sign's wording, sometimes with its reading. The user's text has no known reading."""
    readings = language_data("ja").readings
    known = writer.corpus is None and path in readings
    phrase = combining.sign(writer, path)
    plain = isinstance(phrase, Entry) and phrase.path == path
    return (
        Furigana(phrase, readings[path]) if known and plain and writer.chance.happens(probability) else phrase
    )
