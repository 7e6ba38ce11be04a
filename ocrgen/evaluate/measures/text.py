"""Measures of a reading and of a translation."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein

from ocrgen.core.sample import Record
from ocrgen.core.words import legible_text
from ocrgen.evaluate.measures.family import Counts, Family, Sums, joined, means, overlap, retrieval, share
from ocrgen.evaluate.measures.units import Units, cutter, units

_MOST_REPEATS = 16


def _error_rate(errors: str, length: str) -> Any:
    """Errors against no reference at all have no rate."""
    return lambda sums: sums[errors] / np.where(sums[length] > 0, sums[length], np.nan)


_CER, _UNREAD = _error_rate("edits", "letters"), _error_rate("unread", "letters")
READING = joined(
    Family(
        ("right", "given", "wanted", "edits", "unread", "letters", "word_edits"),
        {
            "completeness": share("right", "wanted"),
            "hallucination": lambda s: (s["given"] - s["right"]) / np.maximum(s["given"], 1),
            "cer": _CER,
            "wer": _error_rate("word_edits", "word_wanted"),
            "ar": lambda s: 1 - _CER(s),
            "cr": lambda s: 1 - _UNREAD(s),
        },
    ),
    retrieval("word"),
    means("one_minus_ned", "word_accuracy", "exact"),
)


def reading_counts(given: Units, wanted: Units) -> Counts:
    letters, tokens, words = len(wanted.text), len(wanted.tokens), len(wanted.words)
    if given.text == wanted.text:
        return tokens, tokens, tokens, 0, 0, letters, 0, words, words, words, 1, 1, 1, 1
    edits = Levenshtein.editops(wanted.text, given.text, score_hint=64).as_list()
    return (
        *overlap(given.tokens, wanted.tokens),
        len(edits),
        sum([edit[0] != "insert" for edit in edits]),
        letters,
        Levenshtein.distance(wanted.words, given.words),
        *overlap(given.words, wanted.words),
        1,
        1 - len(edits) / max(letters, len(given.text)),
        bool(wanted.bare) and given.bare == wanted.bare,
        0,
    )


def without_illegible(given: Units, wanted: Units, lines: Sequence[Record], tag: str) -> Units:
    """The prediction less its right readings of words that are not legible. `lines` hold such words."""
    if given.text == wanted.text:
        return given
    text, reference, hidden = f" {given.text} ", f" {wanted.text} ", Counter[str]()
    for line in lines:
        whole, readable = f" {line['text']} ", legible_text(line["words"])
        # Thai and Chinese are cut differently once a word is gone, so a line is first sought whole.
        if readable and text.count(whole) > reference.count(whole):
            text = _replaced(text, whole, f" {readable} ", reference)
        elif readable:
            hidden.update(units(" ".join(w["text"] for w in line["words"] if not w["legible"]), tag).tokens)
        else:
            hidden.update(units(line["text"], tag).tokens)
    given = given if text[1:-1] == given.text else units(text, tag)
    spare = hidden & (Counter(given.tokens) - Counter(wanted.tokens))
    if not spare:
        return given
    dropped = set()
    for edit, place, *_ in Indel.editops(given.tokens, wanted.tokens).as_list():
        if edit == "delete" and spare[given.tokens[place]] > 0:
            spare[given.tokens[place]] -= 1
            dropped.add(place)
    places = iter(range(len(given.tokens)))
    runs = (cutter(tag)(run).tokens for run in given.text.split())
    rest = " ".join("".join([" " if next(places) in dropped else token for token in run]) for run in runs)
    return units(rest, tag)._replace(tokens=[t for n, t in enumerate(given.tokens) if n not in dropped])


def _replaced(text: str, old: str, new: str, reference: str) -> str:
    """With that one of the first few occurrences replaced which leaves the text nearest the reference."""
    changed: list[str] = []
    place = text.find(old)
    while place >= 0 and len(changed) < _MOST_REPEATS:
        changed.append(text[:place] + new + text[place + len(old) :])
        place = text.find(old, place + 1)
    return min(changed, key=lambda one: Levenshtein.distance(one, reference)) if changed[1:] else changed[0]


def _bleu1(sums: Sums) -> Any:
    from sacrebleu import BLEU

    def one(right: float, given: float, wanted: float) -> float:
        score = BLEU.compute_bleu([int(right)], [int(given)], int(given), int(wanted), max_ngram_order=1)
        return round(score.score / 100, 12)

    return np.vectorize(one, otypes=[float])(sums["right"], sums["given"], sums["wanted"])


TRANSLATION = Family(("right", "given", "wanted"), {"bleu1": _bleu1})


def translation_counts(given: Units, wanted: Units) -> Counts:
    return overlap(given.tokens, wanted.tokens)
