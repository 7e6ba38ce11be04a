"""Running text composed afresh from a language's vocabulary. It looks like prose and means nothing."""

from ocrgen.text.prose.composing import Prose
from ocrgen.text.prose.word_pool import WordPool, load_word_pool

__all__ = ["Prose", "WordPool", "load_word_pool"]
