"""Splitting a row of parallel text into sentence pairs, only where the alignment is certain."""

from ocrgen.core.unicode import segments
from ocrgen.text.corpus.passages import cut

MAX_UNIT = 500
_MAX_SKEW = 1.35  # how far a sentence's length ratio may stray from its row's
_SLACK = 6  # characters, since short sentences vary more


def units(text: str, translation: str, lang: str, target: str) -> list[tuple[str, str]]:
    """Each unit of the row with its translation, or with ""."""
    if translation == text and any(map(str.isalpha, text)):
        translation = ""
    sentences = segments.sentences(text, lang)
    if translation:
        others = segments.sentences(translation, target) if len(sentences) > 1 else []
        if len(others) == len(sentences):
            pairs = list(zip(sentences, others, strict=True))
            ratio = len(translation) / len(text)
            if all(_alike(len(own) * ratio, len(other), _SLACK * min(ratio, 1)) for own, other in pairs):
                return [(own, "" if own == other else other) for own, other in pairs]
        if len(text) <= MAX_UNIT:
            return [(text, translation)]
    return [(piece, "") for sentence in sentences for piece in cut(sentence, MAX_UNIT)]


def _alike(expected: float, found: int, slack: float) -> bool:
    return 1 / _MAX_SKEW < (found + slack) / (expected + slack) < _MAX_SKEW
