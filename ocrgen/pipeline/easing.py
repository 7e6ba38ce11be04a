"""Leaving no word in doubt: each must end plainly readable or plainly gone.

A degradation that leaves a word in between is drawn again, weaker. What no degradation caused, such as print
that is too small or printed over, is smeared until nothing of it can be read.
"""

import dataclasses
import math
from collections.abc import Sequence

import numpy as np

from ocrgen.core.errors import Rejected
from ocrgen.core.seeds import Rng
from ocrgen.degrade.base import Effect, Frame
from ocrgen.degrade.selection import Chosen, Degradations
from ocrgen.labels.legibility import LEAST_EM, most_blur
from ocrgen.labels.visibility import in_frame, reaching
from ocrgen.pipeline.imaging import Draft

IN_DOUBT = "words in doubt"
# Shares of a degradation's strength that are tried in turn. An effect that fails them all is left out.
_EFFECT_SHARES, _SURFACE_SHARES = (0.7, 0.4, 0.1), (0.5, 0)
_ROUNDS = 3


def apply_effects(drafts: Sequence[Draft], rng: Rng) -> None:
    """Give painted drafts their frames, and ease on the way what shows without judging every word.

    That is a blur too wide for the smallest print, and an object that covers part of a word.
    """
    _ease_effects(drafts, [np.zeros(len(draft.geometry.words.sizes), bool) for draft in drafts], rng)


def settle(drafts: Sequence[Draft], rng: Rng, may_smear: bool) -> None:
    """Redraw judged drafts, a sample and its twin alike, until no word is in doubt.

    Words that stay in doubt with no degradation raise `Rejected`, unless `may_smear` is set.
    """
    watched = [~draft.verdict.legible for draft in drafts]
    _ease_surfaces(drafts, watched, rng, may_smear)
    for _ in range(_ROUNDS):
        _ease_effects(drafts, watched, rng)
        for draft, words in zip(drafts, watched, strict=True):
            draft.verdict = draft.judged(draft.frame)
            words |= ~draft.verdict.legible
        if not any(draft.verdict.doubtful.any() for draft in drafts):
            return
    raise Rejected(IN_DOUBT, "use a lighter --degrade, larger text or a larger image")


def _doubtful_before_effects(draft: Draft, which: np.ndarray | None = None) -> np.ndarray:
    return draft.judged(draft.shot.resized(draft.shot.bare(draft.canvas, draft.surroundings)), which).doubtful


def _smear(draft: Draft, words: np.ndarray) -> None:
    if words.any():
        earlier = draft.shot.smeared
        draft.shot = dataclasses.replace(draft.shot, smeared=words if earlier is None else words | earlier)


def _ease_surfaces(drafts: Sequence[Draft], watched: Sequence[np.ndarray], rng: Rng, may_smear: bool) -> None:
    """Weaken wear, warps and the camera's angle together, until no word is in doubt before any effect."""
    for draft in drafts:
        words, shot = draft.geometry.words, draft.shot
        _smear(draft, words.sizes * min(np.divide(shot.final_size, shot.size)) < LEAST_EM * words.detail)
    chosen = drafts[0].shot.degradations.chosen
    suspects: Sequence[np.ndarray | None] = watched
    for share in _SURFACE_SHARES:
        if not any(doubtful.any() for doubtful in map(_doubtful_before_effects, drafts, suspects)):
            return
        suspects = [None] * len(drafts)  # a new camera may put any word in doubt
        if all(isinstance(one.degradation, Effect) for one in chosen):
            break
        eased = [one if isinstance(one.degradation, Effect) else one.eased(share, rng) for one in chosen]
        for draft in drafts:
            draft.shot = draft.shot.with_degradations(Degradations(eased))
            draft.locate()
            draft.paint()
    for draft in drafts:
        while (doubtful := _doubtful_before_effects(draft)).any():  # a smear may reach the next word
            if not may_smear:
                raise Rejected(IN_DOUBT)
            _smear(draft, doubtful)


def _ease_effects(drafts: Sequence[Draft], watched: Sequence[np.ndarray], rng: Rng) -> None:
    """Apply the effects one by one, each as strong as leaves none of the watched words in doubt."""
    frames = [draft.shot.bare(draft.canvas, draft.surroundings) for draft in drafts]
    kept: list[Chosen] = []
    for original in drafts[0].shot.degradations.chosen:
        if not isinstance(original.degradation, Effect):
            kept.append(original)
            continue
        for share in (1, *_EFFECT_SHARES):
            chosen = original if share == 1 else original.eased(share, rng)
            assert isinstance(chosen.degradation, Effect)
            if trials := _tried(chosen.degradation, drafts, frames, watched):
                frames = trials
                kept.append(chosen)
                break
    for draft, frame in zip(drafts, frames, strict=True):
        draft.shot = dataclasses.replace(draft.shot, degradations=Degradations(kept))
        draft.frame = draft.shot.resized(frame)


def _tried(
    effect: Effect, drafts: Sequence[Draft], frames: Sequence[Frame], watched: Sequence[np.ndarray]
) -> list[Frame] | None:
    """The frames after an effect, unless that leaves a word in doubt."""
    if any(_blurs_too_much(effect, draft, frame) for draft, frame in zip(drafts, frames, strict=True)):
        return None
    may_fail = effect.hides or any(words.any() for words in watched)
    trials = []
    for draft, before, words in zip(drafts, frames, watched, strict=True):
        frame = dataclasses.replace(before, pixels=before.pixels.copy()) if may_fail else before
        frame.undergo(effect)
        if may_fail:
            final = draft.shot.resized(frame)
            words = words | reaching(draft.geometry.words, final.hidden_in[len(before.hidden_in) :])
            if words.any() and draft.judged(final, words).doubtful.any():
                return None
        trials.append(frame)
    return trials


def _blurs_too_much(effect: Effect, draft: Draft, frame: Frame) -> bool:
    if not (blur := effect.blur(frame.text_size)):
        return False
    shown = in_frame(draft.geometry.words, draft.shot.final_size)
    if cover := draft.subject(frame).cover:
        shown &= cover.touched == 0
    return draft.shot.final_blur(math.hypot(frame.blur, blur)) > most_blur(draft.geometry.words.take(shown))
