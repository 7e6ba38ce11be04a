"""The user's own text: read once into an index, then sampled from a memory map."""

from ocrgen.text.corpus.sampling import Corpus

__all__ = ["Corpus"]
