"""Running text composed afresh from a language's vocabulary. It looks like prose and means nothing."""

from ocrgen.text.prose.composing import Prose
from ocrgen.text.prose.stock import WordStock, load_stock

__all__ = ["Prose", "WordStock", "load_stock"]
