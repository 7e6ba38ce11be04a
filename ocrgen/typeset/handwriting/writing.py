"""Set text as a writer would write it: no letter twice the same, and polygons that follow the ink.

All the points of a paragraph move together, as `x + yj` in ems with y down. Separate letters and their
strokes each vary on their own. Smooth waves then run through the whole: they vary joined letters too, and
keep the joins.
"""

import dataclasses
import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from ocrgen.core.geometry import Quad, about, bounds, enclose, move_quad, rectangle
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode.segments import is_joined
from ocrgen.typeset.faces import UNITS, x_height
from ocrgen.typeset.handwriting.hands import Hand
from ocrgen.typeset.handwriting.lines import arrange
from ocrgen.typeset.handwriting.pens import Trail
from ocrgen.typeset.handwriting.tracing import INK, PLACE, Trace, trace
from ocrgen.typeset.ink import Line, SetText, Word

_NOISE = np.random.default_rng(0).standard_normal(2 << 15, np.float32).clip(-2, 2).view(np.complex64)
# How much the untidiest letter varies: its place; its size and angle; its proportions; three ways to bend.
_LETTER = np.array([[0.022], [0.07], [0.065], [0.11], [0.12], [0.11]], np.float32)
# And each of its strokes: its place, its length and angle, its bend, and how far it overshoots.
_STROKE = np.array([[0.009], [0.04], [0.03], [0.07]], np.float32)
_WAVELENGTHS = np.array([0.45, 0.6, 0.8, 1, 1.3, 1.7, 2.3, 3.3, 6, 13], np.float32)  # ems
_LONG = _WAVELENGTHS > 2  # these move the baseline; the others bend letters
_JOIN = np.linspace(0, 1, 24, dtype=np.float32)[:, None]
_JOIN_CURVE = (1 - _JOIN) ** (3, 2, 1, 0) * _JOIN ** (0, 1, 2, 3) * (1, 3, 3, 1)  # a cubic Bézier's weights
_JOIN_CURVE = _JOIN_CURVE.T.astype(np.complex64)
_EXTENDER = 0.3  # ems by which ascenders and descenders usually pass the small letters
_LIGHTEST = 0.52  # the least pressure, so that no stroke is lost
_DOT = 3  # in place of a pressure: a dot always gets its full ink, since it may tell letters apart
_FULLEST, _FINEST = 0.42, 0.04  # of a letter's box, that a pen may cover; and the ems to which it may narrow


class _Letters(NamedTuple):
    """A paragraph's glyphs that have ink, in order."""

    traces: list[Trace]
    facts: np.ndarray  # a row for each, as `_letters` lists them
    firsts: list[int]  # for each word, its first glyph; and then their number
    joinable: list[tuple[int, int]]  # glyphs that a stroke may join; -1 stands for the space beside a word
    area: float  # of all their boxes


class _Way(NamedTuple):
    """The points that the pen passes through, in order."""

    points: np.ndarray
    ink: np.ndarray  # for each unit of the way to the next point
    baselines: np.ndarray


def write(text: SetText, hand: Hand, rng: Rng, span: tuple[float, float] | None = None) -> SetText:
    """The text in this `hand`, with a pen's trail in place of its glyphs' outlines.

    Its lines may grow to the left and right of `span`. With none, every letter keeps its place, as in a
    formula or a comb.
    """
    rows, struck, marks = (
        arrange(text, hand, rng, span) if span else ([line.words for line in text.lines], [], [])
    )
    words, em = list(itertools.chain(*rows)), text.size
    letters = _letters([*words, *struck], em, hand, span is not None, text.lines[0].direction == "ttb")
    counts = np.array([one.rows.shape[1] for one in letters.traces])
    way, starts = _joined(letters, _varied(letters, counts, hand, rng), counts, hand, rng)
    firsts, kept = letters.firsts[: len(words)], starts[letters.firsts[len(words)]]
    if marks:
        ink = np.concatenate([np.arange(len(mark))[::-1] > 0 for mark in marks])
        points = np.concatenate(marks).astype(np.complex64) / em
        way = _Way(*map(np.concatenate, zip(way, (points, ink, points.imag), strict=True)))
    points, ink = _waved(way, hand, rng, is_joined(text.text), span is not None)
    width = em * min(hand.pen.width, max(_FULLEST * letters.area / float(ink[: starts[-1]].sum()), _FINEST))
    trail = Trail(points[:kept] * em, ink[:kept] * em, hand.pen, width)
    mistakes = Trail(points[kept:] * em, ink[kept:] * em, hand.pen, width) if marks else None
    quads = _quads(trail, starts[firsts])
    written = [dataclasses.replace(word, quad=quad) for word, quad in zip(words, quads, strict=True)]
    if words[0].clusters:
        own = _quads(trail, starts[starts < kept])
        for word, first in zip(written, firsts, strict=True):
            word.clusters = _clusters(word, own[first:])
    each = iter(written)
    lines = [Line.of(list(itertools.islice(each, len(line.words))), line.direction) for line in text.lines]
    quad = enclose([line.quad for line in lines])
    return dataclasses.replace(text, lines=lines, quad=quad, ruled=False, trail=trail, mistakes=mistakes)


def _letters(words: Sequence[Word], em: float, hand: Hand, free: bool, vertical: bool) -> _Letters:
    traces: list[Trace] = []
    facts: list[float] = []
    joinable: list[tuple[int, int]] = []
    firsts, area, unit = [], 0.0, UNITS / em
    for word in words:
        firsts.append(len(traces))
        loose = not is_joined(word.text)
        cased = free and not vertical and (word.text.isascii() or word.text.upper() != word.text.lower())
        slant = hand.slant * (1 if cased else 0.33)
        if not loose:  # its letters cannot tilt one by one
            left, top, right, _ = bounds(word.quad)
            slope = hand.tilt * min(1, 2 * em / (right - left))
            word = word.moved(about((1, -slope, 0, 1, 0, 0), (left + right) / 2, top))
        for (xx, yx, xy, yy, dx, dy), glyphs, xs, own in word.runs:
            density = max(1, round(unit * max(abs(xx), abs(yy))))
            for at in own:
                glyph = glyphs[at]
                if glyph.left > glyph.right:
                    continue
                engine, x, rise = glyph.engine, xs[at], glyph.rise
                traces.append(trace(engine, glyph.id, density))
                wide, tall = (
                    abs(xx) * (glyph.right - glyph.left) / em,
                    abs(yy) * (glyph.top - glyph.bottom) / em,
                )
                area += (wide + 0.12) * (tall + 0.12) * min(1, abs(yy) * unit)  # small print needs a fine pen
                facts += (
                    *(xx * unit, yx * unit, xy * unit, yy * unit),
                    *((dx + xx * x + xy * rise) / em, (dy + yx * x + yy * rise) / em),
                    *((glyph.left + glyph.right) / 2000, (glyph.top + glyph.bottom - 2 * rise) / 2000),
                    (dy + yx * x + yy * rise * vertical) / em,
                    loose / max(1, wide, tall) ** 2,  # a long bar or bracket must not swing far
                    *(_proportions(engine) if cased else (0, 0, 1, 1)),
                    slant,
                    glyph.id,
                )
        if cased and len(word.text) == len(traces) - firsts[-1]:
            small = [at if letter.islower() else None for at, letter in enumerate(word.text, firsts[-1])]
            joinable += [
                (a, b) for a, b in itertools.pairwise([-1, *small, -1]) if a is not None and b is not None
            ]
    rows = np.array(facts, np.float32).reshape(len(traces), -1)
    return _Letters(traces, rows, [*firsts, len(traces)], joinable, area)


@functools.lru_cache(1024)
def _proportions(engine: hb.Font) -> tuple[float, float, float, float]:
    """A face's slant and x-height, and factors that bring its ascenders and descenders near the usual."""
    glyphs = filter(None, map(engine.get_nominal_glyph, map(ord, "hklpнрбфηρβλ")))
    rows = [trace(engine, glyph, 1).rows for glyph in itertools.islice(glyphs, 4)]
    if len(rows) < 4:
        return 0, x_height(engine), 1, 1
    places, ink = np.concatenate(rows, 1)[[PLACE, INK]]
    ways = np.diff(places)[ink.real[:-1] > 0]
    steep, height = ways[np.abs(ways.imag) > 0.6 * np.abs(ways.real)], x_height(engine)
    above, below = (
        _EXTENDER / max(reach, _EXTENDER) for reach in (places.imag.max() - height, -places.imag.min())
    )
    return float(np.median(steep.real / steep.imag)) if len(steep) else 0, height, above**0.7, below**0.7


def _noise(rng: Rng, rows: int, columns: int) -> np.ndarray:
    """Complex numbers whose parts are about normal. A slice costs far less than a draw."""
    start = rng.integer(0, len(_NOISE))
    return _NOISE.take(np.arange(start, start + rows * columns), mode="wrap").reshape(rows, columns)


def _varied(letters: _Letters, counts: np.ndarray, hand: Hand, rng: Rng) -> _Way:
    """Every glyph's strokes in their place, as this writer forms them this time."""
    place, shortcut, arm, tip, bow, lift, swell, dot, ink = np.hstack([one.rows for one in letters.traces])
    strokes = [count for one in letters.traces for count in one.strokes]
    pairs = np.ascontiguousarray(letters.facts[:, :8]).view(np.complex64).T
    across, up, origin, middle = pairs.repeat(counts, 1)
    baseline, loose, own_slant, height, above, below, slant = letters.facts[:, 8:15].T.repeat(counts, 1)

    changes = _noise(rng, 4, len(strokes)) * (hand.untidiness * _STROKE)
    shift, turn, bend, overshoot = changes.repeat(strokes, 1)
    place = place + hand.haste * (1.3 - 0.3 * loose) * shortcut + (0.4 + 0.6 * loose) * bend * bow
    place += loose * (turn * arm + overshoot.real * tip) + np.maximum(loose, 1.5 * dot.real) * shift

    # A letter has the writer's own form, and each occurrence strays from that.
    kinds = letters.facts[:, 15].astype(np.intp) * 7 + hand.seed
    habits = _NOISE.take(kinds + np.arange(6)[:, None], mode="wrap")
    changes = (0.6 * habits + 0.85 * _noise(rng, 6, len(counts))) * (hand.untidiness * _LETTER)
    changes[1] += 0.5j * hand.tilt
    changes[2] += 0.5j * hand.tilt
    a, b, c, d, e, f = changes.repeat(counts, 1)
    inner = place - middle
    mirrored = inner.conj()
    place += loose * (a + inner * (b + d * inner + e * mirrored) + mirrored * (c + f * mirrored))
    y = place.imag
    x = place.real - own_slant * (y - height / 2)
    longer = (hand.ascenders * above - 1) * np.maximum(y - height, 0)
    longer += (hand.descenders * below - 1) * np.minimum(y, 0)
    points = origin + across * x + up * (y + longer * (height > 0))
    points += slant * (baseline - points.imag - 0.25)

    pen, lift = hand.pen, lift.real * (0.3 + 0.7 * loose)
    weight = (0.25 + 0.45 * pen.pressure) * swell.real
    weight -= (0.2 + pen.pressure) * np.maximum(lift, 0) ** 2 + 0.6 * pen.pooling * np.minimum(lift, 0) ** 3
    return _Way(points, ink.real * np.where(dot.real, _DOT, np.exp(np.minimum(weight, 0.7))), baseline)


def _joined(
    letters: _Letters, way: _Way, counts: np.ndarray, hand: Hand, rng: Rng
) -> tuple[_Way, np.ndarray]:
    """The way with strokes between letters, and into and out of words; and where each glyph now starts."""
    starts = np.append(0, counts.cumsum())
    traces, places, strokes, owners = letters.traces, starts.tolist(), [], []
    for before, after in letters.joinable if hand.joins else ():
        if not rng.happens(hand.joins if min(before, after) >= 0 else hand.tails):
            continue
        owner, other = (before if before >= 0 else after), max(before, after)
        baseline = way.baselines.item(places[owner])
        first = way.points.item(places[owner] + traces[owner].exit)
        last = way.points.item(places[other] + traces[other].entry)
        if before < 0:
            rise = max(baseline - last.imag, 0)
            first = last + complex(-rng.uniform(0.1, 0.2) - hand.slant * rise, rise * rng.uniform(0.5, 1))
        elif after < 0:
            last = first + complex(rng.uniform(0.08, 0.3), -rng.uniform(0, 0.12))
        if (gap := last.real - first.real) > 0:
            sag = min(0.3 * gap, 0.1) * 1j
            strokes.append((first, first + 0.45 * gap + 0.4 * sag, last - 0.3 * gap + sag, last))
            owners.append(owner)
    if not strokes:
        return way, starts
    curves = np.array(strokes, np.complex64) @ _JOIN_CURVE
    ends = (starts[1:][owners] - 1).repeat(len(_JOIN))
    ink = np.tile((_JOIN[:, 0] < 1) * np.float32(0.85 - 0.35 * hand.pen.pressure), len(strokes))
    order = np.argsort(np.append(np.arange(starts[-1]), ends), kind="stable")
    added = curves.ravel(), ink, way.baselines[ends]
    way = _Way(*(np.concatenate(pair)[order] for pair in zip(way, added, strict=True)))
    return way, starts + np.searchsorted(ends, starts)


def _waved(way: _Way, hand: Hand, rng: Rng, joined: bool, free: bool) -> tuple[np.ndarray, np.ndarray]:
    """The points after the hand's slow changes, and the ink that each gets from the pen."""
    points, ink, baselines = way
    pen, noise = hand.pen, _noise(rng, 5, len(_WAVELENGTHS))
    noise *= 1.3 / (np.abs(noise) + 1e-6)  # only their directions vary, so that no wave folds a letter
    ways = noise[0] * (math.tau / 1.3 / _WAVELENGTHS)
    phases = ways.view(np.float32).reshape(-1, 2) @ points.view(np.float32).reshape(-1, 2).T
    phases += 9 * noise[1].real[:, None]
    bends = (0.015 if joined else 0.007) * hand.untidiness * np.minimum(_WAVELENGTHS, 1.3)
    slow = hand.untidiness * free * ((0.9 if joined else 1.2) < _WAVELENGTHS)
    gains = [
        noise[2].real * bends,
        noise[2].imag * np.where(_LONG, 0.5 * hand.drift * free * np.sqrt(_WAVELENGTHS / 8), bends),
        noise[3].real * (0.08 if joined else 0.04) * slow,
        noise[3].imag * (0.08 if joined else 0.05) * slow,
        noise[4].real * 0.09 * pen.pressure,
        noise[4].imag * 0.4 * ~_LONG,
    ]
    dx, dy, lean, growth, weight, flow = np.array(gains, np.float32) @ np.sin(phases, phases)
    height = baselines - points.imag
    points.real += dx + lean * height
    points.imag += dy - growth * height
    steps = np.diff(points, append=points[-1:])
    length = np.abs(steps) + 1e-9
    aligned = (steps * complex(math.cos(hand.nib_angle), -math.sin(hand.nib_angle))).real / length
    weight += pen.nib * (aligned * aligned - 0.5)
    weight -= pen.skips * np.minimum(np.maximum(flow - 0.9, 0), 0.7)
    pressed = ink * np.maximum(np.exp(weight), _LIGHTEST)
    return points, length * np.where(ink == _DOT, max(38 * pen.width, 2), pressed)


def _quads(trail: Trail, starts: np.ndarray) -> list[Quad]:
    """The rectangle round the ink from each of `starts` to the next."""
    pairs, reach = trail.points.view(np.float32).reshape(-1, 2), trail.reach
    lows, highs = np.minimum.reduceat(pairs, starts) - reach, np.maximum.reduceat(pairs, starts) + reach
    return [rectangle(*low, *high) for low, high in zip(lows.tolist(), highs.tolist(), strict=True)]


def _clusters(word: Word, quads: Sequence[Quad]) -> list[tuple[str, Quad]]:
    """Each cluster round the written ink, in `quads`, of the glyphs that lay within it as they were set."""
    boxes = [
        bounds(move_quad(rectangle(xs[at] + box[0], box[1], xs[at] + box[2], box[3]), transform))
        for transform, glyphs, xs, own in word.runs
        for at in own
        if (box := glyphs[at].box)
    ]
    clusters = []
    for text, quad in word.clusters:
        left, top, right, bottom = bounds(quad)
        within = [
            written
            for (a, b, c, d), written in zip(boxes, quads, strict=False)
            if left <= a and top <= b and c <= right and d <= bottom
        ]
        clusters.append((text, enclose(within or [quad])))
    return clusters
