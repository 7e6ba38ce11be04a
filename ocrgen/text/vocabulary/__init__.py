"""The text of word and line crops."""

from ocrgen.text.vocabulary.drawing import Vocabulary

__all__ = ["Vocabulary"]
