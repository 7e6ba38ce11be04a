"""Furigana: phrasebook entries with their readings in Japanese."""

from ocrgen.core.language_data import language_data
from ocrgen.text.content import Furigana, Phrase
from ocrgen.text.writer import Writer


def with_reading(writer: Writer, path: str, probability: float) -> Phrase | Furigana:
    """The entry, sometimes with its reading. The user's text has no known reading."""
    phrase = writer.phrase(path)
    readings = language_data("ja").readings
    known = writer.corpus is None and path in readings
    return Furigana(phrase, readings[path]) if known and writer.chance.happens(probability) else phrase
