"""Measures of a reading and of a translation."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein

from ocrgen.evaluate.measures import family, units
from ocrgen.evaluate.measures.family import Counts, Formula, MeasureFamily, Sums, aligned, in_common, share
from ocrgen.evaluate.measures.units import Runs, TokenDifference, compared, token_difference, tokens
from ocrgen.labels.record import LineRecord
from ocrgen.labels.transcript import legible_text

_MOST_REPEATS = 16


def _error_rate(errors: str, length: str) -> Formula:
    """Errors against no reference at all have no rate."""
    return lambda sums: sums[errors] / np.where(sums[length] > 0, sums[length], np.nan)


_CER, _UNREAD = _error_rate("edits", "letters"), _error_rate("unread", "letters")
READING = family.joined(
    MeasureFamily(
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
    family.retrieval("word"),
    family.means("one_minus_ned", "word_accuracy", "exact"),
)


def reading_counts(answer: str, reference: str, tag: str, illegible: Sequence[LineRecord] = ()) -> Counts:
    """A right reading of a word that is not legible, in those lines, is taken out of the answer."""
    runs = compared(answer, reference)
    if illegible and runs.spare:
        runs, difference = _without_illegible(runs, illegible, tag)
    else:
        difference = token_difference(runs, tag)
    given, wanted = " ".join(runs.given), " ".join(runs.wanted)
    edits = Levenshtein.editops(wanted, given, score_hint=64).as_list()
    return (
        *_token_counts(difference),
        len(edits),
        sum([edit[0] != "insert" for edit in edits]),
        len(wanted),
        *_word_counts(runs, tag),
        1,
        1 - len(edits) / max(1, len(wanted), len(given)),
        not edits or (any(units.bare(wanted)) and units.same_letters(given, wanted)),
        not edits,
    )


def _word_counts(runs: Runs, tag: str) -> Counts:
    given, wanted = units.words(runs.given, tag), units.words(runs.wanted, tag)
    uncut = (len(given), len(wanted)) == (len(runs.given), len(runs.wanted))
    alike, spare, lacking = (runs.alike, runs.spare, runs.lacking) if uncut else aligned(given, wanted)
    return (
        Levenshtein.distance(wanted, given),
        len(alike) + in_common(spare, lacking),
        len(given),
        len(wanted),
    )


def _token_counts(difference: TokenDifference) -> Counts:
    shared, spare, lacking = difference
    return shared + in_common(spare, lacking), shared + len(spare), shared + len(lacking)


def _without_illegible(runs: Runs, lines: Sequence[LineRecord], tag: str) -> tuple[Runs, TokenDifference]:
    text, reference, hidden = f" {' '.join(runs.given)} ", f" {' '.join(runs.wanted)} ", []
    for line in lines:
        whole, readable = f" {line['text']} ", legible_text(line["words"])
        # Thai and Chinese are cut differently once a word is gone, so a line is first sought whole.
        if readable and text.count(whole) > reference.count(whole):
            text = _replaced(text, whole, f" {readable} ", reference)
        elif readable:
            hidden += [word["text"] for word in line["words"] if not word["legible"]]
        else:
            hidden += line["text"].split()
    runs = compared(text, reference)
    shared, spare, lacking = difference = token_difference(runs, tag)
    excused = Counter(tokens(hidden, tag)) & (Counter(spare) - Counter(lacking))
    if not excused:
        return runs, difference
    spare = list((Counter(spare) - excused).elements())
    return compared(_without(runs, excused, tag), reference), TokenDifference(shared, spare, lacking)


def _without(runs: Runs, excused: Counter[str], tag: str) -> str:
    """The answer less those tokens, each taken from a place where the reference lacks it."""
    own, left, dropped = tokens(runs.given, tag), excused.copy(), set()
    for edit, place, *_ in Indel.editops(own, tokens(runs.wanted, tag)).as_list():
        if edit == "delete" and left[own[place]] > 0:
            left[own[place]] -= 1
            dropped.add(place)
    text, parts, end = " ".join(runs.given), [], 0
    for place, token in enumerate(own):
        spaced = text[end] == " "
        parts.append(" " if place in dropped else " " * spaced + token)
        end += spaced + len(token)
    return "".join(parts)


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


TRANSLATION = MeasureFamily(("right", "given", "wanted"), {"bleu1": _bleu1})


def translation_counts(given: str, wanted: str, tag: str) -> Counts:
    return _token_counts(token_difference(compared(given, wanted), tag))
