"""Making set text look written by hand. Joined scripts move a word at a time, so their joins hold."""

import math

from ocrgen.core.geometry import Affine, about, compose, grown
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode.segments import is_joined
from ocrgen.typeset.ink import Line, Run, SetText, Word

_LETTER_SIZE, _LETTER_TURN, _LETTER_SHIFT = 0.07, 0.07, 0.03
_LETTER_REACH = 0.07  # ems by which the three above can carry ink out of a word's quad, as a rule


def by_hand(text: SetText, messiness: float, rng: Rng, cursive: bool) -> SetText:
    """Drift each baseline, and vary each word and letter. `messiness` runs from 0 to 1."""
    em = text.size
    lines = []
    for line in text.lines:
        left, span = line.quad[0], max(line.quad[2] - line.quad[0], em)
        climb = rng.around(0.16 * messiness * em) / max(span, 8 * em)
        wave, phase = rng.uniform(0.25, 0.6) / em, rng.uniform(0, math.tau)
        words = []
        for word in line.words:
            x, y = (word.quad[0] + word.quad[4]) / 2, (word.quad[1] + word.quad[5]) / 2
            steadiness = min(1, 3 * em / (word.quad[2] - word.quad[0]))  # a long word must not swing far
            drift = (x - left) * climb + 0.07 * messiness * em * math.sin(x * wave + phase)
            if not (cursive or is_joined(word.text)):
                word = _with_uneven_letters(word, em, messiness, rng)
            change = _wobble(
                rng, 0.06 * messiness * steadiness, 0.04 * messiness * steadiness, 0.1 * messiness
            )
            words.append(word.moved(about(change, x, y, rng.around(0.04 * messiness * em), drift)))
        lines.append(Line.of(words, line.direction))
    return SetText.of(text.text, text.lang, text.font, em, lines, borrowed=text.borrowed)


def _with_uneven_letters(word: Word, em: float, messiness: float, rng: Rng) -> Word:
    runs: list[Run] = []
    for transform, glyphs, xs, at in ((*run[:3], at) for run in word.runs for at in run[3]):
        *_, x, y = compose(transform, (1, 0, 0, 1, xs[at], glyphs[at].rise))
        change = _wobble(rng, _LETTER_SIZE * messiness, _LETTER_TURN * messiness, 0)
        middle = x + 0.3 * em, y - 0.3 * em
        change = about(change, *middle, 0, rng.around(_LETTER_SHIFT * messiness * em))
        runs.append((compose(change, transform), glyphs, xs, range(at, at + 1)))
    quad = grown(word.quad, _LETTER_REACH * messiness * em)
    return Word(word.text, word.start, word.space_after, runs, quad, word.clusters)


def _wobble(rng: Rng, size: float, turn: float, shear: float) -> Affine:
    angle = rng.around(turn)
    return 1 + rng.around(size), angle, rng.around(shear) - angle, 1 + rng.around(size), 0, 0
